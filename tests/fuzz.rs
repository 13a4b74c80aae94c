//! Mutated input must get an answer or an error from every reader of text, never a panic.
//!
//! `KPA_FUZZ_SECONDS=600` runs each test for that long, on seeds that start at `KPA_FUZZ_SEED`.

mod support;

use std::panic::catch_unwind;
use std::time::Instant;

use fastrand::Rng;
use kpa_automata::{Definitions, Nfa, Subsets};
use kpa_frontend::diagnostics::{Diagnostics, Format, render};
use kpa_frontend::fun;
use kpa_frontend::grammar::{Analysis, Grammar};
use kpa_frontend::pascal::check::Checker;
use kpa_frontend::pascal::{Compilation, Options};
use kpa_frontend::source::{MemoryLoader, Source, SourceMap};
use kpa_middle::target::Target;
use kpa_middle::{lower, optimise, quads};
use kpa_pmachine::pcode::Module;
use support::{Scratch, files_under, project};

fn samples(folder: &str, extension: &str) -> Vec<Vec<u8>> {
    let paths =
        files_under(&project(folder)).into_iter().filter(|path| path.extension().is_some_and(|it| it == extension));
    paths.map(|path| std::fs::read(path).unwrap()).collect()
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

fn pieces(text: &[u8]) -> Vec<&[u8]> {
    text.chunk_by(|&a, &b| is_word(a) && is_word(b) || a == b' ' && b == b' ').collect()
}

/// Mostly one word takes the place of another, which gets past a parser and tries the stages after it.
fn mutate(samples: &[Vec<u8>], random: &mut Rng) -> Vec<u8> {
    const EXTREMES: [&[u8]; 8] =
        [b"0", b"-1", b"256", b"2147483647", b"4294967296", b"9223372036854775807", b"18446744073709551615", b"1e308"];
    let [own, other] = [(); 2].map(|()| pieces(random.choice(samples).unwrap()));
    let words: Vec<_> = (0..own.len()).filter(|&at| is_word(own[at][0])).collect();
    let mut text = own.clone();
    let mut anywhere = |list: &[&[u8]]| random.usize(..list.len());
    let (at, from) = (anywhere(&own), anywhere(&other));
    for _ in 0..random.usize(1..3) {
        let [word, source] = [(); 2].map(|()| random.choice(&words).copied().unwrap_or(0));
        let near = words.iter().copied().filter(|it| it.abs_diff(word) < 60).collect::<Vec<_>>();
        text[word] = match random.u8(..8) {
            0 => random.choice(EXTREMES).unwrap(),
            1 => other[from],
            2..5 => own[random.choice(near).unwrap_or(0)],
            _ => own[source],
        };
    }
    let (end, length) = ((at + random.usize(..12)).min(own.len()), random.usize(1..12).min(other.len() - from));
    let stray = [random.u8(..)];
    match random.u8(..12) {
        0 => drop(text.drain(at..end)),
        1 => drop(text.splice(at..at, other[from..from + length].iter().copied())),
        2 => text.truncate(at),
        3 => return [&text[..at].concat(), &stray[..], &text[at..].concat()].concat(),
        _ => {}
    }
    text.concat()
}

fn fuzz(name: &str, rounds: u64, samples: Vec<Vec<u8>>, read: fn(&[u8])) {
    let setting = |name| std::env::var(name).ok().map(|it| it.parse::<u64>().unwrap());
    let (first, seconds, start) = (setting("KPA_FUZZ_SEED").unwrap_or(0), setting("KPA_FUZZ_SECONDS"), Instant::now());
    let goes_on = |seed: &u64| seconds.map_or(seed - first < rounds, |seconds| start.elapsed().as_secs() < seconds);
    let fails = |seed: u64| {
        let input = mutate(&samples, &mut Rng::with_seed(seed));
        catch_unwind(|| read(&input)).err()?;
        let kept = format!("{}/{seed}.{name}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&kept, input).unwrap();
        Some(kept)
    };
    let failures: Vec<_> = std::thread::scope(|scope| {
        let search = || (first..).take_while(goes_on).filter_map(fails).take(20).collect();
        std::thread::Builder::new().stack_size(1 << 28).spawn_scoped(scope, search).unwrap().join().unwrap()
    });
    assert!(failures.is_empty(), "these inputs cause a panic: {failures:#?}");
}

fn show(diagnostics: &Diagnostics, sources: &SourceMap) {
    for diagnostic in diagnostics.all().iter().take(3) {
        assert!(render(diagnostic, sources, Format::Human { colour: false }).len() > diagnostic.message.len());
    }
}

fn compile_pascal(text: &[u8]) {
    let files = kpa_runtime::library::FILES.iter().map(|(path, text)| Source::library(path, text)).collect();
    let (loader, target) = (MemoryLoader { files }, Target::P_MACHINE);
    let defines = target.conditional_symbols().into_iter().map(String::from).collect();
    let compilation = Compilation::new(Options { defines, ..Options::default() }, &loader);
    let mut checker = Checker::check(compilation, Source::user("fuzz.pas", text));
    if !checker.compilation.diagnostics.has_errors()
        && checker.is_program()
        && let Some(program) = lower::pascal::lower(&mut checker, target)
    {
        let mut program = quads::from_tcol(program);
        quads::verify(&program).unwrap();
        optimise::optimise(&mut program, &optimise::Options { level: optimise::Level::Full, target });
        quads::verify(&program).unwrap();
    }
    show(&checker.compilation.diagnostics, &checker.compilation.sources);
}

#[test]
fn pascal() {
    fuzz("pas", 300, samples("tests/programs", "pas"), compile_pascal);
}

#[test]
fn fun() {
    fuzz("fun", 2000, samples("tests/programs", "fun"), |text| {
        let (mut sources, mut diagnostics) = (SourceMap::default(), Diagnostics::default());
        let file = sources.add(Source::user("fuzz.fun", text));
        fun::check(&sources, file, &mut diagnostics).as_ref().map(fun::derivations);
        show(&diagnostics, &sources);
    });
}

#[test]
fn quadruples() {
    fuzz("quads", 2000, samples("middle/tests", "quads"), |text| {
        if let Ok(program) = quads::read(&String::from_utf8_lossy(text))
            && quads::verify(&program).is_ok()
        {
            assert!(quads::read(&quads::print(&program)).is_ok());
        }
    });
}

#[test]
fn pcode_text() {
    let scratch = Scratch::with(&[("sum.pas", "var i: Byte; begin for i := 1 to 9 do if Odd(i) then Halt(i) end.")]);
    scratch.kpa(&["build", "sum.pas", "--emit", "pcode"]).success();
    let module = Module::from_file(&std::fs::read(scratch.path("sum.pcode")).unwrap(), "sum.pcode").unwrap();
    fuzz("pcode", 100, vec![module.print().into_bytes()], |text| {
        _ = Module::from_file(text, "fuzz.pcode").and_then(|module| module.verify());
    });
}

#[test]
fn patterns() {
    let mut samples = samples("frontend/src", "txt");
    samples = samples.iter().flat_map(|text| text.split_inclusive(|&byte| byte == b'\n')).map(Vec::from).collect();
    samples.push("notb = (a|c)*\nnotb b (notb|ε)+ Φ? [α-ω]".into());
    fuzz("pattern", 2000, samples, |text| {
        let (mut definitions, text) = (Definitions::default(), String::from_utf8_lossy(text));
        let rules: Vec<_> = text.lines().filter_map(|line| definitions.read(line).ok()).map(|(_, rule)| rule).collect();
        _ = Nfa::new(&rules).and_then(|nfa| Subsets::new(&nfa)).map(|subsets| subsets.dfa.minimal());
    });
}

#[test]
fn grammars() {
    let samples = [
        "E -> E + T | T\nT -> T * F | F\nF -> ( E ) | id",
        "S → A a | b\nA → A c | S d | ε",
        "S -> S S | S | a",
        "e = t { \"+\" t } .\nt = [ \"-\" ] ( \"x\" | \"(\" e \")\" ) .",
    ];
    fuzz("grammar", 500, samples.map(Vec::from).into(), |text| {
        let Ok(grammar) = Grammar::read(&String::from_utf8_lossy(text)) else { return };
        Analysis::new(&grammar).conflicts();
        _ = (grammar.class(), grammar.left_factored(), grammar.without_left_recursion());
        _ = grammar.parse(&(0..grammar.terminals.len().min(5)).map(|terminal| vec![terminal]).collect::<Vec<_>>());
    });
}
