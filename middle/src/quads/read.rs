//! Reads a whole program of quadruples from text, and verifies it.
//!
//! ```
//! let text = r#"
//! file "main.pas"
//! file "system.pas" library
//! global @text size 6 align 1 read_only bytes "hello\0a"
//! global @table size 8 align 8 address 0 @text 2   ; offset, symbol, addend
//! import @write(i64, i64) -> i64 c from "kpa"
//! hooks start @main fault @fault
//!
//! routine @main(i64) noreturn at 1 {
//!   slot $count size 8 align 8
//! entry(word: i64):
//!   store.i32 $count, 6 offset 4 in $count
//!   try body catch caught
//! body handler caught:
//!   length = load.i32 $count offset 4 at 3
//!   check_range.index length, 1, 10
//!   written = call @write(@text, length)
//!   half = real_multiply 3.0, 0.5
//!   branch less written, 0 then done(1) else done(0)
//! caught cold:
//!   jump done(2)
//! done(status: i64):
//!   call indirect(i64) (@main, status)
//!   unreachable
//! }
//!
//! routine @fault(i64, i64, i64, i64) cold noreturn at 1:20 {
//! entry(kind: i64, a: i64, b: i64, c: i64):
//!   raise
//! }
//! "#;
//! let printed = kpa_middle::quads::print(&kpa_middle::quads::read(text).unwrap());
//! assert_eq!(printed, kpa_middle::quads::print(&kpa_middle::quads::read(&printed).unwrap()));
//! ```
//!
//! A quadruple without `at` has the origin of the one before. With no `file` there is one, and with no `hooks` they
//! are the first routine.

use std::fmt;

use cranelift_entity::{EntityRef, PrimaryMap};
use rustc_hash::FxHashMap;

use super::tokens::{Line, Result};
use super::{BlockId, Code, Edge, Inline, Operand, Origin, Program, Quad, Routine, Temporary, Terminator, verify};
use crate::ir::{
    Callee, Constant, Convention, File, FileId, Global, HandlerKind, Hooks, Import, ImportId, InlineId, Inlining,
    Operation, Position, Region, Relocation, RoutineId, Signature, Slot, SlotId, Symbol, Type,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    /// None if the text reads but the program is not well formed.
    pub line: Option<usize>,
    pub message: String,
}

impl fmt::Display for ReadError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.line.map_or(Ok(()), |line| write!(out, "line {line}: "))?;
        out.write_str(&self.message)
    }
}

impl std::error::Error for ReadError {}

pub fn read(text: &str) -> std::result::Result<Program, ReadError> {
    let mut reader = Reader::new();
    // Names may be used before they are declared, so the first round only declares them.
    for round in [Reader::declare, Reader::define] {
        reader.routine = None;
        for (index, text) in text.lines().enumerate() {
            let mut line = Line::new(text);
            if !line.is_at_end() {
                round(&mut reader, &mut line).map_err(|message| ReadError { line: Some(index + 1), message })?;
            }
        }
    }
    let mut program = reader.program;
    if program.files.is_empty() {
        program.files.push(File { name: "main".to_owned(), is_library: false });
    }
    verify(&program).map_err(|message| ReadError { line: None, message })?;
    Ok(program)
}

#[derive(Clone, Copy)]
enum Named {
    Symbol(Symbol),
    Import(ImportId),
}

/// The names inside one routine.
#[derive(Default)]
struct Locals {
    slots: FxHashMap<String, SlotId>,
    inlines: FxHashMap<String, InlineId>,
    blocks: FxHashMap<String, BlockId>,
    temporaries: FxHashMap<String, Temporary>,
}

struct Reader {
    program: Program,
    names: FxHashMap<String, Named>,
    locals: PrimaryMap<RoutineId, Locals>,
    routine: Option<RoutineId>,
    /// The block that still lacks its terminator.
    block: Option<BlockId>,
    origin: Origin,
}

fn bind<Value>(names: &mut FxHashMap<String, Value>, name: &str, value: Value) -> Result<()> {
    names.insert(name.to_owned(), value).map_or(Ok(()), |_| Err(format!("`{name}` is declared twice")))
}

fn find<Value: Copy>(names: &FxHashMap<String, Value>, name: &str) -> Result<Value> {
    names.get(name).copied().ok_or_else(|| format!("`{name}` is not declared"))
}

/// Without the number that tells repeats apart.
fn bare(name: &str) -> String {
    name.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(bare, _)| bare).to_owned()
}

fn signature(line: &mut Line) -> Result<Signature> {
    let parameters = line.group(|line| line.spelled("a type"))?;
    let result = line.eat("->").then(|| line.spelled("a type")).transpose()?;
    Ok(Signature { parameters, result, convention: if line.eat("c") { Convention::C } else { Convention::Internal } })
}

