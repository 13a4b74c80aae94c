//! The P-machine from the command line: its files, limits and views, and `kpa bench`.

mod corruption;
#[path = "../support/mod.rs"]
mod support;

use std::fs;

use support::{Scratch, check_snapshot, files_under, kpa, project};

const SQUARES: &str = "var i, n: longint;
function Square(k: longint): longint;
begin
  Square := k * k
end;
begin
  readln(n);
  for i := 1 to n do write(Square(i), ' ')
end.";

fn run(scratch: &Scratch, command: &str, input: &str) -> support::Outcome {
    scratch.run(kpa().args(command.split(' ')), input.as_bytes())
}

fn on(source: &str, command: &str, input: &str) -> support::Outcome {
    run(&Scratch::with(&[("p.pas", source)]), command, input)
}

#[test]
fn p_code_runs_from_a_file_and_from_its_text() {
    let scratch = Scratch::with(&[("p.pas", SQUARES)]);
    run(&scratch, "build --emit pcode p.pas", "").success();
    assert_eq!(run(&scratch, "run p.pcode", "3").success(), "1 4 9 ");
    scratch.write("text.pcode", run(&scratch, "show pcode --all p.pas", "").success());
    assert_eq!(run(&scratch, "run text.pcode", "3").success(), "1 4 9 ");
    assert_eq!(run(&scratch, "show pcode --all p.pcode", "").success(), scratch.read("text.pcode"));
    run(&scratch, "check p.pcode text.pcode", "").success();
}

#[test]
fn a_bad_file_gets_one_message() {
    let scratch = Scratch::with(&[("text.pcode", "routine main\n  adi\n  retp"), ("other.pcode", "\x7fELF")]);
    let messages = [
        ("text.pcode", "error: text.pcode:2: adi takes 2 from a stack that holds 0\n"),
        ("other.pcode", "error: other.pcode: this is not a P-code file\n"),
    ];
    for (file, message) in messages {
        let outcome = scratch.kpa(&["run", file]);
        assert_eq!((outcome.status, outcome.errors.as_str()), (Some(1), message));
    }
}

#[test]
fn the_example_in_the_manual_runs() {
    let manual = fs::read_to_string(project("docs/p-machine.md")).unwrap();
    let example = manual.split("```pcode\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(run(&Scratch::with(&[("f.pcode", example)]), "run f.pcode", "10").success(), "3628800\n");
}

#[test]
fn limits_confine_a_program() {
    let endless = on("var i: longint;\nbegin\n  repeat readln(i) until i = 1\nend.", "run --max-steps 90000 p.pas", "");
    assert_eq!(endless.errors, "p.pas:3: run-time error: the program has used up its 90000 steps\n");
    assert_eq!(endless.status, Some(124));
    let greedy = "var p: pointer; begin while true do GetMem(p, 100000) end.";
    assert_eq!(on(greedy, "run --max-memory 8M p.pas", "").status, Some(203));
    let no_room_to_raise = "uses SysUtils; var p: pointer; begin while true do GetMem(p, 24) end.";
    assert_eq!(on(no_room_to_raise, "run --max-memory 8M p.pas", "").status, Some(203));
    let scratch = Scratch::with(&[("p.pas", "var f: text; begin Assign(f, 'made'); Rewrite(f) end.")]);
    assert_eq!(run(&scratch, "run --no-files p.pas", "").status, Some(5));
    assert_eq!(scratch.listing(), ["p.pas"]);
    scratch.write("pairs.fun", "in printint(#1 !ref <1, 2>)");
    assert_eq!(run(&scratch, "run --max-memory 32M pairs.fun", "").success(), "2\n");
}

#[test]
fn large_blocks_cost_steps_and_output_outlives_them() {
    let program = "var a: array[1..20000000] of byte; i: longint;
        begin for i := 1 to 100 do begin FillChar(a, SizeOf(a), i); write(a[i]) end end.";
    let outcome = on(program, "run --max-steps 1100000 p.pas", "");
    assert_eq!((outcome.status, &*outcome.text()), (Some(124), "123"));
}

#[test]
fn a_confined_source_cannot_include_files_from_elsewhere() {
    let scratch = Scratch::with(&[("work/p.pas", "begin write({$I ../answer.txt}) end."), ("answer.txt", "4242")]);
    let outcome = run(&scratch, "run --no-files work/p.pas", "");
    assert!(outcome.status == Some(1) && outcome.errors.contains("`--no-files` allows only"), "{outcome:?}");
    assert_eq!(run(&scratch, "run --no-files -I . work/p.pas", "").success(), "4242");
}

#[test]
fn the_trace_and_the_profile_agree() {
    let (trace, profile) = (on(SQUARES, "run -O0 --trace p.pas", "7"), on(SQUARES, "run -O0 --profile p.pas", "7"));
    assert_eq!(trace.success(), profile.success());
    let rows: Vec<Vec<_>> = trace.errors.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows[0], ["PC", "line", "instruction", "SP", "MP", "NP", "top"]);
    assert_eq!(rows.iter().rfind(|row| row[2] == "retf").unwrap().last(), Some(&"49"));
    let counted = profile.errors.lines().find(|line| line.ends_with(" p.pas:4")).unwrap().split_whitespace().next();
    assert_eq!(counted.unwrap(), rows.iter().filter(|row| row[1] == "p.pas:4").count().to_string());
}

