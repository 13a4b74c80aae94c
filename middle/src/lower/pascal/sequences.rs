//! Joining, cutting and measuring strings and dynamic arrays.

use kpa_frontend::pascal::typed::{Expression, ExpressionKind, TypeId, TypeKind};

use super::Lowering;
use super::arrays::Elements;
use super::integers::{Bounded, Range};
use super::operand::{Operand, Purpose};
use super::strings::Text;
use super::walk::has_effects;
use crate::ir::Width;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Place, Tree, trees};

/// The bytes of a `TSpan`.
const SPAN_SIZE: i64 = 16;

/// Something to append, already evaluated.
#[derive(Clone, Copy)]
pub(super) enum Piece {
    Character(Atom),
    Run(Text),
}

impl Lowering<'_, '_> {
    /// The parts of a concatenation of type `ty`. With only two of them, fpc evaluates the second first.
    pub(super) fn pieces(&mut self, parts: &[Expression], ty: TypeId) -> Vec<Piece> {
        self.effects_first(parts, parts.len() == 2, |this, index| {
            if let TypeKind::DynamicArray { .. } = this.kind(ty) {
                let Elements { first, count } = this.elements(&parts[index], Purpose::Read);
                return Piece::Run(Text { first, count: this.keep(count) });
            }
            let part = this.unconverted(&parts[index]);
            if this.types().ordinal(part.ty).is_some() && !this.is_wide(part.ty) && !this.is_wide(ty) {
                Piece::Character(this.atom(part))
            } else {
                Piece::Run(this.text_as(part, this.is_wide(ty)))
            }
        })
    }

    fn text_of_piece(&mut self, piece: Piece) -> Text {
        match piece {
            Piece::Run(text) => text,
            Piece::Character(character) => {
                Text { first: self.locate(Operand::Value(character.into()), TypeId::CHAR), count: Atom::integer(1) }
            }
        }
    }

    pub(super) fn concatenation(&mut self, parts: &[Expression], ty: TypeId) -> Operand {
        let pieces = self.pieces(parts, ty);
        match (self.kind(ty), &pieces[..]) {
            (TypeKind::ShortString { .. }, _) => {
                let string = self.scratch(ty);
                self.store(string, Width::U8, 0);
                self.append(string, ty, &pieces);
                Operand::Place(string)
            }
            (TypeKind::AnsiString, &[left, right]) => {
                let (left, right) = (self.text_of_piece(left), self.text_of_piece(right));
                Operand::Owned(helper!(self, "kpa_string_concat", left.first, left.count, right.first, right.count))
            }
            _ => {
                let sum = self.word_slot(0);
                self.append(sum, ty, &pieces);
                Operand::Owned(self.keep(sum.word()))
            }
        }
    }

    /// Whether so many pieces can be appended to a variable although they may lie in it.
    pub(super) fn can_append_in_place(&self, ty: TypeId, piece_count: usize) -> bool {
        piece_count == 1 || matches!(self.kind(ty), TypeKind::ShortString { .. } | TypeKind::AnsiString)
    }

    pub(super) fn append(&mut self, variable: Place, ty: TypeId, pieces: &[Piece]) {
        if pieces.len() > 1 && matches!(self.kind(ty), TypeKind::AnsiString) {
            let spans = self.scratch_bytes(SPAN_SIZE as u64 * pieces.len() as u64);
            for (index, &piece) in (0..).zip(pieces) {
                let text = self.text_of_piece(piece);
                self.store_word(spans.at(index * SPAN_SIZE), text.first);
                self.store_word(spans.at(index * SPAN_SIZE + 8), text.count);
            }
            self.update_reference(variable, "kpa_string_append_many", trees![spans, pieces.len()]);
        } else {
            pieces.iter().for_each(|&piece| self.append_piece(variable, ty, piece));
        }
    }

