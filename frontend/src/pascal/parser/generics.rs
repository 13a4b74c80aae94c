//! Type parameters and type arguments, in Free Pascal's syntax and in Delphi's.

use std::rc::Rc;

use super::{Kind, Parser, Token};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{Constraint, Type, TypeParameter};
use crate::source::Span;

/// How far to look for the `>` that would make a `<` in an expression a bracket.
const LOOKAHEAD_LIMIT: usize = 200;

impl Parser<'_, '_> {
    /// The parameters, if any, of the type whose declaration starts at `start`.
    pub(super) fn declared_type_parameters(&mut self, is_marked: bool, start: Span) -> Vec<TypeParameter> {
        if self.at(Kind::Less) {
            self.check_marker(is_marked, "generic", start);
        } else if is_marked {
            self.missing(Kind::Less);
        }
        self.type_parameters()
    }

    pub(super) fn type_parameters(&mut self) -> Vec<TypeParameter> {
        if !self.eat(Kind::Less) {
            return Vec::new();
        }
        let groups = self.separated(Kind::Semicolon, |parser| {
            let names = parser.names();
            let constraints =
                if parser.eat(Kind::Colon) { parser.separated(Kind::Comma, Self::constraint) } else { vec![] };
            let constraints = Rc::<[Constraint]>::from(constraints);
            names.into_iter().map(move |name| TypeParameter { name, constraints: constraints.clone() })
        });
        self.close_angle();
        groups.into_iter().flatten().collect()
    }

    fn constraint(&mut self) -> Constraint {
        let constraint = match self.kind() {
            Kind::Class => Constraint::Class,
            Kind::Record => Constraint::Record,
            Kind::Constructor => Constraint::Constructor,
            _ => return Constraint::Type(self.type_name()),
        };
        self.advance();
        constraint
    }

    pub(super) fn eat_specialize(&mut self) -> bool {
        self.at(Kind::Specialize) && self.peek(1).is_identifier && self.eat(Kind::Specialize)
    }

    /// `<A, B>` after the name that starts at `start`.
    pub(super) fn type_arguments(&mut self, is_marked: bool, start: Span) -> Vec<Type> {
        self.check_marker(is_marked, "specialize", start);
        self.expect(Kind::Less);
        let arguments = self.separated(Kind::Comma, Self::simple_type);
        self.close_angle();
        arguments
    }

    pub(super) fn check_marker(&mut self, is_marked: bool, word: &str, start: Span) {
        if self.is_pedantic() {
            self.extension(self.token.span, "a generic");
        } else if !is_marked && !self.has(Feature::DelphiGenerics) {
            self.complain(start, format!("this mode needs `{word}` here"), |error| {
                error.hint("or put `{$mode delphi}` at the top of the file").fix(start.before(), format!("{word} "))
            });
        }
    }

    /// Expects `>`, which the scanner may have joined to what follows.
    fn close_angle(&mut self) {
        let rest = match self.kind() {
            Kind::ShiftRight => Kind::Greater,
            Kind::GreaterEqual => Kind::Equal,
            _ => {
                self.expect(Kind::Greater);
                return;
            }
        };
        let Span { start, end } = self.token.span;
        self.accept(Token::symbol(Kind::Greater, Span::new(start, start + 1)));
        self.token = Token::symbol(rest, Span::new(start + 1, end));
    }

    /// In an expression, whether the `<` here opens type arguments: it does if only names of types lie before the
    /// matching `>`, and what follows that could not be the right side of a comparison, or is in parentheses.
    pub(super) fn at_type_arguments(&mut self) -> bool {
        let mut open = 1;
        for distance in 1..LOOKAHEAD_LIMIT {
            let token = self.peek(distance);
            match token.kind {
                Kind::Less => open += 1,
                Kind::Greater => open -= 1,
                Kind::ShiftRight => open -= 2,
                Kind::Dot | Kind::Comma | Kind::String => {}
                _ if token.is_identifier => {}
                _ => return false,
            }
            if open <= 0 {
                let next = self.peek(distance + 1);
                return open == 0
                    && (next.kind == Kind::LeftParenthesis || !super::expressions::starts_expression(next));
            }
        }
        false
    }
}
