//! Facts about the whole program: whose address escapes, and what each routine may read and write.
//!
//! Passes over routines only remove effects and escapes, so the facts stay true until the next pass over the program.

use cranelift_entity::{EntitySet, SecondaryMap};
use rayon::prelude::*;

use super::addresses::find_escapes;
use super::aliases::Aliases;
use super::calls::CallGraph;
use super::places::Places;
use super::scan_routines;
use crate::ir::{Callee, Effect, GlobalId, HandlerKind, Operation, RoutineId, Symbol};
use crate::quads::{Program, Routine, Terminator};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: Places,
    /// On the way to a return. A handler assumes that everything was written.
    pub writes: Places,
    /// It may fail a check, raise, or end the program.
    pub may_stop: bool,
}

impl Effects {
    pub const ANY: Effects = Effects { reads: Places::ALL, writes: Places::ALL, may_stop: true };

    pub fn add(&mut self, other: Effects) {
        self.reads |= other.reads;
        self.writes |= other.writes;
        self.may_stop |= other.may_stop;
    }
}

pub struct Summary {
    /// The globals whose address does not escape.
    pub private: EntitySet<GlobalId>,
    /// Counts only those that can change, so that few share a bit.
    pub global_numbers: SecondaryMap<GlobalId, usize>,
    routines: SecondaryMap<RoutineId, Effects>,
    /// Of a call through an address or to an import.
    unknown_call: Effects,
    /// What handlers and the end of the program may read after a stop.
    pub read_after_stop: Places,
    pub is_repeated: SecondaryMap<RoutineId, bool>,
}

/// Assumes the worst of everything.
impl Default for Summary {
    fn default() -> Summary {
        Summary {
            private: EntitySet::new(),
            global_numbers: SecondaryMap::new(),
            routines: SecondaryMap::with_default(Effects::ANY),
            unknown_call: Effects::ANY,
            read_after_stop: Places::ALL,
            is_repeated: SecondaryMap::with_default(true),
        }
    }
}

pub fn private_globals(program: &Program) -> EntitySet<GlobalId> {
    let escapes = |routine: &Routine| {
        let mut symbols = Vec::new();
        find_escapes(&routine.code, |symbol| symbols.push(symbol));
        symbols
    };
    let in_code: Vec<_> = scan_routines(program).flat_map_iter(escapes).collect();
    let in_data = program.globals.values().flat_map(|global| &global.relocations).map(|relocation| relocation.symbol);
    let mut private = EntitySet::new();
    private.extend(program.globals.keys());
    for symbol in in_code.into_iter().chain(in_data) {
        if let Symbol::Global(global) = symbol {
            private.remove(global);
        }
    }
    private
}

fn catches(routine: &Routine) -> bool {
    let mut terminators = routine.code.ordered_blocks().map(|(_, block)| &block.terminator);
    terminators.any(|terminator| matches!(terminator, Terminator::Try { kind: HandlerKind::Catch, .. }))
}

impl Summary {
    pub fn new(program: &Program) -> Summary {
        let mut summary = Summary { private: private_globals(program), ..Summary::default() };
        for (number, (id, _)) in program.globals.iter().filter(|(_, global)| !global.is_read_only).enumerate() {
            summary.global_numbers[id] = number;
        }
        let own: Vec<_> = scan_routines(program).map(|routine| summary.own_effects(routine)).collect();
        program.routines.keys().zip(own).for_each(|(id, effects)| summary.routines[id] = effects);
        let graph = CallGraph::new(program);
        graph.nodes.iter().for_each(|(id, node)| summary.is_repeated[id] = node.is_repeated && node.is_warm);
        summary.add_callees(program, &graph);
        summary.add_unknown_callees(&graph);
        if !program.routines.values().any(catches) {
            let hooks = program.hooks.unwind.into_iter().chain([program.hooks.fault]);
            summary.read_after_stop = hooks.fold(Places::NONE, |reads, hook| reads | summary.routines[hook].reads);
        }
        summary
    }

    /// Leaves out what the routines that it calls do.
    fn own_effects(&self, routine: &Routine) -> Effects {
        if catches(routine) {
            return Effects::ANY;
        }
        let aliases = Aliases::new(routine, self);
        let mut effects = Effects { may_stop: routine.never_returns, ..Effects::default() };
        for (_, block) in routine.code.ordered_blocks() {
            effects.may_stop |= matches!(block.terminator, Terminator::Raise(_));
            if block.calls().any(|(callee, _)| !matches!(callee, Callee::Routine(_))) {
                effects.add(Effects { reads: Places::UNKNOWN, writes: Places::UNKNOWN, may_stop: true });
            }
            for quad in block.quads.iter().filter(|quad| !matches!(quad.operation, Operation::Call(_))) {
                match quad.operation.effect() {
                    Effect::Faults => effects.may_stop = true,
                    _ => effects.add(aliases.effects(quad)),
                }
            }
        }
        Effects { reads: effects.reads.without_slots(), writes: effects.writes.without_slots(), ..effects }
    }

    fn add_callees(&mut self, program: &Program, graph: &CallGraph) {
        for members in &graph.components {
            let mut effects = Effects::default();
            for &member in members {
                effects.add(self.routines[member]);
                graph.nodes[member].sites.iter().for_each(|site| effects.add(self.routines[site.callee]));
            }
            for &member in members {
                let writes = if program.routines[member].never_returns { Places::NONE } else { effects.writes };
                self.routines[member] = Effects { writes, ..effects };
            }
        }
    }

    fn add_unknown_callees(&mut self, graph: &CallGraph) {
        self.unknown_call = Effects { reads: Places::UNKNOWN, writes: Places::UNKNOWN, may_stop: true };
        for (id, _) in graph.nodes.iter().filter(|(_, node)| node.has_unknown_callers && node.is_below_unknown) {
            self.unknown_call.add(self.routines[id]);
        }
        for (id, _) in graph.nodes.iter().filter(|(_, node)| node.calls_unknown) {
            self.routines[id].add(self.unknown_call);
        }
    }

    /// Leaves out `read_after_stop`.
    pub fn call(&self, callee: &Callee) -> Effects {
        if let Callee::Routine(routine) = callee { self.routines[*routine] } else { self.unknown_call }
    }
}
