//! Records, objects, classes, interfaces and helpers.

use std::rc::Rc;

use super::{FieldId, RoutineId, StructureId, TypeId, UnitId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Structure {
    pub kind: StructureKind,
    pub ty: TypeId,
    pub unit: UnitId,
    pub parent: Option<StructureId>,
    /// Its own fields in order of declaration, those of variants included.
    pub fields: Vec<FieldId>,
    pub variant_part: Option<VariantPart>,
    /// Of a class: the bytes of an instance.
    pub instance_size: u64,
    /// Where a class or an object with virtual methods keeps the address of its method table.
    pub method_table_offset: Option<u64>,
    /// By slot, the inherited ones included. For an interface: all its methods.
    pub virtual_methods: Vec<RoutineId>,
    /// The interfaces that this class itself lists.
    pub interfaces: Vec<ImplementedInterface>,
    /// Those that this class itself declares.
    pub message_handlers: Vec<(Message, RoutineId)>,
    pub management: Management,
}

/// The class operators that run when a record is made, ended, copied for a parameter or an array, and assigned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Management {
    pub initialize: Option<RoutineId>,
    pub finalize: Option<RoutineId>,
    pub add_reference: Option<RoutineId>,
    pub copy: Option<RoutineId>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StructureKind {
    Record,
    Object,
    Class,
    Interface { is_counted: bool, guid: Option<Rc<str>> },
    Helper { extended: TypeId },
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Rc<str>,
    pub span: Span,
    pub ty: TypeId,
    /// From the start of the record or instance.
    pub offset: u64,
    pub owner: StructureId,
    /// Of an ordinal field of a `bitpacked` record that does not fill whole bytes.
    pub bits: Option<BitField>,
}

/// Bits of the little-endian number that starts at the field's offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    pub first: u8,
    pub count: u8,
}

impl BitField {
    /// The most bytes that an array's element of `count` bits touches.
    pub fn widest_span(count: u8) -> u8 {
        let greatest_first = 8 - (1 << count.trailing_zeros().min(3));
        (greatest_first + count).div_ceil(8)
    }
}

#[derive(Clone, Debug)]
pub struct VariantPart {
    pub tag: Option<FieldId>,
    pub tag_type: TypeId,
    pub variants: Vec<Variant>,
}

#[derive(Clone, Debug)]
pub struct Variant {
    /// Inclusive ranges of tag values.
    pub labels: Vec<(i128, i128)>,
    /// Without those of its own variant part.
    pub fields: Vec<FieldId>,
    pub variant_part: Option<VariantPart>,
}

impl VariantPart {
    /// The fields of its variants, at any depth.
    pub fn all_fields(&self) -> Vec<FieldId> {
        self.variants.iter().flat_map(Variant::all_fields).collect()
    }
}

impl Variant {
    /// With the tag and the fields of its own variant part.
    pub fn all_fields(&self) -> Vec<FieldId> {
        let inner = self.variant_part.iter().flat_map(|part| part.tag.into_iter().chain(part.all_fields()));
        self.fields.iter().copied().chain(inner).collect()
    }
}

#[derive(Clone, Debug)]
pub struct ImplementedInterface {
    pub interface: StructureId,
    /// Where an instance keeps the address of this interface's method table. An interface value points there.
    pub offset: u64,
    /// The class's method for each slot of the interface; a virtual one is still dispatched.
    pub methods: Vec<RoutineId>,
    /// With `implements` there are no methods, but this one, which gives the interface.
    pub getter: Option<RoutineId>,
}

/// What `Dispatch` or `DispatchStr` finds a method by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Number(u32),
    Text(Rc<str>),
}
