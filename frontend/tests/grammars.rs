//! The grammar tools, against the textbook's results and against brute force.

use std::collections::BTreeSet;

use kpa_frontend::grammar::{Analysis, Class, Grammar, Order, Parse, Symbol, TooLarge};

const EXPRESSIONS: &str = "E -> E + T | T\nT → T * F\n  | F\nF ::= ( E ) | id";

fn read(text: &str) -> Grammar {
    Grammar::read(text).unwrap()
}

fn parse(grammar: &Grammar, sentence: &str) -> Result<Parse, TooLarge> {
    grammar.parse(&grammar.split(sentence).unwrap().into_iter().map(|it| vec![it]).collect::<Vec<_>>())
}

/// The sentences of at most four terminals, found without a parser.
fn short_sentences(grammar: &Grammar) -> BTreeSet<Vec<usize>> {
    let mut languages = vec![BTreeSet::<Vec<usize>>::new(); grammar.rules.len()];
    loop {
        let before = languages.clone();
        for (left, alternative) in grammar.productions() {
            languages[left].extend(alternative.iter().fold(BTreeSet::from([vec![]]), |starts, symbol| {
                let ends = match *symbol {
                    Symbol::Terminal(terminal) => &BTreeSet::from([vec![terminal]]),
                    Symbol::Nonterminal(inner) => &before[inner],
                };
                let joined = starts.iter().flat_map(|start| ends.iter().map(|end| [&start[..], end].concat()));
                joined.filter(|sentence| sentence.len() <= 4).collect()
            }));
        }
        if languages == before {
            return languages.remove(0);
        }
    }
}

fn random_grammar(random: &mut fastrand::Rng) -> Grammar {
    let mut text = String::from("S -> a b\n");
    for left in ["S", "A", "B"].into_iter().cycle().take(random.usize(3..9)) {
        let right: Vec<&str> =
            (0..random.usize(..4)).filter_map(|_| random.choice(["S", "A", "B", "a", "b"])).collect();
        text += &format!("{left} -> {}\n", right.join(" "));
    }
    read(&text)
}

#[test]
fn rewritten_grammars_have_the_same_short_sentences() {
    let mut random = fastrand::Rng::with_seed(9);
    for _ in 0..150 {
        let grammar = random_grammar(&mut random);
        let (sentences, unrolled) = (short_sentences(&grammar), grammar.without_left_recursion().unwrap());
        assert!(unrolled.left_recursive().is_empty(), "{grammar}");
        assert_eq!(short_sentences(&unrolled), sentences, "{grammar}");
        assert_eq!(short_sentences(&grammar.left_factored()), sentences, "{grammar}");
        assert_eq!(read(&unrolled.to_string()).to_string(), unrolled.to_string());
    }
}

#[test]
fn the_parser_accepts_exactly_the_sentences_and_derives_them() {
    let mut random = fastrand::Rng::with_seed(10);
    for _ in 0..150 {
        let grammar = random_grammar(&mut random);
        let sentences = short_sentences(&grammar);
        for bits in 1..32usize {
            let sentence: Vec<usize> = (0..bits.ilog2()).map(|at| bits >> at & 1).collect();
            let tree = match grammar.parse(&sentence.iter().map(|&it| vec![it]).collect::<Vec<_>>()).unwrap() {
                Parse::Rejected(_) => None,
                Parse::Unique(tree) => Some(tree),
                Parse::Ambiguous(first, second) => Some(second).inspect(|second| assert_ne!(first, *second)),
            };
            let derived = tree.and_then(|tree| tree.derivation(Order::Rightmost).last());
            let expected = sentences.get(&sentence).map(|it| it.iter().copied().map(Symbol::Terminal).collect());
            assert_eq!(derived, expected, "{grammar}");
        }
    }
}

