//! Earley's parser, which takes any context-free grammar.
//!
//! The chart is a graph of all the trees at once. Each node keeps only the first two ways in which it was made, which
//! is enough to tell an ambiguous sentence and to show two of its trees, be there infinitely many.

use rustc_hash::FxHashMap;

use super::{Grammar, SIZE_LIMIT, Symbol, TooLarge, Tree};

const STEP_LIMIT: usize = 2_000_000;

#[derive(Debug, PartialEq, Eq)]
pub enum Parse {
    /// No sentence goes on as the input does at this position, which may be its end.
    Rejected(usize),
    Unique(Tree),
    Ambiguous(Tree, Tree),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    /// The first `dot` symbols of an alternative.
    Item {
        left: usize,
        alternative: usize,
        dot: usize,
    },
    Whole(Symbol),
}

/// The label derives the input from `start` to where the node was made.
struct Node {
    label: Label,
    start: usize,
    ways: Vec<Way>,
}

/// The nodes that a node joins. Those of a first way are older than the node, so first ways never lead in a circle.
type Way = [Option<usize>; 2];

struct Chart<'a> {
    grammar: &'a Grammar,
    nodes: Vec<Node>,
    /// The nodes that end at the current position.
    current: FxHashMap<(Label, usize), usize>,
    /// The items that need a symbol at a position.
    waiting: FxHashMap<(Symbol, usize), Vec<usize>>,
    /// How many nodes have been combined with the older ones.
    done: usize,
    steps: usize,
}

impl Grammar {
    /// Each element of `input` lists the terminals that the token there can be.
    pub fn parse(&self, input: &[Vec<usize>]) -> Result<Parse, TooLarge> {
        let (chart, root) = Chart::fill(self, input)?;
        let root = match root {
            Ok(root) => root,
            Err(position) => return Ok(Parse::Rejected(position)),
        };
        let mut first = Walk { chart: &chart, may_branch: false, met_choice: false, size: 0 };
        let tree = first.trees(root)?.remove(0);
        if !first.met_choice {
            return Ok(Parse::Unique(tree));
        }
        Ok(Parse::Ambiguous(tree, Walk { may_branch: true, size: 0, ..first }.trees(root)?.remove(0)))
    }

    /// The position at which [`Grammar::parse`] would reject the input, found without making a tree.
    pub fn rejects(&self, input: &[Vec<usize>]) -> Result<Option<usize>, TooLarge> {
        Ok(Chart::fill(self, input)?.1.err())
    }
}

impl<'a> Chart<'a> {
    /// Also gives the node of the whole sentence, or the position at which the input went wrong.
    fn fill(grammar: &'a Grammar, input: &[Vec<usize>]) -> Result<(Self, Result<usize, usize>), TooLarge> {
        let (current, waiting) = Default::default();
        let mut chart = Chart { grammar, nodes: Vec::new(), current, waiting, done: 0, steps: 0 };
        chart.predict(0, 0);
        chart.close(0)?;
        for (position, terminals) in input.iter().enumerate() {
            let symbols = || terminals.iter().map(|&terminal| Symbol::Terminal(terminal));
            if !symbols().any(|symbol| chart.waiting.contains_key(&(symbol, position))) {
                return Ok((chart, Err(position)));
            }
            chart.current.clear();
            symbols().for_each(|symbol| chart.add(Label::Whole(symbol), position, [None, None]));
            chart.close(position + 1)?;
        }
        let root = chart.current.get(&(Label::Whole(Symbol::Nonterminal(0)), 0)).copied();
        Ok((chart, root.ok_or(input.len())))
    }

    fn add(&mut self, label: Label, start: usize, way: Way) {
        self.steps += 1;
        let node = *self.current.entry((label, start)).or_insert_with(|| {
            self.nodes.push(Node { label, start, ways: Vec::new() });
            self.nodes.len() - 1
        });
        let ways = &mut self.nodes[node].ways;
        if ways.len() < 2 && !ways.contains(&way) {
            ways.push(way);
        }
    }

    fn predict(&mut self, left: usize, position: usize) {
        for alternative in 0..self.grammar.rules[left].len() {
            self.add(Label::Item { left, alternative, dot: 0 }, position, [None, None]);
        }
    }

    fn advance(&mut self, item: usize, over: usize) {
        if let Node { label: Label::Item { left, alternative, dot }, start, .. } = self.nodes[item] {
            self.add(Label::Item { left, alternative, dot: dot + 1 }, start, [Some(item), Some(over)]);
        }
    }

    /// Makes every node that ends at `position`.
    fn close(&mut self, position: usize) -> Result<(), TooLarge> {
        while let Some(&Node { label, start, .. }) = self.nodes.get(self.done) {
            let node = self.done;
            self.done += 1;
            match label {
                Label::Whole(symbol) => {
                    let items = self.waiting.get(&(symbol, start)).cloned().unwrap_or_default();
                    items.into_iter().for_each(|item| self.advance(item, node));
                }
                Label::Item { left, alternative, dot } => match self.grammar.rules[left][alternative].get(dot) {
                    Some(&symbol) => self.wait(node, symbol, position),
                    None => self.add(Label::Whole(Symbol::Nonterminal(left)), start, [Some(node), None]),
                },
            }
            if self.steps > STEP_LIMIT {
                return Err(TooLarge);
            }
        }
        Ok(())
    }

    fn wait(&mut self, item: usize, symbol: Symbol, position: usize) {
        let items = self.waiting.entry((symbol, position)).or_default();
        items.push(item);
        if let (1, Symbol::Nonterminal(left)) = (items.len(), symbol) {
            self.predict(left, position);
        }
        if let Some(&empty) = self.current.get(&(Label::Whole(symbol), position)) {
            self.advance(item, empty);
        }
    }
}

/// Reads one tree out of the chart.
struct Walk<'a> {
    chart: &'a Chart<'a>,
    /// Whether to take the second way of the next node that has two.
    may_branch: bool,
    met_choice: bool,
    size: usize,
}

impl Walk<'_> {
    /// One tree for a whole symbol, and one for each symbol before the dot of an item.
    fn trees(&mut self, node: usize) -> Result<Vec<Tree>, TooLarge> {
        let Node { label, ways, .. } = &self.chart.nodes[node];
        self.met_choice |= ways.len() > 1;
        let way = ways[usize::from(ways.len() > 1 && std::mem::take(&mut self.may_branch))];
        self.size += usize::from(matches!(label, Label::Whole(_)));
        if self.size > SIZE_LIMIT {
            return Err(TooLarge);
        }
        let mut children = Vec::new();
        for part in way.into_iter().flatten() {
            children.extend(self.trees(part)?);
        }
        Ok(if let Label::Whole(symbol) = *label { vec![Tree { symbol, children }] } else { children })
    }
}
