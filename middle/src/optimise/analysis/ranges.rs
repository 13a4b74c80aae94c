//! Range analysis: walks the dominator tree until what comes round each loop stops growing, then once more to narrow
//! it again and to note, for each quadruple, the intervals of its operands and the answer to its test.

use cranelift_entity::EntityRef;

use super::interval::Interval;
use super::knowledge::Knowledge;
use super::loops::has_cycle;
use crate::ir::{BlockOperation, Comparison, Operation, Region, Type, Width};
use crate::quads::{Block, BlockId, Code, Dominators, Edge, Operand, Predecessors, Quad, Terminator};

/// No length or count in a header comes near this.
const HEADER_LIMIT: i64 = 1 << 56;
/// What a growing bound jumps to, upward and downward, in the first walks.
const HIGH_STEPS: [i64; 3] = [i32::MAX as i64, u32::MAX as i64, 4 * HEADER_LIMIT];
const LOW_STEPS: [i64; 3] = [0, i32::MIN as i64, -4 * HEADER_LIMIT];
const WALKS_WITH_STEPS: usize = 3;
/// After so many walks, nothing is assumed of what comes round a loop.
const MOST_WALKS: usize = 8;

#[derive(Clone, Copy)]
pub struct Note {
    /// The first two.
    pub operands: [Interval; 2],
    pub result: Interval,
    /// The answer to a comparison or branch, or whether a check passes.
    pub holds: Option<bool>,
}

const NO_NOTE: Note = Note { operands: [Interval::FULL; 2], result: Interval::FULL, holds: None };

pub struct Ranges {
    notes: Vec<Note>,
    starts: Vec<Option<usize>>,
}

impl Ranges {
    pub fn new(code: &Code) -> Ranges {
        let predecessors = Predecessors::new(code);
        let dominators = Dominators::new(code, &predecessors);
        let mut walker = Walker::new(code, &predecessors, &dominators);
        if has_cycle(code) {
            walker.settle_loops();
        }
        walker.knowledge.keeps_differences = true;
        walker.walk();
        walker.ranges
    }

    /// One for each quadruple and one for the terminator; none if the block never runs.
    pub fn notes(&self, code: &Code, block: BlockId) -> Option<&[Note]> {
        Some(&self.notes[self.starts[block.index()]?..][..=code.blocks[block].quads.len()])
    }
}

/// What some edges bring: an interval for each parameter, and which blocks they reach.
#[derive(Clone)]
struct Arrivals {
    intervals: Vec<Option<Interval>>,
    is_reached: Vec<bool>,
}

fn join(a: Option<Interval>, b: Option<Interval>) -> Option<Interval> {
    a.into_iter().chain(b).reduce(Interval::join)
}

impl Arrivals {
    fn clear(&mut self) {
        self.intervals.fill(None);
        self.is_reached.fill(false);
    }
}

struct Walker<'a> {
    code: &'a Code,
    predecessors: &'a Predecessors,
    dominators: &'a Dominators,
    knowledge: Knowledge,
    forward: Arrivals,
    backward: Arrivals,
    /// What the edges that close loops are taken to bring.
    assumed: Arrivals,
    is_passed: Vec<bool>,
    ranges: Ranges,
}

