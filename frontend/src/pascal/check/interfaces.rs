//! How a class implements the interfaces that it lists.

use std::rc::Rc;

use super::structures::State;
use super::{Checker, Property, Symbol};
use crate::names::Name;
use crate::pascal::syntax::{self, Member, MemberKind, TypeName};
use crate::pascal::typed::{
    ImplementedInterface, RoutineId, RoutineKind, StructureId, StructureKind, TypeId, TypeKind,
};
use crate::source::Span;

/// `procedure Interface.method = implementation`
struct Resolution {
    interface: TypeId,
    method: Name,
    implementation: Name,
}

impl Checker<'_> {
    pub(super) fn set_guid(&mut self, interface: StructureId, syntax: &syntax::Expression) {
        let StructureKind::Interface { is_counted, .. } = self.program.structures[interface].kind else { return };
        let guid = match is_counted {
            true => self.guid_text(syntax),
            false => self.text_constant(syntax).map(|text| guid_for_text(&text).into()),
        };
        self.program.structures[interface].kind = StructureKind::Interface { is_counted, guid };
    }

    pub(super) fn implement_interfaces(
        &mut self,
        class: StructureId,
        listed: Vec<(TypeId, &TypeName)>,
        members: &[Member],
    ) {
        let resolutions = self.resolutions(&listed, members);
        let delegates = self.delegates(class, &listed, members);
        for (ty, name) in listed {
            let Some(interface) = self.listed_interface(class, ty, name.span) else { continue };
            let delegate = delegates.iter().find(|(it, _)| *it == ty);
            if delegate.is_some() && resolutions.iter().any(|it| it.interface == ty) {
                self.error(name.span, "a property implements this interface, so no method can be named for it");
            }
            let getter = delegate.map(|(_, property)| self.delegate_getter(class, property, ty, name.span));
            let methods = if getter.is_some() {
                Vec::new()
            } else {
                self.implementing_methods(class, interface, &resolutions, name.span)
            };
            self.program.structures[class].interfaces.push(ImplementedInterface {
                interface,
                offset: 0,
                methods,
                getter,
            });
        }
    }

    fn implementing_methods(
        &mut self,
        class: StructureId,
        interface: StructureId,
        resolutions: &[Resolution],
        span: Span,
    ) -> Vec<RoutineId> {
        let ty = self.program.structures[interface].ty;
        let mut methods = Vec::new();
        for wanted in self.program.structures[interface].virtual_methods.clone() {
            let name = self.headings[&wanted].syntax.name.name;
            let owner = |method: RoutineId| self.program.routines[method].owner;
            let is_newest = self.methods_named(self.lineage(interface), name).next().map(owner) == Some(owner(wanted));
            let resolution = resolutions.iter().find(|it| it.interface == ty && it.method == name && is_newest);
            let found = self.implementing_method(class, wanted, resolution.map_or(name, |it| it.implementation));
            if found.is_none() {
                self.report_unimplemented(class, wanted, span);
            }
            methods.push(found.unwrap_or(wanted));
        }
        methods
    }

    fn listed_interface(&mut self, class: StructureId, ty: TypeId, span: Span) -> Option<StructureId> {
        let is_listed =
            |interface| self.program.structures[class].interfaces.iter().any(|it| it.interface == interface);
        let fault = match *self.program.types.kind(ty) {
            TypeKind::Error => return None,
            TypeKind::Interface(it) if self.outlines[it].state < State::Declared => "is not completely declared here",
            TypeKind::Interface(it) if is_listed(it) => "is already in this list",
            TypeKind::Interface(it) => return Some(it),
            _ => "is not an interface, and a class has only one parent",
        };
        self.error(span, format!("`{}` {fault}", self.program.describe(ty)));
        None
    }

    fn one_of_listed(&mut self, listed: &[(TypeId, &TypeName)], name: &TypeName) -> TypeId {
        let interface = self.resolve_type_name(name);
        if interface == TypeId::ERROR || listed.iter().any(|&(ty, _)| ty == interface) {
            return interface;
        }
        self.type_error(name.span, format!("this class does not list `{}`", self.program.describe(interface)))
    }

    /// The interfaces that properties implement.
    fn delegates(
        &mut self,
        class: StructureId,
        listed: &[(TypeId, &TypeName)],
        members: &[Member],
    ) -> Vec<(TypeId, Rc<Property>)> {
        let mut delegates: Vec<(TypeId, Rc<Property>)> = Vec::new();
        for member in members {
            let MemberKind::Property(syntax) = &member.kind else { continue };
            for name in &syntax.implements {
                let interface = self.one_of_listed(listed, name);
                let Some(Symbol::Property(property)) = self.member(self.program.structures[class].ty, syntax.name)
                else {
                    continue;
                };
                if delegates.iter().any(|(it, _)| *it == interface) {
                    self.error(name.span, "another property implements this interface already");
                } else if self.can_delegate(&property, interface, name.span) {
                    delegates.push((interface, property));
                }
            }
        }
        delegates
    }

    fn resolutions(&mut self, listed: &[(TypeId, &TypeName)], members: &[Member]) -> Vec<Resolution> {
        let mut resolutions = Vec::new();
        for member in members {
            let MemberKind::MethodResolution { interface: name, method, implementation } = &member.kind else {
                continue;
            };
            let interface = self.one_of_listed(listed, name);
            if self.member(interface, *method).is_none() {
                self.report_unknown_member(interface, *method);
            }
            resolutions.push(Resolution { interface, method: method.name, implementation: implementation.name });
        }
        resolutions
    }

    fn implementing_method(&self, class: StructureId, wanted: RoutineId, name: Name) -> Option<RoutineId> {
        let wanted = &self.program.routines[wanted].signature;
        self.methods_named(self.lineage(class), name).find(|&method| {
            let method = &self.program.routines[method];
            method.kind == RoutineKind::Method
                && self.same_parameters(&method.signature, wanted)
                && self.is_result_for(method.signature.result, wanted.result)
        })
    }

    fn report_unimplemented(&mut self, class: StructureId, wanted: RoutineId, span: Span) {
        let wanted = &self.program.routines[wanted];
        let heading = self.program.describe_heading(&wanted.name, &wanted.signature);
        let is_of_root = wanted.owner.is_some_and(|it| self.program.structures[it].parent.is_none());
        let counts_references = is_of_root && self.program.units[wanted.unit].is_library;
        let error = self.error(span, format!("`{}` does not implement `{heading}`", self.structure_name(class)));
        if counts_references {
            error.hint("let the class descend from `TInterfacedObject`");
        }
    }
}

/// A CORBA interface is identified by any text. Its 128-bit FNV-1a hash serves as the GUID.
fn guid_for_text(text: &[u8]) -> String {
    const BASIS: u128 = 0x6C62272E_07BB0142_62B82175_6295C58D;
    const PRIME: u128 = 1 << 88 | 0x13B;
    let hash = text.iter().fold(BASIS, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME));
    let digits = format!("{hash:032X}");
    format!("{{{}-{}-{}-{}-{}}}", &digits[..8], &digits[8..12], &digits[12..16], &digits[16..20], &digits[20..])
}
