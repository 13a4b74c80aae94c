//! Turns steps into handlers, and runs handlers until a step stops.
//!
//! Where the build makes tail calls, each handler ends by jumping to the next, with the state as its arguments.
//! Elsewhere a loop calls them.

use super::registers::{Cell, Registers};

/// Where control is after a step.
pub enum Flow {
    /// Still at the step's cell, and bound for the next.
    Onward,
    /// At the cell to run next.
    Moved,
    /// Still at the step's cell, which this handler is to finish.
    Handed(Handler),
}

pub trait Step: 'static {
    /// `None` hands the cell to the machine, with nothing changed: it has faulted, or it asks for a service.
    fn run(registers: &mut Registers) -> Option<Flow>;
}

#[repr(C)]
pub struct Stop {
    pub cell: *const Cell,
    pub activation: *mut u64,
}

impl Registers {
    #[inline(always)]
    fn stop(mut self) -> Stop {
        std::hint::cold_path();
        self.context().integer = self.integer;
        Stop { cell: self.cell, activation: self.activation }
    }
}

#[cfg(tail_calls)]
macro_rules! threaded_dispatch {
    ($convention:literal) => {
        use super::registers::Context;

        pub type Handler = extern $convention fn(*const Cell, *mut u64, *mut u8, i64, *mut Context, f64, f64) -> Stop;

        pub extern $convention fn handler<S: Step>(
            cell: *const Cell,
            activation: *mut u64,
            store: *mut u8,
            integer: i64,
            context: *mut Context,
            real: f64,
            sum: f64,
        ) -> Stop {
            let mut registers = Registers { cell, activation, store, context, integer, real, sum, is_passing: false };
            match S::run(&mut registers) {
                Some(Flow::Onward) => {
                    registers.skip(1);
                    dispatch(registers)
                }
                Some(Flow::Moved) => dispatch(registers),
                Some(Flow::Handed(next)) => enter(next, registers),
                None => registers.stop(),
            }
        }
    };
}

// Windows' own convention has too few argument registers.
#[cfg(all(tail_calls, target_arch = "x86_64"))]
threaded_dispatch!("sysv64");
#[cfg(all(tail_calls, not(target_arch = "x86_64")))]
threaded_dispatch!("C");

#[cfg(tail_calls)]
#[inline(always)]
pub fn dispatch(registers: Registers) -> Stop {
    enter(registers.cell().handler, registers)
}

#[cfg(tail_calls)]
#[inline(always)]
fn enter(handler: Handler, registers: Registers) -> Stop {
    let Registers { cell, activation, store, context, integer, real, sum, .. } = registers;
    handler(cell, activation, store, integer, context, real, sum)
}

#[cfg(not(tail_calls))]
pub type Handler = fn(&mut Registers) -> Option<Flow>;

#[cfg(not(tail_calls))]
pub fn handler<S: Step>(registers: &mut Registers) -> Option<Flow> {
    S::run(registers)
}

#[cfg(not(tail_calls))]
pub fn dispatch(mut registers: Registers) -> Stop {
    let mut next = registers.cell().handler;
    while let Some(flow) = next(&mut registers) {
        if let Flow::Onward = flow {
            registers.skip(1);
        }
        next = if let Flow::Handed(next) = flow { next } else { registers.cell().handler };
    }
    registers.stop()
}
