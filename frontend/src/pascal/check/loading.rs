//! Finding and parsing the main file and every unit that it needs, before anything is checked.

use std::rc::Rc;

use super::Checker;
use super::units::UnitState;
use crate::diagnostics::did_you_mean;
use crate::names::Identifier;
use crate::pascal::parse;
use crate::pascal::syntax::{Module, UsedUnit};
use crate::pascal::typed::{self, UnitId};
use crate::source::{Source, Span};

impl Checker<'_> {
    pub(super) fn load(&mut self, main: Source) {
        let main = parse(&mut self.compilation, main);
        let name = Identifier { name: self.compilation.names.intern("System"), span: Span::default() };
        let Some(system) = self.read_unit(name, None) else { return };
        self.add_unit(system);
        self.add_unit(main);
    }

    /// Adds a unit after those that it uses, which is the order of initialization.
    fn add_unit(&mut self, module: Module) -> UnitId {
        let module = Rc::new(module);
        let (name, span, interface_uses, implementation_uses) = match &*module {
            Module::Program(it) => (it.name.as_ref(), it.span, &[][..], &it.uses),
            Module::Unit(it) => (Some(&it.name), it.span, &it.interface.uses[..], &it.implementation.uses),
        };
        let spelled = name.map_or_else(|| "Program".into(), |name| self.spelled(name.whole));
        let unit = self.units.push(UnitState::new(self.compilation.names.intern(&spelled), module.clone()));
        self.program.units.push(typed::Unit {
            name: spelled,
            is_library: self.compilation.sources.is_library(span),
            initialization: Vec::new(),
            finalization: Vec::new(),
            variables: Vec::new(),
            heading_files: Vec::new(),
        });
        if unit != UnitId::SYSTEM {
            self.units[unit].uses.push(UnitId::SYSTEM);
        }
        for used in interface_uses.iter().chain(implementation_uses) {
            self.add_use(unit, used);
        }
        self.program.initialization_order.push(unit);
        unit
    }

    fn add_use(&mut self, user: UnitId, used: &UsedUnit) {
        let name = used.name.whole;
        let is_named = |state: &UnitState| state.name == name.name && matches!(*state.module, Module::Unit(_));
        let loaded = self.units.iter().find(|(_, state)| is_named(state)).map(|(unit, _)| unit);
        let Some(unit) = loaded.or_else(|| self.read_unit(name, used.path.as_deref()).map(|it| self.add_unit(it)))
        else {
            return;
        };
        let spelled = self.spelled(name);
        if unit == user {
            self.error(name.span, format!("the unit `{spelled}` cannot use itself"));
        } else if unit == UnitId::SYSTEM {
            self.error(name.span, "every program uses `System` already").hint("remove it from the `uses` clause");
        } else if self.units[user].uses.contains(&unit) {
            self.error(name.span, format!("the unit `{spelled}` is already in a `uses` clause of this file"));
        } else {
            self.units[user].uses.push(unit);
        }
    }

    fn read_unit(&mut self, name: Identifier, path: Option<&str>) -> Option<Module> {
        let source = self.find_unit_source(name, path)?;
        let file = source.path.display().to_string();
        let module = parse(&mut self.compilation, source);
        let found = match &module {
            Module::Unit(unit) if unit.name.whole.name == name.name => return Some(module),
            Module::Unit(unit) => format!("the unit `{}`", self.spelled(unit.name.whole)),
            Module::Program(_) => "a program".to_owned(),
        };
        self.error(name.span, format!("`{file}` holds {found}, not the unit `{}`", self.spelled(name)))
            .hint("a unit's file starts with `unit` and the name of the file");
        None
    }

    fn find_unit_source(&mut self, name: Identifier, path: Option<&str>) -> Option<Source> {
        let spelled = self.spelled(name);
        let loader = self.compilation.loader;
        let user = &self.compilation.sources.file_of(name.span).source;
        let found = path.map_or_else(|| loader.find_unit(&spelled, user), |path| loader.find_include(path, user));
        match (found, path) {
            (Ok(Some(source)), _) => return Some(source),
            (Err(error), _) => self.error(name.span, format!("cannot read the unit `{spelled}`: {error}")),
            (Ok(None), Some(path)) => self.error(name.span, format!("cannot find `{path}`, the unit `{spelled}`")),
            (Ok(None), None) => self
                .error(name.span, format!("cannot find the unit `{spelled}`"))
                .hint(format!(
                    "kpa's library has no such unit; put `{spelled}.pas` beside this file or name its folder with `-U` (`-Fu` under `kpa fpc`)"
                ))
                .suggest(did_you_mean(&spelled, loader.library_units())),
        };
        None
    }
}
