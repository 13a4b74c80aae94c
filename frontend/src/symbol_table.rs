//! The imperative symbol table of both languages.
//!
//! It is an array of buckets, each a chain with the newest binding in front. The bindings lie in the order in which they
//! were made, so their array is also the undo log that leaving a scope pops.

use crate::names::{Identifier, Name};

#[derive(Clone, Debug)]
pub struct Binding<T> {
    pub name: Name,
    pub value: T,
    /// How many scopes were open when the binding was made.
    pub depth: u32,
    /// The next older binding in the same bucket.
    next: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct SymbolTable<T> {
    /// The head of each chain. The length is a power of two.
    buckets: Vec<Option<u32>>,
    log: Vec<Binding<T>>,
    /// The length of the log when each open scope began.
    scope_starts: Vec<usize>,
}

/// What has just happened to a name, for a reader who watches the table.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: Identifier,
    /// What the name was bound to, such as "a variable"; `None` when its scope was left.
    pub bound_to: Option<&'static str>,
    /// Of the name's scope.
    pub depth: u32,
    pub bucket: usize,
    pub bucket_count: usize,
    /// The front of the bucket's chain afterwards: each name, with the depth of its scope.
    pub chain: Vec<(Name, u32)>,
}

impl Step {
    /// The most bindings of a chain that a step keeps.
    pub const CHAIN_LIMIT: usize = 8;
}

impl<T> Default for SymbolTable<T> {
    fn default() -> Self {
        SymbolTable { buckets: vec![None; 256], log: Vec::new(), scope_starts: Vec::new() }
    }
}

impl<T> SymbolTable<T> {
    /// How many scopes are open.
    pub fn depth(&self) -> u32 {
        self.scope_starts.len() as u32
    }

    pub fn enter_scope(&mut self) {
        self.scope_starts.push(self.log.len());
    }

    /// Undoes every binding of the innermost scope.
    pub fn leave_scope(&mut self) {
        let start = self.scope_starts.pop().expect("a scope is open");
        let mask = self.buckets.len() - 1;
        for binding in self.log.drain(start..).rev() {
            self.buckets[binding.name.index() & mask] = binding.next;
        }
    }

    /// Binds `name` in the innermost scope, in front of any binding that it has.
    pub fn insert(&mut self, name: Name, value: T) {
        self.log.push(Binding { name, value, depth: self.depth(), next: None });
        let mut first_unlinked = self.log.len() - 1;
        if self.log.len() > self.buckets.len() {
            self.buckets = vec![None; self.buckets.len() * 4];
            first_unlinked = 0;
        }
        for index in first_unlinked..self.log.len() {
            let bucket = self.bucket_of(self.log[index].name);
            self.log[index].next = self.buckets[bucket].replace(index as u32);
        }
    }

    /// The newest binding of `name`.
    pub fn lookup(&self, name: Name) -> Option<&Binding<T>> {
        self.lookup_all(name).next()
    }

    /// The newest binding of `name`, if the innermost scope made it.
    pub fn lookup_local(&self, name: Name) -> Option<&Binding<T>> {
        self.lookup(name).filter(|binding| binding.depth == self.depth())
    }

    /// Every binding of `name`, shadowed or not, newest first.
    pub fn lookup_all(&self, name: Name) -> impl Iterator<Item = &Binding<T>> {
        self.chain(self.bucket_of(name)).filter(move |binding| binding.name == name)
    }

    /// The bindings that nothing shadows, newest first.
    pub fn visible(&self) -> impl Iterator<Item = &Binding<T>> {
        let is_newest = |binding: &&Binding<T>| self.lookup(binding.name).is_some_and(|it| std::ptr::eq(it, *binding));
        self.log.iter().rev().filter(is_newest)
    }

    /// The bindings of the innermost scope, oldest first.
    pub fn innermost_scope(&self) -> &[Binding<T>] {
        &self.log[self.scope_starts.last().copied().unwrap_or(0)..]
    }

    /// Describes the binding of `name` that was just made or, without `bound_to`, just undone.
    pub fn step(&self, name: Identifier, bound_to: Option<&'static str>) -> Step {
        let (bucket, depth) = (self.bucket_of(name.name), self.depth() + u32::from(bound_to.is_none()));
        let chain = self.chain(bucket).take(Step::CHAIN_LIMIT).map(|binding| (binding.name, binding.depth)).collect();
        Step { name, bound_to, depth, bucket, bucket_count: self.buckets.len(), chain }
    }

    /// Names are dense numbers, so their low bits are as good a hash as any.
    fn bucket_of(&self, name: Name) -> usize {
        name.index() & (self.buckets.len() - 1)
    }

    /// The bindings in one bucket, newest first.
    fn chain(&self, bucket: usize) -> impl Iterator<Item = &Binding<T>> {
        let binding = |index: Option<u32>| index.map(|index| &self.log[index as usize]);
        std::iter::successors(binding(self.buckets[bucket]), move |previous| binding(previous.next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::Names;

    #[test]
    fn leaving_a_scope_uncovers_what_it_shadowed_even_after_growth() {
        let (mut names, mut table) = (Names::default(), SymbolTable::default());
        let x = names.intern("x");
        table.insert(x, 1);
        table.enter_scope();
        table.insert(x, 2);
        for number in 0..2000 {
            table.insert(names.intern(&format!("n{number}")), number);
        }
        assert_eq!(table.lookup_all(x).map(|it| (it.value, it.depth)).collect::<Vec<_>>(), [(2, 1), (1, 0)]);
        assert_eq!(table.visible().count(), 2001);
        table.leave_scope();
        assert_eq!(table.lookup_local(x).map(|it| it.value), Some(1));
        assert!(table.lookup(names.intern("n7")).is_none());
    }
}
