//! Makes up sentences of a grammar.

use super::{Alternative, Grammar, SIZE_LIMIT, Symbol};

impl Grammar {
    /// An endless supply of sentences, as terminals, or none if the language is empty. `choose(n)` picks a number below
    /// `n`. Below `depth` levels of a tree, only the alternatives that end it soonest are taken. A sentence whose tree
    /// would exceed [`SIZE_LIMIT`] comes as `None`.
    pub fn sentences(
        &self,
        depth: usize,
        mut choose: impl FnMut(usize) -> usize,
    ) -> impl Iterator<Item = Option<Vec<usize>>> {
        let heights = self.heights(true);
        let is_empty = heights[0].is_none();
        let sentence = move || {
            let height = |alternative: &Alternative| {
                alternative
                    .iter()
                    .filter_map(|it| it.nonterminal())
                    .try_fold(1, |most, it| Some(most.max(heights[it]? + 1)))
            };
            let (mut sentence, mut pending) = (Vec::new(), vec![(Symbol::Nonterminal(0), 0)]);
            for _ in 0..SIZE_LIMIT {
                match pending.pop() {
                    None => return Some(sentence),
                    Some((Symbol::Terminal(terminal), _)) => sentence.push(terminal),
                    Some((Symbol::Nonterminal(left), level)) => {
                        let is_open = |it: &&Alternative| {
                            if level < depth { height(it).is_some() } else { height(it) == heights[left] }
                        };
                        let open: Vec<&Alternative> = self.rules[left].iter().filter(is_open).collect();
                        pending.extend(open[choose(open.len())].iter().rev().map(|&symbol| (symbol, level + 1)));
                    }
                }
            }
            None
        };
        std::iter::repeat_with(sentence).take_while(move |_| !is_empty)
    }
}
