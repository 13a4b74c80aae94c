//! Removes the wraps whose high bits nobody looks at: the low bits of a sum or product depend only on the low bits of
//! its operands. It runs late, because a wrap tells range analysis something; so does an assumption, which goes too.

use cranelift_entity::EntityRef;

use crate::ir::{Binary, Operation, Unary};
use crate::optimise::Context;
use crate::optimise::substitution::Substitution;
use crate::quads::{Code, Operand, Quad, Routine};

const ALL: u8 = 64;

/// How many low bits of that operand matter, if `wanted` bits of the result do.
fn bits_needed(quad: &Quad, index: usize, wanted: u8) -> u8 {
    match (&quad.operation, index) {
        (Operation::Store(access), 1) if access.width.is_narrow_integer() => 8 * access.width.bytes(),
        (Operation::Unary(Unary::Wrap(width)), _) => wanted.min(8 * width.bytes()),
        (Operation::Binary(Binary::And), 0) if let Some(mask) = quad.operands[1].integer() => {
            wanted.min(ALL - mask.leading_zeros() as u8)
        }
        (Operation::Binary(Binary::Add | Binary::Subtract | Binary::Multiply), _)
        | (Operation::Binary(Binary::And | Binary::Or | Binary::Xor), _)
        | (Operation::Unary(Unary::Negate | Unary::Not | Unary::Assume(_)) | Operation::Binary(Binary::ShiftLeft), 0)
        | (Operation::Select, 1..) => wanted,
        _ => ALL,
    }
}

/// For each temporary, how many of its low bits matter. Each round can only raise them, so the rounds end.
fn find_needs(code: &Code) -> Vec<u8> {
    const MOST_ROUNDS: usize = 6;
    let mut needs = vec![0; code.temporaries.len()];
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        let mut need = |needs: &mut [u8], operand: Operand, bits: u8| {
            if let Some(name) = operand.temporary().filter(|name| needs[name.index()] < bits) {
                (needs[name.index()], has_changed) = (bits, true);
            }
        };
        for (_, block) in code.ordered_blocks().rev() {
            block.terminator.own_operands().iter().for_each(|&operand| need(&mut needs, operand, ALL));
            for (parameter, argument) in block.terminator.edges().flat_map(|edge| code.bindings(edge)) {
                let bits = needs[parameter.index()];
                need(&mut needs, argument, bits);
            }
            for quad in block.quads.iter().rev() {
                let wanted = quad.result.map_or(ALL, |result| needs[result.index()]);
                for (index, &operand) in quad.operands.iter().enumerate() {
                    need(&mut needs, operand, bits_needed(quad, index, wanted));
                }
            }
        }
        if !has_changed {
            return needs;
        }
    }
    vec![ALL; needs.len()]
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    if !code.quads().any(|quad| matches!(quad.operation, Operation::Unary(Unary::Wrap(_) | Unary::Assume(_)))) {
        return false;
    }
    let needs = find_needs(code);
    let mut substitution = Substitution::new(code);
    for &block in &code.order {
        for quad in code.blocks[block].quads.extract_if(.., |quad| is_idle(quad, &needs)) {
            quad.result.into_iter().for_each(|result| substitution.set(result, quad.operands[0]));
        }
    }
    substitution.apply(code);
    false
}

fn is_idle(quad: &Quad, needs: &[u8]) -> bool {
    match (&quad.operation, quad.result) {
        (Operation::Unary(Unary::Wrap(width)), Some(result)) => needs[result.index()] <= 8 * width.bytes(),
        (operation, _) => matches!(operation, Operation::Unary(Unary::Assume(_))),
    }
}
