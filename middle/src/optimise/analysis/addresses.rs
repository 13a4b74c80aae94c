//! Which variable each address points into, and whose address escapes.
//!
//! An address escapes when it is used for anything but comparing it, adding to it, and accesses that name its variable.
//! Only then can an access to `Region::Unknown` touch the variable.

use cranelift_entity::SecondaryMap;

use crate::ir::{Binary, Effect, Operation, Region, Symbol};
use crate::quads::{Code, Operand, Quad, Temporary, Terminator};

#[derive(Default)]
pub struct Bases(SecondaryMap<Temporary, Option<Symbol>>);

impl Bases {
    /// The symbol that the address is computed from, if that is plain.
    #[inline]
    pub fn of(&self, address: Operand) -> Option<Symbol> {
        match address {
            Operand::Temporary(temporary) => self.0[temporary],
            Operand::Constant(_) => address.symbol(),
        }
    }

    pub fn region(&self, address: Operand) -> Region {
        self.of(address).map_or(Region::Unknown, Symbol::region)
    }

    /// Gives the index of the operand that passes its base on to the result.
    #[inline]
    pub fn record(&mut self, quad: &Quad) -> Option<usize> {
        let candidates = match quad.operation {
            Operation::Binary(Binary::Add) => 0..2,
            Operation::Binary(Binary::Subtract) if quad.operands[1].integer().is_some() => 0..1,
            _ => return None,
        };
        let index = candidates.into_iter().find(|&index| self.of(quad.operands[index]).is_some())?;
        self.0[quad.result?] = self.of(quad.operands[index]);
        Some(index)
    }
}

/// Calls `escape` for each use that lets a symbol's address go. Any use of a routine's address does.
pub fn find_escapes(code: &Code, mut escape: impl FnMut(Symbol)) -> Bases {
    let mut bases = Bases::default();
    for (_, block) in code.ordered_blocks() {
        for quad in &block.quads {
            let passed_on = bases.record(quad);
            for (index, &operand) in quad.operands.iter().enumerate() {
                match bases.of(operand) {
                    Some(symbol) if passed_on != Some(index) && !is_contained(quad, index, symbol) => escape(symbol),
                    _ => {}
                }
            }
        }
        let mut pass = |operand| bases.of(operand).map_or((), &mut escape);
        if matches!(block.terminator, Terminator::Branch { .. }) {
            block.terminator.edges().flat_map(|edge| &edge.arguments).for_each(|&argument| pass(argument));
        } else {
            block.terminator.each_operand(pass);
        }
    }
    bases
}

fn is_contained(quad: &Quad, index: usize, symbol: Symbol) -> bool {
    match &quad.operation {
        Operation::Load(access) | Operation::Store(access) => index == 0 && access.region == symbol.region(),
        Operation::Compare(_) | Operation::Check(..) => true,
        // These name no region, so the variable must stay plain to see whatever later passes do.
        other => matches!(other.effect(), Effect::Reads | Effect::Writes) && quad.operands[index].symbol().is_some(),
    }
}
