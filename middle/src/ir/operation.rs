//! The operations. TCOL applies them to trees and the quadruples to operands.

use super::{Fault, GlobalId, ImportId, RoutineId, Signature, SlotId};

/// The type of a value in flight. Integers, truth values (0 or 1) and addresses are all `I64`:
/// loads extend and stores truncate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    I64,
    F32,
    F64,
    /// 128 bits. Only the optimiser makes these, for targets that have them.
    Vector,
}

/// The form of a value in memory, in the target's byte order and at any alignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    F32,
    F64,
    Vector,
}

impl Width {
    pub fn bytes(self) -> u8 {
        match self {
            Width::I8 | Width::U8 => 1,
            Width::I16 | Width::U16 => 2,
            Width::I32 | Width::U32 | Width::F32 => 4,
            Width::I64 | Width::F64 => 8,
            Width::Vector => 16,
        }
    }

    pub fn value_type(self) -> Type {
        match self {
            Width::I8 | Width::U8 | Width::I16 | Width::U16 | Width::I32 | Width::U32 | Width::I64 => Type::I64,
            Width::F32 => Type::F32,
            Width::F64 => Type::F64,
            Width::Vector => Type::Vector,
        }
    }

    pub fn is_signed(self) -> bool {
        matches!(self, Width::I8 | Width::I16 | Width::I32 | Width::I64)
    }
}

/// Something with an address. The address of a routine is only good for calling and comparing, and is never 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Slot(SlotId),
    Global(GlobalId),
    Routine(RoutineId),
}

/// A real is held as its bits, so that constants compare and hash exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Integer(i64),
    F32(u32),
    F64(u64),
    Address(Symbol),
}

impl Constant {
    pub fn value_type(self) -> Type {
        match self {
            Constant::Integer(_) | Constant::Address(_) => Type::I64,
            Constant::F32(_) => Type::F32,
            Constant::F64(_) => Type::F64,
        }
    }
}

/// The memory that an access may touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Region {
    /// Anything reached through a pointer: the heap, and every variable whose address escapes.
    Unknown,
    Slot(SlotId),
    Global(GlobalId),
    /// The bookkeeping in front of a string or dynamic array (length, capacity, reference count).
    /// No access to an element or a variable touches it; the library's routines may.
    Header,
    /// The elements of a string or dynamic array: on the heap, apart from any header or named variable.
    Elements,
    /// Memory that never changes once it can be read, such as a method table.
    Constant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub width: Width,
    /// Added to the address operand.
    pub offset: i32,
    pub region: Region,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    /// Inverts every bit.
    Not,
    /// Keeps the low bits of an integer width and extends them again.
    Wrap(Width),
    /// Gives its operand, which is known to be a value of that width. It only informs the optimiser.
    Assume(Width),
    /// 64 for 0, like the next one.
    LeadingZeros,
    TrailingZeros,
    CountOnes,
    SwapBytes,
    /// These five take and give either real type. `Nearest` rounds halves to even.
    RealNegate,
    RealAbs,
    SquareRoot,
    Nearest,
    Floor,
    SignedToReal(Type),
    UnsignedToReal(Type),
    /// Truncates; saturates, and gives 0 for a NaN.
    RealToSigned,
    /// From the other real type to this one.
    RealToReal(Type),
    /// The bits of a real, zero-extended.
    RealToBits,
    BitsToReal(Type),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    /// These three wrap.
    Add,
    Subtract,
    Multiply,
    /// The high half of the 128-bit product.
    MultiplyHigh,
    MultiplyHighUnsigned,
    /// Division truncates. Earlier checks rule out a divisor of 0, and the lowest integer over -1.
    Divide,
    Remainder,
    DivideUnsigned,
    RemainderUnsigned,
    And,
    Or,
    Xor,
    /// Shift counts are taken modulo 64.
    ShiftLeft,
    ShiftRight,
    ShiftRightUnsigned,
    RotateLeft,
    /// IEEE 754 arithmetic on two reals of one type.
    RealAdd,
    RealSubtract,
    RealMultiply,
    RealDivide,
}

/// Arithmetic that faults when the exact result does not fit in 64 bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Checked {
    Add,
    Subtract,
    Multiply,
    AddUnsigned,
    SubtractUnsigned,
    MultiplyUnsigned,
}

