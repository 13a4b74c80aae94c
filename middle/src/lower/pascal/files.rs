//! Operations on whole files, in the standard's style and in Turbo Pascal's.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{Builtin, Expression, TypeId, TypeKind};

use super::Lowering;
use super::operand::Purpose;
use crate::lower::tree::{Atom, Place, Tree, trees};

/// The record size of an untyped file that is opened without one.
const DEFAULT_RECORD_SIZE: u64 = 128;

impl Lowering<'_, '_> {
    pub(super) fn check_io(&mut self) {
        if self.switches().io_checks {
            helper!(self, "kpa_io_check");
        }
    }

    /// Picks the helper for the style of input and output that is in force.
    pub(super) fn by_style(&self, turbo: &'static str, standard: &'static str) -> &'static str {
        if self.has(Feature::IsoIo) { standard } else { turbo }
    }

    /// Nothing for a text file.
    pub(super) fn component_size(&self, file: TypeId) -> Option<u64> {
        match *self.kind(file) {
            TypeKind::File { element: TypeId::UNTYPED } => Some(DEFAULT_RECORD_SIZE),
            TypeKind::File { element } => Some(self.ty(element).size),
            _ => None,
        }
    }

    pub(super) fn file_operation(&mut self, operation: Builtin, arguments: &[Expression]) -> Atom {
        let size = self.component_size(arguments[0].ty);
        let variable = self.place(&arguments[0], Purpose::Write);
        self.check_file_operation(operation, &arguments[0], variable);
        let mut words = trees![variable];
        if let (Builtin::Reset | Builtin::Rewrite, Some(size)) = (operation, size) {
            words.push(arguments.get(1).map_or(Tree::from(size), |size| self.value(size)));
        }
        let name = match (operation, size.is_none()) {
            (Builtin::Reset, true) => self.by_style("kpa_text_reset", "kpa_iso_text_reset"),
            (Builtin::Reset, false) => self.by_style("kpa_file_reset", "kpa_iso_file_reset"),
            (Builtin::Rewrite, true) => self.by_style("kpa_text_rewrite", "kpa_iso_text_rewrite"),
            (Builtin::Rewrite, false) => self.by_style("kpa_file_rewrite", "kpa_iso_file_rewrite"),
            (Builtin::Eof, true) => self.by_style("kpa_text_eof", "kpa_iso_text_eof"),
            (Builtin::Eof, false) => "kpa_file_eof",
            (Builtin::Eoln, _) => self.by_style("kpa_text_eoln", "kpa_iso_text_eoln"),
            (Builtin::Get, true) => "kpa_text_get",
            (Builtin::Get, false) => "kpa_file_get",
            (Builtin::Put, true) => "kpa_text_put",
            (Builtin::Put, false) => "kpa_file_put",
            (Builtin::Page, _) => "kpa_text_page",
            _ => panic!("{operation:?} is no operation on a whole file"),
        };
        let result = self.call_helper(name, words);
        self.check_io();
        self.note_file_operation(operation, &arguments[0], variable);
        result
    }

    pub(super) fn buffer_variable(&mut self, file: &Expression, purpose: Purpose) -> Place {
        let variable = self.place(file, Purpose::Write);
        self.pin("kpa_pin_buffer", variable, purpose);
        let (buffer, _) = self.buffer_of(variable, file.ty);
        self.check_io();
        buffer
    }

    /// The buffer variable of a file of type `ty`, and its own type.
    pub(super) fn buffer_of(&mut self, file: Place, ty: TypeId) -> (Place, TypeId) {
        match *self.kind(ty) {
            TypeKind::File { element } => {
                (Place::behind(helper!(self, "kpa_file_buffer", file, self.ty(element).size)), element)
            }
            _ => (Place::behind(helper!(self, "kpa_text_buffer", file)), TypeId::CHAR),
        }
    }

    /// The file on which `WriteStr` and `ReadStr` work.
    pub(super) fn scratch_text_file(&mut self) -> Place {
        let ty = self.checker.system_type("TextRec");
        self.scratch(ty)
    }
}
