//! The options that every command which compiles has in common.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use kpa_frontend::diagnostics::Format;
use kpa_frontend::pascal::Options;
use kpa_frontend::pascal::dialect::Mode;
use kpa_frontend::pascal::switches::{Checks, Switches};
use kpa_middle::optimise::Level;

use crate::failure::{Failure, Result};
use crate::loader::SearchPaths;
use crate::output::has_extension;
use crate::pipeline::Settings;
use crate::terminal::{Reporter, human_format};

#[derive(Args, Clone)]
#[command(next_help_heading = "Compiling")]
pub struct Common {
    /// The dialect of files that have no {$mode} [default: fpc, or delphi for a .dpr]
    #[arg(long, value_parser = one_of(&Mode::ALL.map(|mode| (mode.name(), mode))), ignore_case = true)]
    mode: Option<Mode>,
    /// Refuse everything that ISO 7185 lacks
    #[arg(long)]
    pedantic: bool,
    /// Which run-time errors stop the program
    #[arg(long, default_value = "on", value_name = "LEVEL")]
    #[arg(value_parser = one_of(&[("off", Checks::Off), ("on", Checks::On), ("strict", Checks::Strict)]))]
    pub checks: Checks,
    /// Optimise for build time (0) or for run time (2)
    #[arg(short = 'O', default_value = "2", overrides_with = "level")]
    #[arg(value_parser = one_of(&[("0", Level::Quick), ("2", Level::Full)]))]
    pub level: Level,
    /// Add symbols and line numbers for debuggers and profilers
    #[arg(short = 'g')]
    debug: bool,
    /// Define a conditional symbol
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Look for include files in this folder
    #[arg(short = 'I', value_name = "DIR")]
    includes: Vec<PathBuf>,
    /// Look for units in this folder
    #[arg(short = 'U', value_name = "DIR")]
    units: Vec<PathBuf>,
    /// The oldest processor that the code must run on: baseline, native or a name
    #[arg(long, default_value = "baseline")]
    cpu: String,
    /// How errors and warnings are written
    #[arg(long, default_value = "human", value_name = "FORMAT")]
    message_format: MessageFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum MessageFormat {
    Human,
    Short,
    Json,
}

/// Reads one of the names of a table.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    table: &[(&'static str, T)],
) -> impl TypedValueParser<Value = T> + use<T> {
    let table = table.to_vec();
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).map(move |written| {
        table.iter().find(|(name, _)| name.eq_ignore_ascii_case(&written)).expect("clap has checked the name").1
    })
}

/// The dialect of a program that names none.
pub fn default_mode(file: &Path) -> Mode {
    if has_extension(file, "dpr") { Mode::Delphi } else { Mode::Fpc }
}

impl Common {
    pub fn settings(&self, file: &Path) -> Result<Settings> {
        let mode = self.mode.unwrap_or(if self.pedantic { Mode::Iso } else { default_mode(file) });
        if self.pedantic && mode != Mode::Iso {
            return Err(Failure::Call(format!("`--pedantic` goes with `--mode iso`, not `--mode {}`", mode.name())));
        }
        if let Some(folder) = self.units.iter().chain(&self.includes).find(|folder| !folder.is_dir()) {
            return Err(Failure::Call(format!("there is no folder `{}` to search", folder.display())));
        }
        let switches = Switches { pedantic: self.pedantic, ..Switches::new(mode, self.checks) };
        Ok(Settings {
            pascal: Options { switches, defines: self.defines.clone(), ..Options::default() },
            paths: SearchPaths { units: self.units.clone(), includes: self.includes.clone(), is_confined: false },
            level: self.level,
            debug: self.debug,
            cpu: self.cpu.as_str().into(),
        })
    }

    pub fn reporter(&self) -> Reporter {
        Reporter::to_terminal(match self.message_format {
            MessageFormat::Human => human_format(),
            MessageFormat::Short => Format::Short,
            MessageFormat::Json => Format::Json,
        })
    }
}
