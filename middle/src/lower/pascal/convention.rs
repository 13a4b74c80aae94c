//! How routines take their arguments and give their results.
//!
//! The order is: the receiver, the parameters, the address for a result that is no scalar, the static link.
//! The caller lends what it passes; the callee makes the copy, or takes the reference, that a value parameter needs.
//! A reference that a function gives is the caller's. A result in memory belongs to the caller from the start.

use kpa_frontend::pascal::typed::{self, Parameter, Passing, RoutineId, RoutineKind, StructureKind, TypeId, TypeKind};

use super::Lowering;
use crate::ir::{Convention, Signature, Type};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Transfer {
    Value,
    Address,
    /// The address of the first element, and how many there are.
    Open,
    /// The address, and the two bounds of each dimension or the capacity of an open string.
    Conformant,
}

impl Lowering<'_, '_> {
    pub(super) fn transfer(&self, parameter: &Parameter) -> Transfer {
        match (self.kind(parameter.ty), parameter.passing) {
            (TypeKind::OpenArray { .. }, _) => Transfer::Open,
            (TypeKind::ConformantArray { .. }, _) => Transfer::Conformant,
            _ if self.ty(parameter.ty).open_capacity.is_some() => Transfer::Conformant,
            (_, Passing::Value | Passing::Const) if self.width(parameter.ty).is_some() => Transfer::Value,
            _ => Transfer::Address,
        }
    }

    pub(super) fn takes_receiver_by_address(&self, method: RoutineId) -> bool {
        let routine = &self.program().routines[method];
        let Some(owner) = routine.owner.filter(|_| routine.kind != RoutineKind::ClassMethod) else { return false };
        let ty = match self.structure(owner).kind {
            StructureKind::Helper { extended } => extended,
            _ => self.structure(owner).ty,
        };
        !matches!(self.kind(ty), TypeKind::Class(_) | TypeKind::Interface(_))
    }

    pub(super) fn has_result_in_memory(&self, signature: &typed::Signature) -> bool {
        signature.result != TypeId::VOID && self.width(signature.result).is_none()
    }

    pub(super) fn signature(&self, signature: &typed::Signature, has_receiver: bool, has_link: bool) -> Signature {
        let mut parameters = vec![Type::I64; has_receiver.into()];
        for parameter in &signature.parameters {
            let (ty, count) = match self.transfer(parameter) {
                Transfer::Value => (self.value_type(parameter.ty), 1),
                Transfer::Address => (Type::I64, 1),
                Transfer::Open => (Type::I64, 2),
                Transfer::Conformant => (Type::I64, 1 + self.types().bound_variables(parameter.ty).len()),
            };
            parameters.resize(parameters.len() + count, ty);
        }
        let hidden = usize::from(self.has_result_in_memory(signature)) + usize::from(has_link);
        parameters.resize(parameters.len() + hidden, Type::I64);
        // C has no methods, and an interface's method may be implemented by one with another convention.
        let is_c = signature.has_c_convention && !has_receiver && !has_link;
        Signature {
            parameters,
            result: self.width(signature.result).map(|width| width.value_type()),
            convention: if is_c { Convention::C } else { Convention::Internal },
        }
    }

    pub(super) fn routine_signature(&self, id: RoutineId) -> Signature {
        let routine = &self.program().routines[id];
        self.signature(&routine.signature, routine.kind != RoutineKind::Plain, self.linked_parent(id).is_some())
    }
}
