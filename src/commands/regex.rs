//! `kpa regex`: the steps by which the scanners' tables are made, for any pattern.

use std::collections::BTreeMap;

use kpa_automata::{Definitions, Dfa, Nfa, Partition, Regex, STATE_LIMIT, Subsets, TooManyStates};

use super::show::Drawing;
use crate::failure::{Failure, Result};
use crate::terminal::print;
use crate::views::Line;
use crate::views::graph::{Edge, Graph, Shape, Vertex};
use crate::views::table::{section, set, table};

/// With more symbols the tables are unreadable, and the construction slow.
const ALPHABET_LIMIT: usize = 128;
/// How many steps of the subset construction, and rounds of minimisation, are shown.
const STEP_LIMIT: usize = 500;
const ROUND_LIMIT: usize = 30;

#[derive(clap::Args)]
#[command(after_help = "A pattern has symbols, | * + ? ( ), classes like [a-z], ε, and Φ for the empty language. \
    \\ makes any character a symbol.\n\nExamples:\n  kpa regex 'a*'\n  kpa regex '(a|c)*b(a|c)*' --match acb\n  \
    kpa regex 'notb = (a|c)*' 'notb b notb' --format svg")]
pub struct Arguments {
    /// The pattern, after any definitions like `name = pattern` that it uses; `;` also separates them
    #[arg(value_name = "PATTERN", allow_hyphen_values = true)]
    first: String,
    /// More of the same; put `--` before one that starts with `-`
    // Apart from the first, because a list that allows hyphens would swallow the options after it.
    #[arg(value_name = "MORE")]
    rest: Vec<String>,
    /// Show only this automaton [default: all as tables, the minimal one as a drawing]
    #[arg(long, value_name = "AUTOMATON")]
    show: Option<Automaton>,
    /// Draw the automaton, in place of the tables
    #[arg(long, conflicts_with = "texts")]
    format: Option<Drawing>,
    /// Trace a run on this text; may be repeated
    #[arg(long = "match", value_name = "TEXT", allow_hyphen_values = true)]
    texts: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Automaton {
    Nfa,
    Dfa,
    Minimal,
}

pub fn run(arguments: &Arguments) -> Result {
    let too_many =
        |what: &str, TooManyStates| Failure::Source(format!("the {what} would have more than {STATE_LIMIT} states"));
    let patterns = [std::slice::from_ref(&arguments.first), &arguments.rest].concat();
    let nfa = Nfa::new(&[read(&patterns)?]).map_err(|it| too_many("NFA", it))?;
    if nfa.alphabet().len() > ALPHABET_LIMIT {
        return Err(Failure::Source(format!("the pattern has more than {ALPHABET_LIMIT} different symbols")));
    }
    if let (Some(Automaton::Nfa), true) = (arguments.show, arguments.texts.is_empty()) {
        return print(arguments.format.map_or(Ok(nfa_table(&nfa)), |format| format.draw(&nfa_graph(&nfa)))?);
    }
    let subsets = Subsets::new(&nfa).map_err(|it| too_many("DFA", it))?;
    let (minimal, groups) = subsets.dfa.minimal();
    let names: Vec<String> = (0..subsets.sets.len()).map(letters).collect();
    let minimal_names: Vec<String> = groups.iter().map(|members| letters(members[0])).collect();
    if let Some(format) = arguments.format {
        let is_dfa = arguments.show == Some(Automaton::Dfa);
        return print(format.draw(&if is_dfa {
            dfa_graph(&subsets.dfa, &names)
        } else {
            dfa_graph(&minimal, &minimal_names)
        })?);
    }
    let parts = [
        (Automaton::Nfa, nfa_table(&nfa)),
        (Automaton::Dfa, construction(&nfa, &subsets)),
        (Automaton::Dfa, dfa_table("DFA", &subsets.dfa, &names)),
        (Automaton::Minimal, rounds(&subsets.dfa)),
        (Automaton::Minimal, dfa_table("Minimal DFA", &minimal, &minimal_names)),
    ];
    let shown = parts.into_iter().filter(|part| arguments.show.is_none_or(|it| it == part.0)).map(|part| part.1);
    let runs = arguments.texts.iter().map(|text| trace(&subsets, &groups, if text == "ε" { "" } else { text }));
    print(shown.chain(runs).collect::<Vec<_>>().join("\n"))
}

/// The last of the patterns and definitions.
fn read(arguments: &[String]) -> Result<Regex<char>> {
    let (mut definitions, mut last) = (Definitions::default(), None);
    for line in arguments.iter().flat_map(|argument| lines(argument)) {
        if let Some((None, _)) = last {
            return Err(Failure::Call(
                "only the last pattern may lack a name; put a pattern with blanks in quotes".into(),
            ));
        }
        last = Some(definitions.read(line).map_err(|error| {
            let column = line[..error.offset].chars().count();
            Failure::Source(format!("{error}\n  {line}\n  {}^", " ".repeat(column)))
        })?);
    }
    last.map(|(_, regex)| regex).ok_or(Failure::Source("the pattern is empty; write `ε` for the empty string".into()))
}

/// Splits at line ends and at each `;` that is neither escaped nor in a class.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let (mut is_escaped, mut is_in_class) = (false, false);
    let ends_line = move |character: char| {
        let is_plain = !std::mem::replace(&mut is_escaped, false);
        is_escaped = is_plain && character == '\\';
        is_in_class = if is_plain && "[]".contains(character) { character == '[' } else { is_in_class };
        is_plain && !is_in_class && ";\n".contains(character)
    };
    text.split(ends_line).filter(|line| !line.trim().is_empty())
}

