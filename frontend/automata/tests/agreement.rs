//! Holds the automata to the `regex` crate and to the textbook.

use kpa_automata::{Definitions, Dfa, Nfa, Subsets, TooManyStates};

fn nfa(pattern: &str) -> Nfa<char> {
    let mut definitions = Definitions::default();
    let last = pattern.lines().map(|line| definitions.read(line).unwrap().1).reduce(|_, later| later);
    Nfa::new(&[last.unwrap()]).unwrap()
}

fn minimal(pattern: &str) -> Dfa<char> {
    Subsets::new(&nfa(pattern)).unwrap().dfa.minimal().0
}

fn random_pattern(random: &mut fastrand::Rng, depth: u32) -> String {
    let form = if depth == 0 { 0 } else { random.u8(..8) };
    let mut operand = || random_pattern(random, depth - 1);
    match form {
        0 => random.choice(["a", "b", "ж", "a", "b", "[a-b]", "ε", "Φ"]).unwrap().to_owned(),
        1..=3 => operand() + &operand(),
        4 | 5 => format!("({}|{})", operand(), operand()),
        _ => format!("({}){}", operand(), random.choice(['*', '+', '?']).unwrap()),
    }
}

#[test]
fn all_three_automata_agree_with_the_regex_crate() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let pattern = random_pattern(&mut random, 4);
        let oracle = regex::Regex::new(&format!("^{}$", pattern.replace('ε', "()").replace('Φ', "[a&&b]"))).unwrap();
        let nfa = nfa(&pattern);
        let dfa = Subsets::new(&nfa).unwrap().dfa;
        let minimal = dfa.minimal().0;
        assert_eq!(minimal.minimal().0, minimal, "{pattern}");
        for length in (0..60).map(|trial| trial % 7) {
            let text: String = (0..length).filter_map(|_| random.choice(['a', 'b', 'ж'])).collect();
            let answers = [nfa.matches(text.chars()), dfa.matches(text.chars()), minimal.matches(text.chars())];
            assert_eq!(answers, [oracle.is_match(&text).then_some(0); 3], "{pattern} on {text}");
        }
    }
}

#[test]
fn the_textbook_example_has_the_textbook_states() {
    let nfa = nfa("(a|b)*abb");
    let subsets = Subsets::new(&nfa).unwrap();
    assert_eq!(nfa.states.len(), 11);
    assert_eq!(subsets.sets[0].ones().collect::<Vec<_>>(), [0, 1, 2, 4, 7]);
    assert_eq!(subsets.dfa.minimal().1, [vec![0, 2], vec![1], vec![3], vec![4]]);
}

#[test]
fn equal_languages_have_the_same_minimal_automaton() {
    assert_eq!(minimal("notb = (a|c)*\nnotb b notb"), minimal("(a*c*)*b[ac]*"));
    assert_eq!(minimal("a|bΦ").states.len(), 2);
    assert_eq!(minimal("aΦ").states.len(), 1);
}

#[test]
fn an_exploding_automaton_is_refused() {
    assert_eq!(Subsets::new(&nfa(&format!("(a|b)*a{}", "(a|b)".repeat(40)))).err(), Some(TooManyStates));
}

#[test]
fn bad_patterns_are_explained() {
    let deep = "(".repeat(1000);
    for (pattern, message) in [("(a", "`)` is missing"), ("a|", "operand"), ("*", "repeat"), (&deep, "nested")] {
        assert!(Definitions::default().read(pattern).unwrap_err().message.contains(message), "{pattern}");
    }
}
