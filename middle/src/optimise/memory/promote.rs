//! Keeps local variables, and the fields of local records, in temporaries.
//!
//! A slot qualifies if its address does not escape, it is only loaded and stored at fixed offsets, and those accesses
//! cut it into pieces that do not overlap. A handler sees temporaries as they were before its region, so a piece that
//! the region changes is stored as well, and loaded again in the handler.

use cranelift_entity::{EntityRef, SecondaryMap};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::variable::Variable;
use crate::ir::{Access, Constant, Operation, Region, SlotId, Symbol, Type, VectorOperation, Width};
use crate::optimise::analysis::addresses::find_escapes;
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Operand, Origin, Predecessors, Quad, Routine, Temporary};

/// Past this many, a slot is an array that is better left in memory.
const MOST_PIECES: usize = 24;

pub type Pieces = SmallVec<[Access; 2]>;

/// The slot and the access, if this loads or stores at a fixed place in the frame.
pub fn slot_access(quad: &Quad) -> Option<(SlotId, Access)> {
    let access = quad.operation.access()?;
    Some((quad.operands[0].slot()?, access))
}

/// Says whether the access is one of the pieces now, rather than overlapping some.
pub fn add_piece(pieces: &mut Pieces, access: Access) -> bool {
    match pieces.iter().find(|piece| piece.overlaps(access)) {
        Some(piece) => piece.bytes() == access.bytes(),
        None => {
            pieces.push(access);
            pieces.len() <= MOST_PIECES
        }
    }
}

/// The pieces of each slot that loads and stores leave whole. `is_allowed` judges its other uses.
pub fn find_pieces(routine: &Routine, is_allowed: impl Fn(&Quad) -> bool) -> Vec<Option<Pieces>> {
    let mut slots = vec![Some(Pieces::new()); routine.slots.len()];
    find_escapes(&routine.code, |symbol| {
        if let Symbol::Slot(slot) = symbol {
            slots[slot.index()] = None;
        }
    });
    for quad in routine.code.quads() {
        if let Some((slot, access)) = slot_access(quad) {
            let is_inside = access.offset >= 0 && access.bytes().end as u64 <= routine.slots[slot].size;
            slots[slot.index()].take_if(|pieces| !is_inside || !add_piece(pieces, access));
        } else if let Some(Access { region: Region::Slot(slot), .. }) = quad.operation.access() {
            slots[slot.index()] = None;
        } else if matches!(quad.operation, Operation::Block(_) | Operation::Set(..)) && !is_allowed(quad) {
            quad.operands.iter().filter_map(|operand| operand.slot()).for_each(|slot| slots[slot.index()] = None);
        }
    }
    slots
}

struct Variables(Vec<SmallVec<[Variable; 1]>>);

impl Variables {
    fn of(&self, quad: &Quad) -> Option<Variable> {
        let (slot, access) = slot_access(quad)?;
        self.0[slot.index()].iter().copied().find(|variable| variable.access.offset == access.offset)
    }
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    if routine.slots.is_empty() {
        return false;
    }
    let pieces = find_pieces(routine, |_| false);
    let (code, origin) = (&mut routine.code, Origin::from(routine.position));
    let mut variables = Variables(Vec::new());
    for (slot, pieces) in routine.slots.keys().zip(pieces) {
        let pieces = pieces.into_iter().flatten();
        variables.0.push(pieces.map(|access| Variable::new(code, Symbol::Slot(slot).into(), access)).collect());
    }
    if variables.0.iter().all(SmallVec::is_empty) {
        return false;
    }
    let reloads = handler_reloads(code, &variables);
    let stay_stored: FxHashSet<Temporary> = reloads.values().flatten().map(|variable| variable.name).collect();
    code.rewrite(|code, quad, out| {
        let Some(variable) = variables.of(&quad) else { return out.push(quad) };
        variable.stand_in(code, out, &quad);
        if quad.result.is_none() && stay_stored.contains(&variable.name) {
            out.push(quad);
        }
    });
    for (handler, variables) in reloads.iter() {
        code.blocks[handler].quads.splice(..0, variables.iter().map(|variable| variable.load(origin)));
    }
    let entry = code.entry();
    code.blocks[entry].quads.splice(..0, variables.0.iter().flatten().map(|variable| first_value(variable, origin)));
    ssa::restore(code);
    true
}

fn first_value(variable: &Variable, origin: Origin) -> Quad {
    let (operation, zero) = match variable.access.width.value_type() {
        Type::I64 => (Operation::Copy, Constant::Integer(0)),
        Type::F32 => (Operation::Copy, Constant::F32(0)),
        Type::F64 => (Operation::Copy, Constant::F64(0)),
        Type::Vector => (Operation::Vector(VectorOperation::Splat, Width::I64), Constant::Integer(0)),
    };
    Quad::new(operation, &[Operand::Constant(zero)], Some(variable.name), origin)
}

/// For each handler, the variables that may be stored between its try and a raise that reaches it.
fn handler_reloads(code: &Code, variables: &Variables) -> SecondaryMap<BlockId, Vec<Variable>> {
    let mut raisers = FxHashMap::<BlockId, Vec<BlockId>>::default();
    for (id, block) in code.ordered_blocks() {
        if let Some(handler) = block.handler.filter(|_| block.may_raise()) {
            raisers.entry(handler).or_default().push(id);
        }
    }
    let mut reloads = SecondaryMap::<BlockId, Vec<Variable>>::new();
    if raisers.is_empty() {
        return reloads;
    }
    let predecessors = Predecessors::new(code);
    let mut seen_for = SecondaryMap::<BlockId, Option<BlockId>>::new();
    for (&handler, blocks) in &raisers {
        seen_for[predecessors.of(handler)[0]] = Some(handler);
        let mut pending = blocks.clone();
        while let Some(block) = pending.pop() {
            if seen_for[block].replace(handler) != Some(handler) {
                let stores = code.blocks[block].quads.iter().filter(|quad| quad.result.is_none());
                reloads[handler].extend(stores.filter_map(|quad| variables.of(quad)));
                pending.extend(predecessors.of(block).iter().chain(raisers.get(&block).into_iter().flatten()));
            }
        }
        reloads[handler].sort_by_key(|variable| variable.name);
        reloads[handler].dedup_by_key(|variable| variable.name);
    }
    reloads
}
