//! The same source gives the same bytes from any folder and on any number of threads, with no other tool at hand.

use std::fs;

use libtest_mimic::Trial;

use crate::support::{Scratch, kpa, project};

fn build_all(folder: &str, threads: &str) -> Vec<Vec<u8>> {
    let scratch = Scratch::new();
    let source = format!("{folder}/unwinding.pas");
    scratch.write(&source, fs::read(project("tests/programs/targets/unwinding.pas")).unwrap());
    let mut command = kpa();
    command.args(["build", "-g", "--target", "all", "-o", "out"]).arg(scratch.path(&source));
    scratch.run(command.env("RAYON_NUM_THREADS", threads).env("PATH", ""), b"").success();
    let built = scratch.listing().into_iter().filter(|file| file.starts_with("out/"));
    built.map(|file| fs::read(scratch.path(&file)).unwrap()).collect()
}

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("builds_are_reproducible", || {
        let (first, second) = (build_all("here", "1"), build_all("some/where else", "4"));
        assert_eq!(first.len(), 7);
        assert!(first == second);
        Ok(())
    })]
}
