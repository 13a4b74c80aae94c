//! `kpa explore`: one page that needs no network, with the source beside every stage.
//!
//! The page gets its text as JSON and puts it in with `textContent`, so that source text stays text.

use std::collections::HashMap;
use std::path::PathBuf;

use kpa_backend::{native, pcode};
use kpa_frontend::source::{Source, SourceMap};
use kpa_middle::optimise;
use kpa_middle::quads::{self, Notation};
use kpa_middle::target::Target;
use serde_json::{Value, json};
use similar::{Algorithm, ChangeTag};

use super::show;
use crate::cli::Common;
use crate::failure::{Failure, Result};
use crate::output::{self, Product, named_after};
use crate::pipeline::Job;
use crate::views::code::{self, Section};
use crate::views::graph::markup_text;
use crate::views::source::{Checked, Parsed};
use crate::views::{Choice, Line};

/// How many unchanged lines are shown around each change that a pass makes.
const CONTEXT: usize = 2;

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
    let data = data(&job, show::target(arguments.target.as_deref())?)?;
    let title = markup_text(&arguments.file.file_name().unwrap_or_default().to_string_lossy());
    let page = format!(
        include_str!("page.html"),
        title = title,
        style = include_str!("page.css"),
        script = include_str!("page.js"),
        // Inside a script element only `<` can start anything, and JSON has another way to write it.
        data = data.to_string().replace('<', "\\u003c"),
    );
    let path = arguments.output.clone().unwrap_or_else(|| named_after(&arguments.file, ".html"));
    output::write(&[Product::data(path, page)], &job.files_read())
}

/// The user's files, one after the other. A line of any stage refers to its source by the row here.
#[derive(Default)]
struct SourcePane {
    rows: Vec<Value>,
    first_rows: HashMap<String, usize>,
}

impl SourcePane {
    fn new(files: &[&Source]) -> SourcePane {
        let (mut pane, mut sources) = (SourcePane::default(), SourceMap::default());
        for &source in files {
            let name = source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            if pane.first_rows.contains_key(&name) {
                continue;
            } else if !pane.rows.is_empty() {
                pane.rows.extend([json!([""]), json!([format!("── {name} ──")])]);
            }
            pane.first_rows.insert(name, pane.rows.len());
            let id = sources.add(source.clone());
            let file = sources.file(id);
            for line in 1..=file.line_of(file.span().end.saturating_sub(1)) {
                let text = format!("{line:>4}  {}", sources.spelling(file.line_span(line)));
                pane.rows.push(json!([text, pane.rows.len()]));
            }
        }
        pane
    }

    fn row_of(&self, line: &Line) -> Option<usize> {
        let place = line.place.as_ref()?;
        Some(self.first_rows.get(&*place.file)? + place.line.checked_sub(1)? as usize)
    }

    fn rows(&self, lines: &[Line]) -> Value {
        lines.iter().map(|line| self.row_of(line).map_or(json!([line.text]), |row| json!([line.text, row]))).collect()
    }
}

fn data(job: &Job, target: Target) -> Result<Value> {
    let all = Choice::Users;
    let (checked, parsed, tcol) = (Checked::new(job, target)?, Parsed::new(job, target)?, job.tcol(target)?);
    let source = SourcePane::new(&checked.users_files().collect::<Vec<_>>());
    let mut stages = vec![
        ("tokens", parsed.tokens(all)),
        ("tree", parsed.tree(all)),
        ("symbols", checked.symbols(&parsed, all)),
        ("types", checked.types(all)),
        ("diana", checked.diana(all)),
        ("polish", code::joined(code::polish(&tcol, all))),
        ("tcol", code::joined(code::tcol(&tcol, all))),
    ];
    let mut program = quads::from_tcol(tcol);
    stages.push(("triples", code::joined(code::quads(&program, Notation::Triples, all))));
    stages.push(("quads", code::joined(code::quads(&program, Notation::Plain, all))));
    let passes = passes(&mut program, &job.optimiser_options(target));
    stages.push(("optimised", code::joined(code::quads(&program, Notation::Plain, all))));
    stages.extend(stack_codes(job)?);
    if target != Target::P_MACHINE {
        let listings = native::listings(&program, &job.native_options(target, native::Emit::Executable))?;
        stages.extend(["clif", "asm"].into_iter().zip(code::native(&program, listings, all).map(code::joined)));
    }
    let named = |name: &str, lines: &[Line]| json!({ "name": name, "rows": source.rows(lines) });
    Ok(json!({
        "source": source.rows,
        "stages": stages.iter().map(|(name, lines)| named(name, lines)).collect::<Value>(),
        "passes": passes.iter().map(|(name, lines)| named(name, lines)).collect::<Value>(),
        "graphs": graphs(&program, &source),
    }))
}

