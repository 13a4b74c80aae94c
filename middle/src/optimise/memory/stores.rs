//! Removes a store that a later one in its block overwrites before anything can read it.

use crate::ir::Operation;
use crate::optimise::Context;
use crate::optimise::analysis::aliases::{Aliases, Location};
use crate::optimise::analysis::definitions::Definitions;
use crate::quads::Routine;

const MOST_PENDING: usize = 16;

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let (aliases, definitions) = (Aliases::new(routine, context.summary), Definitions::new(&routine.code));
    let code = &mut routine.code;
    let mut overwritten = Vec::<Location>::new();
    for &id in &code.order {
        overwritten.clear();
        let quads = &mut code.blocks[id].quads;
        quads.reverse();
        quads.retain(|quad| {
            match (aliases.location(quad, &definitions), &quad.operation) {
                (Some(stored), Operation::Store(_)) if overwritten.iter().any(|it| it.is_same(&stored)) => {
                    return false;
                }
                (Some(stored), Operation::Store(_)) => {
                    overwritten.extend((overwritten.len() < MOST_PENDING).then_some(stored))
                }
                (Some(loaded), _) => overwritten.retain(|it| !it.may_overlap(&loaded)),
                (None, _) => {
                    let reads = aliases.effects(quad).reads;
                    overwritten.retain(|it| !it.rivals.meets(reads));
                }
            }
            true
        });
        quads.reverse();
    }
    false
}
