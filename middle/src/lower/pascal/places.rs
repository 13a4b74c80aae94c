//! The parts of variables: fields, elements and what pointers point to.

use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{Expression, ExpressionKind, FieldId, TypeId, TypeKind};

use super::Lowering;
use super::bits::Bits;
use super::integers::Range;
use super::operand::{Operand, Purpose};
use super::walk::has_effects;
use crate::ir::{Comparison, Constant, Fault};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree};

/// Something that can be indexed.
pub(super) struct Row {
    /// The element whose index is `low`.
    pub first: Place,
    pub low: Tree,
    /// A pointer has none.
    pub high: Option<Tree>,
}

impl Lowering<'_, '_> {
    pub(super) fn check_not_nil(&mut self, pointer: Atom) {
        if !self.is_in_system() && !matches!(pointer, Atom::Constant(Constant::Address(_))) {
            let fault = if self.switches().checks == Checks::Off { Fault::NilIfCaught } else { Fault::Nil };
            self.check(pointer, Comparison::NotEqual, 0, fault);
        }
    }

    pub(super) fn dereference(&mut self, pointer: &Expression, purpose: Purpose) -> Place {
        let pointer = self.atom(pointer);
        if purpose.is_access() {
            self.check_not_nil(pointer);
            self.check_not_dangling(pointer);
            self.pin("kpa_pin_variable", Place::behind(pointer), purpose);
        }
        Place::behind(pointer)
    }

    pub(super) fn field(&mut self, whole: &Expression, field: FieldId, purpose: Purpose) -> Operand {
        let place = match self.kind(whole.ty) {
            TypeKind::Class(_) => self.dereference(whole, purpose),
            _ => self.place(whole, purpose),
        };
        self.check_variants(place, field, purpose);
        let field = &self.program().fields[field];
        let place = place.at(field.offset as i64);
        field.bits.map_or(Operand::Place(place), |bits| Operand::Bits(Bits::of_field(place, bits)))
    }

    pub(super) fn row(&mut self, array: &Expression, purpose: Purpose) -> Row {
        let counted_from =
            |low: i64, first, count: Tree| Row { first, low: low.into(), high: Some(count.plus(low - 1)) };
        match *self.kind(array.ty) {
            TypeKind::Pointer(_) => Row { first: self.dereference(array, purpose), low: 0.into(), high: None },
            TypeKind::Array { .. } | TypeKind::ConformantArray { .. } => {
                let (first, (low, high)) = (self.place(array, purpose), self.bounds(array.ty));
                Row { first, low, high: Some(high) }
            }
            TypeKind::ShortString { .. } => {
                Row { first: self.place(array, purpose), low: 0.into(), high: Some(self.capacity(array.ty)) }
            }
            TypeKind::AnsiString | TypeKind::UnicodeString => {
                let string = if purpose.writes() { self.unique_string(array) } else { self.atom(array) };
                let characters = self.elements_behind(string);
                counted_from(1, characters.first, characters.count)
            }
            _ => {
                let elements = self.elements(array, purpose);
                counted_from(0, elements.first, elements.count)
            }
        }
    }

    pub(super) fn element(&mut self, array: &Expression, index: &Expression, ty: TypeId, purpose: Purpose) -> Operand {
        // A call in the index may move the elements.
        let early = (has_effects(index) && !has_effects(array)).then(|| self.bounded(index));
        let Row { first, low, high } = self.row(array, purpose);
        let mut value = early.unwrap_or_else(|| self.bounded(index));
        match (low.as_integer(), high.map(|high| high.plus(!purpose.is_access()))) {
            (_, None) => {}
            (Some(low), Some(high)) if let Some(high) = high.as_integer() => {
                // A cast puts any number in a type.
                let trusted = if matches!(index.kind, ExpressionKind::Cast(_)) { TypeId::INT64 } else { index.ty };
                value = self.confine(value, trusted, Range::new(low.into(), high.into()), Fault::Index);
            }
            (_, Some(high)) if self.switches().range_checks => {
                let kept = self.keep(value.tree);
                self.check_between(kept, low.clone(), high, Fault::Index);
                value.tree = kept.into();
            }
            (_, Some(_)) => {}
        }
        match self.ty(array.ty).element_bits {
            Some(count) => Operand::Bits(self.bit_element(first, value.tree.minus(low), count)),
            None => Operand::Place(self.step(first, value.tree.minus(low), ty)),
        }
    }

    /// The element that lies so many further on.
    pub(super) fn step(&mut self, first: Place, steps: Tree, element: TypeId) -> Place {
        let size = self.size_of(element);
        let Some(size) = size.as_integer() else { return self.beyond(first, steps.times(size)) };
        let (varying, fixed) = steps.split_offset();
        self.beyond(first, varying.times(size)).at(fixed.wrapping_mul(size))
    }

    pub(super) fn reinterpret(&mut self, value: &Expression, ty: TypeId, purpose: Purpose) -> Operand {
        match self.operand(value, purpose) {
            Operand::Place(place) => Operand::Place(place),
            Operand::Owned(reference) if self.is_reference(ty) => Operand::Owned(reference),
            Operand::Owned(reference) => Operand::Place(self.lasting(|this| this.park(reference, value.ty))),
            other => {
                let scalar = self.fetch(other, value.ty);
                let place = self.scratch_bytes(self.ty(ty).size.max(self.ty(value.ty).size));
                self.put(place, value.ty, scalar);
                Operand::Place(place)
            }
        }
    }
}
