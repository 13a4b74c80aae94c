//! Passes that take variables out of memory, or save loads and stores.

pub mod loads;
pub mod promote;
pub mod split;
pub mod stores;
pub mod variable;
