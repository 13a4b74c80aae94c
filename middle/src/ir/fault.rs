//! Why a check stops the program.

/// A failed check calls the program's fault routine with this number and up to three values.
/// The library words the message and picks the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// Values: index, low bound, high bound.
    Index = 1,
    /// Values: value, low bound, high bound.
    Range = 2,
    /// Values: the two operands, for this fault and the next two.
    AddOverflow = 3,
    SubtractOverflow = 4,
    MultiplyOverflow = 5,
    /// Negation, `Abs` or division of the lowest integer.
    Overflow = 6,
    DivisionByZero = 7,
    /// Value: the divisor of the standard's `mod`.
    NegativeModulus = 8,
    Nil = 9,
    /// A nil check that the hardware would make. It is kept only in programs that can catch the error.
    NilIfCaught = 10,
    /// Raised by the engines, never by a check. Value: the address.
    BadAddress = 11,
    /// Raised by the engines, and by recursion that has become a loop.
    StackOverflow = 12,
    /// Value: the selector that has no label.
    CaseLabel = 13,
    RealDivisionByZero = 14,
    NegativeRoot = 15,
    /// `Trunc` or `Round` of a real that no integer can hold.
    RealToInteger = 16,
    /// Value: the width.
    FieldWidth = 17,
    /// Zero over zero, which is an invalid operation rather than a division by zero.
    RealZeroOverZero = 18,
}
