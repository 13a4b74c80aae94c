//! Elements, slices and dereferences.

use super::*;

impl Checker<'_> {
    /// `base[indices]`
    pub(super) fn index(&mut self, mut base: Operand, indices: Vec<Operand>, span: Span) -> Operand {
        for index in indices {
            if !matches!(&base.meaning, Meaning::Property(property) if property.lacks_indices()) {
                base = self.indexable(base);
            }
            base = match base.meaning {
                Meaning::Property(mut property) => {
                    property.indices.push(index);
                    Operand { meaning: Meaning::Property(property), span }
                }
                _ => {
                    let whole = self.value(base);
                    let index = if self.counts_from_zero(whole.ty, span) {
                        self.binary(syntax::BinaryOperator::Add, index, Expression::integer(1, span).into(), span)
                            .into()
                    } else {
                        index
                    };
                    self.element(whole, index).at(span).into()
                }
            };
        }
        base
    }

    pub(super) fn counts_from_zero(&self, ty: TypeId, span: Span) -> bool {
        matches!(self.kind(ty), TypeKind::AnsiString | TypeKind::UnicodeString)
            && self.switches(span).zero_based_strings
    }

    /// A value that has elements, or its default property.
    fn indexable(&mut self, base: Operand) -> Operand {
        let span = base.span;
        let (ty, receiver) = match base.meaning {
            Meaning::Type(ty) if self.default_property(ty).is_some() => (ty, Receiver::Type(ty)),
            _ => {
                // Its characters may be about to be set one by one.
                if let Some(string) = base.as_value().filter(|it| self.is_string(it.ty)) {
                    self.assume_set(string);
                }
                let value = self.value(base);
                (value.ty, Receiver::Value(value))
            }
        };
        match (self.default_property(ty), receiver) {
            (Some(property), receiver) => self.symbol_operand(Symbol::Property(property), receiver, span),
            (None, Receiver::Value(value)) => value.into(),
            (None, _) => Expression::error(span).into(),
        }
    }

    pub(super) fn element(&mut self, whole: Expression, index: Operand) -> Expression {
        let span = whole.span;
        let (index_type, element) = match *self.kind(whole.ty) {
            TypeKind::Array { index, element } | TypeKind::ConformantArray { index, element, .. } => (index, element),
            TypeKind::DynamicArray { element } | TypeKind::OpenArray { element } => (TypeId::INT64, element),
            TypeKind::ShortString { .. } | TypeKind::AnsiString => {
                self.extension(span, "indexing a string constant");
                (TypeId::INT64, TypeId::CHAR)
            }
            TypeKind::UnicodeString => (TypeId::INT64, TypeId::WIDE_CHAR),
            TypeKind::Pointer(target) if self.is_dereferenced_by_index(target, span) => {
                let array = self.dereference(whole);
                return self.element(array, index);
            }
            TypeKind::Pointer(target) if target != TypeId::UNTYPED => {
                self.extension(span, "indexing a pointer");
                (TypeId::INT64, target)
            }
            _ => return self.unexpected(&whole, "an array or a string before `[`"),
        };
        let index = self.ordinal_like(index, index_type);
        if let Some(position) = index.integer_value() {
            if let Some(Value::Text(text)) = whole.constant_value()
                && self.is_string(whole.ty)
                && let Some(&letter) = usize::try_from(position - 1).ok().and_then(|position| text.get(position))
            {
                return Expression::ordinal(letter.into(), TypeId::CHAR, span);
            }
            let range =
                if matches!(self.kind(whole.ty), TypeKind::ShortString { .. }) { TypeId::BYTE } else { index_type };
            self.check_constant_range(position, range, index.span);
        }
        whole.indexed(index, element)
    }

    fn is_dereferenced_by_index(&self, target: TypeId, span: Span) -> bool {
        self.has(Feature::AutoDereference, span)
            && !(self.switches(span).pointer_math && self.is_in_generic())
            && self.program.types.array_element(target).is_some()
    }

    /// `base[low..high]`
    pub(super) fn slice(&mut self, base: Expression, low: Expression, high: Expression) -> Expression {
        let (index, element) = match *self.kind(base.ty) {
            _ if self.program.types[base.ty].element_bits.is_some() => {
                return self.refuse(base.span, "a part of a `bitpacked` array has no address");
            }
            TypeKind::Array { index, element } => (index, element),
            TypeKind::DynamicArray { element } | TypeKind::OpenArray { element } | TypeKind::Pointer(element) => {
                (TypeId::INT64, element)
            }
            _ => return self.unexpected(&base, "an array or a pointer"),
        };
        let span = base.span;
        let parts = [base, self.ordinal_like(low.into(), index), self.ordinal_like(high.into(), index)];
        let ty = self.program.types.add(Type::scalar(TypeKind::OpenArray { element }, 0));
        Expression::new(Kind::Slice(Box::new(parts)), ty, span)
    }

    pub(super) fn dereference(&mut self, pointer: Expression) -> Expression {
        match *self.kind(pointer.ty) {
            TypeKind::Pointer(target) => {
                if matches!(pointer.kind, Kind::Call(..)) {
                    self.extension(pointer.span, "`^` after a function call");
                }
                pointer.wrapped(Kind::Dereference, target)
            }
            TypeKind::Nil if !self.is_pedantic(pointer.span) => {
                pointer.with_type(TypeId::POINTER).wrapped(Kind::Dereference, TypeId::UNTYPED)
            }
            TypeKind::Text | TypeKind::File { .. } if !self.has(Feature::IsoIo, pointer.span) => {
                self.error(pointer.span, "files have buffer variables only in standard Pascal")
                    .hint(format!("add `{}`", Feature::IsoIo.enabling_directive()));
                Expression::error(pointer.span)
            }
            TypeKind::Text => pointer.wrapped(Kind::Buffer, TypeId::CHAR),
            TypeKind::File { element } => pointer.wrapped(Kind::Buffer, element),
            _ => self.unexpected(&pointer, "a pointer before `^`"),
        }
    }
}
