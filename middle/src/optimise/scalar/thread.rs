//! Jump threading. Where an edge brings what decides the branch at the end of a short block, it gets its own copy of
//! the block, in which the branch folds. This is what turns an inlined Boolean function back into jumps.

use crate::optimise::analysis::definitions::{Definition, Definitions};
use crate::optimise::analysis::loops::Loops;
use crate::optimise::{Context, ssa};
use crate::quads::{Block, Operand, Routine, Terminator};

const MOST_QUADS: usize = 4;
const MOST_SWITCH_TARGETS: usize = 64;

/// The index of the parameter that the block tests against a constant.
fn tested_parameter(block: &Block) -> Option<usize> {
    let tested = match &block.terminator {
        Terminator::Branch { operands: [tested, Operand::Constant(_)], .. } => tested,
        Terminator::Switch { index, table, .. } if table.len() <= MOST_SWITCH_TARGETS => index,
        _ => return None,
    };
    block
        .parameters
        .iter()
        .position(|&parameter| *tested == parameter.into())
        .filter(|_| block.quads.len() <= MOST_QUADS)
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let tests: Vec<_> = code.ordered_blocks().filter_map(|(id, block)| Some((id, tested_parameter(block)?))).collect();
    if tests.is_empty() {
        return false;
    }
    let (loops, definitions) = (Loops::new(code), Definitions::new(code));
    let block_count = code.blocks.len();
    // From the last block back, so that a copy takes over the edges that were threaded already.
    for (id, index) in tests.into_iter().rev().filter(|&(id, _)| !loops.is_header(id)) {
        for &source in loops.predecessors.of(id) {
            let mut terminator = code.blocks[source].terminator.take();
            for edge in terminator.edges_mut().filter(|edge| edge.block == id && source != id) {
                let argument = edge.arguments[index];
                if argument.temporary().is_none() || matches!(definitions.of(argument), Definition::Compare(..)) {
                    edge.block = code.blocks.push(code.blocks[id].clone());
                }
            }
            code.blocks[source].terminator = terminator;
        }
    }
    let has_changed = code.blocks.len() > block_count;
    if has_changed {
        ssa::restore(code);
    }
    has_changed
}
