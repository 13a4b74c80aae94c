//! The checker: syntax trees to the typed tree.
//!
//! The files here declare things; `body` checks the expressions and statements that use them. The user's routines are
//! checked in order. The library's wait until the lowering asks for them, and a generic is checked anew for each list
//! of type arguments, so both remember the [`environment::Origin`] whose names they see.

mod blocks;
mod body;
mod deferred;
mod definitions;
mod delegation;
mod describe;
mod environment;
mod fields;
mod generics;
mod initial_values;
mod interfaces;
mod layout;
mod loading;
mod lookup;
mod members;
mod messages;
mod methods;
mod operators;
mod predeclared;
mod properties;
mod routines;
mod signatures;
mod structures;
mod symbol;
mod type_sections;
mod types;
mod units;
mod unknown;

use std::rc::Rc;

use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use self::symbol::{Accessor, Found, GenericId, Namespace, Property, Step, Symbol, Through};
use super::Compilation;
use super::dialect::Feature;
use super::switches::Switches;
use super::typed::{self, RoutineId, StructureId, UnitId};
use crate::diagnostics::{Diagnostic, Severity};
use crate::names::{Identifier, Name};
use crate::source::{Source, Span};
use crate::symbol_table::SymbolTable;

pub struct Checker<'a> {
    pub compilation: Compilation<'a>,
    pub program: typed::Program,
    flow: body::Flow,
    environment: environment::Environment,
    /// The names at the top level of every unit. Which of them are in sight depends on the environment.
    globals: SymbolTable<environment::Global>,
    units: PrimaryMap<UnitId, units::UnitState>,
    members: members::Members,
    outlines: PrimaryMap<StructureId, structures::Outline>,
    headings: FxHashMap<RoutineId, routines::Heading>,
    deferred: deferred::Deferred,
    generics: generics::Generics,
    layouts: layout::Layouts,
    derived_types: types::DerivedTypes,
    /// The names under which operators are filed, for the symbols that have any.
    operator_names: FxHashMap<&'static str, Name>,
    /// Which library unit declares each name; made for the first unknown name.
    library_index: Option<FxHashMap<Name, Rc<str>>>,
    /// The routines of the declaration parts being checked, for the message about one that is called too early.
    listed_routines: Vec<Identifier>,
    /// Takes the additions to a warning that is not given.
    dropped_warning: Diagnostic,
}

impl<'a> Checker<'a> {
    /// Parses and checks `main` and every unit that it uses. The library's routines stay pending.
    pub fn check(compilation: Compilation<'a>, main: Source) -> Self {
        let mut checker = Checker {
            compilation,
            program: typed::Program::default(),
            flow: body::Flow::default(),
            environment: environment::Environment::of_unit(UnitId::SYSTEM),
            globals: SymbolTable::default(),
            units: PrimaryMap::new(),
            members: members::Members::default(),
            outlines: PrimaryMap::new(),
            headings: FxHashMap::default(),
            deferred: deferred::Deferred::default(),
            generics: generics::Generics::default(),
            layouts: layout::Layouts::default(),
            derived_types: types::DerivedTypes::default(),
            operator_names: FxHashMap::default(),
            library_index: None,
            listed_routines: Vec::new(),
            dropped_warning: Diagnostic::new(Severity::Warning, Span::default(), ""),
        };
        checker.load(main);
        // What a missing unit or a broken declaration would have declared is unknown, so more errors would be noise.
        if !checker.compilation.diagnostics.has_errors() {
            checker.check_units();
        }
        checker
    }

    fn switches(&self, span: Span) -> Switches {
        self.compilation.switches.at(span)
    }

    fn has(&self, feature: Feature, span: Span) -> bool {
        self.switches(span).has(feature)
    }

    fn is_pedantic(&self, span: Span) -> bool {
        self.compilation.options.switches.pedantic && self.switches(span).pedantic
    }

    fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        let diagnostic = self.compilation.diagnostics.error(span, message);
        if let Some(request) = self.environment.specialization.filter(|request| request.span != span) {
            diagnostic.label(request.span, "in the specialisation that is asked for here");
        }
        diagnostic
    }

    fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        if self.compilation.sources.is_library(span) {
            self.dropped_warning.labels.clear();
            return &mut self.dropped_warning;
        }
        self.compilation.diagnostics.warning(span, message)
    }

    /// Refuses `what` under `--pedantic`.
    fn extension(&mut self, span: Span, what: &str) {
        if self.is_pedantic(span) {
            self.error(span, format!("{what} is not in ISO 7185"));
        }
    }

    /// The name in the letter case in which it is written there.
    fn spelled(&self, name: Identifier) -> Rc<str> {
        let folded = self.compilation.names.text(name.name);
        let written = self.compilation.sources.text(name.span);
        let written = written.strip_prefix(b"&").unwrap_or(written);
        str::from_utf8(written).ok().filter(|it| it.eq_ignore_ascii_case(folded)).unwrap_or(folded).into()
    }
}
