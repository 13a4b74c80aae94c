//! Measures one run of a program.
//!
//! The system charges a child with the memory that its parent had when it was started. So the program is started by
//! a fresh kpa that has compiled nothing: the hidden command `kpa measure`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::failure::{Failure, Result};

pub struct Run {
    pub time: Duration,
    /// In bytes, where the system tells.
    pub peak_memory: Option<u64>,
    /// A signal counts as 255.
    pub status: u8,
}

/// The measurer does without, or the few that it touches would be most of a small program's peak.
#[derive(Clone, Copy, PartialEq)]
enum HugePages {
    Allowed,
    Forbidden,
}

/// Gives the run's standard output too.
pub fn launch(command: &[&Path], input: &Path) -> io::Result<(Run, Vec<u8>)> {
    let mut measurer = Command::new(std::env::current_exe()?);
    system::prepare(measurer.arg("measure").args(command).stdin(File::open(input)?), HugePages::Forbidden);
    let output = measurer.output()?;
    let report = || io::Error::other(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("error: "));
    let (time, peak_memory, status) = serde_json::from_slice(&output.stderr).map_err(|_| report())?;
    Ok((Run { time, peak_memory, status }, output.stdout))
}

/// Runs the command, and writes its measures to standard error.
pub fn run(command: &[PathBuf]) -> Result {
    let mut child = Command::new(&command[0]);
    system::prepare(child.args(&command[1..]).stderr(Stdio::null()), HugePages::Allowed);
    let started = Instant::now();
    let status = child.status().map_err(|error| Failure::file("start", &command[0], &error))?;
    let measures =
        (started.elapsed(), system::peak_memory_of_children(), status.code().map_or(u8::MAX, |code| code as u8));
    eprint!("{}", serde_json::json!(measures));
    Ok(())
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod system {
    use std::mem::MaybeUninit;
    use std::os::unix::process::CommandExt;
    use std::process::Command;

    use super::HugePages;

    /// Any hook makes Rust fork. Otherwise the child would start in this process's memory, and be charged with it.
    pub fn prepare(command: &mut Command, huge_pages: HugePages) {
        #[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
        let is_forbidden = huge_pages == HugePages::Forbidden;
        let hook = move || {
            #[cfg(target_os = "linux")]
            rustix::thread::disable_transparent_huge_pages(is_forbidden).ok();
            Ok(())
        };
        // SAFETY: the hook makes at most one system call, and touches no memory.
        unsafe { command.pre_exec(hook) };
    }

    pub fn peak_memory_of_children() -> Option<u64> {
        let mut usage = MaybeUninit::uninit();
        // SAFETY: `getrusage` has filled in the usage if it gives 0.
        let usage =
            unsafe { (libc::getrusage(libc::RUSAGE_CHILDREN, usage.as_mut_ptr()) == 0).then(|| usage.assume_init()) }?;
        Some(usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 })
    }
}

#[cfg(not(unix))]
mod system {
    pub fn prepare(_: &mut std::process::Command, _: super::HugePages) {}

    pub fn peak_memory_of_children() -> Option<u64> {
        None
    }
}
