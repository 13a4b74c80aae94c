//! The register form to cells: chooses the step for each operation and fills in its fields.

use super::LOWEST_ADDRESS;
use super::blocks::{self, AndNot, Any, Exactly, SIZE_SHIFT};
use super::dispatch::Step;
use super::fusion::{Form, form, passing_form};
use super::operands::{Acc, Based, Fixed, Imm, Indexed, Reg, Scaled, Small, Summed};
use super::operators::{self, *};
use super::registers::{Cell, Link};
use super::steps::*;
use crate::pcode::{Opcode, Width};
use crate::translate::{Action, Body, Callee, Linear, Operand, Operation, Slot, Test};

/// Gives the body with the alias standing for the type of the first pattern that matches.
macro_rules! choose {
    ($value:expr, $alias:ident in [$($pattern:pat => $type:ty),* $(,)?] $body:expr) => {
        match $value {
            $($pattern => {
                type $alias = $type;
                $body
            })*
        }
    };
}

macro_rules! with_source {
    ($is_accumulated:expr, $alias:ident => $body:expr) => {
        choose!($is_accumulated, $alias in [true => Acc, false => Reg] $body)
    };
}

macro_rules! with_pair {
    ($pair:expr, $a:ident, $b:ident => $body:expr) => {{
        let (is_accumulated, second) = $pair;
        with_source!(is_accumulated, $a => {
            choose!(second, $b in [Place::Slot => Reg, Place::Accumulator => Acc, Place::Cell => Imm] $body)
        })
    }};
}

macro_rules! with_mode {
    ($shape:expr, $alias:ident => $body:expr) => {
        choose!($shape, $alias in [
            Shape::Fixed(true) => Fixed<true>,
            Shape::Fixed(false) => Fixed<false>,
            Shape::Based(false) => Based<Reg>,
            Shape::Based(true) => Based<Acc>,
            Shape::Scaled(false) => Scaled<Reg>,
            Shape::Scaled(true) => Scaled<Acc>,
            Shape::Summed(false) => Summed<Reg>,
            Shape::Summed(true) => Summed<Acc>,
            Shape::Indexed(false) => Indexed<Reg>,
            Shape::Indexed(true) => Indexed<Acc>,
        ] $body)
    };
}

macro_rules! with_format {
    ($width:expr, $alias:ident => $body:expr) => {
        choose!($width, $alias in [
            Width::I8 => i8, Width::U8 => u8, Width::I16 => i16, Width::U16 => u16, Width::I32 => i32,
            Width::U32 => u32, Width::I64 => i64, Width::F32 => f32, Width::F64 => f64,
        ] $body)
    };
}

#[derive(Clone, Copy)]
enum Place {
    Slot,
    Accumulator,
    Cell,
}

/// A mode, and whether its address is known to be valid or its last term is in the accumulator.
#[derive(Clone, Copy)]
enum Shape {
    Fixed(bool),
    Based(bool),
    Scaled(bool),
    Summed(bool),
    Indexed(bool),
}

/// Which accumulator a value goes through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Integer,
    Real,
}

pub struct Encoder<'a> {
    body: &'a Body,
    code: *const Cell,
    /// The first cell of this routine, and of each routine.
    entry: usize,
    entries: &'a [u32],
    /// The store never gets smaller than this.
    extent: u64,
    /// The slot whose value each accumulator holds.
    accumulators: [Option<Slot>; 2],
    index: usize,
    cell: Cell,
    /// The slots that the current operation takes from each accumulator.
    taken: [Option<Slot>; 2],
    /// The form that the current operation gets if its result is only passed to the next.
    passing: Option<Form>,
}

