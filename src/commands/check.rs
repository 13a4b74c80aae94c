//! `kpa check`

use std::path::{Path, PathBuf};

use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::pipeline::{Job, default_target};
use crate::terminal::Reporter;

#[derive(clap::Args)]
pub struct Arguments {
    /// Programs or units
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

/// Errors in one file do not keep the next from being checked.
pub fn run(arguments: &Arguments) -> Result {
    let (reporter, mut outcome) = (arguments.common.reporter(), Ok(()));
    for file in &arguments.files {
        match check(file, &arguments.common, &reporter) {
            Err(Failure::Reported) => outcome = Err(Failure::Reported),
            other => other?,
        }
    }
    outcome
}

fn check(file: &Path, common: &Common, reporter: &Reporter) -> Result {
    let job = Job::open(file, common.settings(file)?, reporter)?;
    if job.is_fun() { job.check_fun().map(drop) } else { job.check(default_target()).map(drop) }
}
