//! Snapshots of what users read. Each file in `diagnostics/` is a list of entries:
//!
//! ```text
//! === what it shows [--OPTION...]
//! the source
//! ---
//! what `kpa check` says
//! ```

mod support;

use std::fs;
use std::path::Path;

use libtest_mimic::{Arguments, Trial};
use support::{Scratch, check_snapshot, files_under, project};

/// The entry with what kpa says now.
fn refreshed(entry: &str, file: &str) -> String {
    let (title, rest) = entry.split_once('\n').unwrap();
    let source = rest.split("\n---\n").next().unwrap().trim_end();
    let options = title.split(' ').filter(|word| word.starts_with("--"));
    let arguments: Vec<&str> = ["check", file].into_iter().chain(options).collect();
    let messages = Scratch::with(&[(file, &format!("{source}\n"))]).kpa(&arguments).errors;
    assert!(!messages.is_empty(), "kpa has nothing to say of `{title}`");
    format!("=== {title}\n{source}\n---\n{}\n", messages.trim_end())
}

fn check(path: &Path) -> Result<(), String> {
    let file = if path.file_stem().is_some_and(|stem| stem == "fun") { "test.fun" } else { "test.pas" };
    let text = format!("\n{}", fs::read_to_string(path).unwrap());
    let entries: Vec<String> = text.split("\n=== ").skip(1).map(|entry| refreshed(entry, file)).collect();
    check_snapshot(path, &entries.join("\n"))
}

fn main() {
    let trials = files_under(&project("tests/diagnostics"))
        .into_iter()
        .map(|path| Trial::test(path.file_stem().unwrap().to_string_lossy().into_owned(), move || Ok(check(&path)?)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit()
}
