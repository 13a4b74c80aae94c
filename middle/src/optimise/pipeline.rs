//! The passes, and the order in which each level runs them.

use super::{Context, Level, Options, memory, scalar, whole};
use crate::quads::{Program, Routine};

/// Says whether it left work for `TIDY`.
pub type RoutinePass = fn(&mut Routine, &Context) -> bool;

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

macro_rules! passes {
    ($($constant:ident = $work:ident($group:ident::$name:ident);)*) => {
        $(const $constant: &Pass = &Pass { name: stringify!($name), work: Work::$work($group::$name::run) };)*

        #[cfg(test)]
        pub const ALL: &[&Pass] = &[$($constant),*];
    };
}

passes! {
    DEAD_CODE = Routine(scalar::dead_code);
    FLOW = Routine(scalar::flow);
    PROMOTE = Routine(memory::promote);
    SIMPLIFY = Routine(scalar::simplify);
    SPLIT = Routine(memory::split);
    UNUSED = Program(whole::unused);
}

/// Follows each pass that asks for it.
pub const TIDY: &[&Pass] = &[SIMPLIFY, DEAD_CODE, FLOW];

pub fn passes(options: &Options) -> Vec<&'static Pass> {
    match options.level {
        Level::Quick => vec![PROMOTE, SIMPLIFY, DEAD_CODE, FLOW, UNUSED],
        Level::Full => vec![PROMOTE, SIMPLIFY, DEAD_CODE, FLOW, SPLIT, PROMOTE, UNUSED],
    }
}
