//! Gives a busy inner loop a second version, entered when tests in front of it show that its checks pass on every trip
//! and that its stores miss what it keeps loading. The original stays as cold code, and reports any error as before.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counted::{Counter, MOST_TRIPS, Slopes, only_edge};
use super::guards::{Extent, Guards, Trip};
use super::invariants::{Memory, Touched, always_runs};
use super::{busy_loops, copy_loop};
use crate::ir::{Comparison, Effect, Fault, Operation, Region};
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Edge, Operand, Quad, Routine, Terminator};

const MOST_QUADS: usize = 120;
const FEWEST_TRIPS: u64 = 16;
const MOST_OVERLAP_TESTS: usize = 8;
/// A loop is worth its second copy if that saves one check or load in this many quadruples.
const QUADS_PER_SAVING: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// Moves in front of the loop.
    Hoist,
    /// A linear value, which the tests need for the first and last trip.
    Repeat,
    /// A check that becomes a test.
    Test,
}

struct Plan {
    slopes: Slopes,
    actions: FxHashMap<(BlockId, usize), Action>,
    /// Each hoisted load, with a store that must be shown to miss it.
    rivals: Vec<(Location, Location)>,
    savings: usize,
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    let memory = Memory::new(routine, context);
    let code = &mut routine.code;
    let mut has_changed = false;
    for this in busy_loops(code, &loops, context, MOST_QUADS) {
        let counter = Counter::find(code, &loops, this, &memory.definitions);
        let [_, written] = memory.touched(code, this);
        let planner = Planner { code, loops: &loops, this, memory: &memory, written, counter: counter.as_ref() };
        let plan = planner.plan(true).or_else(|| planner.plan(false));
        if let Some(plan) = plan.filter(|plan| plan.savings * QUADS_PER_SAVING >= this.size(code)) {
            let fallback = add_slow_version(code, &loops, this);
            let guards = Guards { code, block: loops.preheader(this), fallback, origin: routine.position.into() };
            carry_out(guards, this, counter.as_ref(), &plan);
            has_changed = true;
        }
    }
    if has_changed {
        ssa::restore(code);
    }
    has_changed
}

struct Planner<'a> {
    code: &'a Code,
    loops: &'a Loops,
    this: &'a Loop,
    memory: &'a Memory<'a>,
    written: Touched,
    counter: Option<&'a Counter>,
}

/// A range of a few values means a loop of a few trips. In a huge one, a linear value that is in range at both ends might
/// have wrapped round in between; no array is that large.
fn is_worth_testing(fault: Fault, low: Operand, high: Operand) -> bool {
    let span = low.integer().zip(high.integer()).map(|(low, high)| high.abs_diff(low));
    span.map_or(fault == Fault::Index, |span| (FEWEST_TRIPS..1 << 62).contains(&span))
}

