//! Passes that take variables out of memory, or save loads and stores.

pub mod promote;
pub mod split;
mod variable;
