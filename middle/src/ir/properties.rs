//! Properties of operations and their qualifiers, which the optimiser reasons with.

use std::cmp::Ordering;
use std::ops::Range;

use super::{Access, Binary, Checked, Comparison, Operation, Region, Symbol, Type, Width};

impl Width {
    pub fn is_narrow_integer(self) -> bool {
        self.value_type() == Type::I64 && self != Width::I64
    }

    /// The lowest and highest integer that a load gives.
    pub fn limits(self) -> (i64, i64) {
        let bits = 8 * u32::from(self.bytes());
        match (self.is_narrow_integer(), self.is_signed()) {
            (false, _) => (i64::MIN, i64::MAX),
            (true, true) => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
            (true, false) => (0, (1 << bits) - 1),
        }
    }

    /// For integer widths.
    pub fn wrap(self, value: i64) -> i64 {
        let spare = 64 - 8 * u32::from(self.bytes());
        if self.is_signed() { value << spare >> spare } else { (value.cast_unsigned() << spare >> spare).cast_signed() }
    }
}

impl Access {
    /// Counted from the address operand.
    pub fn bytes(self) -> Range<i64> {
        self.offset.into()..i64::from(self.offset) + i64::from(self.width.bytes())
    }

    /// If both have the same address operand.
    pub fn overlaps(self, other: Access) -> bool {
        self.bytes().start < other.bytes().end && other.bytes().start < self.bytes().end
    }
}

impl Symbol {
    pub fn region(self) -> Region {
        match self {
            Symbol::Slot(slot) => Region::Slot(slot),
            Symbol::Global(global) => Region::Global(global),
            Symbol::Routine(_) => Region::Constant,
        }
    }
}

impl Region {
    pub fn variable(self) -> Option<Symbol> {
        match self {
            Region::Slot(slot) => Some(Symbol::Slot(slot)),
            Region::Global(global) => Some(Symbol::Global(global)),
            Region::Unknown | Region::Header | Region::Elements | Region::Constant => None,
        }
    }
}

impl Binary {
    /// Not the real operations: with two NaNs the order shows.
    pub fn is_commutative(self) -> bool {
        use Binary::*;
        matches!(self, Add | Multiply | MultiplyHigh | MultiplyHighUnsigned | And | Or | Xor)
    }
}

impl Checked {
    pub fn unchecked(self) -> Binary {
        match self {
            Checked::Add | Checked::AddUnsigned => Binary::Add,
            Checked::Subtract | Checked::SubtractUnsigned => Binary::Subtract,
            Checked::Multiply | Checked::MultiplyUnsigned => Binary::Multiply,
        }
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Checked::AddUnsigned | Checked::SubtractUnsigned | Checked::MultiplyUnsigned)
    }
}

impl Comparison {
    /// Whether it holds of two values that are ordered so, in its own kind of order.
    pub fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Comparison::Equal => ordering.is_eq(),
            Comparison::NotEqual => ordering.is_ne(),
            Comparison::Less | Comparison::Below => ordering.is_lt(),
            Comparison::LessOrEqual | Comparison::BelowOrEqual => ordering.is_le(),
            Comparison::Greater | Comparison::Above => ordering.is_gt(),
            Comparison::GreaterOrEqual | Comparison::AboveOrEqual => ordering.is_ge(),
        }
    }
}

impl Operation {
    /// That of a load or a store.
    #[inline]
    pub fn access(&self) -> Option<Access> {
        if let Operation::Load(access) | Operation::Store(access) = self { Some(*access) } else { None }
    }
}
