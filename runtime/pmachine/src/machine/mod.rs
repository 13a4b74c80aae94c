//! The machine around the engine: it loads a module, and serves the cells at which the engine stops.

mod faults;
mod heap;
mod load;
mod primitives;
mod system;
mod watch;

use std::fmt;

use crate::engine::{Activation, Engine};
use crate::pcode::{self, Module, Routine};
use crate::translate::{Action, Body, Linear, Operation, Slot};
use heap::Heap;
pub use system::Streams;
use system::System;
pub use watch::{LineCount, Trace, census};

/// What confines a program.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// In P-code instructions.
    pub max_steps: Option<u64>,
    /// In bytes: the globals, the stacks and the heap together.
    pub max_memory: u64,
    /// Without this the program has the standard streams, and neither other files nor the environment.
    pub may_use_files: bool,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { max_steps: None, max_memory: 4 << 30, may_use_files: true }
    }
}

pub struct Options<'a> {
    /// The program's name comes first.
    pub arguments: Vec<Vec<u8>>,
    pub streams: Streams<'a>,
    pub limits: Limits,
    pub trace: Option<Trace<'a>>,
    pub profile: bool,
}

impl<'a> Options<'a> {
    pub fn new(streams: Streams<'a>) -> Options<'a> {
        Options { arguments: Vec::new(), streams, limits: Limits::default(), trace: None, profile: false }
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    /// Why the machine stopped the program, if it did not end by itself.
    pub failure: Option<Failure>,
    /// Empty unless a profile was asked for.
    pub profile: Vec<LineCount>,
}

/// A run-time error that the program could not report itself.
#[derive(Debug)]
pub struct Failure {
    pub message: String,
    /// `file:line` in the user's own code, where there is one.
    pub place: Option<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = &self.place {
            write!(out, "{place}: ")?;
        }
        write!(out, "run-time error: {}", self.message)
    }
}

/// Verifies a module and runs it to its end. An error means that nothing has run.
pub fn run(module: &Module, options: Options) -> Result<Outcome, pcode::Error> {
    let wants_profile = options.profile;
    let mut machine = Machine::load(module, options)?;
    let End { status, message } = machine.run();
    let failure = message.map(|message| Failure { message, place: machine.place() });
    Ok(Outcome { status, failure, profile: if wants_profile { machine.profile() } else { Vec::new() } })
}

/// How a program ends.
struct End {
    status: i32,
    message: Option<String>,
}

impl End {
    fn exit(status: i32) -> End {
        End { status, message: None }
    }

    /// As a native program ends.
    fn broken_pipe() -> End {
        End::failure(101, "the output goes to a pipe that its reader has closed")
    }

    fn failure(status: i32, message: impl Into<String>) -> End {
        End { status, message: Some(message.into()) }
    }
}

struct Machine<'a> {
    module: &'a Module,
    bodies: Vec<Body>,
    engine: Engine,
    heap: Heap,
    system: System<'a>,
    limits: Limits,
    tracer: Option<watch::Tracer<'a>>,
}

/// A routine in progress, and the operation that it is at.
#[derive(Clone, Copy)]
struct Site {
    activation: Activation,
    routine: usize,
    index: usize,
}

impl Machine<'_> {
    fn run(&mut self) -> End {
        loop {
            if let Err(end) = self.serve() {
                return end;
            }
        }
    }

    /// Runs the engine until it stops, and does what it stopped for.
    fn serve(&mut self) -> Result<(), End> {
        let activation = self.engine.run();
        let site = self.site(activation).ok_or(End::exit(0))?;
        match self.operation(site).action {
            Action::Primitive(primitive) => self.call_primitive(site, primitive),
            Action::Raise => self.raise(site),
            Action::Trace(instruction, top) => self.trace(site, instruction as usize, top),
            _ => self.fail(site),
        }
    }

    fn site(&self, activation: Activation) -> Option<Site> {
        self.engine.locate(activation.cell).map(|(routine, index)| Site { activation, routine, index })
    }

    fn routine(&self, site: Site) -> &Routine {
        &self.module.routines[site.routine]
    }

    fn operation(&self, site: Site) -> &Operation {
        &self.bodies[site.routine].operations[site.index]
    }

    fn slot(&self, site: Site, slot: Slot) -> i64 {
        self.engine.slot(site.activation, self.bodies[site.routine].position(slot))
    }

    fn value(&self, site: Site, value: impl Into<Linear>) -> i64 {
        let value = value.into();
        let terms = value.terms().map(|(slot, scale)| self.slot(site, slot).wrapping_mul(scale.into()));
        terms.fold(value.constant, i64::wrapping_add)
    }
}
