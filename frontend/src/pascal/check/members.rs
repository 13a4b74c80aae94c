//! The members of types: where they are kept, in what order they are searched, and who may see them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::environment::Placement;
use super::lookup::{Meaning, Wanted};
use super::symbol::Entry;
use super::{Checker, Property, Symbol};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::Visibility;
use crate::pascal::typed::{EnumerationId, OrdinalKind, StructureId, StructureKind, TypeId, TypeKind};
use crate::source::Span;

pub(super) struct Member {
    pub entry: Entry,
    pub visibility: Visibility,
}

#[derive(Default)]
pub(super) struct Members {
    of_structures: FxHashMap<(StructureId, Name), SmallVec<[Member; 1]>>,
    pub of_enumerations: FxHashMap<(EnumerationId, Name), Symbol>,
    /// By the type that they extend, oldest first.
    pub helpers: FxHashMap<TypeId, Vec<(Placement, StructureId)>>,
}

impl Members {
    pub fn add(&mut self, structure: StructureId, name: Name, entry: Entry, visibility: Visibility) {
        self.of_structures.entry((structure, name)).or_default().push(Member { entry, visibility });
    }

    /// The structure's own members of that name, newest first.
    pub fn named(&self, structure: StructureId, name: Name) -> impl Iterator<Item = &Member> {
        self.of_structures.get(&(structure, name)).into_iter().flatten().rev()
    }

    /// The names of the members of these structures, in no particular order.
    pub fn names_in(&self, structures: &[StructureId]) -> impl Iterator<Item = Identifier> {
        let own = self.of_structures.iter().filter(|((structure, _), _)| structures.contains(structure));
        own.map(|(&(_, name), members)| Identifier { name, span: members[0].entry.span })
    }
}

/// Structures in the order in which they are searched for a member.
pub(super) type SearchOrder = SmallVec<[StructureId; 8]>;

