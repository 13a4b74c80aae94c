//! Reads Free Pascal's options.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use kpa_backend::native::{self, Cpu, NativeTarget};
use kpa_frontend::pascal::Options;
use kpa_frontend::pascal::dialect::{Feature, Mode};
use kpa_frontend::pascal::switches::{Checks, Switches};
use kpa_middle::optimise::Level;

use crate::cli::default_mode;
use crate::failure::{Failure, Result};
use crate::loader::SearchPaths;
use crate::pipeline::Settings;
use crate::terminal::Warnings;

/// Free Pascal's names for systems, and ours.
pub const SYSTEMS: [(&str, &str); 2] = [("win64", "windows"), ("darwin", "macos")];

/// Options that ask for what kpa always does, or that change nothing in the program: whole, and by their start.
const HARMLESS: &[&str] =
    &["B", "B-", "l", "l-", "ap", "b", "bl", "Fd", "Ur", "WC", "WR", "fPIC", "Adefault", "Os", "Or", "Ou", "Og", "OG"];
const HARMLESS_STARTS: &[&str] =
    &["FU", "FD", "Fl", "Fo", "Fr", "FM", "Cs", "Ch", "Cp", "Cf", "CF", "Oo", "Op", "Oa", "R", "e", "XP"];
/// The same for the letters that can be joined after `-S`, `-C` and `-X`.
const HARMLESS_LETTERS: &[&str] =
    &["Si", "Ss", "St", "Ct", "CE", "CX", "Cg", "CO", "XX", "XS", "Xs", "Xt", "Xi", "Xe", "Xd"];

type Setter = fn(&mut Switches, bool);

const SWITCH_LETTERS: &[(&str, Setter)] = &[
    ("Sa", |switches, on| switches.assertions = on),
    ("Sc", |switches, on| switches.c_operators = on),
    ("Sg", |switches, on| switches.goto = on),
    ("Sh", |switches, on| switches.long_strings = on),
    ("Sj", |switches, on| switches.writable_constants = on),
    ("Sm", |switches, on| switches.macros = on),
    ("Sx", |switches, on| switches.features = switches.features.with(Feature::Exceptions, on)),
    ("Sy", |switches, on| switches.typed_addresses = on),
    ("Ci", |switches, on| switches.io_checks = on),
    ("Co", |switches, on| switches.overflow_checks = on),
    ("Cr", |switches, on| switches.range_checks = on),
    ("CR", |switches, on| switches.checks = if on { Checks::On } else { Checks::Off }),
];

const MODE_LETTERS: [(&str, Mode); 3] = [("S2", Mode::ObjFpc), ("Sd", Mode::Delphi), ("So", Mode::Tp)];

pub struct Request {
    pub file: Option<PathBuf>,
    pub output: Option<PathBuf>,
    pub output_folder: Option<PathBuf>,
    pub message_file: Option<PathBuf>,
    pub warnings: Warnings,
    pub links: bool,
    pub wants_help: bool,
    /// The letters after `-i`.
    pub questions: String,
    system: Option<String>,
    processor: Option<String>,
    mode: Option<Mode>,
    /// Applied after the mode, wherever that is named.
    changes: Vec<(Setter, bool)>,
    mode_switches: Vec<(Feature, bool)>,
    settings: Settings,
}

pub fn refusal(option: &str) -> Failure {
    Failure::Call(format!("the option `{option}` is not supported; `kpa fpc -h` lists those that are"))
}

impl Request {
    pub fn read(arguments: &[OsString]) -> Result<Request> {
        let (pascal, paths) = (Options::default(), SearchPaths::default());
        let mut request = Request {
            file: None,
            output: None,
            output_folder: None,
            message_file: None,
            warnings: Warnings::Shown,
            links: true,
            wants_help: false,
            questions: String::new(),
            system: None,
            processor: None,
            mode: None,
            changes: Vec::new(),
            mode_switches: Vec::new(),
            settings: Settings { pascal, paths, level: Level::Full, debug: false, cpu: Cpu::Baseline },
        };
        for argument in arguments {
            match argument.to_str().and_then(|text| text.strip_prefix('@')) {
                Some(path) => request.read_file(path.as_ref())?,
                None => request.argument(argument)?,
            }
        }
        Ok(request)
    }

