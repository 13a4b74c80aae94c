//! What is known of the integers at one point of a routine: an interval for each, whether it can be 0, and bounds on
//! the differences of those that were compared. Branches and checks add to it, and it can go back to an earlier point.

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::definitions::{Definition, Definitions};
use super::interval::Interval;
use crate::ir::{Binary, Checked, Comparison, Constant, Unary};
use crate::quads::{Code, Operand, Temporary};

/// How many definitions a narrower interval is traced back through.
const DEPTH: u32 = 2;

enum Undo {
    Interval(Temporary, Interval),
    NotZero(Temporary),
    Difference([Temporary; 2], Option<Interval>),
}

pub struct Knowledge {
    definitions: Definitions,
    pub intervals: Vec<Interval>,
    is_not_zero: Vec<bool>,
    /// The first minus the second, where the ends of the interval stand for no bound.
    differences: FxHashMap<[Temporary; 2], Interval>,
    /// Differences take time, and only answers depend on them.
    pub keeps_differences: bool,
    log: Vec<Undo>,
}

#[inline]
pub fn interval_in(intervals: &[Interval], operand: Operand) -> Interval {
    match operand {
        Operand::Temporary(temporary) => intervals[temporary.index()],
        Operand::Constant(Constant::Integer(value)) => value.into(),
        Operand::Constant(_) => Interval::FULL,
    }
}

impl Knowledge {
    pub fn new(code: &Code) -> Knowledge {
        Knowledge {
            definitions: Definitions::new(code),
            intervals: vec![Interval::FULL; code.temporaries.len()],
            is_not_zero: vec![false; code.temporaries.len()],
            differences: FxHashMap::default(),
            keeps_differences: false,
            log: Vec::new(),
        }
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn go_back(&mut self, mark: usize) {
        for undo in self.log.drain(mark..).rev() {
            match undo {
                Undo::Interval(temporary, interval) => self.intervals[temporary.index()] = interval,
                Undo::NotZero(temporary) => self.is_not_zero[temporary.index()] = false,
                Undo::Difference(pair, Some(interval)) => drop(self.differences.insert(pair, interval)),
                Undo::Difference(pair, None) => drop(self.differences.remove(&pair)),
            }
        }
    }

    pub fn define(&mut self, temporary: Temporary, interval: Interval) {
        self.intervals[temporary.index()] = interval;
    }

    #[inline]
    pub fn of(&self, operand: Operand) -> Interval {
        interval_in(&self.intervals, operand)
    }

    /// Takes in what was learned, since its definition, of the operand that it adds a constant to.
    pub fn latest(&self, operand: Operand) -> Interval {
        let (root, offset) = self.as_exact_sum(operand);
        self.of(operand).meet(Interval::binary(Binary::Add, self.of(root), offset.into()))
    }

    /// `operand` as something plus a constant, with no overflow.
    fn as_exact_sum(&self, operand: Operand) -> (Operand, i64) {
        let sum = match self.definitions.of(operand) {
            Definition::Checked(Checked::Add, root, term) => term.integer().map(|term| (root, term)),
            Definition::Checked(Checked::Subtract, root, term) => {
                term.integer().and_then(i64::checked_neg).map(|term| (root, term))
            }
            _ => (self.definitions.with_constant(Binary::Add, operand))
                .filter(|&(root, term)| Interval::exact(Binary::Add, self.of(root), term.into()).is_some()),
        };
        sum.unwrap_or((operand, 0))
    }

    /// `a` compares with `b` as the difference of the pair does with the constant.
    fn as_difference(
        &self,
        comparison: Comparison,
        a: Operand,
        b: Operand,
    ) -> Option<([Temporary; 2], Comparison, i64)> {
        if !self.keeps_differences || comparison.is_unsigned() {
            return None;
        }
        let ((x, x_offset), (y, y_offset)) = (self.as_exact_sum(a), self.as_exact_sum(b));
        let (x, y) = (x.temporary()?, y.temporary()?);
        let gap = i64::from(i32::try_from(y_offset.checked_sub(x_offset)?).ok()?);
        Some(if x <= y { ([x, y], comparison, gap) } else { ([y, x], comparison.swapped(), -gap) })
    }

    /// The answer to a comparison of integers, if it is known.
    pub fn decide(&self, comparison: Comparison, a: Operand, b: Operand) -> Option<bool> {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if is_equality && b == 0.into() && a.temporary().is_some_and(|a| self.is_not_zero[a.index()]) {
            return Some(comparison == Comparison::NotEqual);
        }
        Interval::compare(comparison, self.of(a), self.of(b)).or_else(|| {
            let (pair, comparison, gap) = self.as_difference(comparison, a, b)?;
            let difference = if pair[0] == pair[1] { 0.into() } else { *self.differences.get(&pair)? };
            Interval::compare(comparison, difference, gap.into())
        })
    }

    /// From here on the comparison of integers holds.
    pub fn assume(&mut self, comparison: Comparison, a: Operand, b: Operand) {
        if let Some((pair, comparison, gap)) = self.as_difference(comparison, a, b) {
            let known = self.differences.get(&pair).copied();
            self.differences.insert(pair, known.unwrap_or(Interval::FULL).given(comparison, gap.into()));
            self.log.push(Undo::Difference(pair, known));
        }
        if let (Comparison::NotEqual, Operand::Temporary(a), Some(0)) = (comparison, a, b.integer())
            && !std::mem::replace(&mut self.is_not_zero[a.index()], true)
        {
            self.log.push(Undo::NotZero(a));
        }
        self.narrow(a, self.of(a).given(comparison, self.of(b)), DEPTH);
        self.narrow(b, self.of(b).given(comparison.swapped(), self.of(a)), DEPTH);
    }

    fn narrow(&mut self, operand: Operand, bound: Interval, depth: u32) {
        let (old, new) = (self.of(operand), self.of(operand).meet(bound));
        let Some(temporary) = operand.temporary().filter(|_| new != old) else { return };
        self.intervals[temporary.index()] = new;
        self.log.push(Undo::Interval(temporary, old));
        if let Some((source, bound)) = self.source_bound(operand, new).filter(|_| depth > 0) {
            self.narrow(source, bound, depth - 1);
        }
    }

    /// What an interval for `operand` says of the value that it is computed from.
    fn source_bound(&self, operand: Operand, bound: Interval) -> Option<(Operand, Interval)> {
        match (self.definitions.of(operand), self.as_exact_sum(operand)) {
            (_, (root, offset)) if root != operand => {
                Some((root, Interval::clamped(Interval::bounds(Binary::Subtract, bound, offset.into()))))
            }
            (Definition::Unary(Unary::Wrap(width), x), _) if self.of(x).is_within(width.into()) => Some((x, bound)),
            (Definition::Binary(Binary::Multiply, x, y) | Definition::Checked(Checked::Multiply, x, y), _) => {
                Interval::exact(Binary::Multiply, self.of(x), self.of(y))?;
                let root = bound.high.max(0).isqrt();
                match y.integer() {
                    Some(1..) => Some((x, Interval::binary(Binary::Divide, bound, self.of(y)))),
                    _ => (x == y).then_some((x, Interval { low: -root, high: root })),
                }
            }
            _ => None,
        }
    }
}