impl Checker<'_> {
    pub(super) fn lineage(&self, structure: StructureId) -> impl Iterator<Item = StructureId> {
        self.program.lineage(structure)
    }

    /// The generations between them.
    pub(super) fn descends_from(&self, structure: StructureId, ancestor: StructureId) -> Option<u32> {
        self.lineage(structure).position(|it| it == ancestor).map(|generations| generations as u32)
    }

    pub(super) fn extended_type(&self, structure: StructureId) -> Option<TypeId> {
        if let StructureKind::Helper { extended } = self.program.structures[structure].kind {
            Some(extended)
        } else {
            None
        }
    }

    fn structure_with_members(&self, ty: TypeId) -> Option<StructureId> {
        match *self.program.types.kind(ty) {
            TypeKind::ClassReference(class) => Some(class),
            _ => self.program.types.structure(ty),
        }
    }

    /// Each structure of the lineage comes after the helper in force for it. A helper is followed by what it extends.
    pub(super) fn search_order(&self, ty: TypeId, span: Span) -> SearchOrder {
        let mut order = SearchOrder::new();
        let Some(structure) = self.structure_with_members(ty) else {
            self.add_helpers(ty, span, &mut order);
            if ty == TypeId::EXTENDED && order.is_empty() {
                self.add_helpers(TypeId::DOUBLE, span, &mut order);
            }
            return order;
        };
        if self.extended_type(structure).is_some() {
            order.extend(self.lineage(structure));
            order.extend(self.extended_order(structure, span));
            return order;
        }
        for structure in self.lineage(structure) {
            self.add_helpers(self.program.structures[structure].ty, span, &mut order);
            order.push(structure);
        }
        order
    }

    /// The search order of the type that a helper extends, without that type's own helpers.
    fn extended_order(&self, helper: StructureId, span: Span) -> SearchOrder {
        let mut order = self.extended_type(helper).map(|ty| self.search_order(ty, span)).unwrap_or_default();
        let helpers = order.iter().take_while(|&&it| self.extended_type(it).is_some()).count();
        order.drain(..helpers);
        order
    }

    fn add_helpers(&self, ty: TypeId, span: Span, order: &mut SearchOrder) {
        let Some(helpers) = self.members.helpers.get(&ty) else { return };
        let usable = helpers.iter().rev().filter(|&&(_, helper)| self.can_see_structure(helper));
        let in_sight = usable.filter_map(|&(placement, it)| Some((self.distance_to(placement)?, it)));
        let mut in_sight: SmallVec<[_; 4]> = in_sight.collect();
        in_sight.sort_by_key(|&(distance, _)| distance);
        let count = if self.has(Feature::MultipleHelpers, span) { usize::MAX } else { 1 };
        order.extend(in_sight.iter().take(count).flat_map(|&(_, helper)| self.lineage(helper)));
    }

    /// False for a structure that is a hidden member of another.
    fn can_see_structure(&self, structure: StructureId) -> bool {
        let outline = &self.outlines[structure];
        let Some((outer, name)) = outline.outer.zip(outline.name) else { return true };
        self.members.named(outer, name.name).all(|member| self.can_see(outer, member.visibility, &[]))
    }

    /// The members of that name in search order, each with its structure.
    pub(super) fn members_in(
        &self,
        order: impl IntoIterator<Item = StructureId>,
        name: Name,
    ) -> impl Iterator<Item = (StructureId, &Member)> {
        order.into_iter().flat_map(move |owner| self.members.named(owner, name).map(move |member| (owner, member)))
    }

    fn visible_in(&self, order: &[StructureId], name: Name, wanted: Wanted) -> Option<Meaning> {
        let members = self.members_in(order.iter().copied(), name).filter(|&(owner, member)| {
            wanted.accepts_member(&member.entry.symbol) && self.can_see(owner, member.visibility, order)
        });
        self.gather(members.map(|(owner, member)| (owner.as_u32() as usize, &member.entry)))
    }

    pub(super) fn visible_member(&self, ty: TypeId, name: Identifier, wanted: Wanted) -> Option<Meaning> {
        self.visible_in(&self.search_order(ty, name.span), name.name, wanted)
    }

    /// Whether the code being checked may use a member of `owner` on a value whose type has that search order.
    fn can_see(&self, owner: StructureId, visibility: Visibility, order: &[StructureId]) -> bool {
        let is_here = |structure: StructureId| self.program.structures[structure].unit == self.unit();
        let mut enclosing = self.enclosing_structures();
        let inherits = |structure: StructureId| {
            let extended = self.extended_type(structure).and_then(|ty| self.program.types.structure(ty));
            [Some(structure), extended].into_iter().flatten().any(|it| self.descends_from(it, owner).is_some())
        };
        match visibility {
            Visibility::Public | Visibility::Published => true,
            Visibility::Private => is_here(owner),
            Visibility::StrictPrivate => enclosing.any(|it| it == owner),
            Visibility::StrictProtected => enclosing.any(inherits),
            Visibility::Protected => {
                let mut heirs = order.iter().filter(|&&it| self.descends_from(it, owner).is_some());
                is_here(owner) || heirs.any(|&it| is_here(it)) || enclosing.any(inherits)
            }
        }
    }

    /// A member of any type. Reports one that may not be used here, but says nothing if there is none.
    pub(super) fn member(&mut self, ty: TypeId, name: Identifier) -> Option<Symbol> {
        if let Some(OrdinalKind::Enumeration(enumeration)) = self.program.types.ordinal_kind(ty)
            && let Some(member) = self.members.of_enumerations.get(&(enumeration, name.name))
        {
            return Some(member.clone());
        }
        self.member_in(&self.search_order(ty, name.span), name)
    }

    /// A member from the parent on. A helper inherits from the type that it extends before its parent helper.
    pub(super) fn inherited_member(&mut self, structure: StructureId, name: Identifier) -> Option<Symbol> {
        let mut order = SearchOrder::new();
        if self.extended_type(structure).is_some() {
            order = self.extended_order(structure, name.span);
            order.insert_many(order.len().min(1), self.lineage(structure).skip(1));
        } else if let Some(parent) = self.program.structures[structure].parent {
            order = self.search_order(self.program.structures[parent].ty, name.span);
        }
        self.member_in(&order, name)
    }

    fn member_in(&mut self, order: &[StructureId], name: Identifier) -> Option<Symbol> {
        let visible = |wanted| self.visible_in(order, name.name, wanted);
        if let Some(meaning) = visible(Wanted::Plain).or_else(|| visible(Wanted::Generic)) {
            return Some(self.use_meaning(name, meaning));
        }
        let (owner, member) = self.members_in(order.iter().copied(), name.name).next()?;
        let (symbol, declared) = (member.entry.symbol.clone(), member.entry.span);
        let word = match member.visibility {
            Visibility::StrictPrivate => "strict private",
            Visibility::Private => "private",
            Visibility::StrictProtected => "strict protected",
            Visibility::Protected | Visibility::Public | Visibility::Published => "protected",
        };
        let message = format!("`{}` is a {word} member of `{}`", self.spelled(name), self.structure_name(owner));
        let is_users = !self.compilation.sources.is_library(declared);
        let error = self.error(name.span, message);
        if is_users {
            error.label(declared, "declared here").hint("move it to a `public` section to use it here");
        }
        Some(symbol)
    }

    /// Where the dialect says so, a field, or a method's parameter or variable, cannot take the name of a member.
    pub(super) fn refuse_hiding(&mut self, owner: StructureId, name: Identifier) {
        let is_users =
            |structure: &StructureId| !self.program.units[self.program.structures[*structure].unit].is_library;
        let is_object = self.program.structures[owner].kind == StructureKind::Object;
        if !is_users(&owner) || self.has(Feature::DuplicateLocals, name.span) && !is_object || self.is_in_generic() {
            return;
        }
        let mut members = self.members_in(self.lineage(owner).take_while(is_users), name.name);
        let hidden = members
            .find(|&(holder, member)| self.can_see(holder, member.visibility, &[owner]))
            .map(|(holder, member)| (holder, member.entry.span));
        drop(members);
        if let Some((holder, member)) = hidden {
            let message = format!(
                "`{}` is already the name of a member of `{}`",
                self.spelled(name),
                self.structure_name(holder)
            );
            self.error(name.span, message).label(member, "the member").hint("choose another name");
        }
    }

    pub(super) fn default_property(&self, ty: TypeId) -> Option<Rc<Property>> {
        let order = self.search_order(ty, Span::default());
        order.iter().find_map(|&structure| self.outlines[structure].default_property.clone())
    }

    /// `MoveNext` and `Current`, or the members that the `enumerator` directive puts in their place.
    pub(super) fn enumerator_members(&mut self, ty: TypeId, span: Span) -> Option<(Symbol, Symbol)> {
        let order = self.search_order(ty, span);
        let mut find = |role: &str| {
            let role = self.compilation.names.intern(role);
            let mut roles = order.iter().flat_map(|&structure| &self.outlines[structure].enumerator_roles);
            let name = roles.find(|(it, _)| *it == role).map_or(role, |&(_, name)| name);
            self.member_in(&order, Identifier { name, span })
        };
        Some((find("MoveNext")?, find("Current")?))
    }
}
