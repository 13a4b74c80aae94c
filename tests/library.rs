//! A build reads only the library routines that it reaches, so this checks all of them, for every target.

use kpa_backend::native::TARGETS;
use kpa_frontend::diagnostics::{Format, render};
use kpa_frontend::pascal::check::Checker;
use kpa_frontend::pascal::typed::RoutineId;
use kpa_frontend::pascal::{Compilation, Options};
use kpa_frontend::source::{MemoryLoader, Source};
use kpa_middle::target::Target;
use kpa_runtime::library;

#[test]
fn every_routine_of_the_library_is_right() {
    let files = library::FILES.iter().map(|&(path, text)| Source::library(path, text));
    let loader = MemoryLoader { files: files.collect() };
    let units = library::FILES.iter().filter_map(|(path, _)| path.strip_suffix(".pas"));
    let units: Vec<&str> = units.filter(|unit| *unit != "system" && !unit.contains('/')).collect();
    for target in TARGETS.iter().map(|it| it.target).chain([Target::P_MACHINE]) {
        let defines = target.conditional_symbols().into_iter().map(String::from).collect();
        let program = Source::user("all.pas", format!("uses {}; begin end.", units.join(", ")));
        let mut checker = Checker::check(Compilation::new(Options { defines, ..Options::default() }, &loader), program);
        checker.declare_all_deferred();
        // Checking a body may add routines.
        let mut done = 0;
        while done < checker.program.routines.len() {
            checker.ensure_body(RoutineId::from_u32(done as u32));
            done += 1;
        }
        let Compilation { diagnostics, sources, .. } = &checker.compilation;
        let messages: Vec<String> = diagnostics.all().iter().map(|it| render(it, sources, Format::Short)).collect();
        assert!(messages.is_empty() && done > 1000, "{target:?}\n{}", messages.join("\n"));
    }
}
