//! The optimiser: a list of passes over a whole program of quadruples.
//!
//! Every pass keeps what the program writes, and where and with which values it faults. The result depends on the
//! program and the options alone, however many threads share the work.

mod analysis;
mod context;
mod copier;
mod loops;
mod memory;
mod pipeline;
mod scalar;
mod ssa;
mod substitution;
#[cfg(test)]
mod tests;
mod whole;

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use cranelift_entity::EntityRef;
use rayon::prelude::*;

use crate::ir::RoutineId;
use crate::quads::{self, Program, Routine};
use crate::target::{Architecture, Target};
use analysis::summary::Summary;
use context::Context;
use pipeline::{Pass, RoutinePass, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// `-O0`: only what pays for itself in build time.
    Quick,
    /// `-O2`
    Full,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub level: Level,
    pub target: Target,
}

impl Options {
    fn is_native(&self) -> bool {
        self.target != Target::P_MACHINE
    }

    fn has_vectors(&self) -> bool {
        self.is_native() && self.target.architecture != Architecture::Riscv64
    }
}

/// What a watcher is told after each pass.
pub struct Progress<'a> {
    pub pass: &'a str,
    pub time: Duration,
    pub program: &'a Program,
}

pub fn optimise(program: &mut Program, options: &Options) {
    if cfg!(debug_assertions) {
        return optimise_watched(program, options, |_| {});
    }
    // A routine goes through a whole run of passes while it is in the cache.
    let passes = pipeline::passes(options);
    let are_alike = |a: &&Pass, b: &&Pass| a.on_routine().is_some() && b.on_routine().is_some();
    let mut summary = Summary::default();
    passes.chunk_by(are_alike).for_each(|run| run_passes(program, &mut summary, options, run));
}

/// Gives the same program as `optimise`, and shows it to `watch` after each of `pass_names`.
pub fn optimise_watched(program: &mut Program, options: &Options, watch: impl FnMut(Progress)) {
    run_watched(program, options, &pipeline::passes(options), watch);
}

fn run_watched(program: &mut Program, options: &Options, passes: &[&Pass], mut watch: impl FnMut(Progress)) {
    verify_in_debug_builds(program, "the translation");
    let mut summary = Summary::default();
    for (pass, name) in passes.iter().zip(distinct_names(passes)) {
        let start = Instant::now();
        run_passes(program, &mut summary, options, &[pass]);
        let time = start.elapsed();
        verify_in_debug_builds(program, &name);
        watch(Progress { pass: &name, time, program });
    }
}

/// In the order that they run. A pass that runs again is `NAME-2`, `NAME-3` and so on.
pub fn pass_names(options: &Options) -> Vec<String> {
    distinct_names(&pipeline::passes(options))
}

fn distinct_names(passes: &[&Pass]) -> Vec<String> {
    let name = |(index, pass): (usize, &&Pass)| match passes[..index].iter().filter(|p| p.name == pass.name).count() {
        0 => pass.name.to_owned(),
        earlier => format!("{}-{}", pass.name, earlier + 1),
    };
    passes.iter().enumerate().map(name).collect()
}

fn verify_in_debug_builds(program: &Program, stage: &str) {
    if cfg!(debug_assertions)
        && let Err(why) = quads::verify(program)
    {
        panic!("after {stage}, {why}");
    }
}

/// Either one pass over the program, or any number of passes over each routine.
fn run_passes(program: &mut Program, summary: &mut Summary, options: &Options, passes: &[&Pass]) {
    match passes[0].work {
        Work::Program(run) => {
            *summary = Summary::default();
            if let Err(crash) = panic::catch_unwind(AssertUnwindSafe(|| run(program, options))) {
                report_crash(&format!("in the pass {}", passes[0].name), crash);
            }
        }
        Work::Summarise => *summary = Summary::new(program),
        Work::Routine(_) => {
            let (headings, globals) = (&context::headings(program), &program.globals);
            program.routines.values_mut().into_slice().par_iter_mut().enumerate().for_each(|(index, routine)| {
                let is_repeated = summary.is_repeated[RoutineId::new(index)];
                let context = Context { options, globals, headings, summary, is_repeated };
                passes.iter().for_each(|pass| run_on_routine(pass, routine, &context));
            });
        }
    }
}

fn run_on_routine(pass: &Pass, routine: &mut Routine, context: &Context) {
    if pass.skips_minor && routine.code.is_minor {
        return;
    }
    let run: RoutinePass = pass.on_routine().expect("a run of passes works on routines");
    match panic::catch_unwind(AssertUnwindSafe(|| run(routine, context))) {
        Ok(true) => {
            routine.code.is_untidy = false;
            pipeline::TIDYING.iter().for_each(|pass| run_on_routine(pass, routine, context));
        }
        Ok(false) => {}
        Err(crash) => report_crash(&format!("in the pass {} on the routine {}", pass.name, routine.name), crash),
    }
}

fn report_crash(place: &str, crash: Box<dyn std::any::Any + Send>) -> ! {
    let message = crash.downcast_ref::<String>().map(String::as_str).or(crash.downcast_ref::<&str>().copied());
    panic!("{place}: {}", message.unwrap_or("a panic"))
}
