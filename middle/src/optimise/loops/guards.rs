//! Builds code in front of a loop: a chain of tests, any of which sends the program on to a fallback.

use rustc_hash::FxHashMap;

use super::counted::{Counter, only_edge};
use crate::ir::{Access, Binary, Comparison, Operation};
use crate::quads::{BlockId, Code, Edge, Operand, Origin, Quad, Temporary, Terminator};

pub struct Guards<'a> {
    pub code: &'a mut Code,
    /// Where code goes. Its terminator is left to the user.
    pub block: BlockId,
    pub fallback: Edge,
    pub origin: Origin,
}

/// The values that a loop's temporaries have on one particular trip.
#[derive(Default)]
pub struct Trip(FxHashMap<Temporary, Operand>);

impl Trip {
    pub fn new(counter: &Counter, value: Operand) -> Trip {
        Trip([(counter.name, value)].into_iter().collect())
    }

    pub fn set(&mut self, name: Temporary, value: Operand) {
        self.0.insert(name, value);
    }

    pub fn value(&self, operand: Operand) -> Operand {
        operand.temporary().and_then(|name| self.0.get(&name).copied()).unwrap_or(operand)
    }
}

/// The memory that an access touches as its address goes from the lower end to the higher.
pub struct Extent {
    pub ends: [Operand; 2],
    pub access: Access,
}

impl Guards<'_> {
    /// Falls back on the loop as it is.
    pub fn in_preheader(code: &mut Code, preheader: BlockId, origin: Origin) -> Guards<'_> {
        let fallback = code.new_block_before(only_edge(code, preheader).clone()).into();
        Guards { code, block: preheader, fallback, origin }
    }

    /// Goes on in the header of a new loop, and gives that block and its parameters.
    pub fn open_loop(&mut self, starts: &[Operand]) -> (BlockId, Vec<Operand>) {
        let (header, state) = self.block_taking(starts);
        self.close(Terminator::Jump(Edge { block: header, arguments: starts.to_vec() }));
        self.block = header;
        (header, state)
    }

    /// A new block with parameters for values like these.
    pub fn block_taking(&mut self, values: &[Operand]) -> (BlockId, Vec<Operand>) {
        let (block, code) = (self.code.new_block(None, false), &mut *self.code);
        (block, values.iter().map(|&value| code.add_parameter(block, code.operand_type(value)).into()).collect())
    }

    pub fn require_apart(&mut self, a: Extent, b: Extent) {
        let (a_bytes, b_bytes) = (a.access.bytes(), b.access.bytes());
        let between = self.binary(Binary::Subtract, a.ends[1], b.ends[0]);
        let last_byte = self.binary(Binary::Add, between, a_bytes.end - 1 - b_bytes.start);
        let [a_span, b_span] = [a.ends, b.ends].map(|[low, high]| self.binary(Binary::Subtract, high, low));
        let spans = self.binary(Binary::Add, a_span, b_span);
        let danger = self.binary(Binary::Add, spans, a_bytes.end - a_bytes.start + b_bytes.end - b_bytes.start - 1);
        self.require(Comparison::AboveOrEqual, last_byte, danger);
    }

    pub fn push(&mut self, quad: Quad) {
        self.code.blocks[self.block].quads.push(quad);
    }

    /// An operation that gives a value.
    pub fn emit(&mut self, operation: Operation, operands: &[Operand]) -> Operand {
        let mut quads = std::mem::take(&mut self.code.blocks[self.block].quads);
        let value = self.code.emit(&mut quads, operation, operands, self.origin);
        self.code.blocks[self.block].quads = quads;
        value
    }

    pub fn binary(&mut self, operation: Binary, a: Operand, b: impl Into<Operand>) -> Operand {
        self.emit(Operation::Binary(operation), &[a, b.into()])
    }

    /// Does what the quadruple does on that trip. Not for calls.
    pub fn repeat(&mut self, quad: &Quad, trip: &mut Trip) {
        let operands: Vec<_> = quad.operands.iter().map(|&operand| trip.value(operand)).collect();
        let copy = self.code.new_quad(quad.operation.clone(), &operands, quad.origin);
        trip.0.extend(quad.result.zip(copy.result.map(Operand::from)));
        self.push(copy);
    }

    pub fn close(&mut self, terminator: Terminator) {
        self.code.blocks[self.block].terminator = terminator;
    }

    pub fn require(&mut self, comparison: Comparison, a: Operand, b: impl Into<Operand>) {
        let next = self.code.new_block(None, false);
        let (then, otherwise) = (next.into(), self.fallback.clone());
        self.close(Terminator::Branch { comparison, operands: [a, b.into()], then, otherwise });
        self.block = next;
    }

    /// Gives the counter's value on the last trip, and how many trips come before that one.
    pub fn count_trips(&mut self, counter: &Counter) -> (Operand, Operand) {
        self.require(counter.comparison, counter.start, counter.limit);
        let last = self.binary(Binary::Add, counter.limit, counter.reach);
        let (low, high) = if counter.step > 0 { (counter.start, last) } else { (last, counter.start) };
        (last, self.binary(Binary::Subtract, high, low))
    }
}
