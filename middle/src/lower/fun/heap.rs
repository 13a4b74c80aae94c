//! Allocation, and the shadow stack from which the collector finds the objects that are in use.

use super::{Lowering, Value, Word};
use crate::ir::{Callee, Comparison, Fault, Global, Region, Symbol};
use crate::lower::builder::Emit;
use crate::lower::tree::{Atom, Operate, Place, Tree, trees};

const WORD: i64 = 8;
/// Where this routine's part of the shadow stack starts.
pub(super) const FRAME: Atom = Atom::Parameter(0);
/// Each allocation has code to store the unsaved roots, so their number is kept small.
const MOST_UNSAVED: usize = 8;

/// The objects that the routine still needs. They go on the shadow stack only when a collection could come.
#[derive(Default)]
pub(super) struct Roots {
    objects: Vec<Atom>,
    /// How many of them are there on every path to this point.
    saved: usize,
}

/// Field `index` of a tuple, or with 0 the contents of a cell.
pub(super) fn field(object: Atom, index: usize) -> Place {
    Place::new(object, Region::Elements).at(WORD * (index as i64 + 1))
}

impl Lowering<'_> {
    /// Keeps the value's objects until the innermost `holding` ends.
    pub(super) fn hold(&mut self, value: &Value) {
        let words = match value {
            Value::Word(word) => std::slice::from_ref(word),
            Value::Fields(fields) => fields,
        };
        self.roots.objects.extend(words.iter().filter(|word| word.is_object).map(|word| word.atom));
        if self.roots.objects.len() - self.roots.saved > MOST_UNSAVED {
            self.save_roots();
        }
    }

    pub(super) fn holding<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let held = self.roots.objects.len();
        let result = build(self);
        self.roots.objects.truncate(held);
        self.roots.saved = self.roots.saved.min(held);
        result
    }

    /// Builds code that does not run on every path, so that what it saves does not count after it.
    pub(super) fn perhaps<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = self.roots.saved;
        let result = build(self);
        self.roots.saved = saved;
        result
    }

    /// Puts all roots on the shadow stack, and gives its first free place.
    pub(super) fn save_roots(&mut self) -> Tree {
        let (saved, count) = (self.roots.saved, self.roots.objects.len());
        let top = FRAME.plus(WORD * count as i64);
        if saved < count {
            let end =
                Place::of(Symbol::Global(self.shadow_stack)).at(self.program.globals[self.shadow_stack].size as i64);
            self.check(top.clone(), Comparison::BelowOrEqual, end, Fault::StackOverflow);
        }
        for index in saved..count {
            let place = Place::new(FRAME, Region::Global(self.shadow_stack)).at(WORD * index as i64);
            self.store_word(place, self.roots.objects[index]);
        }
        self.roots.saved = count;
        top
    }

    /// The value as one word: a tuple goes on the heap now.
    pub(super) fn boxed(&mut self, value: Value) -> Atom {
        match value {
            Value::Word(word) => word.atom,
            Value::Fields(fields) => self.allocate(fields),
        }
    }

    pub(super) fn allocate(&mut self, fields: Vec<Word>) -> Atom {
        let shape = self.shape(fields.iter().map(|word| word.is_object).collect());
        let first_free = self.keep(shape.word());
        let refilled = self.deferred(|this| {
            let top = this.perhaps(|this| {
                this.holding(|this| {
                    this.hold(&Value::Fields(fields.clone()));
                    this.save_roots()
                })
            });
            this.emit_call(Callee::Routine(this.refill), trees![shape, top], true).into()
        });
        let object = self.keep(first_free.choose(first_free, refilled));
        let header = Place::new(object, Region::Elements);
        self.store_word(shape, header.word());
        self.store_word(header, shape);
        for (index, word) in fields.iter().enumerate() {
            self.store_word(field(object, index), word.atom);
        }
        object
    }

    /// The collector's `TShape` for objects whose fields hold objects where the map says so.
    fn shape(&mut self, map: Vec<bool>) -> Place {
        let to_bytes = if self.target.is_big_endian() { u64::to_be_bytes } else { u64::to_le_bytes };
        let id = *self.shapes.entry(map).or_insert_with_key(|map| {
            let pointers = (1..).zip(map).filter(|(_, is_object)| **is_object).map(|(number, _)| number);
            let words = [0, map.len() as u64].into_iter().chain(pointers).chain([0]);
            let bytes: Vec<_> = words.flat_map(to_bytes).collect();
            let (name, size) = (format!("shape of {} fields", map.len()), bytes.len() as u64);
            self.program.globals.push(Global {
                name,
                size,
                align: 8,
                is_read_only: false,
                bytes,
                relocations: Vec::new(),
            })
        });
        Place::of(Symbol::Global(id))
    }
}
