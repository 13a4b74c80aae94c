//! One row of facts for each operation: its name, the types that it takes and gives, and its effect.
//! The printers, the reader, the verifiers and the optimiser all go by this table.

use std::fmt;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{
    Access, Binary, BlockOperation, Callee, Checked, Comparison, Fault, Operation, Program, Region, SetOperation,
    Spelled, Type, Unary, VectorOperation, Width,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Depends on its operands alone, and is harmless wherever it runs.
    Pure,
    /// Depends on its operands alone, but must stay behind the checks on them.
    Guarded,
    /// Depends on its operands alone, and may fault.
    Faults,
    Reads,
    /// May read as well.
    Writes,
    Calls,
}

/// What an operand or a result may be. All the `Any` and `Real` of one operation are the same type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shape {
    Is(Type),
    Real,
    Any,
    /// The type of a value of the operation's width.
    OfWidth,
}

struct Facts {
    name: &'static str,
    operands: &'static [Shape],
    result: Option<Shape>,
    effect: Effect,
}

const INTEGER: Shape = Shape::Is(Type::I64);
const VECTOR: Shape = Shape::Is(Type::Vector);

#[inline]
const fn gives(name: &'static str, operands: &'static [Shape], result: Shape, effect: Effect) -> Facts {
    Facts { name, operands, result: Some(result), effect }
}

#[inline]
const fn does(name: &'static str, operands: &'static [Shape], effect: Effect) -> Facts {
    Facts { name, operands, result: None, effect }
}

#[inline]
fn unary_facts(operation: Unary) -> Facts {
    let integer = |name| gives(name, &[INTEGER], INTEGER, Effect::Pure);
    let real = |name| gives(name, &[Shape::Real], Shape::Real, Effect::Pure);
    match operation {
        Unary::Negate => integer("negate"),
        Unary::Not => integer("not"),
        Unary::Wrap(_) => integer("wrap"),
        Unary::Assume(_) => integer("assume"),
        Unary::LeadingZeros => integer("leading_zeros"),
        Unary::TrailingZeros => integer("trailing_zeros"),
        Unary::CountOnes => integer("count_ones"),
        Unary::SwapBytes => integer("swap_bytes"),
        Unary::RealNegate => real("real_negate"),
        Unary::RealAbs => real("real_abs"),
        Unary::SquareRoot => real("square_root"),
        Unary::Nearest => real("nearest"),
        Unary::Floor => real("floor"),
        Unary::SignedToReal(to) => gives("signed_to_real", &[INTEGER], Shape::Is(to), Effect::Pure),
        Unary::UnsignedToReal(to) => gives("unsigned_to_real", &[INTEGER], Shape::Is(to), Effect::Pure),
        Unary::RealToSigned => gives("real_to_signed", &[Shape::Real], INTEGER, Effect::Pure),
        Unary::RealToReal(Type::F32) => {
            gives("real_to_real", &[Shape::Is(Type::F64)], Shape::Is(Type::F32), Effect::Pure)
        }
        Unary::RealToReal(to) => gives("real_to_real", &[Shape::Is(Type::F32)], Shape::Is(to), Effect::Pure),
        Unary::RealToBits => gives("real_to_bits", &[Shape::Real], INTEGER, Effect::Pure),
        Unary::BitsToReal(to) => gives("bits_to_real", &[INTEGER], Shape::Is(to), Effect::Pure),
    }
}

