//! Nothing here can run a macOS program, so LLVM's tools read kpa's, and link the same code for comparison.

use std::collections::BTreeSet;
use std::fs;

use libtest_mimic::Trial;
use sha2::{Digest, Sha256};

use crate::support::{Scratch, project};
use crate::trial;

/// What must not depend on the linker.
#[derive(Debug, PartialEq)]
struct Summary {
    header_flags: String,
    imports: BTreeSet<String>,
    /// Where the pointers that the loader moves lie, from the first.
    pointers: Vec<usize>,
}

fn rows(scratch: &Scratch, options: &str, file: &str) -> Vec<Vec<String>> {
    let text = scratch.tool(&format!("llvm-objdump --macho {options} {file}"));
    text.lines().map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
}

/// The values of a field, over all the load commands.
fn field(scratch: &Scratch, file: &str, name: &str) -> Vec<String> {
    let rows = rows(scratch, "--private-headers", file).into_iter();
    rows.filter(|row| row.first().is_some_and(|first| first == name)).map(|row| row[1].clone()).collect()
}

fn summary(scratch: &Scratch, file: &str) -> Summary {
    let in_data = |options| {
        rows(scratch, options, file).into_iter().filter(|row| row.first().is_some_and(|it| it.starts_with("__DATA")))
    };
    let addresses = in_data("--rebase").filter(|row| row[1] == "__data");
    let addresses: Vec<_> = addresses.map(|row| hexadecimal(&row[2])).collect();
    let imports = in_data("--bind --lazy-bind").filter_map(|mut row| row.pop());
    Summary {
        header_flags: rows(scratch, "--private-header", file).last().unwrap()[7..].join(" "),
        imports: imports.filter(|name| name != "dyld_stub_binder").collect(),
        pointers: addresses.iter().map(|address| address - addresses[0]).collect(),
    }
}

/// The code, with zeros in the fields that the object leaves to the linker.
fn code(scratch: &Scratch, file: &str) -> Vec<u8> {
    let start: usize = field(scratch, file, "offset")[0].parse().unwrap();
    let size = hexadecimal(&field(scratch, "test.o", "size")[0]);
    let mut code = fs::read(scratch.path(file)).unwrap()[start..][..size].to_vec();
    let relocations = scratch.tool("llvm-objdump --reloc --section=__text test.o");
    for offset in relocations.lines().filter_map(|line| line.split(' ').next().filter(|word| word.len() == 16)) {
        code[hexadecimal(offset)..][..4].fill(0);
    }
    code
}

fn hexadecimal(text: &str) -> usize {
    usize::from_str_radix(text.trim_start_matches("0x"), 16).unwrap()
}

/// Checks each page's hash, and gives the fields of the code directory that say how the file is signed.
fn signature(scratch: &Scratch, file: &str) -> [usize; 3] {
    let bytes = fs::read(scratch.path(file)).unwrap();
    let word = |offset: usize| u32::from_be_bytes(*bytes[offset..].first_chunk().unwrap()) as usize;
    let [start, size] = ["dataoff", "datasize"].map(|name| field(scratch, file, name).pop().unwrap().parse().unwrap());
    let directory = start + word(start + 16);
    assert_eq!([word(start), word(directory), start + size], [0xfade_0cc0, 0xfade_0c02, bytes.len()]);
    assert_eq!([word(directory + 28), word(directory + 32)], [start.div_ceil(4096), start]);
    let hashes: Vec<u8> = bytes[..start].chunks(4096).flat_map(Sha256::digest).collect();
    assert!(bytes[directory + word(directory + 16)..].starts_with(&hashes), "a page of {file} has the wrong hash");
    [8, 12, 36].map(|offset| word(directory + offset))
}

fn link_with_lld(scratch: &Scratch, architecture: &str) {
    let symbols = scratch.tool("llvm-nm --undefined-only --just-symbol-name test.o").replace('\n', "', '");
    let stub = format!(
        "--- !tapi-tbd\ntbd-version: 4\ntargets: [ {architecture}-macos ]\ninstall-name: /usr/lib/libSystem.B.dylib\n\
         exports:\n  - targets: [ {architecture}-macos ]\n    symbols: [ '{symbols}dyld_stub_binder' ]\n...\n"
    );
    scratch.write("libSystem.tbd", stub);
    let options = "-platform_version macos 11.0 11.0 -adhoc_codesign -fatal_warnings";
    scratch.tool(&format!("lld -flavor darwin -arch {architecture} {options} test.o libSystem.tbd -o theirs"));
}

fn agrees_with_lld(target: &str, architecture: &str) {
    let scratch = Scratch::new();
    scratch.write("test.pas", fs::read(project("tests/programs/targets/primitives.pas")).unwrap());
    scratch.kpa(&["build", "test.pas", "--target", target, "--emit", "obj"]).success();
    scratch.kpa(&["build", "test.pas", "--target", target, "-D", "KPA_OBJECT", "-o", "ours"]).success();
    link_with_lld(&scratch, architecture);

    let mut theirs = summary(&scratch, "theirs");
    // The object's `main` is weak, so that C may bring its own.
    theirs.header_flags = theirs.header_flags.replace("WEAK_DEFINES ", "").replace("BINDS_TO_WEAK ", "");
    assert!(theirs.imports.contains("_write") && theirs.pointers.len() > 1);
    assert_eq!(summary(&scratch, "ours"), theirs);
    assert_eq!(signature(&scratch, "ours"), signature(&scratch, "theirs"));
    assert_eq!(field(&scratch, "ours", "name"), field(&scratch, "theirs", "name"));
    let commands = |file| field(&scratch, file, "cmd").into_iter().collect::<BTreeSet<_>>();
    let (ours, theirs) = (commands("ours"), commands("theirs"));
    assert_eq!(ours.symmetric_difference(&theirs).collect::<Vec<_>>(), ["LC_DATA_IN_CODE", "LC_FUNCTION_STARTS"]);
    assert_eq!(field(&scratch, "ours", "initprot"), ["---", "r-x", "rw-", "r--"]);
    assert!(code(&scratch, "ours") == code(&scratch, "theirs"));
}

pub fn trials() -> Vec<Trial> {
    let trials = [("aarch64-macos", "arm64"), ("x86_64-macos", "x86_64")].map(|(target, architecture)| {
        let tools = ["llvm-objdump", "llvm-nm", "lld"];
        trial(format!("agrees_with_lld::{target}"), &tools, move || agrees_with_lld(target, architecture))
    });
    trials.into()
}
