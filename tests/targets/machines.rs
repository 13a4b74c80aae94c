//! Runs each program in `programs/` under qemu and Wine.
//!
//! A line of `NAME.differs` starts with a target and says how the program sees its byte order or line ends.
//! There only the way in which the program ends is checked.

use std::path::Path;
use std::process::Command;
use std::sync::Once;

use libtest_mimic::Trial;

use crate::support::Scratch;
use crate::support::cases::{self, Case};
use crate::trial;

#[derive(Clone, Copy)]
pub struct Machine {
    pub target: &'static str,
    pub launcher: &'static str,
}

pub const HOST: Machine = Machine { target: "x86_64-linux", launcher: "env" };
pub const WINDOWS: Machine = Machine { target: "x86_64-windows", launcher: "wine" };
pub const FOREIGN: [Machine; 4] = [
    Machine { target: "aarch64-linux", launcher: "qemu-aarch64" },
    Machine { target: "riscv64-linux", launcher: "qemu-riscv64" },
    Machine { target: "s390x-linux", launcher: "qemu-s390x" },
    WINDOWS,
];

impl Machine {
    /// The arguments with which kpa builds what `command` runs.
    pub fn build_arguments(self) -> [&'static str; 5] {
        ["build", "--target", self.target, "-o", "program.exe"]
    }

    pub fn command(self) -> Command {
        let mut command = if self.target == WINDOWS.target { wine() } else { Command::new(self.launcher) };
        command.arg("./program.exe");
        command
    }
}

fn wine() -> Command {
    static BOOT: Once = Once::new();
    let command = || {
        let mut command = Command::new("wine");
        command.env("WINEPREFIX", Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine"));
        command.envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml="), ("LC_ALL", "C.UTF-8")]);
        command
    };
    BOOT.call_once(|| drop(Scratch::new().run(command().arg("wineboot"), b"").success()));
    command()
}

fn without_carriage_returns(bytes: &[u8]) -> Vec<u8> {
    let is_kept = |&(index, _): &(usize, &u8)| !bytes[index..].starts_with(b"\r\n");
    bytes.iter().enumerate().filter(is_kept).map(|(_, &byte)| byte).collect()
}

fn run(case: &Case, machine: Machine) {
    let scratch = Scratch::new();
    scratch.run(&mut case.command(&machine.build_arguments()), b"").success();
    let mut outcome = scratch.run(&mut machine.command(), &case.input());
    if machine.target == WINDOWS.target {
        outcome.output = without_carriage_returns(&outcome.output);
    }
    let differences = String::from_utf8(case.sidecar("differs").unwrap_or_default()).unwrap();
    let may_differ = differences.lines().any(|line| line.starts_with(machine.target));
    if let Err(why) = if may_differ { case.judge_ending(&outcome) } else { case.judge(&outcome) } {
        panic!("{why}");
    }
}

pub fn trials() -> Vec<Trial> {
    let cases: Vec<_> = cases::all().into_iter().filter(|case| !case.is_rejected()).collect();
    let pairs = FOREIGN.into_iter().flat_map(|machine| cases.iter().map(move |case| (case.clone(), machine)));
    let trials = pairs.map(|(case, machine)| {
        trial(format!("{}::{}", case.name, machine.target), &[machine.launcher], move || run(&case, machine))
    });
    trials.collect()
}
