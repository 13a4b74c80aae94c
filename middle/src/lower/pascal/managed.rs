//! Counted references and files, alone or inside records and arrays.

use kpa_frontend::pascal::typed::{Expression, ExpressionKind, StructureId, TypeId, TypeKind};

use super::Lowering;
use super::operand::{Operand, Purpose};
use super::work_list::Job;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};

/// Something to do to each reference or file in a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Chore {
    Retain,
    Release,
    /// Makes each reference nil, without a look at it.
    Clear,
    /// Runs the `Initialize` operators of records.
    Initialize,
    Close,
}

impl Lowering<'_, '_> {
    /// Whether a variable must start as zeros and be dismissed at its end.
    pub(super) fn needs_care(&self, ty: TypeId) -> bool {
        self.ty(ty).is_managed || self.ty(ty).has_file
    }

    fn concerns(&self, chore: Chore, ty: TypeId) -> bool {
        match chore {
            Chore::Close => self.ty(ty).has_file,
            Chore::Initialize => self.has_operators(ty),
            Chore::Retain | Chore::Release | Chore::Clear => self.ty(ty).is_managed,
        }
    }

    /// Whether releasing a value may run the program's own code.
    pub(super) fn holds_interface(&self, ty: TypeId, seen: &mut Vec<TypeId>) -> bool {
        if !self.ty(ty).is_managed || seen.contains(&ty) {
            return false;
        }
        seen.push(ty);
        match *self.kind(ty) {
            TypeKind::Interface(_) => true,
            TypeKind::Record(record) if self.structure(record).management.finalize.is_some() => true,
            TypeKind::Record(record) => {
                self.all_fields(record).any(|field| self.holds_interface(self.program().fields[field].ty, seen))
            }
            _ => self.types().array_element(ty).is_some_and(|element| self.holds_interface(element, seen)),
        }
    }

    pub(super) fn retain(&mut self, reference: impl Into<Tree>, ty: TypeId) {
        let is_interface = matches!(self.kind(ty), TypeKind::Interface(_));
        helper!(self, if is_interface { "kpa_interface_retain" } else { "kpa_retain" }, reference.into());
    }

    pub(super) fn release(&mut self, reference: impl Into<Tree>, ty: TypeId) {
        let reference = reference.into();
        match *self.kind(ty) {
            TypeKind::Interface(_) => helper!(self, "kpa_interface_release", reference),
            TypeKind::DynamicArray { element } => {
                helper!(self, "kpa_array_release", reference, self.elements_routine(Chore::Release, element))
            }
            _ => helper!(self, "kpa_string_release", reference),
        };
    }

    /// The value as a reference that the caller must store or release.
    pub(super) fn owned(&mut self, expression: &Expression) -> Atom {
        match self.operand(expression, Purpose::Read) {
            Operand::Owned(reference) => reference,
            operand => {
                let tree = self.fetch(operand, expression.ty);
                let reference = self.keep(tree);
                if !matches!(expression.kind, ExpressionKind::Constant(_)) {
                    self.retain(reference, expression.ty);
                }
                reference
            }
        }
    }

    /// Stores a reference that is owned, and releases the one that was there.
    pub(super) fn replace_reference(&mut self, place: Place, reference: Atom, ty: TypeId) {
        let old = self.keep(place.word());
        self.store_word(place, reference);
        self.release(old, ty);
    }

    /// Calls a helper that takes over the reference in `place` and gives the one to store there.
    pub(super) fn update_reference(&mut self, place: Place, helper: &'static str, mut arguments: Vec<Tree>) -> Atom {
        arguments.insert(0, place.word());
        let reference = self.call_helper(helper, arguments);
        self.store_word(place, reference);
        reference
    }

    /// Releases the references in a variable that lives on.
    pub(super) fn finalize(&mut self, place: Place, ty: TypeId) {
        if self.is_reference(ty) {
            return self.replace_reference(place, Atom::ZERO, ty);
        }
        self.do_chore(Chore::Release, place, ty);
        self.do_chore(Chore::Clear, place, ty);
        self.do_chore(Chore::Initialize, place, ty);
    }

    /// `Initialize` and `Finalize`, on one variable or on several in a row.
    pub(super) fn reset_references(&mut self, arguments: &[Expression], releases: bool) {
        let (place, ty) = (self.place(&arguments[0], Purpose::Write), arguments[0].ty);
        let count = arguments.get(1).map_or(Atom::integer(1), |count| self.atom(count));
        if releases {
            self.do_chore_on_elements(Chore::Release, place, count.into(), ty);
        }
        self.do_chore_on_elements(Chore::Clear, place, count.into(), ty);
        if !releases {
            self.do_chore_on_elements(Chore::Initialize, place, count.into(), ty);
        }
    }

    pub(super) fn do_chore(&mut self, chore: Chore, place: Place, ty: TypeId) {
        if !self.concerns(chore, ty) {
            return;
        }
        match (self.kind(ty), chore) {
            (&TypeKind::Array { element, .. }, _) => {
                let count = self.element_count(ty);
                self.do_chore_on_elements(chore, place, count, element);
            }
            (TypeKind::Record(_), _) => self.do_chore_on_elements(chore, place, 1.into(), ty),
            (_, Chore::Retain) => self.retain(place.word(), ty),
            (_, Chore::Release) => self.release(place.word(), ty),
            (_, Chore::Clear | Chore::Initialize) => self.store_word(place, 0),
            (TypeKind::Text, Chore::Close) => _ = helper!(self, "kpa_iso_text_close", place),
            (_, Chore::Close) => _ = helper!(self, "kpa_iso_file_close", place),
        }
    }

    pub(super) fn do_chore_on_elements(&mut self, chore: Chore, first: Place, count: Tree, element: TypeId) {
        if self.concerns(chore, element) {
            self.call_job(Job::Elements(chore, element), trees![first, count]);
        }
    }

    /// The `TElementsProc` that the library's routines for dynamic arrays take.
    pub(super) fn elements_routine(&mut self, chore: Chore, element: TypeId) -> Atom {
        if self.concerns(chore, element) { self.address_of_job(Job::Elements(chore, element)) } else { Atom::ZERO }
    }

    pub(super) fn chore_routine(&mut self, chore: Chore, ty: TypeId) {
        self.count(0, Atom::Parameter(1), |this, index| {
            let element = this.beyond(Place::behind(Atom::Parameter(0)), index.times(this.ty(ty).size));
            match *this.kind(ty) {
                TypeKind::Record(record) => this.do_chore_on_fields(chore, element, record),
                _ => this.do_chore(chore, element, ty),
            }
        });
    }

    pub(super) fn release_fields_routine(&mut self, structure: StructureId) {
        let instance = Place::behind(Atom::Parameter(0));
        self.do_chore_on_fields(Chore::Release, instance, structure);
        self.do_chore_on_fields(Chore::Clear, instance, structure);
    }

    /// Leaves variants alone: nothing says which of them the memory holds.
    pub(super) fn do_chore_on_fields(&mut self, chore: Chore, place: Place, structure: StructureId) {
        let management = self.structure(structure).management;
        self.call_operator(management.finalize.filter(|_| chore == Chore::Release), place);
        for field in self.fixed_fields(structure) {
            let field = &self.program().fields[field];
            self.do_chore(chore, place.at(field.offset as i64), field.ty);
        }
        self.call_operator(management.initialize.filter(|_| chore == Chore::Initialize), place);
        self.call_operator(management.add_reference.filter(|_| chore == Chore::Retain), place);
    }
}
