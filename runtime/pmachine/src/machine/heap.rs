//! The heap: whole pages between the stack and NP, which the library divides further.

use std::collections::BTreeMap;

use crate::engine::Engine;

/// Runs of pages, each as its address and its size.
#[derive(Default)]
pub struct Heap {
    used: BTreeMap<u64, u64>,
    /// No two of these touch.
    free: BTreeMap<u64, u64>,
}

impl Heap {
    pub const GRAIN: u64 = 4096;

    /// The memory is zeroed.
    pub fn allocate(&mut self, engine: &mut Engine, size: u64) -> Option<u64> {
        let size = size.max(1).checked_next_multiple_of(Heap::GRAIN)?;
        let top = engine.new_pointer();
        let mut runs = self.free.iter().map(|(&start, &length)| (start, length));
        let (start, length) = runs.find(|&(start, length)| length >= size || start + length == top).unwrap_or((top, 0));
        engine.grow(size.saturating_sub(length))?;
        self.free.remove(&start);
        if length > size {
            self.free.insert(start + size, length - size);
        }
        engine.bytes_from(start)[..length.min(size) as usize].fill(0);
        engine.charge_bytes(length.min(size));
        self.used.insert(start, size);
        Some(start)
    }

    /// Gives whether the address came from `allocate`.
    pub fn free(&mut self, address: u64) -> bool {
        let Some(size) = self.used.remove(&address) else { return false };
        let end = address + size + self.free.remove(&(address + size)).unwrap_or(0);
        let before = self.free.range(..address).next_back().filter(|&(start, length)| start + length == address);
        let start = before.map_or(address, |(&start, _)| start);
        self.free.insert(start, end - start);
        true
    }
}
