//! Loops that count by one up or down to a limit, and the values in them that are linear in the counter.

use rustc_hash::FxHashMap;

use super::invariants::Variants;
use crate::ir::{Binary, Comparison, Operation, Type};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::quads::{BlockId, Code, Edge, Operand, Quad, Temporary, Terminator};

/// With fewer trips than `MOST_TRIPS` and a smaller slope than this, a linear value moves by less than 2^62.
const STEEPEST: i64 = 1 << 30;
pub const MOST_TRIPS: i64 = 1 << 31;

pub struct Counter {
    pub name: Temporary,
    /// Among the header's parameters.
    pub index: usize,
    /// 1 or -1.
    pub step: i64,
    pub start: Operand,
    /// If `start` compares so with `limit`, the last trip is the one with `limit + reach`, unless another exit is taken.
    pub comparison: Comparison,
    pub limit: Operand,
    pub reach: i64,
    pub latch: BlockId,
}

/// The one edge out of a preheader, or of any block that ends in a jump.
pub fn only_edge(code: &Code, block: BlockId) -> &Edge {
    code.blocks[block].terminator.edges().next().expect("the block ends in a jump")
}

/// The test at the end of a loop that has one latch: it goes round again if `tested` compares so with `limit`.
pub struct LoopTest {
    pub latch: BlockId,
    pub comparison: Comparison,
    pub tested: Operand,
    /// An invariant integer.
    pub limit: Operand,
}

impl LoopTest {
    pub fn find(code: &Code, loops: &Loops, this: &Loop) -> Option<LoopTest> {
        let &[latch] = loops.latches(this).collect::<Vec<_>>().as_slice() else { return None };
        let terminator = &code.blocks[latch].terminator;
        let &Terminator::Branch { comparison, operands: [a, b], ref then, .. } = terminator else { return None };
        let comparison = if then.block == this.header { comparison } else { comparison.negated() };
        let variants = Variants::new(code, this);
        let (comparison, tested, limit) =
            if variants.is_invariant(b) { (comparison, a, b) } else { (comparison.swapped(), b, a) };
        let leaves = terminator.successors().any(|target| !loops.contains(this, target));
        let is_plain = leaves && variants.is_invariant(limit) && code.operand_type(limit) == Type::I64;
        is_plain.then_some(LoopTest { latch, comparison, tested, limit })
    }
}

impl Counter {
    pub fn find(code: &Code, loops: &Loops, this: &Loop, definitions: &Definitions) -> Option<Counter> {
        let LoopTest { latch, comparison, tested, limit } = LoopTest::find(code, loops, this)?;
        let back = code.blocks[latch].terminator.edges().find(|edge| edge.block == this.header)?;
        let is_counter = |&(name, next): &(Temporary, Operand)| tested == name.into() || tested == next;
        let (index, (name, next)) = code.bindings(back).enumerate().find(|(_, binding)| is_counter(binding))?;
        let (_, step) = definitions.with_constant(Binary::Add, next).filter(|&(from, _)| from == name.into())?;
        let reach = match (comparison, step, tested == next) {
            (Comparison::LessOrEqual, 1, true) | (Comparison::GreaterOrEqual, -1, true) => 0,
            (Comparison::Less, 1, is_next) | (Comparison::Greater, -1, is_next) => -step * i64::from(is_next),
            _ => return None,
        };
        let start = only_edge(code, loops.preheader(this)).arguments[index];
        Some(Counter { name, index, step, start, comparison, limit, reach, latch })
    }

    pub fn known_trips(&self) -> Option<i64> {
        let last = self.limit.integer()?.checked_add(self.reach)?;
        last.checked_sub(self.start.integer()?)?.checked_mul(self.step)?.max(0).checked_add(1)
    }
}

/// How much each linear value changes from one trip to the next.
pub struct Slopes {
    pub variants: Variants,
    slopes: FxHashMap<Temporary, i64>,
}

impl Slopes {
    pub fn new(code: &Code, this: &Loop, counter: Option<&Counter>) -> Slopes {
        let slopes = counter.map(|counter| (counter.name, counter.step)).into_iter().collect();
        Slopes { variants: Variants::new(code, this), slopes }
    }

    /// 0 for what is invariant.
    pub fn of(&self, operand: Operand) -> Option<i64> {
        if self.variants.is_invariant(operand) { Some(0) } else { self.slopes.get(&operand.temporary()?).copied() }
    }

    /// Gives the slope of its result, if that is linear.
    pub fn record(&mut self, quad: &Quad) -> Option<i64> {
        let (&Operation::Binary(operation), &[a, b]) = (&quad.operation, quad.operands.as_slice()) else { return None };
        let slope = match operation {
            Binary::Add => self.of(a)? + self.of(b)?,
            Binary::Subtract => self.of(a)? - self.of(b)?,
            Binary::Multiply => self.of(a)?.checked_mul(b.integer()?)?,
            _ => return None,
        };
        (-STEEPEST..STEEPEST).contains(&slope).then(|| self.slopes.insert(quad.result?, slope))?;
        Some(slope)
    }
}
