//! P-code: stack code for the P-machine, as data, as a file and as text.
//!
//! A value is 64 bits: an integer, an address or a real. A routine has numbered temporaries, of which the first hold
//! its parameters, and a frame in the store for the variables that need an address. Its evaluation stack is empty at
//! every label and after every jump.

mod file;
mod instruction;
mod primitive;
mod print;
mod read;
mod verify;
mod words;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use instruction::*;
pub use primitive::*;
pub use print::Listing;

/// The most temporaries that a routine may have.
pub const MAX_TEMPORARIES: usize = 60_000;
/// The most values that a routine's evaluation stack may hold.
pub const MAX_DEPTH: usize = 2_000;
/// The most bytes that a set may have.
pub const MAX_SET_SIZE: usize = 8_192;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Module {
    pub globals: Vec<Global>,
    pub routines: Vec<Routine>,
    pub hooks: Hooks,
}

/// The routines that the machine calls by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hooks {
    /// The program ends when it returns.
    pub start: u32,
    /// Takes a fault's number and three values, and must not return.
    pub fault: Option<u32>,
    /// Runs after a raise that no handler takes, and must not return.
    pub unwind: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Global {
    pub name: String,
    pub size: u64,
    /// The first bytes; the rest are zero.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

/// Eight bytes of a global that start as the value that a `lao` or an `lpa` would push.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Relocation {
    pub offset: u64,
    pub value: Instruction,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Routine {
    /// Names need not be unique.
    pub name: String,
    pub parameters: u32,
    pub has_result: bool,
    /// The parameters are among them.
    pub temporaries: u32,
    /// In bytes.
    pub frame_size: u64,
    pub sources: Vec<Source>,
    /// Label numbers are below the length of the code.
    pub code: Vec<Instruction>,
}

/// Where a stretch of a routine's code was written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The routine as its author named it.
    pub routine: String,
    pub file: String,
    pub is_library: bool,
    /// For inlined code, the call that it replaced. That lies in an earlier source.
    pub call: Option<Line>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    pub number: u32,
    pub source: u32,
}

/// Why a file, a text or a module is not valid P-code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub message: String,
    /// The line of the text, if it is one.
    pub line: Option<usize>,
}

impl Error {
    pub fn new(message: impl Into<String>) -> Error {
        Error { message: message.into(), line: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(formatter, "line {line}: {}", self.message),
            None => formatter.write_str(&self.message),
        }
    }
}

impl std::error::Error for Error {}

impl Routine {
    /// Each instruction, with the line that the latest `loc` gives it.
    pub fn located_code(&self) -> impl Iterator<Item = (Instruction, Option<Line>)> {
        self.code.iter().scan(None, |line, &instruction| {
            if let Instruction { opcode: Opcode::Line, operands: [number, source] } = instruction {
                *line = Some(Line { number: number as u32, source: source as u32 });
            }
            Some((instruction, *line))
        })
    }

    /// Whether it is part of the library rather than of the user's program.
    pub fn is_library(&self) -> bool {
        self.sources.first().is_some_and(|source| source.is_library)
    }
}

impl Module {
    /// How many values an instruction with valid operands pops, and how many it pushes.
    pub fn stack_effect(&self, instruction: Instruction) -> (usize, usize) {
        let [first, second] = instruction.operands.map(|operand| operand as usize);
        let (arguments, results) = match instruction.opcode {
            Opcode::Call => (self.routines[first].parameters as usize, self.routines[first].has_result.into()),
            Opcode::TailCall => (self.routines[first].parameters as usize, 0),
            Opcode::CallIndirect => (first, second),
            Opcode::TailCallIndirect => (first, 0),
            Opcode::CallPrimitive => {
                let signature = Primitive::ALL[first].signature();
                (signature.parameters.len(), signature.results)
            }
            _ => (0, 0),
        };
        let description = instruction.opcode.description();
        (description.pops.len() + arguments, description.pushes + results)
    }
}
