//! Random, well-defined programs must do the same on every engine, and what Free Pascal's build of them does.
//!
//! `KPA_SEEDS=1000..21000` picks other seeds than the usual ones.

mod fun;
mod pascal;
#[path = "../support/mod.rs"]
mod support;

use std::ops::Range;
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use support::{Outcome, Scratch, first_difference};

fn seeds(usual: Range<u64>) -> Range<u64> {
    let Ok(chosen) = std::env::var("KPA_SEEDS") else { return usual };
    let (first, end) = chosen.split_once("..").expect("KPA_SEEDS is FIRST..END");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Runs each seed's program on the P-machine at `-O0`, and holds what `others` gives to that.
fn compare(usual: Range<u64>, file: &str, generate: fn(u64) -> String, others: fn(&Scratch, &str, u64) -> Vec<Run>) {
    let (seeds, left_out) = (seeds(usual), AtomicU64::new(0));
    let differences = seeds.clone().into_par_iter().filter_map(|seed| {
        let text = generate(seed);
        let scratch = Scratch::with(&[(file, &text)]);
        let reference = scratch.kpa(&["run", "--vm", "-O0", file]);
        let difference = match reference.status {
            Some(0 | 200..) => {
                let runs = others(&scratch, file, seed);
                left_out.fetch_add(runs.is_empty().into(), Ordering::Relaxed);
                runs.iter().find_map(|run| run.difference(&reference))
            }
            _ => Some(format!("it does not run: {}", reference.errors)),
        }?;
        let kept = format!("{}/{seed}-{file}", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&kept, text).unwrap();
        Some(format!("{kept}: {difference}"))
    });
    let differences: Vec<_> = differences.collect();
    assert!(differences.is_empty(), "{} programs differ:\n{}", differences.len(), differences.join("\n"));
    let (left_out, count) = (left_out.into_inner(), seeds.end - seeds.start);
    println!("{} programs agree", count - left_out);
    assert!(left_out <= count / 4, "{left_out} of {count} programs were compared with nothing");
}

struct Run {
    name: &'static str,
    outcome: Outcome,
}

impl Run {
    /// Of a run-time error only the line and the message count: the compiler's warnings come before them, and
    /// optimisation may fold the backtrace after them.
    fn difference(&self, reference: &Outcome) -> Option<String> {
        let error =
            |outcome: &Outcome| outcome.errors.lines().find(|it| it.contains("run-time error")).map(String::from);
        let ending = |outcome: &Outcome| (outcome.status, error(outcome).filter(|_| self.name != "fpc"));
        let (found, wanted) = (ending(&self.outcome), ending(reference));
        let difference = match first_difference(&reference.output, &self.outcome.output) {
            _ if found != wanted => format!("ends with {found:?}, not {wanted:?}"),
            output => output.err()?,
        };
        Some(format!("{}: {difference}", self.name))
    }
}

/// Optimised native code always, and the other two ways in turn.
fn own_engines(scratch: &Scratch, file: &str, seed: u64) -> Vec<Run> {
    let turn = [("native -O0", "-O0"), ("P-machine -O2", "--vm")][seed as usize % 2];
    [("native -O2", "-O2"), turn]
        .map(|(name, option)| Run { name, outcome: scratch.kpa(&["run", option, file]) })
        .into()
}

fn foreign_target(scratch: &Scratch, file: &str, seed: u64) -> Vec<Run> {
    let name = ["aarch64", "riscv64", "s390x"][seed as usize % 3];
    scratch.kpa(&["build", file, "--target", &format!("{name}-linux"), "-o", "foreign"]).success();
    vec![Run { name, outcome: scratch.run(Command::new(format!("qemu-{name}")).arg("foreign"), b"") }]
}

/// fpc folds more than kpa does, and refuses a program when it finds that a check must fail. On a few it fails itself.
fn free_pascal(scratch: &Scratch, file: &str, _seed: u64) -> Vec<Run> {
    let build = scratch.run(Command::new("fpc").args(["-O-", "-opeer", file]), b"");
    let refusals = ["Error: range check error while", "Error: Division by zero", "Error: Overflow"];
    let failures = ["Fatal: Internal error", "Error while linking"];
    if refusals.iter().chain(&failures).any(|it| build.text().contains(it)) {
        return Vec::new();
    }
    assert_eq!(build.status, Some(0), "{}", build.text());
    vec![Run { name: "fpc", outcome: scratch.run(&mut Command::new(scratch.path("peer")), b"") }]
}

#[test]
fn pascal_programs_agree_on_both_engines() {
    compare(0..60, "random.pas", pascal::program, own_engines);
}

#[test]
#[ignore = "needs qemu-user"]
fn pascal_programs_agree_on_foreign_targets() {
    compare(200..215, "random.pas", pascal::program, foreign_target);
}

#[test]
#[ignore = "needs fpc"]
fn pascal_programs_agree_with_free_pascal() {
    compare(230..260, "random.pas", pascal::program, free_pascal);
}

#[test]
fn fun_programs_agree_on_both_engines() {
    compare(0..30, "random.fun", fun::program, own_engines);
}
