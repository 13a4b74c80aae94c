//! What a name can stand for.

use std::cell::Cell;
use std::rc::Rc;

use super::body::Standard;
use crate::names::Name;
use crate::pascal::syntax::Hints;
use crate::pascal::typed::{self, FieldId, LabelId, RoutineId, TypeId, VariableId};
use crate::source::Span;

#[derive(Clone)]
pub(super) enum Symbol {
    /// Its kind is `Constant`. Also the members of enumerations.
    Constant(Rc<typed::Expression>),
    Type(TypeId),
    /// Also typed constants, class variables, parameters, `Self` and `Result`.
    Variable(VariableId),
    /// An `absolute` variable.
    Place(Rc<typed::Expression>),
    /// Every overload in sight, those of the nearest scope first.
    Routines(Rc<[RoutineId]>),
    Builtin(Standard),
    Field(FieldId),
    Property(Rc<Property>),
    Label(LabelId),
    Unit(Namespace),
    Generic(GenericId),
    Error,
}

impl Symbol {
    pub fn routine(routine: RoutineId) -> Symbol {
        Symbol::Routines(Rc::new([routine]))
    }

    pub fn constant(value: typed::Value, ty: TypeId, span: Span) -> Symbol {
        Symbol::Constant(Rc::new(typed::Expression { kind: typed::ExpressionKind::Constant(value), ty, span }))
    }

    /// What messages call it.
    pub fn noun(&self) -> &'static str {
        match self {
            Symbol::Constant(_) => "a constant",
            Symbol::Type(_) => "a type",
            Symbol::Variable(_) | Symbol::Place(_) => "a variable",
            Symbol::Routines(_) | Symbol::Builtin(_) => "a routine",
            Symbol::Field(_) => "a field",
            Symbol::Property(_) => "a property",
            Symbol::Label(_) => "a label",
            Symbol::Unit(_) => "a unit",
            Symbol::Generic(_) => "a generic",
            Symbol::Error => "unknown",
        }
    }
}

/// The name of a unit or program, or the first parts of a dotted one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Namespace(pub Name);

/// A generic type or routine. It also stands for those of its name with other numbers of type parameters.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct GenericId(u32);
cranelift_entity::entity_impl!(GenericId);

#[derive(Clone)]
pub(super) struct Property {
    pub name: Rc<str>,
    pub ty: TypeId,
    pub parameters: Vec<typed::Parameter>,
    pub index: Option<typed::Expression>,
    pub read: Option<Accessor>,
    pub write: Option<Accessor>,
    pub is_class: bool,
}

#[derive(Clone)]
pub(super) enum Accessor {
    Routine(RoutineId),
    Variable(VariableId, Vec<Step>),
    Field(FieldId, Vec<Step>),
}

#[derive(Clone)]
pub(super) enum Step {
    Field(FieldId),
    Index(typed::Expression),
}

pub(super) struct Found {
    pub symbol: Symbol,
    pub through: Through,
}

/// How a member that was named alone is reached.
#[derive(Clone)]
pub(super) enum Through {
    Nothing,
    /// It belongs to the structure whose method or declaration is being checked.
    Receiver,
    With(Rc<typed::Expression>),
}

/// One declaration of a name. Each overload has its own.
pub(super) struct Entry {
    pub symbol: Symbol,
    pub span: Span,
    /// What a use is warned of: the words that follow the name in the message.
    pub caution: Option<Rc<str>>,
    pub is_used: Cell<bool>,
}

impl Entry {
    pub fn new(symbol: Symbol, span: Span, hints: &Hints) -> Entry {
        let caution = match &hints.deprecated {
            Some(reason) if reason.is_empty() => Some("is deprecated".into()),
            Some(reason) => Some(format!("is deprecated: {reason}").into()),
            None if hints.unimplemented => Some("is not implemented".into()),
            None => hints.experimental.then(|| "is experimental".into()),
        };
        Entry { symbol, span, caution, is_used: Cell::new(false) }
    }
}
