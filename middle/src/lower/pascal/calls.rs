//! Calls, and routines as values.

use std::rc::Rc;

use kpa_frontend::pascal::typed::{
    self, Callee, Closure, Dispatch, Expression, Implementation, Passing, RoutineId, RoutineKind, TypeId, TypeKind,
};

use super::Lowering;
use super::operand::{Operand, Purpose};
use super::walk::has_effects;
use super::work_list::Job;
use crate::ir::{self, Import, Signature};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Tree};

impl Lowering<'_, '_> {
    pub(super) fn signature_of(&self, callee: &Callee) -> Rc<typed::Signature> {
        match callee {
            Callee::Routine(routine) | Callee::Method { routine, .. } | Callee::Construct { routine, .. } => {
                self.program().routines[*routine].signature.clone()
            }
            Callee::Value(value) => self.procedural(value.ty).0,
        }
    }

    fn procedural(&self, ty: TypeId) -> (Rc<typed::Signature>, Closure) {
        let TypeKind::Procedure { signature, closure } = self.kind(ty) else { panic!("the type is procedural") };
        (signature.clone(), *closure)
    }

    pub(super) fn call(&mut self, callee: &Callee, arguments: &[Expression], ty: TypeId) -> Operand {
        let signature = self.signature_of(callee);
        let early = match callee {
            Callee::Routine(_) => None,
            Callee::Method { receiver: it, .. } | Callee::Construct { class: it, .. } | Callee::Value(it) => {
                has_effects(it).then(|| self.callee_words(callee))
            }
        };
        self.expose_arguments(callee, &signature, arguments);
        let mut words = self.arguments(&signature, arguments);
        let (first, second) = early.unwrap_or_else(|| self.callee_words(callee));
        let result = signature.result;
        let in_memory = self
            .has_result_in_memory(&signature)
            .then(|| if self.ty(result).is_managed { self.owning_temporary(result) } else { self.scratch(result) });
        words.extend(in_memory.map(Tree::from));
        let value = match callee {
            Callee::Routine(routine) => self.call_plain(*routine, words),
            Callee::Method { routine, receiver, dispatch } => {
                let value = self.call_method(*routine, *dispatch, (receiver, first), words);
                if self.program().routines[*routine].kind == RoutineKind::Constructor && ty != result {
                    // A class's constructor gives its instance, unless it failed.
                    return Operand::Value(value.select(first, 0));
                }
                value
            }
            Callee::Construct { routine, dispatch, .. } => {
                self.check_not_nil(first);
                words.insert(0, first.into());
                self.call_job(Job::maker(*routine, *dispatch), words)
            }
            Callee::Value(value) => self.call_value(value.ty, first, second, words),
        };
        if signature.parameters.iter().any(|parameter| parameter.passing == Passing::Var) {
            self.settle_pins();
        }
        let is_from_c = signature.has_c_convention || matches!(*callee, Callee::Routine(it) if self.is_foreign(it));
        match in_memory {
            Some(place) => Operand::Place(place),
            None if self.is_reference(result) => Operand::Owned(value),
            None if is_from_c && self.types().ordinal(result).is_some() => {
                Operand::Value(value.wrapped(self.scalar_width(result)))
            }
            None if self.types().ordinal(result).is_some() => Operand::Value(value.assumed(self.scalar_width(result))),
            None => Operand::Value(value.into()),
        }
    }

    /// The receiver, the class, or the two words of a procedural value.
    fn callee_words(&mut self, callee: &Callee) -> (Atom, Atom) {
        match callee {
            Callee::Routine(_) => (Atom::ZERO, Atom::ZERO),
            Callee::Method { routine, receiver, .. } => (self.receiver(*routine, receiver), Atom::ZERO),
            Callee::Value(value) if self.width(value.ty).is_none() => {
                let place = self.place(value, Purpose::Read);
                (self.keep(place.word()), self.keep(place.at(8).word()))
            }
            Callee::Construct { class: value, .. } | Callee::Value(value) => (self.atom(value), Atom::ZERO),
        }
    }

