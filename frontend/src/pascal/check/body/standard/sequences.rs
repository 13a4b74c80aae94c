//! The standard routines that cut, join and resize strings and arrays.

use super::super::compatibility::Form;
use super::*;

impl Checker<'_> {
    fn resizable_place(&mut self, operand: Operand) -> Expression {
        let place = self.writable_place(operand);
        let is_resizable = self.is_string(place.ty) || matches!(self.kind(place.ty), TypeKind::DynamicArray { .. });
        if is_resizable { place } else { self.unexpected(&place, "a string or a dynamic array") }
    }

    pub(super) fn set_length(&mut self, mut arguments: Arguments) -> Expression {
        let place = self.resizable_place(arguments.next());
        let inner = |&ty: &TypeId| match *self.kind(ty) {
            TypeKind::DynamicArray { element } if matches!(self.kind(element), TypeKind::DynamicArray { .. }) => {
                Some(element)
            }
            _ => None,
        };
        let dimensions = std::iter::successors(Some(place.ty), inner).take(arguments.rest.len()).count();
        if dimensions < arguments.rest.len() && !place.is_error() {
            return self.report_argument_count(
                "SetLength",
                2..=dimensions + 1,
                arguments.rest.len() + 1,
                arguments.span,
            );
        }
        let operands = std::iter::once(place).chain(arguments.rest.map(|length| self.count(length))).collect();
        Expression::builtin(Builtin::SetLength, operands, TypeId::VOID, arguments.span)
    }

    pub(super) fn copy(&mut self, mut arguments: Arguments) -> Expression {
        let (source, span) = (self.value(arguments.next()), arguments.span);
        let (ty, first) = match (self.kind(source.ty), self.textual(source.ty)) {
            (TypeKind::DynamicArray { .. }, _) => (source.ty, 0),
            (_, Some(text)) if text.is_wide => (TypeId::UNICODE_STRING, 1),
            (_, Some(text)) if matches!(text.form, Form::Short | Form::Letter) => (TypeId::SHORT_STRING, 1),
            (_, Some(_)) => (TypeId::ANSI_STRING, 1),
            (&TypeKind::OpenArray { element }, _) => (self.dynamic_array_of(element), 0),
            _ => return self.unexpected(&source, "a string or a dynamic array"),
        };
        let source = if ty == TypeId::UNICODE_STRING { self.convert(source, ty) } else { source };
        let mut operands = vec![source];
        for default in [first, i64::MAX.into()] {
            let count = arguments.optional().map(|count| self.count(count));
            operands.push(count.unwrap_or(Expression::ordinal(default, TypeId::INT64, span)));
        }
        Expression::builtin(Builtin::Copy, operands, ty, span)
    }

    /// The type of the first dynamic array, or else one that suits the first element of a list.
    fn array_type_among(&mut self, parts: &[Operand]) -> Option<TypeId> {
        let mut types = parts.iter().filter_map(|part| Some(part.as_value()?.ty));
        if let Some(array) = types.find(|&ty| matches!(self.kind(ty), TypeKind::DynamicArray { .. })) {
            return Some(array);
        }
        let first = parts.iter().find_map(|part| match &part.meaning {
            Meaning::List(items) => items.first()?.first.as_value(),
            _ => None,
        })?;
        let element = match first.ty {
            ty if self.is_integer(ty) && self.size(ty) < 4 => TypeId::LONG_INT,
            TypeId::STRING_LITERAL => self.string_type(first.span),
            ty => ty,
        };
        Some(self.dynamic_array_of(element))
    }

    pub(super) fn concat(&mut self, arguments: Arguments) -> Expression {
        let parts: Vec<Operand> =
            arguments.rest.map(|it| if it.is_list() { it } else { self.value(it).into() }).collect();
        let array = self.array_type_among(&parts);
        let mut parts = parts.into_iter();
        let first = parts.next().expect("the count was checked");
        let mut whole = match array {
            Some(array) => self.coerce(first, array),
            None => self.value(first),
        };
        for part in parts {
            whole = if matches!(self.kind(whole.ty), TypeKind::DynamicArray { .. }) {
                let part = self.coerce(part, whole.ty);
                self.concatenate_arrays(whole, part)
            } else if self.textual(whole.ty).is_some() {
                self.binary(Operator::Add, whole.into(), part, arguments.span)
            } else {
                return self.unexpected(&whole, "a string or a dynamic array");
            };
        }
        whole
    }

    pub(super) fn insert(&mut self, mut arguments: Arguments) -> Expression {
        let source = arguments.next();
        let place = self.resizable_place(arguments.next());
        let source = match *self.kind(place.ty) {
            TypeKind::DynamicArray { element } if !source.is_list() => {
                let value = self.value(source);
                let is_whole = self.is_array_of(value.ty, element) && !self.same_type(value.ty, element);
                match is_whole {
                    true => self.convert(value, place.ty),
                    false => self.array(vec![Item { first: value.into(), last: None }], place.ty, arguments.span),
                }
            }
            TypeKind::ShortString { .. } | TypeKind::AnsiString => self.byte_string(source),
            _ => self.coerce(source, place.ty),
        };
        let operands = vec![source, place, self.count(arguments.next())];
        Expression::builtin(Builtin::Insert, operands, TypeId::VOID, arguments.span)
    }

    /// Narrow text in whatever form it has.
    pub(super) fn byte_string(&mut self, operand: Operand) -> Expression {
        let value = self.value(operand);
        let is_narrow = self.textual(value.ty).is_some_and(|text| !text.is_wide);
        if is_narrow { value } else { self.convert(value, TypeId::ANSI_STRING) }
    }

    pub(super) fn delete(&mut self, mut arguments: Arguments) -> Expression {
        let operands =
            vec![self.resizable_place(arguments.next()), self.count(arguments.next()), self.count(arguments.next())];
        Expression::builtin(Builtin::Delete, operands, TypeId::VOID, arguments.span)
    }

    /// `Slice(array, count)`
    pub(super) fn leading_slice(&mut self, mut arguments: Arguments) -> Expression {
        let (array, span) = (self.value(arguments.next()), arguments.span);
        let low = self.bound(Standard::Low, array.clone().into());
        let count = self.count(arguments.next());
        let end = self.binary(Operator::Add, low.clone().into(), count.into(), span);
        let high = self.binary(Operator::Subtract, end.into(), Expression::integer(1, span).into(), span);
        self.slice(array, low, high)
    }

    /// `Pack(a, i, z)` and `Unpack(z, a, i)` (ISO 7185, 6.6.5.4).
    pub(super) fn pack(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let span = arguments.span;
        let (loose, start, packed) = if standard == Standard::Pack {
            (self.any_place(arguments.next()), arguments.next(), self.writable_place(arguments.next()))
        } else {
            let packed = self.any_place(arguments.next());
            (self.writable_place(arguments.next()), arguments.next(), packed)
        };
        let Some((index, element)) = self.packing_operand(&loose, false) else { return Expression::error(span) };
        let Some((_, packed_element)) = self.packing_operand(&packed, true) else { return Expression::error(span) };
        if !self.identical(element, packed_element, span) {
            return self.refuse(span, "the two arrays must have the same type of component");
        }
        let mut prelude = Vec::new();
        let [loose, packed] = [loose, packed].map(|array| self.pinned(array, &mut prelude));
        let start = self.ordinal_like(start, index);
        let (count, first) = (self.length(packed.clone().into()), self.bound(Standard::Low, packed.clone().into()));
        if self.program.types[packed.ty].element_bits.is_some() {
            let copying = self.pack_bits(standard, [loose, packed], start, &mut prelude);
            prelude.push(copying);
            return Expression::effect(prelude, span);
        }
        if let (Some(start), Some(count)) = (start.integer_value(), count.integer_value())
            && matches!(self.kind(loose.ty), TypeKind::Array { .. })
            && !self.has(Feature::IsoRules, span)
        {
            self.check_constant_range(start + count - 1, index, span);
        }
        let (loose, packed) = (loose.indexed(start, element), packed.indexed(first, element));
        let operands = if standard == Standard::Pack { vec![packed, loose, count] } else { vec![loose, packed, count] };
        Expression::builtin(Builtin::CopyElements, operands, TypeId::VOID, span).after(prelude)
    }

    /// A loop that copies the elements one by one.
    fn pack_bits(
        &mut self,
        standard: Standard,
        [loose, packed]: [Expression; 2],
        start: Expression,
        prelude: &mut Vec<Statement>,
    ) -> Statement {
        let (span, index) = (start.span, self.host_type(start.ty));
        let [first, last] = [Standard::Low, Standard::High].map(|bound| self.bound(bound, packed.clone().into()));
        let counter = self.temporary(first.ty, span);
        let [start, low, number] = [start, first.clone(), counter.clone()].map(|it| self.ordinal_number(it));
        let shift = self.integer_operation(Operator::Subtract, start, low, span);
        let shift = self.copied(shift, prelude);
        let position = self.integer_operation(Operator::Add, number, shift, span);
        let position = if self.is_integer(index) { position } else { self.converted(position, index) };
        let (loose, packed) = (self.element(loose, position.into()), self.element(packed, counter.clone().into()));
        let body = vec![if standard == Standard::Pack {
            Statement::assign(packed, loose)
        } else {
            Statement::assign(loose, packed)
        }];
        Statement::new(StatementKind::For { variable: counter, first, last, counts_down: false, body }, span)
    }

    /// The index and component types of an array that is packed, or is not.
    fn packing_operand(&mut self, array: &Expression, is_packed: bool) -> Option<(TypeId, TypeId)> {
        let Type { kind, is_packed: actual, has_file, .. } = &self.program.types[array.ty];
        match *kind {
            _ if *has_file => {
                self.error(array.span, "files cannot be copied, so they cannot be packed or unpacked");
                None
            }
            TypeKind::Array { index, element } | TypeKind::ConformantArray { index, element, .. }
                if *actual == is_packed =>
            {
                Some((index, element))
            }
            _ => {
                self.unexpected(array, if is_packed { "a packed array" } else { "an array that is not packed" });
                None
            }
        }
    }
}
