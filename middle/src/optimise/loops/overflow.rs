//! Moves the range check or wrap of a `while` loop's next value onto the way out. A value that passes `i <= n` has not
//! overflowed, so only one that fails needs a second look. What is left may be a counted loop.

use super::counted::{LoopTest, only_edge};
use super::{add_exit_block, busy_loops};
use crate::ir::{Effect, Operation, Unary};
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::analysis::ranges::Ranges;
use crate::optimise::{Context, ssa};
use crate::quads::{BlockId, Code, Quad, Routine, Terminator};

const MOST_QUADS: usize = 120;

/// The index of the last quadruple of the latch that checks or wraps what is tested, and the range that it asks for.
fn candidate(code: &Code, test: &LoopTest) -> Option<(usize, Interval)> {
    for (index, quad) in code.blocks[test.latch].quads.iter().enumerate().rev() {
        match (&quad.operation, quad.operands.as_slice()) {
            (Operation::CheckRange(_), &[value, low, high]) if value == test.tested => {
                return Some((index, Interval { low: low.integer()?, high: high.integer()? }));
            }
            (&Operation::Unary(Unary::Wrap(width)), _) if quad.result == test.tested.temporary() => {
                return Some((index, width.into()));
            }
            (operation, operands) if operation.effect() == Effect::Pure && !operands.contains(&test.tested) => {}
            _ => return None,
        }
    }
    None
}

pub fn run(routine: &mut Routine, context: &Context) -> bool {
    let code = &mut routine.code;
    let Some(loops) = Loops::with_preheaders(code) else { return false };
    let (mut ranges, mut jobs) = (None, Vec::new());
    for this in busy_loops(code, &loops, context, MOST_QUADS) {
        let Some(test) = LoopTest::find(code, &loops, this) else { continue };
        let Some((index, wanted)) = candidate(code, &test) else { continue };
        let ranges = ranges.get_or_insert_with(|| Ranges::new(code));
        let value = ranges.notes(code, test.latch)[index].operands[0];
        if value.given(test.comparison, ranges.at_definition(test.limit)).is_within(wanted)
            && Interval::compare(test.comparison, value, ranges.at_definition(test.limit)).is_none()
        {
            jobs.push((this, test, index));
        }
    }
    for (this, test, index) in &jobs {
        let quad = code.blocks[test.latch].quads.remove(*index);
        let exit = add_exit_block(code, test.latch, this.header);
        code.blocks[exit].handler = code.blocks[test.latch].handler;
        match quad.result {
            Some(_) => wrap_on_exit(code, loops.preheader(this), this, test, exit, quad),
            None => code.blocks[exit].quads.push(quad),
        }
    }
    if !jobs.is_empty() {
        ssa::restore(code);
    }
    !jobs.is_empty()
}

/// A value that does wrap may pass the test after all, and then starts the loop again.
fn wrap_on_exit(code: &mut Code, preheader: BlockId, this: &Loop, test: &LoopTest, exit: BlockId, wrap: Quad) {
    code.blocks[test.latch].quads.push(Quad { operation: Operation::Copy, ..wrap.clone() });
    let start = code.split_edge(preheader, this.header);
    let back = code.blocks[test.latch].terminator.edges().find(|edge| edge.block == this.header).cloned();
    let again = code.new_block_before(back.expect("a latch leads to its header"));
    code.blocks[again].terminator.redirect(this.header, start);
    code.blocks[again].is_cold = true;
    let (comparison, operands) = (test.comparison, [test.tested, test.limit]);
    let otherwise = only_edge(code, exit).clone();
    code.blocks[exit].quads.push(wrap);
    code.blocks[exit].terminator = Terminator::Branch { comparison, operands, then: again.into(), otherwise };
}
