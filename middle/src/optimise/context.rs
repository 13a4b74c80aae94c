//! What a pass over one routine may know of the rest of the program.

use cranelift_entity::PrimaryMap;

use super::Options;
use crate::ir::{Global, GlobalId};

pub struct Context<'a> {
    pub options: &'a Options,
    pub globals: &'a PrimaryMap<GlobalId, Global>,
}
