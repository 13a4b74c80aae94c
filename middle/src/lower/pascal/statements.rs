//! Statements, and the jumps that leave them.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{self, CaseArm, Expression, LabelId, StatementKind};

use super::Lowering;
use super::operand::{Operand, Purpose};
use crate::ir::{Comparison, Fault};
use crate::lower::builder::Emit;
use crate::lower::tree::{Place, Tree};
use crate::tcol::{Arm, Label, Statement};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Jump {
    Break = 2,
    Continue = 3,
    Exit = 4,
}

/// Something around a statement that a jump has to reckon with.
pub(super) enum Enclosing {
    Routine {
        exit: Label,
    },
    Loop {
        next: Label,
        done: Label,
    },
    /// Code at `landing` must run on the way out. It finds the jump's number in `reason`.
    Guard {
        reason: Place,
        landing: Label,
        jumps: Vec<Jump>,
    },
}

impl Lowering<'_, '_> {
    pub(super) fn statements(&mut self, statements: &[typed::Statement]) {
        for statement in statements {
            self.at(statement.span, |this| this.statement(&statement.kind));
        }
    }

    fn statement(&mut self, statement: &StatementKind) {
        match statement {
            StatementKind::Assign { target, value } => self.with_temporaries(|this| this.assign(target, value)),
            StatementKind::Evaluate(call) => self.with_temporaries(|this| {
                if let Operand::Owned(reference) = this.operand(call, Purpose::Read) {
                    this.release(reference, call.ty);
                }
            }),
            StatementKind::Bind { alias, place } => {
                let place = self.lasting(|this| this.place(place, Purpose::Write));
                self.bind_alias(*alias, Operand::Place(place));
            }
            StatementKind::With { alias, place, body } => {
                let place = self.lasting(|this| this.place(place, Purpose::Refer));
                self.bind_alias(*alias, Operand::Place(place));
                let outer = self.keep_pins();
                self.statements(body);
                self.current.pin_count = outer;
                self.settle_pins();
            }
            StatementKind::If { arms, otherwise } => self.if_statement(arms, otherwise),
            StatementKind::While { condition, body } => self.while_loop(condition, body),
            StatementKind::Repeat { body, until } => self.repeat_loop(body, until),
            StatementKind::For { variable, first, last, counts_down, body } => {
                self.for_loop(variable, [first, last], *counts_down, body);
            }
            StatementKind::Case { selector, arms, otherwise } => self.case(selector, arms, otherwise.as_deref()),
            StatementKind::Label(label) => {
                let label = self.own_label(*label);
                self.emit(Statement::Label(label));
                self.settle_pins();
            }
            StatementKind::Goto(label) => self.goto(*label),
            StatementKind::Break => self.jump(Jump::Break),
            StatementKind::Continue => self.jump(Jump::Continue),
            StatementKind::Exit => self.jump(Jump::Exit),
            StatementKind::TryFinally { body, finally } => self.try_finally(body, finally),
            StatementKind::TryExcept { body, handlers, otherwise } => {
                self.try_except(body, handlers, otherwise.as_deref())
            }
            StatementKind::Raise(Some(exception)) => {
                self.with_temporaries(|this| _ = helper!(this, "kpa_raise", this.value(exception)));
            }
            StatementKind::Raise(None) => _ = helper!(self, "kpa_reraise"),
        }
    }

    /// The value of a scalar that is all there is to evaluate, such as a condition.
    pub(super) fn whole_value(&mut self, expression: &Expression) -> Tree {
        self.at(expression.span, |this| {
            let mut value = this.value_with_temporaries(|this| this.value(expression));
            value.stamp(this.builder.position);
            value
        })
    }

    /// A chain of `else if` stays flat, however long it is.
    fn if_statement(&mut self, arms: &[(Expression, Vec<typed::Statement>)], otherwise: &[typed::Statement]) {
        let Some(((condition, body), earlier)) = arms.split_last() else { return self.statements(otherwise) };
        let done = (!earlier.is_empty()).then(|| self.label());
        for ((condition, body), done) in earlier.iter().zip(done.into_iter().cycle()) {
            let condition = self.whole_value(condition);
            self.when(condition, |this| {
                this.statements(body);
                this.emit(Statement::Goto(done));
            });
        }
        let condition = self.whole_value(condition);
        let (then, otherwise) =
            (self.block(|this| this.statements(body)), self.block(|this| this.statements(otherwise)));
        self.emit(Statement::If { condition, then, otherwise });
        done.into_iter().for_each(|done| self.emit(Statement::Label(done)));
    }

    fn case(&mut self, selector: &Expression, arms: &[CaseArm], otherwise: Option<&[typed::Statement]>) {
        let value = self.whole_value(selector);
        let value = self.keep(value);
        let lower_arm = |arm: &CaseArm| Arm {
            ranges: arm.ranges.iter().flat_map(|&range| signed_ranges(range)).collect(),
            body: self.block(|this| this.statements(&arm.body)),
        };
        let arms = arms.iter().map(lower_arm).collect();
        let otherwise = self.block(|this| match otherwise {
            Some(statements) => this.statements(statements),
            None if this.has(Feature::IsoRules) && this.switches().checks != Checks::Off => {
                this.check(value, Comparison::NotEqual, value, Fault::CaseLabel);
                this.emit(Statement::Unreachable);
            }
            None => {}
        });
        self.emit(Statement::Switch { value: value.into(), arms, otherwise });
    }

    pub(super) fn own_label(&mut self, label: LabelId) -> Label {
        if let Some(&known) = self.current.labels.get(&label) {
            return known;
        }
        let fresh = self.label();
        self.current.labels.insert(label, fresh);
        fresh
    }

    fn goto(&mut self, label: LabelId) {
        let owner = self.program().labels[label].owner;
        if Some(owner) == self.current.routine {
            let label = self.own_label(label);
            self.emit(Statement::Goto(label));
        } else {
            self.non_local_goto(owner, label);
        }
    }

    pub(super) fn jump(&mut self, jump: Jump) {
        let stops = |enclosing: &&mut Enclosing| jump != Jump::Exit || !matches!(enclosing, Enclosing::Loop { .. });
        let label = match self.current.enclosing.iter_mut().rev().find(stops).expect("a routine encloses all") {
            Enclosing::Routine { exit } => *exit,
            Enclosing::Loop { next, .. } if jump == Jump::Continue => *next,
            Enclosing::Loop { done, .. } => *done,
            Enclosing::Guard { reason, landing, jumps } => {
                let (reason, landing) = (*reason, *landing);
                if !jumps.contains(&jump) {
                    jumps.push(jump);
                }
                self.store_word(reason, jump as i64);
                landing
            }
        };
        self.emit(Statement::Goto(label));
    }
}

/// The upper half of the unsigned numbers is negative to a `Switch`.
fn signed_ranges((low, high): (i128, i128)) -> impl Iterator<Item = (i64, i64)> {
    let limit = i128::from(i64::MAX);
    let halves = [(low, high.min(limit)), (low.max(limit + 1), high)];
    halves.into_iter().filter(|(low, high)| low <= high).map(|(low, high)| (low as i64, high as i64))
}
