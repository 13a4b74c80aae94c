//! What TCOL and the quadruples have in common: the operations, and the program around the routines' code.

mod check;
mod facts;
mod fault;
pub(crate) mod listing;
pub(crate) mod names;
mod operation;
mod program;
mod properties;
mod spelling;

pub use facts::*;
pub use fault::*;
pub use listing::Listing;
pub use operation::*;
pub use program::*;
pub(crate) use spelling::Spelled;
