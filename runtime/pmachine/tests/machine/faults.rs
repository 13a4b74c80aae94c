//! Faults, raises and limits.

use kpa_pmachine::Limits;

use crate::{run, run_confined};

/// A fault hook that prints its arguments and raises.
const HOOK: &str = "hook fault report|routine report parameters 4
    lod 0|cup put|lod 1|cup put|lod 2|cup put|lod 3|cup put|rse
    routine put parameters 1|lod 0|csp wri|ldc ' '|csp wrc|retp";

fn fault(code: &str) -> String {
    run(&format!("{HOOK}|routine main frame 8|hnd caught|{code}|caught: retp"))
}

#[test]
fn the_hook_gets_each_fault_with_its_values() {
    let high = i64::MAX;
    assert_eq!(fault(&format!("ldc {high}|ldc 1|adv|dmp")), format!("3 {high} 1 0 "));
    assert_eq!(fault("ldc 1|ldc 2|sbvu|dmp"), "4 1 2 0 ");
    assert_eq!(fault(&format!("ldc 2|ldc {high}|mpv|dmp")), format!("5 2 {high} 0 "));
    assert_eq!(fault("ldc 9|ldc 0|rmi|dmp"), "7 9 0 0 ");
    assert_eq!(fault("ldc 11|ldc 1|ldc 10|chk 1"), "1 11 1 10 ");
    assert_eq!(fault("ldc 0|str 0|ldc 0|ldc 1|lod 0|chk 2"), "2 0 1 0 ");
    assert_eq!(fault("ldc 10|ldc 1|ldc 10|chk 1"), "");
    assert_eq!(fault("ldc -1|ldc 5|req lesu 9"), "9 -1 5 0 ");
}

#[test]
fn nothing_reaches_outside_the_store() {
    for address in [0, 65_535, -1, 1 << 40, i64::MIN] {
        let accesses = [
            "ldc #|ind u8|dmp",
            "ldc #|str 0|lod 0|ldc 1|sto i64",
            "lda 0|ldc #|ldc 8|mov",
            "ldc #|ldc 0|ldc 32|fil",
            "ldc #|ldc 1|ldc 5|scn|dmp",
            "lda 0|ldc #|equs 8|dmp",
            "ldc 1|ldc #|ldc 1|csp write|dmp",
            "ldc #|cip 0 0",
            "ldc #|ldc 4096|csp free",
        ];
        for access in accesses {
            assert_eq!(fault(&access.replace('#', &address.to_string())), format!("11 {address} 0 0 "), "{access}");
        }
    }
    assert!(fault("lda 0|ldc 0|ldc -1|fil").starts_with("11 "));
    assert_eq!(fault("ldc 0|ldc 0|ldc 0|mov"), "");
}

#[test]
fn a_full_stack_can_be_caught_again_and_again() {
    for frame in [0, 1000] {
        let text = format!(
            "{HOOK}|routine endless frame {frame}|cup endless|retp
            routine main|hnd again|cup endless|again: hnd done|cup endless|done: retp"
        );
        assert_eq!(run(&text), "12 0 0 0 12 0 0 0 ");
    }
    let endless_hook = "hook fault main|routine main|cup main|retp";
    assert_eq!(run(endless_hook), "[202] test:3: run-time error: the stack is full");
}

#[test]
fn a_raise_gives_back_the_frames_that_it_leaves() {
    let text = "routine deep frame 64|rse|routine mark results 1 frame 8|lda 0|retf
        routine main frame 8|cup mark|str 0|hnd caught|cup deep|trp|caught: cup mark|lod 0|sbi|csp wri|nhd|rse";
    assert_eq!(run(text), "0[217] test:17: run-time error: no handler takes the raise");
}

#[test]
fn without_a_hook_the_machine_reports_the_fault() {
    assert_eq!(run("routine main|ldc 1|ldc 0|dvi|dmp|retp"), "[200] test:4: run-time error: division by zero");
    assert_eq!(run("routine main|trp"), "[216] test:2: run-time error: control has reached a trap");
}

#[test]
fn steps_are_counted_exactly() {
    let text = "routine main|ldc 3|str 0|again: lod 0|ldc 1|sbi|str 0|lod 0|tjp again|retp";
    let with = |steps| run_confined(text, "", Limits { max_steps: Some(steps), ..Limits::default() });
    assert_eq!(with(21), "");
    assert_eq!(with(20), "[124] test:10: run-time error: the program has used up its 20 steps");
}

#[test]
fn the_heap_stays_within_the_limit_and_reuses_its_pages() {
    let take = |size: u32| format!("ldc {size}|csp allocate");
    assert_eq!(run(&format!("routine main|{}|csp wri|retp", take(16 << 20))), "0");
    let (half, whole) = (take(5 << 20), take(11 << 20));
    let text = format!(
        "routine main|{half}|str 0|{half}|str 1|lod 1|ldc 7|sto u8|lod 1|ldc 0|csp free|lod 0|ldc 0|csp free
        {whole}|lod 0|equi|csp wri|lod 1|ind u8|csp wri|retp"
    );
    assert_eq!(run(&text), "10");
}
