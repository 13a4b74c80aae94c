//! What learners bring from other languages and from mathematics, and what Pascal writes for it.
//!
//! An error is looked for only where the text can no longer be Pascal.

use super::expressions::starts_expression;
use super::{Kind, Parser, Token};
use crate::pascal::syntax::{Expression, ExpressionKind, StatementKind, TypeKind};
use crate::source::Span;

const ELSE_IF: [&str; 3] = ["elseif", "elsif", "elif"];

impl Parser<'_, '_> {
    fn is_among(&self, token: Token, words: &[&str]) -> bool {
        token.is_identifier && words.contains(&self.scanner.compilation.names.text(token.name))
    }

    fn touches_previous(&self) -> bool {
        self.previous.span.end == self.token.span.start
    }

    /// A statement that starts as a call does, with the token `first`, and then goes on.
    #[cold]
    pub(super) fn foreign_statement(&mut self, first: Token, start: Box<Expression>) -> StatementKind {
        let goes_on = (self.at_expression() || self.at_operator() || self.at(Kind::Then)) && !self.is_on_new_line();
        let is_bare = !self.token.is_identifier || self.at(Kind::Identifier);
        if matches!(self.kind(), Kind::Plus | Kind::Minus) && self.next_is(&[self.kind()]) {
            self.advance();
            self.refuse_increment(start.span, true);
            self.skip();
        } else if goes_on && is_bare && self.is_among(first, &["return"]) {
            self.error(first.span, "Pascal has no `return`", |error| {
                error.hint("assign the value to the function's name, or leave with `Exit(value)`")
            });
            while !self.at_end_of_statement() {
                self.skip();
            }
        } else if goes_on && is_bare && self.is_among(first, &ELSE_IF) {
            self.error(first.span, "Pascal writes `else if` as two words", |error| {
                error.hint("write `else if`, with no `;` before it")
            });
            self.skip_until(|token| matches!(token.kind, Kind::Then | Kind::Semicolon));
            self.eat(Kind::Then);
            return self.nested(|parser| parser.branches(start));
        }
        StatementKind::Call(start)
    }

    /// Takes `elseif` for an `else`, and leaves an `if`.
    pub(super) fn split_else_if(&mut self) -> bool {
        let (is_joined, here) = (self.is_among(self.token, &ELSE_IF), self.token.span);
        if is_joined {
            self.error(here, "Pascal writes `else if` as two words", |error| error.suggest(Some("else if")));
            self.token = Token::symbol(Kind::If, here);
        }
        is_joined
    }

    pub(super) fn refuse_default_label(&mut self) {
        if self.at(Kind::Default)
            && self.next_is(&[Kind::Colon])
            && self.scanner.declared.lookup(self.token.name).is_none()
        {
            let label = self.token.span.to(self.ahead[0].span);
            self.error(label, "the last part of a `case` starts with `else`", |error| error.fix(label, "else"));
        }
    }

    pub(super) fn refuse_step(&mut self) {
        if self.is_among(self.token, &["step", "by"]) {
            self.error(self.token.span, "a `for` loop always counts by one", |error| {
                error.hint("count down with `downto`; for any other step, use a `while` loop")
            });
            self.skip();
            self.expression();
        }
    }

    /// At the second sign of `++` or `--`.
    fn refuse_increment(&mut self, variable: Span, is_statement: bool) {
        let (signs, sign, name) = (self.previous.span.to(self.token.span), self.kind().text(), self.spelling(variable));
        let assignment = format!("{name} := {name} {sign} 1");
        self.error(signs, format!("Pascal has no `{sign}{sign}`"), |error| match is_statement {
            true => error.hint(format!("write `{assignment}`")).fix(variable.to(signs), assignment),
            false => error.hint(format!("write `{assignment}` as a statement of its own")),
        });
    }

    /// At an operator that follows another, which follows `left`.
    #[cold]
    pub(super) fn refuse_operator_pair(&mut self, left: Span) {
        let both = self.previous.span.to(self.token.span);
        let (message, meant) = match (self.previous.kind, self.kind()) {
            (Kind::Equal, Kind::Equal) => ("Pascal compares with a single `=`", "="),
            (Kind::Equal, Kind::Greater) => ("Pascal writes `>=`, with the `=` last", ">="),
            (Kind::Equal, Kind::Less) => ("Pascal writes `<=`, with the `=` last", "<="),
            (Kind::Plus, Kind::Plus) | (Kind::Minus, Kind::Minus) if !starts_expression(self.peek(1)) => {
                return self.refuse_increment(left, false);
            }
            _ => return,
        };
        self.advance();
        self.error(both, message, |error| error.fix(both, meant));
    }

