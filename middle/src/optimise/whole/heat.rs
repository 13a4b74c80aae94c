//! Marks as cold the routines whose speed cannot matter, so that a back end spends little on them: those that have no
//! loop and run a few times, and the library's that only cold code reaches.

use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::quads::Program;

pub fn run(program: &mut Program, _: &Options) {
    let graph = CallGraph::new(program);
    for (id, node) in &graph.nodes {
        let is_error_path = program.is_library(&program.routines[id]) && !node.is_warm;
        program.routines[id].is_cold |= is_error_path || !(node.is_repeated || node.has_cycle);
    }
}
