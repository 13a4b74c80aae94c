//! What can be told of a grammar from its rules: its class, FIRST and FOLLOW, LL(1) conflicts, left recursion.

use fixedbitset::FixedBitSet;

use super::{Grammar, Symbol};

/// The place of a grammar in Chomsky's hierarchy, by the form of its rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    RightLinear,
    LeftLinear,
    ContextFree,
}

/// A cell of the LL(1) table that holds several alternatives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    pub nonterminal: usize,
    pub lookahead: usize,
    pub alternatives: Vec<usize>,
}

/// Sets of terminals for each nonterminal. The number after the last terminal's stands for the end of the input.
pub struct Analysis<'a> {
    grammar: &'a Grammar,
    pub nullable: FixedBitSet,
    pub first: Vec<FixedBitSet>,
    pub follow: Vec<FixedBitSet>,
}

/// Grows `sets` until, for each `(from, to)`, set `to` holds all of set `from`.
fn propagate(sets: &mut [FixedBitSet], edges: impl Iterator<Item = (usize, usize)>) {
    let mut successors = vec![Vec::new(); sets.len()];
    edges.for_each(|(from, to)| successors[from].push(to));
    let mut pending: Vec<usize> = (0..sets.len()).collect();
    while let Some(from) = pending.pop() {
        let members = sets[from].clone();
        for &to in &successors[from] {
            if !members.is_subset(&sets[to]) {
                sets[to].union_with(&members);
                pending.push(to);
            }
        }
    }
}

impl Symbol {
    pub(super) fn nonterminal(self) -> Option<usize> {
        if let Symbol::Nonterminal(index) = self { Some(index) } else { None }
    }
}

impl Grammar {
    pub fn class(&self) -> Class {
        let has_terminals_only = |symbols: &[Symbol]| symbols.iter().all(|symbol| symbol.nonterminal().is_none());
        if self.productions().all(|(_, it)| it.split_last().is_none_or(|(_, rest)| has_terminals_only(rest))) {
            Class::RightLinear
        } else if self.productions().all(|(_, it)| it.split_first().is_none_or(|(_, rest)| has_terminals_only(rest))) {
            Class::LeftLinear
        } else {
            Class::ContextFree
        }
    }

    /// For each nonterminal that derives a sentence, or the empty sentence alone, the height of its lowest tree.
    pub(super) fn heights(&self, with_terminals: bool) -> Vec<Option<usize>> {
        let mut heights = vec![None; self.rules.len()];
        for height in 1.. {
            let is_lower = |symbol: &Symbol| symbol.nonterminal().map_or(with_terminals, |it| heights[it].is_some());
            let found = self.productions().filter(|&(left, it)| heights[left].is_none() && it.iter().all(is_lower));
            let found: Vec<usize> = found.map(|(left, _)| left).collect();
            if found.is_empty() {
                break;
            }
            found.into_iter().for_each(|left| heights[left] = Some(height));
        }
        heights
    }

    pub(super) fn nullable(&self) -> FixedBitSet {
        self.heights(false).iter().enumerate().filter_map(|(index, height)| height.and(Some(index))).collect()
    }

    /// For each nonterminal, those that one or more steps lead to, where a step goes from a rule's left side to the
    /// nonterminals among `next` of an alternative.
    pub(super) fn reach(&self, next: impl Fn(&[Symbol]) -> &[Symbol]) -> Vec<FixedBitSet> {
        let steps = |left: usize| self.rules[left].iter().flat_map(|it| next(it)).filter_map(|it| it.nonterminal());
        let from = |start: usize| {
            let (mut reached, mut pending) = (FixedBitSet::with_capacity(self.rules.len()), vec![start]);
            while let Some(left) = pending.pop() {
                pending.extend(steps(left).filter(|&next| !reached.put(next)));
            }
            reached
        };
        (0..self.rules.len()).map(from).collect()
    }

    /// The nonterminals that can start a sentential form derived from themselves.
    pub fn left_recursive(&self) -> Vec<usize> {
        let nullable = self.nullable();
        let corners = self.reach(|symbols| leading(symbols, &nullable));
        (0..self.rules.len()).filter(|&index| corners[index].contains(index)).collect()
    }

