//! The start and the end of a program: its heading, and its units' initialization and finalization.

use kpa_frontend::pascal::switches::Checks;
use kpa_frontend::pascal::typed::{Unit, Variable};

use super::Lowering;
use super::constants::Static;
use super::managed::Chore;
use super::work_list::Job;
use crate::ir::Comparison;
use crate::lower::builder::Emit;
use crate::lower::tree::{Operate, Place};

impl Lowering<'_, '_> {
    fn units_in_order(&self) -> Vec<Unit> {
        self.program().initialization_order.iter().map(|&unit| self.program().units[unit].clone()).collect()
    }

    /// How many units have finished their initialization, which a `Halt` or an error may cut short.
    fn initialized_units(&mut self) -> Place {
        self.global(Static::InitializedUnits, "initialized units", 8, 8, |_, _| {})
    }

    pub(super) fn main(&mut self) {
        if self.checker.compilation.options.switches.checks == Checks::Strict {
            helper!(self, "kpa_start_strict");
            self.undefine_static_variables();
        }
        let initialized = self.initialized_units();
        let units = self.units_in_order();
        for (index, unit) in units.iter().enumerate() {
            for (argument, &file) in unit.heading_files.iter().enumerate() {
                helper!(self, "kpa_iso_bind", self.static_variable(file), argument + 1);
            }
            // The main program's variables are finalized however its block ends.
            self.store_word(initialized, if index + 1 == units.len() { units.len() } else { index });
            for &variable in &unit.variables {
                let Variable { ty, ref initial, .. } = self.program().variables[variable];
                if initial.is_none() && self.has_operators(ty) {
                    let place = self.static_variable(variable);
                    self.do_chore(Chore::Initialize, place, ty);
                }
            }
            for &routine in &unit.initialization {
                self.call_job(Job::Routine(routine), Vec::new());
            }
        }
    }

    /// Only in the standard's Pascal do they start without a value.
    fn undefine_static_variables(&mut self) {
        self.current.is_strict = true;
        for id in self.units_in_order().into_iter().filter(|unit| !unit.is_library).flat_map(|unit| unit.variables) {
            let variable = self.program().variables[id].clone();
            self.at(variable.span, |this| {
                if this.is_strict_standard() && variable.initial.is_none() {
                    let place = this.static_variable(id);
                    this.undefine(place, variable.ty);
                }
            });
        }
    }

    pub(super) fn finalize_units(&mut self) {
        let initialized = self.initialized_units();
        for (index, unit) in self.units_in_order().iter().enumerate().rev() {
            self.when(initialized.word().compare(Comparison::Greater, index), |this| this.finalize_unit(unit));
        }
    }

    /// The system takes back all memory, so only a release that may run a destructor is worth its code.
    fn finalize_unit(&mut self, unit: &Unit) {
        for &routine in &unit.finalization {
            self.call_job(Job::Routine(routine), Vec::new());
        }
        for &variable in &unit.variables {
            let ty = self.program().variables[variable].ty;
            if self.holds_interface(ty, &mut Vec::new()) && !self.program().variables[variable].is_read_only {
                let place = self.static_variable(variable);
                self.do_chore(Chore::Release, place, ty);
                self.do_chore(Chore::Clear, place, ty);
            }
        }
    }
}
