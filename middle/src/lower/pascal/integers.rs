//! Arithmetic on ordinals. Each value carries the range that it is sure to lie in, which rules out most checks.

use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{self, Expression, TypeId};

use super::Lowering;
use crate::ir::{Binary, Checked, Comparison, Fault, Operation, Unary, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Tree, apply};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Range {
    pub low: i128,
    pub high: i128,
}

impl Range {
    pub const SIGNED: Range = Range::new(i64::MIN as i128, i64::MAX as i128);
    pub const UNSIGNED: Range = Range::new(0, u64::MAX as i128);
    /// Of anything that fits in memory.
    pub const LENGTH: Range = Range::new(0, 1 << 56);

    pub const fn new(low: i128, high: i128) -> Range {
        Range { low, high }
    }

    pub fn of_width(width: Width) -> Range {
        let bits = 8 * u32::from(width.bytes());
        if width.is_signed() { Range::signed(bits - 1) } else { Range::new(0, (1 << bits) - 1) }
    }

    fn signed(magnitude_bits: u32) -> Range {
        Range::new(-(1 << magnitude_bits), (1 << magnitude_bits) - 1)
    }

    fn spanning(values: [i128; 4]) -> Range {
        let widen = |range: Range, value: i128| Range::new(range.low.min(value), range.high.max(value));
        values.into_iter().fold(Range::new(i128::MAX, i128::MIN), widen)
    }

