//! The native back end: takes a program in quadruples, and yields the bytes of an executable or an object file.
//!
//! Globals get their places first (`globals`). Routines are then translated to Cranelift's IR and compiled in parallel
//! (`translate`, `compile`), followed by the `helpers` that they turned out to need. `assemble` joins the pieces into
//! one object for `link`. The bytes depend on nothing but the program and the options.

mod assemble;
mod blocks;
mod cheapen;
mod compile;
mod dwarf;
mod emitter;
mod globals;
mod helpers;
mod listing;
mod machine;
mod sites;
mod stubs;
mod targets;
mod translate;

use kpa_middle::ir::Convention;
use kpa_middle::quads::Program;
use kpa_middle::target::Target;

pub use listing::{Listing, ListingLine};
pub use targets::{NativeTarget, TARGETS, find_target, host_target};

use crate::{Error, link};

#[derive(Clone, Debug)]
pub struct Options {
    pub target: Target,
    pub cpu: Cpu,
    /// Without it, Cranelift runs at its fastest settings.
    pub optimise: bool,
    /// Adds symbols and DWARF.
    pub debug: bool,
    pub emit: Emit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    Executable,
    /// For the system's linker, to be joined with C.
    Object,
}

/// The processors on which the code must run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Cpu {
    #[default]
    Baseline,
    /// This machine's.
    Native,
    Named(String),
}

impl From<&str> for Cpu {
    fn from(name: &str) -> Cpu {
        match name {
            "baseline" => Cpu::Baseline,
            "native" => Cpu::Native,
            _ => Cpu::Named(name.to_owned()),
        }
    }
}

pub fn build(program: &Program, options: &Options) -> Result<Vec<u8>, Error> {
    let mut exported = program.routines.values().filter(|it| options.emit == Emit::Object && it.export.is_some());
    if let Some(routine) = exported.find(|routine| routine.signature.convention != Convention::C) {
        return Err(Error::Program(format!("`{}` is public, so it must be `cdecl` for C to call it", routine.name)));
    }
    let job = compile::Job::new(program, options)?;
    let pieces = job.compile_program()?;
    let object = assemble::assemble(&job, &pieces)?;
    match options.emit {
        Emit::Executable => link::executable(object),
        Emit::Object => link::object_file(object),
    }
}

/// Cranelift's IR and the assembly code of each routine, in the program's order.
pub fn listings(program: &Program, options: &Options) -> Result<Vec<Listing>, Error> {
    let job = compile::Job::new(program, options)?;
    program.routines.keys().map(|routine| listing::list(&job, routine)).collect()
}
