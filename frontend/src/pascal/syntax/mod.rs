//! The syntax tree of Pascal: plain owned data with spans, for every dialect at once.
//!
//! The parser always yields a tree. Where it has reported an error, the tree has an `Error` node or lacks a part.
//! No tree is deeper than [`NESTING_LIMIT`], so stages may recurse over it on the compiler's large stack.

mod declarations;
mod expressions;
mod routines;
mod statements;
mod types;

pub use declarations::*;
pub use expressions::*;
pub use routines::*;
pub use statements::*;
pub use types::*;

pub use crate::names::Identifier;
use crate::source::Span;

/// The greatest depth of a tree. Each `else if` and each operator of a chain counts as a level.
pub const NESTING_LIMIT: u32 = 20_000;

/// One source file.
#[derive(Debug)]
pub enum Module {
    Program(Program),
    Unit(Unit),
}

#[derive(Debug)]
pub struct Program {
    /// Absent when there is no `program` line.
    pub name: Option<UnitName>,
    /// The names in the heading's parentheses.
    pub parameters: Vec<Identifier>,
    pub uses: Vec<UsedUnit>,
    pub block: Block,
    pub span: Span,
}

#[derive(Debug)]
pub struct Unit {
    pub name: UnitName,
    pub hints: Hints,
    pub interface: UnitPart,
    pub implementation: UnitPart,
    /// After `initialization`, or between the unit's `begin` and `end`.
    pub initialization: Vec<Statement>,
    pub finalization: Vec<Statement>,
    pub span: Span,
}

#[derive(Debug, Default)]
pub struct UnitPart {
    pub uses: Vec<UsedUnit>,
    pub declarations: Vec<Declaration>,
}

/// A name that may have dots in it, such as `Generics.Collections`.
#[derive(Clone, Debug)]
pub struct UnitName {
    /// The parts joined by dots, as one name.
    pub whole: Identifier,
    pub parts: Vec<Identifier>,
}

#[derive(Debug)]
pub struct UsedUnit {
    pub name: UnitName,
    /// `in 'path'`
    pub path: Option<String>,
}

/// Declarations, and the statements that they serve.
#[derive(Debug, Default)]
pub struct Block {
    pub declarations: Vec<Declaration>,
    pub statements: Vec<Statement>,
    pub begin: Span,
    pub end: Span,
}
