//! Expressions, by precedence climbing.

use super::{Kind, Parser, Token};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{BinaryOperator, Expression, ExpressionKind, Initializer, Range, UnaryOperator};
use crate::source::Span;

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Relation,
    Sum,
    Product,
    Power,
    Factor,
}

impl Level {
    fn tighter(self) -> Level {
        match self {
            Level::Relation => Level::Sum,
            Level::Sum => Level::Product,
            Level::Product => Level::Power,
            Level::Power | Level::Factor => Level::Factor,
        }
    }
}

/// The operator, its level, and whether the standard has it.
fn binary_operator(kind: Kind) -> Option<(BinaryOperator, Level, bool)> {
    use BinaryOperator::*;
    Some(match kind {
        Kind::Equal => (Equal, Level::Relation, true),
        Kind::NotEqual => (NotEqual, Level::Relation, true),
        Kind::Less => (Less, Level::Relation, true),
        Kind::LessEqual => (LessEqual, Level::Relation, true),
        Kind::Greater => (Greater, Level::Relation, true),
        Kind::GreaterEqual => (GreaterEqual, Level::Relation, true),
        Kind::In => (In, Level::Relation, true),
        Kind::Plus => (Add, Level::Sum, true),
        Kind::Minus => (Subtract, Level::Sum, true),
        Kind::Or => (Or, Level::Sum, true),
        Kind::Xor => (Xor, Level::Sum, false),
        Kind::Star => (Multiply, Level::Product, true),
        Kind::Slash => (Divide, Level::Product, true),
        Kind::Div => (Div, Level::Product, true),
        Kind::Mod => (Mod, Level::Product, true),
        Kind::And => (And, Level::Product, true),
        Kind::Shl | Kind::ShiftLeft => (Shl, Level::Product, false),
        Kind::Shr | Kind::ShiftRight => (Shr, Level::Product, false),
        Kind::SymmetricDifference => (SymmetricDifference, Level::Product, false),
        Kind::As => (As, Level::Product, false),
        Kind::Is => (Is, Level::Product, false),
        Kind::Power => (Power, Level::Power, false),
        _ => return None,
    })
}

pub(super) fn starts_expression(token: Token) -> bool {
    use Kind::*;
    token.is_identifier
        || matches!(token.kind, Integer | Real | Text | UnclosedText | Nil | Inherited | String | File | Caret)
        || matches!(token.kind, LeftParenthesis | LeftBracket | Plus | Minus | Not | At)
}

/// ISO 7185's `constant` (6.3).
fn is_standard_constant(expression: &Expression, may_have_sign: bool) -> bool {
    match &expression.kind {
        ExpressionKind::Integer(_) | ExpressionKind::Real(_) | ExpressionKind::Name(_) | ExpressionKind::Error => true,
        ExpressionKind::String(_) => may_have_sign,
        ExpressionKind::Unary { operator, operand } => {
            may_have_sign && *operator != UnaryOperator::Not && is_standard_constant(operand, false)
        }
        _ => false,
    }
}

impl Parser<'_, '_> {
    pub(super) fn at_expression(&self) -> bool {
        starts_expression(self.token)
    }

    pub(super) fn at_operator(&self) -> bool {
        binary_operator(self.token.kind).is_some()
    }

    pub(super) fn expression(&mut self) -> Expression {
        self.expression_at(Level::Relation)
    }

    /// An expression where a learner may write `:=` for `=`.
    pub(super) fn comparison(&mut self) -> Expression {
        let left = self.expression();
        if !self.at(Kind::Assign) {
            return left;
        }
        let here = self.token.span;
        self.error(here, "`:=` assigns, and cannot compare", |error| error.suggest(Some("=")));
        self.token.kind = Kind::Equal;
        self.operations(left, Level::Relation)
    }

    pub(super) fn constant(&mut self) -> Expression {
        self.constant_at(Level::Relation)
    }

    pub(super) fn constant_at(&mut self, level: Level) -> Expression {
        let constant = self.expression_at(level);
        if self.is_pedantic() && !is_standard_constant(&constant, true) {
            self.extension(constant.span, "an expression as a constant");
        }
        constant
    }

    /// An expression whose operators bind at least as tightly as `level`.
    pub(super) fn expression_at(&mut self, level: Level) -> Expression {
        self.operand(|parser| {
            let first = parser.factor(level);
            parser.operations(first, level)
        })
    }

    /// What may start a statement, or be a loop's variable.
    pub(super) fn designator(&mut self) -> Expression {
        self.expression_at(Level::Factor)
    }

