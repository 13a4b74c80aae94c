//! Makes a global of a slot that is handed to one of the program's own routines, if its routine is never entered twice
//! at once. Its address is then a constant that can be propagated, so that nested routines reach outer variables
//! without a static link.

use cranelift_entity::SecondaryMap;

use crate::ir::{Callee, Global, SlotId, Symbol};
use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::quads::{Program, Routine};

/// Frames share their memory and globals do not.
const MOST_BYTES: u64 = 32 << 20;

fn lent_slots(program: &Program, routine: &Routine) -> Vec<SlotId> {
    let is_own = |callee: &Callee| matches!(callee, &Callee::Routine(id) if !program.is_library(&program.routines[id]));
    let calls = routine.code.ordered_blocks().flat_map(|(_, block)| block.calls()).filter(|call| is_own(call.0));
    let mut slots: Vec<_> = calls.flat_map(|(_, operands)| operands).filter_map(|operand| operand.slot()).collect();
    slots.sort_unstable();
    slots.dedup();
    slots
}

pub fn run(program: &mut Program, _: &Options) {
    let graph = CallGraph::new(program);
    let mut bytes_left = MOST_BYTES;
    for id in program.routines.keys().filter(|&id| !graph.nodes[id].may_reenter()) {
        let mut globals = SecondaryMap::new();
        for lent in lent_slots(program, &program.routines[id]) {
            let (routine, slot) = (&program.routines[id], &program.routines[id].slots[lent]);
            let Some(left) = bytes_left.checked_sub(slot.size) else { continue };
            bytes_left = left;
            let name = format!("{}.{}", routine.name, slot.name.as_deref().unwrap_or("_"));
            let (size, align, (bytes, relocations)) = (slot.size, slot.align, Default::default());
            let global = Global { name, size, align, is_read_only: false, bytes, relocations };
            globals[lent] = Some(program.globals.push(global));
        }
        if !globals.is_empty() {
            program.routines[id].code.each_symbol_mut(|symbol| match *symbol {
                Symbol::Slot(slot) if let Some(global) = globals[slot] => *symbol = Symbol::Global(global),
                _ => {}
            });
        }
    }
}