#[inline]
fn binary_facts(operation: Binary) -> Facts {
    let integer = |name| gives(name, &[INTEGER; 2], INTEGER, Effect::Pure);
    let division = |name| gives(name, &[INTEGER; 2], INTEGER, Effect::Guarded);
    let real = |name| gives(name, &[Shape::Real; 2], Shape::Real, Effect::Pure);
    match operation {
        Binary::Add => integer("add"),
        Binary::Subtract => integer("subtract"),
        Binary::Multiply => integer("multiply"),
        Binary::MultiplyHigh => integer("multiply_high"),
        Binary::MultiplyHighUnsigned => integer("multiply_high_unsigned"),
        Binary::Divide => division("divide"),
        Binary::Remainder => division("remainder"),
        Binary::DivideUnsigned => division("divide_unsigned"),
        Binary::RemainderUnsigned => division("remainder_unsigned"),
        Binary::And => integer("and"),
        Binary::Or => integer("or"),
        Binary::Xor => integer("xor"),
        Binary::ShiftLeft => integer("shift_left"),
        Binary::ShiftRight => integer("shift_right"),
        Binary::ShiftRightUnsigned => integer("shift_right_unsigned"),
        Binary::RotateLeft => integer("rotate_left"),
        Binary::RealAdd => real("real_add"),
        Binary::RealSubtract => real("real_subtract"),
        Binary::RealMultiply => real("real_multiply"),
        Binary::RealDivide => real("real_divide"),
    }
}

#[inline]
fn checked_facts(operation: Checked) -> Facts {
    let name = match operation {
        Checked::Add => "checked_add",
        Checked::Subtract => "checked_subtract",
        Checked::Multiply => "checked_multiply",
        Checked::AddUnsigned => "checked_add_unsigned",
        Checked::SubtractUnsigned => "checked_subtract_unsigned",
        Checked::MultiplyUnsigned => "checked_multiply_unsigned",
    };
    gives(name, &[INTEGER; 2], INTEGER, Effect::Faults)
}

#[inline]
fn block_facts(operation: BlockOperation) -> Facts {
    match operation {
        BlockOperation::Move => does("move", &[INTEGER; 3], Effect::Writes),
        BlockOperation::Fill => does("fill", &[INTEGER; 3], Effect::Writes),
        BlockOperation::Compare => gives("compare", &[INTEGER; 3], INTEGER, Effect::Reads),
        BlockOperation::Search => gives("search", &[INTEGER; 3], INTEGER, Effect::Reads),
    }
}

#[inline]
fn set_facts(operation: SetOperation) -> Facts {
    let combines = |name| does(name, &[INTEGER; 3], Effect::Writes);
    let compares = |name| gives(name, &[INTEGER; 2], INTEGER, Effect::Reads);
    match operation {
        SetOperation::Union => combines("set_union"),
        SetOperation::Intersection => combines("set_intersection"),
        SetOperation::Difference => combines("set_difference"),
        SetOperation::SymmetricDifference => combines("set_symmetric_difference"),
        SetOperation::Equal => compares("set_equal"),
        SetOperation::Subset => compares("set_subset"),
    }
}

#[inline]
fn vector_facts(operation: VectorOperation) -> Facts {
    let binary = |name| gives(name, &[VECTOR; 2], VECTOR, Effect::Pure);
    match operation {
        VectorOperation::Splat => gives("vector_splat", &[Shape::OfWidth], VECTOR, Effect::Pure),
        VectorOperation::Extract(_) => gives("vector_extract", &[VECTOR], Shape::OfWidth, Effect::Pure),
        VectorOperation::Add => binary("vector_add"),
        VectorOperation::Subtract => binary("vector_subtract"),
        VectorOperation::Multiply => binary("vector_multiply"),
        VectorOperation::Divide => binary("vector_divide"),
        VectorOperation::And => binary("vector_and"),
        VectorOperation::Or => binary("vector_or"),
        VectorOperation::Xor => binary("vector_xor"),
        VectorOperation::AndNot => binary("vector_and_not"),
        VectorOperation::Minimum => binary("vector_minimum"),
        VectorOperation::Maximum => binary("vector_maximum"),
        VectorOperation::Compare(_) => binary("vector_test"),
        VectorOperation::Select => gives("vector_select", &[VECTOR; 3], VECTOR, Effect::Pure),
        VectorOperation::WideSum => gives("vector_wide_sum", &[VECTOR], VECTOR, Effect::Pure),
        VectorOperation::AnyTrue => gives("vector_any_true", &[VECTOR], INTEGER, Effect::Pure),
    }
}

