//! The native targets and their names.

use kpa_middle::target::{Architecture, System, Target};
use target_lexicon::{Aarch64Architecture, OperatingSystem, PointerWidth, Triple};

use crate::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NativeTarget {
    pub name: &'static str,
    pub triple: &'static str,
    pub target: Target,
    /// What kpa's own tests do with this target's executables.
    pub testing: &'static str,
}

const fn row(
    name: &'static str,
    triple: &'static str,
    (architecture, system): (Architecture, System),
    testing: &'static str,
) -> NativeTarget {
    NativeTarget { name, triple, target: Target { architecture, system }, testing }
}

const UNDER_QEMU: &str = "run under qemu";
const INSPECTED: &str = "not run; inspected with LLVM's tools";

pub const TARGETS: [NativeTarget; 7] = [
    row("x86_64-linux", "x86_64-unknown-linux-gnu", (Architecture::X86_64, System::Linux), "run on hardware"),
    row("aarch64-linux", "aarch64-unknown-linux-gnu", (Architecture::Aarch64, System::Linux), UNDER_QEMU),
    row("riscv64-linux", "riscv64gc-unknown-linux-gnu", (Architecture::Riscv64, System::Linux), UNDER_QEMU),
    row("s390x-linux", "s390x-unknown-linux-gnu", (Architecture::S390x, System::Linux), UNDER_QEMU),
    row("x86_64-windows", "x86_64-pc-windows-msvc", (Architecture::X86_64, System::Windows), "run under Wine"),
    row("aarch64-macos", "aarch64-apple-darwin", (Architecture::Aarch64, System::MacOs), INSPECTED),
    row("x86_64-macos", "x86_64-apple-darwin", (Architecture::X86_64, System::MacOs), INSPECTED),
];

impl NativeTarget {
    pub fn of(target: Target) -> Option<&'static NativeTarget> {
        TARGETS.iter().find(|row| row.target == target)
    }

    pub fn executable_suffix(&self) -> &'static str {
        if self.target.system == System::Windows { ".exe" } else { "" }
    }

    pub fn object_suffix(&self) -> &'static str {
        if self.target.system == System::Windows { ".obj" } else { ".o" }
    }
}

/// The target whose executables this machine runs, if it is one.
pub fn host_target() -> Option<&'static NativeTarget> {
    from_triple(&Triple::host())
}

/// Takes a name from `TARGETS` or a full triple.
pub fn find_target(name: &str) -> Result<&'static NativeTarget, Error> {
    let named = TARGETS.iter().find(|row| row.name == name);
    named.or_else(|| from_triple(&name.parse().ok()?)).ok_or_else(|| {
        Error::Options(match suggestion(name) {
            Some(row) => format!("unknown target `{name}`; did you mean `{}`?", row.name),
            None => format!("unknown target `{name}`; the targets are {}", TARGETS.map(|row| row.name).join(", ")),
        })
    })
}

fn from_triple(triple: &Triple) -> Option<&'static NativeTarget> {
    let architecture = match triple.architecture {
        target_lexicon::Architecture::X86_64 => Architecture::X86_64,
        target_lexicon::Architecture::Aarch64(Aarch64Architecture::Aarch64) => Architecture::Aarch64,
        target_lexicon::Architecture::Riscv64(_) => Architecture::Riscv64,
        target_lexicon::Architecture::S390x => Architecture::S390x,
        _ => return None,
    };
    let system = match triple.operating_system {
        OperatingSystem::Linux => System::Linux,
        OperatingSystem::Windows => System::Windows,
        OperatingSystem::Darwin(_) | OperatingSystem::MacOSX(_) => System::MacOs,
        _ => return None,
    };
    NativeTarget::of(Target { architecture, system }).filter(|_| triple.pointer_width() == Ok(PointerWidth::U64))
}

/// The target that a wrong name most likely means, going by the words that other tools use and by how words start.
fn suggestion(name: &str) -> Option<&'static NativeTarget> {
    const ARCHITECTURES: [(Architecture, &[&str]); 4] = [
        (Architecture::X86_64, &["x86", "x64", "amd", "intel"]),
        (Architecture::Aarch64, &["aar", "arch", "arm"]),
        (Architecture::Riscv64, &["ris", "rv"]),
        (Architecture::S390x, &["s39"]),
    ];
    const SYSTEMS: [(System, &[&str]); 3] =
        [(System::Linux, &["li"]), (System::Windows, &["wi", "mingw"]), (System::MacOs, &["mac", "darwin", "osx"])];

    let name = name.to_ascii_lowercase();
    let mentions =
        |starts: &[&str]| name.split(['-', '_', '/']).any(|word| starts.iter().any(|start| word.starts_with(start)));
    let architecture = ARCHITECTURES.iter().find(|(_, starts)| mentions(starts)).map(|row| row.0);
    let system = SYSTEMS.iter().find(|(_, starts)| mentions(starts)).map(|row| row.0);
    let is_one_word = !name.replace("x86-64", "x86_64").contains(['-', '/']);
    let is_understood = match (architecture, system) {
        (Some(_), Some(_)) => true,
        (None, None) => false,
        _ => is_one_word,
    };
    TARGETS.iter().find(|row| {
        is_understood
            && architecture.is_none_or(|architecture| architecture == row.target.architecture)
            && system.is_none_or(|system| system == row.target.system)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_triples_find_their_row() {
        for row in &TARGETS {
            assert_eq!(find_target(row.name), Ok(row));
            assert_eq!(find_target(row.triple), Ok(row));
        }
        assert_eq!(find_target("aarch64-unknown-linux-musl").map(|row| row.name), Ok("aarch64-linux"));
        assert!(find_target("x86_64-unknown-linux-gnux32").is_err());
    }

    #[test]
    fn a_wrong_name_gets_a_suggestion() {
        let cases = [
            ("arm64-macos", Some("aarch64-macos")),
            ("linux/amd64", Some("x86_64-linux")),
            ("aarch64-linx", Some("aarch64-linux")),
            ("win64", Some("x86_64-windows")),
            ("riscv", Some("riscv64-linux")),
            ("aarch64-windows", None),
            ("sparc-linux", None),
        ];
        for (name, expected) in cases {
            assert_eq!(suggestion(name).map(|row| row.name), expected, "{name}");
        }
    }
}
