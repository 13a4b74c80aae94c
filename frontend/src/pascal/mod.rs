//! The Pascal front end: source to tokens, tokens to a syntax tree, the syntax tree to a typed tree.

pub mod check;
mod compilation;
pub mod dialect;
mod parser;
mod scanner;
pub mod switches;
pub mod syntax;
pub mod typed;

pub use compilation::{Compilation, Options};
pub use parser::{GRAMMAR, parse};
pub use scanner::{Kind as TokenKind, Token};
