//! The bodies of routines: tying them to their declarations, and checking them, at once or when asked.

use std::mem;
use std::rc::Rc;

use super::environment::{Block, Origin};
use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax;
use crate::pascal::typed::{
    Body, Implementation, Passing, RoutineId, RoutineKind, StructureId, TypeId, TypeKind, VariableId, VariableKind,
};
use crate::source::Span;

/// A routine's heading with its body, and where they stand.
#[derive(Clone)]
pub(super) struct Definition {
    pub syntax: Rc<syntax::Routine>,
    pub origin: Origin,
}

/// What the names before a method's own lead to.
enum Owner {
    Structure(StructureId),
    Generic,
}

impl Checker<'_> {
    /// Checks the body of a library routine, if that has not been done. Errors go to the diagnostics.
    pub fn ensure_body(&mut self, routine: RoutineId) {
        if !matches!(self.program.routines[routine].implementation, Implementation::Pending) {
            return;
        }
        self.declare_deferred(self.headings[&routine].syntax.name.name);
        match self.headings[&routine].definition.clone().or_else(|| self.generic_definition(routine)) {
            Some(Definition { syntax, origin }) => {
                self.at_origin(origin, self.headings[&routine].specialization, |it| it.check_body(routine, &syntax));
            }
            None => self.report_missing_body(routine),
        }
    }

    pub(super) fn define(&mut self, routine: RoutineId, syntax: &Rc<syntax::Routine>) {
        self.apply_directives(routine, syntax);
        let definition = Definition { syntax: syntax.clone(), origin: self.origin() };
        self.headings.entry(routine).and_modify(|heading| heading.definition = Some(definition));
        if self.environment.block.frame.is_some() || !self.program.units[self.unit()].is_library {
            self.check_body(routine, syntax);
        }
    }

    pub(super) fn method_definition(&mut self, syntax: &Rc<syntax::Routine>) {
        let owner = match self.owner_of(syntax) {
            Some(Owner::Structure(owner)) if syntax.type_parameters.is_empty() => owner,
            Some(_) => return self.add_generic_definition(syntax),
            None => return,
        };
        let name = self.filed_name(syntax);
        let (overloads, found) = self.scoped(|it| {
            it.enter_owner(Some(owner));
            let overloads = it.overloads_here(name);
            let found = it.declaration_of(syntax, &overloads);
            (overloads, found)
        });
        match found {
            Ok(method) if syntax.body.is_some() => self.define(method, syntax),
            Ok(method) => self.apply_directives(method, syntax),
            Err(signature) => {
                let twin = overloads.iter().copied().find(|&it| self.is_same_overload(it, syntax, &signature));
                self.report_undeclared_method(owner, syntax, &overloads, twin);
            }
        }
    }

    fn owner_of(&mut self, syntax: &syntax::Routine) -> Option<Owner> {
        let mut structure = None;
        for owner in &syntax.owners {
            let symbols: Vec<&Symbol> = match structure {
                None => self.declared_here(owner.name.name).into_iter().map(|entry| &entry.symbol).collect(),
                Some(outer) => self.members.named(outer, owner.name.name).map(|it| &it.entry.symbol).collect(),
            };
            let plain = symbols.iter().find_map(|symbol| match symbol {
                Symbol::Type(ty) if owner.type_parameters.is_empty() => self.program.types.structure(*ty),
                _ => None,
            });
            let generics: Vec<_> = symbols
                .iter()
                .filter_map(|it| if let Symbol::Generic(generic) = it { Some(*generic) } else { None })
                .collect();
            if plain.is_none() && !generics.is_empty() {
                return self.has_generic_method(&generics, owner, syntax).then_some(Owner::Generic);
            }
            structure = plain.filter(|&it| self.outlines[it].specialization.is_none());
            if structure.is_none() {
                let message = format!("`{}` is not a class, object or record of this block", self.spelled(owner.name));
                self.error(owner.name.span, message)
                    .hint("a method's body stands in the same file as its type, outside any routine");
                return None;
            }
        }
        structure.map(Owner::Structure)
    }

    fn report_undeclared_method(
        &mut self,
        owner: StructureId,
        syntax: &syntax::Routine,
        overloads: &[RoutineId],
        twin: Option<RoutineId>,
    ) {
        let Some(nearest) =
            twin.or(overloads.iter().copied().find(|&it| self.awaits_body(it))).or(overloads.first().copied())
        else {
            let message =
                format!("`{}` declares no method `{}`", self.structure_name(owner), self.spelled(syntax.name));
            self.error(syntax.name.span, message).hint("add its heading to the declaration of the type");
            return;
        };
        self.environment.block.awaited.retain(|&it| it != nearest);
        let declared = &self.program.routines[nearest];
        let message = match (twin, &declared.implementation) {
            (None, _) => format!("the parameters differ from those in the declaration of `{}`", declared.name),
            (Some(_), Implementation::Abstract) => format!("`{}` is abstract, so it cannot have a body", declared.name),
            (Some(_), _) => format!("`{}` has a body already", declared.name),
        };
        let declared = declared.span;
        self.error(syntax.span, message).label(declared, "the declaration");
    }

    pub(super) fn report_missing_bodies(&mut self) {
        for routine in mem::take(&mut self.environment.block.awaited) {
            if self.awaits_body(routine) {
                self.report_missing_body(routine);
            }
        }
    }

    fn report_missing_body(&mut self, routine: RoutineId) {
        let routine = &mut self.program.routines[routine];
        routine.implementation = Implementation::Abstract;
        let (span, message) = (routine.span, format!("`{}` is declared but has no body", routine.name));
        self.error(span, message).hint("write its body further down, with the same parameters");
    }

    /// Brings into sight what a routine's heading and body see besides the names of their block.
    pub(super) fn enter_surroundings(&mut self, routine: RoutineId) {
        self.enter_owner(self.program.routines[routine].owner);
        self.enter_scope();
        self.bind_all(&self.headings[&routine].bindings.clone());
    }

    fn check_body(&mut self, routine: RoutineId, syntax: &syntax::Routine) {
        let block = Block { frame: Some(routine), routine: Some(routine), ..Block::default() };
        let outer = mem::replace(&mut self.environment.block, block);
        let body = self.scoped(|it| {
            it.enter_surroundings(routine);
            let depth = it.environment.scopes.len() + 1;
            it.in_region(syntax.span, depth, |it| it.routine_body(routine, syntax))
        });
        self.environment.block = outer;
        self.program.routines[routine].implementation = Implementation::Body(Rc::new(body));
    }

    fn routine_body(&mut self, routine: RoutineId, syntax: &syntax::Routine) -> Body {
        let block = syntax.body.as_ref().expect("a definition has a body").block(&mut self.compilation);
        let receiver = self.declare_receiver(routine, syntax.name.span);
        let result = self.declare_result(routine, syntax);
        self.enter_scope();
        let parameters = self.declare_parameters(routine, syntax);
        self.begin_routine(routine, receiver, result);
        self.declarations(&block.declarations);
        Body { receiver, parameters, result, ..self.block_body(&block.statements, block.end) }
    }

    fn bind_implicit(&mut self, name: &str, span: Span, variable: VariableId) {
        let name = self.compilation.names.intern(name);
        self.bind(Identifier { name, span }, Symbol::Variable(variable));
    }

    fn declare_receiver(&mut self, routine: RoutineId, span: Span) -> Option<VariableId> {
        let owner = self.program.routines[routine].owner?;
        let ty = self.extended_type(owner).unwrap_or(self.program.structures[owner].ty);
        let (ty, passing) = match (self.program.routines[routine].kind, self.program.types.kind(ty)) {
            (RoutineKind::Plain, _) => return None,
            (RoutineKind::ClassMethod, &TypeKind::Class(class)) => (self.class_reference_to(class), Passing::Value),
            (_, TypeKind::Class(_)) => (ty, Passing::Value),
            _ => (ty, Passing::Var),
        };
        let receiver = self.add_variable("Self".into(), span, ty, VariableKind::Parameter(passing), Some(routine));
        self.bind_implicit("Self", span, receiver);
        Some(receiver)
    }

    fn declare_result(&mut self, routine: RoutineId, syntax: &syntax::Routine) -> Option<VariableId> {
        let ty = Some(self.program.routines[routine].signature.result).filter(|&ty| ty != TypeId::VOID)?;
        let span = syntax.name.span;
        let result = self.add_variable(self.spelled(syntax.name), span, ty, VariableKind::Result, Some(routine));
        if self.has(Feature::ResultVariable, span) && syntax.kind != syntax::RoutineKind::Constructor {
            self.bind_implicit("Result", span, result);
        }
        if let Some(name) = syntax.signature.result_name.or(self.headings[&routine].syntax.signature.result_name) {
            self.bind(name, Symbol::Variable(result));
        }
        Some(result)
    }

    /// The parameters have the names that the body's heading gives them, if it repeats them.
    fn declare_parameters(&mut self, routine: RoutineId, syntax: &syntax::Routine) -> Vec<VariableId> {
        let signature = self.program.routines[routine].signature.clone();
        let mut names = syntax.signature.parameters.iter().flat_map(|section| section.names.iter().copied());
        let mut variables = Vec::with_capacity(signature.parameters.len());
        for parameter in &signature.parameters {
            let name = names.next().unwrap_or(Identifier { name: parameter.name, span: parameter.span });
            let kind = VariableKind::Parameter(parameter.passing);
            let variable = self.add_variable(self.spelled(name), name.span, parameter.ty, kind, Some(routine));
            self.bind(name, Symbol::Variable(variable));
            variables.push(variable);
        }
        for parameter in signature.parameters.iter().filter(|it| !it.shares_section) {
            for bound in self.program.types.bound_variables(parameter.ty) {
                let variable = &mut self.program.variables[bound];
                variable.owner = Some(routine);
                let name = Identifier { name: self.compilation.names.intern(&variable.name), span: variable.span };
                self.declare(name, Symbol::Variable(bound));
            }
        }
        variables
    }
}
