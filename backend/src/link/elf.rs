//! Takes an object, and yields a static ELF executable for Linux.
//!
//! One segment holds the headers, code and constants, and a second the variables.
//! Section headers are there for debuggers and other tools.

use kpa_middle::target::Architecture;
use object::write::elf::{Encoder, FileHeader, FileHeaderLayout, ProgramHeader, SectionHeader, Sym};
use object::{Endianness, elf};

use super::relocate::{Addresses, relocate};
use super::{Object, Section, Visibility, add_name, endianness};
use crate::Error;

const BASE: u64 = 0x40_0000;
/// The largest page that any of these systems uses.
const PAGE: u64 = 0x1_0000;
/// A process has at least this much address space on every target.
const LARGEST_ZERO: u64 = 1 << 37;
const HUGE_PAGE: u64 = 2 << 20;
const SEGMENTS: u64 = 3;

pub fn link(mut object: Object) -> Result<Vec<u8>, Error> {
    if let Some(import) = object.imports.first() {
        return Err(import.needs_system_linker());
    }
    if object.zero_size > LARGEST_ZERO {
        return Err(Error::Program("the global variables take over 128 GB".to_owned()));
    }
    let (machine, flags) = match object.target.architecture {
        Architecture::X86_64 => (elf::EM_X86_64, elf::FileFlags(0)),
        Architecture::Aarch64 => (elf::EM_AARCH64, elf::FileFlags(0)),
        Architecture::Riscv64 => (elf::EM_RISCV, elf::EF_RISCV_FLOAT_ABI_DOUBLE),
        Architecture::S390x => (elf::EM_S390, elf::FileFlags(0)),
        Architecture::PMachine => return Err(Error::internal("the P-machine has no ELF files")),
    };
    let encoder = Encoder::new(endianness(object.target), true, machine);

    let headers_size = encoder.file_header_size() + SEGMENTS * encoder.program_header_size();
    let after = |start: u64, size: usize| (start + size as u64).next_multiple_of(Section::ALIGNMENT);
    let text = after(headers_size, 0);
    let read_only = after(text, object.text.bytes.len());
    let data = after(read_only, object.read_only.bytes.len());
    let zero = after(data, object.data.bytes.len());
    // The library asks for huge pages for this many variables.
    let granule = if object.zero_size > HUGE_PAGE / 2 { HUGE_PAGE } else { 1 };
    let sections = [BASE + text, BASE + read_only, BASE + PAGE + data, (BASE + PAGE + zero).next_multiple_of(granule)];
    let end = sections[3] + object.zero_size.next_multiple_of(granule);
    relocate(&mut object, &Addresses { sections, imports: Vec::new() })?;

    let mut file = File { encoder, bytes: vec![0; headers_size as usize], sections: Vec::new(), names: vec![0] };
    file.add_loaded_sections(&object, sections);
    file.add_debugging_sections(&object, sections[0]);
    let layout = file.add_section_headers();

    let mut headers = Vec::new();
    let header = FileHeader {
        os_abi: elf::ELFOSABI_SYSV,
        abi_version: 0,
        e_type: elf::ET_EXEC,
        e_machine: machine,
        e_entry: sections[0],
        e_flags: flags,
    };
    encoder.file_header(&mut headers, &header, &layout).map_err(Error::internal)?;
    let writable = elf::PF_R | elf::PF_W;
    for header in [
        segment(elf::PT_LOAD, elf::PF_R | elf::PF_X, 0, BASE, [data, data]),
        segment(elf::PT_LOAD, writable, data, sections[2], [zero - data, end - sections[2]]),
        segment(elf::PT_GNU_STACK, writable, 0, 0, [0, 0]),
    ] {
        encoder.program_header(&mut headers, &header);
    }
    file.bytes[..headers.len()].copy_from_slice(&headers);
    Ok(file.bytes)
}

fn segment(
    p_type: elf::ProgramType,
    p_flags: elf::ProgramFlags,
    p_offset: u64,
    address: u64,
    [p_filesz, p_memsz]: [u64; 2],
) -> ProgramHeader {
    ProgramHeader { p_type, p_flags, p_offset, p_vaddr: address, p_paddr: address, p_filesz, p_memsz, p_align: PAGE }
}

