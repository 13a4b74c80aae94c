//! Writes one routine's trees and terminators as stack code.

use cranelift_entity::{EntityRef, SecondaryMap};
use kpa_middle::ir::{Callee, Comparison, Constant, ImportId, Operation, SlotId, Symbol, Type};
use kpa_middle::quads::{BlockId, Code, Edge, Operand, Origin, Program, Quad, Routine, Temporary, Terminator};
use kpa_pmachine::pcode::{self, Instruction, Opcode, Primitive};

use super::sources::Sources;
use super::temporaries::Temporaries;
use super::trees::{Trees, push_order};
use super::{lasting_address, opcodes};
use crate::Error;

type Result<Value = ()> = std::result::Result<Value, Error>;

pub fn routine(program: &Program, routine: &Routine) -> Result<pcode::Routine> {
    let code = &routine.code;
    let trees = Trees::new(code);
    let (offsets, frame_size) = lay_out_frame(routine);
    let mut emitter = Emitter {
        program,
        code,
        temporaries: Temporaries::new(code, &trees),
        trees: &trees,
        offsets,
        sources: Sources::new(program, routine),
        out: Vec::with_capacity(code.size() * 3),
        origin: None,
        handler: None,
        next: None,
        labels: code.blocks.len(),
    };
    emitter.locate(routine.position.into());
    for (index, &block) in code.order.iter().enumerate() {
        emitter.next = code.order.get(index + 1).copied();
        emitter.block(block)?;
    }
    Ok(pcode::Routine {
        name: routine.name.clone(),
        parameters: routine.signature.parameters.len() as u32,
        has_result: routine.signature.result.is_some(),
        temporaries: emitter.temporaries.count,
        frame_size,
        sources: emitter.sources.list,
        code: number_labels(emitter.out, emitter.labels),
    })
}

/// The offset of each slot that the code uses, and the size of them all.
fn lay_out_frame(routine: &Routine) -> (SecondaryMap<SlotId, u64>, u64) {
    let mut is_used = SecondaryMap::new();
    routine.code.each_operand(|operand| {
        if let Operand::Constant(Constant::Address(Symbol::Slot(slot))) = operand {
            is_used[slot] = true;
        }
    });
    let (mut offsets, mut size) = (SecondaryMap::new(), 0_u64);
    for (id, slot) in routine.slots.iter().filter(|&(id, _)| is_used[id]) {
        offsets[id] = size.next_multiple_of(slot.align.into());
        size = offsets[id] + slot.size.max(1);
    }
    (offsets, size)
}

/// Drops the labels that nothing names, and numbers the others in order.
fn number_labels(mut code: Vec<Instruction>, count: usize) -> Vec<Instruction> {
    let mut numbers = vec![None; count];
    for instruction in code.iter().filter(|instruction| instruction.opcode != Opcode::Label) {
        instruction.label().into_iter().for_each(|label| numbers[label] = Some(0));
    }
    let placed = |instruction: &Instruction| instruction.label().filter(|_| instruction.opcode == Opcode::Label);
    code.retain(|instruction| placed(instruction).is_none_or(|label| numbers[label].is_some()));
    code.iter().filter_map(placed).zip(0..).for_each(|(label, number)| numbers[label] = Some(number));
    for instruction in &mut code {
        if let Some(number) = instruction.label().and_then(|label| numbers[label]) {
            instruction.operands[0] = number;
        }
    }
    code
}

struct Emitter<'a> {
    program: &'a Program,
    code: &'a Code,
    trees: &'a Trees<'a>,
    temporaries: Temporaries,
    offsets: SecondaryMap<SlotId, u64>,
    sources: Sources<'a>,
    out: Vec<Instruction>,
    origin: Option<Origin>,
    handler: Option<BlockId>,
    /// The block that control falls into.
    next: Option<BlockId>,
    /// The first labels are the blocks.
    labels: usize,
}

