//! The passes, and the order in which each level runs them.

use super::{Context, Level, Options, loops, memory, scalar, whole};
use crate::quads::{Program, Routine};

/// Says whether it left work for `TIDYING`.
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
    pub skips_minor: bool,
}

impl Pass {
    pub fn on_routine(&self) -> Option<RoutinePass> {
        if let Work::Routine(run) = self.work { Some(run) } else { None }
    }
}

macro_rules! passes {
    ($($constant:ident = $work:ident($group:ident::$name:ident), $skips_minor:expr;)*) => {
        $(const $constant: &Pass = &Pass { name: stringify!($name), work: Work::$work($group::$name::run), skips_minor: $skips_minor };)*

        #[cfg(test)]
        pub const ALL: &[&Pass] = &[SUMMARISE, SPLIT_RECORDS, $($constant),*];
    };
}

const EVERYWHERE: bool = false;
const WHERE_IT_MATTERS: bool = true;

const SUMMARISE: &Pass = &Pass { name: "summarise", work: Work::Summarise, skips_minor: EVERYWHERE };
const SPLIT_RECORDS: &Pass =
    &Pass { name: "split_records", work: Work::Routine(memory::split::run_on_records), skips_minor: WHERE_IT_MATTERS };

passes! {
    ACCUMULATORS = Routine(loops::accumulators), WHERE_IT_MATTERS;
    ARGUMENTS = Program(whole::arguments), EVERYWHERE;
    CHECKS = Routine(scalar::checks), WHERE_IT_MATTERS;
    COLD = Routine(scalar::cold), EVERYWHERE;
    DEAD_CODE = Routine(scalar::dead_code), EVERYWHERE;
    DEVIRTUALISE = Program(whole::devirtualise), EVERYWHERE;
    DIVISION = Routine(scalar::division), WHERE_IT_MATTERS;
    EXIT_VALUES = Routine(loops::exit_values), WHERE_IT_MATTERS;
    FLOW = Routine(scalar::flow), EVERYWHERE;
    GLOBALS = Program(whole::globals), EVERYWHERE;
    HEAT = Program(whole::heat), EVERYWHERE;
    HOIST = Routine(loops::hoist), WHERE_IT_MATTERS;
    IDIOMS = Routine(loops::idioms), WHERE_IT_MATTERS;
    INLINE = Program(whole::inline), EVERYWHERE;
    JAM = Routine(loops::jam), WHERE_IT_MATTERS;
    LAYOUT = Routine(scalar::layout), EVERYWHERE;
    LOADS = Routine(memory::loads), WHERE_IT_MATTERS;
    MERGE_CHECKS = Routine(scalar::merge_checks), WHERE_IT_MATTERS;
    NARROW = Routine(scalar::narrow), EVERYWHERE;
    OVERFLOW = Routine(loops::overflow), WHERE_IT_MATTERS;
    PROMOTE = Routine(memory::promote), EVERYWHERE;
    RECURSION = Program(whole::recursion), EVERYWHERE;
    ROTATE = Routine(loops::rotate), WHERE_IT_MATTERS;
    SELECT = Routine(scalar::select), WHERE_IT_MATTERS;
    SIMPLIFY = Routine(scalar::simplify), EVERYWHERE;
    SINK = Routine(loops::sink), WHERE_IT_MATTERS;
    SPILL = Routine(loops::spill), WHERE_IT_MATTERS;
    SPLIT = Routine(memory::split), WHERE_IT_MATTERS;
    STATICS = Program(whole::statics), EVERYWHERE;
    STORES = Routine(memory::stores), WHERE_IT_MATTERS;
    TAIL_CALLS = Program(whole::tail_calls), EVERYWHERE;
    THREAD = Routine(scalar::thread), WHERE_IT_MATTERS;
    TIDY = Routine(scalar::tidy), EVERYWHERE;
    UNROLL = Routine(loops::unroll), WHERE_IT_MATTERS;
    UNUSED = Program(whole::unused), EVERYWHERE;
    VECTORISE = Routine(loops::vectorise), WHERE_IT_MATTERS;
    VERSION = Routine(loops::version), WHERE_IT_MATTERS;
}

/// Follows each pass that asks for it.
pub const TIDYING: &[&Pass] = &[SIMPLIFY, DEAD_CODE, FLOW];

/// For a routine that has just taken in its callees.
pub const AFTER_INLINING: &[&Pass] = &[SIMPLIFY, DEAD_CODE, FLOW, SPLIT_RECORDS, PROMOTE, THREAD, CHECKS, COLD];

pub fn passes(options: &Options) -> Vec<&'static Pass> {
    if options.level == Level::Quick {
        return vec![PROMOTE, TIDY, NARROW, COLD, LAYOUT, UNUSED];
    }
    let only = |is_wanted, passes: &'static [&'static Pass]| if is_wanted { passes } else { &[] };
    [
        // Each routine by itself, to find its true size and which calls are left.
        &[PROMOTE, TIDY, COLD, UNUSED, HEAT, SPLIT_RECORDS, PROMOTE, THREAD, CHECKS][..],
        // Across calls.
        &[DEVIRTUALISE, INLINE, UNUSED, SPLIT, STATICS, ARGUMENTS, TAIL_CALLS, RECURSION],
        &[TIDY, GLOBALS, PROMOTE, TIDY, HEAT],
        // Memory and loops.
        &[SUMMARISE, ROTATE, SINK, HOIST, LOADS, CHECKS, UNROLL, PROMOTE, OVERFLOW],
        only(options.is_native(), &[JAM]),
        &[VERSION, HOIST, LOADS, STORES, EXIT_VALUES, ACCUMULATORS, CHECKS, THREAD],
        only(options.is_native(), &[SELECT]),
        only(options.has_vectors(), &[VECTORISE]),
        // Block operations name no region, so nothing may reason about memory after this.
        &[IDIOMS],
        only(options.is_native(), &[DIVISION, MERGE_CHECKS]),
        &[TIDY, NARROW],
        only(options.is_native(), &[SPILL]),
        &[LAYOUT, UNUSED],
    ]
    .concat()
}
