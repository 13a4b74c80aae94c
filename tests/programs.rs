//! Runs each program in `programs/` natively and on the P-machine, at both levels of optimisation.

mod support;

use libtest_mimic::{Arguments, Trial};
use support::Scratch;
use support::cases::{self, Case};

const WAYS: [(&str, &[&str]); 4] = [
    ("native-O0", &["run", "-O0"]),
    ("native-O2", &["run", "-O2"]),
    ("vm-O0", &["run", "--vm", "-O0"]),
    ("vm-O2", &["run", "--vm", "-O2"]),
];

fn trials(case: Case) -> Vec<Trial> {
    if case.is_rejected() {
        return vec![Trial::test(format!("{}::check", case.name), move || Ok(case.judge_rejection()?))];
    }
    let trial = |(way, arguments): (&str, &'static [&str])| {
        let case = case.clone();
        Trial::test(format!("{}::{way}", case.name), move || {
            Ok(case.judge(&Scratch::new().run(&mut case.command(arguments), &case.input()))?)
        })
    };
    WAYS.map(trial).into()
}

fn main() {
    libtest_mimic::run(&Arguments::from_args(), cases::all().into_iter().flat_map(trials).collect()).exit()
}
