//! Works out the tables of the elementary functions in long fixed-point arithmetic, and holds the library's copy
//! to them. With `UPDATE_EXPECT=1` it writes the file instead.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

/// Bits after the point: enough for the fraction of a turn in the largest double, and a margin.
const POINT: usize = 1400;
/// Bits after the point that survive into a table of reals.
const KEPT: usize = 200;
const TURN_WORDS: usize = 20;

fn ratio(above: i64, below: i64) -> BigInt {
    (BigInt::from(above) << POINT) / below
}

fn product(a: &BigInt, b: &BigInt) -> BigInt {
    a * b / ratio(1, 1)
}

fn inverse(x: &BigInt) -> BigInt {
    (ratio(1, 1) << POINT) / x
}

/// Sums a series whose term `n`, from 1, is `next(previous term, n)`.
fn series(first: BigInt, next: impl Fn(&BigInt, i64) -> BigInt) -> BigInt {
    let (mut sum, mut term, mut n) = (BigInt::zero(), first, 1);
    while !term.is_zero() {
        sum += &term;
        term = next(&term, n);
        n += 1;
    }
    sum
}

fn exp(x: &BigInt) -> BigInt {
    series(ratio(1, 1), |term, n| product(term, x) / n)
}

fn sin(x: &BigInt) -> BigInt {
    series(x.clone(), |term, n| -product(&product(term, x), x) / (2 * n * (2 * n + 1)))
}

/// The logarithm of `p / q`, as twice the inverse hyperbolic tangent of `(p - q) / (p + q)`.
fn ln(p: i64, q: i64) -> BigInt {
    series(ratio(2 * (p - q), p + q), |term, n| term * ((p - q).pow(2) * (2 * n - 1)) / ((p + q).pow(2) * (2 * n + 1)))
}

/// The arctangent of `p / q`, by Euler's series.
fn arctan(p: i64, q: i64) -> BigInt {
    let norm = p * p + q * q;
    series(ratio(p * q, norm), |term, n| term * (2 * n * p * p) / ((2 * n + 1) * norm))
}

/// Takes the nearest multiple of `2^-bits` out of `x`, and gives it as a Pascal literal.
fn take(x: &mut BigInt, bits: usize) -> String {
    let multiple: BigInt = ((&*x >> (POINT - bits - 1)) + 1) >> 1;
    *x -= &multiple << (POINT - bits);
    format!("{:?}", multiple.to_f64().expect("every integer has a nearest real") / 2f64.powi(bits as i32))
}

fn pair(mut x: BigInt, head_bits: usize) -> String {
    format!("(Head: {}; Tail: {})", take(&mut x, head_bits), take(&mut x, KEPT))
}

fn rows(items: impl Iterator<Item = String>, per_row: usize) -> String {
    let items: Vec<String> = items.collect();
    let rows: Vec<String> = items.chunks(per_row).map(|row| format!("\n    {}", row.join(", "))).collect();
    format!("({})", rows.join(","))
}

/// Bits `64 * (index - 1)` and on after the point, as a Pascal literal.
fn word(x: &BigInt, index: usize) -> String {
    format!("${:016X}", (x >> (POINT - 64 * index)).iter_u64_digits().next().unwrap_or(0))
}

/// A table inside a function is read only by the builds that call it.
fn lookup(name: &str, meaning: &str, bounds: &str, element: &str, rows: String) -> String {
    format!(
        "
{{ {meaning} }}
function {name}(Index: Int64): {element}; inline;
const
  Table: array[{bounds}] of {element} = {rows};
begin
  Result := Table[Index];
end;
"
    )
}

fn constants(pi: &BigInt, ln_two: &BigInt) -> String {
    let mut step: BigInt = pi / 32;
    let step_parts = [36, 69, KEPT].map(|bits| take(&mut step, bits)).join(", ");
    format!(
        "{{ The tables of the elementary functions. The runtime's test math_tables works them out and writes this file. }}

type
  {{ The number Head + Tail. In a table, Head may be cut short so that sums or products with it are exact. }}
  TPair = record
    Head, Tail: Double;
  end;

const
  LnTwo: TPair = {};
  InverseLnTwo: TPair = {};
  InverseLnTen: TPair = {};

  ExpStepBits = 6;
  ExpSteps = 64;
  LnSteps = 128;
  SineStepBits = 6;
  SineSteps = 64;
  ArcTanSteps = 16;
  {{ 2 pi / SineSteps, as a sum whose first two parts have 33 bits each }}
  SineStep: array[0..2] of Double = ({step_parts});
  {{ pi / 4 * 2^64 }}
  QuarterPiBits = {};
",
        pair(ln_two.clone(), 32),
        pair(inverse(ln_two), 52),
        pair(inverse(&ln(10, 1)), 52),
        word(&(pi / 4), 1),
    )
}

fn tables() -> String {
    let (pi, ln_two) = (arctan(1, 1) * 4, ln(2, 1));
    let turns = inverse(&(&pi * 2));
    let powers = rows((0..64).map(|index| pair(exp(&(&ln_two * index / 64)), 52)), 1);
    let logarithms = rows((96..=192).map(|index| pair(ln(index, 128), 32)), 1);
    let sines = rows((0..64).map(|index| pair(sin(&(&pi * index / 32)), 26)), 1);
    let words = rows((0..TURN_WORDS).map(|index| word(&turns, index)), 5);
    let arctangents = rows((0..=16).map(|index| pair(arctan(index, 16), 52)), 1);
    let (turn_meaning, turn_bounds) =
        ("The bits of 1 / (2 pi). The first word lies before the point.", format!("0..{}", TURN_WORDS - 1));
    [
        constants(&pi, &ln_two),
        lookup("PowerOfTwoAt", "2^(Index / ExpSteps)", "0..ExpSteps - 1", "TPair", powers),
        lookup("LogarithmAt", "Ln(Index / LnSteps)", "96..192", "TPair", logarithms),
        lookup("SineAt", "Sin(Index * SineStep)", "0..SineSteps - 1", "TPair", sines),
        lookup("TurnWordAt", turn_meaning, &turn_bounds, "Int64", words),
        lookup("ArcTangentAt", "ArcTan(Index / ArcTanSteps)", "0..ArcTanSteps", "TPair", arctangents),
    ]
    .concat()
}

#[test]
fn the_library_holds_the_computed_tables() {
    expect_test::expect_file!["../library/system/math_tables.inc"].assert_eq(&tables());
}
