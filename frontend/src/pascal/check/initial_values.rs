//! The values of typed constants and initialised variables, as parts at byte offsets.

use std::rc::Rc;

use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Initializer};
use crate::pascal::typed::{
    BitField, Expression, ExpressionKind, Initial, OrdinalKind, StructureId, StructureKind, TypeId, TypeKind, Value,
    VariableId, VariableKind,
};
use crate::source::Span;

type Parts = Vec<(u64, Expression)>;

impl Checker<'_> {
    pub(super) fn initialize(&mut self, variable: VariableId, value: &Initializer) {
        let mut parts = Parts::new();
        let ty = self.require_layout(self.program.variables[variable].ty, value.span());
        self.add_value(value, ty, 0, &mut parts);
        self.program.variables[variable].initial = Some(Rc::new(Initial { parts }));
    }

    fn add_value(&mut self, value: &Initializer, ty: TypeId, offset: u64, parts: &mut Parts) {
        match (value, self.program.types.kind(ty).clone()) {
            (_, TypeKind::Error) => {}
            (_, TypeKind::Text | TypeKind::File { .. }) => {
                self.error(value.span(), "a file cannot have an initial value");
            }
            (Initializer::Expression(value), TypeKind::Record(_)) if self.is_guid_value(value, ty) => {
                parts.extend(self.guid_value(value).into_iter().map(|(at, part)| (offset + at, part)));
            }
            (Initializer::Expression(value), _) => parts.push((offset, self.static_value(value, ty))),
            (Initializer::List(values, span), TypeKind::Array { index, element }) => {
                let count = self.program.types.ordinal(index).map_or(0, |it| it.high - it.low + 1);
                let is_text = matches!(self.program.types.ordinal_kind(element), Some(OrdinalKind::Char));
                match &values[..] {
                    [text] if is_text && count > 1 => self.add_value(text, ty, offset, parts),
                    _ if values.len() as i128 == count
                        && let Some(bits) = self.program.types[ty].element_bits =>
                    {
                        for (first, value) in (0u64..).step_by(bits.into()).zip(values) {
                            self.add_value(value, element, offset + first / 8, parts);
                            merge_bit_field(
                                BitField { first: (first % 8) as u8, count: bits },
                                offset + first / 8,
                                parts,
                            );
                        }
                    }
                    _ if values.len() as i128 == count => self.add_elements(values, element, offset, parts),
                    _ => {
                        self.error(*span, format!("the array has {count} elements, but the list has {}", values.len()));
                    }
                }
            }
            (Initializer::List(values, span), TypeKind::DynamicArray { element }) if !values.is_empty() => {
                let mut elements = Parts::new();
                self.add_elements(values, element, 0, &mut elements);
                let kind = ExpressionKind::Table(values.len() as u64, Rc::new(Initial { parts: elements }));
                parts.push((offset, Expression { kind, ty, span: *span }));
            }
            (Initializer::List(values, span), TypeKind::Record(_) | TypeKind::DynamicArray { .. })
                if values.is_empty() =>
            {
                self.add_method_table(ty, offset, *span, parts);
            }
            (Initializer::List(values, _), _) if values.len() == 1 => self.add_value(&values[0], ty, offset, parts),
            (Initializer::Record(fields, span), TypeKind::Record(_)) => {
                self.add_fields(fields, ty, offset, parts);
                self.add_method_table(ty, offset, *span, parts);
            }
            (Initializer::List(_, span) | Initializer::Record(_, span), kind) => {
                let error = self.error(*span, format!("this is not a value of `{}`", self.program.describe(ty)));
                match kind {
                    TypeKind::Record(_) => error.hint("write a record's value as `(field: value; field: value)`"),
                    TypeKind::Array { .. } => error.hint("write an array's value as `(value, value)`"),
                    TypeKind::Set { .. } => error.hint("write a set in square brackets"),
                    _ => error,
                };
            }
        }
    }

    fn add_elements(&mut self, values: &[Initializer], element: TypeId, offset: u64, parts: &mut Parts) {
        let size = self.program.types[element].size;
        for (index, value) in (0u64..).zip(values) {
            self.add_value(value, element, offset.saturating_add(index.saturating_mul(size)), parts);
        }
    }

    fn add_fields(&mut self, values: &[(Identifier, Initializer)], ty: TypeId, offset: u64, parts: &mut Parts) {
        let mut previous = None;
        for (index, (name, value)) in values.iter().enumerate() {
            let Some(Symbol::Field(id)) = self.member(ty, *name) else {
                self.report_unknown_member(ty, *name);
                continue;
            };
            let field = self.program.fields[id].clone();
            let position = (field.offset, field.bits.map(|bits| bits.first), id);
            if previous.replace(position).is_some_and(|previous| previous >= position) {
                self.error(name.span, format!("the field `{}` is out of order", field.name))
                    .hint("give each field once, in the order of the record's declaration");
            }
            let record = &self.program.structures[field.owner];
            let skipped = record
                .fields
                .get(index)
                .filter(|&&it| it < id && record.kind == StructureKind::Record && record.variant_part.is_none());
            if let Some(&skipped) = skipped.filter(|_| !self.has(Feature::SparseRecordConstants, name.span)) {
                self.error(
                    name.span,
                    format!("the field `{}` needs a value before this one", self.program.fields[skipped].name),
                );
                return;
            }
            let at = offset.saturating_add(field.offset);
            self.add_value(value, field.ty, at, parts);
            if let Some(bits) = field.bits {
                merge_bit_field(bits, at, parts);
            }
        }
    }

    fn add_method_table(&mut self, ty: TypeId, offset: u64, span: Span, parts: &mut Parts) {
        if let Some(object) = self.program.types.structure(ty)
            && let Some(at) = self.program.structures[object].method_table_offset
        {
            let table = Expression { kind: ExpressionKind::ClassReference(object), ty: TypeId::POINTER, span };
            parts.push((offset.saturating_add(at), table));
        }
    }

    /// A `TGUID` may be written as text or as the name of an interface.
    fn is_guid_value(&mut self, value: &syntax::Expression, ty: TypeId) -> bool {
        self.declared_system_type("TGUID") == Some(ty) && !matches!(value.kind, syntax::ExpressionKind::Call { .. })
    }

    fn guid_value(&mut self, value: &syntax::Expression) -> Parts {
        let text = match self.type_of_expression(value).and_then(|ty| self.program.types.structure(ty)) {
            Some(interface) => self.guid_of(interface, value.span),
            None => self.guid_text(value),
        };
        text.and_then(|text| guid_parts(&text, value.span)).unwrap_or_default()
    }

    pub(super) fn guid_text(&mut self, value: &syntax::Expression) -> Option<Rc<str>> {
        let text = String::from_utf8_lossy(&self.text_constant(value)?).to_ascii_uppercase();
        if guid_parts(&text, value.span).is_none() {
            self.error(value.span, "this is not a GUID").hint("write it as '{01234567-89AB-CDEF-0123-456789ABCDEF}'");
            return None;
        }
        Some(text.into())
    }

    fn guid_of(&mut self, interface: StructureId, span: Span) -> Option<Rc<str>> {
        if let StructureKind::Interface { guid: Some(guid), .. } = &self.program.structures[interface].kind {
            return Some(guid.clone());
        }
        self.error(span, format!("`{}` has no GUID", self.structure_name(interface)))
            .hint("write one after `interface`, as in ['{01234567-89AB-CDEF-0123-456789ABCDEF}']");
        None
    }

    /// The GUID that a constant stands for when its value is the name of an interface.
    pub(super) fn named_guid(&mut self, value: &syntax::Expression) -> Option<Expression> {
        let syntax::ExpressionKind::Name(_) = value.kind else { return None };
        let ty = self.type_of_expression(value)?;
        let TypeKind::Interface(interface) = *self.program.types.kind(ty) else { return None };
        self.guid_constant(interface, value.span)
    }

    /// A read-only variable that holds the GUID of an interface.
    pub(super) fn guid_constant(&mut self, interface: StructureId, span: Span) -> Option<Expression> {
        let ty = self.system_type("TGUID");
        if self.outlines[interface].guid.is_none() {
            let parts = guid_parts(&self.guid_of(interface, span)?, span).unwrap_or_default();
            let name = self.structure_name(interface).into();
            let variable = self.add_variable(name, span, ty, VariableKind::Static, None);
            self.program.variables[variable].initial = Some(Rc::new(Initial { parts }));
            self.program.variables[variable].is_read_only = true;
            self.outlines[interface].guid = Some(variable);
        }
        Some(Expression { kind: ExpressionKind::Variable(self.outlines[interface].guid?), ty, span })
    }
}

