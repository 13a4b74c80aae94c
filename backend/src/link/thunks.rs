//! Code that jumps to each import through a slot that the system's loader fills.

use cranelift_codegen::binemit::Reloc;
use kpa_middle::target::Architecture;

use super::relocate::{Addresses, apply};
use super::{Contents, Object, Referent, Relocation, Section};
use crate::Error;

const SIZE: usize = 16;

/// Where the thunks lie, as an offset in the text.
pub struct Thunks {
    start: usize,
}

impl Thunks {
    /// Makes room at the end of the text.
    pub fn reserve(object: &mut Object) -> Thunks {
        let start = object.text.bytes.len().next_multiple_of(SIZE);
        object.text.bytes.resize(start + SIZE * object.imports.len(), 0);
        Thunks { start }
    }

    /// Writes the thunks, given the address of each import's slot, and gives the addresses to relocate with.
    pub fn fill(self, object: &mut Object, sections: [u64; 4], slots: Vec<u64>) -> Result<Addresses, Error> {
        let start = sections[Section::Text as usize] + self.start as u64;
        let imports = (0..slots.len()).map(|index| start + (SIZE * index) as u64).collect();
        let mut thunks = Contents::default();
        (0..slots.len()).for_each(|index| add_thunk(&mut thunks, object.target.architecture, index));
        apply(&mut thunks, start, &Addresses { sections, imports: slots }, false)?;
        object.text.bytes[self.start..].copy_from_slice(&thunks.bytes);
        Ok(Addresses { sections, imports })
    }
}

fn add_thunk(thunks: &mut Contents, architecture: Architecture, index: usize) {
    let start = thunks.bytes.len();
    let mut refer = |offset: usize, kind, addend| {
        let offset = (start + offset) as u64;
        thunks.relocations.push(Relocation { offset, kind, referent: Referent::Import(index), addend });
    };
    if architecture == Architecture::Aarch64 {
        refer(0, Reloc::Aarch64AdrPrelPgHi21, 0);
        refer(4, Reloc::Aarch64AddAbsLo12Nc, 0);
        // adrp x16, slot; add x16, x16, slot; ldr x16, [x16]; br x16
        thunks.bytes.extend([0x9000_0010, 0x9100_0210, 0xf940_0210, 0xd61f_0200].map(u32::to_le_bytes).as_flattened());
    } else {
        refer(2, Reloc::X86PCRel4, -4);
        // jmp [rip + slot], then int3
        thunks.bytes.extend([0xff, 0x25]);
        thunks.bytes.resize(start + SIZE, 0xcc);
    }
}
