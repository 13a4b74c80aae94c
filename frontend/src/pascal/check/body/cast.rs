//! Explicit casts: `T(x)`.

use super::compatibility::Form;
use super::*;

impl Checker<'_> {
    pub(super) fn cast(&mut self, operand: Operand, to: TypeId, span: Span) -> Expression {
        self.extension(span, "a type cast");
        let is_procedural = matches!(self.kind(to), TypeKind::Procedure { .. });
        let value = match operand.meaning {
            Meaning::List(_) if let Some(operator) = self.list_conversion("explicit", &operand, to) => {
                return self.call_routine(operator, Receiver::None, vec![operand], span);
            }
            Meaning::List(_) if !self.is_integer(to) => return self.coerce(operand, to).at(span),
            Meaning::Routines(ref candidates) if is_procedural && self.is_routine_value(candidates, to, span) => {
                return self.coerce(operand, to).at(span);
            }
            Meaning::RoutineAddress(candidates) => self.routine_address_for(candidates, to, span),
            _ if is_procedural || self.program.types.structure(to).is_some() => self.uncalled_value(operand),
            Meaning::Value(value) if !self.is_called_implicitly(&value) => value,
            _ => self.value(operand),
        };
        self.cast_value(value.at(span), to)
    }

    fn cast_value(&mut self, value: Expression, to: TypeId) -> Expression {
        let from = value.ty;
        if from == TypeId::ERROR || to == TypeId::ERROR {
            return Expression::error(value.span);
        }
        if from == TypeId::UNTYPED {
            return value.wrapped(Kind::Reinterpret, to);
        }
        let route = self.route(&value, to);
        if route.is_none() {
            let operator = self.conversion_operator("explicit", &value, to);
            if let Some(operator) = operator.or_else(|| self.conversion_operator(":=", &value, to)) {
                return self.call_conversion(operator, value, to);
            }
        }
        let same_size = self.size(from) == self.size(to);
        let keeps_bits = match (self.kind(from), self.kind(to)) {
            (TypeKind::Ordinal(_), TypeKind::Ordinal(_)) => !(self.is_boolean(from) && self.is_boolean(to)),
            (TypeKind::Real(Real::Double), TypeKind::Real(Real::Comp)) => {
                self.has(Feature::ClassicProcedureVariables, value.span)
            }
            (TypeKind::Ordinal(_), TypeKind::Real(_)) => {
                same_size && self.has(Feature::ClassicProcedureVariables, value.span)
            }
            _ => false,
        };
        match route {
            Some((_, route)) if !keeps_bits => self.follow(route, value, to),
            _ if self.is_text_as_pointer(&value, to) => self.converted(value, to),
            _ if self.is_word(from) && self.is_word(to) && !self.is_misleading_cast(&value, to) => {
                self.cast_bits(value, to)
            }
            _ if same_size && from != TypeId::STRING_LITERAL || self.is_method_address(from, to) => {
                value.wrapped(Kind::Reinterpret, to)
            }
            _ => {
                let message = format!("{} cannot be cast to {}", self.shown(from), self.shown(to));
                let hint = (self.is_number(from) && self.is_integer(to)).then(|| "use `Round` or `Trunc`".into());
                self.error(value.span, message).hint = hint;
                Expression::error(value.span)
            }
        }
    }

    /// A character is not the address of text, and an instance does not fit a small ordinal.
    fn is_misleading_cast(&self, value: &Expression, to: TypeId) -> bool {
        let is_instance = |ty| matches!(self.kind(ty), TypeKind::Class(_) | TypeKind::Interface(_));
        let changes_size = (is_instance(value.ty) || is_instance(to)) && self.size(value.ty) != self.size(to);
        (changes_size || value.ty == TypeId::CHAR && to == TypeId::PCHAR)
            && value.constant_value().is_none()
            && !self.has(Feature::ClassicProcedureVariables, value.span)
            && !self.is_in_generic()
    }

    fn is_text_as_pointer(&self, value: &Expression, to: TypeId) -> bool {
        let forms = self.textual(value.ty).zip(self.textual(to));
        forms.is_some_and(|(from, to)| from.form == Form::Long && to.form == Form::Pointer)
    }

    fn is_method_address(&self, from: TypeId, to: TypeId) -> bool {
        matches!((self.kind(from), self.kind(to)), (TypeKind::Procedure { .. }, TypeKind::Pointer(_)))
    }

    /// Whether values of the type are one integer.
    fn is_word(&self, ty: TypeId) -> bool {
        match self.kind(ty) {
            TypeKind::Ordinal(_) | TypeKind::AnsiString | TypeKind::UnicodeString => true,
            TypeKind::Real(real) => matches!(real, Real::Comp | Real::Currency),
            TypeKind::Procedure { closure, .. } => *closure == Closure::None,
            _ => self.is_reference(ty),
        }
    }

    /// A `Cast` node, or the constant that it would give.
    pub(super) fn cast_bits(&self, value: Expression, to: TypeId) -> Expression {
        let holds_number = matches!(self.kind(to), TypeKind::Ordinal(_) | TypeKind::Real(_));
        let constant = match value.constant_value() {
            _ if value.ty == to => return value,
            Some(Value::Zero | Value::Integer(0)) if !holds_number => Value::Zero,
            Some(Value::Zero) => Value::Integer(0),
            Some(Value::Integer(number)) if holds_number || matches!(self.kind(to), TypeKind::Pointer(_)) => {
                Value::Integer(self.wrap(*number, to))
            }
            _ => return value.wrapped(Kind::Cast, to),
        };
        Expression::constant(constant, to, value.span)
    }
}
