//! Moves what is the same on every trip out of a loop: arithmetic, loads of memory that the loop leaves alone, and the
//! checks that it starts with. A variable that the loop does write is loaded before it as well, which lets the removal
//! of loads carry it round in a temporary.

use super::invariants::{Memory, Slots, Touched, Variants, always_runs, is_in_variable};
use crate::ir::{Effect, Operation};
use crate::optimise::Context;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::quads::{Code, Quad, Routine};

/// In a larger loop, hoisted values would only crowd the registers.
const MOST_QUADS: usize = 400;

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let Some(loops) = Loops::with_preheaders(&mut routine.code) else { return false };
    let memory = Memory::new(routine, context);
    let code = &mut routine.code;
    for this in &loops.all {
        if this.has_try || this.size(code) > MOST_QUADS {
            continue;
        }
        let [_, written] = memory.touched(code, this);
        let variants = Variants::new(code, this);
        let mut hoister = Hoister {
            context,
            slots: &routine.slots,
            memory: &memory,
            written,
            variants,
            out: Vec::new(),
            is_first: true,
            is_guarded: false,
        };
        hoister.hoist(code, &loops, this);
    }
    false
}

struct Hoister<'a> {
    context: &'a Context<'a>,
    slots: &'a Slots,
    memory: &'a Memory<'a>,
    written: Touched,
    variants: Variants,
    out: Vec<Quad>,
    /// Nothing that stays in the loop has had an effect yet.
    is_first: bool,
    /// Something that stays in the loop may be what makes later quadruples safe.
    is_guarded: bool,
}

impl Hoister<'_> {
    fn hoist(&mut self, code: &mut Code, loops: &Loops, this: &Loop) {
        let preheader = loops.preheader(this);
        let certain = always_runs(code, loops, this);
        self.is_first = code.blocks[preheader].handler == code.blocks[this.header].handler;
        for &id in &this.blocks {
            let is_cold = code.blocks[id].is_cold;
            code.rewrite_block(id, |code, quad, kept| {
                if !is_cold && self.can_move(&quad, certain.contains(&id)) {
                    self.variants.remove(&quad);
                    return self.out.push(quad);
                }
                self.note_kept(code, &quad, is_cold);
                kept.push(quad);
            });
            self.is_first = false;
        }
        code.blocks[preheader].quads.append(&mut self.out);
    }

    fn is_harmless(&self, quad: &Quad) -> bool {
        quad.operation.access().is_some_and(|access| is_in_variable(self.slots, self.context, quad.operands[0], access))
    }

    fn can_move(&self, quad: &Quad, always_runs: bool) -> bool {
        let is_certain = always_runs && !self.is_guarded;
        self.variants.are_invariant(&quad.operands)
            && match (quad.operation.effect(), self.memory.location(quad)) {
                (Effect::Pure, _) => true,
                (Effect::Guarded, _) => is_certain,
                (Effect::Faults, _) => self.is_first,
                (Effect::Reads, Some(location)) => {
                    (is_certain || self.is_harmless(quad)) && !self.written.may_touch(&location)
                }
                (Effect::Reads | Effect::Writes | Effect::Calls, _) => false,
            }
    }

    fn note_kept(&mut self, code: &mut Code, quad: &Quad, is_cold: bool) {
        let effect = quad.operation.effect();
        self.is_first &= matches!(effect, Effect::Pure | Effect::Guarded | Effect::Reads);
        self.is_guarded |= self.variants.may_guard(quad);
        if matches!(quad.operation, Operation::Load(_)) && !is_cold && self.is_harmless(quad) {
            self.out.push(code.new_quad(quad.operation.clone(), &quad.operands, quad.origin));
        }
    }
}
