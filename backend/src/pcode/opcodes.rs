//! The P-code instruction for each operation. On the P-machine a 32-bit real is a 64-bit one that has been rounded.

use kpa_middle::ir::{self, Binary, BlockOperation, Checked, Comparison, Operation, SetOperation, Type, Unary};
use kpa_pmachine::pcode::{Instruction, Opcode, Width};

/// What follows the operands of an operation that is no call. `operand` is the type of its last one.
pub fn instructions(operation: &Operation, operand: Type) -> impl Iterator<Item = Instruction> + use<> {
    let plain = |opcode| Some(Instruction::new(opcode, &[]));
    let with = |opcode, operands: &[i64]| Some(Instruction::new(opcode, operands));
    let main = match *operation {
        Operation::Copy => None,
        Operation::Unary(Unary::Wrap(form)) => with(Opcode::Wrap, &[width(form)]),
        Operation::Unary(operation) => unary(operation, operand).and_then(plain),
        Operation::Binary(operation) => plain(binary(operation)),
        Operation::Checked(operation) => plain(checked(operation)),
        Operation::Compare(relation) => plain(comparison(relation, operand)),
        Operation::Select => plain(Opcode::Select),
        Operation::Load(access) => with(Opcode::Load, &[width(access.width), access.offset.into()]),
        Operation::Store(access) => with(Opcode::Store, &[width(access.width), access.offset.into()]),
        Operation::Block(operation) => plain(block(operation)),
        Operation::Set(operation, size) => with(set(operation), &[size.into()]),
        Operation::Check(relation, fault) => {
            with(Opcode::Require, &[comparison(relation, Type::I64) as i64, fault as i64])
        }
        Operation::CheckRange(fault) => with(Opcode::CheckRange, &[fault as i64]),
        Operation::Vector(..) | Operation::Call(_) => unreachable!("{operation:?} has no single instruction"),
    };
    // Rounding twice is exact for these, because a 64-bit real has over twice the digits.
    let rounds = match operation {
        Operation::Binary(_) | Operation::Unary(Unary::SquareRoot) => operand == Type::F32,
        _ => *operation == Operation::Unary(Unary::RealToReal(Type::F32)),
    };
    main.into_iter().chain(with(Opcode::Wrap, &[Width::F32 as i64]).filter(|_| rounds))
}

fn width(width: ir::Width) -> i64 {
    let width = match width {
        ir::Width::I8 => Width::I8,
        ir::Width::U8 => Width::U8,
        ir::Width::I16 => Width::I16,
        ir::Width::U16 => Width::U16,
        ir::Width::I32 => Width::I32,
        ir::Width::U32 => Width::U32,
        ir::Width::I64 => Width::I64,
        ir::Width::F32 => Width::F32,
        ir::Width::F64 => Width::F64,
        ir::Width::Vector => unreachable!("the P-machine has no vectors"),
    };
    width as i64
}

fn unary(operation: Unary, operand: Type) -> Option<Opcode> {
    Some(match operation {
        Unary::Negate => Opcode::Negate,
        Unary::Not => Opcode::Complement,
        Unary::LeadingZeros => Opcode::LeadingZeros,
        Unary::TrailingZeros => Opcode::TrailingZeros,
        Unary::CountOnes => Opcode::CountOnes,
        Unary::SwapBytes => Opcode::SwapBytes,
        Unary::RealNegate => Opcode::RealNegate,
        Unary::RealAbs => Opcode::RealAbs,
        Unary::SquareRoot => Opcode::SquareRoot,
        Unary::Nearest => Opcode::Nearest,
        Unary::Floor => Opcode::Floor,
        Unary::SignedToReal(Type::F32) => Opcode::FloatSingle,
        Unary::SignedToReal(_) => Opcode::Float,
        Unary::UnsignedToReal(Type::F32) => Opcode::FloatSingleUnsigned,
        Unary::UnsignedToReal(_) => Opcode::FloatUnsigned,
        Unary::RealToSigned => Opcode::Truncate,
        Unary::RealToBits if operand == Type::F32 => Opcode::SingleToBits,
        Unary::BitsToReal(Type::F32) => Opcode::BitsToSingle,
        Unary::Wrap(_) | Unary::Assume(_) | Unary::RealToReal(_) | Unary::RealToBits | Unary::BitsToReal(_) => {
            return None;
        }
    })
}

