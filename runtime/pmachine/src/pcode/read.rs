//! Reads P-code from text, which may have been written by hand. `docs/p-machine.md` describes the form.

use rustc_hash::FxHashMap;

use super::words::{Result, Words};
use super::*;

impl Module {
    /// The result is verified. A routine that names no source gets the lines of this text, under the name `file`.
    pub fn read(text: &str, file: &str) -> std::result::Result<Module, Error> {
        let lines = || text.trim_start_matches('\u{feff}').lines().map(Words::new).zip(1..);
        let at = |line| move |message| Error { message, line: Some(line) };
        let mut reader = Reader { file, ..Reader::default() };
        lines().try_for_each(|(words, line)| reader.declare(words).map_err(at(line)))?;
        lines().try_for_each(|(words, line)| reader.line(words, line).map_err(at(line)))?;
        let start = reader.start.or(reader.routines.get("main").map(|&main| main as u32));
        reader.module.hooks.start =
            start.ok_or_else(|| Error::new("there is no routine `main`, and no `hook start`"))?;
        reader.module.find_flaw().map_err(|flaw| {
            let lines = flaw.routine.map(|routine| &reader.lines[routine]);
            let line = lines.map(|lines| lines[flaw.instruction.map_or(0, |instruction| instruction + 1)]);
            Error { message: flaw.message, line }
        })?;
        Ok(reader.module)
    }
}

type Names<'a> = FxHashMap<&'a str, usize>;

#[derive(Default)]
struct Reader<'a> {
    file: &'a str,
    module: Module,
    start: Option<u32>,
    routines: Names<'a>,
    globals: Names<'a>,
    /// Those of each routine.
    labels: Vec<Names<'a>>,
    /// For each routine, the line of its heading and those of its instructions.
    lines: Vec<Vec<usize>>,
    /// Whether the current routine's source is this text.
    is_original: bool,
}

fn declare<'a>(names: &mut Names<'a>, name: &'a str) -> Result {
    let earlier = names.insert(name, names.len());
    earlier.map_or(Ok(()), |_| Err(format!("`{name}` is declared twice")))
}

fn look_up(names: &Names, kind: &str, words: &mut Words) -> Result<usize> {
    let name = words.word(&format!("the name of a {kind}"))?;
    names.get(name).copied().ok_or_else(|| format!("there is no {kind} `{name}`"))
}

fn one_of<Item: Copy>(items: &[Item], name: impl Fn(Item) -> &'static str, kind: &str, word: &str) -> Result<usize> {
    items
        .iter()
        .position(|&item| name(item).eq_ignore_ascii_case(word))
        .ok_or_else(|| format!("there is no {kind} `{word}`"))
}

fn opcode(word: &str) -> Result<Opcode> {
    Ok(Opcode::ALL[one_of(Opcode::ALL, |opcode| opcode.description().mnemonic, "instruction", word)?])
}

impl<'a> Reader<'a> {
    /// The first pass, so that a name may be used before its declaration.
    fn declare(&mut self, mut words: Words<'a>) -> Result {
        match words.next() {
            Some("global") => declare(&mut self.globals, words.word("a name")?),
            Some("routine") => {
                self.labels.push(Names::default());
                declare(&mut self.routines, words.word("a name")?)
            }
            word => match (word.and_then(|word| word.strip_suffix(':')), self.labels.last_mut()) {
                (Some(label), Some(labels)) => declare(labels, label),
                _ => Ok(()),
            },
        }
    }

    fn line(&mut self, mut words: Words<'a>, line: usize) -> Result {
        let Some(mut first) = words.next() else { return Ok(()) };
        if let Some(label) = first.strip_suffix(':') {
            let number = self.operand(Field::Label, &mut Words::new(label))?;
            self.append(Instruction::new(Opcode::Label, &[number]), line)?;
            let Some(next) = words.next() else { return Ok(()) };
            first = opcode(next).map(|_| next)?;
        }
        match first {
            "hook" => self.hook(&mut words)?,
            "global" => self.global(&mut words)?,
            "at" => self.relocation(&mut words)?,
            "routine" => self.heading(&mut words, line)?,
            "source" => self.source(&mut words)?,
            mnemonic => {
                let instruction = self.instruction(mnemonic, &mut words)?;
                self.append(instruction, line)?;
            }
        }
        words.finish()
    }

    fn hook(&mut self, words: &mut Words) -> Result {
        let hook = match words.word("the kind of hook")? {
            "start" => &mut self.start,
            "fault" => &mut self.module.hooks.fault,
            "unwind" => &mut self.module.hooks.unwind,
            other => return Err(format!("a hook is `start`, `fault` or `unwind`, not `{other}`")),
        };
        *hook = Some(look_up(&self.routines, "routine", words)? as u32);
        Ok(())
    }

