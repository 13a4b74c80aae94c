//! Expressions that must be known before the program runs.

use super::*;

impl Checker<'_> {
    fn statically<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.flow.is_static, true);
        let result = check(self);
        self.flow.is_static = outer;
        result
    }

    fn require(&mut self, value: Expression, is_known: bool) -> Expression {
        if is_known || value.is_error() {
            return value;
        }
        let hint = match value.kind {
            Kind::Variable(id) if self.program.variables[id].initial.is_some() => {
                Some("a constant that is declared with a type counts as a variable: leave the type out".into())
            }
            _ => None,
        };
        self.error(value.span, format!("`{}` is not a constant, and one is needed here", self.quote(value.span)))
            .hint = hint;
        Expression::error(value.span)
    }

    pub(in crate::pascal::check) fn constant(&mut self, expression: &syntax::Expression) -> Expression {
        let value = self.statically(|checker| checker.expression(expression));
        let is_known = value.constant_value().is_some();
        self.require(value, is_known)
    }

    pub(in crate::pascal::check) fn ordinal_constant(
        &mut self,
        expression: &syntax::Expression,
    ) -> Option<(i128, TypeId)> {
        let value = self.constant(expression);
        let number = value.integer_value().filter(|_| self.ordinal(value.ty).is_some());
        if number.is_none() {
            self.unexpected(&value, "an ordinal constant");
        }
        Some((number?, value.ty))
    }

    pub(in crate::pascal::check) fn text_constant(&mut self, expression: &syntax::Expression) -> Option<Rc<[u8]>> {
        let value = self.constant(expression);
        let text = self.text_of(&value);
        if text.is_none() {
            self.unexpected(&value, "a string constant");
        }
        text
    }

    /// The lowest and highest value of a label for a selector of that type.
    pub(in crate::pascal::check) fn case_label(
        &mut self,
        label: &syntax::CaseLabel,
        ty: TypeId,
    ) -> Option<(i128, i128)> {
        let mut bound = |expression| {
            let value = self.constant(expression);
            let value = self.ordinal_like(value.into(), ty);
            value.integer_value()
        };
        let low = bound(&label.low)?;
        let high = label.high.as_deref().map_or(Some(low), bound)?;
        if low > high {
            self.error(label.span(), "this range is empty: its first value is above its last");
            return None;
        }
        Some((low, high))
    }

    /// A value that is fit for an `Initial` or a default parameter.
    pub(in crate::pascal::check) fn static_value(&mut self, expression: &syntax::Expression, ty: TypeId) -> Expression {
        let value = self.statically(|checker| checker.expression_of(expression, ty));
        self.as_static(value)
    }

    fn as_static(&mut self, value: Expression) -> Expression {
        match (value.kind, self.kind(value.ty)) {
            (Kind::Array(elements), &TypeKind::DynamicArray { element }) => {
                let (length, size) = (elements.len() as u64, self.size(element));
                let parts = (0..).zip(elements).map(|(index, it)| (index * size, self.as_static(it))).collect();
                let kind = match length {
                    0 => Kind::Constant(Value::Zero),
                    _ => Kind::Table(length, Rc::new(Initial { parts })),
                };
                Expression::new(kind, value.ty, value.span)
            }
            (kind, _) => {
                let value = Expression { kind, ..value };
                let is_known = self.is_static(&value);
                self.require(value, is_known)
            }
        }
    }

    fn is_static(&self, value: &Expression) -> bool {
        match &value.kind {
            Kind::Constant(_) | Kind::Table(..) | Kind::ClassReference(_) => true,
            Kind::Builtin(Builtin::TypeInfo(_), _) => true,
            Kind::Routine(callee) => {
                matches!(**callee, Callee::Routine(it) if self.program.routines[it].parent.is_none() || value.ty == TypeId::POINTER)
            }
            Kind::Cast(operand) | Kind::Reinterpret(operand) => self.is_static(operand),
            Kind::Address(place) => self.is_static_place(place),
            _ => false,
        }
    }

    fn is_static_place(&self, place: &Expression) -> bool {
        let is_inline = |whole: &Expression| {
            matches!(self.kind(whole.ty), TypeKind::Record(_) | TypeKind::Array { .. } | TypeKind::ShortString { .. })
        };
        match &place.kind {
            Kind::Variable(variable) => self.program.variables[*variable].kind == VariableKind::Static,
            Kind::Reinterpret(whole) => self.is_static_place(whole),
            Kind::Field(whole, _) => is_inline(whole) && self.is_static_place(whole),
            Kind::Index(parts) => {
                is_inline(&parts[0]) && parts[1].integer_value().is_some() && self.is_static_place(&parts[0])
            }
            _ => false,
        }
    }

    /// What an `absolute` variable lies over.
    pub(in crate::pascal::check) fn place_of(&mut self, expression: &syntax::Expression) -> Expression {
        let operand = self.target(expression);
        if let Some(address) = operand.as_value().and_then(Expression::integer_value) {
            return Expression::ordinal(address, TypeId::POINTER, expression.span)
                .wrapped(Kind::Dereference, TypeId::UNTYPED);
        }
        let place = self.any_place(operand);
        self.check_reference(&place);
        if self.is_behind_reference(&place) {
            self.error(place.span, "an `absolute` variable cannot lie over something that may move")
                .hint("use a pointer to it");
        }
        place
    }

    /// Whether the way to a place leads through a reference, with no `^` to show it.
    fn is_behind_reference(&self, place: &Expression) -> bool {
        let whole = match &place.kind {
            Kind::Field(whole, _) => whole,
            Kind::Index(parts) => &parts[0],
            _ => return false,
        };
        let is_self =
            matches!(whole.kind, Kind::Variable(it) if self.flow.frames.iter().any(|frame| frame.receiver == Some(it)));
        let is_reference = self.is_reference(whole.ty)
            || matches!(self.kind(whole.ty), TypeKind::AnsiString | TypeKind::UnicodeString);
        is_reference && !is_self || self.is_behind_reference(whole)
    }

    /// The type that an expression names, if it does. Reports nothing.
    pub(in crate::pascal::check) fn type_of_expression(&mut self, expression: &syntax::Expression) -> Option<TypeId> {
        let reported = self.compilation.diagnostics.all().len();
        let operand = self.statically(|checker| checker.operand(expression));
        self.compilation.diagnostics.truncate(reported);
        if let Meaning::Type(ty) = operand.meaning { Some(ty) } else { None }
    }

    /// System's real functions count as constant in a constant's definition.
    pub(super) fn fold_library_call(&self, routine: RoutineId, arguments: &[Expression]) -> Option<Value> {
        let ([argument], true) = (arguments, self.flow.is_static && self.is_library_routine(routine)) else {
            return None;
        };
        let function = match &*self.program.routines[routine].name {
            "Sin" => f64::sin,
            "Cos" => f64::cos,
            "ArcTan" => f64::atan,
            "Exp" => f64::exp,
            "Ln" => f64::ln,
            "Int" => f64::trunc,
            "Frac" => f64::fract,
            _ => return None,
        };
        argument.real_value().map(function).map(Value::Real)
    }
}
