//! TCOL as text: one statement to a line, with each tree written as nested applications.

use std::fmt::{self, Write};

use super::{Expression, Program, Routine, Statement};
use crate::ir::listing::{self, Page};
use crate::ir::names::Names;
use crate::ir::{HandlerKind, Listing, Operation};

/// Deeper nesting is not shown, or a long `else if` chain would take space quadratic in its length.
const DEEPEST_INDENT: usize = 40;

pub fn listings(program: &Program, is_chosen: impl Fn(&Routine) -> bool) -> Vec<Listing> {
    listing::list(program, false, is_chosen, |page, names, routine| {
        Printer { page, names, depth: 0 }.body(&routine.code)
    })
}

struct Printer<'a> {
    page: &'a mut Page,
    names: &'a Names,
    depth: usize,
}

impl Printer<'_> {
    fn indent(&mut self) -> fmt::Result {
        write!(self.page.text, "{:1$}", "", 2 * self.depth.min(DEEPEST_INDENT))
    }

    /// The statements, a level deeper, and the closing brace.
    fn body(&mut self, statements: &[Statement]) -> fmt::Result {
        self.depth += 1;
        for statement in statements {
            self.indent()?;
            self.statement(statement)?;
            self.page.text.push('\n');
        }
        self.depth -= 1;
        self.indent()?;
        self.page.text.write_str("}")
    }

    fn block(&mut self, heading: &str, statements: &[Statement]) -> fmt::Result {
        writeln!(self.page.text, "{heading} {{")?;
        self.body(statements)
    }

    fn after(&mut self, words: &str, expression: &Expression) -> fmt::Result {
        self.page.text.push_str(words);
        self.expression(expression)
    }

    fn otherwise(&mut self, statements: &[Statement]) -> fmt::Result {
        if statements.is_empty() { Ok(()) } else { self.block(" else", statements) }
    }

    fn statement(&mut self, statement: &Statement) -> fmt::Result {
        match statement {
            Statement::Evaluate(expression) => self.expression(expression),
            Statement::Let(temporary, value) => self.after(&format!("{temporary} = "), value),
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
            Statement::Label(label) => write!(self.page.text, "{label}:"),
            Statement::Goto(label) => write!(self.page.text, "goto {label}"),
            Statement::Return(None) => self.page.text.write_str("return"),
            Statement::Return(Some(value)) => self.after("return ", value),
            Statement::TailCall(callee, arguments, position) => {
                self.page.mark(*position);
                self.application(&format!("tail_call {}", self.names.callee(callee)), arguments, "")
            }
            Statement::Try { kind, body, handler } => {
                self.block("try", body)?;
                self.block(if *kind == HandlerKind::Catch { " catch" } else { " clean_up" }, handler)
            }
            Statement::Raise(position) => {
                self.page.mark(*position);
                self.page.text.write_str("raise")
            }
            Statement::Unreachable => self.page.text.write_str("unreachable"),
        }
    }

    fn application(&mut self, name: &str, operands: &[Expression], remark: &str) -> fmt::Result {
        write!(self.page.text, "{name}(")?;
        for (index, operand) in operands.iter().enumerate() {
            self.after(if index == 0 { "" } else { ", " }, operand)?;
        }
        write!(self.page.text, "{remark})")
    }

    fn expression(&mut self, expression: &Expression) -> fmt::Result {
        if let Expression::Apply(.., position) = expression {
            self.page.mark(*position);
        }
        match expression {
            Expression::Constant(constant) => self.page.text.write_str(&self.names.constant(*constant)),
            Expression::Parameter(index) => write!(self.page.text, "parameter{index}"),
            Expression::Temporary(temporary) => write!(self.page.text, "{temporary}"),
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
