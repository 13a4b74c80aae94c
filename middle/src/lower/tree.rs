//! Building expressions that have no effect. They get their position when a statement takes them in.

use crate::ir::{
    Access, Binary, Comparison, Constant, FileId, Operation, Position, Region, Symbol, Type, Unary, Width,
};
use crate::tcol::{self, Temporary};

pub type Tree = tcol::Expression;

/// A value that is already worked out, and so can be used any number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Atom {
    Constant(Constant),
    Parameter(u32),
    Temporary(Temporary),
}

impl Atom {
    pub const ZERO: Atom = Atom::integer(0);

    pub const fn integer(value: i64) -> Atom {
        Atom::Constant(Constant::Integer(value))
    }

    pub fn address(symbol: Symbol) -> Atom {
        Atom::Constant(Constant::Address(symbol))
    }
}

/// Somewhere in memory. As a tree, it is its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub base: Atom,
    pub offset: i64,
    pub region: Region,
}

impl Place {
    pub fn new(base: Atom, region: Region) -> Place {
        Place { base, offset: 0, region }
    }

    /// Where a pointer that may point anywhere points.
    pub fn behind(pointer: Atom) -> Place {
        Place::new(pointer, Region::Unknown)
    }

    pub fn of(symbol: Symbol) -> Place {
        let region = match symbol {
            Symbol::Slot(slot) => Region::Slot(slot),
            Symbol::Global(global) => Region::Global(global),
            Symbol::Routine(_) => Region::Constant,
        };
        Place::new(Atom::address(symbol), region)
    }

    pub fn at(self, offset: i64) -> Place {
        Place { offset: self.offset.wrapping_add(offset), ..self }
    }

    pub fn access(self, width: Width) -> (Access, Tree) {
        match i32::try_from(self.offset) {
            Ok(offset) => (Access { width, offset, region: self.region }, self.base.into()),
            Err(_) => (Access { width, offset: 0, region: self.region }, self.into()),
        }
    }

    pub fn load(self, width: Width) -> Tree {
        let (access, address) = self.access(width);
        apply(Operation::Load(access), vec![address])
    }

    pub fn word(self) -> Tree {
        self.load(Width::I64)
    }
}

impl From<Atom> for Tree {
    fn from(atom: Atom) -> Tree {
        match atom {
            Atom::Constant(constant) => Tree::Constant(constant),
            Atom::Parameter(index) => Tree::Parameter(index),
            Atom::Temporary(temporary) => Tree::Temporary(temporary),
        }
    }
}

impl From<Place> for Tree {
    fn from(place: Place) -> Tree {
        place.base.plus(place.offset)
    }
}

macro_rules! integer_trees {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Tree {
            fn from(value: $integer) -> Tree {
                Tree::Constant(Constant::Integer(value as i64))
            }
        }
    )*};
}

integer_trees!(bool, u8, i32, i64, u64, usize, i128);

/// A list of anything that can be a tree.
macro_rules! trees {
    ($($item:expr),* $(,)?) => { vec![$($crate::lower::tree::Tree::from($item)),*] };
}
pub(super) use trees;

pub fn no_position() -> Position {
    Position { file: FileId::from_u32(0), line: 0 }
}

pub fn apply(operation: Operation, operands: Vec<Tree>) -> Tree {
    Tree::Apply(operation, operands, no_position())
}

pub fn real(value: f64, ty: Type) -> Tree {
    let is_single = ty == Type::F32;
    Tree::Constant(if is_single { Constant::F32((value as f32).to_bits()) } else { Constant::F64(value.to_bits()) })
}

pub fn zero(ty: Type) -> Tree {
    if ty == Type::I64 { 0.into() } else { real(0.0, ty) }
}

impl Tree {
    pub fn as_integer(&self) -> Option<i64> {
        if let Tree::Constant(Constant::Integer(value)) = *self { Some(value) } else { None }
    }

    pub fn as_atom(&self) -> Option<Atom> {
        match *self {
            Tree::Constant(constant) => Some(Atom::Constant(constant)),
            Tree::Parameter(index) => Some(Atom::Parameter(index)),
            Tree::Temporary(temporary) => Some(Atom::Temporary(temporary)),
            Tree::Apply(..) | Tree::Conditional(_) | Tree::Sequence(..) => None,
        }
    }

