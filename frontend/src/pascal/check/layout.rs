//! Sizes, alignments and offsets, as Free Pascal has them on 64-bit targets.

use super::Checker;
use super::structures::State;
use crate::pascal::typed::{
    BitField, FieldId, Management, Ordinal, OrdinalKind, StructureId, StructureKind, Type, TypeId, TypeKind,
    VariantPart,
};
use crate::source::Span;

/// The most bytes in a type. Types that are only pointed to, such as `array[0..MaxInt] of T`, are often huge.
const TYPE_SIZE_LIMIT: u128 = i64::MAX as u128;
const POINTER_SIZE: u8 = 8;

#[derive(Default)]
pub(super) struct Layouts {
    /// Types that hold a record whose declaration has not ended, as a specialisation for that record may.
    waiting: Vec<(TypeId, Span)>,
    pub open_structures: usize,
}

/// How the fields of a structure are placed.
#[derive(Clone, Copy)]
pub(super) enum Placing {
    /// Each at a multiple of its own alignment or of this one, whichever is less.
    Aligned(u8),
    Bits,
}

/// The end of the fields placed so far.
#[derive(Clone, Copy)]
struct Extent {
    bits: u128,
    align: u8,
}

impl Extent {
    fn bytes(self) -> u128 {
        self.bits.div_ceil(8)
    }

    /// Gives the offset of `size` more bytes.
    fn reserve(&mut self, size: u64, align: u8) -> u64 {
        let offset = self.bytes().next_multiple_of(align.into());
        *self = Extent { bits: (offset + u128::from(size)) * 8, align: self.align.max(align) };
        offset as u64
    }
}

/// The fewest bytes of 1, 2, 4 and 8 that hold the range.
pub(super) fn integer_size(low: i128, high: i128) -> u64 {
    u64::from(bit_count(low, high).div_ceil(8).next_power_of_two())
}

fn bit_count(low: i128, high: i128) -> u32 {
    let magnitude = |value: i128| i128::BITS - (if value < 0 { !value } else { value }).leading_zeros();
    (magnitude(low).max(magnitude(high)) + u32::from(low < 0)).max(1)
}

/// The bits that an ordinal takes in something `bitpacked`.
pub(super) fn packed_bits(ty: &Type) -> Option<u8> {
    match ty.kind {
        TypeKind::Ordinal(Ordinal { kind: OrdinalKind::CBoolean, .. }) => Some(1),
        TypeKind::Ordinal(Ordinal { low, high, .. }) => Some(bit_count(low, high) as u8),
        _ => None,
    }
}

/// The first member that a set has room for, and its size. `packing` is the unit of the size.
pub(super) fn set_layout(low: u8, high: u8, packing: Option<u8>) -> (u8, u64) {
    let Some(unit) = packing.map(u64::from) else { return (0, if high < 32 { 4 } else { 32 }) };
    let first = u64::from(low) / (unit * 8) * (unit * 8);
    let size = (u64::from(high) + 1 - first).div_ceil(unit * 8) * unit;
    (first as u8, if size == 3 { 4 } else { size })
}

