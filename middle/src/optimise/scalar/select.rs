//! If-conversion: a branch whose arms only compute a few cheap integers becomes selections, which cannot be mispredicted.

use crate::ir::{Binary, Effect, Operation, Type};
use crate::optimise::Context;
use crate::quads::{BlockId, Code, Edge, Origin, Predecessors, Quad, Routine, Terminator};

/// Counts the quadruples of both arms, and the selections.
const MOST_WORK: usize = 6;

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let predecessors = Predecessors::new(code);
    let mut has_changed = false;
    for block in code.order.clone().into_iter().rev() {
        has_changed |= convert(code, &predecessors, block, routine.position.into()).is_some();
    }
    if has_changed {
        code.reorder();
    }
    has_changed
}

fn is_cheap(code: &Code, quad: &Quad) -> bool {
    let is_integer = |&operand| code.operand_type(operand) == Type::I64;
    let is_slow = matches!(quad.operation, Operation::Binary(Binary::MultiplyHigh | Binary::MultiplyHighUnsigned));
    quad.operation.effect() == Effect::Pure && !is_slow && quad.operands.iter().all(is_integer)
}

/// The work on the way from a branch to the next merge, and the edge into it.
fn arm<'a>(code: &'a Code, predecessors: &Predecessors, edge: &'a Edge) -> Option<(&'a [Quad], &'a Edge)> {
    if predecessors.of(edge.block).len() > 1 {
        return Some((&[], edge));
    }
    let block = &code.blocks[edge.block];
    let Terminator::Jump(onward) = &block.terminator else { return None };
    let is_plain = block.parameters.is_empty() && !block.is_cold && block.quads.iter().all(|quad| is_cheap(code, quad));
    is_plain.then_some((&block.quads, onward))
}

fn convert(code: &mut Code, predecessors: &Predecessors, id: BlockId, origin: Origin) -> Option<()> {
    let &Terminator::Branch { comparison, operands, ref then, ref otherwise } = &code.blocks[id].terminator else {
        return None;
    };
    let ((then_quads, yes), (otherwise_quads, no)) =
        (arm(code, predecessors, then)?, arm(code, predecessors, otherwise)?);
    let pairs: Vec<_> = yes.arguments.iter().copied().zip(no.arguments.iter().copied()).collect();
    let choices = || pairs.iter().filter(|(a, b)| a != b);
    if yes.block != no.block
        || then_quads.len() + otherwise_quads.len() + choices().count() > MOST_WORK
        || choices().any(|&(a, _)| code.operand_type(a) != Type::I64)
    {
        return None;
    }
    let (merge, mut quads) = (yes.block, [then_quads, otherwise_quads].concat());
    let origin = code.blocks[id].quads.last().map_or(origin, |quad| quad.origin);
    let condition = code.emit(&mut quads, Operation::Compare(comparison), &operands, origin);
    let choose = |(a, b)| if a == b { a } else { code.emit(&mut quads, Operation::Select, &[condition, a, b], origin) };
    let arguments = pairs.into_iter().map(choose).collect();
    code.blocks[id].quads.append(&mut quads);
    code.blocks[id].terminator = Terminator::Jump(Edge { block: merge, arguments });
    Some(())
}
