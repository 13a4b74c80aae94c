//! Moves or copies the blocks in use from one routine's code into another's, with new blocks and temporaries.

use cranelift_entity::{EntityRef, PrimaryMap};

use crate::ir::Type;
use crate::quads::{Block, BlockId, Code, Operand, Temporary};

/// Gives the copies in order. They are not yet in the order of `target`; their slots and origins are still the source's.
pub fn copy_blocks(source: &Code, target: &mut Code) -> Vec<BlockId> {
    let blocks = source.ordered_blocks().map(|(id, block)| (id, block.clone()));
    add_blocks(blocks, source.blocks.len(), &source.temporaries, target)
}

/// Numbers the blocks and temporaries in order, which drops those that are no longer in use.
pub fn compact(code: &mut Code) {
    let (blocks, types) = (std::mem::take(&mut code.blocks), std::mem::take(&mut code.temporaries));
    let mut blocks: Vec<_> = blocks.into_iter().map(|(_, block)| Some(block)).collect();
    let (count, order) = (blocks.len(), std::mem::take(&mut code.order));
    code.blocks.reserve(order.len());
    code.order = add_blocks(order.iter().filter_map(|&id| Some((id, blocks[id.index()].take()?))), count, &types, code);
}

fn add_blocks(
    blocks: impl Iterator<Item = (BlockId, Block)>,
    block_count: usize,
    types: &PrimaryMap<Temporary, Type>,
    target: &mut Code,
) -> Vec<BlockId> {
    let (mut numbers, mut names) = (vec![BlockId::new(0); block_count], vec![Temporary::new(0); types.len()]);
    let mut added = Vec::new();
    for (id, block) in blocks {
        block.definitions().for_each(|name| names[name.index()] = target.temporaries.push(types[name]));
        numbers[id.index()] = target.blocks.push(block);
        added.push(numbers[id.index()]);
    }
    for &id in &added {
        let block = &mut target.blocks[id];
        let results = block.quads.iter_mut().filter_map(|quad| quad.result.as_mut());
        block.parameters.iter_mut().chain(results).for_each(|name| *name = names[name.index()]);
        block.each_operand_mut(|operand| {
            if let Operand::Temporary(name) = operand {
                *name = names[name.index()];
            }
        });
        block.terminator.each_successor_mut(|successor| *successor = numbers[successor.index()]);
        block.handler = block.handler.map(|handler| numbers[handler.index()]);
    }
    added
}
