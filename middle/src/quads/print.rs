//! Quadruples as text, in the form that `read` takes back.

use std::fmt::{self, Write};

use super::{Block, BlockId, Code, Edge, Operand, Origin, Program, Quad, Routine, Terminator};
use crate::ir::names::{Names, listed, quoted};
use crate::ir::{HandlerKind, Operation};

/// The whole program.
pub fn print(program: &Program) -> String {
    let mut out = String::new();
    Names::new(program).declarations(&mut out, program).expect("a string takes any text");
    out + "\n" + &print_routines(program, |_| true)
}

/// Only the chosen routines.
pub fn print_routines(program: &Program, is_chosen: impl Fn(&Routine) -> bool) -> String {
    let mut out = String::new();
    let mut names = Names::new(program);
    for (id, routine) in program.routines.iter().filter(|(_, routine)| is_chosen(routine)) {
        if !out.is_empty() {
            out.push('\n');
        }
        let heading = names.open_routine(&mut out, id, routine);
        let mut printer = Printer { out: &mut out, names: &names, code: &routine.code, last: routine.position.into() };
        heading.and_then(|()| printer.body()).expect("a string takes any text");
    }
    out
}

struct Printer<'a> {
    out: &'a mut String,
    names: &'a Names,
    code: &'a Code,
    /// An origin is written only where it changes.
    last: Origin,
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "at {}", self.position)?;
        self.inline.map_or(Ok(()), |inline| write!(out, " via {inline}"))
    }
}

impl Printer<'_> {
    fn body(&mut self) -> fmt::Result {
        for (id, inline) in &self.code.inlines {
            writeln!(self.out, "  inlined {id} {} {}", quoted(inline.callee_name.as_bytes()), inline.call)?;
        }
        for (id, block) in self.code.ordered_blocks() {
            self.block(id, block)?;
        }
        writeln!(self.out, "}}")
    }

    fn block(&mut self, id: BlockId, block: &Block) -> fmt::Result {
        write!(self.out, "{id}")?;
        if !block.parameters.is_empty() {
            let typed = block.parameters.iter().map(|&name| format!("{name}: {}", self.code.temporaries[name]));
            write!(self.out, "({})", listed(typed))?;
        }
        if let Some(handler) = block.handler {
            write!(self.out, " handler {handler}")?;
        }
        writeln!(self.out, "{}:", if block.is_cold { " cold" } else { "" })?;
        for quad in &block.quads {
            let (text, origin) = (self.quad(quad), self.origin(quad.origin));
            writeln!(self.out, "  {text}{origin}")?;
        }
        let terminator = self.terminator(&block.terminator);
        writeln!(self.out, "  {terminator}")
    }

    fn quad(&self, quad: &Quad) -> String {
        let result = quad.result.map(|result| format!("{result} = ")).unwrap_or_default();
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
            Operand::Temporary(temporary) => temporary.to_string(),
            Operand::Constant(constant) => self.names.constant(constant),
        }))
    }

    fn origin(&mut self, origin: Origin) -> String {
        if std::mem::replace(&mut self.last, origin) == origin { String::new() } else { format!(" {origin}") }
    }
}
