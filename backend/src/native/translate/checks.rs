//! Checks and checked arithmetic. Each is a branch to a cold block that calls a shared `Helper::Fault`.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{InstBuilder, Value};
use kpa_middle::ir::{Checked, Comparison, Constant, Fault, Width};
use kpa_middle::quads::Operand;
use kpa_middle::target::Architecture;

use super::arithmetic::{integer_condition, negated_if};
use super::{Translator, Values};
use crate::native::emitter::Reference;
use crate::native::helpers::Helper;
use crate::native::machine::Effort;

/// Added to the values that go to a fault's helper. The sum is a new value, so the helper's demand for a certain register
/// does not reach back into the code that does not fail.
const FAULT_BIAS: i8 = 85;

/// A value that a fault reports.
#[derive(Clone, Copy)]
enum Shown {
    Operand(Operand),
    /// An operand that was overwritten by its sum with, or its difference from, another: (result, other).
    Added(Value, Value),
    Subtracted(Value, Value),
}

const NOTHING: Shown = Shown::Operand(Operand::Constant(Constant::Integer(0)));

/// Two integers and how they compare, or a flag.
enum Test {
    Compare(IntCC, Value, Value),
    IsSet(Value),
}

impl Translator<'_, '_> {
    fn fail_if(&mut self, test: Test, fault: Fault, shown: [Shown; 3]) {
        let (failure, next) = (self.out.builder.create_block(), self.out.block_like_current());
        self.out.builder.set_cold_block(failure);
        let holds = match test {
            Test::Compare(fails, a, b) => self.out.ins().icmp(fails.complement(), a, b),
            Test::IsSet(flag) => self.out.ins().icmp_imm_u(IntCC::Equal, flag, 0),
        };
        // As a first arm it would come last for the register allocator, which makes the quick one take quadratic time.
        self.out.ins().brif(holds, next, &[], failure, &[]);
        self.out.builder.switch_to_block(failure);
        self.report(fault, shown);
        self.out.builder.switch_to_block(next);
    }

    fn report(&mut self, fault: Fault, shown: [Shown; 3]) {
        let constants = shown.map(|shown| if let Shown::Operand(operand) = shown { operand.integer() } else { None });
        let bias = if self.out.effort == Effort::FastCode { FAULT_BIAS } else { 0 };
        let mut arguments = Values::new();
        for (shown, _) in shown.into_iter().zip(constants).filter(|(_, constant)| constant.is_none()) {
            let value = match shown {
                Shown::Operand(operand) => self.value(operand),
                Shown::Added(sum, other) => self.out.ins().isub(sum, other),
                Shown::Subtracted(difference, other) => self.out.ins().iadd(difference, other),
            };
            arguments.push(self.out.add_constant(value, bias.into()));
        }
        self.call_directly(Reference::Helper(Helper::Fault { fault, constants, bias }), &arguments);
        self.out.unreachable();
    }

    pub(super) fn check(&mut self, comparison: Comparison, fault: Fault, a: Operand, b: Operand) {
        // These faults show no values, so all their checks share one helper and keep nothing alive.
        let is_bare = matches!(
            fault,
            Fault::Nil
                | Fault::NilIfCaught
                | Fault::DivisionByZero
                | Fault::Overflow
                | Fault::RealDivisionByZero
                | Fault::NegativeRoot
                | Fault::RealToInteger
        );
        let shown = if is_bare { [NOTHING; 3] } else { [Shown::Operand(a), Shown::Operand(b), NOTHING] };
        let test = Test::Compare(integer_condition(comparison).complement(), self.value(a), self.value(b));
        self.fail_if(test, fault, shown);
    }

