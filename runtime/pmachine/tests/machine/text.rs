//! The text and the file: what is read back, and what is refused.

use kpa_pmachine::pcode::Module;

use crate::{module, run};

const SAMPLE: &str = r#"global greeting 6 "hi; \22\0a"  ; a comment
    global table 16|at 0 lpa twice|at 8 lao greeting 4
    routine twice parameters 1 results 1|lod 0|ldr 2.0|mpr|retf
    routine main|ldr 0.25|lao table|ind i64|cip 1 1|csp wrr
    ldc 1|xjp 1|ujp never|ujp last|never: trp
    last: ldc 1|lao table|ind i64 8|ldc 2|csp write|dmp|retp"#;

#[test]
fn text_and_files_are_read_back_unchanged() {
    assert_eq!(run(SAMPLE), "0.5\"\n");
    let original = module(SAMPLE);
    assert_eq!(module(&original.print()), original);
    assert_eq!(Module::from_file(&original.encode(), "other"), Ok(original.clone()));
    let saved_on_windows = format!("\u{feff}{}", original.print().replace('\n', "\r\n"));
    assert_eq!(Module::from_file(saved_on_windows.as_bytes(), "other"), Ok(original));
}

#[test]
fn a_flaw_in_text_is_named_with_its_line() {
    let cases = [
        ("", "there is no routine `main`, and no `hook start`"),
        ("retp", "line 1: code must follow a heading such as `routine main`"),
        ("routine main|add", "line 2: there is no instruction `add`"),
        ("routine main|ldc", "line 2: a number is missing"),
        ("routine main|ldc 1 2", "line 2: `2` is not expected here"),
        ("routine main|ujp away", "line 2: there is no label `away`"),
        ("routine main|a:|a: retp", "line 3: `a` is declared twice"),
        ("routine main|ldc 1|adi|retp", "line 3: adi takes 2 from a stack that holds 1"),
        ("routine main|ldc 1|a: retp", "line 3: the stack must be empty here, but holds 1"),
        ("routine main|ldc 1|retf", "line 3: a procedure returns with retp"),
        ("routine main|ldc 1|xjp 1|ujp a|a: retp", "line 3: xjp 1 needs 2 ujp instructions after it"),
        ("routine main|ldc 1|dmp", "line 1: control runs off the end of the routine; end it with `retp` or `retf`"),
        ("global g 1 \"ab\"|routine main|retp", "the contents of g do not fit in it"),
    ];
    for (text, message) in cases {
        assert_eq!(Module::read(&text.replace('|', "\n"), "test").unwrap_err().to_string(), message);
    }
}

#[test]
fn a_cut_or_altered_file_is_refused() {
    let bytes = module(SAMPLE).encode();
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 0x10;
        assert!(Module::from_file(&altered, "test").is_err() && Module::from_file(&bytes[..index], "test").is_err());
    }
    let mut newer = bytes;
    newer[8] += 1;
    assert!(Module::from_file(&newer, "test").unwrap_err().message.ends_with("; rebuild it"));
}
