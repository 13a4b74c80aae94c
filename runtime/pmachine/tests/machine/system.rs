//! Streams and files.

use kpa_pmachine::Limits;

use crate::run_confined;

#[test]
fn numbers_and_characters_are_read_and_written() {
    let text = "routine main|csp rdi|csp rdi|mpi|csp wri|csp rdc|csp wrc|csp rdc|flt|csp wrr|ldc 3|csp exit|trp";
    assert_eq!(run_confined(text, " 6\n-7 x", Limits::default()), "-42x-1.0[3]");
}

#[test]
fn a_file_holds_what_was_written() {
    let text = r#"global text 8 "abcdef"|routine main|csp open_temporary|str 0
        lod 0|lao text|ldc 6|csp write|dmp|lod 0|ldc -2|ldc 2|csp seek|csp wri
        ldc 1|lao text|lod 0|lao text|ldc 8|csp read|csp write|dmp
        lod 0|csp close|csp wri|lod 0|csp close|csp wri|retp"#;
    assert_eq!(run_confined(text, "", Limits::default()), "4ef0-6");
}

#[test]
fn a_confined_program_has_no_files() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new").display().to_string().replace('\\', "/");
    let calls = [
        "lao path|ldc 6|csp open",
        "csp open_temporary",
        "lao path|lao path|csp status",
        "lao path|csp delete",
        "lao path|lao path|csp rename",
        "lao path|csp create_folder",
        "lao path|csp remove_folder",
        "lao path|csp change_folder",
        "lao path|ldc 9|csp current_folder",
        "lao path|csp open_listing",
    ];
    let confined = |call| {
        let text = format!("global path 999 \"{path}\"|routine main|{call}|csp wri|retp");
        run_confined(&text, "", Limits { may_use_files: false, ..Limits::default() })
    };
    calls.into_iter().for_each(|call| assert_eq!(confined(call), "-5", "{call}"));
    assert_eq!(confined("ldc 0|lao path|ldc 9|csp environment"), "-1");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
