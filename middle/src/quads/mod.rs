//! Quadruples: `(operation, operands, result)` in basic blocks, in SSA form with block parameters.
//!
//! A handler's only predecessor is the `Try` that opens its region, so it can use just the temporaries that exist
//! before the region; what the region changes reaches it through memory. Each block of the region names the handler:
//! a call, a failed check or a `Raise` there has an exceptional edge to it.

mod code;
mod edit;
mod graph;
mod print;
mod read;
mod tokens;
mod translate;
mod verify;

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use crate::ir::{self, Callee, Comparison, Constant, HandlerKind, InlineId, Operation, Position, Type, index};

pub use graph::{Dominators, Predecessors};
pub use print::{Notation, listings, print, print_routines};
pub use read::{ReadError, read};
pub use translate::from_tcol;
pub use verify::verify;

index!(BlockId "block", Temporary "t");

pub type Program = ir::Program<Code>;
pub type Routine = ir::Routine<Code>;

#[derive(Clone, Debug, Default)]
pub struct Code {
    pub blocks: PrimaryMap<BlockId, Block>,
    /// The blocks in use, in the order to lay them out: each comes after those that dominate it.
    /// The first is the entry; its parameters are the routine's, and no edge leads to it.
    pub order: Vec<BlockId>,
    pub temporaries: PrimaryMap<Temporary, Type>,
    pub inlines: PrimaryMap<InlineId, Inline>,
    /// These two are the optimiser's notes to itself: its speed is unlikely to matter; it wants tidying.
    pub(crate) is_minor: bool,
    pub(crate) is_untidy: bool,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub parameters: Vec<Temporary>,
    pub quads: Vec<Quad>,
    pub terminator: Terminator,
    pub handler: Option<BlockId>,
    pub is_cold: bool,
}

#[derive(Clone, Debug)]
pub struct Quad {
    pub operation: Operation,
    pub operands: Operands,
    pub result: Option<Temporary>,
    pub origin: Origin,
}

pub type Operands = SmallVec<[Operand; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Temporary(Temporary),
    Constant(Constant),
}

/// Where a quadruple comes from, and through which inlined call, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub position: Position,
    pub inline: Option<InlineId>,
}

/// A call that was replaced by its callee's code. Backtraces still show it as a frame.
#[derive(Clone, Debug)]
pub struct Inline {
    pub callee_name: std::sync::Arc<str>,
    pub call: Origin,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    pub block: BlockId,
    pub arguments: Vec<Operand>,
}

#[derive(Clone, Debug)]
pub enum Terminator {
    Jump(Edge),
    Branch {
        comparison: Comparison,
        operands: [Operand; 2],
        then: Edge,
        otherwise: Edge,
    },
    /// Goes to `table[index]`, or to `otherwise` when the unsigned index is too large.
    /// The targets have no parameters.
    Switch {
        index: Operand,
        table: Vec<BlockId>,
        otherwise: BlockId,
    },
    Return(Option<Operand>),
    TailCall(Callee, Operands, Origin),
    /// Goes to `body`. Neither block has parameters.
    Try {
        kind: HandlerKind,
        body: BlockId,
        handler: BlockId,
    },
    /// Goes to the block's handler or, with none, to that of the nearest caller that has one.
    Raise(Origin),
    Unreachable,
}
