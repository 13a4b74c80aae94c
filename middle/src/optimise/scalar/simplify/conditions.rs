//! Simplifies comparisons, and the checks and branches that are made of them.

use super::{Simplifier, fold};
use crate::ir::{Binary, Comparison, Constant, Operation, Type};
use crate::optimise::analysis::definitions::Definition;
use crate::quads::{Operand, Terminator};

enum Test {
    Known(bool),
    /// The comparison, and whether the answer is its opposite, which matters for reals.
    Open(Comparison, [Operand; 2], bool),
}

impl Simplifier<'_> {
    pub(super) fn as_integer_test(&self, value: Operand) -> Option<(Comparison, [Operand; 2])> {
        let Definition::Compare(comparison, a, b) = self.definitions.of(value) else { return None };
        (self.code.operand_type(a) == Type::I64).then_some((comparison, [a, b]))
    }

    /// A square, or a sum of squares of that depth.
    fn is_never_negative(&self, real: Operand, depth: u32) -> bool {
        match self.definitions.of(real) {
            Definition::Binary(Binary::RealMultiply, a, b) => a == b,
            Definition::Binary(Binary::RealAdd, a, b) if depth > 0 => {
                [a, b].iter().all(|&term| self.is_never_negative(term, depth - 1))
            }
            _ => false,
        }
    }

    fn test(&self, comparison: Comparison, [a, b]: [Operand; 2], is_inverted: bool) -> Test {
        let is_integer = self.code.operand_type(a) == Type::I64;
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if is_inverted && is_integer {
            return self.test(comparison.negated(), [a, b], false);
        }
        match (a, b, self.definitions.of(a), b.integer()) {
            (Operand::Constant(a), Operand::Constant(b), ..) if let Some(holds) = fold::compare(comparison, a, b) => {
                Test::Known(holds != is_inverted)
            }
            (Operand::Constant(_), Operand::Temporary(_), ..) => self.test(comparison.swapped(), [b, a], is_inverted),
            (_, Operand::Constant(Constant::F64(0)), ..)
                if comparison == Comparison::Less && self.is_never_negative(a, 3) =>
            {
                Test::Known(is_inverted)
            }
            _ if a == b && is_integer => Test::Known(comparison.accepts(std::cmp::Ordering::Equal)),
            (.., Some(0)) if is_equality && self.bases.of(a).is_some() => Test::Known(comparison != Comparison::Equal),
            (.., Definition::Compare(inner, x, y), Some(truth @ (0 | 1))) if is_equality => {
                self.test(inner, [x, y], (comparison == Comparison::Equal) == (truth == 0))
            }
            (.., Definition::Binary(Binary::Xor | Binary::Subtract, x, y), Some(0)) if is_equality => {
                self.test(comparison, [x, y], false)
            }
            _ => Test::Open(comparison, [a, b], is_inverted),
        }
    }

    pub(super) fn compare_rule(&mut self, comparison: Comparison, operands: [Operand; 2]) -> Option<Operand> {
        match self.test(comparison, operands, false) {
            Test::Known(holds) => Some(i64::from(holds).into()),
            Test::Open(new, pair, false) if (new, pair) != (comparison, operands) => {
                Some(self.apply(Operation::Compare(new), &pair))
            }
            Test::Open(..) => None,
        }
    }

    pub(super) fn passes(&self, check: &Operation, operands: &[Operand]) -> bool {
        let holds = |comparison, a, b| matches!(self.test(comparison, [a, b], false), Test::Known(true));
        match (check, operands) {
            (&Operation::Check(comparison, _), &[a, b]) => holds(comparison, a, b),
            (Operation::CheckRange(_), &[value, low, high]) => {
                holds(Comparison::GreaterOrEqual, value, low) && holds(Comparison::LessOrEqual, value, high)
            }
            _ => false,
        }
    }

    pub(super) fn terminator_rule(&mut self, terminator: Terminator) -> Terminator {
        match terminator {
            Terminator::Branch { comparison, operands, then, otherwise } => {
                match self.test(comparison, operands, false) {
                    Test::Known(holds) => Terminator::Jump(if holds { then } else { otherwise }),
                    Test::Open(comparison, operands, is_inverted) => {
                        let (then, otherwise) = if is_inverted { (otherwise, then) } else { (then, otherwise) };
                        Terminator::Branch { comparison, operands, then, otherwise }
                    }
                }
            }
            Terminator::Switch { index, table, otherwise } if let Some(index) = index.integer() => {
                let target = usize::try_from(index).ok().and_then(|index| table.get(index));
                Terminator::Jump(target.copied().unwrap_or(otherwise).into())
            }
            other => other,
        }
    }
}
