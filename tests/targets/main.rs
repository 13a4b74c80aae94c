//! The seven targets: every program on each machine that can be emulated, and what other tools make of kpa's files.
//! A test whose tools are not installed is ignored; `.ci/run` runs the ignored ones too.

#[path = "../support/mod.rs"]
mod support;

mod debugging;
mod linking;
mod machines;
mod macos;
mod processes;
mod reproducible;

use libtest_mimic::{Arguments, Trial};
use support::is_installed;

/// The tools are those of an x86-64 Linux host.
fn trial(name: impl Into<String>, tools: &[&str], test: impl FnOnce() + Send + 'static) -> Trial {
    let can_run = cfg!(all(target_os = "linux", target_arch = "x86_64")) && tools.iter().all(|tool| is_installed(tool));
    let test = || {
        test();
        Ok(())
    };
    Trial::test(name, test).with_ignored_flag(!can_run)
}

fn main() {
    let groups =
        [debugging::trials, linking::trials, macos::trials, processes::trials, reproducible::trials, machines::trials];
    libtest_mimic::run(&Arguments::from_args(), groups.iter().flat_map(|trials| trials()).collect()).exit()
}
