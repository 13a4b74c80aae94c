//! Takes the placed pieces of code, and yields the table from which the library unwinds and prints backtraces.
//!
//! All fields are 32-bit numbers in the target's byte order; code is named by its offset in the text section.
//! `frames.inc` in the library declares the same records.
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

use kpa_middle::quads::{Origin, Program, Routine};
use rustc_hash::FxHashMap;

use super::compile::{Piece, Source};

/// A line and its scope.
type Site = [u32; 2];
const NO_SITE: Site = [0, 0];

#[derive(Default)]
struct Table<'a> {
    handlers: Vec<[u32; 3]>,
    lines: Vec<[u32; 3]>,
    scopes: Vec<[u32; 4]>,
    scope_numbers: FxHashMap<[u32; 4], u32>,
    names: Vec<u8>,
    name_offsets: FxHashMap<&'a str, u32>,
}

pub fn site_table(program: &Program, pieces: &[(u32, &Piece)], code_size: u32, is_big_endian: bool) -> Vec<u8> {
    let mut table = Table::default();
    for &(start, piece) in pieces {
        let handlers = piece.handlers.iter();
        table.handlers.extend(handlers.map(|at| [start + at.return_offset, start + at.handler_offset, at.frame_size]));
        let Source::Routine(routine) = piece.source else {
            table.add_line(start, NO_SITE);
            continue;
        };
        for &(offset, origin) in &piece.origins {
            let site = table.site(program, &program.routines[routine], origin);
            table.add_line(start + offset, site);
        }
    }
    let header = [code_size, table.handlers.len() as u32, table.lines.len() as u32, table.scopes.len() as u32];
    let words = [&header, table.handlers.as_flattened(), table.lines.as_flattened(), table.scopes.as_flattened()];
    let encode = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
    words.into_iter().flatten().copied().flat_map(encode).chain(table.names).collect()
}

impl<'a> Table<'a> {
    fn add_line(&mut self, offset: u32, [line, scope]: Site) {
        if self.lines.last().is_none_or(|last| last[1..] != [line, scope]) {
            self.lines.push([offset, line, scope]);
        }
    }

    fn site(&mut self, program: &'a Program, routine: &'a Routine, origin: Origin) -> Site {
        let inline = origin.inline.map(|inline| &routine.code.inlines[inline]);
        let caller = inline.map_or(NO_SITE, |inline| self.site(program, routine, inline.call));
        let file = &program.files[origin.position.file];
        if file.is_library {
            return caller;
        }
        let name = inline.map_or(routine.name.as_str(), |inline| &inline.callee_name);
        let scope = [self.name(name), self.name(&file.name), caller[0], caller[1]];
        let number = *self.scope_numbers.entry(scope).or_insert_with(|| {
            self.scopes.push(scope);
            self.scopes.len() as u32
        });
        [origin.position.line, number]
    }

    /// A name that is too long for a short string keeps its end, which says the most.
    fn name(&mut self, name: &'a str) -> u32 {
        *self.name_offsets.entry(name).or_insert_with(|| {
            let offset = self.names.len() as u32;
            let kept = &name.as_bytes()[name.len().saturating_sub(255)..];
            self.names.push(kept.len() as u8);
            self.names.extend(kept);
            offset
        })
    }
}
