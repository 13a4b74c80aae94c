//! Explains the type errors that come of several comparisons in a row, such as `a > 0 and b > 0` and `1 < a < 5`.

use super::*;

/// The longest expression, in bytes, that is written out anew.
const LENGTH_LIMIT: u32 = 400;

/// The text between two logical operators.
struct Clause {
    span: Span,
    comparisons: usize,
    next: Option<Operator>,
}

/// Adds the operands and operators of `expression` that lie outside parentheses, from left to right.
fn add_operands(clauses: &mut Vec<Clause>, expression: &syntax::Expression) {
    if let syntax::ExpressionKind::Binary { operator, left, right, .. } = &expression.kind {
        return add_operation(clauses, *operator, left, right);
    }
    match clauses.last_mut() {
        Some(clause) if clause.next.is_none() => clause.span = clause.span.to(expression.span),
        _ => clauses.push(Clause { span: expression.span, comparisons: 0, next: None }),
    }
}

fn add_operation(clauses: &mut Vec<Clause>, operator: Operator, left: &syntax::Expression, right: &syntax::Expression) {
    add_operands(clauses, left);
    let clause = clauses.last_mut().expect("the left operand is in a clause");
    clause.comparisons += usize::from(comparison_of(operator).is_some());
    clause.next = matches!(operator, Operator::And | Operator::Or | Operator::Xor).then_some(operator);
    add_operands(clauses, right);
}

impl Checker<'_> {
    /// If `left` is a comparison too, puts one error in place of the diagnostics after the first `reported`.
    pub(super) fn explain_chain(
        &mut self,
        operator: Operator,
        left: &syntax::Expression,
        right: &syntax::Expression,
        are_operands_sound: bool,
        reported: usize,
    ) {
        let syntax::ExpressionKind::Binary { operator: inner, right: middle, .. } = &left.kind else { return };
        let (whole, mut clauses) = (left.span.to(right.span), Vec::new());
        if comparison_of(*inner).is_none() || whole.end - whole.start > LENGTH_LIMIT {
            return;
        }
        add_operation(&mut clauses, operator, left, right);
        let text = |span| self.compilation.sources.spelling(span).into_owned();
        let (message, reason, meant) = match clauses.iter().skip_while(|it| it.comparisons == 0).find_map(|it| it.next)
        {
            Some(logical) if clauses.iter().all(|it| it.comparisons <= 1) => {
                let written = |clause: &Clause| {
                    let (text, next) = (text(clause.span), clause.next.map(|it| format!(" {} ", it.symbol())));
                    (if clause.comparisons == 0 { text } else { format!("({text})") }) + &next.unwrap_or_default()
                };
                let symbol = logical.symbol();
                (
                    format!("comparisons beside `{symbol}` need parentheses"),
                    format!("`{symbol}` binds tighter than a comparison"),
                    clauses.iter().map(written).collect(),
                )
            }
            None if are_operands_sound => (
                "comparisons cannot be chained".to_owned(),
                "each has two operands".to_owned(),
                format!("({}) and ({})", text(left.span), text(middle.span.to(right.span))),
            ),
            _ => return,
        };
        let on_one_line = meant.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        self.compilation.diagnostics.truncate(reported);
        self.error(whole, message).hint(format!("{reason}: write `{on_one_line}`")).fix(whole, meant);
    }

    /// `not a > 1` and `a = 1 or 2` are Pascal, but work on the bits of integers.
    pub(super) fn warn_of_bitwise_operand(&mut self, left: &syntax::Expression, right: &syntax::Expression) {
        use syntax::ExpressionKind::{Binary, Integer, Unary};
        let is_number = |it: &syntax::Expression| matches!(it.kind, Integer(_));
        let text = |span| self.compilation.sources.spelling(span).into_owned();
        let (symbol, meant) = match (&left.kind, &right.kind) {
            (Unary { operator: syntax::UnaryOperator::Not, operand }, Integer(_)) => {
                ("not", format!("not ({})", text(operand.span.to(right.span))))
            }
            (_, Binary { operator: Operator::Or, left: first, right: second, .. })
                if is_number(first) && is_number(second) =>
            {
                let comparing = text(left.span.to(first.span.before()));
                ("or", format!("({comparing}{}) or ({comparing}{})", text(first.span), text(second.span)))
            }
            _ => return,
        };
        self.warning(
            left.span.to(right.span),
            format!("`{symbol}` comes before the comparison here, and works on bits"),
        )
        .hint(format!("did you mean `{meant}`?"));
    }
}
