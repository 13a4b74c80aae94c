//! Reads regular expressions from text.
//!
//! A pattern has `|`, `*`, `+`, `?`, parentheses, `ε`, `Φ`, classes such as `[a-z]` and `[^']`, and the names of earlier
//! definitions. Blanks mean nothing outside a class, and `\` makes any character a symbol. As in textbooks, `∪` is
//! `|` too, and `·` or `∘` may stand between two factors.

use std::fmt;
use std::rc::Rc;

use crate::Regex;

const NESTING_LIMIT: usize = 200;
const CLASS_LIMIT: usize = 256;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    pub message: String,
    /// The byte in the pattern at which it went wrong.
    pub offset: usize,
}

impl fmt::Display for PatternError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// A tree with its height, which is limited so that trees can be walked by recursion.
#[derive(Clone, Debug)]
struct Tree {
    regex: Regex<char>,
    height: usize,
}

/// Named patterns, which later patterns may use.
#[derive(Clone, Debug, Default)]
pub struct Definitions {
    /// What `[^...]` is taken from. Without it such a class is an error.
    alphabet: Vec<char>,
    named: Vec<(String, Tree)>,
}

impl Definitions {
    pub fn over(alphabet: impl IntoIterator<Item = char>) -> Self {
        Definitions { alphabet: alphabet.into_iter().collect(), named: Vec::new() }
    }

    /// Reads `pattern` or `name = pattern`. Gives the name, which is then defined, and the expression.
    pub fn read<'a>(&mut self, line: &'a str) -> Result<(Option<&'a str>, Regex<char>), PatternError> {
        let is_name = |name: &str| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
        let definition = ["=", "->", "→"].into_iter().filter_map(|sign| line.split_once(sign));
        let definition = definition.map(|(name, rest)| (name.trim(), rest)).find(|it| is_name(it.0));
        let rest = definition.map_or(line, |(_, rest)| rest);
        let mut reader = Reader { definitions: self, length: line.len(), rest, depth: 0 };
        let tree = reader.choice()?;
        if reader.peek().is_some() {
            return reader.fail("this `)` has no `(`");
        }
        let name = definition.map(|(name, _)| name);
        self.named.extend(name.map(|name| (name.to_owned(), tree.clone())));
        Ok((name, tree.regex))
    }
}

struct Reader<'a> {
    definitions: &'a Definitions,
    length: usize,
    rest: &'a str,
    depth: usize,
}

