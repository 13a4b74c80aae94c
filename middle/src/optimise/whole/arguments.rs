//! Drops the parameters that a routine never uses, and those that every call gives the same constant. An array or an
//! outer frame that is always the same global is then accessed by name, and its address no longer escapes.

use cranelift_entity::SecondaryMap;

use crate::ir::{Callee, Constant, Operation, RoutineId, Unary};
use crate::optimise::Options;
use crate::optimise::analysis::calls::CallGraph;
use crate::optimise::substitution::Substitution;
use crate::quads::{Operand, Program, Quad, Routine, Temporary};

/// What the calls seen so far pass.
#[derive(Clone, Copy, PartialEq)]
enum Argument {
    Unseen,
    Always(Constant),
    Varies,
}

impl Argument {
    fn join(self, other: Argument) -> Argument {
        match (self, other) {
            (Argument::Unseen, one) | (one, Argument::Unseen) => one,
            _ if self == other => self,
            _ => Argument::Varies,
        }
    }
}

type Arguments = SecondaryMap<RoutineId, Vec<Argument>>;

fn parameters(routine: &Routine) -> &[Temporary] {
    &routine.code.blocks[routine.code.entry()].parameters
}

/// Which of the routine's parameters the operand is, or is an assumption about.
fn parameter_index(routine: &Routine, operand: Operand) -> Option<usize> {
    let mut first_quads = routine.code.blocks[routine.code.entry()].quads.iter().take(parameters(routine).len());
    let assumes = |quad: &&Quad| {
        matches!(quad.operation, Operation::Unary(Unary::Assume(_))) && quad.result == operand.temporary()
    };
    let operand = first_quads.find(assumes).map_or(operand, |quad| quad.operands[0]);
    parameters(routine).iter().position(|&parameter| operand == parameter.into())
}

/// A value only moves from `Unseen` to `Varies`, so each routine is visited at most twice for each parameter.
fn find_arguments(program: &Program, graph: &CallGraph) -> Arguments {
    let mut arguments = Arguments::new();
    for (id, routine) in &program.routines {
        let start = if graph.nodes[id].has_unknown_callers { Argument::Varies } else { Argument::Unseen };
        arguments[id] = vec![start; routine.signature.parameters.len()];
    }
    let mut pending: Vec<RoutineId> = graph.components.concat();
    let mut is_pending = SecondaryMap::with_default(true);
    while let Some(caller) = pending.pop() {
        is_pending[caller] = false;
        let routine = &program.routines[caller];
        for (callee, operands) in routine.code.ordered_blocks().flat_map(|(_, block)| block.calls()) {
            let &Callee::Routine(callee) = callee else { continue };
            for (index, &operand) in operands.iter().enumerate() {
                let passed = match (operand, parameter_index(routine, operand)) {
                    (Operand::Constant(constant), _) if operand.slot().is_none() => Argument::Always(constant),
                    (_, Some(own)) => arguments[caller][own],
                    _ => Argument::Varies,
                };
                let joined = arguments[callee][index].join(passed);
                let has_changed = std::mem::replace(&mut arguments[callee][index], joined) != joined;
                if has_changed && !std::mem::replace(&mut is_pending[callee], true) {
                    pending.push(callee);
                }
            }
        }
    }
    arguments
}

/// Says which parameters are kept.
fn drop_parameters(routine: &mut Routine, arguments: &[Argument]) -> Vec<bool> {
    let names = parameters(routine).to_vec();
    let mut substitution = Substitution::new(&routine.code);
    for (&name, argument) in names.iter().zip(arguments) {
        if let Argument::Always(constant) = *argument {
            substitution.set(name, constant.into());
        }
    }
    routine.code.is_untidy |= substitution.apply(&mut routine.code);
    let mut is_used = SecondaryMap::new();
    routine.code.each_operand(|operand| operand.temporary().into_iter().for_each(|name| is_used[name] = true));
    let entry = routine.code.entry();
    routine.code.blocks[entry].parameters.retain(|&name| is_used[name]);
    routine.signature.parameters = parameters(routine).iter().map(|&name| routine.code.temporaries[name]).collect();
    names.iter().map(|&name| is_used[name]).collect()
}

pub fn run(program: &mut Program, _: &Options) {
    let graph = CallGraph::new(program);
    let arguments = find_arguments(program, &graph);
    let mut kept = SecondaryMap::<RoutineId, Vec<bool>>::new();
    for (id, routine) in program.routines.iter_mut().filter(|(id, _)| !graph.nodes[*id].has_unknown_callers) {
        kept[id] = drop_parameters(routine, &arguments[id]);
    }
    for code in program.routines.values_mut().map(|routine| &mut routine.code) {
        for &block in &code.order {
            for (callee, operands) in code.blocks[block].calls_mut() {
                if let Callee::Routine(callee) = *callee {
                    let mut is_kept = kept[callee].iter();
                    operands.retain(|operand| {
                        let stays = is_kept.next() != Some(&false);
                        code.is_untidy |= !stays && operand.temporary().is_some();
                        stays
                    });
                }
            }
        }
    }
}
