//! The command line and the driver: the only code that knows files, the terminal and exit codes.

mod allocator;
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

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

fn main() -> ExitCode {
    crash::guard(|| commands::dispatch(std::env::args_os().collect())).unwrap_or_else(|failure| failure.report().into())
}
