//! Errors and warnings: one type for every stage, language and output format.
//!
//! A message starts in lower case, has no full stop, and quotes source text in `backticks`.

mod render;
mod suggest;

pub use render::{Format, render};
pub use suggest::did_you_mean;

use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A remark on another place in the source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// An edit that mends the fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Span,
    pub labels: Vec<Label>,
    pub hint: Option<String>,
    pub fix: Option<Fix>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity, message: message.into(), span, labels: Vec::new(), hint: None, fix: None }
    }

    pub fn label(&mut self, span: Span, message: impl Into<String>) -> &mut Self {
        self.labels.push(Label { span, message: message.into() });
        self
    }

    pub fn hint(&mut self, hint: impl Into<String>) -> &mut Self {
        self.hint = Some(hint.into());
        self
    }

    pub fn fix(&mut self, span: Span, replacement: impl Into<String>) -> &mut Self {
        self.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    /// Offers `spelling`, if there is one, in place of the text that the diagnostic points at.
    pub fn suggest(&mut self, spelling: Option<impl AsRef<str>>) -> &mut Self {
        let Some(spelling) = spelling else { return self };
        let span = self.span;
        self.hint(format!("did you mean `{}`?", spelling.as_ref())).fix(span, spelling.as_ref())
    }
}

/// The diagnostics of a compilation, in the order in which they were found.
///
/// Each method that adds one returns it, so that it can be added to: `diagnostics.error(span, "...").hint("...")`.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    all: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.all.push_mut(diagnostic)
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, span, message))
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Warning, span, message))
    }

    pub fn error_count(&self) -> usize {
        self.errors
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Looking for a near name takes time in proportion to all the names, so only the first errors get one.
    pub fn wants_spelling_hints(&self) -> bool {
        self.errors < 100
    }

    pub fn all(&self) -> &[Diagnostic] {
        &self.all
    }

    /// Forgets all but the first `length` diagnostics, after an attempt that is given up.
    pub fn truncate(&mut self, length: usize) {
        self.errors -= self.all.drain(length..).filter(|it| it.severity == Severity::Error).count();
    }
}
