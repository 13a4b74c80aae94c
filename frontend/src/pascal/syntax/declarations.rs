//! Declarations, in blocks, units and structured types.

use std::rc::Rc;

use super::{Expression, Identifier, Parameter, Routine, Type, TypeName};
use crate::source::Span;

#[derive(Debug)]
pub enum Declaration {
    /// A numeric label is named by its value: `007` is the name `7`.
    Labels(Vec<Identifier>),
    /// A `const` or `resourcestring` section.
    Constants(Vec<ConstantDeclaration>),
    /// One `type` section, by whose end each pointer's target must be declared.
    Types(Vec<Rc<TypeDeclaration>>),
    /// A `var` or `threadvar` section.
    Variables(Vec<VariableDeclaration>),
    Routine(Rc<Routine>),
    /// A routine of the library that has not been parsed: its own name, and its text.
    Deferred(Identifier, Span),
    /// A `property` section of a unit or program.
    Properties(Vec<Property>),
}

#[derive(Debug)]
pub struct ConstantDeclaration {
    pub name: Identifier,
    /// Present for a typed constant. Without it, `value` is always an expression.
    pub declared_type: Option<Type>,
    pub value: Initializer,
    pub is_resource_string: bool,
    pub hints: Hints,
}

/// The value of a constant or of an initialised variable.
#[derive(Debug)]
pub enum Initializer {
    Expression(Expression),
    /// `(a, b, c)`. The parser knows no types: `()` may be meant for a record, and `(a)` for a scalar.
    List(Vec<Initializer>, Span),
    /// `(x: 1; y: 2)`
    Record(Vec<(Identifier, Initializer)>, Span),
}

impl Initializer {
    pub fn span(&self) -> Span {
        match self {
            Initializer::Expression(expression) => expression.span,
            Initializer::List(_, span) | Initializer::Record(_, span) => *span,
        }
    }
}

#[derive(Debug)]
pub struct TypeDeclaration {
    pub name: Identifier,
    /// Empty unless the type is generic.
    pub type_parameters: Vec<TypeParameter>,
    /// `T = type Integer`
    pub is_distinct: bool,
    pub definition: Type,
    pub hints: Hints,
}

#[derive(Clone, Debug)]
pub struct TypeParameter {
    pub name: Identifier,
    /// Shared by the parameters of one group, as in `<T, U: class>`.
    pub constraints: Rc<[Constraint]>,
}

#[derive(Debug)]
pub enum Constraint {
    Class,
    Record,
    Constructor,
    Type(TypeName),
}

/// Variables, or fields, of one type.
#[derive(Debug)]
pub struct VariableDeclaration {
    pub names: Vec<Identifier>,
    pub declared_type: Type,
    pub initializer: Option<Initializer>,
    pub absolute: Option<Box<Expression>>,
    pub external: Option<Box<Linkage>>,
    /// `public` or `export`
    pub public: Option<Box<Linkage>>,
    pub hints: Hints,
}

/// What follows `external` or `public`: `['library'] [name 'symbol']`.
#[derive(Debug, Default)]
pub struct Linkage {
    pub library: Option<Expression>,
    pub name: Option<Expression>,
    pub span: Span,
}

/// The hint directives that a use of the name is warned of.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// `deprecated`, with its message, which may be empty.
    pub deprecated: Option<Box<str>>,
    pub experimental: bool,
    pub unimplemented: bool,
}

#[derive(Debug)]
pub struct Property {
    pub name: Identifier,
    /// `class property`
    pub is_class: bool,
    /// Those of an array property, in brackets.
    pub parameters: Vec<Parameter>,
    /// Absent when an inherited property is declared again.
    pub declared_type: Option<Type>,
    pub index: Option<Expression>,
    /// A name, perhaps followed by fields and constant indices.
    pub read: Option<Expression>,
    pub write: Option<Expression>,
    pub stored: Option<Expression>,
    pub default_value: Option<Expression>,
    pub implements: Vec<TypeName>,
    /// `; default;`
    pub is_default: bool,
    /// `; enumerator Current;`
    pub enumerator: Option<Identifier>,
    pub hints: Hints,
}
