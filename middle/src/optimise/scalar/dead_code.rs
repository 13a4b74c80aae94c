//! Removes the quadruples, block parameters and slots that nothing with an effect depends on.

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::ir::{Effect, SlotId, Symbol};
use crate::optimise::Context;
use crate::quads::{BlockId, Code, Operand, Predecessors, Quad, Routine, Temporary};

#[derive(Clone, Copy)]
enum Source {
    Nowhere,
    Quad(BlockId, u32),
    Parameter(BlockId, u32),
}

fn has_effect(quad: &Quad) -> bool {
    matches!(quad.operation.effect(), Effect::Faults | Effect::Writes | Effect::Calls)
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let is_live = find_live(&routine.code);
    remove_dead(&mut routine.code, &is_live);
    remove_unused_slots(routine);
    false
}

pub fn find_live(code: &Code) -> Vec<bool> {
    let mut sources = vec![Source::Nowhere; code.temporaries.len()];
    let mut pending: Vec<Temporary> = code.blocks[code.entry()].parameters.clone();
    let temporaries = |operands: &'_ [Operand], pending: &mut Vec<Temporary>| {
        pending.extend(operands.iter().filter_map(|operand| operand.temporary()));
    };
    for (id, block) in code.ordered_blocks() {
        for (index, parameter) in (0..).zip(&block.parameters) {
            sources[parameter.index()] = Source::Parameter(id, index);
        }
        for (index, quad) in (0..).zip(&block.quads) {
            match quad.result {
                Some(result) if !has_effect(quad) => sources[result.index()] = Source::Quad(id, index),
                _ => temporaries(&quad.operands, &mut pending),
            }
        }
        temporaries(block.terminator.own_operands(), &mut pending);
    }
    let predecessors = Predecessors::new(code);
    let mut is_live = vec![false; code.temporaries.len()];
    while let Some(temporary) = pending.pop() {
        if std::mem::replace(&mut is_live[temporary.index()], true) {
            continue;
        }
        match sources[temporary.index()] {
            Source::Nowhere => {}
            Source::Quad(block, index) => temporaries(&code.blocks[block].quads[index as usize].operands, &mut pending),
            Source::Parameter(block, index) => {
                let edges = code.edges_into(block, &predecessors);
                pending.extend(edges.filter_map(|(_, edge)| edge.arguments[index as usize].temporary()));
            }
        }
    }
    is_live
}

fn remove_dead(code: &mut Code, is_live: &[bool]) {
    let is_kept = |temporary: &Temporary| is_live[temporary.index()];
    for &id in &code.order {
        code.blocks[id].quads.retain(|quad| quad.result.as_ref().is_none_or(is_kept) || has_effect(quad));
        let mut terminator = code.blocks[id].terminator.take();
        for edge in terminator.edges_mut() {
            let mut parameters = code.blocks[edge.block].parameters.iter();
            edge.arguments.retain(|_| parameters.next().is_some_and(is_kept));
        }
        code.blocks[id].terminator = terminator;
    }
    for &id in &code.order {
        code.blocks[id].parameters.retain(is_kept);
    }
}

fn remove_unused_slots(routine: &mut Routine) {
    if routine.slots.is_empty() {
        return;
    }
    let mut old: Vec<_> = std::mem::take(&mut routine.slots).into_iter().map(|(_, slot)| Some(slot)).collect();
    let mut numbers = vec![SlotId::new(0); old.len()];
    let mut slots = PrimaryMap::new();
    routine.code.each_symbol_mut(|symbol| {
        let Symbol::Slot(id) = symbol else { return };
        if let Some(slot) = old[id.index()].take() {
            numbers[id.index()] = slots.push(slot);
        }
        *id = numbers[id.index()];
    });
    routine.slots = slots;
}
