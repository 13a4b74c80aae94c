//! The user's routines of a P-code module in two other classic stack codes, for reading and for their own tools.

mod em;
mod ucode;

use kpa_pmachine::pcode::{Line, Routine};
use rustc_hash::FxHashSet;

pub use em::em;
pub use ucode::ucode;

use crate::Error;

/// A file and a line in it.
type Place<'a> = Option<(&'a str, u32)>;

/// Each line of text with the place in the source that it comes from.
pub type ClassicCode<'a> = Vec<(String, Place<'a>)>;

fn place(routine: &Routine, line: Option<Line>) -> Place<'_> {
    line.map(|line| (routine.sources[line.source as usize].file.as_str(), line.number))
}

/// The error for something that a code has no way to say.
fn beyond(code: &str, place: Place, thing: &str) -> Error {
    let place = place.map(|(file, line)| format!("{file}:{line}: "));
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
