//! The passes, and the order in which each level runs them.

use super::{Context, Level, Options, loops, memory, scalar, whole};
use crate::quads::{Program, Routine};

/// Says whether it left work for `TIDY`.
pub type RoutinePass = fn(&mut Routine, &Context) -> bool;

pub enum Work {
    Program(fn(&mut Program, &Options)),
    Routine(RoutinePass),
    /// Gathers facts about the program for the passes over routines that come next.
    Summarise,
}

pub struct Pass {
    pub name: &'static str,
    pub work: Work,
}

impl Pass {
    pub fn on_routine(&self) -> Option<RoutinePass> {
        if let Work::Routine(run) = self.work { Some(run) } else { None }
    }
}

macro_rules! passes {
    ($($constant:ident = $work:ident($group:ident::$name:ident);)*) => {
        $(const $constant: &Pass = &Pass { name: stringify!($name), work: Work::$work($group::$name::run) };)*

        #[cfg(test)]
        pub const ALL: &[&Pass] = &[SUMMARISE, $($constant),*];
    };
}

const SUMMARISE: &Pass = &Pass { name: "summarise", work: Work::Summarise };

passes! {
    ACCUMULATORS = Routine(loops::accumulators);
    ARGUMENTS = Program(whole::arguments);
    CHECKS = Routine(scalar::checks);
    COLD = Routine(scalar::cold);
    DEAD_CODE = Routine(scalar::dead_code);
    DEVIRTUALISE = Program(whole::devirtualise);
    DIVISION = Routine(scalar::division);
    EXIT_VALUES = Routine(loops::exit_values);
    FLOW = Routine(scalar::flow);
    GLOBALS = Program(whole::globals);
    HEAT = Program(whole::heat);
    HOIST = Routine(loops::hoist);
    IDIOMS = Routine(loops::idioms);
    INLINE = Program(whole::inline);
    LAYOUT = Routine(scalar::layout);
    LOADS = Routine(memory::loads);
    NARROW = Routine(scalar::narrow);
    OVERFLOW = Routine(loops::overflow);
    PROMOTE = Routine(memory::promote);
    RECURSION = Program(whole::recursion);
    ROTATE = Routine(loops::rotate);
    SELECT = Routine(scalar::select);
    SIMPLIFY = Routine(scalar::simplify);
    SINK = Routine(loops::sink);
    SPLIT = Routine(memory::split);
    STATICS = Program(whole::statics);
    STORES = Routine(memory::stores);
    TAIL_CALLS = Program(whole::tail_calls);
    THREAD = Routine(scalar::thread);
    UNROLL = Routine(loops::unroll);
    UNUSED = Program(whole::unused);
    VECTORISE = Routine(loops::vectorise);
    VERSION = Routine(loops::version);
}

/// Follows each pass that asks for it.
pub const TIDY: &[&Pass] = &[SIMPLIFY, DEAD_CODE, FLOW];

/// For a routine that has just taken in its callees.
pub const AFTER_INLINING: &[&Pass] = &[SIMPLIFY, DEAD_CODE, FLOW, SPLIT, PROMOTE, THREAD, CHECKS, COLD];

pub fn passes(options: &Options) -> Vec<&'static Pass> {
    if options.level == Level::Quick {
        return vec![PROMOTE, NARROW, COLD, LAYOUT, UNUSED];
    }
    let only = |is_wanted, passes: &'static [&'static Pass]| if is_wanted { passes } else { &[] };
    [
        // Each routine by itself, to find its true size and which calls are left.
        &[PROMOTE, SPLIT, PROMOTE, THREAD, CHECKS, COLD, UNUSED][..],
        // Across calls.
        &[DEVIRTUALISE, INLINE, UNUSED, STATICS, ARGUMENTS, TAIL_CALLS, RECURSION, SIMPLIFY, DEAD_CODE],
        &[GLOBALS, SIMPLIFY, DEAD_CODE, FLOW, PROMOTE, UNUSED, HEAT],
        // Memory and loops.
        &[SUMMARISE, ROTATE, SINK, HOIST, SIMPLIFY, LOADS, CHECKS, UNROLL, PROMOTE, OVERFLOW, VERSION],
        &[HOIST, SIMPLIFY, LOADS, DEAD_CODE, STORES, EXIT_VALUES, ACCUMULATORS, CHECKS, THREAD],
        only(options.is_native(), &[SELECT]),
        only(options.has_vectors(), &[VECTORISE]),
        // Block operations name no region, so nothing may reason about memory after this.
        &[IDIOMS],
        only(options.is_native(), &[DIVISION]),
        &[NARROW, DEAD_CODE, FLOW, LAYOUT, UNUSED],
    ]
    .concat()
}
