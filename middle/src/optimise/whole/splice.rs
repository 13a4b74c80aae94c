//! Replaces calls by the callee's code.

use cranelift_entity::EntityRef;

use crate::ir::{InlineId, Operation, SlotId};
use crate::optimise::copier::copy_blocks;
use crate::quads::{BlockId, Edge, Inline, Origin, Quad, Routine, Terminator};

/// Inlines each call of a block for which `choose` gives a callee. The order is left for the caller to restore.
pub fn inline_calls<'a>(
    caller: &mut Routine,
    mut block: BlockId,
    mut choose: impl FnMut(&Quad) -> Option<&'a Routine>,
) {
    if !caller.code.blocks[block].quads.iter().any(|quad| matches!(quad.operation, Operation::Call(_))) {
        return;
    }
    for quad in std::mem::take(&mut caller.code.blocks[block].quads) {
        match choose(&quad) {
            Some(callee) => block = splice(caller, block, &quad, callee),
            None => caller.code.blocks[block].quads.push(quad),
        }
    }
}

/// Puts the callee at the end of `block`, and gives the block that goes on after it.
/// A quadruple of the callee that has no line stands for the call itself.
fn splice(caller: &mut Routine, block: BlockId, call: &Quad, callee: &Routine) -> BlockId {
    let code = &mut caller.code;
    let (handler, is_cold) = (code.blocks[block].handler, code.blocks[block].is_cold);
    let rest = code.new_block(handler, is_cold);
    code.blocks[rest].parameters.extend(call.result);
    let copies = copy_blocks(&callee.code, code);
    let enter = Terminator::Jump(Edge { block: copies[0], arguments: call.operands.to_vec() });
    code.blocks[rest].terminator = std::mem::replace(&mut code.blocks[block].terminator, enter);

    let frame = code.inlines.push(Inline { callee_name: callee.name.as_str().into(), call: call.origin });
    let move_origin = |origin: &mut Origin| {
        let inline = origin.inline.map_or(frame, |inner| InlineId::new(frame.index() + 1 + inner.index()));
        *origin = if origin.position.line == 0 { call.origin } else { Origin { inline: Some(inline), ..*origin } };
    };
    for mut inline in callee.code.inlines.values().cloned() {
        move_origin(&mut inline.call);
        code.inlines.push(inline);
    }
    let first_slot = caller.slots.len();
    callee.slots.values().for_each(|slot| _ = caller.slots.push(slot.clone()));

    for id in copies {
        let copy = &mut code.blocks[id];
        (copy.handler, copy.is_cold) = (copy.handler.or(handler), copy.is_cold || is_cold);
        copy.each_slot_mut(|slot| *slot = SlotId::new(first_slot + slot.index()));
        copy.quads.iter_mut().for_each(|quad| move_origin(&mut quad.origin));
        match &mut copy.terminator {
            Terminator::Raise(origin) => move_origin(origin),
            &mut Terminator::Return(value) => {
                let arguments = value.filter(|_| call.result.is_some()).into_iter().collect();
                copy.terminator = Terminator::Jump(Edge { block: rest, arguments });
            }
            _ => {}
        }
    }
    rest
}
