//! Reads EBNF: `name = ... .` or `name = ... ;`, with `"terminals"`, `|`, `( )`, `[ ]`, `{ }` and `(* comments *)`.
//!
//! `::=` and `:` may stand for `=`, and the mark that ends a rule may be left out.
//! A name that has no rule is a terminal. Each pair of brackets in the rule `a` becomes a nonterminal `a_1`, `a_2`...

use super::textbook::bracketed_name;
use super::{Alternative, EMPTY, Grammar, ReadError, Symbol};

const NESTING_LIMIT: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Name(&'a str),
    Quoted(&'a str),
    /// `=`, `::=` or `:`
    Defines(&'a str),
    Sign(char),
    End,
}

/// Each token with its line.
fn tokens(mut text: &str) -> impl Iterator<Item = (Token<'_>, usize)> {
    let mut line = 1;
    let mut take = move |text: &mut &'_ str, length: usize| {
        line += text[..length].matches('\n').count();
        *text = &text[length..];
        line
    };
    std::iter::from_fn(move || {
        loop {
            let first = text.chars().next()?;
            let closed_by = |closing: &str| text[1..].find(closing).map(|at| 1 + at + closing.len());
            let (token, length) = match first {
                _ if first.is_whitespace() || first == ',' => (None, first.len_utf8()),
                '(' if text.starts_with("(*")
                    && let Some(end) = closed_by("*)") =>
                {
                    (None, end)
                }
                '"' | '\'' if let Some(end) = closed_by(&text[..1]).filter(|&end| !text[..end].contains('\n')) => {
                    (Some(Token::Quoted(&text[1..end - 1])), end)
                }
                _ if let Some(sign) = ["::=", "=", ":"].into_iter().find(|sign| text.starts_with(sign)) => {
                    (Some(Token::Defines(sign)), sign.len())
                }
                '<' if let Some(end) = bracketed_name(text) => (Some(Token::Name(&text[..end])), end),
                _ if first.is_alphanumeric() => {
                    let end = text.find(|it: char| !it.is_alphanumeric() && !"_-'".contains(it)).unwrap_or(text.len());
                    (Some(Token::Name(&text[..end])), end)
                }
                _ => (Some(Token::Sign(first)), first.len_utf8()),
            };
            let line = take(&mut text, length);
            if let Some(token) = token {
                return Some((token, line));
            }
        }
    })
}

/// Gives nothing for text that is not EBNF. Textbooks use the same signs between a rule's sides, so it also takes
/// the mark that ends a rule, or brackets that are plainly no terminals.
pub(super) fn read(text: &str) -> Option<Result<Grammar, ReadError>> {
    let tokens: Vec<_> = tokens(text).collect();
    let [(Token::Name(_), _), (Token::Defines(sign), _), .., (last, _)] = tokens[..] else { return None };
    let is_ended = matches!(last, Token::Sign('.' | ';'));
    let has_quotes = tokens.iter().any(|(token, _)| matches!(token, Token::Quoted(_)));
    let has_brackets = tokens.iter().any(|(token, _)| matches!(token, Token::Sign('{' | '[')));
    match sign {
        "::=" => (is_ended || has_quotes && has_brackets).then(|| rules(tokens)).filter(Result::is_ok),
        _ => (is_ended || has_quotes || has_brackets).then(|| rules(tokens)),
    }
}

fn rules(mut tokens: Vec<(Token, usize)>) -> Result<Grammar, ReadError> {
    let mut grammar = Grammar::default();
    for pair in tokens.windows(2) {
        if let [(Token::Name(name), _), (Token::Defines(_), _)] = pair {
            grammar.nonterminal(name);
        }
    }
    tokens.push((Token::End, tokens.last().map_or(1, |&(_, line)| line)));
    let mut reader = Reader { tokens: &tokens, grammar, rule: "", helpers: 0 };
    while reader.tokens[0].0 != Token::End {
        reader.rule()?;
    }
    Ok(reader.grammar)
}

struct Reader<'a> {
    tokens: &'a [(Token<'a>, usize)],
    grammar: Grammar,
    /// The rule being read, and how many nonterminals its brackets have made.
    rule: &'a str,
    helpers: usize,
}

impl Reader<'_> {
    fn fail<T>(&self, message: String) -> Result<T, ReadError> {
        Err(ReadError { message, line: self.tokens[0].1 })
    }

    fn eat(&mut self, sign: char) -> bool {
        let is_there = self.tokens[0].0 == Token::Sign(sign);
        if is_there {
            self.tokens = &self.tokens[1..];
        }
        is_there
    }

    fn rule(&mut self) -> Result<(), ReadError> {
        let [(Token::Name(name), _), (Token::Defines(_), _), rest @ ..] = self.tokens else {
            return self.fail("expected a name and `=`".to_owned());
        };
        (self.tokens, self.rule, self.helpers) = (rest, name, 0);
        let left = self.grammar.nonterminal(name);
        self.alternatives(0)?.into_iter().for_each(|alternative| self.grammar.add(left, alternative));
        let Token::Sign(sign) = self.tokens[0].0 else { return Ok(()) };
        if self.eat('.') || self.eat(';') {
            return Ok(());
        }
        self.fail(format!("`{sign}` means nothing here; put a terminal in quotes, and what repeats in {{ }}"))
    }

    fn alternatives(&mut self, depth: usize) -> Result<Vec<Alternative>, ReadError> {
        let mut alternatives = vec![self.sequence(depth)?];
        while self.eat('|') {
            alternatives.push(self.sequence(depth)?);
        }
        Ok(alternatives)
    }

    fn sequence(&mut self, depth: usize) -> Result<Alternative, ReadError> {
        let mut symbols = Vec::new();
        loop {
            let (token, rest) = (self.tokens[0].0, &self.tokens[1..]);
            let symbol = match token {
                Token::Name(_) if matches!(rest[0].0, Token::Defines(_)) => return Ok(symbols),
                Token::Name(name) if let Some(index) = self.grammar.nonterminals.get_index_of(name) => {
                    Symbol::Nonterminal(index)
                }
                _ if token == Token::Quoted("") || EMPTY.map(Token::Name).contains(&token) => {
                    self.tokens = rest;
                    continue;
                }
                Token::Name(name) | Token::Quoted(name) => self.grammar.terminal(name),
                Token::Sign(opening @ ('(' | '[' | '{')) => {
                    self.tokens = rest;
                    symbols.push(self.brackets(opening, depth + 1)?);
                    continue;
                }
                Token::Defines(_) | Token::Sign(_) | Token::End => return Ok(symbols),
            };
            self.tokens = rest;
            symbols.push(symbol);
        }
    }

    fn brackets(&mut self, opening: char, depth: usize) -> Result<Symbol, ReadError> {
        if depth > NESTING_LIMIT {
            return self.fail(format!("brackets are nested more than {NESTING_LIMIT} deep"));
        }
        self.helpers += 1;
        let helper = self.grammar.fresh((self.helpers..).map(|number| format!("{}_{number}", self.rule)));
        let (closing, is_optional, repeats) = match opening {
            '(' => (')', false, false),
            '[' => (']', true, false),
            _ => ('}', true, true),
        };
        for mut alternative in self.alternatives(depth)? {
            alternative.extend(repeats.then_some(Symbol::Nonterminal(helper)));
            self.grammar.add(helper, alternative);
        }
        if is_optional {
            self.grammar.add(helper, Vec::new());
        }
        if self.eat(closing) { Ok(Symbol::Nonterminal(helper)) } else { self.fail(format!("expected `{closing}`")) }
    }
}
