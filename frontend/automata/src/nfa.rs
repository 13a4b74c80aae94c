//! Thompson's construction, and the two operations on sets of states that running an NFA needs.

use std::collections::BTreeSet;
use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::{Regex, STATE_LIMIT, TooManyStates};

pub type StateSet = FixedBitSet;

#[derive(Clone, Debug)]
pub struct NfaState<S> {
    pub epsilon: Vec<usize>,
    /// The state that each of these symbols leads to.
    pub edge: Option<(Rc<[S]>, usize)>,
    /// The rule that has matched here.
    pub accepts: Option<usize>,
}

/// A nondeterministic automaton. State 0 is the start.
#[derive(Clone, Debug)]
pub struct Nfa<S> {
    pub states: Vec<NfaState<S>>,
}

impl<S: Copy + Ord> Nfa<S> {
    /// Numbers the states as Aho, Sethi and Ullman do.
    pub fn new(rules: &[Regex<S>]) -> Result<Self, TooManyStates> {
        let mut nfa = Nfa { states: Vec::new() };
        let start = nfa.add_state()?;
        for (rule, regex) in rules.iter().enumerate() {
            let from = if rules.len() == 1 { start } else { nfa.step_from(start)? };
            let end = nfa.build(regex, from)?;
            nfa.states[end].accepts = Some(rule);
        }
        Ok(nfa)
    }

    fn add_state(&mut self) -> Result<usize, TooManyStates> {
        if self.states.len() == STATE_LIMIT {
            return Err(TooManyStates);
        }
        self.states.push(NfaState { epsilon: Vec::new(), edge: None, accepts: None });
        Ok(self.states.len() - 1)
    }

    /// A new state, one ε-edge away from `from`.
    fn step_from(&mut self, from: usize) -> Result<usize, TooManyStates> {
        self.add_state().inspect(|&state| self.states[from].epsilon.push(state))
    }

    /// Adds the automaton of `regex` with `start` as its start, and gives its end. No edge leaves either state yet.
    fn build(&mut self, regex: &Regex<S>, start: usize) -> Result<usize, TooManyStates> {
        match regex {
            Regex::Empty => self.step_from(start),
            Regex::Symbols(symbols) => {
                let end = self.add_state()?;
                self.states[start].edge = (!symbols.is_empty()).then(|| (symbols.clone(), end));
                Ok(end)
            }
            Regex::Sequence(parts) => parts.iter().try_fold(start, |from, part| self.build(part, from)),
            Regex::Choice(alternatives) => {
                let branch = |alternative| self.step_from(start).and_then(|from| self.build(alternative, from));
                let ends = alternatives.iter().map(branch).collect::<Result<Vec<_>, _>>()?;
                let end = self.add_state()?;
                ends.into_iter().for_each(|from| self.states[from].epsilon.push(end));
                Ok(end)
            }
            Regex::Plus(operand) => self.build_loop(operand, start),
            Regex::Star(operand) => {
                self.build_loop(operand, start).inspect(|&end| self.states[start].epsilon.push(end))
            }
        }
    }

    fn build_loop(&mut self, operand: &Regex<S>, start: usize) -> Result<usize, TooManyStates> {
        let first = self.step_from(start)?;
        let last = self.build(operand, first)?;
        self.states[last].epsilon.push(first);
        self.step_from(last)
    }

    /// The symbols on the edges, in order.
    pub fn alphabet(&self) -> Vec<S> {
        let edges = self.states.iter().filter_map(|state| state.edge.as_ref());
        edges.flat_map(|(symbols, _)| symbols.iter().copied()).collect::<BTreeSet<S>>().into_iter().collect()
    }

    /// The ε-closure of the start.
    pub fn start(&self) -> StateSet {
        self.closure(&StateSet::with_capacity_and_blocks(self.states.len(), [1]))
    }

    /// The states that ε-edges alone lead to from `set`, and `set` itself.
    pub fn closure(&self, set: &StateSet) -> StateSet {
        let mut closure = set.clone();
        let mut pending: Vec<usize> = set.ones().collect();
        while let Some(state) = pending.pop() {
            pending.extend(self.states[state].epsilon.iter().filter(|&&next| !closure.put(next)));
        }
        closure
    }

    /// The states that one edge with `symbol` leads to from `set`: the textbook's *move*.
    pub fn step(&self, set: &StateSet, symbol: S) -> StateSet {
        let mut moved = StateSet::with_capacity(self.states.len());
        let edges = set.ones().filter_map(|state| self.states[state].edge.as_ref());
        moved.extend(edges.filter(|(symbols, _)| symbols.contains(&symbol)).map(|&(_, next)| next));
        moved
    }

    /// The first rule that has matched in any state of `set`.
    pub fn accepted_in(&self, set: &StateSet) -> Option<usize> {
        set.ones().filter_map(|state| self.states[state].accepts).min()
    }

    /// The rule that matches the whole of `input`.
    pub fn matches(&self, input: impl IntoIterator<Item = S>) -> Option<usize> {
        self.accepted_in(&input.into_iter().fold(self.start(), |set, symbol| self.closure(&self.step(&set, symbol))))
    }
}
