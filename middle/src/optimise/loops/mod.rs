//! Passes over loops.

pub mod hoist;
mod invariants;
pub mod rotate;
pub mod sink;
