//! What the scanner reads from: a file, the files that it includes, and the text of macros.

use std::borrow::Cow;

use super::Scanner;
use crate::names::Name;
use crate::pascal::Compilation;
use crate::pascal::dialect::Feature;
use crate::source::{BYTE_ORDER_MARK, END_MARK, Source, Span};

/// How deeply include files and macros may lie inside one another.
const DEPTH_LIMIT: usize = 64;
/// How many files and macro expansions a compilation may have. Without a limit, a few lines could ask for billions.
const COUNT_LIMIT: usize = 100_000;

/// A text and the scanner's place in it.
pub struct Input {
    text: Cow<'static, [u8]>,
    /// The offset of `text[0]` in the source map.
    start: u32,
    pub(super) position: usize,
    pub(super) is_library: bool,
    /// The macro whose text this is, which does not expand inside itself.
    expands: Option<Name>,
}

impl Input {
    /// A part of a file that the compilation has already.
    pub fn part(compilation: &Compilation, span: Span) -> Input {
        let file = compilation.sources.file_of(span);
        let range = (span.start - file.start) as usize..(span.end - file.start) as usize;
        let text = match file.source.text {
            Cow::Borrowed(text) => Cow::Borrowed(&text[range]),
            Cow::Owned(ref text) => Cow::Owned(text[range].to_vec()),
        };
        Input { text, start: span.start, position: 0, is_library: file.source.is_library, expands: None }
    }

    /// Adds `source` to the compilation.
    pub fn file(compilation: &mut Compilation, source: Source) -> Input {
        let file = compilation.sources.add(source);
        Input::part(compilation, compilation.sources.file(file).span())
    }

    #[inline]
    pub(super) fn rest(&self) -> &[u8] {
        &self.text[self.position..]
    }

    pub(super) fn offset(&self, position: usize) -> u32 {
        self.start + position as u32
    }

    /// Moves on by `length` bytes, and gives their span.
    #[inline]
    pub(super) fn take(&mut self, length: usize) -> Span {
        self.position += length;
        Span::new(self.offset(self.position - length), self.offset(self.position))
    }

    pub(super) fn take_rest(&mut self) {
        self.position = self.text.len();
    }

    pub(super) fn holds(&self, span: Span) -> bool {
        self.start <= span.start && span.end <= self.offset(self.text.len())
    }

    pub(super) fn is_just_after(&self, span: Span) -> bool {
        self.start < span.start && self.offset(self.position) == span.end
    }

    #[inline]
    pub(super) fn text(&self, span: Span) -> &[u8] {
        &self.text[(span.start - self.start) as usize..(span.end - self.start) as usize]
    }
}

impl Scanner<'_, '_> {
    /// Looks at how the file just opened was saved, and records the switches with which it starts.
    pub fn begin_file(&mut self) {
        if !self.input.is_library {
            self.check_encoding();
        }
        if self.input.rest().starts_with(BYTE_ORDER_MARK) {
            self.input.take(BYTE_ORDER_MARK.len());
            self.switches.utf8_source = true;
        }
        self.compilation.switches.set(self.input.start, self.switches);
    }

    fn check_encoding(&mut self) {
        let (start, text) = (self.input.take(0), self.input.rest());
        let (message, hint) = match text {
            [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => {
                ("this file is saved as UTF-16", "save it as UTF-8")
            }
            _ if text.iter().take(64).take_while(|&&byte| byte != END_MARK).any(|&byte| byte == 0) => {
                ("this is a binary file, not Pascal source", "name the program's source file instead")
            }
            _ => return,
        };
        self.fatal(start, message).hint(hint);
    }

    /// Makes the switches hold from the scanner's place on.
    pub fn record_switches(&mut self) {
        let here = self.input.take(0);
        if self.compilation.switches.at(here) != self.switches {
            self.compilation.switches.set(here.start, self.switches);
        }
    }

    /// Reads `source` next, and then goes on after `at`.
    pub(super) fn insert(&mut self, source: Source, at: Span, expands: Option<Name>) {
        let sources = &self.compilation.sources;
        if self.suspended.len() == DEPTH_LIMIT {
            self.fatal(at, format!("include files and macros are nested more than {DEPTH_LIMIT} deep"))
                .hint("does a file include itself?");
        } else if sources.files().len() >= COUNT_LIMIT || !sources.has_room_for(source.text.len()) {
            self.fatal(at, format!("the program exceeds {COUNT_LIMIT} files and macro expansions, or 2 GB of source"));
        } else {
            let input = Input { expands, ..Input::file(self.compilation, source) };
            self.suspended.push(std::mem::replace(&mut self.input, input));
            self.begin_file();
        }
    }

    /// Goes back to the input that the one just finished interrupted, if there is one.
    pub(super) fn resume(&mut self) -> bool {
        let Some(outer) = self.suspended.pop() else { return false };
        self.input = outer;
        self.record_switches();
        true
    }

    pub(super) fn include(&mut self, name: &str, at: Span) {
        match self.compilation.loader.find_include(name, &self.compilation.sources.file_of(at).source) {
            Ok(Some(source)) => self.insert(source, at, None),
            Ok(None) if self.has(Feature::IsoLexis) => {}
            Ok(None) => {
                self.fatal(at, format!("cannot find the include file `{name}`")).hint("name its folder with `-I`");
            }
            Err(error) => _ = self.fatal(at, format!("cannot read the include file `{name}`: {error}")),
        }
    }

    /// Reads the text of the macro `name` next, if there is such a macro.
    #[cold]
    pub(super) fn expand_macro(&mut self, name: Name, at: Span) -> bool {
        let is_open = self.suspended.iter().chain([&self.input]).any(|input| input.expands == Some(name));
        let Some(text) = self.symbols().get(&name).filter(|_| !is_open).cloned().flatten() else { return false };
        let path = format!("<macro {}>", self.compilation.sources.spelling(at));
        self.insert(Source::user(path, text), at, Some(name));
        true
    }
}
