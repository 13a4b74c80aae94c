//! One walk down the dominator tree that folds constants, applies identities, numbers values, and follows only the
//! branches that can be taken. What it makes unused is left for the removal of dead code.

mod accesses;
mod algebra;
mod conditions;
pub mod fold;

use std::collections::hash_map::Entry;

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::FxHashMap;

use crate::ir::{Constant, Effect, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::addresses::Bases;
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::table_for;
use crate::optimise::substitution::Substitution;
use crate::quads::{BlockId, Code, Dominators, Operand, Operands, Origin, Predecessors, Quad, Routine, Temporary};

struct Simplifier<'a> {
    code: &'a mut Code,
    context: &'a Context<'a>,
    dominators: &'a Dominators,
    substitution: Substitution,
    definitions: Definitions,
    bases: Bases,
    /// Where each operation was last applied to these operands, and with which result.
    numbers: FxHashMap<(Operation, Operands), (BlockId, Option<Temporary>)>,
    block: BlockId,
    out: Vec<Quad>,
    origin: Origin,
}

/// What the edges seen so far pass to a parameter.
#[derive(Clone, Copy, Default, PartialEq)]
enum Arrival {
    #[default]
    Nothing,
    Always(Operand),
    Varies,
}

impl Arrival {
    fn add(&mut self, parameter: Temporary, value: Operand) {
        if value != parameter.into() && *self != Arrival::Always(value) {
            *self = if *self == Arrival::Nothing { Arrival::Always(value) } else { Arrival::Varies };
        }
    }
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let code = &mut routine.code;
    let predecessors = Predecessors::new(code);
    let dominators = Dominators::new(code, &predecessors);
    let mut simplifier = Simplifier {
        context,
        dominators: &dominators,
        substitution: Substitution::new(code),
        definitions: Definitions::empty(code),
        bases: Bases::default(),
        numbers: FxHashMap::with_capacity_and_hasher(code.size() / 2, Default::default()),
        block: code.entry(),
        out: Vec::new(),
        origin: routine.position.into(),
        code,
    };
    simplifier.walk(&predecessors);
    code.reorder();
    false
}

/// Operands of a commutative operation go in this order: addresses, temporaries, other constants.
fn rank(operand: Operand) -> (u8, usize) {
    match operand {
        Operand::Constant(Constant::Address(_)) => (0, 0),
        Operand::Temporary(temporary) => (1, temporary.index()),
        Operand::Constant(_) => (2, 0),
    }
}

impl Simplifier<'_> {
    fn walk(&mut self, predecessors: &Predecessors) {
        let mut arrivals = table_for::<Arrival>(self.code);
        let [mut is_reached, mut is_passed] = [(); 2].map(|()| vec![false; self.code.blocks.len()]);
        is_reached[self.block.index()] = true;
        for &id in self.dominators.preorder() {
            let is_later = |source: BlockId| !is_passed[source.index()];
            // In a loop with several entries, an edge that is not yet seen may be the only one that is taken.
            let enters_later = |&source: &BlockId| is_later(source) && !self.dominators.dominates(id, source);
            if is_reached[id.index()] || predecessors.of(id).iter().any(enters_later) {
                if predecessors.of(id).iter().any(|&source| is_later(source)) {
                    for (_, edge) in self.code.edges_into(id, predecessors).filter(|&(source, _)| is_later(source)) {
                        for (name, value) in self.code.bindings(edge) {
                            arrivals[name].add(name, self.substitution.resolve(value));
                        }
                    }
                }
                self.simplify_block(id, &arrivals, is_reached[id.index()]);
                let terminator = &self.code.blocks[id].terminator;
                terminator.successors().for_each(|target| is_reached[target.index()] = true);
                for edge in terminator.edges() {
                    self.code.bindings(edge).for_each(|(name, value)| arrivals[name].add(name, value));
                }
            }
            is_passed[id.index()] = true;
        }
    }

    fn simplify_block(&mut self, id: BlockId, arrivals: &SecondaryMap<Temporary, Arrival>, is_reached: bool) {
        self.block = id;
        for &parameter in &self.code.blocks[id].parameters {
            if let (Arrival::Always(value), true) = (arrivals[parameter], is_reached) {
                self.substitution.set(parameter, value);
            }
        }
        let mut quads = std::mem::take(&mut self.code.blocks[id].quads);
        self.out.reserve(quads.len());
        quads.drain(..).for_each(|quad| self.quad(quad));
        self.code.blocks[id].quads = std::mem::replace(&mut self.out, quads);
        let mut terminator = self.code.blocks[id].terminator.take();
        terminator.each_operand_mut(|operand| self.substitution.update(operand));
        self.code.blocks[id].terminator = self.terminator_rule(terminator);
    }

    fn quad(&mut self, mut quad: Quad) {
        quad.operands.iter_mut().for_each(|operand| self.substitution.update(operand));
        self.origin = quad.origin;
        if matches!(quad.operation.effect(), Effect::Reads | Effect::Writes | Effect::Calls) {
            return self.access(quad);
        }
        let result = quad.result;
        match (self.compute(quad), result) {
            (Some(value), Some(result)) if value != result.into() => self.substitution.set(result, value),
            _ => {}
        }
    }

    /// The value of an operation that a rule asks for.
    fn apply(&mut self, operation: Operation, operands: &[Operand]) -> Operand {
        let quad = self.code.new_quad(operation, operands, self.origin);
        self.compute(quad).expect("rules apply only operations that give a value")
    }

    /// Keeps a quadruple that depends on its operands alone, unless its value can be had without it.
    fn compute(&mut self, mut quad: Quad) -> Option<Operand> {
        if let (Operation::Binary(operation), [a, b]) = (&quad.operation, quad.operands.as_mut_slice())
            && operation.is_commutative()
            && rank(*a) > rank(*b)
        {
            std::mem::swap(a, b);
        }
        let simpler = match (&quad.operation, quad.operands.as_slice()) {
            (Operation::Copy, &[a]) => Some(a),
            (&Operation::Unary(operation), &[a]) => self.unary_rule(operation, a),
            (&Operation::Binary(operation), &[a, b]) => self.binary_rule(operation, a, b),
            (&Operation::Checked(operation), &[a, b]) => self.checked_rule(operation, a, b),
            (&Operation::Compare(comparison), &[a, b]) => self.compare_rule(comparison, [a, b]),
            (Operation::Select, &[condition, a, b]) => self.select_rule(condition, a, b),
            (check, operands) if self.passes(check, operands) => return None,
            _ => None,
        };
        if simpler.is_some() {
            return simpler;
        }
        let place = (self.block, quad.result);
        let earlier = self.numbers.entry((quad.operation.clone(), quad.operands.clone()));
        if let Entry::Occupied(earlier) = &earlier
            && self.dominators.dominates(earlier.get().0, self.block)
        {
            return earlier.get().1.map(Operand::from);
        }
        earlier.insert_entry(place);
        self.keep(quad);
        place.1.map(Operand::from)
    }

    /// The result of that operation, if it is at hand.
    fn known(&self, operation: Operation, operands: &[Operand]) -> Option<Temporary> {
        let &(block, result) = self.numbers.get(&(operation, operands.into()))?;
        result.filter(|_| self.dominators.dominates(block, self.block))
    }

    fn keep(&mut self, quad: Quad) {
        self.definitions.record(&quad);
        self.bases.record(&quad);
        self.out.push(quad);
    }
}
