//! Arithmetic on reals.
use super::*;

impl Checker<'_> {
    /// The type in which two numbers meet: a `Single` stays one beside an integer, as in fpc.
    pub(super) fn common_real(&self, a: TypeId, b: TypeId) -> TypeId {
        match [a, b].map(|ty| self.program.types.real(ty)) {
            [Some(Real::Currency), _] | [_, Some(Real::Currency)] => TypeId::CURRENCY,
            _ if a == TypeId::CURRENCY_RESULT || b == TypeId::CURRENCY_RESULT => TypeId::CURRENCY,
            [Some(Real::Single), Some(Real::Single) | None] | [None, Some(Real::Single)] => TypeId::SINGLE,
            _ => TypeId::DOUBLE,
        }
    }

    pub(super) fn real_operation(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let ty = self.common_real(left.ty, right.ty);
        if ty == TypeId::CURRENCY {
            return self.currency_operation(operator, left, right, span);
        }
        let has_integer = self.is_integer(left.ty) || self.is_integer(right.ty);
        let ty = if self.switches(span).excess_precision && !has_integer { TypeId::DOUBLE } else { ty };
        let [left, right] = [left, right].map(|operand| self.converted(operand, ty));
        let (binary, fold): (_, fn(f64, f64) -> f64) = match operator {
            Operator::Add => (Binary::Add, |a, b| a + b),
            Operator::Subtract => (Binary::Subtract, |a, b| a - b),
            Operator::Multiply => (Binary::Multiply, |a, b| a * b),
            _ => (Binary::Divide, |a, b| a / b),
        };
        // `1 / 0` is how fpc's dialects write an infinity; in the standard's statements it is an error when it runs.
        let has_infinities = self.flow.is_static || !self.has(Feature::IsoRules, span);
        let is_foldable = |&(_, b): &(f64, f64)| binary != Binary::Divide || b != 0.0 || has_infinities;
        match left.real_value().zip(right.real_value()).filter(is_foldable) {
            Some((a, b)) => real_constant(fold(a, b), ty, span),
            None => Expression::binary(binary, left, right, ty, span),
        }
    }

    /// An operation from a real to a real.
    pub(in super::super) fn real_unary(&mut self, operator: Unary, operand: Expression) -> Expression {
        let (ty, span) = (self.common_real(operand.ty, operand.ty), operand.span);
        if ty == TypeId::CURRENCY && matches!(operator, Unary::Negate | Unary::Abs) {
            let parts = self.currency_parts(operand);
            let parts = if operator == Unary::Abs { self.absolute(parts) } else { self.negate_integer(parts, span) };
            return self.cast_bits(parts, ty);
        }
        let ty = if ty == TypeId::SINGLE && operand.real_value().is_none() || operator == Unary::Negate {
            ty
        } else {
            TypeId::DOUBLE
        };
        let operand = self.converted(operand, ty);
        match (operand.real_value(), operator) {
            (Some(real), Unary::Negate) => real_constant(-real, ty, span),
            (Some(real), Unary::Abs) => real_constant(real.abs(), ty, span),
            (Some(real), Unary::Square) => real_constant(real * real, ty, span),
            (Some(real), Unary::SquareRoot) if real >= 0.0 => real_constant(real.sqrt(), ty, span),
            _ => operand.unary(operator, ty),
        }
    }
}

fn real_constant(real: f64, ty: TypeId, span: Span) -> Expression {
    // One NaN for every host, whose hardware may choose another sign.
    let real = if real.is_nan() { f64::NAN } else { real };
    let is_single = ty == TypeId::SINGLE && (real as f32).is_finite() == real.is_finite();
    match is_single {
        true => Expression::constant(Value::Real((real as f32).into()), ty, span),
        false => Expression::constant(Value::Real(real), TypeId::DOUBLE, span),
    }
}
