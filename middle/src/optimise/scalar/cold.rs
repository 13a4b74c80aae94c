//! Marks the blocks that seldom run: handlers, and the side of a branch that is bound to raise, to end the program or
//! to call a cold routine when the other side is not. A loop is never cold just for coming after such a block.

use cranelift_entity::EntityRef;

use crate::ir::{Callee, Fault, Operation};
use crate::optimise::Context;
use crate::quads::{Code, Predecessors, Quad, Routine, Terminator};

/// Such a check is reached only once an operation on reals has gone wrong, and asks whether that is masked.
fn signals_error(quad: &Quad) -> bool {
    use Fault::{NegativeRoot, RealDivisionByZero, RealToInteger, RealZeroOverZero};
    matches!(quad.operation, Operation::Check(_, NegativeRoot | RealDivisionByZero | RealToInteger | RealZeroOverZero))
}

fn find_doomed(code: &Code, context: &Context) -> Vec<bool> {
    let mut is_doomed = vec![false; code.blocks.len()];
    for (id, block) in code.ordered_blocks().rev() {
        let is_cold = |callee: &Callee| match callee {
            &Callee::Routine(it) => context.headings[it].is_cold,
            // `devirtualise` has marked those whose likely targets it calls directly.
            Callee::Indirect(_) => block.is_cold,
            Callee::Import(_) => false,
        };
        is_doomed[id.index()] = block.calls().any(|(callee, _)| is_cold(callee))
            || block.quads.iter().any(signals_error)
            || (!matches!(block.terminator, Terminator::Return(_) | Terminator::TailCall(..))
                && block.terminator.successors().all(|target| is_doomed[target.index()]));
    }
    is_doomed
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let code = &mut routine.code;
    let (is_doomed, predecessors) = (find_doomed(code, context), Predecessors::new(code));
    let mut is_cold = vec![false; code.blocks.len()];
    for &id in &code.order[1..] {
        is_cold[id.index()] = predecessors.of(id).iter().all(|&source| match code.blocks[source].terminator {
            Terminator::Try { handler, .. } => is_cold[source.index()] || handler == id,
            _ => is_cold[source.index()] || (is_doomed[id.index()] && !is_doomed[source.index()]),
        });
    }
    for &id in &code.order {
        code.blocks[id].is_cold = is_cold[id.index()];
    }
    false
}
