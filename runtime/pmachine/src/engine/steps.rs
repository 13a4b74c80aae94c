//! What the engine does for each operation of the register form.

use super::dispatch::{Flow, Handler, Step, handler};
use super::operands::{Format, Mode, Reg, Source, Value};
use super::operators::{BinaryOperator, Relation, UnaryOperator};
use super::registers::{Cell, Registers};

macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident<$($parameter:ident: $bound:path),*>($registers:pat_param) $body:block)*) => {$(
        $(#[$doc])*
        pub struct $name<$($parameter),*>(std::marker::PhantomData<($($parameter,)*)>);

        impl<$($parameter: $bound),*> Step for $name<$($parameter),*> {
            #[inline(always)]
            fn run($registers: &mut Registers) -> Option<Flow> $body
        }
    )*};
}
pub(super) use steps;

#[inline(always)]
pub fn give(registers: &mut Registers, value: impl Value) -> Option<Flow> {
    value.give(registers);
    Some(Flow::Onward)
}

#[inline(always)]
fn holds<R: Relation, A: Source, B: Source>(registers: &mut Registers) -> bool {
    R::holds(A::get(registers, 0), B::get(registers, 1))
}

/// The multiplier and the shift that divide by a number above 1 (Granlund and Montgomery, "Division by invariant
/// integers using multiplication", figure 5.2).
pub fn reciprocal(divisor: i32) -> (i64, i32) {
    let shift = (divisor - 1).ilog2();
    (((1_u128 << (64 + shift)) / divisor as u128 + 1) as i64, shift as i32)
}

#[inline(always)]
fn quotient(a: i64, cell: &Cell) -> i64 {
    let high = ((i128::from(a) * i128::from(cell.constant)) >> 64) as i64;
    high.wrapping_add(a).wrapping_shr(cell.extra as u32) - (a >> 63)
}

#[inline(always)]
fn take_way(registers: &mut Registers, way: usize) -> Option<Flow> {
    registers.skip(way + 1);
    Jump::run(registers)
}

/// Takes one way of a switch. As the number is a constant here, the host can run ahead on its guess of the handler,
/// where a computed cell would make everything after the switch wait for the index.
struct Way<const NUMBER: usize>;

impl<const NUMBER: usize> Step for Way<NUMBER> {
    #[inline(always)]
    fn run(registers: &mut Registers) -> Option<Flow> {
        take_way(registers, NUMBER)
    }
}

macro_rules! ways {
    ($($eights:literal)*) => { [$(ways!($eights; 0 1 2 3 4 5 6 7)),*] };
    ($eights:literal; $($units:literal)*) => { [$(handler::<Way<{ 8 * $eights + $units }>>),*] };
}

static WAYS: [[Handler; 8]; 16] = ways!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);

/// A tail call keeps the number of its arguments and the position of the first in place of its last two slots.
#[inline(always)]
fn replace_arguments(registers: &mut Registers) {
    let [_, count, first] = registers.cell().slots;
    for index in 0..count {
        registers.set_slot(index, registers.slot(first.wrapping_add(index)));
    }
}

