//! How the small enums that qualify an operation are written in text.

use std::fmt;

use super::{Comparison, Fault, Type, Width};

pub(crate) trait Spelled: Copy + 'static {
    const ALL: &'static [Self];

    fn spelling(self) -> &'static str;

    fn spelled(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| value.spelling() == text)
    }
}

macro_rules! spell {
    ($type:ident: $($variant:ident $text:literal),*) => {
        impl Spelled for $type {
            const ALL: &'static [Self] = &[$($type::$variant),*];

            fn spelling(self) -> &'static str {
                match self {
                    $($type::$variant => $text),*
                }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str(self.spelling())
            }
        }
    };
}

spell!(Type: I64 "i64", F32 "f32", F64 "f64", Vector "vector");
spell!(Width: I8 "i8", U8 "u8", I16 "i16", U16 "u16", I32 "i32", U32 "u32", I64 "i64", F32 "f32", F64 "f64",
    Vector "vector");
spell!(Comparison: Equal "equal", NotEqual "not_equal", Less "less", LessOrEqual "less_or_equal", Greater "greater",
    GreaterOrEqual "greater_or_equal", Below "below", BelowOrEqual "below_or_equal", Above "above",
    AboveOrEqual "above_or_equal");
spell!(Fault: Index "index", Range "range", AddOverflow "add_overflow", SubtractOverflow "subtract_overflow",
    MultiplyOverflow "multiply_overflow", Overflow "overflow", DivisionByZero "division_by_zero",
    NegativeModulus "negative_modulus", Nil "nil", NilIfCaught "nil_if_caught", BadAddress "bad_address",
    StackOverflow "stack_overflow", CaseLabel "case_label", RealDivisionByZero "real_division_by_zero",
    NegativeRoot "negative_root", RealToInteger "real_to_integer", FieldWidth "field_width",
    RealZeroOverZero "real_zero_over_zero");
