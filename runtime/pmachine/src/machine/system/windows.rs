//! A Windows host. The P-machine treats its console as a plain stream, and its clock as UTC.

use std::fs::File;
use std::io;
use std::os::windows::io::AsHandle;
use std::path::PathBuf;

pub fn raw(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

pub fn path(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}

pub fn local_time_offset(_seconds: i64) -> i64 {
    0
}

pub fn terminal_size() -> Option<(i64, i64)> {
    None
}

pub fn is_input_ready(_milliseconds: i32) -> bool {
    true
}

pub enum RawTerminal {}

impl RawTerminal {
    pub fn enter() -> Option<RawTerminal> {
        None
    }
}
