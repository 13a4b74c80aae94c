//! Object files: joined with C on this machine, and linked by LLVM's linker for the others.

use std::fs;

use libtest_mimic::Trial;

use crate::machines::{FOREIGN, Machine, WINDOWS};
use crate::support::{Scratch, project};
use crate::trial;

fn with_example(name: &str) -> Scratch {
    let scratch = Scratch::new();
    for file in [&format!("{name}.pas"), "main.c"] {
        scratch.write(file, fs::read(project("examples/c").join(file)).unwrap());
    }
    scratch
}

fn pascal_calls_c() {
    let scratch = with_example("calls_c");
    let refusal = scratch.kpa(&["build", "calls_c.pas"]);
    assert!(refusal.status == Some(1) && refusal.errors.contains("--emit obj"), "{refusal:?}");
    scratch.kpa(&["build", "calls_c.pas", "--emit", "obj"]).success();
    scratch.tool("cc calls_c.o -lm -Wl,--fatal-warnings -o program");
    assert_eq!(scratch.tool("env ./program"), "5 4 3 1 -1 -42 5.0\n");
}

fn c_calls_pascal() {
    let scratch = with_example("statistics");
    scratch.kpa(&["build", "statistics.pas", "--emit", "obj", "-g"]).success();
    scratch.tool("cc main.c statistics.o -o program");
    assert_eq!(scratch.tool("env ./program"), "Mean of the marks: 4.00\n");
}

fn what_c_would_misread_is_refused_or_converted() {
    let refused = [
        ("function printf(F: PChar; A: array of const): LongInt; cdecl; external;", "variable list of arguments"),
        ("type R = record X: Byte end; F = procedure(A: R); cdecl; procedure P(G: F); cdecl; external;", "a record"),
        ("type F = procedure; procedure P(G: F); cdecl; external;", "declare its type `cdecl`"),
        ("procedure P; public name 'p'; begin end;", "must be `cdecl`"),
    ];
    for (declarations, message) in refused {
        let scratch = Scratch::with(&[("p.pas", &format!("{declarations} begin end."))]);
        let outcome = scratch.kpa(&["build", "p.pas", "--emit", "obj"]);
        assert!(outcome.status == Some(1) && outcome.errors.contains(message), "{outcome:?}");
    }
    let scratch = Scratch::with(&[
        (
            "p.pas",
            "function last(A, B, C, D, E, F, G, H, I: Int64): ShortInt; external; begin Write(last(1, 2, 3, 4, 5, 6, 7, 8, 255)) end.",
        ),
        ("last.c", "typedef long n; signed char last(n a, n b, n c, n d, n e, n f, n g, n h, n i) { return i; }"),
    ]);
    scratch.kpa(&["build", "p.pas", "--emit", "obj"]).success();
    scratch.tool("cc p.o last.c -o program");
    assert_eq!(scratch.tool("env ./program"), "-1");
}

/// Its relocations are of every kind: calls, addresses of routines, constants and variables, and pointers in data.
const PROGRAM: &str = "{$mode objfpc}
    const Words: array[0..1] of PChar = ('linked', 'elsewhere');
    var Action: procedure(I: Integer);
    procedure Say(I: Integer); begin WriteLn(Words[I]) end;
    begin Action := @Say; try Action(ParamCount); raise TObject.Create except Say(1) end end.";

/// There is no C library for these here, so a few instructions stand in for its start-up code and its `exit`,
/// which returns to the program's own system call.
fn links_and_runs_on_linux(machine: Machine) {
    let (triple, code) = match machine.target {
        "aarch64-linux" => ("aarch64", "add x1, sp, 8\n bl main\n exit: ret"),
        _ => ("riscv64 -mattr=+d -target-abi=lp64d", "addi a1, sp, 8\n call main\n exit: ret"),
    };
    let scratch =
        Scratch::with(&[("test.pas", PROGRAM), ("start.s", &format!(".globl _start, exit\n_start: {code}\n"))]);
    scratch.kpa(&["build", "test.pas", "--emit", "obj", "--target", machine.target]).success();
    scratch.tool(&format!("llvm-mc -filetype=obj -triple={triple} start.s -o start.o"));
    scratch.tool("lld -flavor gnu --fatal-warnings start.o test.o -o program.exe");
    assert_eq!(scratch.run(&mut machine.command(), b"").success(), "linked\nelsewhere\n");
}

fn links_and_runs_on_windows() {
    let scratch = Scratch::with(&[("test.pas", PROGRAM), ("msvcrt.def", "LIBRARY msvcrt.dll\nEXPORTS\nexit\n")]);
    scratch.kpa(&["build", "test.pas", "--emit", "obj", "--target", WINDOWS.target]).success();
    let imports = scratch.tool("llvm-nm --undefined-only --just-symbol-name test.obj").replace("exit\n", "");
    scratch.write("kernel32.def", format!("LIBRARY kernel32.dll\nEXPORTS\n{imports}"));
    for library in ["kernel32", "msvcrt"] {
        scratch.tool(&format!("lld -flavor link /machine:x64 /def:{library}.def /out:{library}.lib"));
    }
    scratch.tool("lld -flavor link /entry:main /subsystem:console test.obj kernel32.lib msvcrt.lib /out:program.exe");
    assert_eq!(scratch.run(&mut WINDOWS.command(), b"").success(), "linked\r\nelsewhere\r\n");
}

pub fn trials() -> Vec<Trial> {
    let on_linux = FOREIGN[..2].iter().map(|&machine| {
        let tools = ["llvm-mc", "lld", machine.launcher];
        trial(format!("object_file::{}", machine.target), &tools, move || links_and_runs_on_linux(machine))
    });
    let others = [
        trial("object_file::x86_64-windows", &["llvm-nm", "lld", "wine"], links_and_runs_on_windows),
        trial("pascal_calls_c", &["cc"], pascal_calls_c),
        trial("what_c_would_misread", &["cc"], what_c_would_misread_is_refused_or_converted),
        trial("c_calls_pascal", &["cc"], c_calls_pascal),
    ];
    on_linux.chain(others).collect()
}
