//! `kpa run`

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use kpa_backend::native;

use super::machine;
use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::pipeline::Job;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program: source, or a .pcode file
    file: PathBuf,
    /// Run on the P-machine, not natively
    #[arg(long)]
    vm: bool,
    /// The program's own arguments; put `--` before any that start with `-`
    #[arg(value_name = "ARGS")]
    arguments: Vec<OsString>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    machine: machine::Arguments,
}

pub fn run(Arguments { file, vm, arguments, common, machine }: Arguments) -> Result<ExitCode> {
    let reporter = common.reporter();
    let mut settings = common.settings(&file)?;
    settings.paths.is_confined = machine.no_files;
    let job = Job::open(&file, settings, &reporter)?;
    let full_path = std::path::absolute(&file).map_err(|error| Failure::file("run", &file, &error))?;
    let Some(host) = native::host_target().filter(|_| !(vm || job.is_pcode() || machine.is_given())) else {
        return machine::run(&job.pcode()?, &full_path, arguments, &machine);
    };
    let executable = job.native(host.target, native::Emit::Executable)?;
    run_natively(&executable, &full_path, arguments).map_err(|error| Failure::file("run", &file, &error))
}

/// The program takes over this process, so signals reach it directly, and no file is left behind however it ends.
#[cfg(target_os = "linux")]
fn run_natively(executable: &[u8], file: &Path, arguments: Vec<OsString>) -> io::Result<ExitCode> {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;

    let mut image = std::fs::File::from(rustix::fs::memfd_create("kpa-run", rustix::fs::MemfdFlags::CLOEXEC)?);
    image.write_all(executable)?;
    Err(Command::new(format!("/proc/self/fd/{}", image.as_raw_fd())).arg0(file).args(arguments).exec())
}

#[cfg(not(target_os = "linux"))]
fn run_natively(executable: &[u8], file: &Path, arguments: Vec<OsString>) -> io::Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join(crate::output::named_after(file, std::env::consts::EXE_SUFFIX));
    std::fs::write(&path, executable)?;
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    let status = Command::new(path).args(arguments).status()?;
    // Windows has wider statuses, and cutting one to eight bits could turn a failure into 0.
    Ok(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(u8::MAX).into())
}
