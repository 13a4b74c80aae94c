//! Takes an object, and yields a relocatable console program for Windows.

use std::collections::BTreeMap;

use object::pe;
use object::write::pe::{NtHeaders, SectionRange, Writer};

use super::relocate::relocate;
use super::thunks::Thunks;
use super::{Import, Object, add_name};
use crate::Error;

const BASE: u64 = 0x1_4000_0000;
/// The same as the library's stack on Unix.
const STACK_SIZE: u64 = 256 << 20;
const DESCRIPTOR_SIZE: usize = 20;

pub fn link(mut object: Object) -> Result<Vec<u8>, Error> {
    object.refuse_huge_variables()?;
    let thunks = Thunks::reserve(&mut object);
    // Windows wants no empty section, and the zeros follow the data in one.
    let data_size = (object.data.bytes.len() as u32 + 1).next_multiple_of(super::Section::ALIGNMENT as u32);
    object.data.bytes.resize(data_size as usize, 0);

    let mut bytes = Vec::new();
    let mut writer = Writer::new(true, 0x1000, 0x200, &mut bytes);
    writer.reserve_dos_header_and_stub();
    writer.reserve_nt_headers(pe::IMAGE_NUMBEROF_DIRECTORY_ENTRIES);
    writer.reserve_section_headers(5 + object.debug.len() as u16);
    let text = writer.reserve_text_section(object.text.bytes.len() as u32);
    let read_only = writer.reserve_rdata_section(object.read_only.bytes.len() as u32);
    let imports = ImportTable::new(&object.imports, writer.virtual_len())?;
    let import_section = writer.reserve_idata_section(imports.bytes.len() as u32);
    let data = writer.reserve_data_section(data_size + object.zero_size as u32, data_size);
    let (debug, long_names) = reserve_debugging_sections(&mut writer, &object);
    // A block that changes nothing keeps the image movable when its data holds no address.
    writer.add_reloc(text.virtual_address, pe::IMAGE_REL_BASED_ABSOLUTE);
    for offset in object.pointer_offsets() {
        writer.add_reloc(data.virtual_address + offset as u32, pe::IMAGE_REL_BASED_DIR64);
    }
    writer.reserve_reloc_section();

    let zero = data.virtual_address + data_size;
    let sections = [text.virtual_address, read_only.virtual_address, data.virtual_address, zero];
    let addresses = thunks.fill(&mut object, sections.map(|address| BASE + u64::from(address)), imports.slots)?;
    relocate(&mut object, &addresses)?;

    writer.write_dos_header_and_stub().map_err(Error::internal)?;
    writer.write_nt_headers(headers(text.virtual_address));
    writer.write_section_headers();
    writer.write_section(text.file_offset, &object.text.bytes);
    writer.write_section(read_only.file_offset, &object.read_only.bytes);
    writer.write_section(import_section.file_offset, &imports.bytes);
    writer.write_section(data.file_offset, &object.data.bytes);
    for (range, (_, contents)) in debug.iter().zip(&object.debug) {
        writer.write_section(range.file_offset, &contents.bytes);
    }
    writer.write_reloc_section();
    let nt_headers = writer.nt_headers_offset() as usize;
    if !debug.is_empty() {
        // The long names are found just after the table of symbols, which is empty.
        let end = bytes.len() as u32;
        put(&mut bytes, nt_headers + 12, end);
        bytes.extend(long_names);
    }
    Ok(bytes)
}

fn headers(entry: u32) -> NtHeaders {
    NtHeaders {
        machine: pe::IMAGE_FILE_MACHINE_AMD64,
        time_date_stamp: 0,
        characteristics: pe::IMAGE_FILE_EXECUTABLE_IMAGE | pe::IMAGE_FILE_LARGE_ADDRESS_AWARE,
        major_linker_version: 0,
        minor_linker_version: 0,
        address_of_entry_point: entry,
        image_base: BASE,
        major_operating_system_version: 6,
        minor_operating_system_version: 0,
        major_image_version: 0,
        minor_image_version: 0,
        major_subsystem_version: 6,
        minor_subsystem_version: 0,
        subsystem: pe::IMAGE_SUBSYSTEM_WINDOWS_CUI,
        dll_characteristics: pe::IMAGE_DLLCHARACTERISTICS_HIGH_ENTROPY_VA
            | pe::IMAGE_DLLCHARACTERISTICS_DYNAMIC_BASE
            | pe::IMAGE_DLLCHARACTERISTICS_NX_COMPAT
            | pe::IMAGE_DLLCHARACTERISTICS_TERMINAL_SERVER_AWARE,
        size_of_stack_reserve: STACK_SIZE,
        size_of_stack_commit: 0x1_0000,
        size_of_heap_reserve: 0x10_0000,
        size_of_heap_commit: 0x1000,
    }
}

/// Gives the sections, and the table of their names, for which a section header has no room.
fn reserve_debugging_sections(writer: &mut Writer, object: &Object) -> (Vec<SectionRange>, Vec<u8>) {
    let flags = pe::IMAGE_SCN_CNT_INITIALIZED_DATA | pe::IMAGE_SCN_MEM_READ | pe::IMAGE_SCN_MEM_DISCARDABLE;
    let mut names = vec![0; 4];
    let sections = object.debug.iter().map(|(name, contents)| {
        let size = contents.bytes.len() as u32;
        writer.reserve_section(super::padded(&format!("/{}", add_name(&mut names, name))), flags, size, size)
    });
    let sections = sections.collect();
    let size = names.len() as u32;
    put(&mut names, 0, size);
    (sections, names)
}

fn put(bytes: &mut [u8], offset: usize, value: u32) {
    bytes[offset..offset + 4].copy_from_slice(&value.to_le_bytes());
}

/// A descriptor for each library, then each library's lookup table, slots and names.
struct ImportTable {
    bytes: Vec<u8>,
    /// The address of each import's slot.
    slots: Vec<u64>,
}

impl ImportTable {
    fn new(imports: &[Import], address: u32) -> Result<ImportTable, Error> {
        let mut libraries: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, import) in imports.iter().enumerate() {
            let library = import.library.as_deref().ok_or_else(|| import.needs_system_linker())?.to_ascii_lowercase();
            let suffix = if library.contains('.') { "" } else { ".dll" };
            libraries.entry(library + suffix).or_default().push(index);
        }
        let mut bytes = vec![0; DESCRIPTOR_SIZE * (libraries.len() + 1)];
        let mut slots = vec![0; imports.len()];
        for (number, (library, members)) in libraries.iter().enumerate() {
            let table_size = 8 * (members.len() + 1);
            let lookups = bytes.len().next_multiple_of(8);
            let first_slot = lookups + table_size;
            bytes.resize(first_slot + table_size, 0);
            for (place, &index) in members.iter().enumerate() {
                // Each name follows an empty two-byte hint, at an even address.
                let hint = bytes.len().next_multiple_of(2);
                bytes.resize(hint + 2, 0);
                add_name(&mut bytes, &imports[index].name);
                put(&mut bytes, lookups + 8 * place, address + hint as u32);
                put(&mut bytes, first_slot + 8 * place, address + hint as u32);
                slots[index] = BASE + u64::from(address) + (first_slot + 8 * place) as u64;
            }
            let name = add_name(&mut bytes, library) as usize;
            for (field, offset) in [(0, lookups), (12, name), (16, first_slot)] {
                put(&mut bytes, DESCRIPTOR_SIZE * number + field, address + offset as u32);
            }
        }
        Ok(ImportTable { bytes, slots })
    }
}