    /// A file of options has one on each line. `#` starts a remark.
    fn read_file(&mut self, path: &Path) -> Result {
        let text = fs::read_to_string(path).map_err(|error| Failure::file("read", path, &error))?;
        for line in text.trim_start_matches('\u{feff}').lines().map(str::trim).filter(|line| !line.is_empty()) {
            match line.strip_prefix('#').map(str::to_ascii_lowercase) {
                Some(remark) if ["if", "define", "include"].iter().any(|word| remark.starts_with(word)) => {
                    return Err(refusal(line));
                }
                Some(_) => {}
                None => self.argument(&line.into())?,
            }
        }
        Ok(())
    }

    fn argument(&mut self, argument: &OsString) -> Result {
        let text = argument.to_string_lossy();
        if let Some(option) = text.strip_prefix('-') {
            return argument.to_str().and_then(|_| self.option(option)).ok_or_else(|| refusal(&text));
        }
        match self.file.replace(argument.into()) {
            Some(first) => {
                Err(Failure::Call(format!("two source files are named: `{}` and `{text}`", first.display())))
            }
            None => Ok(()),
        }
    }

    fn option(&mut self, option: &str) -> Option<()> {
        if HARMLESS.contains(&option) || HARMLESS_STARTS.iter().any(|start| option.starts_with(start)) {
            return Some(());
        }
        match option.split_at_checked(1)? {
            ("h" | "?", "") | ("-", "help") => self.wants_help = true,
            ("n", "") => self.show_warnings(false),
            ("E", "") => self.links = false,
            ("g", letters) if !letters.contains(['h', 'c']) || letters.starts_with('o') => {
                self.settings.debug = letters != "-";
            }
            (_, "") => return None,
            ("o", path) => self.output = Some(path.into()),
            ("d", symbol) => self.define(symbol),
            ("u", symbol) => self.undefine(symbol),
            ("i", letters) => self.questions += letters,
            ("v", letters) => self.verbosity(letters),
            ("I", folders) => self.settings.paths.includes.extend(expand(folders)),
            ("M", name) => self.mode_or_switch(name)?,
            ("O", "-" | "0") => self.settings.level = Level::Quick,
            ("O", "1" | "2" | "3" | "4") => self.settings.level = Level::Full,
            ("T", system) => self.system = Some(system.to_ascii_lowercase()),
            ("P", processor) => self.processor = Some(processor.to_ascii_lowercase()),
            ("F", rest) => self.file_option(rest)?,
            (group @ ("S" | "C" | "X"), letters) => self.letters(group, letters)?,
            _ => return None,
        }
        Some(())
    }

    fn define(&mut self, symbol: &str) {
        self.settings.pascal.undefines.retain(|other| !other.eq_ignore_ascii_case(symbol));
        self.settings.pascal.defines.push(symbol.to_owned());
    }

    fn undefine(&mut self, symbol: &str) {
        self.settings.pascal.undefines.push(symbol.to_owned());
    }

    fn show_warnings(&mut self, are_shown: bool) {
        if self.warnings != Warnings::Fatal {
            self.warnings = if are_shown { Warnings::Shown } else { Warnings::Hidden };
        }
    }

    fn verbosity(&mut self, letters: &str) {
        if let Some(at) = letters.rfind(['0', 'w', 'a']).filter(|_| !letters.starts_with('m')) {
            self.show_warnings(!letters[at..].starts_with('0') && !letters[at + 1..].starts_with('-'));
        }
    }

