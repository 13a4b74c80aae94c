//! What the stages before a back end may know of the machine. Pointers take 8 bytes everywhere.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Architecture {
    X86_64,
    Aarch64,
    Riscv64,
    S390x,
    PMachine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum System {
    Linux,
    Windows,
    MacOs,
    PMachine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub architecture: Architecture,
    pub system: System,
}

impl Target {
    pub const P_MACHINE: Target = Target { architecture: Architecture::PMachine, system: System::PMachine };

    pub fn is_big_endian(self) -> bool {
        self.architecture == Architecture::S390x
    }

    /// The conditional symbols that tell Pascal source which target this is.
    pub fn conditional_symbols(self) -> Vec<&'static str> {
        let architecture: &[&str] = match self.architecture {
            Architecture::X86_64 => &["CPUX86_64", "CPUAMD64", "CPUX64"],
            Architecture::Aarch64 => &["CPUAARCH64"],
            Architecture::Riscv64 => &["CPURISCV64"],
            Architecture::S390x => &["CPUS390X"],
            Architecture::PMachine => &[],
        };
        let system: &[&str] = match self.system {
            System::Linux => &["LINUX", "UNIX"],
            System::Windows => &["WINDOWS", "MSWINDOWS", "WIN64"],
            System::MacOs => &["DARWIN", "BSD", "UNIX"],
            System::PMachine => &["PMACHINE", "UNIX"],
        };
        let byte_order = if self.is_big_endian() {
            ["ENDIAN_BIG", "FPC_BIG_ENDIAN"]
        } else {
            ["ENDIAN_LITTLE", "FPC_LITTLE_ENDIAN"]
        };
        [architecture, system, &byte_order, &["CPU64"]].concat()
    }
}
