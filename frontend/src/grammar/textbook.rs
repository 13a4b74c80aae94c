//! Reads grammars as textbooks write them.
//!
//! A rule is a line `A -> x | y`, with `->`, `→` or `::=`, and goes on in lines that start with `|`. Whatever has no rule
//! is a terminal. Blanks may be left out where the nonterminals show how to split: `aSb`, `E+T`, `TE'`.

use super::{Grammar, ReadError, Symbol};

const ARROWS: [&str; 5] = ["::=", "-->", "->", "→", "⟶"];
const EMPTY: [&str; 5] = ["ε", "ϵ", "λ", "eps", "epsilon"];
const NOTHING: [&str; 2] = ["Φ", "∅"];

pub(super) fn needs_quotes(terminal: &str, grammar: &Grammar) -> bool {
    EMPTY.contains(&terminal) || pieces(terminal, grammar) != Ok(vec![Piece::Bare(terminal)])
}

#[derive(Clone, Copy, PartialEq)]
enum Piece<'a> {
    Bar,
    Nonterminal(usize),
    Quoted(&'a str),
    Bare(&'a str),
    /// A letter that was written against a nonterminal.
    Letter(&'a str),
}

pub(super) fn read(text: &str) -> Result<Grammar, ReadError> {
    let mut grammar = Grammar::default();
    let mut rules = Vec::new();
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if text.is_empty() || text.starts_with('#') || text.starts_with("//") {
            continue;
        }
        let previous = rules.last().map(|&(left, _, _)| left);
        let (left, right) =
            split_rule(without_number(text), previous, &mut grammar).map_err(|message| ReadError { message, line })?;
        rules.push((left, right, line));
    }
    let mut split_rules = Vec::new();
    for (left, right, line) in rules {
        split_rules.push((left, pieces(right, &grammar).map_err(|message| ReadError { message, line })?));
    }
    let all = || split_rules.iter().flat_map(|(_, pieces)| pieces);
    let has_letters = all().any(|piece| matches!(piece, Piece::Letter(_)));
    let alone =
        all().filter_map(|piece| if let Piece::Letter(it) | Piece::Bare(it) = *piece { Some(it) } else { None });
    let letters: Vec<&str> = alone.filter(|it| has_letters && it.chars().count() == 1).collect();
    for (left, pieces) in &split_rules {
        for written in pieces.split(|piece| *piece == Piece::Bar) {
            if !matches!(written, [Piece::Bare(word)] if NOTHING.contains(word)) {
                let alternative = written.iter().flat_map(|&piece| symbols(piece, &letters, &mut grammar)).collect();
                grammar.add(*left, alternative);
            }
        }
    }
    Ok(grammar)
}

/// A line without the `1.`, `1)` or `(1)` that numbers it.
fn without_number(line: &str) -> &str {
    let number = line.strip_prefix('(').unwrap_or(line);
    let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_left_side = ARROWS.iter().any(|arrow| rest.trim_start().starts_with(arrow));
    let rule = rest.strip_prefix(['.', ')', ':', ' ', '\t']).filter(|_| rest.len() < number.len() && !is_left_side);
    rule.map_or(line, str::trim_start)
}

fn split_rule<'a>(text: &'a str, previous: Option<usize>, grammar: &mut Grammar) -> Result<(usize, &'a str), String> {
    if let (Some(right), Some(left)) = (text.strip_prefix('|'), previous) {
        return Ok((left, right));
    }
    let splits = ARROWS.iter().filter_map(|arrow| text.split_once(arrow));
    let (left, right) = splits.min_by_key(|(left, _)| left.len()).ok_or("expected a rule such as `E -> E + T | T`")?;
    match left.trim() {
        "" => Err("a nonterminal is missing before the arrow".to_owned()),
        left if left.contains(char::is_whitespace) && !left.starts_with('<') => {
            Err(format!("`{left}` is several symbols, so the grammar is not context-free"))
        }
        left => Ok((grammar.nonterminal(left), right)),
    }
}

/// In a grammar that has `aSb`, the word `ab` is two terminals; `id` is one, as `i` and `d` are no terminals.
fn symbols(piece: Piece, letters: &[&str], grammar: &mut Grammar) -> Vec<Symbol> {
    match piece {
        Piece::Nonterminal(index) => vec![Symbol::Nonterminal(index)],
        Piece::Bare(word) if EMPTY.contains(&word) => Vec::new(),
        Piece::Bare(word) if word.split_inclusive(|_| true).all(|letter| letters.contains(&letter)) => {
            word.split_inclusive(|_| true).map(|letter| grammar.terminal(letter)).collect()
        }
        Piece::Bare(name) | Piece::Quoted(name) | Piece::Letter(name) => vec![grammar.terminal(name)],
        Piece::Bar => unreachable!("alternatives are split at bars"),
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_'′’".contains(character)
}

fn pieces<'a>(mut text: &'a str, grammar: &Grammar) -> Result<Vec<Piece<'a>>, String> {
    let mut pieces = Vec::new();
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(pieces) };
        let length_while = |test: fn(char) -> bool| text.find(|it| !test(it)).unwrap_or(text.len());
        let whole_names =
            [text.find('>').map_or(0, |end| end + 1), length_while(|it| !it.is_whitespace() && it != '|')];
        let named =
            whole_names.into_iter().find_map(|end| Some((grammar.nonterminals.get_index_of(&text[..end])?, end)));
        let length = if let Some((index, length)) = named {
            pieces.push(Piece::Nonterminal(index));
            length
        } else if first == '"' || first == '\'' {
            let end = text[1..]
                .find(first)
                .filter(|&end| end > 0)
                .ok_or(format!("a terminal in {first} is empty or not closed"))?;
            pieces.push(Piece::Quoted(&text[1..=end]));
            end + 2
        } else if is_in_word(first) {
            let word = &text[..length_while(is_in_word)];
            pieces.extend(split_word(word, grammar).unwrap_or(vec![Piece::Bare(word)]));
            word.len()
        } else {
            let length = length_while(|it| ":=<>!&.*+-/".contains(it)).max(first.len_utf8());
            pieces.push(if first == '|' { Piece::Bar } else { Piece::Bare(&text[..length]) });
            length
        };
        text = &text[length..];
    }
}

/// Splits `aSb` or `TE'`, if every capital in it starts a nonterminal.
fn split_word<'a>(word: &'a str, grammar: &Grammar) -> Option<Vec<Piece<'a>>> {
    if let Some(index) = grammar.nonterminals.get_index_of(word) {
        return Some(vec![Piece::Nonterminal(index)]);
    }
    let (mut pieces, mut rest) = (Vec::new(), word);
    while let Some(first) = rest.chars().next() {
        let (piece, length) = if first.is_uppercase() {
            let names = grammar.nonterminals.iter().enumerate().filter(|(_, name)| rest.starts_with(*name));
            names.max_by_key(|(_, name)| name.len()).map(|(index, name)| (Piece::Nonterminal(index), name.len()))?
        } else {
            (Piece::Letter(&rest[..first.len_utf8()]), first.len_utf8())
        };
        pieces.push(piece);
        rest = &rest[length..];
    }
    word.contains(char::is_uppercase).then_some(pieces)
}
