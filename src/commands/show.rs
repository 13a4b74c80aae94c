//! `kpa show`

use std::path::PathBuf;

use kpa_backend::{native, pcode};
use kpa_middle::optimise;
use kpa_middle::quads::{self, Notation};
use kpa_middle::target::Target;

use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::pipeline::{Job, default_target};
use crate::terminal::{note, print};
use crate::views::graph::{DRAWING_LIMIT, Graph, STYLE};
use crate::views::source::{Checked, Parsed};
use crate::views::{self, Choice, Line, code};

/// What `--after` calls the step before the first pass.
const TRANSLATION: &str = "translation";

#[derive(clap::Args)]
pub struct Arguments {
    stage: Stage,
    /// A Pascal or Fun program
    file: PathBuf,
    /// Show only the routines of this name, which may be the library's
    #[arg(long, value_name = "NAME")]
    routine: Option<String>,
    /// Show the library's routines too; `quads` and `pcode` can then be read back
    #[arg(long, conflicts_with = "routine")]
    all: bool,
    /// For quads, triples and cfg: stop after this pass, or after `translation` [default: all passes; for triples, none]
    #[arg(long, value_name = "PASS")]
    after: Option<String>,
    /// For cfg [default: dot]
    #[arg(long)]
    format: Option<Drawing>,
    /// A name from `kpa targets` [default: this machine]
    #[arg(long)]
    target: Option<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Stage {
    /// The tokens that the parser took, even from a file with syntax errors
    Tokens,
    /// The syntax tree
    Tree,
    /// The symbol table's buckets and chains, as scopes open and close
    Symbols,
    /// Typing derivations
    Types,
    /// The attributed tree, as JSON
    Diana,
    /// TCOL in postfix notation
    Polish,
    /// Triples
    Triples,
    /// The trees that both languages are lowered to
    Tcol,
    /// Quadruples in SSA form
    Quads,
    /// The flow graph of the quadruples
    Cfg,
    /// Stack code for the P-machine
    Pcode,
    /// The same, unoptimised and unchecked, as U-code
    Ucode,
    /// Likewise in the Amsterdam Compiler Kit's EM
    Em,
    /// Cranelift's IR
    Clif,
    /// Assembly code
    Asm,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Drawing {
    Dot,
    Svg,
}

impl Drawing {
    pub fn draw(self, graph: &Graph) -> Result<String> {
        match self {
            Drawing::Dot => Ok(graph.dot()),
            Drawing::Svg => graph.svg(STYLE, &|_| String::new()).ok_or_else(|| {
                Failure::Source(format!(
                    "the graph has more than {DRAWING_LIMIT} nodes and edges, too many to draw; give `--format dot` to Graphviz"
                ))
            }),
        }
    }
}

pub fn run(arguments: &Arguments) -> Result {
    arguments.refuse_options_of_other_stages()?;
    let reporter = arguments.common.reporter();
    let mut job = Job::open(&arguments.file, arguments.common.settings(&arguments.file)?, &reporter)?;
    let target = target(arguments.target.as_deref())?;
    let text = arguments.text(&job, target)?;
    let Some(name) = arguments.routine.as_ref().filter(|_| text.is_empty()) else { return print(text) };
    job.never_inlined = Some(name.clone());
    let text = arguments.text(&job, target)?;
    if text.is_empty() {
        return Err(Failure::Call(format!("this stage has no routine `{name}`; one that is never called has no code")));
    }
    note(&format!("note: a build inlines `{name}` everywhere; this is its code if it is kept apart"));
    print(text)
}

pub fn target(name: Option<&str>) -> Result<Target> {
    Ok(name.map(native::find_target).transpose()?.map_or_else(default_target, |it| it.target))
}

impl Arguments {
    fn refuse_options_of_other_stages(&self) -> Result {
        use Stage::*;
        let misuses = [
            (
                self.after.is_some() && !matches!(self.stage, Quads | Triples | Cfg),
                "`--after` is for quads, triples and cfg",
            ),
            (self.format.is_some() && self.stage != Cfg, "`--format` is for cfg"),
            (
                self.target.is_some() && matches!(self.stage, Pcode | Ucode | Em),
                "stack code is the same for every `--target`",
            ),
            (
                self.routine.is_some() && matches!(self.stage, Ucode | Em),
                "ucode and em are whole programs; leave out `--routine`",
            ),
        ];
        misuses.iter().find(|misuse| misuse.0).map_or(Ok(()), |misuse| Err(Failure::Call(misuse.1.to_owned())))
    }

    fn choice(&self) -> Choice<'_> {
        self.routine.as_deref().map_or(if self.all { Choice::All } else { Choice::Users }, Choice::Named)
    }

    fn text(&self, job: &Job, target: Target) -> Result<String> {
        let choice = self.choice();
        let lines: Vec<Line> = match self.stage {
            Stage::Tokens => {
                let parsed = Parsed::despite_errors(job, target)?;
                let tokens = parsed.tokens(choice);
                if let Err(failure) = parsed.report(job) {
                    return print(views::text(&tokens)).and(Err(failure));
                }
                tokens
            }
            Stage::Tree => Parsed::new(job, target)?.tree(choice),
            Stage::Symbols => Checked::new(job, target)?.symbols(&Parsed::new(job, target)?, choice),
            Stage::Types => Checked::new(job, target)?.types(choice),
            Stage::Diana => Checked::new(job, target)?.diana(choice),
            Stage::Tcol => code::annotated(code::tcol(&job.tcol(target)?, choice)),
            Stage::Polish => code::annotated(code::polish(&job.tcol(target)?, choice)),
            Stage::Triples => code::annotated(code::quads(&self.quads(job, target)?, Notation::Triples, choice)),
            Stage::Quads if self.all => return Ok(quads::print(&self.quads(job, target)?)),
            Stage::Quads => code::annotated(code::quads(&self.quads(job, target)?, Notation::Plain, choice)),
            Stage::Cfg => return self.drawing(code::flow_graphs(&self.quads(job, target)?, choice)),
            Stage::Pcode if self.all => return Ok(job.pcode()?.print()),
            Stage::Pcode => code::joined(code::pcode(&job.pcode()?, choice)),
            Stage::Ucode => code::classic(pcode::ucode(&job.plain_pcode()?)?),
            Stage::Em => code::classic(pcode::em(&job.plain_pcode()?)?),
            Stage::Clif | Stage::Asm => {
                let program = job.quads(target)?;
                let listings = native::listings(&program, &job.native_options(target, native::Emit::Executable))?;
                let [clif, assembly] = code::native(&program, listings, choice);
                code::annotated(if self.stage == Stage::Clif { clif } else { assembly })
            }
        };
        Ok(views::text(&lines))
    }

    fn quads(&self, job: &Job, target: Target) -> Result<quads::Program> {
        let default = (self.stage == Stage::Triples).then_some(TRANSLATION);
        let Some(pass) = self.after.as_deref().or(default) else { return job.quads(target) };
        let (mut program, options) = (quads::from_tcol(job.tcol(target)?), job.optimiser_options(target));
        let mut kept = (pass == TRANSLATION).then(|| program.clone());
        if kept.is_none() {
            optimise::optimise_watched(&mut program, &options, |progress| {
                if progress.pass == pass {
                    kept = Some(progress.program.clone());
                }
            });
        }
        kept.ok_or_else(|| {
            let passes = optimise::pass_names(&options).join(", ");
            Failure::Call(format!("there is no pass `{pass}` at this level; there are {TRANSLATION}, {passes}"))
        })
    }

    /// Several routines are drawn side by side, as one graph.
    fn drawing(&self, graphs: Vec<Graph>) -> Result<String> {
        graphs
            .into_iter()
            .reduce(Graph::beside)
            .map_or(Ok(String::new()), |graph| self.format.unwrap_or(Drawing::Dot).draw(&graph))
    }
}
