//! Turns a loop that only fills an array with one byte, or copies one array to another, into a block operation.

use super::counted::only_edge;
use super::guards::Guards;
use super::invariants::Memory;
use super::stream::{Stream, address_on};
use crate::ir::{Binary, BlockOperation, Comparison, Constant, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::loops::Loops;
use crate::quads::{Code, Operand, Quad, Routine, Terminator};

/// For fewer, the loop is as fast.
const FEWEST_TRIPS: i64 = 12;

pub enum Idiom {
    Fill(Operand),
    Copy,
}

/// The byte that the value consists of, as a store of that many bytes writes it.
fn repeated_byte(value: Operand, size: usize) -> Option<Operand> {
    let bits = match value {
        _ if size == 1 => return Some(value),
        Operand::Constant(Constant::Integer(bits)) => bits.cast_unsigned(),
        Operand::Constant(Constant::F32(bits)) => bits.into(),
        Operand::Constant(Constant::F64(bits)) => bits,
        Operand::Constant(Constant::Address(_)) | Operand::Temporary(_) => return None,
    };
    let bytes = bits.to_le_bytes();
    bytes[..size].iter().all(|&byte| byte == bytes[0]).then(|| i64::from(bytes[0]).into())
}

pub fn recognise(stream: &Stream) -> Option<Idiom> {
    match (stream.work.as_slice(), stream.accesses.as_slice()) {
        ([(_, store)], [(_, true)]) => {
            let is_invariant = stream.slopes.variants.is_invariant(store.operands[1]);
            repeated_byte(store.operands[1], stream.stride.unsigned_abs() as usize)
                .filter(|_| is_invariant)
                .map(Idiom::Fill)
        }
        ([(_, load), (_, store)], [(_, false), (_, true)]) if store.operands[1].temporary() == load.result => {
            Some(Idiom::Copy)
        }
        _ => None,
    }
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    let memory = Memory::new(routine, context);
    let code = &mut routine.code;
    let mut has_changed = false;
    for this in &loops.all {
        let Some(stream) = Stream::find(code, &loops, this, &memory) else { continue };
        let is_long = stream.most_trips(&routine.slots, context) > 2 * FEWEST_TRIPS;
        if let Some(idiom) = recognise(&stream).filter(|_| is_long && stream.carried.is_empty()) {
            replace(code, &stream, &idiom);
            has_changed = true;
        }
    }
    code.reorder();
    has_changed
}

fn replace(code: &mut Code, stream: &Stream, idiom: &Idiom) {
    let mut finish = only_edge(code, stream.preheader).clone();
    let (counter, origin) = (&stream.counter, stream.work[0].1.origin);
    let mut guards = Guards::in_preheader(code, stream.preheader, origin);
    let (last, trips) = guards.count_trips(counter);
    guards.require(Comparison::GreaterOrEqual, trips, FEWEST_TRIPS);
    let lowest = if stream.stride > 0 { counter.start } else { guards.binary(Binary::Subtract, last, counter.step) };
    let trip = stream.trip(&mut guards, lowest);
    let addresses: Vec<_> = stream.accesses.iter().map(|(it, _)| address_on(&mut guards, &trip, it)).collect();
    let count = guards.binary(Binary::Multiply, trips, stream.stride.abs());
    let (operation, operands) = match *idiom {
        Idiom::Fill(byte) => (BlockOperation::Fill, [addresses[0], byte, count]),
        Idiom::Copy => {
            // The loop would repeat its first elements if the destination lay a little ahead of the source.
            let distance = guards.binary(Binary::Subtract, addresses[1], addresses[0]);
            let lead = guards.binary(Binary::Multiply, distance, stream.stride.signum());
            guards.require(Comparison::AboveOrEqual, lead, count);
            (BlockOperation::Move, [addresses[1], addresses[0], count])
        }
    };
    guards.push(Quad::new(Operation::Block(operation), &operands, None, origin));
    finish.arguments[counter.index] = last;
    guards.close(Terminator::Jump(finish));
}
