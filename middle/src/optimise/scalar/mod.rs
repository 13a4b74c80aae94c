//! Passes over the values and branches of one routine.

pub mod checks;
pub mod cold;
pub mod dead_code;
pub mod division;
pub mod flow;
pub mod layout;
pub mod merge_checks;
pub mod narrow;
pub mod select;
pub mod simplify;
pub mod thread;
pub mod tidy;
