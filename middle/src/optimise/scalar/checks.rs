//! Uses range analysis to remove checks that pass, wraps and masks that change nothing, and branches that go one way,
//! always or after a particular edge.

use crate::ir::{Binary, Operation, Unary};
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::analysis::ranges::{Note, Ranges};
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Edge, Quad, Routine, Terminator};

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let mut ranges = Ranges::new(code);
    if !ranges.decided_edges.is_empty() {
        // A copy of a header would give its loop a second way in.
        let loops = Loops::new(code);
        ranges.decided_edges.retain(|(_, edge, _)| !loops.is_header(edge.block));
    }
    let mut has_changed = false;
    for &id in &code.order {
        let mut notes = ranges.notes(code, id).iter();
        let block = &mut code.blocks[id];
        block.quads.retain_mut(|quad| {
            let note = notes.next().expect("each quadruple has a note");
            let passes = quad.result.is_none() && note.holds == Some(true);
            has_changed |= passes || weaken(quad, note);
            !passes
        });
        has_changed |= notes.as_slice()[0].holds.is_some_and(|holds| decide(&mut block.terminator, holds));
    }
    if thread(code, &ranges.decided_edges) {
        ssa::restore(code);
        return true;
    }
    code.reorder();
    has_changed
}

fn decide(terminator: &mut Terminator, holds: bool) -> bool {
    let Terminator::Branch { then, otherwise, .. } = terminator else { return false };
    *terminator = Terminator::Jump(if holds { then } else { otherwise }.clone());
    true
}

/// Gives each edge that decides its target's branch a copy of the target without it.
fn thread(code: &mut Code, edges: &[(BlockId, Edge, bool)]) -> bool {
    let block_count = code.blocks.len();
    for (source, edge, holds) in edges.iter().rev() {
        let mut copy = code.blocks[edge.block].clone();
        if decide(&mut copy.terminator, *holds) {
            let copy = code.blocks.push(copy);
            let same = code.blocks[*source].terminator.edges_mut().find(|other| *other == edge);
            same.into_iter().for_each(|same| same.block = copy);
        }
    }
    code.blocks.len() > block_count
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
        Operation::Unary(Unary::Wrap(width) | Unary::Assume(width)) if a.is_within(width.into()) => quad.operands[0],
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
