//! The fields and variants of records, objects and classes.

use super::symbol::Entry;
use super::{Checker, Symbol};
use crate::names::Identifier;
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Hints, VariableDeclaration, Visibility};
use crate::pascal::typed::{Field, FieldId, StructureId, TypeId, Variant, VariantPart};
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn declare_fields(
        &mut self,
        owner: StructureId,
        declaration: &VariableDeclaration,
        visibility: Visibility,
    ) -> Vec<FieldId> {
        let ty = self.value_type(&declaration.declared_type);
        let ty = if self.is_in_generic() { ty } else { self.require_layout(ty, declaration.declared_type.span) };
        if let Some(value) = &declaration.initializer {
            self.error(value.span(), "a field cannot have an initial value");
        }
        declaration.names.iter().map(|&name| self.add_field(owner, name, ty, visibility, &declaration.hints)).collect()
    }

    fn add_field(
        &mut self,
        owner: StructureId,
        name: Identifier,
        ty: TypeId,
        visibility: Visibility,
        hints: &Hints,
    ) -> FieldId {
        let field = Field { name: self.spelled(name), span: name.span, ty, offset: 0, owner, bits: None };
        let field = self.program.fields.push(field);
        self.program.structures[owner].fields.push(field);
        let earlier = self.members.named(owner, name.name).next().map(|member| member.entry.span);
        match earlier {
            Some(earlier) => self.report_duplicate(name, earlier),
            None => {
                self.refuse_hiding(owner, name);
                self.members.add(owner, name.name, Entry::new(Symbol::Field(field), name.span, hints), visibility);
            }
        }
        field
    }

    /// A field's name is known in the whole record type, so the record cannot use it for anything else (6.4.3.3).
    pub(super) fn refuse_earlier_uses_of_fields(&mut self, record: StructureId) {
        if self.environment.regions.is_empty() {
            return;
        }
        for field in self.program.structures[record].fields.clone() {
            let Field { name, span, .. } = &self.program.fields[field];
            let name = Identifier { name: self.compilation.names.intern(name), span: *span };
            self.refuse_earlier_use(name);
        }
    }

    pub(super) fn variant_part(&mut self, owner: StructureId, syntax: &syntax::VariantPart) -> VariantPart {
        let tag_type = self.ordinal_type(&syntax.tag_type, "the tag of a variant part");
        let tag = syntax.tag.map(|name| self.add_field(owner, name, tag_type, Visibility::Public, &Hints::default()));
        let mut labels = Vec::new();
        let variants = syntax.variants.iter().map(|it| self.variant(owner, it, tag_type, &mut labels)).collect();
        if self.has(Feature::IsoRules, syntax.span) {
            self.check_variant_labels(labels, tag_type, syntax.span);
        }
        VariantPart { tag, tag_type, variants }
    }

    fn variant(
        &mut self,
        owner: StructureId,
        syntax: &syntax::Variant,
        tag_type: TypeId,
        all_labels: &mut Vec<((i128, i128), Span)>,
    ) -> Variant {
        let first = all_labels.len();
        all_labels.extend(syntax.labels.iter().filter_map(|it| Some((self.variant_label(it, tag_type)?, it.span()))));
        let labels = all_labels[first..].iter().map(|&(range, _)| range).collect();
        let mut fields = Vec::new();
        for declaration in &syntax.fields {
            fields.extend(self.declare_fields(owner, declaration, Visibility::Public));
            if fields.last().is_some_and(|&field| self.program.types[self.program.fields[field].ty].is_managed) {
                let message = "a variant cannot hold long strings, dynamic arrays or interfaces";
                self.error(declaration.declared_type.span, message)
                    .hint("move the field before `case`, or give the string a length, as in `string[80]`");
            }
        }
        let variant_part = syntax.variant_part.as_ref().map(|part| self.variant_part(owner, part));
        Variant { labels, fields, variant_part }
    }

    /// Outside the standard the labels mean nothing, and their type is not checked.
    fn variant_label(&mut self, label: &syntax::CaseLabel, tag_type: TypeId) -> Option<(i128, i128)> {
        if self.has(Feature::IsoRules, label.low.span) {
            return self.case_label(label, tag_type);
        }
        let (low, _) = self.ordinal_constant(&label.low)?;
        Some((low, label.high.as_ref().map_or(Some(low), |high| Some(self.ordinal_constant(high)?.0))?))
    }

    /// The labels are distinct, and are exactly the values of the tag's type (6.4.3.3).
    fn check_variant_labels(&mut self, mut labels: Vec<((i128, i128), Span)>, tag_type: TypeId, span: Span) {
        let Some(range) = self.program.types.ordinal(tag_type) else { return };
        labels.sort();
        let mut next = None;
        let mut missing = None;
        for ((low, high), label) in labels {
            if next.is_some_and(|next| low < next) {
                self.error(label, "this value already selects a variant");
            } else if low < range.low || high > range.high {
                self.extension(label, "a variant for a value outside the tag's type");
            }
            let expected = next.unwrap_or(range.low);
            missing = missing.or((low > expected).then_some(expected));
            next = next.max(Some(high + 1));
        }
        if let Some(value) = missing.or(next).filter(|&value| value <= range.high) {
            let value = self.program.describe_value(range.kind, value);
            self.extension(span, &format!("a variant part that leaves out the tag value {value}"));
        }
    }
}
