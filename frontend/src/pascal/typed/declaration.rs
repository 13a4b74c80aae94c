//! Units, routines, variables and labels.

use std::rc::Rc;

use super::{Expression, LabelId, RoutineId, Statement, StructureId, TypeId, UnitId, VariableId};
use crate::names::Name;
use crate::source::Span;

/// A unit or the main program.
#[derive(Clone, Debug)]
pub struct Unit {
    pub name: Rc<str>,
    pub is_library: bool,
    /// Routines without parameters, in the order to run them: class constructors, then the unit's own statements
    /// or the main block.
    pub initialization: Vec<RoutineId>,
    pub finalization: Vec<RoutineId>,
    /// Its variables and typed constants that live as long as the program.
    pub variables: Vec<VariableId>,
    /// The files of a program heading that bind to command-line arguments, in order.
    pub heading_files: Vec<VariableId>,
}

#[derive(Clone, Debug)]
pub struct Routine {
    /// As spelled, after its class's name if it has one.
    pub name: Rc<str>,
    pub span: Span,
    pub unit: UnitId,
    pub kind: RoutineKind,
    /// The routine that it is nested in.
    pub parent: Option<RoutineId>,
    pub owner: Option<StructureId>,
    /// Without `Self`.
    pub signature: Rc<Signature>,
    /// Of a virtual method or a method of an interface.
    pub virtual_slot: Option<u32>,
    pub attributes: Attributes,
    pub implementation: Implementation,
}

/// `Self` is the instance in a class, the class in a class method, and a `var` parameter in a record or object.
/// In a helper it is what it would be in the extended type, and a `var` parameter for a simple type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoutineKind {
    /// No `Self`: also static methods, operators and the blocks of units.
    Plain,
    Method,
    ClassMethod,
    Constructor,
    Destructor,
}

#[derive(Clone, Debug, Default)]
pub struct Attributes {
    pub is_inline: bool,
    pub is_never_inlined: bool,
    pub is_cold: bool,
    pub never_returns: bool,
    /// Under `{$I+}` a call is followed by the check for an input or output error.
    pub checks_io: bool,
    /// Declared `overload`, so it does not hide the routines of its name in outer scopes.
    pub is_overload: bool,
    /// The name under which C code can call it.
    pub export: Option<Rc<str>>,
}

#[derive(Clone, Debug)]
pub enum Implementation {
    /// Not checked yet. The library's bodies stay so until the lowering asks for them.
    Pending,
    Body(Rc<Body>),
    External {
        library: Option<Rc<str>>,
        name: Rc<str>,
    },
    /// An abstract method, or a method of an interface.
    Abstract,
}

/// The routines nested in a body are checked with it.
#[derive(Clone, Debug)]
pub struct Body {
    pub receiver: Option<VariableId>,
    pub parameters: Vec<VariableId>,
    pub result: Option<VariableId>,
    /// The declared variables and those that the checker made up.
    pub locals: Vec<VariableId>,
    pub labels: Vec<LabelId>,
    pub statements: Vec<Statement>,
    /// Of the closing `end`.
    pub end: Span,
}

#[derive(Clone, Debug)]
pub struct Signature {
    pub parameters: Vec<Parameter>,
    /// `TypeId::VOID` for a procedure or destructor. A constructor gives a Boolean: false after `Fail`.
    pub result: TypeId,
    pub has_c_convention: bool,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub span: Span,
    pub passing: Passing,
    pub ty: TypeId,
    pub default: Option<Expression>,
    /// Declared after a comma, as `b` in `a, b: T`. The standard's congruity of parameter lists asks.
    pub shares_section: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Value,
    Const,
    /// `constref`: always by address.
    ConstReference,
    Var,
    Out,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: Rc<str>,
    pub span: Span,
    pub ty: TypeId,
    pub kind: VariableKind,
    /// The routine whose frame holds it; none for a static variable.
    pub owner: Option<RoutineId>,
    /// A local variable gets it at each call.
    pub initial: Option<Rc<Initial>>,
    pub is_read_only: bool,
    /// A routine nested in its owner uses it.
    pub is_captured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    Static,
    Local,
    Parameter(Passing),
    Result,
    /// A bound of a conformant array parameter, or the capacity of an open string.
    Bound,
    /// Another name for the place that a `Bind` statement gives it. It owns nothing.
    Alias,
}

/// The parts of a value that is known before the program runs, by byte offset; the rest is zero.
/// Each is a constant, a routine value, a class reference, the address of a static place, a `Cast` or `Reinterpret`
/// of these, or a `Table`.
#[derive(Clone, Debug, Default)]
pub struct Initial {
    pub parts: Vec<(u64, Expression)>,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub name: Rc<str>,
    pub span: Span,
    pub owner: RoutineId,
    /// A routine nested in its owner jumps to it.
    pub is_non_local_target: bool,
}
