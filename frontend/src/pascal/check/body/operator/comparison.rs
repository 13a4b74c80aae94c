//! The relational operators.

use std::cmp::Ordering;

use super::*;

/// What two operands are compared as.
#[derive(Clone, Copy)]
pub(super) enum Domain {
    Ordinals,
    Reals,
    Sets,
    Texts,
    References(TypeId),
}

fn holds(comparison: Comparison, order: Option<Ordering>) -> bool {
    order.map_or(comparison == Comparison::NotEqual, |order| match comparison {
        Comparison::Equal => order.is_eq(),
        Comparison::NotEqual => order.is_ne(),
        Comparison::Less => order.is_lt(),
        Comparison::LessOrEqual => order.is_le(),
        Comparison::Greater => order.is_gt(),
        Comparison::GreaterOrEqual => order.is_ge(),
    })
}

impl Checker<'_> {
    pub(super) fn domain(
        &self,
        comparison: Comparison,
        left: &Expression,
        right: &Expression,
        span: Span,
    ) -> Option<Domain> {
        let (a, b) = (left.ty, right.ty);
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if self.compatible_ordinals(a, b) {
            return Some(Domain::Ordinals);
        }
        if self.is_number(a) && self.is_number(b) {
            return Some(Domain::Reals);
        }
        if self.are_compatible_sets(left, right) {
            return (!matches!(comparison, Comparison::Less | Comparison::Greater)).then_some(Domain::Sets);
        }
        let is_pedantic = self.is_pedantic(span);
        if self.are_texts(a, b) {
            let length = |text| self.standard_string_length(text);
            return (!is_pedantic || length(left).is_some() && length(left) == length(right)).then_some(Domain::Texts);
        }
        if !self.is_reference(a) || !self.is_reference(b) {
            return None;
        }
        let common = self.route(right, a).map(|_| a).or_else(|| self.route(left, b).map(|_| b));
        let is_pointer = |ty| matches!(self.kind(ty), TypeKind::Pointer(_) | TypeKind::Nil);
        let is_comparable = match is_pedantic {
            true => is_equality && is_pointer(a),
            false => is_equality || is_pointer(a) && is_pointer(b),
        };
        common.filter(|_| is_comparable).map(Domain::References)
    }

    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        domain: Domain,
        left: Expression,
        right: Expression,
        span: Span,
    ) -> Expression {
        let is_whole = |it: &Expression| self.is_integer(it.ty) || self.program.types.real(it.ty) == Some(Real::Comp);
        if matches!(domain, Domain::Reals) && is_whole(&left) && is_whole(&right) {
            let [left, right] =
                [left, right].map(|it| if self.is_integer(it.ty) { it } else { self.cast_bits(it, TypeId::INT64) });
            return self.compare(comparison, Domain::Ordinals, left, right, span);
        }
        let [left, right] = match left.ty == TypeId::CURRENCY_RESULT || right.ty == TypeId::CURRENCY_RESULT {
            true => [left, right].map(|operand| self.unrounded_parts(operand)),
            false => [left, right],
        };
        let common = match domain {
            Domain::Sets => return self.compare_sets(comparison, left, right, span),
            Domain::Ordinals => self.is_boolean(left.ty).then_some(TypeId::BOOLEAN),
            Domain::Reals => Some(self.common_real(left.ty, right.ty)),
            Domain::Texts => (self.is_wide_text(&left) || self.is_wide_text(&right)).then_some(TypeId::UNICODE_STRING),
            Domain::References(ty) => Some(ty),
        };
        let can_be_negative = [&left, &right].iter().any(|operand| self.value_range(operand).0 < 0);
        let [left, right] = [left, right].map(|operand| match common {
            Some(ty) => self.convert(operand, ty),
            None if operand.ty == TypeId::UNSIGNED_RESULT && can_be_negative => self.cast_bits(operand, TypeId::INT64),
            None => operand,
        });
        let order = match (left.constant_value(), right.constant_value()) {
            (Some(Value::Integer(a)), Some(Value::Integer(b))) => Some(a.partial_cmp(b)),
            (Some(Value::Real(a)), Some(Value::Real(b))) => Some(a.partial_cmp(b)),
            (Some(Value::WideText(a)), Some(Value::WideText(b))) => Some(a.partial_cmp(b)),
            (Some(Value::Zero), Some(Value::Zero)) => Some(Some(Ordering::Equal)),
            _ => self.text_of(&left).zip(self.text_of(&right)).map(|(a, b)| a.partial_cmp(&b)),
        };
        match order {
            Some(order) => Expression::boolean(holds(comparison, order), span),
            None => Expression::compare(comparison, left, right, span),
        }
    }
}
