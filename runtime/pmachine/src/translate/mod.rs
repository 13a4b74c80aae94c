//! Verified stack code to the register form, in one pass over each routine.
//!
//! The evaluation stack exists only here. It holds linear expressions, which cost nothing until an operation needs
//! them, and most of them end up as an immediate or as the address of a load or a store.

mod form;
mod shortcuts;
mod stack;

pub use form::*;

use crate::pcode::{Instruction, Line, Module, Opcode, Primitive, Routine, Width};

/// The operations that are added to watch a program run.
#[derive(Clone, Copy, Default)]
pub struct Probes {
    pub meters: bool,
    pub traces_user: bool,
    pub traces_library: bool,
}

/// `globals` holds the address of each global.
pub fn translate(module: &Module, globals: &[u64], routine: &Routine, probes: Probes) -> Body {
    let has_handler = routine.code.iter().any(|instruction| instruction.opcode == Opcode::Handler);
    let mark = (routine.frame_size > 0 || has_handler).then_some(Slot::Local(routine.temporaries));
    let first_scratch = routine.temporaries + 1;
    let operations = Vec::with_capacity(routine.code.len() / 2);
    let mut translator = Translator {
        module,
        globals,
        body: Body { operations, labels: Vec::new(), first_scratch, locals: first_scratch, mark },
        stack: Vec::new(),
        producers: Vec::new(),
        last_call: 0,
        line: None,
        handler: None,
        meter: None,
    };
    translator.routine(routine, probes);
    shortcuts::take(translator.body)
}

/// The value of a `lao` or an `lpa`.
pub fn address_value(globals: &[u64], Instruction { opcode, operands: [index, addend] }: Instruction) -> i64 {
    if opcode == Opcode::RoutineValue { index + 1 } else { addend.wrapping_add(globals[index as usize] as i64) }
}

struct Translator<'a> {
    module: &'a Module,
    globals: &'a [u64],
    body: Body,
    stack: Vec<Linear>,
    /// The operation that sets each scratch slot in use.
    producers: Vec<usize>,
    /// No operation before this one can leave a value in an outgoing slot.
    last_call: usize,
    line: Option<Line>,
    handler: Option<u32>,
    /// The meter of the current straight run of instructions.
    meter: Option<usize>,
}

