//! A counted loop around one that only reads memory and sums up reals: the shape of a product of matrices.

use rustc_hash::FxHashSet;

use super::counted::{Counter, only_edge};
use super::invariants::{Memory, Variants};
use crate::ir::{Binary, Comparison, Effect, Operation, Type};
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::quads::{BlockId, Code, Edge, Operand, Quad, Temporary, Terminator};

const MOST_QUADS: usize = 60;

/// One step on the straight way through a trip of the outer loop.
pub enum Step {
    Run(Quad),
    Bind(Temporary, Operand),
    /// An invariant condition for taking this way.
    Require(Comparison, [Operand; 2]),
}

pub struct Nest {
    pub outer: Counter,
    pub inner: Counter,
    pub preheader: BlockId,
    /// Has no effect but checks, like the body. It ends by binding the inner loop's parameters.
    pub before: Vec<Step>,
    pub body: Vec<Quad>,
    pub back: Edge,
    pub after: Vec<Step>,
    /// The quadruples whose results never fall as either counter rises.
    pub rising: Vec<Quad>,
    /// Each load before `after`, with a store there that may touch the same memory.
    pub rivals: Vec<(Location, Location)>,
}

fn quads(steps: &[Step]) -> impl Iterator<Item = &Quad> {
    steps.iter().filter_map(|step| if let Step::Run(quad) = step { Some(quad) } else { None })
}

fn can_run_early(quad: &Quad) -> bool {
    matches!(quad.operation, Operation::Load(_) | Operation::Check(..) | Operation::CheckRange(_))
        || matches!(quad.operation.effect(), Effect::Pure | Effect::Guarded)
}

fn bind(code: &Code, edge: &Edge) -> impl Iterator<Item = Step> {
    code.bindings(edge).map(|(name, value)| Step::Bind(name, value))
}

/// From the start of one block to the start of another that it dominates.
fn way_to(code: &Code, loops: &Loops, variants: &Variants, mut block: BlockId, goal: BlockId) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    while block != goal {
        let terminator = &code.blocks[block].terminator;
        let leads_on = |edge: &&Edge| {
            edge.block != block
                && loops.dominators.dominates(block, edge.block)
                && loops.dominators.dominates(edge.block, goal)
        };
        let edge = terminator.edges().find(leads_on)?;
        steps.extend(code.blocks[block].quads.iter().cloned().map(Step::Run));
        if let &Terminator::Branch { comparison, operands, ref then, .. } = terminator {
            let is_plain = variants.are_invariant(&operands) && code.operand_type(operands[0]) == Type::I64;
            steps.push(
                is_plain
                    .then(|| Step::Require(if then == edge { comparison } else { comparison.negated() }, operands))?,
            );
        }
        steps.extend(bind(code, edge));
        block = edge.block;
    }
    Some(steps)
}

/// Along an edge and further jumps, to the end of `latch`.
fn way_from<'a>(code: &'a Code, mut edge: &'a Edge, latch: BlockId) -> Option<Vec<Step>> {
    let mut steps = Vec::new();
    loop {
        steps.extend(bind(code, edge).chain(code.blocks[edge.block].quads.iter().cloned().map(Step::Run)));
        match code.blocks[edge.block].terminator {
            _ if edge.block == latch => return Some(steps),
            Terminator::Jump(_) if steps.len() < MOST_QUADS => edge = only_edge(code, edge.block),
            _ => return None,
        }
    }
}

impl Nest {
    pub fn find(code: &Code, loops: &Loops, this: &Loop, memory: &Memory) -> Option<Nest> {
        let (around, block) = (loops.around(this.header).nth(1)?, &code.blocks[this.header]);
        let is_real = |&name: &Temporary| matches!(code.temporaries[name], Type::F32 | Type::F64);
        let is_plain = |&id: &BlockId| code.blocks[id].handler.is_none() && code.blocks[id].calls().next().is_none();
        if this.blocks.len() > 1
            || !block.parameters.iter().any(is_real)
            || around.size(code) > MOST_QUADS
            || !around
                .blocks
                .iter()
                .all(|id| is_plain(id) && (*id == this.header || *id == around.header || !loops.is_header(*id)))
            || code.blocks[around.header].parameters.len() > 1
        {
            return None;
        }
        let find = |this| Counter::find(code, loops, this, &memory.definitions).filter(|counter| counter.step == 1);
        let (outer, inner, variants) = (find(around)?, find(this)?, Variants::new(code, around));
        let edge = |is_back| block.terminator.edges().find(|edge| (edge.block == this.header) == is_back);
        let before = way_to(code, loops, &variants, around.header, this.header)?;
        let after = way_from(code, edge(false).filter(|it| loops.contains(around, it.block))?, outer.latch)?;
        let (body, back, preheader) = (block.quads.clone(), edge(true)?.clone(), loops.preheader(around));
        let mut nest =
            Nest { outer, inner, preheader, before, body, back, after, rising: Vec::new(), rivals: Vec::new() };
        let is_regular =
            variants.are_invariant(&[nest.inner.start, nest.inner.limit]) && nest.early().all(can_run_early);
        (is_regular && nest.find_rivals(memory, &variants)).then_some(nest)
    }

    fn early(&self) -> impl Iterator<Item = &Quad> {
        quads(&self.before).chain(&self.body)
    }

    /// Says whether the extent of each can be computed.
    fn find_rivals(&mut self, memory: &Memory, variants: &Variants) -> bool {
        let mut rising = FxHashSet::<Operand>::from_iter([self.outer.name.into(), self.inner.name.into()]);
        let rises = |rising: &FxHashSet<_>, value| variants.is_invariant(value) || rising.contains(&value);
        let gives_rising = |quad: &&Quad| {
            let holds = match (&quad.operation, quad.operands.as_slice()) {
                (Operation::Binary(Binary::Add), &[a, b]) => rises(&rising, a) && rises(&rising, b),
                (Operation::Binary(Binary::Multiply), &[a, b]) => rises(&rising, a) && b.integer() > Some(0),
                _ => false,
            };
            holds && quad.result.is_some_and(|result| rising.insert(result.into()))
        };
        self.rising = self.early().chain(quads(&self.after)).filter(gives_rising).cloned().collect();
        let loads: Vec<_> = self.early().filter_map(|quad| memory.location(quad)).collect();
        for writer in quads(&self.after).filter(|quad| quad.operation.effect() == Effect::Writes) {
            let Some(store) = memory.location(writer) else { return false };
            self.rivals.extend(loads.iter().filter(|load| load.may_share_memory(&store)).map(|&load| (load, store)));
        }
        self.rivals.iter().all(|(load, store)| rises(&rising, load.address) && rises(&rising, store.address))
    }
}
