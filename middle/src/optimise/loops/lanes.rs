//! Translates the work of a stream into vector operations.
//!
//! An integer lane holds the low bits of its value, which is all that sums, products and stores need. To be compared,
//! a value must be known to fit in its lane.

use rustc_hash::FxHashMap;

use super::stream::Stream;
use crate::ir::{Access, Binary, Checked, Comparison, Operation, Type, Unary, VectorOperation, Width};
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::ranges::Note;
use crate::quads::{Code, Operand, Origin, Quad, Temporary};

pub const VECTOR_BYTES: i64 = 16;

#[derive(Clone, Copy)]
enum Lanes {
    Value(Operand),
    /// Of a sum or difference of values that fit in signed lanes, with those two.
    Signed(Operand, Binary, [Operand; 2]),
    /// All ones where the comparison of those two scalars holds.
    Mask(Operand, Comparison, [Operand; 2], Width),
}

/// The addresses in it are still those of the scalar loop.
#[derive(Default)]
pub struct Body {
    /// Runs once.
    pub setup: Vec<Quad>,
    pub work: Vec<Quad>,
    /// Masks of the lanes where a check fails.
    pub failures: Vec<Operand>,
    /// These come after all loads and checks.
    pub stores: Vec<Quad>,
    /// For each parameter that is a running sum, its index and the 64-bit lanes that these trips add to it.
    pub sums: Vec<(usize, Operand)>,
}

struct Translator<'a> {
    code: &'a mut Code,
    stream: &'a Stream,
    signed: Width,
    unsigned: Width,
    lanes: FxHashMap<Temporary, Lanes>,
    body: Body,
    origin: Origin,
}

pub fn translate(code: &mut Code, stream: &Stream, notes: &[Note]) -> Option<Body> {
    let (signed, unsigned) = match stream.stride.abs() {
        1 => (Width::I8, Width::U8),
        2 => (Width::I16, Width::U16),
        4 => (Width::I32, Width::U32),
        8 => (Width::I64, Width::I64),
        _ => return None,
    };
    let ((lanes, body), origin) = (Default::default(), stream.work[0].1.origin);
    let mut translator = Translator { code, stream, signed, unsigned, lanes, body, origin };
    stream.work.iter().try_for_each(|(index, quad)| translator.quad(quad, &notes[*index]))?;
    (translator.body.sums.len() == stream.carried.len()).then_some(translator.body)
}

fn unsigned_form(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Below,
        Comparison::LessOrEqual => Comparison::BelowOrEqual,
        Comparison::Greater => Comparison::Above,
        Comparison::GreaterOrEqual => Comparison::AboveOrEqual,
        other => other,
    }
}

