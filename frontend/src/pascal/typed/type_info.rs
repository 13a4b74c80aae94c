//! The kinds of type that `GetTypeKind` and `TypeInfo` tell apart.

use super::{Closure, OrdinalKind, Program, StructureKind, TypeId, TypeKind};

/// The members of System's `TTypeKind` that some type has.
enum Kind {
    Unknown = 0,
    Integer = 1,
    Char = 2,
    Enumeration = 3,
    Float = 4,
    Set = 5,
    Method = 6,
    ShortString = 7,
    AnsiString = 9,
    Array = 12,
    Record = 13,
    Interface = 14,
    Class = 15,
    Object = 16,
    WideChar = 17,
    Boolean = 18,
    Int64 = 19,
    QWord = 20,
    DynamicArray = 21,
    RawInterface = 22,
    Procedure = 23,
    UnicodeString = 24,
    File = 27,
    ClassReference = 28,
    Pointer = 29,
}

impl Program {
    /// The ordinal number of the type's `TTypeKind`.
    pub fn type_kind_number(&self, id: TypeId) -> u8 {
        let ty = &self.types[id];
        let kind = match ty.kind {
            TypeKind::Error | TypeKind::Void | TypeKind::Untyped => Kind::Unknown,
            TypeKind::Nil | TypeKind::Pointer(_) => Kind::Pointer,
            TypeKind::Ordinal(ordinal) => match ordinal.kind {
                OrdinalKind::Integer if ty.size < 8 => Kind::Integer,
                OrdinalKind::Integer if ordinal.high > i64::MAX.into() => Kind::QWord,
                OrdinalKind::Integer => Kind::Int64,
                OrdinalKind::Boolean | OrdinalKind::CBoolean => Kind::Boolean,
                OrdinalKind::Char => Kind::Char,
                OrdinalKind::WideChar => Kind::WideChar,
                OrdinalKind::Enumeration(_) => Kind::Enumeration,
            },
            TypeKind::Real(_) => Kind::Float,
            TypeKind::ShortString { .. } => Kind::ShortString,
            TypeKind::AnsiString => Kind::AnsiString,
            TypeKind::UnicodeString => Kind::UnicodeString,
            TypeKind::Array { .. } | TypeKind::OpenArray { .. } | TypeKind::ConformantArray { .. } => Kind::Array,
            TypeKind::DynamicArray { .. } => Kind::DynamicArray,
            TypeKind::Set { .. } => Kind::Set,
            TypeKind::Text | TypeKind::File { .. } => Kind::File,
            TypeKind::Record(record) if self.structures[record].kind == StructureKind::Object => Kind::Object,
            TypeKind::Record(_) => Kind::Record,
            TypeKind::Class(_) => Kind::Class,
            TypeKind::Interface(_) if ty.is_managed => Kind::Interface,
            TypeKind::Interface(_) => Kind::RawInterface,
            TypeKind::ClassReference(_) => Kind::ClassReference,
            TypeKind::Procedure { closure: Closure::Receiver, .. } => Kind::Method,
            TypeKind::Procedure { .. } => Kind::Procedure,
        };
        kind as u8
    }
}
