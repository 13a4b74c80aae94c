//! Strings of every kind. To be read, each is seen as a *text*: the place of its first character, and a count.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{Builtin, Expression, ExpressionKind, OrdinalKind, TypeId, TypeKind};

use super::Lowering;
use super::operand::{Operand, Purpose};
use super::walk::has_effects;
use crate::ir::{Comparison, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};
use crate::tcol::Statement;

#[derive(Clone, Copy)]
pub(super) struct Text {
    pub first: Place,
    pub count: Atom,
}

impl Lowering<'_, '_> {
    /// The type of the characters, for a type that holds text.
    fn character_kind(&self, ty: TypeId) -> Option<OrdinalKind> {
        let character = match *self.kind(ty) {
            TypeKind::ShortString { .. } | TypeKind::AnsiString => TypeId::CHAR,
            TypeKind::UnicodeString => TypeId::WIDE_CHAR,
            TypeKind::Pointer(character) => character,
            _ if self.ty(ty).element_bits.is_some() => return None,
            _ => self.types().array_element(ty).unwrap_or(ty),
        };
        self.types().ordinal_kind(character).filter(|kind| matches!(kind, OrdinalKind::Char | OrdinalKind::WideChar))
    }

    pub(super) fn is_text(&self, ty: TypeId) -> bool {
        self.character_kind(ty).is_some()
    }

    pub(super) fn is_wide(&self, ty: TypeId) -> bool {
        self.character_kind(ty) == Some(OrdinalKind::WideChar)
    }

    pub(super) fn is_long_string(&self, ty: TypeId) -> bool {
        matches!(self.kind(ty), TypeKind::AnsiString | TypeKind::UnicodeString)
    }

    /// Whether a short string is so small that copying all of it beats a look at its length.
    pub(super) fn is_copied_whole(capacity: u8) -> bool {
        capacity < 32
    }

    /// The most characters in a short string.
    pub(super) fn capacity(&mut self, ty: TypeId) -> Tree {
        match self.ty(ty).open_capacity {
            Some(variable) => self.variable_value(variable),
            None => (self.ty(ty).size - 1).into(),
        }
    }

