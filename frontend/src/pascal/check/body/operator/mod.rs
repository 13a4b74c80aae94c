//! Operators: picks the rule for the operands' types, or else an operator of the program's own.

mod chain;
mod comparison;
mod currency;
mod integer;
mod real;
mod text;

use syntax::{BinaryOperator as Operator, UnaryOperator};

use super::*;

/// The families of built-in binary operators.
enum Rule {
    Integer,
    Real,
    Boolean,
    Set,
    Text,
    Arrays,
    Offset,
    Distance,
    Membership,
    Comparison(Comparison, comparison::Domain),
}

fn comparison_of(operator: Operator) -> Option<Comparison> {
    Some(match operator {
        Operator::Equal => Comparison::Equal,
        Operator::NotEqual => Comparison::NotEqual,
        Operator::Less => Comparison::Less,
        Operator::LessEqual => Comparison::LessOrEqual,
        Operator::Greater => Comparison::Greater,
        Operator::GreaterEqual => Comparison::GreaterOrEqual,
        _ => return None,
    })
}

impl Checker<'_> {
    pub(super) fn written_binary(
        &mut self,
        operator: Operator,
        left: &syntax::Expression,
        right: &syntax::Expression,
        span: Span,
    ) -> Expression {
        let diagnostics = &self.compilation.diagnostics;
        let (reported, errors) = (diagnostics.all().len(), diagnostics.error_count());
        let operands = (self.operand(left), self.operand(right));
        let are_operands_sound = self.compilation.diagnostics.error_count() == errors;
        let result = self.binary(operator, operands.0, operands.1, span);
        if self.compilation.diagnostics.error_count() > errors && comparison_of(operator).is_some() {
            self.explain_chain(operator, left, right, are_operands_sound, reported);
        }
        if comparison_of(operator).is_some() && !result.is_error() {
            self.warn_of_bitwise_operand(left, right);
        }
        result
    }

    /// `span` is the operator's.
    pub(super) fn binary(&mut self, operator: Operator, left: Operand, right: Operand, span: Span) -> Expression {
        let (left, right) = match (operator, right.meaning) {
            (Operator::Is | Operator::As, meaning) => {
                let instance = self.value(left);
                return self.type_test(operator, instance, Operand { meaning, span: right.span }, span);
            }
            (Operator::In, Meaning::List(items)) => {
                let member = self.value(left);
                if self.ordinal(member.ty).is_some() {
                    return self.in_list(member, items, span);
                }
                return self.own_operator(
                    "in",
                    vec![member.into(), Operand { meaning: Meaning::List(items), ..right }],
                    span,
                );
            }
            (_, meaning @ Meaning::List(_))
                if left.as_value().is_some_and(|it| self.program.types.structure(it.ty).is_some()) =>
            {
                return self.own_operator(operator.symbol(), vec![left, Operand { meaning, span: right.span }], span);
            }
            (_, meaning) => self.binary_operands(operator, left, Operand { meaning, span: right.span }),
        };
        if left.is_error() || right.is_error() {
            return Expression::error(span);
        }
        let takes_address = |other: &Expression| {
            other.ty == TypeId::NIL
                || operator == Operator::Subtract && matches!(self.kind(other.ty), TypeKind::Pointer(_))
        };
        let addresses =
            [takes_address(&right) && self.is_char_buffer(&left), takes_address(&left) && self.is_char_buffer(&right)];
        let [left, right] = [(left, addresses[0]), (right, addresses[1])]
            .map(|(it, is_address)| if is_address { self.convert(it, TypeId::PCHAR) } else { it });
        let Some(rule) = self.rule(operator, &left, &right, span) else {
            return self.own_operator(operator.symbol(), vec![left.into(), right.into()], span);
        };
        match rule {
            Rule::Integer => self.integer_operation(operator, left, right, span),
            Rule::Real => self.real_operation(operator, left, right, span),
            Rule::Boolean => self.boolean_operation(operator, left, right, span),
            Rule::Set => self.set_operation(operator, left, right, span),
            Rule::Text => self.concatenate(left, right, span),
            Rule::Arrays => self.concatenate_arrays(left, right),
            Rule::Offset if self.is_integer(left.ty) => self.offset(right, left, 1, span),
            Rule::Offset => self.offset(left, right, if operator == Operator::Add { 1 } else { -1 }, span),
            Rule::Distance => {
                let size = self.target_size(left.ty);
                Expression::binary(Binary::Distance { size }, left, right, TypeId::INT64, span)
            }
            Rule::Membership => self.in_set(left, right, span),
            Rule::Comparison(comparison, domain) => self.compare(comparison, domain, left, right, span),
        }
    }

    /// Both operands as values. Beside a dynamic array a list is one too, and beside a routine's value nothing is called.
    fn binary_operands(&mut self, operator: Operator, left: Operand, right: Operand) -> (Expression, Expression) {
        let is_routine_value = |operand: &Operand| {
            matches!(operand.meaning, Meaning::RoutineAddress(_))
                || operand.as_value().is_some_and(|it| it.ty == TypeId::NIL)
        };
        let compares_routines = is_routine_value(&left) || is_routine_value(&right);
        let is_swapped = left.is_list() || matches!(left.meaning, Meaning::RoutineAddress(_));
        let (first, second) = if is_swapped { (right, left) } else { (left, right) };
        let first = if compares_routines { self.uncalled_value(first) } else { self.value(first) };
        let second = match (&second.meaning, self.kind(first.ty)) {
            (Meaning::List(_), TypeKind::DynamicArray { .. }) if operator != Operator::In => {
                self.coerce(second, first.ty)
            }
            (Meaning::RoutineAddress(_), TypeKind::Procedure { .. }) => self.coerce(second, first.ty),
            _ if compares_routines => self.uncalled_value(second),
            _ => self.value(second),
        };
        if is_swapped { (second, first) } else { (first, second) }
    }

    fn rule(&self, operator: Operator, left: &Expression, right: &Expression, span: Span) -> Option<Rule> {
        use Operator::{Add, And, Div, Divide, In, Mod, Multiply, Or, Shl, Shr, Subtract, SymmetricDifference, Xor};
        let both = |test: fn(&Self, TypeId) -> bool| test(self, left.ty) && test(self, right.ty);
        let is_pointer = |ty| matches!(self.kind(ty), TypeKind::Pointer(_)) && !self.is_pedantic(span);
        if let Some(comparison) = comparison_of(operator) {
            return Some(Rule::Comparison(comparison, self.domain(comparison, left, right, span)?));
        }
        Some(match operator {
            Add | Subtract | Multiply | Div | Mod | Shl | Shr if both(Self::is_integer) => Rule::Integer,
            And | Or | Xor if both(Self::is_integer) && !self.is_pedantic(span) => Rule::Integer,
            Add | Subtract | Multiply | Divide if both(Self::is_number) => Rule::Real,
            And | Or | Xor if both(Self::is_boolean) => Rule::Boolean,
            Add | Subtract | Multiply | SymmetricDifference if self.are_compatible_sets(left, right) => Rule::Set,
            Add if self.are_texts(left.ty, right.ty) && !self.is_pedantic(span) => Rule::Text,
            Add if self.are_dynamic_arrays(left.ty, right.ty) && self.has(Feature::ArrayOperators, span) => {
                Rule::Arrays
            }
            Add | Subtract
                if self.is_integer(right.ty) && (is_pointer(left.ty) || self.character_pointer(left).is_some()) =>
            {
                Rule::Offset
            }
            Add if self.is_integer(left.ty) && is_pointer(right.ty) => Rule::Offset,
            Subtract if is_pointer(left.ty) && is_pointer(right.ty) => Rule::Distance,
            In => {
                let element = self.set_element(right.ty)?;
                let is_any = element == TypeId::VOID && self.ordinal(left.ty).is_some();
                (is_any || self.compatible_ordinals(left.ty, element)).then_some(Rule::Membership)?
            }
            _ => return None,
        })
    }

    /// Whether the operator has a meaning of its own for these types, which no overload could replace.
    pub(in crate::pascal::check) fn is_built_in_operation(
        &self,
        symbol: &str,
        operands: &[TypeId],
        span: Span,
    ) -> bool {
        use Operator::*;
        let value = |ty| Expression::new(Kind::Target, ty, span);
        let operators = [
            Equal,
            NotEqual,
            Less,
            LessEqual,
            Greater,
            GreaterEqual,
            In,
            Add,
            Subtract,
            Or,
            Xor,
            SymmetricDifference,
            Multiply,
            Divide,
            Div,
            Mod,
            And,
            Shl,
            Shr,
        ];
        match (symbol, operands) {
            ("+" | "-", &[operand]) => self.is_number(operand),
            ("not", &[operand]) => self.is_integer(operand) || self.is_boolean(operand),
            (_, &[left, right]) => operators
                .into_iter()
                .find(|it| it.symbol() == symbol)
                .is_some_and(|operator| self.rule(operator, &value(left), &value(right), span).is_some()),
            _ => false,
        }
    }

    pub(super) fn is_char_buffer(&self, value: &Expression) -> bool {
        self.character_pointer(value) == Some(TypeId::PCHAR)
    }

    /// The pointer type that an array of characters which starts at 0 can stand for.
    fn character_pointer(&self, value: &Expression) -> Option<TypeId> {
        let TypeKind::Array { .. } = self.kind(value.ty) else { return None };
        [TypeId::PCHAR, TypeId::PWIDE_CHAR].into_iter().find(|&ty| self.route(value, ty).is_some())
    }

    pub(super) fn are_dynamic_arrays(&self, a: TypeId, b: TypeId) -> bool {
        matches!(self.kind(a), TypeKind::DynamicArray { .. }) && self.same_type(a, b)
    }

    /// Calls the operator that the program declares for these operands.
    pub(super) fn own_operator(&mut self, symbol: &str, operands: Vec<Operand>, span: Span) -> Expression {
        if operands.iter().any(Operand::is_error) {
            return Expression::error(span);
        }
        let types: Vec<_> = operands.iter().filter_map(|operand| Some(operand.as_value()?.ty)).collect();
        let best = |checker: &mut Self, symbol| {
            let operators = checker.operators(symbol, &types);
            checker.best_overload(&operators, &operands, span)
        };
        if let Some(operator) = best(self, symbol) {
            return self.call_routine(operator, Receiver::None, operands, span);
        }
        if symbol == "<>"
            && let Some(equal) = best(self, "=")
        {
            let is_equal = self.call_routine(equal, Receiver::None, operands, span);
            return self.unary(UnaryOperator::Not, is_equal, span);
        }
        let is_real = |&ty: &TypeId| self.program.types.real(ty).is_some();
        let hint = match symbol {
            "**" if types.iter().all(|&ty| self.is_number(ty)) => Some("add `Math` to the `uses` clause"),
            "div" | "mod" if types.iter().any(is_real) => Some("it takes integers: use `/`, or `Trunc` the operands"),
            "and" | "or" => Some("put each comparison in parentheses, as in `(a > 0) and (b > 0)`"),
            "=" | "<>"
                if types.iter().all(|&ty| matches!(self.kind(ty), TypeKind::Array { .. } | TypeKind::Record(_))) =>
            {
                Some("compare their components one by one")
            }
            "+" if types.iter().any(|&ty| self.textual(ty).is_some()) => {
                Some("`Str` or `IntToStr` writes a number as text")
            }
            _ => None,
        };
        let names: Vec<_> = types.iter().map(|&ty| self.shown(ty)).collect();
        self.error(span, format!("`{symbol}` does not apply to {}", names.join(" and "))).hint = hint.map(String::from);
        Expression::error(span)
    }

    pub(super) fn unary(&mut self, operator: UnaryOperator, operand: Expression, span: Span) -> Expression {
        let is_integer = self.is_integer(operand.ty);
        match operator {
            UnaryOperator::Plus if self.is_number(operand.ty) => operand,
            UnaryOperator::Minus if is_integer => self.negate_integer(operand, span),
            UnaryOperator::Minus if self.is_number(operand.ty) => self.real_unary(Unary::Negate, operand),
            UnaryOperator::Not if is_integer && !self.is_pedantic(span) => self.invert_bits(operand),
            UnaryOperator::Not if self.is_boolean(operand.ty) => {
                let operand = self.converted(operand, TypeId::BOOLEAN);
                match operand.integer_value() {
                    Some(truth) => Expression::boolean(truth == 0, span),
                    None => operand.unary(Unary::Not, TypeId::BOOLEAN),
                }
            }
            _ => self.own_operator(operator.symbol(), vec![operand.into()], span),
        }
        .at(span)
    }

    fn boolean_operation(&mut self, operator: Operator, left: Expression, right: Expression, span: Span) -> Expression {
        let [left, right] = [left, right].map(|operand| self.converted(operand, TypeId::BOOLEAN));
        let is_complete = self.switches(span).complete_booleans;
        let binary = match operator {
            Operator::And if is_complete => Binary::And,
            Operator::And => Binary::AndThen,
            Operator::Or if is_complete => Binary::Or,
            Operator::Or => Binary::OrElse,
            _ => Binary::Xor,
        };
        match (left.integer_value(), right.integer_value(), operator) {
            (Some(a), Some(b), Operator::And) => Expression::boolean(a != 0 && b != 0, span),
            (Some(a), Some(b), Operator::Or) => Expression::boolean(a != 0 || b != 0, span),
            (Some(a), Some(b), _) => Expression::boolean(a != b, span),
            (Some(0), _, Operator::And) | (Some(1), _, Operator::Or) if !is_complete => left,
            _ => Expression::binary(binary, left, right, TypeId::BOOLEAN, span),
        }
    }

    /// The step of a pointer: an untyped one counts bytes.
    fn target_size(&self, pointer: TypeId) -> i64 {
        if let TypeKind::Pointer(target) = *self.kind(pointer) { self.size(target).max(1) as i64 } else { 1 }
    }

    pub(super) fn offset(&mut self, pointer: Expression, count: Expression, sign: i64, span: Span) -> Expression {
        let pointer = match self.character_pointer(&pointer) {
            Some(ty) => self.convert(pointer, ty),
            None => pointer,
        };
        let (ty, size) = (pointer.ty, sign * self.target_size(pointer.ty));
        match pointer.integer_value().zip(count.integer_value()) {
            Some((address, count)) => Expression::ordinal(self.wrap(address + count * i128::from(size), ty), ty, span),
            None => Expression::binary(Binary::Offset { size }, pointer, count, ty, span),
        }
    }

    /// `is` and `as`
    fn type_test(&mut self, operator: Operator, instance: Expression, target: Operand, span: Span) -> Expression {
        let is_test = operator == Operator::Is;
        if !matches!(self.kind(instance.ty), TypeKind::Class(_) | TypeKind::Interface(_) | TypeKind::Nil) {
            return self.unexpected(&instance, "an instance of a class or an interface");
        }
        if let Meaning::Type(ty) = target.meaning
            && let TypeKind::Interface(interface) = *self.kind(ty)
        {
            return match is_test {
                true => instance.wrapped(|it| Kind::Supports(it, interface), TypeId::BOOLEAN),
                false => instance.wrapped(Kind::AsInterface, ty),
            };
        }
        let reference = self.value(target);
        let TypeKind::ClassReference(class) = *self.kind(reference.ty) else {
            return self.unexpected(&reference, "a class or an interface");
        };
        let class_type = self.program.structures[class].ty;
        if let TypeKind::Class(own) = *self.kind(instance.ty)
            && self.descends_from(own, class).or(self.descends_from(class, own)).is_none()
            && !self.is_in_generic()
        {
            let (a, b) = (self.shown(instance.ty), self.shown(class_type));
            return self.refuse(span, format!("{a} and {b} are not related, so an instance of one is never the other"));
        }
        let operands = Box::new([instance, reference]);
        match is_test {
            true => Expression::new(Kind::Is(operands), TypeId::BOOLEAN, span),
            false => Expression::new(Kind::As(operands), class_type, span),
        }
    }
}
