//! Each operation against the same thing done in Rust.

use kpa_middle::target::Architecture;

use crate::program::TestProgram;

type Test = (&'static str, fn(&mut TestProgram));

pub const TESTS: [Test; 6] = [
    ("moves_and_fills", moves_and_fills),
    ("compares_and_searches", compares_and_searches),
    ("sets", sets),
    ("vectors", vectors),
    ("arithmetic", arithmetic),
    ("tail_calls", tail_calls),
];

/// Both sides of each count at which the code changes its method.
const COUNTS: [usize; 17] = [0, 1, 2, 3, 4, 7, 8, 15, 16, 17, 31, 32, 33, 64, 65, 129, 300];

fn noise(seed: u64, count: usize) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..count).map(|_| random.u8(..)).collect()
}

/// Statements that leave the count in `n#`: as a constant, and where the compiler cannot see it.
fn count_forms(count: usize) -> [(String, String); 2] {
    [(String::new(), count.to_string()), (format!("n# = call @same({count})|"), "n#".to_owned())]
}

fn declare_same(test: &mut TestProgram) {
    test.routine("@same(i64) -> i64", "entry(a):|return a");
}

fn moves_and_fills(test: &mut TestProgram) {
    declare_same(test);
    for count in COUNTS {
        for (prelude, operand) in count_forms(count) {
            for (to, from) in [(1, 6), (6, 1)] {
                let mut bytes = noise(1, count + 8);
                let area = test.global(&bytes);
                bytes.copy_within(from..from + count, to);
                let places = format!("a# = add {area}, {to}|b# = add {area}, {from}");
                test.expect_bytes(&format!("{prelude}{places}|move a#, b#, {operand}"), &area, &bytes);
            }
            let mut bytes = noise(2, count + 2);
            let area = test.global(&bytes);
            bytes[1..=count].fill(0xa5);
            test.expect_bytes(&format!("{prelude}a# = add {area}, 1|fill a#, 421, {operand}"), &area, &bytes);
        }
    }
}

fn compares_and_searches(test: &mut TestProgram) {
    declare_same(test);
    for count in COUNTS {
        for place in [0, count / 2, count.saturating_sub(1), count] {
            let a = vec![0x7f; count + 2];
            let mut b = a.clone();
            (b[place], b[place + 1]) = (0x80, 0);
            let (first, second) = (test.global(&a), test.global(&b));
            let is_inside = place < count;
            for (prelude, operand) in count_forms(count) {
                test.expect(&format!("{prelude}r# = compare {first}, {second}, {operand}"), -i64::from(is_inside));
                test.expect(&format!("{prelude}r# = compare {second}, {first}, {operand}"), is_inside.into());
            }
            test.expect(&format!("r# = search {second}, 128, {count}"), if is_inside { place as i64 } else { -1 });
        }
    }
}

