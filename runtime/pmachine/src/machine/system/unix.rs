//! What the standard library lacks, on a Unix host.
#![allow(unsafe_code)]

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

pub fn raw(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

pub fn path(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

pub fn local_time_offset(seconds: i64) -> i64 {
    let mut local = MaybeUninit::uninit();
    // SAFETY: `localtime_r` gives null, or the pointer to `local` once it has filled that in.
    unsafe { libc::localtime_r(&seconds, local.as_mut_ptr()).as_ref() }.map_or(0, |local| local.tm_gmtoff)
}

pub fn terminal_size() -> Option<(i64, i64)> {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: this request writes one `winsize`.
    let status = unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    (status == 0 && size.ws_col > 0).then(|| (size.ws_col.into(), size.ws_row.into()))
}

pub fn is_input_ready(milliseconds: i32) -> bool {
    let mut input = libc::pollfd { fd: libc::STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the list has the one entry that the count says.
    unsafe { libc::poll(&mut input, 1, milliseconds) > 0 }
}

/// While this lives, keys arrive at once and without echo. That includes Ctrl-C, so no signal skips the restoring.
pub struct RawTerminal {
    before: libc::termios,
}

impl RawTerminal {
    pub fn enter() -> Option<RawTerminal> {
        let mut before = MaybeUninit::uninit();
        // SAFETY: `tcgetattr` has filled in the settings if it gives 0.
        let before =
            unsafe { (libc::tcgetattr(libc::STDIN_FILENO, before.as_mut_ptr()) == 0).then(|| before.assume_init()) }?;
        let mut raw = before;
        raw.c_lflag &= !(libc::ICANON | libc::ECHO | libc::ISIG);
        raw.c_iflag &= !libc::IXON;
        (raw.c_cc[libc::VMIN], raw.c_cc[libc::VTIME]) = (1, 0);
        set_terminal(&raw);
        Some(RawTerminal { before })
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        set_terminal(&self.before);
    }
}

fn set_terminal(settings: &libc::termios) {
    // SAFETY: it only reads the settings.
    unsafe { libc::tcsetattr(libc::STDIN_FILENO, libc::TCSANOW, settings) };
}
