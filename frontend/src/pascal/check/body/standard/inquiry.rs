//! The standard functions that ask about a type or an array's extent.

use super::*;

impl Checker<'_> {
    pub(super) fn length(&mut self, operand: Operand) -> Expression {
        let span = operand.span;
        let value = self.value_or_stand_in(operand);
        let constant = match (value.constant_value(), self.kind(value.ty)) {
            (_, TypeKind::Array { index, .. }) => self.range(*index).1 - self.range(*index).0 + 1,
            (Some(Value::Text(text)), _) => text.len() as i128,
            (Some(Value::WideText(text)), _) => text.len() as i128,
            (_, TypeKind::Ordinal(_)) if self.textual(value.ty).is_some() => 1,
            _ if matches!(value.kind, Kind::Target) => {
                return self.refuse(span, "only a fixed array type has a length");
            }
            (_, TypeKind::DynamicArray { .. }) => return length_of(value),
            _ if self.textual(value.ty).is_some() || self.program.types.array_element(value.ty).is_some() => {
                return length_of(value);
            }
            _ => return self.unexpected(&value, "a string or an array"),
        };
        Expression::integer(constant, span)
    }

    /// For a type, an expression that has that type and must not be evaluated.
    fn value_or_stand_in(&mut self, operand: Operand) -> Expression {
        match operand.meaning {
            Meaning::Type(ty) => Expression::new(Kind::Target, ty, operand.span),
            _ => self.uncalled_value(operand),
        }
    }

    /// The length of a string or array, less one.
    pub(in super::super) fn last_index(&mut self, value: Expression) -> Expression {
        let span = value.span;
        Expression::binary(Binary::Subtract, length_of(value), Expression::integer(1, span), TypeId::INT64, span)
    }

    /// `High` and `Low`
    pub(in super::super) fn bound(&mut self, standard: Standard, operand: Operand) -> Expression {
        let (span, is_high) = (operand.span, standard == Standard::High);
        let value = self.value_or_stand_in(operand);
        let ty = match *self.kind(value.ty) {
            TypeKind::Ordinal(_) => value.ty,
            TypeKind::Array { index, .. } | TypeKind::Set { element: index, .. } if self.ordinal(index).is_some() => {
                index
            }
            TypeKind::ConformantArray { low, high, .. } => {
                return self.use_variable(if is_high { high } else { low }, span);
            }
            TypeKind::ShortString { .. }
                if is_high && let Some(capacity) = self.program.types[value.ty].open_capacity =>
            {
                return self.use_variable(capacity, span);
            }
            TypeKind::ShortString { capacity } => {
                return Expression::integer(if is_high { capacity.into() } else { 0 }, span);
            }
            _ if self.counts_from_zero(value.ty, span) => {
                return if is_high { self.last_index(value) } else { Expression::integer(0, span) };
            }
            TypeKind::AnsiString | TypeKind::UnicodeString if !is_high => return Expression::integer(1, span),
            TypeKind::AnsiString | TypeKind::UnicodeString => return self.length(value.into()),
            TypeKind::DynamicArray { .. } | TypeKind::OpenArray { .. } if !is_high => {
                return Expression::integer(0, span);
            }
            TypeKind::DynamicArray { .. } | TypeKind::OpenArray { .. } if !matches!(value.kind, Kind::Target) => {
                return self.last_index(value);
            }
            _ => return self.unexpected(&value, "an ordinal type, an array, a set or a string"),
        };
        let (low, high) = if self.is_boolean(ty) { (0, self.range(ty).1.min(1)) } else { self.range(ty) };
        Expression::ordinal(
            if is_high { high } else { low },
            if self.is_boolean(ty) { TypeId::BOOLEAN } else { ty },
            span,
        )
    }

    pub(super) fn size_of(&mut self, standard: Standard, operand: Operand) -> Expression {
        let span = operand.span;
        let value = self.value_or_stand_in(operand);
        let size = match (&value.kind, self.kind(value.ty)) {
            (_, TypeKind::OpenArray { .. } | TypeKind::ConformantArray { .. }) => {
                return Expression::builtin(Builtin::SizeOf, vec![value], TypeId::INT64, span);
            }
            (_, &TypeKind::Record(object)) if self.has_own_size(&value, object) && standard == Standard::SizeOf => {
                return Expression::builtin(Builtin::SizeOf, vec![value], TypeId::INT64, span);
            }
            (_, &TypeKind::Record(helper)) if self.extended_type(helper).is_some() => self.size(TypeId::POINTER),
            (_, TypeKind::ShortString { .. })
                if self.program.types[value.ty].open_capacity.is_some() && standard == Standard::SizeOf =>
            {
                let capacity = self.bound(Standard::High, value.into());
                return self.integer_operation(Operator::Add, capacity, Expression::integer(1, span), span);
            }
            (Kind::Constant(Value::Text(text)), TypeKind::AnsiString) => text.len() as u64,
            _ => self.size(value.ty),
        };
        let bits = self.bit_count(&value).map(u64::from);
        let count = if standard == Standard::SizeOf { size } else { bits.unwrap_or(size * 8) };
        Expression::ordinal(count.into(), TypeId::INT64, span)
    }

    /// Whether the value may be of a descendant of its object type, and has a method table that tells.
    fn has_own_size(&self, value: &Expression, object: StructureId) -> bool {
        let is_reference = match value.kind {
            Kind::Variable(it) => {
                matches!(self.program.variables[it].kind, VariableKind::Parameter(passing) if passing != Passing::Value)
            }
            ref kind => matches!(kind, Kind::Dereference(_)),
        };
        is_reference && !self.flow.is_static && self.program.structures[object].method_table_offset.is_some()
    }

    pub(super) fn type_inquiry(&mut self, standard: Standard, operand: Operand) -> Expression {
        let span = operand.span;
        let ty = self.operand_type(operand);
        match standard {
            Standard::Default => self.zero(ty, span),
            Standard::TypeInfo => Expression::builtin(Builtin::TypeInfo(ty), Vec::new(), TypeId::POINTER, span),
            Standard::IsManagedType => Expression::boolean(self.program.types[ty].is_managed, span),
            _ => Expression::ordinal(self.program.type_kind_number(ty).into(), self.system_type("TTypeKind"), span),
        }
    }

    fn zero(&mut self, ty: TypeId, span: Span) -> Expression {
        let value = match self.kind(ty) {
            _ if self.program.types[ty].has_file
                && !self.is_in_generic()
                && (!self.has(Feature::SparseRecordConstants, span) || self.program.types.structure(ty).is_none()) =>
            {
                return self.refuse(span, "a file has no default value, nor has anything that holds one");
            }
            TypeKind::Ordinal(_) | TypeKind::Real(Real::Comp | Real::Currency) => Value::Integer(0),
            TypeKind::Real(_) => Value::Real(0.0),
            _ => Value::Zero,
        };
        Expression::constant(value, ty, span)
    }

    /// `TypeOf`
    pub(super) fn method_table(&mut self, operand: Operand) -> Expression {
        let span = operand.span;
        let value = self.value_or_stand_in(operand);
        match (*self.kind(value.ty)).clone() {
            TypeKind::Record(object) if self.program.structures[object].method_table_offset.is_some() => {
                match value.kind {
                    Kind::Target => Expression::new(Kind::ClassReference(object), TypeId::POINTER, span),
                    _ => Expression::builtin(Builtin::MethodTable, vec![value], TypeId::POINTER, span),
                }
            }
            _ => self.unexpected(&value, "an object that has virtual methods"),
        }
    }
}

fn length_of(value: Expression) -> Expression {
    let span = value.span;
    Expression::builtin(Builtin::Length, vec![value], TypeId::INT64, span)
}
