//! Statements.

use super::sequence::starts_structured_statement;
use super::{Kind, Parser, Token};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{
    BinaryOperator, CaseArm, CaseLabel, ExceptionHandler, Expression, ExpressionKind, Identifier, Statement,
    StatementKind,
};
use crate::source::Span;

/// ISO 7185, 6.1.6.
const GREATEST_LABEL_DIGITS: usize = 4;

impl Parser<'_, '_> {
    pub(super) fn statements(&mut self) -> Vec<Statement> {
        let (opening, is_branch) = (self.previous, std::mem::take(&mut self.may_precede_else));
        let mut statements = Vec::new();
        loop {
            let statement = self.statement();
            let is_empty = matches!(statement.kind, StatementKind::Empty);
            if !is_empty {
                statements.push(statement);
            }
            if self.eat(Kind::Semicolon) || self.skip_late_end(opening) {
            } else if self.at_end_of_statements() || is_branch && self.at_outer_else(&statements) {
                self.may_precede_else = is_branch;
                return statements;
            } else {
                self.resume_statements(is_empty);
            }
        }
    }

    /// A statement after which the enclosing one takes an `else`.
    fn branch(&mut self) -> Statement {
        let outer = std::mem::replace(&mut self.may_precede_else, true);
        let statement = self.statement();
        self.may_precede_else = outer;
        statement
    }

    pub(super) fn statement(&mut self) -> Statement {
        let start = self.token.span;
        let kind = self.nested(Self::statement_kind);
        Statement { span: if self.token.span == start { start.before() } else { self.since(start) }, kind }
    }

    fn boxed_statement(&mut self) -> Box<Statement> {
        Box::new(self.statement())
    }

    fn statement_kind(&mut self) -> StatementKind {
        use Kind::*;
        let rest: fn(&mut Self, Token) -> StatementKind = match self.kind() {
            Try | Raise if self.token.is_identifier && !self.at_exception_word() => return self.simple_statement(),
            Begin => Self::compound_statement,
            If => Self::if_statement,
            Case => Self::case_statement,
            While => {
                |parser, _| StatementKind::While { condition: parser.condition(Do), body: parser.boxed_statement() }
            }
            Repeat => Self::repeat_statement,
            For => Self::for_statement,
            With => Self::with_statement,
            Goto => Self::goto_statement,
            Try => Self::try_statement,
            Raise => Self::raise_statement,
            Asm if !self.token.is_identifier => return self.assembler_statement(),
            Integer if self.next_is(&[Colon]) => {
                let label = self.label();
                return self.labelled_statement(label);
            }
            Integer | Real | Text if !self.next_is(&[Dot]) => return StatementKind::Empty,
            Inherited | LeftParenthesis | At | String | File | Integer | Real | Text => return self.simple_statement(),
            _ if self.token.is_identifier => return self.simple_statement(),
            _ => return StatementKind::Empty,
        };
        let word = self.advance();
        rest(self, word)
    }

    /// Whether `try` or `raise`, in a mode that does not reserve them, is meant as it is in the others.
    fn at_exception_word(&mut self) -> bool {
        let is_meant = self.peek(1).is_identifier || starts_structured_statement(self.ahead[0]);
        if is_meant {
            self.require(Feature::Exceptions, self.token.span, &format!("`{}`", self.token.kind.text()));
        }
        is_meant
    }

