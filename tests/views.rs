//! `show`, `explore`, `regex` and `grammar`, and the transcripts of them in the manual.

mod support;

use std::fs;
use std::process::Command;

use libtest_mimic::{Arguments, Trial};
use support::{Scratch, check_snapshot, is_installed, kpa, project};

const STAGES: [&str; 13] = [
    "tokens", "tree", "symbols", "types", "diana", "polish", "triples", "tcol", "quads", "cfg", "pcode", "clif", "asm",
];

/// The output of a line of a transcript: `head -n N FILE`, or `kpa ...`, perhaps through `head` or `tail`.
fn output_of(command: &str) -> String {
    let head = |text: String, count: &str| text.split_inclusive('\n').take(count.parse().unwrap()).collect();
    let run = |arguments: &[&str]| {
        let output = kpa().args(arguments).current_dir(project("")).output().unwrap();
        assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    match shlex::split(command).unwrap().iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["head", "-n", count, file] => head(fs::read_to_string(project(file)).unwrap(), count),
        ["kpa", ref arguments @ .., "|", "head", "-n", count] => head(run(arguments), count),
        ["kpa", ref arguments @ .., "|", "tail", "-n", count] => {
            let text = run(arguments);
            text.split_inclusive('\n').skip(text.lines().count().saturating_sub(count.parse().unwrap())).collect()
        }
        ["kpa", ref arguments @ ..] => run(arguments),
        _ => panic!("cannot run `{command}`"),
    }
}

fn transcripts_are_true(page: &str) {
    let text = fs::read_to_string(project(page)).unwrap();
    let refreshed = text.split("```").map(|part| {
        let Some(transcript) = part.strip_prefix("console\n") else { return part.to_owned() };
        let commands = transcript.lines().filter_map(|line| line.strip_prefix("$ "));
        commands.fold("console\n".to_owned(), |text, command| format!("{text}$ {command}\n{}", output_of(command)))
    });
    check_snapshot(&project(page), &refreshed.collect::<Vec<_>>().join("```")).unwrap_or_else(|why| panic!("{why}"));
}

fn every_stage_shows_both_languages() {
    let scratch = Scratch::with(&[
        (
            "p.pas",
            "{$mode objfpc}\ntype T = class function Twice(n: Integer): Integer; end;\n\
            function T.Twice(n: Integer): Integer;\nbegin try Result := 2 * n except Result := 0 end end;\n\
            begin WriteLn(T.Create.Twice(ParamCount)) end.",
        ),
        (
            "f.fun",
            "fun twice(n: int): int = let pair = <n, 2> in #0 pair * #1 pair\nfun main(argc: int): int = twice(argc)",
        ),
    ]);
    for (file, other_routine) in [("p.pas", "ParamCount"), ("f.fun", "argc")] {
        for stage in STAGES {
            let text = scratch.kpa(&["show", stage, file, "--routine", "twice", "-O0"]).success();
            assert!(
                (stage == "symbols" || text.to_lowercase().contains("twice")) && !text.contains(other_routine),
                "{stage}:\n{text}"
            );
        }
        let diana: serde_json::Value = serde_json::from_str(&scratch.kpa(&["show", "diana", file]).success()).unwrap();
        let is_product = |node: &&serde_json::Value| {
            node["lexical"]["text"].as_str().unwrap().contains('*') && node["node"] == "binary"
        };
        let product = diana["nodes"].as_array().unwrap().iter().find(is_product).unwrap();
        assert_eq!(product["code"]["size"], 8);
        assert!(scratch.kpa(&["show", "cfg", file, "--format", "svg", "-O0"]).success().starts_with("<svg"));
    }
}

fn what_cannot_be_shown_is_refused() {
    let exploding = format!("(a|b)*a{}", "(a|b)".repeat(30));
    let scratch = Scratch::with(&[("p.pas", "begin end."), ("g", "S -> a S | b"), ("bad", "S -> a\naSb -> c\nS b")]);
    let refusals: [(&[&str], i32, &str); 8] = [
        (&["show", "quads", "p.pas", "--after", "magic"], 2, "there are translation, "),
        (&["show", "tree", "p.pas", "--routine", "absent"], 2, "no routine `absent`"),
        (&["show", "tokens", "p.pas", "--after", "translation"], 2, "`--after` is for"),
        (&["explore", "p.pas", "-o", "p.pas"], 2, "is a source file"),
        (&["regex", &exploding], 1, "the DFA would have more than"),
        (&["regex", "a(b|"], 1, "an operand is missing"),
        (&["grammar", "g", "--sentence", "a b a"], 1, "`a` cannot be terminal 3"),
        (&["grammar", "bad"], 1, "bad:3: expected a rule"),
    ];
    for (arguments, status, message) in refusals {
        let outcome = scratch.kpa(arguments);
        assert!(outcome.status == Some(status) && outcome.errors.contains(message), "{arguments:?}: {outcome:?}");
    }
}

