//! Passes over routines of kpa's own library without scanning them, so that a build pays only for those that it needs.
//!
//! The library's layout shows where a routine ends. In the first column stand only its heading, then perhaps `label`,
//! `const`, `type` and `var`, then `begin`, and last `end;`. A routine that is laid out otherwise, or that holds a
//! directive, is parsed at once.

use super::Scanner;
use crate::names::Identifier;
use crate::source::Span;

const SECTIONS: [&[u8]; 4] = [b"var\n", b"const\n", b"type\n", b"label\n"];

/// Where the first line after the start of `text` begins that is neither indented nor empty.
fn next_margin(text: &[u8]) -> Option<usize> {
    for at in memchr::memchr2_iter(b'\n', b'$', text) {
        match (text[at], text.get(at + 1)) {
            (b'$', _) if text[..at].ends_with(b"{") || text[..at].ends_with(b"(*") => return None,
            (b'$', _) | (_, Some(b' ' | b'\n')) => {}
            _ => return Some(at + 1),
        }
    }
    None
}

/// The length of the block that `text` starts with, up to its `end`.
fn block_length(text: &[u8]) -> Option<usize> {
    let mut start = 0;
    while SECTIONS.iter().any(|word| text[start..].starts_with(word)) {
        start += next_margin(&text[start..])?;
    }
    let end = start + next_margin(Some(&text[start..]).filter(|rest| rest.starts_with(b"begin\n"))?)?;
    text[end..].starts_with(b"end;").then_some(end + "end".len())
}

/// The length of the routine that `text` starts with.
fn routine_length(text: &[u8], may_have_body: bool, is_method: bool) -> Option<usize> {
    let heading = &text[..next_margin(text)?];
    if !may_have_body {
        return Some(heading.len());
    }
    // Directives stand last, each after a `;`.
    let has_any = |words: &[&str]| {
        let mut directives = heading.rsplit(|&byte| byte == b';').take(4).map(<[u8]>::trim_ascii_start);
        directives.any(|directive| words.iter().any(|word| directive.starts_with(word.as_bytes())))
    };
    // These must be known although no name leads to them: an export, and what a method's body adds to its heading.
    if has_any(if is_method { &["inline", "noinline", "cold", "noreturn", "external"] } else { &["public"] }) {
        None
    } else if has_any(&["forward", "external"]) {
        Some(heading.len())
    } else {
        Some(heading.len() + block_length(&text[heading.len()..])? + ";".len())
    }
}

/// Where the last part of the name lies in a heading such as `class function TList.Add(...`.
fn name_in(heading: &[u8]) -> Option<std::ops::Range<usize>> {
    let rest = heading.strip_prefix(b"class ").unwrap_or(heading);
    let words: [&[u8]; 2] = [b"function ", b"procedure "];
    let special = [&b"constructor "[..], b"destructor "].into_iter().filter(|_| rest.len() == heading.len());
    let rest = words.into_iter().chain(special).find_map(|word| rest.strip_prefix(word))?;
    let length = rest.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_' && byte != b'.')?;
    let own = rest[..length].iter().rposition(|&byte| byte == b'.').map_or(0, |dot| dot + 1);
    let start = heading.len() - rest.len();
    b"(:;".contains(&rest[length]).then_some(start + own..start + length)
}

impl Scanner<'_, '_> {
    /// The library text from the token just read on, if that stands in the first column.
    fn text_from_margin(&self, first: Span) -> Option<&[u8]> {
        let is_plain = self.input.is_library && self.input.is_just_after(first);
        let span = Span::new(first.start - 1, first.end + self.input.rest().len() as u32);
        is_plain.then(|| self.input.text(span))?.strip_prefix(b"\n")
    }

    fn skip(&mut self, first: Span, length: usize) -> Span {
        if self.switches.macros {
            let symbols = self.symbols.clone();
            self.compilation.deferred_macros.extend(symbols.map(|symbols| (first.start, symbols)));
        }
        first.to(self.input.take(length - (first.end - first.start) as usize))
    }

    /// Passes over the block that starts with the token just read, up to and including its `end`.
    pub fn skip_library_block(&mut self, first: Span) -> Option<Span> {
        let length = block_length(self.text_from_margin(first)?)?;
        Some(self.skip(first, length))
    }

    /// Passes over the routine that starts with the token just read, and gives its name.
    pub fn skip_library_routine(&mut self, first: Span, may_have_body: bool) -> Option<(Identifier, Span)> {
        let text = self.text_from_margin(first)?;
        let name = name_in(text)?;
        let length = routine_length(text, may_have_body, text[name.start - 1] == b'.')?;
        let span = Span::new(first.start + name.start as u32, first.start + name.end as u32);
        let name = self.compilation.names.intern_ascii(self.input.text(span));
        Some((Identifier { name, span }, self.skip(first, length)))
    }
}
