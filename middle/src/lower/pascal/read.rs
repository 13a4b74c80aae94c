//! `Read`, `ReadLn`, `ReadStr` and `Val`.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{Builtin, Expression, OrdinalKind, Real, TypeId, TypeKind};

use super::Lowering;
use super::integers::Bounded;
use super::operand::{Operand, Purpose};
use crate::ir::Width;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree};

impl Lowering<'_, '_> {
    pub(super) fn read(&mut self, file: &Expression, targets: &[Expression], ends_line: bool) {
        let variable = self.place(file, Purpose::Write);
        self.check_file_operation(Builtin::Read, file, variable);
        for target in targets {
            if self.component_size(file.ty).is_some() {
                let place = self.place(target, Purpose::Write);
                self.define(place, target.ty);
                helper!(self, "kpa_file_read", variable, place);
                self.check_io();
                self.note_tag(target, &Operand::Place(place));
            } else {
                self.read_item(variable, target);
            }
        }
        if ends_line {
            helper!(self, self.by_style("kpa_read_line", "kpa_iso_read_line"), variable);
            self.check_io();
        }
    }

    pub(super) fn read_string(&mut self, source: &Expression, targets: &[Expression]) {
        // A target may be the source itself.
        let string = self.owned(source);
        let (text, file) = (self.text_of_owned(string, source.ty), self.scratch_text_file());
        helper!(self, "kpa_begin_read_str", file, text.first, text.count);
        targets.iter().for_each(|target| self.read_item(file, target));
    }

    fn read_item(&mut self, file: Place, target: &Expression) {
        let ty = target.ty;
        let (value, read_type) = match *self.kind(ty) {
            TypeKind::Real(Real::Currency) => (helper!(self, "kpa_read_currency", file), ty),
            TypeKind::Real(_) => {
                (helper!(self, self.by_style("kpa_read_real", "kpa_iso_read_real"), file), TypeId::DOUBLE)
            }
            TypeKind::Ordinal(ordinal) => match ordinal.kind {
                OrdinalKind::Char | OrdinalKind::WideChar => {
                    (helper!(self, self.by_style("kpa_read_char", "kpa_iso_read_char"), file), TypeId::CHAR)
                }
                OrdinalKind::Integer if self.is_qword(ty) => (helper!(self, "kpa_read_unsigned", file), TypeId::QWORD),
                OrdinalKind::Integer => {
                    (helper!(self, self.by_style("kpa_read_integer", "kpa_iso_read_integer"), file), TypeId::INT64)
                }
                _ => (helper!(self, "kpa_read_enumeration", file, self.description(ty)), TypeId::INT64),
            },
            _ => return self.read_text(file, target),
        };
        self.check_io();
        let value = match self.types().real(ty) {
            Some(_) => self.convert_number(value.into(), read_type, ty),
            None => {
                self.narrow(Bounded { tree: value.into(), range: self.stored_range(read_type) }, read_type, ty).tree
            }
        };
        self.store_in(target, value);
    }

    fn store_in(&mut self, target: &Expression, value: Tree) {
        let variable = self.operand(target, Purpose::Write);
        self.deposit(variable.clone(), target.ty, value);
        self.note_tag(target, &variable);
    }

    fn read_text(&mut self, file: Place, target: &Expression) {
        let (variable, ty) = (self.place(target, Purpose::Write), target.ty);
        match *self.kind(ty) {
            TypeKind::ShortString { .. } => _ = helper!(self, "kpa_read_short", file, variable, self.capacity(ty)),
            TypeKind::AnsiString => {
                let string = helper!(self, "kpa_read_string", file, variable.word());
                self.store_word(variable, string);
            }
            _ if self.is_wide(ty) => {
                let string = helper!(self, "kpa_read_string", file, Atom::ZERO);
                let narrow = self.text_of_owned(string, TypeId::ANSI_STRING);
                let wide = self.recoded(narrow, true);
                self.assign_text(variable, ty, wide);
            }
            _ => {
                self.define(variable, ty);
                // An array that starts at 0 is text that ends with a zero.
                let is_terminated = !self.has(Feature::IsoRules)
                    && matches!(*self.kind(ty), TypeKind::Array { index, .. } if self.declared_range(index).low == 0);
                let count = self.size_of(ty).minus(is_terminated);
                if is_terminated {
                    let last = self.beyond(variable, count.clone());
                    self.store(last, Width::U8, 0);
                }
                helper!(self, "kpa_read_chars", file, variable, count);
            }
        }
        self.check_io();
    }

    /// Gives the position of the error, or 0.
    pub(super) fn val(&mut self, source: &Expression, target: &Expression) -> Tree {
        let (text, ty, code) = (self.text_as(source, false), target.ty, self.word_slot(0));
        let (first, count) = (text.first, text.count);
        let value = match *self.kind(ty) {
            TypeKind::Real(Real::Currency) => helper!(self, "kpa_val_currency", first, count, code).into(),
            TypeKind::Real(_) => {
                let real = helper!(self, "kpa_val_real", first, count, code);
                self.convert_number(real.into(), TypeId::DOUBLE, ty)
            }
            _ if !self.types().is_integer(ty) => {
                helper!(self, "kpa_val_enumeration", first, count, self.description(ty), code).into()
            }
            _ if self.declared_range(ty).low >= 0 => helper!(self, "kpa_val_unsigned", first, count, code).into(),
            _ => helper!(self, "kpa_val_integer", first, count, self.ty(ty).size, code).into(),
        };
        self.store_in(target, value);
        code.word()
    }
}
