//! Checks that a program of quadruples is well formed:
//!
//! - Every index names something that exists, and a global's contents fit in it.
//! - The order holds each block once, the entry first, and every other block after one of its predecessors.
//! - Each temporary is defined once, and its definition dominates its uses.
//! - Operands, results, arguments and returned values have the types that are asked for.
//! - A handler has one predecessor, its `Try`, which dominates the blocks that name it.
//! - A tail call is in no handler's region, and gives what its routine gives.

use cranelift_entity::SecondaryMap;

use super::{
    Block, BlockId, Code, Dominators, Operand, Origin, Predecessors, Program, Quad, Routine, Temporary, Terminator,
};
use crate::ir::{Callee, Constant, Effect, Operation, Type};

type Result<Value = ()> = std::result::Result<Value, String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

pub fn verify(program: &Program) -> Result {
    program.check_declarations()?;
    program.routines.values().try_for_each(|routine| verify_routine(program, routine))
}

/// Of `program` it uses only the declarations.
pub(crate) fn verify_routine<Other>(program: &crate::ir::Program<Other>, routine: &Routine) -> Result {
    let verify = || {
        let code = &routine.code;
        let predecessors = check_order(code)?;
        let dominators = Dominators::new(code, &predecessors);
        let mut verifier = Verifier { program, routine, code, predecessors, dominators, homes: SecondaryMap::new() };
        ensure!(
            verifier.parameter_types(code.entry())? == routine.signature.parameters,
            "the entry's parameters are not the routine's"
        );
        for (id, inline) in &code.inlines {
            verifier.origin(inline.call)?;
            ensure!(inline.call.inline.is_none_or(|outer| outer < id), "{id} comes before the call around it");
        }
        code.ordered_blocks()
            .try_for_each(|(id, block)| verifier.block(id, block).map_err(|why| format!("{id}: {why}")))
    };
    verify().map_err(|why| format!("in {}: {why}", routine.name))
}

fn check_order(code: &Code) -> Result<Predecessors> {
    ensure!(!code.order.is_empty(), "there is no entry block");
    let mut places = SecondaryMap::<BlockId, Option<usize>>::new();
    for (place, &block) in code.order.iter().enumerate() {
        ensure!(code.blocks.is_valid(block), "{block} does not exist");
        ensure!(places[block].replace(place).is_none(), "{block} is in the order twice");
    }
    for (id, block) in code.ordered_blocks() {
        for target in block.terminator.successors().chain(block.handler) {
            ensure!(places[target].is_some(), "{id} leads to {target}, which is not in the order");
            ensure!(target != code.entry(), "{id} leads to the entry");
        }
    }
    let predecessors = Predecessors::new(code);
    for &block in &code.order[1..] {
        let is_reached = predecessors.of(block).first().is_some_and(|&source| places[source] < places[block]);
        ensure!(is_reached, "no earlier block leads to {block}");
    }
    Ok(predecessors)
}

struct Verifier<'a, Other> {
    program: &'a crate::ir::Program<Other>,
    routine: &'a Routine,
    code: &'a Code,
    predecessors: Predecessors,
    dominators: Dominators,
    /// The block of each temporary that has been defined so far.
    homes: SecondaryMap<Temporary, Option<BlockId>>,
}

