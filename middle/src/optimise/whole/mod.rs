//! Passes over the whole program.

pub mod arguments;
pub mod devirtualise;
pub mod globals;
pub mod heat;
pub mod inline;
pub mod splice;
pub mod statics;
pub mod unused;
