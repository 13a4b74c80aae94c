//! The command line and the driver: the only code that knows files, the terminal and exit codes.

mod cli;
mod commands;
mod crash;
mod failure;
mod loader;
mod output;
mod pipeline;
mod terminal;
mod views;

use std::process::ExitCode;

fn main() -> ExitCode {
    crash::guard(|| commands::dispatch(std::env::args_os().collect())).unwrap_or_else(failure::Failure::report)
}
