//! The Crt unit on a pseudo-terminal, with an emulator to show what a user would see.
#![cfg(target_os = "linux")]

mod support;

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;

use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};
use support::{Scratch, kpa};
use vt100::Color;

const ROWS: u16 = 10;
const COLUMNS: u16 = 40;

struct Session {
    terminal: File,
    emulator: vt100::Parser,
    program: Child,
    _folder: Scratch,
}

impl Session {
    /// Shows what the program writes until the screen holds `text`. Gives false if the program ends before that.
    fn show_until(&mut self, text: &str) -> bool {
        let mut buffer = [0; 4096];
        while !self.emulator.screen().contents().contains(text) {
            let Ok(count @ 1..) = self.terminal.read(&mut buffer) else { return false };
            self.emulator.process(&buffer[..count]);
            if buffer[..count].ends_with(b"\x1b[6n") {
                let (row, column) = self.emulator.screen().cursor_position();
                write!(self.terminal, "\x1b[{};{}R", row + 1, column + 1).unwrap();
            }
        }
        true
    }

    fn edits_lines(&self) -> bool {
        tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }

    /// A prompt shows just before the program starts to read, so this waits for the terminal's mode as well.
    fn answer(&mut self, prompt: &str, keys: &str, is_line: bool) {
        assert!(self.show_until(prompt), "{}", self.emulator.screen().contents());
        while self.edits_lines() != is_line && self.program.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        self.terminal.write_all(keys.as_bytes()).unwrap();
    }

    /// The rows of the screen once the program has ended with `status` and put the terminal back as it was.
    fn finish(&mut self, status: i32) -> Vec<String> {
        self.show_until("\0");
        let screen = self.emulator.screen();
        assert_eq!(self.program.wait().unwrap().code(), Some(status), "{}", screen.contents());
        assert!(self.edits_lines());
        assert_eq!((screen.fgcolor(), screen.bgcolor(), screen.hide_cursor()), (Color::Default, Color::Default, false));
        screen.rows(0, COLUMNS).map(|row| row.trim_end().to_owned()).collect()
    }
}

/// Runs the statements on each engine, in a terminal that shows two lines already.
fn sessions(statements: &str) -> impl Iterator<Item = Session> {
    let source = format!("uses Crt; var C: Char; S: string; N: Integer; begin {statements} end.");
    [&["run", "main.pas"][..], &["run", "--vm", "main.pas"]].into_iter().map(move |arguments| {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = File::from(openpt(flags).unwrap());
        unlockpt(&terminal).unwrap();
        tcsetwinsize(&terminal, Winsize { ws_row: ROWS, ws_col: COLUMNS, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let line = || ioctl_tiocgptpeer(&terminal, flags).unwrap();
        let folder = Scratch::with(&[("main.pas", &source)]);
        let mut command = kpa();
        command.args(arguments).current_dir(folder.path("")).stdin(line()).stdout(line()).stderr(line());
        let mut emulator = vt100::Parser::new(ROWS.try_into().unwrap(), COLUMNS.try_into().unwrap(), 0);
        emulator.process(b"old\r\nlines\r\n");
        Session { program: command.spawn().unwrap(), terminal, emulator, _folder: folder }
    })
}

#[test]
fn places_and_colours_text() {
    for mut session in sessions(
        "ClrScr; CursorOff; GotoXY(5, 2); TextColor(Yellow); TextBackground(Blue); Write('ab'); NormVideo;
         Write(WhereX); Write(' ', WhereY, ' ', ScreenWidth); GotoXY(1, 1); Write('top line'); GotoXY(4, 1); ClrEol;
         InsLine; TextAttr := Red; Write('x')",
    ) {
        assert_eq!(session.finish(0)[..3], ["   x", "top", "    ab7 2 40"]);
        let cell = session.emulator.screen().cell(2, 4).unwrap();
        assert_eq!((cell.fgcolor(), cell.bgcolor()), (Color::Idx(11), Color::Idx(4)));
        assert_eq!(session.emulator.screen().cell(0, 3).unwrap().fgcolor(), Color::Idx(1));
    }
}

#[test]
fn a_window_wraps_and_scrolls_by_itself() {
    for mut session in sessions(
        "GotoXY(1, 3); Write('##########'); Window(3, 2, 6, 3); ClrScr; WriteLn('gone'); Write('abcdéf'); Write(WhereX)",
    ) {
        assert_eq!(session.finish(0)[..3], ["old", "liabcd", "##éf3 ####"]);
    }
}

#[test]
fn asks_the_terminal_for_the_first_row() {
    for mut session in sessions("N := WhereY; WriteLn(N)") {
        assert_eq!(session.finish(0)[2], "3");
    }
}

#[test]
fn reads_keys_without_echo_and_lines_with_it() {
    for mut session in sessions(
        "ClrScr; WriteLn(KeyPressed); for N := 1 to 7 do Write(Ord(ReadKey), ' '); WriteLn;
         repeat until not KeyPressed; Write('name? '); ReadLn(S); WriteLn(S, WhereY)",
    ) {
        session.answer("FALSE", "a\x1b[A\x1bOP\r\x7f", false);
        session.answer("name?", "Adx\x7fa\r", true);
        assert_eq!(session.finish(0)[1..4], ["97 0 72 0 59 13 8", "name? Ada", "Ada4"]);
    }
}

#[test]
fn a_line_that_is_typed_ahead_while_keys_are_read_still_ends() {
    for mut session in sessions("ClrScr; WriteLn(KeyPressed); Delay(200); ReadLn(S); Halt(Length(S))") {
        assert!(session.show_until("FALSE"));
        session.terminal.write_all(b"Ada\r").unwrap();
        session.finish(3);
    }
}

#[test]
fn a_run_time_error_restores_the_terminal() {
    for mut session in sessions("TextColor(Red); CursorOff; N := Ord(KeyPressed); WriteLn(1 div N)") {
        assert!(session.finish(200).concat().contains("division by zero"));
    }
}
