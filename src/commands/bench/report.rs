//! The results of `kpa bench`, as a table or as JSON.

use std::time::Duration;

use kpa_frontend::pascal::switches::Checks;
use kpa_middle::optimise::Level;
use serde_json::json;

use super::{Build, Engine};

const BAR_WIDTH: f64 = 24.0;

impl Build {
    /// Its engine, level and checks.
    fn words(&self) -> [&'static str; 3] {
        let checks = match self.checks {
            Checks::Off => "off",
            Checks::On => "on",
            Checks::Strict => "strict",
        };
        [
            if self.engine == Engine::Native { "native" } else { "P-machine" },
            if self.level == Level::Full { "2" } else { "0" },
            checks,
        ]
    }

    pub(super) fn title(&self) -> String {
        let [engine, level, checks] = self.words();
        format!("{engine} -O{level}, checks {checks}")
    }

    /// The shortest, the median and the longest run, in seconds.
    fn times(&self) -> [f64; 3] {
        let mut times: Vec<_> = self.runs.iter().map(|run| run.time).collect();
        times.sort();
        let last = times.len() - 1;
        [times[0], (times[last / 2] + times[last.div_ceil(2)]) / 2, times[last]].map(|time| time.as_secs_f64())
    }

    fn median(&self) -> f64 {
        self.times()[1]
    }

    fn peak_memory(&self) -> Option<u64> {
        self.runs.iter().filter_map(|run| run.peak_memory).max()
    }
}

pub(super) fn table(builds: &[Build]) -> String {
    let longest = builds.iter().map(Build::median).fold(0.0, f64::max);
    let width = builds.iter().map(|build| build.title().len()).max().unwrap_or_default();
    let row = |title: &str, cells: [&str; 6], bar: &str| {
        format!("{title:<width$}{}  {bar}", cells.map(|cell| format!("{cell:>10}")).concat()).trim_end().to_owned()
            + "\n"
    };
    let rows = builds.iter().map(|build| {
        let [shortest, median, slowest] = build.times();
        let cells = [
            duration(build.time),
            duration(Duration::from_secs_f64(median)),
            format!("±{:.1}%", (slowest - shortest) / median * 50.0),
            build.peak_memory().map_or("-".to_owned(), size),
            size(build.size as u64),
            format!("{:.2}x", median / builds[0].median()),
        ];
        row(
            &build.title(),
            cells.each_ref().map(String::as_str),
            &"█".repeat((median / longest * BAR_WIDTH).ceil() as usize),
        )
    });
    row("", ["build", "run", "spread", "memory", "code", "ratio"], "") + &rows.collect::<String>()
}

pub(super) fn json(builds: &[Build]) -> String {
    let entries = builds.iter().map(|build| {
        let ([engine, level, checks], [shortest, median, longest]) = (build.words(), build.times());
        json!({
            "engine": engine.to_lowercase(),
            "level": level,
            "checks": checks,
            "build_seconds": build.time.as_secs_f64(),
            "run_seconds": { "min": shortest, "median": median, "max": longest },
            "peak_memory_bytes": build.peak_memory(),
            "code_bytes": build.size,
            "ratio": median / builds[0].median(),
        })
    });
    let (runs, status) = (builds[0].runs.len(), builds[0].runs[0].status);
    format!("{:#}\n", json!({ "runs": runs, "status": status, "builds": entries.collect::<Vec<_>>() }))
}

fn duration(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds @ 1.0.. => format!("{seconds:.2} s"),
        seconds => format!("{:.1} ms", seconds * 1e3),
    }
}

fn size(bytes: u64) -> String {
    match bytes as f64 / 1024.0 {
        kilobytes @ ..1024.0 => format!("{kilobytes:.0} KB"),
        kilobytes => format!("{:.1} MB", kilobytes / 1024.0),
    }
}
