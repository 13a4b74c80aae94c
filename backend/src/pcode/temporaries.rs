//! Gives the values that need storage their P-code temporaries.
//!
//! A block's parameter shares a temporary with its arguments wherever their lifetimes allow, which removes the copy.
//! The groups that result are packed by a linear scan, because small activations keep deep recursion in the cache.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use cranelift_entity::SecondaryMap;
use kpa_middle::quads::{BlockId, Code, Edge, Predecessors, Temporary, Terminator};

use super::trees::Trees;

pub struct Temporaries {
    pub numbers: SecondaryMap<Temporary, u32>,
    pub count: u32,
    /// For a branch, the edge (0 or 1) whose copies can be made before the test, so that it needs no jump of its own.
    pub early_edges: SecondaryMap<BlockId, Option<usize>>,
}

/// Stretches of the routine that do not overlap, as the end of each by its start.
/// A statement at an even position reads there, and writes at the next.
type Lifetime = BTreeMap<u32, u32>;

impl Temporaries {
    pub fn new(code: &Code, trees: &Trees) -> Temporaries {
        let mut liveness = Liveness::new(code, trees);
        let mut groups = Groups { lifetimes: liveness.lifetimes(), leaders: SecondaryMap::new() };
        // Later blocks first, as the edges that close loops are the ones that run most.
        for is_cold in [false, true] {
            let blocks = code.ordered_blocks().rev().filter(|(_, block)| block.is_cold == is_cold);
            for edge in blocks.flat_map(|(_, block)| block.terminator.edges()) {
                for (&parameter, argument) in code.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
                    argument.temporary().into_iter().for_each(|argument| groups.join(parameter, argument));
                }
            }
        }
        let mut early_edges = SecondaryMap::new();
        for (id, block) in code.ordered_blocks() {
            if let Terminator::Branch { then, otherwise, .. } = &block.terminator {
                let span = &liveness.spans[id];
                // The copies are wasted when the other edge is taken, which is rare for one that closes a loop.
                let pays = |edge: &Edge| liveness.spans[edge.block].start < span.end || then.block == otherwise.block;
                let mut edges = [then, otherwise].into_iter();
                early_edges[id] =
                    edges.position(|edge| pays(edge) && groups.reserve(code, edge, span.end - 2..span.end));
            }
        }
        let (numbers, count) = groups.pack(code);
        Temporaries { numbers, count, early_edges }
    }
}

struct Groups {
    /// Only a group's leader has one.
    lifetimes: SecondaryMap<Temporary, Lifetime>,
    leaders: SecondaryMap<Temporary, Option<Temporary>>,
}

impl Groups {
    fn leader(&self, mut temporary: Temporary) -> Temporary {
        while let Some(leader) = self.leaders[temporary] {
            temporary = leader;
        }
        temporary
    }

    fn is_free(&self, leader: Temporary, stretch: Range<u32>) -> bool {
        self.lifetimes[leader].range(..stretch.end).next_back().is_none_or(|(_, &end)| end <= stretch.start)
    }

    /// Makes the parameters that an edge copies to live in a stretch as well, if it has copies and all are free there.
    fn reserve(&mut self, code: &Code, edge: &Edge, stretch: Range<u32>) -> bool {
        let pairs = code.blocks[edge.block].parameters.iter().map(|&target| self.leader(target)).zip(&edge.arguments);
        let copies = pairs.filter(|(target, from)| from.temporary().is_none_or(|from| self.leader(from) != *target));
        let targets: Vec<_> = copies.map(|(target, _)| target).collect();
        let fits = !targets.is_empty() && targets.iter().all(|&target| self.is_free(target, stretch.clone()));
        for target in targets.into_iter().filter(|_| fits) {
            self.lifetimes[target].insert(stretch.start, stretch.end);
        }
        fits
    }

    fn join(&mut self, a: Temporary, b: Temporary) {
        let mut pair = [self.leader(a), self.leader(b)];
        pair.sort_by_key(|&leader| self.lifetimes[leader].len());
        let [small, large] = pair;
        if small != large && self.lifetimes[small].iter().all(|(&start, &end)| self.is_free(large, start..end)) {
            let stretches = std::mem::take(&mut self.lifetimes[small]);
            self.lifetimes[large].extend(stretches);
            self.leaders[small] = Some(large);
        }
    }

