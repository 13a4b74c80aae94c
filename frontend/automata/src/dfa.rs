//! Deterministic automata, and Moore's minimisation.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DfaState {
    /// For each symbol of the alphabet, the next state. Without one the input is rejected.
    pub next: Vec<Option<usize>>,
    /// The rule that has matched here.
    pub accepts: Option<usize>,
}

/// A deterministic automaton. State 0 is the start, and every state can be reached from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dfa<S> {
    /// In order.
    pub alphabet: Vec<S>,
    pub states: Vec<DfaState>,
}

/// States in groups, which are numbered in the order of their first members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partition {
    /// The group of each state, and last that of the dead state, to which every missing edge leads.
    group_of: Vec<usize>,
}

impl Partition {
    fn by<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> Self {
        let mut seen = IndexSet::<K, FxBuildHasher>::default();
        Partition { group_of: keys.map(|key| seen.insert_full(key).0).collect() }
    }

    fn group(&self, state: Option<usize>) -> usize {
        self.group_of[state.unwrap_or(self.group_of.len() - 1)]
    }

    /// The members of each group.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = Vec::new();
        for (state, &group) in self.group_of[..self.group_of.len() - 1].iter().enumerate() {
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(state);
        }
        groups
    }
}

impl<S: Copy + Ord> Dfa<S> {
    pub fn step(&self, state: usize, symbol: S) -> Option<usize> {
        self.states[state].next[self.alphabet.binary_search(&symbol).ok()?]
    }

    /// The rule that matches the whole of `input`.
    pub fn matches(&self, input: impl IntoIterator<Item = S>) -> Option<usize> {
        self.states[input.into_iter().try_fold(0, |state, symbol| self.step(state, symbol))?].accepts
    }

    /// The rounds of minimisation. The first groups states by what they accept; each later one splits the groups whose
    /// members go to different groups; in the last, the members of a group accept the same strings.
    pub fn partitions(&self) -> impl Iterator<Item = Partition> {
        let dead = DfaState { next: vec![None; self.alphabet.len()], accepts: None };
        let first = Partition::by(self.states.iter().chain([&dead]).map(|state| state.accepts));
        std::iter::successors(Some(first), move |previous| {
            let behaviour = |(state, &group): (&DfaState, &usize)| {
                (group, state.next.iter().map(|&next| previous.group(next)).collect::<Vec<_>>())
            };
            let refined = Partition::by(self.states.iter().chain([&dead]).zip(&previous.group_of).map(behaviour));
            (refined != *previous).then_some(refined)
        })
    }

    /// The equivalent DFA with the fewest states, and the states of `self` that each of them stands for.
    pub fn minimal(&self) -> (Dfa<S>, Vec<Vec<usize>>) {
        let partition = self.partitions().last().expect("there is always a first round");
        let dead = partition.group(None);
        let mut groups = partition.groups();
        // The start stays even if nothing is accepted.
        if (1..groups.len()).contains(&dead) {
            groups.remove(dead);
        }
        let renumber = |&next: &Option<usize>| {
            Some(partition.group(next)).filter(|&group| group != dead).map(|group| group - usize::from(group > dead))
        };
        let merged = groups.iter().map(|members| &self.states[members[0]]);
        let states = merged.map(|it| DfaState { next: it.next.iter().map(renumber).collect(), accepts: it.accepts });
        (Dfa { alphabet: self.alphabet.clone(), states: states.collect() }, groups)
    }
}
