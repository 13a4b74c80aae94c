//! Faults and raises. A cell that fails changes nothing, so its operands still tell what went wrong.

use super::{End, Machine, Site};
use crate::engine::LOWEST_ADDRESS;
use crate::pcode::{Fault, Opcode, Source};
use crate::translate::{Action, Callee, Linear};

/// The exit status of a program that has used up its steps: the same as from the `timeout` command.
const OUT_OF_STEPS: i32 = 124;
/// fpc's error numbers, for the errors that no hook reports.
const ACCESS_VIOLATION: i32 = 216;
const UNCAUGHT: i32 = 217;

impl Machine<'_> {
    pub(super) fn fail(&mut self, site: Site) -> Result<(), End> {
        let value = |value: Linear| self.value(site, value);
        let (fault, values) = match self.operation(site).action {
            Action::Load(_, address) | Action::Store(_, address, _) => {
                (Fault::BadAddress as i64, [value(address), 0, 0])
            }
            Action::Block(opcode, operands, _) => {
                (Fault::BadAddress as i64, [self.bad_address(opcode, operands.map(value)), 0, 0])
            }
            Action::Binary(opcode, a, b) => (arithmetic_fault(opcode) as i64, [value(a.into()), value(b.into()), 0]),
            Action::Require(test, fault) => (fault, [value(test.a.into()), value(test.b.into()), 0]),
            Action::CheckRange(a, [low, high], fault) => (fault, [a.into(), low.into(), high.into()].map(value)),
            Action::Call(Callee::Value(routine)) | Action::TailCall(Callee::Value(routine), _)
                if !(1..=self.bodies.len() as i64).contains(&value(routine.into())) =>
            {
                (Fault::BadAddress as i64, [value(routine.into()), 0, 0])
            }
            Action::Call(_) | Action::Enter(_) => return self.overflow(site),
            Action::Meter(_) => {
                let limit = self.limits.max_steps.unwrap_or(u64::MAX);
                return Err(End::failure(OUT_OF_STEPS, format!("the program has used up its {limit} steps")));
            }
            _ => return Err(End::failure(ACCESS_VIOLATION, "control has reached a trap")),
        };
        self.fault(site, fault, values)
    }

    /// The first invalid address among a block operation's, or else NP, which one of its runs has passed.
    fn bad_address(&self, opcode: Opcode, operands: [i64; 3]) -> i64 {
        let top = self.engine.new_pointer();
        let named = opcode.description().pops.iter().zip(operands);
        let mut addresses = named.filter(|(name, _)| !matches!(**name, "byte" | "count")).map(|(_, address)| address);
        addresses.find(|&address| !(LOWEST_ADDRESS..top).contains(&(address as u64))).unwrap_or(top as i64)
    }

    fn overflow(&mut self, site: Site) -> Result<(), End> {
        let fault = Fault::StackOverflow as i64;
        if self.engine.open_reserve() { self.fault(site, fault, [0; 3]) } else { Err(unreported(fault, [0; 3])) }
    }

    pub(super) fn fault(&mut self, site: Site, fault: i64, values @ [a, b, c]: [i64; 3]) -> Result<(), End> {
        let hook = self.module.hooks.fault.ok_or_else(|| unreported(fault, values))?;
        self.call_hook(site, hook, &[fault, a, b, c])
    }

    fn call_hook(&mut self, site: Site, hook: u32, arguments: &[i64]) -> Result<(), End> {
        let has_room = self.engine.call(hook as usize, self.bodies[site.routine].stride(), arguments);
        if has_room { Ok(()) } else { self.overflow(site) }
    }

    pub(super) fn raise(&mut self, site: Site) -> Result<(), End> {
        let mut active = self.engine.active().filter_map(|activation| self.site(activation));
        let found = active.find_map(|site| Some((site, self.operation(site).handler?)));
        drop(active);
        let Some((catcher, label)) = found else {
            let hook = self.module.hooks.unwind.ok_or_else(|| End::failure(UNCAUGHT, "no handler takes the raise"))?;
            return self.call_hook(site, hook, &[]);
        };
        let body = &self.bodies[catcher.routine];
        let mark = self.slot(catcher, body.mark.expect("a routine with a handler keeps its MP")) as u64;
        let top = mark.saturating_add(self.routine(catcher).frame_size.next_multiple_of(16));
        let cell = catcher.activation.cell - catcher.index + body.labels[label as usize] as usize;
        self.engine.unwind(catcher.activation, cell, top);
        Ok(())
    }

    /// The user's routines at a cell, each with its line: the innermost first, then those that it was inlined into.
    pub(super) fn frames_at(&self, cell: usize) -> impl Iterator<Item = (&Source, u32)> {
        self.engine.locate(cell).into_iter().flat_map(|(routine, index)| {
            let sources = &self.module.routines[routine].sources;
            // A routine takes its frame before its first line.
            let first = self.bodies[routine].operations[index..].iter().take(2).find_map(|operation| operation.line);
            let lines = std::iter::successors(first, |line| sources[line.source as usize].call);
            lines.map(|line| (&sources[line.source as usize], line.number)).filter(|(source, _)| !source.is_library)
        })
    }

    /// Where the user's code has got to.
    pub(super) fn place(&self) -> Option<String> {
        let (source, line) = self.engine.active().find_map(|activation| self.frames_at(activation.cell).next())?;
        Some(format!("{}:{line}", source.file))
    }
}

fn arithmetic_fault(opcode: Opcode) -> Fault {
    match opcode {
        Opcode::AddChecked | Opcode::AddCheckedUnsigned => Fault::AddOverflow,
        Opcode::SubtractChecked | Opcode::SubtractCheckedUnsigned => Fault::SubtractOverflow,
        Opcode::MultiplyChecked | Opcode::MultiplyCheckedUnsigned => Fault::MultiplyOverflow,
        _ => Fault::DivisionByZero,
    }
}

/// The end of a program that has no fault hook, or no room to call it.
fn unreported(number: i64, [a, b, c]: [i64; 3]) -> End {
    match Fault::ALL.into_iter().find(|&fault| fault as i64 == number) {
        Some(Fault::AddOverflow) => End::failure(215, format!("{a} + {b} overflows")),
        Some(Fault::SubtractOverflow) => End::failure(215, format!("{a} - {b} overflows")),
        Some(Fault::MultiplyOverflow) => End::failure(215, format!("{a} * {b} overflows")),
        Some(Fault::DivisionByZero) => End::failure(200, "division by zero"),
        Some(Fault::BadAddress) => End::failure(ACCESS_VIOLATION, format!("{a} is not a valid address")),
        Some(Fault::StackOverflow) => End::failure(202, "the stack is full"),
        None => End::failure(201, format!("fault {number}, with the values {a}, {b} and {c}")),
    }
}
