//! Searching the typed tree.

use kpa_frontend::pascal::typed::{Builtin, Callee, Expression, ExpressionKind, Statement, StatementKind, VariableId};

#[derive(Clone, Copy)]
pub(super) enum Node<'a> {
    Expression(&'a Expression),
    Statement(&'a Statement),
}

/// Visits nodes, outermost first, until the test holds for one.
pub(super) struct Search<Test>(pub Test);

impl<Test: FnMut(Node) -> bool> Search<Test> {
    pub(super) fn statements(&mut self, statements: &[Statement]) -> bool {
        statements.iter().any(|statement| self.statement(statement))
    }

    fn statement(&mut self, statement: &Statement) -> bool {
        use StatementKind::*;
        (self.0)(Node::Statement(statement))
            || match &statement.kind {
                Assign { target, value } => self.expressions([target, value]),
                Evaluate(value) | Bind { place: value, .. } => self.expression(value),
                If { arms, otherwise } => {
                    arms.iter().any(|(condition, body)| self.expression(condition) || self.statements(body))
                        || self.statements(otherwise)
                }
                While { condition: value, body } | Repeat { body, until: value } | With { place: value, body, .. } => {
                    self.expression(value) || self.statements(body)
                }
                For { variable, first, last, body, .. } => {
                    self.expressions([variable, first, last]) || self.statements(body)
                }
                Case { selector, arms, otherwise } => {
                    self.expression(selector)
                        || arms.iter().map(|arm| &arm.body).chain(otherwise).any(|body| self.statements(body))
                }
                TryFinally { body, finally } => self.statements(body) || self.statements(finally),
                TryExcept { body, handlers, otherwise } => {
                    let parts = handlers.iter().map(|handler| &handler.body);
                    parts.chain([body]).chain(otherwise).any(|part| self.statements(part))
                }
                Raise(exception) => self.expressions(exception),
                Label(_) | Goto(_) | Break | Continue | Exit => false,
            }
    }

    fn expressions<'a>(&mut self, expressions: impl IntoIterator<Item = &'a Expression>) -> bool {
        expressions.into_iter().any(|expression| self.expression(expression))
    }

    fn members(&mut self, members: &[(Expression, Option<Expression>)]) -> bool {
        members.iter().any(|(first, last)| self.expression(first) || self.expressions(last))
    }

    fn callee(&mut self, callee: &Callee) -> bool {
        match callee {
            Callee::Routine(_) => false,
            Callee::Method { receiver: value, .. } | Callee::Construct { class: value, .. } | Callee::Value(value) => {
                self.expression(value)
            }
        }
    }

    fn expression(&mut self, expression: &Expression) -> bool {
        use ExpressionKind::*;
        (self.0)(Node::Expression(expression))
            || match &expression.kind {
                Constant(_) | Table(..) | Variable(_) | Target | ClassReference(_) => false,
                Field(inner, _)
                | Dereference(inner)
                | Buffer(inner)
                | Address(inner)
                | Unary(_, inner)
                | Tagged(_, inner)
                | Convert(inner)
                | Cast(inner)
                | Reinterpret(inner)
                | Supports(inner, _)
                | AsInterface(inner) => self.expression(inner),
                Index(pair) | Binary(_, pair) | Compare(_, pair) | In(pair) | Is(pair) | As(pair) => {
                    self.expressions(&**pair)
                }
                Slice(parts) => self.expressions(&**parts),
                Concatenate(parts) | Array(parts) | Builtin(_, parts) | Formatted(parts) => self.expressions(parts),
                Set(members) => self.members(members),
                InList(value, members) => self.expression(value) || self.members(members),
                Routine(callee) => self.callee(callee),
                Call(callee, arguments) => self.callee(callee) || self.expressions(arguments),
                Sequence(statements, value) => self.statements(statements) || self.expression(value),
            }
    }
}

fn contains(expression: &Expression, test: impl Fn(&ExpressionKind) -> bool) -> bool {
    Search(|node: Node| matches!(node, Node::Expression(inner) if test(&inner.kind))).expression(expression)
}

/// Whether evaluating it may change a variable.
pub(super) fn has_effects(expression: &Expression) -> bool {
    contains(expression, |kind| {
        matches!(
            kind,
            ExpressionKind::Call(..) | ExpressionKind::Sequence(..) | ExpressionKind::Builtin(Builtin::Val, _)
        )
    })
}

pub(super) fn has_break(statements: &[Statement]) -> bool {
    Search(|node: Node| matches!(node, Node::Statement(Statement { kind: StatementKind::Break, .. })))
        .statements(statements)
}

pub(super) fn mentions(expression: &Expression, variable: VariableId) -> bool {
    contains(expression, |kind| matches!(kind, ExpressionKind::Variable(it) if *it == variable))
}

pub(super) fn mentions_target(expression: &Expression) -> bool {
    contains(expression, |kind| matches!(kind, ExpressionKind::Target))
}

/// Whether two expressions without effects are sure to stand for one place.
pub(super) fn is_same(first: &Expression, second: &Expression) -> bool {
    use ExpressionKind::*;
    match (&first.kind, &second.kind) {
        (Variable(first), Variable(second)) => first == second,
        (Constant(first), Constant(second)) => first == second,
        (Field(first, field), Field(second, other)) => field == other && is_same(first, second),
        (Dereference(first), Dereference(second)) => is_same(first, second),
        (Index(first), Index(second)) => is_same(&first[0], &second[0]) && is_same(&first[1], &second[1]),
        _ => false,
    }
}
