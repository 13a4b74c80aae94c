//! Which quadruples of a routine may touch the same memory. The answers come from the identity of variables, the
//! escape of addresses and address arithmetic, never from types, which casts and variant records make unsound.

use cranelift_entity::{EntityRef, EntitySet};

use super::addresses::{Bases, find_escapes};
use super::definitions::{Definition, Definitions};
use super::places::Places;
use super::summary::{Effects, Summary};
use crate::ir::{Access, Binary, BlockOperation, Effect, Operation, Region, SlotId, Symbol};
use crate::quads::{Operand, Quad, Routine};

pub struct Aliases<'a> {
    summary: &'a Summary,
    bases: Bases,
    escaped: EntitySet<SlotId>,
}

/// The bytes that a load or store touches.
#[derive(Clone, Copy)]
pub struct Location {
    pub address: Operand,
    pub access: Access,
    /// The address is `root` plus some multiple of `stride`.
    root: Operand,
    stride: u64,
    places: Places,
    /// An effect touches it if it meets these.
    pub rivals: Places,
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

fn root_and_stride(definitions: &Definitions, mut root: Operand) -> (Operand, u64) {
    let mut stride = 0;
    while let Definition::Binary(Binary::Add, a, b) = definitions.of(root) {
        let step = |term| Some(definitions.with_constant(Binary::Multiply, term)?.1.unsigned_abs());
        let Some((rest, step)) = step(b).map(|step| (a, step)).or_else(|| Some((b, step(a)?))) else { break };
        (root, stride) = (rest, greatest_common_divisor(stride, step));
    }
    (root, stride)
}

impl Location {
    pub fn is_same(&self, other: &Location) -> bool {
        self.address == other.address && self.access.bytes() == other.access.bytes()
    }

    pub fn shares_root(&self, other: &Location) -> bool {
        self.root == other.root
    }

    /// Whatever the addresses are.
    pub fn may_share_memory(&self, other: &Location) -> bool {
        let variables = self.access.region.variable().zip(other.access.region.variable());
        self.rivals.meets(other.places) && variables.is_none_or(|(a, b)| a == b)
    }

    /// With the values that their addresses have now.
    pub fn may_overlap(&self, other: &Location) -> bool {
        if self.address == other.address {
            return self.access.overlaps(other.access);
        }
        if !self.may_share_memory(other) {
            return false;
        }
        // Different fields of the elements of one array.
        let stride = i64::try_from(greatest_common_divisor(self.stride, other.stride)).unwrap_or(1).max(1);
        let distance = (other.access.bytes().start - self.access.bytes().start).rem_euclid(stride);
        self.root != other.root
            || distance < self.access.width.bytes().into()
            || stride - distance < other.access.width.bytes().into()
    }
}

impl<'a> Aliases<'a> {
    pub fn new(routine: &Routine, summary: &'a Summary) -> Aliases<'a> {
        let mut escaped = EntitySet::new();
        let bases = find_escapes(&routine.code, |symbol| {
            if let Symbol::Slot(slot) = symbol {
                escaped.insert(slot);
            }
        });
        Aliases { summary, bases, escaped }
    }

    /// The places that an access to the region stands for, and those that may be the same memory.
    fn places(&self, region: Region) -> (Places, Places) {
        let variable = |own: Places, is_escaped, kind| match is_escaped {
            true => (own | kind, own | Places::UNKNOWN),
            false => (own, own),
        };
        match region {
            Region::Unknown => {
                let variables = Places::SOME_ESCAPED_GLOBAL | Places::SOME_ESCAPED_SLOT;
                (Places::UNKNOWN, Places::UNKNOWN | Places::HEADERS | Places::ELEMENTS | variables)
            }
            Region::Slot(slot) => {
                variable(Places::slot(slot.index()), self.escaped.contains(slot), Places::SOME_ESCAPED_SLOT)
            }
            Region::Global(global) => {
                let own = Places::global(self.summary.global_numbers[global]);
                variable(own, !self.summary.private.contains(global), Places::SOME_ESCAPED_GLOBAL)
            }
            Region::Header => (Places::HEADERS, Places::HEADERS | Places::UNKNOWN),
            Region::Elements => (Places::ELEMENTS, Places::ELEMENTS | Places::UNKNOWN),
            Region::Constant => (Places::NONE, Places::NONE),
        }
    }

    /// That of a load or a store.
    pub fn location(&self, quad: &Quad, definitions: &Definitions) -> Option<Location> {
        let (access, address) = (quad.operation.access()?, quad.operands[0]);
        let ((places, rivals), (root, stride)) = (self.places(access.region), root_and_stride(definitions, address));
        Some(Location { address, access, root, stride, places, rivals })
    }

    pub fn effects(&self, quad: &Quad) -> Effects {
        let at = |addresses: &[Operand]| {
            addresses.iter().fold(Places::NONE, |all, &address| all | self.places(self.bases.region(address)).0)
        };
        let operands = quad.operands.as_slice();
        let (reads, writes) = match (&quad.operation, quad.operation.effect()) {
            (Operation::Load(access), _) => (self.places(access.region).0, Places::NONE),
            (Operation::Store(access), _) => (Places::NONE, self.places(access.region).0),
            (Operation::Block(BlockOperation::Fill), _) => (Places::NONE, at(&operands[..1])),
            (Operation::Block(BlockOperation::Search), _) => (at(&operands[..1]), Places::NONE),
            (Operation::Block(BlockOperation::Move), _) => (at(&operands[1..2]), at(&operands[..1])),
            (Operation::Call(callee), _) => return self.with_stop(self.summary.call(callee)),
            (_, Effect::Reads) => (at(&operands[..2]), Places::NONE),
            (_, Effect::Writes) => (at(&operands[1..]), at(&operands[..1])),
            (_, Effect::Faults) => return self.with_stop(Effects { may_stop: true, ..Effects::default() }),
            (_, Effect::Pure | Effect::Guarded | Effect::Calls) => (Places::NONE, Places::NONE),
        };
        Effects { reads, writes, may_stop: false }
    }

    fn with_stop(&self, effects: Effects) -> Effects {
        Effects {
            reads: effects.reads | if effects.may_stop { self.summary.read_after_stop } else { Places::NONE },
            ..effects
        }
    }
}