impl<'a> Walker<'a> {
    fn new(code: &'a Code, predecessors: &'a Predecessors, dominators: &'a Dominators) -> Walker<'a> {
        let is_passed = vec![false; code.blocks.len()];
        let none = Arrivals { intervals: vec![None; code.temporaries.len()], is_reached: is_passed.clone() };
        let ranges = Ranges { notes: Vec::with_capacity(code.size()), starts: vec![None; code.blocks.len()] };
        let (knowledge, forward, backward, assumed) = (Knowledge::new(code), none.clone(), none.clone(), none);
        Walker { code, predecessors, dominators, knowledge, forward, backward, assumed, is_passed, ranges }
    }

    fn settle_loops(&mut self) {
        for walks in 0..MOST_WALKS {
            self.walk();
            if !self.widen(walks < WALKS_WITH_STEPS) {
                return std::mem::swap(&mut self.assumed, &mut self.backward);
            }
        }
        self.assumed.intervals.fill(Some(Interval::FULL));
        self.assumed.is_reached.fill(true);
    }

    /// Says whether the last walk assumed too little.
    fn widen(&mut self, takes_steps: bool) -> bool {
        let mut has_grown = false;
        for (id, block) in self.code.ordered_blocks().filter(|(id, _)| self.backward.is_reached[id.index()]) {
            let was_reached = std::mem::replace(&mut self.assumed.is_reached[id.index()], true);
            has_grown |= !was_reached && !self.forward.is_reached[id.index()];
            for index in block.parameters.iter().map(|parameter| parameter.index()) {
                let Some(found) = self.backward.intervals[index] else { continue };
                let used = join(self.forward.intervals[index], self.assumed.intervals[index]);
                if used.is_some_and(|used| found.is_within(used)) {
                    continue;
                }
                let mut wider = used.unwrap_or(found);
                if found.high > wider.high {
                    wider.high = HIGH_STEPS.into_iter().find(|&it| takes_steps && it >= found.high).unwrap_or(i64::MAX);
                }
                if found.low < wider.low {
                    wider.low = LOW_STEPS.into_iter().find(|&it| takes_steps && it <= found.low).unwrap_or(i64::MIN);
                }
                (self.assumed.intervals[index], has_grown) = (Some(wider), true);
            }
        }
        has_grown
    }

    fn walk(&mut self) {
        self.forward.clear();
        self.backward.clear();
        self.is_passed.fill(false);
        self.ranges.notes.clear();
        self.forward.is_reached[self.code.entry().index()] = true;
        let mut open = Vec::<(BlockId, usize)>::new();
        for &id in self.dominators.preorder() {
            while let Some((_, mark)) = open.pop_if(|(block, _)| !self.dominators.dominates(*block, id)) {
                self.knowledge.go_back(mark);
            }
            self.is_passed[id.index()] = true;
            let is_reached = self.forward.is_reached[id.index()] || self.assumed.is_reached[id.index()];
            self.ranges.starts[id.index()] = is_reached.then_some(self.ranges.notes.len());
            if is_reached {
                open.push((id, self.knowledge.mark()));
                self.enter(id);
                self.code.blocks[id].quads.iter().for_each(|quad| self.quad(quad));
                self.leave(&self.code.blocks[id]);
            }
        }
        self.knowledge.go_back(0);
    }

    fn is_integer(&self, operand: Operand) -> bool {
        self.code.operand_type(operand) == Type::I64
    }

    fn enter(&mut self, id: BlockId) {
        for &parameter in &self.code.blocks[id].parameters {
            let interval = join(self.forward.intervals[parameter.index()], self.assumed.intervals[parameter.index()]);
            self.knowledge.define(parameter, interval.unwrap_or(Interval::FULL));
        }
        if let &[source] = self.predecessors.of(id)
            && let &Terminator::Branch { comparison, operands: [a, b], ref then, .. } =
                &self.code.blocks[source].terminator
            && self.is_integer(a)
        {
            self.knowledge.assume(if then.block == id { comparison } else { comparison.negated() }, a, b);
        }
    }

    fn quad(&mut self, quad: &Quad) {
        let interval = |index| quad.operands.get(index).map_or(Interval::FULL, |&operand| self.knowledge.of(operand));
        let operands @ [a, b] = [interval(0), interval(1)];
        let holds = self.test(quad);
        let result = match quad.operation {
            Operation::Copy => a,
            Operation::Unary(operation) => Interval::unary(operation, a),
            Operation::Binary(operation) => Interval::binary(operation, a, b),
            Operation::Checked(operation) if operation.is_unsigned() => Interval::binary(operation.unchecked(), a, b),
            Operation::Checked(operation) => Interval::clamped(Interval::bounds(operation.unchecked(), a, b)),
            Operation::Compare(_) => holds.map_or(Interval::TRUTH, |holds| i64::from(holds).into()),
            Operation::Select => b.join(self.knowledge.of(quad.operands[2])),
            Operation::Load(access) if access.region == Region::Header && access.width == Width::I64 => {
                Interval { low: -HEADER_LIMIT, high: HEADER_LIMIT }
            }
            Operation::Load(access) => access.width.into(),
            Operation::Block(BlockOperation::Compare) => Interval { low: -1, high: 1 },
            Operation::Block(BlockOperation::Search) => Interval { low: -1, high: HEADER_LIMIT },
            Operation::Set(..) => Interval::TRUTH,
            _ => Interval::FULL,
        };
        if let Some(temporary) = quad.result {
            self.knowledge.define(temporary, result);
        }
        self.ranges.notes.push(Note { operands, result, holds });
    }

    /// Answers the quadruple's test, and learns from a check that it passed.
    fn test(&mut self, quad: &Quad) -> Option<bool> {
        let mut check = |comparison, a, b| {
            let holds = self.knowledge.decide(comparison, a, b);
            self.knowledge.assume(comparison, a, b);
            holds
        };
        match (&quad.operation, quad.operands.as_slice()) {
            (&Operation::Check(comparison, _), &[a, b]) => check(comparison, a, b),
            (Operation::CheckRange(_), &[value, low, high]) => {
                let sides =
                    [check(Comparison::GreaterOrEqual, value, low), check(Comparison::LessOrEqual, value, high)];
                (sides == [Some(true); 2]).then_some(true)
            }
            (&Operation::Compare(comparison), &[a, b]) if self.is_integer(a) => self.knowledge.decide(comparison, a, b),
            _ => None,
        }
    }

    fn leave(&mut self, block: &Block) {
        let mut note = NO_NOTE;
        match &block.terminator {
            &Terminator::Branch { comparison, operands: [a, b], ref then, ref otherwise } if self.is_integer(a) => {
                note.operands = [self.knowledge.of(a), self.knowledge.of(b)];
                note.holds = self.knowledge.decide(comparison, a, b);
                for (edge, comparison, answer) in [(then, comparison, true), (otherwise, comparison.negated(), false)] {
                    if note.holds != Some(!answer) {
                        let mark = self.knowledge.mark();
                        if !edge.arguments.is_empty() {
                            self.knowledge.assume(comparison, a, b);
                        }
                        self.follow(edge);
                        self.knowledge.go_back(mark);
                    }
                }
            }
            Terminator::Jump(_) | Terminator::Branch { .. } => {
                block.terminator.edges().for_each(|edge| self.follow(edge))
            }
            other => other.successors().for_each(|target| self.follow(&target.into())),
        }
        self.ranges.notes.push(note);
    }

    fn follow(&mut self, edge: &Edge) {
        let arrivals = if self.is_passed[edge.block.index()] { &mut self.backward } else { &mut self.forward };
        arrivals.is_reached[edge.block.index()] = true;
        for (parameter, argument) in self.code.bindings(edge) {
            let known = &mut arrivals.intervals[parameter.index()];
            *known = join(*known, Some(self.knowledge.latest(argument)));
        }
    }
}