fn size_and_alignment(line: &mut Line) -> Result<(u64, u8)> {
    line.expect("size")?;
    let size = line.number()?;
    Ok((size, if line.eat("align") { line.number()? } else { 8 }))
}

fn position(line: &mut Line) -> Result<Position> {
    let first = line.number()?;
    if line.eat(":") {
        Ok(Position { file: FileId::from_bits(first), line: line.number()? })
    } else {
        Ok(Position { file: FileId::new(0), line: first })
    }
}

/// The name of the block that this line opens.
fn block_heading<'a>(line: &Line<'a>) -> Option<&'a str> {
    let mut line = line.clone();
    let name = line.word().ok()?;
    matches!(line.peek(), "(" | ":" | "handler" | "cold").then_some(name).filter(|&name| name != "jump")
}

fn nowhere() -> Position {
    Position { file: FileId::new(0), line: 0 }
}

impl Reader {
    fn new() -> Reader {
        let first = RoutineId::new(0);
        let program = Program {
            routines: PrimaryMap::new(),
            globals: PrimaryMap::new(),
            imports: PrimaryMap::new(),
            files: PrimaryMap::new(),
            hooks: Hooks { start: first, fault: first, unwind: None },
        };
        let (names, locals) = Default::default();
        Reader { program, names, locals, routine: None, block: None, origin: nowhere().into() }
    }

    fn declare(&mut self, line: &mut Line) -> Result<()> {
        if let Some(routine) = self.routine {
            if let Some(name) = block_heading(line) {
                let code = &mut self.program.routines[routine].code;
                let block = code.new_block(None, false);
                code.order.push(block);
                bind(&mut self.locals[routine].blocks, name, block)?;
            }
            self.routine = (!line.eat("}")).then_some(routine);
            return Ok(());
        }
        if line.eat("file") {
            self.program.files.push(File { name: line.string()?, is_library: line.eat("library") });
        } else if line.eat("import") {
            let (name, signature) = (line.name("@")?, signature(line)?);
            let library = line.eat("from").then(|| line.string()).transpose()?;
            let id = self.program.imports.push(Import { library, name: bare(&name), signature });
            bind(&mut self.names, &name, Named::Import(id))?;
        } else if line.eat("routine") {
            self.declare_routine(line)?;
        } else if line.eat("global") {
            return self.declare_global(line);
        } else {
            return if line.eat("hooks") { Ok(()) } else { line.expected("a declaration") };
        }
        line.end()
    }

    /// Reads up to its relocations.
    fn global_heading(line: &mut Line) -> Result<(String, Global)> {
        let (name, (size, align)) = (line.name("@")?, size_and_alignment(line)?);
        let is_read_only = line.eat("read_only");
        let bytes = if line.eat("bytes") { line.bytes()? } else { Vec::new() };
        let global = Global { name: bare(&name), size, align, is_read_only, bytes, relocations: Vec::new() };
        Ok((name, global))
    }

    fn declare_global(&mut self, line: &mut Line) -> Result<()> {
        let (name, global) = Self::global_heading(line)?;
        bind(&mut self.names, &name, Named::Symbol(Symbol::Global(self.program.globals.push(global))))
    }

    fn declare_routine(&mut self, line: &mut Line) -> Result<()> {
        let name = line.name("@")?;
        let id = self.program.routines.push(Routine {
            name: bare(&name),
            signature: signature(line)?,
            export: line.eat("export").then(|| line.string()).transpose()?,
            inlining: match (line.eat("inline"), line.eat("noinline")) {
                (_, true) => Inlining::Never,
                (true, false) => Inlining::Wanted,
                (false, false) => Inlining::Free,
            },
            is_cold: line.eat("cold"),
            never_returns: line.eat("noreturn"),
            position: if line.eat("at") { position(line)? } else { nowhere() },
            slots: PrimaryMap::new(),
            code: Code::default(),
        });
        self.routine = Some(self.locals.push(Locals::default()));
        bind(&mut self.names, &name, Named::Symbol(Symbol::Routine(id)))?;
        line.expect("{")
    }

    fn define(&mut self, line: &mut Line) -> Result<()> {
        if let Some(routine) = self.routine {
            self.body_line(routine, line)?;
        } else if line.eat("hooks") {
            let start = line.expect("start").and_then(|()| self.routine_name(line))?;
            let fault = line.expect("fault").and_then(|()| self.routine_name(line))?;
            let unwind = line.eat("unwind").then(|| self.routine_name(line)).transpose()?;
            self.program.hooks = Hooks { start, fault, unwind };
        } else if line.eat("global") {
            self.relocations(line)?;
        } else {
            if line.eat("routine") {
                let routine = self.routine_name(line)?;
                (self.routine, self.origin) = (Some(routine), self.program.routines[routine].position.into());
            }
            return Ok(());
        }
        line.end()
    }