/// A, B, ... Z, AA, AB...
fn letters(number: usize) -> String {
    let last = char::from(b'A' + (number % 26) as u8);
    if number < 26 { last.into() } else { format!("{}{last}", letters(number / 26 - 1)) }
}

fn shown(symbol: char) -> String {
    if symbol == ' ' {
        "␣".to_owned()
    } else if symbol == 'ε' {
        "\\ε".to_owned()
    } else if symbol.is_control() {
        symbol.escape_debug().to_string()
    } else {
        symbol.into()
    }
}

fn marked(name: impl std::fmt::Display, is_start: bool, accepts: bool) -> String {
    format!("{}{}{name}", if is_start { '→' } else { ' ' }, if accepts { '*' } else { ' ' })
}

fn nfa_table(nfa: &Nfa<char>) -> String {
    let alphabet = nfa.alphabet();
    let mut rows =
        vec![[String::new()].into_iter().chain(alphabet.iter().copied().map(shown)).chain(["ε".into()]).collect()];
    for (number, state) in nfa.states.iter().enumerate() {
        let on = |symbol| {
            state.edge.as_ref().filter(|edge| edge.0.contains(symbol)).map_or("-".into(), |edge| set([edge.1]))
        };
        let free = if state.epsilon.is_empty() { "-".into() } else { set(&state.epsilon) };
        let name = marked(number, number == 0, state.accepts.is_some());
        rows.push([name].into_iter().chain(alphabet.iter().map(on)).chain([free]).collect());
    }
    section("Thompson's NFA (→ start, * accepting)", table(&rows))
}

fn construction(nfa: &Nfa<char>, Subsets { dfa, sets }: &Subsets<char>) -> String {
    let (mut lines, mut found) = (vec![format!("ε-closure({{0}}) = {} = A", set(sets[0].ones()))], 0);
    let steps = (0..sets.len()).flat_map(|state| dfa.alphabet.iter().map(move |&symbol| (state, symbol)));
    for (state, symbol) in steps.take(STEP_LIMIT) {
        let moved =
            format!("move({}, {}) = {}", letters(state), shown(symbol), set(nfa.step(&sets[state], symbol).ones()));
        lines.push(dfa.step(state, symbol).map_or(moved.clone(), |next| {
            let remark = if next > found { " (new)" } else { "" };
            found = found.max(next);
            format!("{moved}, ε-closure = {} = {}{remark}", set(sets[next].ones()), letters(next))
        }));
    }
    lines.extend(
        (sets.len() * dfa.alphabet.len())
            .checked_sub(STEP_LIMIT + 1)
            .map(|more| format!("and {} more steps", more + 1)),
    );
    section("Subset construction", lines)
}

