//! The subset construction.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::{Dfa, DfaState, Nfa, STATE_LIMIT, StateSet, TooManyStates};

/// A DFA, with the set of NFA states that each of its states stands for.
#[derive(Clone, Debug)]
pub struct Subsets<S> {
    pub dfa: Dfa<S>,
    pub sets: Vec<StateSet>,
}

impl<S: Copy + Ord> Subsets<S> {
    /// Numbers the sets in the order in which they are found. The empty set is no state.
    pub fn new(nfa: &Nfa<S>) -> Result<Self, TooManyStates> {
        let alphabet = nfa.alphabet();
        let mut sets = IndexSet::<StateSet, FxBuildHasher>::from_iter([nfa.start()]);
        // Most symbols of a class move to the same states, whose closure is then taken once.
        let mut state_after = FxHashMap::<StateSet, usize>::default();
        let mut states = Vec::new();
        while let Some(set) = sets.get_index(states.len()).cloned() {
            let moves = alphabet.iter().map(|&symbol| Some(nfa.step(&set, symbol)).filter(|moved| !moved.is_clear()));
            let mut number =
                |moved| *state_after.entry(moved).or_insert_with_key(|it| sets.insert_full(nfa.closure(it)).0);
            let next = moves.map(|moved| moved.map(&mut number)).collect();
            states.push(DfaState { next, accepts: nfa.accepted_in(&set) });
            if sets.len() > STATE_LIMIT {
                return Err(TooManyStates);
            }
        }
        Ok(Subsets { dfa: Dfa { alphabet, states }, sets: sets.into_iter().collect() })
    }
}
