//! Implicit conversions, with constants converted at once.

use super::compatibility::{Form, Route};
use super::*;
use crate::pascal::switches::Checks;

/// A `Currency` counts this many parts to the unit.
pub(super) const CURRENCY_SCALE: i128 = 10_000;

impl Checker<'_> {
    /// The operand as a value of that type.
    pub(super) fn coerce(&mut self, operand: Operand, to: TypeId) -> Expression {
        let span = operand.span;
        let is_procedural = matches!(self.kind(to), TypeKind::Procedure { .. });
        let value = match operand.meaning {
            Meaning::List(items) if self.program.types.array_element(to).is_some() => {
                return self.array(items, to, span);
            }
            Meaning::List(_) if let Some(operator) = self.list_conversion(":=", &operand, to) => {
                return self.call_routine(operator, Receiver::None, vec![operand], span);
            }
            Meaning::RoutineAddress(candidates) if is_procedural => return self.routine_value(candidates, to, span),
            Meaning::Routines(candidates) if is_procedural && self.is_routine_value(&candidates, to, span) => {
                return self.named_routine_value(candidates, to, span);
            }
            _ if is_procedural => self.uncalled_value(operand),
            _ => self.value(operand),
        };
        self.convert(value, to)
    }

    pub(super) fn convert(&mut self, value: Expression, to: TypeId) -> Expression {
        if let Some((_, route)) = self.route(&value, to) {
            return self.follow(route, value, to);
        }
        match self.conversion_operator(":=", &value, to) {
            Some(operator) => self.call_conversion(operator, value, to),
            None => self.report_mismatch(&value, to),
        }
    }

    /// The operand as an ordinal that can be compared with those of `like`. It keeps its own type.
    pub(super) fn ordinal_like(&mut self, operand: Operand, like: TypeId) -> Expression {
        let value = self.value(operand);
        let is_same_truth = !self.is_boolean(like) || self.ordinal_kind(value.ty) == self.ordinal_kind(like);
        if self.compatible_ordinals(value.ty, like) && is_same_truth {
            value
        } else {
            self.convert(value, self.host_type(like))
        }
    }

    fn report_mismatch(&mut self, value: &Expression, to: TypeId) -> Expression {
        let (wanted, found) = (self.shown(to), self.shown(value.ty));
        let hint = match (self.kind(value.ty), self.ordinal_kind(to)) {
            _ if wanted == found => {
                Some("types that are declared apart differ: declare one and name it in both places")
            }
            (TypeKind::Real(_), Some(OrdinalKind::Integer))
                if matches!(value.kind, Kind::Binary(Binary::Divide, _)) =>
            {
                Some("`/` always gives a real number: `div` divides integers, and `Round` or `Trunc` converts")
            }
            (TypeKind::Real(_), Some(OrdinalKind::Integer)) => Some("`Round` or `Trunc` makes an integer of a real"),
            (TypeKind::Ordinal(_), Some(OrdinalKind::Integer)) => Some("`Ord` gives the number of an ordinal value"),
            (_, Some(OrdinalKind::Char)) if self.is_integer(value.ty) => Some("`Chr` gives the character with a code"),
            (_, Some(OrdinalKind::Char)) if self.is_string(value.ty) => Some("`s[1]` is a string's first character"),
            (_, Some(OrdinalKind::Boolean)) if self.is_number(value.ty) => Some("compare the number, as in `n <> 0`"),
            _ if matches!(*self.kind(to), TypeKind::Pointer(target) if self.route(value, target).is_some()) => {
                Some("`p^` is the variable that a pointer `p` points to")
            }
            _ if self.is_string(value.ty) && self.is_number(to) => Some("`Val` or `StrToInt` reads a number from text"),
            _ if self.is_number(value.ty) && self.is_string(to) => Some("`Str` or `IntToStr` writes a number as text"),
            _ => None,
        };
        self.error(value.span, format!("expected {wanted}, found {found}")).hint = hint.map(String::from);
        Expression::error(value.span)
    }

    /// The program's own operator of that name that best turns the value into the type.
    pub(super) fn conversion_operator(&mut self, name: &str, value: &Expression, to: TypeId) -> Option<RoutineId> {
        let operators = self.operators(name, &[value.ty, to]);
        let fitting = operators.into_iter().filter_map(|operator| {
            let signature = &self.program.routines[operator].signature;
            let [parameter] = &signature.parameters[..] else { return None };
            let (cost, _) = self.route(value, parameter.ty)?;
            let is_short = |ty| matches!(self.kind(ty), TypeKind::ShortString { .. });
            let gives_it = self.same_type(signature.result, to) || is_short(signature.result) && is_short(to);
            gives_it.then_some(((cost.level, cost.distance, signature.result != to), operator))
        });
        fitting.min_by_key(|(rank, _)| *rank).map(|(_, operator)| operator)
    }

    /// The program's own operator of that name that makes a record of a list in brackets.
    pub(super) fn list_conversion(&mut self, name: &str, list: &Operand, to: TypeId) -> Option<RoutineId> {
        let TypeKind::Record(_) = self.kind(to) else { return None };
        let mut operators = self.operators(name, &[to]);
        operators.retain(|&it| self.same_type(self.program.routines[it].signature.result, to));
        self.best_overload(&operators, std::slice::from_ref(list), list.span)
    }

    pub(super) fn call_conversion(&mut self, operator: RoutineId, value: Expression, to: TypeId) -> Expression {
        let span = value.span;
        let call = self.call_routine(operator, Receiver::None, vec![value.into()], span);
        self.convert(call, to)
    }

    pub(super) fn follow(&mut self, route: Route, value: Expression, to: TypeId) -> Expression {
        match route {
            _ if value.is_error() || to == TypeId::ERROR => Expression::error(value.span),
            Route::Same => value.with_type(to),
            Route::Cast => self.cast_bits(value, to),
            Route::Reinterpret => value.wrapped(Kind::Reinterpret, to),
            Route::Address => value.wrapped(Kind::Address, to),
            Route::Convert if matches!(self.kind(to), TypeKind::Set { .. }) => self.convert_set(value, to),
            Route::Convert => self.converted(value, to),
        }
    }

    /// A `Convert` node, or the constant that it would give.
    pub(super) fn converted(&mut self, value: Expression, to: TypeId) -> Expression {
        let to_real = self.program.types.real(to).filter(|_| value.ty != to);
        if to_real == Some(Real::Currency) && value.ty == TypeId::CURRENCY_RESULT {
            let parts = self.unrounded_parts(value);
            let parts = self.converted(parts, TypeId::COMP);
            return self.cast_bits(parts, to);
        }
        if to_real == Some(Real::Comp)
            && let Some(whole) = self.as_comp_arithmetic(&value)
        {
            return self.cast_bits(whole, to);
        }
        let folded = match (value.constant_value(), self.kind(to)) {
            _ if value.ty == to => return value,
            (Some(&Value::Integer(number)), TypeKind::Ordinal(_)) => self.fold_ordinal(number, &value, to),
            (Some(_), &TypeKind::Real(real)) => self.fold_real(&value, real),
            (Some(_), _) => self.fold_text(&value, to),
            (None, _) => None,
        };
        match folded {
            Some(constant) => Expression::constant(constant, to, value.span),
            None => value.wrapped(Kind::Convert, to),
        }
    }

    fn fold_ordinal(&mut self, number: i128, value: &Expression, to: TypeId) -> Option<Value> {
        let number = match self.ordinal_kind(to) {
            Some(OrdinalKind::CBoolean) => -i128::from(number != 0),
            _ if self.ordinal_kind(value.ty) == Some(OrdinalKind::CBoolean) => i128::from(number != 0),
            _ => number,
        };
        let stops_the_program = !self.check_constant_range(number, to, value.span)
            && self.switches(value.span).range_checks
            && !self.flow.is_static;
        (!stops_the_program).then(|| Value::Integer(self.wrap(number, to)))
    }

    /// Reports a constant outside the type. As in fpc that is only a warning, unless range checks were asked for.
    pub(super) fn check_constant_range(&mut self, number: i128, ty: TypeId, span: Span) -> bool {
        let (low, high) = self.range(ty);
        let fits = (low..=high).contains(&number) || self.ordinal(ty).is_none();
        if !fits && !self.is_in_generic() {
            let switches = self.switches(span);
            let asks_for_checks = switches.range_checks && switches.checks == Checks::Off;
            let is_error = match self.has(Feature::IsoRules, span) {
                true => self.flow.is_static,
                false => {
                    asks_for_checks || switches.has(Feature::StrictConstantRanges) && !self.is_all_bits(number, ty)
                }
            };
            let message = format!("{number} is outside {low}..{high}");
            if is_error {
                self.error(span, message)
            } else {
                self.warning(span, message)
            };
        }
        fits
    }

    /// Whether the number is a bit pattern of the integer type, as `$FFFFFFFF` is of `LongInt`.
    fn is_all_bits(&self, number: i128, ty: TypeId) -> bool {
        let bits = self.size(ty) * 8;
        ty == self.storage_type(ty) && bits >= 32 && (-(1 << (bits - 1))..1 << bits).contains(&number)
    }

    /// The low bits of a number, as that type stores them.
    pub(super) fn wrap(&self, number: i128, ty: TypeId) -> i128 {
        let unused = 128 - 8 * self.size(ty).clamp(1, 8);
        let is_signed = self.is_signed(ty) || self.program.types.real(ty).is_some();
        if is_signed { number << unused >> unused } else { ((number << unused) as u128 >> unused) as i128 }
    }

    fn fold_real(&self, value: &Expression, to: Real) -> Option<Value> {
        let is_currency = self.program.types.real(value.ty) == Some(Real::Currency);
        let real = match (value.constant_value()?, to) {
            (Value::Integer(parts), _) if is_currency => *parts as f64 / CURRENCY_SCALE as f64,
            (Value::Integer(number), Real::Currency) => return Some(Value::Integer(number * CURRENCY_SCALE)),
            (Value::Integer(number), Real::Comp) => return Some(Value::Integer(*number)),
            (Value::Integer(number), _) => *number as f64,
            (Value::Real(real), _) => *real,
            _ => return None,
        };
        let stored = |real: f64| Value::Integer((real.round_ties_even() as i64).into());
        Some(match to {
            Real::Single => Value::Real((real as f32).into()),
            Real::Double => Value::Real(real),
            Real::Comp => stored(real),
            Real::Currency => stored(real * CURRENCY_SCALE as f64),
        })
    }

    fn fold_text(&mut self, value: &Expression, to: TypeId) -> Option<Value> {
        let target = self.textual(to)?;
        if target.form == Form::Letter {
            return self.wide_letter(value, to).map(|letter| Value::Integer(letter.into()));
        }
        if target.is_wide {
            return self.wide_text_of(value).map(Value::WideText);
        }
        let text = self.text_of(value)?;
        let capacity = match target.form {
            Form::Short => self.size(to) as usize - 1,
            Form::Array => self.size(to) as usize,
            Form::Letter | Form::Long | Form::Pointer => text.len(),
        };
        if text.len() <= capacity {
            return Some(Value::Text(text));
        }
        let message = format!("this text has {} characters, but {} holds {capacity}", text.len(), self.shown(to));
        let is_error = target.form == Form::Array && (self.flow.is_static || self.has(Feature::IsoRules, value.span));
        if is_error {
            self.error(value.span, message)
        } else {
            self.warning(value.span, message)
        };
        Some(Value::Text(text[..capacity].into()))
    }

    /// The bytes of a constant character or string; wide ones come as UTF-8.
    pub(super) fn text_of(&self, value: &Expression) -> Option<Rc<[u8]>> {
        let textual = self.textual(value.ty)?;
        match value.constant_value()? {
            Value::Text(text) => Some(text.clone()),
            _ if textual.is_wide => Some(String::from_utf16_lossy(&self.wide_text_of(value)?).as_bytes().into()),
            Value::Integer(letter) if textual.form == Form::Letter => Some([*letter as u8].into()),
            _ => None,
        }
    }

    /// Bytes that are not UTF-8 are taken one for one.
    pub(super) fn wide_text_of(&self, value: &Expression) -> Option<Rc<[u16]>> {
        match value.constant_value()? {
            Value::WideText(text) => Some(text.clone()),
            Value::Integer(letter) if self.textual(value.ty)?.form == Form::Letter => Some([*letter as u16].into()),
            Value::Text(text) => Some(match str::from_utf8(text) {
                Ok(text) => text.encode_utf16().collect(),
                Err(_) => text.iter().map(|&byte| byte.into()).collect(),
            }),
            _ => None,
        }
    }

    /// A list in brackets as an array of that type, which may be the error type.
    pub(super) fn array(&mut self, items: Vec<Item>, to: TypeId, span: Span) -> Expression {
        let Some(element) = self.program.types.array_element(to) else { return Expression::error(span) };
        if let TypeKind::Array { index, .. } = *self.kind(to) {
            let (low, high) = self.range(index);
            if high - low + 1 != items.len() as i128 {
                return self.refuse(span, format!("expected {} elements, found {}", high - low + 1, items.len()));
            }
        }
        let is_tagged = self.is_array_of_const(to);
        let elements = items.into_iter().map(|item| match item.last {
            Some(last) => self.refuse(item.first.span.to(last.span), "a range stands in a set, not in an array"),
            None if is_tagged => self.tagged(item.first, element),
            None => self.coerce(item.first, element),
        });
        Expression::new(Kind::Array(elements.collect()), to, span)
    }
}
