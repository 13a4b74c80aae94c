//! Arithmetic on reals, and their conversions.

use kpa_frontend::pascal::typed::{self, Expression, Real, TypeId};

use super::Lowering;
use super::operand::Operand;
use crate::ir::{Binary, Comparison, Fault, Type, Unary};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Tree, real, zero};
use crate::tcol::Statement;

/// Bits of System's `MaskedRealErrors`.
const INVALID_OPERATION: i64 = 1;
const ZERO_DIVIDE: i64 = 4;

const CURRENCY_SCALE: i64 = 10_000;

impl Lowering<'_, '_> {
    /// System's own code knows what it does.
    fn check_real(&mut self, is_valid: Tree, signal: impl FnOnce(&mut Self)) {
        if !self.is_in_system() {
            self.unless(is_valid, signal);
        }
    }

    /// Faults unless the program has masked the error.
    fn signal(&mut self, fault: Fault) {
        let mask = if fault == Fault::RealDivisionByZero { ZERO_DIVIDE } else { INVALID_OPERATION };
        let masked = self.system_variable("MaskedRealErrors");
        self.check(masked.word().and(mask), Comparison::NotEqual, 0, fault);
    }

    pub(super) fn real_unary(&mut self, operator: typed::Unary, operand: &Expression) -> Operand {
        let (value, ty) = (self.atom(operand), self.value_type(operand.ty));
        Operand::Value(match operator {
            typed::Unary::Negate => value.unary(Unary::RealNegate),
            typed::Unary::Abs => value.unary(Unary::RealAbs),
            typed::Unary::Square => self.real_arithmetic(Binary::RealMultiply, value.into(), value.into(), ty),
            typed::Unary::SquareRoot => {
                let is_valid = value.compare(Comparison::Less, zero(ty)).equals(false);
                self.check_real(is_valid, |this| this.signal(Fault::NegativeRoot));
                value.unary(Unary::SquareRoot)
            }
            typed::Unary::Truncate => self.truncate(value, ty),
            typed::Unary::RoundHalfToEven => self.round(value.into(), ty),
            typed::Unary::RoundHalfAway => {
                let value = self.keep(resized(value.into(), ty, Type::F64));
                // With exactly a half, the sum for the real just below a half would round up.
                let half = 0.5_f64.next_down();
                let nudge = value
                    .compare(Comparison::Less, zero(Type::F64))
                    .select(real(-half, Type::F64), real(half, Type::F64));
                let nudged = self.keep(value.binary(Binary::RealAdd, nudge));
                self.truncate(nudged, Type::F64)
            }
            typed::Unary::Not => panic!("a real has no complement"),
        })
    }

    fn truncate(&mut self, value: Atom, ty: Type) -> Tree {
        let limit = -(i64::MIN as f64);
        let fits = value.unary(Unary::RealAbs).compare(Comparison::Less, real(limit, ty));
        self.check_real(fits.choose(true, value.equals(real(-limit, ty))), |this| this.signal(Fault::RealToInteger));
        value.unary(Unary::RealToSigned)
    }

    fn round(&mut self, value: Tree, ty: Type) -> Tree {
        let nearest = self.keep(value.unary(Unary::Nearest));
        self.truncate(nearest, ty)
    }

    pub(super) fn real_binary(&mut self, operator: typed::Binary, pair: &[Expression; 2]) -> Tree {
        let (left, right) = self.scalars(pair);
        let (left, right, ty) = (left.tree, right.tree, self.value_type(pair[1].ty));
        match operator {
            typed::Binary::Add => self.real_arithmetic(Binary::RealAdd, left, right, ty),
            typed::Binary::Subtract => self.real_arithmetic(Binary::RealSubtract, left, right, ty),
            typed::Binary::Multiply => self.real_arithmetic(Binary::RealMultiply, left, right, ty),
            typed::Binary::Divide => {
                let (dividend, divisor) = (self.keep(left), self.keep(right));
                if !matches!(pair[1].kind, typed::ExpressionKind::Constant(typed::Value::Real(known)) if known != 0.0) {
                    self.check_divisor(dividend, divisor, ty);
                }
                self.real_arithmetic(Binary::RealDivide, dividend.into(), divisor.into(), ty)
            }
            _ => panic!("{operator:?} takes no reals"),
        }
    }

    fn check_divisor(&mut self, dividend: Atom, divisor: Atom, ty: Type) {
        self.check_real(divisor.differs_from(zero(ty)), |this| {
            let [then, otherwise] =
                [Fault::RealZeroOverZero, Fault::RealDivisionByZero].map(|fault| this.block(|this| this.signal(fault)));
            this.emit(Statement::If { condition: dividend.equals(zero(ty)), then, otherwise });
        });
    }

    /// Among integers and all kinds of real.
    pub(super) fn convert_number(&mut self, value: Tree, from: TypeId, to: TypeId) -> Tree {
        let is_currency = |ty| self.types().real(ty) == Some(Real::Currency);
        let (from_currency, to_currency) = (is_currency(from), is_currency(to));
        let scale = || real(CURRENCY_SCALE as f64, Type::F64);
        match (self.value_type(from), self.value_type(to)) {
            _ if from_currency && to_currency => value,
            _ if from_currency => {
                let value = value.unary(Unary::SignedToReal(Type::F64)).binary(Binary::RealDivide, scale());
                self.convert_number(value, TypeId::DOUBLE, to)
            }
            (Type::I64, Type::I64) if to_currency => value.times(CURRENCY_SCALE),
            (Type::I64, Type::I64) => value,
            (Type::I64, to) if self.is_qword(from) => value.unary(Unary::UnsignedToReal(to)),
            (Type::I64, to) => value.unary(Unary::SignedToReal(to)),
            (from, Type::I64) if to_currency => {
                self.round(resized(value, from, Type::F64).binary(Binary::RealMultiply, scale()), Type::F64)
            }
            (from, Type::I64) => self.round(value, from),
            (from, to) => resized(value, from, to),
        }
    }
}

fn resized(value: Tree, from: Type, to: Type) -> Tree {
    if from == to { value } else { value.unary(Unary::RealToReal(to)) }
}
