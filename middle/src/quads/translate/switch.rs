//! A `Switch` becomes jump tables where its labels are dense, and a binary search where they are not.

use smallvec::smallvec;

use super::Translator;
use crate::ir::{Binary, Comparison, Operation};
use crate::quads::{BlockId, Operand, Terminator};
use crate::tcol::{Arm, Expression, Statement};

const FEWEST_TABLE_CASES: usize = 4;
const TABLE_ENTRIES_PER_CASE: u64 = 12;
const MOST_CASES_IN_A_ROW: usize = 3;

struct Case {
    low: i64,
    high: i64,
    target: BlockId,
}

impl Translator<'_> {
    pub(super) fn switch(&mut self, value: &Expression, arms: &[Arm], otherwise: &[Statement]) {
        let value = self.value(value);
        let (default, end) = (self.new_block(), self.new_block());
        let starts: Vec<BlockId> = arms.iter().map(|_| self.new_block()).collect();
        let mut cases = Vec::new();
        for (arm, &target) in arms.iter().zip(&starts) {
            cases.extend(arm.ranges.iter().map(|&(low, high)| Case { low, high, target }));
        }
        cases.retain(|case| case.low <= case.high);
        cases.sort_by_key(|case| case.low);
        self.dispatch(value, &cases, default);
        for (arm, start) in arms.iter().zip(starts) {
            self.arm(start, &arm.body, end);
        }
        self.arm(default, otherwise, end);
    }

    fn dispatch(&mut self, value: Operand, cases: &[Case], default: BlockId) {
        let (Some(first), Some(last)) = (cases.first(), cases.last()) else {
            return self.close(Terminator::Jump(default.into()));
        };
        let span = last.high.abs_diff(first.low);
        if cases.len() >= FEWEST_TABLE_CASES && span < TABLE_ENTRIES_PER_CASE * cases.len() as u64 {
            let mut table = vec![default; span as usize + 1];
            for case in cases {
                table[case.low.abs_diff(first.low) as usize..=case.high.abs_diff(first.low) as usize].fill(case.target);
            }
            let index = self.distance(first.low, value);
            self.close(Terminator::Switch { index, table, otherwise: default });
        } else if cases.len() <= MOST_CASES_IN_A_ROW {
            let next = self.new_block();
            self.test_case(value, first, next);
            self.current = next;
            self.dispatch(value, &cases[1..], default);
        } else {
            let (lower, upper) = cases.split_at(cases.len() / 2);
            let starts = [self.new_block(), self.new_block()];
            self.close(Terminator::branch(Comparison::Less, [value, upper[0].low.into()], starts[0], starts[1]));
            for (start, half) in starts.into_iter().zip([lower, upper]) {
                self.current = start;
                self.dispatch(value, half, default);
            }
        }
    }

    fn test_case(&mut self, value: Operand, case: &Case, next: BlockId) {
        let (comparison, operands) = if case.low == case.high {
            (Comparison::Equal, [value, case.low.into()])
        } else {
            (Comparison::BelowOrEqual, [self.distance(case.low, value), case.high.wrapping_sub(case.low).into()])
        };
        self.close(Terminator::branch(comparison, operands, case.target, next));
    }

    fn distance(&mut self, low: i64, value: Operand) -> Operand {
        self.apply(Operation::Binary(Binary::Subtract), smallvec![value, low.into()]).expect("a difference is a value")
    }
}
