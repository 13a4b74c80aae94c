//! `kpa run` on the P-machine: its limits, its trace and its profile.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use kpa_pmachine::pcode::Module;
use kpa_pmachine::{Limits, LineCount, Options, Streams, Trace};

use crate::failure::{Failure, Result};
use crate::terminal::note;

/// The rows in each table of a profile.
const PROFILE_ROWS: usize = 15;

/// Each of these implies `--vm`.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "On the P-machine (each implies --vm)")]
pub struct Arguments {
    /// Stop the program after this many steps: instructions, and 64 bytes of a block operation
    #[arg(long, value_name = "COUNT")]
    max_steps: Option<u64>,
    /// The most memory for variables, stacks and heap, in bytes or with K, M or G [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,
    /// Give the program its standard streams, and no other file
    #[arg(long)]
    pub no_files: bool,
    /// Show each instruction as it runs, on standard error
    #[arg(long, value_name = "ROUTINES", num_args = 0..=1, require_equals = true, default_missing_value = "own")]
    trace: Option<Traced>,
    /// At the end, show the instruction counts of routines and lines on standard error
    #[arg(long)]
    profile: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Traced {
    /// The program's own routines
    Own,
    /// The library's too
    All,
}

impl Arguments {
    pub fn is_given(&self) -> bool {
        *self != Arguments::default()
    }
}

fn size(text: &str) -> std::result::Result<u64, &'static str> {
    let digits = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let shift = match text[digits.len()..].to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KB" | "KIB" => Some(10),
        "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let size = digits.parse::<u64>().ok().zip(shift).and_then(|(count, shift)| count.checked_mul(1 << shift));
    size.ok_or("give a whole number of bytes, or one such as 64M")
}

pub fn run(module: &Module, file: &Path, arguments: Vec<OsString>, wanted: &Arguments) -> Result<ExitCode> {
    let trace = |traced| Trace { out: Box::new(io::stderr()), includes_library: traced == Traced::All };
    let options = Options {
        arguments: [file.into()].into_iter().chain(arguments).map(OsString::into_encoded_bytes).collect(),
        streams: Streams::standard().map_err(|error| Failure::file("run", file, &error))?,
        limits: Limits {
            max_steps: wanted.max_steps,
            max_memory: wanted.max_memory.unwrap_or(Limits::default().max_memory),
            may_use_files: !wanted.no_files,
        },
        trace: wanted.trace.map(trace),
        profile: wanted.profile,
    };
    let outcome = kpa_pmachine::run(module, options).map_err(|error| Failure::Source(error.to_string()))?;
    if let Some(failure) = outcome.failure {
        note(&failure.to_string());
    }
    if wanted.profile {
        note(profile(&outcome.profile).trim_end());
    }
    Ok(ExitCode::from(outcome.status as u8))
}

fn profile(counts: &[LineCount]) -> String {
    let total: u64 = counts.iter().map(|count| count.instructions).sum();
    let routines = counts.iter().map(|count| {
        (format!("{}{}", count.routine, if count.is_library { " (library)" } else { "" }), count.instructions)
    });
    let lines = counts.iter().filter(|count| !count.is_library);
    let lines = lines.map(|count| (format!("{}:{}", count.file, count.line), count.instructions));
    format!("{total} instructions\n{}{}", ranking("routine", routines, total), ranking("line", lines, total))
}

/// The largest sums by name.
fn ranking(title: &str, counts: impl Iterator<Item = (String, u64)>, total: u64) -> String {
    let mut sums = BTreeMap::<_, u64>::new();
    counts.for_each(|(name, count)| *sums.entry(name).or_default() += count);
    let mut rows: Vec<_> = sums.into_iter().collect();
    rows.sort_by_key(|&(_, count)| Reverse(count));
    if rows.len() > PROFILE_ROWS + 1 {
        let rest = rows.split_off(PROFILE_ROWS);
        rows.push((format!("({} more)", rest.len()), rest.iter().map(|(_, count)| count).sum()));
    }
    let rows = rows
        .iter()
        .map(|(name, count)| format!("{count:>14} {:>5.1}%  {name}\n", *count as f64 * 100.0 / total as f64));
    format!("\n  instructions  share  {title}\n{}", rows.collect::<String>())
}
