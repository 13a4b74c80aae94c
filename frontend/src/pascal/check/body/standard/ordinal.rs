//! The standard routines on ordinals and on the members of sets.

use super::super::node::sized_integer;
use super::*;

impl Checker<'_> {
    pub(super) fn ordinal_function(&mut self, standard: Standard, value: Expression) -> Expression {
        let span = value.span;
        let number = |number| Expression::integer(number, span);
        match standard {
            Standard::Ord
                if self.switches(span).utf8_source
                    && let Some(letter) = self.wide_letter(&value, TypeId::WIDE_CHAR) =>
            {
                number(letter.into())
            }
            _ if self.ordinal(value.ty).is_none() => self.unexpected(&value, "an ordinal value"),
            Standard::Ord => self.ordinal_number(value),
            Standard::Succ => self.neighbour(Operator::Add, value),
            Standard::Pred => self.neighbour(Operator::Subtract, value),
            _ if !self.is_integer(value.ty) => self.unexpected(&value, "an integer"),
            Standard::Chr => {
                let code = self.converted(value, TypeId::BYTE);
                self.cast_bits(code, TypeId::CHAR)
            }
            Standard::Odd => {
                let bit = self.integer_operation(Operator::And, value, number(1), span);
                self.binary(Operator::NotEqual, bit.into(), number(0).into(), span)
            }
            _ => self.halves(standard, value),
        }
    }

    pub(in super::super) fn ordinal_number(&mut self, value: Expression) -> Expression {
        let ty = match self.ordinal_kind(value.ty) {
            Some(OrdinalKind::Integer) => return value,
            Some(OrdinalKind::Enumeration(_)) if self.size(value.ty) == 4 => TypeId::LONG_INT,
            _ => self.storage_type(value.ty),
        };
        self.cast_bits(value, ty)
    }

    fn neighbour(&mut self, operator: Operator, value: Expression) -> Expression {
        let (is_integer, span) = (self.is_integer(value.ty), value.span);
        let is_plain_constant = is_integer && value.integer_value().is_some();
        let ty =
            if is_integer && self.has(Feature::IsoRules, span) { TypeId::LONG_INT } else { self.host_type(value.ty) };
        let ty = if is_integer && self.size(value.ty) == 8 { self.host_type(value.ty) } else { ty };
        let next = self.stepped(operator, value, Expression::integer(1, span));
        if is_plain_constant { next } else { self.converted(next, ty) }
    }

    /// The ordinal number of a value, plus or minus a step.
    fn stepped(&mut self, operator: Operator, value: Expression, step: Expression) -> Expression {
        let span = value.span;
        let number = self.ordinal_number(value);
        self.integer_operation(operator, number, step, span)
    }

    /// `Lo`, `Hi` and `Swap` work on the halves of their operand's type; a constant has at least 16 bits.
    fn halves(&mut self, standard: Standard, value: Expression) -> Expression {
        let span = value.span;
        let size =
            self.size(value.ty).max(if standard == Standard::Swap || value.integer_value().is_some() { 2 } else { 1 });
        let (whole, half) = (sized_integer(size, self.is_signed(value.ty)), i128::from(size) * 4);
        let mut prelude = Vec::new();
        let bits = self.cast_bits(value, sized_integer(size, false));
        let bits = if standard == Standard::Swap && bits.integer_value().is_none() {
            self.copied(bits, &mut prelude)
        } else {
            bits
        };
        let mut apply =
            |operator, bits, number| self.integer_operation(operator, bits, Expression::integer(number, span), span);
        let (result, ty) = match standard {
            Standard::Lo => (apply(Operator::And, bits, (1 << half) - 1), sized_integer(size.div_ceil(2), false)),
            Standard::Hi => (apply(Operator::Shr, bits, half), sized_integer(size.div_ceil(2), false)),
            _ => {
                let (high, low) = (apply(Operator::Shl, bits.clone(), half), apply(Operator::Shr, bits, half));
                (self.integer_operation(Operator::Or, high, low, span), whole)
            }
        };
        self.cast_bits(result, ty).after(prelude)
    }

    pub(super) fn increment(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let (span, is_up) = (arguments.span, standard == Standard::Inc);
        let target = arguments.next();
        let step = arguments.optional().map_or(Expression::integer(1, span), |step| {
            let step = self.value(step);
            if self.ordinal(step.ty).is_some() { self.ordinal_number(step) } else { self.convert(step, TypeId::INT64) }
        });
        let statement = self.update(target, |checker, old| {
            let ty = old.ty;
            let new = match checker.kind(ty) {
                TypeKind::Pointer(_) => checker.offset(old, step, if is_up { 1 } else { -1 }, span),
                TypeKind::Record(_) => checker.own_operator(if is_up { "inc" } else { "dec" }, vec![old.into()], span),
                TypeKind::Ordinal(_) => {
                    let number = checker.stepped(if is_up { Operator::Add } else { Operator::Subtract }, old, step);
                    // A `QWord` stays unsigned whatever the step's type is.
                    let number = if checker.storage_type(ty) == TypeId::QWORD {
                        number.with_type(TypeId::QWORD)
                    } else {
                        number
                    };
                    checker.converted(number, ty)
                }
                _ => checker.unexpected(&old, "an ordinal or pointer variable"),
            };
            new.into()
        });
        Expression::effect(vec![statement], span)
    }

    pub(super) fn change_member(&mut self, standard: Standard, mut arguments: Arguments) -> Expression {
        let set = self.writable_place(arguments.next());
        let Some(element) = self.set_element(set.ty) else { return self.unexpected(&set, "a set") };
        let member = self.coerce(arguments.next(), element);
        let builtin = if standard == Standard::Include { Builtin::Include } else { Builtin::Exclude };
        Expression::builtin(builtin, vec![set, member], TypeId::VOID, arguments.span)
    }
}
