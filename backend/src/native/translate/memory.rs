//! Addresses, loads, stores and block operations.

use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use kpa_middle::ir::{Access, BlockOperation, Constant, Symbol, Width};
use kpa_middle::quads::Operand;
use kpa_middle::target::Architecture;

use super::Translator;
use crate::link::{Place, Section};
use crate::native::emitter::{Reference, memory_type};
use crate::native::helpers::Helper;

impl Translator<'_, '_> {
    /// A symbol's address, as a value and a constant to add to it.
    fn split_address(&mut self, symbol: Symbol) -> (Value, i64) {
        match symbol {
            Symbol::Slot(slot) => (self.out.ins().stack_addr(I64, self.slots[slot], 0), 0),
            Symbol::Routine(routine) => {
                let function = self.out.function(Reference::Routine(routine));
                (self.out.ins().func_addr(I64, function), 0)
            }
            Symbol::Global(global) => match self.out.job.globals.places[global] {
                // A constant is mostly passed to a call, for which one instruction gives its address.
                place @ Place { section: Section::ReadOnly, .. } => (self.out.address(place), 0),
                Place { section, offset } => (self.section_start(section), offset as i64),
            },
        }
    }

    pub(super) fn address_of(&mut self, symbol: Symbol) -> Value {
        let (base, offset) = self.split_address(symbol);
        self.out.add_constant(base, offset)
    }

    /// The constant is added last, where an access can take it as its displacement.
    pub(super) fn address_plus(&mut self, symbol: Symbol, distance: Operand) -> Value {
        let ((base, offset), distance) = (self.split_address(symbol), self.value(distance));
        let sum = self.out.ins().iadd(base, distance);
        self.out.add_constant(sum, offset)
    }

    /// A routine with a loop computes it once, on entry.
    fn section_start(&mut self, section: Section) -> Value {
        let place = Place { section, offset: 0 };
        match &mut self.section_starts {
            Some(starts) => *starts[section as usize].get_or_insert_with(|| self.out.address_on_entry(place)),
            None => self.out.address(place),
        }
    }

    /// Only an access at a computed address can meet a hardware fault, and so needs its line recorded.
    fn accessed(&mut self, access: Access, address: Operand) -> (MemFlagsData, Value, i32) {
        let Operand::Constant(Constant::Address(symbol)) = address else {
            return (MemFlagsData::new(), self.value(address), access.offset);
        };
        let (base, offset) = self.split_address(symbol);
        let flags = MemFlagsData::new().with_notrap();
        match i32::try_from(offset + i64::from(access.offset)) {
            Ok(offset) => (flags, base, offset),
            Err(_) => (flags, self.out.add_constant(base, offset), access.offset),
        }
    }

    pub(super) fn load(&mut self, access: Access, address: Operand) -> Value {
        let (mut flags, base, offset) = self.accessed(access, address);
        if access.width == Width::U16 && self.out.architecture() == Architecture::S390x {
            // Cranelift panics on comparing such a global without this flag, which it heeds only at even addresses.
            flags.set_aligned();
        }
        let ins = self.out.ins();
        match access.width {
            Width::I8 => ins.sload8(I64, flags, base, offset),
            Width::U8 => ins.uload8(I64, flags, base, offset),
            Width::I16 => ins.sload16(I64, flags, base, offset),
            Width::U16 => ins.uload16(I64, flags, base, offset),
            Width::I32 => ins.sload32(flags, base, offset),
            Width::U32 => ins.uload32(flags, base, offset),
            Width::I64 | Width::F32 | Width::F64 | Width::Vector => {
                ins.load(memory_type(access.width), flags, base, offset)
            }
        }
    }

    /// Cranelift folds constants and arithmetic into a store only when the value has the narrow type.
    pub(super) fn store(&mut self, access: Access, address: Operand, value: Operand) {
        let (flags, base, offset) = self.accessed(access, address);
        let value = self.value(value);
        let value = self.out.narrowed(value, memory_type(access.width));
        self.out.ins().store(flags, value, base, offset);
    }

    pub(super) fn block_operation(&mut self, operation: BlockOperation, operands: &[Operand]) -> Option<Value> {
        let values = self.values(operands);
        match operands[2].integer() {
            Some(count) if self.out.is_short_block(operation, count) => {
                self.out.short_block(operation, values[0], values[1], count)
            }
            _ => self.out.call(Reference::Helper(Helper::Block(operation)), &values),
        }
    }
}