    pub(super) fn check_range(&mut self, fault: Fault, operands @ [value, low, high]: [Operand; 3]) {
        let (value, shown) = (self.value(value), operands.map(Shown::Operand));
        match low.integer() {
            // The count of values in the range fits in 64 bits, so one unsigned comparison tests both ends.
            Some(low) if low != i64::MIN => {
                let test = match high.integer() {
                    Some(high) if (low, high) == (i32::MIN.into(), i32::MAX.into()) => {
                        Test::Compare(IntCC::NotEqual, self.wrap(Width::I32, value), value)
                    }
                    Some(high) => {
                        let count = self.out.integer(high.wrapping_sub(low - 1));
                        Test::Compare(IntCC::UnsignedGreaterThanOrEqual, self.out.add_constant(value, -low), count)
                    }
                    None => {
                        let high = self.value(high);
                        let count = self.out.add_constant(high, 1_i64.wrapping_sub(low));
                        Test::Compare(IntCC::UnsignedGreaterThanOrEqual, self.out.add_constant(value, -low), count)
                    }
                };
                self.fail_if(test, fault, shown);
            }
            _ => {
                for (outside, bound) in [(IntCC::SignedLessThan, low), (IntCC::SignedGreaterThan, high)] {
                    let test = Test::Compare(outside, value, self.value(bound));
                    self.fail_if(test, fault, shown);
                }
            }
        }
    }

    pub(super) fn checked(&mut self, operation: Checked, a: Operand, b: Operand) -> Value {
        let values = [self.value(a), self.value(b)];
        let (result, test) = self.with_overflow(operation, values, b.integer());
        let is_overwritten = matches!(test, Test::IsSet(_)) && a.integer().is_none() && a != b;
        let (fault, first) = match operation {
            Checked::Add | Checked::AddUnsigned => (Fault::AddOverflow, Shown::Added(result, values[1])),
            Checked::Subtract | Checked::SubtractUnsigned => {
                (Fault::SubtractOverflow, Shown::Subtracted(result, values[1]))
            }
            Checked::Multiply | Checked::MultiplyUnsigned => (Fault::MultiplyOverflow, Shown::Operand(a)),
        };
        self.fail_if(test, fault, [if is_overwritten { first } else { Shown::Operand(a) }, Shown::Operand(b), NOTHING]);
        result
    }

    /// The wrapped result, and the test for its not being the exact one. `constant` is `b`, if that is known.
    /// Cranelift fuses a comparison with its branch, but not an overflow flag, and has no such flags for RISC-V.
    fn with_overflow(&mut self, operation: Checked, [a, b]: [Value; 2], constant: Option<i64>) -> (Value, Test) {
        let out = &mut *self.out;
        let has_flags = out.architecture() != Architecture::Riscv64;
        let flagged = |(result, flag)| (result, Test::IsSet(flag));
        match operation {
            Checked::Add if has_flags && constant.is_none() => flagged(out.ins().sadd_overflow(a, b)),
            Checked::Subtract if has_flags && constant.is_none() => flagged(out.ins().ssub_overflow(a, b)),
            Checked::Multiply if has_flags => flagged(out.ins().smul_overflow(a, b)),
            Checked::Add | Checked::Subtract => {
                // Without overflow, the result lies on the side of `a` that the sign of `b` says.
                let (result, moved_back) = match operation {
                    Checked::Add => (out.ins().iadd(a, b), IntCC::SignedLessThan),
                    _ => (out.ins().isub(a, b), IntCC::SignedGreaterThan),
                };
                let test = match constant {
                    Some(constant) => Test::Compare(negated_if(constant < 0, moved_back), result, a),
                    None => {
                        let moved_back = out.ins().icmp(moved_back, result, a);
                        Test::Compare(IntCC::NotEqual, moved_back, out.ins().icmp_imm_s(IntCC::SignedLessThan, b, 0))
                    }
                };
                (result, test)
            }
            Checked::Multiply => {
                let (low, high) = (out.ins().imul(a, b), out.ins().smulhi(a, b));
                (low, Test::Compare(IntCC::NotEqual, high, out.ins().sshr_imm_u(low, 63)))
            }
            Checked::AddUnsigned => {
                let sum = out.ins().iadd(a, b);
                (sum, Test::Compare(IntCC::UnsignedLessThan, sum, a))
            }
            Checked::SubtractUnsigned => (out.ins().isub(a, b), Test::Compare(IntCC::UnsignedLessThan, a, b)),
            Checked::MultiplyUnsigned => flagged((out.ins().imul(a, b), out.ins().umulhi(a, b))),
        }
    }
}
