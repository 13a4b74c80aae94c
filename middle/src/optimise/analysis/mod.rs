//! What passes ask about the code. Nothing here changes what a program does.

pub mod addresses;
pub mod definitions;
