//! Marks as minor the routines whose speed is unlikely to matter, so that the passes and the back end spend little on
//! them. Those are the ones that run a few times and have no loop, and the library's that only cold code reaches.
//! One that runs a few times with loops that do not nest is a doubtful case: a program's first few count as major.

use rayon::prelude::*;

use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::optimise::analysis::loops::Loops;
use crate::optimise::analysis::scan_routines;
use crate::quads::{Program, Routine};

/// Few real programs have this much code in doubtful routines, and it takes some tens of milliseconds.
const MOST_DOUBTFUL_QUADS: usize = 10_000;
/// Only a generator writes a larger routine, and the passes that copy code would take gigabytes for it.
const MOST_QUADS: usize = 100_000;

fn has_nested_loops(routine: &Routine) -> bool {
    let loops = Loops::new(&routine.code).all;
    // Cycles that are no natural loops could be anything.
    loops.is_empty() || loops.iter().any(|this| !this.is_innermost)
}

pub fn run(program: &mut Program, _: &Options) {
    let graph = CallGraph::new(program);
    let routines = scan_routines(program).zip(graph.nodes.values().as_slice());
    let is_busy = routines.map(|(routine, node)| node.is_repeated || (node.has_cycle && has_nested_loops(routine)));
    let mut quads_left = MOST_DOUBTFUL_QUADS;
    for ((id, node), is_busy) in graph.nodes.iter().zip(is_busy.collect::<Vec<_>>()) {
        let routine = &program.routines[id];
        let is_major = match program.is_library(routine) {
            true => is_busy && node.is_warm,
            false if is_busy || !node.has_cycle => is_busy,
            false => {
                let before = quads_left;
                quads_left = before.saturating_sub(routine.code.size());
                before > 0
            }
        };
        program.routines[id].code.is_minor |= routine.is_cold || !is_major || routine.code.size() > MOST_QUADS;
    }
}