fn dfa_table(title: &str, dfa: &Dfa<char>, names: &[String]) -> String {
    let mut rows = vec![[String::new()].into_iter().chain(dfa.alphabet.iter().copied().map(shown)).collect()];
    for (number, state) in dfa.states.iter().enumerate() {
        let targets = state.next.iter().map(|next| next.map_or("-".into(), |next| names[next].clone()));
        rows.push([marked(&names[number], number == 0, state.accepts.is_some())].into_iter().chain(targets).collect());
    }
    section(title, table(&rows))
}

fn rounds(dfa: &Dfa<char>) -> String {
    let shown = |partition: Partition| {
        let groups = partition.groups().into_iter().map(|members| set(members.into_iter().map(letters)));
        groups.collect::<Vec<_>>().join(" ")
    };
    let mut partitions = dfa.partitions().map(shown);
    let mut rounds: Vec<String> = partitions.by_ref().take(ROUND_LIMIT).collect();
    // A round may split off only the dead state, which is not shown.
    rounds.dedup();
    let lines = rounds.iter().enumerate().map(|(number, groups)| format!("round {number}: {groups}"));
    let lines = lines.chain(partitions.next().map(|_| "and more rounds".to_owned()));
    section("Minimisation (each group is then named after its first state)", lines)
}

fn trace(Subsets { dfa, sets }: &Subsets<char>, groups: &[Vec<usize>], text: &str) -> String {
    let row = |read: String, state: Option<usize>| {
        let group = state.and_then(|state| groups.iter().find(|members| members.contains(&state)));
        let named = [state, group.map(|members| members[0])].map(|it| it.map_or("-".into(), letters));
        [read].into_iter().chain(named).chain([set(state.iter().flat_map(|&it| sets[it].ones()))]).collect()
    };
    let mut rows = vec![["read", "DFA", "minimal", "NFA"].map(String::from).into(), row(String::new(), Some(0))];
    let last = text.chars().try_fold(0, |state, symbol| {
        let next = dfa.step(state, symbol);
        rows.push(row(shown(symbol), next));
        next
    });
    let verdict = if last.is_some_and(|state| dfa.states[state].accepts.is_some()) { "accepted" } else { "rejected" };
    section(&format!("Run on {text:?}"), table(&rows).into_iter().chain([verdict.to_owned()]))
}

/// Symbols that lead the same way share an edge.
fn graph(
    name: &str,
    states: impl Iterator<Item = (String, bool)>,
    moves: impl Iterator<Item = (usize, usize, String)>,
) -> Graph {
    let vertex = |(name, accepts)| Vertex {
        shape: if accepts { Shape::DoubleCircle } else { Shape::Circle },
        lines: vec![Line::plain(name)],
    };
    let mut vertices: Vec<Vertex> = states.map(vertex).collect();
    let mut labels = BTreeMap::<_, Vec<String>>::from([((vertices.len(), 0), Vec::new())]);
    vertices.push(Vertex { shape: Shape::Invisible, lines: Vec::new() });
    moves.for_each(|(from, to, label)| labels.entry((from, to)).or_default().push(label));
    let edges =
        labels.into_iter().map(|((from, to), labels)| Edge { from, to, label: labels.join(","), is_dashed: false });
    Graph { name: name.to_owned(), runs_sideways: true, vertices, edges: edges.collect() }
}

fn nfa_graph(nfa: &Nfa<char>) -> Graph {
    let moves = nfa.states.iter().enumerate().flat_map(|(from, state)| {
        let reading =
            state.edge.iter().flat_map(move |(symbols, to)| symbols.iter().map(move |&it| (from, *to, shown(it))));
        reading.chain(state.epsilon.iter().map(move |&to| (from, to, "ε".to_owned())))
    });
    graph("NFA", nfa.states.iter().enumerate().map(|(number, it)| (number.to_string(), it.accepts.is_some())), moves)
}

fn dfa_graph(dfa: &Dfa<char>, names: &[String]) -> Graph {
    let moves = dfa.states.iter().enumerate().flat_map(|(from, state)| {
        state.next.iter().zip(&dfa.alphabet).filter_map(move |(to, &symbol)| Some((from, (*to)?, shown(symbol))))
    });
    graph("DFA", names.iter().cloned().zip(dfa.states.iter().map(|state| state.accepts.is_some())), moves)
}
