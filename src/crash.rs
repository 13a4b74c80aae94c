//! Gives a command the stack that the stages need, and turns a panic into an internal error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, PanicHookInfo};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::failure::{Failure, Result, describe};

/// Enough for every stage to recurse over the deepest tree that a parser lets through. Only what is used takes memory.
const STACK_SIZE: usize = if cfg!(debug_assertions) { 1 << 30 } else { 256 << 20 };

/// Where the first panic was. A stage may catch it and panic again, to say what it was working on.
static ORIGIN: Mutex<Option<String>> = Mutex::new(None);

pub fn guard<T: Send + 'static>(command: fn() -> Result<T>) -> Result<T> {
    panic::set_hook(Box::new(note_origin));
    let with_workers = move || {
        // This thread joins the pool, so its parallel work goes there. A global pool would wait for its threads to start.
        let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_SIZE).use_current_thread().build();
        std::mem::forget(pool.map_err(|error| Failure::Call(format!("cannot start the compiler's threads: {error}")))?);
        command()
    };
    let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn(with_workers);
    let thread =
        thread.map_err(|error| Failure::Call(format!("cannot make the compiler's stack: {}", describe(&error))))?;
    thread.join().unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let origin = ORIGIN.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or_default();
        Err(Failure::Internal(format!("{}{origin}", message.unwrap_or("a panic"))))
    })
}

fn note_origin(panic: &PanicHookInfo) {
    let place = panic.location().map(|place| format!(" (at {place})")).unwrap_or_default();
    let trace = Backtrace::capture();
    let origin = if trace.status() == BacktraceStatus::Captured { format!("{place}\n{trace}") } else { place };
    ORIGIN.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(origin);
}
