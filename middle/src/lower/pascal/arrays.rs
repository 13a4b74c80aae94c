//! Arrays whose length is known only at run time, and array constructors.

use kpa_frontend::pascal::typed::{Expression, ExpressionKind, TypeId, TypeKind, Value};

use super::Lowering;
use super::constants::HEADER_SIZE;
use super::managed::Chore;
use super::operand::{Operand, Purpose};
use super::places::Row;
use crate::ir::{Access, Fault, Operation, Region, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, apply, trees};

/// Elements in a row. The count costs nothing unless it is used.
pub(super) struct Elements {
    pub first: Place,
    pub count: Tree,
}

impl Lowering<'_, '_> {
    /// Of a long string or dynamic array. Nil borrows the header of an empty constant, which spares a branch and lets
    /// the optimiser move the load.
    pub(super) fn elements_behind(&mut self, reference: Atom) -> Elements {
        let empty = self.constant_bytes(HEADER_SIZE + 2, &[]).at(HEADER_SIZE as i64);
        let length = Access { width: Width::I64, offset: -8, region: Region::Header };
        let count = apply(Operation::Load(length), vec![reference.select(reference, empty)]);
        Elements { first: Place::new(reference, Region::Elements), count }
    }

    /// Any array, string or single value as a row of elements.
    pub(super) fn elements(&mut self, array: &Expression, purpose: Purpose) -> Elements {
        match (&array.kind, self.kind(array.ty)) {
            (ExpressionKind::Array(items), _) => self.array_constructor(items),
            (ExpressionKind::Slice(parts), _) => self.slice(parts, self.element_of(array.ty), purpose),
            (ExpressionKind::Sequence(statements, value), _) => {
                self.statements(statements);
                self.elements(value, purpose)
            }
            (ExpressionKind::Constant(Value::Zero), TypeKind::OpenArray { .. } | TypeKind::Nil) => {
                Elements { first: Place::behind(Atom::ZERO), count: 0.into() }
            }
            (&ExpressionKind::Variable(variable), TypeKind::OpenArray { .. }) => {
                Elements { first: self.place(array, purpose), count: self.open_array_count(variable).tree }
            }
            (ExpressionKind::Convert(inner) | ExpressionKind::Reinterpret(inner), TypeKind::OpenArray { .. }) => {
                self.elements(inner, purpose)
            }
            (_, TypeKind::Array { .. } | TypeKind::ConformantArray { .. }) => {
                Elements { first: self.place(array, purpose), count: self.element_count(array.ty) }
            }
            (_, TypeKind::DynamicArray { .. }) => {
                let reference = self.atom(array);
                self.elements_behind(reference)
            }
            _ if self.is_text(array.ty) => {
                let text = self.text(array);
                Elements { first: text.first, count: text.count.into() }
            }
            _ => Elements { first: self.place(array, purpose), count: 1.into() },
        }
    }

    /// The elements borrow their references.
    fn array_constructor(&mut self, items: &[Expression]) -> Elements {
        let size = items.first().map_or(0, |item| self.ty(item.ty).size);
        let first = self.scratch_bytes(size * items.len() as u64);
        for (index, item) in (0..).zip(items) {
            self.write_borrowed(first.at(index * size as i64), item);
        }
        Elements { first, count: items.len().into() }
    }

    fn slice(&mut self, [array, from, to]: &[Expression; 3], element: TypeId, purpose: Purpose) -> Elements {
        let (from, to) = (self.atom(from), self.atom(to));
        let Row { first, low, high } = self.row(array, purpose);
        if let Some(high) = high.filter(|_| self.switches().range_checks) {
            let high = self.keep(high);
            self.check_between(from, low.clone(), high.plus(1), Fault::Index);
            self.check_between(to, from.minus(1), high, Fault::Index);
        }
        Elements { first: self.step(first, from.minus(low), element), count: self.larger(to.minus(from).plus(1), 0) }
    }

