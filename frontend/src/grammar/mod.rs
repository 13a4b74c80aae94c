//! Context-free grammars: reading, analysis, rewriting, parsing and generating sentences.

mod analysis;
mod earley;
mod ebnf;
mod generate;
mod rewrite;
mod textbook;
mod trees;

use std::fmt;

use indexmap::IndexSet;

pub use analysis::{Analysis, Class, Conflict};
pub use earley::Parse;
pub use trees::{Order, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Terminal(usize),
    Nonterminal(usize),
}

/// One right side. An empty one is ε.
pub type Alternative = Vec<Symbol>;

/// Nonterminal 0 is the start symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grammar {
    pub terminals: IndexSet<String>,
    pub nonterminals: IndexSet<String>,
    /// The alternatives of each nonterminal.
    pub rules: Vec<Vec<Alternative>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    pub message: String,
    pub line: usize,
}

/// The most symbols that the rules of a grammar, or a tree, may have in all.
pub const SIZE_LIMIT: usize = 10_000;

/// The result would exceed [`SIZE_LIMIT`], or take too long to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

impl Grammar {
    /// Reads rules as textbooks write them (`E -> E + T | T`), or EBNF (`e = t { "+" t } .`).
    pub fn read(text: &str) -> Result<Grammar, ReadError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let refuse = |message: String| Err(ReadError { message, line: 1 });
        if text.len() > 20 * SIZE_LIMIT {
            return refuse(format!("a grammar may have at most {} bytes", 20 * SIZE_LIMIT));
        }
        let grammar = if ebnf::is_ebnf(&text) { ebnf::read(&text)? } else { textbook::read(&text)? };
        match grammar.size() {
            0 => refuse("there is no rule such as `E -> E + T | T`".to_owned()),
            1..=SIZE_LIMIT => Ok(grammar),
            _ => refuse(format!("a grammar may have at most {SIZE_LIMIT} symbols")),
        }
    }

    fn size(&self) -> usize {
        self.productions().map(|(_, alternative)| alternative.len() + 1).sum()
    }

    /// Each alternative with its nonterminal.
    pub fn productions(&self) -> impl Iterator<Item = (usize, &Alternative)> {
        self.rules.iter().enumerate().flat_map(|(left, alternatives)| alternatives.iter().map(move |it| (left, it)))
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Terminal(index) => &self.terminals[index],
            Symbol::Nonterminal(index) => &self.nonterminals[index],
        }
    }

    /// The symbols as a rule would have them.
    pub fn show(&self, symbols: &[Symbol]) -> String {
        let shown = symbols.iter().map(|&symbol| match (symbol, self.name(symbol)) {
            (Symbol::Terminal(_), name) if textbook::needs_quotes(name, self) => format!("\"{name}\""),
            (_, name) => name.to_owned(),
        });
        if symbols.is_empty() { "ε".to_owned() } else { shown.collect::<Vec<_>>().join(" ") }
    }

    fn terminal(&mut self, name: &str) -> Symbol {
        Symbol::Terminal(self.terminals.insert_full(name.to_owned()).0)
    }

    fn nonterminal(&mut self, name: &str) -> usize {
        let index = self.nonterminals.insert_full(name.to_owned()).0;
        self.rules.resize(self.nonterminals.len(), Vec::new());
        index
    }

    /// A new nonterminal, with the first of `names` that is free.
    fn fresh(&mut self, mut names: impl Iterator<Item = String>) -> usize {
        let name = names.find(|name| !self.nonterminals.contains(name) && !self.terminals.contains(name));
        self.nonterminal(&name.expect("the names never end"))
    }

    fn add(&mut self, left: usize, alternative: Alternative) {
        if !self.rules[left].contains(&alternative) {
            self.rules[left].push(alternative);
        }
    }

    /// Splits a sentence into terminals, which need no blanks between them. Fails with the text that is no terminal.
    pub fn split<'a>(&self, sentence: &'a str) -> Result<Vec<usize>, &'a str> {
        let mut terminals = Vec::new();
        for mut rest in sentence.split_whitespace().filter(|word| *word != "ε") {
            while !rest.is_empty() {
                let candidates = self.terminals.iter().enumerate().filter(|(_, name)| rest.starts_with(*name));
                let (terminal, name) = candidates.max_by_key(|(_, name)| name.len()).ok_or(rest)?;
                terminals.push(terminal);
                rest = &rest[name.len()..];
            }
        }
        Ok(terminals)
    }
}

/// As textbooks write it, which [`Grammar::read`] reads back.
impl fmt::Display for Grammar {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (name, alternatives) in self.nonterminals.iter().zip(&self.rules) {
            let shown: Vec<String> = alternatives.iter().map(|alternative| self.show(alternative)).collect();
            writeln!(formatter, "{name} -> {}", if shown.is_empty() { "Φ".to_owned() } else { shown.join(" | ") })?;
        }
        Ok(())
    }
}
