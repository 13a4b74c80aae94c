//! Cheaper instructions for integer arithmetic with a constant or a narrow result.
//!
//! Cranelift's own optimiser would do this too, but it also moves code that ours has placed, so it is turned off.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, InstructionData, Opcode, Type, Value};

use super::emitter::Emitter;

/// The smallest shift, and its factor, such that `x * factor >> (64 + shift)` is the quotient for every `x` of that many
/// bits (Granlund and Montgomery, 1994). The factor has at most one bit more than `x`.
fn reciprocal(divisor: u64, bits: u32) -> (u128, u32) {
    let factor = |shift: u32| (1_u128 << (64 + shift)) / u128::from(divisor) + 1;
    let excess = |shift: u32| factor(shift) * u128::from(divisor) - (1 << (64 + shift));
    let shift = (0..64).find(|&shift| excess(shift) <= 1 << (64 + shift - bits)).expect("the divisor is below 2^63");
    (factor(shift), shift)
}

impl Emitter<'_> {
    pub fn definition(&self, value: Value) -> Option<InstructionData> {
        let graph = &self.builder.func.dfg;
        graph.value_def(value).inst().map(|instruction| graph.insts[instruction])
    }

    pub fn constant_of(&self, value: Value) -> Option<i64> {
        match self.definition(value)? {
            InstructionData::UnaryImm { opcode: Opcode::Iconst, imm } => Some(imm.bits()),
            _ => None,
        }
    }

    /// The low bits of an integer.
    pub fn narrowed(&mut self, value: Value, to: Type) -> Value {
        if self.type_of(value) == to {
            return value;
        }
        match self.definition(value) {
            Some(InstructionData::UnaryImm { opcode: Opcode::Iconst, imm }) => {
                self.ins().iconst(to, imm.bits() & ((1 << to.bits()) - 1))
            }
            Some(InstructionData::Unary { opcode: Opcode::Uextend | Opcode::Sextend, arg })
                if self.type_of(arg) == to =>
            {
                arg
            }
            _ => self.ins().ireduce(to, value),
        }
    }

    /// The low half of a word, computed again in 32 bits, where clearing the high half is free.
    pub fn low_half(&mut self, value: Value) -> Value {
        match self.definition(value) {
            Some(InstructionData::Binary {
                opcode: opcode @ (Opcode::Iadd | Opcode::Isub | Opcode::Imul | Opcode::Bor | Opcode::Bxor),
                args,
            }) => {
                let [a, b] = args.map(|operand| self.narrowed(operand, I32));
                let (instruction, graph) = self.ins().Binary(opcode, I32, a, b);
                graph.first_result(instruction)
            }
            _ => self.narrowed(value, I32),
        }
    }

    pub fn multiply(&mut self, a: Value, b: Value) -> Value {
        match self.constant_of(b) {
            Some(factor) if factor.count_ones() == 1 => self.ins().ishl_imm_u(a, i64::from(factor.trailing_zeros())),
            Some(factor @ (3 | 5 | 9)) => {
                let rest = self.ins().ishl_imm_u(a, i64::from(factor.ilog2()));
                self.ins().iadd(a, rest)
            }
            _ => self.ins().imul(a, b),
        }
    }

    /// The divisor is above 1, here and in the next two.
    pub fn signed_quotient(&mut self, x: Value, divisor: i64) -> Value {
        let sign = self.ins().sshr_imm_u(x, 63);
        if divisor.count_ones() == 1 {
            let bits = i64::from(divisor.ilog2());
            let rounding = self.ins().ushr_imm_u(if bits == 1 { x } else { sign }, 64 - bits);
            let rounded = self.ins().iadd(x, rounding);
            return self.ins().sshr_imm_u(rounded, bits);
        }
        let (factor, shift) = reciprocal(divisor.cast_unsigned(), 63);
        let low_factor = self.ins().iconst(I64, factor as i64);
        let mut high = self.ins().smulhi(x, low_factor);
        if factor >> 63 != 0 {
            high = self.ins().iadd(high, x);
        }
        let floor = self.ins().sshr_imm_u(high, i64::from(shift));
        self.ins().isub(floor, sign)
    }

    pub fn unsigned_quotient(&mut self, x: Value, divisor: i64) -> Value {
        if divisor.count_ones() == 1 {
            return self.ins().ushr_imm_u(x, i64::from(divisor.ilog2()));
        }
        let (factor, shift) = reciprocal(divisor.cast_unsigned(), 64);
        let low_factor = self.ins().iconst(I64, factor as i64);
        let high = self.ins().umulhi(x, low_factor);
        if factor >> 64 == 0 {
            return self.ins().ushr_imm_u(high, i64::from(shift));
        }
        // Half of `high + x`, which may not fit in a word.
        let difference = self.ins().isub(x, high);
        let half = self.ins().ushr_imm_u(difference, 1);
        let mean = self.ins().iadd(half, high);
        self.ins().ushr_imm_u(mean, i64::from(shift - 1))
    }

    pub fn remainder(&mut self, x: Value, divisor: i64, is_signed: bool) -> Value {
        if !is_signed && divisor.count_ones() == 1 {
            return self.ins().band_imm_u(x, divisor - 1);
        }
        let quotient = if is_signed { self.signed_quotient(x, divisor) } else { self.unsigned_quotient(x, divisor) };
        let divisor = self.integer(divisor);
        let whole = self.multiply(quotient, divisor);
        self.ins().isub(x, whole)
    }
}
