//! The register form must do what the stack code says, and no handler may grow the host's stack.

use fastrand::Rng;
use kpa_pmachine::pcode::{Field, Opcode, Width};

use crate::run;

type Operator = (&'static str, fn(i64, i64) -> i64);

const OPERATORS: [Operator; 9] = [
    ("adi", i64::wrapping_add),
    ("adi", i64::wrapping_add),
    ("sbi", i64::wrapping_sub),
    ("mpi", i64::wrapping_mul),
    ("shl", |a, b| a.wrapping_shl(b as u32)),
    ("xor", |a, b| a ^ b),
    ("lesi", |a, b| (a < b).into()),
    ("gequ", |a, b| (a as u64 >= b as u64).into()),
    ("cup mix", |a, b| a.wrapping_mul(3).wrapping_sub(b)),
];

/// Writes random stack code, and does on the side what it says.
#[derive(Default)]
struct Model {
    code: String,
    output: String,
    stack: Vec<i64>,
    temporaries: [i64; 3],
}

impl Model {
    fn push(&mut self, code: String, value: i64) {
        self.code += &code;
        self.stack.push(value);
    }

    fn print(&mut self, value: i64) {
        self.code += "csp wri|";
        self.output += &value.to_string();
    }

    fn step(&mut self, random: &mut Rng) {
        let (temporary, depth) = (random.usize(..3), self.stack.len());
        let mut pop = || self.stack.pop().unwrap();
        match random.u8(..12) {
            0..4 if depth > 1 => {
                let ((code, apply), b, a) = (random.choice(OPERATORS).unwrap(), pop(), pop());
                self.push(format!("{code}|"), apply(a, b));
            }
            4 | 5 if depth > 0 => {
                self.temporaries[temporary] = pop();
                self.code += &format!("str {temporary}|");
            }
            6 if depth > 0 => {
                let value = pop();
                self.print(value);
            }
            7 if depth > 0 => {
                let value = pop();
                self.push("ngi|".to_owned(), value.wrapping_neg());
            }
            8 | 9 => {
                let value = random.choice([0, 1, -1, 3, 8, 1 << 31, i64::MIN, 0x1234_5678_9abc]).unwrap();
                self.push(format!("ldc {value}|"), value);
            }
            _ => self.push(format!("lod {temporary}|"), self.temporaries[temporary]),
        }
    }
}

#[test]
fn random_stack_code_does_what_it_says() {
    let mix = "routine mix parameters 2 results 1|lod 0|ldc 3|mpi|lod 1|sbi|retf";
    for seed in 0..500 {
        let (mut random, mut model) = (Rng::with_seed(seed), Model::default());
        (0..150).for_each(|_| model.step(&mut random));
        while let Some(value) = model.stack.pop() {
            model.print(value);
        }
        assert_eq!(run(&format!("{mix}|routine main|{}retp", model.code)), model.output, "seed {seed}");
    }
}

#[test]
fn division_by_a_constant_is_exact() {
    let mut random = Rng::with_seed(1);
    let (mut code, mut expected) = (String::new(), String::new());
    let divisors = [-1, 1, 2, 3, 7, 10, 1 << 30, (1 << 31) - 1, 1 << 31].into_iter();
    for divisor in divisors.chain((2..32).map(|bits| Rng::with_seed(bits).i64(2..1 << bits))) {
        for a in [0, -1, divisor - 1, -divisor, i64::MIN, i64::MAX, i64::MAX / divisor * divisor - 1, random.i64(..)] {
            code += &format!("ldc {a}|ldc {divisor}|dvi|csp wri|ldc {a}|ldc {divisor}|rmi|csp wri|");
            expected += &format!("{}{}", a.wrapping_div(divisor), a.wrapping_rem(divisor));
        }
    }
    assert_eq!(run(&format!("routine main|{code}retp")), expected);
}

/// An instruction with operands that cannot make it fail, from slots or as constants, and its result dropped.
fn harmless(opcode: Opcode, from_slots: bool) -> Option<String> {
    let description = opcode.description();
    let is_on_bytes = (Opcode::Move..=Opcode::Subset).contains(&opcode);
    let operands = description.pops.iter().map(|&name| {
        let is_address = name == "address" || is_on_bytes && !matches!(name, "byte" | "count");
        [["ldc 16|", "lod 1|"], ["lao area|", "lod 2|"]][usize::from(is_address)][usize::from(from_slots)]
    });
    let fields = description.fields.iter().map(|field| match field {
        Field::Width => Some(Width::I32.name()),
        Field::Offset | Field::SetSize | Field::Fault => Some("9"),
        Field::Relation => Some("equi"),
        _ => None,
    });
    let (operands, fields) = (operands.collect::<String>(), fields.collect::<Option<Vec<_>>>()?.join(" "));
    let code = format!("{operands}{} {fields}|{}", description.mnemonic, "dmp|".repeat(description.pushes));
    (!opcode.transfers_control()).then_some(code)
}

#[test]
fn every_instruction_runs_in_constant_space() {
    let body: String =
        Opcode::ALL.iter().flat_map(|&opcode| [false, true].map(|form| harmless(opcode, form))).flatten().collect();
    let text = format!(
        "global area 64|routine leaf results 1 frame 8|ldc 1|retf|routine hop results 1|lpa leaf|tip 0
        routine main|ldc 50000|str 0|ldc 16|str 1|lao area|str 2
        again:|{body}lod 0|cup hop|sbi|str 0|lod 0|tjp again|lod 0|csp wri|retp"
    );
    let small_stack = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(small_stack.spawn(move || run(&text)).unwrap().join().unwrap(), "0");
}
