//! The work list: a routine is declared when something first names it, and gets its code later.

use kpa_frontend::pascal::typed::{Dispatch, RoutineId, StructureId, TypeId};
use kpa_frontend::source::Span;

use super::managed::Chore;
use super::{Current, Lowering};
use crate::ir::{self, Callee, Convention, Hooks, Inlining, Signature, Symbol, Type};
use crate::lower::builder::{Builder, Emit};
use crate::lower::tree::{Atom, Place, Tree, no_position};
use crate::tcol::{self, Statement};

/// A routine of the output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Job {
    Routine(RoutineId),
    /// Takes a class and a constructor's arguments, and gives the new instance.
    Maker {
        constructor: RoutineId,
        is_virtual: bool,
    },
    /// The method as an interface calls it: the interface value lies at that offset in the instance.
    Adapter {
        method: RoutineId,
        offset: u64,
    },
    /// A `TElementsProc`.
    Elements(Chore, TypeId),
    InitializeFields(StructureId),
    ReleaseFields(StructureId),
    /// Initializes the units and runs the main block.
    Main,
    FinalizeUnits,
}

impl Job {
    pub(super) fn maker(constructor: RoutineId, dispatch: Dispatch) -> Job {
        Job::Maker { constructor, is_virtual: dispatch == Dispatch::Virtual }
    }
}

impl Lowering<'_, '_> {
    pub(super) fn lower_all_reached(&mut self) -> Option<Hooks> {
        let (start, fault) = (self.hook("kpa_start"), self.hook("kpa_fault"));
        let exported = self.program().routines.iter().filter(|(_, routine)| routine.attributes.export.is_some());
        for routine in exported.map(|(id, _)| id).collect::<Vec<_>>() {
            self.request(Job::Routine(routine));
        }
        self.work()?;
        if self.has_try_statement {
            self.let_errors_raise();
        }
        let unwind = self.may_raise.then(|| self.hook("kpa_unwind"));
        self.work()?;
        Some(Hooks { start, fault, unwind })
    }

    /// A `try` sees run-time errors even without SysUtils. Programs that have none do without the code for that.
    fn let_errors_raise(&mut self) {
        let main = self.request(Job::Main);
        self.builder.position = self.routines[main].position;
        let call = self.block(|this| _ = helper!(this, "kpa_let_errors_raise"));
        self.routines[main].code.splice(..0, call);
    }

    fn hook(&mut self, name: &'static str) -> ir::RoutineId {
        let routine = self.system_routine(name);
        self.request(Job::Routine(routine))
    }

    fn work(&mut self) -> Option<()> {
        while let Some((job, id)) = self.jobs.pop_front() {
            let mut span = self.library_span;
            if let Job::Routine(routine) = job {
                self.checker.ensure_body(routine);
                if self.checker.compilation.diagnostics.has_errors() {
                    return None;
                }
                span = self.program().routines[routine].span;
            }
            self.current = Current::default();
            self.line = Span::default();
            self.move_to(span);
            let position = self.builder.position;
            self.build(job, id);
            let builder = std::mem::replace(&mut self.builder, Builder::new(position));
            let routine = &mut self.routines[id];
            (routine.position, routine.slots, routine.code) = (position, builder.slots, builder.statements);
        }
        Some(())
    }

    fn build(&mut self, job: Job, id: ir::RoutineId) {
        let signature = &self.routines[id].signature;
        let has_result = signature.result.is_some();
        let parameters: Vec<_> = (0..signature.parameters.len() as u32).map(Atom::Parameter).collect();
        let mut result = Atom::ZERO;
        match job {
            Job::Routine(routine) => result = self.routine(routine, &parameters),
            Job::Maker { constructor, is_virtual } => result = self.maker(constructor, is_virtual, &parameters),
            Job::Adapter { method, offset } => result = self.adapter(method, offset, &parameters),
            Job::Elements(chore, ty) => self.chore_routine(chore, ty),
            Job::InitializeFields(class) => {
                self.do_chore_on_fields(Chore::Initialize, Place::behind(parameters[0]), class)
            }
            Job::ReleaseFields(structure) => self.release_fields_routine(structure),
            Job::Main => self.main(),
            Job::FinalizeUnits => self.finalize_units(),
        }
        self.emit(Statement::Return(has_result.then(|| result.into())));
    }

