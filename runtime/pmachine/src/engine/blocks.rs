//! The steps on runs of bytes and on sets.
//!
//! Each of a cell's three operands is a slot plus a displacement, or just the displacement. These are kept in
//! `constant` (two halves) and `scale`; `extra` has a bit for each operand with a slot, and above them a set's size.

use std::ops::Range;

use super::LOWEST_ADDRESS;
use super::dispatch::{Flow, Step};
use super::operators::{And, BinaryOperator};
use super::registers::Registers;
use super::steps::{give, steps};

/// The bits of `extra` below a set's size.
pub const SIZE_SHIFT: u32 = 3;

#[inline(always)]
fn operand(registers: &Registers, position: usize) -> u64 {
    let cell = registers.cell();
    let displacement = [cell.constant as i32, (cell.constant >> 32) as i32, cell.scale][position];
    let base = if cell.extra & (1 << position) != 0 { registers.slot(cell.slots[position]) } else { 0 };
    base.wrapping_add(displacement as u64)
}

/// The part of the store at the address in an operand. No bytes at all may be anywhere.
#[inline(always)]
fn run_at(registers: &mut Registers, position: usize, count: u64) -> Option<Range<usize>> {
    let start = if count == 0 { 0 } else { operand(registers, position).wrapping_sub(LOWEST_ADDRESS) };
    let end = start.checked_add(count).filter(|&end| end <= registers.context().extent)?;
    registers.context().charge_bytes(count);
    Some(start as usize..end as usize)
}

#[inline(always)]
fn set_size(registers: &Registers) -> u64 {
    (registers.cell().extra as u32 >> SIZE_SHIFT).into()
}

/// The number of bytes that a step works on. A fixed one lets the host do it in a few instructions.
pub trait Size: 'static {
    fn or(given: u64) -> u64;
}

pub struct Any;
pub struct Exactly<const BYTES: u64>;

impl Size for Any {
    #[inline(always)]
    fn or(given: u64) -> u64 {
        given
    }
}

impl<const BYTES: u64> Size for Exactly<BYTES> {
    #[inline(always)]
    fn or(_: u64) -> u64 {
        BYTES
    }
}

pub struct AndNot;

impl BinaryOperator for AndNot {
    type Value = i64;

    #[inline(always)]
    fn apply(a: i64, b: i64) -> Option<i64> {
        And::apply(a, !b)
    }
}

/// An operator on the bits of sets.
pub trait Bitwise: BinaryOperator<Value = i64> {
    /// Its result for the eight bytes, or the one byte, at two offsets.
    #[inline(always)]
    fn at<const BYTES: usize>(store: &[u8], a: usize, b: usize) -> Option<[u8; BYTES]> {
        let word = |offset: usize| {
            let mut word = [0; 8];
            word[..BYTES].copy_from_slice(store.get(offset..)?.first_chunk::<BYTES>()?);
            Some(i64::from_le_bytes(word))
        };
        Self::apply(word(a)?, word(b)?)?.to_le_bytes().first_chunk().copied()
    }
}

impl<O: BinaryOperator<Value = i64>> Bitwise for O {}

// Out of line, so that nothing of theirs stays on the host's stack to prevent a tail call.
#[inline(never)]
fn search(bytes: &[u8], byte: u8) -> i64 {
    memchr::memchr(byte, bytes).map_or(-1, |index| index as i64)
}

steps! {
    Move<S: Size>(registers) {
        let count = S::or(operand(registers, 2));
        let (to, from) = (run_at(registers, 0, count)?, run_at(registers, 1, count)?);
        registers.bytes().copy_within(from, to.start);
        Some(Flow::Onward)
    }

    Fill<S: Size>(registers) {
        let (byte, count) = (operand(registers, 1) as u8, S::or(operand(registers, 2)));
        let to = run_at(registers, 0, count)?;
        registers.bytes().get_mut(to)?.fill(byte);
        Some(Flow::Onward)
    }

    CompareBytes<>(registers) {
        let count = operand(registers, 2);
        let (a, b) = (run_at(registers, 0, count)?, run_at(registers, 1, count)?);
        let store = registers.bytes();
        let order = store.get(a)?.cmp(store.get(b)?);
        give(registers, order as i64)
    }

    Search<>(registers) {
        let (byte, count) = (operand(registers, 1) as u8, operand(registers, 2));
        let start = operand(registers, 0).wrapping_sub(LOWEST_ADDRESS);
        // The count may be a mere upper bound, so only a search that runs off the store is a fault.
        let rest = registers.bytes().get(start as usize..).unwrap_or_default();
        let index = search(rest.get(..count as usize).unwrap_or(rest), byte);
        (index >= 0 || count <= rest.len() as u64).then_some(())?;
        registers.context().charge_bytes(if index < 0 { count } else { index as u64 });
        give(registers, index)
    }

    Combine<O: Bitwise, S: Size>(registers) {
        let size = S::or(set_size(registers));
        let (to, a, b) = (run_at(registers, 0, size)?, run_at(registers, 1, size)?, run_at(registers, 2, size)?);
        let (store, words) = (registers.bytes(), size as usize / 8);
        for at in (0..words).map(|word| word * 8) {
            *store.get_mut(to.start + at..)?.first_chunk_mut()? = O::at::<8>(store, a.start + at, b.start + at)?;
        }
        for at in words * 8..size as usize {
            [*store.get_mut(to.start + at)?] = O::at(store, a.start + at, b.start + at)?;
        }
        Some(Flow::Onward)
    }

    /// Whether the operator leaves no member.
    Empties<O: Bitwise, S: Size>(registers) {
        let size = S::or(set_size(registers));
        let (a, b) = (run_at(registers, 0, size)?, run_at(registers, 1, size)?);
        let (store, words, mut members) = (registers.bytes(), size as usize / 8, 0);
        for at in (0..words).map(|word| word * 8) {
            members |= u64::from_le_bytes(O::at(store, a.start + at, b.start + at)?);
        }
        for at in words * 8..size as usize {
            members |= u64::from(u8::from_le_bytes(O::at(store, a.start + at, b.start + at)?));
        }
        give(registers, i64::from(members == 0))
    }
}
