//! `--checks strict`: undefined values, dangling pointers, inactive variants and the standard's other errors.
//!
//! The facts are in System's shadow memory, so no layout changes. A byte without a value also holds a poison pattern:
//! code asks the shadow only where it meets that pattern, and the library, which is not watched, can overwrite it freely.

mod references;
mod values;
mod variants;

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::Value;

use super::Lowering;
use crate::lower::tree::Place;

/// A message quotes at most so many bytes of source.
const LONGEST_QUOTATION: usize = 60;

impl Lowering<'_, '_> {
    /// Whether the errors that only the standard knows are looked for too.
    pub fn is_strict_standard(&self) -> bool {
        self.current.is_strict && self.has(Feature::IsoRules)
    }

    /// A `PChar` for a message.
    fn words(&mut self, text: &str) -> Place {
        let short: String =
            text.split_whitespace().collect::<Vec<_>>().join(" ").chars().take(LONGEST_QUOTATION).collect();
        self.characters(&Value::Text(short.as_bytes().into())).0
    }
}
