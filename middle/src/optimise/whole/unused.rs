//! Drops the routines, globals and imports that neither a hook nor an export reaches, and numbers the rest anew.

use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap};

use crate::ir::{Callee, GlobalId, ImportId, RoutineId, Symbol};
use crate::optimise::Options;
use crate::quads::{Code, Program};

/// A place in the code that names something outside its routine.
enum Mention<'a> {
    Routine(&'a mut RoutineId),
    Global(&'a mut GlobalId),
    Import(&'a mut ImportId),
}

fn symbol_mention(symbol: &mut Symbol) -> Option<Mention<'_>> {
    match symbol {
        Symbol::Routine(routine) => Some(Mention::Routine(routine)),
        Symbol::Global(global) => Some(Mention::Global(global)),
        Symbol::Slot(_) => None,
    }
}

fn callee_mention(callee: &mut Callee) -> Option<Mention<'_>> {
    match callee {
        Callee::Routine(routine) => Some(Mention::Routine(routine)),
        Callee::Import(import) => Some(Mention::Import(import)),
        Callee::Indirect(_) => None,
    }
}

fn each_mention(code: &mut Code, mut visit: impl FnMut(Mention)) {
    for &id in &code.order {
        let block = &mut code.blocks[id];
        block.each_symbol_mut(|symbol| symbol_mention(symbol).map_or((), &mut visit));
        block.calls_mut().filter_map(|(callee, _)| callee_mention(callee)).for_each(&mut visit);
    }
}

#[derive(Default)]
struct Reached {
    routines: EntitySet<RoutineId>,
    globals: EntitySet<GlobalId>,
    imports: EntitySet<ImportId>,
    pending: Vec<Symbol>,
}

impl Reached {
    fn add(&mut self, mention: Mention) {
        match mention {
            Mention::Routine(id) => self.pending.extend(self.routines.insert(*id).then_some(Symbol::Routine(*id))),
            Mention::Global(id) => self.pending.extend(self.globals.insert(*id).then_some(Symbol::Global(*id))),
            Mention::Import(id) => {
                self.imports.insert(*id);
            }
        }
    }
}

fn each_mention_in(program: &mut Program, symbol: Symbol, visit: impl FnMut(Mention)) {
    match symbol {
        Symbol::Routine(routine) => each_mention(&mut program.routines[routine].code, visit),
        Symbol::Global(global) => {
            let relocations = program.globals[global].relocations.iter_mut();
            relocations.filter_map(|relocation| symbol_mention(&mut relocation.symbol)).for_each(visit);
        }
        Symbol::Slot(_) => {}
    }
}

fn each_hook(program: &mut Program, visit: impl FnMut(Mention)) {
    let hooks = &mut program.hooks;
    [&mut hooks.start, &mut hooks.fault].into_iter().chain(&mut hooks.unwind).map(Mention::Routine).for_each(visit);
}

/// Gives the new number of each item that is kept.
fn keep<Id: EntityRef, Item>(items: &mut PrimaryMap<Id, Item>, kept: &EntitySet<Id>) -> SecondaryMap<Id, Id> {
    let mut numbers = SecondaryMap::with_default(Id::new(0));
    for (id, item) in std::mem::take(items).into_iter().filter(|(id, _)| kept.contains(*id)) {
        numbers[id] = items.push(item);
    }
    numbers
}

pub fn run(program: &mut Program, _: &Options) {
    let mut reached = Reached::default();
    each_hook(program, |hook| reached.add(hook));
    for (mut id, _) in program.routines.iter().filter(|(_, routine)| routine.export.is_some()) {
        reached.add(Mention::Routine(&mut id));
    }
    while let Some(symbol) = reached.pending.pop() {
        each_mention_in(program, symbol, |mention| reached.add(mention));
    }
    let routines = keep(&mut program.routines, &reached.routines);
    let globals = keep(&mut program.globals, &reached.globals);
    let imports = keep(&mut program.imports, &reached.imports);
    let renumber = |mention: Mention| match mention {
        Mention::Routine(id) => *id = routines[*id],
        Mention::Global(id) => *id = globals[*id],
        Mention::Import(id) => *id = imports[*id],
    };
    each_hook(program, renumber);
    for symbol in program.routines.keys().map(Symbol::Routine).chain(program.globals.keys().map(Symbol::Global)) {
        each_mention_in(program, symbol, renumber);
    }
}
