//! `kpa fpc`: Free Pascal's options and defaults, so that judges and makefiles can switch compilers.

mod options;

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use kpa_backend::native::{self, NativeTarget};
use kpa_frontend::diagnostics::Format;

use self::options::Request;
use crate::failure::{Failure, Result};
use crate::output::{self, Product, named_after};
use crate::pipeline::Job;
use crate::terminal::{Reporter, print};

pub fn run(arguments: Vec<OsString>) -> Result {
    let request = Request::read(&arguments)?;
    if request.wants_help || arguments.is_empty() {
        return print(include_str!("help.txt"));
    }
    let target = request.target()?;
    if !request.questions.is_empty() {
        return print(answers(&request.questions, target)? + "\n");
    }
    let file = source_file(request.file.as_deref().ok_or(Failure::Call("no source file is named".into()))?);
    let reporter = match &request.message_file {
        None => Reporter::new(Format::Fpc, request.warnings, io::stderr()),
        Some(path) => {
            output::write(&[Product::data(path, [])], std::slice::from_ref(&file))?;
            let log = File::create(path).map_err(|error| Failure::file("write", path, &error))?;
            Reporter::new(Format::Fpc, request.warnings, log)
        }
    };
    let job = Job::open(&file, request.settings(&file), &reporter)?;
    // A program is compiled with its units each time, so there is nothing to write for a unit alone.
    let Some(program) = job.tcol_unless_unit(target.target)?.filter(|_| request.links) else { return Ok(()) };
    let options = job.native_options(target.target, native::Emit::Executable);
    let bytes = native::build(&job.optimised(program, target.target), &options)?;
    output::write(
        &[Product { path: output_path(&request, &file, target), bytes, is_executable: true }],
        &job.files_read(),
    )
}

/// The source may be named without its extension.
fn source_file(name: &Path) -> PathBuf {
    let completed = ["pp", "pas", "p"].map(|extension| name.with_extension(extension));
    completed.into_iter().find(|path| name.extension().is_none() && path.is_file()).unwrap_or_else(|| name.to_owned())
}

/// The executable goes beside the source, unless `-FE` or a folder in `-o` says otherwise.
fn output_path(request: &Request, file: &Path, target: &NativeTarget) -> PathBuf {
    let name = request.output.clone().unwrap_or_else(|| named_after(file, target.executable_suffix()));
    let has_folder = name.parent().is_some_and(|folder| !folder.as_os_str().is_empty());
    let folder = request.output_folder.as_deref().or(file.parent()).filter(|_| !has_folder);
    folder.unwrap_or(Path::new("")).join(name)
}

/// What `-iV` and its like print.
fn answers(mut questions: &str, target: &NativeTarget) -> Result<String> {
    let names = |target: &NativeTarget| {
        let (processor, system) = target.name.split_once('-').expect("a target's name has two parts");
        (processor, options::SYSTEMS.iter().find(|row| row.1 == system).map_or(system, |row| row.0))
    };
    let (host, target) = (names(native::host_target().unwrap_or(target)), names(target));
    let facts = [("V", "3.2.2"), ("W", "3.2.2"), ("SP", host.0), ("SO", host.1), ("TP", target.0), ("TO", target.1)];
    let mut answers = Vec::new();
    while !questions.is_empty() {
        let known = facts.iter().find_map(|&(question, answer)| Some((questions.strip_prefix(question)?, answer)));
        let (rest, answer) = known.ok_or_else(|| options::refusal(&format!("-i{questions}")))?;
        answers.push(answer);
        questions = rest;
    }
    Ok(answers.join(" "))
}
