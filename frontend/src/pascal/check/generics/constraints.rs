//! What a type parameter asks of its argument.

use std::mem::discriminant;

use crate::pascal::check::Checker;
use crate::pascal::check::structures::State;
use crate::pascal::syntax::{Constraint, TypeParameter};
use crate::pascal::typed::{TypeId, TypeKind};
use crate::source::Span;

impl Checker<'_> {
    pub(super) fn meets_constraints(&mut self, parameter: &TypeParameter, argument: TypeId, span: Span) -> bool {
        let kind = self.program.types.kind(argument).clone();
        let unmet = parameter.constraints.iter().find_map(|constraint| match constraint {
            Constraint::Class | Constraint::Constructor => {
                (!matches!(kind, TypeKind::Class(_))).then(|| "a class".to_owned())
            }
            Constraint::Record => {
                let is_value = matches!(kind, TypeKind::Record(_) | TypeKind::Ordinal(_) | TypeKind::Real(_));
                (!is_value).then(|| "a record or a simple type".to_owned())
            }
            Constraint::Type(name) => {
                let bound = self.resolve_type_name(name);
                (!self.is_kind_of(argument, bound)).then(|| format!("a kind of `{}`", self.program.describe(bound)))
            }
        });
        let Some(wanted) = unmet else { return true };
        let message = format!(
            "`{}` must be {wanted}, and `{}` is not",
            self.spelled(parameter.name),
            self.program.describe(argument)
        );
        self.error(span, message);
        false
    }

    /// Whether `ty` descends from or implements `bound`. A class that is being declared is given credit,
    /// and one that is declared forward descends from the root.
    pub(in crate::pascal::check) fn is_kind_of(&self, ty: TypeId, bound: TypeId) -> bool {
        let types = &self.program.types;
        let Some((structure, bound)) = types.structure(ty).zip(types.structure(bound)) else {
            return bound == TypeId::ERROR;
        };
        let mut interfaces = self.lineage(structure).flat_map(|it| &self.program.structures[it].interfaces);
        let is_credited = match self.outlines[structure].state {
            State::Forward => {
                self.program.structures[bound].parent.is_none()
                    && discriminant(&self.program.structures[bound].kind)
                        == discriminant(&self.program.structures[structure].kind)
            }
            State::Open => true,
            State::Declared | State::LaidOut => false,
        };
        is_credited || interfaces.any(|it| it.interface == bound) || self.descends_from(structure, bound).is_some()
    }
}
