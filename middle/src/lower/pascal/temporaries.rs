//! Memory for the values that an expression makes on its way, and the release of the references among them.

use kpa_frontend::pascal::typed::{TypeId, TypeKind};

use super::Lowering;
use super::managed::Chore;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Place, Tree};

/// Larger scratch slots are used again, to keep frames small. Smaller ones may become temporaries if left alone.
const LARGEST_SINGLE_USE: u64 = 64;

#[derive(Default)]
pub(super) struct Temporaries {
    /// What the statements that are being lowered release at their ends.
    passing: Vec<(Place, TypeId)>,
    /// Temporaries that are released at the routine's exit, or when their code runs again.
    lasting: Vec<(Place, TypeId)>,
    /// The parameters and locals that are released at the exit.
    variables: Vec<(Place, TypeId)>,
    /// Whether what is made now must outlive its statement.
    must_last: bool,
    /// Slots that later statements use again.
    busy: Vec<(Reusable, Place)>,
    free: Vec<(Reusable, Place)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Reusable {
    Bytes(u64),
    Interface,
}

impl Lowering<'_, '_> {
    fn reuse(&mut self, kind: Reusable, make: impl FnOnce(&mut Self) -> Place) -> Place {
        if self.current.temporaries.must_last {
            return make(self);
        }
        let free = &mut self.current.temporaries.free;
        let place = match free.iter().rposition(|&(it, _)| it == kind) {
            Some(index) => free.remove(index).1,
            None => make(self),
        };
        self.current.temporaries.busy.push((kind, place));
        place
    }

    /// Memory that is good until the statement ends.
    pub(super) fn scratch_bytes(&mut self, size: u64) -> Place {
        let make = |this: &mut Self| this.slot(None, size, 8);
        if size <= LARGEST_SINGLE_USE { make(self) } else { self.reuse(Reusable::Bytes(size), make) }
    }

    pub(super) fn scratch(&mut self, ty: TypeId) -> Place {
        let place = self.scratch_bytes(self.ty(ty).size);
        self.define(place, ty);
        place
    }

    /// An empty variable whose references will be released. As in fpc, an interface stays until a later statement needs
    /// its slot or the routine ends.
    pub(super) fn owning_temporary(&mut self, ty: TypeId) -> Place {
        let make_lasting = |this: &mut Self| {
            let place = this.slot(None, this.ty(ty).size, 8);
            this.current.temporaries.lasting.push((place, ty));
            place
        };
        let place = match self.kind(ty) {
            TypeKind::Interface(_) if self.ty(ty).is_managed => self.reuse(Reusable::Interface, make_lasting),
            _ if self.current.temporaries.must_last => make_lasting(self),
            _ => {
                let place = self.slot(None, self.ty(ty).size, 8);
                self.current.temporaries.passing.push((place, ty));
                return place;
            }
        };
        self.finalize(place, ty);
        place
    }

    /// Hands a reference to a temporary.
    pub(super) fn park(&mut self, reference: Atom, ty: TypeId) -> Place {
        let place = self.owning_temporary(ty);
        self.store_word(place, reference);
        place
    }

    /// Lowers something whose address is kept beyond the statement.
    pub(super) fn lasting<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.current.temporaries.must_last, true);
        let result = lower(self);
        self.current.temporaries.must_last = outer;
        result
    }

    /// Lowers code that no jump leaves, and then releases its temporaries.
    pub(super) fn with_temporaries(&mut self, lower: impl FnOnce(&mut Self)) {
        self.value_with_temporaries(|this| {
            lower(this);
            0.into()
        });
    }

    pub(super) fn value_with_temporaries(&mut self, lower: impl FnOnce(&mut Self) -> Tree) -> Tree {
        let temporaries = &self.current.temporaries;
        let (passing, busy) = (temporaries.passing.len(), temporaries.busy.len());
        let start = self.builder.statements.len();
        let mut value = lower(self);
        let temporaries = &mut self.current.temporaries;
        temporaries.free.extend(temporaries.busy.drain(busy..).rev());
        let made = temporaries.passing.split_off(passing);
        if !made.is_empty() {
            value = self.keep(value).into();
            let body = self.builder.statements.split_off(start);
            let release =
                |this: &mut Self| made.iter().for_each(|&(place, ty)| this.do_chore(Chore::Release, place, ty));
            made.iter().for_each(|&(place, ty)| self.start(place, ty));
            self.on_raise(body, release);
            release(self);
        }
        value
    }

    pub(super) fn own_until_exit(&mut self, place: Place, ty: TypeId) {
        if self.needs_care(ty) {
            self.current.temporaries.variables.push((place, ty));
        }
    }

    /// For the entry of a routine whose statements are lowered. Gives all that its exit must dismiss.
    pub(super) fn clear_lasting_temporaries(&mut self) -> Vec<(Place, TypeId)> {
        let Temporaries { mut lasting, variables, .. } = std::mem::take(&mut self.current.temporaries);
        lasting.iter().for_each(|&(place, ty)| self.start(place, ty));
        lasting.extend(variables);
        lasting
    }
}
