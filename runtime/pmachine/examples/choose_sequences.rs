//! Chooses the runs of steps to fuse, from counts over many programs, and prints `src/engine/sequences.rs`.
//!
//!     cargo run --release -p kpa-pmachine --example choose_sequences -- COUNT FILE.pcode...
//!
//! Each program reads `FILE.in` if there is one, and gets no other file. Round by round, the programs' hot
//! code is cut into the runs chosen so far, and the neighbours that follow each other most often are joined.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use kpa_pmachine::pcode::Module;
use kpa_pmachine::{Options, Streams};

const MAX_LENGTH: usize = 5;
const JOINS_PER_ROUND: usize = 20;
const MAX_STEPS: u64 = 300_000_000;
/// A program that does less shows only how the library starts and prints.
const MIN_OPERATIONS: u64 = 100_000;
/// Code that has a smaller share of its program is ignored.
const MIN_SHARE: f64 = 1e-4;

type Sequence = Vec<&'static str>;

/// Straight-line code: each step, with its share of all the steps that its program took.
struct Run {
    steps: Sequence,
    shares: Vec<f64>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args().skip(1);
    let count: usize = arguments.next().ok_or("usage: choose_sequences COUNT FILE.pcode...")?.parse()?;
    let mut programs = arguments.map(|path| measure(path.as_ref())).collect::<Result<Vec<_>, _>>()?;
    programs.retain(|runs| !runs.is_empty());
    let mut chosen = BTreeSet::new();
    while chosen.len() < count {
        let joins = best_joins(&programs, &chosen);
        if joins.is_empty() {
            break;
        }
        chosen.extend(joins);
    }
    let runs = programs.iter().flatten();
    let dispatches: f64 =
        runs.flat_map(|run| cuts(&run.steps, &chosen).into_iter().map(|start| run.shares[start])).sum();
    eprintln!("{} programs; {:.3} dispatches per step", programs.len(), dispatches / programs.len() as f64);
    print_table(&chosen);
    Ok(())
}

fn measure(path: &Path) -> Result<Vec<Run>, Box<dyn Error>> {
    let module = Module::from_file(&fs::read(path)?, "")?;
    let input = fs::read(path.with_extension("in")).unwrap_or_default();
    let mut options = Options::new(Streams::new(input.as_slice(), io::sink(), io::sink()));
    (options.limits.max_steps, options.limits.may_use_files) = (Some(MAX_STEPS), false);
    let runs = kpa_pmachine::census(&module, options)?;
    let total: u64 = runs.iter().flatten().map(|(_, count)| count).sum();
    let runs = runs.into_iter().map(|run| {
        let (steps, shares) = run.into_iter().map(|(step, count)| (step, count as f64 / total as f64)).unzip();
        Run { steps, shares }
    });
    Ok(runs.filter(|run| total >= MIN_OPERATIONS && run.shares.iter().any(|&share| share >= MIN_SHARE)).collect())
}

/// Where each handler starts, when there are as few as can be.
fn cuts(steps: &[&'static str], chosen: &BTreeSet<Sequence>) -> Vec<usize> {
    let mut best = vec![(0, 0); steps.len() + 1];
    for start in (0..steps.len()).rev() {
        let ends = (start + 1..=steps.len().min(start + MAX_LENGTH)).rev();
        let ends = ends.filter(|&end| end == start + 1 || chosen.contains(&steps[start..end]));
        best[start] = ends.map(|end| (best[end].0 + 1, end)).min_by_key(|&(count, _)| count).unwrap_or_default();
    }
    std::iter::successors(Some(0), |&start| Some(best[start].1).filter(|&end| end < steps.len())).collect()
}

/// A join must help at least two programs, and square roots favour one that helps many of them a little.
fn best_joins(programs: &[Vec<Run>], chosen: &BTreeSet<Sequence>) -> Vec<Sequence> {
    let mut benefits = BTreeMap::<_, Vec<f64>>::new();
    for runs in programs {
        let mut gains = BTreeMap::<_, f64>::new();
        for run in runs {
            let bounds = [cuts(&run.steps, chosen), vec![run.steps.len()]].concat();
            for &[start, middle, end] in bounds.array_windows().filter(|[start, _, end]| end - start <= MAX_LENGTH) {
                *gains.entry(&run.steps[start..end]).or_default() += run.shares[middle].min(run.shares[start]);
            }
        }
        gains.into_iter().for_each(|(steps, gain)| benefits.entry(steps).or_default().push(gain.sqrt()));
    }
    let shared = benefits.into_iter().filter(|(_, gains)| gains.len() >= 2);
    let mut ranked: Vec<(_, f64)> = shared.map(|(steps, gains)| (steps, gains.iter().sum())).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.into_iter().take(JOINS_PER_ROUND).map(|(steps, _)| steps.to_vec()).collect()
}

/// A type's name without the paths in it.
fn short_name(name: &str) -> String {
    name.split_inclusive(['<', ' ']).map(|part| part.rsplit("::").next().unwrap_or(part)).collect()
}

fn print_table(chosen: &BTreeSet<Sequence>) {
    println!(
        "//! The runs of steps that have a handler of their own. The example `choose_sequences` writes this file.\n"
    );
    println!("use super::blocks::*;\nuse super::operands::*;\nuse super::operators::*;\nuse super::steps::*;\n");
    println!("super::fusion::sequences! {{");
    for steps in chosen {
        println!("    {};", steps.iter().map(|step| short_name(step)).collect::<Vec<_>>().join(" | "));
    }
    println!("}}");
}