    /// The tree as a sum of something and a constant.
    pub fn split_offset(self) -> (Tree, i64) {
        match self {
            Tree::Apply(Operation::Binary(Binary::Add), mut operands, _) if operands[1].as_integer().is_some() => {
                let offset = operands[1].as_integer().unwrap_or_default();
                (operands.swap_remove(0), offset)
            }
            other => (other, 0),
        }
    }

    /// Gives `position` to the operations that have none yet.
    pub fn stamp(&mut self, position: Position) {
        match self {
            Tree::Apply(_, operands, own) if own.line == 0 => {
                *own = position;
                operands.iter_mut().for_each(|operand| operand.stamp(position));
            }
            Tree::Conditional(parts) => parts.iter_mut().for_each(|part| part.stamp(position)),
            Tree::Sequence(_, value) => value.stamp(position),
            Tree::Apply(..) | Tree::Constant(_) | Tree::Parameter(_) | Tree::Temporary(_) => {}
        }
    }
}

/// Operations as methods. Address arithmetic on constants is folded here, as there is so much of it.
pub trait Operate: Into<Tree> {
    fn unary(self, operation: Unary) -> Tree {
        apply(Operation::Unary(operation), trees![self.into()])
    }

    fn binary(self, operation: Binary, other: impl Into<Tree>) -> Tree {
        apply(Operation::Binary(operation), vec![self.into(), other.into()])
    }

    fn compare(self, comparison: Comparison, other: impl Into<Tree>) -> Tree {
        apply(Operation::Compare(comparison), vec![self.into(), other.into()])
    }

    fn equals(self, other: impl Into<Tree>) -> Tree {
        self.compare(Comparison::Equal, other)
    }

    fn differs_from(self, other: impl Into<Tree>) -> Tree {
        self.compare(Comparison::NotEqual, other)
    }

    fn plus(self, other: impl Into<Tree>) -> Tree {
        let (left, right) = (self.into(), other.into());
        match (left.as_integer(), right.as_integer()) {
            (Some(left), Some(right)) => left.wrapping_add(right).into(),
            (Some(0), None) => right,
            (None, Some(addend)) => match left.split_offset() {
                (rest, offset) if offset.wrapping_add(addend) == 0 => rest,
                (rest, offset) => rest.binary(Binary::Add, offset.wrapping_add(addend)),
            },
            _ => left.binary(Binary::Add, right),
        }
    }

    fn minus(self, other: impl Into<Tree>) -> Tree {
        let right = other.into();
        match right.as_integer() {
            Some(constant) => self.plus(constant.wrapping_neg()),
            None => self.binary(Binary::Subtract, right),
        }
    }

    fn times(self, other: impl Into<Tree>) -> Tree {
        let (left, right) = (self.into(), other.into());
        match (left.as_integer(), right.as_integer()) {
            (Some(left), Some(right)) => left.wrapping_mul(right).into(),
            (_, Some(1)) => left,
            _ => left.binary(Binary::Multiply, right),
        }
    }

    fn and(self, other: impl Into<Tree>) -> Tree {
        self.binary(Binary::And, other)
    }

    fn or(self, other: impl Into<Tree>) -> Tree {
        let left = self.into();
        if left.as_integer() == Some(0) { other.into() } else { left.binary(Binary::Or, other) }
    }

    fn shifted_left(self, count: impl Into<Tree>) -> Tree {
        let count = count.into();
        if count.as_integer() == Some(0) { self.into() } else { self.binary(Binary::ShiftLeft, count) }
    }

    /// Brings in zeros.
    fn shifted_right(self, count: impl Into<Tree>) -> Tree {
        let count = count.into();
        if count.as_integer() == Some(0) { self.into() } else { self.binary(Binary::ShiftRightUnsigned, count) }
    }

    fn wrapped(self, width: Width) -> Tree {
        if width == Width::I64 { self.into() } else { self.unary(Unary::Wrap(width)) }
    }

    /// For a parameter or a result, which the other side has made fit.
    fn assumed(self, width: Width) -> Tree {
        if width.is_narrow_integer() { self.unary(Unary::Assume(width)) } else { self.into() }
    }

    /// Evaluates both values.
    fn select(self, then: impl Into<Tree>, otherwise: impl Into<Tree>) -> Tree {
        apply(Operation::Select, vec![self.into(), then.into(), otherwise.into()])
    }

    /// Evaluates one of the values.
    fn choose(self, then: impl Into<Tree>, otherwise: impl Into<Tree>) -> Tree {
        Tree::Conditional(Box::new([self.into(), then.into(), otherwise.into()]))
    }
}

impl<T: Into<Tree>> Operate for T {}
