//! A scanner's tables: made by a build script from a file of patterns, and run over bytes.

use crate::{Definitions, Nfa, Subsets};

/// A minimal DFA over bytes that recognises tokens of the kinds `K`. State 0 is dead and state 1 is the start.
pub struct Tables<K, const STATES: usize> {
    pub next: [[u8; 256]; STATES],
    pub accepts: [Option<K>; STATES],
}

impl<K: Copy, const STATES: usize> Tables<K, STATES> {
    /// The kind and length of the longest token that `text` starts with.
    #[inline]
    pub fn longest_match(&self, text: &[u8]) -> Option<(K, usize)> {
        let (mut state, mut length, mut longest) = (1, 0, None);
        while let Some(&byte) = text.get(length) {
            state = self.next[state][byte as usize] as usize;
            if state == 0 {
                break;
            }
            // While the state stays the same, no look-up has to wait for the one before it.
            let row = &self.next[state];
            length += 1 + text[length + 1..].iter().take_while(|&&byte| row[byte as usize] as usize == state).count();
            longest = self.accepts[state].map(|kind| (kind, length)).or(longest);
        }
        longest
    }
}

/// The Rust source of `static TABLES: Tables<Kind, _>` for a file of definitions, one to a line.
///
/// A name that starts with a capital is a token, and a variant of `Kind`. A line that starts with `#` is a comment.
pub fn generate_tables(specification: &str) -> Result<String, String> {
    let mut definitions = Definitions::over('\0'..='\u{ff}');
    let (mut kinds, mut rules) = (Vec::new(), Vec::new());
    for line in specification.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, regex) = definitions.read(line).map_err(|error| format!("{line}: {error}"))?;
        if let Some(kind) = name.filter(|name| name.starts_with(char::is_uppercase)) {
            kinds.push(kind);
            rules.push(regex);
        }
    }
    let subsets = Nfa::new(&rules).and_then(|nfa| Subsets::new(&nfa)).map_err(|error| format!("{error:?}"))?;
    let (dfa, _) = subsets.dfa.minimal();
    let (mut next, mut accepts) = (String::new(), String::new());
    for (number, state) in dfa.states.iter().enumerate() {
        let row: Vec<usize> = (0..=u8::MAX).map(|byte| dfa.step(number, byte.into()).map_or(0, |it| it + 1)).collect();
        next += &format!(",\n{row:?}");
        accepts += &state.accepts.map_or(", None".to_owned(), |rule| format!(", Some(Kind::{})", kinds[rule]));
    }
    let (path, count) = ("kpa_automata::Tables", dfa.states.len() + 1);
    Ok(format!("static TABLES: {path}<Kind, {count}> = {path} {{ next: [[0; 256]{next}], accepts: [None{accepts}] }};"))
}