    fn call_plain(&mut self, routine: RoutineId, mut words: Vec<Tree>) -> Atom {
        words.extend(self.static_link_for(routine).map(Tree::from));
        let result = self.call_routine(routine, words);
        if self.program().routines[routine].attributes.checks_io {
            self.check_io();
        }
        result
    }

    /// Such a routine has C's convention whatever its heading says, as 64-bit systems have no other.
    fn is_foreign(&self, routine: RoutineId) -> bool {
        let Implementation::External { library, .. } = &self.program().routines[routine].implementation else {
            return false;
        };
        !matches!(library.as_deref(), Some("kpa" | "intrinsic"))
    }

    pub(super) fn call_routine(&mut self, routine: RoutineId, words: Vec<Tree>) -> Atom {
        let Implementation::External { library, name } = &self.program().routines[routine].implementation else {
            return self.call_job(Job::Routine(routine), words);
        };
        let (library, name) = (library.clone(), name.clone());
        if library.as_deref() == Some("intrinsic")
            && self.program().units[self.program().routines[routine].unit].is_library
        {
            return self.intrinsic(&name, words);
        }
        let mut signature = self.routine_signature(routine);
        if self.is_foreign(routine) {
            signature.convention = ir::Convention::C;
        }
        let has_result = signature.result.is_some();
        let import = *self.made.imports.entry(routine).or_insert_with(|| {
            self.imports.push(Import {
                library: library.as_deref().map(str::to_owned),
                name: name.to_string(),
                signature,
            })
        });
        self.emit_call(ir::Callee::Import(import), words, has_result)
    }

    pub(super) fn call_indirect(&mut self, code: Atom, signature: Signature, mut words: Vec<Tree>) -> Atom {
        let has_result = signature.result.is_some();
        words.insert(0, code.into());
        self.emit_call(ir::Callee::Indirect(Box::new(signature)), words, has_result)
    }

    fn call_value(&mut self, ty: TypeId, code: Atom, context: Atom, mut words: Vec<Tree>) -> Atom {
        let (signature, closure) = self.procedural(ty);
        self.check_not_nil(code);
        if closure == Closure::Receiver {
            words.insert(0, context.into());
        }
        let plain = self.signature(&signature, closure == Closure::Receiver, false);
        if closure != Closure::StaticLink {
            return self.call_indirect(code, plain, words);
        }
        // A routine that takes no static link has nil for one.
        let linked_words = words.iter().cloned().chain([context.into()]).collect();
        let linked = self
            .deferred(|this| this.call_indirect(code, this.signature(&signature, false, true), linked_words).into());
        let unlinked = self.deferred(|this| this.call_indirect(code, plain, words).into());
        self.keep(context.choose(linked, unlinked))
    }

    pub(super) fn routine_value(&mut self, callee: &Callee, ty: TypeId) -> Operand {
        let (code, context) = match callee {
            Callee::Routine(routine) => (
                self.address_of_job(Job::Routine(*routine)),
                self.static_link_for(*routine).map_or(0.into(), Tree::from),
            ),
            Callee::Method { routine, dispatch, .. } | Callee::Construct { routine, dispatch, .. } => {
                let (receiver, _) = self.lasting(|this| this.callee_words(callee));
                let is_virtual = *dispatch == Dispatch::Virtual && matches!(callee, Callee::Method { .. });
                let code = if is_virtual { self.dispatch(*routine, receiver) } else { None };
                (code.unwrap_or_else(|| self.address_of_job(Job::Routine(*routine))), receiver.into())
            }
            Callee::Value(_) => {
                let (code, context) = self.callee_words(callee);
                (code, context.into())
            }
        };
        if self.width(ty).is_some() { Operand::Value(code.into()) } else { self.closure(code.into(), context) }
    }

    pub(super) fn closure(&mut self, code: Tree, context: Tree) -> Operand {
        let place = self.scratch_bytes(16);
        self.store_word(place, code);
        self.store_word(place.at(8), context);
        Operand::Place(place)
    }
}