impl Reader<'_> {
    fn fail<T>(&self, message: impl Into<String>) -> Result<T, PatternError> {
        Err(PatternError { message: message.into(), offset: self.length - self.rest.len() })
    }

    fn too_deep<T>(&self) -> Result<T, PatternError> {
        self.fail(format!("the pattern is nested more than {NESTING_LIMIT} deep"))
    }

    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    fn next_character(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|character| self.rest = &self.rest[character.len_utf8()..])
    }

    fn above(&self, height: usize, regex: Regex<char>) -> Result<Tree, PatternError> {
        if height >= NESTING_LIMIT { self.too_deep() } else { Ok(Tree { regex, height: height + 1 }) }
    }

    fn join(&self, mut parts: Vec<Tree>, node: fn(Rc<[Regex<char>]>) -> Regex<char>) -> Result<Tree, PatternError> {
        match parts.iter().map(|part| part.height).max() {
            None => self.fail("an operand is missing; write `ε` for the empty string"),
            Some(_) if parts.len() == 1 => Ok(parts.remove(0)),
            Some(height) => self.above(height, node(parts.into_iter().map(|part| part.regex).collect())),
        }
    }

    fn choice(&mut self) -> Result<Tree, PatternError> {
        let mut alternatives = vec![self.sequence()?];
        while self.eat('|') || self.eat('∪') {
            alternatives.push(self.sequence()?);
        }
        self.join(alternatives, Regex::Choice)
    }

    fn sequence(&mut self) -> Result<Tree, PatternError> {
        let mut factors = Vec::new();
        while !matches!(self.peek(), None | Some('|' | '∪' | ')')) {
            factors.push(self.repetition()?);
            _ = self.eat('·') || self.eat('∘');
        }
        self.join(factors, Regex::Sequence)
    }

    fn repetition(&mut self) -> Result<Tree, PatternError> {
        let mut tree = self.atom()?;
        loop {
            let regex = match self.peek() {
                Some('*') => Regex::Star(Rc::new(tree.regex)),
                Some('+') => Regex::Plus(Rc::new(tree.regex)),
                Some('?') => Regex::Choice(Rc::new([tree.regex, Regex::Empty])),
                _ => return Ok(tree),
            };
            self.next_character();
            tree = self.above(tree.height, regex)?;
        }
    }

    fn atom(&mut self) -> Result<Tree, PatternError> {
        let named = self.definitions.named.iter().filter(|(name, _)| self.rest.starts_with(name));
        if let Some((name, tree)) = named.max_by_key(|(name, _)| name.len()) {
            self.rest = &self.rest[name.len()..];
            return Ok(tree.clone());
        }
        let regex = if self.eat('(') {
            return self.group();
        } else if self.eat('[') {
            Regex::Symbols(self.class()?.into())
        } else if self.eat('ε') || self.eat('ϵ') {
            Regex::Empty
        } else if self.eat('Φ') || self.eat('∅') {
            Regex::Symbols(Rc::new([]))
        } else if let Some(operator @ ('*' | '+' | '?')) = self.peek() {
            return self.fail(format!("`{operator}` has nothing to repeat; write `\\{operator}` for the symbol"));
        } else if self.rest.strip_prefix('{').is_some_and(|rest| rest.starts_with(|it: char| it.is_ascii_digit())) {
            return self.fail("there is no counted repetition; write it out, or `\\{` for the symbol");
        } else {
            Regex::Symbols(Rc::new([self.symbol()?]))
        };
        self.above(0, regex)
    }

    fn group(&mut self) -> Result<Tree, PatternError> {
        if self.depth == NESTING_LIMIT {
            return self.too_deep();
        }
        self.depth += 1;
        let inner = self.choice()?;
        self.depth -= 1;
        if self.eat(')') { Ok(inner) } else { self.fail("a `)` is missing") }
    }

    fn symbol(&mut self) -> Result<char, PatternError> {
        if let Some(class) = ["\\d", "\\w", "\\s"].into_iter().find(|class| self.rest.starts_with(class)) {
            return self.fail(format!("there is no class `{class}`; list its symbols, as in `[0-9]`"));
        }
        let is_escaped = self.eat('\\');
        match self.next_character() {
            Some('n') if is_escaped => Ok('\n'),
            Some('r') if is_escaped => Ok('\r'),
            Some('t') if is_escaped => Ok('\t'),
            Some(character) => Ok(character),
            None if is_escaped => self.fail("nothing follows `\\`"),
            None => self.fail("a `]` is missing"),
        }
    }

    fn class(&mut self) -> Result<Vec<char>, PatternError> {
        let alphabet = &self.definitions.alphabet;
        let is_negated = self.eat('^');
        if is_negated && alphabet.is_empty() {
            return self.fail("`[^...]` needs a fixed alphabet; list the symbols instead");
        }
        let mut members = Vec::new();
        while !self.eat(']') {
            let low = self.symbol()?;
            let high = if !self.rest.starts_with("-]") && self.eat('-') { self.symbol()? } else { low };
            members.extend((low..=high).take(CLASS_LIMIT + 1));
            if high < low {
                return self.fail(format!("the range `{low}-{high}` runs backwards"));
            } else if members.len() > CLASS_LIMIT {
                return self.fail(format!("a class may have at most {CLASS_LIMIT} symbols"));
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(if is_negated { alphabet.iter().copied().filter(|it| !members.contains(it)).collect() } else { members })
    }
}
