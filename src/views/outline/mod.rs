//! One shape for the trees of both languages, so that each way of showing a tree is written once.

mod fun;
mod pascal_declarations;
mod pascal_statements;
mod pascal_typed;

use kpa_frontend::source::Span;
use serde_json::Value;

pub use fun::{fun_derivations, fun_tree};
pub use pascal_declarations::pascal_syntax;
pub use pascal_typed::{pascal_derivations, pascal_typed};

use super::Choice;

/// Deeper levels are not indented further, or a long chain would take space quadratic in its length.
const DEEPEST_INDENT: usize = 40;

#[derive(Clone, Default)]
pub struct Node {
    /// What it is to its parent, if that needs saying.
    pub role: &'static str,
    pub kind: String,
    /// A name, an operator or a value.
    pub detail: String,
    pub span: Span,
    pub is_routine: bool,
    pub children: Vec<Node>,
    /// What the checker has found out, and what the code generator needs.
    pub semantic: Vec<(&'static str, Value)>,
    pub code: Vec<(&'static str, Value)>,
}

impl Node {
    pub fn new(kind: impl Into<String>, span: Span) -> Node {
        Node { kind: kind.into(), span, ..Node::default() }
    }

    fn routine(kind: impl Into<String>, name: impl Into<String>, span: Span) -> Node {
        Node { is_routine: true, ..Node::new(kind, span).detail(name) }
    }

    fn detail(self, detail: impl Into<String>) -> Node {
        Node { detail: detail.into(), ..self }
    }

    pub fn with(mut self, role: &'static str, children: impl IntoIterator<Item = Node>) -> Node {
        self.children.extend(children.into_iter().map(|child| Node { role, ..child }));
        self
    }

    fn semantic(mut self, name: &'static str, value: impl Into<Value>) -> Node {
        self.semantic.push((name, value.into()));
        self
    }

    fn code(mut self, name: &'static str, value: impl Into<Value>) -> Node {
        self.code.push((name, value.into()));
        self
    }

    /// The whole tree, or the routines in it that have the chosen name.
    pub fn chosen(&self, choice: Choice) -> Vec<&Node> {
        match choice {
            Choice::Named(_) if !self.is_routine || !choice.includes(&self.detail, false) => {
                self.children.iter().flat_map(|child| child.chosen(choice)).collect()
            }
            _ => vec![self],
        }
    }

    /// A line for each node, joined to its parent's by rules.
    pub fn drawn(&self) -> Vec<(String, Span)> {
        let mut lines = Vec::new();
        self.draw(&mut Vec::new(), &mut lines);
        lines
    }

    /// `goes_on` says, for each level down to this node's, whether the node there has a later sibling.
    fn draw(&self, goes_on: &mut Vec<bool>, lines: &mut Vec<(String, Span)>) {
        let mut text = String::new();
        if let Some((&has_sibling, outer)) = goes_on.split_last() {
            text.extend(outer.iter().take(DEEPEST_INDENT).map(|&goes_on| if goes_on { "│ " } else { "  " }));
            text += if has_sibling { "├ " } else { "└ " };
        }
        let separator = if self.role.is_empty() { "" } else { ": " };
        text += format!("{}{separator}{} {}", self.role, self.kind, self.detail).trim_end();
        lines.push((text, self.span));
        for (index, child) in self.children.iter().enumerate() {
            goes_on.push(index + 1 < self.children.len());
            child.draw(goes_on, lines);
            goes_on.pop();
        }
    }
}

/// `DynamicArray(...)` becomes `dynamic array`. Only for values that are small to print.
fn variant_name(value: impl std::fmt::Debug) -> String {
    let text = format!("{value:?}");
    let letters = text.chars().take_while(char::is_ascii_alphabetic);
    let spaced = letters.flat_map(|it| it.is_uppercase().then_some(' ').into_iter().chain([it.to_ascii_lowercase()]));
    spaced.skip(1).collect()
}
