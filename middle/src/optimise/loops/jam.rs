//! Unroll and jam. A sum of reals must keep its order, so each addition waits for the one before; four trips of the outer
//! loop then share one inner loop, and their sums fill each other's waits. If a check would fail, or a store might reach
//! what a later trip loads, the original loop takes over.

use super::counted::only_edge;
use super::guards::{Extent, Guards, Trip};
use super::invariants::Memory;
use super::nest::{Nest, Step};
use crate::ir::{Binary, Comparison, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::loops::Loops;
use crate::quads::{Code, Edge, Operand, Quad, Routine, Terminator};

const COPIES: i64 = 4;

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    if loops.all.iter().all(|this| this.is_innermost) {
        return false;
    }
    let memory = Memory::new(routine, context);
    let code = &mut routine.code;
    let nests = loops.all.iter().filter_map(|this| Nest::find(code, &loops, this, &memory));
    let nests: Vec<_> = nests.filter(|nest| nest.outer.known_trips().is_none_or(|trips| trips > 2 * COPIES)).collect();
    nests.iter().for_each(|nest| build(code, nest));
    code.reorder();
    !nests.is_empty()
}

fn build(code: &mut Code, nest: &Nest) {
    let header = only_edge(code, nest.preheader).block;
    let mut guards = Guards::in_preheader(code, nest.preheader, nest.body[0].origin);
    let (last, span) = guards.count_trips(&nest.outer);
    guards.require(Comparison::GreaterOrEqual, span, COPIES);
    let (inner_last, _) = guards.count_trips(&nest.inner);
    let last_start = guards.binary(Binary::Subtract, last, COPIES);

    let (top, state) = guards.open_loop(&[nest.outer.start]);
    guards.fallback = Edge { block: header, arguments: state.clone() };
    let counters: Vec<_> = (0..=COPIES).map(|copy| guards.binary(Binary::Add, state[0], copy)).collect();
    let (&next, counters) = counters.split_last().expect("there are copies");
    keep_apart(&mut guards, nest, counters, inner_last);
    let mut trips: Vec<_> = counters.iter().map(|&counter| Trip::new(&nest.outer, counter)).collect();
    trips.iter_mut().for_each(|trip| follow(&mut guards, &nest.before, trip, try_early));
    share_inner_loop(&mut guards, nest, &mut trips, inner_last);
    trips.iter_mut().for_each(|trip| follow(&mut guards, &nest.after, trip, Guards::repeat));

    let [then, otherwise] = [top, header].map(|block| Edge { block, arguments: vec![next] });
    let comparison = Comparison::LessOrEqual;
    guards.close(Terminator::Branch { comparison, operands: [next, last_start], then, otherwise });
}

fn keep_apart(guards: &mut Guards, nest: &Nest, counters: &[Operand], inner_last: Operand) {
    let corners =
        [(counters[0], nest.inner.start), (counters[counters.len() - 1], inner_last)].map(|(outer, inner)| {
            let mut trip = Trip::new(&nest.outer, outer);
            trip.set(nest.inner.name, inner);
            nest.rising.iter().for_each(|quad| guards.repeat(quad, &mut trip));
            trip
        });
    for &(load, store) in &nest.rivals {
        let [load, store] = [load, store]
            .map(|it| Extent { ends: corners.each_ref().map(|trip| trip.value(it.address)), access: it.access });
        guards.require_apart(load, store);
    }
}

fn follow<'a>(guards: &mut Guards<'a>, steps: &[Step], trip: &mut Trip, run: fn(&mut Guards<'a>, &Quad, &mut Trip)) {
    for step in steps {
        match step {
            Step::Run(quad) => run(guards, quad, trip),
            &Step::Bind(name, value) => trip.set(name, trip.value(value)),
            &Step::Require(comparison, [a, b]) => guards.require(comparison, a, b),
        }
    }
}

/// A check that runs before its turn must not fault.
fn try_early(guards: &mut Guards, quad: &Quad, trip: &mut Trip) {
    let operand = |index: usize| trip.value(quad.operands[index]);
    match quad.operation {
        Operation::Check(comparison, _) => guards.require(comparison, operand(0), operand(1)),
        Operation::CheckRange(_) => {
            guards.require(Comparison::GreaterOrEqual, operand(0), operand(1));
            guards.require(Comparison::LessOrEqual, operand(0), operand(2));
        }
        _ => guards.repeat(quad, trip),
    }
}

fn share_inner_loop(guards: &mut Guards, nest: &Nest, trips: &mut [Trip], last: Operand) {
    let names = guards.code.blocks[nest.back.block].parameters.clone();
    let is_variant =
        |operand: &Operand| guards.code.blocks[nest.back.block].definitions().any(|it| *operand == it.into());
    let is_fixed_check = |quad: &&Quad| quad.result.is_none() && !quad.operands.iter().any(is_variant);
    let (fixed, varying): (Vec<_>, Vec<_>) = nest.body.iter().partition(is_fixed_check);
    trips.iter_mut().for_each(|trip| fixed.iter().for_each(|quad| try_early(guards, quad, trip)));

    let starts: Vec<_> = trips.iter().flat_map(|trip| names.iter().map(|&name| trip.value(name.into()))).collect();
    let (top, state) = guards.open_loop(&starts);
    let (counter, mut nexts) = (state[nest.inner.index], Vec::new());
    for (trip, values) in trips.iter_mut().zip(state.chunks(names.len())) {
        names.iter().zip(values).for_each(|(&name, &value)| trip.set(name, value));
        trip.set(nest.inner.name, counter);
        varying.iter().for_each(|quad| try_early(guards, quad, trip));
        nexts.extend(nest.back.arguments.iter().map(|&argument| trip.value(argument)));
    }
    let (operands, out) = ([nexts[nest.inner.index], last], guards.code.new_block(None, false));
    let (then, otherwise) = (Edge { block: top, arguments: nexts }, out.into());
    guards.close(Terminator::Branch { comparison: Comparison::LessOrEqual, operands, then, otherwise });
    guards.block = out;
}
