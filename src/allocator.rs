//! kpa's own heap. A compiler makes millions of small, short-lived blocks, and a short build is mostly page faults.
//!
//! Each thread keeps a list of free blocks for each class of size, and cuts new blocks from chunks that are one huge
//! page each. A freed block joins the list of the thread that frees it. Large blocks are the system's.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::{self, null_mut};

const ALIGNMENT: usize = 16;
const LARGEST: usize = 256 << 10;
const CHUNK: Layout = aligned(2 << 20, 2 << 20);
/// Some threads need next to nothing, and clearing a huge page takes a tenth of a millisecond.
const FIRST_CHUNK: Layout = aligned(8 << 10, ALIGNMENT);

const fn aligned(size: usize, alignment: usize) -> Layout {
    let Ok(layout) = Layout::from_size_align(size, alignment) else { unreachable!() };
    layout
}

pub struct Allocator;

/// Sizes go up in steps of 16 bytes to 128, and from there in four steps to each power of two.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Class {
    index: usize,
    size: usize,
}

impl Class {
    #[inline]
    const fn of_size(size: usize) -> Class {
        let shift = ((size - 1) | 64).ilog2() as usize - 2;
        let steps = (size - 1) >> shift;
        Class { index: 4 * (shift - 4) + steps, size: (steps + 1) << shift }
    }

    #[inline]
    fn of(size: usize, alignment: usize) -> Option<Class> {
        (size <= LARGEST && alignment <= ALIGNMENT).then(|| Class::of_size(size))
    }
}

struct Heap {
    /// A free block holds the address of the next.
    free: [Cell<*mut u8>; Class::of_size(LARGEST).index + 1],
    /// What is left of the newest chunk.
    rest: Cell<(*mut u8, usize)>,
}

thread_local! {
    static HEAP: Heap = const { Heap { free: [const { Cell::new(null_mut()) }; _], rest: Cell::new((null_mut(), 0)) } };
}

impl Heap {
    #[inline]
    fn take(&self, class: Class) -> *mut u8 {
        let block = self.free[class.index].get();
        if block.is_null() {
            return self.cut(class.size);
        }
        // SAFETY: a block on a list is aligned, belongs to this heap, and holds a link.
        self.free[class.index].set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    fn cut(&self, size: usize) -> *mut u8 {
        let (block, room) = match self.rest.get() {
            (block, room) if room >= size => (block, room),
            (block, _) => new_chunk(if block.is_null() && size <= FIRST_CHUNK.size() { FIRST_CHUNK } else { CHUNK }),
        };
        if !block.is_null() {
            self.rest.set((block.wrapping_add(size), room - size));
        }
        block
    }
}

/// Null if there is no more memory.
#[cold]
fn new_chunk(layout: Layout) -> (*mut u8, usize) {
    // SAFETY: the size is not zero.
    let chunk = unsafe { System.alloc(layout) };
    #[cfg(target_os = "linux")]
    if layout == CHUNK {
        // SAFETY: this advice changes no contents, and a bad range is only refused.
        unsafe { libc::madvise(chunk.cast(), CHUNK.size(), libc::MADV_HUGEPAGE) };
    }
    (chunk, layout.size())
}

// SAFETY: a layout always maps to the same class, whose blocks are large enough, aligned and disjoint. Chunks are never
// given back, so a block outlives the thread that cut it. `HEAP` has no destructor, so it is always there.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        match Class::of(layout.size(), layout.align()) {
            Some(class) => HEAP.with(|heap| heap.take(class)),
            // SAFETY: the caller's promises are the system's conditions.
            None => unsafe { System.alloc(layout) },
        }
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as for `alloc`; a block that is not null holds that many bytes.
        unsafe {
            if Class::of(layout.size(), layout.align()).is_none() {
                return System.alloc_zeroed(layout);
            }
            let block = self.alloc(layout);
            if !block.is_null() {
                block.write_bytes(0, layout.size());
            }
            block
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from where this layout leads, and has room for a link.
        unsafe {
            match Class::of(layout.size(), layout.align()) {
                Some(class) => block.cast::<*mut u8>().write(HEAP.with(|heap| heap.free[class.index].replace(block))),
                None => System.dealloc(block, layout),
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller promises that the new layout is valid, and both blocks hold what is copied.
        unsafe {
            match [layout.size(), size].map(|size| Class::of(size, layout.align())) {
                [None, None] => System.realloc(block, layout, size),
                [old, new] if old == new => block,
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        ptr::copy_nonoverlapping(block, moved, size.min(layout.size()));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_size_has_the_smallest_class_that_holds_it() {
        let mut previous = Class::of_size(1);
        assert_eq!((previous.index, previous.size), (0, ALIGNMENT));
        for size in 2..=LARGEST {
            let class = Class::of_size(size);
            let is_next =
                class.index == previous.index + 1 && class.size >= size && class.size.is_multiple_of(ALIGNMENT);
            assert!(if size <= previous.size { class == previous } else { is_next }, "{size}");
            previous = class;
        }
    }
}
