//! Identities of arithmetic. Each rule gives an operand with the same value, or nothing if none applies.
//!
//! The normal form has an integer constant on the right, adds where it could subtract a constant, and multiplies where
//! it could shift left by one.

use super::{Simplifier, fold};
use crate::ir::{Binary, Checked, Comparison, Constant, Operation, Type, Unary, Width};
use crate::optimise::analysis::definitions::Definition;
use crate::quads::Operand;

impl Simplifier<'_> {
    pub(super) fn binary(&mut self, operation: Binary, a: Operand, b: Operand) -> Operand {
        self.apply(Operation::Binary(operation), &[a, b])
    }

    fn unary(&mut self, operation: Unary, a: Operand) -> Operand {
        self.apply(Operation::Unary(operation), &[a])
    }

    pub(super) fn unary_rule(&mut self, operation: Unary, a: Operand) -> Option<Operand> {
        if let Operand::Constant(constant) = a {
            return fold::unary(operation, constant).map(Operand::Constant);
        }
        match (operation, self.definitions.of(a)) {
            (Unary::Wrap(width) | Unary::Assume(width), _) if self.fits(a, width) => Some(a),
            (Unary::Wrap(width), Definition::Unary(Unary::Wrap(inner), x)) if width.bytes() <= inner.bytes() => {
                Some(self.unary(operation, x))
            }
            (Unary::Negate | Unary::Not | Unary::RealNegate, Definition::Unary(inner, x)) if inner == operation => {
                Some(x)
            }
            (Unary::BitsToReal(to), Definition::Unary(Unary::RealToBits, x)) if self.code.operand_type(x) == to => {
                Some(x)
            }
            (Unary::RealToBits, Definition::Unary(Unary::BitsToReal(Type::F64), x)) => Some(x),
            _ => None,
        }
    }

    /// Whether its definition alone shows that the value is one of that width.
    fn fits(&self, value: Operand, width: Width) -> bool {
        let (low, high) = match self.definitions.of(value) {
            Definition::Unary(Unary::Wrap(inner) | Unary::Assume(inner), _) => inner.limits(),
            Definition::Load(access, _) => access.width.limits(),
            Definition::Compare(..) => (0, 1),
            Definition::Binary(Binary::And, _, Operand::Constant(Constant::Integer(mask @ 0..))) => (0, mask),
            _ => Width::I64.limits(),
        };
        width.limits().0 <= low && high <= width.limits().1
    }

    pub(super) fn binary_rule(&mut self, operation: Binary, a: Operand, b: Operand) -> Option<Operand> {
        match (a, b) {
            (Operand::Constant(a), Operand::Constant(b)) if let Some(value) = fold::binary(operation, a, b) => {
                Some(Operand::Constant(value))
            }
            (_, Operand::Constant(Constant::Integer(b))) => self.constant_rule(operation, a, b),
            (_, Operand::Constant(b)) if let Some(value) = fold::real_value(b) => {
                self.real_rule(operation, a, value, b.value_type())
            }
            _ => self.operands_rule(operation, a, b),
        }
    }

    fn operands_rule(&mut self, operation: Binary, a: Operand, b: Operand) -> Option<Operand> {
        match (operation, self.definitions.of(a), self.definitions.of(b)) {
            (Binary::Subtract | Binary::Xor, ..) if a == b => Some(0.into()),
            (Binary::And | Binary::Or, ..) if a == b => Some(a),
            (Binary::Subtract, ..) if a == 0.into() => Some(self.unary(Unary::Negate, b)),
            (Binary::Subtract, Definition::Binary(Binary::Add, x, y), _) if x == b => Some(y),
            (Binary::Subtract, Definition::Binary(Binary::Add, x, y), _) if y == b => Some(x),
            (Binary::Subtract, Definition::Binary(Binary::Add, x, y), Definition::Binary(Binary::Add, z, w))
                if x == z =>
            {
                Some(self.binary(Binary::Subtract, y, w))
            }
            (Binary::Add, Definition::Binary(Binary::Subtract, x, y), _) if y == b => Some(x),
            (Binary::Add, _, Definition::Binary(Binary::Subtract, x, y)) if y == a => Some(x),
            (Binary::Add, _, Definition::Unary(Unary::Negate, y)) => Some(self.binary(Binary::Subtract, a, y)),
            (
                Binary::And,
                Definition::Compare(Comparison::GreaterOrEqual, x, low),
                Definition::Compare(Comparison::LessOrEqual, y, high),
            ) if x == y => {
                let span = high.integer()?.checked_sub(low.integer()?).filter(|&span| span >= 0)?;
                let distance = self.binary(Binary::Subtract, x, low);
                Some(self.apply(Operation::Compare(Comparison::BelowOrEqual), &[distance, span.into()]))
            }
            (Binary::Remainder, ..) => self.remainder_from_quotient(Binary::Divide, a, b),
            (Binary::RemainderUnsigned, ..) => self.remainder_from_quotient(Binary::DivideUnsigned, a, b),
            _ => None,
        }
    }

    fn remainder_from_quotient(&mut self, division: Binary, a: Operand, b: Operand) -> Option<Operand> {
        let quotient = self.known(Operation::Binary(division), &[a, b]).filter(|_| self.context.options.is_native())?;
        let whole = self.binary(Binary::Multiply, quotient.into(), b);
        Some(self.binary(Binary::Subtract, a, whole))
    }

    fn constant_rule(&mut self, operation: Binary, a: Operand, b: i64) -> Option<Operand> {
        use Binary::*;
        let is_power = b.cast_unsigned().is_power_of_two();
        Some(match (operation, b) {
            (Add | Or | Xor | ShiftRight | ShiftRightUnsigned | RotateLeft, 0) | (Multiply | Divide, 1) | (And, -1) => {
                a
            }
            (Multiply | And, 0) | (Remainder, 1) => 0.into(),
            (Multiply, -1) => self.unary(Unary::Negate, a),
            (Subtract, _) => self.binary(Add, a, b.wrapping_neg().into()),
            (ShiftLeft, _) => self.binary(Multiply, a, 1_i64.wrapping_shl(b as u32).into()),
            (DivideUnsigned, _) if is_power => self.binary(ShiftRightUnsigned, a, i64::from(b.trailing_zeros()).into()),
            (RemainderUnsigned, _) if is_power => self.binary(And, a, b.wrapping_sub(1).into()),
            (Add | Multiply | And | Or | Xor, _) if let Some((x, c)) = self.definitions.with_constant(operation, a) => {
                self.binary(operation, x, fold::integer_binary(operation, b, c)?.into())
            }
            (Xor, 1) if let Some((comparison, [x, y])) = self.as_integer_test(a) => {
                self.apply(Operation::Compare(comparison.negated()), &[x, y])
            }
            (And, 0..) => match self.definitions.of(a) {
                Definition::Unary(Unary::Wrap(width), x) if b.checked_shr(8 * u32::from(width.bytes())) == Some(0) => {
                    self.binary(And, x, b.into())
                }
                Definition::Compare(..) if b & 1 == 1 => a,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Only what is exact: a division by a power of two is a multiplication.
    fn real_rule(&mut self, operation: Binary, a: Operand, b: f64, real: Type) -> Option<Operand> {
        let is_power = b.to_bits() << 12 == 0 && (1e-30..1e30).contains(&b.abs());
        match operation {
            Binary::RealDivide if is_power => {
                Some(self.binary(Binary::RealMultiply, a, fold::real(1.0 / b, real)?.into()))
            }
            Binary::RealMultiply if b == 2.0 => Some(self.binary(Binary::RealAdd, a, a)),
            _ => None,
        }
    }

    pub(super) fn checked_rule(&mut self, operation: Checked, a: Operand, b: Operand) -> Option<Operand> {
        let is_product = operation.unchecked() == Binary::Multiply;
        match (a.integer(), b.integer()) {
            (Some(a), Some(b)) => fold::checked(operation, a, b).map(Operand::from),
            (Some(0), _) | (_, Some(0)) if is_product => Some(0.into()),
            (_, Some(b)) if b == i64::from(is_product) => Some(a),
            (Some(a), _) if a == i64::from(is_product) && operation.unchecked() != Binary::Subtract => Some(b),
            _ => None,
        }
    }

    fn added_to(&self, base: Operand, sum: Operand) -> Option<Operand> {
        let Definition::Binary(Binary::Add, x, y) = self.definitions.of(sum) else { return None };
        [(x, y), (y, x)].into_iter().find(|&(one, _)| one == base && base.temporary().is_some()).map(|(_, term)| term)
    }

    pub(super) fn select_rule(&mut self, condition: Operand, a: Operand, b: Operand) -> Option<Operand> {
        match (condition, a.integer(), b.integer()) {
            (Operand::Constant(constant), ..) => Some(if constant == Constant::Integer(0) { b } else { a }),
            _ if a == b => Some(a),
            // Takes the selection off the chain of a running sum.
            _ if let Some(term) = self.added_to(b, a) => {
                let term = self.apply(Operation::Select, &[condition, term, 0.into()]);
                Some(self.binary(Binary::Add, b, term))
            }
            _ if let Some(term) = self.added_to(a, b) => {
                let term = self.apply(Operation::Select, &[condition, 0.into(), term]);
                Some(self.binary(Binary::Add, a, term))
            }
            (_, Some(1), Some(0)) => Some(self.apply(Operation::Compare(Comparison::NotEqual), &[condition, 0.into()])),
            (_, Some(0), Some(1)) => Some(self.apply(Operation::Compare(Comparison::Equal), &[condition, 0.into()])),
            _ => None,
        }
    }
}
