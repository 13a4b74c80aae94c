//! Loops.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::typed::{self, Expression, ExpressionKind, VariableId};

use super::Lowering;
use super::frame::Home;
use super::integers::{Bounded, Range};
use super::operand::{Operand, Purpose};
use super::statements::Enclosing;
use super::walk::has_break;
use crate::ir::Comparison;
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Tree};
use crate::tcol::{Label, Statement};

impl Lowering<'_, '_> {
    fn loop_body(&mut self, body: &[typed::Statement], done: Label) {
        let next = self.label();
        self.current.enclosing.push(Enclosing::Loop { next, done });
        self.statements(body);
        self.current.enclosing.pop();
        self.emit(Statement::Label(next));
        self.settle_pins();
    }

    pub(super) fn while_loop(&mut self, condition: &Expression, body: &[typed::Statement]) {
        self.repeat(|this, done| {
            let goes_on = this.whole_value(condition);
            this.unless(goes_on, |this| this.emit(Statement::Goto(done)));
            this.loop_body(body, done);
        });
    }

    pub(super) fn repeat_loop(&mut self, body: &[typed::Statement], until: &Expression) {
        self.repeat(|this, done| {
            this.loop_body(body, done);
            let stops = this.whole_value(until);
            this.when(stops, |this| this.emit(Statement::Goto(done)));
        });
    }

    /// The bounds need to fit the variable only if the loop runs (ISO 7185, 6.8.3.9).
    pub(super) fn for_loop(
        &mut self,
        variable: &Expression,
        bounds: [&Expression; 2],
        counts_down: bool,
        body: &[typed::Statement],
    ) {
        let ty = variable.ty;
        let [first, last] = bounds.map(|bound| self.loop_bound(bound, variable));
        let direction = Direction { counts_down, is_unsigned: self.is_qword(ty) };
        self.when(direction.reaches(first.tree.clone(), last.tree.clone()), |this| {
            let (first, last) = (this.narrow(first, bounds[0].ty, ty), this.narrow(last, bounds[1].ty, ty));
            this.counted_loop(variable, first, last, direction, body);
        });
        if self.is_strict_standard() && !has_break(body) {
            let place = self.place(variable, Purpose::Write);
            self.undefine(place, ty);
        }
    }

    fn loop_bound(&mut self, bound: &Expression, variable: &Expression) -> Bounded {
        let mut range = Range::SIGNED;
        let tree = self.value_with_temporaries(|this| {
            let mut value = this.bounded(bound);
            if !this.switches().range_checks {
                value = this.wrap(value, variable.ty);
            }
            range = value.range;
            value.tree
        });
        Bounded { tree: self.keep(tree).into(), range }
    }

    /// A hidden counter of a whole word runs the loop, and stands in for a variable that nothing else can change.
    fn counted_loop(
        &mut self,
        variable: &Expression,
        first: Bounded,
        last: Bounded,
        direction: Direction,
        body: &[typed::Statement],
    ) {
        let (lowest, highest) = if direction.counts_down { (&last, &first) } else { (&first, &last) };
        let range = Range::new(lowest.range.low, highest.range.high.max(lowest.range.low));
        let counter = self.word_slot(first.tree);
        // A goto may enter the body, so the limit cannot stay in a temporary.
        let limit = if last.tree.as_integer().is_some() { last.tree } else { self.word_slot(last.tree).word() };
        let steady = self.steady_variable(variable, body);
        let room = if direction.is_unsigned { Range::UNSIGNED } else { Range::SIGNED };
        let can_pass_limit = room.contains(if direction.counts_down { range.low - 1 } else { range.high + 1 });
        self.repeat(|this, done| {
            let target = this.operand(variable, Purpose::Write);
            this.deposit(target, variable.ty, counter.word());
            let stand_in = Home::Known(Operand::Bounded(Bounded { tree: counter.word(), range }));
            let outer = steady.map(|variable| (variable, this.set_home(variable, stand_in)));
            this.loop_body(body, done);
            let current = this.atom(variable);
            outer.into_iter().for_each(|(variable, home)| this.restore_home(variable, home));
            let next = this.keep(current.plus(if direction.counts_down { -1 } else { 1 }));
            this.store_word(counter, next);
            let leave = |this: &mut Self| this.emit(Statement::Goto(done));
            if can_pass_limit {
                this.unless(direction.reaches(next.into(), limit), leave);
            } else {
                this.when(direction.reaches(limit, current.into()), leave);
            }
        });
    }

    /// The control variable, if only the loop can change it. Turbo and Free Pascal let other routines do so.
    fn steady_variable(&self, variable: &Expression, body: &[typed::Statement]) -> Option<VariableId> {
        let ExpressionKind::Variable(id) = variable.kind else { return None };
        let usage = self.usage(body);
        let is_safe = self.is_private(id) || !usage.calls || self.has(Feature::IsoRules);
        (is_safe && !usage.changed.contains(&id)).then_some(id)
    }
}

#[derive(Clone, Copy)]
struct Direction {
    counts_down: bool,
    is_unsigned: bool,
}

impl Direction {
    /// Whether counting from `from` comes to `to`.
    fn reaches(self, from: Tree, to: Tree) -> Tree {
        let up = if self.is_unsigned { Comparison::BelowOrEqual } else { Comparison::LessOrEqual };
        from.compare(if self.counts_down { up.swapped() } else { up }, to)
    }
}
