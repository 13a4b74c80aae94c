//! Chooses the calls to inline, from the leaves of the call graph up, so that a callee is judged once it is tidy.
//!
//! Code that runs once is left alone: there a call costs less than compiling a copy.

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rayon::prelude::*;

use super::splice::inline_calls;
use crate::ir::{Callee, Convention, Inlining, Operation, RoutineId};
use crate::optimise::analysis::calls::CallGraph;
use crate::optimise::analysis::loops::places_on_cycles;
use crate::optimise::analysis::summary::Summary;
use crate::optimise::{Context, Options, context, pipeline, run_on_routine};
use crate::quads::{Operand, Program, Quad, Routine, Terminator};

/// The largest callees that are inlined, in quadruples, by how often the call runs.
const LIMIT_ONCE: usize = 4;
const LIMIT_REPEATED: usize = 30;
const LIMIT_IN_LOOP: usize = 60;
/// For a call in a loop that is the callee's only one, so that no code is doubled. Outside a loop such a call is often
/// the slow path of a routine that should stay small.
const LIMIT_ONLY_CALL: usize = 300;
/// For a minor routine's only call: a back end has a fixed cost for each routine.
const LIMIT_MINOR_ONLY_CALL: usize = 40;
/// Each constant argument is likely to fold this much away.
const CONSTANT_BONUS: usize = 8;
/// A caller may grow by its own size and this much.
const GROWTH: usize = 1000;
/// A larger frame would cost a recursive caller too much stack.
const MOST_FRAME_BYTES: u64 = 320;

#[derive(Clone, Copy, PartialEq)]
enum Frequency {
    Once,
    Repeated,
    Recursive,
    InLoop,
}

struct Inliner<'a> {
    routines: &'a PrimaryMap<RoutineId, Routine>,
    graph: &'a CallGraph,
    /// Of each finished routine that can be inlined.
    sizes: &'a SecondaryMap<RoutineId, Option<usize>>,
}

pub fn inlinable_size(routine: &Routine) -> Option<usize> {
    let needs_frame = |terminator: &Terminator| matches!(terminator, Terminator::Try { .. } | Terminator::TailCall(..));
    let frame_bytes = routine.slots.values().fold(0_u64, |bytes, slot| bytes.saturating_add(slot.size));
    let is_barred = routine.inlining == Inlining::Never
        || routine.never_returns
        || routine.signature.convention != Convention::Internal
        || frame_bytes > MOST_FRAME_BYTES
        || routine.code.ordered_blocks().any(|(_, block)| needs_frame(&block.terminator));
    (!is_barred).then(|| routine.code.size())
}

/// Groups of routines that call only earlier groups, or back into their own component.
fn levels(graph: &CallGraph) -> Vec<Vec<RoutineId>> {
    let mut heights = vec![0; graph.components.len()];
    let mut levels = Vec::<Vec<RoutineId>>::new();
    for (number, members) in graph.components.iter().enumerate() {
        let sites = members.iter().flat_map(|&member| &graph.nodes[member].sites);
        let callees = sites.map(|site| graph.nodes[site.callee].component).filter(|&callee| callee != number);
        heights[number] = callees.map(|callee| heights[callee] + 1).max().unwrap_or(0);
        levels.resize_with(levels.len().max(heights[number] + 1), Vec::new);
        levels[heights[number]].extend(members);
    }
    levels
}

pub fn run(program: &mut Program, options: &Options) {
    let (graph, summary, headings) = (CallGraph::new(program), Summary::default(), context::headings(program));
    let context =
        Context { options, globals: &program.globals, headings: &headings, summary: &summary, is_repeated: true };
    let mut sizes = SecondaryMap::new();
    for level in levels(&graph) {
        let mut callers: Vec<_> = level.iter().map(|&id| (id, program.routines[id].take_body())).collect();
        let inliner = Inliner { routines: &program.routines, graph: &graph, sizes: &sizes };
        let majors = callers.iter().filter(|(_, caller)| !caller.code.is_minor).count();
        let batch = if majors < 2 { callers.len() } else { 1 };
        callers.par_iter_mut().with_min_len(batch).for_each(|(id, caller)| {
            // The size of a minor routine need not be exact, so its tidying can wait.
            if inliner.inline_into(*id, caller) && !caller.code.is_minor {
                pipeline::AFTER_INLINING.iter().for_each(|pass| run_on_routine(pass, caller, &context));
            }
        });
        for (id, caller) in callers {
            sizes[id] = inlinable_size(&caller).filter(|_| !graph.nodes[id].is_recursive);
            program.routines[id] = caller;
        }
    }
}

impl Inliner<'_> {
    fn inline_into(&self, id: RoutineId, caller: &mut Routine) -> bool {
        let mut budget = caller.code.size() + GROWTH;
        let (block_count, is_minor) = (caller.code.blocks.len(), caller.code.is_minor);
        for (block, is_on_cycle) in caller.code.order.clone().into_iter().zip(places_on_cycles(&caller.code)) {
            let frequency = match (is_on_cycle, self.graph.nodes[id].is_repeated) {
                _ if is_minor || caller.code.blocks[block].is_cold => Frequency::Once,
                (true, _) => Frequency::InLoop,
                _ if self.graph.nodes[id].is_recursive => Frequency::Recursive,
                (false, true) => Frequency::Repeated,
                (false, false) => Frequency::Once,
            };
            inline_calls(caller, block, |quad| {
                let (callee, size) = self.choose(quad, frequency, is_minor)?;
                budget = budget.checked_sub(size.saturating_sub(LIMIT_ONCE))?;
                Some(callee)
            });
        }
        let has_changed = caller.code.blocks.len() > block_count;
        if has_changed {
            caller.code.reorder();
            caller.code.is_untidy = caller.code.is_minor;
        }
        has_changed
    }

    fn choose(&self, call: &Quad, frequency: Frequency, is_minor_caller: bool) -> Option<(&Routine, usize)> {
        let Operation::Call(Callee::Routine(id)) = call.operation else { return None };
        let (callee, node, size) = (&self.routines[id], &self.graph.nodes[id], self.sizes[id]?);
        let constants = call.operands.iter().filter(|operand| matches!(operand, Operand::Constant(_))).count();
        let factor = if callee.inlining == Inlining::Wanted { 3 } else { 1 };
        let is_only_call = node.call_count == 1 && !node.has_unknown_callers;
        let limit = match frequency {
            _ if callee.is_cold && !is_minor_caller => 0,
            Frequency::Once if is_only_call && callee.code.is_minor && is_minor_caller => LIMIT_MINOR_ONLY_CALL,
            Frequency::Once if callee.code.order.len() > 1 => 0,
            Frequency::Once => LIMIT_ONCE + call.operands.len(),
            Frequency::InLoop if is_only_call => LIMIT_ONLY_CALL,
            Frequency::Repeated if is_only_call => factor * LIMIT_IN_LOOP,
            Frequency::Repeated => factor * LIMIT_REPEATED + CONSTANT_BONUS * constants,
            Frequency::InLoop | Frequency::Recursive => factor * LIMIT_IN_LOOP + CONSTANT_BONUS * constants,
        };
        (size <= limit).then_some((callee, size))
    }
}
