//! Operands: what an expression is once its effects are emitted. A place is loaded only when its value is wanted.

use kpa_frontend::pascal::typed::{self, Expression, ExpressionKind, TypeId, TypeKind};

use super::Lowering;
use super::bits::Bits;
use super::integers::Bounded;
use super::walk::has_effects;
use crate::ir::{Unary, Width};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, zero};

#[derive(Clone)]
pub(super) enum Operand {
    /// A scalar, constant or not; a reference is borrowed.
    Value(Tree),
    /// An ordinal of which more is known than its type says.
    Bounded(Bounded),
    /// A reference that must be stored or released before anything can raise.
    Owned(Atom),
    Place(Place),
    Bits(Bits),
}

/// What a place is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Read,
    /// A string that holds it is made unique.
    Write,
    /// For a `var` parameter or a `with` statement, through which it may be written.
    Refer,
    /// Its memory may never be touched, so it may lie behind nil or just after the end of an array.
    Address,
    /// Like the last, for a run of bytes that may be written.
    Destination,
}

impl Purpose {
    pub(super) fn writes(self) -> bool {
        matches!(self, Purpose::Write | Purpose::Refer | Purpose::Destination)
    }

    pub(super) fn is_access(self) -> bool {
        !matches!(self, Purpose::Address | Purpose::Destination)
    }
}

impl Lowering<'_, '_> {
    pub(super) fn operand(&mut self, expression: &Expression, purpose: Purpose) -> Operand {
        let operand = match &expression.kind {
            ExpressionKind::Constant(value) => self.constant(value, expression.ty),
            ExpressionKind::Variable(variable) => self.variable(*variable),
            _ => self.at(expression.span, |this| this.operand_here(expression, purpose)),
        };
        if self.current.is_strict && purpose == Purpose::Read {
            self.check_read(expression, &operand);
        }
        operand
    }

    fn operand_here(&mut self, expression: &Expression, purpose: Purpose) -> Operand {
        use ExpressionKind::*;
        let ty = expression.ty;
        match &expression.kind {
            Constant(value) => self.constant(value, ty),
            Table(length, initial) => Operand::Value(self.table(*length, initial, ty)),
            Variable(variable) => self.variable(*variable),
            Target => self.current.target.clone().expect("a target is named within an assignment"),
            Field(whole, field) => self.field(whole, *field, purpose),
            Index(pair) => self.element(&pair[0], &pair[1], ty, purpose),
            Dereference(pointer) => Operand::Place(self.dereference(pointer, purpose)),
            Buffer(file) => Operand::Place(self.buffer_variable(file, purpose)),
            Address(place) => {
                self.expose(place);
                Operand::Value(self.lasting(|this| this.place(place, Purpose::Address)).into())
            }
            Routine(callee) => self.routine_value(callee, ty),
            ClassReference(class) => Operand::Value(self.method_table(*class).into()),
            Unary(operator, operand) if self.types().real(operand.ty).is_some() => self.real_unary(*operator, operand),
            Unary(operator, operand) => Operand::Bounded(self.integer_unary(*operator, operand, ty)),
            Binary(operator, pair) => self.binary(*operator, pair, ty),
            Compare(comparison, pair) => Operand::Bounded(Bounded::truth(self.comparison(*comparison, pair))),
            Concatenate(parts) => self.concatenation(parts, ty),
            Set(members) => self.set_constructor(members, ty, self.set_capacity(ty)),
            In(pair) => Operand::Bounded(Bounded::truth(self.membership(&pair[0], &pair[1]))),
            InList(value, members) => Operand::Bounded(Bounded::truth(self.is_in_list(value, members))),
            Array(_) | Slice(_) => self.array_value(expression),
            Tagged(tag, value) => Operand::Place(self.tagged(*tag, value, ty)),
            Convert(value) => self.convert(value, ty),
            Cast(value) => self.cast(value, ty),
            Reinterpret(value) => self.reinterpret(value, ty, purpose),
            Is(pair) => Operand::Bounded(Bounded::truth(self.class_query("kpa_is", pair))),
            As(pair) => Operand::Value(self.class_query("kpa_as", pair)),
            Supports(value, interface) => Operand::Bounded(Bounded::truth(self.supports(value, *interface))),
            AsInterface(value) => self.as_interface(value, ty),
            Call(callee, arguments) => self.call(callee, arguments, ty),
            Builtin(builtin, arguments) => self.builtin(*builtin, arguments, ty),
            Formatted(_) => panic!("a field width stands only in Write and its kin"),
            Sequence(statements, value) => {
                self.statements(statements);
                self.operand(value, purpose)
            }
        }
    }

    fn binary(&mut self, operator: typed::Binary, pair: &[Expression; 2], ty: TypeId) -> Operand {
        match (self.kind(ty), operator) {
            (TypeKind::Set { .. }, _) => self.set_operation(operator, pair, ty, None),
            (TypeKind::Real(_), _) => Operand::Value(self.real_binary(operator, pair)),
            (_, typed::Binary::AndThen | typed::Binary::OrElse) => {
                // The standard lets a processor evaluate both, so a portable program survives that.
                if self.is_strict_standard() && self.switches().pedantic && !has_effects(&pair[1]) {
                    let complete =
                        if operator == typed::Binary::AndThen { typed::Binary::And } else { typed::Binary::Or };
                    return Operand::Bounded(self.integer_binary(complete, pair, ty));
                }
                let (left, right) = (self.value(&pair[0]), self.deferred(|this| this.value(&pair[1])));
                let is_and = operator == typed::Binary::AndThen;
                Operand::Value(if is_and { left.choose(right, false) } else { left.choose(true, right) })
            }
            _ => Operand::Bounded(self.integer_binary(operator, pair, ty)),
        }
    }

