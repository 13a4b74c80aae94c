//! Where a call through an address has few likely targets, it tests for the small ones and calls them directly, so that
//! they can be inlined. The call through the address stays for the rest. A virtual call's targets are the routines at
//! that place of any method table; any other call's are the program's routines that it uses as values.

use rustc_hash::FxHashMap;

use crate::ir::{Callee, Comparison, Operation, Region, RoutineId, Signature, Symbol};
use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::optimise::analysis::definitions::{Definition, Definitions};
use crate::optimise::analysis::loops::places_on_cycles;
use crate::quads::{BlockId, Code, Edge, Program, Quad, Terminator};

const MOST_CANDIDATES: usize = 4;
const MOST_QUADS: usize = 40;

/// The routines at each offset of the read-only globals.
fn methods_by_offset(program: &Program) -> FxHashMap<i64, Vec<RoutineId>> {
    let mut methods = FxHashMap::<i64, Vec<RoutineId>>::default();
    for relocation in program.globals.values().filter(|global| global.is_read_only).flat_map(|it| &it.relocations) {
        if let Symbol::Routine(routine) = relocation.symbol {
            add_candidate(methods.entry(relocation.offset.cast_signed()).or_default(), routine);
        }
    }
    methods
}

/// The program's own routines whose addresses its code or its variables hold.
fn routine_values(program: &Program) -> FxHashMap<Signature, Vec<RoutineId>> {
    let variables = program.globals.values().filter(|global| !global.is_read_only);
    let mut symbols: Vec<_> = variables.flat_map(|it| &it.relocations).map(|relocation| relocation.symbol).collect();
    for routine in program.routines.values().filter(|routine| !program.is_library(routine)) {
        routine.code.each_operand(|operand| symbols.extend(operand.symbol()));
    }
    let mut values = FxHashMap::default();
    for symbol in symbols {
        if let Symbol::Routine(id) = symbol
            && !program.is_library(&program.routines[id])
        {
            add_candidate(values.entry(program.routines[id].signature.clone()).or_default(), id);
        }
    }
    values
}

/// A few more than can be used show that there are too many.
fn add_candidate(known: &mut Vec<RoutineId>, routine: RoutineId) {
    if known.len() < 4 * MOST_CANDIDATES && !known.contains(&routine) {
        known.push(routine);
    }
}

pub fn run(program: &mut Program, _: &Options) {
    let (methods, values) = (methods_by_offset(program), routine_values(program));
    if methods.is_empty() && values.is_empty() {
        return;
    }
    let graph = CallGraph::new(program);
    for (id, node) in graph.nodes.iter().filter(|(_, node)| node.calls_unknown) {
        let code = &program.routines[id].code;
        let (definitions, mut sites) = (Definitions::new(code), Vec::new());
        for ((block, contents), is_on_cycle) in code.ordered_blocks().zip(places_on_cycles(code)) {
            for (index, quad) in contents.quads.iter().enumerate() {
                if let Operation::Call(Callee::Indirect(signature)) = &quad.operation
                    && (is_on_cycle || node.is_repeated)
                    && !contents.is_cold
                    && let Some(known) = match definitions.of(quad.operands[0]) {
                        Definition::Load(access, _) if access.region == Region::Constant => {
                            methods.get(&access.offset.into())
                        }
                        _ => values.get(&**signature),
                    }
                {
                    let fits = |&it: &RoutineId| program.routines[it].signature == **signature;
                    sites.push((block, index, guesses(program, known.iter().copied().filter(fits).collect())));
                }
            }
        }
        let code = &mut program.routines[id].code;
        sites.iter().rev().for_each(|(block, index, guesses)| test_for(code, *block, *index, guesses));
        code.reorder();
    }
}

struct Guesses {
    routines: Vec<RoutineId>,
    /// No other target is likely.
    are_all: bool,
}

fn guesses(program: &Program, mut routines: Vec<RoutineId>) -> Guesses {
    routines.retain(|&id| !program.routines[id].never_returns);
    let count = routines.len();
    routines.retain(|&id| count <= MOST_CANDIDATES && program.routines[id].code.size() <= MOST_QUADS);
    Guesses { are_all: routines.len() == count, routines }
}

fn test_for(code: &mut Code, mut block: BlockId, index: usize, guesses: &Guesses) {
    if guesses.routines.is_empty() {
        return;
    }
    let handler = code.blocks[block].handler;
    let rest = code.new_block(handler, false);
    code.blocks[rest].quads = code.blocks[block].quads.split_off(index + 1);
    code.blocks[rest].terminator = code.blocks[block].terminator.take();
    let call = code.blocks[block].quads.remove(index);
    code.blocks[rest].parameters.extend(call.result);
    let finish = |code: &mut Code, block: BlockId, operation, operands: &[_]| {
        let result = call.result.map(|like| code.temporaries.push(code.temporaries[like]));
        code.blocks[block].quads.push(Quad::new(operation, operands, result, call.origin));
        let arguments = result.into_iter().map(Into::into).collect();
        code.blocks[block].terminator = Terminator::Jump(Edge { block: rest, arguments });
    };
    for &guess in &guesses.routines {
        let [direct, next] = [(); 2].map(|()| code.new_block(handler, false));
        let operands = [call.operands[0], Symbol::Routine(guess).into()];
        code.blocks[block].terminator = Terminator::branch(Comparison::Equal, operands, direct, next);
        finish(code, direct, Operation::Call(Callee::Routine(guess)), &call.operands[1..]);
        block = next;
    }
    code.blocks[block].is_cold = guesses.are_all;
    finish(code, block, call.operation.clone(), &call.operands);
}