    fn simple_statement(&mut self) -> StatementKind {
        let first = self.token;
        let target = Box::new(self.designator());
        let operator = match (self.token.kind, &target.kind) {
            (Kind::Colon, _) if self.next_is(&[Kind::Equal]) => {
                let both = self.advance().span.to(self.token.span);
                self.error(both, "`:=` is written without a space", |error| error.fix(both, ":="));
                None
            }
            (Kind::Colon, &ExpressionKind::Name(label)) => return self.labelled_statement(label),
            (Kind::Assign, _) => None,
            (Kind::Equal, _) => {
                let here = self.token.span;
                self.error(here, "`=` compares, and cannot assign", |error| error.suggest(Some(":=")));
                None
            }
            (Kind::PlusAssign, _) => Some(BinaryOperator::Add),
            (Kind::MinusAssign, _) => Some(BinaryOperator::Subtract),
            (Kind::StarAssign, _) => Some(BinaryOperator::Multiply),
            (Kind::SlashAssign, _) => Some(BinaryOperator::Divide),
            _ if self.at_end_of_statement() => return StatementKind::Call(target),
            _ => return self.foreign_statement(first, target),
        };
        if operator.is_some() {
            self.token_is_extension();
            self.check_switch(self.scanner.switches.c_operators, self.token.span, "coperators");
        }
        self.advance();
        StatementKind::Assign { target, operator, value: Box::new(self.expression()) }
    }

    fn check_switch(&mut self, is_on: bool, span: Span, directive: &str) {
        if !is_on {
            self.complain(span, format!("`{}` needs `{{${directive} on}}`", self.spelling(span)), |error| error);
        }
    }

    pub(super) fn check_goto(&mut self, word: Span) {
        self.check_switch(self.scanner.switches.goto, word, "goto");
    }

