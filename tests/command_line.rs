//! The driver, as its users call it.

mod support;

use std::process::Command;

use support::{Outcome, Scratch};

const HELLO: &str = "begin WriteLn('hello') end.";

fn unit(name: &str, constant: &str) -> String {
    format!("unit {name}; interface const {constant}; implementation end.")
}

fn execute(scratch: &Scratch, name: &str) -> Outcome {
    scratch.run(&mut Command::new(scratch.path(name)), b"")
}

#[test]
fn a_bad_call_gets_one_message_and_changes_nothing() {
    let scratch = Scratch::with(&[("hello.pas", HELLO), ("other.pas", HELLO), ("empty.pas", ""), ("folder/file", "")]);
    scratch.write("code.pcode", "routine main\n  retp");
    scratch.write("tools.pas", unit("Tools", "A = 1"));
    scratch.write("binary.pas", b"\x7fELF\x02\x01\x01\0\0\0\x1a\0");
    scratch.write("wide.pas", HELLO.bytes().flat_map(|byte| [byte, 0]).collect::<Vec<_>>());
    let calls: [(&[&str], i32, &str); 19] = [
        (&["absent.pas"], 2, "cannot read `absent.pas`"),
        (&["folder"], 2, "is a folder"),
        (&["empty.pas"], 1, "holds no program"),
        (&["binary.pas"], 1, "a binary file"),
        (&["wide.pas"], 1, "UTF-16"),
        (&["tools.pas"], 2, "is a unit"),
        (&["hello.pas", "-o", "absent/out"], 2, "cannot write `absent/out`"),
        (&["hello.pas", "-o", "folder"], 2, "it is a folder"),
        (&["hello.pas", "-o", "./hello.pas"], 2, "is a source file"),
        (&["hello.pas", "-o", "other.pas"], 2, "is a source file"),
        (&["hello.pas", "--depfile", "absent/deps"], 2, "cannot write `absent/deps`"),
        (&["hello.pas", "-o", "app", "--depfile", "./app"], 2, "named for two outputs"),
        (&["hello.pas", "-o", "app (1)", "--depfile", "deps"], 2, "make would misread it"),
        (&["hello.pas", "-o", "new/"], 2, "it is a folder"),
        (&["hello.pas", "--target=x86_64-linux,s390x-linux", "-o", "new/dist", "--depfile", "folder"], 2, "a folder"),
        (&["code.pcode"], 2, "is P-code"),
        (&["hello.pas", "--target", "arm64-macos"], 2, "did you mean `aarch64-macos`?"),
        (&["hello.pas", "--pedantic", "--mode", "tp"], 2, "goes with `--mode iso`"),
        (&["hello.pas", "-U", "absent"], 2, "no folder `absent`"),
    ];
    let before = scratch.listing();
    for (arguments, status, message) in calls {
        let outcome = scratch.kpa(&[&["build", "-O0"], arguments].concat());
        assert!(outcome.status == Some(status) && outcome.errors.contains(message), "{arguments:?}: {outcome:?}");
        assert_eq!(outcome.errors.matches("error: ").count(), 1, "{outcome:?}");
    }
    assert_eq!((scratch.listing(), scratch.read("hello.pas")), (before, HELLO.to_owned()));
    assert!(!scratch.path("new").exists());
}

#[test]
fn check_goes_on_after_a_file_that_it_cannot_read() {
    let scratch = Scratch::with(&[("hello.pas", HELLO), ("wrong.pas", "begin x := 1 end.")]);
    let outcome = scratch.kpa(&["check", "hello.pas", "absent.pas", "wrong.pas"]);
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.errors.contains("`absent.pas`") && outcome.errors.contains("`x` is not"), "{outcome:?}");
}

#[test]
fn run_passes_on_arguments_and_status_and_leaves_nothing() {
    let scratch = Scratch::with(&[("é cho.pas", "begin WriteLn(ParamStr(1), '|', ParamStr(2)); Halt(7) end.")]);
    for engine in ["-O0", "--vm"] {
        let outcome = scratch.kpa(&["run", "é cho.pas", engine, "--", "--help", "two words"]);
        assert_eq!((outcome.status, outcome.text().trim_end()), (Some(7), "--help|two words"));
    }
    assert_eq!(scratch.listing(), ["é cho.pas"]);
}

