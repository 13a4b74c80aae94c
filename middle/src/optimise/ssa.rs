//! Puts code back into SSA form. A pass may define a temporary in many places, as if it were a variable, so long as
//! some definition lies on every path to each use. That makes copying a block as simple as cloning it.
//!
//! The method is that of Cytron and others, pruned by liveness. Copies disappear on the way.

use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use super::analysis::table_for;
use crate::ir::Operation;
use crate::quads::{BlockId, Code, Dominators, Operand, Predecessors, Temporary};

type Blocks = SmallVec<[BlockId; 4]>;

/// A temporary with several definitions.
struct Variable {
    name: Temporary,
    defined_in: Blocks,
    /// The blocks that use it before they define it.
    wanted_in: Blocks,
}

pub fn restore(code: &mut Code) {
    code.reorder();
    let (variables, is_variable) = find_variables(code);
    let predecessors = Predecessors::new(code);
    let mut dominators = Dominators::new(code, &predecessors);
    let merges = place_merges(code, &variables, &predecessors, &dominators);
    if add_parameters(code, &merges, &predecessors) {
        code.reorder();
        dominators = Dominators::new(code, &Predecessors::new(code));
    }
    rename(code, &is_variable, &dominators);
}

fn find_variables(code: &Code) -> (Vec<Variable>, Vec<bool>) {
    let mut is_defined = vec![false; code.temporaries.len()];
    let mut is_variable = is_defined.clone();
    let mut numbers = vec![0; code.temporaries.len()];
    let mut variables = Vec::new();
    for name in code.ordered_blocks().flat_map(|(_, block)| block.definitions()) {
        let index = name.index();
        if std::mem::replace(&mut is_defined[index], true) && !std::mem::replace(&mut is_variable[index], true) {
            numbers[index] = variables.len();
            variables.push(Variable { name, defined_in: Blocks::new(), wanted_in: Blocks::new() });
        }
    }
    for (id, block) in code.ordered_blocks() {
        let mut note = |operand: Operand, is_definition: bool| {
            let Some(name) = operand.temporary().filter(|name| is_variable[name.index()]) else { return };
            let Variable { defined_in, wanted_in, .. } = &mut variables[numbers[name.index()]];
            if defined_in.last() != Some(&id) && (is_definition || wanted_in.last() != Some(&id)) {
                if is_definition { defined_in.push(id) } else { wanted_in.push(id) }
            }
        };
        block.parameters.iter().for_each(|&parameter| note(parameter.into(), true));
        for quad in &block.quads {
            quad.operands.iter().for_each(|&operand| note(operand, false));
            quad.result.into_iter().for_each(|result| note(result.into(), true));
        }
        block.terminator.each_operand(|operand| note(operand, false));
    }
    variables.retain(|variable| !variable.wanted_in.is_empty());
    (variables, is_variable)
}

fn dominance_frontiers(code: &Code, predecessors: &Predecessors, dominators: &Dominators) -> Vec<Blocks> {
    let mut frontiers = vec![Blocks::new(); code.blocks.len()];
    for &block in &code.order {
        for &source in predecessors.of(block) {
            let mut runner = Some(source);
            while let Some(current) = runner.filter(|_| runner != dominators.parent(block)) {
                if frontiers[current.index()].last() == Some(&block) {
                    break;
                }
                frontiers[current.index()].push(block);
                runner = dominators.parent(current);
            }
        }
    }
    frontiers
}

/// Each block where different definitions of a live variable meet, with that variable, sorted by block.
fn place_merges(
    code: &Code,
    variables: &[Variable],
    predecessors: &Predecessors,
    dominators: &Dominators,
) -> Vec<(BlockId, Temporary)> {
    let frontiers = dominance_frontiers(code, predecessors, dominators);
    // Each table holds the last variable for which its property was true of the block.
    let [mut defines, mut is_live, mut is_reached] = [(); 3].map(|()| vec![None; code.blocks.len()]);
    let (mut merges, mut pending) = (Vec::new(), Vec::new());
    for variable in variables {
        let mark = Some(variable.name);
        variable.defined_in.iter().for_each(|block| defines[block.index()] = mark);
        pending.extend(&variable.wanted_in);
        while let Some(block) = pending.pop() {
            if std::mem::replace(&mut is_live[BlockId::index(block)], mark) != mark {
                pending.extend(predecessors.of(block).iter().filter(|source| defines[source.index()] != mark));
            }
        }
        pending.extend(&variable.defined_in);
        while let Some(block) = pending.pop() {
            for &merge in &frontiers[block.index()] {
                if is_live[merge.index()] == mark && std::mem::replace(&mut is_reached[merge.index()], mark) != mark {
                    merges.push((merge, variable.name));
                    pending.push(merge);
                }
            }
        }
    }
    merges.sort_unstable();
    merges
}

/// Says whether it had to add blocks, for the ways out of a switch or a try, which carry no arguments.
fn add_parameters(code: &mut Code, merges: &[(BlockId, Temporary)], predecessors: &Predecessors) -> bool {
    let block_count = code.blocks.len();
    for merge in merges.chunk_by(|a, b| a.0 == b.0) {
        let (block, names) = (merge[0].0, merge.iter().map(|&(_, name)| name));
        for repeats in predecessors.of(block).chunk_by(|a, b| a == b) {
            let mut source = repeats[0];
            if code.blocks[source].terminator.edges().next().is_none() {
                source = code.split_edge(source, block);
            }
            for edge in code.blocks[source].terminator.edges_mut().filter(|edge| edge.block == block) {
                edge.arguments.extend(names.clone().map(Operand::from));
            }
        }
        code.blocks[block].parameters.extend(names);
    }
    code.blocks.len() > block_count
}

/// What each temporary stands for at the current point of a walk down the dominator tree.
struct Scope {
    values: SecondaryMap<Temporary, Option<Operand>>,
    hidden: Vec<(BlockId, Temporary, Option<Operand>)>,
}

impl Scope {
    fn enter(&mut self, block: BlockId, dominators: &Dominators) {
        while let Some((_, name, value)) = self.hidden.pop_if(|(home, ..)| !dominators.dominates(*home, block)) {
            self.values[name] = value;
        }
    }

    fn bind(&mut self, block: BlockId, name: Temporary, value: Operand) {
        self.hidden.push((block, name, self.values[name].replace(value)));
    }

    fn update(&self, operand: &mut Operand) {
        *operand = operand.temporary().and_then(|name| self.values[name]).unwrap_or(*operand);
    }
}

fn rename(code: &mut Code, is_variable: &[bool], dominators: &Dominators) {
    let mut scope = Scope { values: table_for(code), hidden: Vec::new() };
    let Code { blocks, temporaries, .. } = code;
    for &id in dominators.preorder() {
        scope.enter(id, dominators);
        let mut define = |scope: &mut Scope, name: &mut Temporary| {
            if is_variable[name.index()] {
                let version = temporaries.push(temporaries[*name]);
                scope.bind(id, std::mem::replace(name, version), version.into());
            }
        };
        let block = &mut blocks[id];
        block.parameters.iter_mut().for_each(|parameter| define(&mut scope, parameter));
        block.quads.retain_mut(|quad| {
            quad.operands.iter_mut().for_each(|operand| scope.update(operand));
            match (&quad.operation, &mut quad.result) {
                (Operation::Copy, Some(result)) => scope.bind(id, *result, quad.operands[0]),
                (_, Some(result)) => define(&mut scope, result),
                (_, None) => {}
            }
            !matches!(quad.operation, Operation::Copy)
        });
        block.terminator.each_operand_mut(|operand| scope.update(operand));
    }
}
