//! Judges each global whose address does not escape by its uses. One that is never written is a constant; the stores to
//! one that is never read go; and a scalar that belongs to a routine that runs once becomes a local variable there.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rayon::prelude::*;

use crate::ir::{Access, Effect, Global, GlobalId, Operation, Region, RoutineId, Slot, Symbol};
use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::optimise::analysis::scan_routines;
use crate::optimise::analysis::summary::private_globals;
use crate::optimise::scalar::simplify::fold;
use crate::quads::{Program, Quad, Routine};

/// More would make a long main program slow to compile.
const MOST_LOCALS: usize = 64;

#[derive(Clone, Copy)]
struct Use {
    routine: RoutineId,
    is_write: bool,
    /// A load or store at the start of the global.
    access: Option<Access>,
}

fn uses_in(id: RoutineId, routine: &Routine) -> Vec<(GlobalId, Use)> {
    let mut uses = Vec::new();
    for quad in routine.code.quads().filter(|quad| matches!(quad.operation.effect(), Effect::Reads | Effect::Writes)) {
        let first_use = Use { routine: id, is_write: quad.operation.effect() == Effect::Writes, access: None };
        match quad.operation.access() {
            Some(access @ Access { region: Region::Global(global), .. }) => {
                let is_at_start = access.offset == 0 && quad.operands[0].symbol().is_some();
                uses.push((global, Use { access: is_at_start.then_some(access), ..first_use }));
            }
            Some(_) => {}
            None => uses.extend(quad.operands.iter().enumerate().filter_map(|(index, operand)| {
                let Symbol::Global(global) = operand.symbol()? else { return None };
                Some((global, Use { is_write: first_use.is_write && index == 0, ..first_use }))
            })),
        }
    }
    uses
}

pub fn run(program: &mut Program, options: &Options) {
    let (private, graph) = (private_globals(program), CallGraph::new(program));
    let found: Vec<_> = scan_routines(program)
        .enumerate()
        .flat_map_iter(|(index, routine)| uses_in(RoutineId::new(index), routine))
        .collect();
    let mut uses = SecondaryMap::<GlobalId, Vec<Use>>::new();
    found.into_iter().for_each(|(global, one)| uses[global].push(one));
    let mut is_unread = SecondaryMap::<GlobalId, bool>::new();
    let mut locals = SecondaryMap::<RoutineId, Vec<(GlobalId, Access)>>::new();
    for (id, global) in program.globals.iter_mut().filter(|(id, _)| private.contains(*id)) {
        let uses = uses[id].as_slice();
        let was_read_only = global.is_read_only;
        if !uses.iter().any(|one| one.is_write) {
            // A read-only global takes room in the executable even where it is zero.
            global.is_read_only |= global.size <= 64 || !global.bytes.is_empty() || !global.relocations.is_empty();
        } else if uses.iter().all(|one| one.is_write) {
            is_unread[id] = true;
        } else if let Use { routine, access: Some(access), .. } = uses[0]
            && uses.iter().all(|one| one.routine == routine && one.access == Some(access))
            && global.relocations.is_empty()
            && graph.nodes[routine].runs_at_most_once()
            && locals[routine].len() < MOST_LOCALS
        {
            locals[routine].push((id, access));
        }
        if is_unread[id] || global.is_read_only != was_read_only {
            uses.iter().for_each(|one| program.routines[one.routine].code.is_untidy = true);
        }
    }
    for (id, routine) in program.routines.iter_mut() {
        let is_dead = |quad: &Quad| matches!(quad.operation, Operation::Store(Access { region: Region::Global(global), .. }) if is_unread[global]);
        if routine.code.is_untidy {
            routine.code.blocks.values_mut().for_each(|block| block.quads.retain(|quad| !is_dead(quad)));
        }
        localise(routine, &locals[id], &program.globals, options);
    }
}

fn localise(
    routine: &mut Routine,
    chosen: &[(GlobalId, Access)],
    globals: &PrimaryMap<GlobalId, Global>,
    options: &Options,
) {
    let mut slots = SecondaryMap::new();
    let entry = routine.code.entry();
    for &(id, access) in chosen {
        let global = &globals[id];
        if let Some((first, _)) = fold::first_contents(global, access, options.target.is_big_endian()) {
            slots[id] = Some(routine.slots.push(Slot {
                name: Some(global.name.clone()),
                size: global.size,
                align: global.align,
            }));
            let store = Quad::new(
                Operation::Store(access),
                &[Symbol::Global(id).into(), first.into()],
                None,
                routine.position.into(),
            );
            routine.code.blocks[entry].quads.insert(0, store);
        }
    }
    if !chosen.is_empty() {
        routine.code.each_symbol_mut(|symbol| match *symbol {
            Symbol::Global(global) if let Some(slot) = slots[global] => *symbol = Symbol::Slot(slot),
            _ => {}
        });
    }
}
