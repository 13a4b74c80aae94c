//! Takes the program's globals, and yields a place in a section for each.
//!
//! Code reaches a variable as its section's start plus a constant, so one register serves them all.
//! Small variables come first, where the constants are short.

use cranelift_entity::PrimaryMap;
use kpa_middle::ir::{Global, GlobalId};

use crate::link::{Place, Section};

pub struct Globals {
    pub places: PrimaryMap<GlobalId, Place>,
    sizes: [u64; Section::ALL.len()],
}

/// A variable of at least this size starts on a cache line.
const LARGE: u64 = 256;

impl Globals {
    pub fn lay_out(globals: &PrimaryMap<GlobalId, Global>) -> Globals {
        let mut places: PrimaryMap<GlobalId, Place> =
            globals.values().map(|global| Place { section: section_of(global), offset: 0 }).collect();
        let mut order: Vec<_> = globals.iter().collect();
        order.sort_by_key(|(_, global)| global.size);
        let mut sizes = [0u64; Section::ALL.len()];
        for (id, global) in order {
            let size = &mut sizes[places[id].section as usize];
            let align = if global.size >= LARGE { Section::ALIGNMENT } else { u64::from(global.align.max(1)) };
            places[id].offset = size.next_multiple_of(align);
            // Distinct variables have distinct addresses, even when they are empty.
            *size = places[id].offset.saturating_add(global.size.max(1)).min(1 << 62);
        }
        Globals { places, sizes }
    }

    pub fn size(&self, section: Section) -> u64 {
        self.sizes[section as usize]
    }

    /// The table of call sites follows the constants.
    pub fn site_table(&self) -> Place {
        Place { section: Section::ReadOnly, offset: self.size(Section::ReadOnly).next_multiple_of(4) }
    }
}

fn section_of(global: &Global) -> Section {
    if !global.relocations.is_empty() {
        // A loader that moves the program writes to these.
        Section::Data
    } else if global.is_read_only {
        Section::ReadOnly
    } else if global.bytes.iter().all(|&byte| byte == 0) {
        Section::Zero
    } else {
        Section::Data
    }
}
