//! Runs a stream 128 bits at a time, where tests in front of it show that no trip needs what a nearby one stores.
//! If a check would fail in any lane, the scalar loop takes over from there and reports it.

use super::busy_loops;
use super::counted::only_edge;
use super::guards::Guards;
use super::idioms::recognise;
use super::invariants::Memory;
use super::lanes::{Body, VECTOR_BYTES, translate};
use super::stream::{Stream, address_on};
use crate::ir::{Binary, Comparison, Operation, VectorOperation, Width};
use crate::optimise::Context;
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::analysis::ranges::Ranges;
use crate::quads::{Code, Edge, Operand, Quad, Routine, Terminator};

const MOST_QUADS: usize = 60;
const MOST_HAZARDS: usize = 6;

/// A store and another access. The store must not lead it by a number of bytes from `least` up to a vector's length.
struct Hazard {
    store: Location,
    other: Location,
    least: i64,
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    let memory = Memory::new(routine, context);
    let code = &mut routine.code;
    let (mut ranges, mut jobs) = (None, Vec::new());
    for this in busy_loops(code, &loops, context, MOST_QUADS) {
        let stream = Stream::find(code, &loops, this, &memory).filter(|stream| {
            let is_long = stream.most_trips(&routine.slots, context) > 4 * lane_count(stream);
            is_long && recognise(stream).is_none()
        });
        let Some((hazards, stream)) = stream.and_then(|stream| Some((hazards(&stream)?, stream))) else { continue };
        let notes = ranges.get_or_insert_with(|| Ranges::new(code)).notes(code, this.header);
        jobs.extend(translate(code, &stream, notes).map(|body| (stream, hazards, body)));
    }
    let has_changed = !jobs.is_empty();
    jobs.into_iter().for_each(|(stream, hazards, body)| build(code, &stream, &hazards, body));
    code.reorder();
    has_changed
}

fn lane_count(stream: &Stream) -> i64 {
    VECTOR_BYTES / stream.stride.abs()
}

/// Those that are left to test at run time, or nothing if one is certain.
fn hazards(stream: &Stream) -> Option<Vec<Hazard>> {
    let mut hazards = Vec::new();
    for (place, &(store, _)) in stream.accesses.iter().enumerate().filter(|(_, access)| access.1) {
        for (other_place, &(other, is_store)) in stream.accesses.iter().enumerate() {
            let least = match (is_store, other_place < place) {
                (true, false) => continue,
                (true, true) => 1 - VECTOR_BYTES,
                (false, true) => 1,
                (false, false) => 1 - stream.stride.abs(),
            };
            let lead = (store.access.bytes().start - other.access.bytes().start) * stream.stride.signum();
            if store.address == other.address && (least..VECTOR_BYTES).contains(&lead) {
                return None;
            }
            if store.address != other.address && store.may_share_memory(&other) {
                hazards.push(Hazard { store, other, least });
            }
        }
    }
    (hazards.len() <= MOST_HAZARDS).then_some(hazards)
}

fn rule_out(guards: &mut Guards, stream: &Stream, hazards: &[Hazard]) {
    let first = stream.trip(guards, stream.counter.start);
    for Hazard { store, other, least } in hazards {
        let (store, other) = (address_on(guards, &first, store), address_on(guards, &first, other));
        let distance = guards.binary(Binary::Subtract, store, other);
        let lead = guards.binary(Binary::Multiply, distance, stream.stride.signum());
        let excess = guards.binary(Binary::Subtract, lead, *least);
        guards.require(Comparison::AboveOrEqual, excess, VECTOR_BYTES - least);
    }
}

fn build(code: &mut Code, stream: &Stream, hazards: &[Hazard], body: Body) {
    let (counter, lanes) = (&stream.counter, lane_count(stream));
    let enter = only_edge(code, stream.preheader).clone();
    let mut guards = Guards::in_preheader(code, stream.preheader, stream.work[0].1.origin);
    let (last, span) = guards.count_trips(counter);
    guards.require(Comparison::GreaterOrEqual, span, lanes);
    rule_out(&mut guards, stream, hazards);
    let last_start = guards.binary(Binary::Subtract, last, lanes * counter.step);
    body.setup.iter().for_each(|quad| guards.push(quad.clone()));

    // The vector loop and its way out both take the counter, and a vector of partial sums for each running sum.
    let zero = guards.emit(on_words(VectorOperation::Splat), &[0.into()]);
    let starts: Vec<_> = [counter.start].into_iter().chain(body.sums.iter().map(|_| zero)).collect();
    let ((top, state), (out, final_state)) = (guards.open_loop(&starts), guards.block_taking(&starts));
    guards.fallback = Edge { block: out, arguments: state.clone() };

    let next = one_vector_trip(&mut guards, stream, &body, &state);
    let comparison = if counter.step > 0 { Comparison::LessOrEqual } else { Comparison::GreaterOrEqual };
    let [then, otherwise] = [top, out].map(|block| Edge { block, arguments: next.clone() });
    guards.close(Terminator::Branch { comparison, operands: [next[0], last_start], then, otherwise });
    guards.block = out;
    hand_back(&mut guards, enter, counter.index, &body, &final_state);
}

fn on_words(operation: VectorOperation) -> Operation {
    Operation::Vector(operation, Width::I64)
}

/// Gives the next state.
fn one_vector_trip(guards: &mut Guards, stream: &Stream, body: &Body, state: &[Operand]) -> Vec<Operand> {
    let (step, lanes) = (stream.counter.step, lane_count(stream));
    let lowest = guards.binary(Binary::Add, state[0], if stream.stride > 0 { 0 } else { (lanes - 1) * step });
    let trip = stream.trip(guards, lowest);
    let on_trip =
        |quad: &Quad| Quad { operands: quad.operands.iter().map(|&it| trip.value(it)).collect(), ..quad.clone() };
    body.work.iter().for_each(|quad| guards.push(on_trip(quad)));
    if let Some(failed) =
        body.failures.iter().copied().reduce(|a, b| guards.emit(on_words(VectorOperation::Or), &[a, b]))
    {
        let fails = guards.emit(on_words(VectorOperation::AnyTrue), &[failed]);
        guards.require(Comparison::Equal, fails, 0);
    }
    body.stores.iter().for_each(|quad| guards.push(on_trip(quad)));
    let mut next = vec![guards.binary(Binary::Add, state[0], lanes * step)];
    let sums = state[1..].iter().zip(&body.sums);
    next.extend(sums.map(|(&sum, &(_, term))| guards.emit(on_words(VectorOperation::Add), &[sum, term])));
    next
}

/// Enters the scalar loop where the vector loop has stopped.
fn hand_back(guards: &mut Guards, mut enter: Edge, counter_index: usize, body: &Body, state: &[Operand]) {
    enter.arguments[counter_index] = state[0];
    for (&sum, &(index, _)) in state[1..].iter().zip(&body.sums) {
        for lane in 0..2 {
            let part = guards.emit(on_words(VectorOperation::Extract(lane)), &[sum]);
            enter.arguments[index] = guards.binary(Binary::Add, enter.arguments[index], part);
        }
    }
    guards.close(Terminator::Jump(enter));
}
