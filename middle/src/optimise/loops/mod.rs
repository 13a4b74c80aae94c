//! Passes over loops.

pub mod accumulators;
mod counted;
pub mod exit_values;
mod guards;
pub mod hoist;
pub mod idioms;
mod invariants;
pub mod jam;
mod lanes;
mod nest;
pub mod overflow;
pub mod rotate;
pub mod sink;
pub mod spill;
mod stream;
pub mod unroll;
pub mod vectorise;
pub mod version;

use super::Context;
use super::analysis::loops::{Loop, Loops};
use crate::quads::{BlockId, Code};

/// The small innermost loops that are worth more code: they run again and again, and spend their time in themselves.
fn busy_loops<'a>(code: &Code, loops: &'a Loops, context: &Context, most_quads: usize) -> Vec<&'a Loop> {
    let is_busy = |this: &&Loop| {
        let mut blocks = this.blocks.iter().map(|&block| &code.blocks[block]);
        this.is_innermost
            && !this.has_try
            && !code.blocks[this.header].is_cold
            && (context.is_repeated || loops.around(this.header).nth(1).is_some())
            && this.size(code) <= most_quads
            && blocks.all(|block| block.is_cold || block.calls().next().is_none())
    };
    loops.all.iter().filter(is_busy).collect()
}

/// Gives the copies, the header's first. They define the same temporaries, so SSA form has to be restored.
fn copy_loop(code: &mut Code, this: &Loop) -> Vec<BlockId> {
    let copies: Vec<_> = this.blocks.iter().map(|&block| code.blocks.push(code.blocks[block].clone())).collect();
    for &copy in &copies {
        code.blocks[copy].terminator.each_successor_mut(|target| {
            *target = this.blocks.iter().position(|block| block == target).map_or(*target, |index| copies[index]);
        });
    }
    copies
}

/// Puts an empty block on a latch's way out. It passes the arguments on, so they see what is defined in it.
fn add_exit_block(code: &mut Code, latch: BlockId, header: BlockId) -> BlockId {
    let mut terminator = code.blocks[latch].terminator.take();
    let edge = terminator.edges_mut().find(|edge| edge.block != header).expect("the latch has a way out");
    let exit = code.new_block_before(edge.clone());
    *edge = exit.into();
    code.blocks[latch].terminator = terminator;
    exit
}