    /// Picks the helper for a long string of this type.
    pub(super) fn by_width(&self, ty: TypeId, narrow: &'static str, wide: &'static str) -> &'static str {
        if self.is_wide(ty) { wide } else { narrow }
    }

    /// Looks through a conversion that keeps every character as it is.
    pub(super) fn unconverted<'e>(&self, expression: &'e Expression) -> &'e Expression {
        match &expression.kind {
            ExpressionKind::Convert(inner)
                if self.is_long_string(expression.ty)
                    && self.character_kind(inner.ty) == self.character_kind(expression.ty) =>
            {
                self.unconverted(inner)
            }
            _ => expression,
        }
    }

    pub(super) fn text(&mut self, expression: &Expression) -> Text {
        let expression = self.unconverted(expression);
        let ty = expression.ty;
        let (first, count): (Place, Tree) = match (&expression.kind, self.kind(ty)) {
            (_, TypeKind::Ordinal(_)) => {
                let value = self.value(expression);
                (self.locate(Operand::Value(value), ty), 1.into())
            }
            (ExpressionKind::Constant(value), _) if self.types().array_element(ty).is_none() => {
                let (first, count) = self.characters(value);
                (first, count.into())
            }
            (ExpressionKind::Builtin(Builtin::Copy, arguments), _) if !has_effects(expression) => {
                return self.substring(arguments, ty);
            }
            (_, TypeKind::ShortString { .. }) => return self.short_text(expression),
            (_, TypeKind::Pointer(_)) => {
                let pointer = self.atom(expression);
                let measure = self.by_width(ty, "kpa_pchar_length", "kpa_wide_pchar_length");
                (Place::behind(pointer), helper!(self, measure, pointer).into())
            }
            (_, TypeKind::AnsiString | TypeKind::UnicodeString) => {
                let string = self.atom(expression);
                let elements = self.elements_behind(string);
                (elements.first, elements.count)
            }
            _ => return self.character_array_text(expression),
        };
        Text { first, count: self.keep(count) }
    }

    fn short_text(&mut self, expression: &Expression) -> Text {
        let string = self.place(expression, Purpose::Read);
        self.text_of_short(string)
    }

    pub(super) fn text_of_short(&mut self, string: Place) -> Text {
        Text { first: string.at(1), count: self.keep(string.load(Width::U8)) }
    }

    fn character_array_text(&mut self, array: &Expression) -> Text {
        let elements = self.elements(array, Purpose::Read);
        let (first, capacity) = (elements.first, self.keep(elements.count));
        if self.is_strict_standard() {
            self.require_values(array, first, capacity.into(), self.element_of(array.ty));
        }
        let starts_at_zero = match *self.kind(array.ty) {
            TypeKind::Array { index, .. } => self.declared_range(index).low == 0,
            ref kind => !matches!(kind, TypeKind::ConformantArray { .. }),
        };
        if !starts_at_zero || self.has(Feature::IsoRules) {
            return Text { first, count: capacity };
        }
        if !self.is_wide(array.ty) {
            return Text { first, count: helper!(self, "kpa_chars_length", first, capacity) };
        }
        let (length, found) = (self.word_slot(0), self.label());
        self.count(0, capacity, |this, index| {
            let character = this.step(first, index.into(), TypeId::WIDE_CHAR);
            this.unless(character.load(Width::U16), |this| this.emit(Statement::Goto(found)));
            this.store_word(length, index.plus(1));
        });
        self.emit(Statement::Label(found));
        Text { first, count: self.keep(length.word()) }
    }

    /// The text in narrow or in wide characters.
    pub(super) fn text_as(&mut self, expression: &Expression, is_wide: bool) -> Text {
        let text = self.text(expression);
        if self.is_wide(expression.ty) == is_wide { text } else { self.recoded(text, is_wide) }
    }

    /// A text in the other kind of characters.
    pub(super) fn recoded(&mut self, text: Text, to_wide: bool) -> Text {
        let (narrow, wide) = (TypeId::ANSI_STRING, TypeId::UNICODE_STRING);
        let (from, to) = if to_wide { (narrow, wide) } else { (wide, narrow) };
        let string = self.new_string(text, from, to);
        self.text_of_owned(string, to)
    }

    /// Hands the string to a temporary.
    pub(super) fn text_of_owned(&mut self, string: Atom, ty: TypeId) -> Text {
        self.park(string, ty);
        let elements = self.elements_behind(string);
        Text { first: elements.first, count: self.keep(elements.count) }
    }

    /// The characters that `Copy` gives, where they are.
    pub(super) fn substring(&mut self, arguments: &[Expression], ty: TypeId) -> Text {
        let is_wide = self.is_wide(ty);
        let early = has_effects(&arguments[0]).then(|| self.text_as(&arguments[0], is_wide));
        let numbers = self.effects_first(&arguments[1..], true, |this, index| this.atom(&arguments[1 + index]));
        let whole = early.unwrap_or_else(|| self.text_as(&arguments[0], is_wide));
        let skipped = self.larger(numbers[0], 1).minus(1);
        let skipped = self.keep(skipped);
        let available = self.smaller(numbers[1], whole.count.minus(skipped));
        let count = self.larger(available, 0);
        let character = if is_wide { TypeId::WIDE_CHAR } else { TypeId::CHAR };
        Text { first: self.step(whole.first, skipped.into(), character), count: self.keep(count) }
    }

    /// A long string of type `to` from a text in the characters of `from`.
    fn new_string(&mut self, text: Text, from: TypeId, to: TypeId) -> Atom {
        let name = match (self.is_wide(from), self.is_wide(to)) {
            (false, false) => "kpa_string_new",
            (false, true) => "kpa_wide_from_narrow",
            (true, false) => "kpa_wide_to_narrow",
            (true, true) => "kpa_wide_new",
        };
        helper!(self, name, text.first, text.count)
    }

    /// A value of a string or character array type from a text in its kind of characters.
    pub(super) fn string_from(&mut self, text: Text, ty: TypeId) -> Operand {
        if self.is_long_string(ty) {
            return Operand::Owned(self.new_string(text, ty, ty));
        }
        let place = self.scratch(ty);
        self.assign_text(place, ty, text);
        Operand::Place(place)
    }

    /// Stores a text, which may lie in the variable itself.
    pub(super) fn assign_text(&mut self, variable: Place, ty: TypeId, text: Text) {
        match *self.kind(ty) {
            TypeKind::ShortString { .. } => {
                helper!(self, "kpa_short_set", variable, self.capacity(ty), text.first, text.count);
            }
            TypeKind::AnsiString => {
                _ = self.update_reference(variable, "kpa_string_set", trees![text.first, text.count])
            }
            TypeKind::UnicodeString => {
                let string = self.new_string(text, ty, ty);
                self.replace_reference(variable, string, ty);
            }
            _ => {
                self.define(variable, ty);
                let bytes = text.count.times(if self.is_wide(ty) { 2 } else { 1 });
                helper!(self, "kpa_chars_set", variable, self.size_of(ty), text.first, bytes);
            }
        }
    }

    pub(super) fn convert_text(&mut self, value: &Expression, to: TypeId) -> Operand {
        let is_same_width = self.is_wide(value.ty) == self.is_wide(to);
        match (self.kind(value.ty), self.kind(to)) {
            (TypeKind::AnsiString, TypeKind::AnsiString)
            | (TypeKind::UnicodeString, TypeKind::UnicodeString)
            | (TypeKind::Pointer(_), TypeKind::Pointer(_)) => self.operand(value, Purpose::Read),
            (&TypeKind::ShortString { capacity }, &TypeKind::ShortString { capacity: room })
                if capacity == room || (capacity < room && !Self::is_copied_whole(room)) =>
            {
                self.operand(value, Purpose::Read)
            }
            (_, TypeKind::Pointer(_)) => Operand::Value(self.lasting(|this| this.character_pointer(value, to))),
            (_, TypeKind::AnsiString | TypeKind::UnicodeString) if !is_same_width => {
                let text = self.text(value);
                Operand::Owned(self.new_string(text, value.ty, to))
            }
            (_, TypeKind::Ordinal(_)) => {
                let text = self.text_as(value, self.is_wide(to));
                Operand::Value(text.count.compare(Comparison::Greater, 0).choose(self.load(text.first, to), 0))
            }
            _ => {
                let text = self.text_as(value, self.is_wide(to));
                self.string_from(text, to)
            }
        }
    }

    fn character_pointer(&mut self, value: &Expression, to: TypeId) -> Tree {
        let is_same_width = self.is_wide(value.ty) == self.is_wide(to);
        if is_same_width && self.types().array_element(value.ty).is_some() {
            return self.elements(value, Purpose::Address).first.into();
        }
        let ty = if self.is_wide(to) { TypeId::UNICODE_STRING } else { TypeId::ANSI_STRING };
        let string = self.convert_text(value, ty);
        helper!(self, "kpa_string_chars", self.fetch(string, ty)).into()
    }

    /// The long string in a variable, once nothing else refers to its characters.
    pub(super) fn unique_string(&mut self, string: &Expression) -> Atom {
        let variable = self.place(string, Purpose::Write);
        self.update_reference(variable, self.by_width(string.ty, "kpa_string_unique", "kpa_wide_unique"), Vec::new())
    }
}
