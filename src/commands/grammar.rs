//! `kpa grammar`

use std::path::PathBuf;

use kpa_frontend::grammar::{Analysis, Class, Grammar, Order, Parse, SIZE_LIMIT, Symbol, TooLarge, Tree};
use kpa_frontend::source::Span;

use crate::failure::{Failure, Result};
use crate::loader;
use crate::terminal::{print, printable};
use crate::views::Node;
use crate::views::table::{section, set, table};

/// Derivations grow with the square of the sentence.
const SENTENCE_LIMIT: usize = 500;
const STEP_LIMIT: usize = 1000;
const CONFLICT_LIMIT: usize = 200;
/// How deep a generated sentence's tree may grow before it is led to its end.
const GENERATION_DEPTH: usize = 12;

#[derive(clap::Args)]
#[command(
    after_help = "With no option: the symbols, the class, FIRST and FOLLOW, LL(1) conflicts and the rewritings that apply."
)]
pub struct Arguments {
    /// Rules like `E -> E + T | T`, or EBNF like `e = t { "+" t } .`
    file: PathBuf,
    /// Show the derivations and the parse tree of this sentence, or two trees if it is ambiguous
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "generate")]
    sentence: Option<String>,
    /// Rewrite the grammar without left recursion; with no other task, print it
    #[arg(long)]
    remove_left_recursion: bool,
    /// Factor out the common starts of alternatives; with no other task, print the grammar
    #[arg(long)]
    left_factor: bool,
    /// Print this many sentences of the language
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(..=1000))]
    generate: Option<u16>,
    /// Which sentences are generated
    #[arg(long, default_value = "0", requires = "generate")]
    seed: u64,
}

fn too_large(what: &str) -> impl Fn(TooLarge) -> Failure {
    move |TooLarge| Failure::Source(format!("{what} would exceed {SIZE_LIMIT} symbols, or take too long to find"))
}

pub fn run(arguments: &Arguments) -> Result {
    let path = &arguments.file;
    let bytes = loader::read(path).map_err(|error| Failure::file("read", path, &error))?;
    let text = str::from_utf8(&bytes)
        .map_err(|_| Failure::Source(format!("`{}` is not UTF-8 text; save it as UTF-8", path.display())))?;
    let mut grammar =
        Grammar::read(text).map_err(|it| Failure::Source(format!("{}:{}: {}", path.display(), it.line, it.message)))?;
    if arguments.remove_left_recursion {
        grammar = grammar.without_left_recursion().map_err(too_large("the rewritten grammar"))?;
    }
    if arguments.left_factor {
        grammar = grammar.left_factored();
    }
    let text = match (&arguments.sentence, arguments.generate) {
        (Some(sentence), _) => parsed(&grammar, sentence)?,
        (None, Some(count)) => generated(&grammar, count.into(), arguments.seed)?,
        _ if arguments.remove_left_recursion || arguments.left_factor => grammar.to_string(),
        _ => report(&grammar),
    };
    print(printable(&text))
}

fn rules(title: &str, grammar: &Grammar) -> String {
    section(title, grammar.to_string().lines().map(str::to_owned))
}

fn terminal_name(grammar: &Grammar, terminal: usize) -> String {
    if terminal == grammar.terminals.len() { "$".to_owned() } else { grammar.show(&[Symbol::Terminal(terminal)]) }
}

fn report(grammar: &Grammar) -> String {
    let analysis = Analysis::new(grammar);
    let mut parts = vec![rules("Grammar", grammar), section("Facts", table(&facts(grammar)))];
    let mut rows = vec![["", "FIRST", "FOLLOW"].map(String::from).into()];
    for (index, name) in grammar.nonterminals.iter().enumerate() {
        let first = analysis.first[index].ones().map(|it| terminal_name(grammar, it));
        let first = set(first.chain(analysis.nullable.contains(index).then(|| "ε".to_owned())));
        rows.push(vec![name.clone(), first, set(analysis.follow[index].ones().map(|it| terminal_name(grammar, it)))]);
    }
    parts.extend([
        section("FIRST and FOLLOW ($ is the end of the input)", table(&rows)),
        conflicts("The grammar", grammar),
    ]);
    parts.extend(rewritings(grammar));
    parts.join("\n")
}

fn facts(grammar: &Grammar) -> Vec<Vec<String>> {
    let class = match grammar.class() {
        Class::RightLinear => "regular (right-linear), and so also context-free",
        Class::LeftLinear => "regular (left-linear), and so also context-free",
        Class::ContextFree => "context-free, not regular: its rules are neither all right-linear nor all left-linear",
    };
    let names =
        |indices: Vec<usize>| indices.iter().map(|&it| &*grammar.nonterminals[it]).collect::<Vec<_>>().join(" ");
    let terminals = (0..grammar.terminals.len()).map(|it| grammar.show(&[Symbol::Terminal(it)]));
    let facts = [
        ("start symbol", names(vec![0])),
        ("non-terminals", names((0..grammar.rules.len()).collect())),
        ("terminals", terminals.collect::<Vec<_>>().join(" ")),
        ("class", class.to_owned()),
        ("left-recursive", names(grammar.left_recursive())),
        ("in no sentence", names(grammar.useless())),
    ];
    facts.into_iter().filter(|fact| !fact.1.is_empty()).map(|(name, value)| vec![name.to_owned(), value]).collect()
}

