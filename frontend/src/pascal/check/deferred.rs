//! Library routines that the parser has passed over. Each is parsed and declared, as if at its own place, when its name
//! is first looked up; the body of a method, when that is first needed.

use std::mem;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Checker;
use super::environment::Origin;
use crate::names::{Identifier, Name};
use crate::pascal::parser;
use crate::source::Span;

pub(super) type Deferred = IndexMap<Name, SmallVec<[DeferredRoutine; 2]>, FxBuildHasher>;

pub(super) struct DeferredRoutine {
    span: Span,
    /// Its horizon is the number that has been kept for the routine among its unit's declarations.
    origin: Origin,
    is_interface: bool,
}

impl Checker<'_> {
    pub(super) fn defer_routine(&mut self, name: Identifier, span: Span) {
        let routine = DeferredRoutine { span, origin: self.origin(), is_interface: self.environment.is_interface };
        self.next_placement();
        self.deferred.entry(name.name).or_default().push(routine);
        // A heading that is in use must not be left without its body's directives.
        if !self.declared_here(name.name).is_empty() {
            self.declare_deferred(name.name);
        }
    }

    pub(super) fn declare_deferred(&mut self, name: Name) {
        for DeferredRoutine { span, origin, is_interface } in self.deferred.swap_remove(&name).into_iter().flatten() {
            let syntax = parser::parse_routine(&mut self.compilation, span, is_interface).into();
            let count = mem::replace(&mut self.units[origin.unit].declaration_count, origin.horizon);
            self.at_origin(Origin { horizon: origin.horizon + 1, ..origin }, None, |it| {
                it.environment.is_interface = is_interface;
                it.routine_declaration(&syntax);
            });
            self.units[origin.unit].declaration_count = count;
        }
    }

    /// Makes every routine of the library's units known.
    pub fn declare_all_deferred(&mut self) {
        while let Some((&name, _)) = self.deferred.last() {
            self.declare_deferred(name);
        }
    }
}