    /// The value of a scalar.
    pub(super) fn value(&mut self, expression: &Expression) -> Tree {
        let operand = self.operand(expression, Purpose::Read);
        self.fetch(operand, expression.ty)
    }

    pub(super) fn atom(&mut self, expression: &Expression) -> Atom {
        let value = self.value(expression);
        self.keep(value)
    }

    pub(super) fn bounded(&mut self, expression: &Expression) -> Bounded {
        match self.operand(expression, Purpose::Read) {
            Operand::Bounded(bounded) => bounded,
            other => Bounded { tree: self.fetch(other, expression.ty), range: self.stored_range(expression.ty) },
        }
    }

    /// Evaluates two scalars from left to right. Like fpc, it reads a plain variable after the calls to its right.
    pub(super) fn scalars(&mut self, [left, right]: &[Expression; 2]) -> (Bounded, Bounded) {
        let mut first = self.bounded(left);
        if !matches!(left.kind, ExpressionKind::Variable(_) | ExpressionKind::Target) && has_effects(right) {
            first.tree = self.keep(first.tree).into();
        }
        (first, self.bounded(right))
    }

    /// Evaluates those with effects first, as they may move or free what the others name.
    pub(super) fn effects_first<T>(
        &mut self,
        expressions: &[Expression],
        is_right_to_left: bool,
        mut evaluate: impl FnMut(&mut Self, usize) -> T,
    ) -> Vec<T> {
        let mut results: Vec<Option<T>> = expressions.iter().map(|_| None).collect();
        for step in 0..expressions.len() {
            let index = if is_right_to_left { expressions.len() - 1 - step } else { step };
            if has_effects(&expressions[index]) {
                results[index] = Some(evaluate(self, index));
            }
        }
        results.into_iter().enumerate().map(|(index, early)| early.unwrap_or_else(|| evaluate(self, index))).collect()
    }

    /// Where the value is. One that is nowhere is put somewhere.
    pub(super) fn place(&mut self, expression: &Expression, purpose: Purpose) -> Place {
        let operand = self.operand(expression, purpose);
        self.locate(operand, expression.ty)
    }

    pub(super) fn locate(&mut self, operand: Operand, ty: TypeId) -> Place {
        match operand {
            Operand::Place(place) => place,
            Operand::Owned(reference) => self.park(reference, ty),
            Operand::Value(_) | Operand::Bounded(_) | Operand::Bits(..) => {
                let (value, place) = (self.fetch(operand, ty), self.scratch(ty));
                self.put(place, ty, value);
                place
            }
        }
    }

    pub(super) fn fetch(&mut self, operand: Operand, ty: TypeId) -> Tree {
        match operand {
            Operand::Value(tree) | Operand::Bounded(Bounded { tree, .. }) => tree,
            Operand::Owned(reference) => {
                self.park(reference, ty);
                reference.into()
            }
            Operand::Place(place) => self.load(place, ty),
            Operand::Bits(bits) => self.load_bits(bits, ty),
        }
    }

    /// Stores a scalar, and counts no reference.
    pub(super) fn deposit(&mut self, target: Operand, ty: TypeId, value: Tree) {
        match target {
            Operand::Bits(bits) => self.store_bits(bits, value),
            other => {
                let place = self.locate(other, ty);
                let value = self.note_store(place, ty, value);
                self.put(place, ty, value);
            }
        }
    }

    pub(super) fn load(&self, place: Place, ty: TypeId) -> Tree {
        self.in_memory_order(place.load(self.scalar_width(ty)), ty)
    }

    pub(super) fn put(&mut self, place: Place, ty: TypeId, value: impl Into<Tree>) {
        self.store(place, self.scalar_width(ty), self.in_memory_order(value.into(), ty));
    }

    /// A set starts with its lowest members on every target, so on some the word that it makes is turned round.
    fn in_memory_order(&self, value: Tree, ty: TypeId) -> Tree {
        if self.target.is_big_endian() && matches!(self.kind(ty), TypeKind::Set { .. }) {
            value.unary(Unary::SwapBytes).shifted_right(64 - 8 * self.ty(ty).size)
        } else {
            value
        }
    }

    /// Copies a value, and counts no reference.
    pub(super) fn copy(&mut self, destination: Place, source: Place, ty: TypeId) {
        match (self.width(ty), self.kind(ty)) {
            (Some(_), _) => self.deposit(Operand::Place(destination), ty, self.load(source, ty)),
            (None, &TypeKind::ShortString { capacity }) if !Self::is_copied_whole(capacity) => {
                let length = self.smaller(source.load(Width::U8), capacity);
                self.move_bytes(destination, source, length.plus(1));
            }
            (None, _) => {
                let size = self.size_of(ty);
                self.note_copy(destination, source, size.clone(), ty);
                self.move_bytes(destination, source, size);
            }
        }
    }

    pub(super) fn clear(&mut self, place: Place, ty: TypeId) {
        match self.width(ty) {
            Some(width) => self.store(place, width, zero(width.value_type())),
            None => self.clear_bytes(place, self.ty(ty).size),
        }
    }
}
