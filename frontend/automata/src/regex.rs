//! Regular expressions as trees.

use std::rc::Rc;

/// A regular expression over symbols of type `S`. Operands are shared, so a named definition is stored once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Regex<S> {
    /// ε, the empty string.
    Empty,
    /// Any one of these symbols. With none it is Φ, the empty language.
    Symbols(Rc<[S]>),
    Sequence(Rc<[Regex<S>]>),
    Choice(Rc<[Regex<S>]>),
    Star(Rc<Regex<S>>),
    Plus(Rc<Regex<S>>),
}
