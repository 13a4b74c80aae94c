//! What passes ask about the code. Nothing here changes what a program does.

pub mod addresses;
pub mod aliases;
pub mod calls;
pub mod definitions;
pub mod interval;
mod knowledge;
pub mod loops;
pub mod places;
pub mod ranges;
pub mod summary;

use cranelift_entity::SecondaryMap;
use rayon::prelude::*;

use crate::quads::{Code, Program, Routine, Temporary};

/// A scan is quick, so only a large program's are worth waking other threads for.
pub fn scan_routines(program: &Program) -> impl IndexedParallelIterator<Item = &Routine> {
    program.routines.values().as_slice().par_iter().with_min_len(128)
}

/// A table with room for every temporary, so that it need not grow one entry at a time.
pub fn table_for<Value: Clone + Default>(code: &Code) -> SecondaryMap<Temporary, Value> {
    let mut table = SecondaryMap::new();
    table.resize(code.temporaries.len());
    table
}
