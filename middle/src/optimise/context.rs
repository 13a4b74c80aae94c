//! What a pass over one routine may know of the rest of the program.

use cranelift_entity::PrimaryMap;

use super::Options;
use super::analysis::summary::Summary;
use crate::ir::{Global, GlobalId, RoutineId, Signature};
use crate::quads::Routine;

pub struct Context<'a> {
    pub options: &'a Options,
    pub globals: &'a PrimaryMap<GlobalId, Global>,
    pub headings: PrimaryMap<RoutineId, Heading>,
    pub summary: &'a Summary,
}

pub struct Heading {
    pub signature: Signature,
    pub is_cold: bool,
}

impl<'a> Context<'a> {
    pub fn new(
        options: &'a Options,
        globals: &'a PrimaryMap<GlobalId, Global>,
        routines: &PrimaryMap<RoutineId, Routine>,
        summary: &'a Summary,
    ) -> Context<'a> {
        let heading = |routine: &Routine| Heading { signature: routine.signature.clone(), is_cold: routine.is_cold };
        Context { options, globals, headings: routines.values().map(heading).collect(), summary }
    }
}
