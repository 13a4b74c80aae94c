//! The linker: takes one object, and yields an executable or a file for the system's linker.

mod elf;
mod relocate;

use cranelift_codegen::binemit::Reloc;
use kpa_middle::target::{System, Target};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Text,
    ReadOnly,
    Data,
    /// Variables that start as zero, and take no room in the file. They come last, so they may be of any size.
    Zero,
}

impl Section {
    pub const ALL: [Section; 4] = [Section::Text, Section::ReadOnly, Section::Data, Section::Zero];
    /// Every section starts on a cache line.
    pub const ALIGNMENT: u64 = 64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub section: Section,
    pub offset: u64,
}

/// A whole program. It starts at the first byte of its text.
pub struct Object {
    pub target: Target,
    pub text: Contents,
    pub read_only: Contents,
    pub data: Contents,
    pub zero_size: u64,
    pub imports: Vec<Import>,
    pub symbols: Vec<Symbol>,
    /// DWARF sections, under their ELF names.
    pub debug: Vec<(&'static str, Contents)>,
}

#[derive(Default)]
pub struct Contents {
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub offset: u64,
    pub kind: Reloc,
    pub referent: Referent,
    pub addend: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Referent {
    Section(Section),
    /// An index into `Object::imports`.
    Import(usize),
    /// An index into `Object::debug`.
    Debug(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub library: Option<String>,
    pub name: String,
}

/// The name of a routine in the text.
pub struct Symbol {
    pub name: String,
    pub offset: u64,
    pub size: u64,
    pub visibility: Visibility,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Local,
    Global,
    /// Gives way to another object's symbol of the same name.
    Weak,
}

impl Import {
    fn needs_system_linker(&self) -> Error {
        let name = &self.name;
        Error::Program(format!(
            "the external routine `{name}` is not part of the program; build with `--emit obj` and link with a C compiler"
        ))
    }
}

pub fn executable(object: Object) -> Result<Vec<u8>, Error> {
    match object.target.system {
        System::Linux => elf::link(object),
        _ => Err(Error::internal("no linker")),
    }
}
