//! Takes a routine, and yields its Cranelift IR and assembly code as text with source positions.

use cranelift_codegen::cursor::{Cursor, FuncCursor};
use cranelift_codegen::ir::{DebugTag, Function, InstBuilder};
use kpa_middle::ir::{Position, RoutineId};
use kpa_middle::quads::Origin;

use super::compile::{Job, Source, Workspace};
use super::emitter::Reference;
use crate::Error;

#[derive(Clone, Debug)]
pub struct Listing {
    pub routine: RoutineId,
    /// As the back end hands it to Cranelift.
    pub clif: Vec<ListingLine>,
    pub assembly: Vec<ListingLine>,
}

#[derive(Clone, Debug)]
pub struct ListingLine {
    pub text: String,
    /// Inlined code of the library has the position of its call.
    pub position: Option<Position>,
}

/// What the numbers in Cranelift's text stand for.
struct Key {
    positions: Vec<Position>,
    names: Vec<String>,
}

pub fn list(job: &Job, routine: RoutineId) -> Result<Listing, Error> {
    let source = Source::Routine(routine);
    let mut workspace = Workspace::new();
    let legend = job.translate(source, &mut workspace)?;
    let key = Key {
        positions: legend.origins.iter().map(|&origin| users_position(job, routine, origin)).collect(),
        names: legend.references.iter().map(|&reference| name(job, reference)).collect(),
    };
    let clif = workspace.context.func.to_string().lines().map(|line| key.clif_line(line)).collect();
    mark_locations(&mut workspace.context.func);
    workspace.context.set_disasm(true);
    let assembly = key.assembly(&job.generate(source, &mut workspace.context)?.vcode.unwrap_or_default());
    Ok(Listing { routine, clif, assembly })
}

fn users_position(job: &Job, routine: RoutineId, mut origin: Origin) -> Position {
    while let Some(inline) = origin.inline.filter(|_| job.program.files[origin.position.file].is_library) {
        origin = job.program.routines[routine].code.inlines[inline].call;
    }
    origin.position
}

fn name(job: &Job, reference: Reference) -> String {
    match reference {
        Reference::Routine(routine) => job.name(Source::Routine(routine)),
        Reference::Helper(helper) => helper.name(),
        Reference::Import(import) => job.program.imports[import].name.clone(),
        Reference::Section(section) => format!("{section:?}"),
    }
}

/// Cranelift's assembly text shows no source locations, but it shows the tags of instructions that emit nothing.
fn mark_locations(function: &mut Function) {
    let mut cursor = FuncCursor::new(function);
    while cursor.next_block().is_some() {
        let mut last = None;
        while let Some(instruction) = cursor.next_inst() {
            let location = cursor.func.srcloc(instruction);
            if !location.is_default() && last.replace(location) != Some(location) {
                let mark = cursor.ins().sequence_point();
                cursor.func.debug_tags.set(mark, [DebugTag::User(location.bits())]);
            }
        }
    }
}

/// The number that follows `prefix`, and the text around them.
fn number_after<'a>(text: &'a str, prefix: &str) -> Option<(&'a str, usize, &'a str)> {
    let (before, rest) = text.split_once(prefix)?;
    let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
    Some((before, rest[..rest.len() - after.len()].parse().ok()?, after))
}

impl Key {
    fn named(&self, line: &str) -> String {
        match number_after(line, "userextname").or_else(|| number_after(line, "u0:")) {
            Some((before, number, after)) if !line.starts_with("function") => {
                format!("{before}{}{after}", self.names[number])
            }
            _ => line.to_owned(),
        }
    }

    /// Cranelift starts an instruction's line with `@` and its source location in hexadecimal.
    fn clif_line(&self, line: &str) -> ListingLine {
        let located = line.strip_prefix('@').and_then(|rest| rest.split_once(' ')).and_then(|(location, text)| {
            let position = self.positions.get(usize::from_str_radix(location, 16).ok()?).copied();
            Some(ListingLine { text: format!("    {}", text.trim()), position })
        });
        located.unwrap_or_else(|| ListingLine { text: self.named(line.trim()), position: None })
    }

    fn assembly(&self, code: &str) -> Vec<ListingLine> {
        let mut position = self.positions.first().copied();
        let mut lines = Vec::new();
        for line in
            code.lines().filter(|line| !matches!(line.split_whitespace().next(), Some("sequence_point" | "unwind")))
        {
            if let Some((_, location, _)) = number_after(line, "debug @ Pre: [User(") {
                position = Some(self.positions[location]);
            } else if line.ends_with(':') {
                lines.push(ListingLine { text: line.to_owned(), position: None });
            } else {
                lines.push(ListingLine { text: self.instruction(line), position });
            }
        }
        lines
    }

    /// Keeps only the name of what an instruction refers to.
    fn instruction(&self, line: &str) -> String {
        let text = self.named(line);
        match text.split_once("User(").and_then(|(before, rest)| Some((before, rest.split_once(')')?))) {
            Some((before, (name, after))) => format!("{before}{name}{after}"),
            None => text,
        }
    }
}
