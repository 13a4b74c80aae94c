//! `Write`, `WriteLn`, `Str` and `WriteStr`.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{Builtin, Expression, ExpressionKind, OrdinalKind, Real, TypeId, TypeKind};

use super::Lowering;
use super::operand::Purpose;
use super::strings::Text;
use crate::ir::{Comparison, Fault};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};

/// System's `NoWidth` and `NoDecimals`.
const NO_WIDTH: i64 = -32767;
const NO_DECIMALS: i64 = -1;

/// The helpers that write one kind of number to a file and to a string, and its default widths.
struct Notation {
    to_file: &'static str,
    to_standard_file: &'static str,
    to_string: &'static str,
    width: i64,
    standard_width: i64,
}

const fn notation(to_file: &'static str, to_string: &'static str, width: i64, standard_width: i64) -> Notation {
    Notation { to_file, to_standard_file: to_file, to_string, width, standard_width }
}

const INTEGER: Notation = notation("kpa_write_integer", "kpa_str_integer", 0, 11);
const UNSIGNED: Notation = notation("kpa_write_unsigned", "kpa_str_unsigned", 0, 11);
const ENUMERATION: Notation = notation("kpa_write_enumeration", "kpa_str_enumeration", 0, 0);
const CURRENCY: Notation = notation("kpa_write_currency", "kpa_str_currency", NO_WIDTH, NO_WIDTH);
const BOOLEAN: Notation =
    Notation { to_standard_file: "kpa_iso_write_boolean", ..notation("kpa_write_boolean", "kpa_str_boolean", 0, 5) };
const DOUBLE: Notation =
    Notation { to_standard_file: "kpa_iso_write_real", ..notation("kpa_write_real", "kpa_str_real", NO_WIDTH, 24) };
const SINGLE: Notation =
    Notation { to_standard_file: "kpa_iso_write_real", ..notation("kpa_write_single", "kpa_str_single", NO_WIDTH, 24) };

impl Lowering<'_, '_> {
    pub(super) fn write(&mut self, file: &Expression, items: &[Expression], ends_line: bool) {
        let variable = self.place(file, Purpose::Write);
        self.check_file_operation(Builtin::Write, file, variable);
        let is_text = self.component_size(file.ty).is_none();
        for item in items {
            if is_text {
                self.write_item(variable, item);
            } else {
                let component = self.place(item, Purpose::Read);
                self.check_whole_value(item, component);
                helper!(self, "kpa_file_write", variable, component);
            }
        }
        if is_text {
            helper!(self, if ends_line { "kpa_write_line" } else { "kpa_write_end" }, variable);
        }
        self.check_io();
        self.note_file_operation(Builtin::Write, file, variable);
    }

    pub(super) fn write_string(&mut self, target: &Expression, items: &[Expression]) {
        let text = match items {
            [item] if !self.is_text(parts(item)[0].ty) => {
                let (notation, words) = self.number(parts(item), false);
                let string = self.scratch(TypeId::SHORT_STRING);
                self.call_helper(notation.to_string, [trees![string], words].concat());
                self.text_of_short(string)
            }
            _ => self.written_text(items),
        };
        let text = if self.is_wide(target.ty) { self.recoded(text, true) } else { text };
        let variable = self.place(target, Purpose::Write);
        self.assign_text(variable, target.ty, text);
    }

    fn written_text(&mut self, items: &[Expression]) -> Text {
        let file = self.scratch_text_file();
        helper!(self, "kpa_begin_write_str", file);
        let writing = self.block(|this| items.iter().for_each(|item| this.write_item(file, item)));
        let end = |this: &mut Self| helper!(this, "kpa_end_write_str", file);
        self.on_raise(writing, |this| {
            let string = end(this);
            this.release(string, TypeId::ANSI_STRING);
        });
        let string = end(self);
        self.text_of_owned(string, TypeId::ANSI_STRING)
    }

    fn write_item(&mut self, file: Place, item: &Expression) {
        let (parts, is_standard) = (parts(item), self.has(Feature::IsoIo));
        let value = self.unconverted(&parts[0]);
        if !self.is_text(value.ty) {
            let (notation, words) = self.number(parts, is_standard);
            self.call_helper(
                self.by_style(notation.to_file, notation.to_standard_file),
                [trees![file], words].concat(),
            );
        } else if self.types().ordinal_kind(value.ty) == Some(OrdinalKind::Char) {
            helper!(self, "kpa_write_char", file, self.atom(value), self.field_measure(parts.get(1), 0));
        } else {
            let text = self.text(value);
            let (name, width) = match parts.get(1) {
                _ if self.is_wide(value.ty) => ("kpa_write_wide", self.field_measure(parts.get(1), 0)),
                Some(width) => {
                    (self.by_style("kpa_write_string", "kpa_iso_write_string"), self.field_measure(Some(width), 0))
                }
                None => ("kpa_write_string", Atom::ZERO),
            };
            helper!(self, name, file, text.first, text.count, width);
        }
    }

    /// A width or a number of decimals. The standard wants both to be at least 1 (ISO 7185, 6.9.3.1).
    fn field_measure(&mut self, measure: Option<&Expression>, default: i64) -> Atom {
        let Some(measure) = measure else { return Atom::integer(default) };
        let value = self.atom(measure);
        if self.has(Feature::IsoIo) && self.switches().checks == Checks::Strict {
            self.check(value, Comparison::Greater, 0, Fault::FieldWidth);
        }
        value
    }

    /// How to write anything but text, and the arguments after the file or string.
    fn number(&mut self, parts: &[Expression], is_standard: bool) -> (&'static Notation, Vec<Tree>) {
        let (mut value, ty) = (self.value(&parts[0]), parts[0].ty);
        let notation = match (self.kind(ty), self.types().ordinal_kind(ty)) {
            (TypeKind::Real(Real::Currency), _) => &CURRENCY,
            (&TypeKind::Real(real), _) => {
                value = self.convert_number(value, ty, TypeId::DOUBLE);
                if real == Real::Single { &SINGLE } else { &DOUBLE }
            }
            (_, Some(OrdinalKind::Boolean | OrdinalKind::CBoolean)) => {
                value = value.differs_from(0);
                &BOOLEAN
            }
            (_, Some(OrdinalKind::Enumeration(_))) => &ENUMERATION,
            _ if self.is_qword(ty) => &UNSIGNED,
            _ => &INTEGER,
        };
        let default = if is_standard { notation.standard_width } else { notation.width };
        let mut words = trees![self.keep(value), self.field_measure(parts.get(1), default)];
        if self.types().real(ty).is_some() {
            words.push(self.field_measure(parts.get(2), NO_DECIMALS).into());
        } else if let Some(OrdinalKind::Enumeration(_)) = self.types().ordinal_kind(ty) {
            words.push(self.description(ty).into());
        }
        (notation, words)
    }
}

/// The value, then its width and decimals if it has them.
fn parts(item: &Expression) -> &[Expression] {
    if let ExpressionKind::Formatted(parts) = &item.kind { parts } else { std::slice::from_ref(item) }
}
