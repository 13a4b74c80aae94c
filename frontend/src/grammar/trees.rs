//! Parse trees, and the derivations that they stand for.

use super::Symbol;

/// A nonterminal without children has been replaced by ε.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    pub symbol: Symbol,
    pub children: Vec<Tree>,
}

/// Which nonterminal each step of a derivation replaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Leftmost,
    Rightmost,
}

impl Tree {
    /// The sentential forms, from the start symbol to the sentence.
    pub fn derivation(&self, order: Order) -> impl Iterator<Item = Vec<Symbol>> {
        let forms = std::iter::successors(Some(vec![self]), move |form| {
            let is_nonterminal = |tree: &&Tree| tree.symbol.nonterminal().is_some();
            let at = match order {
                Order::Leftmost => form.iter().position(is_nonterminal),
                Order::Rightmost => form.iter().rposition(is_nonterminal),
            }?;
            Some(form[..at].iter().copied().chain(&form[at].children).chain(form[at + 1..].iter().copied()).collect())
        });
        forms.map(|form| form.iter().map(|tree| tree.symbol).collect())
    }
}
