//! How each temporary is computed, in a form that patterns can match.

use cranelift_entity::SecondaryMap;

use super::table_for;
use crate::ir::{Access, Binary, Checked, Comparison, Operation, Unary};
use crate::quads::{Code, Operand, Quad, Temporary};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Definition {
    /// A constant, a parameter, or the result of any other operation.
    #[default]
    Opaque,
    Unary(Unary, Operand),
    Binary(Binary, Operand, Operand),
    Checked(Checked, Operand, Operand),
    Compare(Comparison, Operand, Operand),
    Load(Access, Operand),
}

#[derive(Default)]
pub struct Definitions(SecondaryMap<Temporary, Definition>);

impl Definitions {
    pub fn new(code: &Code) -> Definitions {
        let mut definitions = Definitions::empty(code);
        code.quads().for_each(|quad| definitions.record(quad));
        definitions
    }

    pub fn empty(code: &Code) -> Definitions {
        Definitions(table_for(code))
    }

    #[inline]
    pub fn record(&mut self, quad: &Quad) {
        let Some(result) = quad.result else { return };
        self.0[result] = match (&quad.operation, quad.operands.as_slice()) {
            (&Operation::Unary(operation), &[a]) => Definition::Unary(operation, a),
            (&Operation::Binary(operation), &[a, b]) => Definition::Binary(operation, a, b),
            (&Operation::Checked(operation), &[a, b]) => Definition::Checked(operation, a, b),
            (&Operation::Compare(comparison), &[a, b]) => Definition::Compare(comparison, a, b),
            (&Operation::Load(access), &[address]) => Definition::Load(access, address),
            _ => return,
        };
    }

    #[inline]
    pub fn of(&self, operand: Operand) -> Definition {
        operand.temporary().map_or(Definition::Opaque, |temporary| self.0[temporary])
    }

    /// The two operands, if `operand` is that operation on something and an integer constant.
    #[inline]
    pub fn with_constant(&self, wanted: Binary, operand: Operand) -> Option<(Operand, i64)> {
        match self.of(operand) {
            Definition::Binary(operation, a, b) if operation == wanted => Some((a, b.integer()?)),
            _ => None,
        }
    }
}
