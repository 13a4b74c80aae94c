//! Where steps find their operands, as types: a step is compiled once for each choice.

use std::marker::PhantomData;

use super::registers::Registers;

/// An integer or a real.
pub trait Value: Copy {
    fn from_word(word: u64) -> Self;
    fn word(self) -> u64;
    fn accumulator(registers: &mut Registers) -> &mut Self;

    /// Makes it the result of the current cell.
    #[inline(always)]
    fn give(self, registers: &mut Registers) {
        if !registers.is_passing {
            registers.set_slot(registers.cell().result, self.word());
        }
        *Self::accumulator(registers) = self;
    }
}

impl Value for i64 {
    #[inline(always)]
    fn from_word(word: u64) -> i64 {
        word as i64
    }

    #[inline(always)]
    fn word(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn accumulator(registers: &mut Registers) -> &mut i64 {
        &mut registers.integer
    }
}

impl Value for f64 {
    #[inline(always)]
    fn from_word(word: u64) -> f64 {
        f64::from_bits(word)
    }

    #[inline(always)]
    fn word(self) -> u64 {
        self.to_bits()
    }

    #[inline(always)]
    fn accumulator(registers: &mut Registers) -> &mut f64 {
        &mut registers.real
    }
}

pub trait Source: 'static {
    /// The operand at this position of the current cell.
    fn get<V: Value>(registers: &mut Registers, position: usize) -> V;
}

macro_rules! sources {
    ($($(#[$doc:meta])* $name:ident |$registers:ident, $position:pat_param| $value:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl Source for $name {
            #[inline(always)]
            fn get<V: Value>($registers: &mut Registers, $position: usize) -> V {
                $value
            }
        }
    )*};
}

sources! {
    /// In a slot.
    Reg |registers, position| V::from_word(registers.slot(registers.cell().slots[position]));
    /// The latest result of its kind, which saves the wait for a slot that has just been written.
    Acc |registers, _| *V::accumulator(registers);
    /// The cell's constant.
    Imm |registers, _| V::from_word(registers.cell().constant as u64);
    /// The cell's `extra`, where an address has taken its constant.
    Small |registers, _| V::from_word(registers.cell().extra as u64);
}

/// The shape of a linear expression. Its base is at position 0 and its index at 1.
pub trait Mode: 'static {
    /// Whether, as an address, the encoder has found it to lie in the store.
    const IS_KNOWN: bool = false;

    /// All but the constant.
    fn terms(registers: &mut Registers) -> i64;

    #[inline(always)]
    fn value(registers: &mut Registers) -> i64 {
        Self::terms(registers).wrapping_add(registers.cell().constant)
    }
}

/// A constant alone.
pub struct Fixed<const IS_KNOWN: bool>;
pub struct Based<Base>(PhantomData<Base>);
pub struct Scaled<Index>(PhantomData<Index>);
/// A base in a slot, and an index with a scale of 1.
pub struct Summed<Index>(PhantomData<Index>);
/// A base in a slot, and a scaled index.
pub struct Indexed<Index>(PhantomData<Index>);

impl<const IS_KNOWN: bool> Mode for Fixed<IS_KNOWN> {
    const IS_KNOWN: bool = IS_KNOWN;

    #[inline(always)]
    fn terms(_: &mut Registers) -> i64 {
        0
    }
}

impl<Base: Source> Mode for Based<Base> {
    #[inline(always)]
    fn terms(registers: &mut Registers) -> i64 {
        Base::get(registers, 0)
    }
}

impl<Index: Source> Mode for Scaled<Index> {
    #[inline(always)]
    fn terms(registers: &mut Registers) -> i64 {
        Index::get::<i64>(registers, 1).wrapping_mul(registers.cell().scale.into())
    }
}

impl<Index: Source> Mode for Summed<Index> {
    #[inline(always)]
    fn terms(registers: &mut Registers) -> i64 {
        Based::<Reg>::terms(registers).wrapping_add(Index::get(registers, 1))
    }
}

impl<Index: Source> Mode for Indexed<Index> {
    #[inline(always)]
    fn terms(registers: &mut Registers) -> i64 {
        Based::<Reg>::terms(registers).wrapping_add(Scaled::<Index>::terms(registers))
    }
}

/// The form of a value in the store.
pub trait Format: 'static {
    type Value: Value;

    fn load(registers: &mut Registers, offset: u64, is_known: bool) -> Option<Self::Value>;
    fn save(registers: &mut Registers, offset: u64, is_known: bool, value: Self::Value) -> Option<()>;
    fn wrap(value: Self::Value) -> Self::Value;
}

macro_rules! formats {
    ($($format:ty => $value:ty),*) => {$(
        impl Format for $format {
            type Value = $value;

            #[inline(always)]
            fn load(registers: &mut Registers, offset: u64, is_known: bool) -> Option<$value> {
                Some(<$format>::from_le_bytes(registers.load(offset, is_known)?) as $value)
            }

            #[inline(always)]
            fn save(registers: &mut Registers, offset: u64, is_known: bool, value: $value) -> Option<()> {
                registers.save(offset, is_known, (value as $format).to_le_bytes())
            }

            #[inline(always)]
            fn wrap(value: $value) -> $value {
                value as $format as $value
            }
        }
    )*};
}

formats!(i8 => i64, u8 => i64, i16 => i64, u16 => i64, i32 => i64, u32 => i64, i64 => i64, f32 => f64, f64 => f64);
