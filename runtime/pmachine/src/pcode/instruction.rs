//! The instruction set. This one table feeds the printer, the reader, the verifier and the reference page.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub opcode: Opcode,
    /// As many as the opcode has fields; the rest are 0.
    pub operands: [i64; 2],
}

/// What an operand of an instruction stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Integer,
    /// The bits of a real.
    Real,
    Offset,
    /// A number that is not negative and fits in 32 bits.
    Count,
    /// The bytes in a set: at most `MAX_SET_SIZE`.
    SetSize,
    /// A truth value: whether a routine gives a result.
    Results,
    Temporary,
    Label,
    Routine,
    Global,
    Source,
    /// An index into `Primitive::ALL`.
    Primitive,
    /// An index into `Width::ALL`.
    Width,
    /// The index in `Opcode::ALL` of a comparison of integers.
    Relation,
    Fault,
}

impl Field {
    /// Whether text may leave it out when it is 0.
    pub fn is_optional(self) -> bool {
        matches!(self, Field::Offset | Field::Source)
    }
}

/// The form of a value in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Width {
    pub const ALL: [Width; 9] =
        [Width::I8, Width::U8, Width::I16, Width::U16, Width::I32, Width::U32, Width::I64, Width::F32, Width::F64];

    pub fn bytes(self) -> u32 {
        [1, 1, 2, 2, 4, 4, 8, 4, 8][self as usize]
    }

    pub fn is_real(self) -> bool {
        matches!(self, Width::F32 | Width::F64)
    }

    pub fn name(self) -> &'static str {
        ["i8", "u8", "i16", "u16", "i32", "u32", "i64", "f32", "f64"][self as usize]
    }
}

/// The faults that the machine finds by itself, by the numbers that the fault hook gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    AddOverflow = 3,
    SubtractOverflow = 4,
    MultiplyOverflow = 5,
    DivisionByZero = 7,
    BadAddress = 11,
    StackOverflow = 12,
}

/// One row of the table.
pub struct Description {
    pub mnemonic: &'static str,
    pub fields: &'static [Field],
    /// The values that it pops, the top one last. A call also pops its arguments, which lie below these.
    pub pops: &'static [&'static str],
    /// A call also pushes its result, if it has one.
    pub pushes: usize,
    pub meaning: &'static str,
}

