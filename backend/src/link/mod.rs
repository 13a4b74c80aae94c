//! The linker: takes one object, and yields an executable or a file for the system's linker.

mod elf;
mod macho;
mod pe;
mod relocatable;
mod relocate;
mod thunks;

use cranelift_codegen::binemit::Reloc;
use kpa_middle::target::{System, Target};
use object::Endianness;

use crate::Error;

pub use relocatable::write as object_file;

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

impl Object {
    /// Windows and macOS load no image of 2 GB.
    fn refuse_huge_variables(&self) -> Result<(), Error> {
        if self.zero_size + (self.data.bytes.len() + self.read_only.bytes.len()) as u64 <= 3 << 29 {
            return Ok(());
        }
        Err(Error::Program("the global variables take over 1.5 GB; use `New` or dynamic arrays".to_owned()))
    }

    /// The places in the data that hold addresses, in ascending order.
    fn pointer_offsets(&self) -> Vec<u64> {
        let mut offsets: Vec<_> = self.data.relocations.iter().map(|relocation| relocation.offset).collect();
        offsets.sort_unstable();
        offsets
    }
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
        System::Windows => pe::link(object),
        System::MacOs => macho::link(object),
        System::PMachine => Err(Error::internal("the P-machine has no executables")),
    }
}

fn endianness(target: Target) -> Endianness {
    if target.is_big_endian() { Endianness::Big } else { Endianness::Little }
}

/// Appends to a string table, and gives the offset.
fn add_name(table: &mut Vec<u8>, name: &str) -> u32 {
    let offset = table.len() as u32;
    table.extend(name.bytes().chain([0]));
    offset
}

/// A name in a field of fixed size.
fn padded<const SIZE: usize>(name: &str) -> [u8; SIZE] {
    std::array::from_fn(|index| name.as_bytes().get(index).copied().unwrap_or(0))
}
