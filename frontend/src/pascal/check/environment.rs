//! The scopes that are open at the place being checked, and the declaring of names in them.

use std::mem;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::generics::Request;
use super::symbol::Entry;
use super::{Checker, Symbol, Through};
use crate::names::{Identifier, Name};
use crate::pascal::dialect::Feature;
use crate::pascal::syntax::{Hints, Visibility};
use crate::pascal::typed::{self, LabelId, RoutineId, StructureId, TypeId, UnitId, VariableId};
use crate::source::Span;
use crate::symbol_table::SymbolTable;

/// A place at the top level of a unit, kept so that code written there can be checked later.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub unit: UnitId,
    /// The unit's own names from this number on are declared further down.
    pub horizon: u32,
    /// How many of the units that it uses are in sight.
    pub uses: usize,
}

/// Where a global name or a helper is declared.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub unit: UnitId,
    /// Counts the declarations of the unit.
    pub number: u32,
    pub is_exported: bool,
}

pub(super) struct Global {
    pub entry: Entry,
    pub placement: Placement,
    /// For the predeclared names whose meaning goes with the dialect.
    pub only_with: Option<Feature>,
}

/// What receives the declarations that are made in a scope.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    Unit,
    Locals,
    Members(StructureId, Visibility),
}

pub(super) struct Scope {
    pub holder: Holder,
    /// The type whose members are in sight without qualification.
    pub members: Option<(TypeId, Through)>,
}

/// Under `--pedantic`: a block, record or parameter list, with the outer names that it uses and so cannot declare
/// (ISO 7185, 6.2.2.9).
pub(super) struct Region {
    /// Names from scopes less deep than this are outer ones.
    pub depth: usize,
    pub outer_uses: FxHashMap<Name, Span>,
}

/// What the declarations of the innermost block have made so far.
#[derive(Default)]
pub(super) struct Block {
    /// The routine whose frame holds its variables; none for a unit or program.
    pub frame: Option<RoutineId>,
    /// The routine that its statements belong to.
    pub routine: Option<RoutineId>,
    pub locals: Vec<VariableId>,
    pub labels: Vec<LabelId>,
    /// Declared without a body, which this block must give.
    pub awaited: Vec<RoutineId>,
    /// The classes and interfaces that were declared forward.
    pub forward: Vec<StructureId>,
}

pub(super) struct Environment {
    pub origin: Origin,
    pub is_interface: bool,
    /// A binding of depth n belongs to `scopes[n - 1]`.
    pub locals: SymbolTable<Entry>,
    /// The first is the unit's.
    pub scopes: Vec<Scope>,
    pub regions: Vec<Region>,
    pub block: Block,
    /// For each open `type` section: the names that it has yet to declare, and the types that point to them.
    pub upcoming_types: Vec<FxHashMap<Name, Vec<TypeId>>>,
    /// The type or variable whose type is being read. Its name hides an outer type already.
    pub being_defined: Option<Name>,
    pub specialization: Option<Request>,
}

impl Environment {
    pub fn of_unit(unit: UnitId) -> Environment {
        Environment::at(Origin { unit, horizon: u32::MAX, uses: usize::MAX })
    }

    fn at(origin: Origin) -> Environment {
        let mut environment = Environment {
            origin,
            is_interface: false,
            locals: SymbolTable::default(),
            scopes: Vec::new(),
            regions: Vec::new(),
            block: Block::default(),
            upcoming_types: Vec::new(),
            being_defined: None,
            specialization: None,
        };
        environment.enter(Holder::Unit, None);
        environment
    }

    pub fn enter(&mut self, holder: Holder, members: Option<(TypeId, Through)>) {
        self.locals.enter_scope();
        self.scopes.push(Scope { holder, members });
    }

    pub fn holder(&self) -> Holder {
        self.scopes.last().expect("the unit's scope is open").holder
    }
}

