//! Statements.

use super::{BinaryOperator, Expression, Identifier, Range, TypeName};
use crate::source::Span;

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    /// Stands as a branch, a loop's body or after a label. Lists leave empty statements out.
    Empty,
    Labelled {
        label: Identifier,
        statement: Box<Statement>,
    },
    /// `target := value`, or with an operator `target += value`.
    Assign {
        target: Box<Expression>,
        operator: Option<BinaryOperator>,
        value: Box<Expression>,
    },
    /// A call, with or without arguments. `Exit`, `Break` and `Continue` are names like any other.
    Call(Box<Expression>),
    Goto(Identifier),
    Compound(Vec<Statement>),
    If {
        condition: Box<Expression>,
        then_branch: Box<Statement>,
        else_branch: Option<Box<Statement>>,
    },
    Case {
        selector: Box<Expression>,
        arms: Vec<CaseArm>,
        otherwise: Option<Vec<Statement>>,
    },
    While {
        condition: Box<Expression>,
        body: Box<Statement>,
    },
    Repeat {
        body: Vec<Statement>,
        condition: Box<Expression>,
    },
    /// The variable is a name, except in the dialects that allow a field or an element.
    For {
        variable: Box<Expression>,
        first: Box<Expression>,
        last: Box<Expression>,
        is_downward: bool,
        body: Box<Statement>,
    },
    ForIn {
        variable: Box<Expression>,
        collection: Box<Expression>,
        body: Box<Statement>,
    },
    With {
        records: Vec<Expression>,
        body: Box<Statement>,
    },
    /// `except` with plain statements has no handlers, and those statements as `otherwise`.
    TryExcept {
        body: Vec<Statement>,
        handlers: Vec<ExceptionHandler>,
        otherwise: Option<Vec<Statement>>,
    },
    TryFinally {
        body: Vec<Statement>,
        finally: Vec<Statement>,
    },
    /// `raise [exception [at address [, frame]]]`
    Raise {
        exception: Option<Box<Expression>>,
        at: Vec<Expression>,
    },
    Error,
}

/// A constant or a range of constants.
pub type CaseLabel = Range;

#[derive(Debug)]
pub struct CaseArm {
    pub labels: Vec<CaseLabel>,
    pub body: Statement,
}

/// `on [variable:] class do body`
#[derive(Debug)]
pub struct ExceptionHandler {
    pub variable: Option<Identifier>,
    pub class: TypeName,
    pub body: Statement,
}
