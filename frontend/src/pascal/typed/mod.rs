//! The typed tree: what the checker yields and the lowering takes.
//!
//! Names are resolved, overloads chosen, constants folded and conversions written out. Properties, `with`, `for in`,
//! `absolute`, overloaded operators and generics are gone: each became variables, fields and calls. The switches that
//! govern a node (`{$R}`, `{$Q}`, `{$I}`, the dialect) are found from its span.

mod declaration;
mod expression;
mod statement;
mod structure;
mod type_info;
mod types;

use cranelift_entity::PrimaryMap;

pub use declaration::*;
pub use expression::*;
pub use statement::*;
pub use structure::*;
pub use types::*;

macro_rules! index {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}

index!(
    TypeId "type", EnumerationId "enumeration", StructureId "structure", FieldId "field",
    VariableId "variable", RoutineId "routine", LabelId "label", UnitId "unit"
);

#[derive(Debug, Default)]
pub struct Program {
    pub types: Types,
    pub enumerations: PrimaryMap<EnumerationId, Enumeration>,
    pub structures: PrimaryMap<StructureId, Structure>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub variables: PrimaryMap<VariableId, Variable>,
    pub routines: PrimaryMap<RoutineId, Routine>,
    pub labels: PrimaryMap<LabelId, Label>,
    pub units: PrimaryMap<UnitId, Unit>,
    /// System first and the main file last.
    pub initialization_order: Vec<UnitId>,
}

impl Program {
    /// The structure, then its ancestors.
    pub fn lineage(&self, structure: StructureId) -> impl Iterator<Item = StructureId> {
        std::iter::successors(Some(structure), |&it| self.structures[it].parent)
    }
}

impl UnitId {
    pub const SYSTEM: UnitId = UnitId(0);
}