impl Checker<'_> {
    pub(super) fn enter_scope(&mut self) {
        self.environment.enter(Holder::Locals, None);
    }

    pub(super) fn enter_with(&mut self, receiver: typed::Expression) {
        self.environment.enter(Holder::Locals, Some((receiver.ty, Through::With(receiver.into()))));
    }

    pub(super) fn leave_scope(&mut self) {
        let locals = &mut self.environment.locals;
        let watched = if self.compilation.symbol_steps.is_some() { locals.innermost_scope() } else { &[] };
        let names: Vec<_> = watched.iter().rev().map(|it| Identifier { name: it.name, span: it.value.span }).collect();
        locals.leave_scope();
        names.into_iter().for_each(|name| self.compilation.note_step(locals, name, None));
        self.environment.scopes.pop();
    }

    /// Runs `check`, and leaves the scopes that it enters.
    pub(super) fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let depth = self.environment.scopes.len();
        let result = check(self);
        while self.environment.scopes.len() > depth {
            self.leave_scope();
        }
        result
    }

    pub(super) fn defining<T>(&mut self, name: Option<Identifier>, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::replace(&mut self.environment.being_defined, name.map(|it| it.name));
        let result = check(self);
        self.environment.being_defined = outer;
        result
    }

    pub(super) fn unit(&self) -> UnitId {
        self.environment.origin.unit
    }

    /// The place being checked, to come back to.
    pub(super) fn origin(&self) -> Origin {
        let Origin { unit, horizon, uses } = self.environment.origin;
        let state = &self.units[unit];
        Origin { unit, horizon: horizon.min(state.declaration_count), uses: uses.min(state.uses_in_sight) }
    }

    /// Puts aside what is being checked, and runs `check` with the names of another place.
    pub(super) fn at_origin<T>(
        &mut self,
        origin: Origin,
        specialization: Option<Request>,
        check: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let environment =
            mem::replace(&mut self.environment, Environment { specialization, ..Environment::at(origin) });
        let flow = mem::take(&mut self.flow);
        let result = check(self);
        (self.environment, self.flow) = (environment, flow);
        result
    }

    /// The structure whose declaration or method is being checked.
    pub(super) fn current_structure(&self) -> Option<StructureId> {
        self.environment.scopes.iter().rev().find_map(|scope| match scope.members {
            Some((ty, Through::Receiver)) => self.program.types.structure(ty),
            _ => None,
        })
    }

    /// The current structure, then those in which it is declared.
    pub(super) fn enclosing_structures(&self) -> impl Iterator<Item = StructureId> {
        std::iter::successors(self.current_structure(), |&it| self.outlines[it].outer)
    }

    /// Brings the members and type arguments of a structure into sight.
    pub(super) fn enter_structure(&mut self, structure: StructureId, through: Through) {
        let ty = self.program.structures[structure].ty;
        self.environment.enter(Holder::Members(structure, Visibility::Public), Some((ty, through)));
        self.bind_all(&self.outlines[structure].bindings.clone());
    }

    /// Enters the structures that `owner` is nested in, and then `owner`.
    pub(super) fn enter_owner(&mut self, owner: Option<StructureId>) {
        let chain: SmallVec<[_; 4]> = std::iter::successors(owner, |&it| self.outlines[it].outer).collect();
        for structure in chain.into_iter().rev() {
            self.enter_structure(
                structure,
                if Some(structure) == owner { Through::Receiver } else { Through::Nothing },
            );
        }
    }

    /// Binds a name in the innermost scope, with no checks.
    pub(super) fn bind(&mut self, name: Identifier, symbol: Symbol) {
        self.add_local(name.name, Entry::new(symbol, name.span, &Hints::default()));
    }

    fn add_local(&mut self, name: Name, entry: Entry) {
        let (span, noun) = (entry.span, entry.symbol.noun());
        self.environment.locals.insert(name, entry);
        self.compilation.note_step(&self.environment.locals, Identifier { name, span }, Some(noun));
    }

    pub(super) fn bind_all(&mut self, bindings: &[(Identifier, Symbol)]) {
        for (name, symbol) in bindings {
            self.bind(*name, symbol.clone());
        }
    }

    pub(super) fn declare(&mut self, name: Identifier, symbol: Symbol) {
        self.declare_with_hints(name, symbol, &Hints::default());
    }

    pub(super) fn declare_with_hints(&mut self, name: Identifier, symbol: Symbol, hints: &Hints) {
        let earlier = self.declared_here(name.name).iter().find(|it| clashes(&it.symbol, &symbol)).map(|it| it.span);
        if let Some(earlier) = earlier {
            return self.report_duplicate(name, earlier);
        }
        self.refuse_earlier_use(name);
        let entry = Entry::new(symbol, name.span, hints);
        match self.environment.holder() {
            Holder::Unit => self.add_global(name.name, entry, None),
            Holder::Members(structure, visibility) => self.members.add(structure, name.name, entry, visibility),
            Holder::Locals => self.add_local(name.name, entry),
        }
    }

    /// The members of an enumeration that is declared in a structure are also known outside it, if their names are free.
    pub(super) fn declare_enumeration_member(&mut self, name: Identifier, symbol: Symbol) {
        self.declare(name, symbol.clone());
        if self.block_scope() == 0 && self.entries_in(0, name.name).is_empty() {
            self.add_global(name.name, Entry::new(symbol, name.span, &Hints::default()), None);
        }
    }

    /// The index of the innermost scope that is not a structure's.
    pub(super) fn block_scope(&self) -> usize {
        let is_block = |scope: &Scope| matches!(scope.holder, Holder::Unit | Holder::Locals);
        self.environment.scopes.iter().rposition(is_block).unwrap_or(0)
    }

    pub(super) fn report_duplicate(&mut self, name: Identifier, earlier: Span) {
        let spelled = self.spelled(name);
        let is_other_case = self.compilation.sources.spelling(earlier) != *spelled;
        let is_library = self.compilation.sources.is_library(earlier);
        let error = self.error(name.span, format!("`{spelled}` is already declared"));
        if !is_library {
            error.label(earlier, "the first declaration");
        }
        if is_other_case {
            error.hint("Pascal does not tell upper case from lower case: choose another name");
        }
    }

    /// Runs `check` in a region whose own names, if it has a scope, have that depth.
    pub(super) fn in_region<T>(&mut self, span: Span, depth: usize, check: impl FnOnce(&mut Self) -> T) -> T {
        if !self.is_pedantic(span) {
            return check(self);
        }
        self.environment.regions.push(Region { depth, outer_uses: FxHashMap::default() });
        let result = check(self);
        self.environment.regions.pop();
        result
    }

    pub(super) fn refuse_earlier_use(&mut self, name: Identifier) {
        if let Some(&used) = self.environment.regions.last().and_then(|region| region.outer_uses.get(&name.name)) {
            let message = format!("`{}` is declared in a scope that uses it with another meaning", self.spelled(name));
            self.error(name.span, message).label(used, "the use").hint("rename one of the two");
        }
    }

    /// The declarations of `name` in the innermost scope, newest first.
    pub(super) fn declared_here(&self, name: Name) -> SmallVec<[&Entry; 4]> {
        self.entries_in(self.environment.scopes.len() - 1, name)
    }

    fn entries_in(&self, scope: usize, name: Name) -> SmallVec<[&Entry; 4]> {
        match self.environment.scopes[scope].holder {
            Holder::Unit => {
                let own = self.globals.lookup_all(name).filter(|it| it.value.placement.unit == self.unit());
                own.map(|it| &it.value.entry).collect()
            }
            Holder::Members(structure, _) => self.members.named(structure, name).map(|it| &it.entry).collect(),
            Holder::Locals => {
                let own = self.environment.locals.lookup_all(name).filter(|it| it.depth as usize == scope + 1);
                own.map(|it| &it.value).collect()
            }
        }
    }

    pub(super) fn add_global(&mut self, name: Name, entry: Entry, only_with: Option<Feature>) {
        let is_exported = self.environment.is_interface && !matches!(entry.symbol, Symbol::Unit(_));
        let placement = Placement { is_exported, ..self.next_placement() };
        let (span, noun) = (entry.span, entry.symbol.noun());
        self.globals.insert(name, Global { entry, placement, only_with });
        self.compilation.note_step(&self.globals, Identifier { name, span }, Some(noun));
    }

    pub(super) fn next_placement(&mut self) -> Placement {
        let unit = self.unit();
        let count = &mut self.units[unit].declaration_count;
        *count += 1;
        Placement { unit, number: *count - 1, is_exported: self.environment.is_interface }
    }

    /// How many units come before that of `placement` in a search for a name; none if it is out of sight.
    pub(super) fn distance_to(&self, placement: Placement) -> Option<usize> {
        let origin = self.environment.origin;
        if placement.unit == origin.unit {
            return (placement.number < origin.horizon).then_some(0);
        }
        let position = self.units_in_sight().iter().rev().position(|&unit| unit == placement.unit);
        position.filter(|_| placement.is_exported).map(|position| position + 1)
    }

    pub(super) fn units_in_sight(&self) -> &[UnitId] {
        let state = &self.units[self.unit()];
        &state.uses[..self.environment.origin.uses.min(state.uses_in_sight)]
    }
}

/// Whether two declarations cannot share a name in one scope. Overloads and generics are compared where they are made.
fn clashes(earlier: &Symbol, later: &Symbol) -> bool {
    !matches!(
        (earlier, later),
        (Symbol::Unit(_) | Symbol::Generic(_), _)
            | (_, Symbol::Generic(_))
            | (Symbol::Routines(_), Symbol::Routines(_))
    )
}
