//! From regular expressions to minimal deterministic automata, over any alphabet.
//!
//! The steps are the textbook's, and each result keeps what a reader needs to follow it: [`Regex`], Thompson's [`Nfa`],
//! the [`Subsets`] of the subset construction, and the partitions that lead to the minimal [`Dfa`]. An automaton
//! recognises a list of rules at once and says which one matched; of several, the first wins.

mod dfa;
mod nfa;
mod pattern;
mod regex;
mod subsets;
mod tables;

pub use dfa::{Dfa, DfaState, Partition};
pub use nfa::{Nfa, NfaState, StateSet};
pub use pattern::{Definitions, PatternError};
pub use regex::Regex;
pub use subsets::Subsets;
pub use tables::{Tables, generate_tables};

/// The most states that an automaton may have.
pub const STATE_LIMIT: usize = 2000;

/// An automaton would have more than [`STATE_LIMIT`] states.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooManyStates;
