//! Integer arithmetic, with fpc's rules for the types of results.

use super::super::node::sized_integer;
use super::*;

const ALL_INTEGERS: std::ops::RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;

impl Checker<'_> {
    pub(in super::super) fn integer_operation(
        &mut self,
        operator: Operator,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let binary = match operator {
            Operator::Add => Binary::Add,
            Operator::Subtract => Binary::Subtract,
            Operator::Multiply => Binary::Multiply,
            Operator::Div => Binary::Divide,
            Operator::Mod if self.has(Feature::IsoMod, span) => Binary::Modulo,
            Operator::Mod => Binary::Remainder,
            Operator::And => Binary::And,
            Operator::Or => Binary::Or,
            Operator::Xor => Binary::Xor,
            Operator::Shl => Binary::ShiftLeft,
            _ => Binary::ShiftRight,
        };
        let ty = match binary {
            Binary::And | Binary::Or | Binary::Xor => self.bits_type(binary, &left, &right),
            Binary::ShiftLeft | Binary::ShiftRight => sized_integer(self.size(left.ty).max(4), self.is_signed(left.ty)),
            _ => self.arithmetic_type(binary, &left, &right),
        };
        let is_division = matches!(binary, Binary::Divide | Binary::Remainder | Binary::Modulo);
        if is_division && right.integer_value() == Some(0) && self.refuses_constant_faults(span) {
            return self.refuse(right.span, "division by zero");
        }
        if let Some((a, b)) = left.integer_value().zip(right.integer_value())
            && let Some(folded) = self.fold_integers(binary, a, b, ty, span)
        {
            return folded;
        }
        Expression::binary(binary, left, right, ty, span)
    }

    /// In the standard, and in a generic, an operation that would fail is an error only if it runs.
    pub(in super::super) fn refuses_constant_faults(&self, span: Span) -> bool {
        self.flow.is_static || !self.has(Feature::IsoRules, span) && !self.is_in_generic()
    }

    fn is_wide_unsigned(&self, value: &Expression) -> bool {
        self.size(value.ty) == 8 && !self.is_signed(value.ty)
    }

    /// Whether the operand makes a result signed even beside a `QWord`.
    fn forces_sign(&self, value: &Expression) -> bool {
        self.value_range(value).0 < 0 && (self.size(value.ty) == 8 || value.integer_value().is_some())
    }

    fn arithmetic_type(&self, operator: Binary, left: &Expression, right: &Expression) -> TypeId {
        let either = |test: &dyn Fn(&Expression) -> bool| test(left) || test(right);
        let has_unsigned_result = either(&|it| it.ty == TypeId::UNSIGNED_RESULT);
        // Any operand that may be negative makes a division signed.
        let divides = matches!(operator, Binary::Divide | Binary::Remainder);

        if either(&|it| self.forces_sign(it) || divides && self.value_range(it).0 < 0) {
            return TypeId::INT64;
        }
        if either(&|it| self.is_wide_unsigned(it) && it.ty != TypeId::UNSIGNED_RESULT) {
            return TypeId::QWORD;
        }
        let is_unsigned = match operator {
            Binary::Subtract => false,
            Binary::Add | Binary::Multiply if has_unsigned_result => !either(&|it| self.value_range(it).0 < 0),
            Binary::Add | Binary::Multiply => !either(&|it| self.is_signed(it.ty)),
            _ => has_unsigned_result,
        };
        if is_unsigned && !self.has(Feature::IsoRules, left.span) { TypeId::UNSIGNED_RESULT } else { TypeId::INT64 }
    }

    fn bits_type(&self, operator: Binary, left: &Expression, right: &Expression) -> TypeId {
        let size = self.size(left.ty).max(self.size(right.ty));
        let (signed, other) = if self.is_signed(left.ty) { (left, right) } else { (right, left) };
        if self.is_signed(signed.ty) == self.is_signed(other.ty) {
            return if other.ty == TypeId::UNSIGNED_RESULT {
                other.ty
            } else {
                sized_integer(size, self.is_signed(left.ty))
            };
        }
        if self.is_wide_unsigned(other) && (operator == Binary::And || !self.forces_sign(signed)) {
            return other.ty;
        }
        match operator {
            Binary::And if size < 8 => sized_integer(4, self.size(other.ty) < 4),
            _ => TypeId::INT64,
        }
    }

    /// Constants are exact; only their bits are worked on in 64. Gives nothing for an error that is left to run time.
    fn fold_integers(&mut self, operator: Binary, a: i128, b: i128, ty: TypeId, span: Span) -> Option<Expression> {
        let word = if ty == TypeId::QWORD { ty } else { TypeId::INT64 };
        let count = b & 63;
        let exact = match operator {
            Binary::Add => a + b,
            Binary::Subtract => a - b,
            Binary::Multiply => a.checked_mul(b).unwrap_or(a.wrapping_mul(b) & i128::MAX | 1 << 126),
            Binary::Divide => a.checked_div(b)?,
            Binary::Remainder => a.checked_rem(b)?,
            Binary::Modulo => a.checked_rem_euclid(b).filter(|_| b > 0)?,
            Binary::And => self.wrap(a & b, word),
            Binary::Or => self.wrap(a | b, word),
            Binary::Xor => self.wrap(a ^ b, word),
            Binary::ShiftLeft => self.wrap(a << count, word),
            _ => self.wrap(self.wrap(a, TypeId::QWORD) >> count, word),
        };
        let number = if ALL_INTEGERS.contains(&exact) {
            exact
        } else if !self.switches(span).overflow_checks && !self.flow.is_static {
            self.wrap(exact, word)
        } else if self.refuses_constant_faults(span) {
            return Some(self.refuse(span, "the result does not fit in 64 bits"));
        } else {
            return None;
        };
        // `Int64(1) shl 2` keeps its width, which decides how a later shift by a variable works.
        let keeps_width = matches!(operator, Binary::ShiftLeft | Binary::ShiftRight) && self.size(ty) == 8;
        let is_unsigned = ty == TypeId::QWORD && number >= 0;
        Some(if keeps_width || is_unsigned {
            Expression::ordinal(number, word, span)
        } else {
            Expression::integer(number, span)
        })
    }

    pub(super) fn negate_integer(&mut self, operand: Expression, span: Span) -> Expression {
        match operand.integer_value().filter(|number| ALL_INTEGERS.contains(&-number)) {
            Some(number) => Expression::integer(-number, span),
            None => operand.unary(Unary::Negate, TypeId::INT64),
        }
    }

    pub(super) fn invert_bits(&mut self, operand: Expression) -> Expression {
        let ty = self.storage_type(operand.ty);
        match operand.integer_value() {
            Some(number) if ty == TypeId::QWORD => Expression::ordinal(self.wrap(!number, ty), ty, operand.span),
            Some(number) => Expression::integer(!number, operand.span),
            None => operand.unary(Unary::Not, ty),
        }
    }
}
