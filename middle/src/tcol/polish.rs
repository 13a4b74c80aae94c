//! TCOL in postfix (reverse Polish) notation: each operator after its operands, and control as labels and jumps.

use std::fmt::{self, Write};

use super::{Expression, Program, Routine, Statement};
use crate::ir::listing::{self, Page};
use crate::ir::names::Names;
use crate::ir::{Listing, Operation, Position};

pub fn polish(program: &Program, is_chosen: impl Fn(&Routine) -> bool) -> Vec<Listing> {
    listing::list(program, false, is_chosen, |page, names, routine| {
        Writer { page, names, labels: 0 }.statements(&routine.code)?;
        page.text.write_str("}\n")
    })
}

struct Writer<'a> {
    page: &'a mut Page,
    names: &'a Names,
    labels: u32,
}

impl Writer<'_> {
    fn word(&mut self, word: impl fmt::Display) -> fmt::Result {
        let gap = if self.page.text.ends_with('\n') { "  " } else { " " };
        write!(self.page.text, "{gap}{word}")
    }

    fn end_line(&mut self) -> fmt::Result {
        if self.page.text.ends_with('\n') { Ok(()) } else { self.page.text.write_char('\n') }
    }

    fn last_word(&mut self, word: impl fmt::Display) -> fmt::Result {
        self.word(word).and_then(|()| self.end_line())
    }

    fn new_label(&mut self) -> String {
        self.labels += 1;
        format!("L{}", self.labels)
    }

    fn place(&mut self, label: impl fmt::Display) -> fmt::Result {
        self.end_line()?;
        writeln!(self.page.text, "{label}:")
    }

    fn statements(&mut self, statements: &[Statement]) -> fmt::Result {
        statements.iter().try_for_each(|statement| self.statement(statement).and_then(|()| self.end_line()))
    }

    /// The first way, and the second, to which the operator `jump` may go instead.
    fn two_ways<T>(&mut self, jump: &str, ways: [T; 2], write: fn(&mut Self, T) -> fmt::Result) -> fmt::Result {
        let ([first, second], other, end) = (ways, self.new_label(), self.new_label());
        self.last_word(format_args!("{other} {jump}"))?;
        write(self, first)?;
        self.word(format_args!("{end} jump"))?;
        self.place(other)?;
        write(self, second)?;
        self.place(end)
    }

    fn statement(&mut self, statement: &Statement) -> fmt::Result {
        match statement {
            Statement::Evaluate(expression) => self.expression(expression),
            Statement::Let(temporary, value) => {
                self.expression(value).and_then(|()| self.word(format_args!("{temporary} let")))
            }
            Statement::If { condition, then, otherwise } if otherwise.is_empty() => {
                let end = self.new_label();
                self.expression(condition)?;
                self.last_word(format_args!("{end} jump_if_false"))?;
                self.statements(then).and_then(|()| self.place(end))
            }
            Statement::If { condition, then, otherwise } => {
                self.expression(condition)?;
                self.two_ways("jump_if_false", [&then[..], otherwise], Self::statements)
            }
            Statement::Loop(body) => {
                let start = self.new_label();
                self.place(&start)?;
                self.statements(body).and_then(|()| self.word(format_args!("{start} jump")))
            }
            Statement::Switch { value, arms, otherwise } => {
                self.expression(value).and_then(|()| self.switch(arms, otherwise))
            }
            Statement::Label(label) => self.place(label),
            Statement::Goto(label) => self.word(format_args!("{label} jump")),
            Statement::Return(value) => {
                value.iter().try_for_each(|value| self.expression(value))?;
                self.word("return")
            }
            Statement::TailCall(callee, arguments, position) => {
                self.apply(arguments, &format!("{} tail_call", self.names.callee(callee)), *position)
            }
            Statement::Try { body, handler, .. } => self.two_ways("try", [&body[..], handler], Self::statements),
            Statement::Raise(position) => self.apply(&[], "raise", *position),
            Statement::Unreachable => self.word("unreachable"),
        }
    }

    fn switch(&mut self, arms: &[super::Arm], otherwise: &[Statement]) -> fmt::Result {
        let (labels, end): (Vec<String>, _) = (arms.iter().map(|_| self.new_label()).collect(), self.new_label());
        for (arm, label) in arms.iter().zip(&labels) {
            arm.ranges.iter().try_for_each(|(low, high)| self.word(format_args!("{low}..{high} {label}")))?;
        }
        self.last_word("switch")?;
        self.statements(otherwise)?;
        for (arm, label) in arms.iter().zip(labels) {
            self.word(format_args!("{end} jump"))?;
            self.place(label)?;
            self.statements(&arm.body)?;
        }
        self.place(end)
    }

    fn apply(&mut self, operands: &[Expression], operator: &str, position: Position) -> fmt::Result {
        operands.iter().try_for_each(|operand| self.expression(operand))?;
        self.word(operator).inspect(|()| self.page.mark(position))
    }

    fn expression(&mut self, expression: &Expression) -> fmt::Result {
        match expression {
            Expression::Constant(constant) => self.word(self.names.constant(*constant)),
            Expression::Parameter(index) => self.word(format_args!("parameter{index}")),
            Expression::Temporary(temporary) => self.word(temporary),
            Expression::Apply(operation, operands, position) => {
                let operator = match operation {
                    Operation::Call(callee) => format!("{} call", self.names.callee(callee)),
                    Operation::Load(access) | Operation::Store(access) if access.offset != 0 => {
                        format!("{operation}{:+}", access.offset)
                    }
                    _ => operation.to_string(),
                };
                self.apply(operands, &operator, *position)
            }
            Expression::Conditional(parts) => {
                self.expression(&parts[0])?;
                self.two_ways("jump_if_false", [&parts[1], &parts[2]], Self::expression)
            }
            Expression::Sequence(statements, value) => {
                self.statements(statements).and_then(|()| self.expression(value))
            }
        }
    }
}
