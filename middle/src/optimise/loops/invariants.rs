//! What stays the same throughout a loop: the values from outside it, and the memory that it does not write.

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashSet;

use crate::ir::{Access, Effect, Operation, Slot, SlotId, Symbol};
use crate::optimise::Context;
use crate::optimise::analysis::aliases::{Aliases, Location};
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::analysis::places::Places;
use crate::quads::{BlockId, Code, Operand, Quad, Routine, Temporary};

/// More accesses than this count only by their regions.
const MOST_LOCATIONS: usize = 48;

/// The temporaries that a loop defines.
pub struct Variants(FxHashSet<Temporary>);

impl Variants {
    pub fn new(code: &Code, this: &Loop) -> Variants {
        Variants(this.blocks.iter().flat_map(|&block| code.blocks[block].definitions()).collect())
    }

    pub fn is_invariant(&self, operand: Operand) -> bool {
        operand.temporary().is_none_or(|temporary| !self.0.contains(&temporary))
    }

    pub fn are_invariant(&self, operands: &[Operand]) -> bool {
        operands.iter().all(|&operand| self.is_invariant(operand))
    }

    /// Whether a quadruple that stays in the loop may be what makes a later invariant load or division safe.
    pub fn may_guard(&self, quad: &Quad) -> bool {
        let effect = quad.operation.effect();
        effect == Effect::Calls || (effect == Effect::Faults && self.is_invariant(quad.operands[0]))
    }

    /// For a quadruple that moves out of the loop.
    pub fn remove(&mut self, quad: &Quad) {
        quad.result.inspect(|result| _ = self.0.remove(result));
    }
}

/// The blocks that run on every trip, before any way out.
pub fn always_runs(code: &Code, loops: &Loops, this: &Loop) -> Vec<BlockId> {
    let ends: Vec<BlockId> = loops.exits(code, this).iter().map(|exit| exit.0).chain(loops.latches(this)).collect();
    this.blocks.iter().copied().filter(|&id| ends.iter().all(|&end| loops.dominators.dominates(id, end))).collect()
}

/// What a loop reads, or what it writes.
#[derive(Default)]
pub struct Touched {
    pub locations: Vec<Location>,
    others: Places,
}

impl Touched {
    fn add(&mut self, location: Option<Location>, places: Places) {
        match location {
            Some(location) if self.locations.len() < MOST_LOCATIONS => self.locations.push(location),
            _ => self.others |= places,
        }
    }

    pub fn may_touch(&self, location: &Location) -> bool {
        location.rivals.meets(self.others) || self.locations.iter().any(|other| other.may_overlap(location))
    }

    /// The accesses that may touch the location, unless something else may as well.
    pub fn rivals_of(&self, location: &Location) -> Option<Vec<Location>> {
        let rivals = self.locations.iter().copied().filter(|other| other.may_overlap(location));
        (!location.rivals.meets(self.others)).then(|| rivals.collect())
    }

    /// By anything but an access to just those bytes.
    pub fn may_touch_otherwise(&self, location: &Location) -> bool {
        let is_rival = |other: &Location| !other.is_same(location) && other.may_overlap(location);
        location.rivals.meets(self.others) || self.locations.iter().any(is_rival)
    }
}

/// The analyses that say what the loops of a routine do to memory.
pub struct Memory<'a> {
    aliases: Aliases<'a>,
    pub definitions: Definitions,
}

impl<'a> Memory<'a> {
    pub fn new(routine: &Routine, context: &'a Context) -> Memory<'a> {
        Memory { aliases: Aliases::new(routine, context.summary), definitions: Definitions::new(&routine.code) }
    }

    pub fn location(&self, quad: &Quad) -> Option<Location> {
        self.aliases.location(quad, &self.definitions)
    }

    /// What the loop reads, and what it writes.
    pub fn touched(&self, code: &Code, this: &Loop) -> [Touched; 2] {
        let others = if this.has_try { Places::ALL } else { Places::NONE };
        let [mut read, mut written] = [(); 2].map(|()| Touched { locations: Vec::new(), others });
        for quad in this.quads(code) {
            let (location, effects) = (self.location(quad), self.aliases.effects(quad));
            let is_store = matches!(quad.operation, Operation::Store(_));
            read.add(location.filter(|_| !is_store), effects.reads);
            written.add(location.filter(|_| is_store), effects.writes);
        }
        [read, written]
    }
}

pub type Slots = PrimaryMap<SlotId, Slot>;

pub fn size_of(slots: &Slots, context: &Context, variable: Symbol) -> Option<u64> {
    match variable {
        Symbol::Slot(slot) => Some(slots[slot].size),
        Symbol::Global(global) => Some(context.globals[global].size),
        Symbol::Routine(_) => None,
    }
}

/// Whether the access is to a fixed part of a variable, so that it is harmless anywhere.
pub fn is_in_variable(slots: &Slots, context: &Context, address: Operand, access: Access) -> bool {
    let size = address.symbol().and_then(|symbol| size_of(slots, context, symbol));
    access.offset >= 0 && size.is_some_and(|size| access.bytes().end.cast_unsigned() <= size)
}