macro_rules! instructions {
    ($($name:ident $mnemonic:literal [$($field:ident)*] ($($pop:ident)*) $pushes:literal $meaning:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Opcode {
            $(#[doc = $meaning] $name,)*
        }

        impl Opcode {
            pub const ALL: &[Opcode] = &[$(Opcode::$name),*];
        }

        static DESCRIPTIONS: &[Description] = &[$(Description {
            mnemonic: $mnemonic,
            fields: &[$(Field::$field),*],
            pops: &[$(stringify!($pop)),*],
            pushes: $pushes,
            meaning: $meaning,
        }),*];
    };
}

instructions! {
    Label "lab" [Label] () 0 "Places the label. It is written `name:`.";
    Line "loc" [Count Source] () 0 "The text that follows comes from this line of that source.";
    Handler "hnd" [Label] () 0 "A raise in the text that follows goes to the label.";
    NoHandler "nhd" [] () 0 "A raise in the text that follows leaves the routine.";

    Constant "ldc" [Integer] () 1 "The integer.";
    RealConstant "ldr" [Real] () 1 "The real.";
    LoadTemporary "lod" [Temporary] () 1 "The value of the temporary.";
    StoreTemporary "str" [Temporary] (a) 0 "Sets the temporary to a.";
    Discard "dmp" [] (a) 0 "Drops a.";
    FrameAddress "lda" [Count] () 1 "MP plus the count: an address in the routine's frame.";
    GlobalAddress "lao" [Global Offset] () 1 "The address of the global, plus the offset.";
    RoutineValue "lpa" [Routine] () 1 "The routine as a value, which is never 0.";
    Load "ind" [Width Offset] (address) 1 "The value in the store at address + offset.";
    Store "sto" [Width Offset] (address a) 0 "Stores a at address + offset.";

    Add "adi" [] (a b) 1 "a + b, wrapping.";
    Subtract "sbi" [] (a b) 1 "a - b, wrapping.";
    Multiply "mpi" [] (a b) 1 "a * b, wrapping.";
    Negate "ngi" [] (a) 1 "-a, wrapping.";
    AddChecked "adv" [] (a b) 1 "a + b; fault 3 on overflow.";
    SubtractChecked "sbv" [] (a b) 1 "a - b; fault 4 on overflow.";
    MultiplyChecked "mpv" [] (a b) 1 "a * b; fault 5 on overflow.";
    AddCheckedUnsigned "advu" [] (a b) 1 "Unsigned a + b; fault 3 on overflow.";
    SubtractCheckedUnsigned "sbvu" [] (a b) 1 "Unsigned a - b; fault 4 on overflow.";
    MultiplyCheckedUnsigned "mpvu" [] (a b) 1 "Unsigned a * b; fault 5 on overflow.";
    MultiplyHigh "mph" [] (a b) 1 "The high 64 bits of a * b.";
    MultiplyHighUnsigned "mphu" [] (a b) 1 "The high 64 bits of unsigned a * b.";
    Divide "dvi" [] (a b) 1 "a div b, towards 0; fault 7 if b is 0.";
    Remainder "rmi" [] (a b) 1 "The remainder of `dvi`, with the sign of a.";
    DivideUnsigned "dviu" [] (a b) 1 "Unsigned a div b; fault 7 if b is 0.";
    RemainderUnsigned "rmiu" [] (a b) 1 "The remainder of `dviu`.";
    Wrap "wrp" [Width] (a) 1 "What a becomes when it is stored in that width and loaded again.";

    And "and" [] (a b) 1 "The bits that are in both a and b.";
    Or "ior" [] (a b) 1 "The bits that are in a or b.";
    Xor "xor" [] (a b) 1 "The bits that are in just one of a and b.";
    Complement "com" [] (a) 1 "a with every bit inverted.";
    ShiftLeft "shl" [] (a b) 1 "a shifted left by b mod 64 bits.";
    ShiftRight "shr" [] (a b) 1 "a shifted right by b mod 64 bits, keeping its sign.";
    ShiftRightUnsigned "shru" [] (a b) 1 "a shifted right by b mod 64 bits, filling with zeros.";
    RotateLeft "rol" [] (a b) 1 "a rotated left by b mod 64 bits.";
    LeadingZeros "clz" [] (a) 1 "The number of zeros above the highest bit of a.";
    TrailingZeros "ctz" [] (a) 1 "The number of zeros below the lowest bit of a.";
    CountOnes "cnt" [] (a) 1 "The number of bits in a.";
    SwapBytes "swb" [] (a) 1 "a with its eight bytes reversed.";

    RealAdd "adr" [] (x y) 1 "x + y.";
    RealSubtract "sbr" [] (x y) 1 "x - y.";
    RealMultiply "mpr" [] (x y) 1 "x * y.";
    RealDivide "dvr" [] (x y) 1 "x / y.";
    RealNegate "ngr" [] (x) 1 "-x.";
    RealAbs "abr" [] (x) 1 "The magnitude of x.";
    SquareRoot "sqt" [] (x) 1 "The square root of x.";
    Nearest "rnd" [] (x) 1 "The whole real nearest to x; halves go to the even one.";
    Floor "flr" [] (x) 1 "The greatest whole real that is not above x.";
    Float "flt" [] (a) 1 "The real nearest to a.";
    FloatUnsigned "fltu" [] (a) 1 "The real nearest to unsigned a.";
    FloatSingle "fls" [] (a) 1 "The 32-bit real nearest to a.";
    FloatSingleUnsigned "flsu" [] (a) 1 "The 32-bit real nearest to unsigned a.";
    BitsToSingle "bts" [] (a) 1 "The 32-bit real with the low bits of a.";
    Truncate "trc" [] (x) 1 "x as an integer, towards 0. It saturates, and gives 0 for a NaN.";
    SingleToBits "stb" [] (x) 1 "The bits of x as a 32-bit real.";

    Equal "equi" [] (a b) 1 "a = b.";
    NotEqual "neqi" [] (a b) 1 "a <> b.";
    Less "lesi" [] (a b) 1 "a < b.";
    LessOrEqual "leqi" [] (a b) 1 "a <= b.";
    Greater "grti" [] (a b) 1 "a > b.";
    GreaterOrEqual "geqi" [] (a b) 1 "a >= b.";
    Below "lesu" [] (a b) 1 "Unsigned a < b.";
    BelowOrEqual "lequ" [] (a b) 1 "Unsigned a <= b.";
    Above "grtu" [] (a b) 1 "Unsigned a > b.";
    AboveOrEqual "gequ" [] (a b) 1 "Unsigned a >= b.";
    RealEqual "equr" [] (x y) 1 "x = y.";
    RealNotEqual "neqr" [] (x y) 1 "x <> y: the one comparison that holds for a NaN.";
    RealLess "lesr" [] (x y) 1 "x < y.";
    RealLessOrEqual "leqr" [] (x y) 1 "x <= y.";
    RealGreater "grtr" [] (x y) 1 "x > y.";
    RealGreaterOrEqual "geqr" [] (x y) 1 "x >= y.";
    Select "sel" [] (condition a b) 1 "a, unless the condition is 0; then b.";
    CheckRange "chk" [Fault] (a low high) 0 "The fault, with these values, unless low <= a <= high.";
    Require "req" [Relation Fault] (a b) 0 "The fault, with these values, unless a and b are in that relation.";

    Move "mov" [] (to from count) 0 "Copies count bytes, which may overlap.";
    Fill "fil" [] (to byte count) 0 "Stores count copies of the byte.";
    CompareBytes "cmp" [] (a b count) 1 "-1, 0 or 1, by the first of count bytes at a and b that differ.";
    Search "scn" [] (address byte count) 1 "The index of the first such byte among count, or -1.";
    Union "uni" [SetSize] (to a b) 0 "Stores the union of the sets of that many bytes at a and b.";
    Intersection "int" [SetSize] (to a b) 0 "Stores their intersection.";
    Difference "dif" [SetSize] (to a b) 0 "Stores the members of a that are not in b.";
    SymmetricDifference "sdf" [SetSize] (to a b) 0 "Stores the members of just one of them.";
    SetEqual "equs" [SetSize] (a b) 1 "Whether the sets of that many bytes at a and b are equal.";
    Subset "leqs" [SetSize] (a b) 1 "Whether every member of a is in b.";

    Jump "ujp" [Label] () 0 "Goes to the label.";
    JumpIfFalse "fjp" [Label] (condition) 0 "Goes to the label if the condition is 0.";
    JumpIfTrue "tjp" [Label] (condition) 0 "Goes to the label unless the condition is 0.";
    Switch "xjp" [Count] (a) 0 "Count + 1 `ujp`s follow. Takes number a, from 0, or the last if there is none such.";
    Call "cup" [Routine] () 0 "Calls the routine.";
    CallIndirect "cip" [Count Results] (routine) 0 "Calls a routine value with that many arguments and results.";
    CallPrimitive "csp" [Primitive] () 0 "Calls the primitive.";
    TailCall "tup" [Routine] () 0 "Calls the routine in place of this one.";
    TailCallIndirect "tip" [Count] (routine) 0 "Calls a routine value with that many arguments, in place of this one.";
    Return "retp" [] () 0 "Returns.";
    ReturnValue "retf" [] (a) 0 "Returns the result a.";
    Raise "rse" [] () 0 "Goes to the nearest handler, here or in a caller; with none, calls the unwind hook.";
    Trap "trp" [] () 0 "Stops the machine with an error: control was not meant to get here.";
}

impl Opcode {
    pub fn description(self) -> &'static Description {
        &DESCRIPTIONS[self as usize]
    }

    /// Whether it only says something about the text, and takes no step.
    pub fn is_mark(self) -> bool {
        matches!(self, Opcode::Label | Opcode::Line | Opcode::Handler | Opcode::NoHandler)
    }

    /// Whether the instruction after it is out of reach from it.
    pub fn ends_flow(self) -> bool {
        use Opcode::*;
        matches!(self, Jump | TailCall | TailCallIndirect | Return | ReturnValue | Raise | Trap)
    }

    /// Whether it may go elsewhere for good, so that the evaluation stack is empty after it.
    pub fn transfers_control(self) -> bool {
        self.ends_flow() || matches!(self, Opcode::JumpIfFalse | Opcode::JumpIfTrue | Opcode::Switch)
    }

    pub fn takes_reals(self) -> bool {
        self.description().pops.first() == Some(&"x")
    }

    pub fn gives_real(self) -> bool {
        (Opcode::RealAdd..=Opcode::BitsToSingle).contains(&self)
    }

    pub fn calls(self) -> bool {
        matches!(self, Opcode::Call | Opcode::CallIndirect | Opcode::CallPrimitive)
    }

    pub fn compares(self) -> bool {
        (Opcode::Equal..=Opcode::RealGreaterOrEqual).contains(&self)
    }

    pub fn compares_integers(self) -> bool {
        (Opcode::Equal..=Opcode::AboveOrEqual).contains(&self)
    }

    /// The operation that gives the same with its operands exchanged, and cannot fault.
    pub fn mirrored(self) -> Option<Opcode> {
        use Opcode::*;
        match self {
            Add | Multiply | MultiplyHigh | MultiplyHighUnsigned | And | Or | Xor | RealAdd | RealMultiply | Equal
            | NotEqual | RealEqual | RealNotEqual => Some(self),
            _ => self.partner(&[
                (Less, Greater),
                (LessOrEqual, GreaterOrEqual),
                (Below, Above),
                (BelowOrEqual, AboveOrEqual),
                (RealLess, RealGreater),
                (RealLessOrEqual, RealGreaterOrEqual),
            ]),
        }
    }

    /// The comparison that holds when this one does not. Because of NaN, most comparisons of reals have none.
    pub fn negated(self) -> Option<Opcode> {
        use Opcode::*;
        self.partner(&[
            (Equal, NotEqual),
            (Less, GreaterOrEqual),
            (LessOrEqual, Greater),
            (Below, AboveOrEqual),
            (BelowOrEqual, Above),
            (RealEqual, RealNotEqual),
        ])
    }

    fn partner(self, pairs: &[(Opcode, Opcode)]) -> Option<Opcode> {
        pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).find(|pair| pair.0 == self).map(|pair| pair.1)
    }
}

impl Instruction {
    pub fn new(opcode: Opcode, given: &[i64]) -> Instruction {
        let mut operands = [0; 2];
        operands[..given.len()].copy_from_slice(given);
        Instruction { opcode, operands }
    }

    /// The label that it places or names.
    pub fn label(self) -> Option<usize> {
        (self.opcode.description().fields == [Field::Label]).then_some(self.operands[0] as usize)
    }

    /// The operands that the opcode has, each with its meaning.
    pub fn fields(self) -> impl Iterator<Item = (Field, i64)> {
        self.opcode.description().fields.iter().copied().zip(self.operands)
    }
}

impl Fault {
    pub const ALL: [Fault; 6] = [
        Fault::AddOverflow,
        Fault::SubtractOverflow,
        Fault::MultiplyOverflow,
        Fault::DivisionByZero,
        Fault::BadAddress,
        Fault::StackOverflow,
    ];
}