#[test]
fn the_textbook_grammar_becomes_ll1() {
    let grammar = read(EXPRESSIONS);
    assert_eq!(Analysis::new(&grammar).conflicts().len(), 4);
    let rewritten = grammar.without_left_recursion().unwrap();
    assert_eq!(rewritten.to_string(), "E -> T E'\nT -> F T'\nF -> ( E ) | id\nE' -> + T E' | ε\nT' -> * F T' | ε\n");
    let analysis = Analysis::new(&rewritten);
    let follow_of_f: Vec<_> =
        analysis.follow[2].ones().map(|it| rewritten.terminals.get_index(it).map_or("$", |it| it)).collect();
    assert_eq!((follow_of_f, analysis.conflicts()), (vec!["+", "*", ")", "$"], vec![]));
}

#[test]
fn blanks_may_be_left_out() {
    assert_eq!(read("E->E+T|T\nT->T*F|F\nF->(E)|id"), read(EXPRESSIONS));
    assert_eq!(read("S -> aSb | ab | ε").to_string(), "S -> a S b | a b | ε\n");
    assert_eq!(read("<a list> ::= <a list>,x | '|'").to_string(), "<a list> -> <a list> , x | \"|\"\n");
    assert_eq!(read("S -> aS | b").class(), Class::RightLinear);
}

#[test]
fn endless_and_exponential_ambiguity_get_an_answer() {
    assert!(matches!(parse(&read(EXPRESSIONS), "id+id*id"), Ok(Parse::Unique(_))));
    assert_eq!(parse(&read(EXPRESSIONS), "id + * id"), Ok(Parse::Rejected(2)));
    assert!(matches!(parse(&read("A -> B | x\nB -> A"), "x"), Ok(Parse::Ambiguous(..))));
    assert!(matches!(parse(&read("S -> S S | a"), &"a".repeat(60)), Ok(Parse::Ambiguous(..))));
    let doubling: String = (0..40).map(|level| format!("n{level} -> n{0} n{0}\n", level + 1)).collect();
    assert_eq!(parse(&read(&(doubling + "n40 -> ε")), ""), Err(TooLarge));
}

#[test]
fn the_notations_of_books_and_slides_mean_the_same() {
    let nested = [
        "S → aSb ∣ 𝜀",
        "S => aSb | ∈",
        "S –> “a” S ‘b’ | \"\"",
        "S = aSb | ε",
        "S : 'a' S 'b' | ;",
        "S ::= \"a\" S \"b\" | ε .",
        "S -> a S b |\n  ε",
        "S -> a S b   # nested\n  -> ε\t// empty",
    ];
    for text in nested {
        assert_eq!(read(text).to_string(), "S -> a S b | ε\n", "{text}");
    }
    let others = [
        ("<e> ::= <t> { \"+\" <t> }", "<e> -> <t> <e>_1\n<e>_1 -> + <t> <e>_1 | ε\n"),
        ("a-b = [ c ]\nc = 'x'", "a-b -> a-b_1\nc -> x\na-b_1 -> c | ε\n"),
        ("E = x E'\nE' = + x E' | ε", "E -> x E'\nE' -> + x E' | ε\n"),
        ("S -> aA\nA -> bc | id", "S -> a A\nA -> b c | id\n"),
        ("E -> E || E | E -> E | a # a | '\"'", "E -> E || E | E -> E | a # a | '\"'\n"),
    ];
    for (text, expected) in others {
        assert_eq!(read(text).to_string(), expected);
        assert_eq!(read(expected).to_string(), expected);
    }
    assert_eq!(read("S -> 'end if' | E − E").split("end if E - E"), Ok(vec![0, 1, 2, 1]));
}

#[test]
fn what_would_be_misread_is_refused() {
    let cases = [
        ("S -> aSB | ab\nbB -> bb", "not context-free"),
        ("S -> AB, A -> a", "a line of its own"),
        ("Rules:\nS -> a", "expected a rule"),
        ("e = t+ .", "`+` means nothing here"),
    ];
    for (text, message) in cases {
        assert!(Grammar::read(text).unwrap_err().message.contains(message), "{text}");
    }
}
