//! The engine: encodes the register form as cells and runs them, behind a safe interface.
//!
//! Each cell holds the address of its handler. A handler is a step (`steps`, `blocks`) compiled for one operator
//! (`operators`) and one choice of operands (`operands`). All access to memory goes through `registers`.

mod blocks;
mod dispatch;
mod encode;
mod fusion;
mod operands;
mod operators;
mod registers;
mod sequences;
mod steps;

use std::io;

use memmap2::{MmapMut, MmapOptions};

use crate::pcode::MAX_DEPTH;
use crate::translate::Body;
use encode::Encoder;
use registers::{Cell, Context, Link, Registers};

/// Lower addresses are invalid, so that a field of a nil record is too.
pub const LOWEST_ADDRESS: u64 = 0x1_0000;
/// The cells before this one belong to no routine. The first routine is called from cell 0, and returns to cell 1.
pub const FIRST_CELL: usize = 2;
/// The most local slots that an activation may have: cells name those and the outgoing ones in 16 bits.
pub const MAX_LOCALS: usize = u16::MAX as usize - MAX_DEPTH - 1;
/// The most operations in a program: a link gives the offset of a cell in 32 bits.
pub const MAX_OPERATIONS: usize = i32::MAX as usize / size_of::<Cell>();
/// How far both stacks may grow past their limits while a stack overflow is reported.
pub const STACK_RESERVE: u64 = 1 << 20;
/// Room for two activations of any size, in bytes.
const ACTIVATION_MARGIN: u64 = 2 * 8 * (u16::MAX as u64 + 2);

/// The parts of the store, as addresses. The stack's reserve lies between it and the heap.
#[derive(Clone, Copy)]
pub struct Layout {
    pub stack_start: u64,
    /// Activations have as much room again, outside the store.
    pub stack_size: u64,
    pub heap_start: u64,
    pub end: u64,
}

/// A routine in progress: the index of the cell that it is at, and that of its first slot.
#[derive(Clone, Copy)]
pub struct Activation {
    pub cell: usize,
    base: usize,
}

pub struct Engine {
    cells: Vec<Cell>,
    /// Whether each cell takes an operand that the one before it has kept out of its slot.
    receivers: Vec<bool>,
    context: Context,
    layout: Layout,
    store: MmapMut,
    activations: MmapMut,
    current: Activation,
    is_using_reserve: bool,
}

impl Cell {
    fn service() -> Cell {
        let handler = dispatch::handler::<steps::Service>;
        Cell { handler, result: 0, slots: [0; 3], constant: 0, scale: 0, extra: 0 }
    }
}

fn zeroed_memory(size: u64) -> io::Result<MmapMut> {
    MmapOptions::new().len(usize::try_from(size).map_err(io::Error::other)?).no_reserve_swap().map_anon()
}

impl Engine {
    /// It is ready to run the routine `start`.
    pub fn new(bodies: &[Body], start: usize, layout: Layout, max_steps: u64) -> io::Result<Engine> {
        let mut count = FIRST_CELL;
        let mut entries = Vec::with_capacity(bodies.len());
        for body in bodies {
            entries.push(count as u32);
            count += body.operations.len();
            assert!(body.locals as usize <= MAX_LOCALS && count <= MAX_OPERATIONS, "the loader checks the limits");
        }
        let extent = layout.heap_start - LOWEST_ADDRESS;
        // Cells hold the addresses of others, so they must never move.
        let mut cells = Vec::with_capacity(count);
        cells.extend([Cell::service(); FIRST_CELL]);
        let mut receivers = vec![false; FIRST_CELL + 1];
        for body in bodies {
            let entry = cells.len();
            let forms = Encoder::new(body, &cells, &entries, extent).encode(&mut cells);
            receivers.extend(forms.iter().map(|form| form.passes));
            fusion::fuse(&mut cells[entry..], &forms, |index| body.ends_run(index));
        }
        let context = Context {
            extent,
            stack_pointer: layout.stack_start,
            stack_limit: 0,
            activation_limit: std::ptr::null_mut(),
            code: std::ptr::null(),
            entries,
            integer: 0,
            steps_left: max_steps,
            counts: vec![0; count],
        };
        let store = zeroed_memory(layout.end.max(layout.heap_start) + 8)?;
        let activations = zeroed_memory(layout.stack_size + STACK_RESERVE + ACTIVATION_MARGIN)?;
        let current = Activation { cell: 0, base: 0 };
        let mut engine =
            Engine { cells, receivers, context, layout, store, activations, current, is_using_reserve: false };
        engine.push(start, 2, &[]);
        Ok(engine)
    }

    /// Runs up to a cell that needs the machine, and leaves its integer operands in their slots.
    pub fn run(&mut self) -> Activation {
        let (code, slots) = (self.cells.as_ptr(), self.activations.as_mut_ptr().cast::<u64>());
        self.context.code = code;
        self.context.activation_limit = slots.wrapping_add(self.last_base());
        self.context.stack_limit = self.layout.stack_start + self.stack_room();
        let stop = dispatch::dispatch(Registers {
            cell: code.wrapping_add(self.current.cell),
            activation: slots.wrapping_add(self.current.base),
            store: self.store[LOWEST_ADDRESS as usize..].as_mut_ptr(),
            context: &mut self.context,
            integer: 0,
            real: 0.0,
            sum: 0.0,
            is_passing: false,
        });
        let cell = (stop.cell.addr() - code.addr()) / size_of::<Cell>();
        self.current = Activation { cell, base: (stop.activation.addr() - slots.addr()) / 8 };
        if self.receivers[cell] {
            self.set_word(self.current.base + usize::from(self.cells[cell - 1].result), self.context.integer as u64);
        }
        self.current
    }

