//! kpa's middle end: typed trees to TCOL to quadruples, and the optimiser.

pub mod ir;
pub mod lower;
pub mod optimise;
pub mod quads;
pub mod target;
pub mod tcol;
