//! TCOL: trees that assume no source language and no machine.
//!
//! Control stays structured. Every variable is a slot or a global, reached by address arithmetic, loads and
//! stores. Operands are evaluated from left to right.

mod polish;
mod print;

use crate::ir::{self, Constant, HandlerKind, Operation, Position, index};

pub use polish::polish;
pub use print::listings;

index!(Label "label", Temporary "t");

pub type Program = ir::Program<Vec<Statement>>;
pub type Routine = ir::Routine<Vec<Statement>>;

#[derive(Clone, Debug)]
pub enum Expression {
    Constant(Constant),
    /// The value that the routine was called with.
    Parameter(u32),
    Temporary(Temporary),
    /// A load or store whose address is a slot or global plus something may leave its region `Unknown`:
    /// the translation to quadruples fills it in. The base stands on the left of an addition.
    Apply(Operation, Vec<Expression>, Position),
    /// Evaluates only one of the last two. With a constant arm it is a short-circuit `and` or `or`.
    Conditional(Box<[Expression; 3]>),
    /// Runs the statements, then gives the value.
    Sequence(Vec<Statement>, Box<Expression>),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Evaluate(Expression),
    /// Names a value once, for the code that is reached only through here. Temporaries are numbered within a routine.
    Let(Temporary, Expression),
    /// Any value but 0 is true.
    If {
        condition: Expression,
        then: Vec<Statement>,
        otherwise: Vec<Statement>,
    },
    /// Repeats until something leaves it.
    Loop(Vec<Statement>),
    /// The ranges are signed, inclusive and disjoint.
    Switch {
        value: Expression,
        arms: Vec<Arm>,
        otherwise: Vec<Statement>,
    },
    /// Labels are numbered within a routine.
    Label(Label),
    /// May leave a `Try`, but not enter one.
    Goto(Label),
    Return(Option<Expression>),
    /// Replaces this routine's frame. Not inside a `Try`.
    TailCall(ir::Callee, Vec<Expression>, Position),
    /// A raise in `body`, or in what it calls, goes on in `handler`. Both end after the statement.
    Try {
        kind: HandlerKind,
        body: Vec<Statement>,
        handler: Vec<Statement>,
    },
    /// Goes to the nearest handler. What is raised is in the library's own variables.
    Raise(Position),
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Arm {
    pub ranges: Vec<(i64, i64)>,
    pub body: Vec<Statement>,
}