fn binary(operation: Binary) -> Opcode {
    match operation {
        Binary::Add => Opcode::Add,
        Binary::Subtract => Opcode::Subtract,
        Binary::Multiply => Opcode::Multiply,
        Binary::MultiplyHigh => Opcode::MultiplyHigh,
        Binary::MultiplyHighUnsigned => Opcode::MultiplyHighUnsigned,
        Binary::Divide => Opcode::Divide,
        Binary::Remainder => Opcode::Remainder,
        Binary::DivideUnsigned => Opcode::DivideUnsigned,
        Binary::RemainderUnsigned => Opcode::RemainderUnsigned,
        Binary::And => Opcode::And,
        Binary::Or => Opcode::Or,
        Binary::Xor => Opcode::Xor,
        Binary::ShiftLeft => Opcode::ShiftLeft,
        Binary::ShiftRight => Opcode::ShiftRight,
        Binary::ShiftRightUnsigned => Opcode::ShiftRightUnsigned,
        Binary::RotateLeft => Opcode::RotateLeft,
        Binary::RealAdd => Opcode::RealAdd,
        Binary::RealSubtract => Opcode::RealSubtract,
        Binary::RealMultiply => Opcode::RealMultiply,
        Binary::RealDivide => Opcode::RealDivide,
    }
}

fn checked(operation: Checked) -> Opcode {
    match operation {
        Checked::Add => Opcode::AddChecked,
        Checked::Subtract => Opcode::SubtractChecked,
        Checked::Multiply => Opcode::MultiplyChecked,
        Checked::AddUnsigned => Opcode::AddCheckedUnsigned,
        Checked::SubtractUnsigned => Opcode::SubtractCheckedUnsigned,
        Checked::MultiplyUnsigned => Opcode::MultiplyCheckedUnsigned,
    }
}

pub fn comparison(relation: Comparison, operands: Type) -> Opcode {
    let either = |integer, real| if operands == Type::I64 { integer } else { real };
    match relation {
        Comparison::Equal => either(Opcode::Equal, Opcode::RealEqual),
        Comparison::NotEqual => either(Opcode::NotEqual, Opcode::RealNotEqual),
        Comparison::Less => either(Opcode::Less, Opcode::RealLess),
        Comparison::LessOrEqual => either(Opcode::LessOrEqual, Opcode::RealLessOrEqual),
        Comparison::Greater => either(Opcode::Greater, Opcode::RealGreater),
        Comparison::GreaterOrEqual => either(Opcode::GreaterOrEqual, Opcode::RealGreaterOrEqual),
        Comparison::Below => Opcode::Below,
        Comparison::BelowOrEqual => Opcode::BelowOrEqual,
        Comparison::Above => Opcode::Above,
        Comparison::AboveOrEqual => Opcode::AboveOrEqual,
    }
}

fn block(operation: BlockOperation) -> Opcode {
    match operation {
        BlockOperation::Move => Opcode::Move,
        BlockOperation::Fill => Opcode::Fill,
        BlockOperation::Compare => Opcode::CompareBytes,
        BlockOperation::Search => Opcode::Search,
    }
}

fn set(operation: SetOperation) -> Opcode {
    match operation {
        SetOperation::Union => Opcode::Union,
        SetOperation::Intersection => Opcode::Intersection,
        SetOperation::Difference => Opcode::Difference,
        SetOperation::SymmetricDifference => Opcode::SymmetricDifference,
        SetOperation::Equal => Opcode::SetEqual,
        SetOperation::Subset => Opcode::Subset,
    }
}
