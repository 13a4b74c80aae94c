//! Types and their layout. Two types are the same when their indices are; an alias shares its index.

use std::rc::Rc;

use cranelift_entity::PrimaryMap;

use super::{EnumerationId, Signature, StructureId, TypeId, VariableId};

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    /// The name that it was first declared with.
    pub name: Option<Rc<str>>,
    /// 0 where it is known only at run time.
    pub size: u64,
    pub align: u8,
    /// Declared `packed`. Arrays and the standard's packed types keep their natural layout.
    pub is_packed: bool,
    /// Is or holds a counted reference: a long string, a dynamic array or a COM interface; or a record with
    /// management operators.
    pub is_managed: bool,
    /// Is or holds a file.
    pub has_file: bool,
    /// Of a `bitpacked` array of ordinals that do not fill their bytes: the bits of each, from the lowest bit on.
    pub element_bits: Option<u8>,
    /// Of an open string parameter: the variable that holds the capacity of its argument.
    pub open_capacity: Option<VariableId>,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    /// Absorbs follow-on errors; never reaches the lowering.
    Error,
    /// Of a procedure call.
    Void,
    /// Of an untyped parameter, and of what `Pointer` points to.
    Untyped,
    Nil,
    Ordinal(Ordinal),
    Real(Real),
    Pointer(TypeId),
    ShortString {
        capacity: u8,
    },
    AnsiString,
    UnicodeString,
    Array {
        index: TypeId,
        element: TypeId,
    },
    DynamicArray {
        element: TypeId,
    },
    /// A parameter: an address and a highest index. `array of const` has `TVarRec` elements.
    OpenArray {
        element: TypeId,
    },
    /// A parameter: an address and the bounds of each dimension, which the two variables name.
    ConformantArray {
        index: TypeId,
        element: TypeId,
        low: VariableId,
        high: VariableId,
    },
    /// Member `first + n` is bit `n mod 8` of byte `n div 8`; `first` is a multiple of 8.
    /// The element type of `[]` is `Void`.
    Set {
        element: TypeId,
        first: u8,
    },
    Text,
    /// The element type of an untyped file is `Untyped`.
    File {
        element: TypeId,
    },
    /// A record or a Turbo Pascal object: the value itself.
    Record(StructureId),
    /// A reference to an instance.
    Class(StructureId),
    Interface(StructureId),
    ClassReference(StructureId),
    Procedure {
        signature: Rc<Signature>,
        closure: Closure,
    },
}

