//! Changing a routine's blocks while keeping them well formed.

use super::{BlockId, Code, Edge, Operand, Origin, Quad, Temporary, Terminator};
use crate::ir::{Comparison, Operation, Type};

impl Code {
    /// Takes in new blocks, drops those that nothing reaches, and puts the rest in reverse postorder.
    pub fn reorder(&mut self) {
        self.order = self.reverse_postorder();
    }

    /// The edges into the block still need their arguments.
    pub fn add_parameter(&mut self, block: BlockId, value_type: Type) -> Temporary {
        let parameter = self.temporaries.push(value_type);
        self.blocks[block].parameters.push(parameter);
        parameter
    }

    /// A quadruple, with a new temporary for its result if it has one. Not for calls.
    pub fn new_quad(&mut self, operation: Operation, operands: &[Operand], origin: Origin) -> Quad {
        let result_type = operation.result_type(|index| self.operand_type(operands[index]));
        Quad::new(operation, operands, result_type.map(|result_type| self.temporaries.push(result_type)), origin)
    }

    /// Adds an operation that gives a value to `out`.
    pub fn emit(&mut self, out: &mut Vec<Quad>, operation: Operation, operands: &[Operand], origin: Origin) -> Operand {
        let quad = self.new_quad(operation, operands, origin);
        let result = quad.result.expect("the operation gives a value");
        out.push(quad);
        result.into()
    }

    /// Hands the quadruples of a block to `rewrite`, and takes what it puts out in their place.
    pub fn rewrite_block(&mut self, block: BlockId, mut rewrite: impl FnMut(&mut Code, Quad, &mut Vec<Quad>)) {
        let quads = std::mem::take(&mut self.blocks[block].quads);
        let mut out = Vec::with_capacity(quads.len());
        quads.into_iter().for_each(|quad| rewrite(self, quad, &mut out));
        self.blocks[block].quads = out;
    }

    pub fn rewrite(&mut self, mut rewrite: impl FnMut(&mut Code, Quad, &mut Vec<Quad>)) {
        (0..self.order.len()).for_each(|index| self.rewrite_block(self.order[index], &mut rewrite));
    }

    /// An empty block that goes on along `edge`. It is not yet in the order.
    pub fn new_block_before(&mut self, edge: Edge) -> BlockId {
        let block = self.new_block(None, self.blocks[edge.block].is_cold);
        self.blocks[block].terminator = Terminator::Jump(edge);
        block
    }

    /// Makes every way from `source` to `target` pass through one new block, which takes the target's arguments.
    pub fn split_edge(&mut self, source: BlockId, target: BlockId) -> BlockId {
        let middle = self.new_block_before(target.into());
        self.blocks[middle].is_cold |= self.blocks[source].is_cold;
        self.pass_on_parameters(middle, target);
        self.blocks[source].terminator.redirect(target, middle);
        middle
    }

    /// Gives `block` parameters like those of `target`, and makes it jump there with them.
    pub fn pass_on_parameters(&mut self, block: BlockId, target: BlockId) {
        let parameters = self.blocks[target].parameters.clone();
        let arguments = parameters.iter().map(|&like| self.add_parameter(block, self.temporaries[like]).into());
        let edge = Edge { block: target, arguments: arguments.collect() };
        self.blocks[block].terminator = Terminator::Jump(edge);
    }
}

impl Terminator {
    /// Between two blocks without parameters.
    pub fn branch(comparison: Comparison, operands: [Operand; 2], then: BlockId, otherwise: BlockId) -> Terminator {
        Terminator::Branch { comparison, operands, then: then.into(), otherwise: otherwise.into() }
    }

    pub fn redirect(&mut self, from: BlockId, to: BlockId) {
        self.each_successor_mut(|successor| {
            if *successor == from {
                *successor = to;
            }
        });
    }

    /// Moves it out, leaving `Unreachable`.
    pub fn take(&mut self) -> Terminator {
        std::mem::replace(self, Terminator::Unreachable)
    }
}
