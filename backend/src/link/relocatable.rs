//! Takes an object, and yields it as an ELF, COFF or Mach-O file for the system's linker.

use cranelift_codegen::binemit::Reloc;
use kpa_middle::target::{Architecture, System, Target};
use object::write::{self, MachOBuildVersion, Mangling, SectionId, StandardSection, SymbolId, SymbolSection};
use object::{
    BinaryFormat, FileFlags, RelocationEncoding, RelocationFlags, RelocationKind, SectionKind, SymbolFlags, SymbolKind,
    SymbolScope, elf, macho,
};
use rustc_hash::FxHashMap;

use super::relocate::{Addresses, apply};
use super::{Contents, Object, Referent, Relocation, Section, Visibility};
use crate::Error;

struct Writer {
    file: write::Object<'static>,
    sections: [SectionId; 4],
    debug: Vec<SectionId>,
    imports: Vec<SymbolId>,
    labels: FxHashMap<(Section, u64), SymbolId>,
}

pub fn write(mut object: Object) -> Result<Vec<u8>, Error> {
    resolve_own_calls(&mut object)?;
    let mut writer = Writer::new(&object);
    for symbol in &object.symbols {
        let scope =
            if symbol.visibility == Visibility::Local { SymbolScope::Compilation } else { SymbolScope::Dynamic };
        let id = writer.add_symbol(&symbol.name, scope, Some((Section::Text, symbol.offset)));
        let entry = writer.file.symbol_mut(id);
        (entry.size, entry.weak) = (symbol.size, symbol.visibility == Visibility::Weak);
    }
    for import in &object.imports {
        let symbol = writer.add_symbol(&import.name, SymbolScope::Dynamic, None);
        writer.imports.push(symbol);
    }
    let [text, _, data, _] = writer.sections;
    let debug = writer.debug.clone().into_iter().zip(object.debug.iter().map(|(_, contents)| contents));
    for (section, contents) in [(text, &object.text), (data, &object.data)].into_iter().chain(debug) {
        contents.relocations.iter().try_for_each(|relocation| writer.add_relocation(section, relocation))?;
    }
    writer.file.write().map_err(Error::internal)
}

/// The text moves as a whole, so a call within it needs no linker.
fn resolve_own_calls(object: &mut Object) -> Result<(), Error> {
    let is_own_call = |relocation: &Relocation| {
        let calls = [Reloc::X86CallPCRel4, Reloc::Arm64Call, Reloc::RiscvCallPlt, Reloc::S390xPLTRel32Dbl];
        relocation.referent == Referent::Section(Section::Text) && calls.contains(&relocation.kind)
    };
    let (calls, others) = object.text.relocations.iter().copied().partition(is_own_call);
    object.text.relocations = calls;
    apply(&mut object.text, 0, &Addresses { sections: [0; 4], imports: Vec::new() }, object.target.is_big_endian())?;
    object.text.relocations = others;
    Ok(())
}

fn empty_file(target: Target) -> write::Object<'static> {
    let format = match target.system {
        System::Windows => BinaryFormat::Coff,
        System::MacOs => BinaryFormat::MachO,
        System::Linux | System::PMachine => BinaryFormat::Elf,
    };
    let architecture = match target.architecture {
        Architecture::X86_64 => object::Architecture::X86_64,
        Architecture::Aarch64 => object::Architecture::Aarch64,
        Architecture::Riscv64 => object::Architecture::Riscv64,
        Architecture::S390x => object::Architecture::S390x,
        Architecture::PMachine => object::Architecture::Unknown,
    };
    let mut file = write::Object::new(format, architecture, super::endianness(target));
    file.set_mangling(Mangling::None);
    if target.architecture == Architecture::Riscv64 {
        file.flags =
            FileFlags::Elf { os_abi: elf::ELFOSABI_SYSV, abi_version: 0, e_flags: elf::EF_RISCV_FLOAT_ABI_DOUBLE };
    }
    if format == BinaryFormat::MachO {
        let mut version = MachOBuildVersion::default();
        version.platform = macho::PLATFORM_MACOS;
        version.minos = super::macho::oldest_system();
        file.set_macho_build_version(version);
    }
    if format == BinaryFormat::Elf {
        // Without this, the program would get an executable stack.
        file.add_section(Vec::new(), b".note.GNU-stack".to_vec(), SectionKind::Metadata);
    }
    file
}

impl Writer {
    fn new(object: &Object) -> Writer {
        use StandardSection::{Data, ReadOnlyData, Text, UninitializedData};
        let mut file = empty_file(object.target);
        let sections = [Text, ReadOnlyData, Data, UninitializedData].map(|section| file.section_id(section));
        for (section, contents) in sections.into_iter().zip([&object.text, &object.read_only, &object.data]) {
            file.append_section_data(section, &contents.bytes, Section::ALIGNMENT);
        }
        file.append_section_bss(sections[Section::Zero as usize], object.zero_size, Section::ALIGNMENT);
        let add_debug = |(name, contents): &(&str, Contents)| {
            let name = if file.format() == BinaryFormat::MachO { name.replace('.', "__") } else { name.to_string() };
            let segment = file.segment_name(write::StandardSegment::Debug).to_vec();
            let section = file.add_section(segment, name.into_bytes(), SectionKind::Debug);
            file.append_section_data(section, &contents.bytes, 1);
            section
        };
        let debug = object.debug.iter().map(add_debug).collect();
        Writer { file, sections, debug, imports: Vec::new(), labels: FxHashMap::default() }
    }

