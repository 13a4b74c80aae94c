//! Takes a routine in quadruples, and yields Cranelift's IR. Both are in SSA form, so blocks and values map one to one.

mod arithmetic;
mod calls;
mod checks;
mod memory;
mod vectors;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::immediates::{Ieee32, Ieee64};
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{
    self as clif, BlockArg, InstBuilder, InstructionData, JumpTableData, Opcode, SourceLoc, StackSlotData,
    StackSlotKind, Value,
};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap};
use kpa_middle::ir::{Comparison, Constant, Operation, SlotId, Type};
use kpa_middle::quads::{BlockId, Edge, Operand, Origin, Quad, Routine, Temporary, Terminator};
use kpa_middle::target::Architecture;
use smallvec::SmallVec;

use super::emitter::{Emitter, value_type};
use super::machine::Effort;
use crate::Error;

/// Cranelift's offsets in a frame are 32-bit signed numbers.
const LARGEST_FRAME: u64 = 1 << 30;

type Values = SmallVec<[Value; 4]>;
/// Where an edge leads, and its arguments.
type Arm = (clif::Block, SmallVec<[BlockArg; 4]>);

struct Translator<'a, 'b> {
    out: &'b mut Emitter<'a>,
    routine: &'b Routine,
    blocks: SecondaryMap<BlockId, PackedOption<clif::Block>>,
    values: SecondaryMap<Temporary, PackedOption<Value>>,
    slots: PrimaryMap<SlotId, clif::StackSlot>,
    /// In the order of `Section::ALL`, if they are worth a register.
    section_starts: Option<[Option<Value>; 4]>,
    /// Indexed by Cranelift's source locations.
    origins: Vec<Origin>,
    /// Where a raise goes from the current block.
    handler: Option<clif::Block>,
}

/// Gives the origins that the function's source locations stand for.
pub fn routine(out: &mut Emitter, routine: &Routine) -> Result<Vec<Origin>, Error> {
    out.builder.func.signature = out.job.signature(&routine.signature);
    let slots = slots(out, routine)?;
    let mut translator = Translator {
        out,
        routine,
        blocks: SecondaryMap::new(),
        values: SecondaryMap::with_capacity(routine.code.temporaries.len()),
        slots,
        section_starts: None,
        origins: Vec::new(),
        handler: None,
    };
    translator.locate(routine.position.into());
    translator.declare_blocks();
    translator.section_starts =
        (translator.out.effort == Effort::FastCode && translator.has_loop()).then_some([None; 4]);
    for &block in &routine.code.order {
        translator.translate_block(block)?;
    }
    Ok(translator.origins)
}

fn slots(out: &mut Emitter, routine: &Routine) -> Result<PrimaryMap<SlotId, clif::StackSlot>, Error> {
    if routine.slots.values().fold(0, |sum, slot| slot.size.saturating_add(sum)) > LARGEST_FRAME {
        let name = &routine.name;
        return Err(Error::Program(format!("the variables of `{name}` take over 1 GB; make the large ones global")));
    }
    let slots = routine.slots.values().map(|slot| {
        let align_shift = slot.align.clamp(1, 16).ilog2() as u8;
        let data = StackSlotData::new(StackSlotKind::ExplicitSlot, slot.size.max(1) as u32, align_shift);
        out.builder.create_sized_stack_slot(data)
    });
    Ok(slots.collect())
}

impl Translator<'_, '_> {
    fn declare_blocks(&mut self) {
        let code = &self.routine.code;
        for (index, &id) in code.order.iter().enumerate() {
            let block = self.out.builder.create_block();
            self.blocks[id] = block.into();
            if code.blocks[id].is_cold && index > 0 {
                self.out.builder.set_cold_block(block);
            }
            for &parameter in &code.blocks[id].parameters {
                let value = self.out.builder.append_block_param(block, value_type(code.temporaries[parameter]));
                self.values[parameter] = value.into();
            }
        }
    }

    fn block(&self, id: BlockId) -> clif::Block {
        self.blocks[id].expect("every edge leads to a block in the order")
    }