steps! {
    /// A step whose result only the next one needs, and takes from the accumulator.
    Pass<S: Step>(registers) {
        registers.is_passing = true;
        let flow = S::run(registers);
        registers.is_passing = false;
        flow
    }

    Compute<M: Mode>(registers) {
        let value = M::value(registers);
        give(registers, value)
    }

    Load<F: Format, M: Mode>(registers) {
        let offset = M::value(registers) as u64;
        let value = F::load(registers, offset, M::IS_KNOWN)?;
        give(registers, value)
    }

    Store<F: Format, M: Mode, A: Source>(registers) {
        let (offset, value) = (M::value(registers) as u64, A::get(registers, 2));
        F::save(registers, offset, M::IS_KNOWN, value)?;
        Some(Flow::Onward)
    }

    Wrap<F: Format, A: Source>(registers) {
        let value = F::wrap(A::get(registers, 0));
        give(registers, value)
    }

    Unary<O: UnaryOperator, A: Source>(registers) {
        let value = O::apply(A::get(registers, 0));
        give(registers, value)
    }

    Binary<O: BinaryOperator, A: Source, B: Source>(registers) {
        let value = O::apply(A::get(registers, 0), B::get(registers, 1))?;
        give(registers, value)
    }

    /// An operation on reals that changes its result slot by the accumulator.
    Update<O: BinaryOperator<Value = f64>>(registers) {
        let value = O::apply(registers.likely_sum(registers.cell().result), registers.real)?;
        registers.sum = value;
        give(registers, value)
    }

    /// Divides by the constant in `scale`, with its reciprocal in `constant` and `extra`.
    DivideBy<A: Source>(registers) {
        let value = quotient(A::get(registers, 0), registers.cell());
        give(registers, value)
    }

    RemainderBy<A: Source>(registers) {
        let a = A::get::<i64>(registers, 0);
        let value = a - quotient(a, registers.cell()) * i64::from(registers.cell().scale);
        give(registers, value)
    }

    Compare<R: Relation, A: Source, B: Source>(registers) {
        let value = i64::from(holds::<R, A, B>(registers));
        give(registers, value)
    }

    Select<A: Source>(registers) {
        let (a, b) = (Reg::get::<i64>(registers, 1), Reg::get(registers, 2));
        let value = std::hint::select_unpredictable(A::get::<i64>(registers, 0) != 0, a, b);
        give(registers, value)
    }

    Require<R: Relation, A: Source, B: Source>(registers) {
        holds::<R, A, B>(registers).then_some(Flow::Onward)
    }

    /// The low bound is in `constant`, and the distance to the high one in `scale`.
    CheckSpan<A: Source>(registers) {
        let distance = A::get::<i64>(registers, 0).wrapping_sub(registers.cell().constant);
        (distance as u64 <= u64::from(registers.cell().scale as u32)).then_some(Flow::Onward)
    }

    CheckRange<A: Source>(registers) {
        let range = Reg::get::<i64>(registers, 1)..=Reg::get(registers, 2);
        range.contains(&A::get(registers, 0)).then_some(Flow::Onward)
    }

    Jump<>(registers) {
        registers.jump();
        Some(Flow::Moved)
    }

    Branch<R: Relation, A: Source, B: Source>(registers) {
        if holds::<R, A, B>(registers) { Jump::run(registers) } else { Some(Flow::Onward) }
    }

    /// The number of the last jump in the table is in `constant`.
    Switch<A: Source>(registers) {
        let way = A::get::<i64>(registers, 0).word().min(registers.cell().constant as u64);
        match WAYS.as_flattened().get(way as usize) {
            Some(&handler) => Some(Flow::Handed(handler)),
            None => take_way(registers, way as usize),
        }
    }

    /// The size of the frame is in `constant`.
    Enter<>(registers) {
        let size = registers.cell().constant as u64;
        let context = registers.context();
        let mark = context.stack_pointer;
        context.stack_pointer = mark.checked_add(size).filter(|&top| top <= context.stack_limit)?;
        give(registers, mark as i64)
    }

    Leave<>(registers) {
        registers.context().stack_pointer = Reg::get::<i64>(registers, 0).word();
        Some(Flow::Onward)
    }

    /// The link is in `constant`, here and in the next step.
    Call<>(registers) {
        registers.push_activation(registers.cell().constant as u64)?;
        Jump::run(registers)
    }

    CallValue<A: Source>(registers) {
        let routine = A::get::<i64>(registers, 0).word();
        let entry = registers.entry(routine)?;
        registers.push_activation(registers.cell().constant as u64)?;
        registers.cell = entry;
        Some(Flow::Moved)
    }

    TailCall<>(registers) {
        replace_arguments(registers);
        Jump::run(registers)
    }

    TailCallValue<A: Source>(registers) {
        let routine = A::get::<i64>(registers, 0).word();
        let entry = registers.entry(routine)?;
        replace_arguments(registers);
        registers.cell = entry;
        Some(Flow::Moved)
    }

    Return<>(registers) {
        registers.pop_activation();
        registers.skip(1);
        Some(Flow::Moved)
    }

    ReturnValue<A: Source>(registers) {
        let value = A::get::<i64>(registers, 0);
        registers.pop_activation();
        value.give(registers);
        registers.skip(1);
        Some(Flow::Moved)
    }

    /// The number of steps is in `constant`, and the cell's own index in `extra`.
    Meter<>(registers) {
        let Cell { constant, extra: index, .. } = *registers.cell();
        let context = registers.context();
        context.steps_left = context.steps_left.checked_sub(constant as u64)?;
        *context.counts.get_mut(index as usize)? += 1;
        Some(Flow::Onward)
    }

    /// Leaves the operation to the machine.
    Service<>(_) {
        None
    }
}