impl Translator<'_> {
    fn routine(&mut self, routine: &Routine, probes: Probes) {
        if let Some(mark) = self.body.mark {
            self.emit(Action::Enter(routine.frame_size.next_multiple_of(16)), Some(mark));
        }
        let (mut table_end, mut is_after_call) = (0, false);
        for (index, (instruction, line)) in routine.located_code().enumerate() {
            self.line = line;
            let opcode = instruction.opcode;
            if !opcode.is_mark() && index >= table_end {
                let is_library = line.is_some_and(|line| routine.sources[line.source as usize].is_library);
                self.probe(index, probes.meters, if is_library { probes.traces_library } else { probes.traces_user });
            }
            if opcode == Opcode::Switch {
                table_end = index + instruction.operands[0] as usize + 2;
            }
            self.instruction(instruction);
            // A call may not return. The `str` of its result counts with it, so that the two stay one operation.
            is_after_call |= opcode.calls();
            let stores_next = routine.code.get(index + 1).is_some_and(|next| next.opcode == Opcode::StoreTemporary);
            if opcode.is_mark() || opcode.transfers_control() || is_after_call && !stores_next {
                (self.meter, is_after_call) = (None, false);
            }
            if self.stack.is_empty() {
                self.producers.clear();
            }
        }
        // A fault hook that returns goes on after the operation that failed, so something must come last.
        self.emit(Action::Trap, None);
    }

    fn probe(&mut self, index: usize, meters: bool, traces: bool) {
        if meters {
            match self.meter.map(|meter| &mut self.body.operations[meter].action) {
                Some(Action::Meter(count)) => *count += 1,
                _ => {
                    self.meter = Some(self.body.operations.len());
                    self.emit(Action::Meter(1), None);
                }
            }
        }
        if traces {
            self.last_call = self.body.operations.len();
            self.emit(Action::Trace(index as u32, self.stack.last().copied()), None);
        }
    }

    fn instruction(&mut self, instruction: Instruction) {
        use Opcode::*;
        let Instruction { opcode, operands: [first, second] } = instruction;
        let width = || Width::ALL[first as usize];
        match opcode {
            Label => self.place_label(first as usize),
            Line => {}
            Handler => self.handler = Some(first as u32),
            NoHandler => self.handler = None,
            Constant | RealConstant => self.stack.push(first.into()),
            LoadTemporary => self.stack.push(Slot::Local(first as u32).into()),
            StoreTemporary => self.assign(Slot::Local(first as u32)),
            Discard => _ = self.pop(),
            FrameAddress => self.stack.push(Linear { base: self.body.mark, index: None, constant: first }),
            GlobalAddress | RoutineValue => self.stack.push(address_value(self.globals, instruction).into()),
            Load => {
                let address = self.pop().plus_constant(second);
                self.push_result(Action::Load(width(), address));
            }
            Store => self.store(width(), second),
            Add | Subtract | Multiply | ShiftLeft | Negate => self.linear_arithmetic(opcode),
            Wrap => {
                let [value] = self.pop_slots();
                self.push_result(Action::Wrap(width(), value));
            }
            Complement | LeadingZeros | TrailingZeros | CountOnes | SwapBytes | RealNegate | RealAbs | SquareRoot
            | Nearest | Floor | Float | FloatUnsigned | FloatSingle | FloatSingleUnsigned | Truncate | SingleToBits
            | BitsToSingle => {
                let [value] = self.pop_slots();
                self.push_result(Action::Unary(opcode, value));
            }
            AddChecked
            | SubtractChecked
            | MultiplyChecked
            | AddCheckedUnsigned
            | SubtractCheckedUnsigned
            | MultiplyCheckedUnsigned
            | MultiplyHigh
            | MultiplyHighUnsigned
            | Divide
            | Remainder
            | DivideUnsigned
            | RemainderUnsigned
            | And
            | Or
            | Xor
            | ShiftRight
            | ShiftRightUnsigned
            | RotateLeft
            | RealAdd
            | RealSubtract
            | RealMultiply
            | RealDivide
            | Equal
            | NotEqual
            | Less
            | LessOrEqual
            | Greater
            | GreaterOrEqual
            | Below
            | BelowOrEqual
            | Above
            | AboveOrEqual
            | RealEqual
            | RealNotEqual
            | RealLess
            | RealLessOrEqual
            | RealGreater
            | RealGreaterOrEqual => self.binary(opcode),
            Select => {
                let slots = self.pop_slots();
                self.push_result(Action::Select(slots));
            }
            CheckRange => self.check_range(first),
            Require => {
                let (a, b) = self.pop_pair();
                let test = Test { relation: Opcode::ALL[first as usize], holds: true, a, b };
                self.emit(Action::Require(test, second), None);
            }
            Move | Fill | CompareBytes | Search | Union | Intersection | Difference | SymmetricDifference
            | SetEqual | Subset => self.block(opcode, first as u32),
            Jump => self.emit(Action::Jump(first as u32), None),
            JumpIfFalse | JumpIfTrue => self.branch(opcode == JumpIfTrue, first as u32),
            Switch => {
                let [index] = self.pop_slots();
                self.emit(Action::Switch(index, first as u32), None);
            }
            Call | CallIndirect | CallPrimitive | TailCall | TailCallIndirect => self.call(instruction),
            Return | ReturnValue => {
                let value = (opcode == ReturnValue).then(|| self.pop_slots::<1>()[0]);
                self.leave();
                self.emit(Action::Return(value), None);
            }
            Raise => self.emit(Action::Raise, None),
            Trap => self.emit(Action::Trap, None),
        }
    }

    fn place_label(&mut self, label: usize) {
        let labels = &mut self.body.labels;
        labels.resize(labels.len().max(label + 1), 0);
        labels[label] = self.body.operations.len() as u32;
    }

    fn store(&mut self, width: Width, offset: i64) {
        let value = self.pop();
        let value = match value.as_constant() {
            Some(constant) if i32::try_from(constant).is_ok() => Operand::Constant(constant),
            _ => Operand::Slot(self.slot_of(value)),
        };
        let address = self.pop().plus_constant(offset);
        self.emit(Action::Store(width, address, value), None);
    }

    fn binary(&mut self, mut opcode: Opcode) {
        let top = self.stack.len() - 1;
        if let (Some(_), Some(mirrored)) = (self.stack[top - 1].as_constant(), opcode.mirrored()) {
            self.stack.swap(top - 1, top);
            opcode = mirrored;
        }
        let (a, b) = self.pop_pair();
        self.push_result(Action::Binary(opcode, a, b));
    }

    fn check_range(&mut self, fault: i64) {
        let top = self.stack.len() - 1;
        let bounds = match (self.stack[top - 1].as_constant(), self.stack[top].as_constant()) {
            (Some(low), Some(high)) if high.checked_sub(low).is_some_and(|span| u32::try_from(span).is_ok()) => {
                self.stack.truncate(top - 1);
                [low, high].map(Operand::Constant)
            }
            _ => self.pop_slots().map(Operand::Slot),
        };
        let [value] = self.pop_slots();
        self.emit(Action::CheckRange(value, bounds, fault), None);
    }

    fn block(&mut self, opcode: Opcode, size: u32) {
        let description = opcode.description();
        let mut operands = [Linear::default(); 3];
        for index in (0..description.pops.len()).rev() {
            let value = self.pop();
            let is_simple = value.index.is_none() && i32::try_from(value.constant).is_ok();
            operands[index] = if is_simple { value } else { self.slot_of(value).into() };
        }
        self.emit_pushing(Action::Block(opcode, operands, size), description.pushes);
    }

    fn branch(&mut self, holds: bool, label: u32) {
        let condition = self.pop();
        let test = match self.last_producer(condition).map(|operation| operation.action) {
            Some(Action::Binary(relation, a, b)) if relation.compares() => {
                self.body.operations.pop();
                Test { relation, holds, a, b }
            }
            _ => Test { relation: Opcode::NotEqual, holds, a: self.slot_of(condition), b: Operand::Constant(0) },
        };
        self.emit(Action::Branch(test, label), None);
    }

    fn call(&mut self, instruction: Instruction) {
        let Instruction { opcode, operands: [first, _] } = instruction;
        let (pops, pushes) = self.module.stack_effect(instruction);
        let is_indirect = matches!(opcode, Opcode::CallIndirect | Opcode::TailCallIndirect);
        let callee = if is_indirect { Callee::Value(self.pop_slots::<1>()[0]) } else { Callee::Routine(first as u32) };
        let arguments = pops - usize::from(is_indirect);
        self.pass_arguments(arguments);
        let action = match opcode {
            Opcode::CallPrimitive => Action::Primitive(Primitive::ALL[first as usize]),
            Opcode::Call | Opcode::CallIndirect => Action::Call(callee),
            _ => {
                self.leave();
                Action::TailCall(callee, arguments as u32)
            }
        };
        self.last_call = self.body.operations.len();
        self.emit_pushing(action, pushes);
    }

    fn leave(&mut self) {
        if let Some(mark) = self.body.mark {
            self.emit(Action::Leave(mark), None);
        }
    }
}
