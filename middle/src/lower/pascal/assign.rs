//! Assignments. Where it can, the value is built in the target itself.

use kpa_frontend::pascal::typed::{Binary, Builtin, Expression, ExpressionKind, TypeId, TypeKind, Value};

use super::Lowering;
use super::managed::Chore;
use super::operand::{Operand, Purpose};
use super::walk::{has_effects, is_same, mentions, mentions_target};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Place};

impl Lowering<'_, '_> {
    pub(super) fn assign(&mut self, target: &Expression, value: &Expression) {
        let ty = target.ty;
        if let Some(parts) = self.appended_parts(target, value) {
            let (variable, pieces) = self.place_and(target, value, |this| this.pieces(parts, ty));
            return self.append(variable, ty, &pieces);
        }
        match self.kind(ty) {
            TypeKind::ShortString { .. } | TypeKind::AnsiString if self.is_assigned_as_text(value, ty) => {
                let (variable, text) = self.place_and(target, value, |this| this.text_as(value, false));
                self.assign_text(variable, ty, text);
            }
            _ if self.is_reference(ty) => self.assign_reference(target, value),
            _ if self.width(ty).is_some() => {
                let (variable, scalar) = self.target_and(target, value, |this| this.value(value));
                self.deposit(variable.clone(), ty, scalar);
                self.note_tag(target, &variable);
            }
            TypeKind::Set { .. }
                if !self.current.is_strict
                    && !has_effects(value)
                    && matches!(value.kind, ExpressionKind::Binary(..)) =>
            {
                self.assign_set_operation(target, value);
            }
            _ if matches!(value.kind, ExpressionKind::Constant(Value::Zero)) && !self.has_operators(ty) => {
                let variable = self.place(target, Purpose::Write);
                self.do_chore(Chore::Release, variable, ty);
                self.clear(variable, ty);
            }
            _ => {
                let (variable, source) = self.place_and(target, value, |this| this.place(value, Purpose::Read));
                self.check_whole_variable(target, variable);
                self.check_whole_value(value, source);
                if matches!(value.kind, ExpressionKind::Call(..)) && self.ty(ty).is_managed && !self.has_operators(ty) {
                    self.take_over(variable, source, ty);
                } else {
                    self.assign_memory(variable, source, ty);
                }
            }
        }
    }