#[test]
fn units_and_includes_are_found_in_any_case_and_listed_in_the_depfile() {
    let scratch = Scratch::with(&[
        (
            "src/main.pas",
            "uses Strings, tools, Far; {$I Parts\\Sum} begin WriteLn(Sum {$ifdef MORE} + 4 {$endif}) end.",
        ),
        ("src/TOOLS.PAS", &unit("Tools", "A = 1")),
        ("src/strings.pas", HELLO),
        ("my $lib/far.pp", &unit("Far", "B = 2")),
        ("inc/PARTS/sum.inc", "const Sum = A + B;"),
    ]);
    scratch
        .kpa(&["build", "src/main.pas", "-U", "my $lib", "-Iinc", "-DMORE", "-o", "app", "--depfile", "app.d"])
        .success();
    assert_eq!(execute(&scratch, "app").success().trim_end(), "7");
    let rule = "app: inc/PARTS/sum.inc my\\ $$lib/far.pp src/TOOLS.PAS src/main.pas src/strings.pas";
    assert_eq!(scratch.read("app.d").lines().next(), Some(rule));
}

#[test]
fn several_targets_get_a_folder_each_and_each_warning_once() {
    let scratch = Scratch::with(&[("app.pas", "{$warning mind}begin end.")]);
    let outcome =
        scratch.kpa(&["build", "app.pas", "--target", "aarch64-linux", "--target", "x86_64-windows", "-o", "dist"]);
    assert_eq!(outcome.errors.matches("warning: mind").count(), 1);
    assert_eq!(scratch.listing(), ["app.pas", "dist/aarch64-linux/app", "dist/x86_64-windows/app.exe"]);
}

#[test]
fn check_goes_through_every_file() {
    let scratch = Scratch::with(&[
        ("a.pas", "begin x end."),
        ("b.DPR", "var i: Integer = 70000; begin end."),
        ("c.pas", "\nbegin y end."),
    ]);
    let outcome = scratch.kpa(&["check", "a.pas", "b.DPR", "c.pas", "--message-format", "short"]);
    let places: Vec<&str> = outcome.errors.lines().filter_map(|line| line.split(": error: ").next()).collect();
    assert_eq!((outcome.status, places), (Some(1), vec!["a.pas:1:7", "c.pas:2:7"]));
}

#[test]
fn fpc_takes_the_options_of_judges_and_makefiles() {
    let program = "var b: Byte; begin b := 255; b := b + 1 + ParamCount; WriteLn(b, ' ', SizeOf(Integer) {$ifdef EVAL}, '!'{$endif}) end.";
    let calls = [
        ("-viwn -O2 -Sg -XS -oX", "src/X", Some("0 2")),
        ("-dEVAL -O2 -XSs", "src/p", Some("0 2!")),
        ("-n -O2 -Xs -Sgic -dONLINE_JUDGE -Cs67107839 -Mdelphi -o./here", "here", Some("0 4")),
        ("-Sd -Cr -Co -Ct -Ci -oX", "src/X", None),
        ("-Mobjfpc -Sh -FuD -FiD -FED -FUD -FeF -g -gl -O3 -XX -dEVAL -uEVAL -oX", "D/X", Some("0 4")),
    ];
    for (options, executable, output) in calls {
        let scratch = Scratch::with(&[("src/p.pas", program), ("D/keep", "")]);
        scratch.kpa(&["fpc", "src/p"].into_iter().chain(options.split(' ')).collect::<Vec<_>>()).success();
        let outcome = execute(&scratch, executable);
        assert_eq!(
            (outcome.status, outcome.text().trim_end()),
            (Some(if output.is_some() { 0 } else { 201 }), output.unwrap_or(""))
        );
    }
}

