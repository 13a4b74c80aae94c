//! Labels and `goto`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::*;

/// Where a routine's labels and jumps stand. Regions are numbered as they open, so those inside one follow it.
#[derive(Default)]
pub(in super::super) struct Jumps {
    /// For each statement sequence: the number of the first region after it.
    region_ends: Vec<usize>,
    current: Position,
    labels: FxHashMap<LabelId, (Position, Span)>,
    /// A jump from a nested routine counts as standing in the outermost sequence.
    gotos: Vec<(LabelId, Option<Position>, Span)>,
}

#[derive(Clone, Copy, Default)]
struct Position {
    region: usize,
    /// The innermost region that is a part of a `try`.
    guard: usize,
}

impl Jumps {
    fn contains(&self, outer: usize, inner: usize) -> bool {
        (outer..self.region_ends[outer]).contains(&inner)
    }
}

impl Checker<'_> {
    pub(super) fn in_sequence<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let jumps = &mut self.frame().jumps;
        let region = jumps.region_ends.len();
        jumps.region_ends.push(region);
        let outer = std::mem::replace(&mut jumps.current.region, region);
        let result = check(self);
        let jumps = &mut self.frame().jumps;
        jumps.region_ends[region] = jumps.region_ends.len();
        jumps.current.region = outer;
        result
    }

    /// Checks a part of a `try`, which no `goto` may enter.
    pub(super) fn guarded<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let jumps = &mut self.frame().jumps;
        let outer = std::mem::replace(&mut jumps.current.guard, jumps.region_ends.len());
        let result = check(self);
        self.frame().jumps.current.guard = outer;
        result
    }

    fn find_label(&mut self, name: Identifier) -> Option<LabelId> {
        match self.lookup(name).map(|found| found.symbol) {
            Some(Symbol::Label(label)) => return Some(label),
            Some(Symbol::Error) => {}
            _ => {
                let name_text = self.quote(name.span);
                self.error(name.span, format!("the label `{name_text}` is not declared"))
                    .hint(format!("add `label {name_text};` to the declarations"));
            }
        }
        None
    }

    pub(super) fn set_label(&mut self, name: Identifier) -> Option<Statement> {
        let (label, span) = (self.find_label(name)?, name.span);
        if Some(self.program.labels[label].owner) != self.current_routine() {
            self.error(span, "a label must be set in the block that declares it");
            return None;
        }
        let jumps = &mut self.frame().jumps;
        if let Some((_, first)) = jumps.labels.insert(label, (jumps.current, span)) {
            self.error(span, "this label is set twice").label(first, "first here");
        }
        Some(Statement::new(StatementKind::Label(label), span))
    }

    pub(super) fn goto(&mut self, name: Identifier) -> Option<Statement> {
        let (label, span) = (self.find_label(name)?, name.span);
        let owner = self.program.labels[label].owner;
        let is_local = Some(owner) == self.current_routine();
        if !is_local && !self.has(Feature::NonLocalGoto, span) {
            self.error(span, "`goto` cannot leave a routine in this dialect")
                .hint(format!("use `Exit`, or add `{}`", Feature::NonLocalGoto.enabling_directive()));
            return None;
        }
        if !is_local && !self.is_in_program() && self.flow.frames.first().is_some_and(|it| it.routine == owner) {
            self.error(span, "`goto` cannot lead from a routine to a unit's own statements, which may have ended");
            return None;
        }
        self.program.labels[label].is_non_local_target |= !is_local;
        let jumps = &mut self.flow.frames.iter_mut().find(|frame| frame.routine == owner)?.jumps;
        jumps.gotos.push((label, is_local.then_some(jumps.current), span));
        Some(Statement::new(StatementKind::Goto(label), span))
    }

    /// ISO 7185, 6.8.1.
    pub(in super::super) fn check_jumps(&mut self, jumps: &Jumps, declared: &[LabelId]) {
        for &(label, source, span) in &jumps.gotos {
            let region = source.map(|it| it.region);
            let Some(&(target, place)) = jumps.labels.get(&label) else {
                self.error(
                    span,
                    format!("the label `{}` is not set on any statement", self.program.labels[label].name),
                );
                continue;
            };
            let enters = |outer| !jumps.contains(outer, region.unwrap_or(0));
            if enters(target.guard) {
                self.error(span, "`goto` cannot enter a `try` statement").label(place, "the label is here");
            } else if source.is_some_and(|it| it.guard != target.guard) {
                self.error(span, "`goto` cannot leave a `try` statement").label(place, "the label is here");
            } else if enters(target.region) && (region.is_none() || self.is_pedantic(span)) {
                self.error(span, "`goto` cannot enter a structured statement").label(place, "the label is here");
            }
        }
        let targets: FxHashSet<LabelId> = jumps.gotos.iter().map(|&(label, ..)| label).collect();
        for label in declared {
            let Label { name, span, .. } = self.program.labels[*label].clone();
            if !self.is_pedantic(span) || targets.contains(label) {
                continue;
            }
            if jumps.labels.contains_key(label) {
                self.warning(span, format!("no `goto` leads to the label `{name}`"));
            } else {
                self.error(span, format!("the label `{name}` is declared but not set"));
            }
        }
    }
}
