//! Checking units and the main program: every interface first, so that implementations may use each other.

use std::mem;
use std::rc::Rc;

use super::environment::Environment;
use super::{Checker, Namespace, Symbol};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{self, Module, UnitName, UsedUnit};
use crate::pascal::typed::{self, Implementation, RoutineId, RoutineKind, Signature, TypeId, UnitId};
use crate::source::Span;

pub(super) struct UnitState {
    pub name: Name,
    pub module: Rc<Module>,
    /// System, then the units of the interface's `uses` clause, then those of the implementation's.
    pub uses: Vec<UnitId>,
    pub uses_in_sight: usize,
    pub declaration_count: u32,
    interface: Progress,
    /// The routines of the interface, whose bodies the implementation must give.
    awaited: Vec<RoutineId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Progress {
    Waiting,
    Begun,
    Done,
}

impl UnitState {
    pub fn new(name: Name, module: Rc<Module>) -> UnitState {
        let (uses, awaited) = (Vec::new(), Vec::new());
        UnitState { name, module, uses, uses_in_sight: 0, declaration_count: 0, interface: Progress::Waiting, awaited }
    }
}

impl Checker<'_> {
    /// Whether the main file is a program, and not a unit.
    pub fn is_program(&self) -> bool {
        self.units.values().any(|state| matches!(*state.module, Module::Program(_)))
    }

    pub(super) fn is_in_program(&self) -> bool {
        matches!(*self.units[self.unit()].module, Module::Program(_))
    }

    pub(super) fn check_units(&mut self) {
        let order = self.program.initialization_order.clone();
        if !order.iter().all(|&unit| self.check_interface(unit)) {
            return;
        }
        for unit in order {
            self.environment = Environment::of_unit(unit);
            match &*self.units[unit].module.clone() {
                Module::Unit(syntax) => self.check_implementation(syntax),
                Module::Program(syntax) => self.in_region(syntax.block.begin, 1, |it| it.check_program(syntax)),
            }
        }
        self.check_specialized_bodies();
    }

    /// Checks an interface after those that it uses. False if they use each other in a circle.
    fn check_interface(&mut self, unit: UnitId) -> bool {
        let module = self.units[unit].module.clone();
        let (Module::Unit(syntax), Progress::Waiting) = (&*module, self.units[unit].interface) else { return true };
        self.units[unit].interface = Progress::Begun;
        for (index, clause) in syntax.interface.uses.iter().enumerate() {
            let used = self.units[unit].uses[index + 1];
            if self.units[used].interface == Progress::Begun {
                let [this, that] = [unit, used].map(|it| &self.program.units[it].name);
                let message = format!("the interfaces of `{this}` and `{that}` use each other");
                self.error(clause.name.whole.span, message)
                    .hint("move one of the two uses to the `implementation` part");
                return false;
            }
            if !self.check_interface(used) {
                return false;
            }
        }
        self.environment = Environment::of_unit(unit);
        self.environment.is_interface = true;
        self.open_unit(Some(&syntax.name));
        self.use_units(&syntax.interface.uses);
        self.declarations(&syntax.interface.declarations);
        self.report_missing_structures();
        self.units[unit].awaited = mem::take(&mut self.environment.block.awaited);
        self.units[unit].interface = Progress::Done;
        true
    }

    /// Brings System into sight, and the name of the unit or program.
    fn open_unit(&mut self, name: Option<&UnitName>) {
        let unit = self.unit();
        if unit == UnitId::SYSTEM {
            self.predeclare();
        } else {
            self.units[unit].uses_in_sight = 1;
            let system = Identifier { name: self.units[UnitId::SYSTEM].name, span: Span::default() };
            if !self.compilation.options.switches.pedantic || self.program.units[unit].is_library {
                self.declare_namespace(system);
            }
        }
        // The name of a standard program means nothing inside it (6.10).
        if let Some(name) = name.filter(|name| !self.has(Feature::IsoRules, name.whole.span.after())) {
            self.declare_namespace(name.parts[0]);
        }
    }

    fn declare_namespace(&mut self, name: Identifier) {
        if self.declared_here(name.name).is_empty() {
            self.declare(name, Symbol::Unit(Namespace(name.name)));
        }
    }

    fn use_units(&mut self, clause: &[UsedUnit]) {
        let unit = self.unit();
        self.units[unit].uses_in_sight += clause.len();
        for used in clause {
            self.declare_namespace(used.name.parts[0]);
        }
    }

