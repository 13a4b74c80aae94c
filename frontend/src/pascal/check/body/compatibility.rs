//! Which types are the same, which values convert to which types, and how far each conversion goes.

use super::*;

/// How well a value fits a type, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Exact,
    Equal,
    Widening,
    Near,
    Narrowing,
    Far,
    Remote,
    Operator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cost {
    pub level: Level,
    /// Decides among conversions of one level.
    pub distance: u128,
}

impl Level {
    pub fn at(self, distance: u128) -> Cost {
        Cost { level: self, distance }
    }
}

impl From<Level> for Cost {
    fn from(level: Level) -> Self {
        level.at(0)
    }
}

/// The node that makes a conversion.
#[derive(Clone, Copy, Debug)]
pub(super) enum Route {
    Same,
    Convert,
    Cast,
    Reinterpret,
    Address,
}

/// The shapes of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Letter,
    Short,
    Long,
    Pointer,
    Array,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Textual {
    pub form: Form,
    pub is_wide: bool,
}

impl Checker<'_> {
    /// Whether a variable of one type can stand for a variable of the other.
    pub(in crate::pascal::check) fn same_type(&self, a: TypeId, b: TypeId) -> bool {
        self.equal_types(a, b, 0)
    }

    fn equal_types(&self, a: TypeId, b: TypeId, depth: u32) -> bool {
        /// Pointer types can refer to themselves.
        const DEEPEST: u32 = 64;
        if a == b || a == TypeId::ERROR || b == TypeId::ERROR {
            return true;
        }
        let equal = |a: &TypeId, b: &TypeId| depth < DEEPEST && self.equal_types(*a, *b, depth + 1);
        let same_size = self.size(a) == self.size(b);
        let same_packing = self.program.types[a].element_bits == self.program.types[b].element_bits;
        match (self.kind(a), self.kind(b)) {
            (TypeKind::Ordinal(a), TypeKind::Ordinal(b)) => a == b && same_size,
            (TypeKind::Real(x), TypeKind::Real(y)) => {
                x == y && a != TypeId::CURRENCY_RESULT && b != TypeId::CURRENCY_RESULT
            }
            (TypeKind::ShortString { .. }, TypeKind::ShortString { .. }) => {
                same_size && self.is_open_string(a) == self.is_open_string(b)
            }
            (TypeKind::AnsiString, TypeKind::AnsiString)
            | (TypeKind::UnicodeString, TypeKind::UnicodeString)
            | (TypeKind::Text, TypeKind::Text) => true,
            (TypeKind::Pointer(a), TypeKind::Pointer(b))
            | (TypeKind::DynamicArray { element: a }, TypeKind::DynamicArray { element: b })
            | (TypeKind::OpenArray { element: a }, TypeKind::OpenArray { element: b })
            | (TypeKind::File { element: a }, TypeKind::File { element: b }) => equal(a, b),
            (TypeKind::Array { index: i, element: a }, TypeKind::Array { index: j, element: b }) => {
                self.ordinal(*i) == self.ordinal(*j) && equal(a, b) && same_packing
            }
            (
                TypeKind::ConformantArray { index: i, element: x, .. },
                TypeKind::ConformantArray { index: j, element: y, .. },
            ) => i == j && equal(x, y) && self.program.types[a].is_packed == self.program.types[b].is_packed,
            (TypeKind::Set { element: a, first: i }, TypeKind::Set { element: b, first: j }) => {
                i == j && same_size && self.ordinal(*a) == self.ordinal(*b)
            }
            (TypeKind::Record(a), TypeKind::Record(b))
            | (TypeKind::Class(a), TypeKind::Class(b))
            | (TypeKind::Interface(a), TypeKind::Interface(b))
            | (TypeKind::ClassReference(a), TypeKind::ClassReference(b)) => a == b,
            (TypeKind::Procedure { signature: a, closure: i }, TypeKind::Procedure { signature: b, closure: j }) => {
                i == j && equal(&a.result, &b.result) && parameters_match(a, b, equal)
            }
            _ => false,
        }
    }

    pub(in crate::pascal::check) fn same_parameters(&self, a: &Signature, b: &Signature) -> bool {
        parameters_match(a, b, |a, b| self.same_type(*a, *b))
    }

    /// Like `same_type`, but the standard goes by declaration, not by structure.
    pub(super) fn identical(&self, a: TypeId, b: TypeId, span: Span) -> bool {
        let is_formal = matches!(
            self.kind(b),
            TypeKind::Error
                | TypeKind::ConformantArray { .. }
                | TypeKind::Procedure { .. }
                | TypeKind::OpenArray { .. }
        );
        a == b || a == TypeId::ERROR || (is_formal || !self.is_pedantic(span)) && self.same_type(a, b)
    }

    pub(super) fn textual(&self, ty: TypeId) -> Option<Textual> {
        let of_letters = |form, letter| match self.ordinal_kind(letter)? {
            OrdinalKind::Char => Some(Textual { form, is_wide: false }),
            OrdinalKind::WideChar => Some(Textual { form, is_wide: true }),
            _ => None,
        };
        match *self.kind(ty) {
            TypeKind::Ordinal(_) => of_letters(Form::Letter, ty),
            TypeKind::ShortString { .. } => of_letters(Form::Short, TypeId::CHAR),
            TypeKind::AnsiString => of_letters(Form::Long, TypeId::CHAR),
            TypeKind::UnicodeString => of_letters(Form::Long, TypeId::WIDE_CHAR),
            TypeKind::Pointer(letter) => of_letters(Form::Pointer, letter),
            _ if self.program.types[ty].element_bits.is_some() => None,
            TypeKind::Array { element, .. }
            | TypeKind::OpenArray { element }
            | TypeKind::ConformantArray { element, .. } => of_letters(Form::Array, element),
            _ => None,
        }
    }

    /// The length of a value of one of the standard's string types (6.4.3.2).
    pub(super) fn standard_string_length(&self, value: &Expression) -> Option<i128> {
        match value.constant_value() {
            Some(Value::Text(text)) => Some(text.len() as i128),
            _ => self.standard_string_type(value.ty),
        }
    }

    fn standard_string_type(&self, ty: TypeId) -> Option<i128> {
        let TypeKind::Array { index, element } = *self.kind(ty) else { return None };
        let (low, high) = self.range(index);
        let is_string = self.program.types[ty].is_packed && element == TypeId::CHAR && self.is_integer(index);
        (is_string && low == 1 && high > 1).then_some(high)
    }

    pub(super) fn compatible_ordinals(&self, a: TypeId, b: TypeId) -> bool {
        use OrdinalKind::{Boolean, CBoolean, Char, WideChar};
        match (self.ordinal_kind(a), self.ordinal_kind(b)) {
            (Some(Boolean | CBoolean), Some(Boolean | CBoolean)) | (Some(Char | WideChar), Some(Char | WideChar)) => {
                true
            }
            (a, b) => a.is_some() && a == b,
        }
    }

    /// How a value converts to a type without an operator of the program's own.
    pub(super) fn route(&self, value: &Expression, to: TypeId) -> Option<(Cost, Route)> {
        let (from, span) = (value.ty, value.span);
        if from == to || from == TypeId::ERROR || to == TypeId::ERROR {
            return Some((Level::Exact.into(), Route::Same));
        }
        if from != TypeId::STRING_LITERAL && self.identical(from, to, span) {
            return Some((Level::Equal.into(), Route::Same));
        }
        match (self.kind(from), self.kind(to)) {
            (TypeKind::Ordinal(_), TypeKind::Ordinal(_)) => Some((self.ordinal_cost(from, to)?, Route::Convert)),
            (_, TypeKind::Real(real)) => Some((self.real_cost(value, *real)?, Route::Convert)),
            (TypeKind::Set { .. }, TypeKind::Set { .. }) => {
                self.compatible_sets(value, to).then_some((Level::Widening.into(), Route::Convert))
            }
            (TypeKind::Ordinal(_), TypeKind::Pointer(_))
                if self.is_integer(from) && value.integer_value() == Some(0) =>
            {
                self.has(Feature::ZeroIsNil, span).then_some((Level::Remote.into(), Route::Cast))
            }
            (TypeKind::Nil, _) => self.is_reference(to).then_some((Level::Widening.into(), Route::Cast)),
            (TypeKind::Array { .. }, TypeKind::DynamicArray { element }) if self.is_array_of(from, *element) => {
                Some((Level::Narrowing.into(), Route::Convert))
            }
            (TypeKind::Record(own), TypeKind::Record(ancestor)) => {
                Some((Level::Widening.at(self.descends_from(*own, *ancestor)?.into()), Route::Reinterpret))
            }
            _ if self.is_pedantic(span) => {
                let fits = self.standard_string_length(value)? == self.standard_string_type(to)?;
                fits.then_some((Level::Equal.into(), if self.is_string(from) { Route::Convert } else { Route::Same }))
            }
            _ => self.text_route(value, to).or_else(|| self.reference_route(from, to, span)),
        }
    }

    /// Whether `nil` is a value of the type.
    pub(super) fn is_reference(&self, ty: TypeId) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::Nil
                | TypeKind::Pointer(_)
                | TypeKind::DynamicArray { .. }
                | TypeKind::Class(_)
                | TypeKind::Interface(_)
                | TypeKind::ClassReference(_)
                | TypeKind::Procedure { .. }
        )
    }

    fn ordinal_cost(&self, from: TypeId, to: TypeId) -> Option<Cost> {
        let (a, b) = (self.ordinal(from)?, self.ordinal(to)?);
        let level = if b.low <= a.low && a.high <= b.high { Level::Widening } else { Level::Narrowing };
        let distance = a.low.abs_diff(b.low) + a.high.abs_diff(b.high);
        // Of `Int64` and `QWord`, which are equally far from a smaller unsigned type, fpc takes the first.
        self.compatible_ordinals(from, to).then_some(level.at(distance * 2 + u128::from(b.low >= 0)))
    }

    fn real_cost(&self, value: &Expression, to: Real) -> Option<Cost> {
        let Some(from) = self.program.types.real(value.ty) else {
            let (low, high) = self.value_range(value);
            let single_is_exact = low.abs().max(high) <= 1 << f32::MANTISSA_DIGITS;
            let distance = match to {
                Real::Single if single_is_exact => 0,
                Real::Double => 1,
                Real::Currency => 2,
                Real::Single | Real::Comp => 3,
            };
            return self.is_integer(value.ty).then_some(Level::Far.at(distance));
        };
        Some(match (from, to) {
            (_, Real::Currency) if value.ty == TypeId::CURRENCY_RESULT => Level::Equal.into(),
            (_, Real::Double) => Level::Widening.into(),
            (_, Real::Single) => Level::Near.into(),
            (_, Real::Currency) => Level::Near.at(1),
            (_, Real::Comp) => Level::Near.at(2),
        })
    }

    fn text_route(&self, value: &Expression, to: TypeId) -> Option<(Cost, Route)> {
        let (from, target) = (self.textual(value.ty)?, self.textual(to)?);
        let is_literal = value.constant_value().is_some() && from.form != Form::Pointer;
        let is_usual = self.same_type(to, self.string_type(value.span));
        let length = if let Some(Value::Text(text)) = value.constant_value() { text.len() as u64 } else { 1 };
        let widths_agree = from.is_wide == target.is_wide;
        let level = match (from.form, target.form) {
            (_, Form::Letter) => return self.wide_letter(value, to).map(|_| (Level::Far.into(), Route::Convert)),
            (Form::Array, Form::Pointer) if widths_agree && !is_literal => {
                let starts_at_zero = match *self.kind(value.ty) {
                    TypeKind::Array { index, .. } => self.range(index).0 == 0,
                    _ => true,
                };
                return starts_at_zero.then_some((Level::Widening.into(), Route::Address));
            }
            (_, Form::Pointer) if is_literal => Level::Near,
            (_, Form::Pointer) => return None,
            (_, Form::Array) if !matches!(self.kind(to), TypeKind::Array { .. }) => return None,
            (Form::Array, Form::Array) => return None,
            (_, Form::Array) => Level::Far,
            (Form::Long, Form::Short) if !is_literal || length > 255 => Level::Narrowing,
            (Form::Long, _) if is_literal && is_usual && widths_agree => Level::Equal,
            (Form::Short, Form::Short) => Level::Equal,
            (Form::Letter | Form::Short | Form::Long, _) => Level::Widening,
            (Form::Pointer | Form::Array, _) => Level::Near,
        };
        let cost = match widths_agree {
            true => level.at(u128::from(!is_usual)),
            false => level.max(Level::Narrowing).at(1 + u128::from(target.form == Form::Short)),
        };
        Some((cost, Route::Convert))
    }

    /// The one `WideChar` that a UTF-8 literal spells.
    pub(super) fn wide_letter(&self, value: &Expression, to: TypeId) -> Option<u16> {
        let Value::Text(text) = value.constant_value()? else { return None };
        let mut units = str::from_utf8(text).ok()?.encode_utf16();
        units.next().filter(|_| units.next().is_none() && self.ordinal_kind(to) == Some(OrdinalKind::WideChar))
    }

    fn reference_route(&self, from: TypeId, to: TypeId, span: Span) -> Option<(Cost, Route)> {
        let is_classic = self.has(Feature::ClassicProcedureVariables, span);
        let is_plain = |closure: &Closure| *closure == Closure::None;
        let cost = match (self.kind(from), self.kind(to)) {
            (TypeKind::Class(own), TypeKind::Class(ancestor))
            | (TypeKind::Interface(own), TypeKind::Interface(ancestor))
            | (TypeKind::ClassReference(own), TypeKind::ClassReference(ancestor)) => {
                Level::Widening.at(self.descends_from(*own, *ancestor)?.into())
            }
            (TypeKind::Class(class), TypeKind::Interface(interface)) => {
                return self.implements(*class, *interface).then_some((Level::Near.into(), Route::Convert));
            }
            (TypeKind::Procedure { signature: a, closure }, TypeKind::Procedure { signature: b, closure: wanted }) => {
                let gains_link = is_plain(closure) && *wanted == Closure::StaticLink;
                return (gains_link && self.congruent(a, b, span)).then_some((Level::Widening.into(), Route::Convert));
            }
            // A pointer to characters would rather be a string.
            (TypeKind::Pointer(_), TypeKind::Pointer(TypeId::UNTYPED)) if self.textual(from).is_some() => {
                Level::Narrowing.into()
            }
            (TypeKind::Pointer(_), TypeKind::Pointer(TypeId::UNTYPED)) => Level::Widening.into(),
            (TypeKind::Pointer(TypeId::UNTYPED), TypeKind::Pointer(target)) => {
                Level::Near.at(u128::from(*target != TypeId::CHAR))
            }
            (TypeKind::Pointer(own), TypeKind::Pointer(ancestor)) => {
                let ancestor = self.program.types.structure(*ancestor)?;
                self.is_instance_of(*own, ancestor).then_some(Level::Widening.into())?
            }
            (TypeKind::Procedure { closure, .. }, TypeKind::Pointer(TypeId::UNTYPED)) if !is_plain(closure) => {
                return None;
            }
            (_, TypeKind::Pointer(TypeId::UNTYPED)) if self.is_reference(from) => Level::Narrowing.into(),
            (TypeKind::Pointer(TypeId::UNTYPED), TypeKind::Procedure { closure, .. }) if is_plain(closure) => {
                is_classic.then_some(Level::Narrowing.into())?
            }
            (
                TypeKind::Pointer(TypeId::UNTYPED),
                TypeKind::Class(_) | TypeKind::ClassReference(_) | TypeKind::DynamicArray { .. },
            ) if is_classic => Level::Narrowing.into(),
            _ => return None,
        };
        Some((cost, Route::Cast))
    }

    /// Whether the class or an ancestor lists the interface or one that descends from it.
    pub(super) fn implements(&self, class: StructureId, interface: StructureId) -> bool {
        self.lineage(class)
            .flat_map(|class| &self.program.structures[class].interfaces)
            .any(|listed| self.descends_from(listed.interface, interface).is_some())
    }

    /// Whether a routine with the first signature can be called through the second (ISO 7185, 6.6.3.6).
    pub(super) fn congruent(&self, own: &Signature, wanted: &Signature, span: Span) -> bool {
        let mut pairs = own.parameters.iter().zip(&wanted.parameters);
        own.has_c_convention == wanted.has_c_convention
            && self.identical(own.result, wanted.result, span)
            && parameters_match(own, wanted, |a, b| self.identical(*a, *b, span))
            && (!self.is_pedantic(span) || pairs.all(|(a, b)| a.shares_section == b.shares_section))
    }
}

fn parameters_match(a: &Signature, b: &Signature, equal: impl Fn(&TypeId, &TypeId) -> bool) -> bool {
    a.parameters.len() == b.parameters.len()
        && a.parameters.iter().zip(&b.parameters).all(|(a, b)| a.passing == b.passing && equal(&a.ty, &b.ty))
}