impl Operation {
    #[inline(always)]
    fn facts(&self) -> Facts {
        match self {
            Operation::Copy => gives("copy", &[Shape::Any], Shape::Any, Effect::Pure),
            Operation::Unary(operation) => unary_facts(*operation),
            Operation::Binary(operation) => binary_facts(*operation),
            Operation::Checked(operation) => checked_facts(*operation),
            Operation::Compare(test) if test.is_unsigned() => gives("test", &[INTEGER; 2], INTEGER, Effect::Pure),
            Operation::Compare(_) => gives("test", &[Shape::Any; 2], INTEGER, Effect::Pure),
            Operation::Select => gives("select", &[INTEGER, Shape::Any, Shape::Any], Shape::Any, Effect::Pure),
            Operation::Load(_) => gives("load", &[INTEGER], Shape::OfWidth, Effect::Reads),
            Operation::Store(_) => does("store", &[INTEGER, Shape::OfWidth], Effect::Writes),
            Operation::Block(operation) => block_facts(*operation),
            Operation::Set(operation, _) => set_facts(*operation),
            Operation::Vector(operation, _) => vector_facts(*operation),
            Operation::Check(..) => does("check", &[INTEGER; 2], Effect::Faults),
            Operation::CheckRange(_) => does("check_range", &[INTEGER; 3], Effect::Faults),
            Operation::Call(_) => does("call", &[], Effect::Calls),
        }
    }

    #[inline]
    pub fn effect(&self) -> Effect {
        self.facts().effect
    }

    /// Whether it may go to its block's handler.
    #[inline]
    pub fn may_raise(&self) -> bool {
        matches!(self.effect(), Effect::Faults | Effect::Calls)
    }

    fn width(&self) -> Option<Width> {
        match self {
            Operation::Load(access) | Operation::Store(access) => Some(access.width),
            Operation::Unary(Unary::Wrap(width) | Unary::Assume(width)) | Operation::Vector(_, width) => Some(*width),
            _ => None,
        }
    }

    /// The type that it gives, from those of its operands. A call's comes from its signature instead.
    pub fn result_type(&self, operand_type: impl Fn(usize) -> Type) -> Option<Type> {
        let facts = self.facts();
        match facts.result? {
            Shape::Is(known) => Some(known),
            Shape::OfWidth => self.width().map(Width::value_type),
            Shape::Real | Shape::Any => Some(operand_type(facts.operands.len() - 1)),
        }
    }

    /// The operation that prints as `text`, with neither offset nor region if it is an access. Not a call.
    pub fn named(text: &str) -> Option<Operation> {
        static BY_NAME: LazyLock<FxHashMap<String, Operation>> =
            LazyLock::new(|| qualified_operations().map(|operation| (operation.to_string(), operation)).collect());
        let plain = plain_operations().find(|operation| operation.facts().name == text);
        plain.or_else(|| BY_NAME.get(text).cloned())
    }
}

impl<Code> Program<Code> {
    /// The type that an operation gives for operands of these types, or why it cannot take them.
    pub fn check_types(&self, operation: &Operation, operands: &[Type]) -> Result<Option<Type>, String> {
        let (fits, result) = if let Operation::Call(callee) = operation {
            let signature = self.signature(callee);
            let address: &[Type] = if matches!(callee, Callee::Indirect(_)) { &[Type::I64] } else { &[] };
            (address.iter().chain(&signature.parameters).eq(operands), signature.result)
        } else {
            let shapes = operation.facts().operands;
            let fits = shapes.len() == operands.len()
                && shapes.iter().zip(operands).all(|(shape, &actual)| match shape {
                    Shape::Is(wanted) => actual == *wanted,
                    Shape::Real => matches!(actual, Type::F32 | Type::F64) && operands.last() == Some(&actual),
                    Shape::Any => operands.last() == Some(&actual),
                    Shape::OfWidth => operation.width().map(Width::value_type) == Some(actual),
                });
            (fits, fits.then(|| operation.result_type(|index| operands[index])).flatten())
        };
        if fits {
            return Ok(result);
        }
        let types: Vec<_> = operands.iter().map(|operand| operand.spelling()).collect();
        Err(format!("{operation} cannot take ({})", types.join(", ")))
    }
}

