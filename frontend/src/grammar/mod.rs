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

/// The ways in which books write the empty string.
const EMPTY: [&str; 12] = ["ε", "ϵ", "ɛ", "𝜀", "𝜖", "є", "∈", "λ", "Λ", "eps", "epsilon", "<empty>"];

/// Text as a keyboard has it, where a typesetter or a word processor has put in signs of its own.
fn plain(text: &str) -> String {
    let typed = |character| match character {
        '\r' => '\n',
        '∣' | '│' | '｜' => '|',
        '–' | '—' | '−' => '-',
        '∗' => '*',
        '“' | '”' => '"',
        '‘' | '’' | '′' => '\'',
        '⟨' => '<',
        '⟩' => '>',
        // The arrows of the fonts Symbol and Wingdings.
        '\u{f0ae}' | '\u{f0e0}' => '→',
        _ => character,
    };
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").chars().map(typed).collect()
}

impl Grammar {
    /// Reads rules as textbooks write them (`E -> E + T | T`), or EBNF (`e = t { "+" t } .`).
    pub fn read(text: &str) -> Result<Grammar, ReadError> {
        let text = plain(text);
        let refuse = |message: String| Err(ReadError { message, line: 1 });
        if text.len() > 20 * SIZE_LIMIT {
            return refuse(format!("a grammar may have at most {} bytes", 20 * SIZE_LIMIT));
        }
        let grammar = ebnf::read(&text).unwrap_or_else(|| textbook::read(&text))?;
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
            (Symbol::Terminal(_), name) if name.contains('"') => format!("'{name}'"),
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
    pub fn split(&self, sentence: &str) -> Result<Vec<usize>, String> {
        let (sentence, mut terminals) = (plain(sentence), Vec::new());
        let mut rest = sentence.trim();
        while let Some(word) = rest.split_whitespace().next() {
            let candidates = self.terminals.iter().enumerate().filter(|(_, name)| rest.starts_with(*name));
            let found = candidates.max_by_key(|(_, name)| name.len());
            let length = found.map(|(_, name)| name.len()).or(EMPTY.contains(&word).then_some(word.len()));
            terminals.extend(found.map(|(terminal, _)| terminal));
            rest = rest[length.ok_or(word)?..].trim_start();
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
