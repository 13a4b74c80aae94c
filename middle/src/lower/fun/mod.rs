//! Fun's checked tree to TCOL, added to the lowered runtime, `fun/runtime.pas`.
//!
//! Every value is one word. Every routine takes the first free place on the shadow stack before its arguments, so that
//! stack needs no popping. A small tuple stays apart as its fields for as long as it can, also in a direct call.

mod calls;
mod expressions;
mod heap;

use cranelift_entity::PrimaryMap;
use kpa_frontend::fun::Checked;
use kpa_frontend::fun::syntax::NodeId;
use kpa_frontend::fun::types::{Type, TypeId};
use kpa_frontend::source::{SourceMap, Span};
use rustc_hash::FxHashMap;

use super::builder::{Builder, Emit};
use super::tree::{Atom, no_position};
use crate::ir::{self, FileId, GlobalId, Position, Relocation, RoutineId, Symbol};
use crate::target::Target;
use crate::tcol::{self, Statement};

/// Where the library keeps the Pascal program that [`lower`] extends.
pub const RUNTIME: &str = "fun/runtime.pas";

/// A value in one word.
#[derive(Clone, Copy)]
struct Word {
    atom: Atom,
    /// Whether it is an object that the collector must keep.
    is_object: bool,
}

#[derive(Clone)]
enum Value {
    Word(Word),
    /// A tuple that is not on the heap yet.
    Fields(Vec<Word>),
}

impl Value {
    fn plain(atom: Atom) -> Value {
        Value::Word(Word { atom, is_object: false })
    }
}

struct Lowering<'a> {
    checked: &'a Checked,
    sources: &'a SourceMap,
    target: Target,
    program: tcol::Program,
    file: FileId,
    print: RoutineId,
    refill: RoutineId,
    shadow_stack: GlobalId,
    /// The routine that a direct call of each function goes to.
    functions: Vec<RoutineId>,
    /// The routines that take a whole argument, for the values of functions that do not. `None` is `printint`.
    adapters: FxHashMap<Option<usize>, RoutineId>,
    shapes: FxHashMap<Vec<bool>, GlobalId>,
    builder: Builder,
    roots: heap::Roots,
    parameter: Value,
    lets: FxHashMap<NodeId, Value>,
}

pub fn lower(checked: &Checked, sources: &SourceMap, mut runtime: tcol::Program, target: Target) -> tcol::Program {
    let [print, refill] = ["fun_print", "fun_refill"].map(|name| take_export(&mut runtime, name));
    let [main, shadow_stack] = ["FunMain", "FunRoots"].map(|name| {
        let mut globals = runtime.globals.iter();
        globals.find(|(_, global)| global.name == name).expect("the runtime has this variable").0
    });
    let name = sources.file_of(checked.program.start).source.path.file_name().unwrap_or_default().to_string_lossy();
    let file = runtime.files.push(ir::File { name: name.into_owned(), is_library: false });
    let mut lowering = Lowering {
        checked,
        sources,
        target,
        program: runtime,
        file,
        print,
        refill,
        shadow_stack,
        functions: Vec::new(),
        adapters: FxHashMap::default(),
        shapes: FxHashMap::default(),
        builder: Builder::new(no_position()),
        roots: heap::Roots::default(),
        parameter: Value::plain(Atom::ZERO),
        lets: FxHashMap::default(),
    };
    let start = lowering.all_functions();
    let main = &mut lowering.program.globals[main];
    main.bytes = vec![0; 8];
    main.relocations.push(Relocation { offset: 0, symbol: Symbol::Routine(start), addend: 0 });
    lowering.program
}

/// Finds a routine that the runtime exports only so that it is lowered.
fn take_export(runtime: &mut tcol::Program, name: &str) -> RoutineId {
    let mut routines = runtime.routines.iter_mut();
    let found = routines.find_map(|(id, routine)| routine.export.take_if(|export| export == name).map(|_| id));
    found.expect("the runtime has this routine")
}

impl Emit for Lowering<'_> {
    fn builder(&mut self) -> &mut Builder {
        &mut self.builder
    }
}

impl Lowering<'_> {
    /// Lowers the functions, and gives the routine that runs the program.
    fn all_functions(&mut self) -> RoutineId {
        let program = &self.checked.program;
        for function in &program.functions {
            let arguments = self.spread_fields(function.parameter_type).map_or(1, <[_]>::len);
            let routine = self.declare(program.names.text(function.name.name), arguments, function.name.span);
            self.functions.push(routine);
        }
        for (index, function) in program.functions.iter().enumerate() {
            self.define(self.functions[index], |this| {
                let argument = |index: usize, ty| this.word_of(Atom::Parameter(index as u32 + 1), ty);
                this.parameter = match this.spread_fields(function.parameter_type) {
                    Some(fields) => {
                        Value::Fields(fields.iter().enumerate().map(|(at, &ty)| argument(at, ty)).collect())
                    }
                    None => Value::Word(argument(0, function.parameter_type)),
                };
                this.hold(&this.parameter.clone());
                this.result(function.body);
            });
        }
        let start = self.declare("the program", 0, program.start);
        self.define(start, |this| match this.checked.main {
            Some(main) => this.tail_call(ir::Callee::Routine(this.functions[main]), vec![Atom::ZERO]),
            None => {
                this.value(program.expression.expect("a program without `main` has an expression"));
                this.emit(Statement::Return(Some(0.into())));
            }
        });
        start
    }

    fn declare(&mut self, name: &str, arguments: usize, span: Span) -> RoutineId {
        self.program.routines.push(tcol::Routine {
            name: name.to_owned(),
            signature: calls::signature(arguments),
            export: None,
            inlining: ir::Inlining::Free,
            is_cold: false,
            never_returns: false,
            position: self.position(span),
            slots: PrimaryMap::new(),
            code: Vec::new(),
        })
    }

    /// Gives a routine its code. This may happen in the middle of another.
    fn define(&mut self, id: RoutineId, build: impl FnOnce(&mut Self)) {
        let builder = std::mem::replace(&mut self.builder, Builder::new(self.program.routines[id].position));
        let roots = std::mem::take(&mut self.roots);
        build(self);
        self.roots = roots;
        let built = std::mem::replace(&mut self.builder, builder);
        let routine = &mut self.program.routines[id];
        (routine.slots, routine.code) = (built.slots, built.statements);
    }

    fn position(&self, span: Span) -> Position {
        Position { file: self.file, line: self.sources.line(span) }
    }

    /// Nothing can be read from a value of type `<>`, so whatever tuple it was need not be kept.
    fn word_of(&self, atom: Atom, ty: TypeId) -> Word {
        let is_object = matches!(self.checked.program.types[ty], Type::Tuple(_) | Type::Cell(_)) && ty != TypeId::UNIT;
        Word { atom, is_object }
    }
}
