//! Places: expressions that have an address, and whether they may be changed.

use super::*;
use crate::pascal::check::Accessor;

impl Checker<'_> {
    pub(super) fn is_place(&self, value: &Expression) -> bool {
        match &value.kind {
            Kind::Variable(_) | Kind::Dereference(_) | Kind::Buffer(_) => true,
            Kind::Field(..) | Kind::Index(_) | Kind::Reinterpret(_) => {
                self.container(value).is_none_or(|whole| self.is_place(whole))
            }
            Kind::Cast(operand) => {
                let (whole, part) = (self.size(operand.ty), self.size(value.ty));
                (whole == part || whole > part && self.has(Feature::NarrowingPlaceCasts, value.span))
                    && self.is_place(operand)
            }
            _ => false,
        }
    }

    /// The value of which this one is a part, unless a reference lies between them. A string counts as a whole.
    fn container<'e>(&self, value: &'e Expression) -> Option<&'e Expression> {
        let whole = match &value.kind {
            Kind::Reinterpret(whole) | Kind::Cast(whole) => return Some(whole),
            Kind::Field(whole, _) => whole,
            Kind::Index(parts) => &parts[0],
            _ => return None,
        };
        let is_reference =
            matches!(self.kind(whole.ty), TypeKind::Class(_) | TypeKind::Pointer(_) | TypeKind::DynamicArray { .. });
        (!is_reference).then_some(whole)
    }

    /// Whether finding the place's address reads no memory.
    pub(super) fn is_fixed_place(&self, value: &Expression) -> bool {
        match &value.kind {
            Kind::Variable(_) => true,
            Kind::Field(..) | Kind::Reinterpret(_) => self.container(value).is_some_and(|it| self.is_fixed_place(it)),
            _ => false,
        }
    }

    /// The constant or `const` parameter of which the place is a part.
    pub(super) fn read_only_root(&self, place: &Expression) -> Option<VariableId> {
        let Kind::Variable(id) = place.kind else { return self.read_only_root(self.container(place)?) };
        let variable = &self.program.variables[id];
        let is_constant = matches!(
            variable.kind,
            VariableKind::Parameter(Passing::Const | Passing::ConstReference) | VariableKind::Bound
        );
        (is_constant || variable.is_read_only).then_some(id)
    }

    /// The operand as a place that is about to be changed.
    pub(super) fn writable_place(&mut self, operand: Operand) -> Expression {
        let place = self.any_place(operand);
        if let Some(id) = self.read_only_root(&place) {
            let variable = &self.program.variables[id];
            let what = match variable.kind {
                VariableKind::Parameter(_) => "a `const` parameter",
                VariableKind::Bound => "the bound of an array",
                _ => "a constant",
            };
            let declaration = variable.span;
            self.error(place.span, format!("`{}` cannot be changed: it belongs to {what}", self.quote(place.span)))
                .label(declaration, "declared here");
        }
        self.check_control_variable(&place);
        place
    }

    /// The operand as a place.
    pub(super) fn any_place(&mut self, operand: Operand) -> Expression {
        let span = operand.span;
        let is_refused = match &operand.meaning {
            Meaning::Value(_) => false,
            Meaning::Property(property) => !property.is_plain_field(),
            _ => true,
        };
        let value = if is_refused { None } else { Some(self.uncalled_value(operand)) };
        match value {
            Some(value) if value.is_error() => value,
            Some(value) if self.is_place(&value) => {
                self.note_write(&value);
                without_casts(value)
            }
            Some(value) if value.constant_value().is_some() => {
                self.refuse(span, format!("`{}` is a constant, and a variable is needed here", self.quote(span)))
            }
            _ => self.refuse(span, format!("`{}` is not a variable, and one is needed here", self.quote(span))),
        }
    }

    /// The bits of a component that shares its bytes with others.
    pub(super) fn bit_count(&self, place: &Expression) -> Option<u8> {
        match &place.kind {
            Kind::Field(_, field) => self.program.fields[*field].bits.map(|bits| bits.count),
            Kind::Index(parts) => self.program.types[parts[0].ty].element_bits,
            _ => None,
        }
    }

    pub(super) fn is_bit_field(&self, place: &Expression) -> bool {
        self.bit_count(place).is_some()
    }

    /// Reports a place that cannot be passed by reference (ISO 7185, 6.6.3.3).
    pub(super) fn check_reference(&mut self, place: &Expression) {
        if self.is_bit_field(place) {
            self.error(place.span, "a component of a `bitpacked` record or array has no address");
        }
        if !self.is_pedantic(place.span) {
            return;
        }
        if self.container(place).is_some_and(|whole| self.program.types[whole.ty].is_packed) {
            self.error(place.span, "a component of a packed variable cannot be passed as a `var` parameter");
        } else if let Kind::Field(_, field) = place.kind {
            let owner = &self.program.structures[self.program.fields[field].owner];
            if owner.variant_part.as_ref().is_some_and(|part| has_tag(part, field)) {
                self.error(place.span, "the tag of a variant part cannot be passed as a `var` parameter");
            }
        }
    }

    /// A `resourcestring` is a constant that has an address.
    fn resource_string(&mut self, text: Expression) -> Expression {
        let (ty, span) = (text.ty, text.span);
        let variable = self.add_variable(self.quote(span).into(), span, ty, VariableKind::Static, None);
        self.program.variables[variable].initial = Some(Rc::new(Initial { parts: vec![(0, text)] }));
        self.use_variable(variable, span)
    }

    /// `@operand`
    pub(super) fn address(&mut self, operand: Operand, span: Span) -> Operand {
        if let Meaning::Routines(candidates) = operand.meaning {
            return Operand { meaning: Meaning::RoutineAddress(candidates), span };
        }
        let is_procedural = operand.as_value().is_some_and(|value| {
            matches!(self.kind(value.ty), TypeKind::Procedure { .. })
                && self.has(Feature::ClassicProcedureVariables, span)
        });
        if is_procedural {
            return self.uncalled_value(operand).wrapped(Kind::Reinterpret, TypeId::POINTER).at(span).into();
        }
        let operand = match &operand.meaning {
            Meaning::Value(text) if text.ty == TypeId::ANSI_STRING && text.constant_value().is_some() => {
                self.resource_string(text.clone()).into()
            }
            // The characters of a string that no variable holds last as long as the routine.
            Meaning::Value(Expression { kind: Kind::Index(parts), .. })
                if self.is_string(parts[0].ty) && !self.is_place(&parts[0]) =>
            {
                return self.uncalled_value(operand).wrapped(Kind::Address, TypeId::POINTER).at(span).into();
            }
            Meaning::Property(access) if matches!(access.property.read, Some(Accessor::Field(..))) => {
                self.uncalled_value(operand).into()
            }
            _ => operand,
        };
        let place = self.any_place(operand);
        if place.is_error() {
            return place.into();
        }
        self.check_reference(&place);
        let ty = if self.switches(span).typed_addresses { self.pointer_to(place.ty) } else { TypeId::POINTER };
        place.wrapped(Kind::Address, ty).at(span).into()
    }
}

/// A cast that keeps the size sees the same place as another type.
fn without_casts(mut place: Expression) -> Expression {
    place.kind = match place.kind {
        Kind::Cast(operand) | Kind::Reinterpret(operand) => Kind::Reinterpret(Box::new(without_casts(*operand))),
        kind => kind,
    };
    place
}

fn has_tag(part: &VariantPart, field: FieldId) -> bool {
    part.tag == Some(field)
        || part.variants.iter().filter_map(|variant| variant.variant_part.as_ref()).any(|inner| has_tag(inner, field))
}
