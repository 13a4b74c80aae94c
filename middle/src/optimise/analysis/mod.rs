//! What passes ask about the code. Nothing here changes what a program does.

pub mod addresses;
pub mod aliases;
pub mod calls;
pub mod definitions;
pub mod interval;
mod knowledge;
pub mod loops;
pub mod places;
pub mod ranges;
pub mod summary;
