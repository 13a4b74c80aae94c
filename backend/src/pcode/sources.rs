//! Turns the origins of quadruples into the lines and sources of a P-code routine.

use kpa_middle::ir::{FileId, InlineId};
use kpa_middle::quads::{Origin, Program, Routine};
use kpa_pmachine::pcode::{Line, Source};
use rustc_hash::FxHashMap;

pub struct Sources<'a> {
    program: &'a Program,
    routine: &'a Routine,
    numbers: FxHashMap<(FileId, Option<InlineId>), u32>,
    pub list: Vec<Source>,
}

impl<'a> Sources<'a> {
    pub fn new(program: &'a Program, routine: &'a Routine) -> Sources<'a> {
        Sources { program, routine, numbers: FxHashMap::default(), list: Vec::new() }
    }

    pub fn line(&mut self, origin: Origin) -> Line {
        let key = (origin.position.file, origin.inline);
        let source = self.numbers.get(&key).copied().unwrap_or_else(|| {
            let source = self.describe(origin);
            self.numbers.insert(key, self.list.len() as u32);
            self.list.push(source);
            self.list.len() as u32 - 1
        });
        Line { number: origin.position.line, source }
    }

    fn describe(&mut self, origin: Origin) -> Source {
        let inline = origin.inline.map(|inline| &self.routine.code.inlines[inline]);
        let file = self.program.files.get(origin.position.file);
        Source {
            routine: inline.map_or(self.routine.name.as_str(), |inline| &inline.callee_name).to_owned(),
            file: file.map(|file| file.name.clone()).unwrap_or_default(),
            is_library: file.is_some_and(|file| file.is_library),
            call: inline.map(|inline| self.line(inline.call)),
        }
    }
}
