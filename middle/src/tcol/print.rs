//! TCOL as text: one statement to a line, with each tree written as nested applications.

use std::fmt::{self, Write};

use super::{Expression, Program, Routine, Statement};
use crate::ir::names::Names;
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
        let mut printer = Printer { out: &mut out, names: &names, depth: 0 };
        heading.and_then(|()| printer.body(&routine.code)).expect("a string takes any text");
        out.push('\n');
    }
    out
}

struct Printer<'a> {
    out: &'a mut String,
    names: &'a Names,
    depth: usize,
}

impl Printer<'_> {
    fn indent(&mut self) -> fmt::Result {
        write!(self.out, "{:1$}", "", 2 * self.depth)
    }

    /// The statements, a level deeper, and the closing brace.
    fn body(&mut self, statements: &[Statement]) -> fmt::Result {
        self.depth += 1;
        for statement in statements {
            self.indent()?;
            self.statement(statement)?;
            self.out.push('\n');
        }
        self.depth -= 1;
        self.indent()?;
        self.out.write_str("}")
    }

    fn block(&mut self, heading: &str, statements: &[Statement]) -> fmt::Result {
        writeln!(self.out, "{heading} {{")?;
        self.body(statements)
    }

    fn after(&mut self, words: &str, expression: &Expression) -> fmt::Result {
        self.out.push_str(words);
        self.expression(expression)
    }

    fn otherwise(&mut self, statements: &[Statement]) -> fmt::Result {
        if statements.is_empty() { Ok(()) } else { self.block(" else", statements) }
    }

    fn statement(&mut self, statement: &Statement) -> fmt::Result {
        match statement {
            Statement::Evaluate(expression @ Expression::Apply(.., position)) => {
                self.expression(expression)?;
                write!(self.out, " at {position}")
            }
            Statement::Evaluate(expression) => self.expression(expression),
            Statement::Let(temporary, value) => {
                self.after(&format!("{temporary} = "), value)?;
                if let Expression::Apply(.., position) = value { write!(self.out, " at {position}") } else { Ok(()) }
            }
            Statement::If { condition, then, otherwise } => {
                self.after("if ", condition)?;
                self.block("", then)?;
                self.otherwise(otherwise)
            }
            Statement::Loop(body) => self.block("loop", body),
            Statement::Switch { value, arms, otherwise } => {
                self.after("switch ", value)?;
                for arm in arms {
                    let ranges: Vec<_> = arm.ranges.iter().map(|(low, high)| format!("{low}..{high}")).collect();
                    self.block(&format!(" case {}", ranges.join(", ")), &arm.body)?;
                }
                self.otherwise(otherwise)
            }
            Statement::Label(label) => write!(self.out, "{label}:"),
            Statement::Goto(label) => write!(self.out, "goto {label}"),
            Statement::Return(None) => self.out.write_str("return"),
            Statement::Return(Some(value)) => self.after("return ", value),
            Statement::TailCall(callee, arguments, position) => {
                self.application(&format!("tail_call {}", self.names.callee(callee)), arguments, "")?;
                write!(self.out, " at {position}")
            }
            Statement::Try { kind, body, handler } => {
                self.block("try", body)?;
                self.block(if *kind == HandlerKind::Catch { " catch" } else { " clean_up" }, handler)
            }
            Statement::Raise(position) => write!(self.out, "raise at {position}"),
            Statement::Unreachable => self.out.write_str("unreachable"),
        }
    }

    fn application(&mut self, name: &str, operands: &[Expression], remark: &str) -> fmt::Result {
        write!(self.out, "{name}(")?;
        for (index, operand) in operands.iter().enumerate() {
            self.after(if index == 0 { "" } else { ", " }, operand)?;
        }
        write!(self.out, "{remark})")
    }

    fn expression(&mut self, expression: &Expression) -> fmt::Result {
        match expression {
            Expression::Constant(constant) => self.out.write_str(&self.names.constant(*constant)),
            Expression::Parameter(index) => write!(self.out, "parameter{index}"),
            Expression::Temporary(temporary) => write!(self.out, "{temporary}"),
            Expression::Apply(Operation::Call(callee), arguments, _) => {
                self.application(&format!("call {}", self.names.callee(callee)), arguments, "")
            }
            Expression::Apply(operation, operands, _) => {
                self.application(&operation.to_string(), operands, &self.names.access(operation))
            }
            Expression::Conditional(parts) => self.application("choose", parts.as_slice(), ""),
            Expression::Sequence(statements, value) => {
                self.block("do", statements)?;
                self.after(" giving ", value)
            }
        }
    }
}
