//! Passes over the values and branches of one routine.

pub mod dead_code;
pub mod flow;
pub mod simplify;
