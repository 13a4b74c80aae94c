//! `kpa build`

use std::path::PathBuf;

use kpa_backend::native::{self, NativeTarget};
use rayon::prelude::*;

use super::depfile;
use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::output::{self, Product, named_after};
use crate::pipeline::Job;

#[derive(clap::Args)]
pub struct Arguments {
    /// The program
    file: PathBuf,
    /// The file to write; with several targets, a folder that gets one subfolder for each
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// A name from `kpa targets`, a triple, or `all`; may be repeated [default: this machine]
    #[arg(long = "target", value_name = "TARGET", value_delimiter = ',')]
    targets: Vec<String>,
    /// What to make
    #[arg(long, default_value = "exe", value_name = "KIND")]
    emit: Emit,
    /// Write the files that the output depends on, as a rule for make or ninja
    #[arg(long, value_name = "FILE")]
    depfile: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emit {
    /// An executable
    Exe,
    /// An object file, for the system's linker
    Obj,
    /// Portable code for `kpa run`
    Pcode,
}

pub fn run(arguments: &Arguments) -> Result {
    let reporter = arguments.common.reporter();
    let mut settings = arguments.common.settings(&arguments.file)?;
    if matches!(arguments.emit, Emit::Obj) {
        settings.pascal.defines.push("KPA_OBJECT".to_owned());
    }
    let job = Job::open(&arguments.file, settings, &reporter)?;
    let mut products = match arguments.emit {
        Emit::Exe => native_products(&job, arguments, native::Emit::Executable)?,
        Emit::Obj => native_products(&job, arguments, native::Emit::Object)?,
        Emit::Pcode if arguments.targets.is_empty() => {
            let path = arguments.output.clone().unwrap_or_else(|| named_after(&arguments.file, ".pcode"));
            vec![Product::data(path, job.pcode()?.encode())]
        }
        Emit::Pcode => return Err(Failure::Call("P-code is the same for every target; leave out `--target`".into())),
    };
    let sources = job.files_read();
    let subfolders = products.iter().filter(|_| products.len() > 1).filter_map(|product| product.path.parent());
    let subfolders: Vec<PathBuf> = subfolders.map(PathBuf::from).collect();
    if let Some(path) = &arguments.depfile {
        products.push(Product::data(path, depfile::rule(products.iter().map(|it| &it.path), &sources)?));
    }
    output::write_in_new_folders(&products, &subfolders, &sources)
}

fn targets(names: &[String]) -> Result<Vec<&'static NativeTarget>> {
    if names.is_empty() {
        let advice = "this machine is not a target; name one with `--target`, or use `--emit pcode`";
        return native::host_target().map(|host| vec![host]).ok_or(Failure::Call(advice.into()));
    }
    let named = names.iter().filter(|name| *name != "all").map(|name| native::find_target(name));
    let named = named.collect::<std::result::Result<Vec<_>, _>>()?;
    Ok(native::TARGETS
        .iter()
        .filter(|target| named.contains(target) || names.iter().any(|name| name == "all"))
        .collect())
}

fn native_products(job: &Job, arguments: &Arguments, emit: native::Emit) -> Result<Vec<Product>> {
    let (targets, is_executable) = (targets(&arguments.targets)?, emit == native::Emit::Executable);
    let codes: Vec<_> = targets.par_iter().map(|target| job.native(target.target, emit)).collect();
    let codes = codes.into_iter().collect::<Result<Vec<_>>>()?;
    let product = |(target, bytes): (&&NativeTarget, Vec<u8>)| {
        let suffix = if is_executable { target.executable_suffix() } else { target.object_suffix() };
        let name = named_after(&arguments.file, suffix);
        let path = match targets.len() {
            1 => arguments.output.clone().unwrap_or(name),
            _ => arguments.output.clone().unwrap_or_default().join(target.name).join(name),
        };
        Product { path, bytes, is_executable }
    };
    Ok(targets.iter().zip(codes).map(product).collect())
}
