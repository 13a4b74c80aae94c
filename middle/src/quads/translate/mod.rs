//! TCOL to quadruples. Trees become temporaries and structured control becomes blocks; variables stay in memory.

mod switch;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use rayon::prelude::*;

use super::{BlockId, Code, Edge, Operand, Operands, Program, Quad, Temporary, Terminator};
use crate::ir::{self, Binary, Callee, Comparison, Constant, Fault, HandlerKind, Operation, Position, Region, Symbol};
use crate::tcol::{self, Expression, Label, Statement};

pub fn from_tcol(mut program: tcol::Program) -> Program {
    let bodies: Vec<_> = program.routines.values_mut().map(|routine| std::mem::take(&mut routine.code)).collect();
    let routines = program.routines.values().as_slice().par_iter().zip(bodies);
    let mut codes: Vec<Code> = routines.map(|(routine, body)| translate(&program, routine, &body)).collect();
    if !codes.iter().any(catches) {
        codes.par_iter_mut().for_each(drop_unwinding);
    }
    let ir::Program { routines, globals, imports, files, hooks } = program;
    let routines: PrimaryMap<_, _> =
        routines.into_iter().zip(codes).map(|((_, routine), code)| routine.with_code(code)).collect();
    Program { routines, globals, imports, files, hooks }
}

fn catches(code: &Code) -> bool {
    code.ordered_blocks().any(|(_, block)| matches!(block.terminator, Terminator::Try { kind: HandlerKind::Catch, .. }))
}

/// Where nothing is caught, a raise ends the program, and nobody sees whether memory was given back first.
fn drop_unwinding(code: &mut Code) {
    let mut had_handler = false;
    for block in code.blocks.values_mut() {
        block.handler = None;
        block.quads.retain(|quad| !matches!(quad.operation, Operation::Check(_, Fault::NilIfCaught)));
        if let Terminator::Try { body, .. } = block.terminator {
            block.terminator = Terminator::Jump(body.into());
            had_handler = true;
        }
    }
    if had_handler {
        code.reorder();
    }
}

fn translate(program: &tcol::Program, routine: &tcol::Routine, body: &[Statement]) -> Code {
    let mut code = Code { is_untidy: true, ..Code::default() };
    let entry = code.new_block(None, false);
    code.order.push(entry);
    for &parameter in &routine.signature.parameters {
        let temporary = code.temporaries.push(parameter);
        code.blocks[entry].parameters.push(temporary);
    }
    let (labels, named, regions) = Default::default();
    let mut translator =
        Translator { program, code, current: entry, handler: None, labels, named, regions, position: routine.position };
    translator.statements(body);
    if routine.signature.result.is_none() && !routine.never_returns {
        translator.close(Terminator::Return(None));
    }
    translator.code.reorder();
    translator.code
}

struct Translator<'a> {
    program: &'a tcol::Program,
    code: Code,
    current: BlockId,
    handler: Option<BlockId>,
    labels: SecondaryMap<Label, Option<BlockId>>,
    named: SecondaryMap<tcol::Temporary, Option<Operand>>,
    /// The variable that each computed address points into, where that is plain.
    regions: SecondaryMap<Temporary, Option<Region>>,
    /// That of the last operation, for the quadruples that have none of their own.
    position: Position,
}

