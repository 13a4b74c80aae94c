//! Arithmetic on `Currency` and `Comp`, which hold more digits than a `Double` has.
//!
//! fpc works them out in 80 bits. Here sums and whole multiples are integer arithmetic, and other products and quotients
//! are a `Double` count of ten-thousandths that is rounded once, at the end.

use super::super::conversion::CURRENCY_SCALE;
use super::*;

impl Checker<'_> {
    pub(super) fn currency_operation(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let has_integer = self.is_integer(left.ty) || self.is_integer(right.ty);
        let is_rounded = left.ty != TypeId::CURRENCY_RESULT && right.ty != TypeId::CURRENCY_RESULT;
        if operator == Operator::Divide || operator == Operator::Multiply && !has_integer || !is_rounded {
            return self.unrounded_operation(operator, left, right, span);
        }
        let [left, right] = [left, right].map(|operand| match self.is_integer(operand.ty) {
            true if operator == Operator::Multiply => operand,
            true => {
                self.integer_operation(Operator::Multiply, operand, Expression::integer(CURRENCY_SCALE, span), span)
            }
            false => self.currency_parts(operand),
        });
        let parts = self.integer_operation(operator, left, right, span);
        self.cast_bits(parts, TypeId::CURRENCY)
    }

    fn unrounded_operation(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let [mut left, right] = [left, right].map(|operand| self.unrounded_parts(operand));
        if operator == Operator::Divide {
            left = self.real_operation(Operator::Multiply, left, scale(span), span);
        }
        let mut parts = self.real_operation(operator, left, right, span);
        if operator == Operator::Multiply {
            parts = self.real_operation(Operator::Divide, parts, scale(span), span);
        }
        self.real_operation(Operator::Divide, parts, scale(span), span).with_type(TypeId::CURRENCY_RESULT)
    }

    /// A number in ten-thousandths, as a `Double`. A constant with up to four decimals gives a whole number.
    pub(in super::super) fn unrounded_parts(&mut self, value: Expression) -> Expression {
        let span = value.span;
        let parts = match value.kind {
            Kind::Binary(Binary::Divide, operands) if value.ty == TypeId::CURRENCY_RESULT => {
                let [parts, _] = *operands;
                parts
            }
            Kind::Constant(Value::Real(real)) => {
                let (parts, scale) = (real * CURRENCY_SCALE as f64, CURRENCY_SCALE as f64);
                let parts = if parts.round() / scale == real { parts.round() } else { parts };
                Expression::constant(Value::Real(parts), TypeId::DOUBLE, span)
            }
            _ if self.program.types.real(value.ty) == Some(Real::Currency) => self.cast_bits(value, TypeId::INT64),
            _ => {
                let real = self.converted(value, TypeId::DOUBLE);
                self.real_operation(Operator::Multiply, real, scale(span), span)
            }
        };
        self.converted(parts, TypeId::DOUBLE)
    }

    pub(in super::super) fn currency_parts(&mut self, value: Expression) -> Expression {
        let amount = self.converted(value, TypeId::CURRENCY);
        self.cast_bits(amount, TypeId::INT64)
    }

    /// The same sum or product of `Comp`s and integers, worked out in 64 bits. None for any other expression.
    pub(in super::super) fn as_comp_arithmetic(&self, value: &Expression) -> Option<Expression> {
        let mut has_comp = false;
        self.as_whole_number(value, &mut has_comp).filter(|_| has_comp)
    }

    fn as_whole_number(&self, value: &Expression, has_comp: &mut bool) -> Option<Expression> {
        let kind = match &value.kind {
            _ if self.is_integer(value.ty) => return Some(value.clone()),
            _ if self.program.types.real(value.ty) == Some(Real::Comp) => {
                *has_comp = true;
                return Some(self.cast_bits(value.clone(), TypeId::INT64));
            }
            &Kind::Constant(Value::Real(real)) if real.fract() == 0.0 && real.abs() < i64::MAX as f64 => {
                Kind::Constant(Value::Integer(real as i128))
            }
            Kind::Convert(operand) => return self.as_whole_number(operand, has_comp),
            Kind::Unary(operator @ (Unary::Negate | Unary::Abs | Unary::Square), operand) => {
                Kind::Unary(*operator, Box::new(self.as_whole_number(operand, has_comp)?))
            }
            Kind::Binary(operator @ (Binary::Add | Binary::Subtract | Binary::Multiply), operands) => {
                let [left, right] = &**operands;
                Kind::Binary(
                    *operator,
                    Box::new([self.as_whole_number(left, has_comp)?, self.as_whole_number(right, has_comp)?]),
                )
            }
            _ => return None,
        };
        Some(Expression::new(kind, TypeId::INT64, value.span))
    }
}

fn scale(span: Span) -> Expression {
    Expression::constant(Value::Real(CURRENCY_SCALE as f64), TypeId::DOUBLE, span)
}
