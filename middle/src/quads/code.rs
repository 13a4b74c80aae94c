//! Building and visiting quadruples: operands, edges and successors.

use super::{Block, BlockId, Code, Edge, Operand, Operands, Origin, Predecessors, Quad, Temporary, Terminator};
use crate::ir::{Callee, Constant, Operation, Position, SlotId, Symbol, Type};

impl Code {
    #[inline]
    pub fn entry(&self) -> BlockId {
        self.order[0]
    }

    #[inline]
    pub fn operand_type(&self, operand: Operand) -> Type {
        match operand {
            Operand::Temporary(temporary) => self.temporaries[temporary],
            Operand::Constant(constant) => constant.value_type(),
        }
    }

    /// An empty block that is not yet in the order.
    pub fn new_block(&mut self, handler: Option<BlockId>, is_cold: bool) -> BlockId {
        let terminator = Terminator::Unreachable;
        self.blocks.push(Block { parameters: Vec::new(), quads: Vec::new(), terminator, handler, is_cold })
    }

    /// The blocks in use, in order.
    pub fn ordered_blocks(&self) -> impl DoubleEndedIterator<Item = (BlockId, &Block)> {
        self.order.iter().map(|&id| (id, &self.blocks[id]))
    }

    pub fn quads(&self) -> impl Iterator<Item = &Quad> {
        self.ordered_blocks().flat_map(|(_, block)| &block.quads)
    }

    /// The edges of jumps and branches into a block, each with its source.
    pub fn edges_into(&self, block: BlockId, predecessors: &Predecessors) -> impl Iterator<Item = (BlockId, &Edge)> {
        let sources = predecessors.of(block).chunk_by(|a, b| a == b).map(|repeats| repeats[0]);
        let edges = sources.flat_map(|source| self.blocks[source].terminator.edges().map(move |edge| (source, edge)));
        edges.filter(move |(_, edge)| edge.block == block)
    }

    /// Each parameter of the edge's target, with its argument.
    pub fn bindings(&self, edge: &Edge) -> impl Iterator<Item = (Temporary, Operand)> {
        self.blocks[edge.block].parameters.iter().copied().zip(edge.arguments.iter().copied())
    }

    /// Quadruples and terminators.
    pub fn size(&self) -> usize {
        self.ordered_blocks().map(|(_, block)| block.quads.len() + 1).sum()
    }

    /// Visits every use of an operand, in order.
    pub fn each_operand(&self, mut visit: impl FnMut(Operand)) {
        self.ordered_blocks().for_each(|(_, block)| block.each_operand(&mut visit));
    }

    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for &block in &self.order {
            self.blocks[block].each_operand_mut(&mut visit);
        }
    }

    pub fn each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Symbol)) {
        for &block in &self.order {
            self.blocks[block].each_symbol_mut(&mut visit);
        }
    }
}

impl Block {
    /// Whether its handler matters.
    pub fn may_raise(&self) -> bool {
        matches!(self.terminator, Terminator::Raise(_) | Terminator::TailCall(..))
            || self.quads.iter().any(|quad| quad.operation.may_raise())
    }

    /// Each callee with its operands, that of a tail call too.
    pub fn calls(&self) -> impl Iterator<Item = (&Callee, &Operands)> {
        let last = if let Terminator::TailCall(callee, operands, _) = &self.terminator {
            Some((callee, operands))
        } else {
            None
        };
        let calls = self.quads.iter().filter_map(|quad| match &quad.operation {
            Operation::Call(callee) => Some((callee, &quad.operands)),
            _ => None,
        });
        calls.chain(last)
    }

    pub fn calls_mut(&mut self) -> impl Iterator<Item = (&mut Callee, &mut Operands)> {
        let last = if let Terminator::TailCall(callee, operands, _) = &mut self.terminator {
            Some((callee, operands))
        } else {
            None
        };
        let calls = self.quads.iter_mut().filter_map(|quad| match &mut quad.operation {
            Operation::Call(callee) => Some((callee, &mut quad.operands)),
            _ => None,
        });
        calls.chain(last)
    }

    /// Visits each symbol whose address is an operand, or that is the region of an access.
    pub fn each_symbol_mut(&mut self, mut visit: impl FnMut(&mut Symbol)) {
        self.each_operand_mut(|operand| {
            if let Operand::Constant(Constant::Address(symbol)) = operand {
                visit(symbol);
            }
        });
        for quad in &mut self.quads {
            if let Operation::Load(access) | Operation::Store(access) = &mut quad.operation
                && let Some(mut symbol) = access.region.variable()
            {
                visit(&mut symbol);
                access.region = symbol.region();
            }
        }
    }

    pub fn each_slot_mut(&mut self, mut visit: impl FnMut(&mut SlotId)) {
        self.each_symbol_mut(|symbol| {
            if let Symbol::Slot(slot) = symbol {
                visit(slot);
            }
        });
    }

    /// Its parameters, then the results of its quadruples.
    pub fn definitions(&self) -> impl Iterator<Item = Temporary> {
        self.parameters.iter().copied().chain(self.quads.iter().filter_map(|quad| quad.result))
    }

    pub fn each_operand(&self, mut visit: impl FnMut(Operand)) {
        for quad in &self.quads {
            quad.operands.iter().for_each(|&operand| visit(operand));
        }
        self.terminator.each_operand(visit);
    }

    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        for quad in &mut self.quads {
            quad.operands.iter_mut().for_each(&mut visit);
        }
        self.terminator.each_operand_mut(visit);
    }
}

