//! P-code, and the P-machine that runs it.
//!
//! A module of stack code ([`pcode`]) is verified, translated to a register form and encoded as cells for the engine.
//! The engine runs cells until one needs more than arithmetic and memory; then the machine around it, which is all
//! safe code, takes over for a primitive, a fault or a raise. No module can reach memory outside its store.

mod engine;
mod machine;
pub mod pcode;
mod translate;

pub use machine::{Failure, Limits, LineCount, Options, Outcome, Streams, Trace, census, run};
