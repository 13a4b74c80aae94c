//! The views of the stages after the front end, which are the same for both languages.

use std::rc::Rc;

use kpa_backend::native;
use kpa_backend::pcode::ClassicCode;
use kpa_middle::ir::{self, Listing, Position};
use kpa_middle::quads::{self, Notation, Terminator};
use kpa_middle::tcol;
use kpa_pmachine::pcode;

use super::graph::{Edge, Graph, Shape, Vertex};
use super::{Choice, Line, Place};

const REMARK_COLUMN: usize = 56;

/// One routine in one stage.
pub struct Section {
    pub name: String,
    pub lines: Vec<Line>,
}

/// With an empty line between routines.
pub fn joined(sections: Vec<Section>) -> Vec<Line> {
    sections.into_iter().flat_map(|section| [Line::plain("")].into_iter().chain(section.lines)).skip(1).collect()
}

/// As [`joined`], with a remark wherever the code comes from another line of the source than before.
pub fn annotated(sections: Vec<Section>) -> Vec<Line> {
    let (mut lines, mut last) = (joined(sections), None::<Place>);
    for line in &mut lines {
        let Some(place) = line.place.as_ref().filter(|&place| Some(place) != last.as_ref()) else { continue };
        let is_same_file = last.replace(place.clone()).is_some_and(|last| last.file == place.file);
        let file = if is_same_file { "line " } else { &format!("{}:", place.file) };
        line.text = format!("{:REMARK_COLUMN$} ; {file}{}", line.text, place.line);
    }
    lines
}

fn is_chosen<Code>(program: &ir::Program<Code>, choice: Choice) -> impl Fn(&ir::Routine<Code>) -> bool {
    move |routine| choice.includes(&routine.name, program.files[routine.position.file].is_library)
}

fn sections<Code>(program: &ir::Program<Code>, listings: impl IntoIterator<Item = Listing>) -> Vec<Section> {
    let files: Vec<Option<Rc<str>>> =
        program.files.values().map(|file| (!file.is_library).then(|| file.name.as_str().into())).collect();
    let place =
        |position: Position| Some(Place { file: files[position.file.as_u32() as usize].clone()?, line: position.line });
    let section = |Listing { routine, lines }| Section {
        name: program.routines[routine].name.clone(),
        lines: lines.into_iter().map(|(text, position)| Line { text, place: position.and_then(place) }).collect(),
    };
    listings.into_iter().map(section).collect()
}

pub fn tcol(program: &tcol::Program, choice: Choice) -> Vec<Section> {
    sections(program, tcol::listings(program, is_chosen(program, choice)))
}

pub fn polish(program: &tcol::Program, choice: Choice) -> Vec<Section> {
    sections(program, tcol::polish(program, is_chosen(program, choice)))
}

pub fn quads(program: &quads::Program, notation: Notation, choice: Choice) -> Vec<Section> {
    sections(program, quads::listings(program, notation, is_chosen(program, choice)))
}

/// The flow graph of each routine. An edge to a handler is dashed.
pub fn flow_graphs(program: &quads::Program, choice: Choice) -> Vec<Graph> {
    let routines = program.routines.values().filter(|routine| is_chosen(program, choice)(routine));
    routines
        .zip(quads(program, Notation::Plain, choice))
        .map(|(routine, text)| flow_graph(&routine.code, text))
        .collect()
}

fn flow_graph(code: &quads::Code, Section { name, lines }: Section) -> Graph {
    // After the heading, only the labels of blocks and the closing brace stand at the margin.
    let blocks = lines.chunk_by(|_, next| next.text.starts_with(' ')).skip(1).take(code.order.len());
    let mut vertices: Vec<_> = blocks.map(|lines| Vertex { shape: Shape::Box, lines: lines.to_vec() }).collect();
    vertices[0].lines.insert(0, Line { text: name.clone(), place: lines[0].place.clone() });
    let numbers: std::collections::HashMap<_, _> = code.order.iter().zip(0..).collect();
    let mut edges = Vec::new();
    for (from, (_, block)) in code.ordered_blocks().enumerate() {
        let mut seen = std::collections::HashSet::new();
        for (way, successor) in block.terminator.successors().enumerate().filter(|&(_, it)| seen.insert(it)) {
            let label = if matches!(block.terminator, Terminator::Branch { .. }) { ["yes", "no"][way] } else { "" };
            let is_dashed = matches!(block.terminator, Terminator::Try { handler, .. } if handler == successor);
            edges.push(Edge { from, to: numbers[&successor], label: label.to_owned(), is_dashed });
        }
    }
    Graph { name, runs_sideways: false, vertices, edges }
}

pub fn pcode(module: &pcode::Module, choice: Choice) -> Vec<Section> {
    let listing = pcode::Listing::new(module);
    let chosen = module.routines.iter().enumerate().filter(|(_, it)| choice.includes(&it.name, it.is_library()));
    let section = |(index, routine): (usize, &pcode::Routine)| {
        let files: Vec<Rc<str>> = routine.sources.iter().map(|source| source.file.as_str().into()).collect();
        let place = |line: Option<pcode::Line>| {
            let mut calls = std::iter::successors(line, |inner| routine.sources[inner.source as usize].call);
            let line = calls.find(|it| !routine.sources[it.source as usize].is_library)?;
            Some(Place { file: files[line.source as usize].clone(), line: line.number })
        };
        let lines = listing.routine(index).skip(1).map(|(text, line)| Line { text, place: place(line) });
        Section { name: routine.name.clone(), lines: lines.collect() }
    };
    chosen.map(section).collect()
}

/// U-code or EM.
pub fn classic(code: ClassicCode) -> Vec<Line> {
    let place = |(file, line): (&str, u32)| Place { file: file.into(), line };
    code.into_iter().map(|(text, origin)| Line { text, place: origin.map(place) }).collect()
}

/// Cranelift's IR and the assembly code.
pub fn native(program: &quads::Program, listings: Vec<native::Listing>, choice: Choice) -> [Vec<Section>; 2] {
    let (mut clif, mut assembly) = (Vec::new(), Vec::new());
    for listing in listings.into_iter().filter(|it| is_chosen(program, choice)(&program.routines[it.routine])) {
        let routine = &program.routines[listing.routine];
        let titled = |lines: Vec<native::ListingLine>| {
            let title = (format!("; {}", routine.name), Some(routine.position));
            let lines = [title].into_iter().chain(lines.into_iter().map(|line| (line.text, line.position)));
            Listing { routine: listing.routine, lines: lines.collect() }
        };
        clif.push(titled(listing.clif));
        assembly.push(titled(listing.assembly));
    }
    [sections(program, clif), sections(program, assembly)]
}
