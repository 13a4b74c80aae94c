//! Computes what a counter is after its loop from the limit. The old value then dies at the increment, and the two
//! share a register.

use cranelift_entity::SecondaryMap;

use super::add_exit_block;
use super::counted::Counter;
use crate::ir::{Binary, Operation};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::{Context, ssa};
use crate::quads::{Code, Operand, Quad, Routine, Temporary};

/// Which parameters of headers are used outside their loops, or passed out of them.
fn used_after_loop(code: &Code, loops: &Loops) -> SecondaryMap<Temporary, bool> {
    let mut homes = SecondaryMap::<Temporary, Option<&Loop>>::new();
    for this in &loops.all {
        code.blocks[this.header].parameters.iter().for_each(|&parameter| homes[parameter] = Some(this));
    }
    let mut is_used = SecondaryMap::new();
    let mut note = |operand: Operand, block| match operand.temporary() {
        Some(name) if homes[name].is_some_and(|home| !loops.contains(home, block)) => is_used[name] = true,
        _ => {}
    };
    for (id, block) in code.ordered_blocks() {
        block.each_operand(|operand| note(operand, id));
        block.terminator.edges().for_each(|edge| edge.arguments.iter().for_each(|&it| note(it, edge.block)));
    }
    is_used
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let (code, origin) = (&mut routine.code, routine.position.into());
    let Some(loops) = Loops::with_preheaders(code) else { return false };
    let (definitions, is_used) = (Definitions::new(code), used_after_loop(code, &loops));
    let counters = loops.all.iter().filter_map(|this| Some((this, Counter::find(code, &loops, this, &definitions)?)));
    let counters: Vec<_> = counters.filter(|(_, counter)| is_used[counter.name]).collect();
    for (this, counter) in &counters {
        let mut quads = Vec::new();
        let goes_on =
            code.emit(&mut quads, Operation::Compare(counter.comparison), &[counter.start, counter.limit], origin);
        let last =
            code.emit(&mut quads, Operation::Binary(Binary::Add), &[counter.limit, counter.reach.into()], origin);
        quads.push(Quad::new(Operation::Select, &[goes_on, last, counter.start], Some(counter.name), origin));
        let exit = add_exit_block(code, counter.latch, this.header);
        code.blocks[exit].quads = quads;
    }
    if !counters.is_empty() {
        ssa::restore(code);
    }
    !counters.is_empty()
}