impl<'a> Encoder<'a> {
    pub fn new(body: &'a Body, earlier: &[Cell], entries: &'a [u32], extent: u64) -> Encoder<'a> {
        let (code, entry) = (earlier.as_ptr(), earlier.len());
        Encoder {
            body,
            code,
            entry,
            entries,
            extent,
            accumulators: [None; 2],
            index: entry,
            cell: Cell::service(),
            taken: [None; 2],
            passing: None,
        }
    }

    /// Appends the routine's cells, and gives the form of each.
    pub fn encode(mut self, cells: &mut Vec<Cell>) -> Vec<Form> {
        let mut forms = Vec::with_capacity(self.body.operations.len());
        let mut is_labelled = vec![false; self.body.operations.len()];
        self.body.labels.iter().for_each(|&index| is_labelled[index as usize] = true);
        let mut latest: Option<(Slot, Form)> = None;
        for (operation, is_labelled) in self.body.operations.iter().zip(is_labelled) {
            if is_labelled {
                self.accumulators = [None; 2];
            }
            (self.cell, self.taken) = (Cell::service(), [None; 2]);
            // A routine value may give a result that the call does not want; that goes to the callee's dead slots.
            self.cell.result = self.position(operation.result.unwrap_or(Slot::Outgoing(0)));
            let form = self.action(operation.action);
            // A scratch slot is read once, so if that is from the accumulator, it need not be written.
            if let Some((_, passing)) = latest.filter(|(slot, _)| self.taken.contains(&Some(*slot))) {
                (cells[self.index - 1].handler, forms[self.index - 1 - self.entry]) = (passing.handler, passing);
            }
            latest = operation.result.filter(|&slot| self.body.is_scratch(slot)).zip(self.passing.take());
            self.note_result(operation);
            cells.push(Cell { handler: form.handler, ..self.cell });
            forms.push(form);
            self.index += 1;
        }
        forms
    }

    fn giving<S: Step>(&mut self) -> Form {
        self.passing = Some(passing_form::<S>());
        form::<S>()
    }

    fn note_result(&mut self, &Operation { action, result, .. }: &Operation) {
        let kind = match action {
            Action::Primitive(_) | Action::Trace(..) => return self.accumulators = [None; 2],
            Action::Call(_) => return self.accumulators = [result, None],
            Action::Load(width, _) | Action::Wrap(width, _) => kind_of(width.is_real()),
            Action::Unary(opcode, _) | Action::Binary(opcode, ..) => kind_of(opcode.gives_real()),
            _ => Kind::Integer,
        };
        if result.is_some() {
            self.accumulators = self.accumulators.map(|held| held.filter(|_| held != result));
            self.accumulators[kind as usize] = result;
        }
    }

    fn action(&mut self, action: Action) -> Form {
        match action {
            Action::Compute(value) => self.compute(value),
            Action::Load(width, address) => {
                let shape = self.address(address);
                with_format!(width, F => with_mode!(shape, M => self.giving::<Load<F, M>>()))
            }
            Action::Store(width, address, value) => self.store(width, address, value),
            Action::Wrap(width, a) => {
                let a = self.source(0, a, kind_of(width.is_real()));
                with_format!(width, F => with_source!(a, A => self.giving::<Wrap<F, A>>()))
            }
            Action::Unary(opcode, a) => {
                let a = self.source(0, a, kind_of(opcode.takes_reals()));
                with_unary_operator!(opcode, O => with_source!(a, A => self.giving::<Unary<O, A>>()))
            }
            Action::Binary(opcode, a, b) => self.binary(opcode, a, b),
            Action::Select(slots) => with_source!(self.sources(slots), A => form::<Select<A>>()),
            Action::Require(test, _) => {
                let (relation, pair) = self.pair(test.relation, test.a, test.b);
                with_integer_relation!(relation, R => with_pair!(pair, A, B => form::<Require<R, A, B>>()))
            }
            Action::CheckRange(value, bounds, _) => self.check_range(value, bounds),
            Action::Block(opcode, operands, size) => self.block(opcode, operands, size),
            Action::Jump(label) => {
                self.aim_at_label(label);
                form::<Jump>()
            }
            Action::Branch(test, label) => self.branch(test, label),
            Action::Switch(index, last) => {
                self.cell.constant = last.into();
                with_source!(self.sources([index]), A => form::<Switch<A>>())
            }
            Action::Enter(size) => {
                self.cell.constant = size as i64;
                form::<Enter>()
            }
            Action::Leave(mark) => {
                self.name(0, mark);
                form::<Leave>()
            }
            Action::Call(callee) => {
                self.cell.constant = Link { cell: self.index, stride: self.body.stride() }.word() as i64;
                choose!(self.callee(callee), S in [
                    Place::Cell => Call, Place::Slot => CallValue<Reg>, Place::Accumulator => CallValue<Acc>,
                ] form::<S>())
            }
            Action::TailCall(callee, count) => {
                self.cell.slots = [0, count as u16, self.position(Slot::Outgoing(0))];
                choose!(self.callee(callee), S in [
                    Place::Cell => TailCall, Place::Slot => TailCallValue<Reg>, Place::Accumulator => TailCallValue<Acc>,
                ] form::<S>())
            }
            Action::Return(None) => form::<Return>(),
            Action::Return(Some(value)) => with_source!(self.sources([value]), A => form::<ReturnValue<A>>()),
            Action::Meter(steps) => {
                (self.cell.constant, self.cell.extra) = (steps.into(), self.index as i32);
                form::<Meter>()
            }
            Action::Primitive(_) | Action::Raise | Action::Trap | Action::Trace(..) => form::<Service>(),
        }
    }

    fn compute(&mut self, value: Linear) -> Form {
        if let Linear { base: Some(a), index: Some((b, -1)), constant: 0 } = value {
            return self.binary(Opcode::Subtract, a, Operand::Slot(b));
        }
        let shape = self.linear(value);
        with_mode!(shape, M => self.giving::<Compute<M>>())
    }

    fn store(&mut self, width: Width, address: Linear, value: Operand) -> Form {
        let shape = self.address(address);
        let place = match value {
            Operand::Slot(slot) => self.place(2, slot, kind_of(width.is_real())),
            Operand::Constant(constant) => {
                self.cell.extra = constant as i32;
                Place::Cell
            }
        };
        choose!((width, place), F in [
            (Width::I8 | Width::U8, _) => u8,
            (Width::I16 | Width::U16, _) => u16,
            (Width::I32 | Width::U32, _) => u32,
            (Width::F32, _) => f32,
            (Width::F64, Place::Accumulator) => f64,
            (Width::I64 | Width::F64, _) => i64,
        ] with_mode!(shape, M => {
            choose!(place, A in [Place::Slot => Reg, Place::Accumulator => Acc, Place::Cell => Small] {
                form::<Store<F, M, A>>()
            })
        }))
    }

    fn binary(&mut self, opcode: Opcode, a: Slot, b: Operand) -> Form {
        if let (Opcode::Divide | Opcode::Remainder, Operand::Constant(divisor @ 2..=0x7fff_ffff)) = (opcode, b) {
            self.cell.scale = divisor as i32;
            (self.cell.constant, self.cell.extra) = reciprocal(self.cell.scale);
            return with_source!(self.sources([a]), A => {
                choose!(opcode, S in [Opcode::Divide => DivideBy<A>, _ => RemainderBy<A>] self.giving::<S>())
            });
        }
        if let Some(form) = self.running_sum(opcode, a, b) {
            return form;
        }
        let (opcode, pair) = self.pair(opcode, a, b);
        match (opcode.compares(), opcode.takes_reals()) {
            (false, false) => {
                with_integer_operator!(opcode, O => with_pair!(pair, A, B => self.giving::<Binary<O, A, B>>()))
            }
            (false, true) => {
                with_real_operator!(opcode, O => with_pair!(pair, A, B => self.giving::<Binary<O, A, B>>()))
            }
            (true, false) => {
                with_integer_relation!(opcode, R => with_pair!(pair, A, B => self.giving::<Compare<R, A, B>>()))
            }
            (true, true) => {
                with_real_relation!(opcode, R => with_pair!(pair, A, B => self.giving::<Compare<R, A, B>>()))
            }
        }
    }

    /// For `sum := sum + latest` and `sum := sum - latest`.
    fn running_sum(&mut self, opcode: Opcode, a: Slot, b: Operand) -> Option<Form> {
        let Operand::Slot(b) = b else { return None };
        let updates = |sum, term| self.position(sum) == self.cell.result && self.is_accumulated(term, Kind::Real);
        let form = match opcode {
            Opcode::RealAdd if updates(a, b) || updates(b, a) => form::<Update<RealAdd>>(),
            Opcode::RealSubtract if updates(a, b) => form::<Update<RealSubtract>>(),
            _ => return None,
        };
        self.taken[Kind::Real as usize] = self.accumulators[Kind::Real as usize];
        Some(form)
    }

    fn check_range(&mut self, value: Slot, bounds: [Operand; 2]) -> Form {
        match bounds {
            [Operand::Slot(low), Operand::Slot(high)] => {
                with_source!(self.sources([value, low, high]), A => form::<CheckRange<A>>())
            }
            _ => {
                let [low, high] = bounds.map(|bound| Linear::from(bound).constant);
                (self.cell.constant, self.cell.scale) = (low, (high - low) as i32);
                with_source!(self.sources([value]), A => form::<CheckSpan<A>>())
            }
        }
    }

    fn branch(&mut self, Test { relation, holds, a, b }: Test, label: u32) -> Form {
        self.aim_at_label(label);
        let negated = relation.negated().filter(|_| !holds);
        let (relation, pair) = self.pair(negated.unwrap_or(relation), a, b);
        if relation.compares_integers() {
            with_integer_relation!(relation, R => with_pair!(pair, A, B => form::<Branch<R, A, B>>()))
        } else if holds || negated.is_some() {
            with_real_relation!(relation, R => with_pair!(pair, A, B => form::<Branch<R, A, B>>()))
        } else {
            with_real_relation!(relation, R => with_pair!(pair, A, B => form::<Branch<Not<R>, A, B>>()))
        }
    }

    fn block(&mut self, opcode: Opcode, operands: [Linear; 3], size: u32) -> Form {
        let [first, second, third] = operands.map(|operand| operand.constant);
        (self.cell.constant, self.cell.scale) = (second << 32 | i64::from(first as u32), third as i32);
        self.cell.extra = (size << SIZE_SHIFT) as i32;
        for (position, operand) in operands.into_iter().enumerate() {
            if let Some(base) = operand.base {
                self.name(position, base);
                self.cell.extra |= 1 << position;
            }
        }
        macro_rules! on_sets {
            ($step:ident, $operator:ty) => {
                choose!(size, S in [32 => Exactly<32>, _ => Any] form::<blocks::$step<$operator, S>>())
            };
        }
        macro_rules! on_bytes {
            ($step:ident) => {
                choose!(operands[2].as_constant(), S in [
                    Some(16) => Exactly<16>, Some(24) => Exactly<24>, Some(32) => Exactly<32>, _ => Any,
                ] form::<blocks::$step<S>>())
            };
        }
        match opcode {
            Opcode::Move => on_bytes!(Move),
            Opcode::Fill => on_bytes!(Fill),
            Opcode::CompareBytes => form::<blocks::CompareBytes>(),
            Opcode::Search => form::<blocks::Search>(),
            Opcode::Union => on_sets!(Combine, operators::Or),
            Opcode::Intersection => on_sets!(Combine, operators::And),
            Opcode::Difference => on_sets!(Combine, AndNot),
            Opcode::SymmetricDifference => on_sets!(Combine, operators::Xor),
            Opcode::SetEqual => on_sets!(Empties, operators::Xor),
            Opcode::Subset => on_sets!(Empties, AndNot),
            other => unreachable!("{other:?} is no operation on runs of bytes"),
        }
    }

    fn callee(&mut self, callee: Callee) -> Place {
        match callee {
            Callee::Routine(routine) => {
                self.aim_at(self.entries[routine as usize] as usize);
                Place::Cell
            }
            Callee::Value(slot) => self.place(0, slot, Kind::Integer),
        }
    }

    fn aim_at_label(&mut self, label: u32) {
        self.aim_at(self.entry + self.body.labels[label as usize] as usize);
    }

    fn aim_at(&mut self, index: usize) {
        self.cell.aim_at(self.code.wrapping_add(index));
    }

    fn position(&self, slot: Slot) -> u16 {
        self.body.position(slot) as u16
    }

    fn is_accumulated(&self, slot: Slot, kind: Kind) -> bool {
        self.accumulators[kind as usize] == Some(slot)
    }

    fn name(&mut self, position: usize, slot: Slot) {
        self.cell.slots[position] = self.position(slot);
    }

    /// Names the slot in the cell, and gives whether its value is to come from the accumulator.
    fn source(&mut self, position: usize, slot: Slot, kind: Kind) -> bool {
        self.name(position, slot);
        let is_accumulated = self.is_accumulated(slot, kind);
        if is_accumulated {
            self.taken[kind as usize] = Some(slot);
        }
        is_accumulated
    }

    /// The same for several integers, of which only the first may come from the accumulator.
    fn sources<const COUNT: usize>(&mut self, slots: [Slot; COUNT]) -> bool {
        (1..COUNT).for_each(|position| self.name(position, slots[position]));
        self.source(0, slots[0], Kind::Integer)
    }

    fn place(&mut self, position: usize, slot: Slot, kind: Kind) -> Place {
        if self.source(position, slot, kind) { Place::Accumulator } else { Place::Slot }
    }

    /// Puts the accumulator first where it can: the fewer forms are in use, the more of them fuse.
    fn pair(&mut self, opcode: Opcode, a: Slot, b: Operand) -> (Opcode, (bool, Place)) {
        let kind = kind_of(opcode.takes_reals());
        match (b, opcode.mirrored()) {
            (Operand::Slot(b), Some(mirrored)) if a != b && self.is_accumulated(b, kind) => {
                self.pair(mirrored, b, Operand::Slot(a))
            }
            (Operand::Slot(b), _) => (opcode, (self.source(0, a, kind), self.place(1, b, kind))),
            (Operand::Constant(constant), _) => {
                self.cell.constant = constant;
                (opcode, (self.source(0, a, kind), Place::Cell))
            }
        }
    }

    fn address(&mut self, address: Linear) -> Shape {
        let offset = address.plus_constant(-(LOWEST_ADDRESS as i64));
        match self.linear(offset) {
            Shape::Fixed(_) => Shape::Fixed((offset.constant as u64) < self.extent),
            shape => shape,
        }
    }

    fn linear(&mut self, Linear { base, index, constant }: Linear) -> Shape {
        self.cell.constant = constant;
        self.cell.scale = index.map_or(0, |(_, scale)| scale);
        match (base, index) {
            (None, None) => Shape::Fixed(true),
            (Some(base), None) => Shape::Based(self.source(0, base, Kind::Integer)),
            (None, Some((index, _))) => Shape::Scaled(self.source(1, index, Kind::Integer)),
            (Some(a), Some((b, 1))) => {
                let (base, index) = if self.is_accumulated(a, Kind::Integer) { (b, a) } else { (a, b) };
                self.name(0, base);
                Shape::Summed(self.source(1, index, Kind::Integer))
            }
            (Some(base), Some((index, _))) => {
                self.name(0, base);
                Shape::Indexed(self.source(1, index, Kind::Integer))
            }
        }
    }
}

fn kind_of(is_real: bool) -> Kind {
    if is_real { Kind::Real } else { Kind::Integer }
}
