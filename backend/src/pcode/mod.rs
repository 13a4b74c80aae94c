//! Quadruples to stack P-code.
//!
//! In each routine, values with one nearby use become expression trees (`trees`), the others share as few temporaries
//! as their lifetimes allow (`temporaries`), and then the trees are written out in postfix order (`emit`).

mod classic;
mod emit;
mod opcodes;
mod sources;
mod temporaries;
mod trees;

use cranelift_entity::EntityRef;
use kpa_middle::ir::{self, Symbol};
use kpa_middle::quads::Program;
use kpa_pmachine::pcode::{Global, Hooks, Instruction, Module, Opcode, Relocation};

pub use classic::{ClassicCode, em, ucode};

use crate::Error;

/// Fails only for a program that calls an external routine.
pub fn generate(program: &Program) -> Result<Module, Error> {
    let routines = program.routines.values().map(|routine| emit::routine(program, routine));
    let ir::Hooks { start, fault, unwind } = program.hooks;
    Ok(Module {
        globals: program.globals.values().map(global).collect(),
        routines: routines.collect::<Result<_, _>>()?,
        hooks: Hooks { start: start.as_u32(), fault: Some(fault.as_u32()), unwind: unwind.map(|hook| hook.as_u32()) },
    })
}

fn global(global: &ir::Global) -> Global {
    let relocation = |relocation: &ir::Relocation| Relocation {
        offset: relocation.offset,
        value: lasting_address(relocation.symbol, relocation.addend),
    };
    Global {
        name: global.name.clone(),
        size: global.size,
        bytes: global.bytes.clone(),
        relocations: global.relocations.iter().map(relocation).collect(),
    }
}

fn lasting_address(symbol: Symbol, addend: i64) -> Instruction {
    match symbol {
        Symbol::Global(global) => Instruction::new(Opcode::GlobalAddress, &[global.index() as i64, addend]),
        Symbol::Routine(routine) => Instruction::new(Opcode::RoutineValue, &[routine.index() as i64]),
        Symbol::Slot(_) => unreachable!("a slot's address belongs to one activation"),
    }
}
