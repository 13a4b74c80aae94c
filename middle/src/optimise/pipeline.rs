//! The passes, and the order in which each level runs them.

use super::{Context, Level, Options, unused};
use crate::quads::{Program, Routine};

pub type RoutinePass = fn(&mut Routine, &Context);

pub enum Work {
    Program(fn(&mut Program, &Options)),
    Routine(RoutinePass),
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

const UNUSED: Pass = Pass { name: "unused", work: Work::Program(unused::run) };

pub fn passes(options: &Options) -> Vec<&'static Pass> {
    match options.level {
        Level::Quick | Level::Full => vec![&UNUSED],
    }
}
