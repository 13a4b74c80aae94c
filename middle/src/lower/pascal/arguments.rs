//! The caller's side of passing parameters.

use kpa_frontend::pascal::typed::{Expression, ExpressionKind, Parameter, Passing, Signature, TypeId, TypeKind};
use smallvec::{SmallVec, smallvec};

use super::Lowering;
use super::convention::Transfer;
use super::integers::Bounded;
use super::operand::Purpose;
use super::walk::has_effects;
use crate::ir::Fault;
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Place, Tree};

type Words = SmallVec<[Tree; 1]>;

/// The `VType`s of a `TVarRec` that holds the address of its value.
const TAGS_BY_ADDRESS: [u8; 5] = [3, 4, 12, 16, 17];

impl Lowering<'_, '_> {
    /// As in fpc, the arguments that call something run first, from right to left.
    pub(super) fn arguments(&mut self, signature: &Signature, arguments: &[Expression]) -> Vec<Tree> {
        let evaluate = |this: &mut Self, index: usize| {
            let words = this.argument(&signature.parameters[index], &arguments[index]);
            let is_early = arguments.len() > 1 && has_effects(&arguments[index]);
            if is_early { words.into_iter().map(|word| this.keep(word).into()).collect() } else { words }
        };
        self.effects_first(arguments, true, evaluate).into_iter().flatten().collect()
    }

    fn argument(&mut self, parameter: &Parameter, argument: &Expression) -> Words {
        let purpose =
            if matches!(parameter.passing, Passing::Var | Passing::Out) { Purpose::Refer } else { Purpose::Read };
        match self.transfer(parameter) {
            Transfer::Value => smallvec![self.value(argument)],
            Transfer::Address if parameter.ty == TypeId::UNTYPED => {
                smallvec![self.untyped_argument(argument, parameter.passing).into()]
            }
            Transfer::Address => {
                let place = self.place(argument, purpose);
                if purpose == Purpose::Read {
                    self.check_whole_value(argument, place)
                } else {
                    self.check_whole_variable(argument, place)
                }
                smallvec![place.into()]
            }
            Transfer::Open => {
                let elements = self.elements(argument, purpose);
                smallvec![elements.first.into(), elements.count]
            }
            Transfer::Conformant if self.ty(parameter.ty).open_capacity.is_some() => {
                smallvec![self.place(argument, purpose).into(), self.capacity(argument.ty)]
            }
            Transfer::Conformant => self.conformant_argument(argument, parameter.ty, purpose),
        }
    }

    /// `Move(p^, a[0], 0)` is harmless, even with a nil pointer and an empty array.
    fn untyped_argument(&mut self, argument: &Expression, passing: Passing) -> Place {
        self.expose(argument);
        match (&argument.kind, passing) {
            (ExpressionKind::Constant(value), _) if argument.ty == TypeId::STRING_LITERAL => self.characters(value).0,
            (_, Passing::Out) if self.ty(argument.ty).is_managed => {
                let place = self.place(argument, Purpose::Write);
                self.finalize(place, argument.ty);
                place
            }
            (_, Passing::Var | Passing::Out) => self.place(argument, Purpose::Destination),
            _ => self.place(argument, Purpose::Address),
        }
    }

    /// ISO 7185, 6.6.3.8: the bounds must lie in the schema's index types.
    fn conformant_argument(&mut self, argument: &Expression, mut schema: TypeId, purpose: Purpose) -> Words {
        if !matches!(self.kind(argument.ty), TypeKind::Array { .. } | TypeKind::ConformantArray { .. }) {
            let elements = self.elements(argument, purpose);
            let low = i64::from(self.is_text(argument.ty));
            return smallvec![elements.first.into(), low.into(), elements.count.plus(low - 1)];
        }
        let mut words: Words = smallvec![self.place(argument, purpose).into()];
        let mut actual = argument.ty;
        while let TypeKind::ConformantArray { index, element, .. } = *self.kind(schema) {
            let (low, high) = self.bounds(actual);
            for tree in [low, high] {
                let bound = Bounded { tree, range: self.stored_range(TypeId::INT64) };
                words.push(self.confine(bound, TypeId::INT64, self.declared_range(index), Fault::Range).tree);
            }
            (schema, actual) = (element, self.element_of(actual));
        }
        words
    }

    /// An element of an `array of const`.
    pub(super) fn tagged(&mut self, tag: u8, value: &Expression, ty: TypeId) -> Place {
        let record = self.scratch(ty);
        self.write_tagged(record, tag, value);
        record
    }

    pub(super) fn write_tagged(&mut self, record: Place, tag: u8, value: &Expression) {
        self.store_word(record, tag);
        if TAGS_BY_ADDRESS.contains(&tag) {
            let place = self.place(value, Purpose::Read);
            self.store_word(record.at(8), place);
        } else {
            let scalar = self.value(value);
            if self.ty(value.ty).size < 8 {
                self.store_word(record.at(8), 0);
            }
            self.put(record.at(8), value.ty, scalar);
        }
    }
}
