//! Reads grammars as textbooks write them.
//!
//! A rule is a line `A -> x | y`. It goes on after a line that ends with `|`, and in lines that start with `|` or an
//! arrow. Whatever has no rule is a terminal. Blanks may be left out where the nonterminals show how to split: `aSb`,
//! `E+T`, `TE'`.

use super::{EMPTY, Grammar, ReadError, Symbol};

const ARROWS: [&str; 8] = ["::=", "-->", "->", "→", "⟶", "➔", "=>", "⇒"];
/// These serve as arrows only in a file that has none, so that a heading such as `Rules:` is never taken for a rule.
const PLAIN_ARROWS: [&str; 3] = [":=", "=", ":"];
const NOTHING: [&str; 2] = ["Φ", "∅"];
/// Words that are one terminal even where every other letter stands for itself.
const TOKEN_NAMES: [&str; 2] = ["id", "num"];

pub(super) fn needs_quotes(terminal: &str, grammar: &Grammar) -> bool {
    let is_special = EMPTY.contains(&terminal) || NOTHING.contains(&terminal) || terminal == "$";
    is_special || pieces(terminal, grammar) != Ok(vec![Piece::Bare(terminal)])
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

/// A left side with some of its alternatives, as they are written.
struct Rule<'a> {
    left: usize,
    right: &'a str,
    line: usize,
}

pub(super) fn read(text: &str) -> Result<Grammar, ReadError> {
    let mut grammar = Grammar::default();
    let rules = rules(text, &mut grammar)?;
    let right_sides = rules
        .iter()
        .map(|&Rule { right, line, .. }| pieces(right, &grammar).map_err(|message| ReadError { message, line }));
    let right_sides = right_sides.collect::<Result<Vec<_>, _>>()?;
    let letters = Letters::new(&rules, right_sides.concat());
    for (rule, pieces) in rules.iter().zip(&right_sides) {
        let name = &grammar.nonterminals[rule.left];
        if rule.left != 0 && letters.make_several_symbols(name, rule.left) {
            return Err(ReadError { message: not_context_free(name), line: rule.line });
        }
        for written in pieces.split(|piece| *piece == Piece::Bar) {
            if !matches!(written, [Piece::Bare(word)] if NOTHING.contains(word)) {
                let alternative = written.iter().flat_map(|&piece| symbols(piece, &letters, &mut grammar)).collect();
                grammar.add(rule.left, alternative);
            }
        }
    }
    Ok(grammar)
}

/// Also declares the nonterminals.
fn rules<'a>(text: &'a str, grammar: &mut Grammar) -> Result<Vec<Rule<'a>>, ReadError> {
    let arrows = if ARROWS.iter().any(|arrow| text.contains(arrow)) { &ARROWS[..] } else { &PLAIN_ARROWS };
    let mut rules: Vec<Rule> = Vec::new();
    for (line, text) in (1..).zip(text.lines().map(without_remark)).filter(|(_, text)| !text.is_empty()) {
        let fail = |message: &str| Err(ReadError { message: message.to_owned(), line });
        let numberless = without_number(text);
        let sides = arrows.iter().filter_map(|arrow| numberless.split_once(arrow)).min_by_key(|(left, _)| left.len());
        let (left, right) = match (sides.map(|(left, right)| (left.trim(), right)), rules.last_mut()) {
            (_, Some(last)) if let Some(right) = numberless.strip_prefix('|') => (last.left, right),
            (Some(("", right)), Some(last)) => (last.left, right),
            (Some(("", _)), None) => return fail("a nonterminal is missing before the arrow"),
            (Some((left, _)), _) if left.contains(char::is_whitespace) && !left.starts_with('<') => {
                return fail(&not_context_free(left));
            }
            (Some((_, right)), _) if has_another_rule(right) => return fail("put each rule on a line of its own"),
            (Some((left, right)), _) => (grammar.nonterminal(left), right),
            (None, Some(last)) if let Some(right) = last.right.strip_suffix('|') => {
                last.right = right;
                (last.left, text)
            }
            (None, _) => return fail("expected a rule such as `E -> E + T | T`"),
        };
        rules.push(Rule { left, right, line });
    }
    Ok(rules)
}

fn not_context_free(left: &str) -> String {
    format!("`{left}` is several symbols, so the grammar is not context-free")
}

/// As in `S -> AB, A -> a`. Any other arrow is a terminal, as in `type -> type -> type`.
fn has_another_rule(right: &str) -> bool {
    right.split([',', ';']).skip(1).any(|part| {
        let rest = part.trim_start().strip_prefix(char::is_uppercase).map(|it| it.trim_start_matches(is_in_word));
        rest.is_some_and(|rest| ARROWS.iter().any(|arrow| rest.trim_start().starts_with(arrow)))
    })
}

