//! Makes one test of neighbouring range checks on one value, as in `inc(top); stack[top] := stack[top - 1]`.
//! If the test fails, cold code runs the checks as they were, so that the first to fail reports the error.

use crate::ir::{Binary, Comparison, Effect, Operation};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::loops::places_on_cycles;
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Operand, Quad, Routine, Terminator};

/// Between the first and last check of a group.
const MOST_QUADS: usize = 10;

/// Checks that all pass just when `root` lies in `allowed`, with nothing between them that has a lasting effect.
struct Group {
    root: Operand,
    allowed: Interval,
    places: Vec<usize>,
}

fn demand(quad: &Quad, definitions: &Definitions) -> Option<(Operand, Interval)> {
    let (Operation::CheckRange(_), &[value, low, high]) = (&quad.operation, quad.operands.as_slice()) else {
        return None;
    };
    let (root, offset) = definitions.with_constant(Binary::Add, value).unwrap_or((value, 0));
    let (low, high) = (low.integer()?.checked_sub(offset)?, high.integer()?.checked_sub(offset)?);
    (low <= high).then_some((root, Interval { low, high }))
}

fn find_groups(quads: &[Quad], definitions: &Definitions) -> Vec<Group> {
    let (mut groups, mut first_open) = (Vec::<Group>::new(), 0);
    for (place, quad) in quads.iter().enumerate() {
        if matches!(quad.operation.effect(), Effect::Writes | Effect::Calls) {
            first_open = groups.len();
        }
        let Some((root, allowed)) = demand(quad, definitions) else { continue };
        let mut near = groups[first_open..].iter_mut().rev().take_while(|group| place - group.places[0] <= MOST_QUADS);
        match near.find(|group| group.root == root && group.allowed.meet(allowed).is_within(allowed)) {
            Some(group) => {
                group.allowed = group.allowed.meet(allowed);
                group.places.push(place);
            }
            None => groups.push(Group { root, allowed, places: vec![place] }),
        }
    }
    groups.retain(|group| group.places.len() > 1);
    groups
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let code = &mut routine.code;
    let (definitions, block_count) = (Definitions::new(code), code.blocks.len());
    for (block, is_on_cycle) in code.order.clone().into_iter().zip(places_on_cycles(code)) {
        if (is_on_cycle || context.is_repeated) && !code.blocks[block].is_cold {
            let groups = find_groups(&code.blocks[block].quads, &definitions);
            if !groups.is_empty() {
                merge(code, block, &groups);
            }
        }
    }
    let has_changed = code.blocks.len() > block_count;
    if has_changed {
        ssa::restore(code);
    }
    has_changed
}

fn merge(code: &mut Code, mut block: BlockId, groups: &[Group]) {
    let (quads, terminator) = (std::mem::take(&mut code.blocks[block].quads), code.blocks[block].terminator.take());
    let (handler, mut out) = (code.blocks[block].handler, Vec::new());
    let mut members = vec![None; quads.len()];
    groups.iter().for_each(|group| group.places.iter().for_each(|&place| members[place] = Some(group)));
    for (place, quad) in quads.iter().enumerate() {
        let Some(Group { root, allowed, places }) = members[place] else {
            out.push(quad.clone());
            continue;
        };
        if places[0] == place {
            let (rest, failure) = (code.new_block(handler, false), code.new_block(handler, true));
            code.blocks[failure].quads = quads[place..=places[places.len() - 1]].to_vec();
            let distance =
                code.emit(&mut out, Operation::Binary(Binary::Subtract), &[*root, allowed.low.into()], quad.origin);
            let operands = [distance, allowed.high.wrapping_sub(allowed.low).into()];
            code.blocks[block].terminator = Terminator::branch(Comparison::BelowOrEqual, operands, rest, failure);
            code.blocks[block].quads = std::mem::take(&mut out);
            block = rest;
        }
    }
    (code.blocks[block].quads, code.blocks[block].terminator) = (out, terminator);
}