fn conflicts(subject: &str, grammar: &Grammar) -> String {
    let conflicts = Analysis::new(grammar).conflicts();
    let rows = conflicts.iter().take(CONFLICT_LIMIT).map(|conflict| {
        let (left, rules) = (&grammar.nonterminals[conflict.nonterminal], &grammar.rules[conflict.nonterminal]);
        let choices: Vec<String> = conflict.alternatives.iter().map(|&it| grammar.show(&rules[it])).collect();
        vec![format!("on {}", terminal_name(grammar, conflict.lookahead)), format!("{left} -> {}", choices.join(" | "))]
    });
    match conflicts.len() {
        0 if grammar.left_recursive().is_empty() => format!("{subject} is LL(1).\n"),
        0 => format!("{subject} is not LL(1): it is left-recursive.\n"),
        count => section(&format!("{subject} is not LL(1). Conflicts: {count}"), table(&rows.collect::<Vec<_>>())),
    }
}

/// Those that change the grammar, one after the other.
fn rewritings(grammar: &Grammar) -> Vec<String> {
    let Ok(unrolled) = grammar.without_left_recursion() else {
        return vec![format!("Without left recursion the grammar would exceed {SIZE_LIMIT} symbols.\n")];
    };
    let factored = unrolled.left_factored();
    let parts = [
        (unrolled != *grammar).then(|| rules("Without left recursion", &unrolled)),
        (factored != unrolled).then(|| rules("Left-factored", &factored)),
        (factored != *grammar).then(|| conflicts("The rewritten grammar", &factored)),
    ];
    parts.into_iter().flatten().collect()
}

fn parsed(grammar: &Grammar, sentence: &str) -> Result<String> {
    let terminals = grammar
        .split(sentence)
        .map_err(|text| Failure::Source(format!("`{text}` is not a terminal of the grammar")))?;
    if terminals.len() > SENTENCE_LIMIT {
        return Err(Failure::Call(format!("a sentence may have at most {SENTENCE_LIMIT} terminals")));
    }
    let input: Vec<Vec<usize>> = terminals.iter().map(|&terminal| vec![terminal]).collect();
    match grammar.parse(&input).map_err(too_large("the sentence's tree"))? {
        Parse::Unique(tree) => Ok(format!("The sentence has one parse tree.\n\n{}", explained(grammar, &tree, ""))),
        Parse::Ambiguous(first, second) => Ok(format!(
            "The sentence is ambiguous. Here are two of its parse trees.\n\n{}\n{}",
            explained(grammar, &first, " 1"),
            explained(grammar, &second, " 2")
        )),
        Parse::Rejected(at) => Err(Failure::Source(match terminals.get(at) {
            Some(&wrong) => format!(
                "this is no sentence of the grammar: `{}` cannot be terminal {}",
                grammar.terminals[wrong],
                at + 1
            ),
            None => "this is no sentence of the grammar: it ends too soon".to_owned(),
        })),
    }
}

fn explained(grammar: &Grammar, tree: &Tree, number: &str) -> String {
    let derivation = |title: &str, order| {
        let mut forms = tree.derivation(order);
        let step = |(index, form): (usize, Vec<Symbol>)| {
            format!("{} {}", if index == 0 { ' ' } else { '⇒' }, grammar.show(&form))
        };
        let mut lines: Vec<String> = forms.by_ref().take(STEP_LIMIT).enumerate().map(step).collect();
        lines.extend(forms.next().map(|_| "and more steps".to_owned()));
        section(&format!("{title} derivation{number}"), lines)
    };
    let drawing =
        section(&format!("Parse tree{number}"), node(grammar, tree).drawn().into_iter().map(|(text, _)| text));
    [drawing, derivation("Leftmost", Order::Leftmost), derivation("Rightmost", Order::Rightmost)].join("\n")
}

fn node(grammar: &Grammar, tree: &Tree) -> Node {
    let is_empty = tree.children.is_empty() && matches!(tree.symbol, Symbol::Nonterminal(_));
    let children =
        tree.children.iter().map(|child| node(grammar, child)).chain(is_empty.then(|| Node::new("ε", Span::default())));
    Node::new(grammar.name(tree.symbol), Span::default()).with("", children)
}

fn generated(grammar: &Grammar, count: usize, seed: u64) -> Result<String> {
    let mut random = fastrand::Rng::with_seed(seed);
    // A 32-bit choice is the same on every host.
    let attempts = grammar.sentences(GENERATION_DEPTH, |limit| random.u32(..limit as u32) as usize).take(4 * count);
    let line =
        |sentence: Vec<usize>| sentence.iter().map(|&it| &*grammar.terminals[it]).collect::<Vec<_>>().join(" ") + "\n";
    let lines: Vec<String> = attempts.flatten().take(count).map(line).collect();
    if lines.len() < count {
        return Err(Failure::Source(format!("the grammar has no sentences, or too few of under {SIZE_LIMIT} symbols")));
    }
    Ok(lines.concat())
}