struct File {
    encoder: Encoder<Endianness>,
    bytes: Vec<u8>,
    sections: Vec<SectionHeader>,
    names: Vec<u8>,
}

impl File {
    fn align(&mut self, alignment: u64) -> u64 {
        self.bytes.resize(self.bytes.len().next_multiple_of(alignment as usize), 0);
        self.bytes.len() as u64
    }

    fn add_section(&mut self, name: &str, bytes: &[u8], header: SectionHeader) {
        let sh_name = add_name(&mut self.names, name);
        let sh_offset = self.align(header.sh_addralign.max(1));
        self.bytes.extend(bytes);
        let sh_size = header.sh_size.max(bytes.len() as u64);
        self.sections.push(SectionHeader { sh_name, sh_offset, sh_size, ..header });
    }

    fn add_loaded_sections(&mut self, object: &Object, [text, read_only, data, zero]: [u64; 4]) {
        let header = |sh_addr, sh_flags| SectionHeader {
            sh_type: elf::SHT_PROGBITS,
            sh_flags,
            sh_addr,
            sh_addralign: Section::ALIGNMENT,
            ..SectionHeader::default()
        };
        let writable = elf::SHF_ALLOC | elf::SHF_WRITE;
        self.add_section(".text", &object.text.bytes, header(text, elf::SHF_ALLOC | elf::SHF_EXECINSTR));
        self.add_section(".rodata", &object.read_only.bytes, header(read_only, elf::SHF_ALLOC));
        self.add_section(".data", &object.data.bytes, header(data, writable));
        let zero = SectionHeader { sh_type: elf::SHT_NOBITS, sh_size: object.zero_size, ..header(zero, writable) };
        self.add_section(".bss", &[], zero);
    }

    fn add_debugging_sections(&mut self, object: &Object, text: u64) {
        for (name, contents) in &object.debug {
            let header = SectionHeader { sh_type: elf::SHT_PROGBITS, sh_addralign: 1, ..SectionHeader::default() };
            self.add_section(name, &contents.bytes, header);
        }
        if object.symbols.is_empty() {
            return;
        }
        let (mut table, mut names) = (Vec::new(), vec![0]);
        self.encoder.null_symbol(&mut table);
        let (locals, globals): (Vec<_>, Vec<_>) =
            object.symbols.iter().partition(|symbol| symbol.visibility == Visibility::Local);
        for (symbols, binding) in [(&locals, elf::STB_LOCAL), (&globals, elf::STB_GLOBAL)] {
            for symbol in symbols {
                let entry = Sym {
                    section: Some(1),
                    st_name: add_name(&mut names, &symbol.name),
                    st_info: elf::SymbolInfo::new(binding, elf::STT_FUNC),
                    st_value: text + symbol.offset,
                    st_size: symbol.size,
                    st_other: Default::default(),
                    st_shndx: Default::default(),
                };
                self.encoder.symbol(&mut table, &entry);
            }
        }
        self.add_section(".strtab", &names, self.encoder.strtab_section_header());
        let header = self.encoder.symtab_section_header(self.sections.len() as u32, locals.len() as u32 + 1);
        self.add_section(".symtab", &table, header);
    }

    fn add_section_headers(&mut self) -> FileHeaderLayout {
        let mut names = self.names.clone();
        add_name(&mut names, ".shstrtab");
        self.add_section(".shstrtab", &names, self.encoder.strtab_section_header());
        let layout = FileHeaderLayout {
            e_phoff: self.encoder.file_header_size(),
            segment_num: SEGMENTS as u32,
            e_shoff: self.align(8),
            section_num: self.sections.len() as u32 + 1,
            shstrtab_index: self.sections.len() as u32,
        };
        self.encoder.null_section_header(&mut self.bytes, &layout);
        for header in &self.sections {
            self.encoder.section_header(&mut self.bytes, header);
        }
        layout
    }
}