impl Translator<'_> {
    fn emit(&mut self, operation: VectorOperation, width: Width, operands: &[Operand]) -> Operand {
        self.code.emit(&mut self.body.work, Operation::Vector(operation, width), operands, self.origin)
    }

    fn width_of(&self, scalar: Operand) -> Option<Width> {
        let width = match self.code.operand_type(scalar) {
            Type::I64 => self.signed,
            Type::F32 => Width::F32,
            Type::F64 => Width::F64,
            Type::Vector => Width::Vector,
        };
        (width.bytes() == self.signed.bytes()).then_some(width)
    }

    fn vector(&mut self, scalar: Operand) -> Option<Operand> {
        if self.stream.slopes.variants.is_invariant(scalar) {
            let splat = Operation::Vector(VectorOperation::Splat, self.width_of(scalar)?);
            return Some(self.code.emit(&mut self.body.setup, splat, &[scalar], self.origin));
        }
        match *self.lanes.get(&scalar.temporary()?)? {
            Lanes::Value(vector) | Lanes::Signed(vector, ..) => Some(vector),
            Lanes::Mask(mask, ..) => {
                let one = self.vector(1.into())?;
                Some(self.emit(VectorOperation::And, self.signed, &[mask, one]))
            }
        }
    }

    fn quad(&mut self, quad: &Quad, note: &Note) -> Option<()> {
        self.origin = quad.origin;
        let whole = |access| Access { width: Width::Vector, ..access };
        let lanes = match (&quad.operation, quad.operands.as_slice()) {
            (&Operation::Load(access), address) => {
                Lanes::Value(self.code.emit(&mut self.body.work, Operation::Load(whole(access)), address, self.origin))
            }
            (&Operation::Store(access), &[address, value]) => {
                let operands = [address, self.vector(value)?];
                self.body.stores.push(Quad::new(Operation::Store(whole(access)), &operands, None, self.origin));
                return Some(());
            }
            (Operation::Unary(Unary::Wrap(width)), &[a]) if width.bytes() >= self.signed.bytes() => {
                Lanes::Value(self.vector(a)?)
            }
            (Operation::Binary(Binary::Add), _) if let Some((index, side)) = self.running_sum(quad) => {
                return self.add_to_sum(index, quad.operands[1 - side], note.operands[1 - side]);
            }
            (&Operation::Binary(operation), &[a, b]) => self.binary(operation, a, b, note)?,
            (&Operation::Checked(operation @ (Checked::Add | Checked::Subtract)), &[a, b])
                if self.signed == Width::I64 =>
            {
                let lanes = self.binary(operation.unchecked(), a, b, note)?;
                self.check_overflow(lanes).map(|()| lanes)?
            }
            (Operation::CheckRange(_), &[value, low, high]) => return self.check_range(value, [low, high], note),
            (&Operation::Compare(comparison), &[a, b]) => self.compare(comparison, [a, b], note.operands)?,
            (Operation::Select, &[condition, a, b]) => Lanes::Value(self.select(condition, a, b)?),
            _ => return None,
        };
        self.lanes.insert(quad.result?, lanes);
        Some(())
    }

    /// The index of the parameter that the sum replaces, and on which side it stands.
    /// Neither gets lanes, so any other use of them ends the translation.
    fn running_sum(&self, sum: &Quad) -> Option<(usize, usize)> {
        let &(index, name, _) = self.stream.carried.iter().find(|(.., next)| next.temporary() == sum.result)?;
        Some((index, sum.operands.iter().position(|&operand| operand == name.into())?))
    }

    fn add_to_sum(&mut self, index: usize, term: Operand, interval: Interval) -> Option<()> {
        let width = [self.unsigned, self.signed].into_iter().find(|&width| interval.is_within(width.into()))?;
        let lanes = self.vector(term)?;
        let wide = self.emit(VectorOperation::WideSum, width, &[lanes]);
        self.body.sums.push((index, wide));
        Some(())
    }

    fn binary(&mut self, operation: Binary, a: Operand, b: Operand, note: &Note) -> Option<Lanes> {
        let on_lanes = match operation {
            Binary::Add | Binary::RealAdd => VectorOperation::Add,
            Binary::Subtract | Binary::RealSubtract => VectorOperation::Subtract,
            // Few machines multiply lanes of the other sizes.
            Binary::Multiply if matches!(self.signed, Width::I16 | Width::I32) => VectorOperation::Multiply,
            Binary::RealMultiply => VectorOperation::Multiply,
            Binary::RealDivide => VectorOperation::Divide,
            Binary::And => VectorOperation::And,
            Binary::Or => VectorOperation::Or,
            Binary::Xor => VectorOperation::Xor,
            _ => return None,
        };
        let operands = [self.vector(a)?, self.vector(b)?];
        let result = self.emit(on_lanes, self.width_of(a)?, &operands);
        let is_signed = matches!(operation, Binary::Add | Binary::Subtract) && fit(note.operands, self.signed);
        Some(if is_signed { Lanes::Signed(result, operation, operands) } else { Lanes::Value(result) })
    }

    fn compare(&mut self, comparison: Comparison, scalars: [Operand; 2], intervals: [Interval; 2]) -> Option<Lanes> {
        let width = self.width_of(scalars[0])?;
        let (comparison, width) = match width {
            Width::F32 | Width::F64 => (comparison, width),
            _ if fit(intervals, width) => (comparison, width),
            _ if fit(intervals, self.unsigned) => (unsigned_form(comparison), self.unsigned),
            _ => return None,
        };
        let operands = [self.vector(scalars[0])?, self.vector(scalars[1])?];
        Some(Lanes::Mask(self.emit(VectorOperation::Compare(comparison), width, &operands), comparison, scalars, width))
    }

    fn select(&mut self, condition: Operand, a: Operand, b: Operand) -> Option<Operand> {
        use Comparison::{Greater, GreaterOrEqual, Less, LessOrEqual};
        let Lanes::Mask(mask, comparison, compared, width) = *self.lanes.get(&condition.temporary()?)? else {
            return None;
        };
        let (x, y) = (self.vector(a)?, self.vector(b)?);
        let holds_of_arms =
            [([a, b], comparison), ([b, a], comparison.swapped())].into_iter().find(|it| it.0 == compared);
        Some(match holds_of_arms.filter(|_| width.is_narrow_integer()) {
            Some((_, Greater | GreaterOrEqual)) => self.emit(VectorOperation::Maximum, width, &[x, y]),
            Some((_, Less | LessOrEqual)) => self.emit(VectorOperation::Minimum, width, &[x, y]),
            _ => self.emit(VectorOperation::Select, width, &[mask, x, y]),
        })
    }

    fn check_range(&mut self, value: Operand, [low, high]: [Operand; 2], note: &Note) -> Option<()> {
        let bounds = (low.integer()?, high.integer()?);
        if bounds == self.signed.limits() {
            return self.check_overflow(*self.lanes.get(&value.temporary()?)?);
        }
        for (outside, bound) in [(Comparison::Less, bounds.0), (Comparison::Greater, bounds.1)] {
            let lanes = self.compare(outside, [value, bound.into()], [note.operands[0], bound.into()])?;
            let Lanes::Mask(mask, ..) = lanes else { return None };
            self.body.failures.push(mask);
        }
        Some(())
    }

    /// Without overflow, the result lies on the side of the first operand that the sign of the second says.
    fn check_overflow(&mut self, lanes: Lanes) -> Option<()> {
        let Lanes::Signed(result, operation, [a, b]) = lanes else { return None };
        let (zero, less) = (self.vector(0.into())?, VectorOperation::Compare(Comparison::Less));
        let moved_back =
            self.emit(less, self.signed, &if operation == Binary::Add { [result, a] } else { [a, result] });
        let is_negative = self.emit(less, self.signed, &[b, zero]);
        let failure = self.emit(VectorOperation::Xor, self.signed, &[moved_back, is_negative]);
        self.body.failures.push(failure);
        Some(())
    }
}

fn fit(intervals: [Interval; 2], width: Width) -> bool {
    intervals.iter().all(|interval| interval.is_within(width.into()))
}
