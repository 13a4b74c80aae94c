//! Standard output, and the diagnostics on standard error.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use kpa_frontend::diagnostics::{Diagnostics, Format, Severity, render};
use kpa_frontend::source::SourceMap;

use crate::failure::{Failure, Result, describe};

/// More diagnostics than this help nobody, and take long to draw.
const SHOWN_LIMIT: usize = 100;

/// Writes a command's result.
pub fn print(text: impl AsRef<[u8]>) -> Result {
    let mut output = io::stdout().lock();
    let written = output.write_all(text.as_ref()).and_then(|()| output.flush());
    written.map_err(|error| Failure::Call(format!("cannot write to standard output: {}", describe(&error))))
}

/// Writes a line to standard error. If that is gone, the exit status is all that is left to tell.
pub fn note(text: &str) {
    _ = writeln!(io::stderr(), "{}", printable(text));
}

/// Lines that may quote the user's files, whose control characters must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !"\n\t".contains(it), "\u{fffd}")
}

pub fn human_format() -> Format {
    Format::Human { colour: anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never }
}

/// What becomes of warnings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Warnings {
    Hidden,
    Shown,
    Fatal,
}

/// Shows diagnostics, each once, however many targets or files of a command meet it.
pub struct Reporter {
    format: Format,
    warnings: Warnings,
    state: Mutex<(Box<dyn Write + Send>, HashSet<String>)>,
}

impl Reporter {
    pub fn new(format: Format, warnings: Warnings, destination: impl Write + Send + 'static) -> Reporter {
        Reporter { format, warnings, state: Mutex::new((Box::new(destination), HashSet::new())) }
    }

    pub fn to_terminal(format: Format) -> Reporter {
        Reporter::new(format, Warnings::Shown, anstream::stderr())
    }

    /// Fails if any of the diagnostics is an error. Errors come first, so that no limit hides them.
    pub fn report(&self, diagnostics: &Diagnostics, sources: &SourceMap) -> Result {
        let (errors, mut others): (Vec<_>, Vec<_>) =
            diagnostics.all().iter().partition(|it| it.severity == Severity::Error);
        if self.warnings == Warnings::Hidden {
            others.clear();
        }
        let (destination, shown) = &mut *self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let ending = if matches!(self.format, Format::Human { .. }) { "\n\n" } else { "\n" };
        for diagnostic in errors.iter().chain(&others).take(SHOWN_LIMIT) {
            let text = render(diagnostic, sources, self.format) + ending;
            if !shown.contains(&text) {
                // The exit status still tells of errors that could not be written.
                _ = destination.write_all(text.as_bytes());
                shown.insert(text);
            }
        }
        let is_stopped = !errors.is_empty() || self.warnings == Warnings::Fatal && !others.is_empty();
        if is_stopped { Err(Failure::Reported) } else { Ok(()) }
    }
}
