//! A temporary that stands in for a piece of memory, and is defined anew by each store to it.

use crate::ir::{Access, Operation, Type, Unary, Width};
use crate::quads::{Code, Operand, Origin, Quad, Temporary};

#[derive(Clone, Copy)]
pub struct Variable {
    /// Holds what a load with `access` would give.
    pub name: Temporary,
    pub address: Operand,
    pub access: Access,
}

/// Turns what a load of one width gives into what a load of another width of that size gives.
fn reinterpretation(from: Width, to: Width) -> &'static [Unary] {
    match (from, to) {
        _ if from == to => &[],
        (_, Width::F32) => &[Unary::BitsToReal(Type::F32)],
        (_, Width::F64) => &[Unary::BitsToReal(Type::F64)],
        (Width::F32, Width::I32) => &[Unary::RealToBits, Unary::Wrap(Width::I32)],
        (Width::F32 | Width::F64, _) => &[Unary::RealToBits],
        (_, Width::I8) => &[Unary::Wrap(Width::I8)],
        (_, Width::U8) => &[Unary::Wrap(Width::U8)],
        (_, Width::I16) => &[Unary::Wrap(Width::I16)],
        (_, Width::U16) => &[Unary::Wrap(Width::U16)],
        (_, Width::I32) => &[Unary::Wrap(Width::I32)],
        (_, Width::U32) => &[Unary::Wrap(Width::U32)],
        (_, Width::I64 | Width::Vector) => &[],
    }
}

/// What a load of width `to` gives after `value` was stored there with width `from`, which has the same size.
pub fn read_back(code: &mut Code, out: &mut Vec<Quad>, value: Operand, [from, to]: [Width; 2], at: Origin) -> Operand {
    let wrap = (from == to && from.is_narrow_integer()).then_some(Unary::Wrap(to));
    let steps = reinterpretation(from, to).iter().copied().chain(wrap);
    steps.fold(value, |value, step| code.emit(out, Operation::Unary(step), &[value], at))
}

impl Variable {
    pub fn new(code: &mut Code, address: Operand, access: Access) -> Variable {
        Variable { name: code.temporaries.push(access.width.value_type()), address, access }
    }

    pub fn load(self, origin: Origin) -> Quad {
        Quad::new(Operation::Load(self.access), &[self.address], Some(self.name), origin)
    }

    pub fn store(self, origin: Origin) -> Quad {
        Quad::new(Operation::Store(self.access), &[self.address, self.name.into()], None, origin)
    }

    /// Does to the variable what a load or store would do to its memory.
    pub fn stand_in(self, code: &mut Code, out: &mut Vec<Quad>, quad: &Quad) {
        let (target, value) = match (&quad.operation, quad.result) {
            (Operation::Load(access), Some(result)) if access.width == self.access.width => (result, self.name.into()),
            (Operation::Load(access), Some(result)) => {
                (result, read_back(code, out, self.name.into(), [self.access.width, access.width], quad.origin))
            }
            (Operation::Store(access), _) => {
                (self.name, read_back(code, out, quad.operands[1], [access.width, self.access.width], quad.origin))
            }
            _ => unreachable!("a variable stands in only for loads and stores"),
        };
        out.push(Quad::new(Operation::Copy, &[value], Some(target), quad.origin));
    }
}
