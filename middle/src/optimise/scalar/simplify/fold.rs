//! What operations give on constants. An operation that would fault, or give a NaN, whose bits differ between machines,
//! is left for run time.

use crate::ir::{Access, Binary, Checked, Comparison, Constant, Global, Type, Unary, Width};

pub fn real(value: f64, value_type: Type) -> Option<Constant> {
    let constant = match value_type {
        Type::F32 => Constant::F32((value as f32).to_bits()),
        _ => Constant::F64(value.to_bits()),
    };
    (!value.is_nan()).then_some(constant)
}

/// A single is widened: a double holds more than twice its digits, so rounding twice gives the same results.
pub fn real_value(constant: Constant) -> Option<f64> {
    match constant {
        Constant::F32(bits) => Some(f32::from_bits(bits).into()),
        Constant::F64(bits) => Some(f64::from_bits(bits)),
        Constant::Integer(_) | Constant::Address(_) => None,
    }
}

pub fn unary(operation: Unary, operand: Constant) -> Option<Constant> {
    if let Constant::Integer(value) = operand {
        return integer_unary(operation, value);
    }
    let (value, own_type) = (real_value(operand)?, operand.value_type());
    match (operation, operand) {
        (Unary::RealNegate, _) => real(-value, own_type),
        (Unary::RealAbs, _) => real(value.abs(), own_type),
        (Unary::SquareRoot, _) => real(value.sqrt(), own_type),
        (Unary::Nearest, _) => real(value.round_ties_even(), own_type),
        (Unary::Floor, _) => real(value.floor(), own_type),
        (Unary::RealToSigned, _) => Some(Constant::Integer(value as i64)),
        (Unary::RealToReal(to), _) => real(value, to),
        (Unary::RealToBits, Constant::F32(bits)) => Some(Constant::Integer(bits.into())),
        (Unary::RealToBits, Constant::F64(bits)) => Some(Constant::Integer(bits.cast_signed())),
        _ => None,
    }
}

fn integer_unary(operation: Unary, value: i64) -> Option<Constant> {
    Some(match operation {
        Unary::Negate => Constant::Integer(value.wrapping_neg()),
        Unary::Not => Constant::Integer(!value),
        Unary::Wrap(width) => Constant::Integer(width.wrap(value)),
        Unary::Assume(_) => Constant::Integer(value),
        Unary::LeadingZeros => Constant::Integer(value.leading_zeros().into()),
        Unary::TrailingZeros => Constant::Integer(value.trailing_zeros().into()),
        Unary::CountOnes => Constant::Integer(value.count_ones().into()),
        Unary::SwapBytes => Constant::Integer(value.swap_bytes()),
        Unary::SignedToReal(Type::F32) => Constant::F32((value as f32).to_bits()),
        Unary::SignedToReal(_) => Constant::F64((value as f64).to_bits()),
        Unary::UnsignedToReal(Type::F32) => Constant::F32((value.cast_unsigned() as f32).to_bits()),
        Unary::UnsignedToReal(_) => Constant::F64((value.cast_unsigned() as f64).to_bits()),
        Unary::BitsToReal(Type::F32) => Constant::F32(value as u32),
        Unary::BitsToReal(_) => Constant::F64(value.cast_unsigned()),
        _ => return None,
    })
}

pub fn binary(operation: Binary, a: Constant, b: Constant) -> Option<Constant> {
    if let (Constant::Integer(a), Constant::Integer(b)) = (a, b) {
        return integer_binary(operation, a, b).map(Constant::Integer);
    }
    let (x, y) = (real_value(a)?, real_value(b)?);
    let value = match operation {
        Binary::RealAdd => x + y,
        Binary::RealSubtract => x - y,
        Binary::RealMultiply => x * y,
        Binary::RealDivide => x / y,
        _ => return None,
    };
    real(value, a.value_type())
}