    pub(super) fn array_value(&mut self, array: &Expression) -> Operand {
        let Elements { first, count } = self.elements(array, Purpose::Read);
        match *self.kind(array.ty) {
            TypeKind::DynamicArray { element } => Operand::Owned(self.new_array(first, count, element)),
            _ => Operand::Place(first),
        }
    }

    /// A dynamic array with copies of these elements.
    pub(super) fn new_array(&mut self, first: Place, count: Tree, element: TypeId) -> Atom {
        let count = self.keep(count);
        self.copy_array(Elements { first, count: count.into() }, Atom::ZERO, count, element)
    }

    pub(super) fn copy_array(&mut self, source: Elements, start: Atom, wanted: Atom, element: TypeId) -> Atom {
        let retain = self.elements_routine(Chore::Retain, element);
        helper!(self, "kpa_array_copy", source.first, source.count, start, wanted, self.ty(element).size, retain)
    }

    /// The last arguments of the helpers that change an array's length.
    pub(super) fn element_facts(&mut self, array: TypeId) -> Vec<Tree> {
        let element = self.element_of(array);
        let (retain, release) =
            (self.elements_routine(Chore::Retain, element), self.elements_routine(Chore::Release, element));
        trees![self.ty(element).size, retain, release]
    }

    pub(super) fn insert_elements(&mut self, array: Place, ty: TypeId, source: Elements, index: impl Into<Tree>) {
        let arguments = [trees![source.first, source.count, index.into()], self.element_facts(ty)].concat();
        self.update_reference(array, "kpa_array_insert", arguments);
    }

    pub(super) fn set_array_length(&mut self, array: Place, ty: TypeId, lengths: &[Atom]) {
        let arguments = [trees![lengths[0]], self.element_facts(ty)].concat();
        let element = self.element_of(ty);
        let old_length = self.has_operators(element).then(|| {
            let old = self.keep(array.word());
            let count = self.elements_behind(old).count;
            self.keep(count)
        });
        let rows = self.update_reference(array, "kpa_array_set_length", arguments);
        if let Some(old_length) = old_length {
            let first = self.step(Place::new(rows, Region::Elements), old_length.into(), element);
            self.do_chore_on_elements(Chore::Initialize, first, lengths[0].minus(old_length), element);
        }
        if lengths.len() > 1 {
            self.count(0, lengths[0], |this, index| {
                let row = this.step(Place::new(rows, Region::Elements), index.into(), element);
                this.set_array_length(row, element, &lengths[1..]);
            });
        }
    }

    /// `Pack` and `Unpack`. Both runs must lie in their arrays (ISO 7185, 6.6.5.4).
    pub(super) fn copy_elements(&mut self, destination: &Expression, source: &Expression, count: &Expression) {
        let count = self.atom(count);
        let (to, from) =
            (self.run_start(destination, count, Purpose::Write), self.run_start(source, count, Purpose::Read));
        let ty = destination.ty;
        self.do_chore_on_elements(Chore::Retain, from, count.into(), ty);
        self.do_chore_on_elements(Chore::Release, to, count.into(), ty);
        if self.is_strict_standard() {
            let array = if let ExpressionKind::Index(pair) = &source.kind { &pair[0] } else { source };
            self.require_values(array, from, count.into(), ty);
        }
        let size = count.times(self.size_of(ty));
        self.note_copy(to, from, size.clone(), ty);
        self.move_bytes(to, from, size);
    }

    fn run_start(&mut self, start: &Expression, count: Atom, purpose: Purpose) -> Place {
        let ExpressionKind::Index(pair) = &start.kind else { return self.place(start, purpose) };
        let Row { first, low, high } = self.row(&pair[0], purpose);
        let index = self.atom(&pair[1]);
        if let Some(high) = high.filter(|_| self.switches().range_checks) {
            for end in [index, self.keep(index.plus(count).minus(1))] {
                self.check_between(end, low.clone(), high.clone(), Fault::Index);
            }
        }
        self.step(first, index.minus(low), start.ty)
    }
}
