//! Divides by a constant with one multiplication and a shift where the dividend is small enough for the product to fit
//! in a word (Granlund and Montgomery, 1994). Cranelift, which knows no ranges, needs the slower high product.
//! A remainder comes from the quotient, so that a `div` and a `mod` of the same operands share it.

use crate::ir::{Binary, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::ranges::Ranges;
use crate::quads::{Code, Operand, Quad, Routine};

fn constant_divisor(quad: &Quad) -> Option<(Binary, i64)> {
    use Binary::{Divide, DivideUnsigned, Remainder, RemainderUnsigned};
    let Operation::Binary(operation @ (Divide | Remainder | DivideUnsigned | RemainderUnsigned)) = quad.operation
    else {
        return None;
    };
    Some((operation, quad.operands[1].integer().filter(|&divisor| divisor > 1)?))
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    if !code.quads().any(|quad| constant_divisor(quad).is_some()) {
        return false;
    }
    let ranges = Ranges::new(code);
    for block in code.order.clone() {
        let mut notes = ranges.notes(code, block).iter();
        code.rewrite_block(block, |code, quad, out| {
            let dividend = notes.next().expect("each quadruple has a note").operands[0];
            let quad = expand(code, out, &quad, dividend).unwrap_or(quad);
            out.push(quad);
        });
    }
    true
}

/// The smallest shift and its factor, such that `x * factor >> shift` is the quotient for all x from 0 to `most`, and
/// one less than the quotient for all x from `-most` to -1.
fn reciprocal(divisor: i64, most: u64) -> Option<(i64, i64)> {
    let (divisor, most) = (i128::from(divisor), i128::from(most));
    let factor = |shift: i64| (1_i128 << shift) / divisor + 1;
    let shift = (0..63).find(|&shift| (factor(shift) * divisor - (1 << shift)) * most < 1 << shift)?;
    (factor(shift) * most <= i64::MAX.into()).then(|| (factor(shift) as i64, shift))
}

/// Gives the last quadruple of the expansion.
fn expand(code: &mut Code, out: &mut Vec<Quad>, quad: &Quad, dividend: Interval) -> Option<Quad> {
    let (operation, divisor) = constant_divisor(quad)?;
    let is_signed = matches!(operation, Binary::Divide | Binary::Remainder);
    if !is_signed && !dividend.is_natural() {
        return None;
    }
    let x = quad.operands[0];
    let mut emit =
        |operation, a: Operand, b: Operand| code.emit(out, Operation::Binary(operation), &[a, b], quad.origin);
    let quotient = if divisor.count_ones() == 1 {
        emit(if is_signed { Binary::Divide } else { Binary::DivideUnsigned }, x, divisor.into())
    } else {
        let (factor, shift) = reciprocal(divisor, dividend.low.unsigned_abs().max(dividend.high.unsigned_abs()))?;
        let product = emit(Binary::Multiply, x, factor.into());
        let floor = emit(Binary::ShiftRight, product, shift.into());
        let sign = if dividend.is_natural() { 0.into() } else { emit(Binary::ShiftRight, x, 63.into()) };
        emit(Binary::Subtract, floor, sign)
    };
    if matches!(operation, Binary::Divide | Binary::DivideUnsigned) {
        return Some(Quad::new(Operation::Copy, &[quotient], quad.result, quad.origin));
    }
    let whole = emit(Binary::Multiply, quotient, divisor.into());
    Some(Quad::new(Operation::Binary(Binary::Subtract), &[x, whole], quad.result, quad.origin))
}

#[test]
fn reciprocals_give_exact_quotients() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let (divisor_bits, dividend_bits) = (random.u32(2..34), random.u32(1..40));
        let (divisor, most) = (random.i64(3..1 << divisor_bits), random.i64(1..1 << dividend_bits));
        let Some((factor, shift)) = reciprocal(divisor, most.cast_unsigned()) else { continue };
        let multiple = most / divisor * divisor;
        for x in [most, multiple, (multiple - 1).max(0), random.i64(0..=most)].into_iter().flat_map(|x| [x, -x]) {
            assert_eq!(((x * factor) >> shift) - (x >> 63), x / divisor, "{x} / {divisor}");
        }
    }
}
