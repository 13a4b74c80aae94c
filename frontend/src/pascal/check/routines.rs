//! The headings of routines: declaring them, overloading, and finding the declaration that a body belongs to.

use std::rc::Rc;

use smallvec::SmallVec;

use super::definitions::Definition;
use super::generics::Request;
use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Directive, Linkage};
use crate::pascal::typed::{
    self, Attributes, Implementation, Passing, RoutineId, RoutineKind, Signature, StructureId, StructureKind, TypeId,
    TypeKind,
};
use crate::source::Span;

/// What the checker knows of a declared routine beyond the typed tree.
pub(super) struct Heading {
    pub syntax: Rc<syntax::Routine>,
    pub definition: Option<Definition>,
    /// Of a specialisation of a generic routine: the meanings of its type parameters and of its name.
    pub bindings: Rc<[(Identifier, Symbol)]>,
    pub specialization: Option<Request>,
}

type Overloads = SmallVec<[RoutineId; 8]>;

impl Checker<'_> {
    /// A routine in a block: a new one, or the body of one declared before.
    pub(super) fn routine_declaration(&mut self, syntax: &Rc<syntax::Routine>) {
        if !syntax.owners.is_empty() {
            return self.method_definition(syntax);
        }
        if syntax.is_class || matches!(syntax.kind, syntax::RoutineKind::Constructor | syntax::RoutineKind::Destructor)
        {
            let spelled = self.spelled(syntax.name);
            self.error(syntax.name.span, "only a method can be a constructor, a destructor or a class routine")
                .hint(format!("put its class before the name, as in `TExample.{spelled}`"));
            return;
        }
        if !syntax.type_parameters.is_empty() {
            return self.declare_generic_routine(syntax);
        }
        self.declare_deferred(syntax.name.name);
        let defines = syntax.body.is_some() || syntax.directives.external.is_some();
        let name = self.filed_name(syntax);
        let overloads = if defines { self.overloads_here(name) } else { Overloads::new() };
        let routine = match self.declaration_of(syntax, &overloads) {
            Ok(declared) => declared,
            Err(signature) => self.declare_routine(syntax, signature),
        };
        if syntax.body.is_some() {
            self.define(routine, syntax);
        } else if defines {
            self.apply_directives(routine, syntax);
        }
    }

    /// The name under which a routine is kept. No source can spell those of operators and class constructors.
    pub(super) fn filed_name(&mut self, syntax: &syntax::Routine) -> Identifier {
        let name = match syntax.kind {
            syntax::RoutineKind::Operator => self.operator_name(syntax.name.name),
            syntax::RoutineKind::Constructor if syntax.is_class => self.compilation.names.intern("class constructor"),
            syntax::RoutineKind::Destructor if syntax.is_class => self.compilation.names.intern("class destructor"),
            _ => syntax.name.name,
        };
        Identifier { name, ..syntax.name }
    }

    pub(super) fn overloads_here(&self, name: Identifier) -> Overloads {
        let entries = self.declared_here(name.name).into_iter().rev();
        entries.filter_map(|entry| if let Symbol::Routines(it) = &entry.symbol { Some(it[0]) } else { None }).collect()
    }

    pub(super) fn heading_signature(&mut self, syntax: &syntax::Routine) -> Rc<Signature> {
        let mut signature = self.signature(&syntax.signature, &syntax.directives, syntax.span);
        if syntax.kind == syntax::RoutineKind::Function && syntax.signature.result.is_none() {
            self.error(syntax.name.span, format!("the function `{}` needs a result type", self.spelled(syntax.name)))
                .hint("write it after the parameters, as in `: Integer`");
            Rc::make_mut(&mut signature).result = TypeId::ERROR;
        } else if syntax.kind == syntax::RoutineKind::Constructor && !syntax.is_class {
            Rc::make_mut(&mut signature).result = TypeId::BOOLEAN;
        }
        signature
    }

    pub(super) fn awaits_body(&self, routine: RoutineId) -> bool {
        matches!(self.program.routines[routine].implementation, Implementation::Pending)
            && self.headings[&routine].definition.is_none()
    }

    /// Whether a body's heading leaves out the parameters, as some dialects allow.
    pub(super) fn is_abbreviated(&self, syntax: &syntax::Routine) -> bool {
        !syntax.signature.has_parameter_list && !self.has(Feature::RepeatForward, syntax.span)
    }

    /// The one of `overloads` whose body `syntax` gives; or else the signature of `syntax`.
    pub(super) fn declaration_of(
        &mut self,
        syntax: &syntax::Routine,
        overloads: &[RoutineId],
    ) -> Result<RoutineId, Rc<Signature>> {
        let awaited: Overloads = overloads.iter().copied().filter(|&it| self.awaits_body(it)).collect();
        let is_sole = overloads.len() == 1 && !syntax.directives.has(Directive::Overload);
        if let [routine] = awaited[..]
            && self.is_abbreviated(syntax)
            && (is_sole || syntax.kind == syntax::RoutineKind::Function && syntax.signature.result.is_none())
        {
            let result = syntax.signature.result.as_ref().map(|result| self.resolve_type(result));
            self.check_repeated_heading(routine, syntax, result);
            return Ok(routine);
        }
        let signature = self.heading_signature(syntax);
        let exact = awaited.iter().find(|&&it| self.is_same_overload(it, syntax, &signature));
        // A unit that only the implementation uses may declare a pointer type again, as Math does `PInteger`.
        let is_alike = |&&it: &&RoutineId| {
            let declared = &self.program.routines[it].signature;
            let mut pairs = declared.parameters.iter().zip(&signature.parameters);
            self.same_parameters(declared, &signature)
                && syntax.kind != syntax::RoutineKind::Operator
                && self.has(Feature::RepeatForward, syntax.span)
                && pairs.all(|(a, b)| a.ty == b.ty || matches!(self.program.types.kind(a.ty), TypeKind::Pointer(_)))
        };
        let Some(&routine) = exact.or_else(|| awaited.iter().find(is_alike).filter(|_| overloads.len() == 1)) else {
            return Err(signature);
        };
        self.check_repeated_heading(routine, syntax, Some(signature.result));
        Ok(routine)
    }

    /// Routines may overload each other with types that are alike but declared apart, and operators by their results.
    pub(super) fn is_same_overload(&self, routine: RoutineId, syntax: &syntax::Routine, signature: &Signature) -> bool {
        let declared = &self.program.routines[routine].signature;
        let is_formal = |ty| {
            matches!(self.program.types.kind(ty), TypeKind::Procedure { .. } | TypeKind::ConformantArray { .. })
                && self.program.types[ty].name.is_none()
                || self.program.types[ty].open_capacity.is_some()
        };
        let is_exact =
            |a: TypeId, b: TypeId| a == b || a == TypeId::ERROR || b == TypeId::ERROR || is_formal(a) && is_formal(b);
        self.same_parameters(declared, signature)
            && declared.parameters.iter().zip(&signature.parameters).all(|(a, b)| is_exact(a.ty, b.ty))
            && (syntax.kind != syntax::RoutineKind::Operator || is_exact(declared.result, signature.result))
    }

    pub(super) fn check_repeated_heading(
        &mut self,
        routine: RoutineId,
        syntax: &syntax::Routine,
        result: Option<TypeId>,
    ) {
        let first = self.headings[&routine].syntax.clone();
        let declared = &self.program.routines[routine];
        let is_other_result = result.is_some_and(|it| !self.same_type(it, declared.signature.result));
        if first.kind != syntax.kind
            || first.is_class != syntax.is_class && !first.directives.has(Directive::Static)
            || is_other_result
        {
            let message = format!("this heading differs from the declaration of `{}`", declared.name);
            self.error(syntax.span, message).label(first.span, "the declaration");
        } else if let Some((old, new)) = renamed_parameter(&first, syntax)
            && self.has(Feature::RepeatForward, syntax.span)
            && !self.compilation.sources.is_library(syntax.span)
        {
            self.error(new.span, format!("this parameter is named `{}` in the declaration", self.spelled(old)))
                .label(old.span, "here");
        } else if syntax.signature.has_parameter_list || syntax.signature.result.is_some() {
            self.extension(syntax.span, "repeating the parameters or result of a `forward` routine");
        }
    }

    /// Makes a routine and declares its name in the innermost scope.
    pub(super) fn declare_routine(&mut self, syntax: &Rc<syntax::Routine>, signature: Rc<Signature>) -> RoutineId {
        let name = self.filed_name(syntax);

        self.check_overloading(syntax, name, &signature);
        let routine = self.new_routine(syntax, signature, self.declaring_structure(), self.spelled(syntax.name));
        self.declare_with_hints(name, Symbol::routine(routine), &syntax.hints);
        if syntax.kind == syntax::RoutineKind::Operator {
            self.check_operator(routine, syntax);
        }
        if syntax.body.is_none() && !self.is_in_generic() && !self.program.units[self.unit()].is_library {
            self.environment.block.awaited.push(routine);
        }
        routine
    }

    fn check_overloading(&mut self, syntax: &syntax::Routine, name: Identifier, signature: &Signature) {
        let overloads = self.overloads_here(name);
        let Some(&first) = overloads.first() else { return };
        // Overloads of a generic may become alike for some type arguments.
        if self.is_in_generic() {
            return;
        }
        let spelled = self.spelled(syntax.name);
        if let Some(&twin) = overloads.iter().find(|&&it| self.is_same_overload(it, syntax, signature)) {
            let earlier = self.program.routines[twin].span;
            self.error(name.span, format!("`{spelled}` is already declared with these parameters"))
                .label(earlier, "the first declaration");
            return;
        }
        let is_marked = syntax.directives.has(Directive::Overload) || syntax.directives.has(Directive::Override);
        let was_marked = overloads.iter().any(|&it| self.program.routines[it].attributes.is_overload);
        let are_marked =
            if self.declaring_structure().is_some() { is_marked || was_marked } else { is_marked && was_marked };
        if are_marked || syntax.kind == syntax::RoutineKind::Operator || self.has(Feature::ImplicitOverloads, name.span)
        {
            return;
        }
        let (earlier, is_awaited) = (self.program.routines[first].span, self.awaits_body(first));
        if is_awaited && syntax.body.is_some() {
            self.environment.block.awaited.retain(|&it| it != first);
            self.error(syntax.span, format!("the parameters differ from those in the declaration of `{spelled}`"))
                .label(earlier, "the declaration");
        } else {
            self.error(name.span, format!("`{spelled}` is already declared"))
                .label(earlier, "the first declaration")
                .hint("rename one, or declare both `overload`");
        }
    }

    pub(super) fn new_routine(
        &mut self,
        syntax: &Rc<syntax::Routine>,
        signature: Rc<Signature>,
        owner: Option<StructureId>,
        name: Rc<str>,
    ) -> RoutineId {
        let is_operator = syntax.kind == syntax::RoutineKind::Operator;
        let routine = self.program.routines.push(typed::Routine {
            name: self.qualified_name(owner, if is_operator { format!("operator {name}").into() } else { name }),
            span: syntax.name.span,
            unit: self.unit(),
            kind: owner.map_or(RoutineKind::Plain, |owner| self.method_kind(owner, syntax)),
            parent: self.environment.block.frame,
            owner,
            signature,
            virtual_slot: None,
            attributes: Attributes::default(),
            implementation: Implementation::Pending,
        });
        let specialization = self.environment.specialization;
        let heading = Heading { syntax: syntax.clone(), definition: None, bindings: Rc::default(), specialization };
        self.headings.insert(routine, heading);
        self.apply_directives(routine, syntax);
        if specialization.is_some() && self.environment.block.frame.is_none() {
            self.note_specialized_routine(routine);
        }
        routine
    }

    fn method_kind(&self, owner: StructureId, syntax: &syntax::Routine) -> RoutineKind {
        let has_class = self.program.structures[owner].kind == StructureKind::Class
            || self.extended_type(owner).is_some_and(|ty| matches!(self.program.types.kind(ty), TypeKind::Class(_)));
        match syntax.kind {
            _ if syntax.directives.has(Directive::Static) => RoutineKind::Plain,
            syntax::RoutineKind::Procedure | syntax::RoutineKind::Function if !syntax.is_class => RoutineKind::Method,
            syntax::RoutineKind::Procedure | syntax::RoutineKind::Function if has_class => RoutineKind::ClassMethod,
            syntax::RoutineKind::Constructor if !syntax.is_class => RoutineKind::Constructor,
            syntax::RoutineKind::Destructor if !syntax.is_class => RoutineKind::Destructor,
            _ => RoutineKind::Plain,
        }
    }

    /// The directives of a declaration and of its body add up.
    pub(super) fn apply_directives(&mut self, routine: RoutineId, syntax: &syntax::Routine) {
        let directives = &syntax.directives;
        if let Some(linkage) = &directives.external {
            let library = linkage.library.as_ref().and_then(|library| self.linkage_text(library));
            let name = self.linkage_name(linkage, syntax.name);
            self.program.routines[routine].implementation = Implementation::External { library, name };
        }
        let export = directives.public.as_ref().map(|linkage| self.linkage_name(linkage, syntax.name));
        let heading = &self.program.routines[routine];
        let meets_c = directives.external.is_some() || export.is_some() && heading.signature.has_c_convention;
        if meets_c && !self.compilation.sources.is_library(heading.span) {
            self.check_c_heading(&heading.signature.clone(), heading.span);
        }
        let attributes = &mut self.program.routines[routine].attributes;
        attributes.export = export.or(attributes.export.take());
        attributes.is_inline |= directives.has(Directive::Inline);
        attributes.is_never_inlined |= directives.has(Directive::NoInline);
        attributes.is_cold |= directives.has(Directive::Cold);
        attributes.never_returns |= directives.has(Directive::NoReturn);
        attributes.checks_io |= directives.has(Directive::IoCheck);
        attributes.is_overload |= directives.has(Directive::Overload);
    }

    /// Records travel by address here, where C would spread them over registers, and an open array takes its length along.
    fn check_c_heading(&mut self, signature: &Signature, span: Span) {
        let parameters = signature.parameters.iter().map(|it| (it.ty, it.passing, it.span));
        for (ty, passing, span) in parameters.chain([(signature.result, Passing::Value, span)]) {
            let (thing, hint) = match self.program.types.kind(ty).clone() {
                TypeKind::Record(_) if matches!(passing, Passing::Value | Passing::Const) => {
                    ("a record to or from C by value", "use a pointer or a `var` parameter")
                }
                TypeKind::OpenArray { .. } | TypeKind::ConformantArray { .. } => (
                    "an open array or a variable list of arguments to or from C",
                    "use a pointer; call a function like `printf` through a wrapper in C",
                ),
                TypeKind::Procedure { signature, .. } if signature.has_c_convention => {
                    self.check_c_heading(&signature, span);
                    continue;
                }
                TypeKind::Procedure { .. } => ("this routine to or from C", "declare its type `cdecl`"),
                _ => continue,
            };
            self.error(span, format!("kpa cannot pass {thing}")).hint(hint);
        }
    }

    fn linkage_name(&mut self, linkage: &Linkage, routine: Identifier) -> Rc<str> {
        linkage.name.as_ref().and_then(|name| self.linkage_text(name)).unwrap_or_else(|| self.spelled(routine))
    }

    fn linkage_text(&mut self, syntax: &syntax::Expression) -> Option<Rc<str>> {
        Some(String::from_utf8_lossy(&self.text_constant(syntax)?).into())
    }
}

/// The first parameter whose names differ in two headings.
fn renamed_parameter(first: &syntax::Routine, second: &syntax::Routine) -> Option<(Identifier, Identifier)> {
    let [first, second] =
        [first, second].map(|it| it.signature.parameters.iter().flat_map(|section| section.names.iter().copied()));
    first.zip(second).find(|(old, new)| old.name != new.name)
}
