//! Turns a routine's call of itself into a jump, if it then only returns the result, or a sum or product with it.
//!
//! Only a routine that cannot fail qualifies, so no backtrace misses the frames. Jumps that might go on for ever are
//! counted, so that endless recursion still ends as a stack overflow.

use crate::ir::{Binary, Callee, Comparison, Effect, Fault, Operation, RoutineId, Type, Unary, Width};
use crate::optimise::analysis::definitions::{Definition, Definitions};
use crate::optimise::analysis::ranges::Ranges;
use crate::optimise::analysis::summary::Summary;
use crate::optimise::{Options, ssa};
use crate::quads::{BlockId, Code, Edge, Operand, Program, Quad, Routine, Terminator};

/// More frames than any stack holds.
const MOST_DEPTH: i64 = 1 << 26;
const MOST_JUMPS: usize = 4;

/// A call, and what happens to its result on the way to a return.
struct Site {
    block: BlockId,
    index: usize,
    step: Option<(Binary, Operand)>,
    wrap: Option<Width>,
    /// The quadruples after the call that do not depend on it.
    kept: Vec<Quad>,
}

fn is_call_of(id: RoutineId, quad: &Quad) -> bool {
    quad.operation == Operation::Call(Callee::Routine(id))
}

pub fn run(program: &mut Program, _: &Options) {
    let mut summary = None;
    for id in program.routines.keys() {
        let routine = &program.routines[id];
        let code = &routine.code;
        let sites: Vec<_> = code.order.iter().filter_map(|&block| find_site(code, id, block)).collect();
        if !sites.is_empty()
            && routine.slots.is_empty()
            && !matches!(code.blocks[code.entry()].terminator, Terminator::Try { .. })
            && !summary.get_or_insert_with(|| Summary::new(program)).call(&Callee::Routine(id)).may_stop
            && let Some((operation, wrap)) = accumulation(code, &sites)
        {
            make_loop(&mut program.routines[id], sites, operation, wrap);
        }
    }
}

fn find_site(code: &Code, id: RoutineId, block: BlockId) -> Option<Site> {
    let index = code.blocks[block].quads.iter().rposition(|quad| is_call_of(id, quad))?;
    let mut site = Site { block, index, step: None, wrap: None, kept: Vec::new() };
    let (mut current, mut rest) = (&code.blocks[block], &code.blocks[block].quads[index + 1..]);
    // The result, and what has been made of it since.
    let mut values: Vec<Operand> = current.quads[index].result.into_iter().map(Operand::from).collect();
    for jumps in 0..MOST_JUMPS {
        for quad in rest {
            let dependent: Vec<_> = quad.operands.iter().filter(|operand| values.contains(operand)).collect();
            let other = quad.operands.iter().find(|operand| !values.contains(operand));
            match (&quad.operation, other) {
                (operation, _) if dependent.is_empty() && jumps == 0 && operation.effect() == Effect::Pure => {
                    site.kept.push(quad.clone());
                    continue;
                }
                _ if dependent != [values.last()?] => return None,
                (Operation::Unary(Unary::Assume(_)), _) => {}
                (&Operation::Unary(Unary::Wrap(width)), _) if site.wrap.is_none() => site.wrap = Some(width),
                (&Operation::Binary(operation @ (Binary::Add | Binary::Multiply)), Some(&other))
                    if jumps == 0 && site.step.is_none() && site.wrap.is_none() =>
                {
                    site.step = Some((operation, other))
                }
                _ => return None,
            }
            values.push(quad.result?.into());
        }
        match &current.terminator {
            Terminator::Return(value) => return (value.as_ref() == values.last()).then_some(site),
            Terminator::Jump(edge) => {
                let passed = code.bindings(edge).find(|(_, argument)| Some(argument) == values.last());
                values.extend(passed.map(|(parameter, _)| Operand::from(parameter)));
                current = &code.blocks[edge.block];
                rest = &current.quads;
            }
            _ => return None,
        }
    }
    None
}

/// The operation and the wrap that all sites share. Whatever the routine returns must fit that wrap already.
fn accumulation(code: &Code, sites: &[Site]) -> Option<(Option<Binary>, Option<Width>)> {
    let operation = sites.iter().find_map(|site| Some(site.step?.0));
    let wrap = sites.iter().find_map(|site| site.wrap);
    let agree = sites.iter().all(|site| match site.step {
        Some((own, _)) => site.wrap == wrap && Some(own) == operation,
        None => site.wrap.is_none_or(|own| Some(own) == wrap),
    });
    let fits = |width: Width| Ranges::new(code).returned.is_some_and(|all| all.is_within(width.into()));
    (agree && wrap.is_none_or(fits)).then_some((operation, wrap))
}

/// Whether every site moves the same narrow parameter the same way, without wrapping it.
fn must_end(code: &Code, sites: &[Site]) -> bool {
    let definitions = Definitions::new(code);
    code.blocks[code.entry()].parameters.iter().enumerate().any(|(index, &parameter)| {
        let direction = |site: &Site| {
            let argument = code.blocks[site.block].quads[site.index].operands[index];
            let (from, step) = definitions.with_constant(Binary::Add, argument)?;
            matches!(definitions.of(from), Definition::Unary(Unary::Assume(_), it) if it == parameter.into())
                .then_some(step > 0)
        };
        [true, false].into_iter().any(|is_up| sites.iter().all(|site| direction(site) == Some(is_up)))
    })
}

fn make_loop(routine: &mut Routine, sites: Vec<Site>, operation: Option<Binary>, wrap: Option<Width>) {
    let (top, code, origin) = (routine.code.entry(), &mut routine.code, routine.position.into());
    let is_counted = !must_end(code, &sites);
    let [depth, total] = [(); 2].map(|()| Operand::from(code.add_parameter(top, Type::I64)));
    for Site { block, index, step, mut kept, .. } in sites {
        let call = code.blocks[block].quads.drain(index..).next().expect("a site is a call");
        let deeper = code.emit(&mut kept, Operation::Binary(Binary::Add), &[depth, 1.into()], call.origin);
        let check = Operation::Check(Comparison::Less, Fault::StackOverflow);
        kept.extend(is_counted.then(|| Quad::new(check, &[deeper, MOST_DEPTH.into()], None, call.origin)));
        let total =
            step.map_or(total, |(how, by)| code.emit(&mut kept, Operation::Binary(how), &[total, by], call.origin));
        code.blocks[block].quads.append(&mut kept);
        let arguments = call.operands.iter().copied().chain([deeper, total]).collect();
        code.blocks[block].terminator = Terminator::Jump(Edge { block: top, arguments });
    }
    for block in code.order.clone() {
        if let (Terminator::Return(Some(value)), Some(operation)) = (&code.blocks[block].terminator, operation) {
            let (mut quads, operands) = (Vec::new(), [total, *value]);
            let all = code.emit(&mut quads, Operation::Binary(operation), &operands, origin);
            let all = code.emit(&mut quads, Operation::Unary(Unary::Wrap(wrap.unwrap_or(Width::I64))), &[all], origin);
            code.blocks[block].quads.append(&mut quads);
            code.blocks[block].terminator = Terminator::Return(Some(all));
        }
    }
    // The new entry is a copy of the old one, so that the routine still starts with the test for its base case.
    let mut entry = code.blocks[top].clone();
    for first in [i64::from(operation == Some(Binary::Multiply)), 0] {
        entry.quads.insert(0, Quad::new(Operation::Copy, &[first.into()], entry.parameters.pop(), origin));
    }
    code.order[0] = code.blocks.push(entry);
    ssa::restore(code);
    code.is_untidy = true;
}
