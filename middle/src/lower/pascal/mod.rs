//! Pascal's typed tree to TCOL.
//!
//! A work list starts from the hooks, so only what the program reaches is checked and lowered. Checks, reference
//! counts, clean-ups, static links and the calls of System's helpers all become explicit here.

/// Calls one of System's routines with anything that can be a tree.
macro_rules! helper {
    ($lowering:expr, $name:expr $(, $argument:expr)* $(,)?) => {{
        let arguments = $crate::lower::tree::trees![$($argument),*];
        $lowering.call_helper($name, arguments)
    }};
}

mod arguments;
mod arrays;
mod assign;
mod bits;
mod builtins;
mod calls;
mod classes;
mod compare;
mod constants;
mod convention;
mod convert;
mod descriptions;
mod exceptions;
mod files;
mod frame;
mod integers;
mod intrinsics;
mod loops;
mod managed;
mod management;
mod method_tables;
mod operand;
mod places;
mod read;
mod reals;
mod routines;
mod sequences;
mod sets;
mod statements;
mod strict;
mod strings;
mod temporaries;
mod types;
mod units;
mod usage;
mod walk;
mod work_list;
mod write;

use std::collections::VecDeque;

use cranelift_entity::PrimaryMap;
use kpa_frontend::pascal::check::Checker;
use kpa_frontend::pascal::dialect::Feature;
use kpa_frontend::pascal::switches::Switches;
use kpa_frontend::pascal::typed::{self, VariableId};
use kpa_frontend::source::{self, Span};
use rustc_hash::FxHashMap;

use super::builder::{Builder, Emit};
use super::tree::{Place, no_position};
use crate::ir::{self, Position};
use crate::target::Target;
use crate::tcol;
use work_list::Job;

/// Lowers a program that was checked without errors. Gives nothing if a body that is only checked now has some:
/// they are in the checker's diagnostics.
pub fn lower(checker: &mut Checker, target: Target) -> Option<tcol::Program> {
    let start = checker.system_routine("kpa_start");
    let library_span = checker.program.routines[start].span;
    let mut lowering = Lowering {
        checker,
        target,
        library_span,
        routines: PrimaryMap::new(),
        globals: PrimaryMap::new(),
        imports: PrimaryMap::new(),
        files: PrimaryMap::new(),
        jobs: VecDeque::new(),
        made: Made::default(),
        may_raise: false,
        has_try_statement: false,
        span: library_span,
        line: Span::default(),
        builder: Builder::new(no_position()),
        current: Current::default(),
    };
    let hooks = lowering.lower_all_reached()?;
    let Lowering { routines, globals, imports, files, .. } = lowering;
    Some(tcol::Program { routines, globals, imports, files, hooks })
}

struct Lowering<'a, 'source> {
    checker: &'a mut Checker<'source>,
    target: Target,
    /// Where the routines that have no source are said to be.
    library_span: Span,
    routines: PrimaryMap<ir::RoutineId, tcol::Routine>,
    globals: PrimaryMap<ir::GlobalId, ir::Global>,
    imports: PrimaryMap<ir::ImportId, ir::Import>,
    files: PrimaryMap<ir::FileId, ir::File>,
    /// The routines that are declared but have no code yet.
    jobs: VecDeque<(Job, ir::RoutineId)>,
    made: Made,
    may_raise: bool,
    has_try_statement: bool,
    /// Of the node that is being lowered, and of its line.
    span: Span,
    line: Span,
    builder: Builder,
    current: Current,
}

/// What exists in the output already, by what it was made for.
#[derive(Default)]
struct Made {
    routines: FxHashMap<Job, ir::RoutineId>,
    helpers: FxHashMap<&'static str, typed::RoutineId>,
    imports: FxHashMap<typed::RoutineId, ir::ImportId>,
    globals: FxHashMap<constants::Static, ir::GlobalId>,
    files: FxHashMap<source::FileId, ir::FileId>,
    frames: FxHashMap<typed::RoutineId, frame::Layout>,
    virtual_slots: method_tables::Slots,
}

/// What is known about the routine that is being lowered.
#[derive(Default)]
struct Current {
    routine: Option<typed::RoutineId>,
    receiver: Option<VariableId>,
    frame: frame::Frame,
    labels: FxHashMap<typed::LabelId, tcol::Label>,
    /// Innermost last.
    enclosing: Vec<statements::Enclosing>,
    temporaries: temporaries::Temporaries,
    /// Of the assignment whose value is being lowered.
    target: Option<operand::Operand>,
    is_strict: bool,
    /// Under strict checks: where the number of pins that belong here is kept.
    pin_count: Option<Place>,
}

impl Emit for Lowering<'_, '_> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.builder
    }
}

impl Lowering<'_, '_> {
    fn program(&self) -> &typed::Program {
        &self.checker.program
    }

    fn switches(&self) -> Switches {
        self.checker.compilation.switches.at(self.span)
    }

    fn has(&self, feature: Feature) -> bool {
        self.switches().has(feature)
    }

    fn is_in_library(&self) -> bool {
        self.files[self.builder.position.file].is_library
    }

    fn is_in_system(&self) -> bool {
        let program = self.program();
        self.current.routine.is_none_or(|routine| program.routines[routine].unit == program.initialization_order[0])
    }

    /// Lowers with the position and the switches of `span`.
    fn at<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.span, self.line, self.builder.position);
        self.move_to(span);
        let result = lower(self);
        (self.span, self.line, self.builder.position) = outer;
        result
    }

    fn move_to(&mut self, span: Span) {
        if span == Span::default() {
            return;
        }
        self.span = span;
        if (self.line.start..self.line.end).contains(&span.start) {
            return;
        }
        let sources = &self.checker.compilation.sources;
        let id = sources.file_id(span);
        let source = sources.file(id);
        let file = *self.made.files.entry(id).or_insert_with(|| {
            let name = source.source.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            self.files.push(ir::File { name, is_library: source.source.is_library })
        });
        let line = source.line_of(span.start);
        self.line = source.line_span(line);
        self.builder.position = Position { file, line };
    }
}
