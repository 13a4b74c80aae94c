//! Takes an object, and yields a position-independent, signed executable for macOS that needs only libSystem.

mod loader;
mod signature;

use kpa_middle::target::Architecture;
use object::write::macho::{BuildVersionCommand, DylibCommand, Encoder, MachHeader, SectionHeader, SegmentCommand};
use object::{LittleEndian, macho};
use sha2::{Digest, Sha256};

use super::relocate::relocate;
use super::thunks::Thunks;
use super::{Object, Section, padded};
use crate::Error;
use loader::LoaderTables;

const BASE: u64 = 1 << 32;
const PAGE: u64 = 0x4000;
/// The header and the load commands fit in this, with room for `codesign` and `install_name_tool`.
const HEADERS_SIZE: u64 = 0x800;
/// The number of the segment `__DATA`, which starts with the imports' slots.
const DATA_SEGMENT: u8 = 2;
/// The libraries that are part of libSystem.
const SYSTEM_LIBRARIES: [&str; 4] = ["c", "m", "System", "pthread"];

pub fn oldest_system() -> macho::Version {
    macho::Version::new(11, 0, 0)
}

fn encoder() -> Encoder<LittleEndian> {
    Encoder::new(LittleEndian, true)
}

pub fn link(mut object: Object) -> Result<Vec<u8>, Error> {
    object.refuse_huge_variables()?;
    let is_in_system = |library: &str| SYSTEM_LIBRARIES.contains(&library.trim_start_matches("lib"));
    if let Some(import) = object.imports.iter().find(|import| !import.library.as_deref().is_some_and(is_in_system)) {
        return Err(import.needs_system_linker());
    }
    let thunks = Thunks::reserve(&mut object);
    let mut layout = Layout::new(&object);
    let slots = (0..object.imports.len() as u64).map(|index| layout.slots + 8 * index).collect();
    let addresses = thunks.fill(&mut object, layout.sections, slots)?;
    relocate(&mut object, &addresses)?;

    let mut bytes = Vec::new();
    let loaded = [&object.text, &object.read_only, &object.data].into_iter().zip(layout.sections);
    let loaded = loaded.map(|(contents, address)| (contents, address - BASE));
    for (contents, offset) in loaded.chain(object.debug.iter().map(|(_, contents)| contents).zip(layout.debug.clone()))
    {
        bytes.resize(offset as usize, 0);
        bytes.extend(&contents.bytes);
    }
    bytes.resize(layout.file_end as usize, 0);
    let tables = LoaderTables::append(&mut bytes, &object, &layout);
    bytes.resize(bytes.len().next_multiple_of(16), 0);
    let signature = [bytes.len() as u32, signature::size(bytes.len())];
    layout.open_segment("__LINKEDIT", macho::VM_PROT_READ);
    layout.close_segment(u64::from(signature[0] + signature[1]) - layout.file_end, 0);

    let headers = headers(&object, &layout, &tables, signature, &Sha256::digest(&bytes)[..16]);
    bytes[..headers.len()].copy_from_slice(&headers);
    signature::append(&mut bytes, layout.segments[1].0.filesize);
    Ok(bytes)
}

struct Layout {
    segments: Vec<(SegmentCommand, Vec<SectionHeader>)>,
    file_end: u64,
    memory_end: u64,
    /// The addresses of the object's sections, and of the first slot.
    sections: [u64; 4],
    slots: u64,
    /// The file offset of each debugging section.
    debug: Vec<u64>,
}

impl Layout {
    /// All the segments but the last, whose contents depend on them.
    fn new(object: &Object) -> Layout {
        let mut layout =
            Layout { segments: Vec::new(), file_end: 0, memory_end: 0, sections: [0; 4], slots: 0, debug: Vec::new() };
        layout.open_segment("__PAGEZERO", macho::VmProt(0));
        layout.close_segment(0, BASE);

        let (plain, zeros) = (macho::S_REGULAR.into(), macho::S_ZEROFILL.into());
        let code = macho::S_ATTR_PURE_INSTRUCTIONS | macho::S_ATTR_SOME_INSTRUCTIONS;
        layout.open_segment("__TEXT", macho::VM_PROT_READ | macho::VM_PROT_EXECUTE);
        let mut end = HEADERS_SIZE;
        let text = layout.add_section("__text", code, object.text.bytes.len() as u64, &mut end);
        let read_only = layout.add_section("__const", plain, object.read_only.bytes.len() as u64, &mut end);
        layout.close_segment(end.next_multiple_of(PAGE), end);

        layout.open_segment("__DATA", macho::VM_PROT_READ | macho::VM_PROT_WRITE);
        let mut end = 0;
        layout.slots = layout.add_section("__imports", plain, 8 * object.imports.len() as u64, &mut end);
        let data = layout.add_section("__data", plain, object.data.bytes.len() as u64, &mut end);
        let file_size = end.next_multiple_of(PAGE);
        let zero = layout.add_section("__bss", zeros, object.zero_size, &mut end);
        layout.close_segment(file_size, end);
        layout.sections = [text, read_only, data, zero];

        if !object.debug.is_empty() {
            layout.open_segment("__DWARF", macho::VM_PROT_READ);
            let mut end = 0;
            for (name, contents) in &object.debug {
                let size = contents.bytes.len() as u64;
                let address = layout.add_section(&name.replace('.', "__"), macho::S_ATTR_DEBUG, size, &mut end);
                layout.debug.push(address - layout.memory_end + layout.file_end);
            }
            layout.close_segment(end.next_multiple_of(PAGE), end);
        }
        layout
    }