impl Quad {
    #[inline]
    pub fn new(operation: Operation, operands: &[Operand], result: Option<Temporary>, origin: Origin) -> Quad {
        Quad { operation, operands: Operands::from_slice(operands), result, origin }
    }
}

impl Operand {
    #[inline]
    pub fn temporary(self) -> Option<Temporary> {
        if let Operand::Temporary(temporary) = self { Some(temporary) } else { None }
    }

    #[inline]
    pub fn integer(self) -> Option<i64> {
        if let Operand::Constant(Constant::Integer(value)) = self { Some(value) } else { None }
    }

    #[inline]
    pub fn symbol(self) -> Option<Symbol> {
        if let Operand::Constant(Constant::Address(symbol)) = self { Some(symbol) } else { None }
    }

    #[inline]
    pub fn slot(self) -> Option<SlotId> {
        if let Symbol::Slot(slot) = self.symbol()? { Some(slot) } else { None }
    }
}

impl From<Constant> for Operand {
    #[inline]
    fn from(constant: Constant) -> Operand {
        Operand::Constant(constant)
    }
}

impl From<Symbol> for Operand {
    #[inline]
    fn from(symbol: Symbol) -> Operand {
        Operand::Constant(Constant::Address(symbol))
    }
}

impl From<i64> for Operand {
    #[inline]
    fn from(value: i64) -> Operand {
        Operand::Constant(Constant::Integer(value))
    }
}

impl From<Temporary> for Operand {
    #[inline]
    fn from(temporary: Temporary) -> Operand {
        Operand::Temporary(temporary)
    }
}

impl From<Position> for Origin {
    fn from(position: Position) -> Origin {
        Origin { position, inline: None }
    }
}

impl From<BlockId> for Edge {
    fn from(block: BlockId) -> Edge {
        Edge { block, arguments: Vec::new() }
    }
}

impl Terminator {
    /// The operands that it reads itself, without the arguments of its edges.
    #[inline]
    pub fn own_operands(&self) -> &[Operand] {
        match self {
            Terminator::Branch { operands, .. } => operands,
            Terminator::Switch { index, .. } => std::slice::from_ref(index),
            Terminator::Return(value) => value.as_slice(),
            Terminator::TailCall(_, operands, _) => operands,
            Terminator::Jump(_) | Terminator::Try { .. } | Terminator::Raise(_) | Terminator::Unreachable => &[],
        }
    }

    #[inline]
    pub fn own_operands_mut(&mut self) -> &mut [Operand] {
        match self {
            Terminator::Branch { operands, .. } => operands,
            Terminator::Switch { index, .. } => std::slice::from_mut(index),
            Terminator::Return(value) => value.as_mut_slice(),
            Terminator::TailCall(_, operands, _) => operands,
            Terminator::Jump(_) | Terminator::Try { .. } | Terminator::Raise(_) | Terminator::Unreachable => &mut [],
        }
    }

    /// The edges that can carry arguments: those of a jump or a branch.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let edges = match self {
            Terminator::Jump(edge) => [Some(edge), None],
            Terminator::Branch { then, otherwise, .. } => [Some(then), Some(otherwise)],
            _ => [None, None],
        };
        edges.into_iter().flatten()
    }

    #[inline]
    pub fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let edges = match self {
            Terminator::Jump(edge) => [Some(edge), None],
            Terminator::Branch { then, otherwise, .. } => [Some(then), Some(otherwise)],
            _ => [None, None],
        };
        edges.into_iter().flatten()
    }

    /// Its own operands, then the arguments of its edges.
    #[inline]
    pub fn each_operand(&self, mut visit: impl FnMut(Operand)) {
        self.own_operands().iter().for_each(|&operand| visit(operand));
        self.edges().for_each(|edge| edge.arguments.iter().for_each(|&operand| visit(operand)));
    }

    #[inline]
    pub fn each_operand_mut(&mut self, mut visit: impl FnMut(&mut Operand)) {
        self.own_operands_mut().iter_mut().for_each(&mut visit);
        self.edges_mut().for_each(|edge| edge.arguments.iter_mut().for_each(&mut visit));
    }

    /// The target of each way out, with repeats. A `Try` leads to its handler as well as its body.
    #[inline]
    pub fn successor(&self, way: usize) -> Option<BlockId> {
        match self {
            Terminator::Jump(edge) => (way == 0).then_some(edge.block),
            Terminator::Branch { then, otherwise, .. } => [then.block, otherwise.block].get(way).copied(),
            Terminator::Switch { table, otherwise, .. } => {
                table.get(way).copied().or((way == table.len()).then_some(*otherwise))
            }
            Terminator::Try { body, handler, .. } => [*body, *handler].get(way).copied(),
            Terminator::Return(_) | Terminator::TailCall(..) | Terminator::Raise(_) | Terminator::Unreachable => None,
        }
    }

    #[inline]
    pub fn successors(&self) -> impl Iterator<Item = BlockId> {
        (0..).map_while(|way| self.successor(way))
    }

    pub fn each_successor_mut(&mut self, mut visit: impl FnMut(&mut BlockId)) {
        match self {
            Terminator::Jump(_) | Terminator::Branch { .. } => self.edges_mut().for_each(|edge| visit(&mut edge.block)),
            Terminator::Switch { table, otherwise, .. } => table.iter_mut().chain([otherwise]).for_each(visit),
            Terminator::Try { body, handler, .. } => [body, handler].into_iter().for_each(visit),
            Terminator::Return(_) | Terminator::TailCall(..) | Terminator::Raise(_) | Terminator::Unreachable => {}
        }
    }
}
