//! Loading: lays out the store, translates the routines and gives the globals their first values.

use super::watch::Tracer;
use super::{Heap, Limits, Machine, Options, System};
use crate::engine::{Engine, FIRST_CELL, LOWEST_ADDRESS, Layout, MAX_LOCALS, MAX_OPERATIONS, STACK_RESERVE};
use crate::pcode::{Error, Module};
use crate::translate::{Body, Probes, address_value, translate};

/// Each of the two stacks gets an eighth of the memory, up to this.
const MAX_STACK_SIZE: u64 = 256 << 20;
/// A larger limit is taken as this one.
const MAX_MEMORY: u64 = 1 << 40;

impl<'a> Machine<'a> {
    pub(super) fn load(module: &'a Module, options: Options<'a>) -> Result<Machine<'a>, Error> {
        module.verify()?;
        let Options { arguments, streams, limits, trace, profile } = options;
        let (addresses, layout) = lay_out(module, limits)?;
        let probes = Probes {
            meters: profile || limits.max_steps.is_some(),
            traces_user: trace.is_some(),
            traces_library: trace.as_ref().is_some_and(|trace| trace.includes_library),
        };
        let bodies = translate_all(module, &addresses, probes)?;
        let mut engine =
            Engine::new(&bodies, module.hooks.start as usize, layout, limits.max_steps.unwrap_or(u64::MAX)).map_err(
                |error| Error::new(format!("cannot reserve the P-machine's memory: {error}; lower its limit")),
            )?;
        for (global, &address) in module.globals.iter().zip(&addresses) {
            let contents = engine.bytes_from(address);
            contents[..global.bytes.len()].copy_from_slice(&global.bytes);
            for relocation in &global.relocations {
                let value = address_value(&addresses, relocation.value);
                contents[relocation.offset as usize..][..8].copy_from_slice(&value.to_le_bytes());
            }
        }
        let system = System::new(streams, arguments, limits.may_use_files);
        let tracer = trace.map(|trace| Tracer::new(module, trace));
        Ok(Machine { module, bodies, engine, heap: Heap::default(), system, limits, tracer })
    }
}

/// The address of each global, and the parts of the store after them.
fn lay_out(module: &Module, limits: Limits) -> Result<(Vec<u64>, Layout), Error> {
    let mut stack_start = LOWEST_ADDRESS;
    let mut addresses = Vec::with_capacity(module.globals.len());
    for global in &module.globals {
        addresses.push(stack_start);
        stack_start += global.size.max(1).next_multiple_of(16);
    }
    let (memory, globals) = (limits.max_memory.min(MAX_MEMORY), stack_start - LOWEST_ADDRESS);
    let Some(rest) = memory.checked_sub(globals) else {
        return Err(Error::new(format!("the program's variables take {globals} bytes, over the limit of {memory}")));
    };
    let stack_size = (rest / 8).min(MAX_STACK_SIZE).next_multiple_of(16);
    let heap_start = (stack_start + stack_size + STACK_RESERVE).next_multiple_of(Heap::GRAIN);
    Ok((
        addresses,
        Layout { stack_start, stack_size, heap_start, end: heap_start + rest.saturating_sub(2 * stack_size) },
    ))
}

fn translate_all(module: &Module, addresses: &[u64], probes: Probes) -> Result<Vec<Body>, Error> {
    let mut operations = FIRST_CELL;
    let bodies = module.routines.iter().map(|routine| {
        let body = translate(module, addresses, routine, probes);
        operations += body.operations.len();
        if body.locals as usize > MAX_LOCALS || operations > MAX_OPERATIONS {
            return Err(Error::new(format!("{} is too large for the P-machine", routine.name)));
        }
        Ok(body)
    });
    bodies.collect()
}
