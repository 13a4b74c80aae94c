//! Syntax errors: what is said of them, and how the parser goes on.
//!
//! A missing token is taken as read, and a wrong one is skipped up to where a rule can resume. After an error the parser
//! keeps quiet until it has accepted a few tokens, as Wirth's compilers do.

use super::{Kind, Parser, Token};
use crate::diagnostics::Diagnostic;
use crate::names::{Identifier, Name};
use crate::source::Span;

const QUIET_TOKENS: u32 = 3;
const ERROR_LIMIT: usize = 100;

pub(super) fn starts_routine(token: Token) -> bool {
    use Kind::*;
    !token.is_identifier && matches!(token.kind, Procedure | Function | Constructor | Destructor | Operator | Class)
}

/// Whether `token` starts a section of declarations or a part of a unit.
pub(super) fn starts_section(token: Token) -> bool {
    use Kind::*;
    let is_listed = matches!(
        token.kind,
        Label | Const | Type | Var | ThreadVar | ResourceString | Uses | Implementation | Initialization | Finalization
    );
    is_listed && !token.is_identifier || starts_routine(token)
}

impl Parser<'_, '_> {
    /// Reports something that does not upset the parsing.
    #[cold]
    pub(super) fn complain(
        &mut self,
        span: Span,
        message: impl Into<String>,
        details: impl FnOnce(&mut Diagnostic) -> &mut Diagnostic,
    ) {
        if self.scanner.is_stopped() {
        } else if self.scanner.compilation.diagnostics.error_count() >= ERROR_LIMIT {
            self.scanner.fatal(span, "too many errors; the rest of the file is not read");
        } else {
            details(self.scanner.compilation.diagnostics.error(span, message));
        }
    }

    /// Reports an error, unless it probably follows from the one before.
    #[cold]
    pub(super) fn error(
        &mut self,
        span: Span,
        message: impl Into<String>,
        details: impl FnOnce(&mut Diagnostic) -> &mut Diagnostic,
    ) {
        let nearby = self.previous.span.start..=self.token.span.end;
        let follows_lost_text = self.scanner.lost_text_at.is_some_and(|lost| nearby.contains(&lost.start));
        if self.accepted >= QUIET_TOKENS && !follows_lost_text {
            self.complain(span, message, details);
        }
        self.accepted = 0;
    }

    pub(super) fn spelling(&self, span: Span) -> String {
        self.scanner.compilation.sources.spelling(span).into_owned()
    }

    pub(super) fn found(&self) -> String {
        match self.kind() {
            Kind::EndOfFile => "the end of the file".to_owned(),
            Kind::Text | Kind::UnclosedText => "a string".to_owned(),
            _ => format!("`{}`", self.spelling(self.token.span)),
        }
    }

    /// Where to report a lack: at the current token, or at the end of the line before if the token starts a new one.
    fn gap(&self) -> Span {
        if self.is_on_new_line() || self.at(Kind::EndOfFile) { self.previous.span.after() } else { self.token.span }
    }

    pub(super) fn is_on_new_line(&self) -> bool {
        let sources = &self.scanner.compilation.sources;
        sources.line(self.previous.span) != sources.line(self.token.span)
    }

    #[cold]
    pub(super) fn expected(&mut self, what: &str) {
        let span = if self.at(Kind::EndOfFile) { self.gap() } else { self.token.span };
        self.error(span, format!("expected {what}, but found {}", self.found()), |error| error);
    }

    /// Reports that a token of `kind` is missing. Says whether the current token was taken in its place.
    #[cold]
    pub(super) fn missing(&mut self, kind: Kind) -> bool {
        use Kind::*;
        if !matches!(kind, DotDot | To) && self.refuse_decimal_comma() || self.refuse_juxtaposition(kind) {
            return false;
        }
        let (text, here, end) = (kind.text(), self.token.span, self.previous.span.after());
        let message = format!("expected `{text}`, but found {}", self.found());
        let is_word = text.starts_with(char::is_alphabetic);
        let is_misspelt = is_word && self.is_misspelt(kind);
        let is_confused = matches!(
            (kind, self.token.kind),
            (Assign, Equal)
                | (Equal, Assign | Colon)
                | (Colon, Equal | Assign)
                | (Then, Do)
                | (Do, Then | Of)
                | (Of, Do)
                | (RightBracket, RightParenthesis)
                | (RightParenthesis, RightBracket)
        );
        if is_misspelt || is_confused {
            self.error(here, message, |error| error.suggest(Some(text)));
            self.skip();
        } else if self.at(Semicolon) && self.next_is(&[kind]) {
            self.error(here, message, |error| error.hint("remove the `;`").fix(here, ""));
            self.skip();
            self.advance();
            return true;
        } else {
            let insertion = if is_word { format!(" {text}") } else { text.to_owned() };
            self.error(self.gap(), message, |error| error.fix(end, insertion));
        }
        is_misspelt || is_confused
    }

