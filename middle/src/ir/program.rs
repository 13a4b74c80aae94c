//! A whole program, with its routines' code in either form.

use cranelift_entity::PrimaryMap;

use super::{Callee, Symbol, Type};

macro_rules! index {
    ($($name:ident $prefix:literal),*) => {$(
        #[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);
        cranelift_entity::entity_impl!($name, $prefix);
    )*};
}
pub(crate) use index;

index!(RoutineId "routine", GlobalId "global", ImportId "import", SlotId "slot", FileId "file", InlineId "inline");

#[derive(Clone, Debug)]
pub struct Program<Code> {
    pub routines: PrimaryMap<RoutineId, Routine<Code>>,
    pub globals: PrimaryMap<GlobalId, Global>,
    pub imports: PrimaryMap<ImportId, Import>,
    pub files: PrimaryMap<FileId, File>,
    pub hooks: Hooks,
}

impl<Code> Program<Code> {
    pub fn is_library(&self, routine: &Routine<Code>) -> bool {
        self.files[routine.position.file].is_library
    }

    pub fn signature<'a>(&'a self, callee: &'a Callee) -> &'a Signature {
        match callee {
            Callee::Routine(routine) => &self.routines[*routine].signature,
            Callee::Import(import) => &self.imports[*import].signature,
            Callee::Indirect(signature) => signature,
        }
    }
}

/// The routines that an engine calls by itself.
#[derive(Clone, Debug)]
pub struct Hooks {
    /// Takes one word from the engine (on Linux, the first stack pointer) and never returns.
    pub start: RoutineId,
    /// Takes a `Fault`'s number and three values, and never returns. It may raise.
    pub fault: RoutineId,
    /// Ends the program for a raise that no handler takes. Native code calls it for every raise that leaves a routine,
    /// and there it first looks for the handler. Takes nothing, never returns. A program that never raises has none.
    pub unwind: Option<RoutineId>,
}

#[derive(Clone, Debug)]
pub struct Routine<Code> {
    /// As backtraces show it. Names need not be unique.
    pub name: String,
    pub signature: Signature,
    /// The symbol under which other code can call it.
    pub export: Option<String>,
    pub inlining: Inlining,
    /// Runs only when something has gone wrong or once in a long while, so it is compiled for size and build time.
    pub is_cold: bool,
    pub never_returns: bool,
    pub position: Position,
    pub slots: PrimaryMap<SlotId, Slot>,
    pub code: Code,
}

impl<Code> Routine<Code> {
    /// A routine like this one that has its code and slots, while this one is left with none.
    pub fn take_body(&mut self) -> Routine<Code>
    where
        Code: Clone + Default,
    {
        let (slots, code) = (std::mem::take(&mut self.slots), std::mem::take(&mut self.code));
        Routine { slots, code, ..self.clone() }
    }

    pub fn with_code<Other>(self, code: Other) -> Routine<Other> {
        let Routine { name, signature, export, inlining, is_cold, never_returns, position, slots, code: _ } = self;
        Routine { name, signature, export, inlining, is_cold, never_returns, position, slots, code }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Free,
    Wanted,
    Never,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub parameters: Vec<Type>,
    pub result: Option<Type>,
    pub convention: Convention,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Convention {
    /// Ours: it allows tail calls and unwinding.
    Internal,
    /// The target's C convention. A narrow integer arrives with unknown high bits.
    C,
}

/// A variable in a routine's frame. It starts with unknown contents.
#[derive(Clone, Debug)]
pub struct Slot {
    pub name: Option<String>,
    pub size: u64,
    pub align: u8,
}

#[derive(Clone, Debug)]
pub struct Global {
    pub name: String,
    pub size: u64,
    pub align: u8,
    pub is_read_only: bool,
    /// The first bytes, in the target's byte order; the rest are zero.
    pub bytes: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

/// Eight bytes of a global that start as the address of a global or a routine, plus an addend.
#[derive(Clone, Debug)]
pub struct Relocation {
    pub offset: u64,
    pub symbol: Symbol,
    pub addend: i64,
}

/// A routine from outside the program. The engine itself provides those of the library `kpa`.
#[derive(Clone, Debug)]
pub struct Import {
    pub library: Option<String>,
    pub name: String,
    pub signature: Signature,
}

#[derive(Clone, Debug)]
pub struct File {
    /// As run-time errors show it: it never depends on the folder of the build.
    pub name: String,
    /// Backtraces leave out the library's frames.
    pub is_library: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub file: FileId,
    pub line: u32,
}

/// What a handler is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandlerKind {
    /// The program can see it run.
    Catch,
    /// It only gives back memory and raises again, so a program with no `Catch` handler can do without it.
    CleanUp,
}
