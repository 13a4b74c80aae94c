//! The part of verifying that TCOL and the quadruples share: declarations, and what an operation names.

use super::{Callee, Operation, Program, Region, Routine, Symbol, Type};

fn exists(holds: bool, thing: impl std::fmt::Debug) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{thing:?} does not exist")) }
}

impl<Code> Program<Code> {
    fn has_lasting_symbol(&self, symbol: Symbol) -> bool {
        match symbol {
            Symbol::Slot(_) => false,
            Symbol::Global(global) => self.globals.is_valid(global),
            Symbol::Routine(routine) => self.routines.is_valid(routine),
        }
    }

    pub(crate) fn check_declarations(&self) -> Result<(), String> {
        for hook in [self.hooks.start, self.hooks.fault].into_iter().chain(self.hooks.unwind) {
            exists(self.routines.is_valid(hook), hook)?;
        }
        for global in self.globals.values() {
            let ends = global.relocations.iter().map(|relocation| relocation.offset.saturating_add(8));
            if ends.chain([global.bytes.len() as u64]).any(|end| end > global.size) {
                return Err(format!("the contents of {} do not fit in it", global.name));
            }
            for relocation in &global.relocations {
                exists(self.has_lasting_symbol(relocation.symbol), relocation.symbol)?;
            }
        }
        let slots = self.routines.values().flat_map(|routine| routine.slots.values().map(|slot| slot.align));
        match self.globals.values().map(|global| global.align).chain(slots).find(|align| !align.is_power_of_two()) {
            Some(align) => Err(format!("the alignment {align} is no power of two")),
            None => Ok(()),
        }
    }

    pub(crate) fn check_symbol<Any>(&self, routine: &Routine<Any>, symbol: Symbol) -> Result<(), String> {
        match symbol {
            Symbol::Slot(slot) => exists(routine.slots.is_valid(slot), slot),
            Symbol::Global(_) | Symbol::Routine(_) => exists(self.has_lasting_symbol(symbol), symbol),
        }
    }

    /// The type that an operation in `routine` gives.
    pub(crate) fn check_operation<Any>(
        &self,
        routine: &Routine<Any>,
        operation: &Operation,
        operands: &[Type],
    ) -> Result<Option<Type>, String> {
        match operation {
            Operation::Call(Callee::Routine(callee)) => exists(self.routines.is_valid(*callee), callee)?,
            Operation::Call(Callee::Import(import)) => exists(self.imports.is_valid(*import), import)?,
            Operation::Load(access) | Operation::Store(access) => match access.region {
                Region::Slot(slot) => self.check_symbol(routine, Symbol::Slot(slot))?,
                Region::Global(global) => self.check_symbol(routine, Symbol::Global(global))?,
                Region::Unknown | Region::Header | Region::Elements | Region::Constant => {}
            },
            _ => {}
        }
        self.check_types(operation, operands)
    }
}