impl Checker<'_> {
    /// Lays out an array or structure now, or as soon as its parts are.
    pub(super) fn lay_out(&mut self, ty: TypeId, span: Span) {
        self.layouts.waiting.push((ty, span));
        loop {
            while let Some(index) = self.layouts.waiting.iter().position(|&(ty, _)| self.has_finished_parts(ty)) {
                let (ty, span) = self.layouts.waiting.remove(index);
                self.finish_layout(ty, span);
            }
            if self.layouts.open_structures > 0 || !self.break_cycle() {
                return;
            }
        }
    }

    /// Refuses a record that is used inside its own declaration, where its size is not known.
    pub(super) fn require_layout(&mut self, ty: TypeId, span: Span) -> TypeId {
        if self.is_laid_out(ty) {
            return ty;
        }
        self.error(span, format!("`{}` is not completely declared here", self.program.describe(ty)))
            .hint("a record can refer to itself through a pointer");
        TypeId::ERROR
    }

    fn is_laid_out(&self, ty: TypeId) -> bool {
        match *self.program.types.kind(ty) {
            TypeKind::Record(structure) => self.outlines[structure].state == State::LaidOut,
            TypeKind::Array { .. } => self.layouts.waiting.iter().all(|&(it, _)| it != ty),
            _ => true,
        }
    }

    fn has_finished_parts(&self, ty: TypeId) -> bool {
        let Some(id) = self.program.types.structure(ty) else {
            return self.program.types.array_element(ty).is_none_or(|element| self.is_laid_out(element));
        };
        let has_parent = self.program.structures[id].parent.is_none_or(|it| self.outlines[it].state == State::LaidOut);
        has_parent && self.unfinished_field(id).is_none()
    }

    fn unfinished_field(&self, structure: StructureId) -> Option<FieldId> {
        let mut fields = self.program.structures[structure].fields.iter().copied();
        fields.find(|&field| !self.is_laid_out(self.program.fields[field].ty))
    }

    /// What still waits when every declaration has ended contains itself. False if nothing does.
    fn break_cycle(&mut self) -> bool {
        let mut structures = self.layouts.waiting.iter().rev().filter_map(|&(ty, _)| self.program.types.structure(ty));
        let Some(field) = structures.find_map(|structure| self.unfinished_field(structure)) else { return false };
        let field = &mut self.program.fields[field];
        field.ty = TypeId::ERROR;
        let (span, message) = (field.span, format!("the field `{}` would make its record contain itself", field.name));
        self.error(span, message).hint("make the field a pointer to the record");
        true
    }

    fn finish_layout(&mut self, ty: TypeId, span: Span) {
        let size = match *self.program.types.kind(ty) {
            TypeKind::Array { index, element } => {
                self.inherit_from_element(ty, element);
                let count = self.program.types.ordinal(index).map_or(0, |it| (it.high - it.low + 1) as u128);
                match self.program.types[ty].element_bits {
                    Some(bits) => {
                        self.program.types[ty].align =
                            BitField::widest_span(bits).next_power_of_two().min(POINTER_SIZE);
                        (count * u128::from(bits)).div_ceil(8)
                    }
                    None => count * u128::from(self.program.types[element].size),
                }
            }
            _ => self.lay_out_structure(self.program.types.structure(ty).expect("only arrays and structures wait")),
        };
        if size > TYPE_SIZE_LIMIT {
            self.error(span, "this type is too large for any memory");
        } else if matches!(self.program.types.kind(ty), TypeKind::Array { .. } | TypeKind::Record(_)) {
            self.program.types[ty].size = size as u64;
        }
    }

    pub(super) fn inherit_from_element(&mut self, array: TypeId, element: TypeId) {
        let element = &self.program.types[element];
        let inherited = (element.align, element.is_managed, element.has_file);
        let array = &mut self.program.types[array];
        (array.align, array.is_managed, array.has_file) = inherited;
    }

    /// Gives the size of a record, an object or an instance.
    fn lay_out_structure(&mut self, id: StructureId) -> u128 {
        let mut structure = self.program.structures[id].clone();
        let placing = self.outlines[id].placing;
        let mut extent = Extent { bits: 0, align: 1 };
        if let Some(parent) = structure.parent.map(|parent| &self.program.structures[parent]) {
            extent.reserve(parent.instance_size, self.program.types[parent.ty].align);
            structure.method_table_offset = parent.method_table_offset;
        } else if structure.kind == StructureKind::Class {
            structure.method_table_offset = Some(extent.reserve(POINTER_SIZE.into(), POINTER_SIZE));
        }
        let fixed_count = structure.fields.len() - structure.variant_part.as_ref().map_or(0, field_count);
        self.place_fields(&structure.fields[..fixed_count], structure.variant_part.as_ref(), placing, &mut extent);
        if self.outlines[id].needs_method_table && structure.method_table_offset.is_none() {
            structure.method_table_offset = Some(extent.reserve(POINTER_SIZE.into(), placing.limit(POINTER_SIZE)));
        }
        for interface in &mut structure.interfaces {
            interface.offset = extent.reserve(POINTER_SIZE.into(), POINTER_SIZE);
        }
        let size = extent.bytes().next_multiple_of(extent.align.into());
        structure.instance_size = if size > TYPE_SIZE_LIMIT { 0 } else { size as u64 };
        let ty = structure.ty;
        self.program.structures[id] = structure;
        self.outlines[id].state = State::LaidOut;
        if matches!(self.program.types.kind(ty), TypeKind::Record(_)) {
            self.inherit_from_fields(id, extent.align);
        }
        size
    }

    fn inherit_from_fields(&mut self, record: StructureId, align: u8) {
        let fields = self.lineage(record).flat_map(|it| &self.program.structures[it].fields);
        let types = fields.map(|&field| &self.program.types[self.program.fields[field].ty]);
        let has_operators = self.program.structures[record].management != Management::default();
        let (is_managed, has_file) =
            types.fold((has_operators, false), |(a, b), ty| (a || ty.is_managed, b || ty.has_file));
        let ty = &mut self.program.types[self.program.structures[record].ty];
        (ty.align, ty.is_managed, ty.has_file) = (align, is_managed, has_file);
    }

    fn place_fields(&mut self, fields: &[FieldId], part: Option<&VariantPart>, placing: Placing, extent: &mut Extent) {
        for &field in fields.iter().chain(part.and_then(|part| part.tag.as_ref())) {
            self.place_field(field, placing, extent);
        }
        let Some(part) = part else { return };
        let start = match placing {
            Placing::Bits => *extent,
            Placing::Aligned(_) => {
                extent.reserve(0, placing.limit(self.variants_alignment(part)));
                *extent
            }
        };
        for variant in &part.variants {
            let mut end = start;
            self.place_fields(&variant.fields, variant.variant_part.as_ref(), placing, &mut end);
            extent.bits = extent.bits.max(end.bits);
        }
    }

    fn variants_alignment(&self, part: &VariantPart) -> u8 {
        let alignments = part.variants.iter().flat_map(|variant| {
            let inner = variant.variant_part.as_ref();
            let fields = variant.fields.iter().chain(inner.and_then(|it| it.tag.as_ref()));
            let own = fields.map(|&field| self.program.types[self.program.fields[field].ty].align);
            own.chain(inner.map(|it| self.variants_alignment(it)))
        });
        alignments.max().unwrap_or(1)
    }

    fn place_field(&mut self, field: FieldId, placing: Placing, extent: &mut Extent) {
        let field = &mut self.program.fields[field];
        let ty = &self.program.types[field.ty];
        if let (Placing::Bits, Some(count)) = (placing, packed_bits(ty)) {
            let bits = BitField { first: (extent.bits % 8) as u8, count };
            field.offset = (extent.bits / 8) as u64;
            field.bits = (bits.first != 0 || u64::from(bits.count) != ty.size * 8).then_some(bits);
            extent.bits += u128::from(bits.count);
        } else {
            field.offset = extent.reserve(ty.size, placing.limit(ty.align));
        }
    }
}

impl Placing {
    fn limit(self, align: u8) -> u8 {
        match self {
            Placing::Aligned(greatest) => align.min(greatest),
            Placing::Bits => 1,
        }
    }
}

/// The fields in a variant part, its tag included.
fn field_count(part: &VariantPart) -> usize {
    let variants = part.variants.iter().map(|it| it.fields.len() + it.variant_part.as_ref().map_or(0, field_count));
    usize::from(part.tag.is_some()) + variants.sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::{integer_size, set_layout};

    #[test]
    fn subranges_take_the_smallest_fit() {
        let ranges = [(0, 0), (0, 255), (-1, 200), (-128, 127), (0, 65536), (-1, 1 << 31), (0, u64::MAX.into())];
        assert_eq!(ranges.map(|(low, high)| integer_size(low, high)), [1, 1, 2, 1, 4, 8, 8]);
    }

    #[test]
    fn packed_sets_leave_out_the_bytes_below_their_first_member() {
        assert_eq!([set_layout(0, 31, None), set_layout(200, 207, None)], [(0, 4), (0, 32)]);
        assert_eq!([set_layout(0, 32, Some(1)), set_layout(200, 207, Some(1))], [(0, 5), (200, 1)]);
    }
}
