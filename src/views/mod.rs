//! Views of the data that the stages really use, for `show`, `explore`, `regex` and `grammar`.
//!
//! A view is a list of lines that know where in the source they come from, or a graph of such lines.

pub mod code;
pub mod graph;
mod outline;
pub mod source;
pub mod table;

use std::rc::Rc;

pub use outline::Node;

/// A line of a source file, which is named without its folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: Rc<str>,
    pub line: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub text: String,
    pub place: Option<Place>,
}

impl Line {
    pub fn plain(text: impl Into<String>) -> Line {
        Line { text: text.into(), place: None }
    }
}

/// The lines as text for a terminal, which the source's own control characters must not drive.
pub fn text(lines: &[Line]) -> String {
    lines.iter().map(|line| line.text.replace(char::is_control, " ") + "\n").collect()
}

/// Which routines a view shows.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    Users,
    All,
    Named(&'a str),
}

impl Choice<'_> {
    /// A method answers to its own name as well as to `Class.Name`.
    pub fn includes(self, name: &str, is_library: bool) -> bool {
        match self {
            Choice::Users => !is_library,
            Choice::All => true,
            Choice::Named(wanted) => {
                name.eq_ignore_ascii_case(wanted)
                    || !is_library && name.rsplit('.').take(1).any(|it| it.eq_ignore_ascii_case(wanted))
            }
        }
    }
}