    fn append_piece(&mut self, variable: Place, ty: TypeId, piece: Piece) {
        match (self.kind(ty), piece) {
            (TypeKind::ShortString { .. }, Piece::Character(character)) => {
                helper!(self, "kpa_short_append_char", variable, self.capacity(ty), character);
            }
            (TypeKind::ShortString { .. }, Piece::Run(text)) => {
                helper!(self, "kpa_short_append", variable, self.capacity(ty), text.first, text.count);
            }
            (TypeKind::DynamicArray { .. }, Piece::Run(Text { first, count })) => {
                self.insert_elements(variable, ty, Elements { first, count: count.into() }, i64::MAX);
            }
            (_, Piece::Character(character)) => {
                self.update_reference(variable, "kpa_string_append_char", trees![character]);
            }
            (_, Piece::Run(text)) => {
                let name = self.by_width(ty, "kpa_string_append", "kpa_wide_append");
                self.update_reference(variable, name, trees![text.first, text.count]);
            }
        }
    }

    pub(super) fn length(&mut self, value: &Expression) -> Bounded {
        let tree: Tree = match self.types().array_element(value.ty) {
            Some(_) => self.elements(value, Purpose::Read).count,
            None => self.text(value).count.into(),
        };
        let is_short = matches!(self.kind(value.ty), TypeKind::ShortString { .. });
        Bounded { tree, range: if is_short { Range::of_width(Width::U8) } else { Range::LENGTH } }
    }

    /// Evaluates the numbers, then the variable that they apply to.
    fn variable_and_numbers(&mut self, arguments: &[Expression]) -> (Place, Vec<Atom>) {
        let numbers = self.effects_first(&arguments[1..], true, |this, index| this.atom(&arguments[1 + index]));
        (self.place(&arguments[0], Purpose::Write), numbers)
    }

    pub(super) fn set_length(&mut self, arguments: &[Expression]) {
        let (ty, (variable, lengths)) = (arguments[0].ty, self.variable_and_numbers(arguments));
        match *self.kind(ty) {
            TypeKind::ShortString { .. } => {
                _ = helper!(self, "kpa_short_set_length", variable, self.capacity(ty), lengths[0])
            }
            TypeKind::DynamicArray { .. } => self.set_array_length(variable, ty, &lengths),
            _ => {
                let name = self.by_width(ty, "kpa_string_set_length", "kpa_wide_set_length");
                self.update_reference(variable, name, trees![lengths[0]]);
            }
        }
    }

    pub(super) fn copy_part(&mut self, arguments: &[Expression], ty: TypeId) -> Operand {
        let TypeKind::DynamicArray { element } = *self.kind(ty) else {
            let text = self.substring(arguments, ty);
            return self.string_from(text, ty);
        };
        let (start, wanted) = (self.atom(&arguments[1]), self.atom(&arguments[2]));
        let source = self.elements(&arguments[0], Purpose::Read);
        Operand::Owned(self.copy_array(source, start, wanted, element))
    }

    pub(super) fn insert(&mut self, arguments: &[Expression]) {
        let (source, ty) = (&arguments[..1], arguments[1].ty);
        let is_early = has_effects(&source[0]) || matches!(source[0].kind, ExpressionKind::Constant(_));
        let early = is_early.then(|| self.pieces(source, ty)[0]);
        let (variable, index) = self.variable_and_numbers(&arguments[1..]);
        let piece = early.unwrap_or_else(|| self.pieces(source, ty)[0]);
        let Text { first, count } = self.text_of_piece(piece);
        match *self.kind(ty) {
            TypeKind::ShortString { .. } => {
                helper!(self, "kpa_short_insert", variable, self.capacity(ty), first, count, index[0]);
            }
            TypeKind::DynamicArray { .. } => {
                self.insert_elements(variable, ty, Elements { first, count: count.into() }, index[0]);
            }
            _ => {
                let name = self.by_width(ty, "kpa_string_insert", "kpa_wide_insert");
                self.update_reference(variable, name, trees![first, count, index[0]]);
            }
        }
    }

    pub(super) fn delete(&mut self, arguments: &[Expression]) {
        let (ty, (variable, numbers)) = (arguments[0].ty, self.variable_and_numbers(arguments));
        let part = trees![numbers[0], numbers[1]];
        match self.kind(ty) {
            TypeKind::ShortString { .. } => helper!(self, "kpa_short_delete", variable, numbers[0], numbers[1]),
            TypeKind::DynamicArray { .. } => {
                let arguments = [part, self.element_facts(ty)].concat();
                self.update_reference(variable, "kpa_array_delete", arguments)
            }
            _ => self.update_reference(variable, self.by_width(ty, "kpa_string_delete", "kpa_wide_delete"), part),
        };
    }
}