/// A subrange has the kind of its host. It is stored signed when `low` is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ordinal {
    pub kind: OrdinalKind,
    pub low: i128,
    pub high: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OrdinalKind {
    Integer,
    Boolean,
    /// `LongBool` and its kin: any value but 0 is true, and `True` converts to -1.
    CBoolean,
    Char,
    WideChar,
    Enumeration(EnumerationId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Real {
    Single,
    Double,
    /// A 64-bit integer. It takes part only in conversions.
    Comp,
    /// A 64-bit count of ten-thousandths. It takes part only in conversions and comparisons.
    Currency,
}

/// What a procedural value holds after the routine's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Closure {
    None,
    /// `of object`: the receiver.
    Receiver,
    /// The standard's procedural parameters, and `is nested`: the static link.
    StaticLink,
}

#[derive(Clone, Debug)]
pub struct Enumeration {
    /// As spelled, in order, with their ordinal numbers.
    pub members: Vec<(Rc<str>, i64)>,
    /// The enumerated type itself: the host of its subranges.
    pub ty: TypeId,
}

#[derive(Debug)]
pub struct Types(PrimaryMap<TypeId, Type>);

/// Declares the types that exist before any source is read, as constants of `TypeId`.
macro_rules! predeclared {
    ($($constant:ident $name:literal $size:literal $kind:expr;)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Predeclared { $($constant),* }

        impl TypeId {
            $(pub const $constant: TypeId = TypeId(Predeclared::$constant as u32);)*
        }

        impl Default for Types {
            fn default() -> Self {
                let mut types = Types(PrimaryMap::new());
                $(types.add(Type { name: Some($name.into()), ..Type::scalar($kind, $size) });)*
                types
            }
        }
    };
}

const fn ordinal(kind: OrdinalKind, low: i128, high: i128) -> TypeKind {
    TypeKind::Ordinal(Ordinal { kind, low, high })
}

const fn integer(kind: OrdinalKind, bits: u32, is_signed: bool) -> TypeKind {
    if is_signed { ordinal(kind, -(1 << (bits - 1)), (1 << (bits - 1)) - 1) } else { ordinal(kind, 0, (1 << bits) - 1) }
}

predeclared! {
    ERROR "an unknown type" 0 TypeKind::Error;
    VOID "no value" 0 TypeKind::Void;
    UNTYPED "untyped" 0 TypeKind::Untyped;
    NIL "nil" 8 TypeKind::Nil;
    SHORT_INT "ShortInt" 1 integer(OrdinalKind::Integer, 8, true);
    BYTE "Byte" 1 integer(OrdinalKind::Integer, 8, false);
    SMALL_INT "SmallInt" 2 integer(OrdinalKind::Integer, 16, true);
    WORD "Word" 2 integer(OrdinalKind::Integer, 16, false);
    LONG_INT "LongInt" 4 integer(OrdinalKind::Integer, 32, true);
    LONG_WORD "LongWord" 4 integer(OrdinalKind::Integer, 32, false);
    INT64 "Int64" 8 integer(OrdinalKind::Integer, 64, true);
    QWORD "QWord" 8 integer(OrdinalKind::Integer, 64, false);
    // What `+` or `*` gives for two smaller unsigned integers: a `QWord` that turns signed beside a signed operand.
    UNSIGNED_RESULT "QWord" 8 integer(OrdinalKind::Integer, 64, false);
    BOOLEAN "Boolean" 1 ordinal(OrdinalKind::Boolean, 0, 1);
    BYTE_BOOL "ByteBool" 1 integer(OrdinalKind::CBoolean, 8, true);
    WORD_BOOL "WordBool" 2 integer(OrdinalKind::CBoolean, 16, true);
    LONG_BOOL "LongBool" 4 integer(OrdinalKind::CBoolean, 32, true);
    QWORD_BOOL "QWordBool" 8 integer(OrdinalKind::CBoolean, 64, true);
    CHAR "Char" 1 integer(OrdinalKind::Char, 8, false);
    WIDE_CHAR "WideChar" 2 integer(OrdinalKind::WideChar, 16, false);
    SINGLE "Single" 4 TypeKind::Real(Real::Single);
    DOUBLE "Double" 8 TypeKind::Real(Real::Double);
    EXTENDED "Extended" 8 TypeKind::Real(Real::Double);
    // What a product or quotient with a `Currency` gives. It is rounded only when it is stored or written.
    CURRENCY_RESULT "Currency" 8 TypeKind::Real(Real::Double);
    COMP "Comp" 8 TypeKind::Real(Real::Comp);
    CURRENCY "Currency" 8 TypeKind::Real(Real::Currency);
    POINTER "Pointer" 8 TypeKind::Pointer(TypeId::UNTYPED);
    PCHAR "PChar" 8 TypeKind::Pointer(TypeId::CHAR);
    PWIDE_CHAR "PWideChar" 8 TypeKind::Pointer(TypeId::WIDE_CHAR);
    SHORT_STRING "ShortString" 256 TypeKind::ShortString { capacity: 255 };
    OPEN_STRING "OpenString" 256 TypeKind::ShortString { capacity: 255 };
    ANSI_STRING "AnsiString" 8 TypeKind::AnsiString;
    STRING_LITERAL "a string constant" 8 TypeKind::AnsiString;
    UNICODE_STRING "UnicodeString" 8 TypeKind::UnicodeString;
    EMPTY_SET "the empty set" 4 TypeKind::Set { element: TypeId::VOID, first: 0 };
}

impl Type {
    /// A type without fields or elements of its own, naturally aligned.
    pub fn scalar(kind: TypeKind, size: u64) -> Type {
        let is_managed = matches!(kind, TypeKind::AnsiString | TypeKind::UnicodeString | TypeKind::DynamicArray { .. });
        let is_bytes = matches!(kind, TypeKind::ShortString { .. }) || !size.is_power_of_two();
        let align = if is_bytes { 1 } else { size.min(8) as u8 };
        Type {
            kind,
            name: None,
            size,
            align,
            is_packed: false,
            is_managed,
            has_file: false,
            element_bits: None,
            open_capacity: None,
        }
    }
}

impl Types {
    pub fn add(&mut self, ty: Type) -> TypeId {
        self.0.push(ty)
    }

    pub fn kind(&self, ty: TypeId) -> &TypeKind {
        &self[ty].kind
    }

    pub fn ordinal(&self, ty: TypeId) -> Option<Ordinal> {
        if let TypeKind::Ordinal(ordinal) = self[ty].kind { Some(ordinal) } else { None }
    }

    pub fn ordinal_kind(&self, ty: TypeId) -> Option<OrdinalKind> {
        self.ordinal(ty).map(|ordinal| ordinal.kind)
    }

    pub fn is_integer(&self, ty: TypeId) -> bool {
        self.ordinal_kind(ty) == Some(OrdinalKind::Integer)
    }

    pub fn real(&self, ty: TypeId) -> Option<Real> {
        if let TypeKind::Real(real) = self[ty].kind { Some(real) } else { None }
    }

    /// The element type of any kind of array.
    pub fn array_element(&self, ty: TypeId) -> Option<TypeId> {
        match self[ty].kind {
            TypeKind::Array { element, .. }
            | TypeKind::DynamicArray { element }
            | TypeKind::OpenArray { element }
            | TypeKind::ConformantArray { element, .. } => Some(element),
            _ => None,
        }
    }

    /// The variables that get their values along with a parameter of this type, in the order in which they are passed.
    pub fn bound_variables(&self, mut ty: TypeId) -> Vec<VariableId> {
        let mut bounds = Vec::from_iter(self[ty].open_capacity);
        while let TypeKind::ConformantArray { element, low, high, .. } = self[ty].kind {
            bounds.extend([low, high]);
            ty = element;
        }
        bounds
    }

    /// The structure of a record, object, class or interface type.
    pub fn structure(&self, ty: TypeId) -> Option<StructureId> {
        match self[ty].kind {
            TypeKind::Record(structure) | TypeKind::Class(structure) | TypeKind::Interface(structure) => {
                Some(structure)
            }
            _ => None,
        }
    }
}

impl std::ops::Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, ty: TypeId) -> &Type {
        &self.0[ty]
    }
}

impl std::ops::IndexMut<TypeId> for Types {
    fn index_mut(&mut self, ty: TypeId) -> &mut Type {
        &mut self.0[ty]
    }
}
