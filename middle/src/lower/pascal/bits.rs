//! The components of `bitpacked` records and arrays. They are reached byte by byte, lowest bits first on every target.

use kpa_frontend::pascal::typed::{BitField, TypeId};

use super::Lowering;
use crate::ir::{Binary, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree};

#[derive(Clone, Copy)]
pub(super) struct Bits {
    first_byte: Place,
    /// In 0..7.
    first_bit: Atom,
    count: u8,
    /// The most bytes that hold some of them.
    span: u8,
}

impl Bits {
    pub fn of_field(first_byte: Place, BitField { first, count }: BitField) -> Bits {
        Bits { first_byte, first_bit: Atom::integer(first.into()), count, span: (first + count).div_ceil(8) }
    }

    /// The part of `value` that belongs in the byte with that number. Two steps keep each shift below 64.
    fn share_of(self, value: impl Into<Tree>, number: u8) -> Tree {
        match number {
            0 => value.into().shifted_left(self.first_bit),
            _ => value.into().shifted_right(8 * number - 7).shifted_right(7.minus(self.first_bit)),
        }
    }

    /// The reverse of `share_of`.
    fn worth_of(self, byte: Tree, number: u8) -> Tree {
        match number {
            0 => byte.shifted_right(self.first_bit),
            _ => byte.shifted_left(8 * number - 7).shifted_left(7.minus(self.first_bit)),
        }
    }
}

impl Lowering<'_, '_> {
    /// The element of `count` bits that lies so many further on.
    pub(super) fn bit_element(&mut self, first: Place, steps: Tree, count: u8) -> Bits {
        let start = self.keep(steps.times(count));
        Bits {
            first_byte: self.beyond(first, start.shifted_right(3)),
            first_bit: self.keep(start.and(7)),
            count,
            span: BitField::widest_span(count),
        }
    }

    /// If the bits end earlier, this is their last byte again, so that nothing after an array is touched.
    fn byte_of(&mut self, bits: Bits, number: u8) -> Place {
        if matches!(bits.first_bit, Atom::Constant(_)) || 8 * number < bits.count {
            return bits.first_byte.at(number.into());
        }
        self.beyond(bits.first_byte, bits.first_bit.plus(bits.count - 1).shifted_right(3))
    }

    pub(super) fn load_bits(&mut self, bits: Bits, ty: TypeId) -> Tree {
        let gathered = (0..bits.span).fold(Tree::from(0), |gathered, number| {
            gathered.or(bits.worth_of(self.byte_of(bits, number).load(Width::U8), number))
        });
        let unused = 64 - bits.count;
        let extend = if self.declared_range(ty).low < 0 { Binary::ShiftRight } else { Binary::ShiftRightUnsigned };
        gathered.shifted_left(unused).binary(extend, unused)
    }

    pub(super) fn store_bits(&mut self, bits: Bits, value: Tree) {
        let value = self.keep(value);
        for number in 0..bits.span {
            let byte = self.byte_of(bits, number);
            let old = self.keep(byte.load(Width::U8));
            let mask = bits.share_of(u64::MAX >> (64 - bits.count), number);
            let changes = old.binary(Binary::Xor, bits.share_of(value, number)).and(mask);
            self.store(byte, Width::U8, old.binary(Binary::Xor, changes));
        }
    }
}