    pub(super) fn request(&mut self, job: Job) -> ir::RoutineId {
        if let Some(&id) = self.made.routines.get(&job) {
            return id;
        }
        let declaration = self.declare(job);
        let id = self.routines.push(declaration);
        self.made.routines.insert(job, id);
        self.jobs.push_back((job, id));
        id
    }

    fn declare(&self, job: Job) -> tcol::Routine {
        let program = self.program();
        let class_name = |class: StructureId| program.describe(program.structures[class].ty);
        let procedure =
            |words| Signature { parameters: vec![Type::I64; words], result: None, convention: Convention::Internal };
        match job {
            Job::Routine(routine) => self.declare_routine(routine),
            Job::Maker { constructor, .. } => {
                let signature = Signature { result: Some(Type::I64), ..self.routine_signature(constructor) };
                declaration(format!("new {}", program.routines[constructor].name), signature)
            }
            Job::Adapter { method, .. } => {
                declaration(format!("interface {}", program.routines[method].name), self.routine_signature(method))
            }
            Job::Elements(chore, ty) => declaration(format!("{chore:?} {}", program.describe(ty)), procedure(2)),
            Job::InitializeFields(class) => {
                declaration(format!("InitializeFields {}", class_name(class)), procedure(1))
            }
            Job::ReleaseFields(class) => declaration(format!("ReleaseFields {}", class_name(class)), procedure(1)),
            Job::Main => declaration("ProgramMain".into(), procedure(0)),
            Job::FinalizeUnits => declaration("FinalizeUnits".into(), procedure(0)),
        }
    }

    fn declare_routine(&self, id: RoutineId) -> tcol::Routine {
        let routine = &self.program().routines[id];
        let attributes = &routine.attributes;
        // Profilers and debuggers would name its code after the library routine that calls it.
        let unit = &self.program().units[routine.unit];
        let is_users_block = !unit.is_library && unit.initialization.contains(&id);
        tcol::Routine {
            export: attributes.export.as_deref().map(str::to_owned),
            inlining: match (attributes.is_never_inlined || is_users_block, attributes.is_inline) {
                (true, _) => Inlining::Never,
                (false, true) => Inlining::Wanted,
                (false, false) => Inlining::Free,
            },
            is_cold: attributes.is_cold,
            // Nothing holds a user's routine to its word.
            never_returns: attributes.never_returns && unit.is_library,
            ..declaration(routine.name.to_string(), self.routine_signature(id))
        }
    }

    pub(super) fn address_of_job(&mut self, job: Job) -> Atom {
        Atom::address(Symbol::Routine(self.request(job)))
    }

    pub(super) fn call_job(&mut self, job: Job, arguments: Vec<Tree>) -> Atom {
        let id = self.request(job);
        self.emit_call(Callee::Routine(id), arguments, self.routines[id].signature.result.is_some())
    }

    fn system_routine(&mut self, name: &'static str) -> RoutineId {
        *self.made.helpers.entry(name).or_insert_with(|| self.checker.system_routine(name))
    }

    pub(super) fn call_helper(&mut self, name: &'static str, arguments: Vec<Tree>) -> Atom {
        let routine = self.system_routine(name);
        self.call_job(Job::Routine(routine), arguments)
    }
}

fn declaration(name: String, signature: Signature) -> tcol::Routine {
    tcol::Routine {
        name,
        signature,
        export: None,
        inlining: Inlining::Free,
        is_cold: false,
        never_returns: false,
        position: no_position(),
        slots: Default::default(),
        code: Vec::new(),
    }
}