    pub fn lies_in(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn contains(self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    pub fn meet(self, other: Range) -> Range {
        Range::new(self.low.max(other.low), self.high.min(other.high))
    }

    fn magnitude(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// Of every value that the bits of values in the two ranges can make.
    fn bitwise(self, other: Range) -> Range {
        let bits = |value: i128| i128::BITS - value.max(!value).leading_zeros();
        let range = Range::signed([self.low, self.high, other.low, other.high].map(bits).into_iter().fold(0, u32::max));
        if self.low >= 0 && other.low >= 0 { Range::new(0, range.high) } else { range }
    }
}

#[derive(Clone)]
pub(super) struct Bounded {
    pub tree: Tree,
    pub range: Range,
}

impl Bounded {
    pub fn constant(value: i128) -> Bounded {
        Bounded { tree: value.into(), range: Range::new(value, value) }
    }

    pub fn truth(tree: Tree) -> Bounded {
        Bounded { tree, range: Range::new(0, 1) }
    }

    fn known(&self) -> Option<i128> {
        self.tree.as_integer().map(|_| self.range.low).filter(|&value| value == self.range.high)
    }
}

impl Lowering<'_, '_> {
    /// Keeps the bits that the type has room for.
    pub(super) fn wrap(&self, value: Bounded, ty: TypeId) -> Bounded {
        let range = self.stored_range(ty);
        match value.known() {
            _ if value.range.lies_in(range) => value,
            Some(known) => Bounded::constant((known - range.low).rem_euclid(range.high - range.low + 1) + range.low),
            None => Bounded { tree: value.tree.wrapped(self.scalar_width(ty)), range },
        }
    }

    /// Under `{$R+}`, checks that a value of type `ty` lies in `allowed`. Only strict checks doubt a value's type.
    pub(super) fn confine(&mut self, value: Bounded, ty: TypeId, allowed: Range, fault: Fault) -> Bounded {
        if value.range.lies_in(allowed) {
            return value;
        }
        let switches = self.switches();
        if !switches.range_checks || (switches.checks != Checks::Strict && self.declared_range(ty).lies_in(allowed)) {
            return value;
        }
        let kept = self.keep(value.tree);
        if value.range.high > Range::SIGNED.high && allowed.high > Range::SIGNED.high {
            self.check(kept.minus(allowed.low), Comparison::BelowOrEqual, allowed.high - allowed.low, fault);
        } else {
            // The upper half of the unsigned numbers looks negative.
            let low = if value.range.high > Range::SIGNED.high { allowed.low.max(0) } else { allowed.low };
            self.check_between(kept, low, allowed.high.min(Range::SIGNED.high), fault);
        }
        let range = value.range.meet(allowed);
        Bounded { tree: kept.into(), range: if range.low <= range.high { range } else { allowed } }
    }

    /// A value of type `from` as one of type `to`.
    pub(super) fn narrow(&mut self, value: Bounded, from: TypeId, to: TypeId) -> Bounded {
        let confined = self.confine(value, from, self.declared_range(to), Fault::Range);
        self.wrap(confined, to)
    }

    pub(super) fn integer_unary(&mut self, operator: typed::Unary, operand: &Expression, ty: TypeId) -> Bounded {
        let Bounded { tree, range } = self.bounded(operand);
        match operator {
            typed::Unary::Not if self.is_c_boolean(ty) => self.convert_truth(tree.equals(0), ty),
            typed::Unary::Not if !self.types().is_integer(ty) => Bounded::truth(tree.equals(0)),
            typed::Unary::Not => {
                self.wrap(Bounded { tree: tree.unary(Unary::Not), range: Range::new(!range.high, !range.low) }, ty)
            }
            typed::Unary::Square => {
                let factor = Bounded { tree: self.keep(tree).into(), range };
                self.arithmetic(Binary::Multiply, factor.clone(), factor, ty)
            }
            typed::Unary::Abs if range.low >= 0 => Bounded { tree, range },
            typed::Unary::Abs | typed::Unary::Negate => {
                let value = self.keep(tree);
                if range.low == Range::SIGNED.low && self.switches().overflow_checks {
                    self.check(value, Comparison::NotEqual, i64::MIN, Fault::Overflow);
                }
                let mut result =
                    Bounded { tree: value.unary(Unary::Negate), range: Range::new(-range.high, -range.low) };
                if operator == typed::Unary::Abs {
                    let tree = value.compare(Comparison::Less, 0).select(result.tree, value);
                    result = Bounded { tree, range: Range::new(0, range.magnitude()) };
                }
                self.wrap(result, ty)
            }
            _ => panic!("{operator:?} takes a real"),
        }
    }

    pub(super) fn integer_binary(&mut self, operator: typed::Binary, pair: &[Expression; 2], ty: TypeId) -> Bounded {
        use typed::Binary::*;
        let (left, right) = self.scalars(pair);
        let word = |tree| Bounded { tree, range: Range::SIGNED };
        let result = match operator {
            Add => self.arithmetic(Binary::Add, left, right, ty),
            Subtract => self.arithmetic(Binary::Subtract, left, right, ty),
            Multiply => self.arithmetic(Binary::Multiply, left, right, ty),
            Divide | Remainder => self.division(operator == Divide, left, right, ty),
            Modulo => self.modulo(left, right, ty),
            And => {
                let high = [left.range, right.range].iter().filter(|it| it.low >= 0).map(|it| it.high).min();
                let range = high.map_or(left.range.bitwise(right.range), |high| Range::new(0, high));
                Bounded { tree: left.tree.and(right.tree), range }
            }
            Or => Bounded { range: left.range.bitwise(right.range), tree: left.tree.or(right.tree) },
            Xor => Bounded { range: left.range.bitwise(right.range), tree: left.tree.binary(Binary::Xor, right.tree) },
            ShiftLeft | ShiftRight => self.shift(operator == ShiftLeft, left, right, ty),
            Offset { size } => word(left.tree.plus(right.tree.times(size))),
            Distance { size: ..=1 } => word(left.tree.minus(right.tree)),
            Distance { size } => word(left.tree.minus(right.tree).binary(Binary::Divide, size)),
            AndThen | OrElse => panic!("{operator:?} evaluates its operands itself"),
        };
        self.wrap(result, ty)
    }

    fn arithmetic(&mut self, operation: Binary, left: Bounded, right: Bounded, ty: TypeId) -> Bounded {
        let (a, b, room) = (left.range, right.range, self.stored_range(ty));
        let exact = match operation {
            Binary::Add => Range::new(a.low + b.low, a.high + b.high),
            Binary::Subtract => Range::new(a.low - b.high, a.high - b.low),
            _ => Range::spanning(
                [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)].map(|(a, b)| a.saturating_mul(b)),
            ),
        };
        if self.is_strict_standard() && exact.lies_in(room) {
            let tree = left.tree.binary(operation, right.tree);
            return self.check_standard_integer([a, b], Bounded { tree, range: exact });
        }
        // A negative operand of unsigned arithmetic stands for its bits, and wrapping is what gives the right sum.
        if exact.lies_in(room) || !a.lies_in(room) || !b.lies_in(room) || !self.switches().overflow_checks {
            let tree = match operation {
                Binary::Add => left.tree.plus(right.tree),
                Binary::Subtract => left.tree.minus(right.tree),
                _ => left.tree.times(right.tree),
            };
            return Bounded { tree, range: if exact.lies_in(room) { exact } else { room } };
        }
        let checked = match (operation, self.is_qword(ty)) {
            (Binary::Add, false) => Checked::Add,
            (Binary::Add, true) => Checked::AddUnsigned,
            (Binary::Subtract, false) => Checked::Subtract,
            (Binary::Subtract, true) => Checked::SubtractUnsigned,
            (_, false) => Checked::Multiply,
            (_, true) => Checked::MultiplyUnsigned,
        };
        let result = self.keep(apply(Operation::Checked(checked), vec![left.tree, right.tree]));
        let range = exact.meet(room);
        Bounded { tree: result.into(), range: if range.low <= range.high { range } else { room } }
    }

    fn division(&mut self, wants_quotient: bool, left: Bounded, right: Bounded, ty: TypeId) -> Bounded {
        let (left, right) = (self.wrap(left, ty), self.wrap(right, ty));
        let (a, b) = (left.range, right.range);
        let (dividend, mut divisor) = (self.keep(left.tree), self.keep(right.tree));
        if b.contains(0) {
            self.check(divisor, Comparison::NotEqual, 0, Fault::DivisionByZero);
        }
        if a.low == Range::SIGNED.low && b.contains(-1) {
            if wants_quotient {
                self.check(
                    dividend.binary(Binary::Xor, i64::MIN).or(divisor.plus(1)),
                    Comparison::NotEqual,
                    0,
                    Fault::Overflow,
                );
            } else {
                divisor = self.keep(divisor.equals(-1).select(1, divisor));
            }
        }
        let is_natural = a.low >= 0 && b.low >= 0;
        let (operation, range) = if wants_quotient {
            let range = match b.low {
                1.. => Range::spanning([a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high]),
                _ if is_natural => Range::new(0, a.high),
                _ => Range::new(-a.magnitude(), a.magnitude()).meet(Range::SIGNED),
            };
            (if is_natural { Binary::DivideUnsigned } else { Binary::Divide }, range)
        } else {
            let largest = (b.magnitude() - 1).max(0);
            let range = Range::new(a.low.min(0), a.high.max(0)).meet(Range::new(-largest, largest));
            (if is_natural { Binary::RemainderUnsigned } else { Binary::Remainder }, range)
        };
        Bounded { tree: self.keep(dividend.binary(operation, divisor)).into(), range }
    }

    /// ISO 7185, 6.7.2.2.
    fn modulo(&mut self, left: Bounded, right: Bounded, ty: TypeId) -> Bounded {
        let divisor = self.keep(right.tree);
        if right.range.low < 1 {
            self.check(divisor, Comparison::Greater, 0, Fault::NegativeModulus);
        }
        let positive = Range::new(right.range.low.max(1), right.range.high.max(1));
        let remainder = self.division(false, left, Bounded { tree: divisor.into(), range: positive }, ty);
        if remainder.range.low >= 0 {
            return remainder;
        }
        let remainder = self.keep(remainder.tree);
        let tree = remainder.plus(remainder.binary(Binary::ShiftRight, 63).and(divisor));
        Bounded { tree, range: Range::new(0, positive.high - 1) }
    }

    fn shift(&mut self, is_left: bool, value: Bounded, count: Bounded, ty: TypeId) -> Bounded {
        let is_wide = self.ty(ty).size == 8;
        let mask = if is_wide { 63 } else { 31 };
        let count = match count.known() {
            Some(known) => Bounded::constant(known & mask),
            None if count.range.lies_in(Range::new(0, mask)) => count,
            None => {
                Bounded { tree: if is_wide { count.tree } else { count.tree.and(mask) }, range: Range::new(0, mask) }
            }
        };
        let (least, most) = (count.range.low as u32, count.range.high as u32);
        if is_left {
            let Range { low, high } = value.range;
            let range = Range::spanning([low << least, low << most, high << least, high << most]);
            return Bounded { tree: value.tree.shifted_left(count.tree), range };
        }
        let bits = self.wrap(value, if is_wide { TypeId::QWORD } else { TypeId::LONG_WORD });
        let range = Range::new(bits.range.low >> most, bits.range.high >> least);
        Bounded { tree: bits.tree.shifted_right(count.tree), range }
    }
}
