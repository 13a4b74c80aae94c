//! `kpa bench`: one program on both engines, with the same input.

pub mod measure;
mod report;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use kpa_backend::native;
use kpa_frontend::pascal::switches::Checks;
use kpa_middle::optimise::Level;

use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::output::{self, Product};
use crate::pipeline::Job;
use crate::terminal::{Reporter, note, print};
use measure::Run;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program
    file: PathBuf,
    /// Its standard input [default: nothing]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// How often each build runs
    #[arg(long, default_value = "5", value_name = "COUNT", value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Put more builds side by side; may be repeated
    #[arg(long, value_name = "WHAT", value_delimiter = ',')]
    compare: Vec<Comparison>,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Comparison {
    /// -O2 and -O0
    Levels,
    /// Checks on and off
    Checks,
}

#[derive(Clone, Copy, PartialEq)]
enum Engine {
    Native,
    PMachine,
}

/// One build of the program, and its runs.
struct Build {
    engine: Engine,
    level: Level,
    checks: Checks,
    path: PathBuf,
    time: Duration,
    size: usize,
    runs: Vec<Run>,
}

pub fn run(arguments: &Arguments) -> Result {
    let folder = tempfile::tempdir().map_err(|error| Failure::file("write to", &std::env::temp_dir(), &error))?;
    let input = stage_input(arguments.input.as_deref(), folder.path())?;
    let progress = Progress(io::stderr().is_terminal());
    let mut builds = build_all(arguments, folder.path())?;
    let mut first_output = None;
    // The builds take turns, so that a busy spell of the machine falls on them alike.
    for round in 1..=arguments.runs {
        for index in 0..builds.len() {
            progress.show(&format!("run {round} of {}: {}", arguments.runs, builds[index].title()));
            let (run, output) =
                builds[index].run(&input).map_err(|error| Failure::file("run", &arguments.file, &error))?;
            builds[index].runs.push(run);
            compare(&builds[0], first_output.get_or_insert_with(|| output.clone()), &builds[index], &output)?;
        }
    }
    drop(progress);
    if let status @ 1.. = builds[0].runs[0].status {
        note(&format!("warning: the program ends with status {status}; `kpa run` shows why"));
    }
    print(if arguments.json { report::json(&builds) } else { report::table(&builds) })
}

/// A copy, because a pipe could be read only once.
fn stage_input(input: Option<&Path>, folder: &Path) -> Result<PathBuf> {
    let read = |path| std::fs::read(path).map_err(|error| Failure::file("read", path, &error));
    let path = folder.join("input");
    output::write(&[Product::data(&path, input.map(read).transpose()?.unwrap_or_default())], &[])?;
    Ok(path)
}

fn build_all(arguments: &Arguments, folder: &Path) -> Result<Vec<Build>> {
    let Common { level, checks, .. } = arguments.common;
    let compares = |comparison| arguments.compare.contains(&comparison);
    let levels = if compares(Comparison::Levels) { vec![Level::Full, Level::Quick] } else { vec![level] };
    let checked = if checks == Checks::Off { Checks::On } else { checks };
    let all_checks = if compares(Comparison::Checks) { vec![checked, Checks::Off] } else { vec![checks] };
    let (reporter, mut builds) = (arguments.common.reporter(), Vec::new());
    for (&level, &checks) in levels.iter().flat_map(|level| all_checks.iter().map(move |checks| (level, checks))) {
        let mut common = arguments.common.clone();
        (common.level, common.checks) = (level, checks);
        for engine in [Engine::Native, Engine::PMachine] {
            builds.push(Build::new(
                &arguments.file,
                &common,
                &reporter,
                engine,
                &folder.join(builds.len().to_string()),
            )?);
        }
    }
    Ok(builds)
}

impl Build {
    fn new(file: &Path, common: &Common, reporter: &Reporter, engine: Engine, stem: &Path) -> Result<Build> {
        let host = native::host_target().ok_or(Failure::Call("this machine is not a native target".into()))?;
        let started = Instant::now();
        let job = Job::open(file, common.settings(file)?, reporter)?;
        let (bytes, extension) = match engine {
            Engine::Native => (job.native(host.target, native::Emit::Executable)?, std::env::consts::EXE_EXTENSION),
            Engine::PMachine => (job.pcode()?.encode(), "pcode"),
        };
        let (time, size, path) = (started.elapsed(), bytes.len(), stem.with_extension(extension));
        output::write(&[Product { path: path.clone(), bytes, is_executable: engine == Engine::Native }], &[])?;
        Ok(Build { engine, level: common.level, checks: common.checks, path, time, size, runs: Vec::new() })
    }

    fn run(&self, input: &Path) -> io::Result<(Run, Vec<u8>)> {
        let kpa = std::env::current_exe()?;
        match self.engine {
            Engine::Native => measure::launch(&[&self.path], input),
            Engine::PMachine => measure::launch(&[&kpa, "run".as_ref(), &self.path], input),
        }
    }
}

/// Fails unless the latest run of a build did the same as the first of all.
fn compare(first: &Build, expected: &[u8], latest: &Build, output: &[u8]) -> Result {
    let statuses = (first.runs[0].status, latest.runs[latest.runs.len() - 1].status);
    let difference = if output != expected {
        let same = expected.iter().zip(output).take_while(|(a, b)| a == b);
        let line = same.filter(|&(&byte, _)| byte == b'\n').count();
        let [a, b] = [expected, output].map(|text| {
            let line = String::from_utf8_lossy(text.split(|&byte| byte == b'\n').nth(line).unwrap_or_default());
            format!("{:?}", line.chars().take(200).collect::<String>())
        });
        (format!("outputs differ at line {}", line + 1), a, b)
    } else if statuses.0 != statuses.1 {
        ("exit statuses differ".to_owned(), statuses.0.to_string(), statuses.1.to_string())
    } else {
        return Ok(());
    };
    let ((what, a, b), run) = (difference, latest.runs.len());
    Err(Failure::Source(format!("the {what}\n  {}, run 1: {a}\n  {}, run {run}: {b}", first.title(), latest.title())))
}

/// One line on a terminal, which goes away at the end.
struct Progress(bool);

impl Progress {
    fn show(&self, text: &str) {
        if self.0 {
            eprint!("\r{text:<60}\r");
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.show("");
    }
}