#[test]
fn fpc_words_its_messages_and_refuses_what_it_cannot_do() {
    let scratch = Scratch::with(&[
        ("bad.pas", "begin\n  x := 1\nend."),
        ("hello.pas", HELLO),
        ("math.pas", "begin WriteLn(Max(1, 2)) end."),
    ]);
    let outcome = scratch.kpa(&["fpc", "bad.pas"]);
    assert!(outcome.status == Some(1) && outcome.errors.starts_with("bad.pas(2,3) Error: "), "{outcome:?}");
    for option in ["-gh", "-Mmacpas", "-Pi386", "-k-lm", "-Sz", "-Fehello.pas"] {
        assert_eq!(scratch.kpa(&["fpc", option, "hello.pas"]).status, Some(2), "{option}");
    }
    assert_eq!(scratch.kpa(&["fpc", "-Twin64", "-Px86_64", "-iVTOTP"]).success(), "3.2.2 win64 x86_64\n");
    scratch.kpa(&["fpc", "-Twin64", "-Px86_64", "-FaMath", "math.pas"]).success();
    assert_eq!(scratch.listing(), ["bad.pas", "hello.pas", "math.exe", "math.pas"]);
}

#[cfg(unix)]
#[test]
fn the_binary_can_be_named_fpc() {
    let scratch = Scratch::with(&[("hello.pas", HELLO)]);
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_kpa"), scratch.path("fpc")).unwrap();
    scratch.run(Command::new(scratch.path("fpc")).args(["-O-", "hello.pas"]), b"").success();
    assert_eq!(execute(&scratch, "hello").success(), "hello\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_and_a_closed_pipe_end_with_a_message() {
    let outcome = Scratch::with(&[("hello.pas", HELLO)]).kpa(&["build", "hello.pas", "-o", "/dev/full"]);
    assert_eq!(
        (outcome.status, &*outcome.errors),
        (Some(2), "error: cannot write `/dev/full`: no space left on device\n")
    );
    let full = support::kpa().arg("targets").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(full.status.code(), Some(2));
    let scratch = Scratch::with(&[("endless.pas", "{$I-} begin repeat WriteLn('y') until False end.")]);
    for (arguments, status) in
        [(&["man"][..], 2), (&["run", "endless.pas"], 101), (&["run", "--vm", "endless.pas"], 101)]
    {
        let (_, writer) = std::io::pipe().unwrap();
        let closed = support::kpa().args(arguments).current_dir(scratch.path("")).stdout(writer).output().unwrap();
        assert_eq!(closed.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&closed.stderr).contains("pipe"), "{closed:?}");
    }
}

#[test]
fn completions_and_the_manual_page_know_the_options() {
    let scratch = Scratch::new();
    assert!(scratch.kpa(&["completions", "bash"]).success().contains("--depfile"));
    assert!(scratch.kpa(&["man"]).success().contains("\\-\\-depfile"));
}

#[test]
fn nesting_up_to_the_limit_compiles_and_beyond_it_is_refused() {
    let nested = |depth: usize| {
        format!("var i: Integer; begin Read(i); Write({}i{}) end.", "(".repeat(depth), ")".repeat(depth))
    };
    let chain = format!("var i: Integer; begin Write(i{}) end.", " + i".repeat(30_000));
    let scratch =
        Scratch::with(&[("deep.pas", &nested(19_900)), ("deeper.pas", &nested(100_000)), ("chain.pas", &chain)]);
    assert_eq!(scratch.kpa(&["run", "--vm", "deep.pas"]).success(), "0");
    for file in ["deeper.pas", "chain.pas"] {
        let outcome = scratch.kpa(&["check", file, "--message-format", "short"]);
        assert!(outcome.errors.lines().count() == 1 && outcome.errors.contains("more than 20000 deep"), "{outcome:?}");
    }
}

#[test]
fn a_word_that_is_no_number_is_shown_with_its_hidden_bytes() {
    let scratch = Scratch::with(&[("sum.pas", "var I: LongInt; begin Read(I) end.")]);
    let cases: [(&[u8], &str); 2] = [(b"1\xC2\xA02", r"has '1\xC2\xA02' where"), (b"\xFF\xFE1\0", "is in UTF-16")];
    for (input, words) in cases {
        let outcome = scratch.run(support::kpa().args(["run", "sum.pas"]), input);
        assert!(outcome.errors.contains(words), "{outcome:?}");
    }
}
