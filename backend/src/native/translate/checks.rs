//! Checks and checked arithmetic. Each is a branch to a cold block that calls a shared `Helper::Fault`.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{Block, InstBuilder, SourceLoc, Value};
use kpa_middle::ir::{Checked, Comparison, Constant, Fault};
use kpa_middle::quads::Operand;
use kpa_middle::target::Architecture;

use super::{Translator, Values};
use crate::native::emitter::Reference;
use crate::native::helpers::Helper;

const ZERO: Operand = Operand::Constant(Constant::Integer(0));

/// A cold block that is still to be filled.
pub struct Failure {
    block: Block,
    fault: Fault,
    values: [Operand; 3],
    location: SourceLoc,
    handler: Option<Block>,
}

impl Translator<'_, '_> {
    fn failure(&mut self, fault: Fault, values: [Operand; 3]) -> Block {
        let block = self.out.builder.create_block();
        self.out.builder.set_cold_block(block);
        let location = self.out.builder.srcloc();
        self.failures.push(Failure { block, fault, values, location, handler: self.handler });
        block
    }

    pub(super) fn emit_failures(&mut self) {
        for failure in std::mem::take(&mut self.failures) {
            self.out.builder.switch_to_block(failure.block);
            self.out.builder.set_srcloc(failure.location);
            self.handler = failure.handler;
            let variables = failure.values.into_iter().filter(|&value| value.integer().is_none());
            let arguments: Values = variables.map(|value| self.value(value)).collect();
            let helper = Helper::Fault(failure.fault, failure.values.map(Operand::integer));
            self.call_directly(Reference::Helper(helper), &arguments);
            self.out.unreachable();
        }
    }

    pub(super) fn check(&mut self, comparison: Comparison, fault: Fault, a: Operand, b: Operand) {
        // These faults show no values, so all their checks share one helper and keep nothing alive.
        let is_bare = matches!(fault, Fault::Nil | Fault::NilIfCaught | Fault::DivisionByZero | Fault::Overflow);
        let failure = self.failure(fault, if is_bare { [ZERO; 3] } else { [a, b, ZERO] });
        let fails = self.condition(comparison, true, a, b);
        self.out.branch_if(fails, failure);
    }

    pub(super) fn check_range(&mut self, fault: Fault, operands @ [value, low, high]: [Operand; 3]) {
        let failure = self.failure(fault, operands);
        let value = self.value(value);
        match low.integer() {
            // The count of values in the range fits in 64 bits, so one unsigned comparison tests both ends.
            Some(low) if low != i64::MIN => {
                let distance = self.out.add_constant(value, -low);
                let count = match high.integer() {
                    Some(high) => self.out.integer(high.wrapping_sub(low - 1)),
                    None => {
                        let high = self.value(high);
                        self.out.add_constant(high, 1_i64.wrapping_sub(low))
                    }
                };
                let fails = self.out.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, distance, count);
                self.out.branch_if(fails, failure);
            }
            _ => {
                for (outside, bound) in [(IntCC::SignedLessThan, low), (IntCC::SignedGreaterThan, high)] {
                    let bound = self.value(bound);
                    let fails = self.out.ins().icmp(outside, value, bound);
                    self.out.branch_if(fails, failure);
                }
            }
        }
    }

    pub(super) fn checked(&mut self, operation: Checked, a: Operand, b: Operand) -> Value {
        let fault = match operation {
            Checked::Add | Checked::AddUnsigned => Fault::AddOverflow,
            Checked::Subtract | Checked::SubtractUnsigned => Fault::SubtractOverflow,
            Checked::Multiply | Checked::MultiplyUnsigned => Fault::MultiplyOverflow,
        };
        let failure = self.failure(fault, [a, b, ZERO]);
        let constant = b.integer();
        let (a, b) = (self.value(a), self.value(b));
        let (result, fails) = self.with_overflow(operation, a, b, constant);
        self.out.branch_if(fails, failure);
        result
    }

    /// The wrapped result, and whether it is not the exact one. `constant` is `b`, if that is known.
    /// Cranelift fuses a comparison with its branch, but not an overflow flag, and has no such flags for RISC-V.
    fn with_overflow(&mut self, operation: Checked, a: Value, b: Value, constant: Option<i64>) -> (Value, Value) {
        let out = &mut *self.out;
        let has_flags = out.architecture() != Architecture::Riscv64;
        match operation {
            Checked::Add if has_flags && constant.is_none() => out.ins().sadd_overflow(a, b),
            Checked::Subtract if has_flags && constant.is_none() => out.ins().ssub_overflow(a, b),
            Checked::Multiply if has_flags => out.ins().smul_overflow(a, b),
            Checked::Add | Checked::Subtract => {
                // Without overflow, the result lies on the side of `a` that the sign of `b` says.
                let (result, moved_back) = match operation {
                    Checked::Add => (out.ins().iadd(a, b), IntCC::SignedLessThan),
                    _ => (out.ins().isub(a, b), IntCC::SignedGreaterThan),
                };
                let fails = match constant {
                    Some(0..) => out.ins().icmp(moved_back, result, a),
                    Some(_) => out.ins().icmp(moved_back.complement(), result, a),
                    None => {
                        let moved_back = out.ins().icmp(moved_back, result, a);
                        let is_negative = out.ins().icmp_imm_s(IntCC::SignedLessThan, b, 0);
                        out.ins().bxor(moved_back, is_negative)
                    }
                };
                (result, fails)
            }
            Checked::Multiply => {
                let (low, high) = (out.ins().imul(a, b), out.ins().smulhi(a, b));
                let sign = out.ins().sshr_imm_u(low, 63);
                (low, out.ins().icmp(IntCC::NotEqual, high, sign))
            }
            Checked::AddUnsigned => {
                let sum = out.ins().iadd(a, b);
                (sum, out.ins().icmp(IntCC::UnsignedLessThan, sum, a))
            }
            Checked::SubtractUnsigned => (out.ins().isub(a, b), out.ins().icmp(IntCC::UnsignedLessThan, a, b)),
            Checked::MultiplyUnsigned => (out.ins().imul(a, b), out.ins().umulhi(a, b)),
        }
    }
}