fn integer_part(offset: u64, value: i128, ty: TypeId, span: Span) -> (u64, Expression) {
    (offset, Expression { kind: ExpressionKind::Constant(Value::Integer(value)), ty, span })
}

/// Replaces the last part, the value of a bit field, by bytes, the first of which it may share with the field before.
fn merge_bit_field(bits: BitField, offset: u64, parts: &mut Parts) {
    let Some((_, Expression { kind: ExpressionKind::Constant(Value::Integer(value)), span, .. })) = parts.pop() else {
        return;
    };
    let mut value = (value & ((1 << bits.count) - 1)) << bits.first;
    if let Some((_, shared)) = parts.pop_if(|(at, _)| *at == offset)
        && let ExpressionKind::Constant(Value::Integer(earlier)) = shared.kind
    {
        value |= earlier;
    }
    let bytes = 0..u64::from(bits.first + bits.count).div_ceil(8);
    parts.extend(bytes.map(|byte| integer_part(offset + byte, value >> (byte * 8) & 0xFF, TypeId::BYTE, span)));
}

/// The fields of the `TGUID` for `{01234567-89AB-CDEF-0123-456789ABCDEF}`.
fn guid_parts(text: &str, span: Span) -> Option<Parts> {
    let groups: Vec<&str> = text.strip_prefix('{')?.strip_suffix('}')?.split('-').collect();
    let digits = groups.concat();
    if !groups.iter().map(|group| group.len()).eq([8, 4, 4, 4, 12]) || !digits.bytes().all(|it| it.is_ascii_hexdigit())
    {
        return None;
    }
    let words = [(0, 4, TypeId::LONG_WORD), (4, 2, TypeId::WORD), (6, 2, TypeId::WORD)];
    let fields = words.into_iter().chain((8..16).map(|offset| (offset, 1, TypeId::BYTE)));
    fields
        .map(|(offset, size, ty)| {
            let value = i128::from_str_radix(&digits[offset * 2..(offset + size) * 2], 16).ok()?;
            Some(integer_part(offset as u64, value, ty, span))
        })
        .collect()
}
