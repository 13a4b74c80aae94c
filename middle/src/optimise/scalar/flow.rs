//! Tidies the flow graph: edges skip empty blocks, chains of blocks are joined, and idle handlers go.

use cranelift_entity::{EntityRef, EntitySet};
use rustc_hash::FxHashSet;

use crate::optimise::Context;
use crate::optimise::copier::compact;
use crate::optimise::substitution::Substitution;
use crate::quads::{BlockId, Code, Edge, Operand, Routine, Terminator};

/// Bounds the work on a cycle of empty blocks.
const MOST_SKIPS: usize = 16;

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    if code.order.len() > 1 {
        drop_idle_handlers(code);
        skip_empty_blocks(code);
        code.reorder();
        join_chains(code);
    }
    // The tables of later passes grow with the numbers that were ever given out.
    if code.temporaries.len() + code.blocks.len() > 3 * code.size() {
        compact(code);
    }
    false
}

fn drop_idle_handlers(code: &mut Code) {
    let raising = code.ordered_blocks().filter_map(|(_, block)| block.handler.filter(|_| block.may_raise()));
    let in_use: FxHashSet<BlockId> = raising.collect();
    for &id in &code.order {
        let block = &mut code.blocks[id];
        block.handler.take_if(|handler| !in_use.contains(handler));
        match block.terminator {
            Terminator::Try { body, handler, .. } if !in_use.contains(&handler) => {
                block.terminator = Terminator::Jump(body.into());
            }
            _ => {}
        }
    }
}

/// The blocks that only jump, and whose parameters nothing else uses.
fn find_empty_blocks(code: &Code) -> EntitySet<BlockId> {
    let mut homes = vec![None; code.temporaries.len()];
    let mut empty = EntitySet::with_capacity(code.blocks.len());
    for (id, block) in code.ordered_blocks() {
        if block.quads.is_empty() && matches!(block.terminator, Terminator::Jump(_)) {
            empty.insert(id);
            block.parameters.iter().for_each(|parameter| homes[parameter.index()] = Some(id));
        }
    }
    for (id, block) in code.ordered_blocks() {
        block.each_operand(|operand| match operand.temporary().and_then(|used| homes[used.index()]) {
            Some(home) if home != id => drop(empty.remove(home)),
            _ => {}
        });
    }
    empty
}

/// Where an edge into an empty block goes next.
fn next_edge(code: &Code, empty: &EntitySet<BlockId>, edge: &Edge) -> Option<Edge> {
    let block = &code.blocks[edge.block];
    let Terminator::Jump(next) = &block.terminator else { return None };
    let passed = |&argument: &Operand| {
        let index = block.parameters.iter().position(|&parameter| argument == parameter.into());
        index.map_or(argument, |index| edge.arguments[index])
    };
    empty
        .contains(edge.block)
        .then(|| Edge { block: next.block, arguments: next.arguments.iter().map(passed).collect() })
}

/// The edges that follow an edge through empty blocks.
fn onward(code: &Code, empty: &EntitySet<BlockId>, edge: Edge) -> impl Iterator<Item = Edge> {
    std::iter::successors(next_edge(code, empty, &edge), |edge| next_edge(code, empty, edge)).take(MOST_SKIPS)
}

fn skip_empty_blocks(code: &mut Code) {
    let empty = find_empty_blocks(code);
    for index in (0..code.order.len()).rev() {
        let id = code.order[index];
        let mut terminator = code.blocks[id].terminator.take();
        for edge in terminator.edges_mut() {
            if let Some(last) = onward(code, &empty, edge.clone()).last() {
                *edge = last;
            }
        }
        match &terminator {
            Terminator::Switch { .. } => terminator.each_successor_mut(|target| {
                let plain = onward(code, &empty, (*target).into()).take_while(|edge| edge.arguments.is_empty());
                *target = plain.last().map_or(*target, |edge| edge.block);
            }),
            Terminator::Branch { then, otherwise, .. } if then == otherwise => {
                terminator = Terminator::Jump(then.clone());
            }
            _ => {}
        }
        code.blocks[id].terminator = terminator;
    }
}

fn join_chains(code: &mut Code) {
    let mut entries = vec![0_u32; code.blocks.len()];
    for (_, block) in code.ordered_blocks() {
        block.terminator.successors().for_each(|target| entries[target.index()] += 1);
    }
    let mut substitution = Substitution::new(code);
    let mut joined = EntitySet::with_capacity(code.blocks.len());
    for &id in &code.order {
        while let Terminator::Jump(Edge { block: next_id, .. }) = code.blocks[id].terminator
            && entries[next_id.index()] == 1
            && let Ok([block, next]) = code.blocks.get_disjoint_mut([id, next_id])
        {
            if block.handler != next.handler && next.may_raise() {
                if block.may_raise() {
                    break;
                }
                block.handler = next.handler;
            }
            let jump = std::mem::replace(&mut block.terminator, next.terminator.take());
            for (&parameter, &argument) in next.parameters.iter().zip(jump.edges().flat_map(|edge| &edge.arguments)) {
                substitution.set(parameter, argument);
            }
            block.quads.append(&mut next.quads);
            joined.insert(next_id);
        }
    }
    code.order.retain(|&id| !joined.contains(id));
    substitution.apply(code);
}
