//! Expressions. A *byte string* is a `Char`, a short or long string, a `PChar` or an array of `Char`.

use std::rc::Rc;

use super::{FieldId, Initial, RoutineId, Statement, StructureId, TypeId, VariableId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub ty: TypeId,
    pub span: Span,
}

/// A constant. Its expression's type says how it is stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Of an ordinal or a pointer; the stored integer of a `Comp` or `Currency`.
    Integer(i128),
    Real(f64),
    /// Of a byte string but `Char`. An array is filled up with zeros.
    Text(Rc<[u8]>),
    /// Of a `UnicodeString`, a `PWideChar` or an array of `WideChar`.
    WideText(Rc<[u16]>),
    /// Member n is bit `n mod 64` of word `n div 64`, whatever the type's layout.
    Set(Rc<[u64; 4]>),
    /// All bytes zero, in any type: `nil` and `Default(T)`.
    Zero,
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    Constant(Value),
    /// A constant dynamic array of that length.
    Table(u64, Rc<Initial>),
    Variable(VariableId),
    /// Within the value of an assignment: what the target holds. The target's address is worked out once.
    Target,
    /// Of a record, or through a class reference.
    Field(Box<Expression>, FieldId),
    /// Of any array, string or pointer. The index keeps its own ordinal type.
    Index(Box<[Expression; 2]>),
    Dereference(Box<Expression>),
    /// `f^` of a file.
    Buffer(Box<Expression>),
    /// Of a place.
    Address(Box<Expression>),
    /// A routine or a bound method as a value of a procedural type, or only its address as a `Pointer`.
    Routine(Box<Callee>),
    ClassReference(StructureId),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// Of two ordinals (as unsigned if either is a `QWord`), reals of one type, references, procedural values of
    /// one type, sets of one layout, `UnicodeString`s, or any two byte strings. Where the dialect has the standard's
    /// strings a character array counts whole; elsewhere one that starts at 0 ends at its first #0.
    Compare(Comparison, Box<[Expression; 2]>),
    /// Byte strings to a `ShortString` or `AnsiString`; `UnicodeString`s to one; dynamic arrays of one type to one.
    Concatenate(Vec<Expression>),
    /// Single members and ranges, in their own ordinal types. One outside the set's layout is a range error.
    Set(Vec<(Expression, Option<Expression>)>),
    /// (ordinal, set); false for any value outside the set.
    In(Box<[Expression; 2]>),
    /// Whether the ordinal is one of these members or in one of these ranges, of any size.
    InList(Box<Expression>, Vec<(Expression, Option<Expression>)>),
    /// The elements of an open, dynamic or fixed array, in its element type.
    Array(Vec<Expression>),
    /// (array or pointer, first index, last index) as an open array.
    Slice(Box<[Expression; 3]>),
    /// A `TVarRec` with that `VType`. Reals, 64-bit integers and short strings go in by address.
    Tagged(u8, Box<Expression>),
    /// The same value in another form:
    /// - ordinal to ordinal: checked under `{$R+}`, else wrapped; to or from a C Boolean by its truth;
    /// - among integers and all kinds of real, rounding to a `Comp` or `Currency`;
    /// - among byte strings, `WideChar`, `PWideChar`, arrays of `WideChar` and `UnicodeString`; a long string as
    ///   a pointer to characters is never nil;
    /// - set to set, checked under `{$R+}`;
    /// - instance to its class reference, or to an interface that its class lists or inherits;
    /// - procedural value to one with a static link; fixed array to dynamic array.
    Convert(Box<Expression>),
    /// Among ordinals and what is held in one word (pointers, references, long strings, dynamic arrays, plain
    /// routines, `Comp`, `Currency`): the bits, extended or cut, with no check and no reference taken.
    Cast(Box<Expression>),
    /// The same memory seen as another type, which is no larger unless the operand is a place.
    /// It is a place if the operand is.
    Reinterpret(Box<Expression>),
    /// (instance or interface, class reference)
    Is(Box<[Expression; 2]>),
    /// (instance or interface, class reference)
    As(Box<[Expression; 2]>),
    /// Whether the instance or interface has that interface.
    Supports(Box<Expression>, StructureId),
    /// `as` an interface: this expression's type.
    AsInterface(Box<Expression>),
    /// An argument has its parameter's type, with these exceptions. One for a `var`, `out` or untyped parameter is
    /// a place (for an untyped `const`, any value). One for an open or conformant array is any array that fits.
    Call(Box<Callee>, Vec<Expression>),
    Builtin(Builtin, Vec<Expression>),
    /// `value:width:decimals` in `Write` and its kin.
    Formatted(Vec<Expression>),
    /// Runs the statements, then gives the value.
    Sequence(Vec<Statement>, Box<Expression>),
}