    fn has_loop(&self) -> bool {
        let mut blocks = self.routine.code.ordered_blocks();
        blocks.any(|(id, block)| block.terminator.successors().any(|next| self.block(next) <= self.block(id)))
    }

    fn locate(&mut self, origin: Origin) {
        if self.origins.last() != Some(&origin) {
            self.out.builder.set_srcloc(SourceLoc::new(self.origins.len() as u32));
            self.origins.push(origin);
        }
    }

    fn value(&mut self, operand: Operand) -> Value {
        match operand {
            Operand::Temporary(temporary) => self.values[temporary].expect("a definition comes before its uses"),
            Operand::Constant(Constant::Integer(value)) => self.out.integer(value),
            Operand::Constant(Constant::F32(bits)) => self.out.ins().f32const(Ieee32::with_bits(bits)),
            Operand::Constant(Constant::F64(bits)) => self.out.ins().f64const(Ieee64::with_bits(bits)),
            Operand::Constant(Constant::Address(symbol)) => self.address_of(symbol),
        }
    }

    fn values(&mut self, operands: &[Operand]) -> Values {
        operands.iter().map(|&operand| self.value(operand)).collect()
    }

    fn translate_block(&mut self, id: BlockId) -> Result<(), Error> {
        let block = &self.routine.code.blocks[id];
        self.out.builder.switch_to_block(self.block(id));
        self.handler = block.handler.map(|handler| self.block(handler));
        for quad in &block.quads {
            self.locate(quad.origin);
            let value = self.quad(quad)?;
            if let Some(result) = quad.result {
                self.values[result] = value.into();
            }
        }
        self.terminator(&block.terminator)
    }

    fn quad(&mut self, quad: &Quad) -> Result<Option<Value>, Error> {
        let operands = &quad.operands[..];
        Ok(match quad.operation {
            Operation::Copy => Some(self.value(operands[0])),
            Operation::Unary(operation) => Some(self.unary(operation, operands[0])),
            Operation::Binary(operation) => Some(self.binary(operation, operands[0], operands[1])),
            Operation::Checked(operation) => Some(self.checked(operation, operands[0], operands[1])),
            Operation::Compare(comparison) => Some(self.truth_value(comparison, operands[0], operands[1])),
            Operation::Select => {
                let values = self.values(operands);
                Some(self.out.ins().select(values[0], values[1], values[2]))
            }
            Operation::Load(access) => Some(self.load(access, operands[0])),
            Operation::Store(access) => {
                self.store(access, operands[0], operands[1]);
                None
            }
            Operation::Block(operation) => self.block_operation(operation, operands),
            Operation::Set(operation, size) => {
                let addresses = self.values(operands);
                self.out.set_operation(operation, &addresses, size.into())
            }
            Operation::Vector(operation, width) => Some(self.vector(operation, width, operands)),
            Operation::Check(comparison, fault) => {
                self.check(comparison, fault, operands[0], operands[1]);
                None
            }
            Operation::CheckRange(fault) => {
                self.check_range(fault, [operands[0], operands[1], operands[2]]);
                None
            }
            Operation::Call(ref callee) => self.call(callee, operands)?,
        })
    }

    fn edge(&mut self, edge: &Edge) -> Arm {
        (self.block(edge.block), edge.arguments.iter().map(|&argument| self.value(argument).into()).collect())
    }

    fn terminator(&mut self, terminator: &Terminator) -> Result<(), Error> {
        match terminator {
            Terminator::Jump(edge) => {
                let (block, arguments) = self.edge(edge);
                self.out.ins().jump(block, &arguments);
            }
            Terminator::Branch { comparison, operands, then, otherwise } => {
                self.branch(*comparison, *operands, then, otherwise)
            }
            Terminator::Switch { index, table, otherwise } => self.switch(*index, table, *otherwise),
            Terminator::Return(result) => {
                let results = self.values(result.as_slice());
                self.out.ins().return_(&results);
            }
            Terminator::TailCall(callee, operands, origin) => {
                self.locate(*origin);
                self.tail_call(callee, operands)?;
            }
            Terminator::Try { body, .. } => {
                let body = self.block(*body);
                self.out.ins().jump(body, &[]);
            }
            Terminator::Raise(origin) => {
                self.locate(*origin);
                self.raise();
            }
            Terminator::Unreachable => self.out.unreachable(),
        }
        Ok(())
    }

