//! Takes a routine, and yields its Cranelift IR and assembly code as text with source positions.

use kpa_middle::ir::{Position, RoutineId};

use super::compile::{Job, Legend, Source, Workspace};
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
    pub position: Option<Position>,
}

pub fn list(job: &Job, routine: RoutineId) -> Result<Listing, Error> {
    let source = Source::Routine(routine);
    let mut workspace = Workspace::new();
    let legend = job.translate(source, &mut workspace)?;
    let clif = workspace.context.func.to_string().lines().map(|line| clif_line(line, &legend)).collect();
    workspace.context.set_disasm(true);
    let code = job.generate(source, &mut workspace.context)?.vcode.unwrap_or_default();
    let assembly = code.lines().map(|line| ListingLine { text: line.to_owned(), position: None }).collect();
    Ok(Listing { routine, clif, assembly })
}

/// Cranelift starts an instruction's line with `@` and its source location in hexadecimal.
fn clif_line(line: &str, legend: &Legend) -> ListingLine {
    let located = line.strip_prefix('@').and_then(|rest| rest.split_once(' ')).and_then(|(location, text)| {
        let origin = legend.origins.get(usize::from_str_radix(location, 16).ok()?)?;
        Some(ListingLine { text: format!("    {}", text.trim()), position: Some(origin.position) })
    });
    located.unwrap_or_else(|| ListingLine { text: line.trim().to_owned(), position: None })
}
