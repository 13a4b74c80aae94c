//! What a pass over one routine may know of the rest of the program.

use cranelift_entity::PrimaryMap;

use super::Options;
use crate::ir::{Global, GlobalId, RoutineId, Signature};
use crate::quads::Routine;

pub struct Context<'a> {
    pub options: &'a Options,
    pub globals: &'a PrimaryMap<GlobalId, Global>,
    pub headings: PrimaryMap<RoutineId, Heading>,
}

pub struct Heading {
    pub signature: Signature,
}

impl Heading {
    pub fn of(routine: &Routine) -> Heading {
        Heading { signature: routine.signature.clone() }
    }
}
