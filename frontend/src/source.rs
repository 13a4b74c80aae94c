//! Source files and positions in them.
//!
//! All the files of a compilation share one space of offsets, so a [`Span`] alone says which file it is in. Text is
//! bytes, in any code page. The front end reaches files only through a [`Loader`].

use std::borrow::Cow;
use std::cell::OnceCell;
use std::io;
use std::path::PathBuf;

/// A range of offsets in a [`SourceMap`]. The default span lies in no file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub const fn new(start: u32, end: u32) -> Self {
        Span { start, end }
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    /// The empty span just before this one.
    pub fn before(self) -> Span {
        Span::new(self.start, self.start)
    }

    /// The empty span just after this one.
    pub fn after(self) -> Span {
        Span::new(self.end, self.end)
    }
}

/// One inclusion of a file: a file that is included twice has two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId(u32);

impl FileId {
    /// Files are numbered from zero in the order of [`SourceMap::files`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A file's name and contents.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub text: Cow<'static, [u8]>,
    /// Part of kpa's own library, not of the user's program.
    pub is_library: bool,
}

impl Source {
    pub fn user(path: impl Into<PathBuf>, text: impl Into<Vec<u8>>) -> Self {
        Source { path: path.into(), text: Cow::Owned(text.into()), is_library: false }
    }

    pub fn library(path: impl Into<PathBuf>, text: &'static [u8]) -> Self {
        Source { path: path.into(), text: Cow::Borrowed(text), is_library: true }
    }
}

/// A file in a [`SourceMap`].
#[derive(Debug)]
pub struct SourceFile {
    pub source: Source,
    /// The offset of the first byte.
    pub start: u32,
    line_starts: OnceCell<Vec<u32>>,
}

impl SourceFile {
    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.source.text.len() as u32)
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let text = &*self.source.text;
            let ends = memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(ends.map(|at| at as u32 + 1)).collect()
        })
    }

    /// The line, counted from 1, that holds an offset of this file.
    pub fn line_of(&self, offset: u32) -> u32 {
        self.line_starts().partition_point(|&start| self.start + start <= offset).max(1) as u32
    }

    /// A line, counted from 1, without its line end or byte-order mark.
    pub fn line_span(&self, line: u32) -> Span {
        let (starts, text) = (self.line_starts(), &*self.source.text);
        let end = starts.get(line as usize).map_or(text.len(), |&next| next as usize);
        let whole = &text[starts[line as usize - 1] as usize..end];
        let unmarked = whole.strip_prefix(BYTE_ORDER_MARK).unwrap_or(whole);
        let length = memchr::memchr2(b'\n', b'\r', unmarked).unwrap_or(unmarked.len());
        let start = self.start + (end - unmarked.len()) as u32;
        Span::new(start, start + length as u32)
    }

    /// The part of `span` that lies in this file.
    pub fn text(&self, span: Span) -> &[u8] {
        let index = |offset: u32| (offset.saturating_sub(self.start) as usize).min(self.source.text.len());
        self.source.text.get(index(span.start)..index(span.end)).unwrap_or_default()
    }
}

pub const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
/// DOS marks the end of a text with Ctrl-Z.
pub const END_MARK: u8 = 0x1A;

/// A position as people count it: lines and characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: FileId,
    pub line: u32,
    pub column: u32,
}

/// Every file of a compilation.
#[derive(Debug, Default)]
pub struct SourceMap {
    files: Vec<SourceFile>,
}

impl SourceMap {
    /// The most bytes that the files of one compilation may have together.
    pub const CAPACITY: usize = 1 << 31;

    /// Whether a file of `length` bytes may still be added.
    pub fn has_room_for(&self, length: usize) -> bool {
        self.next_start() as usize + length < Self::CAPACITY
    }