    /// The number of each temporary, and how many numbers there are.
    fn pack(&self, code: &Code) -> (SecondaryMap<Temporary, u32>, u32) {
        let parameters = &code.blocks[code.entry()].parameters;
        let mut ranks = SecondaryMap::with_default(usize::MAX);
        parameters.iter().enumerate().for_each(|(rank, &parameter)| ranks[self.leader(parameter)] = rank);
        let hulls = self.lifetimes.iter().filter_map(|(leader, lifetime)| {
            Some((*lifetime.first_key_value()?.0, ranks[leader], *lifetime.last_key_value()?.1, leader))
        });
        // The parameters all start at 0, so they get the first numbers, in order.
        let mut hulls: Vec<_> = hulls.collect();
        hulls.sort_unstable();
        let (mut numbers, mut count) = (SecondaryMap::new(), 0);
        let (mut in_use, mut free) = (BinaryHeap::new(), Vec::new());
        for (start, _, end, leader) in hulls {
            while let Some(&Reverse((_, number))) = in_use.peek().filter(|Reverse((end, _))| *end <= start) {
                in_use.pop();
                free.push(number);
            }
            let number = free.pop().unwrap_or(count);
            count = count.max(number + 1);
            numbers[leader] = number;
            in_use.push(Reverse((end, number)));
        }
        for temporary in code.temporaries.keys() {
            numbers[temporary] = numbers[self.leader(temporary)];
        }
        (numbers, count)
    }
}

#[derive(Default)]
struct Liveness {
    spans: SecondaryMap<BlockId, Range<u32>>,
    /// The blocks that lead to each block, by an edge or by a raise.
    sources: SecondaryMap<BlockId, Vec<BlockId>>,
    definitions: SecondaryMap<Temporary, Option<(BlockId, u32)>>,
    uses: Vec<(Temporary, BlockId, u32)>,
}

impl Liveness {
    fn new(code: &Code, trees: &Trees) -> Liveness {
        let predecessors = Predecessors::new(code);
        let (mut liveness, mut position) = (Liveness::default(), 0);
        for (id, block) in code.ordered_blocks() {
            liveness.sources[id].extend(predecessors.of(id));
            if let Some(handler) = block.handler {
                liveness.sources[handler].push(id);
            }
            let start = position;
            block.parameters.iter().for_each(|&parameter| liveness.definitions[parameter] = Some((id, start)));
            let mut read = |operand, at| trees.each_leaf(operand, &mut |leaf| liveness.uses.push((leaf, id, at)));
            for quad in &trees.roots[id] {
                position += 2;
                quad.operands.iter().for_each(|&operand| read(operand, position));
                if let Some(result) = quad.result {
                    liveness.definitions[result] = Some((id, position + 1));
                }
            }
            block.terminator.each_operand(|operand| read(operand, position + 2));
            position += 4;
            liveness.spans[id] = start..position;
        }
        liveness
    }

    /// Walks back from each use to the definition.
    fn lifetimes(&mut self) -> SecondaryMap<Temporary, Lifetime> {
        let mut lifetimes = SecondaryMap::<Temporary, Lifetime>::new();
        for (temporary, definition) in self.definitions.iter() {
            lifetimes[temporary].extend(definition.map(|(_, position)| (position, position + 1)));
        }
        self.uses.sort_unstable();
        let mut entered_by = SecondaryMap::<BlockId, Option<Temporary>>::new();
        let mut waiting = Vec::new();
        for &(temporary, block, position) in &self.uses {
            let (home, birth) = self.definitions[temporary].expect("a temporary is defined before it is used");
            waiting.push((block, position + 1));
            while let Some((block, end)) = waiting.pop() {
                let start = if block == home { birth } else { self.spans[block].start };
                let known = lifetimes[temporary].entry(start).or_default();
                *known = end.max(*known);
                if block != home && entered_by[block].replace(temporary) != Some(temporary) {
                    waiting.extend(self.sources[block].iter().map(|&source| (source, self.spans[source].end)));
                }
            }
        }
        lifetimes
    }
}
