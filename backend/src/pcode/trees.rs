//! Finds the quadruples whose results can stay on the evaluation stack.
//!
//! A quadruple with one use, in its own block, moves down to that use unless it would pass something that it must
//! not. Working backwards through a block and through each operand list meets the effects in the reverse of the order
//! that the stack code gives them, so only the effects not yet met can be in the way.

use cranelift_entity::SecondaryMap;
use kpa_middle::ir::{Callee, Effect, Operation};
use kpa_middle::quads::{Block, BlockId, Code, Operand, Quad, Temporary, Terminator};

/// Deeper trees are cut, which bounds both the recursion here and the evaluation stack.
const MAX_HEIGHT: usize = 24;

pub struct Trees<'a> {
    /// The quadruple that is evaluated in place of each temporary that needs no storage.
    inner: SecondaryMap<Temporary, Option<&'a Quad>>,
    /// The other quadruples of each block, in order.
    pub roots: SecondaryMap<BlockId, Vec<&'a Quad>>,
    pub uses: SecondaryMap<Temporary, u32>,
}

impl<'a> Trees<'a> {
    pub fn new(code: &'a Code) -> Trees<'a> {
        let mut trees = Trees { inner: SecondaryMap::new(), roots: SecondaryMap::new(), uses: SecondaryMap::new() };
        code.each_operand(|operand| operand.temporary().into_iter().for_each(|used| trees.uses[used] += 1));
        let mut definitions = SecondaryMap::new();
        for (id, block) in code.ordered_blocks() {
            let results = block.quads.iter().enumerate().filter_map(|(index, quad)| Some((quad.result?, index)));
            results.for_each(|(result, index)| definitions[result] = Some((id, index)));
            let roots = Builder::new(&mut trees, &definitions, id, block).roots();
            trees.roots[id] = roots;
        }
        trees
    }

    pub fn inner(&self, operand: Operand) -> Option<&'a Quad> {
        self.inner[operand.temporary()?]
    }

    /// Visits the stored temporaries that an operand is computed from.
    pub fn each_leaf(&self, operand: Operand, visit: &mut impl FnMut(Temporary)) {
        match self.inner(operand) {
            Some(quad) => quad.operands.iter().for_each(|&operand| self.each_leaf(operand, visit)),
            None => operand.temporary().into_iter().for_each(visit),
        }
    }
}

/// Operands are pushed in order, except that a routine value comes after its arguments.
pub fn push_order<'a>(
    callee: Option<&Callee>,
    operands: &'a [Operand],
) -> impl DoubleEndedIterator<Item = &'a Operand> + use<'a> {
    let (routine, arguments) = operands.split_at(matches!(callee, Some(Callee::Indirect(_))).into());
    arguments.iter().chain(routine)
}

struct Builder<'a, 'b> {
    trees: &'b mut Trees<'a>,
    definitions: &'b SecondaryMap<Temporary, Option<(BlockId, usize)>>,
    id: BlockId,
    block: &'a Block,
    is_placed: Vec<bool>,
    /// The quadruples that read, write or may fault, and those among them that may write.
    effects: Vec<usize>,
    writes: Vec<usize>,
}

impl<'a, 'b> Builder<'a, 'b> {
    fn new(
        trees: &'b mut Trees<'a>,
        definitions: &'b SecondaryMap<Temporary, Option<(BlockId, usize)>>,
        id: BlockId,
        block: &'a Block,
    ) -> Self {
        let having = |is_wanted: fn(Effect) -> bool| {
            (0..block.quads.len()).filter(|&index| is_wanted(block.quads[index].operation.effect())).collect()
        };
        let effects = having(|effect| !matches!(effect, Effect::Pure | Effect::Guarded));
        let writes = having(|effect| matches!(effect, Effect::Writes | Effect::Calls));
        Builder { trees, definitions, id, block, is_placed: vec![false; block.quads.len()], effects, writes }
    }

    fn roots(mut self) -> Vec<&'a Quad> {
        let terminator = &self.block.terminator;
        let callee = if let Terminator::TailCall(callee, ..) = terminator { Some(callee) } else { None };
        self.take_operands(push_order(callee, terminator.own_operands()), 0);
        let mut roots = Vec::new();
        for (index, quad) in self.block.quads.iter().enumerate().rev() {
            if !std::mem::replace(&mut self.is_placed[index], true) {
                roots.push(quad);
                self.take_operands_of(quad, 0);
            }
        }
        roots.reverse();
        roots
    }

    fn take_operands_of(&mut self, quad: &'a Quad, height: usize) {
        let callee = if let Operation::Call(callee) = &quad.operation { Some(callee) } else { None };
        self.take_operands(push_order(callee, &quad.operands), height);
    }

    fn take_operands(&mut self, operands: impl DoubleEndedIterator<Item = &'a Operand>, height: usize) {
        for temporary in operands.rev().filter_map(|operand| operand.temporary()) {
            let Some((block, index)) = self.definitions[temporary] else { continue };
            if block == self.id && self.trees.uses[temporary] == 1 && height < MAX_HEIGHT && self.can_move(index) {
                let quad = &self.block.quads[index];
                self.is_placed[index] = true;
                self.trees.inner[temporary] = Some(quad);
                self.take_operands_of(quad, height + 1);
            }
        }
    }

    fn can_move(&mut self, index: usize) -> bool {
        let obstacles = match self.block.quads[index].operation.effect() {
            Effect::Pure | Effect::Guarded => return true,
            Effect::Reads => &mut self.writes,
            Effect::Faults | Effect::Writes | Effect::Calls => &mut self.effects,
        };
        while obstacles.pop_if(|last| self.is_placed[*last]).is_some() {}
        obstacles.last().is_none_or(|&last| last <= index)
    }
}
