//! Takes the options, and yields Cranelift's code generators for them.

use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::settings::{self, Configurable};
use kpa_middle::target::{Architecture, System, Target};

use super::{Cpu, NativeTarget, Options, host_target};
use crate::Error;

/// What a code generator spends its time on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    FastCode,
    FastBuild,
}

/// The processors that `--cpu` can name, each with the Cranelift settings that it turns on. The first is the baseline.
fn processors(architecture: Architecture) -> &'static [(&'static str, &'static [&'static str])] {
    match architecture {
        Architecture::X86_64 => &[
            ("x86-64-v2", &["x86-64-v2"]),
            ("x86-64-v3", &["x86-64-v3", "has_avx"]),
            ("x86-64-v4", &["x86-64-v4", "has_avx", "has_avx512f"]),
        ],
        Architecture::Aarch64 => &[("armv8-a", &[]), ("armv8.2-a", &["has_lse"])],
        Architecture::Riscv64 => &[("rv64g", &[]), ("rva22", &["has_zba", "has_zbb", "has_zbs"])],
        Architecture::S390x => &[("z14", &[]), ("z15", &["z15"]), ("z16", &["z16"]), ("z17", &["z17"])],
        Architecture::PMachine => &[],
    }
}

pub fn code_generator(options: &Options, effort: Effort) -> Result<OwnedTargetIsa, Error> {
    let row = NativeTarget::of(options.target).ok_or_else(|| Error::internal("the P-machine has no native code"))?;
    let mut builder = isa::lookup_by_name(row.triple).map_err(Error::internal)?;
    choose_processor(&mut builder, row, &options.cpu)?;
    builder.finish(flags(options, effort)?).map_err(Error::internal)
}

fn choose_processor(builder: &mut isa::Builder, row: &NativeTarget, cpu: &Cpu) -> Result<(), Error> {
    let processors = processors(row.target.architecture);
    let (_, features) = match cpu {
        Cpu::Baseline => &processors[0],
        Cpu::Native if host_target().is_some_and(|host| host.target.architecture == row.target.architecture) => {
            return cranelift_native::infer_native_flags(builder).map_err(Error::internal);
        }
        Cpu::Native => {
            return Err(Error::Options(format!("this machine's processor does not run {} code", row.name)));
        }
        Cpu::Named(name) => processors.iter().find(|(known, _)| known == name).ok_or_else(|| {
            let known: Vec<_> = processors.iter().map(|(known, _)| *known).collect();
            let known = known.join(", ");
            Error::Options(format!("unknown processor `{name}` for {}; choose baseline, native, {known}", row.name))
        })?,
    };
    features.iter().try_for_each(|feature| builder.enable(feature)).map_err(Error::internal)
}

fn flags(options: &Options, effort: Effort) -> Result<settings::Flags, Error> {
    let allocator = match effort {
        Effort::FastCode => "backtracking",
        Effort::FastBuild => "single_pass",
    };
    // Windows grows a stack one page at a time. Elsewhere the library's guard region is wider than 64 KB,
    // but Cranelift's step on s390x is a signed 16-bit number.
    let probe_interval = match options.target {
        Target { system: System::Windows, .. } => "12",
        Target { architecture: Architecture::S390x, .. } => "14",
        _ => "16",
    };
    let truth = |value: bool| if value { "true" } else { "false" };
    let mut builder = settings::builder();
    for (name, value) in [
        ("opt_level", "none"),
        ("regalloc_algorithm", allocator),
        ("enable_verifier", truth(cfg!(debug_assertions))),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", truth(options.debug)),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("probestack_size_log2", probe_interval),
    ] {
        builder.set(name, value).map_err(Error::internal)?;
    }
    Ok(settings::Flags::new(builder))
}
