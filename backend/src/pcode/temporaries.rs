//! Gives the values that need storage their P-code temporaries.
//!
//! A block's parameter shares a temporary with its arguments wherever their lifetimes allow, which removes the copy.
//! The groups that result are packed by a linear scan, because small activations keep deep recursion in the cache.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use cranelift_entity::SecondaryMap;
use kpa_middle::quads::{BlockId, Code, Predecessors, Temporary};

use super::trees::Trees;

pub struct Temporaries {
    pub numbers: SecondaryMap<Temporary, u32>,
    pub count: u32,
}

/// Stretches of the routine that do not overlap, as the end of each by its start.
/// A statement at an even position reads there, and writes at the next.
type Lifetime = BTreeMap<u32, u32>;

impl Temporaries {
    pub fn new(code: &Code, trees: &Trees) -> Temporaries {
        let mut groups = Groups { lifetimes: Liveness::new(code, trees).lifetimes(), leaders: SecondaryMap::new() };
        // Later blocks first, as the edges that close loops are the ones that run most.
        for is_cold in [false, true] {
            let blocks = code.ordered_blocks().rev().filter(|(_, block)| block.is_cold == is_cold);
            for edge in blocks.flat_map(|(_, block)| block.terminator.edges()) {
                for (&parameter, argument) in code.blocks[edge.block].parameters.iter().zip(&edge.arguments) {
                    argument.temporary().into_iter().for_each(|argument| groups.join(parameter, argument));
                }
            }
        }
        groups.pack(code)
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

    fn join(&mut self, a: Temporary, b: Temporary) {
        let mut pair = [self.leader(a), self.leader(b)];
        pair.sort_by_key(|&leader| self.lifetimes[leader].len());
        let [small, large] = pair;
        let overlaps = |(&start, &end): (&u32, &u32)| {
            self.lifetimes[large].range(..end).next_back().is_some_and(|(_, &other_end)| other_end > start)
        };
        if small != large && !self.lifetimes[small].iter().any(overlaps) {
            let stretches = std::mem::take(&mut self.lifetimes[small]);
            self.lifetimes[large].extend(stretches);
            self.leaders[small] = Some(large);
        }
    }

    fn pack(&self, code: &Code) -> Temporaries {
        let parameters = &code.blocks[code.entry()].parameters;
        let mut ranks = SecondaryMap::with_default(usize::MAX);
        parameters.iter().enumerate().for_each(|(rank, &parameter)| ranks[self.leader(parameter)] = rank);
        let hulls = self.lifetimes.iter().filter_map(|(leader, lifetime)| {
            Some((*lifetime.first_key_value()?.0, ranks[leader], *lifetime.last_key_value()?.1, leader))
        });
        // The parameters all start at 0, so they get the first numbers, in order.
        let mut hulls: Vec<_> = hulls.collect();
        hulls.sort_unstable();
        let mut packed = Temporaries { numbers: SecondaryMap::new(), count: 0 };
        let (mut in_use, mut free) = (BinaryHeap::new(), Vec::new());
        for (start, _, end, leader) in hulls {
            while let Some(&Reverse((_, number))) = in_use.peek().filter(|Reverse((end, _))| *end <= start) {
                in_use.pop();
                free.push(number);
            }
            let number = free.pop().unwrap_or(packed.count);
            packed.count = packed.count.max(number + 1);
            packed.numbers[leader] = number;
            in_use.push(Reverse((end, number)));
        }
        for temporary in code.temporaries.keys() {
            packed.numbers[temporary] = packed.numbers[self.leader(temporary)];
        }
        packed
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
    fn lifetimes(mut self) -> SecondaryMap<Temporary, Lifetime> {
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
