//! Records with `Initialize`, `Finalize`, `AddRef` or `Copy` operators, which run when one is made, ended or copied.

use kpa_frontend::pascal::typed::{Management, RoutineId, StructureId, TypeId, TypeKind};

use super::Lowering;
use super::managed::Chore;
use crate::lower::builder::Emit;
use crate::lower::tree::{Place, trees};

impl Lowering<'_, '_> {
    /// Whether the type is or holds, other than through a reference, a record with such operators.
    pub(super) fn has_operators(&self, ty: TypeId) -> bool {
        match *self.kind(ty) {
            _ if !self.ty(ty).is_managed => false,
            TypeKind::Record(record) => self.has_operators_in(record),
            TypeKind::Array { element, .. } => self.has_operators(element),
            _ => false,
        }
    }

    pub(super) fn has_operators_in(&self, structure: StructureId) -> bool {
        self.structure(structure).management != Management::default()
            || self.all_fields(structure).any(|field| self.has_operators(self.program().fields[field].ty))
    }

    /// Begins the life of a variable that holds references.
    pub(super) fn start(&mut self, place: Place, ty: TypeId) {
        self.clear(place, ty);
        self.do_chore(Chore::Initialize, place, ty);
    }

    pub(super) fn call_operator(&mut self, operator: Option<RoutineId>, record: Place) {
        if let Some(operator) = operator {
            self.call_routine(operator, trees![record]);
        }
    }

    /// An assignment part by part, in which only `Copy` operators run.
    pub(super) fn assign_with_operators(&mut self, variable: Place, source: Place, ty: TypeId) {
        let TypeKind::Record(record) = *self.kind(ty) else {
            let (element, count) = (self.element_of(ty), self.element_count(ty));
            let count = self.keep(count);
            return self.count(0, count, |this, index| {
                let [variable, source] = [variable, source].map(|array| this.step(array, index.into(), element));
                this.assign_memory(variable, source, element);
            });
        };
        if let Some(copy) = self.structure(record).management.copy {
            self.call_routine(copy, trees![source, variable]);
            return;
        }
        for field in self.all_fields(record).collect::<Vec<_>>() {
            let field = &self.program().fields[field];
            let offset = field.offset as i64;
            self.assign_memory(variable.at(offset), source.at(offset), field.ty);
        }
    }
}
