//! The register form: operations that name the slots of a routine's activation.

use crate::pcode::{Line, Opcode, Primitive, Width};

/// An activation holds its temporaries, MP, scratch values and the link of the routine that it calls.
/// The callee's own slots come next, so arguments are computed in place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Local(u32),
    Outgoing(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Slot(Slot),
    Constant(i64),
}

/// `base + index * scale + constant`, wrapping: every constant, copy, sum and address is one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Linear {
    pub base: Option<Slot>,
    pub index: Option<(Slot, i32)>,
    pub constant: i64,
}

/// A comparison, or with `holds` false its opposite.
#[derive(Clone, Copy, Debug)]
pub struct Test {
    pub relation: Opcode,
    pub holds: bool,
    pub a: Slot,
    pub b: Operand,
}

#[derive(Clone, Copy, Debug)]
pub enum Callee {
    Routine(u32),
    Value(Slot),
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Compute(Linear),
    Load(Width, Linear),
    /// A constant fits in 32 bits.
    Store(Width, Linear, Operand),
    Wrap(Width, Slot),
    Unary(Opcode, Slot),
    Binary(Opcode, Slot, Operand),
    Select([Slot; 3]),
    /// With the fault's number, like the next one.
    Require(Test, i64),
    /// The value and its bounds. These are both slots, or both constants less than 2^32 apart.
    CheckRange(Slot, [Operand; 2], i64),
    /// An operation on runs of bytes. Its addresses have no index, and constants that fit in 32 bits.
    Block(Opcode, [Linear; 3], u32),
    /// To a label, like the next one.
    Jump(u32),
    Branch(Test, u32),
    /// That many jumps follow, and one more.
    Switch(Slot, u32),
    /// Takes a frame of that size from the store's stack; the result is MP.
    Enter(u64),
    /// Gives back the frame at the MP in this slot.
    Leave(Slot),
    Call(Callee),
    /// With the number of arguments.
    TailCall(Callee, u32),
    Return(Option<Slot>),
    Primitive(Primitive),
    Raise,
    Trap,
    /// Counts a run through that many P-code instructions.
    Meter(u32),
    /// Shows the P-code instruction with this index, and the top of the evaluation stack before it.
    Trace(u32, Option<Linear>),
}

#[derive(Clone, Copy, Debug)]
pub struct Operation {
    pub action: Action,
    pub result: Option<Slot>,
    pub line: Option<Line>,
    /// A label.
    pub handler: Option<u32>,
}

/// One routine in register form.
pub struct Body {
    pub operations: Vec<Operation>,
    /// The index of the operation at each label.
    pub labels: Vec<u32>,
    /// The local slots from here on hold scratch values: each is set once, and read at most once.
    pub first_scratch: u32,
    /// The number of local slots.
    pub locals: u32,
    /// Where MP is kept, in a routine that has a frame or a handler.
    pub mark: Option<Slot>,
}

impl Action {
    /// Whether the engine takes the next operation after it, unless it faults.
    pub fn goes_straight_on(self) -> bool {
        use Action::*;
        match self {
            Compute(_) | Load(..) | Store(..) | Wrap(..) | Unary(..) | Binary(..) | Select(_) | Require(..)
            | CheckRange(..) | Block(..) | Enter(_) | Leave(_) | Meter(_) => true,
            Jump(_) | Branch(..) | Switch(..) | Call(_) | TailCall(..) | Return(_) | Primitive(_) | Raise | Trap
            | Trace(..) => false,
        }
    }
}

impl Body {
    /// The distance in slots from its activation to that of a routine that it calls.
    pub fn stride(&self) -> usize {
        self.locals as usize + 1
    }

    /// Whether the next operation seldom or never comes straight after this one.
    pub fn ends_run(&self, index: usize) -> bool {
        match self.operations[index].action {
            Action::Branch(_, label) => self.labels[label as usize] as usize <= index,
            action => !action.goes_straight_on(),
        }
    }

    pub fn is_scratch(&self, slot: Slot) -> bool {
        matches!(slot, Slot::Local(index) if index >= self.first_scratch)
    }

    pub fn position(&self, slot: Slot) -> usize {
        match slot {
            Slot::Local(index) => index as usize,
            Slot::Outgoing(index) => self.stride() + index as usize,
        }
    }
}

impl From<Slot> for Linear {
    fn from(slot: Slot) -> Linear {
        Linear { base: Some(slot), ..Linear::default() }
    }
}

impl From<i64> for Linear {
    fn from(constant: i64) -> Linear {
        Linear { constant, ..Linear::default() }
    }
}

impl From<Operand> for Linear {
    fn from(operand: Operand) -> Linear {
        match operand {
            Operand::Slot(slot) => slot.into(),
            Operand::Constant(constant) => constant.into(),
        }
    }
}

impl Linear {
    pub fn as_constant(self) -> Option<i64> {
        (self.base.is_none() && self.index.is_none()).then_some(self.constant)
    }

    pub fn as_slot(self) -> Option<Slot> {
        self.base.filter(|_| self.index.is_none() && self.constant == 0)
    }

    /// Its slots, each with its factor.
    pub fn terms(self) -> impl Iterator<Item = (Slot, i32)> {
        self.base.map(|base| (base, 1)).into_iter().chain(self.index)
    }

    pub fn plus_constant(self, constant: i64) -> Linear {
        Linear { constant: self.constant.wrapping_add(constant), ..self }
    }

    /// The sum, if it is linear too.
    pub fn plus(self, other: Linear) -> Option<Linear> {
        let constant = Linear::from(self.constant.wrapping_add(other.constant));
        self.terms().chain(other.terms()).try_fold(constant, Linear::plus_term)
    }

    /// The product, if it is linear too.
    pub fn times(self, factor: i64) -> Option<Linear> {
        self.terms().try_fold(Linear::from(self.constant.wrapping_mul(factor)), |product, (slot, scale)| {
            product.plus_term((slot, i32::try_from(factor.checked_mul(scale.into())?).ok()?))
        })
    }

    fn plus_term(self, (slot, scale): (Slot, i32)) -> Option<Linear> {
        match (self.base, self.index) {
            (None, _) if scale == 1 => Some(Linear { base: Some(slot), ..self }),
            (_, None) => Some(Linear { index: Some((slot, scale)), ..self }),
            _ => None,
        }
    }
}
