//! Finds the ends of comments, and picks out those that are directives.

use super::{Kind, Scanner};
use crate::pascal::dialect::Feature;
use crate::source::Span;

/// A comment that starts with `$`.
#[derive(Clone, Copy)]
pub(super) struct Directive {
    pub whole: Span,
    /// Between the `$` and the closing symbol.
    pub inner: Span,
}

impl Scanner<'_, '_> {
    /// Skips the comment that `opening` starts.
    pub(super) fn comment(&mut self, kind: Kind, opening: Span) -> Option<Directive> {
        let text = self.input.rest();
        if kind == Kind::LineComment {
            self.input.take(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
            return None;
        }
        let is_directive = text.starts_with(b"$");
        let closing = match (self.has(Feature::IsoLexis), self.has(Feature::NestedComments), kind) {
            (true, _, _) => standard_end(text),
            (false, nests, Kind::BraceComment) => matching_end(text, b"{", b"}", nests),
            (false, nests, _) => matching_end(text, b"(*", b"*)", nests),
        };
        let Some((inner, closing)) = closing else {
            self.unclosed_comment(kind, opening);
            return None;
        };
        let inner = self.input.take(inner);
        let whole = opening.to(self.input.take(closing));
        is_directive.then(|| Directive { whole, inner: Span::new(inner.start + 1, inner.end) })
    }

    #[cold]
    fn unclosed_comment(&mut self, kind: Kind, opening: Span) {
        let closing = if kind == Kind::BraceComment { "}" } else { "*)" };
        let is_nested = memchr::memmem::find(self.input.rest(), closing.as_bytes()).is_some();
        let hint = match is_nested {
            true => format!("comments nest in this mode, so each `{}` inside needs its own `{closing}`", kind.text()),
            false => format!("end it with `{closing}`"),
        };
        self.fatal(opening, "this comment is never closed").hint(hint);
    }

    /// Skips text that a conditional leaves out, up to and including the next directive.
    pub(super) fn next_directive(&mut self) -> Option<Directive> {
        loop {
            let rest = self.input.rest();
            let Some(at) = rest.iter().position(|byte| b"{(/'".contains(byte)) else {
                self.input.take_rest();
                if self.resume() {
                    continue;
                }
                return None;
            };
            let (kind, length) = super::TABLES.longest_match(&rest[at..]).expect("each of these starts a token");
            self.input.take(at);
            let span = self.input.take(length);
            if matches!(kind, Kind::BraceComment | Kind::StarComment | Kind::LineComment)
                && let Some(directive) = self.comment(kind, span)
            {
                return Some(directive);
            }
        }
    }
}

/// The lengths of a comment's text and of its closing symbol, where either symbol closes either kind (ISO 7185, 6.1.8).
fn standard_end(text: &[u8]) -> Option<(usize, usize)> {
    let mut candidates = memchr::memchr2_iter(b'}', b'*', text);
    candidates
        .find_map(|at| if text[at] == b'}' { Some((at, 1)) } else { text[at..].starts_with(b"*)").then_some((at, 2)) })
}

fn matching_end(text: &[u8], opening: &[u8], closing: &[u8], nests: bool) -> Option<(usize, usize)> {
    let (mut depth, mut from) = (0, 0);
    loop {
        let at = from + memchr::memchr2(opening[0], closing[0], &text[from..])?;
        from = at + 1;
        if text[at..].starts_with(closing) {
            if depth == 0 {
                return Some((at, closing.len()));
            }
            depth -= 1;
        } else if nests && text[at..].starts_with(opening) && !text[at..].starts_with(b"(*)") {
            depth += 1;
        }
    }
}