    /// A label is named by its value, so leading zeros do not count.
    pub(super) fn label(&mut self) -> Identifier {
        let span = self.token.span;
        if !self.eat(Kind::Integer) {
            if self.token.is_identifier {
                self.extension(span, "a name as a label");
            }
            return self.identifier();
        }
        let digits = self.spelling(span);
        let digits = Some(digits.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
        if digits.len() > GREATEST_LABEL_DIGITS {
            self.extension(span, "a label above 9999");
        }
        Identifier { name: self.scanner.compilation.names.intern(digits), span }
    }

    fn labelled_statement(&mut self, label: Identifier) -> StatementKind {
        self.expect(Kind::Colon);
        let statement = self.boxed_statement();
        if let StatementKind::Labelled { label, .. } = statement.kind {
            self.extension(label.span, "a second label on a statement");
        }
        StatementKind::Labelled { label, statement }
    }

    fn goto_statement(&mut self, word: Token) -> StatementKind {
        self.check_goto(word.span);
        StatementKind::Goto(self.label())
    }

    fn compound_statement(&mut self, word: Token) -> StatementKind {
        let statements = self.statements();
        self.close(word, Kind::End);
        StatementKind::Compound(statements)
    }

    /// An expression, and the word that follows it.
    fn condition(&mut self, word: Kind) -> Box<Expression> {
        let condition = self.comparison();
        if self.expect(word) {
            self.warn_of_empty_body();
        }
        Box::new(condition)
    }

    fn if_statement(&mut self, _: Token) -> StatementKind {
        let condition = self.condition(Kind::Then);
        self.branches(condition)
    }

    pub(super) fn branches(&mut self, condition: Box<Expression>) -> StatementKind {
        let then_branch = Box::new(self.branch());
        let has_else = self.eat(Kind::Else) || self.split_else_if();
        StatementKind::If { condition, then_branch, else_branch: has_else.then(|| self.boxed_statement()) }
    }

    fn case_statement(&mut self, word: Token) -> StatementKind {
        let (selector, mut arms) = (self.condition(Kind::Of), Vec::new());
        loop {
            self.refuse_default_label();
            let start = self.token.span;
            arms.push(CaseArm { labels: self.case_labels(), body: self.branch() });
            let is_separated = self.eat(Kind::Semicolon);
            if self.at_otherwise() || !self.at_expression() || self.token.span == start {
                break;
            } else if !is_separated {
                self.missing(Kind::Semicolon);
            }
        }
        let has_otherwise = self.at_otherwise() && self.eat_extension(self.token.kind);
        let otherwise = has_otherwise.then(|| self.statements());
        self.close(word, Kind::End);
        StatementKind::Case { selector, arms, otherwise }
    }

    fn at_otherwise(&mut self) -> bool {
        self.at(Kind::Else) || self.at(Kind::Otherwise) && !self.next_is(&[Kind::Colon, Kind::Comma, Kind::DotDot])
    }

    /// The labels of an arm or variant, and the `:` after them.
    pub(super) fn case_labels(&mut self) -> Vec<CaseLabel> {
        let labels = self.separated(Kind::Comma, |parser| CaseLabel {
            low: parser.constant(),
            high: parser.eat_extension(Kind::DotDot).then(|| Box::new(parser.constant())),
        });
        self.expect(Kind::Colon);
        labels
    }

    fn repeat_statement(&mut self, word: Token) -> StatementKind {
        let body = self.statements();
        self.close(word, Kind::Until);
        StatementKind::Repeat { body, condition: Box::new(self.comparison()) }
    }

    fn for_statement(&mut self, _: Token) -> StatementKind {
        if self.at(Kind::Var) {
            self.complain(self.token.span, "a loop cannot declare its variable", |error| {
                error.hint("declare it in a `var` section, before `begin`")
            });
            self.skip();
        }
        let variable = Box::new(self.designator());
        if !matches!(variable.kind, ExpressionKind::Name(_) | ExpressionKind::Error) {
            self.extension(variable.span, "a control variable that is not a plain name");
        }
        if self.eat_extension(Kind::In) {
            return StatementKind::ForIn {
                variable,
                collection: self.condition(Kind::Do),
                body: self.boxed_statement(),
            };
        }
        self.expect(Kind::Assign);
        let first = Box::new(self.expression());
        let is_downward = self.eat(Kind::Downto);
        if !is_downward {
            self.expect(Kind::To);
        }
        let last = Box::new(self.comparison());
        self.refuse_step();
        if self.expect(Kind::Do) {
            self.warn_of_empty_body();
        }
        StatementKind::For { variable, first, last, is_downward, body: self.boxed_statement() }
    }

    fn with_statement(&mut self, _: Token) -> StatementKind {
        let records = self.separated(Kind::Comma, Self::expression);
        self.expect(Kind::Do);
        StatementKind::With { records, body: self.boxed_statement() }
    }

    fn try_statement(&mut self, word: Token) -> StatementKind {
        let body = self.statements();
        let kind = if self.eat(Kind::Finally) {
            StatementKind::TryFinally { body, finally: self.statements() }
        } else {
            if !self.eat(Kind::Except) {
                self.expected("`except` or `finally`");
            }
            let handlers = self.exception_handlers();
            let has_otherwise = handlers.is_empty() || self.eat(Kind::Else);
            StatementKind::TryExcept { body, handlers, otherwise: has_otherwise.then(|| self.statements()) }
        };
        self.refuse_second_try_part();
        self.close(word, Kind::End);
        kind
    }

    pub(super) fn exception_handlers(&mut self) -> Vec<ExceptionHandler> {
        let mut handlers = Vec::new();
        while self.at(Kind::On) && self.peek(1).is_identifier {
            if !matches!(self.previous.kind, Kind::Except | Kind::Semicolon) {
                self.missing(Kind::Semicolon);
            }
            self.advance();
            let variable = self.next_is(&[Kind::Colon]).then(|| (self.identifier(), self.advance()).0);
            let class = self.type_name();
            self.expect(Kind::Do);
            handlers.push(ExceptionHandler { variable, class, body: self.statement() });
            while self.eat(Kind::Semicolon) {}
        }
        handlers
    }

    fn raise_statement(&mut self, _: Token) -> StatementKind {
        let exception = self.at_expression().then(|| Box::new(self.expression()));
        let at = if self.eat(Kind::AtWord) { self.separated(Kind::Comma, Self::expression) } else { Vec::new() };
        StatementKind::Raise { exception, at }
    }

    fn assembler_statement(&mut self) -> StatementKind {
        self.unsupported(self.token.span, "inline assembler");
        self.scanner.skip_assembler();
        self.advance();
        self.accepted = 0;
        self.skip_until(|token| token.kind == Kind::End);
        self.eat(Kind::End);
        if self.at(Kind::LeftBracket) {
            self.expression();
        }
        StatementKind::Error
    }
}