/// `#` and `//` start a remark, at the start of a line or after a wide gap. Elsewhere they are terminals.
fn without_remark(line: &str) -> &str {
    let marks = line.match_indices('#').chain(line.match_indices("//")).map(|(at, _)| &line[..at]);
    let is_after_gap = |before: &str| {
        let needs_more = ARROWS.iter().chain(&["|"]).any(|sign| before.trim_end().ends_with(sign));
        (before.ends_with("  ") || before.ends_with('\t')) && !needs_more
    };
    let kept = marks.filter(|before| before.trim().is_empty() || is_after_gap(before));
    kept.min_by_key(|before| before.len()).unwrap_or(line).trim()
}

/// A line without the `1.`, `1)` or `(1)` that numbers it.
fn without_number(line: &str) -> &str {
    let number = line.strip_prefix('(').unwrap_or(line);
    let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_left_side = ARROWS.iter().any(|arrow| rest.trim_start().starts_with(arrow));
    let rule = rest.strip_prefix(['.', ')', ':', ' ', '\t']).filter(|_| rest.len() < number.len() && !is_left_side);
    rule.map_or(line, str::trim_start)
}

/// What a grammar that has words like `aSb` shows about its other words.
struct Letters<'a> {
    /// Empty if it has none.
    pieces: Vec<Piece<'a>>,
    /// Whether any alternative has blanks between its symbols.
    is_spaced: bool,
}

impl<'a> Letters<'a> {
    fn new(rules: &[Rule], mut pieces: Vec<Piece<'a>>) -> Self {
        if !pieces.iter().any(|piece| matches!(piece, Piece::Letter(_))) {
            pieces.clear();
        }
        let mut alternatives = rules.iter().flat_map(|rule| rule.right.split('|'));
        Letters { pieces, is_spaced: alternatives.any(|it| it.trim().contains(char::is_whitespace)) }
    }

    /// Whether `ab` is two terminals. Where blanks are used too, each letter must be a terminal elsewhere.
    fn make_several_terminals(&self, word: &str) -> bool {
        let is_terminal = |it| self.pieces.contains(&Piece::Letter(it)) || self.pieces.contains(&Piece::Bare(it));
        let is_compact = !self.pieces.is_empty() && !self.is_spaced && !TOKEN_NAMES.contains(&word);
        word.starts_with(is_in_word) && (is_compact || word.split_inclusive(|_| true).all(is_terminal))
    }

    /// Whether a left side such as `aB` or `CB` is a context, and no name that the right sides use.
    fn make_several_symbols(&self, left: &str, nonterminal: usize) -> bool {
        let has_later_capital = left.chars().count() <= 3 && left.chars().skip(1).any(char::is_uppercase);
        let is_unused = !self.pieces.is_empty() && !self.pieces.contains(&Piece::Nonterminal(nonterminal));
        has_later_capital && (left.starts_with(char::is_lowercase) || is_unused)
    }
}

fn symbols(piece: Piece, letters: &Letters, grammar: &mut Grammar) -> Vec<Symbol> {
    match piece {
        Piece::Nonterminal(index) => vec![Symbol::Nonterminal(index)],
        Piece::Quoted("") => Vec::new(),
        Piece::Bare(word) if EMPTY.contains(&word) => Vec::new(),
        Piece::Bare(word) if letters.make_several_terminals(word) => {
            word.split_inclusive(|_| true).map(|letter| grammar.terminal(letter)).collect()
        }
        Piece::Bare(name) | Piece::Quoted(name) | Piece::Letter(name) => vec![grammar.terminal(name)],
        Piece::Bar => unreachable!("alternatives are split at bars"),
    }
}

/// The length of the `<name>` that starts the text.
pub(super) fn bracketed_name(text: &str) -> Option<usize> {
    let (name, _) = text.strip_prefix('<')?.split_once('>')?;
    let is_name = name.starts_with(char::is_alphabetic) && name.chars().all(|it| is_in_word(it) || " -".contains(it));
    is_name.then_some(name.len() + 2)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_'".contains(character)
}

fn pieces<'a>(mut text: &'a str, grammar: &Grammar) -> Result<Vec<Piece<'a>>, String> {
    let mut pieces = Vec::new();
    let has_bracketed_names = grammar.nonterminals.first().is_some_and(|start| start.starts_with('<'));
    loop {
        text = text.trim_start();
        let Some(first) = text.chars().next() else { return Ok(pieces) };
        let length_while = |test: fn(char) -> bool| text.find(|it| !test(it)).unwrap_or(text.len());
        let whole_names =
            [length_while(|it| !it.is_whitespace() && it != '|'), text.find('>').map_or(0, |end| end + 1)];
        let named =
            whole_names.into_iter().find_map(|end| Some((grammar.nonterminals.get_index_of(&text[..end])?, end)));
        let length = if let Some((index, length)) = named {
            pieces.push(Piece::Nonterminal(index));
            length
        } else if first == '"' || first == '\'' {
            let end = text[1..].find(first).ok_or(format!("a terminal in {first} is not closed"))?;
            pieces.push(Piece::Quoted(&text[1..=end]));
            end + 2
        } else if let Some(length) = bracketed_name(text).filter(|_| has_bracketed_names) {
            pieces.push(Piece::Bare(&text[..length]));
            length
        } else if text.starts_with("||") {
            pieces.push(Piece::Bare("||"));
            2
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
