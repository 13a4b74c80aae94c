//! Range analysis: walks the dominator tree until what comes round each loop stops growing, then once more to narrow
//! it again and to note, for each quadruple, the intervals of its operands and the answer to its test.

use cranelift_entity::EntityRef;

use super::interval::Interval;
use super::knowledge::{Knowledge, interval_in};
use super::loops::has_cycle;
use crate::ir::{BlockOperation, Comparison, Operation, Region, Type, Width};
use crate::quads::{BlockId, Code, Dominators, Edge, Operand, Predecessors, Quad, Terminator};

/// No length or count in a header comes near this.
const HEADER_LIMIT: i64 = 1 << 56;
/// What a growing bound jumps to, upward and downward, in the first walks.
const HIGH_STEPS: [i64; 3] = [i32::MAX as i64, u32::MAX as i64, 4 * HEADER_LIMIT];
const LOW_STEPS: [i64; 3] = [0, i32::MIN as i64, -4 * HEADER_LIMIT];
const WALKS_WITH_STEPS: usize = 2;
/// After so many walks, nothing is assumed of what comes round a loop.
const MOST_WALKS: usize = 8;
/// A longer block is not worth a copy to save its branch.
const MOST_QUADS_AHEAD: usize = 3;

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
    starts: Vec<usize>,
    /// Holds whatever the routine returns.
    pub returned: Option<Interval>,
    /// Edges on which the answer to the branch at the end of their target is known, with their sources.
    pub decided_edges: Vec<(BlockId, Edge, bool)>,
    intervals: Vec<Interval>,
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
        Ranges { intervals: walker.knowledge.intervals, ..walker.ranges }
    }

    /// What holds of the operand everywhere.
    pub fn at_definition(&self, operand: Operand) -> Interval {
        interval_in(&self.intervals, operand)
    }

    /// One for each quadruple and one for the terminator.
    pub fn notes(&self, code: &Code, block: BlockId) -> &[Note] {
        &self.notes[self.starts[block.index()]..][..=code.blocks[block].quads.len()]
    }
}

/// What some edges bring to each parameter.
type Arrivals = Vec<Option<Interval>>;

fn join(a: Option<Interval>, b: Option<Interval>) -> Option<Interval> {
    a.into_iter().chain(b).reduce(Interval::join)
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
    /// For the target of a switch, the indices that lead there.
    cases: Vec<Option<Interval>>,
    ranges: Ranges,
}

