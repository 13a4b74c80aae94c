//! The P-machine, given P-code as text.

mod faults;
mod reference;
mod system;
mod text;
mod translation;

use kpa_pmachine::pcode::Module;
use kpa_pmachine::{Limits, Options, Streams};

fn module(text: &str) -> Module {
    let text = text.replace('|', "\n");
    Module::read(&text, "test").unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The output, and then how the program ended unless that was normally. `|` stands for a line end in the text.
fn run_confined(text: &str, input: &str, limits: Limits) -> String {
    let (module, mut output) = (module(text), Vec::new());
    let options = Options { limits, ..Options::new(Streams::new(input.as_bytes(), &mut output, std::io::sink())) };
    let outcome = kpa_pmachine::run(&module, options).unwrap();
    let output = String::from_utf8(output).unwrap();
    match (outcome.status, outcome.failure) {
        (0, None) => output,
        (status, None) => format!("{output}[{status}]"),
        (status, Some(failure)) => format!("{output}[{status}] {failure}"),
    }
}

fn run(text: &str) -> String {
    run_confined(text, "", Limits { max_memory: 16 << 20, ..Limits::default() })
}
