//! Passes over the whole program.

pub mod arguments;
pub mod devirtualise;
pub mod globals;
pub mod heat;
pub mod inline;
pub mod recursion;
mod splice;
pub mod statics;
pub mod tail_calls;
pub mod unused;