impl<'a> Walker<'a> {
    fn new(code: &'a Code, predecessors: &'a Predecessors, dominators: &'a Dominators) -> Walker<'a> {
        let [forward, backward, assumed] = [(); 3].map(|()| vec![None; code.temporaries.len()]);
        let (knowledge, is_passed) = (Knowledge::new(code), vec![false; code.blocks.len()]);
        let ranges = Ranges {
            notes: Vec::with_capacity(code.size()),
            starts: vec![0; code.blocks.len()],
            returned: None,
            decided_edges: Vec::new(),
            intervals: Vec::new(),
        };
        let cases = vec![None; code.blocks.len()];
        Walker { code, predecessors, dominators, knowledge, forward, backward, assumed, is_passed, cases, ranges }
    }

    fn settle_loops(&mut self) {
        for walks in 0..MOST_WALKS {
            self.walk();
            if !self.widen(walks) {
                return std::mem::swap(&mut self.assumed, &mut self.backward);
            }
        }
        self.assumed.fill(Some(Interval::FULL));
    }

    /// Says whether the last walk assumed too little.
    fn widen(&mut self, walks: usize) -> bool {
        let (mut has_grown, takes_steps) = (false, walks < WALKS_WITH_STEPS);
        for index in self.code.ordered_blocks().flat_map(|(_, block)| &block.parameters).map(|it| it.index()) {
            let (Some(found), Some(used)) = (self.backward[index], join(self.forward[index], self.assumed[index]))
            else {
                continue;
            };
            let mut wider = used;
            if found.high > used.high {
                wider.high = HIGH_STEPS.into_iter().find(|&it| takes_steps && it >= found.high).unwrap_or(i64::MAX);
            }
            if found.low < used.low {
                wider.low = LOW_STEPS.into_iter().find(|&it| takes_steps && it <= found.low).unwrap_or(i64::MIN);
            }
            if wider != used {
                (self.assumed[index], has_grown) = (Some(wider), true);
            }
        }
        has_grown
    }

    fn walk(&mut self) {
        self.forward.fill(None);
        self.backward.fill(None);
        self.is_passed.fill(false);
        self.ranges.notes.clear();
        self.ranges.returned = None;
        let mut open = Vec::<(BlockId, usize)>::new();
        for &id in self.dominators.preorder() {
            while let Some((_, mark)) = open.pop_if(|(block, _)| !self.dominators.dominates(*block, id)) {
                self.knowledge.go_back(mark);
            }
            open.push((id, self.knowledge.mark()));
            self.is_passed[id.index()] = true;
            self.ranges.starts[id.index()] = self.ranges.notes.len();
            self.enter(id);
            self.code.blocks[id].quads.iter().for_each(|quad| self.quad(quad));
            self.leave(id);
        }
        self.knowledge.go_back(0);
    }

    fn is_integer(&self, operand: Operand) -> bool {
        self.code.operand_type(operand) == Type::I64
    }

    fn enter(&mut self, id: BlockId) {
        for &parameter in &self.code.blocks[id].parameters {
            let interval = join(self.forward[parameter.index()], self.assumed[parameter.index()]);
            self.knowledge.define(parameter, interval.unwrap_or(Interval::FULL));
        }
        let sources = self.predecessors.of(id);
        match (sources.first().map(|&source| &self.code.blocks[source].terminator), self.cases[id.index()]) {
            (Some(&Terminator::Branch { comparison, operands: [a, b], ref then, .. }), _)
                if sources.len() == 1 && self.is_integer(a) =>
            {
                self.knowledge.assume(if then.block == id { comparison } else { comparison.negated() }, a, b);
            }
            (Some(&Terminator::Switch { index, .. }), Some(cases)) if sources.first() == sources.last() => {
                self.knowledge.assume(Comparison::GreaterOrEqual, index, cases.low.into());
                self.knowledge.assume(Comparison::LessOrEqual, index, cases.high.into());
            }
            _ => {}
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

    fn leave(&mut self, id: BlockId) {
        let mut note = NO_NOTE;
        match &self.code.blocks[id].terminator {
            &Terminator::Branch { comparison, operands: [a, b], ref then, ref otherwise } if self.is_integer(a) => {
                note.operands = [self.knowledge.of(a), self.knowledge.of(b)];
                note.holds = self.knowledge.decide(comparison, a, b);
                for (edge, comparison) in [(then, comparison), (otherwise, comparison.negated())] {
                    if self.predecessors.of(edge.block).len() > 1 || !edge.arguments.is_empty() {
                        let mark = self.knowledge.mark();
                        self.knowledge.assume(comparison, a, b);
                        self.follow(id, edge);
                        self.knowledge.go_back(mark);
                    }
                }
            }
            &Terminator::Return(Some(value)) => {
                self.ranges.returned = join(self.ranges.returned, Some(self.knowledge.of(value)));
            }
            Terminator::Switch { table, otherwise, .. } => {
                for (index, target) in (0..).zip(table).filter(|(_, target)| *target != otherwise) {
                    self.cases[target.index()] = join(self.cases[target.index()], Some(Interval::from(index)));
                }
            }
            other => other.edges().for_each(|edge| self.follow(id, edge)),
        }
        self.ranges.notes.push(note);
    }

    /// The answer to the branch of a merge for one edge into it, if that tests nothing that the merge computes.
    fn decide_ahead(&self, edge: &Edge) -> Option<bool> {
        let target = &self.code.blocks[edge.block];
        let Terminator::Branch { comparison, operands, .. } = target.terminator else { return None };
        if target.quads.len() > MOST_QUADS_AHEAD || self.predecessors.of(edge.block).len() == 1 {
            return None;
        }
        let [a, b] = operands.map(|operand| match self.code.bindings(edge).find(|&(name, _)| operand == name.into()) {
            Some((_, argument)) => Some(argument),
            None => target.definitions().all(|name| operand != name.into()).then_some(operand),
        });
        self.knowledge.decide(comparison, a.filter(|&a| self.is_integer(a))?, b?)
    }

    fn follow(&mut self, source: BlockId, edge: &Edge) {
        if let Some(holds) = self.knowledge.keeps_differences.then(|| self.decide_ahead(edge)).flatten() {
            self.ranges.decided_edges.push((source, edge.clone(), holds));
        }
        let arrivals = if self.is_passed[edge.block.index()] { &mut self.backward } else { &mut self.forward };
        for (parameter, argument) in self.code.bindings(edge) {
            let known = &mut arrivals[parameter.index()];
            *known = join(*known, Some(self.knowledge.latest(argument)));
        }
    }
}
