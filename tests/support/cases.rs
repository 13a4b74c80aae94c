//! The programs in `tests/programs` and `examples`, and what each must do.
//!
//! | Beside `NAME.pas` or `NAME.fun` | Holds |
//! |---|---|
//! | `NAME.out` | the exact output |
//! | `NAME.in` | the input |
//! | `NAME.status` | the exit status, if it is not 0 |
//! | `NAME.flags` | more options for kpa |
//! | `NAME.err` | the lines on which the first compile error may be |
//! | `NAME.fault` | the lines on which the run-time error may be |
//! | `NAME.differs` | the targets on which the output differs, each with the reason |
//!
//! A source with no `.out`, `.err` or `.fault` is a unit of another case.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use super::{Outcome, Scratch, files_under, first_difference, kpa, project};

#[derive(Clone, Debug)]
pub struct Case {
    /// Such as `iso/sets`.
    pub name: String,
    pub source: PathBuf,
}

pub fn all() -> Vec<Case> {
    [under(project("tests/programs"), project("tests/programs")), under(project("examples"), project(""))].concat()
}

/// The cases in a folder, named by their paths from `root`.
fn under(folder: PathBuf, root: PathBuf) -> Vec<Case> {
    let is_source = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pas") || it == "fun");
    let cases = files_under(&folder).into_iter().filter(is_source).map(|source| Case {
        name: source.strip_prefix(&root).unwrap().with_extension("").to_string_lossy().replace('\\', "/"),
        source,
    });
    cases.filter(|case| ["out", "err", "fault"].iter().any(|extension| case.sidecar(extension).is_some())).collect()
}

impl Case {
    pub fn sidecar(&self, extension: &str) -> Option<Vec<u8>> {
        fs::read(self.source.with_extension(extension)).ok()
    }

    fn words(&self, extension: &str) -> Vec<String> {
        String::from_utf8(self.sidecar(extension).unwrap_or_default())
            .unwrap()
            .split_whitespace()
            .map(Into::into)
            .collect()
    }

    pub fn input(&self) -> Vec<u8> {
        self.sidecar("in").unwrap_or_default()
    }

    /// Whether the compiler must refuse it.
    pub fn is_rejected(&self) -> bool {
        self.sidecar("err").is_some()
    }

    /// kpa with these arguments, and then the case's own options and its source.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = kpa();
        command.args(arguments).args(self.words("flags")).arg(&self.source);
        command
    }

    pub fn judge_rejection(&self) -> Result<(), String> {
        let outcome = Scratch::new().run(&mut self.command(&["check", "--message-format", "short"]), b"");
        let first = outcome.errors.lines().find(|line| line.contains(": error: ")).unwrap_or_default();
        if outcome.status == Some(1) && self.names_a_line_of("err", first) {
            return Ok(());
        }
        Err(format!("expected the first error on a line of {:?}, but got {outcome:?}", self.words("err")))
    }

    /// Holds a run of the program to what is expected of it.
    pub fn judge(&self, outcome: &Outcome) -> Result<(), String> {
        self.judge_ending(outcome)?;
        self.sidecar("out").map_or(Ok(()), |expected| first_difference(&expected, &outcome.output))
    }

    /// The same, but for the output.
    pub fn judge_ending(&self, outcome: &Outcome) -> Result<(), String> {
        let faults = self.sidecar("fault").is_some();
        let has_right_status = match self.words("status").first() {
            Some(status) => outcome.status == status.parse().ok(),
            None if faults => outcome.status > Some(1),
            None => outcome.status == Some(0),
        };
        if !has_right_status {
            return Err(format!("the exit status is {:?}\n{}", outcome.status, outcome.errors));
        } else if faults && !self.names_a_line_of("fault", &outcome.errors) {
            return Err(format!(
                "expected an error on a line of {:?}, but got\n{}",
                self.words("fault"),
                outcome.errors
            ));
        }
        Ok(())
    }

    /// Whether the first `file:line` in `messages` has one of the lines that the sidecar lists.
    fn names_a_line_of(&self, extension: &str, messages: &str) -> bool {
        let file = format!("{}:", self.source.file_name().unwrap().display());
        let numbers =
            messages.split(&file).skip(1).filter_map(|rest| rest.split(|it: char| !it.is_ascii_digit()).next());
        numbers
            .map(str::to_owned)
            .find(|number| !number.is_empty())
            .is_some_and(|line| self.words(extension).contains(&line))
    }
}
