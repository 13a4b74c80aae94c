//! The Fun front end: source to tokens, tokens to a tree, and a type for each of the tree's nodes.

mod check;
mod derivation;
mod mismatch;
mod parser;
mod relations;
pub mod scanner;
pub mod syntax;
pub mod types;

pub use check::{Binding, Checked};
pub use derivation::{Derivation, Judgement, derivations};

use crate::diagnostics::Diagnostics;
use crate::source::{FileId, SourceMap};

/// The greatest depth of an expression or a type. A sequence `a; b; c` counts as one level.
pub const NESTING_LIMIT: u32 = 20_000;

pub use parser::parse;

pub const GRAMMAR: &str = include_str!("fun.ebnf");

/// Parses and checks a file. Gives nothing if it has errors, which are then in `diagnostics`.
pub fn check(sources: &SourceMap, file: FileId, diagnostics: &mut Diagnostics) -> Option<Checked> {
    let program = parse(sources, file, diagnostics);
    if diagnostics.has_errors() {
        return None;
    }
    let checked = check::check(program, diagnostics);
    (!diagnostics.has_errors()).then_some(checked)
}
