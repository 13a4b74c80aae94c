//! If-conversion: a branch whose arms only compute a few cheap integers, and perhaps both store one, becomes
//! selections, which cannot be mispredicted.

use cranelift_entity::EntityRef;

use crate::ir::{Binary, Effect, Operation, Region, Type};
use crate::optimise::Context;
use crate::optimise::analysis::definitions::{Definition, Definitions};
use crate::quads::{BlockId, Code, Edge, Operand, Origin, Predecessors, Quad, Routine, Terminator};

/// Counts the quadruples of both arms, and the selections.
const MOST_WORK: usize = 6;
/// A variable up to this size is likely to be in a near cache.
const CACHED_BYTES: u64 = 1 << 20;

struct Converter<'a> {
    context: &'a Context<'a>,
    predecessors: Predecessors,
    definitions: Definitions,
    feeds_address: Vec<bool>,
    feeds_switch: Vec<bool>,
    origin: Origin,
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let (code, origin) = (&mut routine.code, routine.position.into());
    let (predecessors, definitions) = (Predecessors::new(code), Definitions::new(code));
    let addresses =
        code.quads().filter(|quad| matches!(quad.operation, Operation::Load(_))).map(|quad| quad.operands[0]);
    let indices = code.ordered_blocks().filter_map(|(_, block)| match block.terminator {
        Terminator::Switch { index, .. } => Some(index),
        _ => None,
    });
    let (feeds_address, feeds_switch) = (find_inputs(code, addresses), find_inputs(code, indices));
    let converter = Converter { context, predecessors, definitions, feeds_address, feeds_switch, origin };
    let mut has_changed = false;
    for block in code.order.clone().into_iter().rev() {
        has_changed |= converter.convert(code, block).is_some();
    }
    if has_changed {
        code.reorder();
    }
    has_changed
}

/// The temporaries that `values` are computed from. The second round follows them round loops.
fn find_inputs(code: &Code, values: impl Iterator<Item = Operand>) -> Vec<bool> {
    let mut is_input = vec![false; code.temporaries.len()];
    let mark = |is_input: &mut [bool], operand: Operand| operand.temporary().map(|name| is_input[name.index()] = true);
    if values.filter_map(|value| mark(&mut is_input, value)).count() == 0 {
        return is_input;
    }
    for (_, block) in code.ordered_blocks().rev().chain(code.ordered_blocks().rev()) {
        for (parameter, argument) in block.terminator.edges().flat_map(|edge| code.bindings(edge)) {
            is_input[parameter.index()].then(|| mark(&mut is_input, argument));
        }
        for quad in block.quads.iter().rev() {
            if quad.result.is_some_and(|it| is_input[it.index()]) {
                quad.operands.iter().for_each(|&operand| _ = mark(&mut is_input, operand));
            }
        }
    }
    is_input
}

fn is_cheap(code: &Code, quad: &Quad) -> bool {
    let is_integer = |&operand| code.operand_type(operand) == Type::I64;
    let is_slow = matches!(quad.operation, Operation::Binary(Binary::MultiplyHigh | Binary::MultiplyHighUnsigned));
    quad.operation.effect() == Effect::Pure && !is_slow && quad.operands.iter().all(is_integer)
}

/// The way from a branch to the next merge.
struct Arm<'a> {
    quads: &'a [Quad],
    /// Comes last.
    store: Option<&'a Quad>,
    edge: &'a Edge,
}

impl Arm<'_> {
    /// What it stores and where, and then what it passes on.
    fn values(&self) -> impl Iterator<Item = Operand> {
        self.store.iter().flat_map(|store| &store.operands).chain(&self.edge.arguments).copied()
    }
}

fn arm<'a>(code: &'a Code, predecessors: &Predecessors, edge: &'a Edge) -> Option<Arm<'a>> {
    if predecessors.of(edge.block).len() > 1 {
        return Some(Arm { quads: &[], store: None, edge });
    }
    let block = &code.blocks[edge.block];
    let Terminator::Jump(edge) = &block.terminator else { return None };
    let store = block.quads.last().filter(|quad| matches!(quad.operation, Operation::Store(_)));
    let quads = &block.quads[..block.quads.len() - usize::from(store.is_some())];
    let is_plain = block.parameters.is_empty() && !block.is_cold && quads.iter().all(|quad| is_cheap(code, quad));
    is_plain.then_some(Arm { quads, store, edge })
}

impl Converter<'_> {
    fn may_miss_cache(&self, value: Operand) -> bool {
        let Definition::Load(access, address) = self.definitions.of(value) else { return false };
        match access.region {
            Region::Global(global) => self.context.globals[global].size > CACHED_BYTES && address.symbol().is_none(),
            Region::Unknown | Region::Elements => access.width.bytes() > 1,
            Region::Slot(_) | Region::Header | Region::Constant => false,
        }
    }

    /// A predicted branch lets the next load start while a slow one is under way. A selection would make it wait.
    /// If the choice steers a switch, a selection only moves the misprediction there, where it is found later.
    fn delays(&self, code: &Code, tested: [Operand; 2], yes: &Edge, no: &Edge) -> bool {
        let mut chosen = code.bindings(yes).zip(&no.arguments).filter(|((_, a), b)| a != *b);
        let is_slow = tested.iter().any(|&value| self.may_miss_cache(value));
        chosen.any(|((name, _), _)| self.feeds_switch[name.index()] || is_slow && self.feeds_address[name.index()])
    }

    fn convert(&self, code: &mut Code, id: BlockId) -> Option<()> {
        let &Terminator::Branch { comparison, operands, ref then, ref otherwise } = &code.blocks[id].terminator else {
            return None;
        };
        let (yes, no) = (arm(code, &self.predecessors, then)?, arm(code, &self.predecessors, otherwise)?);
        let pairs: Vec<_> = yes.values().zip(no.values()).collect();
        let choices = || pairs.iter().filter(|(a, b)| a != b);
        // Two stores mostly compute the same address, which then counts once.
        let work =
            if yes.store.is_some() { yes.quads.len().max(no.quads.len()) } else { yes.quads.len() + no.quads.len() };
        if yes.edge.block != no.edge.block
            || yes.store.map(|store| &store.operation) != no.store.map(|store| &store.operation)
            || work + choices().count() > MOST_WORK
            || choices().any(|&(a, _)| code.operand_type(a) != Type::I64)
            || self.delays(code, operands, yes.edge, no.edge)
        {
            return None;
        }
        let (merge, store, mut quads) = (yes.edge.block, yes.store.cloned(), [yes.quads, no.quads].concat());
        let origin = code.blocks[id].quads.last().map_or(self.origin, |quad| quad.origin);
        let condition = code.emit(&mut quads, Operation::Compare(comparison), &operands, origin);
        let choose =
            |(a, b)| if a == b { a } else { code.emit(&mut quads, Operation::Select, &[condition, a, b], origin) };
        let mut arguments: Vec<_> = pairs.into_iter().map(choose).collect();
        quads.extend(store.map(|store| Quad { operands: arguments.drain(..2).collect(), ..store }));
        code.blocks[id].quads.append(&mut quads);
        code.blocks[id].terminator = Terminator::Jump(Edge { block: merge, arguments });
        Some(())
    }
}
