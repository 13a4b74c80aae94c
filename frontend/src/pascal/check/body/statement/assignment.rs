//! Assignments, plain and with an operator.

use super::*;

impl Checker<'_> {
    /// The left side of an assignment, where a function's own name is its result in every dialect.
    pub(in super::super) fn target(&mut self, target: &syntax::Expression) -> Operand {
        use syntax::ExpressionKind::{Dereference, Index, Member};
        let mut root = target;
        while let Member { base, .. } | Index { base, .. } | Dereference(base) = &root.kind {
            root = base;
        }
        let is_result = std::ptr::eq(root, target) || !self.has(Feature::IsoRules, target.span);
        self.flow.target_root = is_result.then_some(root.span);
        self.operand(target)
    }

    pub(super) fn written_assignment(
        &mut self,
        target: &syntax::Expression,
        operator: Option<syntax::BinaryOperator>,
        value: &syntax::Expression,
    ) -> Statement {
        let (target, value) = (self.target(target), self.operand(value));
        let span = target.span;
        match operator {
            Some(operator) => {
                self.update(target, |checker, old| checker.binary(operator, old.into(), value, span).into())
            }
            None => self.assignment(target, value),
        }
    }

    pub(in super::super) fn assignment(&mut self, target: Operand, value: Operand) -> Statement {
        let span = target.span;
        let ty = match target.meaning {
            Meaning::Property(property) => return self.write_property(*property, value, span),
            Meaning::Routines(_) => {
                let message =
                    format!("`{}` is a routine: only inside a function can its name be assigned to", self.quote(span));
                return self.refuse(span, message).into_statement();
            }
            Meaning::Value(ref place) if self.is_place(place) => place.ty,
            Meaning::Value(Expression { kind: Kind::Call(ref callee, _), .. })
                if let Callee::Routine(function) = **callee
                    && Some(function) == self.current_routine() =>
            {
                let name = self.simple_name(function).to_owned();
                self.error(span, "a call cannot be assigned to")
                    .hint(format!("set the result with `{name} := ...`, without arguments"));
                return Expression::error(span).into_statement();
            }
            _ => TypeId::ERROR,
        };
        if matches!(self.kind(ty), TypeKind::Procedure { .. }) {
            self.extension(span, "assigning to a procedural or functional parameter");
        }
        let value = self.assigned_value(value, ty);
        let place = self.writable_place(target);
        let Type { kind, has_file, .. } = &self.program.types[ty];
        let is_file_copy = *has_file && self.has(Feature::IsoRules, span);
        if is_file_copy || matches!(kind, TypeKind::Untyped | TypeKind::OpenArray { .. }) {
            self.error(span, format!("a variable of type {} cannot be assigned to", self.shown(ty)));
        }
        Statement::assign(place, value)
    }

    fn assigned_value(&mut self, value: Operand, ty: TypeId) -> Expression {
        match self.kind(ty) {
            TypeKind::Error => {
                if value.is_list() {
                    self.value(value);
                }
                Expression::error(Span::default())
            }
            // The assignment itself cuts text to fit, with no copy between.
            TypeKind::ShortString { .. } => {
                let value = self.value(value);
                let is_narrow = self.textual(value.ty).is_some_and(|text| !text.is_wide);
                if is_narrow && value.constant_value().is_none() { value } else { self.convert(value, ty) }
            }
            TypeKind::ConformantArray { .. } => {
                let value = self.value(value);
                if value.ty == ty {
                    value
                } else {
                    self.unexpected(&value, "an array from the same group of parameters")
                }
            }
            _ => self.coerce(value, ty),
        }
    }

    /// Assigns to the target what `change` makes of its old value.
    pub(in super::super) fn update(
        &mut self,
        target: Operand,
        change: impl FnOnce(&mut Self, Expression) -> Operand,
    ) -> Statement {
        if let Some(value) = target.as_value() {
            self.note_read(value);
        }
        let place = self.writable_place(target);
        let old = if self.is_fixed_place(&place) {
            place.clone()
        } else {
            Expression::new(Kind::Target, place.ty, place.span)
        };
        let new = change(self, old);
        let value = self.assigned_value(new, place.ty);
        Statement::assign(place, value)
    }
}
