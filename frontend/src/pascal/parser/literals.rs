//! The values of numbers and strings.

use super::{Kind, Parser, Token};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::ExpressionKind;
use crate::source::Span;

/// The value of digits in any of the four bases, if it has at most 64 bits, and whether the base is ten.
fn natural(text: &[u8]) -> (Option<u64>, bool) {
    let (base, digits) = match text {
        [b'$', digits @ ..] => (16, digits),
        [b'&', digits @ ..] => (8, digits),
        [b'%', digits @ ..] => (2, digits),
        digits => (10, digits),
    };
    let append =
        |value: u64, &digit| value.checked_mul(base.into())?.checked_add(char::from(digit).to_digit(base)?.into());
    (digits.iter().try_fold(0, append), base == 10)
}

enum Piece<'a> {
    Bytes(&'a [u8]),
    Code(u64),
}

/// The parts of a string token.
fn pieces(mut text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let (piece, length) = match text {
            [b'^', letter, ..] => (Piece::Code((letter.to_ascii_uppercase() ^ 64).into()), 2),
            [b'#', rest @ ..] => {
                let digits = rest.iter().take_while(|byte| !b"#'^".contains(byte)).count();
                (Piece::Code(natural(&rest[..digits]).0.unwrap_or(u64::MAX)), 1 + digits)
            }
            [_, rest @ ..] => {
                let inner = memchr::memchr(b'\'', rest)?;
                let is_doubled = rest.get(inner + 1) == Some(&b'\'');
                (Piece::Bytes(&rest[..inner + usize::from(is_doubled)]), inner + 2)
            }
            [] => return None,
        };
        text = &text[length..];
        Some(piece)
    })
}

fn narrow_string(text: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(text.len());
    for piece in pieces(text) {
        match piece {
            Piece::Bytes(part) => bytes.extend(part),
            Piece::Code(code) => bytes.push(code.try_into().ok()?),
        }
    }
    Some(bytes)
}

fn wide_string(text: &[u8], is_utf8: bool) -> Option<Vec<u16>> {
    let mut units = Vec::new();
    for piece in pieces(text) {
        match piece {
            Piece::Bytes(part) if is_utf8 => units.extend(String::from_utf8_lossy(part).encode_utf16()),
            Piece::Bytes(part) => units.extend(part.iter().copied().map(u16::from)),
            Piece::Code(code @ ..=0xFFFF) => units.push(code as u16),
            Piece::Code(code) => units.extend(&*char::from_u32(code.try_into().ok()?)?.encode_utf16(&mut [0; 2])),
        }
    }
    Some(units)
}

impl Parser<'_, '_> {
    pub(super) fn literal(&mut self) -> ExpressionKind {
        if self.at(Kind::Caret) {
            let Some(span) = self.scanner.control_string(self.token.span) else {
                self.expected("an expression");
                return ExpressionKind::Error;
            };
            self.extension(span, "a control character written with `^`");
            self.token = Token::symbol(Kind::Text, span);
        }
        let value = match self.kind() {
            Kind::Integer => self.integer(self.token.span),
            Kind::Real => self.real(self.token.span),
            _ => self.string(self.token.span),
        };
        let Token { kind, span, .. } = self.advance();
        if kind == Kind::Text && self.at(Kind::Identifier) {
            self.refuse_lone_apostrophe();
        }
        value.unwrap_or_else(|message| {
            self.complain(span, message, |error| error);
            ExpressionKind::Error
        })
    }

    fn integer(&self, span: Span) -> Result<ExpressionKind, &'static str> {
        match natural(self.scanner.text(span)) {
            (Some(value), true) => Ok(ExpressionKind::Integer(value.into())),
            (Some(value), false) => Ok(ExpressionKind::Integer(value.cast_signed().into())),
            // Free Pascal takes it for a real.
            (None, true) if !self.has(Feature::IsoLexis) => self.real(span),
            (None, _) => Err("this integer does not fit in 64 bits"),
        }
    }

    fn real(&self, span: Span) -> Result<ExpressionKind, &'static str> {
        let value = String::from_utf8_lossy(self.scanner.text(span)).parse().ok();
        let is_allowed = |value: &f64| value.is_finite() || !self.has(Feature::IsoLexis);
        value.filter(is_allowed).map(ExpressionKind::Real).ok_or("this number is too large for a real")
    }

    fn string(&self, span: Span) -> Result<ExpressionKind, &'static str> {
        let text = self.scanner.text(span);
        let wide =
            || wide_string(text, self.scanner.switches.utf8_source).map(|it| ExpressionKind::WideString(it.into()));
        let narrow = narrow_string(text).map(|bytes| ExpressionKind::String(bytes.into()));
        narrow.or_else(wide).ok_or("a character code in this string is beyond Unicode")
    }

    /// A string that is for the compiler itself: a path or a message.
    pub(super) fn plain_text(&mut self) -> String {
        if !self.at(Kind::Text) {
            self.expected("a string");
            return String::new();
        }
        let span = self.advance().span;
        String::from_utf8_lossy(&narrow_string(self.scanner.text(span)).unwrap_or_default()).into_owned()
    }
}
