//! The operations that cannot fail.

use cranelift_codegen::ir::condcodes::{CondCode, FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use kpa_middle::ir::{Binary, Comparison, Constant, Type, Unary, Width};
use kpa_middle::quads::Operand;

use super::Translator;
use crate::native::emitter::{memory_type, value_type};

pub fn integer_condition(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
        Comparison::Below => IntCC::UnsignedLessThan,
        Comparison::BelowOrEqual => IntCC::UnsignedLessThanOrEqual,
        Comparison::Above => IntCC::UnsignedGreaterThan,
        Comparison::AboveOrEqual => IntCC::UnsignedGreaterThanOrEqual,
    }
}

pub fn real_condition(comparison: Comparison) -> FloatCC {
    match comparison {
        Comparison::Equal => FloatCC::Equal,
        Comparison::NotEqual => FloatCC::NotEqual,
        Comparison::Less | Comparison::Below => FloatCC::LessThan,
        Comparison::LessOrEqual | Comparison::BelowOrEqual => FloatCC::LessThanOrEqual,
        Comparison::Greater | Comparison::Above => FloatCC::GreaterThan,
        Comparison::GreaterOrEqual | Comparison::AboveOrEqual => FloatCC::GreaterThanOrEqual,
    }
}

pub fn negated_if<Code: CondCode>(is_negated: bool, code: Code) -> Code {
    if is_negated { code.complement() } else { code }
}

impl Translator<'_, '_> {
    pub(super) fn condition(&mut self, comparison: Comparison, is_negated: bool, a: Operand, b: Operand) -> Value {
        let (a, b) = (self.value(a), self.value(b));
        if self.out.type_of(a).is_float() {
            self.out.ins().fcmp(negated_if(is_negated, real_condition(comparison)), a, b)
        } else {
            self.out.ins().icmp(negated_if(is_negated, integer_condition(comparison)), a, b)
        }
    }

    pub(super) fn truth_value(&mut self, comparison: Comparison, a: Operand, b: Operand) -> Value {
        let condition = self.condition(comparison, false, a, b);
        self.out.ins().uextend(I64, condition)
    }

    pub(super) fn wrap(&mut self, width: Width, value: Value) -> Value {
        let low =
            if width == Width::U32 { self.out.low_half(value) } else { self.out.narrowed(value, memory_type(width)) };
        self.out.widened(low, width.is_signed())
    }

    pub(super) fn unary(&mut self, operation: Unary, operand: Operand) -> Value {
        let a = self.value(operand);
        let from = self.out.type_of(a);
        let ins = self.out.ins();
        match operation {
            Unary::Negate => ins.ineg(a),
            Unary::Not => ins.bnot(a),
            Unary::Wrap(width) => self.wrap(width, a),
            Unary::Assume(_) => a,
            Unary::LeadingZeros => ins.clz(a),
            Unary::TrailingZeros => ins.ctz(a),
            Unary::CountOnes => ins.popcnt(a),
            Unary::SwapBytes => ins.bswap(a),
            Unary::RealNegate => ins.fneg(a),
            Unary::RealAbs => ins.fabs(a),
            Unary::SquareRoot => ins.sqrt(a),
            Unary::Nearest => ins.nearest(a),
            Unary::Floor => ins.floor(a),
            Unary::SignedToReal(to) => ins.fcvt_from_sint(value_type(to), a),
            Unary::UnsignedToReal(to) => ins.fcvt_from_uint(value_type(to), a),
            Unary::RealToSigned => ins.fcvt_to_sint_sat(I64, a),
            Unary::RealToReal(to) if value_type(to) == from => a,
            Unary::RealToReal(Type::F32) => ins.fdemote(F32, a),
            Unary::RealToReal(_) => ins.fpromote(F64, a),
            Unary::RealToBits if from == F32 => {
                let bits = ins.bitcast(I32, MemFlagsData::new(), a);
                self.out.ins().uextend(I64, bits)
            }
            Unary::RealToBits => ins.bitcast(I64, MemFlagsData::new(), a),
            Unary::BitsToReal(Type::F32) => {
                let bits = ins.ireduce(I32, a);
                self.out.ins().bitcast(F32, MemFlagsData::new(), bits)
            }
            Unary::BitsToReal(_) => ins.bitcast(F64, MemFlagsData::new(), a),
        }
    }

    pub(super) fn binary(&mut self, operation: Binary, a: Operand, b: Operand) -> Value {
        if let (Binary::Add, Operand::Constant(Constant::Address(symbol)), other)
        | (Binary::Add, other, Operand::Constant(Constant::Address(symbol))) = (operation, a, b)
        {
            return self.address_plus(symbol, other);
        }
        let divisor = b.integer().unwrap_or(0);
        let (a, b) = (self.value(a), self.value(b));
        let ins = self.out.ins();
        match operation {
            Binary::Divide if divisor > 1 => self.out.signed_quotient(a, divisor),
            Binary::DivideUnsigned if divisor > 1 => self.out.unsigned_quotient(a, divisor),
            Binary::Remainder | Binary::RemainderUnsigned if divisor > 1 => {
                self.out.remainder(a, divisor, operation == Binary::Remainder)
            }
            Binary::Add => ins.iadd(a, b),
            Binary::Subtract => ins.isub(a, b),
            Binary::Multiply => self.out.multiply(a, b),
            Binary::MultiplyHigh => ins.smulhi(a, b),
            Binary::MultiplyHighUnsigned => ins.umulhi(a, b),
            Binary::Divide => ins.sdiv(a, b),
            Binary::Remainder => ins.srem(a, b),
            Binary::DivideUnsigned => ins.udiv(a, b),
            Binary::RemainderUnsigned => ins.urem(a, b),
            Binary::And => ins.band(a, b),
            Binary::Or => ins.bor(a, b),
            Binary::Xor => ins.bxor(a, b),
            Binary::ShiftLeft => ins.ishl(a, b),
            Binary::ShiftRight => ins.sshr(a, b),
            Binary::ShiftRightUnsigned => ins.ushr(a, b),
            Binary::RotateLeft => ins.rotl(a, b),
            Binary::RealAdd => ins.fadd(a, b),
            Binary::RealSubtract => ins.fsub(a, b),
            Binary::RealMultiply => ins.fmul(a, b),
            Binary::RealDivide => ins.fdiv(a, b),
        }
    }
}
