//! Runs the cases in `middle/tests/passes`. Each file names passes on its first line, then holds a program, a rule of
//! dashes, and the routines that the passes must make of it. With `KPA_BLESS` set, those are written instead.

use std::path::Path;
use std::{env, fs};

use super::pipeline::{ALL, Pass};
use super::{Level, Options, run_watched};
use crate::quads::{self, Program};
use crate::target::{Architecture, System, Target};

const RULE: &str = "\n--------\n";

fn named(name: &str) -> &'static Pass {
    ALL.iter().find(|pass| pass.name == name).unwrap_or_else(|| panic!("there is no pass {name}"))
}

/// With blocks and temporaries numbered in order.
fn listing(program: &Program) -> String {
    quads::print_routines(&quads::read(&quads::print(program)).expect("printed text reads back"), |_| true)
}

fn check(path: &Path) -> Result<(), String> {
    let text = fs::read_to_string(path).map_err(|why| why.to_string())?;
    let (input, expected) = text.split_once(RULE).unwrap_or((text.trim_end(), ""));
    let names = input.lines().next().and_then(|line| line.strip_prefix("; passes:")).ok_or("it names no passes")?;
    let mut program = quads::read(input).map_err(|why| why.to_string())?;
    let target = Target { architecture: Architecture::X86_64, system: System::Linux };
    let passes: Vec<_> = names.split_whitespace().map(named).collect();
    run_watched(&mut program, &Options { level: Level::Full, target }, &passes, |_| {});
    let actual = listing(&program);
    if env::var_os("KPA_BLESS").is_some() {
        return fs::write(path, format!("{input}{RULE}{actual}")).map_err(|why| why.to_string());
    }
    if actual == expected { Ok(()) } else { Err(format!("the passes gave\n{actual}")) }
}

#[test]
fn passes_give_the_expected_text() {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/passes")).unwrap();
    let paths = folder.map(|entry| entry.unwrap().path());
    let failures: Vec<_> =
        paths.filter_map(|path| check(&path).err().map(|why| format!("{}: {why}", path.display()))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