impl Emitter<'_> {
    fn emit(&mut self, opcode: Opcode, operands: &[i64]) {
        self.out.push(Instruction::new(opcode, operands));
    }

    fn emit_to(&mut self, opcode: Opcode, block: BlockId) {
        self.emit(opcode, &[block.index() as i64]);
    }

    fn locate(&mut self, origin: Origin) {
        if self.origin.replace(origin) != Some(origin) {
            let line = self.sources.line(origin);
            self.out.pop_if(|last| last.opcode == Opcode::Line);
            self.emit(Opcode::Line, &[line.number.into(), line.source.into()]);
        }
    }

    fn block(&mut self, id: BlockId) -> Result {
        let block = &self.code.blocks[id];
        self.emit_to(Opcode::Label, id);
        if std::mem::replace(&mut self.handler, block.handler) != block.handler {
            match block.handler {
                Some(handler) => self.emit_to(Opcode::Handler, handler),
                None => self.emit(Opcode::NoHandler, &[]),
            }
        }
        for quad in &self.trees.roots[id] {
            self.quad(quad)?;
            match quad.result {
                Some(result) if self.trees.uses[result] > 0 => self.store(result),
                _ if self.gives_value(quad) => self.emit(Opcode::Discard, &[]),
                _ => {}
            }
        }
        self.terminator(&block.terminator, self.temporaries.early_edges[id])
    }

    fn gives_value(&self, quad: &Quad) -> bool {
        match &quad.operation {
            Operation::Call(callee) => self.has_result(callee),
            operation => operation.result_type(|index| self.code.operand_type(quad.operands[index])).is_some(),
        }
    }

    fn has_result(&self, callee: &Callee) -> bool {
        self.program.signature(callee).result.is_some()
    }

    fn store(&mut self, temporary: Temporary) {
        self.emit(Opcode::StoreTemporary, &[self.temporaries.numbers[temporary].into()]);
    }

    fn quad(&mut self, quad: &Quad) -> Result {
        if let Operation::Call(callee) = &quad.operation {
            return self.call(callee, &quad.operands, quad.origin, false);
        }
        self.push_at(&quad.operands, quad.origin)?;
        let operand = quad.operands.last().map_or(Type::I64, |&last| self.code.operand_type(last));
        self.out.extend(opcodes::instructions(&quad.operation, operand));
        Ok(())
    }

    /// Pushes the operands of something that comes from `origin`.
    fn push_at<'o>(&mut self, operands: impl IntoIterator<Item = &'o Operand>, origin: Origin) -> Result {
        for &operand in operands {
            if self.trees.inner(operand).is_none() {
                self.locate(origin);
            }
            self.push(operand)?;
        }
        self.locate(origin);
        Ok(())
    }

    fn push(&mut self, operand: Operand) -> Result {
        if let Some(quad) = self.trees.inner(operand) {
            return self.quad(quad);
        }
        let with = |opcode, operand| Instruction::new(opcode, &[operand]);
        self.out.push(match operand {
            Operand::Temporary(temporary) => with(Opcode::LoadTemporary, self.temporaries.numbers[temporary].into()),
            Operand::Constant(Constant::Integer(value)) => with(Opcode::Constant, value),
            Operand::Constant(Constant::F32(bits)) => {
                with(Opcode::RealConstant, f64::from(f32::from_bits(bits)).to_bits() as i64)
            }
            Operand::Constant(Constant::F64(bits)) => with(Opcode::RealConstant, bits as i64),
            Operand::Constant(Constant::Address(Symbol::Slot(slot))) => {
                with(Opcode::FrameAddress, self.offsets[slot] as i64)
            }
            Operand::Constant(Constant::Address(symbol)) => lasting_address(symbol, 0),
        });
        Ok(())
    }

    fn call(&mut self, callee: &Callee, operands: &[Operand], origin: Origin, is_tail: bool) -> Result {
        self.push_at(push_order(Some(callee), operands), origin)?;
        let (count, results) = (self.program.signature(callee).parameters.len() as i64, self.has_result(callee).into());
        match (callee, is_tail) {
            (Callee::Routine(routine), false) => self.emit(Opcode::Call, &[routine.index() as i64]),
            (Callee::Routine(routine), true) => self.emit(Opcode::TailCall, &[routine.index() as i64]),
            (Callee::Indirect(_), false) => self.emit(Opcode::CallIndirect, &[count, results]),
            (Callee::Indirect(_), true) => self.emit(Opcode::TailCallIndirect, &[count]),
            (Callee::Import(import), _) => {
                self.emit(Opcode::CallPrimitive, &[self.primitive(*import)? as i64]);
                if is_tail {
                    self.emit(if self.has_result(callee) { Opcode::ReturnValue } else { Opcode::Return }, &[]);
                }
            }
        }
        Ok(())
    }

    fn primitive(&self, import: ImportId) -> Result<Primitive> {
        let import = &self.program.imports[import];
        let fits = |primitive: &Primitive| {
            let (given, wanted) = (&import.signature, primitive.signature());
            given.parameters.len() == wanted.parameters.len() && usize::from(given.result.is_some()) == wanted.results
        };
        let primitive = Primitive::named(&import.name).filter(|_| import.library.as_deref() == Some("kpa"));
        let refusal = || Error::Program(format!("the P-machine cannot call the external routine {}", import.name));
        primitive.filter(fits).ok_or_else(refusal)
    }

    fn terminator(&mut self, terminator: &Terminator, early_edge: Option<usize>) -> Result {
        match terminator {
            Terminator::Jump(edge) => self.follow(edge, self.next)?,
            Terminator::Branch { comparison, operands, then, otherwise } => {
                let (mut edges, bare) = ([then, otherwise], [then, otherwise].map(|edge| Edge::from(edge.block)));
                if let Some(way) = early_edge {
                    self.follow(edges[way], Some(edges[way].block))?;
                    edges[way] = &bare[way];
                }
                self.branch(*comparison, *operands, edges)?;
            }
            Terminator::Switch { index, table, otherwise } => {
                self.push(*index)?;
                self.emit(Opcode::Switch, &[table.len() as i64]);
                table.iter().chain([otherwise]).for_each(|&target| self.emit_to(Opcode::Jump, target));
            }
            Terminator::Return(None) => self.emit(Opcode::Return, &[]),
            Terminator::Return(Some(value)) => {
                self.push(*value)?;
                self.emit(Opcode::ReturnValue, &[]);
            }
            Terminator::TailCall(callee, operands, origin) => self.call(callee, operands, *origin, true)?,
            Terminator::Try { body, .. } => self.follow(&Edge::from(*body), self.next)?,
            Terminator::Raise(origin) => {
                self.locate(*origin);
                self.emit(Opcode::Raise, &[]);
            }
            Terminator::Unreachable => self.emit(Opcode::Trap, &[]),
        }
        Ok(())
    }

    fn branch(&mut self, comparison: Comparison, [a, b]: [Operand; 2], [then, otherwise]: [&Edge; 2]) -> Result {
        let tests_truth = b.integer() == Some(0) && matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        self.push(a)?;
        if !tests_truth {
            self.push(b)?;
            self.emit(opcodes::comparison(comparison, self.code.operand_type(a)), &[]);
        }
        let (if_true, if_false) =
            if tests_truth && comparison == Comparison::Equal { (otherwise, then) } else { (then, otherwise) };
        // The conditional jump is best spent on an edge that needs no copies and cannot fall through.
        let cost = |edge: &Edge| (self.copies(edge).next().is_some(), Some(edge.block) == self.next);
        let (opcode, taken, rest) = if cost(if_true) <= cost(if_false) {
            (Opcode::JumpIfTrue, if_true, if_false)
        } else {
            (Opcode::JumpIfFalse, if_false, if_true)
        };
        if self.copies(taken).next().is_none() {
            self.emit_to(opcode, taken.block);
            return self.follow(rest, self.next);
        }
        let label = self.labels as i64;
        self.labels += 1;
        self.emit(if opcode == Opcode::JumpIfTrue { Opcode::JumpIfFalse } else { Opcode::JumpIfTrue }, &[label]);
        self.follow(taken, None)?;
        self.emit(Opcode::Label, &[label]);
        self.follow(rest, self.next)
    }

    /// The parameters at the end of an edge that do not already hold their arguments.
    fn copies(&self, edge: &Edge) -> impl Iterator<Item = (Temporary, Operand)> {
        let numbers = &self.temporaries.numbers;
        let pairs = self.code.blocks[edge.block].parameters.iter().copied().zip(edge.arguments.iter().copied());
        pairs.filter(move |&(parameter, argument)| {
            self.trees.uses[parameter] > 0
                && argument.temporary().is_none_or(|from| numbers[from] != numbers[parameter])
        })
    }

    fn follow(&mut self, edge: &Edge, next: Option<BlockId>) -> Result {
        let mut copies: Vec<_> = self.copies(edge).collect();
        let mut waiting = Vec::new();
        // A copy is made at once if no other still reads its target. In a cycle, one value waits on the stack.
        while !copies.is_empty() {
            let numbers = &self.temporaries.numbers;
            let is_read = |target: Temporary| {
                copies.iter().any(|(_, from)| from.temporary().is_some_and(|from| numbers[from] == numbers[target]))
            };
            let ready = copies.iter().position(|&(target, _)| !is_read(target));
            let (target, value) = copies.remove(ready.unwrap_or(0));
            self.push(value)?;
            if ready.is_some() { self.store(target) } else { waiting.push(target) }
        }
        waiting.into_iter().rev().for_each(|target| self.store(target));
        if next != Some(edge.block) {
            self.emit_to(Opcode::Jump, edge.block);
        }
        Ok(())
    }
}
