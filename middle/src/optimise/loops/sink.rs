//! Keeps a variable in a temporary during a loop and stores it once on leaving, if nothing else in the loop can touch it:
//! not a pointer, a callee, a handler, nor what runs after a failed check.

use super::invariants::{Memory, is_in_variable};
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::memory::variable::Variable;
use crate::optimise::{Context, ssa};
use crate::quads::{Code, Origin, Routine};

const MOST_EXITS: usize = 4;
const MOST_VARIABLES: usize = 6;

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    let memory = Memory::new(routine, context);
    let mut has_changed = false;
    for this in loops.all.iter().filter(|this| this.is_innermost) {
        let [read, written] = memory.touched(&routine.code, this);
        let mut chosen = Vec::<Location>::new();
        for location in &written.locations {
            if is_in_variable(&routine.slots, context, location.address, location.access)
                && !read.may_touch_otherwise(location)
                && !written.may_touch_otherwise(location)
                && !chosen.iter().any(|other| other.is_same(location))
            {
                chosen.push(*location);
            }
        }
        chosen.truncate(MOST_VARIABLES);
        has_changed |= !chosen.is_empty() && sink(&mut routine.code, &loops, this, &chosen, routine.position.into());
    }
    if has_changed {
        ssa::restore(&mut routine.code);
    }
    has_changed
}

fn sink(code: &mut Code, loops: &Loops, this: &Loop, locations: &[Location], origin: Origin) -> bool {
    let exits = loops.exits(code, this);
    if !(1..=MOST_EXITS).contains(&exits.len()) {
        return false;
    }
    let variables: Vec<_> = locations.iter().map(|it| Variable::new(code, it.address, it.access)).collect();
    code.blocks[loops.preheader(this)].quads.extend(variables.iter().map(|variable| variable.load(origin)));
    for &block in &this.blocks {
        code.rewrite_block(block, |code, quad, out| {
            let Some(access) = quad.operation.access() else { return out.push(quad) };
            match variables.iter().find(|it| it.address == quad.operands[0] && it.access.bytes() == access.bytes()) {
                Some(variable) => variable.stand_in(code, out, &quad),
                None => out.push(quad),
            }
        });
    }
    for (source, target) in exits {
        let exit = code.split_edge(source, target);
        code.blocks[exit].quads.extend(variables.iter().map(|variable| variable.store(origin)));
    }
    true
}
