//! Holds `pascal.ebnf` and the parser together: each accepts what the other makes or takes.

use kpa_frontend::diagnostics::{Format, Severity, render};
use kpa_frontend::grammar::Grammar;
use kpa_frontend::pascal::{Compilation, GRAMMAR, Options, Token, parse};
use kpa_frontend::source::{MemoryLoader, Source};

const MODE: &str = "{$mode objfpc}{$modeswitch advancedrecords}{$modeswitch typehelpers}{$modeswitch nestedprocvars}";

/// Each token's text and kind, or the first error.
fn parsed(text: &str) -> Result<Vec<(String, Token)>, String> {
    let loader = MemoryLoader::default();
    let mut compilation = Compilation::new(Options::default(), &loader);
    compilation.tokens = Some(Vec::new());
    parse(&mut compilation, Source::user("test.pas", format!("{MODE}\n{text}")));
    let Compilation { diagnostics, sources, tokens, .. } = compilation;
    match diagnostics.all().iter().find(|it| it.severity == Severity::Error) {
        Some(error) => Err(render(error, &sources, Format::Human { colour: false })),
        None => Ok(tokens.unwrap().into_iter().map(|token| (sources.spelling(token.span).into(), token)).collect()),
    }
}

fn sentences(grammar: &Grammar, seed: u64) -> impl Iterator<Item = Vec<&str>> {
    let spelling = |terminal: usize| match grammar.terminals[terminal].as_str() {
        "identifier" => "x",
        "integer" => "1",
        "real" => "2.5",
        "text" => "'s'",
        other => other,
    };
    let mut random = fastrand::Rng::with_seed(seed);
    let sentences = grammar.sentences(17, move |count| random.usize(..count)).flatten();
    // The parser takes any word after `inherited` for a name, even where it could be the `write` of a property.
    let is_clear =
        |pair: &[&str]| pair[0] != "inherited" || pair[1] == "x" || !pair[1].starts_with(char::is_alphabetic);
    // It also tells a learner that `2 ^ (n)` is no power, where the grammar has a call through a pointer.
    let is_power = |three: &[&str]| matches!(three, ["1" | "2.5", "^", "("]);
    let spelled = sentences.map(move |sentence| sentence.into_iter().map(spelling).collect::<Vec<_>>());
    spelled.filter(move |sentence| sentence.windows(2).all(is_clear) && !sentence.windows(3).any(is_power))
}

#[test]
fn the_parser_accepts_the_sentences_of_the_grammar() {
    let grammar = Grammar::read(GRAMMAR).unwrap();
    assert!(grammar.useless().is_empty());
    let mut unseen = grammar.terminals.clone();
    for sentence in sentences(&grammar, 1).take(3000) {
        let tokens = match parsed(&sentence.join(" ")) {
            // The grammar does not say that a directive may stand only once.
            Err(error) if error.contains("this declaration has") => continue,
            tokens => tokens.unwrap_or_else(|error| panic!("{error}")),
        };
        for (text, token) in tokens {
            unseen.retain(|name| *name != text && name != token.kind.text());
        }
    }
    // The sentences must reach nearly all of the grammar.
    assert!(unseen.len() <= 5, "no sentence had {unseen:?}");
}

#[test]
fn the_grammar_accepts_what_the_parser_does() {
    let grammar = Grammar::read(GRAMMAR).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    for mut sentence in sentences(&grammar, 3).filter(|sentence| sentence.len() < 80).take(1500) {
        sentence.remove(random.usize(..sentence.len()));
        let Ok(tokens) = parsed(&sentence.join(" ")) else { continue };
        let terminals = |(text, token): &(String, Token)| {
            let names = [token.kind.text(), text].into_iter().chain(token.is_identifier.then_some("identifier"));
            names.filter_map(|name| grammar.terminals.get_index_of(name)).collect()
        };
        let rejected = grammar.rejects(&tokens.iter().map(terminals).collect::<Vec<_>>()).unwrap();
        assert_eq!(rejected, None, "{}", sentence.join(" "));
    }
}
