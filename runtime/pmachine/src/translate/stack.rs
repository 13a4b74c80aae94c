//! The evaluation stack during translation: values wait on it as linear expressions, and get a slot when they need one.

use super::{Action, Linear, Operand, Operation, Slot, Translator};
use crate::pcode::Opcode;

impl Translator<'_> {
    pub(super) fn emit(&mut self, action: Action, result: Option<Slot>) {
        self.body.operations.push(Operation { action, result, line: self.line, handler: self.handler });
    }

    fn emit_to_scratch(&mut self, action: Action) -> Slot {
        let index = self.body.first_scratch + self.producers.len() as u32;
        self.body.locals = self.body.locals.max(index + 1);
        self.producers.push(self.body.operations.len());
        self.emit(action, Some(Slot::Local(index)));
        Slot::Local(index)
    }

    pub(super) fn push_result(&mut self, action: Action) {
        let result = self.emit_to_scratch(action);
        self.stack.push(result.into());
    }

    pub(super) fn emit_pushing(&mut self, action: Action, pushes: usize) {
        if pushes == 0 { self.emit(action, None) } else { self.push_result(action) }
    }

    pub(super) fn pop(&mut self) -> Linear {
        self.stack.pop().expect("the verifier rules out an underflow")
    }

    pub(super) fn slot_of(&mut self, value: Linear) -> Slot {
        value.as_slot().unwrap_or_else(|| self.emit_to_scratch(Action::Compute(value)))
    }

    pub(super) fn pop_slots<const COUNT: usize>(&mut self) -> [Slot; COUNT] {
        let first = self.stack.len() - COUNT;
        let slots = std::array::from_fn(|index| self.slot_of(self.stack[first + index]));
        self.stack.truncate(first);
        slots
    }

    /// Two operands, of which the second may stay a constant.
    pub(super) fn pop_pair(&mut self) -> (Slot, Operand) {
        let b = self.pop();
        let b = b.as_constant().map_or_else(|| Operand::Slot(self.slot_of(b)), Operand::Constant);
        let [a] = self.pop_slots();
        (a, b)
    }

    /// The index of the operation that gives a value which is just a scratch slot.
    fn producer(&self, value: Linear) -> Option<usize> {
        let Some(Slot::Local(index)) = value.as_slot() else { return None };
        index.checked_sub(self.body.first_scratch).map(|scratch| self.producers[scratch as usize])
    }

    /// The latest operation, if it gives this value.
    pub(super) fn last_producer(&mut self, value: Linear) -> Option<&mut Operation> {
        let is_last = self.producer(value)? + 1 == self.body.operations.len();
        self.body.operations.last_mut().filter(|_| is_last)
    }

    pub(super) fn assign(&mut self, temporary: Slot) {
        let value = self.pop();
        for depth in 0..self.stack.len() {
            let waiting = self.stack[depth];
            if waiting.terms().any(|(slot, _)| slot == temporary) {
                self.stack[depth] = self.emit_to_scratch(Action::Compute(waiting)).into();
            }
        }
        match self.last_producer(value) {
            Some(operation) => operation.result = Some(temporary),
            None => self.emit(Action::Compute(value), Some(temporary)),
        }
    }

    pub(super) fn pass_arguments(&mut self, count: usize) {
        let first = self.stack.len() - count;
        for index in 0..count {
            let (value, slot) = (self.stack[first + index], Some(Slot::Outgoing(index as u32)));
            match self.producer(value) {
                Some(producer) if producer >= self.last_call => self.body.operations[producer].result = slot,
                _ => self.emit(Action::Compute(value), slot),
            }
        }
        self.stack.truncate(first);
    }

    /// The operations that may keep a value linear.
    pub(super) fn linear_arithmetic(&mut self, opcode: Opcode) {
        let b = if opcode == Opcode::Negate { Linear::from(-1) } else { self.pop() };
        let a = self.pop();
        let result = match (opcode, a.as_constant(), b.as_constant()) {
            (Opcode::Add, ..) => Some(self.sum(a, b)),
            (Opcode::Subtract, ..) => {
                let negated = self.product(b, -1);
                negated.map(|negated| self.sum(a, negated))
            }
            (Opcode::ShiftLeft, _, Some(count)) => self.product(a, 1 << (count & 63)),
            (Opcode::Multiply | Opcode::Negate, _, Some(factor)) => self.product(a, factor),
            (Opcode::Multiply, Some(factor), _) => self.product(b, factor),
            _ => None,
        };
        match result {
            Some(result) => self.stack.push(result),
            None => {
                self.stack.extend([a, b]);
                self.binary(opcode);
            }
        }
    }

    /// Computes as little as will let the rest stay linear.
    fn sum(&mut self, a: Linear, b: Linear) -> Linear {
        a.plus(b).unwrap_or_else(|| {
            let weight = |value: Linear| (value.terms().count(), value.index.is_some());
            let (lighter, heavier) = if weight(a) < weight(b) { (a, b) } else { (b, a) };
            let computed = self.slot_of(heavier).into();
            self.sum(lighter, computed)
        })
    }

    fn product(&mut self, value: Linear, factor: i64) -> Option<Linear> {
        let is_scale = i32::try_from(factor).is_ok();
        value.times(factor).or_else(|| is_scale.then(|| Linear::from(self.slot_of(value)).times(factor))?)
    }
}