    fn relocations(&mut self, line: &mut Line) -> Result<()> {
        let name = Self::global_heading(line)?.0;
        while let (Named::Symbol(Symbol::Global(global)), true) = (find(&self.names, &name)?, line.eat("address")) {
            let relocation = Relocation { offset: line.number()?, symbol: self.symbol(line)?, addend: line.number()? };
            self.program.globals[global].relocations.push(relocation);
        }
        Ok(())
    }

    fn symbol(&self, line: &mut Line) -> Result<Symbol> {
        if let (Some(routine), "$") = (self.routine, line.peek()) {
            return find(&self.locals[routine].slots, &line.name("$")?).map(Symbol::Slot);
        }
        match find(&self.names, &line.name("@")?)? {
            Named::Symbol(symbol) => Ok(symbol),
            Named::Import(_) => Err("an import has no address".to_owned()),
        }
    }

    fn routine_name(&self, line: &mut Line) -> Result<RoutineId> {
        if let Symbol::Routine(routine) = self.symbol(line)? { Ok(routine) } else { Err("not a routine".to_owned()) }
    }

    fn body_line(&mut self, routine: RoutineId, line: &mut Line) -> Result<()> {
        if let Some(block) = self.block {
            let terminator = self.terminator(routine, line)?;
            let Some(terminator) = terminator else {
                let quad = self.quad(routine, line)?;
                self.program.routines[routine].code.blocks[block].quads.push(quad);
                return Ok(());
            };
            self.program.routines[routine].code.blocks[block].terminator = terminator;
            self.block = None;
        } else if block_heading(line).is_some() {
            self.open_block(routine, line)?;
        } else if line.eat("slot") {
            let (name, (size, align)) = (line.name("$")?, size_and_alignment(line)?);
            let slot = Slot { name: Some(bare(&name)).filter(|name| name != "_"), size, align };
            bind(&mut self.locals[routine].slots, &name, self.program.routines[routine].slots.push(slot))?;
        } else if line.eat("inlined") {
            let (name, callee_name, before) = (line.word()?, line.string()?.into(), self.origin);
            let inline = Inline { callee_name, call: self.origin(routine, line)? };
            self.origin = before;
            bind(&mut self.locals[routine].inlines, name, self.program.routines[routine].code.inlines.push(inline))?;
        } else {
            line.expect("}")?;
            self.routine = None;
        }
        Ok(())
    }

    fn new_temporary(&mut self, routine: RoutineId, name: &str, value_type: Type) -> Result<Temporary> {
        let temporary = self.program.routines[routine].code.temporaries.push(value_type);
        bind(&mut self.locals[routine].temporaries, name, temporary).map(|()| temporary)
    }

    fn block_name(&self, routine: RoutineId, line: &mut Line) -> Result<BlockId> {
        find(&self.locals[routine].blocks, line.word()?)
    }

    fn open_block(&mut self, routine: RoutineId, line: &mut Line) -> Result<()> {
        let id = self.block_name(routine, line)?;
        let parameters = line.group(|line| {
            let name = line.word()?;
            self.new_temporary(routine, name, if line.eat(":") { line.spelled("a type")? } else { Type::I64 })
        })?;
        let handler = line.eat("handler").then(|| self.block_name(routine, line)).transpose()?;
        let block = &mut self.program.routines[routine].code.blocks[id];
        (block.parameters, block.handler, block.is_cold) = (parameters, handler, line.eat("cold"));
        self.block = Some(id);
        line.expect(":")
    }

    fn operand(&self, routine: RoutineId, line: &mut Line) -> Result<Operand> {
        let constant = match line.peek() {
            "@" | "$" => Constant::Address(self.symbol(line)?),
            form @ ("f32" | "f32_bits" | "f64_bits") => {
                line.expect(form).and_then(|()| line.expect("("))?;
                let constant = match form {
                    "f32" => Constant::F32(line.number::<f32>()?.to_bits()),
                    "f32_bits" => Constant::F32(line.number()?),
                    _ => Constant::F64(line.number::<i64>()?.cast_unsigned()),
                };
                line.expect(")").map(|()| constant)?
            }
            word if !word.starts_with(|first: char| first == '-' || first.is_ascii_digit()) => {
                return find(&self.locals[routine].temporaries, line.word()?).map(Operand::Temporary);
            }
            number if number.contains(['.', 'e']) => Constant::F64(line.number::<f64>()?.to_bits()),
            _ => Constant::Integer(line.number()?),
        };
        Ok(Operand::Constant(constant))
    }

