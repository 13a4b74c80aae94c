//! The host's system as a program sees it: streams, files, arguments and clocks.

mod files;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub mod host;

use std::io::{self, IsTerminal, Read, Write};
use std::time::{Instant, SystemTime};

pub use files::{Denied, OsResult};

/// A program's standard streams. It does its own buffering.
pub struct Streams<'a> {
    input: Box<dyn Read + 'a>,
    output: Box<dyn Write + 'a>,
    error: Box<dyn Write + 'a>,
    /// Whether they are those of this process, and so perhaps a terminal.
    are_standard: bool,
}

impl<'a> Streams<'a> {
    pub fn new(input: impl Read + 'a, output: impl Write + 'a, error: impl Write + 'a) -> Streams<'a> {
        Streams { input: Box::new(input), output: Box::new(output), error: Box::new(error), are_standard: false }
    }

    /// Those of this process, without Rust's buffers.
    pub fn standard() -> io::Result<Streams<'a>> {
        let streams = Streams::new(host::raw(io::stdin())?, host::raw(io::stdout())?, io::stderr());
        Ok(Streams { are_standard: true, ..streams })
    }
}

pub struct System<'a> {
    streams: Streams<'a>,
    arguments: Vec<Vec<u8>>,
    may_use_files: bool,
    /// What the handles after those of the standard streams stand for.
    opened: Vec<Option<files::Opened>>,
    started: Instant,
    raw_terminal: Option<host::RawTerminal>,
}

impl<'a> System<'a> {
    pub fn new(streams: Streams<'a>, arguments: Vec<Vec<u8>>, may_use_files: bool) -> System<'a> {
        System { streams, arguments, may_use_files, opened: Vec::new(), started: Instant::now(), raw_terminal: None }
    }

    pub fn read_byte(&mut self) -> Option<u8> {
        let mut byte = [0];
        self.streams.input.read_exact(&mut byte).ok().map(|()| byte[0])
    }

    /// Skips white space, and takes the byte after the number too.
    pub fn read_integer(&mut self) -> i64 {
        let bytes = std::iter::from_fn(|| self.read_byte()).skip_while(u8::is_ascii_whitespace);
        let word: Vec<u8> = bytes.take_while(|byte| !byte.is_ascii_whitespace()).take(64).collect();
        String::from_utf8_lossy(&word).parse().unwrap_or(0)
    }

    pub fn argument(&self, index: i64) -> Option<&[u8]> {
        self.arguments.get(usize::try_from(index).ok()?).map(Vec::as_slice)
    }

    /// As `NAME=VALUE`.
    pub fn variable(&self, index: i64) -> Option<Vec<u8>> {
        let (name, value) = std::env::vars_os().nth(usize::try_from(index).ok()?).filter(|_| self.may_use_files)?;
        Some([name.as_encoded_bytes(), b"=", value.as_encoded_bytes()].concat())
    }

    pub fn ticks(&self) -> i64 {
        self.started.elapsed().as_nanos() as i64
    }

    pub fn is_terminal(&self, handle: i64) -> bool {
        self.streams.are_standard
            && match handle {
                0 => io::stdin().is_terminal(),
                1 => io::stdout().is_terminal(),
                2 => io::stderr().is_terminal(),
                _ => false,
            }
    }

    /// Columns and rows.
    pub fn terminal_size(&self) -> Option<(i64, i64)> {
        self.is_terminal(1).then(host::terminal_size)?
    }

    pub fn set_raw_terminal(&mut self, is_raw: bool) {
        if !is_raw {
            self.raw_terminal = None;
        } else if self.raw_terminal.is_none() && self.is_terminal(0) {
            self.raw_terminal = host::RawTerminal::enter();
        }
    }

    pub fn is_input_ready(&self, milliseconds: i64) -> bool {
        !self.streams.are_standard || host::is_input_ready(milliseconds.clamp(-1, i32::MAX.into()) as i32)
    }
}

pub fn nanoseconds_since_1970(time: SystemTime) -> i64 {
    match time.duration_since(SystemTime::UNIX_EPOCH) {
        Ok(after) => after.as_nanos() as i64,
        Err(before) => -(before.duration().as_nanos() as i64),
    }
}
