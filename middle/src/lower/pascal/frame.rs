//! Where a routine's variables live.
//!
//! Each has a slot of its own, unless a nested routine uses it. Those lie together in one slot, the *frame*, whose
//! address is the nested routines' static link and whose first word is the routine's own link.

use kpa_frontend::pascal::typed::{Body, RoutineId, TypeId, VariableId, VariableKind};
use rustc_hash::FxHashMap;

use super::Lowering;
use super::integers::{Bounded, Range};
use super::operand::Operand;
use super::work_list::Job;
use crate::ir::Region;
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Place, Tree};

/// An open array parameter has two parts; all other variables have one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    Itself(VariableId),
    Count(VariableId),
}

#[derive(Clone)]
pub(super) enum Home {
    Known(Operand),
    /// The variable's address is kept in that place.
    Indirect(Place, Region),
}

/// What nested routines know of a frame: each part's offset, and whether its address lies there instead.
#[derive(Default)]
pub(super) struct Layout {
    parts: FxHashMap<Part, (i64, bool)>,
}

#[derive(Default)]
pub(super) struct Frame {
    homes: FxHashMap<Part, Home>,
    /// The frames of this routine and of those around it.
    visible: Vec<(RoutineId, Place)>,
}

impl Lowering<'_, '_> {
    /// The routine whose frame is the static link. A routine with nothing to see around it takes none.
    pub(super) fn linked_parent(&self, routine: RoutineId) -> Option<RoutineId> {
        self.program().routines[routine].parent.filter(|parent| self.made.frames.contains_key(parent))
    }

    /// Makes the frame of the current routine, if a nested one could need it, and follows the static links.
    pub(super) fn open_frame(&mut self, routine: RoutineId, body: &Body, link: Option<Atom>) {
        self.capture_bounds(body);
        let program = self.program();
        let bounds = body.parameters.iter().flat_map(|&it| self.types().bound_variables(program.variables[it].ty));
        let declared = body.receiver.iter().chain(&body.parameters).chain(&body.result).chain(&body.locals);
        let is_shared = declared.copied().chain(bounds).any(|it| program.variables[it].is_captured)
            || body.labels.iter().any(|&label| program.labels[label].is_non_local_target);
        if is_shared || link.is_some() {
            let frame = self.slot(Some("frame"), 8, 8);
            self.store_word(frame, link.unwrap_or(Atom::ZERO));
            self.made.frames.insert(routine, Layout::default());
            self.current.frame.visible.push((routine, frame));
        }
        let (mut inner, mut address) = (routine, Tree::from(link.unwrap_or(Atom::ZERO)));
        while let Some(outer) = self.linked_parent(inner) {
            let frame = Place::behind(self.keep(address));
            self.current.frame.visible.push((outer, frame));
            (inner, address) = (outer, frame.word());
        }
    }

    /// A routine that uses a conformant array or an open string needs its bounds, whether it names them or not.
    fn capture_bounds(&mut self, body: &Body) {
        for &parameter in &body.parameters {
            let array = &self.program().variables[parameter];
            for bound in if array.is_captured { self.types().bound_variables(array.ty) } else { Vec::new() } {
                self.checker.program.variables[bound].is_captured = true;
            }
        }
    }

    pub(super) fn frame_of(&self, routine: RoutineId) -> Option<Place> {
        self.current.frame.visible.iter().find(|(owner, _)| *owner == routine).map(|(_, frame)| *frame)
    }

    pub(super) fn static_link_for(&self, callee: RoutineId) -> Option<Place> {
        self.frame_of(self.linked_parent(callee)?)
    }

    /// Makes room in the frame for a part of a captured variable.
    fn share(&mut self, part: Part, size: u64, is_indirect: bool) -> Option<Place> {
        let (Part::Itself(variable) | Part::Count(variable)) = part;
        let routine = self.current.routine.filter(|_| self.program().variables[variable].is_captured)?;
        let frame = self.frame_of(routine)?;
        let Region::Slot(slot) = frame.region else { return None };
        let offset = self.builder.slots[slot].size as i64;
        self.builder.slots[slot].size += size.next_multiple_of(8);
        self.made.frames.get_mut(&routine)?.parts.insert(part, (offset, is_indirect));
        Some(frame.at(offset))
    }

