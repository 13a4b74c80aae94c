//! kpa's front ends: Pascal and Fun source to typed trees, diagnostics and grammar tools.

pub mod diagnostics;
pub mod fun;
pub mod grammar;
pub mod names;
pub mod pascal;
pub mod source;
pub mod symbol_table;