    fn check_implementation(&mut self, syntax: &syntax::Unit) {
        let unit = self.unit();
        self.use_units(&syntax.implementation.uses);
        self.environment.block.awaited = mem::take(&mut self.units[unit].awaited);
        let initialization = self.begin_unit_block(" initialization", syntax.name.whole.span);
        self.declarations(&syntax.implementation.declarations);
        self.end_block(&syntax.initialization, syntax.span.after());
        if !syntax.initialization.is_empty() {
            self.program.units[unit].initialization.push(initialization);
        }
        if !syntax.finalization.is_empty() {
            let finalization = self.begin_unit_block(" finalization", syntax.name.whole.span);
            self.end_block(&syntax.finalization, syntax.span.after());
            self.program.units[unit].finalization.insert(0, finalization);
        }
    }

    fn check_program(&mut self, syntax: &syntax::Program) {
        self.open_unit(syntax.name.as_ref());
        self.use_units(&syntax.uses);
        if self.has(Feature::IsoRules, syntax.block.begin) {
            self.use_standard_type_names(syntax.block.begin);
        }
        let has_heading_files = self.has(Feature::IsoIo, syntax.block.begin);
        let files = if has_heading_files { self.declare_standard_files(&syntax.parameters) } else { Vec::new() };
        let main = self.begin_unit_block("", syntax.block.begin);
        self.declare_implied_files(&files, &syntax.block.declarations);
        self.declarations(&syntax.block.declarations);
        for name in files {
            self.bind_heading_file(name);
        }
        self.end_block(&syntax.block.statements, syntax.block.end);
        let unit = self.unit();
        self.program.units[unit].initialization.push(main);
    }

    /// Makes the routine that holds the statements of a unit or program.
    fn begin_unit_block(&mut self, suffix: &str, span: Span) -> RoutineId {
        let unit = self.unit();
        let routine = self.program.routines.push(typed::Routine {
            name: format!("{}{suffix}", self.program.units[unit].name).into(),
            span,
            unit,
            kind: RoutineKind::Plain,
            parent: None,
            owner: None,
            signature: Rc::new(Signature { parameters: Vec::new(), result: TypeId::VOID, has_c_convention: false }),
            virtual_slot: None,
            attributes: typed::Attributes::default(),
            implementation: Implementation::Pending,
        });
        self.environment.block.routine = Some(routine);
        self.begin_routine(routine, None, None);
        routine
    }

    /// Declares `input` and `output` if the heading names them (6.10), and gives its other names.
    fn declare_standard_files(&mut self, parameters: &[Identifier]) -> Vec<Identifier> {
        let mut others = Vec::new();
        for (index, &name) in parameters.iter().enumerate() {
            let spelled = self.spelled(name);
            if let Some(earlier) = parameters[..index].iter().find(|it| it.name == name.name) {
                self.report_duplicate(name, earlier.span);
            } else if !matches!(self.compilation.names.text(name.name), "input" | "output") {
                others.push(name);
            } else if self.is_pedantic(name.span) {
                let file = self.system_variable(&spelled);
                self.declare(name, Symbol::Variable(file));
            }
        }
        others
    }

    /// A name in the heading that no `var` section declares is a text file, as in Wirth's own compilers.
    fn declare_implied_files(&mut self, files: &[Identifier], declarations: &[syntax::Declaration]) {
        for &file in files {
            let is_declared = declarations.iter().any(|section| {
                matches!(section, syntax::Declaration::Variables(variables)
                    if variables.iter().flat_map(|it| &it.names).any(|name| name.name == file.name))
            });
            if !is_declared && !self.is_pedantic(file.span) {
                let text = self.system_type("Text");
                let variable = self.new_variable(file, text, None);
                self.declare(file, Symbol::Variable(variable));
            }
        }
    }

    fn bind_heading_file(&mut self, name: Identifier) {
        let unit = self.unit();
        let symbol = self.declared_here(name.name).first().map(|entry| entry.symbol.clone());
        if let Some(Symbol::Variable(variable)) = symbol {
            let kind = self.program.types.kind(self.program.variables[variable].ty);
            if matches!(kind, typed::TypeKind::Text | typed::TypeKind::File { .. }) {
                self.program.units[unit].heading_files.push(variable);
            }
        } else {
            let spelled = self.spelled(name);
            self.error(
                name.span,
                format!("`{spelled}` is in the program heading but is not a variable of the program"),
            )
            .hint(format!("declare it, as in `var {spelled}: text;`"));
        }
    }

    /// Under `--pedantic`, a program that uses `input` or `output`, by name or not, lists it in its heading.
    pub(super) fn require_in_heading(&mut self, file: &str, span: Span) {
        if !self.is_pedantic(span) {
            return;
        }
        let name = self.compilation.names.intern(file);
        if let Module::Program(program) = &*self.units[self.unit()].module
            && program.parameters.iter().all(|it| it.name != name)
        {
            let file = file.to_ascii_lowercase();
            self.error(span, format!("this uses `{file}`, which is not in the program heading"))
                .hint(format!("add it, as in `program example({file});`"));
        }
    }
}
