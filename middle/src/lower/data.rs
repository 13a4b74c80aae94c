//! Building the first contents of a global, in the target's byte order.

use super::tree::Tree;
use crate::ir::{Constant, Global, Relocation, Width};
use crate::target::Target;

/// What is not written is zero.
pub struct Data {
    is_big_endian: bool,
    bytes: Vec<u8>,
    relocations: Vec<Relocation>,
}

impl Data {
    pub fn new(target: Target) -> Self {
        Data { is_big_endian: target.is_big_endian(), bytes: Vec::new(), relocations: Vec::new() }
    }

    pub fn write_bytes(&mut self, offset: u64, bytes: &[u8]) {
        let Some(last) = bytes.iter().rposition(|&byte| byte != 0) else { return };
        let (start, end) = (offset as usize, offset as usize + last + 1);
        if self.bytes.len() < end {
            self.bytes.resize(end, 0);
        }
        // Bit fields share their bytes.
        self.bytes[start..end].iter_mut().zip(bytes).for_each(|(old, new)| *old |= new);
    }

    fn write_number(&mut self, offset: u64, size: u8, bits: u64) {
        let bytes = &mut bits.to_le_bytes()[..size.into()];
        if self.is_big_endian {
            bytes.reverse();
        }
        self.write_bytes(offset, bytes);
    }

    /// The value is a constant, or the address of a global or routine plus a constant.
    pub fn write(&mut self, offset: u64, width: Width, value: impl Into<Tree>) {
        let (Tree::Constant(constant), addend) = value.into().split_offset() else {
            panic!("initial data is known before the program runs");
        };
        match constant {
            Constant::Integer(value) => self.write_number(offset, width.bytes(), value as u64),
            Constant::F32(bits) => self.write_number(offset, 4, bits.into()),
            Constant::F64(bits) => self.write_number(offset, 8, bits),
            Constant::Address(symbol) => self.relocations.push(Relocation { offset, symbol, addend }),
        }
    }

    pub fn write_word(&mut self, offset: u64, value: impl Into<Tree>) {
        self.write(offset, Width::I64, value);
    }

    /// Of data that holds no address.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn fill(self, global: &mut Global) {
        global.bytes = self.bytes;
        global.relocations = self.relocations;
    }
}