fn sets(test: &mut TestProgram) {
    type Combination = (&'static str, fn(u8, u8) -> u8);
    let combinations: [Combination; 4] = [
        ("union", |a, b| a | b),
        ("intersection", |a, b| a & b),
        ("difference", |a, b| a & !b),
        ("symmetric_difference", |a, b| a ^ b),
    ];
    for size in [1, 3, 8, 12, 21, 32] {
        let (a, b) = (noise(3, size), noise(4, size));
        let (first, second) = (test.global(&a), test.global(&b));
        for (name, combine) in combinations {
            let expected: Vec<u8> = a.iter().zip(&b).map(|(&a, &b)| combine(a, b)).collect();
            let set = test.global(&a);
            test.expect_bytes(&format!("set_{name}.{size} {set}, {set}, {second}"), &set, &expected);
            let is_subset = expected.iter().zip(&a).all(|(result, a)| result & !a == 0);
            test.expect(&format!("r# = set_subset.{size} {set}, {first}"), is_subset.into());
            test.expect(&format!("r# = set_equal.{size} {set}, {first}"), (expected == a).into());
        }
        test.expect(&format!("r# = set_equal.{size} {first}, {first}"), 1);
    }
}

/// Each lane must hold what the scalar operation gives, which in turn `arithmetic` checks.
fn vectors(test: &mut TestProgram) {
    if matches!(test.target.architecture, Architecture::Riscv64 | Architecture::PMachine) {
        return;
    }
    let (first, second) = (test.global(&noise(5, 16)), test.global(&noise(6, 16)));
    for (width, bytes) in [("i8", 1), ("u8", 1), ("i16", 2), ("u16", 2), ("i32", 4), ("u32", 4), ("i64", 8)] {
        let less = if width.starts_with('i') { "less" } else { "below" };
        let mut pairs = ["add", "subtract", "and", "xor", "multiply"]
            .map(|name| (name.to_owned(), format!("s# = {name} x#, y#")))
            .to_vec();
        pairs.truncate(if bytes == 1 { 4 } else { 5 });
        pairs.push(("minimum".to_owned(), format!("c# = test.{less} x#, y#|s# = select c#, x#, y#")));
        pairs.push((format!("test.{less}"), format!("c# = test.{less} x#, y#|s# = negate c#")));
        for (index, (name, scalar)) in pairs.into_iter().enumerate() {
            let lane = index % (16 / bytes);
            let offset = lane * bytes;
            let statements = format!(
                "a# = load.vector {first}|b# = load.vector {second}|v# = vector_{name}.{width} a#, b#
                e# = vector_extract.{lane}.{width} v#
                x# = load.{width} {first} offset {offset}|y# = load.{width} {second} offset {offset}|{scalar}
                w# = wrap.{width} s#|r# = subtract e#, w#"
            );
            test.expect(&statements, 0);
        }
    }
    let reals = "a# = vector_splat.f64 3.0|b# = vector_splat.f64 0.5|v# = vector_divide.f64 a#, b#";
    let larger = "m# = vector_test.less.f64 a#, v#|s# = vector_select.f64 m#, v#, a#";
    test.expect(&format!("{reals}|{larger}|e# = vector_extract.1.f64 s#|r# = real_to_signed e#"), 6);
    test.expect(&format!("{reals}|m# = vector_test.less.f64 v#, a#|r# = vector_any_true.f64 m#"), 0);
}

fn arithmetic(test: &mut TestProgram) {
    type Binary = (&'static str, fn(i64, i64) -> Option<i64>);
    let operations: [Binary; 14] = [
        ("multiply", |a, b| Some(a.wrapping_mul(b))),
        ("multiply_high", |a, b| Some(((i128::from(a) * i128::from(b)) >> 64) as i64)),
        ("multiply_high_unsigned", |a, b| Some(((u128::from(a as u64) * u128::from(b as u64)) >> 64) as i64)),
        ("divide", i64::checked_div),
        ("remainder", i64::checked_rem),
        ("divide_unsigned", |a, b| (a as u64).checked_div(b as u64).map(u64::cast_signed)),
        ("remainder_unsigned", |a, b| (a as u64).checked_rem(b as u64).map(u64::cast_signed)),
        ("shift_right", |a, b| Some(a.wrapping_shr(b as u32))),
        ("rotate_left", |a, b| Some(a.rotate_left(b as u32))),
        ("checked_add", i64::checked_add),
        ("checked_subtract", i64::checked_sub),
        ("checked_multiply", i64::checked_mul),
        ("checked_add_unsigned", |a, b| (a as u64).checked_add(b as u64).map(u64::cast_signed)),
        ("checked_multiply_unsigned", |a, b| (a as u64).checked_mul(b as u64).map(u64::cast_signed)),
    ];
    let values = [0, -1, 2, 3, 7, 10, -7, 1 << 32, 1_000_000_007, i64::MAX, i64::MIN];
    for (name, exact) in operations {
        test.routine(&format!("@{name}(i64, i64) -> i64"), &format!("entry(a, b):|r = {name} a, b|return r"));
        for (index, b) in values.into_iter().enumerate() {
            test.routine(&format!("@{name}_{index}(i64) -> i64"), &format!("entry(a):|r = {name} a, {b}|return r"));
            for (a, expected) in values.into_iter().filter_map(|a| Some((a, exact(a, b)?))) {
                test.expect(&format!("r# = call @{name}({a}, {b})"), expected);
                test.expect(&format!("r# = call @{name}_{index}({a})"), expected);
            }
        }
    }
}

/// Two routines, one with arguments on the stack, call each other more often than any stack could hold.
fn tail_calls(test: &mut TestProgram) {
    let types = ["i64"; 14].join(", ");
    test.routine(
        "@few(i64, i64) -> i64",
        "entry(n, sum):|branch equal n, 0 then done else more|done:|return sum
        more:|tail_call @many(n, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, sum)",
    );
    test.routine(
        &format!("@many({types}) -> i64"),
        "entry(n, b, c, d, e, f, g, h, i, j, k, l, m, sum):|rest = subtract n, 1|total = add sum, m
        tail_call indirect(i64, i64) -> i64 (@few, rest, total)",
    );
    test.expect("r# = call @few(1000000, 0)", 13_000_000);
}
