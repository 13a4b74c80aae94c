//! Rewritings that keep a grammar's language: removal of left recursion, and left factoring.

use indexmap::{IndexMap, IndexSet};

use super::{Alternative, Grammar, SIZE_LIMIT, Symbol, TooLarge};

/// Each nonterminal that can vanish doubles the alternatives that it stands in.
const VANISHING_LIMIT: usize = 12;

impl Grammar {
    /// Aho, Sethi and Ullman's algorithm 4.1. It needs a grammar without ε-rules and cycles, but often succeeds with
    /// them, and gives the more familiar result; so they are removed only where it has not.
    pub fn without_left_recursion(&self) -> Result<Grammar, TooLarge> {
        let direct = self.clone().replace_left_recursion()?;
        if direct.left_recursive().is_empty() {
            return Ok(direct);
        }
        self.clone().remove_empty_rules()?.remove_unit_rules()?.replace_left_recursion()
    }

    fn replace_left_recursion(mut self) -> Result<Grammar, TooLarge> {
        let corners = self.reach(|symbols| &symbols[..symbols.len().min(1)]);
        for left in (0..corners.len()).filter(|&left| corners[left].contains(left)) {
            for earlier in (0..left).filter(|&it| corners[it].contains(left) && corners[left].contains(it)) {
                self.substitute_leading(left, earlier)?;
            }
            self.remove_direct_recursion(left);
        }
        Ok(self)
    }

    /// Replaces `inner` at the start of the alternatives of `left` by its own alternatives.
    fn substitute_leading(&mut self, left: usize, inner: usize) -> Result<(), TooLarge> {
        let expand = |alternative: &Alternative| match alternative.strip_prefix(&[Symbol::Nonterminal(inner)]) {
            Some(rest) => self.rules[inner].iter().map(|start| [start, rest].concat()).collect(),
            None => vec![alternative.clone()],
        };
        self.rules[left] = distinct(self.rules[left].iter().flat_map(expand))?;
        self.check_size()
    }

    /// `A -> A x | y` becomes `A -> y A'` and `A' -> x A' | ε`.
    fn remove_direct_recursion(&mut self, left: usize) {
        let itself = [Symbol::Nonterminal(left)];
        self.rules[left].retain(|alternative| *alternative != itself);
        let recursive: Vec<Alternative> = self.rules[left].extract_if(.., |it| it.starts_with(&itself)).collect();
        if recursive.is_empty() {
            return;
        }
        let tail = self.primed(left);
        let end = [Symbol::Nonterminal(tail)];
        self.rules[left].iter_mut().for_each(|alternative| alternative.extend(end));
        self.rules[tail] = recursive.iter().map(|it| [&it[1..], &end].concat()).chain([Vec::new()]).collect();
    }

    /// A new nonterminal named after `original`: `E'`, `E''`, and then with a number.
    fn primed(&mut self, original: usize) -> usize {
        let name = self.nonterminals[original].clone();
        let numbered = (self.rules.len()..).map(|number| format!("{name}'{number}"));
        self.fresh([format!("{name}'"), format!("{name}''")].into_iter().chain(numbered))
    }

    /// Leaves no ε-rule but, if the empty sentence is in the language, one of a start symbol that no rule uses.
    fn remove_empty_rules(mut self) -> Result<Grammar, TooLarge> {
        let nullable = self.nullable();
        if nullable.contains(0) {
            let inner = self.primed(0);
            self.rules[inner] = std::mem::replace(&mut self.rules[0], vec![vec![Symbol::Nonterminal(0)]]);
            let uses = self.rules.iter_mut().flatten().flatten().filter(|symbol| **symbol == Symbol::Nonterminal(0));
            uses.for_each(|symbol| *symbol = Symbol::Nonterminal(inner));
        }
        let nullable = self.nullable();
        let vanishes = |symbol: &Symbol| symbol.nonterminal().is_some_and(|it| nullable.contains(it));
        for left in 0..self.rules.len() {
            if self.rules[left].iter().any(|it| it.iter().filter(|symbol| vanishes(symbol)).count() > VANISHING_LIMIT) {
                return Err(TooLarge);
            }
            let variants = self.rules[left].iter().flat_map(|alternative| omissions(alternative, vanishes));
            self.rules[left] = distinct(variants.filter(|variant| left == 0 || !variant.is_empty()))?;
            self.check_size()?;
        }
        Ok(self)
    }

    /// Leaves no rule `A -> B`.
    fn remove_unit_rules(mut self) -> Result<Grammar, TooLarge> {
        let is_unit = |symbols: &[Symbol]| matches!(symbols, [Symbol::Nonterminal(_)]);
        let (original, units) =
            (self.rules.clone(), self.reach(|symbols| if is_unit(symbols) { symbols } else { &[] }));
        for (left, reached) in units.iter().enumerate() {
            let alternatives = [left].into_iter().chain(reached.ones()).flat_map(|it| &original[it]);
            self.rules[left] = distinct(alternatives.filter(|it| !is_unit(it)).cloned())?;
            self.check_size()?;
        }
        Ok(self)
    }

    fn check_size(&self) -> Result<(), TooLarge> {
        if self.size() > SIZE_LIMIT { Err(TooLarge) } else { Ok(()) }
    }

    /// `A -> x y | x z` becomes `A -> x A'` and `A' -> y | z`, until no two alternatives start alike.
    pub fn left_factored(&self) -> Grammar {
        let mut grammar = self.clone();
        let mut left = 0;
        while left < grammar.rules.len() {
            let mut groups = IndexMap::<Option<Symbol>, Vec<Alternative>>::new();
            for alternative in std::mem::take(&mut grammar.rules[left]) {
                groups.entry(alternative.first().copied()).or_default().push(alternative);
            }
            grammar.rules[left] = groups.into_values().map(|group| grammar.factor(left, group)).collect();
            left += 1;
        }
        grammar
    }

    fn factor(&mut self, left: usize, mut group: Vec<Alternative>) -> Alternative {
        if group.len() == 1 {
            return group.remove(0);
        }
        let common =
            (0..group[0].len()).take_while(|&at| group.iter().all(|it| it.get(at) == group[0].get(at))).count();
        let tail = self.primed(left);
        self.rules[tail] = group.iter().map(|alternative| alternative[common..].to_vec()).collect();
        [&group[0][..common], &[Symbol::Nonterminal(tail)]].concat()
    }
}

/// Every way to leave out some of the symbols that can vanish.
fn omissions(symbols: &[Symbol], vanishes: impl Fn(&Symbol) -> bool) -> Vec<Alternative> {
    symbols.iter().fold(vec![Vec::new()], |mut variants, symbol| {
        let without = if vanishes(symbol) { variants.clone() } else { Vec::new() };
        variants.iter_mut().for_each(|variant| variant.push(*symbol));
        variants.extend(without);
        variants
    })
}

fn distinct(alternatives: impl Iterator<Item = Alternative>) -> Result<Vec<Alternative>, TooLarge> {
    let (mut seen, mut size) = (IndexSet::new(), 0);
    for alternative in alternatives {
        size += alternative.len() + 1;
        seen.insert(alternative);
        if size > SIZE_LIMIT {
            return Err(TooLarge);
        }
    }
    Ok(seen.into_iter().collect())
}
