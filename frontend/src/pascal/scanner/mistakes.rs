//! Text that is no token, and tokens that the standard lacks.

use super::{Kind, Scanner, Token};
use crate::source::{END_MARK, Span};

const QUOTES: &[char] = &['‘', '’', '“', '”', '„', '«', '»', '´', '`', '"'];

/// Symbols from word processors and from other languages, and what Pascal writes for them.
const LOOKALIKES: &[(&str, Kind, &str)] = &[
    ("–", Kind::Minus, "a typographic dash"),
    ("—", Kind::Minus, "a typographic dash"),
    ("−", Kind::Minus, "a typographic minus sign"),
    ("‑", Kind::Minus, "a typographic hyphen"),
    ("…", Kind::DotDot, "a typographic ellipsis"),
    ("×", Kind::Star, "a typographic sign"),
    ("≤", Kind::LessEqual, "a typographic sign"),
    ("≥", Kind::GreaterEqual, "a typographic sign"),
    ("≠", Kind::NotEqual, "a typographic sign"),
    ("↑", Kind::Caret, "a typographic arrow"),
    ("；", Kind::Semicolon, "a full-width character"),
    ("，", Kind::Comma, "a full-width character"),
    ("（", Kind::LeftParenthesis, "a full-width character"),
    ("）", Kind::RightParenthesis, "a full-width character"),
    ("!=", Kind::NotEqual, "not a Pascal operator"),
    ("!", Kind::Not, "not a Pascal operator"),
    ("&&", Kind::And, "not a Pascal operator"),
    ("&", Kind::And, "not a Pascal operator"),
    ("||", Kind::Or, "not a Pascal operator"),
    ("|", Kind::Or, "not a Pascal operator"),
    ("%", Kind::Mod, "not a Pascal operator"),
];

/// The character that `text` starts with, and its length. A byte that is no UTF-8 is read as in Windows' code pages.
fn first_character(text: &[u8]) -> Option<(char, usize)> {
    let start = text.get(..4).unwrap_or(text).utf8_chunks().next()?;
    let single_byte = match text[0] {
        0x91 => '‘',
        0x92 => '’',
        0x93 => '“',
        0x94 => '”',
        0x96 => '–',
        0x97 => '—',
        byte => char::from(byte),
    };
    Some(start.valid().chars().next().map_or((single_byte, 1), |it| (it, it.len_utf8())))
}

impl Scanner<'_, '_> {
    /// Reports what the DFA cannot match, and gives the token that was probably meant.
    #[cold]
    pub(super) fn stray_character(&mut self) -> Option<Token> {
        let rest = self.input.rest();
        let (character, length) = first_character(rest)?;
        let is_written = |text: &str| rest.starts_with(text.as_bytes()) || text.chars().eq([character]);
        if let Some(&(text, kind, what)) = LOOKALIKES.iter().find(|(text, ..)| is_written(text)) {
            let span = self.input.take(if text.is_ascii() { text.len() } else { length });
            self.error(span, format!("`{text}` is {what}")).suggest(Some(kind.text()));
            return Some(Token::symbol(kind, span));
        }
        match character {
            _ if QUOTES.contains(&character) => return Some(self.misquoted_text(character, length)),
            _ if character.is_alphabetic() => return Some(self.foreign_word()),
            _ if rest[0] == END_MARK => self.input.take_rest(),
            '\u{feff}' => _ = self.input.take(length),
            '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' => {
                let span = self.input.take(length);
                let message = format!("this is a typographic space (U+{:04X})", u32::from(character));
                self.error(span, message).hint("type a plain space instead").fix(span, " ");
            }
            _ => {
                let span = self.input.take(length);
                if self.lost_text_at.replace(span).is_none_or(|previous| previous.end != span.start) {
                    self.error(
                        span,
                        format!("`{}` cannot stand outside a string or comment", character.escape_debug()),
                    );
                }
            }
        }
        None
    }

