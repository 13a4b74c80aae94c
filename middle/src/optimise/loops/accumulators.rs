//! Removes the checks and wraps of a count or sum that cannot overflow, because each trip adds little and a counted loop
//! has only so many trips. Intervals alone cannot show that.

use rustc_hash::FxHashMap;

use super::counted::{Counter, only_edge};
use crate::ir::{Binary, Checked, Operation, Unary};
use crate::optimise::Context;
use crate::optimise::analysis::definitions::Definitions;
use crate::optimise::analysis::interval::Interval;
use crate::optimise::analysis::loops::{Loop, Loops};
use crate::optimise::analysis::ranges::Ranges;
use crate::quads::{BlockId, Code, Operand, Routine};

const MOST_PARAMETERS: usize = 8;
const MOST_QUADS: usize = 200;

/// A quadruple that does nothing if the sum lies in `wanted`, at a point where it has gained `gain` on this trip.
struct Demand {
    block: BlockId,
    index: usize,
    gain: Interval,
    wanted: Interval,
}

pub fn run(routine: &mut Routine, _: &Context) -> bool {
    let code = &mut routine.code;
    let Some(loops) = Loops::with_preheaders(code) else { return false };
    let (definitions, mut ranges, mut idle) = (Definitions::new(code), None, Vec::new());
    for this in loops.all.iter().filter(|this| this.is_innermost && this.size(code) <= MOST_QUADS) {
        let parameters = &code.blocks[this.header].parameters;
        let counter = Counter::find(code, &loops, this, &definitions)
            .filter(|_| (2..=MOST_PARAMETERS).contains(&parameters.len()));
        let Some(counter) = counter else { continue };
        let ranges = ranges.get_or_insert_with(|| Ranges::new(code));
        let counted = ranges.at_definition(counter.name.into());
        let Some(earlier_trips) = counted.high.checked_sub(counted.low) else { continue };
        for (index, (_, start)) in code.bindings(only_edge(code, loops.preheader(this))).enumerate() {
            let Some((gain, demands)) = follow(code, &loops, this, ranges, index) else { continue };
            let gained = Interval::exact(Binary::Multiply, gain, Interval { low: 0, high: earlier_trips });
            let at_top = gained.and_then(|gained| Interval::exact(Binary::Add, ranges.at_definition(start), gained));
            let is_met = |it: &Demand| Some(Interval::exact(Binary::Add, at_top?, it.gain)?.is_within(it.wanted));
            if demands.iter().all(|demand| is_met(demand) == Some(true)) {
                idle.extend(demands.iter().map(|demand| (demand.block, demand.index)));
            }
        }
    }
    idle.sort_unstable();
    idle.dedup();
    for &(block, index) in idle.iter().rev() {
        let quads = &mut code.blocks[block].quads;
        match quads[index].operation {
            Operation::Checked(operation) => quads[index].operation = Operation::Binary(operation.unchecked()),
            Operation::Unary(_) => quads[index].operation = Operation::Copy,
            _ => _ = quads.remove(index),
        }
    }
    !idle.is_empty()
}

/// What one trip adds to that parameter of the header, if it is only ever added to and all the demands are met.
fn follow(
    code: &Code,
    loops: &Loops,
    this: &Loop,
    ranges: &Ranges,
    parameter: usize,
) -> Option<(Interval, Vec<Demand>)> {
    let name = Operand::from(code.blocks[this.header].parameters[parameter]);
    let (mut gains, mut demands) = (FxHashMap::from_iter([(name, Interval::from(0))]), Vec::new());
    let arriving = |gains: &FxHashMap<Operand, Interval>, block, index: usize| {
        let edges = code.edges_into(block, &loops.predecessors).filter(|&(source, _)| loops.contains(this, source));
        edges.map(|(_, edge)| gains.get(&edge.arguments[index]).copied()).reduce(|a, b| Some(a?.join(b?)))?
    };
    for &block in &this.blocks {
        for (index, &merged) in code.blocks[block].parameters.iter().enumerate().filter(|_| block != this.header) {
            gains.extend(arriving(&gains, block, index).map(|gain| (merged.into(), gain)));
        }
        for (index, (quad, note)) in code.blocks[block].quads.iter().zip(ranges.notes(code, block)).enumerate() {
            let Some(side) = quad.operands.iter().take(2).position(|operand| gains.contains_key(operand)) else {
                continue;
            };
            let (before, other) = (gains[&quad.operands[side]], note.operands[1 - side]);
            let (gain, wanted) = match (&quad.operation, side) {
                (Operation::Binary(Binary::Add) | Operation::Checked(Checked::Add), _) => {
                    (Interval::exact(Binary::Add, before, other)?, quad.operation.may_raise().then_some(Interval::FULL))
                }
                (&Operation::Unary(Unary::Wrap(width)), _) => (before, Some(width.into())),
                (Operation::CheckRange(_), 0)
                    if let Some((low, high)) = other.constant().zip(quad.operands[2].integer()) =>
                {
                    (before, Some(Interval { low, high }))
                }
                _ => continue,
            };
            gains.extend(quad.result.map(|result| (result.into(), gain)));
            demands.extend(wanted.map(|wanted| Demand { block, index, gain, wanted }));
        }
    }
    Some((arriving(&gains, this.header, parameter)?, demands))
}
