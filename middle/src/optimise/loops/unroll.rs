//! Writes out a short loop with a few known trips. Its indices become constants, so that checks and tables fold away
//! and small arrays can be promoted.

use super::counted::Counter;
use super::{busy_loops, copy_loop};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::{Context, ssa};
use crate::quads::Routine;

const MOST_TRIPS: i64 = 8;
const MOST_QUADS: usize = 128;

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let code = &mut routine.code;
    let Some(loops) = Loops::with_preheaders(code) else { return false };
    let (definitions, block_count) = (Definitions::new(code), code.blocks.len());
    for this in busy_loops(code, &loops, context, MOST_QUADS / 2) {
        let trips = Counter::find(code, &loops, this, &definitions).and_then(|counter| counter.known_trips());
        let Some(trips) = trips.filter(|&it| it <= MOST_TRIPS && it as usize * this.size(code) <= MOST_QUADS) else {
            continue;
        };
        // Each copy leads on to the next. The loop itself stays behind the last, where folding finds it unreachable.
        let mut sources = vec![loops.preheader(this)];
        for _ in 0..trips {
            let copies = copy_loop(code, this);
            copies.iter().for_each(|&copy| code.blocks[copy].terminator.redirect(copies[0], this.header));
            sources.iter().for_each(|&source| code.blocks[source].terminator.redirect(this.header, copies[0]));
            sources = copies;
        }
    }
    let has_changed = code.blocks.len() > block_count;
    if has_changed {
        ssa::restore(code);
    }
    has_changed
}
