//! What debuggers get from `-g`.

use std::process::Command;

use libtest_mimic::Trial;

use crate::support::Scratch;
use crate::trial;

const PROGRAM: &str = "program Sums;
var Total: Integer;
procedure Add(N: Integer);
begin
  WriteLn(N);
  Total := Total + N;
  WriteLn(Total);
end;
begin
  Add(3);
  WriteLn('done');
end.
";

fn gdb(level: &str, commands: &[&str]) -> String {
    let scratch = Scratch::with(&[("sums.pas", PROGRAM)]);
    scratch.kpa(&["build", "sums.pas", "-g", level]).success();
    let commands = commands.iter().flat_map(|command| ["-ex", command]);
    scratch.run(Command::new("gdb").args(["-nx", "-batch", "sums"]).args(commands), b"").success()
}

#[track_caller]
fn assert_in_order(mut text: &str, parts: &[&str]) {
    for part in parts {
        text = text.split_once(part).unwrap_or_else(|| panic!("`{part}` is missing from\n{text}")).1;
    }
}

fn gdb_steps_through_the_program_and_over_the_library() {
    let session = gdb("-O0", &["break sums.pas:10", "run", "step", "step", "step", "backtrace"]);
    assert_in_order(&session, &["10\t  Add(3)", "5\t  WriteLn(N)", "6\t  Total", "7\t  WriteLn(Total)", "#0  Add"]);
}

fn gdb_shows_inlined_routines() {
    let session = gdb("-O2", &["break sums.pas:7", "run", "backtrace"]);
    assert_in_order(&session, &["#0 ", "Add () at sums.pas:7", "#1 ", "Sums () at sums.pas:10"]);
}

fn every_target_has_valid_dwarf() {
    for emit in ["exe", "obj"] {
        let scratch = Scratch::with(&[("sums.pas", PROGRAM)]);
        scratch.kpa(&["build", "sums.pas", "-g", "--emit", emit, "--target", "all", "-o", "out"]).success();
        for file in scratch.listing().iter().filter(|file| file.starts_with("out/")) {
            assert_in_order(&scratch.tool(&format!("llvm-dwarfdump --verify {file}")), &["No errors"]);
            assert_in_order(&scratch.tool(&format!("llvm-dwarfdump --debug-info {file}")), &["sums.pas", "\"Add\""]);
        }
    }
}

pub fn trials() -> Vec<Trial> {
    vec![
        trial("gdb_steps", &["gdb"], gdb_steps_through_the_program_and_over_the_library),
        trial("gdb_shows_inlined_routines", &["gdb"], gdb_shows_inlined_routines),
        trial("every_target_has_valid_dwarf", &["llvm-dwarfdump"], every_target_has_valid_dwarf),
    ]
}