    /// Goes past a cell that the machine has served, and gives it its result.
    pub fn resume(&mut self, result: i64) {
        let Activation { cell, base } = self.current;
        assert!(cell + 1 < self.cells.len(), "the last cell is a trap");
        self.set_word(base + usize::from(self.cells[cell].result), result as u64);
        self.current.cell += 1;
    }

    /// Calls a routine from the current cell, if there is room. `stride` is that of the current routine.
    pub fn call(&mut self, routine: usize, stride: usize, arguments: &[i64]) -> bool {
        let has_room = self.current.base + stride <= self.last_base();
        if has_room {
            self.push(routine, stride, arguments);
        }
        has_room
    }

    fn push(&mut self, routine: usize, stride: usize, arguments: &[i64]) {
        let base = self.current.base + stride;
        self.set_word(base - 1, Link { cell: self.current.cell, stride }.word());
        arguments.iter().zip(base..).for_each(|(&argument, index)| self.set_word(index, argument as u64));
        self.current = Activation { cell: self.context.entries[routine] as usize, base };
    }

    /// Drops the activations above one of `active`, which goes on at another cell of its routine.
    pub fn unwind(&mut self, activation: Activation, cell: usize, stack_pointer: u64) {
        assert_eq!(self.routine_at(activation.cell), self.routine_at(cell), "a handler lies in its own routine");
        self.current = Activation { cell, ..activation };
        self.context.stack_pointer = stack_pointer;
        let Layout { stack_start, stack_size, .. } = self.layout;
        self.is_using_reserve &= activation.base as u64 * 8 > stack_size || stack_pointer > stack_start + stack_size;
    }

    /// Lets the stacks grow a little more, unless they already may.
    pub fn open_reserve(&mut self) -> bool {
        !std::mem::replace(&mut self.is_using_reserve, true)
    }

    fn stack_room(&self) -> u64 {
        self.layout.stack_size + if self.is_using_reserve { STACK_RESERVE } else { 0 }
    }

    fn last_base(&self) -> usize {
        self.stack_room() as usize / 8
    }

    /// The routines in progress, innermost first.
    pub fn active(&self) -> impl Iterator<Item = Activation> {
        std::iter::successors(Some(self.current), |activation| {
            let link = Link::from_word(self.word(activation.base - 1));
            (link.cell != 0).then(|| Activation { cell: link.cell, base: activation.base - link.stride })
        })
    }

    /// The routine that a cell belongs to, and the index of its operation there.
    pub fn locate(&self, cell: usize) -> Option<(usize, usize)> {
        let routine = self.routine_at(cell)?;
        Some((routine, cell - self.context.entries[routine] as usize))
    }

    fn routine_at(&self, cell: usize) -> Option<usize> {
        let later = self.context.entries.partition_point(|&entry| entry as usize <= cell);
        later.checked_sub(1).filter(|_| cell < self.cells.len())
    }

    pub fn slot(&self, activation: Activation, position: usize) -> i64 {
        self.word(activation.base + position) as i64
    }

    fn word(&self, index: usize) -> u64 {
        u64::from_ne_bytes(self.activations.as_chunks().0[index])
    }

    fn set_word(&mut self, index: usize, word: u64) {
        self.activations.as_chunks_mut().0[index] = word.to_ne_bytes();
    }

    /// The name of the step for each operation of a routine.
    pub fn step_names(&self, body: &Body) -> Vec<&'static str> {
        let forms = Encoder::new(body, &[], &self.context.entries, self.context.extent).encode(&mut Vec::new());
        forms.into_iter().map(|form| form.name).collect()
    }

    /// How often the meter in each cell has run.
    pub fn counts(&self) -> &[u64] {
        &self.context.counts
    }

    pub fn charge_bytes(&mut self, count: u64) {
        self.context.charge_bytes(count);
    }

    pub fn stack_pointer(&self) -> u64 {
        self.context.stack_pointer
    }

    /// NP: the end of the valid addresses.
    pub fn new_pointer(&self) -> u64 {
        LOWEST_ADDRESS + self.context.extent
    }

    /// Raises NP if there is room, and gives the old one.
    pub fn grow(&mut self, size: u64) -> Option<u64> {
        let start = self.new_pointer();
        self.context.extent = start.checked_add(size).filter(|&end| end <= self.layout.end)? - LOWEST_ADDRESS;
        Some(start)
    }

    /// The store from an address up to NP. An invalid address has nothing after it.
    pub fn bytes_from(&mut self, address: u64) -> &mut [u8] {
        let end = self.new_pointer();
        let start = if (LOWEST_ADDRESS..end).contains(&address) { address } else { end };
        &mut self.store[start as usize..end as usize]
    }
}