    pub(super) fn is_misspelt(&self, word: Kind) -> bool {
        let written = || self.scanner.compilation.names.text(self.token.name);
        self.token.is_identifier && written().len() > 1 && strsim::osa_distance(word.text(), written()) == 1
    }

    #[cold]
    pub(super) fn missing_identifier(&mut self) -> Identifier {
        use Kind::{Assign, Colon, Comma, End, Equal, RightParenthesis, Semicolon};
        let token = self.token;
        if token.is_word() && self.next_is(&[Colon, Comma, Equal, Assign, Semicolon, RightParenthesis]) && !self.at(End)
        {
            let message = format!("{} is a reserved word, so it cannot be a name", self.found());
            self.error(token.span, message, |error| error.hint("choose another name"));
            self.skip();
            return token.identifier();
        }
        self.expected("a name");
        Identifier { name: Name::EMPTY, span: token.span.before() }
    }

    /// Passes over a token without counting it as accepted.
    pub(super) fn skip(&mut self) {
        self.advance();
        self.accepted -= 1;
    }

    pub(super) fn skip_until(&mut self, stop: impl Fn(Token) -> bool) {
        while !self.at(Kind::EndOfFile) && !stop(self.token) {
            self.skip();
        }
    }

    /// Expects the `;` that ends a declaration.
    pub(super) fn end_declaration(&mut self) {
        if self.expect(Kind::Semicolon)
            || self.is_on_new_line()
            || self.token.is_identifier && self.next_is(&[Kind::Colon])
        {
            return;
        }
        self.skip_until(|token| {
            matches!(token.kind, Kind::Semicolon | Kind::Begin | Kind::End) || starts_section(token)
        });
        self.eat(Kind::Semicolon);
    }

    /// Expects a closing bracket, and looks for it further on in the same statement if it is not there.
    pub(super) fn close_bracket(&mut self, closing: Kind) {
        if !self.expect(closing) && !self.is_on_new_line() {
            self.skip_until(|token| {
                token.kind == closing || token.kind == Kind::Semicolon || token.is_word() && !token.is_identifier
            });
            self.eat(closing);
        }
    }

    /// Expects the word that closes the statement that `opening` opens, and gives its span.
    pub(super) fn close(&mut self, opening: Token, closing: Kind) -> Span {
        let span = self.token.span;
        if self.eat(closing) {
            self.closed.push((opening, span));
        } else if self.at(Kind::Else) {
            self.unclosed_branch = Some(opening.span);
            let (word, closing) = (opening.kind.text(), closing.text());
            self.error(span, format!("`{closing}` is missing before this `else`"), |error| {
                error.label(opening.span, format!("this `{word}` is still open"));
                if opening.kind == Kind::Repeat { error } else { error.fix(span.before(), "end ") }
            });
        } else {
            self.unclosed(self.misaligned().filter(|_| closing == Kind::End).unwrap_or(opening), closing);
        }
        span
    }

    #[cold]
    pub(super) fn unclosed(&mut self, opening: Token, closing: Kind) {
        let (word, closing, noticed) = (opening.kind.text(), closing.text(), self.gap());
        let taken = self.closed.iter().find(|(other, _)| other.span == opening.span).map(|&(_, end)| end);
        self.error(opening.span, format!("this `{word}` has no `{closing}`"), |error| match taken {
            Some(end) => error.label(end, "by its indentation, this `end` belongs to an outer statement"),
            None => error.label(noticed, format!("`{closing}` was expected by here")),
        });
    }

    /// The first statement whose `end` is indented less than its opening: it has probably taken an outer one's.
    pub(super) fn misaligned(&self) -> Option<Token> {
        let is_misaligned = |&&(opening, end): &&(Token, Span)| self.indentation(end) < self.indentation(opening.span);
        self.closed.iter().filter(|(opening, _)| opening.kind != Kind::Repeat).find(is_misaligned).map(|it| it.0)
    }

    pub(super) fn indentation(&self, span: Span) -> usize {
        let file = self.scanner.compilation.sources.file_of(span);
        let line = file.text(file.line_span(file.line_of(span.start)));
        line.iter().map_while(|byte| b" \t".iter().position(|blank| blank == byte)).map(|kind| [1, 8][kind]).sum()
    }
}
