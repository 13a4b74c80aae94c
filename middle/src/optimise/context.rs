//! What a pass over one routine may know of the rest of the program.

use cranelift_entity::PrimaryMap;

use super::Options;
use super::analysis::summary::Summary;
use crate::ir::{Global, GlobalId, RoutineId, Signature};
use crate::quads::{Program, Routine};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub options: &'a Options,
    pub globals: &'a PrimaryMap<GlobalId, Global>,
    pub headings: &'a PrimaryMap<RoutineId, Heading>,
    pub summary: &'a Summary,
    /// The routine at hand is likely to run many times.
    pub is_repeated: bool,
}

pub struct Heading {
    pub signature: Signature,
    pub is_cold: bool,
}

pub fn headings(program: &Program) -> PrimaryMap<RoutineId, Heading> {
    let heading = |routine: &Routine| Heading { signature: routine.signature.clone(), is_cold: routine.is_cold };
    program.routines.values().map(heading).collect()
}