/// The first six also compare two reals of one type; with a NaN only `NotEqual` holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Below,
    BelowOrEqual,
    Above,
    AboveOrEqual,
}

impl Comparison {
    /// What holds with the operands exchanged.
    pub fn swapped(self) -> Comparison {
        match self {
            Comparison::Equal | Comparison::NotEqual => self,
            Comparison::Less => Comparison::Greater,
            Comparison::LessOrEqual => Comparison::GreaterOrEqual,
            Comparison::Greater => Comparison::Less,
            Comparison::GreaterOrEqual => Comparison::LessOrEqual,
            Comparison::Below => Comparison::Above,
            Comparison::BelowOrEqual => Comparison::AboveOrEqual,
            Comparison::Above => Comparison::Below,
            Comparison::AboveOrEqual => Comparison::BelowOrEqual,
        }
    }

    /// What holds of two integers when this does not. Reals have no such opposite, because of NaN.
    pub fn negated(self) -> Comparison {
        match self {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::Less => Comparison::GreaterOrEqual,
            Comparison::LessOrEqual => Comparison::Greater,
            Comparison::Greater => Comparison::LessOrEqual,
            Comparison::GreaterOrEqual => Comparison::Less,
            Comparison::Below => Comparison::AboveOrEqual,
            Comparison::BelowOrEqual => Comparison::Above,
            Comparison::Above => Comparison::BelowOrEqual,
            Comparison::AboveOrEqual => Comparison::Below,
        }
    }

    pub fn is_unsigned(self) -> bool {
        matches!(self, Comparison::Below | Comparison::BelowOrEqual | Comparison::Above | Comparison::AboveOrEqual)
    }
}

/// Operations on runs of bytes. A count is never negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlockOperation {
    /// (destination, source, count); the two may overlap.
    Move,
    /// (destination, byte, count)
    Fill,
    /// (a, b, count) gives -1, 0 or 1 by the first unsigned bytes that differ.
    Compare,
    /// (address, byte, count) gives the index of the first such byte, or -1.
    Search,
}

/// Operations on bit sets in memory. Operands are the same set or do not overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SetOperation {
    /// (destination, a, b), for this one and the next three.
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
    /// (a, b) gives a truth value, for this one and the next.
    Equal,
    Subset,
}

/// Operations on each lane of a vector. The lanes' width says whether they are signed, unsigned or real.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum VectorOperation {
    /// (scalar) gives it in every lane.
    Splat,
    /// (vector) gives that lane, counted from the lowest address and extended as a load would.
    Extract(u8),
    /// (a, b), for this one and all down to `Compare`. Integer lanes wrap.
    Add,
    Subtract,
    /// Not for lanes of 8 bits.
    Multiply,
    /// For real lanes only.
    Divide,
    And,
    Or,
    Xor,
    /// a and not b.
    AndNot,
    /// These two are for integer lanes only.
    Minimum,
    Maximum,
    /// Gives all ones in the lanes where it holds. The comparison says whether integers are signed.
    Compare(Comparison),
    /// (mask, a, b) takes each bit from a where the mask has a one.
    Select,
    /// (vector) gives 1 if any bit is set, else 0.
    AnyTrue,
    /// (vector) gives two 64-bit lanes that add up to the sum of its integer lanes.
    WideSum,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Callee {
    Routine(RoutineId),
    Import(ImportId),
    /// The first argument is the routine's address.
    Indirect(Box<Signature>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// (a)
    Copy,
    /// (a)
    Unary(Unary),
    /// (a, b)
    Binary(Binary),
    /// (a, b)
    Checked(Checked),
    /// (a, b) gives 0 or 1.
    Compare(Comparison),
    /// (condition, a, b) gives a unless the condition is 0.
    Select,
    /// (address)
    Load(Access),
    /// (address, value)
    Store(Access),
    Block(BlockOperation),
    /// On sets of that many bytes.
    Set(SetOperation, u8),
    /// On lanes of that width. Never in TCOL, nor for the P-machine.
    Vector(VectorOperation, Width),
    /// (a, b) faults, with those values, unless the two integers compare so.
    Check(Comparison, Fault),
    /// (value, low, high) faults, with those values, unless low <= value <= high as signed integers.
    /// `high` is at least `low - 1`.
    CheckRange(Fault),
    /// (arguments...)
    Call(Callee),
}
