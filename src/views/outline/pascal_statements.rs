//! Pascal's syntax tree: statements and expressions.

use kpa_frontend::pascal::syntax::*;

use super::Node;
use super::pascal_declarations::Syntax;

impl Syntax<'_> {
    pub(super) fn statements<'s>(&self, statements: impl IntoIterator<Item = &'s Statement>) -> Vec<Node> {
        statements.into_iter().map(|statement| self.statement(statement)).collect()
    }

    fn statement(&self, statement: &Statement) -> Node {
        let node = |kind: &str| Node::new(kind, statement.span);
        let (value, one) = (|it: &Expression| [self.expression(it)], |it: &Statement| [self.statement(it)]);
        match &statement.kind {
            StatementKind::Empty | StatementKind::Error => node("empty"),
            StatementKind::Labelled { label, statement } => self.leaf("label", label.span).with("", one(statement)),
            StatementKind::Assign { target, operator, value: assigned } => node("assign")
                .detail(operator.map_or("", BinaryOperator::symbol))
                .with("target", value(target))
                .with("value", value(assigned)),
            StatementKind::Call(call) if matches!(call.kind, ExpressionKind::Call { .. }) => self.expression(call),
            StatementKind::Call(callee) => node("call").with("", value(callee)),
            StatementKind::Goto(label) => self.leaf("goto", label.span),
            StatementKind::Compound(body) => node("begin").with("", self.statements(body)),
            StatementKind::If { condition, then_branch, else_branch } => node("if")
                .with("", value(condition))
                .with("then", one(then_branch))
                .with("else", self.statements(else_branch.as_deref())),
            StatementKind::Case { selector, arms, otherwise } => {
                let arm = |it: &CaseArm| {
                    Node::new("arm", it.labels[0].span()).with("label", self.ranges(&it.labels)).with("", one(&it.body))
                };
                node("case")
                    .with("", value(selector))
                    .with("", arms.iter().map(arm))
                    .with("else", self.statements(otherwise.iter().flatten()))
            }
            StatementKind::While { condition, body } => node("while").with("", value(condition)).with("do", one(body)),
            StatementKind::Repeat { body, condition } => {
                node("repeat").with("", self.statements(body)).with("until", value(condition))
            }
            StatementKind::For { variable, first, last, is_downward, body } => node("for")
                .with("", value(variable))
                .with("from", value(first))
                .with(if *is_downward { "downto" } else { "to" }, value(last))
                .with("do", one(body)),
            StatementKind::ForIn { variable, collection, body } => {
                node("for").with("", value(variable)).with("in", value(collection)).with("do", one(body))
            }
            StatementKind::With { records, body } => {
                node("with").with("", self.expressions(records)).with("do", one(body))
            }
            StatementKind::TryExcept { body, handlers, otherwise } => {
                let handler = |it: &ExceptionHandler| {
                    let start = it.variable.map_or(it.class.span, |variable| variable.span);
                    self.leaf("on", start.to(it.class.span)).with("do", one(&it.body))
                };
                let handling = handlers.iter().map(handler).chain(self.statements(otherwise.iter().flatten()));
                node("try").with("", self.statements(body)).with("except", handling)
            }
            StatementKind::TryFinally { body, finally } => {
                node("try").with("", self.statements(body)).with("finally", self.statements(finally))
            }
            StatementKind::Raise { exception, at } => {
                node("raise").with("", self.expressions(exception.as_deref())).with("at", self.expressions(at))
            }
        }
    }

    pub(super) fn expressions<'e>(&self, expressions: impl IntoIterator<Item = &'e Expression>) -> Vec<Node> {
        expressions.into_iter().map(|expression| self.expression(expression)).collect()
    }

    pub(super) fn ranges(&self, ranges: &[Range]) -> Vec<Node> {
        let node = |range: &Range| match &range.high {
            Some(high) => Node::new("range", range.span()).with("", self.expressions([&range.low, high])),
            None => self.expression(&range.low),
        };
        ranges.iter().map(node).collect()
    }

    pub(super) fn expression(&self, expression: &Expression) -> Node {
        let span = expression.span;
        let over = |kind: &str, operands: &[&Expression]| {
            Node::new(kind, span).with("", self.expressions(operands.iter().copied()))
        };
        match &expression.kind {
            ExpressionKind::Integer(_) => self.leaf("integer", span),
            ExpressionKind::Real(_) => self.leaf("real", span),
            ExpressionKind::String(_) | ExpressionKind::WideString(_) => self.leaf("string", span),
            ExpressionKind::Nil => over("nil", &[]),
            ExpressionKind::Name(_) | ExpressionKind::Inherited(_) | ExpressionKind::Error => self.leaf("name", span),
            ExpressionKind::Type(_) => self.leaf("type", span),
            ExpressionKind::Brackets(ranges) => over("brackets", &[]).with("", self.ranges(ranges)),
            ExpressionKind::Parenthesized(inner) => over("parentheses", &[inner]),
            ExpressionKind::Unary { operator, operand } => over("unary", &[operand]).detail(operator.symbol()),
            ExpressionKind::Binary { operator, left, right, .. } => {
                over("binary", &[left, right]).detail(operator.symbol())
            }
            ExpressionKind::AddressOf(operand) => over("address", &[operand]),
            ExpressionKind::Dereference(operand) => over("dereference", &[operand]),
            ExpressionKind::Member { base, name } => over("member", &[base]).detail(self.text(name.span)),
            ExpressionKind::Index { base, indices } => {
                over("element", &[base]).with("index", self.expressions(indices))
            }
            ExpressionKind::Slice { base, low, high } => over("slice", &[base, low, high]),
            ExpressionKind::Call { callee, arguments } => {
                over("call", &[callee]).with("argument", self.expressions(arguments))
            }
            ExpressionKind::Formatted { value, width, decimals } => over("formatted", &[value])
                .with("width", self.expressions([&**width]))
                .with("decimals", self.expressions(decimals.as_deref())),
            ExpressionKind::Specialize { generic, arguments } => {
                over("specialize", &[generic]).with("argument", self.types(arguments))
            }
        }
    }
}
