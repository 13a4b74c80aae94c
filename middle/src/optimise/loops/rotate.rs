//! Moves the test of a `while` loop to its end, behind a copy that guards the way in. Each trip then takes one branch,
//! and the body is sure to run once the loop is entered, so that more can be hoisted from it.

use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::{Context, ssa};
use crate::quads::{Code, Routine, Terminator};

const MOST_QUADS: usize = 12;

fn tests_first(code: &Code, loops: &Loops, this: &Loop) -> bool {
    let header = &code.blocks[this.header];
    let leaves = |block| code.blocks[block].terminator.successors().any(|target| !loops.contains(this, target));
    matches!(header.terminator, Terminator::Branch { .. })
        && header.quads.len() <= MOST_QUADS
        && leaves(this.header)
        && !loops.latches(this).any(leaves)
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let Some(loops) = Loops::with_preheaders(code) else { return false };
    let chosen: Vec<_> = loops.all.iter().filter(|this| tests_first(code, &loops, this)).collect();
    for this in &chosen {
        let guard = code.blocks.push(code.blocks[this.header].clone());
        code.blocks[loops.preheader(this)].terminator.redirect(this.header, guard);
    }
    if !chosen.is_empty() {
        ssa::restore(code);
    }
    !chosen.is_empty()
}