fn unusual_input_is_shown() {
    let scratch = Scratch::with(&[
        ("p.pas", "procedure ; var : ; begin x := ; 'open\nend."),
        ("p.fun", "fun f( in 1 +"),
        ("dos.fun", "in 1\r\n\x1a"),
        ("loop", "S -> S"),
        ("numbered", "1. E -> E + T\n2) E -> T\n(3) T -> 1"),
    ]);
    for (file, token) in [("p.pas", ":="), ("p.fun", "+")] {
        let outcome = scratch.kpa(&["show", "tokens", file]);
        assert!(outcome.status == Some(1) && outcome.text().contains(token), "{outcome:?}");
    }
    scratch.kpa(&["check", "dos.fun"]).success();
    assert!(scratch.kpa(&["regex", "-?[0-9]+", "--match", "-12"]).success().contains("accept"));
    assert!(!scratch.kpa(&["grammar", "loop"]).success().lines().any(|line| line.trim().starts_with("terminals")));
    assert!(scratch.kpa(&["grammar", "numbered"]).success().contains("E -> E + T | T"));
}

/// Opens every pane, moves to line 3 by keyboard, and leaves a report in place of the page.
const READER: &str = r#"<script>{
for (const button of document.querySelectorAll('nav [aria-pressed="false"]')) button.click();
const source = document.querySelector(".view");
for (const key of ["Home", "ArrowDown", "ArrowDown"]) source.dispatchEvent(new KeyboardEvent("keydown", {key}));
const lit = [...document.querySelectorAll("section:has(.lit)")].map((pane) => pane.ariaLabel);
const isText = source.textContent.includes("</scr" + "ipt><img") && !document.querySelector("img");
document.documentElement.textContent = `REPORT ${isText} ${lit.join(" ")}.`;
}</script>"#;

fn the_page_lights_a_line_in_every_stage_and_keeps_text_as_text() {
    let program = "procedure P(n: Integer); noinline;\nbegin\n  WriteLn('</script><img src=x><!--', n div ParamCount)\nend;\nbegin P(1) end.";
    let scratch = Scratch::with(&[("<img>.pas", program)]);
    scratch.kpa(&["explore", "<img>.pas", "-o", "page.html"]).success();
    scratch.write("read.html", scratch.read("page.html") + READER);
    let mut browser = Command::new("chromium");
    browser.args([
        "--headless",
        "--disable-gpu",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
    ]);
    browser.args(["--disable-sync", "--user-data-dir=profile", "--dump-dom"]).arg(scratch.path("read.html"));
    // Chromium's sandbox does not start as root.
    #[cfg(unix)]
    browser.args(
        (std::os::unix::fs::MetadataExt::uid(&scratch.path("").metadata().unwrap()) == 0).then_some("--no-sandbox"),
    );
    let report = scratch.run(&mut browser, b"").success().replace(" passes", "");
    let expected =
        "REPORT true source tokens tree types diana polish tcol triples quads optimised cfg pcode em clif asm.";
    assert!(report.contains(expected), "{}", &report[..report.len().min(500)]);
}

fn main() {
    let trial = |name: &str, test: fn()| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    };
    let trials = vec![
        trial("the_tour_is_true", || transcripts_are_true("docs/tour.md")),
        trial("automata_and_grammars_is_true", || transcripts_are_true("docs/automata-and-grammars.md")),
        trial("every_stage_shows_both_languages", every_stage_shows_both_languages),
        trial("what_cannot_be_shown_is_refused", what_cannot_be_shown_is_refused),
        trial("unusual_input_is_shown", unusual_input_is_shown),
        trial("the_page_works_in_a_browser", the_page_lights_a_line_in_every_stage_and_keeps_text_as_text)
            .with_ignored_flag(!is_installed("chromium")),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit()
}