    /// Cranelift lays out a branch's second arm first, so that must be the one that comes first in our order.
    /// Its blocks are numbered in that order.
    fn branch(&mut self, comparison: Comparison, [a, b]: [Operand; 2], then: &Edge, otherwise: &Edge) {
        let mut arms = [self.edge(then), self.edge(otherwise)];
        match comparison {
            Comparison::Equal => self.leave_if_reals_differ([a, b], &arms[1], &arms[0]),
            Comparison::NotEqual => self.leave_if_reals_differ([a, b], &arms[0], &arms[1]),
            _ => {}
        }
        let is_reversed = arms[0].0 < arms[1].0;
        if is_reversed {
            arms.reverse();
        }
        let condition = self.condition(comparison, is_reversed, a, b);
        self.out.ins().brif(condition, arms[0].0, &arms[0].1, arms[1].0, &arms[1].1);
    }

    /// Equality of reals takes two jumps on x86-64, for NaNs. Where it is rare, one jump keeps those out of the way.
    fn leave_if_reals_differ(&mut self, operands: [Operand; 2], different: &Arm, equal: &Arm) {
        let is_real = self.routine.code.operand_type(operands[0]) != Type::I64;
        if is_real && self.out.architecture() == Architecture::X86_64 && self.out.builder.func.layout.is_cold(equal.0) {
            let [a, b] = operands.map(|operand| self.value(operand));
            let undecided = self.out.builder.create_block();
            self.out.builder.set_cold_block(undecided);
            let differ = self.out.ins().fcmp(FloatCC::OrderedNotEqual, a, b);
            self.out.ins().brif(differ, different.0, &different.1, undecided, &[]);
            self.out.builder.switch_to_block(undecided);
        }
    }

    /// Whether the low half of a value tells it from every small natural number.
    fn is_told_by_low_half(&self, value: Value) -> bool {
        let definition = |value| self.out.definition(value);
        let is_extended = |value| {
            definition(value).is_some_and(|it| {
                matches!(
                    it.opcode(),
                    Opcode::Uextend
                        | Opcode::Sextend
                        | Opcode::Uload8
                        | Opcode::Uload16
                        | Opcode::Uload32
                        | Opcode::Sload8
                        | Opcode::Sload16
                        | Opcode::Sload32
                )
            })
        };
        let small_constant = |value| i16::try_from(self.out.constant_of(value)?).ok();
        match definition(value) {
            Some(InstructionData::Binary { opcode: Opcode::Iadd, args: [a, b] }) => {
                is_extended(a) && small_constant(b).is_some_and(|b| b <= 0)
            }
            Some(InstructionData::Binary { opcode: Opcode::Band, args: [_, b] }) => {
                small_constant(b).is_some_and(|b| b >= 0)
            }
            _ => is_extended(value),
        }
    }

    /// Cranelift's tables take a 32-bit index and test it, so only a wider one is tested here.
    fn switch(&mut self, index: Operand, table: &[BlockId], otherwise: BlockId) {
        let index = self.value(index);
        if !self.is_told_by_low_half(index) {
            let is_outside = self.out.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, index, table.len() as i64);
            self.out.branch_if(is_outside, self.block(otherwise));
        }
        let blocks: Vec<_> = [&otherwise].into_iter().chain(table).map(|&block| self.block(block)).collect();
        let graph = &mut self.out.builder.func.dfg;
        let calls: Vec<_> = blocks.into_iter().map(|block| graph.block_call(block, &[])).collect();
        let table = self.out.builder.create_jump_table(JumpTableData::new(calls[0], &calls[1..]));
        let index = self.out.ins().ireduce(I32, index);
        self.out.ins().br_table(index, table);
    }
}