    pub(super) fn allocate(&mut self, id: VariableId) -> Place {
        let variable = &self.program().variables[id];
        let (name, size, align) = (variable.name.clone(), self.ty(variable.ty).size, self.ty(variable.ty).align);
        let place = self.share(Part::Itself(id), size, false).unwrap_or_else(|| self.slot(Some(&name), size, align));
        self.set_home(id, Home::Known(Operand::Place(place)));
        self.define(place, self.program().variables[id].ty);
        place
    }

    /// For a variable that lives elsewhere.
    pub(super) fn refer(&mut self, variable: VariableId, place: Place) {
        if let Some(cell) = self.share(Part::Itself(variable), 8, true) {
            self.store_word(cell, place);
        }
        self.set_home(variable, Home::Known(Operand::Place(place)));
    }

    pub(super) fn set_open_array_count(&mut self, variable: VariableId, count: Atom) {
        if let Some(cell) = self.share(Part::Count(variable), 8, false) {
            self.store_word(cell, count);
        }
        self.current.frame.homes.insert(Part::Count(variable), Home::Known(Operand::Value(count.into())));
    }

    pub(super) fn bind_alias(&mut self, alias: VariableId, operand: Operand) {
        let home = match operand {
            // A goto may enter the alias's statements, so its address cannot stay in a temporary.
            Operand::Place(place @ Place { base: Atom::Temporary(_), .. }) => {
                Home::Indirect(self.word_slot(place), place.region)
            }
            other => Home::Known(other),
        };
        self.set_home(alias, home);
    }

    /// Gives the home that it had.
    pub(super) fn set_home(&mut self, variable: VariableId, home: Home) -> Option<Home> {
        self.current.frame.homes.insert(Part::Itself(variable), home)
    }

    pub(super) fn restore_home(&mut self, variable: VariableId, home: Option<Home>) {
        match home {
            Some(home) => self.set_home(variable, home),
            None => self.current.frame.homes.remove(&Part::Itself(variable)),
        };
    }

    pub(super) fn has_home(&self, variable: VariableId) -> bool {
        self.current.frame.homes.contains_key(&Part::Itself(variable))
    }

    fn part(&mut self, part: Part) -> Operand {
        let (Part::Itself(id) | Part::Count(id)) = part;
        let home = match self.current.frame.homes.get(&part) {
            Some(home) => home.clone(),
            None if self.program().variables[id].kind == VariableKind::Static => {
                return Operand::Place(self.static_variable(id));
            }
            None => self.outer_home(part).unwrap_or_else(|| {
                panic!("the variable {} is in no frame in sight", self.program().variables[id].name)
            }),
        };
        match home {
            Home::Known(operand) => operand,
            Home::Indirect(cell, region) => Operand::Place(self.place_at(cell.word(), region)),
        }
    }

    fn outer_home(&self, part: Part) -> Option<Home> {
        self.current.frame.visible.iter().find_map(|(owner, frame)| {
            let &(offset, is_indirect) = self.made.frames[owner].parts.get(&part)?;
            let cell = frame.at(offset);
            Some(if is_indirect { Home::Indirect(cell, Region::Unknown) } else { Home::Known(Operand::Place(cell)) })
        })
    }

    pub(super) fn variable(&mut self, variable: VariableId) -> Operand {
        self.part(Part::Itself(variable))
    }

    pub(super) fn variable_value(&mut self, variable: VariableId) -> Tree {
        let operand = self.variable(variable);
        self.fetch(operand, self.program().variables[variable].ty)
    }

    pub(super) fn open_array_count(&mut self, variable: VariableId) -> Bounded {
        let operand = self.part(Part::Count(variable));
        Bounded { tree: self.fetch(operand, TypeId::INT64), range: Range::LENGTH }
    }

    /// An address that stands for the activation of `routine` that is in sight. A block of a program or unit
    /// runs once, and is around its routines without being their parent.
    pub(super) fn activation(&mut self, routine: RoutineId) -> Tree {
        let is_block = self.program().units[self.program().routines[routine].unit].initialization.contains(&routine);
        match self.frame_of(routine).filter(|_| !is_block) {
            Some(frame) => frame.into(),
            None => self.address_of_job(Job::Routine(routine)).into(),
        }
    }
}
