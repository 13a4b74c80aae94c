//! What each pass of the optimiser changes in the user's routines.

use std::collections::HashMap;

use kpa_middle::optimise;
use kpa_middle::quads::{self, Notation};
use similar::{Algorithm, ChangeTag};

use crate::views::code::{self, Section};
use crate::views::{Choice, Line};

/// How many unchanged lines are shown around each change.
const CONTEXT: usize = 2;

/// Optimises the program, and gives the changes of each pass that changes the user's routines.
pub fn passes(program: &mut quads::Program, options: &optimise::Options) -> Vec<(String, Vec<Line>)> {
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
