//! Why a back end could not do what was asked.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A target or processor that does not exist, or options that do not go together.
    Options(String),
    /// The program is right, but cannot be built in this form.
    Program(String),
    /// A fault in kpa.
    Internal(String),
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Error::Options(message) | Error::Program(message) => formatter.write_str(message),
            Error::Internal(message) => write!(formatter, "internal error: {message}"),
        }
    }
}

impl std::error::Error for Error {}

impl Error {
    pub(crate) fn internal(cause: impl fmt::Display) -> Error {
        Error::Internal(cause.to_string())
    }
}