pub fn integer_binary(operation: Binary, a: i64, b: i64) -> Option<i64> {
    let (x, y) = (a.cast_unsigned(), b.cast_unsigned());
    Some(match operation {
        Binary::Add => a.wrapping_add(b),
        Binary::Subtract => a.wrapping_sub(b),
        Binary::Multiply => a.wrapping_mul(b),
        Binary::MultiplyHigh => ((i128::from(a) * i128::from(b)) >> 64) as i64,
        Binary::MultiplyHighUnsigned => ((u128::from(x) * u128::from(y)) >> 64) as i64,
        Binary::Divide => a.checked_div(b)?,
        Binary::Remainder => a.checked_rem(b)?,
        Binary::DivideUnsigned => x.checked_div(y)?.cast_signed(),
        Binary::RemainderUnsigned => x.checked_rem(y)?.cast_signed(),
        Binary::And => a & b,
        Binary::Or => a | b,
        Binary::Xor => a ^ b,
        Binary::ShiftLeft => a.wrapping_shl(b as u32),
        Binary::ShiftRight => a.wrapping_shr(b as u32),
        Binary::ShiftRightUnsigned => x.wrapping_shr(b as u32).cast_signed(),
        Binary::RotateLeft => a.rotate_left(b as u32 % 64),
        Binary::RealAdd | Binary::RealSubtract | Binary::RealMultiply | Binary::RealDivide => return None,
    })
}

pub fn checked(operation: Checked, a: i64, b: i64) -> Option<i64> {
    let (x, y) = (a.cast_unsigned(), b.cast_unsigned());
    match operation {
        Checked::Add => a.checked_add(b),
        Checked::Subtract => a.checked_sub(b),
        Checked::Multiply => a.checked_mul(b),
        Checked::AddUnsigned => x.checked_add(y).map(u64::cast_signed),
        Checked::SubtractUnsigned => x.checked_sub(y).map(u64::cast_signed),
        Checked::MultiplyUnsigned => x.checked_mul(y).map(u64::cast_signed),
    }
}

pub fn compare(comparison: Comparison, a: Constant, b: Constant) -> Option<bool> {
    let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
    let ordering = match (a, b) {
        (Constant::Integer(a), Constant::Integer(b)) if comparison.is_unsigned() => {
            a.cast_unsigned().cmp(&b.cast_unsigned())
        }
        (Constant::Integer(a), Constant::Integer(b)) => a.cmp(&b),
        (Constant::Address(_), Constant::Integer(0)) | (Constant::Integer(0), Constant::Address(_)) if is_equality => {
            return Some(comparison == Comparison::NotEqual);
        }
        (Constant::Address(a), Constant::Address(b)) if is_equality => {
            return Some((a == b) == (comparison == Comparison::Equal));
        }
        _ => real_value(a)?.partial_cmp(&real_value(b)?)?,
    };
    Some(comparison.accepts(ordering))
}

/// What a load finds in a global that has not changed, as a constant and something to add to it.
pub fn first_contents(global: &Global, access: Access, is_big_endian: bool) -> Option<(Constant, i64)> {
    let (start, size) = (u64::try_from(access.offset).ok()?, u64::from(access.width.bytes()));
    if start + size > global.size || access.width == Width::Vector {
        return None;
    }
    if let Some(relocation) = global.relocations.iter().find(|at| at.offset < start + size && start < at.offset + 8) {
        let is_whole = relocation.offset == start && access.width == Width::I64;
        return is_whole.then_some((Constant::Address(relocation.symbol), relocation.addend));
    }
    let byte = |index| global.bytes.get((start + if is_big_endian { index } else { size - 1 - index }) as usize);
    let bits = (0..size).fold(0, |bits, index| bits << 8 | i64::from(byte(index).copied().unwrap_or(0)));
    let reading = match access.width.value_type() {
        Type::I64 => Unary::Wrap(access.width),
        real => Unary::BitsToReal(real),
    };
    Some((integer_unary(reading, bits)?, 0))
}
