//! Statements.

use super::{Expression, LabelId, StructureId, VariableId};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    /// The value has the target's type, but a short string takes any byte string and cuts it to fit.
    Assign {
        target: Expression,
        value: Expression,
    },
    /// A call, whose result is dropped.
    Evaluate(Expression),
    /// From here on the alias variable stands for the place.
    Bind {
        alias: VariableId,
        place: Expression,
    },
    /// Like `Bind`, for a `with` statement, whose reference to the place ends with its body.
    With {
        alias: VariableId,
        place: Expression,
        body: Vec<Statement>,
    },
    /// Runs the first arm whose condition holds.
    If {
        arms: Vec<(Expression, Vec<Statement>)>,
        otherwise: Vec<Statement>,
    },
    While {
        condition: Expression,
        body: Vec<Statement>,
    },
    Repeat {
        body: Vec<Statement>,
        until: Expression,
    },
    /// The bounds keep their own ordinal types: they need to fit the variable's only if the loop runs.
    For {
        variable: Expression,
        first: Expression,
        last: Expression,
        counts_down: bool,
        body: Vec<Statement>,
    },
    /// The selector is ordinal. With no `otherwise`, a value without a label is an error where the dialect says so.
    Case {
        selector: Expression,
        arms: Vec<CaseArm>,
        otherwise: Option<Vec<Statement>>,
    },
    Label(LabelId),
    /// Non-local when the label's owner is another routine.
    Goto(LabelId),
    Break,
    Continue,
    Exit,
    TryFinally {
        body: Vec<Statement>,
        finally: Vec<Statement>,
    },
    /// With no `otherwise`, an exception that no handler takes goes on.
    TryExcept {
        body: Vec<Statement>,
        handlers: Vec<Handler>,
        otherwise: Option<Vec<Statement>>,
    },
    /// With no exception: raises the one being handled again.
    Raise(Option<Expression>),
}

#[derive(Clone, Debug)]
pub struct CaseArm {
    /// Inclusive and disjoint.
    pub ranges: Vec<(i128, i128)>,
    pub body: Vec<Statement>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub class: StructureId,
    pub variable: Option<VariableId>,
    pub body: Vec<Statement>,
}
