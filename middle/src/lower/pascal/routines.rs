//! A routine's entry and exit: its parameters, its locals, and their release on every way out.

use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{
    Body, Implementation, Parameter, Passing, RoutineId, Type, TypeId, TypeKind, VariableId, VariableKind,
};

use super::Lowering;
use super::convention::Transfer;
use super::frame::Home;
use super::managed::Chore;
use super::operand::Operand;
use super::statements::Enclosing;
use super::usage::Usage;
use crate::ir::{Region, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, zero};
use crate::tcol::Statement;

const LARGEST_CLEARED: u64 = 128;

/// The words that the routine was called with and that no parameter has taken yet.
type Words<'a> = std::iter::Copied<std::slice::Iter<'a, Atom>>;

fn next(words: &mut Words) -> Atom {
    words.next().expect("the signature has a word for each parameter")
}

impl Lowering<'_, '_> {
    /// Gives the result, if it is a scalar.
    pub(super) fn routine(&mut self, id: RoutineId, words: &[Atom]) -> Atom {
        self.current.routine = Some(id);
        match self.program().routines[id].implementation.clone() {
            Implementation::Body(body) => self.body(id, &body, words),
            // Only taking its address makes a routine of one of these.
            Implementation::External { .. } => self.call_routine(id, words.iter().map(|&word| word.into()).collect()),
            Implementation::Abstract => {
                self.at(self.library_span, |this| helper!(this, "kpa_abstract_error"));
                let result = self.routine_signature(id).result;
                result.map_or(Atom::ZERO, |ty| self.keep(zero(ty)))
            }
            Implementation::Pending => panic!("{} has no body", self.program().routines[id].name),
        }
    }

    fn body(&mut self, id: RoutineId, body: &Body, words: &[Atom]) -> Atom {
        self.current.receiver = body.receiver;
        self.current.is_strict = self.switches().checks == Checks::Strict;
        self.keep_pins();
        let link = self.linked_parent(id).and(words.last().copied());
        self.open_frame(id, body, link);
        let result = self.enter(id, body, &mut words.iter().copied());

        let exit = self.label();
        self.current.enclosing.push(Enclosing::Routine { exit });
        let statements = self.block(|this| this.block_statements(id, body));
        self.move_to(body.end);
        let owned = self.clear_lasting_temporaries();
        self.on_raise(statements, |this| {
            this.dismiss_all(&owned);
            if let Some((place, ty)) = result {
                this.do_chore(Chore::Release, place, ty);
            }
        });
        self.emit(Statement::Label(exit));
        self.settle_pins();
        if let (Some(variable), Some((place, ty))) = (body.result, result) {
            self.check_result(variable, place, ty);
        }
        self.dismiss_all(&owned);
        result.map_or(Atom::ZERO, |(place, ty)| self.keep(self.load(place, ty)))
    }

    fn dismiss_all(&mut self, owned: &[(Place, TypeId)]) {
        owned.iter().for_each(|&(place, ty)| self.dismiss(place, ty));
    }

    /// Ends the life of a variable.
    pub(super) fn dismiss(&mut self, place: Place, ty: TypeId) {
        if self.ty(ty).has_file && self.has(Feature::IsoIo) {
            self.do_chore(Chore::Close, place, ty);
        }
        self.do_chore(Chore::Release, place, ty);
    }

    /// Gives the variables their homes and first values, and says where a scalar result is.
    fn enter(&mut self, id: RoutineId, body: &Body, words: &mut Words) -> Option<(Place, TypeId)> {
        let signature = self.program().routines[id].signature.clone();
        let usage = if signature.parameters.is_empty() && body.receiver.is_none() {
            Usage::default()
        } else {
            self.usage(&body.statements)
        };
        match body.receiver {
            Some(receiver) if self.takes_receiver_by_address(id) => self.refer(receiver, Place::behind(next(words))),
            Some(receiver) => _ = self.take_scalar(receiver, next(words).into(), false, &usage),
            None => {}
        }
        for (parameter, &variable) in signature.parameters.iter().zip(&body.parameters) {
            self.take_parameter(parameter, variable, signature.has_c_convention, words, &usage);
        }
        for (parameter, &variable) in signature.parameters.iter().zip(&body.parameters) {
            if parameter.passing == Passing::Out && self.transfer(parameter) == Transfer::Address {
                let operand = self.variable(variable);
                let place = self.locate(operand, parameter.ty);
                self.finalize(place, parameter.ty);
            }
        }
        let mut scalar_result = None;
        match body.result {
            Some(result) if self.has_result_in_memory(&signature) => {
                let place = Place::behind(next(words));
                self.refer(result, place);
                if let TypeKind::ShortString { .. } = self.kind(signature.result) {
                    self.store(place, Width::U8, 0);
                }
            }
            Some(result) => scalar_result = Some((self.start_local(result), signature.result)),
            None => {}
        }
        for &local in &body.locals {
            let variable = &self.program().variables[local];
            if let (VariableKind::Local, ty) = (variable.kind, variable.ty) {
                let place = self.start_local(local);
                self.own_until_exit(place, ty);
            }
        }
        scalar_result
    }