    /// Gives `source` a fresh range of offsets.
    pub fn add(&mut self, source: Source) -> FileId {
        assert!(self.has_room_for(source.text.len()), "offsets fit in 32 bits");
        self.files.push(SourceFile { source, start: self.next_start(), line_starts: OnceCell::new() });
        FileId(self.files.len() as u32 - 1)
    }

    /// The gap of one keeps the end of a file apart from the start of the next, and offset 0 free.
    fn next_start(&self) -> u32 {
        self.files.last().map_or(0, |file| file.span().end) + 1
    }

    pub fn file(&self, id: FileId) -> &SourceFile {
        &self.files[id.index()]
    }

    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// The file in which `span` starts; the first file for the default span.
    pub fn file_id(&self, span: Span) -> FileId {
        FileId(self.files.partition_point(|file| file.start <= span.start).saturating_sub(1) as u32)
    }

    pub fn file_of(&self, span: Span) -> &SourceFile {
        self.file(self.file_id(span))
    }

    pub fn is_library(&self, span: Span) -> bool {
        self.file_of(span).source.is_library
    }

    pub fn text(&self, span: Span) -> &[u8] {
        self.file_of(span).text(span)
    }

    /// The text of `span`, to be shown to people.
    pub fn spelling(&self, span: Span) -> Cow<'_, str> {
        String::from_utf8_lossy(self.text(span))
    }

    /// The line on which `span` starts: cheaper than [`SourceMap::location`].
    pub fn line(&self, span: Span) -> u32 {
        self.file_of(span).line_of(span.start)
    }

    /// Where `span` starts.
    pub fn location(&self, span: Span) -> Location {
        let id = self.file_id(span);
        let file = self.file(id);
        let line = file.line_of(span.start);
        let before = file.text(Span::new(file.line_span(line).start, span.start));
        let characters = str::from_utf8(before).map_or(before.len(), |text| text.chars().count());
        Location { file: id, line, column: characters as u32 + 1 }
    }
}

/// How the front end reaches files. `Ok(None)` means that there is no such file; an error, that it cannot be read.
pub trait Loader {
    /// Finds the unit `name` (as spelt, perhaps with dots) for a `uses` clause in `user`.
    fn find_unit(&self, name: &str, user: &Source) -> io::Result<Option<Source>>;

    /// Finds the file that `user` names in an include directive or after `in` in a `uses` clause.
    fn find_include(&self, name: &str, user: &Source) -> io::Result<Option<Source>>;

    /// The names of the units of kpa's own library, for hints.
    fn library_units(&self) -> Vec<String>;
}

/// A [`Loader`] over a list of files, found by their paths in any letter case.
#[derive(Debug, Default)]
pub struct MemoryLoader {
    pub files: Vec<Source>,
}

impl Loader for MemoryLoader {
    fn find_unit(&self, name: &str, user: &Source) -> io::Result<Option<Source>> {
        self.find_include(&format!("{name}.pas"), user)
    }

    fn find_include(&self, name: &str, _user: &Source) -> io::Result<Option<Source>> {
        Ok(self.files.iter().find(|file| file.path.as_os_str().eq_ignore_ascii_case(name)).cloned())
    }

    fn library_units(&self) -> Vec<String> {
        let units = self.files.iter().filter(|file| file.is_library && file.path.extension() == Some("pas".as_ref()));
        units.filter_map(|file| Some(file.path.file_stem()?.to_str()?.to_owned())).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_any_way_and_columns_count_characters() {
        let mut sources = SourceMap::default();
        sources.add(Source::user("first.pas", "one\n"));
        let text = "\u{feff}a\r\nb\rc\né d";
        let file = sources.add(Source::user("second.pas", text));
        for (letter, line, column) in [('a', 1, 1), ('b', 2, 1), ('c', 3, 1), ('d', 4, 3)] {
            let start = sources.file(file).start + text.find(letter).unwrap() as u32;
            let span = Span::new(start, start + 1);
            assert_eq!(sources.location(span), Location { file, line, column });
            assert_eq!(sources.spelling(span), letter.to_string());
        }
    }
}
