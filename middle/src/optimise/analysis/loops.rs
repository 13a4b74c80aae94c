//! The natural loops of a routine, and how they nest.
//!
//! Exceptional edges are not part of the graph: a block that only raises lies outside the loop around its try, so a
//! loop that holds a try may do more than its blocks show.

use cranelift_entity::EntityRef;

use crate::quads::{BlockId, Code, Dominators, Predecessors, Quad, Terminator};

pub struct Loop {
    pub header: BlockId,
    /// In the order of the code, with those of inner loops.
    pub blocks: Vec<BlockId>,
    pub is_innermost: bool,
    pub has_try: bool,
    number: usize,
    parent: Option<usize>,
}

pub struct Loops {
    /// Each comes before the loops around it.
    pub all: Vec<Loop>,
    pub predecessors: Predecessors,
    pub dominators: Dominators,
    innermost: Vec<Option<usize>>,
}

/// For each place in the order, whether the block there may lie on a cycle, natural or not.
pub fn places_on_cycles(code: &Code) -> Vec<bool> {
    let mut places = vec![usize::MAX; code.blocks.len()];
    code.order.iter().enumerate().for_each(|(place, block)| places[block.index()] = place);
    let mut is_on_cycle = vec![false; code.order.len()];
    let mut earliest = usize::MAX;
    for (place, &block) in code.order.iter().enumerate().rev() {
        let targets = code.blocks[block].terminator.successors();
        earliest = targets.map(|target| places[target.index()]).fold(earliest, usize::min);
        is_on_cycle[place] = earliest <= place;
    }
    is_on_cycle
}

pub fn has_cycle(code: &Code) -> bool {
    code.order.len() > 1 && places_on_cycles(code).contains(&true)
}

impl Loops {
    pub fn new(code: &Code) -> Loops {
        let predecessors = Predecessors::new(code);
        let dominators = Dominators::new(code, &predecessors);
        let mut loops = Loops { all: Vec::new(), predecessors, dominators, innermost: vec![None; code.blocks.len()] };
        code.order.iter().rev().for_each(|&header| loops.discover(header));
        for (id, block) in code.ordered_blocks() {
            let mut next = loops.innermost[id.index()];
            while let Some(around) = next.map(|number| &mut loops.all[number]) {
                around.blocks.push(id);
                around.has_try |= matches!(block.terminator, Terminator::Try { .. });
                next = around.parent;
            }
        }
        loops
    }

    /// First gives each loop a preheader: a block that only jumps to the header, and is the only way in.
    /// Gives nothing if there is no loop.
    pub fn with_preheaders(code: &mut Code) -> Option<Loops> {
        let loops = has_cycle(code).then(|| Loops::new(code))?;
        let block_count = code.blocks.len();
        for this in &loops.all {
            let entries: Vec<_> = loops.entries(this).collect();
            if entries.len() > 1 || !matches!(code.blocks[entries[0]].terminator, Terminator::Jump(_)) {
                let preheader = code.split_edge(entries[0], this.header);
                entries[1..].iter().for_each(|&entry| code.blocks[entry].terminator.redirect(this.header, preheader));
            }
        }
        if code.blocks.len() == block_count {
            return Some(loops);
        }
        code.is_untidy = true;
        code.reorder();
        Some(Loops::new(code))
    }

    /// Adds the loop that `header` heads, if any. The loops inside it are known already.
    fn discover(&mut self, header: BlockId) {
        let sources = self.predecessors.of(header).iter().copied();
        let mut pending: Vec<_> = sources.filter(|&source| self.dominators.dominates(header, source)).collect();
        if pending.is_empty() {
            return;
        }
        let number = self.all.len();
        self.all.push(Loop { header, blocks: Vec::new(), is_innermost: true, has_try: false, number, parent: None });
        self.innermost[header.index()] = Some(number);
        while let Some(block) = pending.pop() {
            let outermost =
                std::iter::successors(self.innermost[block.index()], |&inner| self.all[inner].parent).last();
            match outermost {
                None => {
                    self.innermost[block.index()] = Some(number);
                    pending.extend(self.predecessors.of(block));
                }
                Some(inner) if inner != number => {
                    (self.all[inner].parent, self.all[number].is_innermost) = (Some(number), false);
                    pending.extend(self.predecessors.of(self.all[inner].header));
                }
                Some(_) => {}
            }
        }
    }

    /// The loops that hold the block, from the inside out. A block that is newer than the analysis is in none.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = &Loop> {
        let innermost = self.innermost.get(block.index()).copied().flatten();
        std::iter::successors(innermost, |&inner| self.all[inner].parent).map(|number| &self.all[number])
    }

    pub fn contains(&self, this: &Loop, block: BlockId) -> bool {
        self.around(block).any(|around| around.number == this.number)
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self.around(block).next().is_some_and(|around| around.header == block)
    }

    fn entries(&self, this: &Loop) -> impl Iterator<Item = BlockId> {
        self.predecessors.of(this.header).iter().copied().filter(|&source| !self.contains(this, source))
    }

    /// Only for the result of `with_preheaders`.
    pub fn preheader(&self, this: &Loop) -> BlockId {
        self.entries(this).next().expect("a loop has a way in")
    }

    /// The source of each edge back to the header.
    pub fn latches(&self, this: &Loop) -> impl Iterator<Item = BlockId> {
        self.predecessors.of(this.header).iter().copied().filter(|&source| self.contains(this, source))
    }

    /// The source and target of each way out, once.
    pub fn exits(&self, code: &Code, this: &Loop) -> Vec<(BlockId, BlockId)> {
        let ways = |&source: &BlockId| code.blocks[source].terminator.successors().map(move |target| (source, target));
        let mut exits: Vec<_> =
            this.blocks.iter().flat_map(ways).filter(|&(_, target)| !self.contains(this, target)).collect();
        exits.sort_unstable();
        exits.dedup();
        exits
    }
}

impl Loop {
    pub fn size(&self, code: &Code) -> usize {
        self.blocks.iter().map(|&block| code.blocks[block].quads.len() + 1).sum()
    }

    pub fn quads<'a>(&self, code: &'a Code) -> impl Iterator<Item = &'a Quad> {
        self.blocks.iter().flat_map(|&block| &code.blocks[block].quads)
    }
}
