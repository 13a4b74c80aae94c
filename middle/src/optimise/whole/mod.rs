//! Passes over the whole program.

pub mod unused;
