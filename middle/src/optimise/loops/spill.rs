//! Saves a loop's values in the frame around its rare calls. A value that lives across any call needs one of the few
//! registers that calls preserve, and without one the register allocator keeps it in memory on the common paths too.

use rustc_hash::FxHashSet;

use crate::ir::{Access, Operation, Region, Slot, Symbol, Type, Width};
use crate::optimise::analysis::loops::{Loop, Loops, has_cycle};
use crate::optimise::memory::promote::slot_access;
use crate::optimise::scalar::dead_code;
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Quad, Routine, Temporary, Terminator};

const MOST_VALUES: usize = 10;
/// Any one arm of a switch with this many entries is rare.
const MANY_ARMS: usize = 12;
/// Where more calls are rare, together they are not.
const MOST_SITES: usize = 6;

fn is_call(quad: &Quad) -> bool {
    matches!(quad.operation, Operation::Call(_) | Operation::Block(_))
}

fn is_rare(code: &Code, loops: &Loops, this: &Loop, block: BlockId) -> bool {
    let ancestors = std::iter::successors(Some(block), |&id| loops.dominators.parent(id).filter(|_| id != this.header));
    let is_wide_switch = |&id: &BlockId| matches!(&code.blocks[id].terminator, Terminator::Switch { table, .. } if table.len() >= MANY_ARMS);
    let is_arm = |id| loops.predecessors.of(id).iter().all(is_wide_switch);
    code.blocks[block].is_cold || ancestors.take(MOST_VALUES).any(is_arm)
}

/// The blocks with calls, if there are few and all are rare.
fn rare_sites(code: &Code, loops: &Loops, this: &Loop) -> Option<Vec<BlockId>> {
    let sites: Vec<_> = this.blocks.iter().copied().filter(|&id| code.blocks[id].quads.iter().any(is_call)).collect();
    let are_rare = sites.len() <= MOST_SITES && sites.iter().all(|&site| is_rare(code, loops, this, site));
    (this.is_innermost && !this.has_try && !code.blocks[this.header].is_cold && are_rare).then_some(sites)
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = has_cycle(&routine.code).then(|| Loops::new(&routine.code)) else { return false };
    let (first_slot, code) = (routine.slots.next_key(), &mut routine.code);
    for this in &loops.all {
        let values: Vec<Temporary> = code.blocks[this.header].definitions().take(MOST_VALUES).collect();
        for site in rare_sites(code, &loops, this).unwrap_or_default() {
            let slot = routine.slots.push(Slot { name: None, size: 16 * values.len() as u64, align: 16 });
            let quads = &mut code.blocks[site].quads;
            let (Some(first), Some(last)) = (quads.iter().position(is_call), quads.iter().rposition(is_call)) else {
                continue;
            };
            let (address, origin) = (Symbol::Slot(slot).into(), quads[first].origin);
            for (offset, &value) in (0..).step_by(16).zip(&values) {
                let access = Access { width: whole_width(code.temporaries[value]), offset, region: Region::Slot(slot) };
                let stored = (offset / 16) as usize;
                quads.insert(stored + last + 1, Quad::new(Operation::Load(access), &[address], Some(value), origin));
                quads.insert(first, Quad::new(Operation::Store(access), &[address, value.into()], None, origin));
            }
        }
    }
    if routine.slots.next_key() == first_slot {
        return false;
    }
    ssa::restore(code);
    let is_saving = |quad: &Quad| slot_access(quad).filter(|&(slot, _)| slot >= first_slot);
    // Slots are numbered anew when dead code goes, so the stores are matched with their loads before that.
    let is_live = dead_code::find_live(code);
    let reloads = code.quads().filter(|quad| quad.result.is_some_and(|result| is_live[result.as_u32() as usize]));
    let needed: FxHashSet<_> = reloads.filter_map(is_saving).collect();
    for block in code.blocks.values_mut() {
        block.quads.retain(|quad| quad.result.is_some() || is_saving(quad).is_none_or(|it| needed.contains(&it)));
    }
    dead_code::run(routine, context)
}

fn whole_width(value_type: Type) -> Width {
    match value_type {
        Type::I64 => Width::I64,
        Type::F32 => Width::F32,
        Type::F64 => Width::F64,
        Type::Vector => Width::Vector,
    }
}
