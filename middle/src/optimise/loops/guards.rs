//! Builds code in front of a loop: a chain of tests, any of which sends the program on to a fallback.

use rustc_hash::FxHashMap;

use super::counted::Counter;
use crate::ir::{Binary, Comparison, Operation};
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

    pub fn value(&self, operand: Operand) -> Operand {
        operand.temporary().and_then(|name| self.0.get(&name).copied()).unwrap_or(operand)
    }
}

impl Guards<'_> {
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

    /// Computes what the quadruple gives on that trip.
    pub fn repeat(&mut self, quad: &Quad, trip: &mut Trip) {
        let operands: Vec<_> = quad.operands.iter().map(|&operand| trip.value(operand)).collect();
        let value = self.emit(quad.operation.clone(), &operands);
        trip.0.extend(quad.result.map(|result| (result, value)));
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
