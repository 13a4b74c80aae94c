//! Moves what is the same on every trip out of a loop: arithmetic, loads of memory that the loop leaves alone, and the
//! checks that it starts with. What the loop does write is loaded before it as well, which lets the removal
//! of loads carry it round in a temporary.

use super::invariants::{Memory, Slots, Touched, Variants, always_runs, is_in_variable};
use crate::ir::Effect;
use crate::optimise::Context;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::scalar::simplify;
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
    // Tidying would remove the new loads, but equal addresses have to be one temporary.
    code.is_untidy = true;
    simplify::run(routine, context)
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
                let is_safe = !is_cold && self.is_safe_early(&quad, certain.contains(&id));
                match self.memory.location(&quad).filter(|location| is_safe && self.written.may_touch(location)) {
                    Some(_) => self.out.push(code.new_quad(quad.operation.clone(), &quad.operands, quad.origin)),
                    None if is_safe => {
                        self.variants.remove(&quad);
                        return self.out.push(quad);
                    }
                    None => {}
                }
                self.is_first &= matches!(quad.operation.effect(), Effect::Pure | Effect::Guarded | Effect::Reads);
                self.is_guarded |= self.variants.may_guard(&quad);
                kept.push(quad);
            });
            self.is_first = false;
        }
        code.blocks[preheader].quads.append(&mut self.out);
    }

    /// Whether it may run once before the loop.
    fn is_safe_early(&self, quad: &Quad, always_runs: bool) -> bool {
        let is_certain = always_runs && !self.is_guarded;
        self.variants.are_invariant(&quad.operands)
            && match (quad.operation.effect(), quad.operation.access()) {
                (Effect::Pure, _) => true,
                (Effect::Guarded, _) => is_certain,
                (Effect::Faults, _) => self.is_first,
                (Effect::Reads, Some(access)) => {
                    is_certain || is_in_variable(self.slots, self.context, quad.operands[0], access)
                }
                (Effect::Reads | Effect::Writes | Effect::Calls, _) => false,
            }
    }
}
