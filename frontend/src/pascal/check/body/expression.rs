//! From the syntax of an expression to an operand.

use syntax::ExpressionKind as Syntax;

use super::*;

impl Checker<'_> {
    pub(super) fn expression(&mut self, expression: &syntax::Expression) -> Expression {
        let operand = self.operand(expression);
        self.value(operand)
    }

    pub(super) fn expression_of(&mut self, expression: &syntax::Expression, ty: TypeId) -> Expression {
        let operand = self.operand(expression);
        self.coerce(operand, ty)
    }

    pub(super) fn operands(&mut self, expressions: &[syntax::Expression]) -> Vec<Operand> {
        expressions.iter().map(|expression| self.operand(expression)).collect()
    }

    /// Like `operand`, but a function's own name means the function even inside it.
    pub(super) fn callee_operand(&mut self, expression: &syntax::Expression) -> Operand {
        match expression.kind {
            Syntax::Name(name) => self.name(name, true),
            _ => self.operand(expression),
        }
    }

    pub(super) fn operand(&mut self, expression: &syntax::Expression) -> Operand {
        let span = expression.span;
        let value = match &expression.kind {
            Syntax::Integer(value) => self.integer_literal(*value, span),
            Syntax::Real(value) => self.real_literal(*value, span),
            Syntax::String(text) => text_literal(text, span),
            Syntax::WideString(text) => wide_literal(text, span),
            Syntax::Nil => Expression::constant(Value::Zero, TypeId::NIL, span),
            Syntax::Name(name) => return self.name(*name, false),
            Syntax::Type(ty) => return Operand { meaning: Meaning::Type(self.resolve_type(ty)), span },
            Syntax::Brackets(ranges) => return self.list(ranges, span),
            Syntax::Parenthesized(inner) => return self.parenthesized(inner, span),
            Syntax::Unary { operator, operand } => {
                let operand = self.expression(operand);
                self.unary(*operator, operand, span)
            }
            Syntax::Binary { operator, operator_span, left, right } => {
                self.written_binary(*operator, left, right, *operator_span).at(span)
            }
            Syntax::AddressOf(operand) => {
                let operand = self.callee_operand(operand);
                return self.address(operand, span);
            }
            Syntax::Dereference(pointer) => {
                let pointer = self.expression(pointer);
                self.dereference(pointer).at(span)
            }
            Syntax::Member { base, name } => {
                let base = self.operand(base);
                return self.select(base, *name, span);
            }
            Syntax::Index { base, indices } => {
                let (base, indices) = (self.operand(base), self.operands(indices));
                return self.index(base, indices, span);
            }
            Syntax::Slice { base, low, high } => {
                let (base, low, high) = (self.expression(base), self.expression(low), self.expression(high));
                self.slice(base, low, high).at(span)
            }
            Syntax::Call { callee, arguments } => self.call(callee, arguments, span),
            Syntax::Formatted { value, width, decimals } => {
                let mut parts = vec![self.expression(value), self.expression_of(width, TypeId::INT64)];
                parts.extend(decimals.as_ref().map(|decimals| self.expression_of(decimals, TypeId::INT64)));
                return Operand { meaning: Meaning::Formatted(parts), span };
            }
            Syntax::Inherited(name) => return self.inherited(*name, span),
            Syntax::Specialize { generic, arguments } => return self.specialized(generic, arguments, span),
            Syntax::Error => Expression::error(span),
        };
        value.into()
    }

    fn integer_literal(&mut self, value: i128, span: Span) -> Expression {
        if value > i32::MAX.into() {
            self.extension(span, "an integer above `maxint`");
        }
        Expression::integer(value, span)
    }

    /// As in fpc, a literal that a `Single` holds exactly is one. The standard has only one real type.
    fn real_literal(&mut self, value: f64, span: Span) -> Expression {
        let is_single = f64::from(value as f32) == value
            && !self.has(Feature::IsoRules, span)
            && !self.switches(span).double_literals;
        Expression::constant(Value::Real(value), if is_single { TypeId::SINGLE } else { TypeId::DOUBLE }, span)
    }

    fn list(&mut self, ranges: &[syntax::Range], span: Span) -> Operand {
        let items = ranges.iter().map(|range| Item {
            first: self.argument(&range.low),
            last: range.high.as_ref().map(|high| self.expression(high)),
        });
        Operand { meaning: Meaning::List(items.collect()), span }
    }

    fn parenthesized(&mut self, inner: &syntax::Expression, span: Span) -> Operand {
        let operand = self.operand(inner);
        if !self.is_pedantic(span) {
            return Operand { span, ..operand };
        }
        // In the standard `(x)` is a value, never a variable.
        let value = self.value(operand);
        let ty = value.ty;
        if self.is_place(&value) { value.wrapped(|it| Kind::Sequence(Vec::new(), it), ty) } else { value }
            .at(span)
            .into()
    }
}

pub(super) fn text_literal(text: &[u8], span: Span) -> Expression {
    match text {
        [letter] => Expression::ordinal((*letter).into(), TypeId::CHAR, span),
        _ => Expression::constant(Value::Text(text.into()), TypeId::STRING_LITERAL, span),
    }
}

fn wide_literal(text: &[u16], span: Span) -> Expression {
    match text {
        [letter] => Expression::ordinal((*letter).into(), TypeId::WIDE_CHAR, span),
        _ => Expression::constant(Value::WideText(text.into()), TypeId::UNICODE_STRING, span),
    }
}