    /// Whether the `^` just read has an exponent after it.
    pub(super) fn refuse_power(&mut self, base: &Expression) -> bool {
        let is_number = matches!(base.kind, ExpressionKind::Integer(_) | ExpressionKind::Real(_));
        let is_exponent = matches!(self.kind(), Kind::Integer | Kind::Real | Kind::Identifier)
            || is_number && self.at(Kind::LeftParenthesis);
        if !is_exponent || self.is_on_new_line() {
            return false;
        }
        let (caret, exponent) = (self.previous.span, self.designator());
        let call = format!("Power({}, {})", self.spelling(base.span), self.spelling(exponent.span));
        self.error(caret, "`^` follows a pointer, and does not raise to a power", |error| {
            error.hint(format!("write `{call}`, with `Math` in the `uses` clause; `Sqr` gives a square"))
        });
        true
    }

    /// Whether a comma, where none can stand, lies between digits.
    pub(super) fn refuse_decimal_comma(&mut self) -> bool {
        let (whole, comma) = (self.previous, self.token.span);
        let follows_digits = self.at(Kind::Comma) && whole.kind == Kind::Integer && self.touches_previous();
        if !follows_digits || !self.next_is(&[Kind::Integer, Kind::Real]) || self.ahead[0].span.start != comma.end {
            return false;
        }
        let number = whole.span.to(self.ahead[0].span);
        let meant = self.spelling(number).replace(',', ".");
        self.error(number, "a real is written with a point, not a comma", |error| error.suggest(Some(meant)));
        true
    }

    /// Whether two operands meet with nothing between them, where `closing` is expected: `2a`, or `'sum: ' total`.
    pub(super) fn refuse_juxtaposition(&mut self, closing: Kind) -> bool {
        let (before, gap) = (self.previous.kind, self.previous.span.after());
        let is_factor = self.at(Kind::Identifier) && !self.is_misspelt(closing);
        if matches!(before, Kind::Integer | Kind::Real) && is_factor && self.touches_previous() {
            self.error(gap, "a product needs its `*`", |error| error.fix(gap, " * "));
        } else if closing == Kind::RightParenthesis
            && (before == Kind::Text && self.at_expression() || self.at(Kind::Text))
            && !self.is_on_new_line()
        {
            self.error(gap, "a `,` is missing between these two arguments", |error| error.fix(gap, ","));
        } else {
            return false;
        }
        true
    }

    /// Warns of `do; begin` and `then; begin`, at the `;`.
    pub(super) fn warn_of_empty_body(&mut self) {
        if self.at(Kind::Semicolon) && self.next_is(&[Kind::Begin]) {
            let (semicolon, word) = (self.token.span, self.previous.kind.text());
            self.scanner
                .compilation
                .diagnostics
                .warning(
                    semicolon,
                    format!("this `;` ends the statement, so the block after it does not belong to `{word}`"),
                )
                .hint("remove the `;`")
                .fix(semicolon, "");
        }
    }

    /// At a `finally` after an `except` part, or the other way round. Parses what follows it, to go on after the `end`.
    pub(super) fn refuse_second_try_part(&mut self) {
        if matches!(self.kind(), Kind::Except | Kind::Finally) {
            self.error(self.token.span, "a `try` has either `except` or `finally`, not both", |error| {
                error.hint("put one `try` statement inside another")
            });
            self.skip();
            self.exception_handlers();
            self.statements();
        }
    }

    /// At the point of `.5`.
    #[cold]
    pub(super) fn bare_fraction(&mut self) -> ExpressionKind {
        let point = self.advance().span;
        let digits = self.advance().span;
        self.refuse_fraction(point.to(digits));
        ExpressionKind::Error
    }

    fn refuse_fraction(&mut self, fraction: Span) {
        let meant = format!("0{}", self.spelling(fraction));
        self.error(fraction, "a real needs a digit before its point", |error| error.suggest(Some(meant)));
    }

    /// Expects the `]` for `opening`, which `first` follows. `(.5)` starts with the other spelling of `[`.
    pub(super) fn close_square_bracket(&mut self, opening: Token, first: Token) {
        let touches_digits = matches!(first.kind, Kind::Integer | Kind::Real) && opening.span.end == first.span.start;
        if !self.at(Kind::RightBracket) && touches_digits && self.scanner.text(opening.span) == b"(." {
            self.refuse_fraction(Span::new(first.span.start - 1, first.span.end));
        }
        self.close_bracket(Kind::RightBracket);
    }

    /// At the number of `array[10]`.
    #[cold]
    pub(super) fn array_length(&mut self) -> TypeKind {
        let length = self.advance().span;
        let bounds = format!("1..{}", self.spelling(length));
        self.error(length, "an array is declared with its first and last index", |error| error.suggest(Some(bounds)));
        TypeKind::Error
    }

    /// At a name after a string: the `s` of `'it's'`.
    #[cold]
    pub(super) fn refuse_lone_apostrophe(&mut self) {
        if self.touches_previous() && self.scanner.skip_rest_of_text(self.token.span) {
            let apostrophe = Span::new(self.token.span.start - 1, self.token.span.start);
            self.error(apostrophe, "this apostrophe ends the string", |error| {
                error.hint("an apostrophe inside a string is written twice, as in 'it''s'").fix(apostrophe, "''")
            });
            self.skip();
        }
    }
}