    /// Evaluates both sides. Like fpc it takes the target first, unless only the value calls something: that call may
    /// change an index in the target, or move the array.
    fn target_and<T>(
        &mut self,
        target: &Expression,
        value: &Expression,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> (Operand, T) {
        if is_value_first(target, value) {
            let result = evaluate(self);
            return (self.operand(target, Purpose::Write), result);
        }
        let variable = self.operand(target, Purpose::Write);
        let outer = self.current.target.replace(variable.clone());
        let result = evaluate(self);
        self.current.target = outer;
        (variable, result)
    }

    fn place_and<T>(
        &mut self,
        target: &Expression,
        value: &Expression,
        evaluate: impl FnOnce(&mut Self) -> T,
    ) -> (Place, T) {
        let (variable, result) = self.target_and(target, value, evaluate);
        (self.locate(variable, target.ty), result)
    }

    /// The rest of a concatenation that starts with the target.
    fn appended_parts<'e>(&self, target: &Expression, value: &'e Expression) -> Option<&'e [Expression]> {
        let ExpressionKind::Concatenate(parts) = &value.kind else { return None };
        let (first, rest) = parts.split_first()?;
        let is_target = names_target(self.unconverted(first), target);
        (is_target && self.can_append_in_place(target.ty, rest.len())).then_some(rest)
    }

    /// Whether the characters are copied, rather than a reference or a whole small variable.
    fn is_assigned_as_text(&self, value: &Expression, ty: TypeId) -> bool {
        if let TypeKind::ShortString { capacity } = *self.kind(ty) {
            let is_alike =
                matches!(*self.kind(value.ty), TypeKind::ShortString { capacity: other } if other == capacity);
            return !(is_alike && Self::is_copied_whole(capacity));
        }
        let source = self.unconverted(value);
        let is_part = matches!(source.kind, ExpressionKind::Builtin(Builtin::Copy, _)) && !has_effects(source);
        is_part || !self.is_long_string(source.ty)
    }

    fn assign_reference(&mut self, target: &Expression, value: &Expression) {
        let ty = target.ty;
        if self.goes_through_temporary(target, value) {
            let (variable, reference) = self.place_and(target, value, |this| this.atom(value));
            self.retain(reference, ty);
            return self.replace_reference(variable, reference, ty);
        }
        // A check in the target may raise while the new reference is in no variable yet.
        let is_exposed = is_value_first(target, value);
        let (variable, (reference, guard)) = self.place_and(target, value, |this| {
            let reference = this.owned(value);
            (reference, is_exposed.then(|| this.park(reference, ty)))
        });
        if let Some(guard) = guard {
            self.store_word(guard, Atom::ZERO);
        }
        self.replace_reference(variable, reference, ty);
    }

    /// Whether fpc leaves a function's result in a temporary too, which shows in when an object is destroyed.
    fn goes_through_temporary(&self, target: &Expression, value: &Expression) -> bool {
        let is_direct =
            || matches!(target.kind, ExpressionKind::Variable(it) if self.is_private(it) && !mentions(value, it));
        matches!((self.kind(target.ty), &value.kind), (TypeKind::Interface(_), ExpressionKind::Call(..)))
            && !is_direct()
    }

    fn assign_set_operation(&mut self, target: &Expression, value: &Expression) {
        let ExpressionKind::Binary(operator, pair) = &value.kind else { return };
        let variable = self.place(target, Purpose::Write);
        let outer = self.current.target.replace(Operand::Place(variable));
        match self.single_member(&pair[1]) {
            Some((member, allowed))
                if names_target(&pair[0], target) && matches!(operator, Binary::Add | Binary::Subtract) =>
            {
                self.change_member(variable, target.ty, member, allowed, *operator == Binary::Add);
            }
            _ => _ = self.set_operation(*operator, pair, target.ty, Some(variable)),
        }
        self.current.target = outer;
    }

    /// Moves the references of a temporary, rather than counting each up and then down.
    fn take_over(&mut self, variable: Place, temporary: Place, ty: TypeId) {
        self.do_chore(Chore::Release, variable, ty);
        self.copy(variable, temporary, ty);
        self.clear(temporary, ty);
    }

    /// The old references go last, as the source may live in what they keep.
    pub(super) fn assign_memory(&mut self, variable: Place, source: Place, ty: TypeId) {
        if !self.ty(ty).is_managed {
            return self.copy(variable, source, ty);
        }
        if self.has_operators(ty) {
            return self.assign_with_operators(variable, source, ty);
        }
        let old = self.scratch(ty);
        self.copy(old, variable, ty);
        self.copy(variable, source, ty);
        self.do_chore(Chore::Retain, variable, ty);
        self.do_chore(Chore::Release, old, ty);
    }

    /// Puts a value in fresh memory, and counts no reference.
    pub(super) fn write_borrowed(&mut self, place: Place, value: &Expression) {
        if let ExpressionKind::Tagged(tag, inner) = &value.kind {
            self.write_tagged(place, *tag, inner);
        } else if self.width(value.ty).is_some() {
            let scalar = self.value(value);
            self.put(place, value.ty, scalar);
        } else {
            let source = self.place(value, Purpose::Read);
            self.copy(place, source, value.ty);
        }
    }
}

fn is_value_first(target: &Expression, value: &Expression) -> bool {
    !matches!(target.kind, ExpressionKind::Variable(_))
        && has_effects(value)
        && !has_effects(target)
        && !mentions_target(value)
}

fn names_target(expression: &Expression, target: &Expression) -> bool {
    matches!(expression.kind, ExpressionKind::Target) || is_same(expression, target)
}