#[derive(Clone, Debug)]
pub enum Callee {
    Routine(RoutineId),
    /// The receiver of a class method is a class reference. Unless it is inherited, a call of a class's destructor
    /// also frees the instance, and a call of an object's constructor sets its method table.
    Method {
        routine: RoutineId,
        receiver: Expression,
        dispatch: Dispatch,
    },
    /// Makes an instance of the class, runs the constructor on it and gives it.
    Construct {
        routine: RoutineId,
        class: Expression,
        dispatch: Dispatch,
    },
    /// Of a procedural type.
    Value(Expression),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    /// Through the method table of the instance, class or interface.
    Virtual,
    Inherited,
}

/// On integers the result is an `Int64` or `QWord`, checked under `{$Q+}`; on reals it has the operand's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Abs,
    Square,
    SquareRoot,
    /// Of a Boolean, or of the bits of an integer in the result's type.
    Not,
    /// Real to `Int64`, like the next two.
    Truncate,
    RoundHalfToEven,
    RoundHalfAway,
}

/// Integer operands keep their own types. Arithmetic on them gives an `Int64` or a `QWord`, which says whether it is
/// signed, and is checked under `{$Q+}`. Real operands have the result's type, and sets its layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    /// Also the union of sets.
    Add,
    /// Also the difference of sets.
    Subtract,
    /// Also the intersection of sets.
    Multiply,
    /// `div`, or `/` of reals.
    Divide,
    /// `mod` with the dividend's sign.
    Remainder,
    /// The standard's `mod`: never negative, and an error for a divisor below 1.
    Modulo,
    /// These three evaluate both operands, integer or Boolean. The result is wrapped to its type.
    And,
    Or,
    /// Also the symmetric difference of sets.
    Xor,
    AndThen,
    OrElse,
    /// These two work in the 32 or 64 bits of the result's type, mask the count and bring in zeros.
    ShiftLeft,
    ShiftRight,
    /// (pointer, integer): the address that many times the size further on.
    Offset {
        size: i64,
    },
    /// (pointer, pointer): how many times the size lies between them.
    Distance {
        size: i64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    /// Also a subset.
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// The built-in routines that are more than arithmetic. A file argument is always written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    /// (text, items...) where an item is an ordinal, real or string of any kind, or a `Formatted` one;
    /// (typed file, values of its element type...)
    Write,
    WriteLine,
    /// (text, places of ordinal, real, string or character array type...); (typed file, places of its element type...)
    Read,
    ReadLine,
    /// (string place, items...): `Str` and `WriteStr`.
    WriteString,
    /// (`AnsiString`, places...)
    ReadString,
    /// (byte string, ordinal or real place), and gives the position of the error, or 0.
    Val,
    /// (file) or (untyped file, record size), like the next one.
    Reset,
    Rewrite,
    /// (file), like the next four.
    Eof,
    Eoln,
    Get,
    Put,
    Page,
    /// (destination place, source place, count): copies that many elements, starting with these two.
    CopyElements,
    /// (the index of each variant that is named...) gives a pointer of this expression's type to a new, initialised
    /// variable.
    New,
    /// (pointer, the index of each variant that is named...)
    Dispose,
    /// (string, `PChar` or array whose length is known only at run time)
    Length,
    /// (open or conformant array, or object with a method table) gives its bytes.
    SizeOf,
    /// (string place, length) or (dynamic array place, a length for each of its first dimensions...)
    SetLength,
    /// (byte string, `UnicodeString`, or dynamic or open array; start; count)
    Copy,
    /// (source, string or dynamic array place, index). The source is a byte string, or of the place's type.
    Insert,
    /// (string or dynamic array place, index, count)
    Delete,
    /// (set place, member), like the next one.
    Include,
    Exclude,
    /// (condition) or (condition, `AnsiString`); only where assertions are on.
    Assert,
    /// (place) or (place, count), like the next one.
    Initialize,
    Finalize,
    /// () gives the address of that type's description.
    TypeInfo(TypeId),
    /// (place of an object type) gives the address of its method table.
    MethodTable,
}