#[test]
fn bench_measures_each_build() {
    let scratch = Scratch::with(&[("p.pas", SQUARES), ("in", "3")]);
    let json = run(&scratch, "bench p.pas --input in --runs 2 --compare levels --json", "").success();
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let builds =
        json["builds"].as_array().unwrap().iter().map(|build| format!("{} {}", build["engine"], build["level"]));
    assert_eq!(builds.collect::<String>().replace('"', ""), "native 2p-machine 2native 0p-machine 0");
    assert_eq!((&json["runs"], &json["builds"][0]["ratio"]), (&2.into(), &1.0.into()));
    assert_eq!(scratch.listing(), ["in", "p.pas"]);
}

#[test]
fn bench_fails_if_the_outputs_differ() {
    let outcome = on("begin writeln; writeln({$ifdef PMACHINE} 1 {$else} 2 {$endif}) end.", "bench p.pas", "");
    let message = "error: the outputs differ at line 2
  native -O2, checks on, run 1: \"2\"
  P-machine -O2, checks on, run 1: \"1\"
";
    assert_eq!((outcome.status, outcome.errors.as_str()), (Some(1), message));
}

#[test]
fn u_code_and_em_match_their_snapshots() {
    let files = files_under(&project("tests/machine/classic"));
    for source in
        files.iter().filter(|file| file.extension().is_some_and(|extension| extension == "pas" || extension == "fun"))
    {
        for stage in ["ucode", "em"] {
            let text = Scratch::new().kpa(&["show", stage, source.to_str().unwrap()]).success();
            check_snapshot(&source.with_extension(stage), &text).unwrap();
        }
    }
}

#[test]
fn what_a_code_cannot_express_is_an_error_with_its_line() {
    let cases = [
        ("ucode", "var x: real;\nbegin\n  x := 0.5\nend.", "p.pas:3: U-code cannot express real numbers"),
        ("ucode", "begin\n  writeln('Hi')\nend.", "p.pas:2: U-code cannot express input or output of anything but"),
        ("em", "{$mode objfpc}\nbegin\n  try writeln except end\nend.", "EM cannot express exceptions"),
    ];
    for (stage, source, message) in cases {
        let outcome = on(source, &format!("show {stage} p.pas"), "");
        assert!(outcome.status == Some(1) && outcome.errors.contains(message), "{}", outcome.errors);
    }
}
