//! The user's routines of a P-code module in two other classic stack codes, for reading and for their own tools.

mod em;
mod ucode;

use kpa_pmachine::pcode::{Line, Routine};
use rustc_hash::FxHashSet;

pub use em::em;
pub use ucode::ucode;

use crate::Error;

/// The error for something at a line of a routine that a code has no way to say.
fn beyond(code: &str, routine: &Routine, line: Option<Line>, thing: &str) -> Error {
    let place = line.map(|line| format!("{}:{}: ", routine.sources[line.source as usize].file, line.number));
    Error::Program(format!("{}{code} cannot express {thing}", place.unwrap_or_default()))
}

/// Distinct identifiers of at most `length` characters, as near to the names as can be.
fn identifiers<'a>(names: impl Iterator<Item = &'a str>, reserved: &[&str], length: usize) -> Vec<String> {
    let mut taken: FxHashSet<String> = reserved.iter().map(|&name| name.to_owned()).collect();
    let identifier = |name: &str| {
        let mut stem = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        if !stem.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            stem.insert(0, 'x');
        }
        let suffixes = [String::new()].into_iter().chain((2..).map(|number: usize| number.to_string()));
        let mut candidates = suffixes.map(|suffix| format!("{stem:.room$}{suffix}", room = length - suffix.len()));
        candidates.find(|candidate| taken.insert(candidate.clone())).expect("there are more numbers than names")
    };
    names.map(identifier).collect()
}