/// A code that cannot express the program says why in its place.
fn stack_codes(job: &Job) -> Result<Vec<(&'static str, Vec<Line>)>> {
    let lines = |text: String| text.lines().map(Line::plain).collect();
    let module = match job.pcode() {
        Err(Failure::Source(why)) => return Ok(vec![("pcode", lines(why))]),
        module => module?,
    };
    let classic =
        |text: std::result::Result<String, kpa_backend::Error>| lines(text.unwrap_or_else(|why| why.to_string()));
    let own = code::joined(code::pcode(&module, Choice::Users));
    let plain = job.plain_pcode()?;
    Ok(vec![("pcode", own), ("ucode", classic(pcode::ucode(&plain))), ("em", classic(pcode::em(&plain)))])
}

/// Optimises the program, and gives the changes of each pass that changes the user's routines.
fn passes(program: &mut quads::Program, options: &optimise::Options) -> Vec<(String, Vec<Line>)> {
    let sections = |program: &quads::Program| code::quads(program, Notation::Plain, Choice::Users);
    let (mut before, mut passes) = (sections(program), Vec::new());
    optimise::optimise_watched(program, options, |progress| {
        let after = sections(progress.program);
        let lines = changes(&before, &after);
        passes.extend((!lines.is_empty()).then(|| (progress.pass.to_owned(), lines)));
        before = after;
    });
    passes
}

fn changes(before: &[Section], after: &[Section]) -> Vec<Line> {
    fn by_name(sections: &[Section]) -> HashMap<(&str, Option<u32>), &[Line]> {
        sections.iter().map(|it| (key(it), &it.lines[..])).collect()
    }
    /// Overloads differ in their lines.
    fn key(section: &Section) -> (&str, Option<u32>) {
        (&section.name, section.lines[0].place.as_ref().map(|place| place.line))
    }
    let (old, new) = (by_name(before), by_name(after));
    let routines = before.iter().chain(after.iter().filter(|it| !old.contains_key(&key(it))));
    let compare = |routine| {
        let [old, new] = [&old, &new].map(|side| side.get(&key(routine)).copied().unwrap_or_default());
        differences(&routine.name, old, new)
    };
    routines.flat_map(compare).collect()
}

fn differences(name: &str, old: &[Line], new: &[Line]) -> Vec<Line> {
    let [old_texts, new_texts] = [old, new].map(|lines| lines.iter().map(|line| &*line.text).collect::<Vec<_>>());
    let operations = similar::capture_diff_slices(Algorithm::Patience, &old_texts, &new_texts);
    let mut lines = Vec::new();
    for hunk in similar::group_diff_ops(operations, CONTEXT) {
        lines.push(Line::plain(format!("── {name} ──")));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(old, new)) {
            let (tag, line): (ChangeTag, Line) = (change.tag(), change.value());
            lines.push(Line { text: format!("{tag}{}", line.text), ..line });
        }
    }
    lines
}

fn graphs(program: &quads::Program, source: &SourcePane) -> Value {
    let tag = |line: &Line| source.row_of(line).map(|row| format!(" data-row=\"{row}\"")).unwrap_or_default();
    let graphs = code::flow_graphs(program, Choice::Users).into_iter().map(|graph| {
        let rows: Vec<usize> =
            graph.vertices.iter().flat_map(|it| &it.lines).filter_map(|line| source.row_of(line)).collect();
        json!({ "name": graph.name, "rows": rows, "svg": graph.svg("", &tag) })
    });
    graphs.collect()
}
