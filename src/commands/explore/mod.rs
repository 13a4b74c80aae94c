//! `kpa explore`: one page that needs no network, with the source beside every stage.

mod panes;
mod passes;

use std::path::PathBuf;

use kpa_backend::{native, pcode};
use kpa_middle::quads::{self, Notation};
use kpa_middle::target::Target;

use self::panes::Panes;
use super::show;
use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::output::{self, Product, named_after};
use crate::pipeline::Job;
use crate::views::graph::markup_text;
use crate::views::source::{Checked, Parsed};
use crate::views::{Choice, Line, code};

const SHOWN: Choice = Choice::Users;

#[derive(clap::Args)]
pub struct Arguments {
    /// A Pascal or Fun program
    file: PathBuf,
    /// The page to write [default: the program's name with .html]
    #[arg(short, long, value_name = "PAGE")]
    output: Option<PathBuf>,
    /// A name from `kpa targets` [default: this machine]
    #[arg(long)]
    target: Option<String>,
    #[command(flatten)]
    common: Common,
}

pub fn run(arguments: &Arguments) -> Result {
    let reporter = arguments.common.reporter();
    let job = Job::open(&arguments.file, arguments.common.settings(&arguments.file)?, &reporter)?;
    let target = show::target(arguments.target.as_deref())?;
    let mut panes = front_end(&job, target)?;
    add_later_stages(&mut panes, &job, target)?;
    let title = markup_text(&arguments.file.file_name().unwrap_or_default().to_string_lossy());
    let page = format!(
        include_str!("page.html"),
        title = title,
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        panes = panes.elements,
    );
    let path = arguments.output.clone().unwrap_or_else(|| named_after(&arguments.file, ".html"));
    output::write(&[Product::data(path, page)], &job.files_read())
}

fn front_end(job: &Job, target: Target) -> Result<Panes> {
    let (checked, parsed) = (Checked::new(job, target)?, Parsed::new(job, target)?);
    let mut panes = Panes::new(checked.users_files());
    panes.add_text("tokens", &parsed.tokens(SHOWN));
    panes.add_text("tree", &parsed.tree(SHOWN));
    panes.add_text("symbols", &checked.symbols(&parsed, SHOWN));
    panes.add_text("types", &checked.types(SHOWN));
    panes.add_text("diana", &checked.diana(SHOWN));
    Ok(panes)
}

fn add_later_stages(panes: &mut Panes, job: &Job, target: Target) -> Result {
    let tcol = job.tcol(target)?;
    panes.add_text("polish", &code::joined(code::polish(&tcol, SHOWN)));
    panes.add_text("tcol", &code::joined(code::tcol(&tcol, SHOWN)));
    let mut program = quads::from_tcol(tcol);
    panes.add_text("triples", &code::joined(code::quads(&program, Notation::Triples, SHOWN)));
    panes.add_text("quads", &code::joined(code::quads(&program, Notation::Plain, SHOWN)));
    panes.add_passes(&passes::passes(&mut program, &job.optimiser_options(target)));
    panes.add_text("optimised", &code::joined(code::quads(&program, Notation::Plain, SHOWN)));
    panes.add_graphs(&code::flow_graphs(&program, SHOWN));
    add_stack_codes(panes, job)?;
    if target != Target::P_MACHINE {
        let listings = native::listings(&program, &job.native_options(target, native::Emit::Executable))?;
        let [clif, assembly] = code::native(&program, listings, SHOWN).map(code::joined);
        panes.add_text("clif", &clif);
        panes.add_text("asm", &assembly);
    }
    Ok(())
}

/// A code that cannot express the program says why in its place.
fn add_stack_codes(panes: &mut Panes, job: &Job) -> Result {
    match job.pcode().and_then(|module| Ok((module, job.plain_pcode()?))) {
        Err(Failure::Source(why)) => panes.add_text("pcode", &[Line::plain(why)]),
        modules => {
            let (module, plain) = modules?;
            panes.add_text("pcode", &code::joined(code::pcode(&module, SHOWN)));
            for (name, text) in [("ucode", pcode::ucode(&plain)), ("em", pcode::em(&plain))] {
                panes.add_text(name, &text.map_or_else(|why| vec![Line::plain(why.to_string())], code::classic));
            }
        }
    }
    Ok(())
}
