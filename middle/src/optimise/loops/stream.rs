//! A counted loop of one block whose accesses all step through memory, one element of one size at a time.
//!
//! The passes that speed such a loop up do all but its last trips in front of it, and leave those to the loop itself,
//! so that whatever follows still finds its values.

use super::counted::{Counter, Slopes};
use super::guards::{Guards, Trip};
use super::invariants::{Memory, Slots, size_of};
use crate::ir::{Binary, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::aliases::Location;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::quads::{BlockId, Code, Operand, Quad, Temporary};

pub struct Stream {
    pub counter: Counter,
    pub slopes: Slopes,
    /// The quadruples that give linear values.
    linear: Vec<Quad>,
    /// The others, each with its index in the block.
    pub work: Vec<(usize, Quad)>,
    /// In order, each with whether it is a store.
    pub accesses: Vec<(Location, bool)>,
    /// The size of an element; negative if the addresses fall.
    pub stride: i64,
    pub preheader: BlockId,
    /// Each parameter but the counter, with its index and what takes its place on the next trip.
    pub carried: Vec<(usize, Temporary, Operand)>,
}

impl Stream {
    pub fn find(code: &Code, loops: &Loops, this: &Loop, memory: &Memory) -> Option<Stream> {
        let counter = Counter::find(code, loops, this, &memory.definitions).filter(|_| this.blocks.len() == 1)?;
        let mut slopes = Slopes::new(code, this, Some(&counter));
        let (mut linear, mut work) = (Vec::new(), Vec::new());
        for (index, quad) in code.blocks[this.header].quads.iter().cloned().enumerate() {
            if slopes.record(&quad).is_some() { linear.push(quad) } else { work.push((index, quad)) }
        }
        let access =
            |(_, quad): &(_, Quad)| Some((memory.location(quad)?, matches!(quad.operation, Operation::Store(_))));
        let accesses: Vec<_> = work.iter().filter_map(access).collect();
        let stride = slopes.of(accesses.first()?.0.address)?;
        let steps =
            |it: &Location| slopes.of(it.address) == Some(stride) && stride.abs() == i64::from(it.access.width.bytes());
        let back = code.blocks[this.header].terminator.edges().find(|edge| edge.block == this.header)?;
        let bindings = code.bindings(back).enumerate().filter(|&(index, _)| index != counter.index);
        let (carried, preheader) =
            (bindings.map(|(index, (name, next))| (index, name, next)).collect(), loops.preheader(this));
        let is_stream = accesses.iter().all(|(location, _)| steps(location));
        is_stream.then_some(Stream { counter, slopes, linear, work, accesses, stride, preheader, carried })
    }

    /// No more trips than this can run without leaving a variable.
    pub fn most_trips(&self, slots: &Slots, context: &Context) -> i64 {
        let variables = self.accesses.iter().filter_map(|(location, _)| location.access.region.variable());
        let sizes = variables.filter_map(|variable| size_of(slots, context, variable));
        let counts = sizes.map(|size| (size / self.stride.unsigned_abs()).cast_signed());
        counts.chain(self.counter.known_trips()).min().unwrap_or(i64::MAX)
    }

    /// Computes the linear values for that value of the counter.
    pub fn trip(&self, guards: &mut Guards, counter: Operand) -> Trip {
        let mut trip = Trip::new(&self.counter, counter);
        self.linear.iter().for_each(|quad| guards.repeat(quad, &mut trip));
        trip
    }
}

/// The address of the first byte of an access on that trip.
pub fn address_on(guards: &mut Guards, trip: &Trip, location: &Location) -> Operand {
    guards.binary(Binary::Add, trip.value(location.address), i64::from(location.access.offset))
}
