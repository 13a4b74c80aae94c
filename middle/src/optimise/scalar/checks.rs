//! Uses range analysis to remove checks that pass, wraps and masks that change nothing, and branches that go one way.

use crate::ir::{Binary, Operation, Unary};
use crate::optimise::Context;
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::ranges::{Note, Ranges};
use crate::quads::{Quad, Routine, Terminator};

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let ranges = Ranges::new(code);
    let mut has_changed = false;
    for &id in &code.order {
        let Some(mut notes) = ranges.notes(code, id).map(<[Note]>::iter) else { continue };
        let block = &mut code.blocks[id];
        block.quads.retain_mut(|quad| {
            let note = notes.next().expect("each quadruple has a note");
            let passes = quad.result.is_none() && note.holds == Some(true);
            has_changed |= passes || weaken(quad, note);
            !passes
        });
        if let (Terminator::Branch { then, otherwise, .. }, Some(holds)) =
            (&block.terminator, notes.as_slice()[0].holds)
        {
            block.terminator = Terminator::Jump(if holds { then } else { otherwise }.clone());
            has_changed = true;
        }
    }
    code.reorder();
    has_changed
}

/// Says whether it made the quadruple cheaper.
fn weaken(quad: &mut Quad, note: &Note) -> bool {
    let [a, b] = note.operands;
    let are_natural = a.is_natural() && b.is_natural();
    let is_mask = |mask: i64| mask >= a.high && mask & mask.wrapping_add(1) == 0;
    let value = match quad.operation {
        Operation::Checked(operation) => {
            let exact = Interval::exact(operation.unchecked(), a, b);
            let fits = exact.is_some_and(|result| !operation.is_unsigned() || (are_natural && result.is_natural()));
            return fits && set(quad, operation.unchecked());
        }
        _ if let Some(value) = note.result.constant() => value.into(),
        Operation::Unary(Unary::Wrap(width)) if a.is_within(width.into()) => quad.operands[0],
        Operation::Binary(Binary::And) if are_natural && b.constant().is_some_and(is_mask) => quad.operands[0],
        Operation::Binary(Binary::Remainder) if are_natural && a.high < b.low => quad.operands[0],
        Operation::Binary(Binary::Divide) if are_natural => return set(quad, Binary::DivideUnsigned),
        Operation::Binary(Binary::Remainder) if are_natural => return set(quad, Binary::RemainderUnsigned),
        _ => return false,
    };
    *quad = Quad::new(Operation::Copy, &[value], quad.result, quad.origin);
    true
}

fn set(quad: &mut Quad, operation: Binary) -> bool {
    quad.operation = Operation::Binary(operation);
    true
}
