//! The headings of methods, and their slots in method tables.

use std::rc::Rc;

use super::{Checker, Symbol};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Directive};
use crate::pascal::typed::{Implementation, RoutineId, RoutineKind, StructureId, StructureKind, TypeId, TypeKind};

impl Checker<'_> {
    pub(super) fn declare_method(&mut self, owner: StructureId, syntax: &Rc<syntax::Routine>) {
        if let Some(fault) = self.method_fault(owner, syntax) {
            self.error(syntax.name.span, fault);
        }
        if !syntax.type_parameters.is_empty() {
            return self.declare_generic_routine(syntax);
        }
        let signature = self.heading_signature(syntax);
        for parameter in &signature.parameters {
            self.refuse_hiding(owner, Identifier { name: parameter.name, span: parameter.span });
        }
        let method = self.declare_routine(syntax, signature);
        if let Some(role) = syntax.directives.enumerator {
            self.outlines[owner].enumerator_roles.push((role.name, syntax.name.name));
        }
        if let Some(message) = &syntax.directives.message
            && self.program.structures[owner].kind == StructureKind::Class
        {
            self.declare_message_handler(owner, method, message);
        }
        match (syntax.kind, syntax.is_class) {
            (syntax::RoutineKind::Constructor, true) => self.run_with_unit(method, true),
            (syntax::RoutineKind::Destructor, true) => self.run_with_unit(method, false),
            _ if self.extended_type(owner).is_some() => {}
            _ => self.assign_slot(owner, method, syntax),
        }
    }

    fn ignores_virtual(&self, owner: StructureId, syntax: &syntax::Routine) -> bool {
        self.extended_type(owner).is_some() && self.has(Feature::LenientHelpers, syntax.span)
    }

    /// What is wrong with this kind of method, with these directives, in this kind of structure.
    fn method_fault(&self, owner: StructureId, syntax: &syntax::Routine) -> Option<&'static str> {
        use syntax::RoutineKind::{Constructor, Destructor, Operator};
        let has = |directive| syntax.directives.has(directive);
        let is_virtual = (has(Directive::Virtual) || has(Directive::Override)) && !self.ignores_virtual(owner, syntax);
        let is_special = matches!(syntax.kind, Constructor | Destructor);
        let has_parameters = !syntax.signature.parameters.is_empty();
        let kind = &self.program.structures[owner].kind;
        let extended = self.extended_type(owner).map(|ty| self.program.types.kind(ty));
        let is_record = *kind == StructureKind::Record || extended.is_some_and(|it| !matches!(it, TypeKind::Class(_)));
        let is_interface = matches!(kind, StructureKind::Interface { .. });
        let faults = [
            (is_interface && (is_special || syntax.is_class), "an interface has only plain procedures and functions"),
            (is_virtual && (is_record || extended.is_some()), "the methods of a record or helper cannot be virtual"),
            (
                extended.is_some() && has(Directive::Override) && self.program.structures[owner].parent.is_none(),
                "a helper cannot override a method",
            ),
            (has(Directive::Abstract) && !is_virtual, "only a `virtual` method can be `abstract`"),
            (
                has(Directive::Final) && !is_virtual && !self.ignores_virtual(owner, syntax),
                "only a `virtual` method can be `final`",
            ),
            (has(Directive::Virtual) && has(Directive::Override), "a method is `virtual` or `override`, not both"),
            (
                has(Directive::Abstract) && self.outlines[owner].is_sealed,
                "a `sealed` class cannot have abstract methods",
            ),
            (
                has(Directive::Static) && !syntax.is_class && *kind != StructureKind::Object,
                "only a class method can be `static`",
            ),
            (is_special && has(Directive::Cdecl), "a constructor or destructor cannot be `cdecl`"),
            (
                extended.is_some() && is_special && syntax.is_class,
                "a helper has no class constructor or class destructor",
            ),
            (
                syntax.directives.message.is_some()
                    && *kind != StructureKind::Class
                    && !self.ignores_virtual(owner, syntax),
                "only a class handles messages",
            ),
            (has(Directive::Static) && is_virtual, "a `static` method cannot be virtual"),
            (is_virtual && !syntax.type_parameters.is_empty(), "a generic method cannot be virtual"),
            (is_interface && !syntax.type_parameters.is_empty(), "the methods of an interface cannot be generic"),
            (is_special && !syntax.type_parameters.is_empty(), "a constructor or destructor cannot be generic"),
            (
                is_special && syntax.is_class && (has_parameters || is_virtual),
                "a class constructor or class destructor has no parameters and is not virtual",
            ),
            (
                *kind == StructureKind::Object && has(Directive::Override),
                "an object's method overrides another by being declared `virtual` again",
            ),
            (
                *kind == StructureKind::Object && syntax.kind == Constructor && is_virtual,
                "the constructor of an object cannot be virtual",
            ),
            (
                (is_record || extended.is_some()) && syntax.kind == Destructor && !syntax.is_class,
                "a record or helper cannot have a destructor",
            ),
            (
                is_record
                    && syntax.kind == Constructor
                    && !syntax.is_class
                    && syntax.signature.parameters.iter().all(|it| it.default.is_some()),
                "the constructor of a record or simple type needs a parameter without a default",
            ),
            (
                is_record && syntax.is_class && !is_special && syntax.kind != Operator && !has(Directive::Static),
                "a class method of a record must be declared `static`",
            ),
            (syntax.kind == Operator && *kind != StructureKind::Record, "only a record can have class operators"),
        ];
        faults.into_iter().find(|&(applies, _)| applies).map(|(_, fault)| fault)
    }

    /// Class constructors run before the statements of their unit, and class destructors after its finalization.
    fn run_with_unit(&mut self, method: RoutineId, is_constructor: bool) {
        let unit = self.environment.specialization.map_or(self.unit(), |request| request.unit);
        let unit = &mut self.program.units[unit];
        if is_constructor {
            let is_method = |&routine: &RoutineId| self.program.routines[routine].owner.is_some();
            unit.initialization.insert(unit.initialization.partition_point(is_method), method);
        } else {
            unit.finalization.push(method);
        }
    }

    fn assign_slot(&mut self, owner: StructureId, method: RoutineId, syntax: &syntax::Routine) {
        let has = |directive| syntax.directives.has(directive);
        let kind = self.program.structures[owner].kind.clone();
        let is_interface = matches!(kind, StructureKind::Interface { .. });
        let is_special =
            matches!(self.program.routines[method].kind, RoutineKind::Constructor | RoutineKind::Destructor);
        let is_object = kind == StructureKind::Object;
        self.outlines[owner].needs_method_table |= is_object && (is_special || has(Directive::Virtual));
        if is_interface || has(Directive::Abstract) {
            self.program.routines[method].implementation = Implementation::Abstract;
        }
        let inherited = self.inherited_virtual_method(owner, method, syntax.name.name);
        let slot = match inherited {
            Some(inherited) if has(Directive::Override) || is_object && has(Directive::Virtual) => {
                self.override_slot(inherited, method)
            }
            None if has(Directive::Override) => return self.report_nothing_to_override(owner, syntax),
            _ => {
                if inherited.is_some() && !is_interface && !has(Directive::Reintroduce) && !is_special {
                    self.warning(syntax.name.span, format!("`{}` hides a virtual method", self.spelled(syntax.name)))
                        .hint("add `override` to replace that method, or `reintroduce` if hiding it is meant");
                }
                if !is_interface && !has(Directive::Virtual) {
                    return;
                }
                self.program.structures[owner].virtual_methods.push(method);
                self.program.structures[owner].virtual_methods.len() as u32 - 1
            }
        };
        self.program.structures[owner].virtual_methods[slot as usize] = method;
        self.program.routines[method].virtual_slot = Some(slot);
    }

    /// The routines of that name among these structures' own members, in order.
    pub(super) fn methods_named(
        &self,
        structures: impl IntoIterator<Item = StructureId>,
        name: Name,
    ) -> impl Iterator<Item = RoutineId> {
        self.members_in(structures, name).filter_map(|(_, member)| match &member.entry.symbol {
            Symbol::Routines(routines) => Some(routines[0]),
            _ => None,
        })
    }

    fn inherited_virtual_method(&self, owner: StructureId, method: RoutineId, name: Name) -> Option<RoutineId> {
        let method = &self.program.routines[method];
        self.methods_named(self.lineage(owner).skip(1), name).find(|&inherited| {
            let inherited = &self.program.routines[inherited];
            inherited.virtual_slot.is_some() && self.same_parameters(&inherited.signature, &method.signature)
        })
    }

    fn override_slot(&mut self, inherited: RoutineId, method: RoutineId) -> u32 {
        let (old, new) = (&self.program.routines[inherited], &self.program.routines[method]);
        let slot = old.virtual_slot.expect("only virtual methods are overridden");
        let (is_overload, span) = (old.attributes.is_overload, new.span);
        let fault = if self.headings[&inherited].syntax.directives.has(Directive::Final) {
            Some("it is `final`")
        } else if old.kind != new.kind {
            Some("it is another kind of method")
        } else {
            (!self.is_result_for(new.signature.result, old.signature.result)).then_some("its result has another type")
        };
        if let Some(fault) = fault {
            self.error(span, format!("this cannot override `{}`: {fault}", old.name));
        }
        self.program.routines[method].attributes.is_overload |= is_overload;
        slot
    }

    /// A method may give a descendant of the class or interface that the method it stands for gives.
    pub(super) fn is_result_for(&self, given: TypeId, promised: TypeId) -> bool {
        match (self.program.types.kind(given), self.program.types.kind(promised)) {
            (&TypeKind::Class(heir), &TypeKind::Class(ancestor))
            | (&TypeKind::Interface(heir), &TypeKind::Interface(ancestor)) => {
                self.descends_from(heir, ancestor).is_some()
            }
            _ => self.same_type(given, promised),
        }
    }

    fn report_nothing_to_override(&mut self, owner: StructureId, syntax: &syntax::Routine) {
        let namesake = self.methods_named(self.lineage(owner).skip(1), syntax.name.name).next();
        let hint = match namesake.map(|routine| &self.program.routines[routine]) {
            Some(it) if it.virtual_slot.is_none() => format!("declare `{}` as `virtual`", it.name),
            Some(it) => {
                format!("the parameters must be those of `{}`", self.program.describe_heading(&it.name, &it.signature))
            }
            None => "no ancestor has a method of this name; a new one is declared `virtual`".to_owned(),
        };
        let message = format!("there is no virtual method `{}` to override", self.spelled(syntax.name));
        self.error(syntax.name.span, message).hint(hint);
    }
}
