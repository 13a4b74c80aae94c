//! Sets of places in memory, of a fixed size. Variables share bits when there are many, which only loses precision.

use std::ops::{BitOr, BitOrAssign};

const SLOT_BITS: usize = 59;
const GLOBAL_BITS: usize = 192;

/// The first word has the kinds of shared memory and the slots; the others have the globals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places([u64; 4]);

impl Places {
    pub const NONE: Places = Places([0; 4]);
    pub const ALL: Places = Places([u64::MAX; 4]);
    /// Whatever a pointer leads to.
    pub const UNKNOWN: Places = Places::bit(0);
    pub const HEADERS: Places = Places::bit(1);
    pub const ELEMENTS: Places = Places::bit(2);
    pub const SOME_ESCAPED_GLOBAL: Places = Places::bit(3);
    pub const SOME_ESCAPED_SLOT: Places = Places::bit(4);

    const fn bit(number: usize) -> Places {
        let mut words = [0; 4];
        words[number / 64] = 1 << (number % 64);
        Places(words)
    }

    pub fn slot(number: usize) -> Places {
        Places::bit(64 - SLOT_BITS + number % SLOT_BITS)
    }

    pub fn global(number: usize) -> Places {
        Places::bit(64 + number % GLOBAL_BITS)
    }

    /// What a caller can see of them.
    pub fn without_slots(mut self) -> Places {
        self.0[0] &= Places::SOME_ESCAPED_SLOT.0[0] - 1;
        self
    }

    #[inline]
    pub fn meets(self, other: Places) -> bool {
        self.0.iter().zip(other.0).fold(0, |common, (a, b)| common | a & b) != 0
    }
}

impl BitOr for Places {
    type Output = Places;

    #[inline]
    fn bitor(self, other: Places) -> Places {
        Places(std::array::from_fn(|index| self.0[index] | other.0[index]))
    }
}

impl BitOrAssign for Places {
    #[inline]
    fn bitor_assign(&mut self, other: Places) {
        *self = *self | other;
    }
}
