//! Copies the blocks in use from one routine's code into another's, with new blocks and temporaries.

use cranelift_entity::SecondaryMap;

use crate::quads::{BlockId, Code, Operand, Temporary};

/// Gives the copies in order. They are not yet in the order of `target`; their slots and origins are still the source's.
pub fn copy_blocks(source: &Code, target: &mut Code) -> Vec<BlockId> {
    let mut blocks = SecondaryMap::with_default(source.entry());
    let mut temporaries = SecondaryMap::with_default(Temporary::from_u32(0));
    for (id, block) in source.ordered_blocks() {
        blocks[id] = target.blocks.push(block.clone());
        block.definitions().for_each(|name| temporaries[name] = target.temporaries.push(source.temporaries[name]));
    }
    let copies: Vec<BlockId> = source.order.iter().map(|&id| blocks[id]).collect();
    for &id in &copies {
        let block = &mut target.blocks[id];
        let results = block.quads.iter_mut().filter_map(|quad| quad.result.as_mut());
        block.parameters.iter_mut().chain(results).for_each(|name| *name = temporaries[*name]);
        block.each_operand_mut(|operand| {
            if let Operand::Temporary(name) = operand {
                *name = temporaries[*name];
            }
        });
        block.terminator.each_successor_mut(|successor| *successor = blocks[*successor]);
        block.handler = block.handler.map(|handler| blocks[handler]);
    }
    copies
}