    /// Parses an operand with a `peak` of its own, which each operator that is put above it then raises.
    fn operand(&mut self, parse: impl FnOnce(&mut Self) -> Expression) -> Expression {
        let outer_peak = std::mem::take(&mut self.peak);
        let operand = self.nested(parse);
        self.peak = self.peak.max(outer_peak);
        operand
    }

    fn node(&self, start: Span, kind: ExpressionKind) -> Expression {
        Expression { kind, span: self.since(start) }
    }

    fn operations(&mut self, mut left: Expression, least: Level) -> Expression {
        let mut has_compared = false;
        while let Some((operator, level, is_standard)) = binary_operator(self.token.kind).filter(|it| it.1 >= least) {
            if !is_standard {
                self.token_is_extension();
            } else if level == Level::Relation && std::mem::replace(&mut has_compared, true) {
                self.extension(self.token.span, "a second comparison without parentheses");
            }
            let (start, operator_span) = (left.span, self.advance().span);
            self.reach(self.peak + 1);
            if self.at_operator() {
                self.refuse_operator_pair(left.span);
            }
            let right = Box::new(self.expression_at(level.tighter()));
            left = self.node(start, ExpressionKind::Binary { operator, operator_span, left: Box::new(left), right });
        }
        left
    }

    /// Goes on after `(...)` in an initializer has turned out to be the first operand of an expression.
    pub(super) fn continue_initializer(&mut self, list: Initializer) -> Initializer {
        let first = self.parenthesized_initializer(list);
        let first = self.selectors(first, false);
        Initializer::Expression(self.operations(first, Level::Relation))
    }

    fn parenthesized_initializer(&mut self, initializer: Initializer) -> Expression {
        let span = initializer.span();
        let kind = match initializer {
            Initializer::Expression(expression) => return expression,
            Initializer::List(mut items, _) if items.len() == 1 => {
                ExpressionKind::Parenthesized(Box::new(self.parenthesized_initializer(items.remove(0))))
            }
            _ => {
                self.error(span, "a list of values cannot be an operand", |error| error);
                ExpressionKind::Error
            }
        };
        Expression { kind, span }
    }

    /// The first operand of an expression at `level`.
    fn factor(&mut self, level: Level) -> Expression {
        let start = self.token.span;
        let operator = match self.kind() {
            Kind::Plus => UnaryOperator::Plus,
            Kind::Minus => UnaryOperator::Minus,
            Kind::Not => UnaryOperator::Not,
            Kind::At if self.eat_extension(Kind::At) => {
                let operand = Box::new(self.designator());
                return self.node(start, ExpressionKind::AddressOf(operand));
            }
            _ => return self.selected_primary(),
        };
        self.advance();
        let operand_level = match operator {
            UnaryOperator::Not => Level::Factor,
            _ if level > Level::Sum => {
                self.extension(start, "a sign directly after an operator");
                Level::Power
            }
            _ if self.has(Feature::IsoUnaryMinus) => Level::Product,
            _ => Level::Power,
        };
        let operand = Box::new(self.expression_at(operand_level));
        self.node(start, ExpressionKind::Unary { operator, operand })
    }

    /// A primary, and the fields, indices, arguments and `^` after it.
    fn selected_primary(&mut self) -> Expression {
        let start = self.token.span;
        let is_marked = self.eat_specialize();
        let kind = self.primary();
        self.selectors(self.node(start, kind), is_marked)
    }

    /// `is_marked`: a `specialize` is still waiting for its arguments.
    fn selectors(&mut self, mut base: Expression, mut is_marked: bool) -> Expression {
        let start = base.span;
        loop {
            let select: fn(&mut Self, Box<Expression>) -> ExpressionKind = match self.kind() {
                Kind::Dot => Self::member_selector,
                Kind::LeftBracket => Self::index_selector,
                Kind::LeftParenthesis => Self::call,
                Kind::Caret => Self::dereference,
                Kind::At if self.has(Feature::IsoLexis) => |_, base| ExpressionKind::Dereference(base),
                Kind::Less if is_marked || self.at_delphi_specialization() => {
                    is_marked = false;
                    let arguments = self.type_arguments(true, start);
                    self.reach(self.peak + 1);
                    base = self.node(start, ExpressionKind::Specialize { generic: Box::new(base), arguments });
                    continue;
                }
                _ => return base,
            };
            if self.is_pedantic() {
                self.check_standard_selector(&base);
            }
            if self.advance().kind == Kind::Dot {
                is_marked |= self.eat_specialize();
            }
            self.reach(self.peak + 1);
            let kind = select(self, Box::new(base));
            base = self.node(start, kind);
        }
    }

    fn at_delphi_specialization(&mut self) -> bool {
        self.has(Feature::DelphiGenerics) && self.previous.is_identifier && self.at_type_arguments()
    }

