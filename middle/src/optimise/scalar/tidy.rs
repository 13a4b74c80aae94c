//! Asks for the usual tidying of a routine that is marked as wanting it.

use crate::optimise::Context;
use crate::quads::Routine;

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    std::mem::take(&mut routine.code.is_untidy)
}
