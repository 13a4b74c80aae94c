//! Watching a program run: the trace, the profile and the census of steps.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use super::{End, Machine, Options, Site};
use crate::engine::FIRST_CELL;
use crate::pcode::{Error, Listing, Module};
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

/// A request for a line about each instruction that runs.
pub struct Trace<'a> {
    pub out: Box<dyn Write + 'a>,
    pub includes_library: bool,
}

pub struct Tracer<'a> {
    out: BufWriter<Box<dyn Write + 'a>>,
    listing: Listing<'a>,
    /// The PC of each routine's first instruction.
    starts: Vec<usize>,
}

impl<'a> Tracer<'a> {
    pub fn new(module: &'a Module, trace: Trace<'a>) -> Tracer<'a> {
        let lengths = module.routines.iter().map(|routine| routine.code.len());
        let starts = lengths.scan(0, |next, length| Some(std::mem::replace(next, *next + length))).collect();
        let mut tracer = Tracer { out: BufWriter::new(trace.out), listing: Listing::new(module), starts };
        // This only fills the buffer; a later row meets any error.
        _ = tracer.row([&"PC", &"line", &"instruction", &"SP", &"MP", &"NP", &"top"]);
        tracer
    }

    fn row(&mut self, [pc, line, instruction, sp, mp, np, top]: [&dyn Display; 7]) -> io::Result<()> {
        writeln!(self.out, "{pc:>6}  {line:<20} {instruction:<24} {sp:>8} {mp:>8} {np:>10}  {top}")
    }

    /// Keeps the trace in step with what the program writes.
    pub fn flush(&mut self) {
        _ = self.out.flush();
    }
}

/// Values have no type, so a word is shown as a real if it is an everyday one, and hence a huge integer.
fn shown(word: i64) -> String {
    let real = f64::from_bits(word as u64);
    if (1e-30..1e30).contains(&real.abs()) { format!("{real:?}") } else { word.to_string() }
}

impl Machine<'_> {
    pub(super) fn trace(&mut self, site: Site, index: usize, top: Option<Linear>) -> Result<(), End> {
        let routine = &self.module.routines[site.routine];
        let line = self
            .operation(site)
            .line
            .map(|line| format!("{}:{}", routine.sources[line.source as usize].file, line.number));
        let (sp, np) = (self.engine.stack_pointer(), self.engine.new_pointer());
        let mp = self.bodies[site.routine].mark.map_or(sp, |mark| self.slot(site, mark) as u64);
        let top = top.map_or("-".to_owned(), |top| shown(self.value(site, top)));
        let tracer = self.tracer.as_mut().expect("only a traced program has trace operations");
        let (pc, instruction) = (tracer.starts[site.routine] + index, tracer.listing.instruction(routine.code[index]));
        tracer
            .row([&pc, &line.unwrap_or_default(), &instruction, &sp, &mp, &np, &top])
            .map_err(|_| End::broken_pipe())?;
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

/// Runs a module, and gives its straight-line code as the engine's steps, each with the number of times that it ran.
pub fn census(module: &Module, options: Options) -> Result<Vec<Vec<(&'static str, u64)>>, Error> {
    let mut machine = Machine::load(module, Options { profile: true, ..options })?;
    machine.run();
    let mut counts = &machine.engine.counts()[FIRST_CELL..];
    let (mut runs, mut run, mut count) = (Vec::new(), Vec::new(), 0);
    for body in &machine.bodies {
        for (index, name) in machine.engine.step_names(body).into_iter().enumerate() {
            match body.operations[index].action {
                Action::Meter(_) => count = counts[index],
                // The first meter comes after it.
                Action::Enter(_) => run.push((name, counts[index + 1])),
                _ => run.push((name, count)),
            }
            if body.ends_run(index) {
                runs.push(std::mem::take(&mut run));
                count = 0;
            }
        }
        counts = &counts[body.operations.len()..];
    }
    Ok(runs)
}
