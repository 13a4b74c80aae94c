//! Takes an object and the addresses of its parts, and writes the addresses into its code and data.

use cranelift_codegen::binemit::Reloc;

use super::{Contents, Object, Referent, Relocation, Section};
use crate::Error;

pub struct Addresses {
    /// In the order of `Section::ALL`.
    pub sections: [u64; Section::ALL.len()],
    /// Code that jumps to each import.
    pub imports: Vec<u64>,
}

impl Addresses {
    fn of(&self, relocation: &Relocation) -> u64 {
        let start = match relocation.referent {
            Referent::Section(section) => self.sections[section as usize],
            Referent::Import(index) => self.imports[index],
            Referent::Debug(_) => 0,
        };
        start.wrapping_add_signed(relocation.addend)
    }
}

pub fn relocate(object: &mut Object, addresses: &Addresses) -> Result<(), Error> {
    let is_big_endian = object.target.is_big_endian();
    let [text, _, data, _] = addresses.sections;
    apply(&mut object.text, text, addresses, is_big_endian)?;
    apply(&mut object.data, data, addresses, is_big_endian)?;
    object.debug.iter_mut().try_for_each(|(_, contents)| apply(contents, 0, addresses, is_big_endian))
}

/// Applies the relocations of a section that lies at `start`.
pub fn apply(contents: &mut Contents, start: u64, addresses: &Addresses, is_big_endian: bool) -> Result<(), Error> {
    // RISC-V splits a distance over two instructions, and the second names the first, which Cranelift puts just before.
    let mut last_distance = 0;
    for relocation in &contents.relocations {
        let (here, there) = (start + relocation.offset, addresses.of(relocation));
        let distance = there.wrapping_sub(here) as i64;
        let mut field = Field { bytes: &mut contents.bytes[relocation.offset as usize..], is_big_endian };
        match relocation.kind {
            Reloc::Abs8 => field.set_address(there),
            Reloc::Abs4 => field.set(0, 32, there as i64),
            Reloc::X86PCRel4 | Reloc::X86CallPCRel4 | Reloc::X86CallPLTRel4 => field.set(0, 32, fit(distance, 32)?),
            Reloc::S390xPCRel32Dbl | Reloc::S390xPLTRel32Dbl => field.set(0, 32, fit(distance >> 1, 32)?),
            Reloc::Arm64Call => field.set(0, 26, fit(distance >> 2, 26)?),
            Reloc::Aarch64AdrPrelPgHi21 => {
                let pages = fit((there >> 12).wrapping_sub(here >> 12) as i64, 21)?;
                field.set(29, 2, pages);
                field.set(5, 19, pages >> 2);
            }
            Reloc::Aarch64AddAbsLo12Nc => field.set(10, 12, there as i64),
            Reloc::RiscvPCRelHi20 | Reloc::RiscvCallPlt => {
                // The low twelve bits are added with their sign.
                field.set(12, 20, fit((distance + 0x800) >> 12, 20)?);
                if relocation.kind == Reloc::RiscvCallPlt {
                    Field { bytes: &mut field.bytes[4..], is_big_endian }.set(20, 12, distance);
                }
            }
            Reloc::RiscvPCRelLo12I => field.set(20, 12, last_distance),
            kind => return Err(Error::Internal(format!("the linker does not know the relocation {kind}"))),
        }
        last_distance = distance;
    }
    Ok(())
}

fn fit(value: i64, bits: u32) -> Result<i64, Error> {
    let limit = 1 << (bits - 1);
    let too_large = || Error::Program("the program is too large for this target's jumps and addresses".to_owned());
    (-limit..limit).contains(&value).then_some(value).ok_or_else(too_large)
}

/// The bytes from a relocation's offset on.
struct Field<'a> {
    bytes: &'a mut [u8],
    is_big_endian: bool,
}

impl Field<'_> {
    fn set_address(&mut self, address: u64) {
        let bytes = if self.is_big_endian { address.to_be_bytes() } else { address.to_le_bytes() };
        self.bytes[..8].copy_from_slice(&bytes);
    }

    /// Puts the low `width` bits of a value into a 32-bit word, from bit `low` up.
    fn set(&mut self, low: u32, width: u32, value: i64) {
        let bytes = self.bytes.first_chunk_mut().expect("a relocation lies inside its section");
        let word = if self.is_big_endian { u32::from_be_bytes(*bytes) } else { u32::from_le_bytes(*bytes) };
        let mask = (u32::MAX >> (32 - width)) << low;
        let word = (word & !mask) | (((value as u32) << low) & mask);
        *bytes = if self.is_big_endian { word.to_be_bytes() } else { word.to_le_bytes() };
    }
}