    fn origin(&mut self, routine: RoutineId, line: &mut Line) -> Result<Origin> {
        if line.eat("at") {
            let position = position(line)?;
            let inline = line.eat("via").then(|| find(&self.locals[routine].inlines, line.word()?)).transpose()?;
            self.origin = Origin { position, inline };
        }
        Ok(self.origin)
    }

    fn call(&self, routine: RoutineId, line: &mut Line) -> Result<(Callee, Vec<Operand>)> {
        let callee = if line.eat("indirect") {
            Callee::Indirect(Box::new(signature(line)?))
        } else {
            match find(&self.names, &line.name("@")?)? {
                Named::Symbol(Symbol::Routine(routine)) => Callee::Routine(routine),
                Named::Import(import) => Callee::Import(import),
                Named::Symbol(_) => return Err("a variable cannot be called".to_owned()),
            }
        };
        Ok((callee, line.group(|line| self.operand(routine, line))?))
    }

    fn region(&self, line: &mut Line) -> Result<Region> {
        let kinds = [("header", Region::Header), ("elements", Region::Elements), ("constant", Region::Constant)];
        if let Some((_, region)) = kinds.into_iter().find(|(word, _)| line.eat(word)) {
            return Ok(region);
        }
        match self.symbol(line)? {
            Symbol::Slot(slot) => Ok(Region::Slot(slot)),
            Symbol::Global(global) => Ok(Region::Global(global)),
            Symbol::Routine(_) => Err("a routine is not a region".to_owned()),
        }
    }

    fn quad(&mut self, routine: RoutineId, line: &mut Line) -> Result<Quad> {
        let first = line.word()?;
        let (result, name) = if line.eat("=") { (Some(first), line.word()?) } else { (None, first) };
        let (mut operation, operands) = if name == "call" {
            self.call(routine, line).map(|(callee, operands)| (Operation::Call(callee), operands))?
        } else {
            let operation = Operation::named(name).ok_or_else(|| format!("`{name}` is no operation or terminator"))?;
            (operation, line.list(|line| self.operand(routine, line))?)
        };
        if let Operation::Load(access) | Operation::Store(access) = &mut operation {
            access.offset = if line.eat("offset") { line.number()? } else { 0 };
            access.region = if line.eat("in") { self.region(line)? } else { Region::Unknown };
        }
        let code = &self.program.routines[routine].code;
        let types: Vec<_> = operands.iter().map(|&operand| code.operand_type(operand)).collect();
        let result = match (result, self.program.check_types(&operation, &types)?) {
            (Some(result), Some(value_type)) => Some(self.new_temporary(routine, result, value_type)?),
            (Some(_), None) => return Err(format!("{operation} gives no value")),
            (None, _) => None,
        };
        Ok(Quad::new(operation, &operands, result, self.origin(routine, line)?))
    }

    fn edge(&self, routine: RoutineId, word: &str, line: &mut Line) -> Result<Edge> {
        line.expect(word)?;
        Ok(Edge { block: self.block_name(routine, line)?, arguments: line.group(|line| self.operand(routine, line))? })
    }

    fn terminator(&mut self, routine: RoutineId, line: &mut Line) -> Result<Option<Terminator>> {
        Ok(Some(if line.peek() == "jump" {
            Terminator::Jump(self.edge(routine, "jump", line)?)
        } else if line.eat("branch") {
            let comparison = line.spelled("a comparison")?;
            let operands = line.list(|line| self.operand(routine, line))?;
            let operands = operands.try_into().map_err(|_| "a branch compares two operands")?;
            let (then, otherwise) = (self.edge(routine, "then", line)?, self.edge(routine, "else", line)?);
            Terminator::Branch { comparison, operands, then, otherwise }
        } else if line.eat("switch") {
            let (index, table) = (self.operand(routine, line)?, line.group(|line| self.block_name(routine, line))?);
            line.expect("else")?;
            Terminator::Switch { index, table, otherwise: self.block_name(routine, line)? }
        } else if line.eat("return") {
            Terminator::Return((!line.is_at_end()).then(|| self.operand(routine, line)).transpose()?)
        } else if line.eat("tail_call") {
            let (callee, operands) = self.call(routine, line)?;
            Terminator::TailCall(callee, operands.into(), self.origin(routine, line)?)
        } else if line.eat("try") {
            let body = self.block_name(routine, line)?;
            let kind = if line.eat("clean_up") {
                HandlerKind::CleanUp
            } else {
                line.expect("catch").map(|()| HandlerKind::Catch)?
            };
            Terminator::Try { kind, body, handler: self.block_name(routine, line)? }
        } else if line.eat("raise") {
            Terminator::Raise(self.origin(routine, line)?)
        } else if line.eat("unreachable") {
            Terminator::Unreachable
        } else {
            return Ok(None);
        }))
    }
}