    fn is_macho(&self) -> bool {
        self.file.format() == BinaryFormat::MachO
    }

    /// A symbol without a place is undefined.
    fn add_symbol(&mut self, name: &str, scope: SymbolScope, place: Option<(Section, u64)>) -> SymbolId {
        let is_data = place.is_some_and(|(section, _)| section != Section::Text);
        let section = place.map(|(section, _)| SymbolSection::Section(self.sections[section as usize]));
        self.file.add_symbol(write::Symbol {
            name: [if self.is_macho() { "_" } else { "" }, name].concat().into_bytes(),
            value: place.map_or(0, |(_, offset)| offset),
            size: 0,
            kind: if is_data { SymbolKind::Data } else { SymbolKind::Text },
            scope,
            weak: false,
            section: section.unwrap_or(SymbolSection::Undefined),
            flags: SymbolFlags::None,
        })
    }

    /// A symbol that the linker leaves out of its output.
    fn label(&mut self, section: Section, offset: u64) -> SymbolId {
        self.labels.get(&(section, offset)).copied().unwrap_or_else(|| {
            let symbol = self.add_symbol("", SymbolScope::Compilation, Some((section, offset)));
            let name = format!("{}{section:?}{offset}", if self.is_macho() { "l" } else { ".L" });
            self.file.symbol_mut(symbol).name = name.into_bytes();
            self.labels.insert((section, offset), symbol);
            symbol
        })
    }

    fn add_relocation(&mut self, section: SectionId, relocation: &Relocation) -> Result<(), Error> {
        let Relocation { offset, kind, referent, addend } = *relocation;
        // These have little or no room for an addend.
        let needs_label =
            matches!(kind, Reloc::Aarch64AdrPrelPgHi21 | Reloc::Aarch64AddAbsLo12Nc | Reloc::RiscvPCRelLo12I);
        let (symbol, addend) = match referent {
            Referent::Section(to) if needs_label => (self.label(to, addend as u64), 0),
            Referent::Section(to) => (self.label(to, 0), addend),
            Referent::Import(index) => (self.imports[index], addend),
            // Mach-O's debugging sections are never joined, so the offsets in them are final.
            Referent::Debug(_) if self.is_macho() => {
                let field = &mut self.file.section_mut(section).data_mut()[offset as usize..][..4];
                field.copy_from_slice(&(addend as u32).to_le_bytes());
                return Ok(());
            }
            Referent::Debug(index) => (self.file.section_symbol(self.debug[index]), addend),
        };
        let flags = self.flags(kind, referent)?;
        self.file.add_relocation(section, write::Relocation { offset, symbol, addend, flags }).map_err(Error::internal)
    }

    fn flags(&self, kind: Reloc, referent: Referent) -> Result<RelocationFlags, Error> {
        use RelocationEncoding::{AArch64Call, Generic, S390xDbl, X86Branch};
        use RelocationKind::{Absolute, PltRelative, Relative, SectionOffset};
        let generic = |kind, encoding, size| RelocationFlags::Generic { kind, encoding, size };
        let in_elf = |r_type| RelocationFlags::Elf { r_type };
        let in_macho = |r_type, r_pcrel| RelocationFlags::MachO { r_type, r_pcrel, r_length: 2 };
        let is_import = matches!(referent, Referent::Import(_));
        Ok(match kind {
            Reloc::Abs8 => generic(Absolute, Generic, 64),
            Reloc::Abs4 if self.file.format() == BinaryFormat::Coff => generic(SectionOffset, Generic, 32),
            Reloc::Abs4 => generic(Absolute, Generic, 32),
            Reloc::X86CallPCRel4 if is_import => generic(PltRelative, X86Branch, 32),
            Reloc::X86CallPCRel4 | Reloc::X86PCRel4 => generic(Relative, Generic, 32),
            Reloc::Arm64Call => generic(Relative, AArch64Call, 26),
            Reloc::Aarch64AdrPrelPgHi21 if self.is_macho() => in_macho(macho::ARM64_RELOC_PAGE21, true),
            Reloc::Aarch64AddAbsLo12Nc if self.is_macho() => in_macho(macho::ARM64_RELOC_PAGEOFF12, false),
            Reloc::Aarch64AdrPrelPgHi21 => in_elf(elf::R_AARCH64_ADR_PREL_PG_HI21),
            Reloc::Aarch64AddAbsLo12Nc => in_elf(elf::R_AARCH64_ADD_ABS_LO12_NC),
            Reloc::RiscvCallPlt => in_elf(elf::R_RISCV_CALL_PLT),
            Reloc::RiscvPCRelHi20 => in_elf(elf::R_RISCV_PCREL_HI20),
            Reloc::RiscvPCRelLo12I => in_elf(elf::R_RISCV_PCREL_LO12_I),
            Reloc::S390xPCRel32Dbl => generic(Relative, S390xDbl, 32),
            Reloc::S390xPLTRel32Dbl => generic(PltRelative, S390xDbl, 32),
            kind => return Err(Error::Internal(format!("no object file has the relocation {kind}"))),
        })
    }
}
