//! Fusion: one handler for a run of cells, which saves the dispatches between them.
//!
//! A fused handler runs the same steps over the same cells, so only the first cell's handler changes. A jump into
//! the middle of a run still works, and a fault still stops at its own cell.

use std::any::{TypeId, type_name};
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::dispatch::{Flow, Handler, Step, handler};
use super::registers::{Cell, Registers};
use super::steps::{Pass, steps};

/// A step with all its choices made, as a value.
#[derive(Clone, Copy)]
pub struct Form {
    pub handler: Handler,
    id: TypeId,
    pub name: &'static str,
    pub passes: bool,
}

pub fn form<S: Step>() -> Form {
    Form { handler: handler::<S>, id: TypeId::of::<S>(), name: type_name::<S>(), passes: false }
}

pub fn passing_form<S: Step>() -> Form {
    Form { passes: true, ..form::<Pass<S>>() }
}

steps! {
    Then<A: Step, B: Step>(registers) {
        match A::run(registers)? {
            Flow::Onward => {
                registers.skip(1);
                B::run(registers)
            }
            elsewhere => Some(elsewhere),
        }
    }
}

/// The steps of a run, and its handler.
pub type Sequence = (&'static [TypeId], Handler);

macro_rules! chain {
    ($last:ty) => { $last };
    ($first:ty, $($rest:ty),+) => { super::fusion::Then<$first, super::fusion::chain!($($rest),+)> };
}

macro_rules! sequences {
    ($($($step:ty)|+;)*) => {
        pub static SEQUENCES: &[super::fusion::Sequence] = &[$((
            &[$(std::any::TypeId::of::<$step>()),+],
            super::dispatch::handler::<super::fusion::chain!($($step),+)>,
        )),*];
    };
}
pub(super) use {chain, sequences};

/// The sequences by their prefixes. Node 0 is the empty one.
struct Trie {
    children: FxHashMap<(usize, TypeId), usize>,
    handlers: Vec<Option<Handler>>,
}

static TRIE: LazyLock<Trie> = LazyLock::new(|| {
    let sequences = super::sequences::SEQUENCES;
    let children = FxHashMap::with_capacity_and_hasher(2 * sequences.len(), Default::default());
    let mut trie = Trie { children, handlers: vec![None] };
    for &(steps, handler) in sequences {
        let node = steps.iter().fold(0, |node, &step| {
            *trie.children.entry((node, step)).or_insert_with(|| {
                trie.handlers.push(None);
                trie.handlers.len() - 1
            })
        });
        trie.handlers[node] = Some(handler);
    }
    trie
});

/// Gives each cell the handler that leads to the fewest dispatches up to the next place where `ends_run`.
pub fn fuse(cells: &mut [Cell], forms: &[Form], ends_run: impl Fn(usize) -> bool) {
    let trie = &*TRIE;
    let mut dispatches = vec![0_u32; cells.len() + 1];
    for first in (0..cells.len()).rev() {
        let after = |last: usize| if ends_run(last) { 0 } else { dispatches[last + 1] };
        let (mut fewest, mut node) = (after(first), 0);
        for (last, form) in forms.iter().enumerate().skip(first) {
            let Some(&child) = trie.children.get(&(node, form.id)) else { break };
            node = child;
            if let Some(handler) = trie.handlers[node].filter(|_| after(last) <= fewest) {
                (fewest, cells[first].handler) = (after(last), handler);
            }
            if ends_run(last) {
                break;
            }
        }
        dispatches[first] = fewest + 1;
    }
}
