//! The state of a running program, and every access that steps make to memory.
//!
//! Only the engine makes a `Registers`, over code that the encoder made. That gives the invariants used here:
//!
//! 1. `cell` points into the code. Every target is a cell of it, and a routine's last cell is a trap.
//! 2. `activation` is at most `Context::activation_limit`, and the stack of activations has room after that for any
//!    slot that a cell can name.
//! 3. The word before a live activation is its link. Only a call writes it: no cell names that slot.
//! 4. The store is mapped for `Context::extent` bytes and eight more. The extent never shrinks.
#![allow(unsafe_code)]

use super::dispatch::Handler;

/// One operation, encoded. Each step says what it keeps in the fields.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Cell {
    pub handler: Handler,
    pub result: u16,
    pub slots: [u16; 3],
    pub constant: i64,
    pub scale: i32,
    pub extra: i32,
}

impl Cell {
    /// A jump keeps the address of its target in `scale` and `extra`. A distance would add to the latency of every loop.
    pub fn aim_at(&mut self, target: *const Cell) {
        let address = target.addr() as u64;
        (self.scale, self.extra) = (address as i32, (address >> 32) as i32);
    }

    #[inline(always)]
    fn target(&self) -> usize {
        (u64::from(self.scale as u32) | (self.extra as u64) << 32) as usize
    }
}

/// The part of the state that steps seldom need.
pub struct Context {
    /// The number of bytes from the lowest valid address up to NP.
    pub extent: u64,
    pub stack_pointer: u64,
    pub stack_limit: u64,
    pub activation_limit: *mut u64,
    pub code: *const Cell,
    /// The first cell of each routine.
    pub entries: Vec<u32>,
    /// The integer accumulator at the latest stop.
    pub integer: i64,
    pub steps_left: u64,
    /// How often each meter has run, by the index of its cell.
    pub counts: Vec<u64>,
}

impl Context {
    /// Work on many bytes costs steps too, so that their limit bounds the time. The next meter finds them used up.
    #[inline(always)]
    pub fn charge_bytes(&mut self, count: u64) {
        const BYTES_PER_STEP: u64 = 64;
        if count >= BYTES_PER_STEP {
            self.steps_left = self.steps_left.saturating_sub(count / BYTES_PER_STEP);
        }
    }
}

/// The part of the state that stays in the host's registers.
#[derive(Clone, Copy)]
pub struct Registers {
    pub(super) cell: *const Cell,
    pub(super) activation: *mut u64,
    /// The lowest valid address of the store. Steps count offsets from here.
    pub(super) store: *mut u8,
    pub(super) context: *mut Context,
    /// The latest result of each kind, which is in its slot as well unless it is only passed to the next cell.
    pub(super) integer: i64,
    pub(super) real: f64,
    /// The latest running sum of reals. Nothing depends on its being up to date.
    pub(super) sum: f64,
    /// Whether a result skips its slot. It is a constant in each handler.
    pub(super) is_passing: bool,
}

/// What a call leaves before the new activation. It holds no address of the host, so programs cannot learn one.
#[derive(Clone, Copy)]
pub struct Link {
    /// The index of the calling cell.
    pub cell: usize,
    /// The distance in slots back to the caller's activation.
    pub stride: usize,
}

impl Link {
    pub fn word(self) -> u64 {
        ((self.stride as u64) << 32) | (self.cell * size_of::<Cell>()) as u64
    }

    #[inline(always)]
    pub fn from_word(word: u64) -> Link {
        Link { cell: word as u32 as usize / size_of::<Cell>(), stride: (word >> 32) as usize }
    }
}

impl Registers {
    #[inline(always)]
    pub fn cell(&self) -> &Cell {
        // SAFETY: invariant 1.
        unsafe { &*self.cell }
    }

    #[inline(always)]
    pub fn context(&mut self) -> &mut Context {
        // SAFETY: the engine lends its context for the whole run, and does not touch it meanwhile.
        unsafe { &mut *self.context }
    }

    #[inline(always)]
    pub fn slot(&self, slot: u16) -> u64 {
        // SAFETY: invariant 2.
        unsafe { *self.activation.add(slot.into()) }
    }

    #[inline(always)]
    pub fn set_slot(&mut self, slot: u16, bits: u64) {
        // SAFETY: invariant 2.
        unsafe { *self.activation.add(slot.into()) = bits }
    }

    /// The real in a slot that most likely equals `sum`. The host predicts the test, and so goes on without waiting
    /// the ten cycles or so that a real takes to pass through memory.
    #[inline(always)]
    pub fn likely_sum(&self, slot: u16) -> f64 {
        if self.slot(slot) == self.sum.to_bits() {
            return self.sum;
        }
        std::hint::cold_path();
        // SAFETY: invariant 2. It is volatile so that the compiler does not merge the two cases.
        unsafe { self.activation.add(slot.into()).cast::<f64>().read_volatile() }
    }

    #[inline(always)]
    pub fn skip(&mut self, cells: usize) {
        self.cell = self.cell.wrapping_add(cells);
    }

    #[inline(always)]
    pub fn jump(&mut self) {
        self.cell = self.cell.with_addr(self.cell().target());
    }

    /// The first cell of the routine that a value stands for.
    #[inline(always)]
    pub fn entry(&mut self, routine: u64) -> Option<*const Cell> {
        let context = self.context();
        let index = usize::try_from(routine.wrapping_sub(1)).ok()?;
        Some(context.code.wrapping_add(*context.entries.get(index)? as usize))
    }

    #[inline(always)]
    pub fn push_activation(&mut self, link: u64) -> Option<()> {
        let activation = self.activation.wrapping_add(Link::from_word(link).stride);
        if activation > self.context().activation_limit {
            return None;
        }
        // SAFETY: it lies between the caller's activation and the limit.
        unsafe { *activation.sub(1) = link };
        self.activation = activation;
        Some(())
    }

    /// Goes back to the calling cell.
    #[inline(always)]
    pub fn pop_activation(&mut self) {
        // SAFETY: invariant 3.
        let link = unsafe { *self.activation.sub(1) };
        self.activation = self.activation.wrapping_sub(Link::from_word(link).stride);
        self.cell = self.context().code.wrapping_byte_add(link as u32 as usize);
    }

    /// A place of up to eight bytes. The encoder vouches for an offset that `is_known`.
    #[inline(always)]
    fn place<Bytes>(&mut self, offset: u64, is_known: bool) -> Option<*mut Bytes> {
        const { assert!(size_of::<Bytes>() <= 8) };
        (is_known || offset < self.context().extent).then_some(self.store.wrapping_add(offset as usize).cast())
    }

    #[inline(always)]
    pub fn load<const SIZE: usize>(&mut self, offset: u64, is_known: bool) -> Option<[u8; SIZE]> {
        let place = self.place::<[u8; SIZE]>(offset, is_known)?;
        // SAFETY: invariant 4.
        Some(unsafe { *place })
    }

    #[inline(always)]
    pub fn save<const SIZE: usize>(&mut self, offset: u64, is_known: bool, bytes: [u8; SIZE]) -> Option<()> {
        let place = self.place::<[u8; SIZE]>(offset, is_known)?;
        // SAFETY: invariant 4.
        unsafe { *place = bytes };
        Some(())
    }

    #[inline(always)]
    pub fn bytes(&mut self) -> &mut [u8] {
        let extent = self.context().extent as usize;
        // SAFETY: invariant 4; nothing else refers to the store while this borrow lasts.
        unsafe { std::slice::from_raw_parts_mut(self.store, extent) }
    }
}