    fn open_segment(&mut self, name: &str, protection: macho::VmProt) {
        let segment = SegmentCommand {
            segname: padded(name),
            vmaddr: self.memory_end,
            vmsize: 0,
            fileoff: self.file_end,
            filesize: 0,
            maxprot: protection,
            initprot: protection,
            nsects: 0,
            flags: Default::default(),
        };
        self.segments.push((segment, Vec::new()));
    }

    /// Adds a section after the first `end` bytes of the open segment, and gives its address.
    fn add_section(&mut self, name: &str, flags: macho::SectionFlags, size: u64, end: &mut u64) -> u64 {
        let (segment, sections) = self.segments.last_mut().expect("a segment is open");
        let start = end.next_multiple_of(Section::ALIGNMENT);
        *end = start + size;
        segment.nsects += 1;
        sections.push(SectionHeader {
            sectname: padded(name),
            segname: segment.segname,
            addr: segment.vmaddr + start,
            size,
            offset: if flags == macho::S_ZEROFILL.into() { 0 } else { (segment.fileoff + start) as u32 },
            align: Section::ALIGNMENT.ilog2(),
            reloff: 0,
            nreloc: 0,
            flags,
            reserved1: 0,
            reserved2: 0,
            reserved3: 0,
        });
        segment.vmaddr + start
    }

    fn close_segment(&mut self, file_size: u64, memory_size: u64) {
        let (segment, _) = self.segments.last_mut().expect("a segment is open");
        (segment.filesize, segment.vmsize) = (file_size, memory_size.max(file_size).next_multiple_of(PAGE));
        self.file_end += segment.filesize;
        self.memory_end += segment.vmsize;
    }
}

fn headers(object: &Object, layout: &Layout, tables: &LoaderTables, signature: [u32; 2], uuid: &[u8]) -> Vec<u8> {
    let encoder = encoder();
    let mut commands: Vec<Vec<u8>> = Vec::new();
    let mut add = |write: &dyn Fn(&mut Vec<u8>)| write(commands.push_mut(Vec::new()));
    for (segment, sections) in &layout.segments {
        add(&|out| {
            encoder.segment_command(out, segment);
            sections.iter().for_each(|section| encoder.section_header(out, section));
        });
    }
    add(&|out| encoder.dyld_info_command(out, macho::LC_DYLD_INFO_ONLY, &tables.fixups));
    add(&|out| encoder.symtab_command(out, &tables.symbols));
    add(&|out| encoder.dysymtab_command(out, &tables.symbol_groups));
    // The path's offset in the command, then the path.
    add(&|out| encoder.load_command(out, macho::LC_LOAD_DYLINKER, &padded::<24>("\x0c\0\0\0/usr/lib/dyld")));
    add(&|out| encoder.load_command(out, macho::LC_UUID, uuid));
    let version = BuildVersionCommand {
        platform: macho::PLATFORM_MACOS,
        minos: oldest_system(),
        sdk: oldest_system(),
        ntools: 0,
    };
    add(&|out| encoder.build_version_command(out, &version));
    add(&|out| encoder.load_command(out, macho::LC_MAIN, [HEADERS_SIZE, 0].map(u64::to_le_bytes).as_flattened()));
    let system = DylibCommand {
        cmd: macho::LC_LOAD_DYLIB,
        name: b"/usr/lib/libSystem.B.dylib",
        timestamp: 0,
        current_version: macho::Version::new(1, 0, 0),
        compatibility_version: macho::Version::new(1, 0, 0),
    };
    add(&|out| encoder.dylib_command(out, &system));
    add(&|out| encoder.linkedit_data_command(out, macho::LC_CODE_SIGNATURE, signature[0], signature[1]));

    let (cputype, cpusubtype) = match object.target.architecture {
        Architecture::Aarch64 => (macho::CPU_TYPE_ARM64, macho::CPU_SUBTYPE_ARM64_ALL.into()),
        _ => (macho::CPU_TYPE_X86_64, macho::CPU_SUBTYPE_X86_64_ALL.into()),
    };
    let (ncmds, commands) = (commands.len() as u32, commands.concat());
    let flags = macho::MH_NOUNDEFS | macho::MH_DYLDLINK | macho::MH_TWOLEVEL | macho::MH_PIE;
    let header = MachHeader {
        cputype,
        cpusubtype,
        filetype: macho::MH_EXECUTE,
        ncmds,
        sizeofcmds: commands.len() as u32,
        flags,
    };
    let mut bytes = Vec::new();
    encoder.mach_header(&mut bytes, &header);
    bytes.extend(commands);
    bytes
}
