//! Reading and writing properties.

use super::super::symbol::Property;
use super::operand::PropertyUse;
use super::*;
use crate::pascal::check::{Accessor, Step};

impl PropertyUse {
    pub(super) fn lacks_indices(&self) -> bool {
        self.indices.len() < self.property.parameters.len()
    }

    /// Whether it reads and writes one field, so that it can stand for that field.
    pub(super) fn is_plain_field(&self) -> bool {
        matches!((&self.property.read, &self.property.write),
            (Some(Accessor::Field(read, _)), Some(Accessor::Field(write, _))) if read == write)
    }
}

impl Checker<'_> {
    pub(super) fn read_property(&mut self, access: PropertyUse, span: Span) -> Expression {
        let property = access.property.clone();
        match &property.read {
            Some(accessor) => self.access(accessor, access, None, span),
            None => self.refuse(span, format!("the property `{}` cannot be read", property.name)),
        }
    }

    pub(super) fn write_property(&mut self, access: PropertyUse, value: Operand, span: Span) -> Statement {
        let property = access.property.clone();
        match &property.write {
            Some(accessor @ Accessor::Routine(_)) => self.access(accessor, access, Some(value), span).into_statement(),
            Some(accessor) => {
                let target = self.access(accessor, access, None, span);
                self.assignment(target.into(), value)
            }
            None => self.refuse(span, format!("the property `{}` is read-only", property.name)).into_statement(),
        }
    }

    /// The constant after `index` is passed to a parameter of that type.
    pub(in crate::pascal::check) fn check_property_index(&mut self, index: &Expression, ty: TypeId) {
        let ((low, high), Some(number)) = (self.range(ty), index.integer_value()) else { return };
        if self.ordinal(ty).is_none() || !(low..=high).contains(&number) {
            self.error(
                index.span,
                format!("this index does not fit {}, which the property's method takes", self.shown(ty)),
            );
        }
    }

    /// The statements of a made-up method that gives the value of a property, and the variables that they need.
    pub(in crate::pascal::check) fn property_getter_statements(
        &mut self,
        getter: RoutineId,
        [receiver, result]: [VariableId; 2],
        property: &Rc<Property>,
        span: Span,
    ) -> (Vec<Statement>, Vec<VariableId>) {
        self.begin_routine(getter, Some(receiver), Some(result));
        let receiver = Receiver::Value(self.use_variable(receiver, span));
        let value = self.symbol_operand(Symbol::Property(property.clone()), receiver, span);
        let target = self.use_variable(result, span);
        let statement = self.assignment(target.into(), value);
        (vec![statement], self.end_routine(&[], &[], span).1)
    }

    /// The call of an accessor routine, or the place that the accessor names.
    fn access(&mut self, accessor: &Accessor, access: PropertyUse, value: Option<Operand>, span: Span) -> Expression {
        if access.lacks_indices() {
            return self.refuse(span, format!("the property `{}` needs its index in brackets", access.property.name));
        }
        let PropertyUse { property, receiver, indices: mut arguments } = access;
        let (mut place, steps) = match accessor {
            Accessor::Routine(routine) => {
                arguments.extend(property.index.clone().map(|index| index.at(span).into()));
                arguments.extend(value);
                // `inherited` chooses the property. Its accessor, if virtual, is still that of the instance.
                let receiver =
                    if let Receiver::Inherited(instance) = receiver { Receiver::Value(instance) } else { receiver };
                return self.call_routine(*routine, receiver, arguments, span);
            }
            Accessor::Variable(variable, steps) => (self.use_variable(*variable, span), steps),
            Accessor::Field(field, steps) => (self.field_of(receiver, *field, span), steps),
        };
        for step in steps {
            place = match step {
                _ if place.is_error() => break,
                Step::Field(field) => self.field_of(Receiver::Value(place), *field, span),
                Step::Index(index) => self.element(place, index.clone().at(span).into()),
            };
        }
        place
    }
}