    fn global(&mut self, words: &mut Words) -> Result {
        let (name, size) = (words.word("a name")?.to_owned(), words.number()?);
        let bytes = if words.is_empty() { Vec::new() } else { words.string()? };
        self.module.globals.push(Global { name, size, bytes, relocations: Vec::new() });
        Ok(())
    }

    fn relocation(&mut self, words: &mut Words) -> Result {
        let offset = words.number()?;
        let value = self.instruction(words.word("`lao` or `lpa`")?, words)?;
        self.module
            .globals
            .last_mut()
            .ok_or("`at` must follow a global")?
            .relocations
            .push(Relocation { offset, value });
        Ok(())
    }

    fn heading(&mut self, words: &mut Words, line: usize) -> Result {
        let name = words.word("a name")?;
        let source = Source { routine: name.to_owned(), file: self.file.to_owned(), ..Source::default() };
        let mut routine = Routine { name: name.to_owned(), sources: vec![source], ..Routine::default() };
        while let Some(word) = words.next() {
            match word {
                "parameters" => routine.parameters = words.number()?,
                "results" => {
                    routine.has_result = words.number::<u8>()?.try_into().map_err(|_| "there can be one result")?
                }
                "temporaries" => routine.temporaries = words.number()?,
                "frame" => routine.frame_size = words.number()?,
                _ => return Err(format!("`{word}` is not `parameters`, `results`, `temporaries` or `frame`")),
            }
        }
        routine.temporaries = routine.temporaries.max(routine.parameters);
        self.module.routines.push(routine);
        self.lines.push(vec![line]);
        self.is_original = true;
        Ok(())
    }

    fn source(&mut self, words: &mut Words) -> Result {
        let mut text = || words.string().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        let mut source = Source { routine: text()?, file: text()?, is_library: words.accept("library"), call: None };
        if words.accept("inlined") {
            source.call = Some(Line { number: words.number()?, source: words.number()? });
        }
        let routine = self.module.routines.last_mut().filter(|routine| routine.code.is_empty());
        let sources = &mut routine.ok_or("`source` must follow the heading of a routine")?.sources;
        if std::mem::take(&mut self.is_original) {
            sources.clear();
        }
        sources.push(source);
        Ok(())
    }

    fn append(&mut self, instruction: Instruction, line: usize) -> Result {
        if self.is_original && !instruction.opcode.is_mark() && !self.is_in_table() {
            self.append(Instruction::new(Opcode::Line, &[line as i64]), line)?;
        }
        let (routine, lines) = self.module.routines.last_mut().zip(self.lines.last_mut()).ok_or(OUTSIDE)?;
        if let Some((Field::Temporary, number)) = instruction.fields().next() {
            routine.temporaries = routine.temporaries.max(number as u32 + 1);
        }
        routine.code.push(instruction);
        lines.push(line);
        Ok(())
    }

    /// Whether the next instruction belongs to the table of an `xjp`, which nothing may interrupt.
    fn is_in_table(&self) -> bool {
        let code = self.module.routines.last().map_or(&[][..], |routine| &routine.code);
        let before = code.iter().rev().zip(0..).find(|(instruction, _)| instruction.opcode != Opcode::Jump);
        before.is_some_and(|(switch, jumps)| switch.opcode == Opcode::Switch && jumps <= switch.operands[0])
    }

    fn instruction(&self, mnemonic: &str, words: &mut Words) -> Result<Instruction> {
        let mut instruction = Instruction::new(opcode(mnemonic)?, &[]);
        for (operand, &field) in instruction.operands.iter_mut().zip(instruction.opcode.description().fields) {
            if !(field.is_optional() && words.is_empty()) {
                *operand = self.operand(field, words)?;
            }
        }
        Ok(instruction)
    }

    fn operand(&self, field: Field, words: &mut Words) -> Result<i64> {
        let index = match field {
            Field::Integer | Field::Offset | Field::Fault => return words.integer(),
            Field::Real => return words.real(),
            Field::Count | Field::SetSize | Field::Results | Field::Source => words.number()?,
            Field::Temporary => words.number::<u16>()?.into(),
            Field::Label => look_up(&self.labels[self.lines.len().checked_sub(1).ok_or(OUTSIDE)?], "label", words)?,
            Field::Routine => look_up(&self.routines, "routine", words)?,
            Field::Global => look_up(&self.globals, "global", words)?,
            Field::Primitive => {
                one_of(Primitive::ALL, |primitive| primitive.signature().name, "primitive", words.word("a primitive")?)?
            }
            Field::Width => one_of(&Width::ALL, Width::name, "width", words.word("a width such as i64")?)?,
            Field::Relation => opcode(words.word("a comparison such as lesi")?)? as usize,
        };
        Ok(index as i64)
    }
}

const OUTSIDE: &str = "code must follow a heading such as `routine main`";