    /// Takes characters for as long as `accept` does, within the line.
    fn take_characters(&mut self, mut accept: impl FnMut(char) -> bool) -> Span {
        let start = self.input.take(0);
        while let Some((character, length)) = first_character(self.input.rest())
            && !matches!(character, '\n' | '\r')
            && accept(character)
        {
            self.input.take(length);
        }
        start.to(self.input.take(0))
    }

    fn misquoted_text(&mut self, quote: char, length: usize) -> Token {
        let opening = self.input.take(length);
        let inner = self.take_characters(|it| !QUOTES.contains(&it) && (it != '\'' || quote == '"'));
        let mut is_first = true;
        let span = opening.to(self.take_characters(|_| std::mem::take(&mut is_first)));
        let replacement = format!("'{}'", self.compilation.sources.spelling(inner).replace('\'', "''"));
        let message = match quote.is_ascii() {
            true => format!("a Pascal string cannot be quoted with {quote}"),
            false => format!("{quote} is a typographic quote, as word processors and slides make them"),
        };
        self.error(span, message).hint("use the plain apostrophe ' at both ends").fix(span, replacement);
        self.lost_text_at = Some(span).filter(|_| span.end == inner.end);
        Token::symbol(Kind::UnclosedText, span)
    }

    fn foreign_word(&mut self) -> Token {
        let span = self.take_characters(|it| it.is_alphanumeric() || it == '_');
        self.error(span, "a name may have only the letters A to Z, digits and `_`");
        self.lost_text_at = Some(span);
        let name = self.compilation.names.intern(&self.compilation.sources.spelling(span));
        Token { kind: Kind::Identifier, is_identifier: true, name, span }
    }

    #[cold]
    pub(super) fn unclosed_text(&mut self, span: Span) -> Token {
        let has_typographic_quote = self.compilation.sources.spelling(span).contains(['‘', '’']);
        self.error(span, "this string is not closed on its line").hint(match has_typographic_quote {
            true => "a typographic quote does not close it: use the plain apostrophe '",
            false => "end it with '; an apostrophe inside a string is written twice",
        });
        self.lost_text_at = Some(span);
        Token::symbol(Kind::UnclosedText, span)
    }

    /// Passes over the rest of a string that an apostrophe before `word` has cut short, if the line has such a rest.
    pub fn skip_rest_of_text(&mut self, word: Span) -> bool {
        let line = self.input.rest().split(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        let is_letter = |at: usize| line.get(at).is_some_and(u8::is_ascii_alphabetic);
        let is_in_word = |&at: &usize| (at == 0 || is_letter(at - 1)) && is_letter(at + 1);
        let mut apostrophes = memchr::memchr_iter(b'\'', line).skip_while(is_in_word);
        let closing = apostrophes.next().filter(|_| apostrophes.count() % 2 == 0 && self.input.is_just_after(word));
        closing.map(|at| self.input.take(at + 1)).is_some()
    }

    /// Refuses the ways of writing a token that ISO 7185 (6.1) lacks.
    #[cold]
    pub(super) fn check_standard_spelling(&mut self, kind: Kind, span: Span) {
        let text = self.input.text(span);
        let touches_word = self.input.rest().first().is_some_and(u8::is_ascii_alphabetic);
        let unquoted = || text.split(|&byte| byte == b'\'').step_by(2);
        let what = match kind {
            Kind::Identifier if text.contains(&b'_') => "`_` in a name",
            Kind::EscapedIdentifier => "`&` before a name",
            Kind::LineComment => "a `//` comment",
            Kind::Integer if !text[0].is_ascii_digit() => "a number in a base other than ten",
            Kind::Integer | Kind::Real if touches_word => "a word directly after a number",
            Kind::Real if text.windows(2).any(|it| it[0] == b'.' && !it[1].is_ascii_digit()) => {
                "a point with no digit after it"
            }
            Kind::Text if text == b"''" => "an empty string",
            Kind::Text if unquoted().any(|part| !part.is_empty()) => "a character code in a string",
            _ => return,
        };
        self.extension(span, what);
    }
}
