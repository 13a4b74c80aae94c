//! `case` on ordinals and on strings.

use syntax::BinaryOperator as Operator;

use super::*;

impl Checker<'_> {
    pub(super) fn case_statement(
        &mut self,
        selector: &syntax::Expression,
        arms: &[syntax::CaseArm],
        otherwise: Option<&[syntax::Statement]>,
        out: &mut Vec<Statement>,
    ) -> StatementKind {
        let mut selector = self.expression(selector);
        if self.is_string(selector.ty) && !self.is_pedantic(selector.span) {
            let text = self.copied(selector, out);
            let arms = self.string_arms(&text, arms);
            return StatementKind::If { arms, otherwise: self.statements(otherwise.unwrap_or_default()) };
        }
        if self.ordinal(selector.ty).is_none() {
            selector = self.unexpected(&selector, "an ordinal value or a string");
        }
        let mut labels = Vec::new();
        let arms = arms.iter().map(|arm| {
            let known = labels.len();
            labels.extend(arm.labels.iter().filter_map(|it| Some((self.case_label(it, selector.ty)?, it.span()))));
            CaseArm { ranges: labels[known..].iter().map(|(range, _)| *range).collect(), body: self.branch(&arm.body) }
        });
        let arms = arms.collect();
        self.check_overlap(labels);
        StatementKind::Case { selector, arms, otherwise: otherwise.map(|statements| self.statements(statements)) }
    }

    fn check_overlap<T: Ord>(&mut self, mut labels: Vec<((T, T), Span)>) {
        labels.sort_by(|a, b| a.0.cmp(&b.0));
        for pair in labels.windows(2).filter(|pair| pair[1].0.0 <= pair[0].0.1) {
            let mut spans = [pair[0].1, pair[1].1];
            spans.sort_by_key(|span| span.start);
            self.error(spans[1], "this `case` has a label for the same value already")
                .label(spans[0], "the first is here");
        }
    }

    fn string_arms(&mut self, text: &Expression, arms: &[syntax::CaseArm]) -> Vec<(Expression, Vec<Statement>)> {
        let mut labels = Vec::new();
        let arms = arms.iter().map(|arm| {
            let tests: Vec<_> = arm.labels.iter().map(|label| self.string_test(text, label, &mut labels)).collect();
            let span = arm.body.span;
            let any = tests.into_iter().reduce(|a, b| Expression::binary(Binary::OrElse, a, b, TypeId::BOOLEAN, span));
            (any.unwrap_or(Expression::error(span)), self.branch(&arm.body))
        });
        let arms = arms.collect();
        self.check_overlap(labels);
        arms
    }

    fn string_test(
        &mut self,
        text: &Expression,
        label: &syntax::CaseLabel,
        labels: &mut Vec<(TextRange, Span)>,
    ) -> Expression {
        let span = label.span();
        let Some(low) = self.text_constant(&label.low) else { return Expression::error(span) };
        let Some(high) = label.high.as_ref().map_or(Some(low.clone()), |high| self.text_constant(high)) else {
            return Expression::error(span);
        };
        if low > high {
            return self.refuse(span, "this range is empty: its first value is above its last");
        }
        labels.push(((low.clone(), high.clone()), span));
        let mut test = |operator, bound| {
            let bound = Expression::constant(Value::Text(bound), TypeId::STRING_LITERAL, span);
            self.binary(operator, text.clone().into(), bound.into(), span)
        };
        if low == high {
            return test(Operator::Equal, low);
        }
        Expression::binary(
            Binary::AndThen,
            test(Operator::GreaterEqual, low),
            test(Operator::LessEqual, high),
            TypeId::BOOLEAN,
            span,
        )
    }
}

type TextRange = (Rc<[u8]>, Rc<[u8]>);
