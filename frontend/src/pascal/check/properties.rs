//! Properties, and the fields and routines through which they are read and written.

use std::rc::Rc;

use super::lookup::Wanted;
use super::{Accessor, Checker, Property, Step, Symbol};
use crate::names::Identifier;
use crate::pascal::syntax::{self, ExpressionKind};
use crate::pascal::typed::ExpressionKind::Constant;
use crate::pascal::typed::{Expression, Passing, RoutineId, RoutineKind, StructureId, TypeId, TypeKind, Value};
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Read,
    Write,
}

impl Checker<'_> {
    pub(super) fn declare_property(&mut self, syntax: &syntax::Property, owner: Option<StructureId>) {
        let Some(mut property) = self.property_heading(syntax, owner) else {
            return self.declare(syntax.name, Symbol::Error);
        };
        if let Some(index) = &syntax.index {
            property.index = self.ordinal_constant(index).map(|(value, ty)| Expression {
                kind: Constant(Value::Integer(value)),
                ty,
                span: index.span,
            });
        }
        if let Some(read) = &syntax.read {
            property.read = self.accessor(read, &property, Access::Read, owner);
        }
        if let Some(write) = &syntax.write {
            property.write = self.accessor(write, &property, Access::Write, owner);
        }
        if let Some(value) = &syntax.default_value {
            self.static_value(value, property.ty);
        }

        if let Some(stored) = syntax.stored.as_ref().filter(|_| syntax.is_class) {
            self.error(stored.span, "a class property belongs to no instance, so it cannot be `stored`");
        }
        let property = Rc::new(property);
        if let Some(owner) = owner {
            self.note_property_roles(owner, syntax, &property);
        }
        self.declare_with_hints(syntax.name, Symbol::Property(property), &syntax.hints);
    }

    /// A property without accessors, or a copy of the inherited one that is declared again.
    fn property_heading(&mut self, syntax: &syntax::Property, owner: Option<StructureId>) -> Option<Property> {
        let name = self.spelled(syntax.name);
        let Some(ty) = &syntax.declared_type else {
            if let Some(Symbol::Property(inherited)) = owner.and_then(|it| self.inherited_member(it, syntax.name)) {
                return Some((*inherited).clone());
            }
            self.error(syntax.name.span, format!("no ancestor has a property `{name}`"))
                .hint("give the property a type");
            return None;
        };
        let parameters = self.parameters(&syntax.parameters);
        let ty = self.value_type(ty);
        Some(Property { name, ty, parameters, index: None, read: None, write: None, is_class: syntax.is_class })
    }

    fn note_property_roles(&mut self, owner: StructureId, syntax: &syntax::Property, property: &Rc<Property>) {
        if let Some(role) = syntax.enumerator {
            self.outlines[owner].enumerator_roles.push((role.name, syntax.name.name));
        }
        if syntax.is_default && property.parameters.is_empty() {
            self.error(syntax.name.span, "only an array property can be the default");
        } else if syntax.is_default && self.outlines[owner].default_property.replace(property.clone()).is_some() {
            self.error(syntax.name.span, format!("`{}` has a default property already", self.structure_name(owner)));
        }
    }

    fn accessor(
        &mut self,
        syntax: &syntax::Expression,
        property: &Property,
        access: Access,
        owner: Option<StructureId>,
    ) -> Option<Accessor> {
        let (symbol, steps, ty) = self.accessor_path(syntax, owner)?;
        let accessor = match symbol {
            Symbol::Routines(routines) => return self.accessor_routine(&routines, property, access, syntax.span),
            Symbol::Field(field) if !property.is_class => Accessor::Field(field, steps),
            Symbol::Variable(variable) => Accessor::Variable(variable, steps),
            other => {
                self.error(syntax.span, format!("this property cannot be read or written through {}", other.noun()));
                return None;
            }
        };
        if !property.parameters.is_empty() {
            self.error(syntax.span, "an array property is read and written through methods");
        } else if !self.same_type(ty, property.ty) {
            let [found, wanted] = [ty, property.ty].map(|ty| self.program.describe(ty));
            self.error(syntax.span, format!("this has the type `{found}`, but the property has `{wanted}`"));
        }
        Some(accessor)
    }

    /// What a path such as `FBounds.Corners[1]` starts with, its further steps, and its type.
    fn accessor_path(
        &mut self,
        syntax: &syntax::Expression,
        owner: Option<StructureId>,
    ) -> Option<(Symbol, Vec<Step>, TypeId)> {
        match &syntax.kind {
            ExpressionKind::Name(name) => {
                let symbol = self.accessor_start(*name, owner)?;
                let ty = match symbol {
                    Symbol::Field(field) => self.program.fields[field].ty,
                    Symbol::Variable(variable) => self.program.variables[variable].ty,
                    _ => TypeId::VOID,
                };
                Some((symbol, Vec::new(), ty))
            }
            ExpressionKind::Member { base, name } => {
                let (symbol, mut steps, ty) = self.accessor_path(base, owner)?;
                let Some(Symbol::Field(field)) = self.member(ty, *name) else {
                    self.report_unknown_member(ty, *name);
                    return None;
                };
                if !matches!(self.program.types.kind(ty), TypeKind::Record(_)) {
                    self.error(name.span, "a property can reach into records, but not into other instances");
                }
                steps.push(Step::Field(field));
                Some((symbol, steps, self.program.fields[field].ty))
            }
            ExpressionKind::Index { base, indices } => {
                let (symbol, mut steps, mut ty) = self.accessor_path(base, owner)?;
                for syntax in indices {
                    let TypeKind::Array { index, element } = *self.program.types.kind(ty) else {
                        self.error(syntax.span, "a property can index only an array of fixed size");
                        return None;
                    };
                    steps.push(Step::Index(self.static_value(syntax, index)));
                    ty = element;
                }
                Some((symbol, steps, ty))
            }
            _ => {
                self.error(syntax.span, "a property is read and written through a field or a method");
                None
            }
        }
    }

    fn accessor_start(&mut self, name: Identifier, owner: Option<StructureId>) -> Option<Symbol> {
        let symbol = match owner.map(|owner| self.program.structures[owner].ty) {
            None => self.lookup_or_report(name, Wanted::Plain),
            Some(ty) => self.member(ty, name).or_else(|| {
                self.report_unknown_member(ty, name);
                None
            })?,
        };
        (!matches!(symbol, Symbol::Error)).then_some(symbol)
    }

    fn accessor_routine(
        &mut self,
        routines: &[RoutineId],
        property: &Property,
        access: Access,
        span: Span,
    ) -> Option<Accessor> {
        if let Some(&routine) = routines.iter().find(|&&routine| self.is_accessor(routine, property, access)) {
            if let Some(index) = &property.index {
                let ty = self.program.routines[routine].signature.parameters[property.parameters.len()].ty;
                self.check_property_index(index, ty);
            }
            return Some(Accessor::Routine(routine));
        }
        let ty = self.program.describe(property.ty);
        let takes_index = !property.parameters.is_empty() || property.index.is_some();
        let hint = match (access, takes_index) {
            (Access::Read, false) => format!("it must be a function without parameters that gives `{ty}`"),
            (Access::Read, true) => format!("it must be a function that takes the index and gives `{ty}`"),
            (Access::Write, false) => format!("it must be a procedure with one parameter of type `{ty}`"),
            (Access::Write, true) => format!("it must be a procedure that takes the index and a value of type `{ty}`"),
        };
        let name = &self.program.routines[routines[0]].name;
        self.error(span, format!("`{name}` does not fit the property `{}`", property.name)).hint(hint);
        None
    }

    fn is_accessor(&self, routine: RoutineId, property: &Property, access: Access) -> bool {
        let routine = &self.program.routines[routine];
        let (parameters, result) = (&routine.signature.parameters, routine.signature.result);
        let count =
            property.parameters.len() + usize::from(property.index.is_some()) + usize::from(access == Access::Write);
        let has_value = match (access, parameters.last()) {
            (Access::Read, _) => self.same_type(result, property.ty),
            (Access::Write, Some(last)) => {
                result == TypeId::VOID && last.passing != Passing::Out && self.same_type(last.ty, property.ty)
            }
            (Access::Write, None) => false,
        };
        has_value
            && parameters.len() >= count
            && parameters[count..].iter().all(|it| it.default.is_some())
            && parameters.iter().zip(&property.parameters).all(|(a, b)| self.same_type(a.ty, b.ty))
            && !(property.is_class && routine.kind == RoutineKind::Method)
    }
}
