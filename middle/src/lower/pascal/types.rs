//! How the values of each type are held.

use kpa_frontend::pascal::typed::{
    Closure, FieldId, OrdinalKind, Real, Structure, StructureId, Type, TypeId, TypeKind, Types, VariantPart,
};

use super::Lowering;
use super::integers::Range;
use crate::ir::{self, Width};
use crate::lower::tree::{Operate, Tree};

impl Lowering<'_, '_> {
    pub(super) fn types(&self) -> &Types {
        &self.program().types
    }

    pub(super) fn ty(&self, ty: TypeId) -> &Type {
        &self.types()[ty]
    }

    pub(super) fn kind(&self, ty: TypeId) -> &TypeKind {
        self.types().kind(ty)
    }

    /// The width of a scalar: a type whose values are passed and computed whole. Other values stay in memory.
    pub(super) fn width(&self, ty: TypeId) -> Option<Width> {
        let Type { kind, size, .. } = self.ty(ty);
        match kind {
            TypeKind::Ordinal(ordinal) => integer_width(*size, ordinal.low < 0),
            TypeKind::Set { .. } => integer_width(*size, false),
            TypeKind::Real(Real::Single) => Some(Width::F32),
            TypeKind::Real(Real::Double) => Some(Width::F64),
            TypeKind::Real(Real::Comp | Real::Currency)
            | TypeKind::Nil
            | TypeKind::Pointer(_)
            | TypeKind::AnsiString
            | TypeKind::UnicodeString
            | TypeKind::DynamicArray { .. }
            | TypeKind::Class(_)
            | TypeKind::Interface(_)
            | TypeKind::ClassReference(_)
            | TypeKind::Procedure { closure: Closure::None, .. } => Some(Width::I64),
            TypeKind::Error
            | TypeKind::Void
            | TypeKind::Untyped
            | TypeKind::ShortString { .. }
            | TypeKind::Array { .. }
            | TypeKind::OpenArray { .. }
            | TypeKind::ConformantArray { .. }
            | TypeKind::Text
            | TypeKind::File { .. }
            | TypeKind::Record(_)
            | TypeKind::Procedure { .. } => None,
        }
    }

    pub(super) fn scalar_width(&self, ty: TypeId) -> Width {
        self.width(ty).unwrap_or_else(|| panic!("{} is used as a scalar", self.program().describe(ty)))
    }

    pub(super) fn value_type(&self, ty: TypeId) -> ir::Type {
        self.scalar_width(ty).value_type()
    }

    /// Whether a value is one counted reference.
    pub(super) fn is_reference(&self, ty: TypeId) -> bool {
        self.ty(ty).is_managed && self.width(ty).is_some()
    }

    pub(super) fn is_qword(&self, ty: TypeId) -> bool {
        self.types().ordinal(ty).is_some_and(|ordinal| ordinal.high > i64::MAX.into())
    }

    pub(super) fn is_c_boolean(&self, ty: TypeId) -> bool {
        self.types().ordinal_kind(ty) == Some(OrdinalKind::CBoolean)
    }

    /// What a variable of the type can hold, whatever was done to it.
    pub(super) fn stored_range(&self, ty: TypeId) -> Range {
        if self.is_qword(ty) { Range::UNSIGNED } else { Range::of_width(self.scalar_width(ty)) }
    }

    pub(super) fn declared_range(&self, ty: TypeId) -> Range {
        self.types().ordinal(ty).map_or(Range::SIGNED, |ordinal| Range::new(ordinal.low, ordinal.high))
    }

    pub(super) fn element_of(&self, array: TypeId) -> TypeId {
        self.types().array_element(array).expect("the type is an array")
    }

    pub(super) fn size_of(&mut self, ty: TypeId) -> Tree {
        match *self.kind(ty) {
            TypeKind::ConformantArray { element, .. } => self.element_count(ty).times(self.size_of(element)),
            _ => self.ty(ty).size.into(),
        }
    }

    /// The first and the last index of a fixed or conformant array.
    pub(super) fn bounds(&mut self, array: TypeId) -> (Tree, Tree) {
        match *self.kind(array) {
            TypeKind::ConformantArray { low, high, .. } => (self.variable_value(low), self.variable_value(high)),
            TypeKind::Array { index, .. } => {
                (self.declared_range(index).low.into(), self.declared_range(index).high.into())
            }
            _ => panic!("{} has no bounds in its type", self.program().describe(array)),
        }
    }

    pub(super) fn element_count(&mut self, array: TypeId) -> Tree {
        let (low, high) = self.bounds(array);
        high.minus(low).plus(1)
    }

    pub(super) fn structure(&self, structure: StructureId) -> &Structure {
        &self.program().structures[structure]
    }

    pub(super) fn lineage(&self, structure: StructureId) -> impl Iterator<Item = StructureId> {
        self.program().lineage(structure)
    }

    /// Those that are in no variant.
    pub(super) fn fixed_fields(&self, structure: StructureId) -> Vec<FieldId> {
        let varying = self.structure(structure).variant_part.as_ref().map(VariantPart::all_fields).unwrap_or_default();
        self.all_fields(structure).filter(|field| !varying.contains(field)).collect()
    }

    pub(super) fn all_fields(&self, structure: StructureId) -> impl Iterator<Item = FieldId> {
        self.lineage(structure).flat_map(|it| self.structure(it).fields.iter().copied())
    }
}

fn integer_width(size: u64, is_signed: bool) -> Option<Width> {
    match (size, is_signed) {
        (1, true) => Some(Width::I8),
        (1, false) => Some(Width::U8),
        (2, true) => Some(Width::I16),
        (2, false) => Some(Width::U16),
        (4, true) => Some(Width::I32),
        (4, false) => Some(Width::U32),
        (8, _) => Some(Width::I64),
        _ => None,
    }
}