    /// The nonterminals that stand in the tree of no sentence.
    pub fn useless(&self) -> Vec<usize> {
        let heights = self.heights(true);
        let is_productive = |symbol: &Symbol| symbol.nonterminal().is_none_or(|it| heights[it].is_some());
        let reached = &self.reach(|symbols| if symbols.iter().all(is_productive) { symbols } else { &[] })[0];
        (0..self.rules.len()).filter(|&it| heights[it].is_none() || it != 0 && !reached.contains(it)).collect()
    }
}

fn is_nullable(symbol: Symbol, nullable: &FixedBitSet) -> bool {
    symbol.nonterminal().is_some_and(|it| nullable.contains(it))
}

/// The symbols up to and including the first that cannot vanish.
fn leading<'a>(symbols: &'a [Symbol], nullable: &FixedBitSet) -> &'a [Symbol] {
    symbols.iter().position(|&symbol| !is_nullable(symbol, nullable)).map_or(symbols, |at| &symbols[..=at])
}

impl<'a> Analysis<'a> {
    pub fn new(grammar: &'a Grammar) -> Self {
        let empty = vec![FixedBitSet::with_capacity(grammar.terminals.len() + 1); grammar.rules.len()];
        let mut analysis = Analysis { grammar, nullable: grammar.nullable(), first: empty.clone(), follow: empty };
        analysis.find_first();
        analysis.find_follow();
        analysis
    }

    fn find_first(&mut self) {
        let mut edges = Vec::new();
        for (left, alternative) in self.grammar.productions() {
            for &symbol in leading(alternative, &self.nullable) {
                match symbol {
                    Symbol::Terminal(terminal) => self.first[left].insert(terminal),
                    Symbol::Nonterminal(inner) => edges.push((inner, left)),
                }
            }
        }
        propagate(&mut self.first, edges.into_iter());
    }

    fn find_follow(&mut self) {
        self.follow[0].insert(self.grammar.terminals.len());
        let mut edges = Vec::new();
        for (left, alternative) in self.grammar.productions() {
            let (mut after, mut is_last) = (self.first_of(&[]).0, true);
            for &symbol in alternative.iter().rev() {
                if let Symbol::Nonterminal(inner) = symbol {
                    self.follow[inner].union_with(&after);
                    edges.extend(is_last.then_some((left, inner)));
                }
                let (first, vanishes) = self.first_of(&[symbol]);
                after = if vanishes { &after | &first } else { first };
                is_last &= vanishes;
            }
        }
        propagate(&mut self.follow, edges.into_iter());
    }

    /// The terminals that `symbols` can start with, and whether they can vanish.
    pub fn first_of(&self, symbols: &[Symbol]) -> (FixedBitSet, bool) {
        let mut first = FixedBitSet::with_capacity(self.grammar.terminals.len() + 1);
        for &symbol in leading(symbols, &self.nullable) {
            match symbol {
                Symbol::Terminal(terminal) => first.insert(terminal),
                Symbol::Nonterminal(inner) => first.union_with(&self.first[inner]),
            }
        }
        (first, symbols.iter().all(|&symbol| is_nullable(symbol, &self.nullable)))
    }

    /// Empty if the grammar is LL(1).
    pub fn conflicts(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        for (nonterminal, alternatives) in self.grammar.rules.iter().enumerate() {
            let mut row = vec![Vec::new(); self.grammar.terminals.len() + 1];
            for (index, alternative) in alternatives.iter().enumerate() {
                let (first, vanishes) = self.first_of(alternative);
                let lookaheads = if vanishes { &first | &self.follow[nonterminal] } else { first };
                lookaheads.ones().for_each(|lookahead| row[lookahead].push(index));
            }
            let crowded = row.into_iter().enumerate().filter(|(_, cell)| cell.len() > 1);
            conflicts.extend(crowded.map(|(lookahead, alternatives)| Conflict {
                nonterminal,
                lookahead,
                alternatives,
            }));
        }
        conflicts
    }
}
