//! What the scanner, the parser and the checker share while they work on one program.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dialect::Mode;
use super::scanner::{Symbols, Token};
use super::switches::{Checks, SwitchTable, Switches};
use crate::diagnostics::Diagnostics;
use crate::names::{Identifier, Names};
use crate::source::{Loader, SourceMap, Span};
use crate::symbol_table::{Step, SymbolTable};

/// What the caller decides about a compilation.
#[derive(Clone, Debug)]
pub struct Options {
    /// The switches with which each of the user's files starts.
    pub switches: Switches,
    /// Conditional symbols, each `NAME` or `NAME=VALUE`: the target's and the user's.
    pub defines: Vec<String>,
    /// Predefined conditional symbols to leave out.
    pub undefines: Vec<String>,
    /// Units that the program uses before those that it names.
    pub implicit_units: Vec<String>,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            switches: Switches::new(Mode::Fpc, Checks::On),
            defines: Vec::new(),
            undefines: Vec::new(),
            implicit_units: Vec::new(),
        }
    }
}

pub struct Compilation<'a> {
    pub options: Options,
    pub loader: &'a dyn Loader,
    pub sources: SourceMap,
    pub names: Names,
    pub switches: SwitchTable,
    pub diagnostics: Diagnostics,
    /// If the caller puts a list here, the parser adds each token of the user's files that it takes.
    pub tokens: Option<Vec<Token>>,
    /// Likewise, the checker adds each change that the user's names make to a symbol table.
    pub symbol_steps: Option<Vec<Step>>,
    /// The macros that hold for a library routine that was passed over, by its offset.
    pub(super) deferred_macros: FxHashMap<u32, Rc<Symbols>>,
    /// How many compilations are waiting for this one to answer an `{$if declared(...)}`.
    pub(super) inquiry_depth: u32,
}

impl<'a> Compilation<'a> {
    pub fn new(options: Options, loader: &'a dyn Loader) -> Self {
        let mut names = Names::default();
        for word in super::scanner::words() {
            names.intern(word);
        }
        Compilation {
            switches: SwitchTable::new(options.switches),
            options,
            loader,
            sources: SourceMap::default(),
            names,
            tokens: None,
            symbol_steps: None,
            deferred_macros: FxHashMap::default(),
            inquiry_depth: 0,
            diagnostics: Diagnostics::default(),
        }
    }

    /// Notes that `name` was just bound in `table`, or unbound, if anyone is watching.
    pub(super) fn note_step<T>(&mut self, table: &SymbolTable<T>, name: Identifier, bound_to: Option<&'static str>) {
        if let Some(steps) = &mut self.symbol_steps
            && name.span != Span::default()
            && !self.sources.is_library(name.span)
        {
            steps.push(table.step(name, bound_to));
        }
    }
}
