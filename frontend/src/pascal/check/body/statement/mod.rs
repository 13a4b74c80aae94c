//! Statements.

mod assignment;
mod case;
mod exceptions;
mod iteration;
mod jumps;
mod loops;

pub(super) use jumps::Jumps;
use syntax::StatementKind as Syntax;

use super::*;

impl Checker<'_> {
    /// A statement sequence.
    pub(super) fn statements(&mut self, statements: &[syntax::Statement]) -> Vec<Statement> {
        let mut checked = Vec::with_capacity(statements.len());
        self.in_sequence(|checker| statements.iter().for_each(|statement| checker.statement(statement, &mut checked)));
        checked
    }

    /// A statement that is part of another.
    fn branch(&mut self, statement: &syntax::Statement) -> Vec<Statement> {
        self.statements(std::slice::from_ref(statement))
    }

    fn statement(&mut self, statement: &syntax::Statement, out: &mut Vec<Statement>) {
        let span = statement.span;
        let kind = match &statement.kind {
            Syntax::Empty | Syntax::Error => return,
            Syntax::Labelled { label, statement } => {
                out.extend(self.set_label(*label));
                return self.statement(statement, out);
            }
            Syntax::Assign { target, operator, value } => self.written_assignment(target, *operator, value).kind,
            Syntax::Call(call) => return self.call_statement(call, out),
            Syntax::Goto(label) => return out.extend(self.goto(*label)),
            Syntax::Compound(statements) => return out.extend(self.statements(statements)),
            Syntax::If { .. } => self.if_statement(statement),
            Syntax::Case { selector, arms, otherwise } => {
                self.case_statement(selector, arms, otherwise.as_deref(), out)
            }
            Syntax::While { condition, body } => {
                let condition = self.condition(condition);
                StatementKind::While { condition, body: self.in_loop(|checker| checker.branch(body)) }
            }
            Syntax::Repeat { body, condition } => {
                let body = self.in_loop(|checker| checker.statements(body));
                StatementKind::Repeat { body, until: self.condition(condition) }
            }
            Syntax::For { variable, first, last, is_downward, body } => {
                self.for_statement(variable, [first, last], *is_downward, body)
            }
            Syntax::ForIn { variable, collection, body } => return self.for_in(variable, collection, body, span, out),
            Syntax::With { records, body } => return self.with_statement(records, body, out),
            Syntax::TryExcept { body, handlers, otherwise } => self.try_except(body, handlers, otherwise.as_deref()),
            Syntax::TryFinally { body, finally } => self.try_finally(body, finally),
            Syntax::Raise { exception, at } => self.raise(exception.as_deref(), at, span),
        };
        out.push(Statement::new(kind, span));
    }

    fn condition(&mut self, condition: &syntax::Expression) -> Expression {
        self.expression_of(condition, TypeId::BOOLEAN)
    }

    /// A chain of `else if` becomes one statement.
    fn if_statement(&mut self, statement: &syntax::Statement) -> StatementKind {
        let mut arms = Vec::new();
        let mut rest = Some(statement);
        while let Some(syntax::Statement { kind: Syntax::If { condition, then_branch, else_branch }, .. }) = rest {
            arms.push((self.condition(condition), self.branch(then_branch)));
            rest = else_branch.as_deref();
        }
        StatementKind::If { arms, otherwise: rest.map(|rest| self.branch(rest)).unwrap_or_default() }
    }

    fn call_statement(&mut self, call: &syntax::Expression, out: &mut Vec<Statement>) {
        let span = call.span;
        let operand = self.callee_operand(call);
        let is_complete =
            matches!(call.kind, syntax::ExpressionKind::Call { .. } | syntax::ExpressionKind::Inherited(None));
        let call = match operand.meaning {
            Meaning::Value(value) if is_complete => value,
            // An event is called; any other property is only read.
            Meaning::Property(ref access) if !matches!(self.kind(access.property.ty), TypeKind::Procedure { .. }) => {
                self.uncalled_value(operand)
            }
            _ => self.apply(operand, Vec::new(), span),
        };
        if call.ty != TypeId::VOID && !call.is_error() {
            if !matches!(call.kind, Kind::Call(..) | Kind::Sequence(..) | Kind::Builtin(..)) {
                self.error(span, "this value is not used, and alone it is not a statement");
            } else if (self.is_pedantic(span) || !self.switches(span).extended_syntax) && !self.is_construction(&call) {
                self.error(span, "a function's result must be used here");
            }
        }
        push_effect(call, out);
    }

    fn with_statement(&mut self, records: &[syntax::Expression], body: &syntax::Statement, out: &mut Vec<Statement>) {
        let Some((record, rest)) = records.split_first() else { return out.extend(self.branch(body)) };
        let operand = self.operand(record);
        let value = self.value(operand);
        let mut prelude = Vec::new();
        let receiver = match *self.kind(value.ty) {
            TypeKind::Record(_) => {
                if !self.is_place(&value) {
                    self.extension(value.span, "`with` on what is not a variable");
                }
                self.note_write(&value);
                self.pinned(value, &mut prelude)
            }
            // As in fpc, a plain variable is read afresh for each member.
            TypeKind::Class(_) if matches!(value.kind, Kind::Variable(_)) => value,
            TypeKind::Class(_) | TypeKind::Interface(_) | TypeKind::ClassReference(_) => self.copied(value, out),
            _ => self.unexpected(&value, "a record or an instance"),
        };
        self.enter_with(receiver);
        match prelude.pop() {
            Some(Statement { kind: StatementKind::Bind { alias, place }, span }) => {
                let mut inner = Vec::new();
                self.with_statement(rest, body, &mut inner);
                out.push(Statement::new(StatementKind::With { alias, place, body: inner }, span));
            }
            copy => {
                out.extend(copy);
                self.with_statement(rest, body, out);
            }
        }
        self.leave_scope();
    }
}

/// Adds an expression as statements, with those of a sequence set free.
fn push_effect(effect: Expression, out: &mut Vec<Statement>) {
    match effect.kind {
        Kind::Sequence(statements, last) => {
            out.extend(statements);
            push_effect(*last, out);
        }
        Kind::Constant(_) | Kind::Variable(_) => {}
        _ => out.push(effect.into_statement()),
    }
}
