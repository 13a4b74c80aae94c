//! Quadruples as text, in the form that `read` takes back.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;

use super::{Block, BlockId, Code, Edge, Operand, Origin, Program, Quad, Routine, Temporary, Terminator};
use crate::ir::listing::{self, Page};
use crate::ir::names::{Names, listed, quoted};
use crate::ir::{HandlerKind, Listing, Operation};

/// The whole program.
pub fn print(program: &Program) -> String {
    let mut out = String::new();
    Names::new(program).declarations(&mut out, program).expect("a string takes any text");
    out + "\n" + &print_routines(program, |_| true)
}

/// Only the chosen routines.
pub fn print_routines(program: &Program, is_chosen: impl Fn(&Routine) -> bool) -> String {
    listing::joined(&listings(program, Notation::Quadruples, is_chosen))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// The only one that is read back.
    Quadruples,
    /// Without positions, for a reader who is shown them in another way.
    Plain,
    /// Operations are numbered and name no result: `(3)` is the value of number 3.
    Triples,
}

/// Code that was inlined from the library has the position of the user's call.
pub fn listings(program: &Program, notation: Notation, is_chosen: impl Fn(&Routine) -> bool) -> Vec<Listing> {
    listing::list(program, notation == Notation::Quadruples, is_chosen, |page, names, routine| {
        let code = &routine.code;
        let numbered = code.ordered_blocks().flat_map(|(_, block)| &block.quads).enumerate();
        let triples = numbered.filter_map(|(number, quad)| Some((quad.result?, number)));
        let triples = (notation == Notation::Triples).then(|| triples.collect());
        Printer { page, names, program, code, last: routine.position.into(), notation, triples, count: 0 }.body()
    })
}

struct Printer<'a> {
    page: &'a mut Page,
    names: &'a Names,
    program: &'a Program,
    code: &'a Code,
    /// An origin is written only where it changes.
    last: Origin,
    notation: Notation,
    /// When triples are written: the number of the one that gives each value, and how many have been written.
    triples: Option<FxHashMap<Temporary, usize>>,
    count: usize,
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "at {}", self.position)?;
        self.inline.map_or(Ok(()), |inline| write!(out, " via {inline}"))
    }
}

impl Printer<'_> {
    fn body(&mut self) -> fmt::Result {
        for (id, inline) in self.code.inlines.iter().filter(|_| self.notation == Notation::Quadruples) {
            writeln!(self.page.text, "  inlined {id} {} {}", quoted(inline.callee_name.as_bytes()), inline.call)?;
        }
        for (id, block) in self.code.ordered_blocks() {
            self.block(id, block)?;
        }
        writeln!(self.page.text, "}}")
    }

    fn block(&mut self, id: BlockId, block: &Block) -> fmt::Result {
        write!(self.page.text, "{id}")?;
        if !block.parameters.is_empty() {
            let typed = block.parameters.iter().map(|&name| format!("{name}: {}", self.code.temporaries[name]));
            write!(self.page.text, "({})", listed(typed))?;
        }
        if let Some(handler) = block.handler {
            write!(self.page.text, " handler {handler}")?;
        }
        writeln!(self.page.text, "{}:", if block.is_cold { " cold" } else { "" })?;
        for quad in &block.quads {
            self.mark(quad.origin);
            let (text, origin) = (self.quad(quad), self.origin(quad.origin));
            self.count += 1;
            writeln!(self.page.text, "  {text}{origin}")?;
        }
        block.quads.last().into_iter().for_each(|quad| self.mark(quad.origin));
        let terminator = self.terminator(&block.terminator);
        writeln!(self.page.text, "  {terminator}")
    }

    fn mark(&mut self, origin: Origin) {
        let mut calls = std::iter::successors(Some(origin), |inner| Some(self.code.inlines[inner.inline?].call));
        let is_users = |origin: &Origin| self.program.files.get(origin.position.file).is_some_and(|it| !it.is_library);
        self.page.mark(calls.find(is_users).unwrap_or(origin).position);
    }

    fn quad(&self, quad: &Quad) -> String {
        let result = match self.triples {
            Some(_) => format!("{:<6}", format!("({})", self.count)),
            None => quad.result.map(|result| format!("{result} = ")).unwrap_or_default(),
        };
        let (operation, operands) = (&quad.operation, self.operands(&quad.operands));
        match operation {
            Operation::Call(callee) => format!("{result}call {}({operands})", self.names.callee(callee)),
            _ => format!("{result}{operation} {operands}{}", self.names.access(operation)),
        }
    }

    fn terminator(&mut self, terminator: &Terminator) -> String {
        let operands = self.operands(terminator.own_operands());
        match terminator {
            Terminator::Jump(edge) => format!("jump {}", self.edge(edge)),
            Terminator::Branch { comparison, then, otherwise, .. } => {
                format!("branch {comparison} {operands} then {} else {}", self.edge(then), self.edge(otherwise))
            }
            Terminator::Switch { table, otherwise, .. } => {
                format!("switch {operands} ({}) else {otherwise}", listed(table))
            }
            Terminator::Return(None) => "return".to_owned(),
            Terminator::Return(Some(_)) => format!("return {operands}"),
            Terminator::TailCall(callee, _, origin) => {
                format!("tail_call {}({operands}){}", self.names.callee(callee), self.origin(*origin))
            }
            Terminator::Try { kind: HandlerKind::Catch, body, handler } => format!("try {body} catch {handler}"),
            Terminator::Try { kind: HandlerKind::CleanUp, body, handler } => format!("try {body} clean_up {handler}"),
            Terminator::Raise(origin) => format!("raise{}", self.origin(*origin)),
            Terminator::Unreachable => "unreachable".to_owned(),
        }
    }

    fn edge(&self, edge: &Edge) -> String {
        if edge.arguments.is_empty() {
            edge.block.to_string()
        } else {
            format!("{}({})", edge.block, self.operands(&edge.arguments))
        }
    }

    fn operands(&self, operands: &[Operand]) -> String {
        listed(operands.iter().map(|&operand| match operand {
            Operand::Temporary(temporary) => match self.triples.as_ref().and_then(|triples| triples.get(&temporary)) {
                Some(number) => format!("({number})"),
                None => temporary.to_string(),
            },
            Operand::Constant(constant) => self.names.constant(constant),
        }))
    }

    fn origin(&mut self, origin: Origin) -> String {
        let is_implied = std::mem::replace(&mut self.last, origin) == origin || self.notation != Notation::Quadruples;
        if is_implied { String::new() } else { format!(" {origin}") }
    }
}
