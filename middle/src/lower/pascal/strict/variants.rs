//! Which variant of a record is active (ISO 7185, 6.5.3.3 and 6.6.5.3).
//!
//! System keeps a note for each variant part, under its address and its *depth*: how many levels of variant parts
//! it holds, its own included. That tells apart the parts that start at one address.

use kpa_frontend::pascal::typed::{
    Expression, ExpressionKind, FieldId, StructureId, TypeId, TypeKind, Value, Variant, VariantPart,
};

use super::super::Lowering;
use super::super::operand::{Operand, Purpose};
use crate::ir::Comparison;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};

/// A variant part, and one of its variants by number, from 1.
type Choice = (VariantPart, usize);

impl Lowering<'_, '_> {
    /// The greatest depth of the variant parts in a type.
    pub(super) fn variant_depth(&self, ty: TypeId) -> usize {
        match *self.kind(ty) {
            TypeKind::Array { element, .. } | TypeKind::ConformantArray { element, .. } => self.variant_depth(element),
            TypeKind::Record(record) => {
                self.depth_of(&self.structure(record).fields, self.structure(record).variant_part.as_ref())
            }
            _ => 0,
        }
    }

    fn depth_of(&self, fields: &[FieldId], part: Option<&VariantPart>) -> usize {
        let of_fields = fields.iter().map(|&field| self.variant_depth(self.program().fields[field].ty));
        of_fields.chain(part.map(|part| self.part_depth(part))).max().unwrap_or(0)
    }

    fn part_depth(&self, part: &VariantPart) -> usize {
        1 + part.variants.iter().map(|it| self.depth_of(&it.fields, it.variant_part.as_ref())).max().unwrap_or(0)
    }

    /// The address and the depth that name a part's note, and the bytes of its variants. Nothing if it has no fields.
    fn note_of(&self, record: Place, part: &VariantPart) -> Option<(Vec<Tree>, u64)> {
        let fields: Vec<_> = part.all_fields().into_iter().map(|field| &self.program().fields[field]).collect();
        let start = fields.iter().map(|field| field.offset).min()?;
        let end = fields.iter().map(|field| field.offset + self.ty(field.ty).size).max()?;
        let size = if fields.iter().all(|field| self.is_watched(field.ty)) { end - start } else { 0 };
        Some((trees![record.at(start as i64), self.part_depth(part)], size))
    }

    fn watched_part(&self, record: StructureId) -> Option<&VariantPart> {
        self.structure(record)
            .variant_part
            .as_ref()
            .filter(|_| self.current.is_strict && self.is_watched_record(record))
    }

    /// The variants that hold a field, outermost first.
    fn variants_around(&self, field: FieldId) -> Vec<Choice> {
        let mut path = Vec::new();
        let mut next = self.watched_part(self.program().fields[field].owner);
        while let Some(part) = next
            && let Some(index) = part.variants.iter().position(|variant| variant.all_fields().contains(&field))
        {
            path.push((part.clone(), index + 1));
            next = part.variants[index].variant_part.as_ref();
        }
        path
    }

    /// Only the standard forbids reading a variant without a tag as another.
    pub fn check_variants(&mut self, record: Place, field: FieldId, purpose: Purpose) {
        for (part, number) in self.variants_around(field).into_iter().filter(|_| purpose.is_access()) {
            let name = self.words(&self.program().fields[field].name.clone());
            match part.tag {
                Some(tag) if self.program().fields[tag].bits.is_none() => {
                    let tag = record.at(self.program().fields[tag].offset as i64);
                    let value = self.keep(self.load(tag, part.tag_type));
                    self.unless(selects(value, &part.variants[number - 1]), |this| {
                        helper!(this, "kpa_wrong_tag", tag, this.ty(part.tag_type).size, name);
                    });
                }
                None if self.is_strict_standard() && purpose.writes() => self.activate(record, &part, number.into()),
                None if self.is_strict_standard() => {
                    self.tell("kpa_require_variant", record, &part, trees![number, name])
                }
                _ => {}
            }
            self.pin_variant(record, &part, purpose);
        }
    }

    pub(super) fn tell(&mut self, helper: &'static str, record: Place, part: &VariantPart, arguments: Vec<Tree>) {
        if let Some((note, _)) = self.note_of(record, part) {
            self.call_helper(helper, [note, arguments].concat());
        }
    }

    fn activate(&mut self, record: Place, part: &VariantPart, number: Tree) {
        let size = self.note_of(record, part).map_or(0, |(_, size)| size);
        self.tell("kpa_activate_variant", record, part, trees![number, size]);
    }

    /// Comes after a store, in case it was to a tag.
    pub fn note_tag(&mut self, target: &Expression, variable: &Operand) {
        let (&ExpressionKind::Field(_, field), &Operand::Place(tag)) = (&target.kind, variable) else { return };
        if !self.is_strict_standard() {
            return;
        }
        let (owner, offset) = (self.program().fields[field].owner, self.program().fields[field].offset);
        let part = match self.variants_around(field).pop() {
            Some((outer, number)) => outer.variants[number - 1].variant_part.clone(),
            None => self.watched_part(owner).cloned(),
        };
        let Some(part) = part.filter(|part| part.tag == Some(field)) else { return };
        let value = self.keep(self.load(tag, part.tag_type));
        let numbers = part.variants.iter().enumerate().map(|(index, variant)| selects(value, variant).times(index + 1));
        let number = numbers.fold(Tree::from(0), |found, number| self.keep(found.or(number)).into());
        self.activate(tag.at(-(offset as i64)), &part, number);
    }

    /// Follows the variants that `New` or `Dispose` names. After them comes 0 for a part that they leave open.
    fn named_variants(&self, ty: TypeId, named: &[Expression]) -> Vec<Choice> {
        let mut path = Vec::new();
        let mut next = if let TypeKind::Record(record) = *self.kind(ty) { self.watched_part(record) } else { None };
        while let Some(part) = next.filter(|_| self.is_strict_standard()) {
            let index = match named.get(path.len()).map(|index| &index.kind) {
                Some(&ExpressionKind::Constant(Value::Integer(index))) => Some(index as usize),
                _ => None,
            };
            path.push((part.clone(), index.map_or(0, |index| index + 1)));
            next = index.and_then(|index| part.variants[index].variant_part.as_ref());
        }
        path
    }

    pub fn fix_variants(&mut self, record: Place, ty: TypeId, named: &[Expression]) {
        for (part, number) in self.named_variants(ty, named).into_iter().filter(|&(_, number)| number != 0) {
            self.tell("kpa_fix_variant", record, &part, trees![number]);
        }
    }

    pub fn check_fixed_variants(&mut self, record: Place, ty: TypeId, named: &[Expression]) {
        for (part, number) in self.named_variants(ty, named) {
            self.tell("kpa_require_fixed_variant", record, &part, trees![number]);
        }
    }

    /// What `New` made for one variant may be used only field by field.
    pub fn check_whole_variable(&mut self, expression: &Expression, place: Place) {
        if matches!(expression.kind, ExpressionKind::Dereference(_))
            && let Some((part, _)) = self.named_variants(expression.ty, &[]).pop()
        {
            let name = self.quotation(expression);
            self.tell("kpa_require_whole", place, &part, trees![name]);
        }
    }
}

fn selects(tag: Atom, variant: &Variant) -> Tree {
    let has = |&(low, high): &(i128, i128)| tag.minus(low).compare(Comparison::BelowOrEqual, high - low);
    variant.labels.iter().map(has).fold(Tree::from(false), Operate::or)
}
