//! The interner: each distinct name is stored once and compared as a number.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::source::Span;

/// An interned name. Names are numbered densely from zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Name(u32);

impl Name {
    /// The name with no letters, which every [`Names`] starts with.
    pub const EMPTY: Name = Name(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A name where it is written. `SourceMap::spelling(span)` gives its letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Identifier {
    pub name: Name,
    pub span: Span,
}

/// All the names of a compilation, end to end in one string, so that a new name costs no allocation.
#[derive(Debug)]
pub struct Names {
    text: Vec<u8>,
    /// Name `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<u32>,
    /// An open-addressed hash table, at most half full, whose size is a power of two.
    slots: Vec<Name>,
}

const FREE: Name = Name(u32::MAX);

impl Default for Names {
    fn default() -> Self {
        Names { text: Vec::new(), bounds: vec![0, 0], slots: vec![FREE; 4096] }
    }
}

impl Names {
    /// The name for `text` in any letter case, as Pascal has it.
    pub fn intern(&mut self, text: &str) -> Name {
        self.intern_ascii(text.as_bytes())
    }

    /// The same for text that a scanner has matched, which need not be validated again.
    #[inline]
    pub(crate) fn intern_ascii(&mut self, text: &[u8]) -> Name {
        let start = self.text.len();
        self.text.extend(text.iter().map(u8::to_ascii_lowercase));
        self.intern_tail(start)
    }

    /// The name for exactly `text`.
    pub fn intern_exact(&mut self, text: &str) -> Name {
        let start = self.text.len();
        self.text.extend(text.as_bytes());
        self.intern_tail(start)
    }

    /// The name that [`Names::intern`] would give, if it exists already.
    pub fn get(&self, text: &str) -> Option<Name> {
        Some(self.slots[self.slot_of(text.to_ascii_lowercase().as_bytes())]).filter(|&name| name != FREE)
    }

    /// The text of `name`: in lower case, unless it was interned exactly.
    pub fn text(&self, name: Name) -> &str {
        str::from_utf8(&self.text[self.range(name)]).expect("names are text")
    }

    fn range(&self, name: Name) -> std::ops::Range<usize> {
        self.bounds[name.index()] as usize..self.bounds[name.index() + 1] as usize
    }

    /// Keeps `text[start..]` if it is a new name, and drops it otherwise.
    fn intern_tail(&mut self, start: usize) -> Name {
        let slot = self.slot_of(&self.text[start..]);
        if self.slots[slot] != FREE {
            self.text.truncate(start);
            return self.slots[slot];
        }
        let name = Name(self.bounds.len() as u32 - 1);
        self.bounds.push(self.text.len() as u32);
        self.slots[slot] = name;
        if self.bounds.len() * 2 > self.slots.len() {
            self.grow();
        }
        name
    }

    /// The slot that holds `text`, or the free one where it belongs.
    fn slot_of(&self, text: &[u8]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(text) as usize & mask;
        while self.slots[slot] != FREE && self.text[self.range(self.slots[slot])] != *text {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn grow(&mut self) {
        self.slots = vec![FREE; self.slots.len() * 4];
        for name in (1..self.bounds.len() as u32 - 1).map(Name) {
            let slot = self.slot_of(&self.text[self.range(name)]);
            self.slots[slot] = name;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_fold_case_and_survive_growth() {
        let mut names = Names::default();
        let all: Vec<Name> = (0..10_000).map(|number| names.intern(&format!("Name{number}"))).collect();
        for (number, &name) in all.iter().enumerate() {
            assert_eq!(names.get(&format!("NAME{number}")), Some(name));
            assert_eq!(names.text(name), format!("name{number}"));
        }
        assert_ne!(names.intern_exact("Name0"), all[0]);
        assert_eq!(names.get("absent"), None);
    }
}
