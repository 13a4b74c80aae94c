//! P-code as text, in the form that `Module::read` takes back.

use rustc_hash::FxHashSet;

use super::{Field, Global, Instruction, Line, Module, Opcode, Primitive, Routine, Source, Width};

/// A module, with a distinct word for each of its routines and globals.
pub struct Listing<'a> {
    module: &'a Module,
    routines: Vec<String>,
    globals: Vec<String>,
}

impl Module {
    /// The whole module.
    pub fn print(&self) -> String {
        let listing = Listing::new(self);
        let routines = (0..self.routines.len()).flat_map(|index| listing.routine(index)).map(|(text, _)| text);
        listing.declarations().chain(routines).map(|line| line + "\n").collect()
    }
}

impl<'a> Listing<'a> {
    /// The module must be well formed.
    pub fn new(module: &'a Module) -> Listing<'a> {
        let routines = distinct_words(module.routines.iter().map(|routine| routine.name.as_str()));
        let globals = distinct_words(module.globals.iter().map(|global| global.name.as_str()));
        Listing { module, routines, globals }
    }

    fn declarations(&self) -> impl Iterator<Item = String> {
        let hooks = &self.module.hooks;
        let hooks = [("start", Some(hooks.start)), ("fault", hooks.fault), ("unwind", hooks.unwind)];
        let hooks =
            hooks.into_iter().filter_map(|(name, hook)| Some(format!("hook {name} {}", self.routines[hook? as usize])));
        hooks.chain(self.module.globals.iter().zip(&self.globals).flat_map(|(global, name)| self.global(global, name)))
    }

    fn global(&self, global: &Global, name: &str) -> impl Iterator<Item = String> {
        let contents = if global.bytes.is_empty() { String::new() } else { format!(" {}", quoted(&global.bytes)) };
        let relocations = global.relocations.iter();
        let relocations =
            relocations.map(|relocation| format!("  at {} {}", relocation.offset, self.instruction(relocation.value)));
        [format!("global {name} {}{contents}", global.size)].into_iter().chain(relocations)
    }

    /// The lines of a routine, each instruction with the place that it comes from. The first line is empty.
    pub fn routine(&self, index: usize) -> impl Iterator<Item = (String, Option<Line>)> {
        let routine = &self.module.routines[index];
        let heading = [String::new(), heading(routine, &self.routines[index])].into_iter();
        let code = routine.located_code().map(|(instruction, line)| match instruction.opcode {
            Opcode::Label => (format!("L{}:", instruction.operands[0]), None),
            _ => (format!("  {}", self.instruction(instruction)), line),
        });
        heading.chain(routine.sources.iter().map(source)).map(|text| (text, None)).chain(code)
    }

    pub fn instruction(&self, instruction: Instruction) -> String {
        let mut fields: Vec<_> = instruction.fields().collect();
        fields.pop_if(|&mut (field, operand)| field.is_optional() && operand == 0);
        let operands = fields.into_iter().map(|(field, operand)| format!(" {}", self.operand(field, operand)));
        instruction.opcode.description().mnemonic.to_owned() + &operands.collect::<String>()
    }

    fn operand(&self, field: Field, operand: i64) -> String {
        let index = operand as usize;
        match field {
            Field::Real => match f64::from_bits(operand as u64) {
                real if real.is_nan() => format!("{operand:#x}"),
                real => format!("{real:?}"),
            },
            Field::Label => format!("L{operand}"),
            Field::Routine => self.routines[index].clone(),
            Field::Global => self.globals[index].clone(),
            Field::Primitive => Primitive::ALL[index].signature().name.to_owned(),
            Field::Width => Width::ALL[index].name().to_owned(),
            Field::Relation => Opcode::ALL[index].description().mnemonic.to_owned(),
            Field::Integer
            | Field::Offset
            | Field::Count
            | Field::SetSize
            | Field::Results
            | Field::Temporary
            | Field::Source
            | Field::Fault => operand.to_string(),
        }
    }
}

fn heading(routine: &Routine, name: &str) -> String {
    let counts = [
        ("parameters", routine.parameters.into()),
        ("results", routine.has_result.into()),
        ("temporaries", routine.temporaries.into()),
        ("frame", routine.frame_size),
    ];
    let counts = counts.into_iter().filter(|&(_, count)| count > 0).map(|(name, count)| format!(" {name} {count}"));
    format!("routine {name}{}", counts.collect::<String>())
}

fn source(source: &Source) -> String {
    let library = if source.is_library { " library" } else { "" };
    let call = source.call.map_or(String::new(), |call| format!(" inlined {} {}", call.number, call.source));
    format!("  source {} {}{library}{call}", quoted(source.routine.as_bytes()), quoted(source.file.as_bytes()))
}

fn distinct_words<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let words = names.enumerate().map(|(index, name)| {
        let mut word = name.replace(|letter: char| !letter.is_ascii_graphic() || matches!(letter, ';' | '"'), "_");
        while word.is_empty() || !taken.insert(word.clone()) {
            word += &format!("#{index}");
        }
        word
    });
    words.collect()
}

fn quoted(bytes: &[u8]) -> String {
    let spelled = bytes.iter().map(|&byte| match byte {
        b' '..=b'~' if !matches!(byte, b'"' | b'\\') => char::from(byte).to_string(),
        _ => format!("\\{byte:02x}"),
    });
    format!("\"{}\"", spelled.collect::<String>())
}