    fn mode_or_switch(&mut self, name: &str) -> Option<()> {
        match Mode::from_name(name) {
            Some(mode) => self.mode = Some(mode),
            None => self
                .mode_switches
                .push((Feature::from_mode_switch(name.trim_end_matches(['+', '-']))?, !name.ends_with('-'))),
        }
        Some(())
    }

    fn file_option(&mut self, option: &str) -> Option<()> {
        match option.split_at_checked(1)? {
            ("u", folders) => self.settings.paths.units.extend(expand(folders)),
            ("i", folders) => self.settings.paths.includes.extend(expand(folders)),
            ("E", folder) => self.output_folder = Some(folder.into()),
            ("e", file) => self.message_file = Some(file.into()),
            ("a", units) => self.settings.pascal.implicit_units.extend(units.split(',').map(str::to_owned)),
            ("c", page) => {
                let is_utf8 = page.to_ascii_lowercase().starts_with("utf");
                self.changes.push((|switches, on| switches.utf8_source = on, is_utf8));
            }
            _ => return None,
        }
        Some(())
    }

    /// Letters after `-S`, `-C` or `-X`, each perhaps followed by `+` or `-`.
    fn letters(&mut self, group: &str, mut letters: &str) -> Option<()> {
        while let Some((letter, rest)) = letters.split_at_checked(1) {
            let (option, is_on) = (format!("{group}{letter}"), !rest.starts_with('-'));
            match option.as_str() {
                // These take the rest as their argument.
                "Se" if rest.contains('w') => self.warnings = Warnings::Fatal,
                "Se" | "Cs" | "Ch" => {}
                "SI" => {
                    let is_corba = ["com", "corba"].iter().position(|kind| kind.eq_ignore_ascii_case(rest))? == 1;
                    self.changes.push((|switches, on| switches.corba_interfaces = on, is_corba));
                }
                _ => {
                    self.letter(&option, is_on)?;
                    letters = rest.trim_start_matches(['+', '-']);
                    continue;
                }
            }
            return Some(());
        }
        letters.is_empty().then_some(())
    }

    fn letter(&mut self, option: &str, is_on: bool) -> Option<()> {
        if let Some(&(_, setter)) = SWITCH_LETTERS.iter().find(|row| row.0 == option) {
            self.changes.push((setter, is_on));
        } else if let Some(&(_, mode)) = MODE_LETTERS.iter().find(|row| row.0 == option) {
            self.mode = Some(mode);
        } else if option == "Cn" {
            self.links = !is_on;
        } else if !HARMLESS_LETTERS.contains(&option) {
            return None;
        }
        Some(())
    }

    pub fn target(&self) -> Result<&'static NativeTarget> {
        let host = native::host_target().and_then(|host| host.name.split_once('-')).unwrap_or(("x86_64", "linux"));
        let system = self.system.as_deref().unwrap_or(host.1);
        let system = SYSTEMS.iter().find(|row| row.0 == system).map_or(system, |row| row.1);
        Ok(native::find_target(&format!("{}-{system}", self.processor.as_deref().unwrap_or(host.0)))?)
    }

    pub fn settings(&self, file: &Path) -> Settings {
        let mut switches = Switches::new(self.mode.unwrap_or(default_mode(file)), Checks::Off);
        self.mode_switches.iter().for_each(|&(feature, is_on)| switches.set_feature(feature, is_on));
        self.changes.iter().for_each(|&(set, is_on)| set(&mut switches, is_on));
        let mut settings = self.settings.clone();
        settings.pascal.switches = switches;
        settings
    }
}

/// Folders are separated by `;`, and `folder/*` means each folder inside it.
fn expand(folders: &str) -> Vec<PathBuf> {
    let mut expanded = Vec::new();
    for folder in folders.split(';') {
        let Some(parent) = folder.strip_suffix('*') else {
            expanded.push(folder.into());
            continue;
        };
        let mut inside: Vec<_> =
            fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        inside.sort();
        expanded.extend(inside);
    }
    expanded
}
