//! What TCOL and the quadruples have in common: the operations, and the program around the routines' code.

mod fault;
mod operation;
mod program;

pub use fault::*;
pub use operation::*;
pub use program::*;
