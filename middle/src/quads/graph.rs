//! The flow graph of a routine: predecessors, reverse postorder and dominators.

use cranelift_entity::EntityRef;

use super::{BlockId, Code};

/// For each block in use, the source of each edge into it, in the order of the blocks.
pub struct Predecessors {
    starts: Vec<u32>,
    sources: Vec<BlockId>,
}

impl Predecessors {
    pub fn new(code: &Code) -> Predecessors {
        let mut starts = vec![0; code.blocks.len() + 2];
        for (_, block) in code.ordered_blocks() {
            block.terminator.successors().for_each(|target| starts[target.index() + 2] += 1);
        }
        for index in 1..starts.len() {
            starts[index] += starts[index - 1];
        }
        let mut sources = vec![code.entry(); starts[starts.len() - 1] as usize];
        for (id, block) in code.ordered_blocks() {
            for target in block.terminator.successors() {
                let next = &mut starts[target.index() + 1];
                sources[*next as usize] = id;
                *next += 1;
            }
        }
        Predecessors { starts, sources }
    }

    #[inline]
    pub fn of(&self, block: BlockId) -> &[BlockId] {
        &self.sources[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }
}

impl Code {
    /// The blocks that the entry reaches, each before its successors but for the edges that close loops.
    /// A block's first successor comes before its others where it can.
    pub fn reverse_postorder(&self) -> Vec<BlockId> {
        let mut is_seen = vec![false; self.blocks.len()];
        let mut order = Vec::with_capacity(self.order.len());
        let ways = |block: BlockId| self.blocks[block].terminator.successors().count();
        let mut path = vec![(self.entry(), ways(self.entry()))];
        while let Some((block, ways_left)) = path.last_mut() {
            let next = ways_left.checked_sub(1).and_then(|way| self.blocks[*block].terminator.successor(way));
            let Some(next) = next else {
                order.push(*block);
                path.pop();
                continue;
            };
            *ways_left -= 1;
            if !std::mem::replace(&mut is_seen[next.index()], true) {
                path.push((next, ways(next)));
            }
        }
        order.reverse();
        order
    }
}

/// The dominator tree, by Cooper, Harvey and Kennedy's iteration over the order of the blocks.
pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    /// Each block's place in a preorder walk of the tree, and the size of its subtree.
    spans: Vec<(u32, u32)>,
    preorder: Vec<BlockId>,
}

impl Dominators {
    /// Every block in the order but the entry must have a predecessor before it.
    pub fn new(code: &Code, predecessors: &Predecessors) -> Dominators {
        let parents = immediate_dominators(code, predecessors);
        let mut spans = vec![(0, 1); code.blocks.len()];
        for &block in code.order.iter().rev() {
            if let Some(parent) = parents[block.index()] {
                spans[parent.index()].1 += spans[block.index()].1;
            }
        }
        let mut preorder = code.order.clone();
        let mut taken = vec![1; code.blocks.len()];
        for &block in &code.order {
            if let Some(parent) = parents[block.index()] {
                spans[block.index()].0 = spans[parent.index()].0 + taken[parent.index()];
                taken[parent.index()] += spans[block.index()].1;
            }
            preorder[spans[block.index()].0 as usize] = block;
        }
        Dominators { parents, spans, preorder }
    }

    /// The immediate dominator, which the entry lacks.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    /// A block dominates itself.
    #[inline]
    pub fn dominates(&self, ancestor: BlockId, block: BlockId) -> bool {
        let (start, size) = self.spans[ancestor.index()];
        self.spans[block.index()].0.wrapping_sub(start) < size
    }

    /// Each block, followed by all that it dominates. Siblings keep the order of the code.
    pub fn preorder(&self) -> &[BlockId] {
        &self.preorder
    }
}

fn immediate_dominators(code: &Code, predecessors: &Predecessors) -> Vec<Option<BlockId>> {
    const UNKNOWN: usize = usize::MAX;
    let mut places = vec![UNKNOWN; code.blocks.len()];
    for (place, block) in code.order.iter().enumerate() {
        places[block.index()] = place;
    }
    let mut parents = vec![UNKNOWN; code.order.len()];
    parents[0] = 0;
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (place, &block) in code.order.iter().enumerate().skip(1) {
            let mut common = UNKNOWN;
            // From the last predecessor back, so that the end of a long chain of tests is climbed only once.
            for source in predecessors.of(block).iter().rev() {
                let mut other = places[source.index()];
                if parents[other] == UNKNOWN {
                    continue;
                }
                while common != UNKNOWN && common != other {
                    if common > other { common = parents[common] } else { other = parents[other] }
                }
                common = other;
            }
            has_changed |= std::mem::replace(&mut parents[place], common) != common;
        }
    }
    let mut by_block = vec![None; code.blocks.len()];
    for (block, &parent) in code.order.iter().zip(&parents).skip(1) {
        by_block[block.index()] = code.order.get(parent).copied();
    }
    by_block
}
