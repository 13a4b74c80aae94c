//! Dangling pointers, and the references that `var` parameters and `with` hold (ISO 7185, 6.5.3.3, 6.5.4 and 6.5.5).
//!
//! System has a stack of *pins*, one for each variant, dynamic variable or file that a reference lies in. Wherever
//! control arrives from inside a reference's life, the stack is cut back to the height that belongs there.

use kpa_frontend::pascal::typed::{Expression, TypeId, VariantPart};

use super::super::Lowering;
use super::super::operand::{Operand, Purpose};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Place};

impl Lowering<'_, '_> {
    pub fn check_not_dangling(&mut self, pointer: Atom) {
        if self.current.is_strict {
            self.when(self.looks_poisoned(Place::behind(pointer), 1), |this| {
                _ = helper!(this, "kpa_require_alive", pointer)
            });
        }
    }

    /// `Dispose`. In the standard's Pascal the pointer loses its value too.
    pub fn retire(&mut self, block: Atom, ty: TypeId, variants: &[Expression], pointer: (Operand, TypeId)) {
        self.when(block, |this| {
            this.check_not_dangling(block);
            this.check_fixed_variants(Place::behind(block), ty, variants);
            if let (Operand::Place(variable), true) = (pointer.0, this.is_strict_standard()) {
                this.undefine(variable, pointer.1);
            }
            helper!(this, "kpa_retire", block);
        });
    }

    /// From here on, the pins that exist now are the ones to keep. Gives what to restore afterwards.
    pub fn keep_pins(&mut self) -> Option<Place> {
        let height = self.is_strict_standard().then(|| {
            let height = helper!(self, "kpa_pin_count");
            self.word_slot(height)
        });
        std::mem::replace(&mut self.current.pin_count, height)
    }

    pub fn settle_pins(&mut self) {
        if let Some(height) = self.current.pin_count {
            helper!(self, "kpa_unpin", height.word());
        }
    }

    /// Pins a dynamic variable, or a file's buffer, by the helper for it.
    pub fn pin(&mut self, helper: &'static str, variable: Place, purpose: Purpose) {
        if purpose == Purpose::Refer && self.current.pin_count.is_some() {
            helper!(self, helper, variable);
        }
    }

    pub(super) fn pin_variant(&mut self, record: Place, part: &VariantPart, purpose: Purpose) {
        if purpose == Purpose::Refer && self.current.pin_count.is_some() {
            self.tell("kpa_pin_variant", record, part, Vec::new());
        }
    }
}
