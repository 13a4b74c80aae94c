//! Takes the placed pieces of code, and yields the table from which the library unwinds and prints backtraces.
//!
//! All fields are 32-bit numbers in the target's byte order; code is named by its offset in the text section.
//! `os/native/frames.inc` in the library declares the same records.
//!
//! | Part | Fields |
//! |---|---|
//! | header | size of the code; counts of handlers, lines and scopes |
//! | handlers, ascending | return address; handler; frame size |
//! | lines, ascending | first instruction; line; scope |
//! | scopes, numbered from 1 | routine name; file name; line and scope of the call that was inlined |
//! | names | short strings, found by their offset |
//!
//! Scope 0 means no scope: the library's frames are left out.

use indexmap::IndexSet;
use kpa_middle::quads::{Origin, Program, Routine};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::compile::{Piece, Source};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site {
    pub line: u32,
    pub scope: u32,
}

/// A routine's code in one file, and the call for which it was inlined.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Scope<'a> {
    pub routine: &'a str,
    pub file: &'a str,
    pub call: Site,
}

#[derive(Default)]
pub struct Sites<'a> {
    handlers: Vec<[u32; 3]>,
    /// Where the code of each site starts. Each piece has a row at its start.
    pub lines: Vec<(u32, Site)>,
    scopes: IndexSet<Scope<'a>, FxBuildHasher>,
}

impl<'a> Sites<'a> {
    pub fn new(program: &'a Program, pieces: &[(u32, &Piece)]) -> Self {
        let mut sites = Sites::default();
        for &(start, piece) in pieces {
            let handlers = piece.handlers.iter();
            sites
                .handlers
                .extend(handlers.map(|at| [start + at.return_offset, start + at.handler_offset, at.frame_size]));
            let Source::Routine(routine) = piece.source else {
                sites.lines.push((start, Site::default()));
                continue;
            };
            for &(offset, origin) in &piece.origins {
                let site = sites.site(program, &program.routines[routine], origin);
                sites.lines.push((start + offset, site));
            }
        }
        sites
    }

    pub fn scope(&self, number: u32) -> Option<&Scope<'a>> {
        self.scopes.get_index(number.checked_sub(1)? as usize)
    }

    fn site(&mut self, program: &'a Program, routine: &'a Routine, origin: Origin) -> Site {
        let inline = origin.inline.map(|inline| &routine.code.inlines[inline]);
        let call = inline.map_or(Site::default(), |inline| self.site(program, routine, inline.call));
        let file = &program.files[origin.position.file];
        if file.is_library {
            return call;
        }
        let routine = inline.map_or(routine.name.as_str(), |inline| &inline.callee_name);
        let (index, _) = self.scopes.insert_full(Scope { routine, file: &file.name, call });
        Site { line: origin.position.line, scope: index as u32 + 1 }
    }

    pub fn table(&self, code_size: u32, is_big_endian: bool) -> Vec<u8> {
        let mut lines: Vec<_> = self.lines.iter().map(|&(offset, site)| [offset, site.line, site.scope]).collect();
        lines.dedup_by_key(|&mut [_, line, scope]| (line, scope));
        let mut names = Names::default();
        let row =
            |scope: &Scope<'a>| [names.add(scope.routine), names.add(scope.file), scope.call.line, scope.call.scope];
        let scopes: Vec<_> = self.scopes.iter().map(row).collect();
        let header = [code_size, self.handlers.len() as u32, lines.len() as u32, scopes.len() as u32];
        let words = [&header, self.handlers.as_flattened(), lines.as_flattened(), scopes.as_flattened()];
        let encode = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
        words.into_iter().flatten().copied().flat_map(encode).chain(names.bytes).collect()
    }
}

#[derive(Default)]
struct Names<'a> {
    bytes: Vec<u8>,
    offsets: FxHashMap<&'a str, u32>,
}

impl<'a> Names<'a> {
    /// A name that is too long for a short string keeps its end, which says the most.
    fn add(&mut self, name: &'a str) -> u32 {
        *self.offsets.entry(name).or_insert_with(|| {
            let offset = self.bytes.len() as u32;
            let kept = &name.as_bytes()[name.len().saturating_sub(255)..];
            self.bytes.push(kept.len() as u8);
            self.bytes.extend(kept);
            offset
        })
    }
}
