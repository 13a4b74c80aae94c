//! Watching a program run: the trace and the profile.

use std::collections::BTreeMap;
use std::io::Write;

use super::{End, Machine, Site};
use crate::pcode::Module;
use crate::translate::{Action, Linear};

/// How many instructions ran for one line of one routine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineCount {
    pub routine: String,
    pub file: String,
    pub line: u32,
    pub is_library: bool,
    pub instructions: u64,
}

pub struct Trace<'a> {
    out: Box<dyn Write + 'a>,
}

impl<'a> Trace<'a> {
    pub fn new(_module: &'a Module, out: Box<dyn Write + 'a>) -> Trace<'a> {
        Trace { out }
    }
}

impl Machine<'_> {
    pub(super) fn trace(&mut self, site: Site, instruction: usize, top: Option<Linear>) -> Result<(), End> {
        let top = top.map(|top| self.value(site, top));
        let line = format!("{instruction} {} {top:?}", self.engine.stack_pointer());
        if let Some(trace) = &mut self.trace {
            _ = writeln!(trace.out, "{line}");
        }
        self.engine.resume(0);
        Ok(())
    }

    /// In the order of the files and their lines. Inlined code counts for the routine that it was written in.
    pub(super) fn profile(&self) -> Vec<LineCount> {
        let mut lines = BTreeMap::new();
        for (cell, &runs) in self.engine.counts().iter().enumerate().filter(|(_, runs)| **runs > 0) {
            let Some((index, at)) = self.engine.locate(cell) else { continue };
            let (routine, operation) = (&self.module.routines[index], &self.bodies[index].operations[at]);
            let Action::Meter(steps) = operation.action else { continue };
            let key = operation.line.map_or(("", 0, routine.name.as_str(), false), |line| {
                let source = &routine.sources[line.source as usize];
                (source.file.as_str(), line.number, source.routine.as_str(), source.is_library)
            });
            *lines.entry(key).or_default() += runs * u64::from(steps);
        }
        let counts = lines.into_iter().map(|((file, line, routine, is_library), instructions)| LineCount {
            routine: routine.to_owned(),
            file: file.to_owned(),
            line,
            is_library,
            instructions,
        });
        counts.collect()
    }
}
