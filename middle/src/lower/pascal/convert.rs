//! Conversions, which keep the value, and casts, which keep the bits.

use kpa_frontend::pascal::typed::{Expression, OrdinalKind, TypeId, TypeKind};

use super::Lowering;
use super::integers::{Bounded, Range};
use super::operand::{Operand, Purpose};
use crate::ir::{Comparison, Unary};
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Tree};

impl Lowering<'_, '_> {
    pub(super) fn convert(&mut self, value: &Expression, to: TypeId) -> Operand {
        use TypeKind::*;
        let from = value.ty;
        match (self.kind(from), self.kind(to)) {
            (Ordinal(_), Ordinal(_)) => Operand::Bounded(self.convert_ordinal(value, to)),
            (Real(_), Ordinal(_)) => {
                let number = self.value(value);
                let tree = self.convert_number(number, from, TypeId::INT64);
                Operand::Bounded(self.narrow(Bounded { tree, range: Range::SIGNED }, TypeId::INT64, to))
            }
            (_, Real(_)) => {
                let number = self.value(value);
                Operand::Value(self.convert_number(number, from, to))
            }
            (_, Set { .. }) => self.convert_set(value, to),
            (Class(_), ClassReference(_)) => Operand::Value(self.dereference(value, Purpose::Read).word()),
            (&Class(class), &Interface(interface)) => self.interface_of(value, class, interface),
            (Procedure { .. } | Nil, Procedure { .. }) if self.width(from).is_some() && self.width(to).is_none() => {
                let code = self.value(value);
                self.closure(code, 0.into())
            }
            (Array { .. } | OpenArray { .. }, &DynamicArray { element }) => {
                let elements = self.elements(value, Purpose::Read);
                Operand::Owned(self.new_array(elements.first, elements.count, element))
            }
            _ if self.is_text(from) && self.is_text(to) => self.convert_text(value, to),
            _ => self.operand(value, Purpose::Read),
        }
    }

    fn convert_ordinal(&mut self, value: &Expression, to: TypeId) -> Bounded {
        let bounded = self.bounded(value);
        match (self.types().ordinal_kind(value.ty), self.types().ordinal_kind(to)) {
            (Some(OrdinalKind::CBoolean), _) | (_, Some(OrdinalKind::CBoolean)) => {
                self.convert_truth(bounded.tree.differs_from(0), to)
            }
            (Some(OrdinalKind::WideChar), Some(OrdinalKind::Char)) => {
                let wide = self.keep(bounded.tree);
                Bounded { tree: wide.compare(Comparison::Less, 256).select(wide, b'?'), range: Range::new(0, 255) }
            }
            _ => self.narrow(bounded, value.ty, to),
        }
    }

    pub(super) fn convert_truth(&self, truth: Tree, to: TypeId) -> Bounded {
        if self.is_c_boolean(to) {
            Bounded { tree: truth.unary(Unary::Negate), range: Range::new(-1, 0) }
        } else {
            Bounded::truth(truth)
        }
    }

    pub(super) fn cast(&mut self, value: &Expression, to: TypeId) -> Operand {
        match (self.is_reference(value.ty), self.is_reference(to)) {
            (true, true) => self.operand(value, Purpose::Read),
            // Programs keep a pointer into a string that only a temporary holds, as fpc lets them.
            (true, false) => {
                let tree = self.lasting(|this| this.value(value));
                Operand::Bounded(self.wrap(Bounded { tree, range: Range::SIGNED }, to))
            }
            (false, _) => {
                let bits = self.bounded(value);
                Operand::Bounded(self.wrap(bits, to))
            }
        }
    }
}