    /// A small variable starts as zeros, which costs little where it is set before its use, and makes a program that forgets
    /// to set it behave alike on every engine.
    fn start_local(&mut self, id: VariableId) -> Place {
        let place = self.allocate(id);
        let ty = self.program().variables[id].ty;
        if self.program().variables[id].initial.is_some() {
            let initial = self.static_variable(id);
            self.copy(place, initial, ty);
            return place;
        }
        if let TypeKind::ShortString { .. } = self.kind(ty) {
            self.store(place, Width::U8, 0);
        } else if self.needs_care(ty)
            || self.width(ty).is_some()
            || (self.ty(ty).size <= LARGEST_CLEARED && !self.is_in_library())
        {
            self.start(place, ty);
        }
        self.clear_method_table(place, ty);
        self.undefine(place, ty);
        place
    }

    fn take_parameter(
        &mut self,
        parameter: &Parameter,
        variable: VariableId,
        is_c: bool,
        words: &mut Words,
        usage: &Usage,
    ) {
        let (ty, word) = (parameter.ty, next(words));
        let is_changed = usage.changed.contains(&variable) || self.program().variables[variable].is_captured;
        let needs_copy =
            parameter.passing == Passing::Value && (is_changed || usage.disturbs_memory || self.has_operators(ty));
        match self.transfer(parameter) {
            Transfer::Value => {
                let is_narrow = is_c && self.ty(ty).size < 8 && self.types().real(ty).is_none();
                let value = match self.scalar_width(ty) {
                    width if is_narrow => word.wrapped(width),
                    width => self.keep(word.assumed(width)).into(),
                };
                // An interface is always counted, as that may be what frees its object.
                let is_at_risk = is_changed || usage.disturbs_references || self.holds_interface(ty, &mut Vec::new());
                let is_counted = parameter.passing == Passing::Value && self.ty(ty).is_managed && is_at_risk;
                if let Some(place) = self.take_scalar(variable, value, is_counted, usage).filter(|_| is_counted) {
                    self.adopt(place, ty);
                }
            }
            Transfer::Address if needs_copy => {
                let place = self.allocate(variable);
                self.copy(place, Place::behind(word), ty);
                self.adopt(place, ty);
            }
            Transfer::Address => self.refer(variable, Place::behind(word)),
            Transfer::Open => {
                let count = next(words);
                self.set_open_array_count(variable, count);
                self.take_elements(variable, word, count.into(), self.element_of(ty), needs_copy);
            }
            Transfer::Conformant => {
                for bound in self.types().bound_variables(ty) {
                    let value = next(words);
                    if !self.has_home(bound) {
                        self.take_scalar(bound, value.into(), false, usage);
                    }
                }
                let (mut element, mut count) = (ty, Tree::from(1));
                while let TypeKind::ConformantArray { element: inner, .. } = *self.kind(element) {
                    (element, count) = (inner, self.element_count(element).times(count));
                }
                self.take_elements(variable, word, count, element, needs_copy);
            }
        }
    }

    /// A parameter that never changes needs no memory.
    fn take_scalar(&mut self, id: VariableId, value: Tree, needs_place: bool, usage: &Usage) -> Option<Place> {
        let variable = &self.program().variables[id];
        if needs_place || variable.is_captured || usage.changed.contains(&id) {
            let ty = variable.ty;
            let place = self.allocate(id);
            self.put(place, ty, value);
            return Some(place);
        }
        self.set_home(id, Home::Known(Operand::Value(value)));
        None
    }

    fn adopt(&mut self, place: Place, ty: TypeId) {
        self.do_chore(Chore::Retain, place, ty);
        self.own_until_exit(place, ty);
    }

    /// A frame has a fixed size, so the copy of an array of any length is a dynamic array.
    fn take_elements(&mut self, variable: VariableId, first: Atom, count: Tree, element: TypeId, needs_copy: bool) {
        if !needs_copy {
            return self.refer(variable, Place::behind(first));
        }
        let copy = self.new_array(Place::behind(first), count, element);
        let holder = self.word_slot(copy);
        let ty = self.checker.program.types.add(Type::scalar(TypeKind::DynamicArray { element }, 8));
        self.own_until_exit(holder, ty);
        self.refer(variable, Place::new(copy, Region::Elements));
    }
}
