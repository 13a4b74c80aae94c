//! Finding what a name means: local scopes and members from the inside out, then the unit, then the units it uses.

use std::cmp::Reverse;
use std::rc::Rc;

use smallvec::SmallVec;

use super::environment::Global;
use super::predeclared::is_required_identifier;
use super::symbol::Entry;
use super::{Checker, Found, GenericId, Namespace, Symbol, Through};
use crate::names::Identifier;
use crate::pascal::typed::{RoutineId, Signature, TypeId, UnitId, VariableId};

/// Which declarations a search takes notice of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// Anything but a generic, which may share its name with something else.
    Plain,
    /// As `Plain`, but no members other than types: a field may be named like its type.
    Type,
    Generic,
}

impl Wanted {
    pub fn accepts(self, symbol: &Symbol) -> bool {
        matches!(symbol, Symbol::Generic(_)) == (self == Wanted::Generic)
    }

    pub fn accepts_member(self, symbol: &Symbol) -> bool {
        self.accepts(symbol) && (self != Wanted::Type || matches!(symbol, Symbol::Type(_)))
    }
}

/// The meaning of a name, with its overloads gathered.
pub(super) struct Meaning {
    pub symbol: Symbol,
    caution: Option<Rc<str>>,
}

struct Sighting {
    meaning: Meaning,
    through: Through,
    /// Of the scope that declares it: 1 for the unit's own names, 0 for those of other units.
    depth: usize,
}