impl Translator<'_> {
    fn new_block(&mut self) -> BlockId {
        self.code.new_block(self.handler, false)
    }

    fn close(&mut self, terminator: Terminator) {
        self.code.blocks[self.current].terminator = terminator;
    }

    /// Whatever follows goes into a block that nothing reaches.
    fn leave(&mut self, terminator: Terminator) {
        self.close(terminator);
        self.current = self.new_block();
    }

    fn fall_into(&mut self, block: BlockId) {
        self.close(Terminator::Jump(block.into()));
        self.current = block;
    }

    fn label(&mut self, label: Label) -> BlockId {
        *self.labels[label].get_or_insert_with(|| self.code.new_block(None, false))
    }

    fn statements(&mut self, statements: &[Statement]) {
        statements.iter().for_each(|statement| self.statement(statement));
    }

    fn arm(&mut self, start: BlockId, statements: &[Statement], end: BlockId) {
        self.current = start;
        self.statements(statements);
        self.fall_into(end);
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Evaluate(expression) => {
                self.evaluate(expression);
            }
            Statement::Let(temporary, value) => self.named[*temporary] = Some(self.value(value)),
            Statement::If { condition, then, otherwise } => {
                let (yes, end) = (self.new_block(), self.new_block());
                let no = if otherwise.is_empty() { end } else { self.new_block() };
                self.test(condition, yes, no);
                self.arm(yes, then, end);
                if no != end {
                    self.arm(no, otherwise, end);
                }
            }
            Statement::Loop(body) => {
                let start = self.new_block();
                self.fall_into(start);
                self.statements(body);
                self.leave(Terminator::Jump(start.into()));
            }
            Statement::Switch { value, arms, otherwise } => self.switch(value, arms, otherwise),
            Statement::Label(label) => {
                let block = self.label(*label);
                self.code.blocks[block].handler = self.handler;
                self.fall_into(block);
            }
            Statement::Goto(label) => {
                let block = self.label(*label);
                self.leave(Terminator::Jump(block.into()));
            }
            Statement::Return(value) => {
                let value = value.as_ref().map(|value| self.value(value));
                self.leave(Terminator::Return(value));
            }
            Statement::TailCall(callee, arguments, position) => {
                let operands = self.values(arguments);
                self.leave(Terminator::TailCall(callee.clone(), operands, (*position).into()));
            }
            Statement::Try { kind, body, handler } => self.guard(*kind, body, handler),
            Statement::Raise(position) => self.leave(Terminator::Raise((*position).into())),
            Statement::Unreachable => self.leave(Terminator::Unreachable),
        }
    }

    fn guard(&mut self, kind: HandlerKind, guarded: &[Statement], handling: &[Statement]) {
        let (outer, end) = (self.handler, self.new_block());
        let handler = self.code.new_block(outer, true);
        self.handler = Some(handler);
        let body = self.new_block();
        self.close(Terminator::Try { kind, body, handler });
        self.arm(body, guarded, end);
        self.handler = outer;
        self.arm(handler, handling, end);
    }

    /// Ends the current block with a choice between two others.
    fn test(&mut self, condition: &Expression, yes: BlockId, no: BlockId) {
        match condition {
            Expression::Constant(Constant::Integer(value)) => {
                self.close(Terminator::Jump(if *value == 0 { no } else { yes }.into()));
            }
            Expression::Apply(Operation::Compare(comparison), operands, _) => {
                let operands = [self.value(&operands[0]), self.value(&operands[1])];
                self.close(Terminator::branch(*comparison, operands, yes, no));
            }
            Expression::Conditional(parts) => {
                let starts = [self.new_block(), self.new_block()];
                self.test(&parts[0], starts[0], starts[1]);
                for (start, arm) in starts.into_iter().zip(&parts[1..]) {
                    self.current = start;
                    self.test(arm, yes, no);
                }
            }
            Expression::Sequence(statements, value) => {
                self.statements(statements);
                self.test(value, yes, no);
            }
            Expression::Constant(_) | Expression::Parameter(_) | Expression::Temporary(_) | Expression::Apply(..) => {
                let operands = [self.value(condition), 0.into()];
                self.close(Terminator::branch(Comparison::NotEqual, operands, yes, no));
            }
        }
    }

    fn values(&mut self, expressions: &[Expression]) -> Operands {
        expressions.iter().map(|expression| self.value(expression)).collect()
    }

    fn value(&mut self, expression: &Expression) -> Operand {
        self.evaluate(expression).unwrap_or_else(|| panic!("an operand gives no value: {expression:?}"))
    }

    fn evaluate(&mut self, expression: &Expression) -> Option<Operand> {
        match expression {
            Expression::Constant(constant) => Some(Operand::Constant(*constant)),
            Expression::Parameter(index) => {
                Some(self.code.blocks[self.code.entry()].parameters[*index as usize].into())
            }
            Expression::Temporary(temporary) => self.named[*temporary],
            Expression::Apply(operation, operands, position) => {
                let operands = self.values(operands);
                self.position = *position;
                self.apply(operation.clone(), operands)
            }
            Expression::Conditional(parts) => self.conditional(parts),
            Expression::Sequence(statements, value) => {
                self.statements(statements);
                self.evaluate(value)
            }
        }
    }

    fn conditional(&mut self, [condition, yes, no]: &[Expression; 3]) -> Option<Operand> {
        let (starts, end) = ([self.new_block(), self.new_block()], self.new_block());
        self.test(condition, starts[0], starts[1]);
        let mut value = None;
        for (start, arm) in starts.into_iter().zip([yes, no]) {
            self.current = start;
            value = self.evaluate(arm);
            self.close(Terminator::Jump(Edge { block: end, arguments: value.into_iter().collect() }));
        }
        self.current = end;
        Some(self.code.add_parameter(end, self.code.operand_type(value?)).into())
    }

    fn region(&self, address: Operand) -> Option<Region> {
        match address {
            Operand::Constant(Constant::Address(Symbol::Slot(slot))) => Some(Region::Slot(slot)),
            Operand::Constant(Constant::Address(Symbol::Global(global))) => Some(Region::Global(global)),
            Operand::Constant(_) => None,
            Operand::Temporary(temporary) => self.regions[temporary],
        }
    }

    fn apply(&mut self, mut operation: Operation, operands: Operands) -> Option<Operand> {
        let result_type = match &operation {
            Operation::Call(callee) => self.program.signature(callee).result,
            _ => operation.result_type(|index| self.code.operand_type(operands[index])),
        };
        let result = result_type.map(|result_type| self.code.temporaries.push(result_type));
        let mut returns = true;
        match (&mut operation, result) {
            (Operation::Load(access) | Operation::Store(access), _) if access.region == Region::Unknown => {
                access.region = self.region(operands[0]).unwrap_or(Region::Unknown);
            }
            (Operation::Binary(Binary::Add), Some(sum)) => self.regions[sum] = self.region(operands[0]),
            (Operation::Call(Callee::Routine(callee)), _) => returns = !self.program.routines[*callee].never_returns,
            _ => {}
        }
        self.code.blocks[self.current].quads.push(Quad { operation, operands, result, origin: self.position.into() });
        if !returns {
            self.leave(Terminator::Unreachable);
        }
        result.map(Operand::from)
    }
}
