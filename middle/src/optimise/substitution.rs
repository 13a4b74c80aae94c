//! Replacing temporaries by other operands.

use cranelift_entity::SecondaryMap;

use super::analysis::table_for;
use crate::quads::{Code, Operand, Temporary};

pub struct Substitution {
    values: SecondaryMap<Temporary, Option<Operand>>,
    has_entries: bool,
}

impl Substitution {
    pub fn new(code: &Code) -> Substitution {
        Substitution { values: table_for(code), has_entries: false }
    }

    #[inline]
    pub fn set(&mut self, temporary: Temporary, value: Operand) {
        self.values[temporary] = Some(self.resolve(value));
        self.has_entries = true;
    }

    #[inline]
    pub fn resolve(&self, mut operand: Operand) -> Operand {
        while let Some(value) = operand.temporary().and_then(|temporary| self.values[temporary]) {
            operand = value;
        }
        operand
    }

    #[inline]
    pub fn update(&self, operand: &mut Operand) {
        *operand = self.resolve(*operand);
    }

    /// Says whether there was anything to replace.
    pub fn apply(&self, code: &mut Code) -> bool {
        if self.has_entries {
            code.each_operand_mut(|operand| self.update(operand));
        }
        self.has_entries
    }
}
