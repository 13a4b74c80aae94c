//! What each arithmetic instruction means. A type stands for the opcode of the same name.

use std::marker::PhantomData;

use super::operands::Value;

pub trait UnaryOperator: 'static {
    type Operand: Value;
    type Result: Value;

    fn apply(a: Self::Operand) -> Self::Result;
}

pub trait BinaryOperator: 'static {
    type Value: Value;

    /// `None` is a fault.
    fn apply(a: Self::Value, b: Self::Value) -> Option<Self::Value>;
}

pub trait Relation: 'static {
    type Operand: Value;

    fn holds(a: Self::Operand, b: Self::Operand) -> bool;
}

/// Defines `$chooser!(opcode, Name => expression)`, which gives the expression with `Name` as the opcode's type.
macro_rules! chooser {
    ($chooser:ident $($name:ident)*) => {
        $(pub struct $name;)*

        macro_rules! $chooser {
            ($opcode:expr, $alias:ident => $body:expr) => {
                match $opcode {
                    $(crate::pcode::Opcode::$name => {
                        type $alias = crate::engine::operators::$name;
                        $body
                    })*
                    other => unreachable!("{other:?} is not among the operators of {}", stringify!($chooser)),
                }
            };
        }
        pub(super) use $chooser;
    };
}

macro_rules! unary_operators {
    ($chooser:ident: $($name:ident($a:ident: $operand:ty) -> $result:ty = $meaning:expr;)*) => {
        chooser!($chooser $($name)*);
        $(impl UnaryOperator for $name {
            type Operand = $operand;
            type Result = $result;

            #[inline(always)]
            fn apply($a: $operand) -> $result {
                $meaning
            }
        })*
    };
}

macro_rules! binary_operators {
    ($chooser:ident($a:ident, $b:ident: $value:ty): $($name:ident = $meaning:expr;)*) => {
        chooser!($chooser $($name)*);
        $(impl BinaryOperator for $name {
            type Value = $value;

            #[inline(always)]
            fn apply($a: $value, $b: $value) -> Option<$value> {
                $meaning.into()
            }
        })*
    };
}

macro_rules! relations {
    ($chooser:ident($a:ident, $b:ident: $operand:ty): $($name:ident = $meaning:expr;)*) => {
        chooser!($chooser $($name)*);
        $(impl Relation for $name {
            type Operand = $operand;

            #[inline(always)]
            fn holds($a: $operand, $b: $operand) -> bool {
                $meaning
            }
        })*
    };
}

unary_operators! { with_unary_operator:
    Complement(a: i64) -> i64 = !a;
    LeadingZeros(a: i64) -> i64 = a.leading_zeros().into();
    TrailingZeros(a: i64) -> i64 = a.trailing_zeros().into();
    CountOnes(a: i64) -> i64 = a.count_ones().into();
    SwapBytes(a: i64) -> i64 = a.swap_bytes();
    RealNegate(x: f64) -> f64 = -x;
    RealAbs(x: f64) -> f64 = x.abs();
    SquareRoot(x: f64) -> f64 = x.sqrt();
    Nearest(x: f64) -> f64 = x.round_ties_even();
    Floor(x: f64) -> f64 = x.floor();
    Float(a: i64) -> f64 = a as f64;
    FloatUnsigned(a: i64) -> f64 = a as u64 as f64;
    FloatSingle(a: i64) -> f64 = (a as f32).into();
    FloatSingleUnsigned(a: i64) -> f64 = (a as u64 as f32).into();
    Truncate(x: f64) -> i64 = x as i64;
    SingleToBits(x: f64) -> i64 = (x as f32).to_bits().into();
    BitsToSingle(a: i64) -> f64 = f32::from_bits(a as u32).into();
}

binary_operators! { with_integer_operator(a, b: i64):
    Subtract = a.wrapping_sub(b);
    Multiply = a.wrapping_mul(b);
    AddChecked = a.checked_add(b);
    SubtractChecked = a.checked_sub(b);
    MultiplyChecked = a.checked_mul(b);
    AddCheckedUnsigned = unsigned(u64::checked_add, a, b);
    SubtractCheckedUnsigned = unsigned(u64::checked_sub, a, b);
    MultiplyCheckedUnsigned = unsigned(u64::checked_mul, a, b);
    MultiplyHigh = ((i128::from(a) * i128::from(b)) >> 64) as i64;
    MultiplyHighUnsigned = ((u128::from(a as u64) * u128::from(b as u64)) >> 64) as i64;
    Divide = (b != 0).then(|| a.wrapping_div(b));
    Remainder = (b != 0).then(|| a.wrapping_rem(b));
    DivideUnsigned = unsigned(u64::checked_div, a, b);
    RemainderUnsigned = unsigned(u64::checked_rem, a, b);
    And = a & b;
    Or = a | b;
    Xor = a ^ b;
    ShiftLeft = a.wrapping_shl(b as u32);
    ShiftRight = a.wrapping_shr(b as u32);
    ShiftRightUnsigned = (a as u64).wrapping_shr(b as u32) as i64;
    RotateLeft = a.rotate_left(b as u32);
}

binary_operators! { with_real_operator(x, y: f64):
    RealAdd = x + y;
    RealSubtract = x - y;
    RealMultiply = x * y;
    RealDivide = x / y;
}

relations! { with_integer_relation(a, b: i64):
    Equal = a == b;
    NotEqual = a != b;
    Less = a < b;
    LessOrEqual = a <= b;
    Greater = a > b;
    GreaterOrEqual = a >= b;
    Below = (a as u64) < b as u64;
    BelowOrEqual = a as u64 <= b as u64;
    Above = a as u64 > b as u64;
    AboveOrEqual = a as u64 >= b as u64;
}

relations! { with_real_relation(x, y: f64):
    RealEqual = x == y;
    RealNotEqual = x != y;
    RealLess = x < y;
    RealLessOrEqual = x <= y;
    RealGreater = x > y;
    RealGreaterOrEqual = x >= y;
}

pub struct Not<R>(PhantomData<R>);

impl<R: Relation> Relation for Not<R> {
    type Operand = R::Operand;

    #[inline(always)]
    fn holds(a: R::Operand, b: R::Operand) -> bool {
        !R::holds(a, b)
    }
}

#[inline(always)]
fn unsigned(operation: fn(u64, u64) -> Option<u64>, a: i64, b: i64) -> Option<i64> {
    operation(a as u64, b as u64).map(|result| result as i64)
}
