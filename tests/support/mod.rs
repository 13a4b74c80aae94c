//! What the tests of the `kpa` binary share.

// Each test binary uses a part of this module.
#![allow(dead_code)]

pub mod cases;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Only a program that hangs takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub fn kpa() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_kpa"));
    command.env("NO_COLOR", "1");
    command
}

pub fn is_installed(tool: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(tool).is_file())
}

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file under `folder`, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut entries: Vec<PathBuf> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    entries.sort();
    entries.into_iter().flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// How a process ended, and what it wrote.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub output: Vec<u8>,
    pub errors: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.output).into_owned()
    }

    /// The output of a process that must have succeeded.
    #[track_caller]
    pub fn success(&self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.errors);
        self.text()
    }
}

/// An empty folder to run commands in.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Scratch {
        Scratch(TempDir::new().unwrap())
    }

    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch::new();
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The files in it, with `/` in their paths.
    pub fn listing(&self) -> Vec<String> {
        let relative = |path: &PathBuf| path.strip_prefix(self.0.path()).unwrap().to_string_lossy().replace('\\', "/");
        files_under(self.0.path()).iter().map(relative).collect()
    }

    pub fn kpa(&self, arguments: &[&str]) -> Outcome {
        self.run(kpa().args(arguments), b"")
    }

    /// The output of another program, which must succeed. Spaces separate the words of the command.
    #[track_caller]
    pub fn tool(&self, command: &str) -> String {
        let (program, arguments) = command.split_once(' ').unwrap_or((command, ""));
        self.run(Command::new(program).args(arguments.split_whitespace()), b"").success()
    }

    pub fn run(&self, command: &mut Command, input: &[u8]) -> Outcome {
        let streams = Scratch::new();
        streams.write("input", input);
        let created = |name| Stdio::from(fs::File::create(streams.path(name)).unwrap());
        command.current_dir(self.0.path()).stdin(fs::File::open(streams.path("input")).unwrap());
        let mut child = command.stdout(created("output")).stderr(created("errors")).spawn().unwrap();
        let start = Instant::now();
        while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        let (status, written) = (child.wait().unwrap().code(), |name| fs::read(streams.path(name)).unwrap());
        Outcome { status, output: written("output"), errors: String::from_utf8_lossy(&written("errors")).into_owned() }
    }
}

/// Holds the file at `path` to `actual`. With `KPA_BLESS` set, writes the file instead.
pub fn check_snapshot(path: &Path, actual: &str) -> Result<(), String> {
    if std::env::var_os("KPA_BLESS").is_some() {
        return fs::write(path, actual).map_err(|error| error.to_string());
    }
    let expected = fs::read(path).unwrap_or_default();
    first_difference(&expected, actual.as_bytes()).map_err(|difference| {
        format!("{}: {difference}\nIf the change is right, run again with KPA_BLESS=1.", path.display())
    })
}

pub fn first_difference(expected: &[u8], actual: &[u8]) -> Result<(), String> {
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n').chain([&b"(the end)"[..]]);
    match lines(expected).zip(lines(actual)).enumerate().find(|(_, (expected, actual))| expected != actual) {
        None => Ok(()),
        Some((index, (expected, actual))) => Err(format!(
            "line {}\nexpected: {}\n  actual: {}",
            index + 1,
            expected.escape_ascii(),
            actual.escape_ascii()
        )),
    }
}
