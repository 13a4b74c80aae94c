//! Simplifies loads, stores and calls. Constants move from an address into the offset, so that `a[i]` and `a[i + 1]`
//! share their arithmetic, and an access learns its variable once the address shows it.

use super::{Simplifier, fold};
use crate::ir::{Access, Binary, BlockOperation, Callee, Operation, Region, Symbol, Type, Unary, Width};
use crate::optimise::analysis::definitions::Definition;
use crate::quads::{Operand, Quad};

/// How far into an address to look for constants.
const DEPTH: u32 = 6;

impl Simplifier<'_> {
    /// `value` as something without constant terms, plus a constant.
    fn without_offset(&mut self, value: Operand, depth: u32) -> (Operand, i64) {
        let Definition::Binary(operation, a, b) = self.definitions.of(value) else { return (value, 0) };
        let (rest, offset) = match (operation, b.integer()) {
            _ if depth == 0 => return (value, 0),
            (Binary::Add, Some(term)) => {
                let (rest, offset) = self.without_offset(a, depth - 1);
                return (rest, offset.wrapping_add(term));
            }
            (Binary::Multiply, Some(factor)) => {
                let (rest, offset) = self.without_offset(a, depth - 1);
                ([rest, b], offset.wrapping_mul(factor))
            }
            (Binary::Add | Binary::Subtract, _) => {
                let ((a, first), (b, second)) = (self.without_offset(a, depth - 1), self.without_offset(b, depth - 1));
                ([a, b], if operation == Binary::Add { first.wrapping_add(second) } else { first.wrapping_sub(second) })
            }
            _ => return (value, 0),
        };
        (if rest == [a, b] { value } else { self.binary(operation, rest[0], rest[1]) }, offset)
    }

    fn simplify_address(&mut self, access: &mut Access, address: &mut Operand) {
        let (rest, offset) = self.without_offset(*address, DEPTH);
        if let Some(offset) = i32::try_from(offset).ok().and_then(|offset| offset.checked_add(access.offset)) {
            (*address, access.offset) = (rest, offset);
        }
        if let Some(symbol) = self.bases.of(*address).filter(|_| access.region != Region::Constant) {
            access.region = symbol.region();
        }
    }

    fn constant_load(&mut self, access: Access, address: Operand) -> Option<Operand> {
        let Symbol::Global(global) = address.symbol()? else { return None };
        let global = Some(&self.context.globals[global]).filter(|global| global.is_read_only)?;
        let (value, addend) = fold::first_contents(global, access, self.context.options.target.is_big_endian())?;
        Some(if addend == 0 { value.into() } else { self.binary(Binary::Add, value.into(), addend.into()) })
    }

    /// Any quadruple whose result does not depend on its operands alone.
    pub(super) fn access(&mut self, mut quad: Quad) {
        if let Operation::Load(access) | Operation::Store(access) = &mut quad.operation {
            self.simplify_address(access, &mut quad.operands[0]);
        }
        if let (Operation::Store(access @ Access { width: Width::I64, .. }), [_, value]) =
            (&mut quad.operation, quad.operands.as_mut_slice())
            && let Definition::Unary(Unary::RealToBits, real) = self.definitions.of(*value)
            && self.code.operand_type(real) == Type::F64
        {
            (access.width, *value) = (Width::F64, real);
        }
        match (&quad.operation, quad.result) {
            (&Operation::Load(access), Some(result)) => {
                if let Some(value) = self.constant_load(access, quad.operands[0]) {
                    return self.substitution.set(result, value);
                }
            }
            (Operation::Block(BlockOperation::Move | BlockOperation::Fill), _) if quad.operands[2] == 0.into() => {
                return;
            }
            (Operation::Call(Callee::Indirect(signature)), _) => {
                if let Some(Symbol::Routine(routine)) = quad.operands[0].symbol()
                    && self.context.headings[routine].signature == **signature
                {
                    quad.operation = Operation::Call(Callee::Routine(routine));
                    quad.operands.remove(0);
                }
            }
            _ => {}
        }
        self.keep(quad);
    }
}
