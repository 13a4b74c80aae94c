//! Holds `fun.ebnf` and the parser together.

use kpa_frontend::diagnostics::Diagnostics;
use kpa_frontend::fun::{GRAMMAR, parse};
use kpa_frontend::grammar::Grammar;
use kpa_frontend::source::{Source, SourceMap};

#[test]
fn the_parser_and_the_grammar_accept_the_same_texts() {
    let grammar = Grammar::read(GRAMMAR).unwrap();
    let spelling = |&terminal: &usize| match grammar.terminals[terminal].as_str() {
        "number" => "1",
        "selector" => "#0",
        other => other,
    };
    let (mut choices, mut cuts) = (fastrand::Rng::with_seed(1), fastrand::Rng::with_seed(2));
    let sentences = grammar.sentences(9, |count| choices.usize(..count)).flatten();
    for (round, mut sentence) in sentences.filter(|it| (1..60).contains(&it.len())).take(600).enumerate() {
        if round % 2 == 1 {
            sentence.remove(cuts.usize(..sentence.len()));
        }
        let text = sentence.iter().map(spelling).collect::<Vec<_>>().join(" ");
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let file = sources.add(Source::user("test.fun", &*text));
        parse(&sources, file, &mut diagnostics);
        let rejected = grammar.rejects(&sentence.iter().map(|&it| vec![it]).collect::<Vec<_>>()).unwrap();
        assert_eq!(diagnostics.has_errors(), rejected.is_some(), "{text}\n{:?}", diagnostics.all());
    }
}
