//! `Abs`, `Sqr`, `Sqrt`, `Trunc` and `Round`.

use super::super::conversion::CURRENCY_SCALE;
use super::*;

impl Checker<'_> {
    pub(super) fn arithmetic_function(&mut self, standard: Standard, value: Expression) -> Expression {
        let (is_integer, span) = (self.is_integer(value.ty), value.span);
        match standard {
            _ if !self.is_number(value.ty) => self.unexpected(&value, "a number"),
            Standard::Abs if is_integer => self.absolute(value),
            Standard::Sqr if is_integer => match value.integer_value() {
                Some(_) => self.integer_operation(Operator::Multiply, value.clone(), value, span),
                None => self.integer_function(Unary::Square, value),
            },
            Standard::Abs => self.real_unary(Unary::Abs, value),
            Standard::Sqr => self.real_unary(Unary::Square, value),
            Standard::Sqrt => self.real_unary(Unary::SquareRoot, value),
            _ if is_integer => {
                self.extension(span, &format!("`{}` of an integer", standard.name()));
                self.converted(value, TypeId::INT64)
            }
            _ => self.real_to_integer(standard, value),
        }
    }

    pub(in super::super) fn absolute(&mut self, value: Expression) -> Expression {
        match value.integer_value() {
            Some(number) => Expression::integer(number.abs(), value.span),
            None if !self.is_signed(value.ty) && self.size(value.ty) == 8 && value.ty != TypeId::UNSIGNED_RESULT => {
                value
            }
            None => self.integer_function(Unary::Abs, value),
        }
    }

    /// As in fpc, the result is a `LongInt` if the operand fits one.
    fn integer_function(&mut self, operator: Unary, value: Expression) -> Expression {
        let (switches, (low, high)) = (self.switches(value.span), self.range(value.ty));
        if low < i32::MIN.into() || high > i32::MAX.into() {
            let ty = if low >= 0 && operator == Unary::Square { TypeId::QWORD } else { TypeId::INT64 };
            return value.unary(operator, ty);
        }
        let node = if switches.overflow_checks { Kind::Convert } else { Kind::Cast };
        value.unary(operator, TypeId::INT64).wrapped(node, TypeId::LONG_INT)
    }

    fn real_to_integer(&mut self, standard: Standard, value: Expression) -> Expression {
        let is_iso = self.has(Feature::IsoRules, value.span);
        let (operator, fold): (_, fn(f64) -> f64) = match standard {
            Standard::Trunc => (Unary::Truncate, f64::trunc),
            _ if is_iso => (Unary::RoundHalfAway, f64::round),
            _ => (Unary::RoundHalfToEven, f64::round_ties_even),
        };
        if let Some(whole) = self.as_comp_arithmetic(&value) {
            return whole;
        }
        if standard == Standard::Trunc && self.program.types.real(value.ty) == Some(Real::Currency) {
            let (span, parts) = (value.span, self.currency_parts(value));
            return self.integer_operation(Operator::Div, parts, Expression::integer(CURRENCY_SCALE, span), span);
        }
        let real = self.converted(value, TypeId::DOUBLE);
        match real.real_value().map(fold).filter(|whole| whole.abs() < i64::MAX as f64) {
            Some(whole) => Expression::integer(whole as i128, real.span),
            None => real.unary(operator, TypeId::INT64),
        }
    }
}
