//! Intervals of signed integers, and what the operations do to them.

use std::cmp::Ordering::{Equal, Greater, Less};

use crate::ir::{Binary, Comparison, Unary, Width};

/// Never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl From<i64> for Interval {
    fn from(value: i64) -> Interval {
        Interval { low: value, high: value }
    }
}

impl From<Width> for Interval {
    fn from(width: Width) -> Interval {
        let (low, high) = width.limits();
        Interval { low, high }
    }
}

/// All ones up to the highest bit of a value that is not negative.
fn mask_over(value: i64) -> i64 {
    i64::MAX >> (value.leading_zeros().max(1) - 1)
}

impl Interval {
    pub const FULL: Interval = Interval { low: i64::MIN, high: i64::MAX };
    pub const TRUTH: Interval = Interval { low: 0, high: 1 };

    pub fn constant(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn is_natural(self) -> bool {
        self.low >= 0
    }

    pub fn is_within(self, other: Interval) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn join(self, other: Interval) -> Interval {
        Interval { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Stays as it is if nothing would be left: that code never runs.
    pub fn meet(self, other: Interval) -> Interval {
        let both = Interval { low: self.low.max(other.low), high: self.high.min(other.high) };
        if both.low <= both.high { both } else { self }
    }

    /// The values within 64 bits.
    pub fn clamped((low, high): (i128, i128)) -> Interval {
        let clamp = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Interval { low: clamp(low), high: clamp(high) }
    }

    /// The bounds of a sum, difference or product, as if it could not overflow.
    pub fn bounds(operation: Binary, a: Interval, b: Interval) -> (i128, i128) {
        let [a_low, a_high, b_low, b_high] = [a.low, a.high, b.low, b.high].map(i128::from);
        match operation {
            Binary::Add => (a_low + b_low, a_high + b_high),
            Binary::Subtract => (a_low - b_high, a_high - b_low),
            _ => {
                let corners = [a_low * b_low, a_low * b_high, a_high * b_low, a_high * b_high];
                corners.into_iter().fold((i128::MAX, i128::MIN), |(low, high), it| (low.min(it), high.max(it)))
            }
        }
    }

    /// A sum, difference or product that cannot overflow.
    pub fn exact(operation: Binary, a: Interval, b: Interval) -> Option<Interval> {
        let (low, high) = Interval::bounds(operation, a, b);
        Some(Interval { low: low.try_into().ok()?, high: high.try_into().ok()? })
    }

    pub fn unary(operation: Unary, a: Interval) -> Interval {
        match operation {
            Unary::Negate => Interval::binary(Binary::Subtract, 0.into(), a),
            Unary::Not => Interval { low: !a.high, high: !a.low },
            Unary::Wrap(width) if a.is_within(width.into()) => a,
            Unary::Wrap(width) => width.into(),
            Unary::Assume(width) => Interval::from(width).meet(a),
            Unary::LeadingZeros | Unary::TrailingZeros | Unary::CountOnes => Interval { low: 0, high: 64 },
            _ => Interval::FULL,
        }
    }

    pub fn binary(operation: Binary, a: Interval, b: Interval) -> Interval {
        let up_to = |high| Interval { low: 0, high };
        let count = b.constant().map(|count| count & 63);
        match operation {
            Binary::Add | Binary::Subtract | Binary::Multiply => Interval::exact(operation, a, b).unwrap_or(Self::FULL),
            Binary::Divide if b.low > 0 => {
                Interval { low: (a.low / b.low).min(a.low / b.high), high: (a.high / b.low).max(a.high / b.high) }
            }
            Binary::Divide => a.join(Interval::unary(Unary::Negate, a)).join(0.into()),
            Binary::Remainder => {
                let most = b.low.unsigned_abs().max(b.high.unsigned_abs()).saturating_sub(1).cast_signed();
                Interval { low: a.low.clamp(-most, 0), high: a.high.clamp(0, most) }
            }
            Binary::DivideUnsigned if a.is_natural() => up_to(a.high / b.low.max(1)),
            Binary::DivideUnsigned if b.low > 1 => up_to((u64::MAX / b.low.cast_unsigned()).cast_signed()),
            Binary::RemainderUnsigned if b.is_natural() => up_to((b.high - 1).max(0)),
            Binary::And if a.is_natural() && b.is_natural() => up_to(a.high.min(b.high)),
            Binary::And | Binary::RemainderUnsigned if a.is_natural() => up_to(a.high),
            Binary::And if b.is_natural() => up_to(b.high),
            Binary::And | Binary::Or | Binary::Xor => {
                let both = a.join(b);
                let mask = mask_over(both.high.max(!both.low));
                Interval { low: if both.is_natural() { 0 } else { !mask }, high: mask }
            }
            Binary::ShiftLeft if b.is_within(up_to(62)) => {
                Interval::binary(Binary::Multiply, a, Interval { low: 1 << b.low, high: 1 << b.high })
            }
            Binary::ShiftRightUnsigned if !a.is_natural() => match count {
                Some(count @ 1..) => up_to((u64::MAX >> count).cast_signed()),
                _ => Interval::FULL,
            },
            Binary::ShiftRight | Binary::ShiftRightUnsigned => match count {
                Some(count) => Interval { low: a.low >> count, high: a.high >> count },
                None => a.join(0.into()),
            },
            _ => Interval::FULL,
        }
    }

    /// The answer, if it is the same for all values of the two.
    pub fn compare(comparison: Comparison, a: Interval, b: Interval) -> Option<bool> {
        if comparison.is_unsigned() && !(a.is_natural() && b.is_natural()) {
            return None;
        }
        let orders = [(a.low < b.high, Less), (a.low <= b.high && b.low <= a.high, Equal), (a.high > b.low, Greater)];
        let mut answers = orders.into_iter().filter(|order| order.0).map(|(_, order)| comparison.accepts(order));
        let first = answers.next()?;
        answers.all(|answer| answer == first).then_some(first)
    }

    /// The part of it that can compare so with something in `other`.
    pub fn given(self, comparison: Comparison, other: Interval) -> Interval {
        let between = |low, high| self.meet(Interval { low, high });
        match comparison {
            Comparison::Equal => self.meet(other),
            Comparison::NotEqual if other == self.low.into() => between(self.low.saturating_add(1), i64::MAX),
            Comparison::NotEqual if other == self.high.into() => between(i64::MIN, self.high.saturating_sub(1)),
            Comparison::Less => between(i64::MIN, other.high.saturating_sub(1)),
            Comparison::LessOrEqual => between(i64::MIN, other.high),
            Comparison::Greater => between(other.low.saturating_add(1), i64::MAX),
            Comparison::GreaterOrEqual => between(other.low, i64::MAX),
            Comparison::Below if other.is_natural() => between(0, other.high - 1),
            Comparison::BelowOrEqual if other.is_natural() => between(0, other.high),
            Comparison::Above if self.is_natural() => self.given(Comparison::Greater, other),
            Comparison::AboveOrEqual if self.is_natural() => self.given(Comparison::GreaterOrEqual, other),
            _ => self,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ir::{Constant, Spelled};
    use crate::optimise::scalar::simplify::fold;

    /// An interval near the edge of some width, and a value in it.
    fn sample(random: &mut fastrand::Rng) -> (Interval, i64) {
        let mut values = [(); 3].map(|()| {
            let edge = random.choice([0, 0, 1 << 6, 1 << 31, 1 << 32, i64::MAX]).unwrap();
            (if random.bool() { edge } else { -edge }).wrapping_add(random.i64(-3..=3))
        });
        values.sort_unstable();
        (if random.bool() { Interval { low: values[0], high: values[2] } } else { values[1].into() }, values[1])
    }

    #[test]
    fn every_result_lies_in_the_interval_of_its_operation() {
        use Binary::*;
        let mut random = fastrand::Rng::with_seed(1);
        let arithmetic = [Add, Subtract, Multiply, Divide, Remainder, DivideUnsigned, RemainderUnsigned];
        let bitwise = [And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned];
        for _ in 0..20_000 {
            let ((a, x), (b, y)) = (sample(&mut random), sample(&mut random));
            for operation in arithmetic.into_iter().chain(bitwise) {
                let result = fold::integer_binary(operation, x, y).map(Interval::from);
                let interval = Interval::binary(operation, a, b);
                assert!(result.is_none_or(|it| it.is_within(interval)), "{operation:?} {x} {y} in {a:?} {b:?}");
            }
            for &comparison in Comparison::ALL {
                let holds = fold::compare(comparison, Constant::Integer(x), Constant::Integer(y)) == Some(true);
                assert_ne!(Interval::compare(comparison, a, b), Some(!holds), "{comparison} {x} {y} in {a:?} {b:?}");
                assert!(!holds || Interval::from(x).is_within(a.given(comparison, b)), "{comparison} {a:?} {b:?}");
            }
        }
    }
}