    fn check_standard_selector(&mut self, base: &Expression) {
        use ExpressionKind::*;
        match base.kind {
            Name(_) | Error => {}
            Member { .. } | Index { .. } | Dereference(_) if !self.at(Kind::LeftParenthesis) => {}
            _ => self.token_is_extension(),
        }
    }

    fn member_selector(&mut self, base: Box<Expression>) -> ExpressionKind {
        match base.kind {
            ExpressionKind::Integer(value)
                if !self.token.is_identifier && base.span.end == self.previous.span.start =>
            {
                ExpressionKind::Real(value as f64)
            }
            _ => ExpressionKind::Member { base, name: self.member_name() },
        }
    }

    fn dereference(&mut self, base: Box<Expression>) -> ExpressionKind {
        if self.refuse_power(&base) { ExpressionKind::Error } else { ExpressionKind::Dereference(base) }
    }

    fn index_selector(&mut self, base: Box<Expression>) -> ExpressionKind {
        let (opening, first) = (self.previous, self.token);
        let mut indices = self.separated(Kind::Comma, Self::expression);
        let kind = if indices.len() == 1 && self.eat_extension(Kind::DotDot) {
            ExpressionKind::Slice { base, low: Box::new(indices.remove(0)), high: Box::new(self.expression()) }
        } else {
            ExpressionKind::Index { base, indices }
        };
        self.close_square_bracket(opening, first);
        kind
    }

    fn call(&mut self, callee: Box<Expression>) -> ExpressionKind {
        let mut arguments = Vec::new();
        if !self.eat_extension(Kind::RightParenthesis) {
            arguments = self.separated(Kind::Comma, Self::argument);
            self.close_bracket(Kind::RightParenthesis);
        }
        ExpressionKind::Call { callee, arguments }
    }

    fn argument(&mut self) -> Expression {
        let value = self.expression();
        if !self.eat(Kind::Colon) {
            return value;
        }
        let (start, width) = (value.span, Box::new(self.expression()));
        let decimals = self.eat(Kind::Colon).then(|| Box::new(self.expression()));
        self.node(start, ExpressionKind::Formatted { value: Box::new(value), width, decimals })
    }

    fn primary(&mut self) -> ExpressionKind {
        if self.token.is_identifier {
            return ExpressionKind::Name(self.advance().identifier());
        }
        match self.kind() {
            Kind::Integer | Kind::Real | Kind::Text | Kind::Caret => self.literal(),
            Kind::Nil if self.eat(Kind::Nil) => ExpressionKind::Nil,
            Kind::String | Kind::File => ExpressionKind::Type(Box::new(self.reserved_type())),
            Kind::LeftBracket => self.brackets(),
            Kind::LeftParenthesis if self.eat(Kind::LeftParenthesis) => {
                let inner = self.comparison();
                self.close_bracket(Kind::RightParenthesis);
                ExpressionKind::Parenthesized(Box::new(inner))
            }
            Kind::Inherited if self.eat(Kind::Inherited) => self.inherited(),
            Kind::UnclosedText if self.eat(Kind::UnclosedText) => ExpressionKind::Error,
            Kind::Procedure | Kind::Function if self.next_is(&[Kind::LeftParenthesis, Kind::Begin, Kind::Colon]) => {
                self.unsupported(self.token.span, "an anonymous routine");
                let word = self.advance().kind;
                self.signature(word, false);
                self.block();
                ExpressionKind::Error
            }
            Kind::Dot if self.next_is(&[Kind::Integer, Kind::Real]) => self.bare_fraction(),
            _ => {
                self.expected("an expression");
                ExpressionKind::Error
            }
        }
    }

    fn inherited(&mut self) -> ExpressionKind {
        let start = self.previous.span;
        let is_marked = self.eat_specialize();
        let kind = ExpressionKind::Inherited(self.token.is_identifier.then(|| self.identifier()));
        if !is_marked {
            return kind;
        }
        let generic = Box::new(self.node(start, kind));
        ExpressionKind::Specialize { generic, arguments: self.type_arguments(true, start) }
    }

    fn brackets(&mut self) -> ExpressionKind {
        let (opening, first) = (self.advance(), self.token);
        let mut ranges = Vec::new();
        if !self.at(Kind::RightBracket) {
            ranges = self.separated(Kind::Comma, |parser| Range {
                low: parser.expression(),
                high: parser.eat(Kind::DotDot).then(|| Box::new(parser.expression())),
            });
        }
        self.close_square_bracket(opening, first);
        ExpressionKind::Brackets(ranges)
    }
}
