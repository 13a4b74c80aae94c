//! `kpa check`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::cli::Common;
use crate::failure::Result;
use crate::pipeline::{Job, Settings, default_target};
use crate::terminal::Reporter;

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs, units or P-code
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// A file that has errors, or cannot be read, does not keep the next from being checked.
pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (reporter, mut worst) = (arguments.common.reporter(), 0);
    for file in &arguments.files {
        if let Err(failure) = check(file, arguments.common.settings(file)?, &reporter) {
            worst = worst.max(failure.report());
        }
    }
    Ok(worst.into())
}

fn check(file: &Path, settings: Settings, reporter: &Reporter) -> Result {
    let job = Job::open(file, settings, reporter)?;
    if job.is_pcode() {
        job.pcode().map(drop)
    } else if job.is_fun() {
        job.check_fun().map(drop)
    } else {
        job.check(default_target()).map(drop)
    }
}