impl<Other> Verifier<'_, Other> {
    fn block(&mut self, id: BlockId, block: &Block) -> Result {
        if let Some(handler) = block.handler {
            let opens = |&source: &BlockId| {
                matches!(self.code.blocks[source].terminator, Terminator::Try { handler: named, .. } if named == handler)
                    && source != id
                    && self.dominators.dominates(source, id)
            };
            ensure!(self.predecessors.of(handler).iter().all(opens), "it is outside the try of its handler {handler}");
        }
        for &parameter in &block.parameters {
            self.define(parameter, id)?;
        }
        for (index, quad) in block.quads.iter().enumerate() {
            self.quad(id, quad).map_err(|why| format!("quadruple {index}: {why}"))?;
        }
        self.terminator(id, block)
    }

    fn temporary_type(&self, temporary: Temporary) -> Result<Type> {
        self.code.temporaries.get(temporary).copied().ok_or_else(|| format!("{temporary} does not exist"))
    }

    fn parameter_types(&self, block: BlockId) -> Result<Vec<Type>> {
        self.code.blocks[block].parameters.iter().map(|&parameter| self.temporary_type(parameter)).collect()
    }

    fn define(&mut self, temporary: Temporary, block: BlockId) -> Result<Type> {
        let value_type = self.temporary_type(temporary)?;
        ensure!(self.homes[temporary].replace(block).is_none(), "{temporary} is defined twice");
        Ok(value_type)
    }

    fn operand_types(&self, block: BlockId, operands: &[Operand]) -> Result<Vec<Type>> {
        let check = |&operand| {
            match operand {
                Operand::Temporary(temporary) => ensure!(
                    self.homes[temporary].is_some_and(|home| self.dominators.dominates(home, block)),
                    "{temporary} is not defined on every path to its use"
                ),
                Operand::Constant(Constant::Address(symbol)) => self.program.check_symbol(self.routine, symbol)?,
                Operand::Constant(_) => {}
            }
            Ok(self.code.operand_type(operand))
        };
        operands.iter().map(check).collect()
    }

    fn origin(&self, origin: Origin) -> Result {
        ensure!(self.program.files.is_valid(origin.position.file), "{:?} does not exist", origin.position.file);
        ensure!(origin.inline.is_none_or(|inline| self.code.inlines.is_valid(inline)), "an inlined call is missing");
        Ok(())
    }

    fn quad(&mut self, block: BlockId, quad: &Quad) -> Result {
        self.origin(quad.origin)?;
        let operation = &quad.operation;
        let gives =
            self.program.check_operation(self.routine, operation, &self.operand_types(block, &quad.operands)?)?;
        match quad.result {
            Some(result) => ensure!(Some(self.define(result, block)?) == gives, "{result} has the wrong type"),
            None => ensure!(gives.is_none() || operation.effect() == Effect::Calls, "{operation} needs a result"),
        }
        Ok(())
    }

    fn terminator(&self, id: BlockId, block: &Block) -> Result {
        let terminator = &block.terminator;
        for edge in terminator.edges() {
            let fits = self.operand_types(id, &edge.arguments)? == self.parameter_types(edge.block)?;
            ensure!(fits, "the arguments do not fit the parameters of {}", edge.block);
        }
        if terminator.edges().next().is_none() {
            for target in terminator.successors() {
                ensure!(self.code.blocks[target].parameters.is_empty(), "{target} must have no parameters");
            }
        }
        let types = self.operand_types(id, terminator.own_operands())?;
        let result = self.routine.signature.result;
        match terminator {
            Terminator::Branch { comparison, .. } => {
                self.program.check_types(&Operation::Compare(*comparison), &types)?;
            }
            Terminator::Switch { .. } => ensure!(types == [Type::I64], "a switch needs an integer"),
            Terminator::Return(_) => ensure!(types == result.as_slice(), "it returns the wrong type"),
            Terminator::TailCall(callee, _, origin) => self.tail_call(block, callee, &types, *origin)?,
            Terminator::Try { handler, .. } => {
                ensure!(self.predecessors.of(*handler).len() == 1, "{handler} is a handler with other predecessors");
            }
            Terminator::Raise(origin) => self.origin(*origin)?,
            Terminator::Jump(_) | Terminator::Unreachable => {}
        }
        Ok(())
    }

    fn tail_call(&self, block: &Block, callee: &Callee, types: &[Type], origin: Origin) -> Result {
        let gives = self.program.check_operation(self.routine, &Operation::Call(callee.clone()), types)?;
        ensure!(gives == self.routine.signature.result, "the tail call gives the wrong type");
        ensure!(block.handler.is_none(), "a tail call has a handler");
        self.origin(origin)
    }
}