impl Checker<'_> {
    /// What `name` means here. Notes the use, but says nothing if the name is unknown.
    pub(super) fn lookup(&mut self, name: Identifier) -> Option<Found> {
        self.lookup_as(name, Wanted::Plain)
    }

    /// Gives a generic only if nothing else has the name.
    pub(super) fn lookup_as(&mut self, name: Identifier, wanted: Wanted) -> Option<Found> {
        self.declare_deferred(name.name);
        let sighting = self.search(name, wanted).or_else(|| self.search(name, Wanted::Generic))?;
        if self.is_pedantic(name.span) {
            self.note_standard_use(name, sighting.depth);
        }
        Some(Found { symbol: self.use_meaning(name, sighting.meaning), through: sighting.through })
    }

    pub(super) fn lookup_or_report(&mut self, name: Identifier, wanted: Wanted) -> Symbol {
        self.lookup_as(name, wanted).map(|found| found.symbol).unwrap_or_else(|| {
            match wanted {
                Wanted::Type => self.report_unknown_type(name),
                _ => self.report_unknown(name),
            }
            Symbol::Error
        })
    }

    pub(super) fn use_meaning(&mut self, name: Identifier, meaning: Meaning) -> Symbol {
        if let Some(caution) = meaning.caution {
            self.warning(name.span, format!("`{}` {caution}", self.spelled(name)));
        }
        meaning.symbol
    }

    pub(super) fn note_standard_use(&mut self, name: Identifier, depth: usize) {
        for region in self.environment.regions.iter_mut().rev().take_while(|region| region.depth > depth) {
            region.outer_uses.entry(name.name).or_insert(name.span);
        }
        if depth == 0 {
            match self.compilation.names.text(name.name) {
                "input" | "output" => self.require_in_heading(&self.spelled(name), name.span),
                text if is_required_identifier(text) => {}
                _ => self.extension(name.span, &format!("`{}`", self.spelled(name))),
            }
        }
    }

    fn search(&self, name: Identifier, wanted: Wanted) -> Option<Sighting> {
        let locals = self.environment.locals.lookup_all(name.name).filter(|it| wanted.accepts(&it.value.symbol));
        let mut locals = locals.map(|it| (it.depth as usize, &it.value)).peekable();
        let local_depth = locals.peek().map(|&(depth, _)| depth);
        for (index, scope) in self.environment.scopes.iter().enumerate().skip(local_depth.unwrap_or(0)).rev() {
            if let Some((ty, through)) = &scope.members
                && let Some(meaning) = self.visible_member(*ty, name, wanted)
                && !matches!((through, &meaning.symbol), (Through::Nothing, Symbol::Field(_)))
            {
                return Some(Sighting { meaning, through: through.clone(), depth: index + 1 });
            }
        }
        let is_alone = locals.peek().is_some_and(|(_, entry)| !matches!(entry.symbol, Symbol::Routines(_)));
        let globals = if is_alone { SmallVec::new() } else { self.globals_in_sight(name, wanted) };
        let depth = local_depth.or_else(|| Some(usize::from(globals.first()?.0 == 0)))?;
        let globals = globals.iter().map(|&(distance, global)| (usize::MAX - distance, &global.entry));
        Some(Sighting { meaning: self.gather(locals.chain(globals))?, through: Through::Nothing, depth })
    }

    /// With the distances of their units, the nearest and newest first.
    pub(super) fn globals_in_sight(&self, name: Identifier, wanted: Wanted) -> SmallVec<[(usize, &Global); 8]> {
        let mut globals: SmallVec<[_; 8]> = (self.globals.lookup_all(name.name).map(|binding| &binding.value))
            .filter(|global| wanted.accepts(&global.entry.symbol))
            .filter(|global| global.only_with.is_none_or(|feature| self.has(feature, name.span)))
            .filter_map(|global| Some((self.distance_to(global.placement)?, global)))
            .collect();
        globals.sort_unstable_by_key(|&(distance, global)| (distance, Reverse(global.placement.number)));
        globals
    }

    /// The meaning of the first of `entries`, which come newest first with a number that tells their scopes apart.
    /// Routines hide those of the next scope unless one is declared `overload`, and then those with equal parameters.
    pub(super) fn gather<'e>(&self, entries: impl Iterator<Item = (usize, &'e Entry)>) -> Option<Meaning> {
        let mut entries = entries.peekable();
        let (mut scope, first) = entries.next()?;
        first.is_used.set(true);
        let (Symbol::Routines(newest), Some(_)) = (&first.symbol, entries.peek()) else {
            return Some(Meaning { symbol: first.symbol.clone(), caution: first.caution.clone() });
        };
        let mut routines: SmallVec<[RoutineId; 16]> = newest[..].into();
        let mut scope_start = 0;
        let mut is_open = self.program.routines[newest[0]].attributes.is_overload;
        for (entry_scope, entry) in entries {
            let Symbol::Routines(overload) = &entry.symbol else { break };
            if entry_scope != scope {
                if !is_open {
                    break;
                }
                (scope, scope_start, is_open) = (entry_scope, routines.len(), false);
            }
            let routine = &self.program.routines[overload[0]];
            is_open |= routine.attributes.is_overload;
            let hides = |&nearer: &RoutineId| {
                let nearer = &self.program.routines[nearer].signature;
                let defaults = |it: &Signature| it.parameters.iter().filter(|it| it.default.is_some()).count();
                self.same_parameters(nearer, &routine.signature) && defaults(nearer) >= defaults(&routine.signature)
            };
            if !routines[..scope_start].iter().any(hides) {
                routines.insert(scope_start, overload[0]);
            }
        }
        let caution = first.caution.clone().filter(|_| routines.len() == 1);
        Some(Meaning { symbol: Symbol::Routines(routines[..].into()), caution })
    }

    /// `Unit.Name`, or a longer part of a dotted unit name.
    pub(super) fn unit_member(&mut self, namespace: Namespace, name: Identifier) -> Symbol {
        if let Some(longer) = self.longer_namespace(namespace, name) {
            return Symbol::Unit(longer);
        }
        self.declare_deferred(name.name);
        let meaning = self.search_unit(namespace, name, Wanted::Plain);
        let Some(meaning) = meaning.or_else(|| self.search_unit(namespace, name, Wanted::Generic)) else {
            self.report_unknown_in_unit(namespace, name);
            return Symbol::Error;
        };
        self.use_meaning(name, meaning)
    }

    fn longer_namespace(&mut self, namespace: Namespace, name: Identifier) -> Option<Namespace> {
        let names = &self.compilation.names;
        let longer = format!("{}.{}", names.text(namespace.0), names.text(name.name));
        let is_prefix = |unit: &UnitId| {
            let rest = names.text(self.units[*unit].name).strip_prefix(&longer);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let exists = self.units_in_sight().iter().chain([&self.unit()]).any(is_prefix);
        exists.then(|| Namespace(self.compilation.names.intern(&longer)))
    }

    fn search_unit(&self, namespace: Namespace, name: Identifier, wanted: Wanted) -> Option<Meaning> {
        let globals = self.globals_in_sight(name, wanted).into_iter().map(|(_, global)| global);
        let own = globals.filter(|global| self.units[global.placement.unit].name == namespace.0);
        self.gather(own.map(|global| (0, &global.entry)))
    }

    /// The generic that `Name<...>` or `Base.Name<...>` means, even if something plain of that name hides it.
    pub(super) fn find_generic(&mut self, base: Option<&Symbol>, name: Identifier) -> Option<(GenericId, Through)> {
        let alone = |meaning| (meaning, Through::Nothing);
        let found = match base {
            None => self.search(name, Wanted::Generic).map(|sighting| (sighting.meaning, sighting.through)),
            Some(&Symbol::Unit(namespace)) => self.search_unit(namespace, name, Wanted::Generic).map(alone),
            Some(&Symbol::Type(TypeId::ERROR) | Symbol::Error) => return None,
            Some(&Symbol::Type(ty)) => self.visible_member(ty, name, Wanted::Generic).map(alone),
            Some(_) => None,
        };
        if let Some((meaning, through)) = found
            && let Symbol::Generic(generic) = self.use_meaning(name, meaning)
        {
            return Some((generic, through));
        }
        if base.is_none() && self.search(name, Wanted::Plain).is_none() {
            self.report_unknown(name);
        } else {
            self.error(name.span, format!("there is no generic type or routine `{}` here", self.spelled(name)));
        }
        None
    }

    /// The first declaration of a name in either part of System.
    fn system_symbol(&mut self, name: &str) -> Option<&Symbol> {
        let name = self.compilation.names.intern(name);
        self.declare_deferred(name);
        let global = self.globals.lookup_all(name).filter(|it| it.value.placement.unit == UnitId::SYSTEM).last()?;
        Some(&global.value.entry.symbol)
    }

    pub fn system_routine(&mut self, name: &str) -> RoutineId {
        let Some(Symbol::Routines(routines)) = self.system_symbol(name) else { panic!("System has no routine {name}") };
        routines[0]
    }

    pub fn system_variable(&mut self, name: &str) -> VariableId {
        let Some(&Symbol::Variable(variable)) = self.system_symbol(name) else {
            panic!("System has no variable {name}")
        };
        variable
    }

    pub fn system_type(&mut self, name: &str) -> TypeId {
        self.declared_system_type(name).unwrap_or_else(|| panic!("System has no type {name}"))
    }

    /// None while System has not come that far.
    pub(super) fn declared_system_type(&mut self, name: &str) -> Option<TypeId> {
        if let Some(&Symbol::Type(ty)) = self.system_symbol(name) { Some(ty) } else { None }
    }
}
