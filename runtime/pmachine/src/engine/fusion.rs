//! Forms: the steps as values.

use super::dispatch::{Handler, Step, handler};

/// A step with all its choices made.
#[derive(Clone, Copy)]
pub struct Form {
    pub handler: Handler,
}

pub fn form<S: Step>() -> Form {
    Form { handler: handler::<S> }
}
