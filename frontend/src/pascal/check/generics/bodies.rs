//! The bodies of generic routines and of the methods of generic types: filing them, and finding that of a specialisation.

use std::iter::successors;
use std::rc::Rc;

use super::{Generic, have_same_names};
use crate::pascal::check::definitions::Definition;
use crate::pascal::check::{Checker, GenericId};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax;
use crate::pascal::typed::{RoutineId, StructureId};

impl Checker<'_> {
    /// Checks, as far as that can be done without type arguments, that one of `generics` declares the method.
    pub(in crate::pascal::check) fn has_generic_method(
        &mut self,
        generics: &[GenericId],
        owner: &syntax::Owner,
        method: &syntax::Routine,
    ) -> bool {
        let may_omit = owner.type_parameters.is_empty() && !self.has(Feature::DelphiGenerics, owner.name.span);
        let declaration = generics.iter().find_map(|&generic| match &self.generics.templates[generic].syntax {
            Generic::Type(it) if may_omit || have_same_names(&it.type_parameters, &owner.type_parameters) => Some(it),
            _ => None,
        });
        let is_nested = method.owners.last().is_some_and(|last| last.name != owner.name);
        let declares = |member: &syntax::Member| matches!(&member.kind, syntax::MemberKind::Method(it) if it.name.name == method.name.name);
        let spelled = self.spelled(owner.name);
        match declaration.map(|it| &it.definition.kind) {
            Some(syntax::TypeKind::Structure(it)) if is_nested || it.members.iter().any(declares) => return true,
            Some(_) => {
                self.error(method.name.span, format!("`{spelled}` declares no method `{}`", self.spelled(method.name)))
            }
            None => self.error(
                owner.name.span,
                format!("`{spelled}` must be followed by the type parameters of its declaration"),
            ),
        };
        false
    }

    pub(in crate::pascal::check) fn add_generic_definition(&mut self, syntax: &Rc<syntax::Routine>) {
        let key = (self.unit(), self.filed_name(syntax).name);
        let definition = Definition { syntax: syntax.clone(), origin: self.origin() };
        self.generics.definitions.entry(key).or_default().push(definition);
    }

    pub(in crate::pascal::check) fn note_specialized_routine(&mut self, routine: RoutineId) {
        if !self.program.units[self.unit()].is_library {
            self.generics.unchecked.push(routine);
        }
    }

    /// Runs last, because a generic may be specialised before the bodies of its methods are read.
    pub(in crate::pascal::check) fn check_specialized_bodies(&mut self) {
        while let Some(routine) = self.generics.unchecked.pop() {
            self.ensure_body(routine);
        }
        if !self.compilation.diagnostics.has_errors() {
            self.report_missing_generic_bodies();
        }
    }

    /// Of the user's generic routines that nothing has specialised.
    fn report_missing_generic_bodies(&mut self) {
        for template in self.generics.templates.values().cloned().collect::<Vec<_>>() {
            let (Generic::Routine(heading), unit) = (&template.syntax, template.origin.unit) else { continue };
            if self.program.units[unit].is_library || template.owner.is_some() {
                continue;
            }
            let mut definitions = self.generics.definitions.get(&(unit, heading.name.name)).into_iter().flatten();
            if !definitions.any(|it| have_same_names(&it.syntax.type_parameters, &heading.type_parameters)) {
                self.error(heading.name.span, format!("`{}` is declared but has no body", self.spelled(heading.name)))
                    .hint("write its body further down, with the same type parameters");
            }
        }
    }

    /// The body of a specialised routine, or of a method of a specialised type.
    pub(in crate::pascal::check) fn generic_definition(&mut self, routine: RoutineId) -> Option<Definition> {
        let heading = self.headings[&routine].syntax.clone();
        let key = (self.program.routines[routine].unit, self.filed_name(&heading).name);
        let mut candidates = self.generics.definitions.get(&key)?.clone();
        candidates.retain(|it| {
            it.syntax.type_parameters.len() == heading.type_parameters.len()
                && it.syntax.body.is_some()
                && self.names_owner(&it.syntax.owners, self.program.routines[routine].owner)
        });
        // Overloads may have the same parameters for these type arguments, but are written differently.
        candidates.sort_by_cached_key(|it| !self.are_written_alike(&heading, &it.syntax));
        let is_sole = candidates.len() == 1;
        let definition = candidates
            .into_iter()
            .find(|it| is_sole && self.is_abbreviated(&it.syntax) || self.defines(it, routine))?;
        self.apply_directives(routine, &definition.syntax);
        Some(definition)
    }

    fn names_owner(&self, written: &[syntax::Owner], owner: Option<StructureId>) -> bool {
        let chain = || successors(owner, |&it| self.outlines[it].outer).map(|it| &self.outlines[it]);
        chain().count() == written.len()
            && chain().zip(written.iter().rev()).all(|(outline, written)| {
                let count = written.type_parameters.len();
                let may_omit = count == 0 && !self.has(Feature::DelphiGenerics, written.name.span);
                outline.name.is_some_and(|it| it.name == written.name.name)
                    && (may_omit || count == outline.type_parameter_count)
            })
    }

    fn defines(&mut self, definition: &Definition, routine: RoutineId) -> bool {
        self.at_origin(definition.origin, self.headings[&routine].specialization, |it| {
            it.enter_surroundings(routine);
            let signature = it.heading_signature(&definition.syntax);
            let is_same = it.is_same_overload(routine, &definition.syntax, &signature);
            if is_same {
                it.check_repeated_heading(routine, &definition.syntax, Some(signature.result));
            }
            is_same
        })
    }
}
