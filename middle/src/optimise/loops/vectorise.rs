//! Runs a stream 128 bits at a time, where tests in front of it show that no trip needs what a nearby one stores.
//! If a check would fail in any lane, the scalar loop takes over from there and reports it.

use super::busy_loops;
use super::counted::entering_edge;
use super::guards::Guards;
use super::idioms::recognise;
use super::invariants::Memory;
use super::lanes::{Body, VECTOR_BYTES, translate};
use super::stream::{Stream, address_on};
use crate::ir::{Binary, Comparison, Operation, Type, VectorOperation, Width};
use crate::optimise::Context;
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::analysis::ranges::Ranges;
use crate::quads::{Code, Edge, Quad, Routine, Terminator};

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
            let is_long = stream.counter.known_trips().is_none_or(|trips| trips > 2 * lane_count(stream) + 2);
            is_long
                && recognise(stream).is_none()
                && code.blocks[this.header].parameters.len() == 1
                && stream.accesses.iter().any(|access| access.1)
        });
        let Some((hazards, stream)) = stream.and_then(|stream| Some((hazards(&stream)?, stream))) else { continue };
        let notes = ranges.get_or_insert_with(|| Ranges::new(code)).notes(code, this.header);
        jobs.extend(notes.and_then(|notes| translate(code, &stream, notes)).map(|body| (stream, hazards, body)));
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
    let header = entering_edge(code, stream.preheader).block;
    let mut guards = stream.guards(code, stream.work[0].1.origin);
    let (last, span) = guards.count_trips(counter);
    guards.require(Comparison::GreaterOrEqual, span, lanes);
    rule_out(&mut guards, stream, hazards);
    let last_start = guards.binary(Binary::Subtract, last, lanes * counter.step);
    body.setup.into_iter().for_each(|quad| guards.push(quad));

    let top = guards.code.new_block(None, false);
    let current = guards.code.add_parameter(top, Type::I64).into();
    guards.close(Terminator::Jump(Edge { block: top, arguments: vec![counter.start] }));
    (guards.block, guards.fallback) = (top, Edge { block: header, arguments: vec![current] });
    let to_lowest = if stream.stride > 0 { 0 } else { (lanes - 1) * counter.step };
    let lowest = guards.binary(Binary::Add, current, to_lowest);
    let trip = stream.trip(&mut guards, lowest);
    let on_trip = |mut quad: Quad| {
        quad.operands[0] = trip.value(quad.operands[0]);
        quad
    };
    body.work.into_iter().for_each(|quad| guards.push(on_trip(quad)));
    let on_bytes = |operation| Operation::Vector(operation, Width::I8);
    if let Some(failed) = body.failures.into_iter().reduce(|a, b| guards.emit(on_bytes(VectorOperation::Or), &[a, b])) {
        let fails = guards.emit(on_bytes(VectorOperation::AnyTrue), &[failed]);
        guards.require(Comparison::Equal, fails, 0);
    }
    body.stores.into_iter().for_each(|quad| guards.push(on_trip(quad)));

    let next = guards.binary(Binary::Add, current, lanes * counter.step);
    let comparison = if counter.step > 0 { Comparison::LessOrEqual } else { Comparison::GreaterOrEqual };
    let [then, otherwise] = [top, header].map(|block| Edge { block, arguments: vec![next] });
    guards.close(Terminator::Branch { comparison, operands: [next, last_start], then, otherwise });
}
