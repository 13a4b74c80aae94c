//! The ways in which a command fails, and the exit status of each.

use std::io;
use std::path::Path;

use crate::terminal::note;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The source has errors, which have been shown.
    Reported,
    /// The source cannot be made into what was asked for.
    Source(String),
    /// A wrong call, or a file that cannot be read or written.
    Call(String),
    /// A fault in kpa.
    Internal(String),
}

impl Failure {
    /// `action` is a verb, such as "read".
    pub fn file(action: &str, path: &Path, error: &io::Error) -> Failure {
        Failure::Call(format!("cannot {action} `{}`: {}", path.display(), describe(error)))
    }

    /// Tells the user, and gives the exit status.
    pub fn report(self) -> u8 {
        let (status, message) = match self {
            Failure::Reported => return 1,
            Failure::Source(message) => (1, format!("error: {message}")),
            Failure::Call(message) => (2, format!("error: {message}")),
            Failure::Internal(message) => (
                101,
                format!(
                    "internal error: {message}\nThis is a bug in kpa, not in your program. Please report it with the source."
                ),
            ),
        };
        note(&message);
        status
    }
}

/// The system's words for an error, without its number or the name of a temporary file.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

impl From<kpa_backend::Error> for Failure {
    fn from(error: kpa_backend::Error) -> Failure {
        match error {
            kpa_backend::Error::Options(message) => Failure::Call(message),
            kpa_backend::Error::Program(message) => Failure::Source(message),
            kpa_backend::Error::Internal(message) => Failure::Internal(message),
        }
    }
}
