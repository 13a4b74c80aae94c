//! Saves calls in recursive code: a small routine takes in one level of itself, and the test for a base case runs in the
//! caller, before the call. Half of all the calls in a binary recursion only return.

use cranelift_entity::SecondaryMap;

use super::inline::inlinable_size;
use super::splice::inline_calls;
use crate::ir::{Callee, Effect, Operation, Position, RoutineId};
use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::quads::{BlockId, Code, Edge, Operand, Program, Quad, Routine, Terminator};

/// For all the copies together.
const MOST_COPIED_QUADS: usize = 80;
const MOST_BASE_CASE_QUADS: usize = 10;

fn callee_of(quad: &Quad) -> Option<RoutineId> {
    if let Operation::Call(Callee::Routine(callee)) = quad.operation { Some(callee) } else { None }
}

fn inline_everywhere<'a>(caller: &mut Routine, choose: impl Fn(RoutineId) -> Option<&'a Routine>) {
    for block in caller.code.order.clone() {
        if !caller.code.blocks[block].is_cold {
            inline_calls(caller, block, |quad| choose(callee_of(quad)?));
        }
    }
    caller.code.reorder();
    caller.code.is_untidy = true;
}

pub fn run(program: &mut Program, _: &Options) {
    let graph = CallGraph::new(program);
    for members in graph.components.iter().filter(|it| graph.nodes[it[0]].is_recursive && graph.nodes[it[0]].is_warm) {
        let mut stubs = SecondaryMap::<RoutineId, Option<Routine>>::new();
        for &id in members {
            let routine = &mut program.routines[id];
            let Some(size) = inlinable_size(routine) else { continue };
            stubs[id] = base_case(id, routine);
            let own_calls = graph.nodes[id].sites.iter().filter(|site| site.callee == id).count();
            if routine.slots.is_empty() && (1..=MOST_COPIED_QUADS).contains(&(own_calls * size)) {
                let original = routine.clone();
                inline_everywhere(routine, |callee| (callee == id).then_some(&original));
            }
        }
        members.iter().for_each(|&id| inline_everywhere(&mut program.routines[id], |callee| stubs[callee].as_ref()));
    }
}

/// The blocks from `block` straight to a return, if they have no effect.
fn way_out(code: &Code, block: BlockId) -> Option<Vec<BlockId>> {
    let next = |&block: &BlockId| match &code.blocks[block].terminator {
        Terminator::Jump(edge) => Some(edge.block),
        _ => None,
    };
    let blocks: Vec<_> = std::iter::successors(Some(block), next).take(3).collect();
    matches!(code.blocks[*blocks.last()?].terminator, Terminator::Return(_)).then_some(blocks)
}

/// A routine that does what this one does: it returns at once if the first test allows, and calls this one if not.
fn base_case(id: RoutineId, routine: &Routine) -> Option<Routine> {
    let (code, entry) = (&routine.code, routine.code.entry());
    let Terminator::Branch { then, otherwise, .. } = &code.blocks[entry].terminator else { return None };
    let is_light = |blocks: &Vec<BlockId>| {
        let quads = || blocks.iter().chain([&entry]).flat_map(|&block| &code.blocks[block].quads);
        quads().count() <= MOST_BASE_CASE_QUADS
            && quads().all(|quad| !matches!(quad.operation.effect(), Effect::Writes | Effect::Calls))
    };
    let side = [then, otherwise].iter().position(|edge| way_out(code, edge.block).as_ref().is_some_and(is_light))?;
    let mut stub = routine.slots.is_empty().then(|| routine.clone())?;
    let code = &mut stub.code;
    let (slow, result) = (code.new_block(None, false), stub.signature.result.map(|it| code.temporaries.push(it)));
    let arguments: Vec<Operand> = code.blocks[entry].parameters.iter().map(|&parameter| parameter.into()).collect();
    let nowhere = Position { line: 0, ..stub.position };
    code.blocks[slow].quads.push(Quad::new(Operation::Call(Callee::Routine(id)), &arguments, result, nowhere.into()));
    code.blocks[slow].terminator = Terminator::Return(result.map(Operand::from));
    *code.blocks[entry].terminator.edges_mut().nth(1 - side)? = Edge::from(slow);
    code.reorder();
    Some(stub)
}
