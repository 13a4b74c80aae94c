//! Types as they are written, to types. Records, classes and their kin are in `structures`.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::{integer_size, packed_bits, set_layout};
use super::lookup::Wanted;
use super::{Checker, Symbol};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Packing, TypeName, TypeNamePart};
use crate::pascal::typed::{
    Closure, Enumeration, Ordinal, OrdinalKind, Signature, StructureId, Type, TypeId, TypeKind, UnitId, Value,
};
use crate::source::Span;

/// The types that are made once for each type that they derive from.
pub(super) struct DerivedTypes(FxHashMap<Derivation, TypeId>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Derivation {
    Pointer(TypeId),
    ClassReference(StructureId),
    DynamicArray(TypeId),
    OpenArray(TypeId),
    UntypedFile,
}

impl Default for DerivedTypes {
    fn default() -> Self {
        let pointers = [
            (TypeId::UNTYPED, TypeId::POINTER),
            (TypeId::CHAR, TypeId::PCHAR),
            (TypeId::WIDE_CHAR, TypeId::PWIDE_CHAR),
        ];
        DerivedTypes(pointers.into_iter().map(|(target, ty)| (Derivation::Pointer(target), ty)).collect())
    }
}

impl Checker<'_> {
    pub(super) fn resolve_type(&mut self, ty: &syntax::Type) -> TypeId {
        use syntax::TypeKind as Written;
        match &ty.kind {
            Written::Named(name) => self.resolve_type_name(name),
            Written::String(None) => self.string_type(ty.span),
            Written::String(Some(length)) => self.short_string_type(length),
            Written::CodePageString(name, code_page) => {
                self.ordinal_constant(code_page);
                let string = self.resolve_type_name(name);
                self.distinct_type(string)
            }
            Written::Subrange(low, high) => self.subrange_type(low, high),
            Written::Enumeration(members) => self.enumeration_type(members, ty.span),
            Written::Pointer(target) => self.pointer_type(target),
            Written::Array { packing, indices, element } => {
                let indices: Vec<_> =
                    indices.iter().map(|index| self.ordinal_type(index, "an array's index")).collect();
                let element = self.value_type(element);
                indices.into_iter().rfold(element, |element, index| self.array_type(index, element, *packing, ty.span))
            }
            Written::DynamicArray(element) => {
                let element = self.value_type(element);
                self.add_scalar(TypeKind::DynamicArray { element }, 8)
            }
            Written::OpenArray(element) => {
                let element = self.value_type(element);
                self.open_array_of(element)
            }
            Written::ArrayOfConst => {
                let element = self.system_type("TVarRec");
                self.open_array_of(element)
            }
            Written::ConformantArray(array) => self.conformant_array_type(array),
            Written::Set { packing, element } => self.set_type(element, *packing),
            Written::File { packing, element } => self.file_type(element.as_deref(), *packing),
            Written::Structure(structure) => self.anonymous_structure(structure, ty.span),
            Written::ForwardClass | Written::ForwardInterface => {
                self.type_error(ty.span, "a class or interface is declared forward only in a `type` section")
            }
            Written::ClassReference(name) => self.class_reference_type(name),
            Written::Routine(routine) => self.routine_type(routine, ty.span),
            Written::RoutineParameter(signature) => {
                let signature = self.signature(signature, &syntax::Directives::default(), ty.span);
                self.procedure_type(signature, Closure::StaticLink)
            }
            Written::Error => TypeId::ERROR,
        }
    }

    pub(super) fn type_error(&mut self, span: Span, message: impl Into<String>) -> TypeId {
        self.error(span, message);
        TypeId::ERROR
    }

    /// A type of which there can be values.
    pub(super) fn value_type(&mut self, syntax: &syntax::Type) -> TypeId {
        let ty = self.resolve_type(syntax);
        if self.program.types.structure(ty).is_some_and(|it| self.extended_type(it).is_some()) {
            return self.type_error(syntax.span, format!("the helper `{}` has no values", self.program.describe(ty)));
        }
        ty
    }

    pub(super) fn resolve_type_name(&mut self, name: &TypeName) -> TypeId {
        if let [TypeNamePart { name, arguments }] = &name.parts[..]
            && arguments.is_empty()
            && self.environment.being_defined == Some(name.name)
        {
            return self.type_error(name.span, format!("`{}` is used in its own declaration", self.spelled(*name)));
        }
        let symbol = name.parts.iter().fold(None, |base, part| Some(self.type_name_part(base, part, name.span)));
        let last = name.parts[name.parts.len() - 1].name;
        match symbol.unwrap_or(Symbol::Error) {
            Symbol::Type(ty) => ty,
            Symbol::Error => TypeId::ERROR,
            Symbol::Generic(_) => {
                let spelled = self.spelled(last);
                let word = if self.has(Feature::DelphiGenerics, name.span) { "" } else { "specialize " };
                self.error(name.span, format!("`{spelled}` is generic and needs type arguments"))
                    .hint(format!("write `{word}{spelled}<...>`"));
                TypeId::ERROR
            }
            other => {
                let meant = self.pascal_type_for(last);
                self.error(last.span, format!("`{}` is {}, not a type", self.spelled(last), other.noun()))
                    .suggest(meant);
                TypeId::ERROR
            }
        }
    }

    fn type_name_part(&mut self, base: Option<Symbol>, part: &TypeNamePart, span: Span) -> Symbol {
        if !part.arguments.is_empty() {
            let generic = self.find_generic(base.as_ref(), part.name);
            return generic.map_or(Symbol::Error, |(generic, _)| self.specialize(generic, &part.arguments, span));
        }
        match base {
            None => self.lookup_or_report(part.name, Wanted::Type),
            Some(Symbol::Unit(namespace)) => self.unit_member(namespace, part.name),
            Some(Symbol::Type(ty)) => self.member(ty, part.name).unwrap_or_else(|| {
                self.report_unknown_member(ty, part.name);
                Symbol::Error
            }),
            Some(Symbol::Error) => Symbol::Error,
            Some(other) => Symbol::Type(self.type_error(span, format!("{} has no types in it", other.noun()))),
        }
    }

    pub(super) fn ordinal_type(&mut self, syntax: &syntax::Type, role: &str) -> TypeId {
        let ty = self.resolve_type(syntax);
        if ty == TypeId::ERROR || self.program.types.ordinal(ty).is_some() {
            return ty;
        }
        self.error(syntax.span, format!("{role} needs an ordinal type, not `{}`", self.program.describe(ty)))
            .hint("the ordinal types are the integers, characters, Booleans, enumerations and their subranges");
        TypeId::ERROR
    }

    pub(super) fn add_scalar(&mut self, kind: TypeKind, size: u64) -> TypeId {
        self.program.types.add(Type::scalar(kind, size))
    }

    fn derived(&mut self, derivation: Derivation, kind: TypeKind, size: u64) -> TypeId {
        *self.derived_types.0.entry(derivation).or_insert_with(|| self.program.types.add(Type::scalar(kind, size)))
    }

    pub(super) fn pointer_to(&mut self, target: TypeId) -> TypeId {
        self.derived(Derivation::Pointer(target), TypeKind::Pointer(target), 8)
    }

    pub(super) fn class_reference_to(&mut self, class: StructureId) -> TypeId {
        self.derived(Derivation::ClassReference(class), TypeKind::ClassReference(class), 8)
    }

    pub(super) fn dynamic_array_of(&mut self, element: TypeId) -> TypeId {
        self.derived(Derivation::DynamicArray(element), TypeKind::DynamicArray { element }, 8)
    }

    fn open_array_of(&mut self, element: TypeId) -> TypeId {
        let ty = self.derived(Derivation::OpenArray(element), TypeKind::OpenArray { element }, 0);
        self.inherit_from_element(ty, element);
        ty
    }

    pub(super) fn procedure_type(&mut self, signature: Rc<Signature>, closure: Closure) -> TypeId {
        self.add_scalar(TypeKind::Procedure { signature, closure }, if closure == Closure::None { 8 } else { 16 })
    }

    fn routine_type(&mut self, routine: &syntax::RoutineType, span: Span) -> TypeId {
        let closure = match (routine.is_method, routine.is_nested) {
            (true, _) => Closure::Receiver,
            (_, true) => Closure::StaticLink,
            _ => Closure::None,
        };
        let signature = self.signature(&routine.signature, &routine.directives, span);
        self.procedure_type(signature, closure)
    }

    pub(super) fn string_type(&self, span: Span) -> TypeId {
        let switches = self.switches(span);
        match (switches.long_strings, switches.has(Feature::UnicodeStrings)) {
            (false, _) => TypeId::SHORT_STRING,
            (true, false) => TypeId::ANSI_STRING,
            (true, true) => TypeId::UNICODE_STRING,
        }
    }

    fn short_string_type(&mut self, length: &syntax::Expression) -> TypeId {
        let Some((capacity, ty)) = self.ordinal_constant(length) else { return TypeId::ERROR };
        match u8::try_from(capacity) {
            Ok(capacity @ 1..) if self.program.types.is_integer(ty) => {
                self.add_scalar(TypeKind::ShortString { capacity }, u64::from(capacity) + 1)
            }
            _ => {
                self.error(length.span, "the length of a short string is a number from 1 to 255")
                    .hint("`AnsiString` holds text of any length");
                TypeId::ERROR
            }
        }
    }

    fn subrange_type(&mut self, low: &syntax::Expression, high: &syntax::Expression) -> TypeId {
        let span = low.span.to(high.span);
        let (Some((low, low_type)), Some((high, high_type))) =
            (self.ordinal_constant(low), self.ordinal_constant(high))
        else {
            return TypeId::ERROR;
        };
        let kind = match [low_type, high_type].map(|ty| self.program.types.ordinal_kind(ty)) {
            [Some(first), Some(second)] if first == second => first,
            [Some(OrdinalKind::Char), Some(OrdinalKind::WideChar)] => OrdinalKind::WideChar,
            _ => {
                let [low, high] = [low_type, high_type].map(|ty| self.program.describe(ty));
                return self.type_error(span, format!("the bounds have different types, `{low}` and `{high}`"));
            }
        };
        if low > high {
            let [low, high] = [low, high].map(|value| self.program.describe_value(kind, value));
            return self.type_error(span, format!("the lower bound {low} is above the upper bound {high}"));
        }
        if low < 0 && high > i64::MAX.into() {
            return self.type_error(span, "this range does not fit in 64 bits");
        }
        let least_size = match kind {
            OrdinalKind::Integer => 1,
            OrdinalKind::Enumeration(_) => self.switches(span).enum_size.into(),
            _ => self.program.types[high_type].size,
        };
        self.add_scalar(TypeKind::Ordinal(Ordinal { kind, low, high }), integer_size(low, high).max(least_size))
    }

    fn enumeration_type(&mut self, members: &[syntax::Enumerator], span: Span) -> TypeId {
        let switches = self.switches(span);
        // Until the list ends its members are numbers, from which the values of later ones may be worked out.
        let ty = self.program.types.add(self.program.types[TypeId::INT64].clone());
        let id = self.program.enumerations.push(Enumeration { members: Vec::with_capacity(members.len()), ty });
        let mut range = Ordinal { kind: OrdinalKind::Enumeration(id), low: i128::MAX, high: i128::MIN };
        let mut next = 0;
        for member in members {
            let given = member.value.as_ref().and_then(|value| self.enumeration_value(value));
            let value = given.unwrap_or(next);
            next = value + 1;
            (range.low, range.high) = (range.low.min(value), range.high.max(value));

            let spelled = self.spelled(member.name);
            self.program.enumerations[id].members.push((spelled, value as i64));
            let symbol = Symbol::constant(Value::Integer(value), ty, member.name.span);
            let earlier = self.members.of_enumerations.insert((id, member.name.name), symbol.clone());
            match earlier {
                Some(Symbol::Constant(earlier)) => self.report_duplicate(member.name, earlier.span),
                _ if switches.scoped_enums => {}
                _ => self.declare_enumeration_member(member.name, symbol),
            }
        }
        let size = integer_size(range.low, range.high).max(switches.enum_size.into());
        self.program.types[ty] = Type::scalar(TypeKind::Ordinal(range), size);
        ty
    }

    fn enumeration_value(&mut self, syntax: &syntax::Expression) -> Option<i128> {
        let (value, ty) = self.ordinal_constant(syntax)?;
        let is_number = ty == TypeId::CHAR || self.program.types.is_integer(ty);
        if !is_number || !(i32::MIN.into()..=u32::MAX.into()).contains(&value) {
            self.error(syntax.span, "the value of an enumeration's member is an integer of at most 32 bits");
            return None;
        }
        Some(value)
    }

    fn pointer_type(&mut self, target: &syntax::Type) -> TypeId {
        if let syntax::TypeKind::Named(name) = &target.kind
            && let Some(pointer) = self.await_type(name, TypeKind::Pointer(TypeId::ERROR))
        {
            return pointer;
        }
        let target = self.value_type(target);
        // System's pointer types are the ones that `@` and the predeclared `PChar` have.
        if self.unit() == UnitId::SYSTEM {
            self.pointer_to(target)
        } else {
            self.add_scalar(TypeKind::Pointer(target), 8)
        }
    }

    fn class_reference_type(&mut self, name: &TypeName) -> TypeId {
        self.await_type(name, TypeKind::Error).unwrap_or_else(|| {
            let class = self.resolve_type_name(name);
            let kind = self.class_reference_kind(class, name.span);
            self.add_scalar(kind, 8)
        })
    }

    pub(super) fn class_reference_kind(&mut self, class: TypeId, span: Span) -> TypeKind {
        match *self.program.types.kind(class) {
            TypeKind::Class(class) => return TypeKind::ClassReference(class),
            TypeKind::Error => {}
            _ => drop(self.error(span, format!("`class of` needs a class, not `{}`", self.program.describe(class)))),
        }
        TypeKind::Error
    }

    pub(super) fn array_of(&mut self, low: i128, high: i128, element: TypeId) -> TypeId {
        let range = Ordinal { kind: OrdinalKind::Integer, low, high };
        let index = self.add_scalar(TypeKind::Ordinal(range), integer_size(low, high));
        self.array_type(index, element, Packing::Unpacked, Span::default())
    }

    fn array_type(&mut self, index: TypeId, element: TypeId, packing: Packing, span: Span) -> TypeId {
        if index == TypeId::ERROR || element == TypeId::ERROR {
            return TypeId::ERROR;
        }
        let ty = self.add_scalar(TypeKind::Array { index, element }, 0);
        self.program.types[ty].is_packed = packing != Packing::Unpacked;
        if packing == Packing::BitPacked {
            self.program.types[ty].element_bits = packed_bits(&self.program.types[element])
                .filter(|&bits| u64::from(bits) != 8 * self.program.types[element].size);
        }
        self.lay_out(ty, span);
        ty
    }

    fn set_type(&mut self, syntax: &syntax::Type, packing: Packing) -> TypeId {
        let element = self.ordinal_type(syntax, "a set");
        let Some(range) = self.program.types.ordinal(element) else { return TypeId::ERROR };
        if range.low < 0 || range.high > 255 {
            let message =
                format!("a set holds values from 0 to 255, and `{}` has others", self.program.describe(element));
            self.error(syntax.span, message).hint("use a subrange such as `0..255`, or an array of Boolean");
            return TypeId::ERROR;
        }
        let ty = self.set_of(element, syntax.span);
        self.program.types[ty].is_packed = packing != Packing::Unpacked;
        ty
    }

    /// Laid out by the switches at `span`. It has room for those values of `element` that lie in 0..255.
    pub(super) fn set_of(&mut self, element: TypeId, span: Span) -> TypeId {
        let range = self.program.types.ordinal(element).map_or([0, 255], |it| [it.low, it.high]);
        let [low, high] = range.map(|bound| bound.clamp(0, 255) as u8);
        let (first, size) = set_layout(low, high, self.switches(span).set_packing);
        let align = size.next_power_of_two().min(8) as u8;
        self.program.types.add(Type { align, ..Type::scalar(TypeKind::Set { element, first }, size) })
    }

    fn file_type(&mut self, element: Option<&syntax::Type>, packing: Packing) -> TypeId {
        let record = self.system_type("FileRec");
        let size = self.program.types[record].size;
        let ty = match element.map(|syntax| (self.value_type(syntax), syntax.span)) {
            None => self.derived(Derivation::UntypedFile, TypeKind::File { element: TypeId::UNTYPED }, size),
            Some((element, span)) if self.program.types[element].has_file => {
                return self.type_error(span, "the components of a file cannot be or hold files");
            }
            Some((element, span)) if self.program.types[element].is_managed => {
                self.error(span, "the components of a file cannot hold long strings, dynamic arrays or interfaces")
                    .hint("these are only addresses; give a string a length, as in `string[80]`");
                return TypeId::ERROR;
            }
            Some((element, _)) => {
                let ty = self.add_scalar(TypeKind::File { element }, size);
                self.program.types[ty].is_packed = packing != Packing::Unpacked;
                ty
            }
        };
        (self.program.types[ty].has_file, self.program.types[ty].align) = (true, 8);
        ty
    }
}
