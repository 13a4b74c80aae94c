//! Concatenation.

use super::super::compatibility::Form;
use super::*;

impl Checker<'_> {
    /// Whether both are text, and not merely two pointers.
    pub(in super::super) fn are_texts(&self, a: TypeId, b: TypeId) -> bool {
        let forms = self.textual(a).zip(self.textual(b));
        forms.is_some_and(|(a, b)| a.form != Form::Pointer || b.form != Form::Pointer)
    }

    pub(super) fn is_wide_text(&self, value: &Expression) -> bool {
        self.textual(value.ty).is_some_and(|text| text.is_wide)
    }

    pub(in super::super) fn concatenate(&mut self, left: Expression, right: Expression, span: Span) -> Expression {
        if self.is_wide_text(&left) || self.is_wide_text(&right) {
            let [left, right] = [left, right].map(|part| self.convert(part, TypeId::UNICODE_STRING));
            return match self.wide_text_of(&left).zip(self.wide_text_of(&right)) {
                Some((a, b)) => Expression::constant(Value::WideText([a, b].concat().into()), left.ty, span),
                None => joined(left, right, TypeId::UNICODE_STRING),
            };
        }
        if let Some((a, b)) = self.text_of(&left).zip(self.text_of(&right)) {
            return Expression::constant(Value::Text([a, b].concat().into()), TypeId::STRING_LITERAL, span);
        }
        let long_strings = self.switches(span).long_strings;
        let has_short_part =
            [left.ty, right.ty].iter().any(|&ty| matches!(self.kind(ty), TypeKind::ShortString { .. }));
        let is_long = |part: &Expression| match (part.constant_value(), self.kind(part.ty)) {
            (Some(Value::Text(text)), _) if part.ty == TypeId::STRING_LITERAL => long_strings || text.len() > 255,
            (_, TypeKind::AnsiString) => true,
            (_, TypeKind::ShortString { .. }) => false,
            (_, TypeKind::Pointer(_)) => long_strings,
            _ => long_strings && !has_short_part,
        };
        let ty = if is_long(&left) || is_long(&right) { TypeId::ANSI_STRING } else { TypeId::SHORT_STRING };
        joined(left, right, ty)
    }

    pub(in super::super) fn concatenate_arrays(&mut self, left: Expression, right: Expression) -> Expression {
        let ty = left.ty;
        joined(left, right.with_type(ty), ty)
    }
}

/// One node for a whole chain, so that its result is made once.
fn joined(left: Expression, right: Expression, ty: TypeId) -> Expression {
    let span = left.span;
    let mut parts = match left.kind {
        Kind::Concatenate(parts) if left.ty == ty => parts,
        _ => vec![left],
    };
    parts.push(right);
    Expression::new(Kind::Concatenate(parts), ty, span)
}
