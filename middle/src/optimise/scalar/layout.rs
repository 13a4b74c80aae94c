//! Puts the blocks in their final order, with each loop in one piece and cold blocks last, and numbers them anew.
//! From here on a minor routine is cold, which tells a back end to be quick about it.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use crate::optimise::Context;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::copier::compact;
use crate::quads::{BlockId, Code, Routine};

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    if routine.code.order.len() > 2 {
        arrange(&mut routine.code);
    }
    compact(&mut routine.code);
    routine.is_cold |= routine.code.is_minor;
    false
}

fn arrange(code: &mut Code) {
    let loops = Loops::new(code);
    let mut places = vec![0; code.blocks.len()];
    let mut is_late = vec![true; code.blocks.len()];
    for (place, (id, block)) in code.ordered_blocks().enumerate() {
        places[id.index()] = place;
        let follows_late = loops.predecessors.of(id).iter().all(|source| is_late[source.index()]);
        is_late[id.index()] = place > 0 && (block.is_cold || follows_late);
    }
    // The places of the headers of the loops around a block, outermost first, and then its own.
    let key = |&id: &BlockId| {
        let mut path: SmallVec<[_; 4]> = [id].into_iter().chain(loops.around(id).map(|around| around.header)).collect();
        path.reverse();
        (is_late[id.index()], path.into_iter().map(|block| places[block.index()]).collect::<SmallVec<[_; 4]>>())
    };
    code.order.sort_by_cached_key(key);
}
