//! The scanner: bytes to tokens, one at a time as the parser asks for them.
//!
//! The DFA made from `tokens.txt` finds the tokens. Around it, the scanner skips comments, obeys directives, and reads
//! include files and macros in their turn. It records in the compilation which switches hold where.

mod comments;
mod conditionals;
mod conditions;
mod directives;
mod inputs;
mod library;
mod mistakes;
mod settings;
mod token;

pub use conditionals::Symbols;
pub use conditions::Known;
pub use inputs::Input;
pub use token::{Kind, Token, words};

use std::rc::Rc;

use self::conditionals::Conditional;
use super::Compilation;
use super::dialect::Feature;
use super::switches::Switches;
use crate::diagnostics::Diagnostic;
use crate::source::Span;
use crate::symbol_table::SymbolTable;

include!(concat!(env!("OUT_DIR"), "/pascal_tables.rs"));

pub struct Scanner<'c, 'a> {
    pub compilation: &'c mut Compilation<'a>,
    pub switches: Switches,
    /// The names declared so far and the units used, which the parser records for `{$if}`.
    pub declared: SymbolTable<Known>,
    pub used_units: Vec<Span>,
    /// Text was lost, so that what the parser finds next may be no fault of its own.
    pub lost_text_at: Option<Span>,
    /// Set once `{$mode}` comes too late.
    pub is_past_heading: bool,
    /// The name of the routine whose block is being read.
    pub routine_name: Option<Span>,
    input: Input,
    /// The inputs that an include file or a macro has interrupted, outermost first.
    suspended: Vec<Input>,
    /// Made when a directive first needs them.
    symbols: Option<Rc<Symbols>>,
    conditionals: Vec<Conditional>,
    /// What `{$push}` has saved.
    saved_switches: Vec<Switches>,
    is_stopped: bool,
}

impl<'c, 'a> Scanner<'c, 'a> {
    pub fn over(compilation: &'c mut Compilation<'a>, input: Input, switches: Switches) -> Self {
        Scanner {
            symbols: compilation.deferred_macros.get(&input.offset(0)).cloned(),
            compilation,
            switches,
            declared: SymbolTable::default(),
            used_units: Vec::new(),
            lost_text_at: None,
            is_past_heading: false,
            routine_name: None,
            input,
            suspended: Vec::new(),
            conditionals: Vec::new(),
            saved_switches: Vec::new(),
            is_stopped: false,
        }
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.switches.has(feature)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.compilation.diagnostics.error(span, message)
    }

    /// Under `--pedantic`, refuses something that the standard lacks.
    pub fn extension(&mut self, span: Span, what: &str) {
        if self.switches.pedantic && !self.is_stopped {
            self.error(span, format!("{what} is not in ISO 7185"));
        }
    }

    /// Reports an error after which nothing more is read.
    pub fn fatal(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.is_stopped = true;
        self.suspended.clear();
        self.conditionals.clear();
        self.input.take_rest();
        self.error(span, message)
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub fn next_token(&mut self) -> Token {
        loop {
            let rest = self.input.rest();
            let blanks = rest.iter().take_while(|byte| matches!(byte, b' ' | b'\t'..=b'\r')).count();
            let found = TABLES.longest_match(&rest[blanks..]);
            self.input.position += blanks;
            let token = match found {
                Some((kind, length)) => {
                    let span = self.input.take(length);
                    self.token(kind, span)
                }
                None if !self.input.rest().is_empty() => self.stray_character(),
                None if self.resume() => None,
                None => Some(self.end_of_file()),
            };
            if let Some(token) = token {
                return token;
            }
        }
    }

    /// The token for what the DFA has matched, unless that is a comment or a macro.
    #[inline]
    fn token(&mut self, kind: Kind, span: Span) -> Option<Token> {
        if self.switches.pedantic {
            self.check_standard_spelling(kind, span);
        }
        match kind {
            Kind::Identifier => {
                let name = self.compilation.names.intern_ascii(self.input.text(span));
                let is_macro = self.switches.macros && self.expand_macro(name, span);
                (!is_macro).then(|| token::word(name, span, self.switches.features))
            }
            Kind::EscapedIdentifier => {
                let ampersands = self.input.text(span).iter().take_while(|&&byte| byte == b'&').count();
                let span = Span::new(span.start + ampersands as u32, span.end);
                let name = self.compilation.names.intern_ascii(self.input.text(span));
                Some(Token { kind: Kind::Identifier, is_identifier: true, name, span })
            }
            Kind::BraceComment | Kind::StarComment | Kind::LineComment => {
                if let Some(directive) = self.comment(kind, span) {
                    self.directive(directive);
                }
                None
            }
            Kind::UnclosedText => Some(self.unclosed_text(span)),
            _ => Some(Token::symbol(kind, span)),
        }
    }

    #[cold]
    fn end_of_file(&mut self) -> Token {
        self.report_open_conditionals();
        Token::symbol(Kind::EndOfFile, self.input.take(0))
    }

    /// Extends a `^` that has just been read to the whole of a string such as `^M^J'text'`.
    /// Only the parser knows where `^` is not an operator.
    pub fn control_string(&mut self, caret: Span) -> Option<Span> {
        if !self.input.is_just_after(caret) || !self.input.rest().first().is_some_and(u8::is_ascii_graphic) {
            return None;
        }
        self.input.take(1);
        while let [b'^', b'@'..=b'_' | b'a'..=b'z', ..] = self.input.rest() {
            self.input.take(2);
        }
        let more = TABLES.longest_match(self.input.rest()).filter(|&(kind, _)| kind == Kind::Text);
        Some(caret.to(self.input.take(more.map_or(0, |(_, length)| length))))
    }

    /// The text of a token.
    pub fn text(&self, span: Span) -> &[u8] {
        if self.input.holds(span) { self.input.text(span) } else { self.compilation.sources.text(span) }
    }

    /// Passes over the text of an `asm` block, which is no Pascal, up to its `end`.
    pub fn skip_assembler(&mut self) {
        let mut words =
            self.input.rest().split_inclusive(|byte| !byte.is_ascii_alphanumeric() && !b"_@.".contains(byte));
        let is_end = |word: &[u8]| word.len() <= 4 && word.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(b"end"));
        let length = words.by_ref().take_while(|word| !is_end(word)).map(<[u8]>::len).sum();
        self.input.take(length);
    }
}
