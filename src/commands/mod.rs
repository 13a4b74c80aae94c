//! The commands. Each has a file with its arguments and a function `run`.

mod bench;
mod build;
mod check;
mod depfile;
mod explore;
mod fpc;
mod grammar;
mod machine;
mod regex;
mod run;
mod show;
mod targets;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::failure::{Failure, Result};
use crate::terminal::print;

/// A Pascal compiler in one binary: native executables for every target, and a P-code machine
#[derive(Parser)]
#[command(name = "kpa", version)]
enum Command {
    /// Compile a program and run it
    Run(run::Arguments),
    /// Compile a program to an executable, an object file or P-code
    Build(build::Arguments),
    /// Report errors and warnings, and build nothing
    Check(check::Arguments),
    /// Time a program natively and on the P-machine, and check that the outputs agree
    Bench(bench::Arguments),
    /// Run one command for `kpa bench`
    #[command(hide = true)]
    Measure {
        #[arg(required = true)]
        command: Vec<PathBuf>,
    },
    /// List the targets
    Targets,
    /// Print what one stage of the compiler makes of a program
    Show(show::Arguments),
    /// Write a web page with all the stages side by side
    Explore(explore::Arguments),
    /// Turn a regular expression into an NFA, a DFA and a minimal DFA, step by step
    Regex(regex::Arguments),
    /// Analyse and rewrite a context-free grammar, or parse a sentence with it
    Grammar(grammar::Arguments),
    /// Compile with Free Pascal's options and defaults (`kpa fpc -h` lists them)
    Fpc {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Print the script that completes kpa's commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

/// `arguments` start with the name under which kpa was called.
pub fn dispatch(arguments: Vec<OsString>) -> Result<ExitCode> {
    // Free Pascal's options follow rules of their own, so clap never sees them.
    let command = match &arguments[..] {
        [name, rest @ ..] if Path::new(name).file_stem().is_some_and(|it| it == "fpc") => {
            Command::Fpc { arguments: rest.into() }
        }
        [_, name, rest @ ..] if name == "fpc" => Command::Fpc { arguments: rest.into() },
        _ => Command::parse_from(arguments),
    };
    match command {
        Command::Run(arguments) => return run::run(arguments),
        Command::Build(arguments) => build::run(&arguments),
        Command::Check(arguments) => return check::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Measure { command } => bench::measure::run(&command),
        Command::Show(arguments) => show::run(&arguments),
        Command::Explore(arguments) => explore::run(&arguments),
        Command::Regex(arguments) => regex::run(&arguments),
        Command::Grammar(arguments) => grammar::run(&arguments),
        Command::Targets => targets::run(),
        Command::Fpc { arguments } => fpc::run(arguments),
        Command::Completions { shell } => completions(shell),
        Command::Man => manual_page(),
    }
    .map(|()| ExitCode::SUCCESS)
}

fn completions(shell: clap_complete::Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "kpa", &mut script);
    print(script)
}

/// One page for kpa and all its commands.
fn manual_page() -> Result {
    let render = || -> std::io::Result<Vec<u8>> {
        let (mut page, mut command) = (Vec::new(), Command::command().disable_help_subcommand(true));
        command.build();
        let whole = clap_mangen::Man::new(command.clone());
        whole.render_title(&mut page)?;
        whole.render_name_section(&mut page)?;
        whole.render_synopsis_section(&mut page)?;
        for subcommand in command.get_subcommands().filter(|subcommand| !subcommand.is_hide_set()) {
            let (part, mut text) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
            part.render_description_section(&mut text)?;
            part.render_synopsis_section(&mut text)?;
            part.render_options_section(&mut text)?;
            page.extend(format!(".SH \"KPA {}\"\n", subcommand.get_name().to_uppercase()).bytes());
            page.extend(String::from_utf8_lossy(&text).replace("\n.SH ", "\n.SS ").bytes());
        }
        Ok(page)
    };
    print(render().map_err(|error| Failure::Internal(error.to_string()))?)
}
