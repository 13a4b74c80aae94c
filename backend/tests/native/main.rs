//! Runs programs written in quadruples on each Linux target and the P-machine, for the operations that Pascal source
//! reaches unevenly.

mod operations;
mod program;

use std::io;
use std::process::{Command, ExitCode};

use kpa_backend::native::{self, Cpu, Emit, NativeTarget, Options, TARGETS};
use kpa_middle::target::{System, Target};
use kpa_pmachine::Streams;
use libtest_mimic::{Arguments, Failed, Trial};

use program::TestProgram;

/// What starts this target's executables here: nothing, or qemu. `None` if nothing can.
fn launcher(row: &NativeTarget) -> Option<Vec<String>> {
    if native::host_target() == Some(row) {
        return Some(Vec::new());
    }
    let qemu = format!("qemu-{}", row.name.trim_end_matches("-linux"));
    Command::new(&qemu).arg("--version").output().is_ok().then(|| vec![qemu])
}

fn run(fill: fn(&mut TestProgram), row: &NativeTarget, optimise: bool) -> Result<(), Failed> {
    let mut test = TestProgram::new(row.target);
    fill(&mut test);
    let program = kpa_middle::quads::read(&test.text())?;
    let options = Options { target: row.target, cpu: Cpu::Baseline, optimise, debug: false, emit: Emit::Executable };
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("program");
    std::fs::write(&path, native::build(&program, &options)?)?;
    #[cfg(unix)]
    std::fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    let words = [launcher(row).unwrap_or_default(), vec![path.display().to_string()]].concat();
    let output = Command::new(&words[0]).args(&words[1..]).output()?;
    if !output.status.success() {
        return Err(format!("the program ended with {}", output.status).into());
    }
    Ok(test.judge(&output.stdout)?)
}

fn interpret(fill: fn(&mut TestProgram)) -> Result<(), Failed> {
    let mut test = TestProgram::new(Target::P_MACHINE);
    fill(&mut test);
    let module = kpa_backend::pcode::generate(&kpa_middle::quads::read(&test.text())?)?;
    let mut output = Vec::new();
    kpa_pmachine::run(&module, kpa_pmachine::Options::new(Streams::new(io::empty(), &mut output, io::sink())))?;
    Ok(test.judge(&output)?)
}

fn main() -> ExitCode {
    let interpreted = |(name, fill)| Trial::test(format!("p-machine::{name}"), move || interpret(fill));
    let mut trials = Vec::from(operations::TESTS.map(interpreted));
    for row in TARGETS.iter().filter(|row| row.target.system == System::Linux) {
        let is_absent = launcher(row).is_none();
        for (name, fill) in operations::TESTS {
            let test = move || [false, true].into_iter().try_for_each(|optimise| run(fill, row, optimise));
            trials.push(Trial::test(format!("{}::{name}", row.name), test).with_ignored_flag(is_absent));
        }
    }
    // One at a time: a child that another thread forks would hold a fresh executable open for writing.
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit_code()
}
