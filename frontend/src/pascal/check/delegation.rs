//! `implements`: the methods of an interface are passed on to the value of a property.

use std::rc::Rc;

use super::{Accessor, Checker, Property, Step};
use crate::names::Name;
use crate::pascal::typed::{
    Body, Callee, Dispatch, Expression, ExpressionKind, Implementation, Passing, Routine, RoutineId, Statement,
    StatementKind, StructureId, TypeId, TypeKind, VariableId, VariableKind,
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

    /// The interface that a property holds for the instance, if the class leaves that interface to one.
    pub(super) fn delegated_interface(&self, instance: &Expression, interface: TypeId) -> Option<Expression> {
        let TypeKind::Class(class) = *self.program.types.kind(instance.ty) else { return None };
        let wanted = self.program.types.structure(interface)?;
        let lister = self
            .lineage(class)
            .find(|&it| self.program.structures[it].interfaces.iter().any(|it| it.interface == wanted))?;
        let (_, property) = self.outlines[lister]
            .delegates
            .iter()
            .find(|(it, property)| *it == interface && property.ty == interface)?;
        Some(self.accessed_value(property.read.as_ref()?, instance.clone()))
    }

    /// A new method of `class` that calls what stands for `wanted` in the value of the property.
    pub(super) fn forwarding_method(
        &mut self,
        class: StructureId,
        property: &Property,
        wanted: RoutineId,
        name: Name,
        span: Span,
    ) -> Option<RoutineId> {
        let target = match *self.program.types.kind(property.ty) {
            TypeKind::Class(delegate) => self.implementing_method(delegate, wanted, name)?,
            _ => wanted,
        };
        let method = self.program.routines.push(Routine {
            name: self.qualified_name(Some(class), self.program.routines[wanted].name.clone()),
            span,
            unit: self.unit(),
            owner: Some(class),
            virtual_slot: None,
            ..self.program.routines[wanted].clone()
        });
        let body = self.forwarding_body(method, property, target, self.program.structures[class].ty)?;
        self.program.routines[method].implementation = Implementation::Body(Rc::new(body));
        Some(method)
    }

    fn forwarding_body(
        &mut self,
        method: RoutineId,
        property: &Property,
        target: RoutineId,
        class: TypeId,
    ) -> Option<Body> {
        let Routine { span, signature, .. } = self.program.routines[method].clone();
        let mut variable = |name: &str, ty, kind| self.add_variable(name.into(), span, ty, kind, Some(method));
        let receiver = variable("Self", class, VariableKind::Parameter(Passing::Value));
        let parameters =
            signature.parameters.iter().map(|it| variable("argument", it.ty, VariableKind::Parameter(it.passing)));
        let parameters: Vec<VariableId> = parameters.collect();
        let result =
            (signature.result != TypeId::VOID).then(|| variable("Result", signature.result, VariableKind::Result));
        let value_of = |it| Expression { kind: ExpressionKind::Variable(it), ty: self.program.variables[it].ty, span };
        let delegate = self.accessed_value(property.read.as_ref()?, value_of(receiver));
        let call = self.method_call(target, delegate, parameters.iter().copied().map(value_of).collect());
        let kind = match result {
            Some(result) => StatementKind::Assign { target: value_of(result), value: call },
            None => StatementKind::Evaluate(call),
        };
        let statements = vec![Statement { kind, span }];
        Some(Body {
            receiver: Some(receiver),
            parameters,
            result,
            locals: Vec::new(),
            labels: Vec::new(),
            statements,
            end: span,
        })
    }

    fn method_call(&self, routine: RoutineId, receiver: Expression, arguments: Vec<Expression>) -> Expression {
        let Routine { virtual_slot, signature, .. } = &self.program.routines[routine];
        let (span, dispatch) =
            (receiver.span, if virtual_slot.is_some() { Dispatch::Virtual } else { Dispatch::Static });
        let kind = ExpressionKind::Call(Box::new(Callee::Method { routine, receiver, dispatch }), arguments);
        Expression { kind, ty: signature.result, span }
    }

    fn accessed_value(&self, accessor: &Accessor, receiver: Expression) -> Expression {
        let span = receiver.span;
        let step = |base: Expression, step: &Step| match step {
            &Step::Field(it) => {
                Expression { ty: self.program.fields[it].ty, kind: ExpressionKind::Field(Box::new(base), it), span }
            }
            Step::Index(index) => Expression {
                ty: self.program.types.array_element(base.ty).unwrap_or(TypeId::ERROR),
                kind: ExpressionKind::Index(Box::new([base, index.clone()])),
                span,
            },
        };
        match accessor {
            &Accessor::Routine(getter) => self.method_call(getter, receiver, Vec::new()),
            Accessor::Field(field, steps) => steps.iter().fold(step(receiver, &Step::Field(*field)), step),
            Accessor::Variable(it, steps) => {
                let start =
                    Expression { kind: ExpressionKind::Variable(*it), ty: self.program.variables[*it].ty, span };
                steps.iter().fold(start, step)
            }
        }
    }
}
