//! Passing arguments to the parameters of a chosen routine.

use super::compatibility::Form;
use super::*;

/// What has to run around a call.
#[derive(Default)]
struct Surroundings {
    before: Vec<Statement>,
    after: Vec<Statement>,
}

impl Checker<'_> {
    pub(super) fn finish_call(
        &mut self,
        callee: Callee,
        signature: &Signature,
        arguments: Vec<Operand>,
        result: TypeId,
        span: Span,
    ) -> Expression {
        let mut around = Surroundings::default();
        let mut given = arguments.into_iter();
        let mut arguments: Vec<Expression> = Vec::with_capacity(signature.parameters.len());
        for parameter in &signature.parameters {
            let argument = match (given.next(), &parameter.default) {
                (Some(argument), _) => self.pass(argument, parameter, &mut around),
                (None, default) => default.clone().expect("the count was checked").at(span),
            };
            if let Some(previous) = arguments.last().filter(|_| parameter.shares_section) {
                self.check_shared_bounds(parameter.ty, previous, &argument);
            }
            arguments.push(argument);
        }
        if let Callee::Routine(routine) = callee
            && let Some(value) = self.fold_library_call(routine, &arguments)
        {
            return Expression::constant(value, result, span);
        }
        let call = Expression::new(Kind::Call(Box::new(callee), arguments), result, span);
        let Surroundings { mut before, after } = around;
        if after.is_empty() {
            return call.after(before);
        }
        let value = if result == TypeId::VOID {
            before.push(call.into_statement());
            Expression::effect(Vec::new(), span)
        } else {
            self.copied(call, &mut before)
        };
        before.extend(after);
        value.after(before)
    }

    /// Conformant arrays of one section have one pair of bounds (ISO 7185, 6.6.3.7.1).
    fn check_shared_bounds(&mut self, ty: TypeId, previous: &Expression, argument: &Expression) {
        let are_texts = previous.constant_value().is_some() || argument.constant_value().is_some();
        let agree = match are_texts {
            true => self.same_type(previous.ty, argument.ty),
            false => self.identical(previous.ty, argument.ty, argument.span),
        };
        if matches!(self.kind(ty), TypeKind::ConformantArray { .. }) && !agree {
            self.error(
                argument.span,
                "arrays that are passed to one group of conformant parameters must have one type",
            );
        }
    }

    fn pass(&mut self, argument: Operand, parameter: &Parameter, around: &mut Surroundings) -> Expression {
        let to = parameter.ty;
        if matches!(parameter.passing, Passing::Var | Passing::Out) {
            return self.pass_by_reference(argument, to, around);
        }
        match *self.kind(to) {
            TypeKind::Untyped => {
                let value = self.untyped_argument(argument);
                self.note_write(&value);
                value
            }
            TypeKind::OpenArray { element } if !argument.is_list() => {
                let value = self.value(argument);
                self.open_array(value, element, to, &mut around.before)
            }
            TypeKind::ConformantArray { .. } => {
                let value = self.value(argument);
                let array = self.text_as_array(value, 1);
                if matches!(self.kind(array.ty), TypeKind::ConformantArray { .. }) {
                    self.extension(array.span, "passing a conformant array by value");
                }
                if self.conforms(array.ty, to) { array } else { self.report_argument(&array, to) }
            }
            _ => self.coerce(argument, to),
        }
    }

    /// Where a procedure's name is its value, it stands for its code.
    fn untyped_argument(&mut self, argument: Operand) -> Expression {
        let span = argument.span;
        match argument.meaning {
            Meaning::Routines(candidates)
                if self.has(Feature::ClassicProcedureVariables, span)
                    && self.bare_call_type(&candidates).is_none_or(|ty| ty == TypeId::VOID) =>
            {
                let code = self.routine_address(candidates, span);
                self.dereference(code)
            }
            _ => match self.uncalled_value(argument) {
                value if value.ty == TypeId::VOID => self.value(value.into()),
                value => value,
            },
        }
    }

    fn report_argument(&mut self, argument: &Expression, to: TypeId) -> Expression {
        self.unexpected(argument, &self.shown(to))
    }

    fn pass_by_reference(&mut self, argument: Operand, to: TypeId, around: &mut Surroundings) -> Expression {
        let place = match argument.meaning {
            Meaning::Value(ref slice @ Expression { kind: Kind::Slice(ref parts), .. }) => {
                if !matches!(self.kind(parts[0].ty), TypeKind::Pointer(_) | TypeKind::DynamicArray { .. }) {
                    self.writable_place(parts[0].clone().into());
                }
                slice.clone()
            }
            _ => self.writable_place(argument),
        };
        self.check_reference(&place);
        if self.reference_cost(&place, to).is_none() {
            let message = format!("expected a variable of type {}, found {}", self.shown(to), self.shown(place.ty));
            self.error(place.span, message).hint("the argument of a `var` or `out` parameter has exactly its type");
            return Expression::error(place.span);
        }
        match *self.kind(to) {
            TypeKind::Untyped | TypeKind::ConformantArray { .. } | TypeKind::File { .. } => place,
            TypeKind::OpenArray { element } if self.is_array_of(place.ty, element) => place,
            TypeKind::OpenArray { element } => {
                let single = self.array_of(0, 0, element);
                place.wrapped(Kind::Reinterpret, single)
            }
            TypeKind::ShortString { .. } if self.is_open_string(to) => place,
            // The routine could write past the end of a shorter string, so it works on a copy.
            TypeKind::ShortString { .. } if self.size(place.ty) < self.size(to) || self.is_open_string(place.ty) => {
                let place = self.pinned(place, &mut around.before);
                let copy = self.temporary(to, place.span);
                around.before.push(Statement::assign(copy.clone(), place.clone()));
                around.after.push(Statement::assign(place, copy.clone()));
                copy
            }
            _ if self.same_type(place.ty, to) => place,
            _ => place.wrapped(Kind::Reinterpret, to),
        }
    }

    /// How well a variable fits a `var` or `out` parameter.
    pub(super) fn reference_cost(&self, place: &Expression, to: TypeId) -> Option<Cost> {
        let from = place.ty;
        let level = match (self.kind(from), self.kind(to)) {
            _ if from == to => Level::Exact,
            (_, TypeKind::ConformantArray { .. }) => self.conforms(from, to).then_some(Level::Equal)?,
            _ if self.identical(from, to, place.span) => Level::Equal,
            _ if self.is_pedantic(place.span) => return None,
            (_, TypeKind::Untyped) => Level::Remote,
            (_, TypeKind::OpenArray { element }) if self.is_array_of(from, *element) => Level::Equal,
            (_, TypeKind::OpenArray { element }) if self.same_type(from, *element) => Level::Far,
            (TypeKind::Untyped, _) => Level::Remote,
            (TypeKind::Ordinal(_), TypeKind::Ordinal(_)) if self.is_stored_alike(from, to, place.span) => Level::Near,
            (TypeKind::ShortString { .. }, TypeKind::ShortString { .. })
                if self.switches(place.span).strict_var_strings
                    && self.size(from) != self.size(to)
                    && !self.is_open_string(to)
                    && to != TypeId::SHORT_STRING =>
            {
                return None;
            }
            (TypeKind::ShortString { .. }, TypeKind::ShortString { .. })
            | (TypeKind::Pointer(_), TypeKind::Pointer(TypeId::UNTYPED))
            | (TypeKind::Pointer(TypeId::UNTYPED), TypeKind::Pointer(_))
            | (TypeKind::File { .. }, TypeKind::File { element: TypeId::UNTYPED }) => Level::Widening,
            (TypeKind::Record(_), TypeKind::Record(ancestor)) if self.is_instance_of(from, *ancestor) => {
                Level::Widening
            }
            _ => return None,
        };
        Some(level.into())
    }

    /// Whether an ordinal variable may stand for one of a wider range. Turbo Pascal asks only for the same size.
    fn is_stored_alike(&self, from: TypeId, to: TypeId, span: Span) -> bool {
        let ((low, high), (least, most)) = (self.range(from), self.range(to));
        self.ordinal_kind(from) == self.ordinal_kind(to)
            && self.size(from) == self.size(to)
            && (least <= low && high <= most || self.has(Feature::LooseVarOrdinals, span))
    }

    pub(super) fn is_array_of(&self, ty: TypeId, element: TypeId) -> bool {
        self.program.types[ty].element_bits.is_none()
            && self.program.types.array_element(ty).is_some_and(|own| self.same_type(own, element))
    }

    /// ISO 7185, 6.6.3.8.
    pub(super) fn conforms(&self, ty: TypeId, schema: TypeId) -> bool {
        let TypeKind::ConformantArray { index: wanted, element: wanted_element, .. } = *self.kind(schema) else {
            return ty == schema;
        };
        let (index, element, is_fixed) = match *self.kind(ty) {
            TypeKind::Array { index, element } if self.program.types[ty].element_bits.is_none() => {
                (index, element, true)
            }
            TypeKind::ConformantArray { index, element, .. } => (index, element, false),
            _ => return ty == TypeId::ERROR,
        };
        let ((low, high), (least, most)) = (self.range(index), self.range(wanted));
        self.compatible_ordinals(index, wanted)
            && (!is_fixed || least <= low && high <= most)
            && self.program.types[ty].is_packed == self.program.types[schema].is_packed
            && self.conforms(element, wanted_element)
    }

    /// A string constant as a packed array that starts at `low`. Other values stay as they are.
    fn text_as_array(&mut self, value: Expression, low: i128) -> Expression {
        let Some(Value::Text(text)) = value.constant_value() else { return value };
        let plain = self.array_of(low, low + text.len() as i128 - 1, TypeId::CHAR);
        let packed = Type { is_packed: true, ..self.program.types[plain].clone() };
        value.with_type(self.program.types.add(packed))
    }

    fn open_array(
        &mut self,
        value: Expression,
        element: TypeId,
        to: TypeId,
        prelude: &mut Vec<Statement>,
    ) -> Expression {
        let span = value.span;
        let is_text = element == TypeId::CHAR && self.textual(value.ty).is_some_and(|it| !it.is_wide);
        if value.is_error() || self.is_array_of(value.ty, element) {
            value
        } else if value.ty == TypeId::NIL {
            Expression::new(Kind::Array(Vec::new()), to, span)
        } else if is_text && self.is_string(value.ty) {
            let text = self.convert(value, TypeId::ANSI_STRING);
            let text = self.copied(text, prelude);
            let last = self.last_index(text.clone());
            let parts = [text.wrapped(Kind::Convert, TypeId::PCHAR), Expression::integer(0, span), last];
            Expression::new(Kind::Slice(Box::new(parts)), to, span)
        } else if self.route(&value, element).is_some() {
            Expression::new(Kind::Array(vec![self.convert(value, element)]), to, span)
        } else {
            self.report_argument(&value, to)
        }
    }

    pub(super) fn is_array_of_const(&mut self, ty: TypeId) -> bool {
        let TypeKind::OpenArray { element } = *self.kind(ty) else { return false };
        matches!(self.kind(element), TypeKind::Record(_)) && element == self.system_type("TVarRec")
    }

    /// An element of an `array of const`. The numbers are System's `vt` constants.
    pub(super) fn tagged(&mut self, operand: Operand, record: TypeId) -> Expression {
        let value = self.value(operand);
        let (low, high) = self.value_range(&value);
        let (tag, ty) = match (self.kind(value.ty), self.textual(value.ty).map(|it| (it.form, it.is_wide))) {
            _ if value.ty == record || value.is_error() => return value,
            (_, Some((Form::Letter, false))) => (2, TypeId::CHAR),
            (_, Some((Form::Short, _))) => (4, value.ty),
            (_, Some((Form::Pointer, false))) => (6, value.ty),
            (_, Some((Form::Letter, true))) => (9, TypeId::WIDE_CHAR),
            (_, Some((Form::Pointer, true))) => (10, value.ty),
            (_, Some((Form::Array, false))) if self.is_char_buffer(&value) => (6, TypeId::PCHAR),
            (_, Some((Form::Long | Form::Array, false))) => (11, TypeId::ANSI_STRING),
            (_, Some((Form::Long | Form::Array, true))) => (18, TypeId::UNICODE_STRING),
            _ if self.is_boolean(value.ty) => (1, TypeId::BOOLEAN),
            (TypeKind::Ordinal(_), _) => {
                let is_narrow = self.size(value.ty) < 8 && (high <= i32::MAX.into() || value.integer_value().is_none());
                let (tag, ty) = match is_narrow {
                    true => (0, TypeId::LONG_INT),
                    false if low < 0 || high <= i64::MAX.into() => (16, TypeId::INT64),
                    false => (17, TypeId::QWORD),
                };
                return self.cast_bits(value, ty).wrapped(|it| Kind::Tagged(tag, it), record);
            }
            (TypeKind::Real(Real::Currency), _) => (12, value.ty),
            _ if value.ty == TypeId::CURRENCY_RESULT => (12, TypeId::CURRENCY),
            (TypeKind::Real(_), _) => (3, TypeId::DOUBLE),
            (TypeKind::Class(_), _) => (7, value.ty),
            (TypeKind::ClassReference(_), _) => (8, value.ty),
            (TypeKind::Interface(_), _) => (14, value.ty),
            _ if self.is_reference(value.ty) => (5, TypeId::POINTER),
            _ => return self.unexpected(&value, "a number, a Boolean, text, a pointer or an instance"),
        };
        self.convert(value, ty).wrapped(|it| Kind::Tagged(tag, it), record)
    }
}