impl Planner<'_> {
    /// Fails if it counts on testing stores that turn out not to be linear.
    fn plan(&self, tests_stores: bool) -> Option<Plan> {
        let slopes = Slopes::new(self.code, self.this, self.counter);
        let mut plan = Plan { slopes, actions: FxHashMap::default(), rivals: Vec::new(), savings: 0 };
        let (certain, mut likely) = (always_runs(self.code, self.loops, self.this), FxHashSet::default());
        let mut is_guarded = false;
        for &id in &self.this.blocks {
            if self.is_likely_to_pass(id, &likely, &plan.slopes) {
                likely.insert(id);
            }
            let mut is_index_tested = false;
            for (index, quad) in self.code.blocks[id].quads.iter().enumerate() {
                let is_safe = |location: &Location| match location.access.region {
                    _ if certain.contains(&id) => !is_guarded,
                    Region::Header => !is_guarded,
                    Region::Elements => !is_guarded && is_index_tested,
                    _ => false,
                };
                let load = self.memory.location(quad).filter(|it| quad.result.is_some() && is_safe(it));
                let action = likely.contains(&id).then(|| self.action(&mut plan, quad, load, tests_stores)).flatten();
                plan.actions.extend(action.map(|action| ((id, index), action)));
                is_index_tested |=
                    action == Some(Action::Test) && quad.operation == Operation::CheckRange(Fault::Index);
                is_guarded |= action.is_none() && plan.slopes.variants.may_guard(quad);
            }
        }
        let is_linear = |(_, store): &(Location, Location)| plan.slopes.of(store.address).is_some();
        (plan.rivals.len() <= MOST_OVERLAP_TESTS && plan.rivals.iter().all(is_linear)).then_some(plan)
    }

    /// A branch on the counter or on an invariant is often there because the checks behind it would fail.
    fn is_likely_to_pass(&self, id: BlockId, likely: &FxHashSet<BlockId>, slopes: &Slopes) -> bool {
        let depends_on_data = |parent: BlockId| {
            let tested = self.code.blocks[parent].terminator.own_operands();
            likely.contains(&parent) && tested.iter().any(|&operand| slopes.of(operand).is_none())
        };
        self.loops.latches(self.this).all(|latch| self.loops.dominators.dominates(id, latch))
            || (!self.code.blocks[id].is_cold && self.loops.dominators.parent(id).is_some_and(depends_on_data))
    }

    /// `load` is the quadruple's location, if it is a load that is safe to run early.
    fn action(&self, plan: &mut Plan, quad: &Quad, load: Option<Location>, tests_stores: bool) -> Option<Action> {
        let is_invariant = plan.slopes.variants.are_invariant(&quad.operands);
        let action = match (&quad.operation, quad.operands.as_slice()) {
            (Operation::Check(..) | Operation::CheckRange(_), _) if is_invariant => Action::Test,
            (&Operation::CheckRange(fault), &[value, low, high]) => {
                let is_fixed = plan.slopes.variants.are_invariant(&[low, high]) && is_worth_testing(fault, low, high);
                plan.slopes.of(value).filter(|_| is_fixed).map(|_| Action::Test)?
            }
            (operation, _) if is_invariant && operation.effect() == Effect::Pure => Action::Hoist,
            _ if let Some(load) = load.filter(|_| is_invariant) => {
                let stores = self.written.rivals_of(&load)?;
                if stores.iter().any(|store| !tests_stores || store.shares_root(&load)) {
                    return None;
                }
                plan.rivals.extend(stores.into_iter().map(|store| (load, store)));
                Action::Hoist
            }
            _ => plan.slopes.record(quad).map(|_| Action::Repeat)?,
        };
        if action == Action::Hoist {
            plan.slopes.variants.remove(quad);
        }
        plan.savings += usize::from(quad.operation.effect() != Effect::Pure);
        Some(action)
    }
}

/// Gives the way into it.
fn add_slow_version(code: &mut Code, loops: &Loops, this: &Loop) -> Edge {
    let copies = copy_loop(code, this);
    copies.iter().for_each(|&copy| code.blocks[copy].is_cold = true);
    let arguments = only_edge(code, loops.preheader(this)).arguments.clone();
    code.new_block_before(Edge { block: copies[0], arguments }).into()
}

fn carry_out(mut guards: Guards, this: &Loop, counter: Option<&Counter>, plan: &Plan) {
    let enter = Terminator::Jump(only_edge(guards.code, guards.block).clone());
    let mut ends = counter.map_or_else(Default::default, |counter| {
        let (last, span) = guards.count_trips(counter);
        guards.require(Comparison::Below, span, MOST_TRIPS);
        [Trip::new(counter, counter.start), Trip::new(counter, last)]
    });
    // The lowest and the highest that a linear value gets.
    let extremes = |ends: &[Trip; 2], value: Operand| {
        let [first, last] = ends.each_ref().map(|trip| trip.value(value));
        if plan.slopes.of(value) < Some(0) { (last, first) } else { (first, last) }
    };
    for &id in &this.blocks {
        for (index, quad) in std::mem::take(&mut guards.code.blocks[id].quads).into_iter().enumerate() {
            match (plan.actions.get(&(id, index)), &quad.operation, quad.operands.as_slice()) {
                (Some(Action::Hoist), ..) => guards.push(quad),
                (Some(Action::Test), &Operation::Check(comparison, _), &[a, b]) => guards.require(comparison, a, b),
                (Some(Action::Test), _, operands) => {
                    let (lowest, highest) = extremes(&ends, operands[0]);
                    guards.require(Comparison::GreaterOrEqual, lowest, operands[1]);
                    guards.require(Comparison::LessOrEqual, highest, operands[2]);
                    guards.require(Comparison::LessOrEqual, lowest, highest);
                }
                (action, ..) => {
                    ends.iter_mut().filter(|_| action.is_some()).for_each(|trip| guards.repeat(&quad, trip));
                    guards.code.blocks[id].quads.push(quad);
                }
            }
        }
    }
    for &(load, store) in &plan.rivals {
        let [load, store] =
            [load, store].map(|it| Extent { ends: extremes(&ends, it.address).into(), access: it.access });
        guards.require_apart(load, store);
    }
    guards.close(enter);
}
