//! `try` statements and gotos out of routines. Both rest on TCOL's handlers and on System's stack of what is raised.

use kpa_frontend::pascal::typed::{self, Body, Handler, LabelId, RoutineId, TypeId};

use super::Lowering;
use super::statements::{Enclosing, Jump};
use crate::ir::HandlerKind;
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Place};
use crate::tcol::{Arm, Label, Statement};

/// Why guarded statements were left, besides the numbers of the jumps.
const FINISHED: i64 = 0;
const RAISED: i64 = 1;

/// Statements on every way out of which something must be done.
struct Guarded {
    statements: Vec<Statement>,
    exits: Exits,
}

struct Exits {
    reason: Place,
    landing: Label,
    jumps: Vec<Jump>,
}

impl Lowering<'_, '_> {
    fn guarded(&mut self, body: &[typed::Statement]) -> Guarded {
        let (reason, landing) = (self.word_slot(FINISHED), self.label());
        self.current.enclosing.push(Enclosing::Guard { reason, landing, jumps: Vec::new() });
        let statements = self.block(|this| this.statements(body));
        let Some(Enclosing::Guard { jumps, .. }) = self.current.enclosing.pop() else { panic!("guards nest") };
        Guarded { statements, exits: Exits { reason, landing, jumps } }
    }

    /// Goes on with the jump that left guarded statements.
    fn resume(&mut self, exits: &Exits) {
        for &jump in &exits.jumps {
            self.when(exits.reason.word().equals(jump as i64), |this| this.jump(jump));
        }
    }

    fn catch(&mut self, body: Vec<Statement>, handler: impl FnOnce(&mut Self)) {
        self.may_raise = true;
        let handler = self.block(handler);
        self.emit(Statement::Try { kind: HandlerKind::Catch, body, handler });
    }

    pub(super) fn try_finally(&mut self, body: &[typed::Statement], finally: &[typed::Statement]) {
        self.has_try_statement = true;
        let Guarded { statements, exits } = self.guarded(body);
        let was_raised = || exits.reason.word().equals(RAISED);
        self.catch(statements, |this| this.store_word(exits.reason, RAISED));
        self.emit(Statement::Label(exits.landing));
        let finally = self.guarded(finally);
        self.on_raise(finally.statements, |this| {
            this.when(was_raised(), |this| _ = helper!(this, "kpa_abandon_catch"))
        });
        self.when(was_raised(), Self::raise);
        self.resume(&exits);
        if !finally.exits.jumps.is_empty() {
            // A jump out of the finally part drops whatever was going on.
            let done = self.label();
            self.emit(Statement::Goto(done));
            self.emit(Statement::Label(finally.exits.landing));
            self.when(was_raised(), |this| _ = helper!(this, "kpa_end_catch"));
            self.resume(&finally.exits);
            self.emit(Statement::Label(done));
        }
    }

    pub(super) fn try_except(
        &mut self,
        body: &[typed::Statement],
        handlers: &[Handler],
        otherwise: Option<&[typed::Statement]>,
    ) {
        self.has_try_statement = true;
        let (body, done) = (self.block(|this| this.statements(body)), self.label());
        self.catch(body, |this| {
            let exception = helper!(this, "kpa_catch");
            for handler in handlers {
                let is_taken = helper!(this, "kpa_is", exception, this.method_table(handler.class));
                this.when(is_taken, |this| {
                    if let Some(variable) = handler.variable {
                        let variable = this.variable(variable);
                        this.deposit(variable, TypeId::POINTER, exception.into());
                    }
                    this.handle(&handler.body);
                    this.emit(Statement::Goto(done));
                });
            }
            match otherwise {
                Some(statements) => this.handle(statements),
                None => this.raise(),
            }
        });
        self.emit(Statement::Label(done));
    }

    /// The exception is freed however its handler is left.
    fn handle(&mut self, body: &[typed::Statement]) {
        let Guarded { statements, exits } = self.guarded(body);
        self.on_raise(statements, |this| _ = helper!(this, "kpa_abandon_catch"));
        self.emit(Statement::Label(exits.landing));
        helper!(self, "kpa_end_catch");
        self.resume(&exits);
    }

    pub(super) fn non_local_goto(&mut self, owner: RoutineId, label: LabelId) {
        helper!(self, "kpa_goto", self.activation(owner), goto_number(label));
        self.emit(Statement::Unreachable);
    }

    /// A routine's statements. A goto from an inner routine ends in a handler, which enters them again at the label.
    pub(super) fn block_statements(&mut self, routine: RoutineId, body: &Body) {
        let is_target = |label: &LabelId| self.program().labels[*label].is_non_local_target;
        let targets: Vec<_> = body.labels.iter().copied().filter(is_target).collect();
        if targets.is_empty() {
            return self.statements(&body.statements);
        }
        let (target, again) = (self.word_slot(0), self.label());
        self.emit(Statement::Label(again));
        let statements = self.block(|this| {
            let arm = |&label| Arm {
                ranges: vec![(goto_number(label), goto_number(label))],
                body: vec![Statement::Goto(this.own_label(label))],
            };
            let arms = targets.iter().map(arm).collect();
            this.emit(Statement::Switch { value: target.word(), arms, otherwise: Vec::new() });
            this.statements(&body.statements);
        });
        self.catch(statements, |this| {
            let number = helper!(this, "kpa_goto_target", this.activation(routine));
            this.store_word(target, number);
            this.emit(Statement::Goto(again));
        });
    }
}

/// Never 0, which stands for the start of the block.
fn goto_number(label: LabelId) -> i64 {
    i64::from(label.as_u32()) + 1
}
