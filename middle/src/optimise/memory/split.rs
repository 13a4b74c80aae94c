//! Turns moves and fills of a few bytes, and operations on sets, into loads and stores. Those of a local record follow
//! its fields, so that it can be promoted.

use cranelift_entity::EntityRef;

use super::promote::{Pieces, add_piece, find_pieces};
use crate::ir::{Access, Binary, BlockOperation, Comparison, Operation, Region, SetOperation, Type, Unary, Width};
use crate::optimise::Context;
use crate::quads::{Code, Operand, Origin, Quad, Routine};

const MOST_BYTES: i64 = 64;
/// Without a record to promote, a longer move is done better by the back end.
const MOST_PLAIN_BYTES: i64 = 32;

/// The operands that are addresses, and how many bytes lie at each.
fn spans<'a>(quad: &'a Quad, context: &Context) -> Option<(&'a [Operand], i64)> {
    let operands = quad.operands.as_slice();
    let (addresses, size) = match quad.operation {
        Operation::Block(BlockOperation::Move) => (&operands[..2], operands[2].integer()?),
        Operation::Block(BlockOperation::Fill) => (&operands[..1], operands[1].integer().and(operands[2].integer())?),
        Operation::Set(_, size) if context.options.is_native() || size <= 8 => (operands, size.into()),
        _ => return None,
    };
    (0..=MOST_BYTES).contains(&size).then_some((addresses, size))
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    split(routine, context, true)
}

/// Leaves the moves and fills of which no field is known, since inlining may yet bring some to light.
pub fn run_on_records(routine: &mut Routine, context: &Context) -> bool {
    split(routine, context, false)
}

fn split(routine: &mut Routine, context: &Context, takes_all: bool) -> bool {
    if !routine.code.quads().any(|quad| spans(quad, context).is_some()) {
        return false;
    }
    let mut slots = find_pieces(routine, |quad| spans(quad, context).is_some());
    // Fields spread along chains of copies, in either direction.
    let copies: Vec<_> = routine.code.quads().filter_map(|quad| spans(quad, context)).collect();
    for &(addresses, size) in copies.iter().chain(copies.iter().rev()) {
        let fields = fields(&slots, addresses, size);
        for slot in addresses.iter().filter_map(|address| address.slot()) {
            slots[slot.index()].take_if(|pieces| !fields.iter().all(|&field| add_piece(pieces, field)));
        }
    }
    let mut has_changed = false;
    routine.code.rewrite(|code, quad, out| {
        let is_due = |&(addresses, size): &(&[Operand], i64)| {
            takes_all || matches!(quad.operation, Operation::Set(..)) || !fields(&slots, addresses, size).is_empty()
        };
        let pieces = spans(&quad, context).filter(is_due).and_then(|span| cut(&quad, &slots, span, context));
        let Some(pieces) = pieces else { return out.push(quad) };
        Splitter { code, out, origin: quad.origin }.split(&quad, &pieces);
        has_changed = true;
    });
    has_changed
}

fn fields(slots: &[Option<Pieces>], addresses: &[Operand], size: i64) -> Pieces {
    let mut fields = Pieces::new();
    let known = addresses.iter().filter_map(|address| slots[address.slot()?.index()].as_ref());
    for &field in known.flatten().filter(|field| field.bytes().end <= size) {
        add_piece(&mut fields, Access { region: Region::Unknown, ..field });
    }
    fields
}

/// Pieces that cover the bytes, or none if the operation is better left whole.
fn cut(quad: &Quad, slots: &[Option<Pieces>], span: (&[Operand], i64), context: &Context) -> Option<Pieces> {
    let (addresses, size) = span;
    let is_promoted = addresses.iter().any(|address| address.slot().is_some_and(|slot| slots[slot.index()].is_some()));
    let is_set = matches!(quad.operation, Operation::Set(..));
    let most = if context.options.is_native() { MOST_PLAIN_BYTES } else { 8 };
    if size > most && !is_set && !(is_promoted && (context.options.is_native() || size <= MOST_PLAIN_BYTES)) {
        return None;
    }
    let mut pieces = fields(slots, addresses, size);
    pieces.retain(|piece| match quad.operation {
        Operation::Set(..) => piece.width.value_type() == Type::I64,
        Operation::Block(BlockOperation::Fill) => piece.width != Width::Vector,
        _ => true,
    });
    let mut offset = 0;
    while offset < size {
        let at = |width| Access { width, offset: offset as i32, region: Region::Unknown };
        if !pieces.iter().any(|piece| piece.bytes().contains(&offset)) {
            let is_free = |new: &Access| new.bytes().end <= size && !pieces.iter().any(|piece| piece.overlaps(*new));
            pieces.extend([Width::I64, Width::U32, Width::U16, Width::U8].map(at).into_iter().find(is_free));
        }
        offset += 1;
    }
    pieces.sort_by_key(|piece| piece.offset);
    Some(pieces)
}

struct Splitter<'a> {
    code: &'a mut Code,
    out: &'a mut Vec<Quad>,
    origin: Origin,
}

impl Splitter<'_> {
    fn emit(&mut self, operation: Operation, operands: &[Operand]) -> Operand {
        self.code.emit(self.out, operation, operands, self.origin)
    }

    fn load(&mut self, address: Operand, piece: Access) -> Operand {
        self.emit(Operation::Load(at(address, piece)), &[address])
    }

    fn split(&mut self, quad: &Quad, pieces: &[Access]) {
        let values: Vec<Operand> = pieces.iter().map(|&piece| self.piece_value(quad, piece)).collect();
        if quad.result.is_some() {
            let either = |a, b| self.emit(Operation::Binary(Binary::Or), &[a, b]);
            let differences = values.into_iter().reduce(either).unwrap_or(0.into());
            let test = Operation::Compare(Comparison::Equal);
            return self.out.push(Quad::new(test, &[differences, 0.into()], quad.result, self.origin));
        }
        let address = quad.operands[0];
        for (&piece, value) in pieces.iter().zip(values) {
            self.out.push(Quad::new(Operation::Store(at(address, piece)), &[address, value], None, self.origin));
        }
    }

    /// What goes into that piece of the destination; for a test, the bits there that speak against it.
    fn piece_value(&mut self, quad: &Quad, piece: Access) -> Operand {
        let operands = quad.operands.as_slice();
        match (&quad.operation, operands) {
            (&Operation::Set(operation, _), &[.., a, b]) => {
                let (a, mut b) = (self.load(a, piece), self.load(b, piece));
                if matches!(operation, SetOperation::Difference | SetOperation::Subset) {
                    b = self.emit(Operation::Unary(Unary::Not), &[b]);
                }
                let combination = match operation {
                    SetOperation::Union => Binary::Or,
                    SetOperation::Intersection | SetOperation::Difference | SetOperation::Subset => Binary::And,
                    SetOperation::SymmetricDifference | SetOperation::Equal => Binary::Xor,
                };
                self.emit(Operation::Binary(combination), &[a, b])
            }
            (Operation::Block(BlockOperation::Fill), _) => {
                let byte = operands[1].integer().expect("only fills with a constant are split") as u8;
                let bits = i64::from_ne_bytes([byte; 8]).into();
                match piece.width.value_type() {
                    Type::I64 => bits,
                    real => self.emit(Operation::Unary(Unary::BitsToReal(real)), &[bits]),
                }
            }
            _ => self.load(operands[1], piece),
        }
    }
}

fn at(address: Operand, piece: Access) -> Access {
    Access { region: address.symbol().map_or(Region::Unknown, |symbol| symbol.region()), ..piece }
}
