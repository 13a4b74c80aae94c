//! Times the programs in `benchmarks/programs`, and their builds, with kpa and with Free Pascal. Prints a table.
//!
//! `cargo bench --bench against_fpc -- [NAME]... [--chart FILE.svg]`

mod chart;

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use clap::Parser;

type Result<Value = ()> = std::result::Result<Value, Box<dyn Error>>;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benchmarks/programs");

#[derive(Parser)]
struct Arguments {
    /// The programs to time [default: all]
    names: Vec<String>,
    /// Also draw the results as SVG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// The kpa to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_kpa"))]
    kpa: PathBuf,
    /// Each time is the best of this many
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// The ways to build a program.
#[derive(Clone, Copy)]
enum Build {
    Fpc,
    FpcChecked,
    Kpa,
    KpaChecked,
}

const BUILDS: [Build; 4] = [Build::Fpc, Build::FpcChecked, Build::Kpa, Build::KpaChecked];

/// Seconds, for each of `BUILDS`.
struct Times {
    name: String,
    building: [f64; 4],
    running: [f64; 4],
}

impl Times {
    /// How many times as fast kpa is, in the order of the table's columns.
    fn ratios(&self) -> [f64; 4] {
        let ([fpc, fpc_checked, kpa, kpa_checked], [fpc_build, .., kpa_build]) = (self.running, self.building);
        [fpc / kpa, fpc / kpa_checked, fpc_checked / kpa_checked, fpc_build / kpa_build]
    }
}

fn compiler(build: Build, kpa: &Path, source: &Path, executable: &Path) -> Command {
    let mut command =
        Command::new(if matches!(build, Build::Fpc | Build::FpcChecked) { Path::new("fpc") } else { kpa });
    let output = format!("-o{}", executable.display());
    match build {
        Build::Fpc => command.args(["-O3", &output]),
        Build::FpcChecked => command.args(["-O3", "-Cr", "-Co", &output]),
        Build::Kpa => command.args(["build", "--checks", "off", &output]),
        Build::KpaChecked => command.args(["build", &output]),
    };
    command.arg(source);
    command
}

/// Gives the wall time and the output.
fn time(command: &mut Command) -> Result<(f64, Vec<u8>)> {
    let start = Instant::now();
    let done = command.output().map_err(|why| format!("cannot start {}: {why}", command.get_program().display()))?;
    if !done.status.success() {
        return Err(
            format!("{command:?} failed: {}", String::from_utf8_lossy(&[done.stdout, done.stderr].concat())).into()
        );
    }
    Ok((start.elapsed().as_secs_f64(), done.stdout))
}

fn measure(name: &str, arguments: &Arguments) -> Result<Times> {
    let file = |extension| Path::new(PROGRAMS).join(name).with_extension(extension);
    let expected = fs::read(file("out")).map_err(|why| format!("there is no benchmark `{name}`: {why}"))?;
    let scratch = tempfile::tempdir()?;
    let executable = scratch.path().join(name).with_extension(std::env::consts::EXE_EXTENSION);
    let mut times = Times { name: name.to_owned(), building: [f64::INFINITY; 4], running: [f64::INFINITY; 4] };
    // The builds take turns, so that a slow spell of the machine hits them alike.
    for (index, build) in (0..arguments.rounds).flat_map(|_| BUILDS.into_iter().enumerate()) {
        let (building, _) = time(&mut compiler(build, &arguments.kpa, &file("pas"), &executable))?;
        let (running, output) = time(Command::new(&executable).current_dir(&scratch).stdin(File::open(file("in"))?))?;
        if !output.iter().filter(|&&byte| byte != b'\r').eq(&expected) {
            return Err(format!("{name} wrote {:?}", String::from_utf8_lossy(&output)).into());
        }
        times.building[index] = times.building[index].min(building);
        times.running[index] = times.running[index].min(running);
    }
    Ok(times)
}

fn all_names() -> Result<Vec<String>> {
    let files = fs::read_dir(PROGRAMS)?.collect::<std::io::Result<Vec<_>>>()?;
    let mut names: Vec<_> =
        files.iter().filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".pas")?.to_owned())).collect();
    names.sort();
    Ok(names)
}

fn run(arguments: &Arguments) -> Result {
    let names = if arguments.names.is_empty() { all_names()? } else { arguments.names.clone() };
    let cells = |ratios: [f64; 4]| ratios.map(|ratio| format!("{ratio:.2}")).join(" | ");
    println!(
        "| Program | `fpc -O3`, seconds | No checks | Only kpa checks | Both check | Build |\n|---|--:|--:|--:|--:|--:|"
    );
    let mut results = Vec::new();
    for name in &names {
        let times = measure(name, arguments)?;
        println!("| {name} | {:.2} | {} |", times.running[0], cells(times.ratios()));
        results.push(times);
    }
    let mean =
        |column: usize| (results.iter().map(|it| it.ratios()[column].ln()).sum::<f64>() / results.len() as f64).exp();
    println!("| **Geometric mean** | | {} |", cells(std::array::from_fn(mean)));
    if let Some(path) = &arguments.chart {
        let rows =
            results.iter().map(|it| chart::Row { name: &it.name, unchecked: it.ratios()[0], checked: it.ratios()[1] });
        fs::write(path, chart::draw(rows.collect()))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    run(&Arguments::parse())
        .inspect_err(|why| eprintln!("error: {why}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
