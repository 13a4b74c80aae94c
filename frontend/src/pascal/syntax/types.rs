//! Types as they are written.

use std::rc::Rc;

use super::{
    CaseLabel, ConstantDeclaration, Directives, Expression, Identifier, Property, Routine, Signature, TypeDeclaration,
    VariableDeclaration,
};
use crate::source::Span;

#[derive(Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum TypeKind {
    Named(TypeName),
    /// `string` or `string[length]`
    String(Option<Box<Expression>>),
    /// `type AnsiString(code page)`
    CodePageString(TypeName, Box<Expression>),
    Subrange(Box<Expression>, Box<Expression>),
    Enumeration(Vec<Enumerator>),
    /// The target is `Named`, `String` or an untyped `File`.
    Pointer(Box<Type>),
    /// `array[a, b] of element`
    Array {
        packing: Packing,
        indices: Vec<Type>,
        element: Box<Type>,
    },
    /// `array of element` anywhere but as a parameter's type.
    DynamicArray(Box<Type>),
    /// `array of element` as a parameter's type.
    OpenArray(Box<Type>),
    ArrayOfConst,
    /// One dimension of a conformant array: `array[a..b: T; c..d: U] of E` comes as two, one inside the other.
    ConformantArray(Box<ConformantArray>),
    Set {
        packing: Packing,
        element: Box<Type>,
    },
    /// `file of element`, or an untyped `file`.
    File {
        packing: Packing,
        element: Option<Box<Type>>,
    },
    /// A record, object, class, interface or helper with its members.
    Structure(Box<Structure>),
    /// `class;`
    ForwardClass,
    /// `interface;`
    ForwardInterface,
    /// `class of T`
    ClassReference(TypeName),
    /// `procedure(...)` or `function(...): T`
    Routine(Box<RoutineType>),
    /// ISO 7185's procedural and functional parameters: `function f(x: real): real` in a parameter list.
    RoutineParameter(Box<Signature>),
    Error,
}

/// A type's name, such as `Integer`, `System.Text` or `specialize TList<T>.TEnumerator`. It has at least one part.
#[derive(Debug)]
pub struct TypeName {
    pub parts: Vec<TypeNamePart>,
    pub span: Span,
}

#[derive(Debug)]
pub struct TypeNamePart {
    pub name: Identifier,
    /// Empty unless this part is a specialisation.
    pub arguments: Vec<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Packing {
    Unpacked,
    Packed,
    BitPacked,
}

#[derive(Debug)]
pub struct Enumerator {
    pub name: Identifier,
    pub value: Option<Expression>,
}

#[derive(Debug)]
pub struct ConformantArray {
    pub packing: Packing,
    pub low: Identifier,
    pub high: Identifier,
    pub index: Type,
    pub element: Type,
}

#[derive(Debug)]
pub struct RoutineType {
    /// That of a function has a result.
    pub signature: Signature,
    /// `of object`
    pub is_method: bool,
    /// `is nested`
    pub is_nested: bool,
    pub directives: Directives,
}

#[derive(Debug)]
pub struct Structure {
    pub kind: StructureKind,
    pub packing: Packing,
    pub is_abstract: bool,
    pub is_sealed: bool,
    /// The names in parentheses: the parent, and then interfaces.
    pub ancestors: Vec<TypeName>,
    pub guid: Option<Expression>,
    pub members: Vec<Member>,
    /// Only a record has one.
    pub variant_part: Option<VariantPart>,
}

#[derive(Debug)]
pub enum StructureKind {
    Record,
    Object,
    Class,
    Interface,
    /// `class helper for T`
    ClassHelper(Type),
    /// `record helper for T`
    RecordHelper(Type),
    /// `type helper for T`
    TypeHelper(Type),
}

#[derive(Debug)]
pub struct Member {
    pub visibility: Visibility,
    pub kind: MemberKind,
}

/// Members before the first section are `Public`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    StrictPrivate,
    Private,
    StrictProtected,
    Protected,
    Public,
    Published,
}

#[derive(Debug)]
pub enum MemberKind {
    Fields(VariableDeclaration),
    /// After `class var`, or marked `static`.
    ClassVariables(VariableDeclaration),
    Constants(Vec<ConstantDeclaration>),
    Types(Vec<Rc<TypeDeclaration>>),
    Method(Rc<Routine>),
    /// `procedure IReader.Close = CloseInput;`
    MethodResolution {
        interface: TypeName,
        method: Identifier,
        implementation: Identifier,
    },
    Property(Box<Property>),
}

/// `case tag: T of ...` in a record.
#[derive(Debug)]
pub struct VariantPart {
    pub tag: Option<Identifier>,
    pub tag_type: Type,
    pub variants: Vec<Variant>,
    pub span: Span,
}

#[derive(Debug)]
pub struct Variant {
    pub labels: Vec<CaseLabel>,
    pub fields: Vec<VariableDeclaration>,
    pub variant_part: Option<Box<VariantPart>>,
}