/// The name, then whatever qualifies it after dots: `wrap.i32`, `check.not_equal.nil`.
impl fmt::Display for Operation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        use Unary::{BitsToReal, RealToReal, SignedToReal, UnsignedToReal};
        out.write_str(self.facts().name)?;
        match self {
            Operation::Unary(SignedToReal(to) | UnsignedToReal(to) | RealToReal(to) | BitsToReal(to)) => {
                write!(out, ".{to}")?;
            }
            Operation::Compare(test) | Operation::Vector(VectorOperation::Compare(test), _) => write!(out, ".{test}")?,
            Operation::Set(_, number) | Operation::Vector(VectorOperation::Extract(number), _) => {
                write!(out, ".{number}")?;
            }
            Operation::Check(test, fault) => write!(out, ".{test}.{fault}")?,
            Operation::CheckRange(fault) => write!(out, ".{fault}")?,
            _ => {}
        }
        self.width().map_or(Ok(()), |width| write!(out, ".{width}"))
    }
}

fn plain_operations() -> impl Iterator<Item = Operation> {
    let unary = {
        use Unary::*;
        let integer = [Negate, Not, LeadingZeros, TrailingZeros, CountOnes, SwapBytes];
        integer.into_iter().chain([RealNegate, RealAbs, SquareRoot, Nearest, Floor, RealToSigned, RealToBits])
    };
    let binary = {
        use Binary::*;
        [Add, Subtract, Multiply, MultiplyHigh, MultiplyHighUnsigned]
            .into_iter()
            .chain([Divide, Remainder, DivideUnsigned, RemainderUnsigned])
            .chain([And, Or, Xor, ShiftLeft, ShiftRight, ShiftRightUnsigned, RotateLeft])
            .chain([RealAdd, RealSubtract, RealMultiply, RealDivide])
    };
    let checked = {
        use Checked::*;
        [Add, Subtract, Multiply, AddUnsigned, SubtractUnsigned, MultiplyUnsigned]
    };
    let block = [BlockOperation::Move, BlockOperation::Fill, BlockOperation::Compare, BlockOperation::Search];
    [Operation::Copy, Operation::Select]
        .into_iter()
        .chain(unary.map(Operation::Unary))
        .chain(binary.map(Operation::Binary))
        .chain(checked.map(Operation::Checked))
        .chain(block.map(Operation::Block))
}

fn qualified_operations() -> impl Iterator<Item = Operation> {
    let conversions = [Type::F32, Type::F64].into_iter().flat_map(|to| {
        [Unary::SignedToReal(to), Unary::UnsignedToReal(to), Unary::RealToReal(to), Unary::BitsToReal(to)]
    });
    let integers = Width::ALL.iter().filter(|width| width.value_type() == Type::I64);
    let wraps = integers.flat_map(|&width| [Unary::Wrap(width), Unary::Assume(width)]);
    let accesses = Width::ALL.iter().map(|&width| Access { width, offset: 0, region: Region::Unknown });
    let checks = Fault::ALL.iter().flat_map(|&fault| {
        Comparison::ALL.iter().map(move |&test| Operation::Check(test, fault)).chain([Operation::CheckRange(fault)])
    });
    let sets = (1..=u8::MAX).flat_map(|bytes| {
        use SetOperation::*;
        [Union, Intersection, Difference, SymmetricDifference, Equal, Subset].map(|set| Operation::Set(set, bytes))
    });
    let vectors = Width::ALL.iter().filter(|&&lane| lane != Width::Vector).flat_map(|&lane| {
        use VectorOperation::*;
        [Splat, Add, Subtract, Multiply, Divide, And, Or, Xor, AndNot, Minimum, Maximum, Select, AnyTrue, WideSum]
            .into_iter()
            .chain((0..16 / lane.bytes()).map(Extract))
            .chain(Comparison::ALL.iter().copied().map(Compare))
            .map(move |operation| Operation::Vector(operation, lane))
    });
    conversions
        .chain(wraps)
        .map(Operation::Unary)
        .chain(accesses.flat_map(|access| [Operation::Load(access), Operation::Store(access)]))
        .chain(Comparison::ALL.iter().copied().map(Operation::Compare))
        .chain(checks)
        .chain(sets)
        .chain(vectors)
}
