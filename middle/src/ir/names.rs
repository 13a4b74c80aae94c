//! The text that TCOL and the quadruples share: names of symbols, constants, and the declarations around the code.

use std::fmt::{self, Write};

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::{
    Callee, Constant, Convention, GlobalId, ImportId, Inlining, Operation, Position, Program, Region, Routine,
    RoutineId, Signature, SlotId, Symbol,
};

/// Makes names distinct by adding `#2`, `#3` and so on to repeats.
#[derive(Default)]
struct Namer(FxHashMap<String, u32>);

impl Namer {
    fn name(&mut self, sigil: char, name: &str) -> String {
        let count = self.0.entry(name.to_owned()).or_default();
        *count += 1;
        let name = if *count == 1 { name.to_owned() } else { format!("{name}#{count}") };
        if !name.is_empty() && name.bytes().all(is_word_byte) {
            format!("{sigil}{name}")
        } else {
            format!("{sigil}{}", quoted(name.as_bytes()))
        }
    }
}

pub fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_.#".contains(&byte)
}

/// In double quotes, with a backslash and two hexadecimal digits for each byte that is not plain ASCII.
pub fn quoted(bytes: &[u8]) -> String {
    let text = bytes.iter().map(|&byte| match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:02x}"),
    });
    format!("\"{}\"", text.collect::<String>())
}

pub fn listed<Item: ToString>(items: impl IntoIterator<Item = Item>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "({})", listed(&self.parameters))?;
        if let Some(result) = self.result {
            write!(out, " -> {result}")?;
        }
        out.write_str(if self.convention == Convention::C { " c" } else { "" })
    }
}

pub struct Names {
    routines: PrimaryMap<RoutineId, String>,
    globals: PrimaryMap<GlobalId, String>,
    imports: PrimaryMap<ImportId, String>,
    /// Those of the routine that was opened last.
    slots: PrimaryMap<SlotId, String>,
}

impl Names {
    pub fn new<Code>(program: &Program<Code>) -> Names {
        let mut namer = Namer::default();
        Names {
            routines: program.routines.values().map(|routine| namer.name('@', &routine.name)).collect(),
            globals: program.globals.values().map(|global| namer.name('@', &global.name)).collect(),
            imports: program.imports.values().map(|import| namer.name('@', &import.name)).collect(),
            slots: PrimaryMap::new(),
        }
    }

    pub fn symbol(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Slot(slot) => &self.slots[slot],
            Symbol::Global(global) => &self.globals[global],
            Symbol::Routine(routine) => &self.routines[routine],
        }
    }

    pub fn constant(&self, constant: Constant) -> String {
        match constant {
            Constant::Integer(value) => value.to_string(),
            Constant::F32(bits) if f32::from_bits(bits).is_finite() => format!("f32({:?})", f32::from_bits(bits)),
            Constant::F64(bits) if f64::from_bits(bits).is_finite() => format!("{:?}", f64::from_bits(bits)),
            Constant::F32(bits) => format!("f32_bits({bits})"),
            Constant::F64(bits) => format!("f64_bits({})", bits.cast_signed()),
            Constant::Address(symbol) => self.symbol(symbol).to_owned(),
        }
    }

    pub fn callee(&self, callee: &Callee) -> String {
        match callee {
            Callee::Routine(routine) => self.routines[*routine].clone(),
            Callee::Import(import) => self.imports[*import].clone(),
            Callee::Indirect(signature) => format!("indirect{signature} "),
        }
    }

    /// What follows the operands of a load or store, if anything.
    pub fn access(&self, operation: &Operation) -> String {
        let (Operation::Load(access) | Operation::Store(access)) = operation else { return String::new() };
        let offset = if access.offset == 0 { String::new() } else { format!(" offset {}", access.offset) };
        let region = match access.region {
            Region::Unknown => return offset,
            Region::Slot(slot) => &self.slots[slot],
            Region::Global(global) => &self.globals[global],
            Region::Header => "header",
            Region::Elements => "elements",
            Region::Constant => "constant",
        };
        format!("{offset} in {region}")
    }

    /// Everything but the routines.
    pub fn declarations<Code>(&self, out: &mut String, program: &Program<Code>) -> fmt::Result {
        for file in program.files.values() {
            writeln!(out, "file {}{}", quoted(file.name.as_bytes()), if file.is_library { " library" } else { "" })?;
        }
        for (id, global) in &program.globals {
            write!(out, "global {} size {} align {}", self.globals[id], global.size, global.align)?;
            if global.is_read_only {
                out.push_str(" read_only");
            }
            if !global.bytes.is_empty() {
                write!(out, " bytes {}", quoted(&global.bytes))?;
            }
            for relocation in &global.relocations {
                write!(out, " address {} {} {}", relocation.offset, self.symbol(relocation.symbol), relocation.addend)?;
            }
            out.push('\n');
        }
        for (id, import) in &program.imports {
            write!(out, "import {}{}", self.imports[id], import.signature)?;
            if let Some(library) = &import.library {
                write!(out, " from {}", quoted(library.as_bytes()))?;
            }
            out.push('\n');
        }
        let hooks = &program.hooks;
        write!(out, "hooks start {} fault {}", self.routines[hooks.start], self.routines[hooks.fault])?;
        if let Some(unwind) = hooks.unwind {
            write!(out, " unwind {}", self.routines[unwind])?;
        }
        writeln!(out)
    }

    /// Writes a routine's heading and slots, and makes its slots the ones that are named.
    pub fn open_routine<Code>(
        &mut self,
        out: &mut String,
        id: RoutineId,
        routine: &Routine<Code>,
        writes_position: bool,
    ) -> fmt::Result {
        write!(out, "routine {}{}", self.routines[id], routine.signature)?;
        if let Some(export) = &routine.export {
            write!(out, " export {}", quoted(export.as_bytes()))?;
        }
        let marks = [
            (routine.inlining == Inlining::Wanted, " inline"),
            (routine.inlining == Inlining::Never, " noinline"),
            (routine.is_cold, " cold"),
            (routine.never_returns, " noreturn"),
        ];
        out.extend(marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| *mark));
        if writes_position && (routine.position.line != 0 || routine.position.file.as_u32() != 0) {
            write!(out, " at {}", routine.position)?;
        }
        out.push_str(" {\n");
        let mut namer = Namer::default();
        self.slots = routine.slots.values().map(|slot| namer.name('$', slot.name.as_deref().unwrap_or("_"))).collect();
        for (id, slot) in &routine.slots {
            writeln!(out, "  slot {} size {} align {}", self.slots[id], slot.size, slot.align)?;
        }
        Ok(())
    }
}

/// The line, after the file's number and a colon unless that is 0.
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.file.as_u32() {
            0 => write!(out, "{}", self.line),
            file => write!(out, "{file}:{}", self.line),
        }
    }
}
