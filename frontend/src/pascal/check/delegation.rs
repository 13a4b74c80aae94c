//! `implements`: the value of a property stands for an interface of its instance.

use std::rc::Rc;

use super::Checker;
use super::symbol::Property;
use crate::pascal::typed::{
    Attributes, Body, Implementation, Passing, Routine, RoutineId, RoutineKind, Signature, StructureId, TypeId,
    TypeKind, VariableKind,
};
use crate::source::Span;

impl Checker<'_> {
    /// Whether the property can stand for `interface`. Reports if not.
    pub(super) fn can_delegate(&mut self, property: &Property, interface: TypeId, span: Span) -> bool {
        let is_reference = matches!(self.program.types.kind(property.ty), TypeKind::Class(_) | TypeKind::Interface(_));
        let fault = if !is_reference || !self.is_kind_of(property.ty, interface) {
            format!("its type does not have the interface `{}`", self.program.describe(interface))
        } else if property.read.is_none() || property.index.is_some() || !property.parameters.is_empty() {
            "it must be readable, without an index".to_owned()
        } else {
            return true;
        };
        self.error(span, format!("the property `{}` cannot implement this: {fault}", property.name));
        false
    }

    /// A new method of `class` that gives the value of the property as that interface.
    pub(super) fn delegate_getter(
        &mut self,
        class: StructureId,
        property: &Rc<Property>,
        interface: TypeId,
        span: Span,
    ) -> RoutineId {
        let getter = self.program.routines.push(Routine {
            name: self.qualified_name(Some(class), property.name.clone()),
            span,
            unit: self.unit(),
            kind: RoutineKind::Method,
            parent: None,
            owner: Some(class),
            signature: Rc::new(Signature { parameters: Vec::new(), result: interface, has_c_convention: false }),
            virtual_slot: None,
            attributes: Attributes::default(),
            implementation: Implementation::Pending,
        });
        let instance = self.program.structures[class].ty;
        let receiver =
            self.add_variable("Self".into(), span, instance, VariableKind::Parameter(Passing::Value), Some(getter));
        let result = self.add_variable("Result".into(), span, interface, VariableKind::Result, Some(getter));
        let (statements, locals) = self.property_getter_statements(getter, [receiver, result], property, span);
        let body = Body {
            receiver: Some(receiver),
            parameters: Vec::new(),
            result: Some(result),
            locals,
            labels: Vec::new(),
            statements,
            end: span,
        };
        self.program.routines[getter].implementation = Implementation::Body(Rc::new(body));
        getter
    }
}
