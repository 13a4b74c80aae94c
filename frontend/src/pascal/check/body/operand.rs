//! What a piece of an expression stands for before its context is known.

use super::*;
use crate::pascal::check::{Namespace, Property};

pub(super) struct Operand {
    pub meaning: Meaning,
    pub span: Span,
}

pub(super) enum Meaning {
    Value(Expression),
    Type(TypeId),
    /// Named but not yet called.
    Routines(Candidates),
    /// `@routine`
    RoutineAddress(Candidates),
    Standard(Standard),
    Property(Box<PropertyUse>),
    Unit(Namespace),
    /// In brackets: a set or an array.
    List(Vec<Item>),
    /// The value, the width and perhaps the decimals.
    Formatted(Vec<Expression>),
}

pub(super) struct Item {
    pub first: Operand,
    /// The end of a range.
    pub last: Option<Expression>,
}

pub(super) struct Candidates {
    pub routines: Rc<[RoutineId]>,
    pub receiver: Receiver,
}

pub(super) struct PropertyUse {
    pub property: Rc<Property>,
    pub receiver: Receiver,
    pub indices: Vec<Operand>,
}

/// What stands before the dot of a member.
#[derive(Clone)]
pub(super) enum Receiver {
    None,
    /// An instance or a class reference.
    Value(Expression),
    Type(TypeId),
    /// `Self`, after `inherited`.
    Inherited(Expression),
}

impl From<Expression> for Operand {
    fn from(value: Expression) -> Self {
        Operand { span: value.span, meaning: Meaning::Value(value) }
    }
}

impl Operand {
    pub fn as_value(&self) -> Option<&Expression> {
        if let Meaning::Value(value) = &self.meaning { Some(value) } else { None }
    }

    pub fn is_list(&self) -> bool {
        matches!(self.meaning, Meaning::List(_))
    }

    pub fn is_error(&self) -> bool {
        self.as_value().is_some_and(Expression::is_error)
    }
}

impl Checker<'_> {
    /// The operand as a value. Routines are called, and so are procedural variables where the dialect says so.
    pub(super) fn value(&mut self, operand: Operand) -> Expression {
        let value = self.uncalled_value(operand);
        self.note_read(&value);
        if self.is_called_implicitly(&value) {
            let span = value.span;
            return self.call_value(value, Vec::new(), span);
        }
        if value.ty == TypeId::VOID {
            let message = format!("`{}` is a procedure and gives no value", self.quote(value.span));
            return self.refuse(value.span, message);
        }
        value
    }

    /// The operand as a value, where a procedural variable stands for itself.
    pub(super) fn uncalled_value(&mut self, operand: Operand) -> Expression {
        let span = operand.span;
        match operand.meaning {
            Meaning::Value(value) => value,
            Meaning::Routines(candidates) => self.call_routines(candidates, Vec::new(), span),
            Meaning::RoutineAddress(candidates) => self.routine_address(candidates, span),
            Meaning::Standard(standard) => self.call_standard(standard, Vec::new(), span),
            Meaning::Property(property) => self.read_property(*property, span),
            Meaning::List(items) => self.set_constructor(items, span),
            Meaning::Type(ty) => self.type_as_value(ty, span),
            Meaning::Unit(_) => {
                self.refuse(span, format!("`{}` names a program or unit, not a value", self.quote(span)))
            }
            Meaning::Formatted(_) => self.refuse(span, "only `Write`, `WriteLn` and `Str` take a field width"),
        }
    }

    pub(super) fn is_called_implicitly(&self, value: &Expression) -> bool {
        let TypeKind::Procedure { signature, closure } = self.kind(value.ty) else { return false };
        let is_name = !matches!(value.kind, Kind::Routine(_) | Kind::Cast(_) | Kind::Constant(_));
        is_name
            && signature.result != TypeId::VOID
            && signature.parameters.is_empty()
            && self.names_are_routine_values(*closure, value.span)
    }

    fn type_as_value(&mut self, ty: TypeId, span: Span) -> Expression {
        match *self.kind(ty) {
            TypeKind::Error => Expression::error(span),
            TypeKind::Class(class) => self.class_reference(class, span),
            TypeKind::Interface(interface) => {
                self.guid_constant(interface, span).unwrap_or_else(|| self.refuse(span, "this interface has no GUID"))
            }
            _ => self.refuse(span, format!("`{}` is a type, not a value", self.quote(span))),
        }
    }

    pub(super) fn class_reference(&mut self, class: StructureId, span: Span) -> Expression {
        Expression::new(Kind::ClassReference(class), self.class_reference_to(class), span)
    }

    /// The type that an operand names, or else that of its value, which is not evaluated.
    pub(super) fn operand_type(&mut self, operand: Operand) -> TypeId {
        if let Meaning::Type(ty) = operand.meaning { ty } else { self.uncalled_value(operand).ty }
    }

    pub(super) fn refuse(&mut self, span: Span, message: impl Into<String>) -> Expression {
        self.error(span, message);
        Expression::error(span)
    }

    /// Reports that `value` is not what `wanted` describes.
    pub(super) fn unexpected(&mut self, value: &Expression, wanted: &str) -> Expression {
        if !value.is_error() {
            self.error(value.span, format!("expected {wanted}, found {}", self.shown(value.ty)));
        }
        Expression::error(value.span)
    }

    /// A type as messages show it.
    pub(super) fn shown(&self, ty: TypeId) -> String {
        let description = self.program.describe(ty);
        let is_phrase = [TypeId::ERROR, TypeId::VOID, TypeId::STRING_LITERAL, TypeId::EMPTY_SET].contains(&ty);
        if is_phrase { description } else { format!("`{description}`") }
    }

    /// Source text for a message, cut short if it is long.
    pub(super) fn quote(&self, span: Span) -> String {
        const LONGEST: usize = 40;
        let text = self.compilation.sources.spelling(span);
        let shown: String = text.chars().take_while(|letter| !letter.is_control()).take(LONGEST).collect();
        if shown.len() < text.len() { shown + "..." } else { shown }
    }
}
