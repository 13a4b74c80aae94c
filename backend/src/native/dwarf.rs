//! Takes the placed pieces of code and their sites, and yields DWARF: lines, routines, inlined calls and frames.
//!
//! Like a backtrace, it leaves out the library, so a debugger steps over the library's code.

use std::collections::BTreeMap;

use cranelift_codegen::binemit::Reloc;
use cranelift_codegen::isa::unwind::UnwindInfo;
use gimli::write::{
    self, Address, AttributeValue, DebugFrame, DwarfUnit, EndianVec, FileId, FrameTable, LineProgram, LineString,
    Range, RangeList, RelocateWriter, RelocationTarget, Sections, UnitEntryId,
};
use gimli::{Encoding, Format, LineEncoding, RunTimeEndian, SectionId};

use super::compile::{Job, Piece};
use super::sites::{Site, Sites};
use crate::Error;
use crate::link::{Contents, Referent, Relocation, Section};

const ENCODING: Encoding = Encoding { format: Format::Dwarf32, version: 4, address_size: 8 };

pub fn sections(job: &Job, pieces: &[(u32, &Piece)], sites: &Sites) -> Result<Vec<(&'static str, Contents)>, Error> {
    let end = pieces.last().map_or(0, |(start, piece)| start + piece.code.len() as u32);
    let mut unit = Unit::new(sites, end);
    for &(start, piece) in pieces {
        unit.add_routine(&job.name(piece.source), start, start + piece.code.len() as u32);
    }
    let endian = if job.options.target.is_big_endian() { RunTimeEndian::Big } else { RunTimeEndian::Little };
    let mut sections = Sections::new(Recorder { bytes: EndianVec::new(endian), relocations: Vec::new() });
    unit.dwarf.write(&mut sections).map_err(Error::internal)?;
    write_frames(job, pieces, &mut sections.debug_frame).map_err(Error::internal)?;

    let mut written = Vec::new();
    sections.for_each(|id, section| {
        written.extend((!section.bytes.slice().is_empty()).then(|| (id, section.clone())));
        Ok::<_, Error>(())
    })?;
    let ids: Vec<_> = written.iter().map(|&(id, _)| id).collect();
    Ok(written.into_iter().map(|(id, section)| (id.name(), section.contents(&ids))).collect())
}

fn in_text(offset: u32) -> Address {
    Address::Symbol { symbol: 0, addend: offset.into() }
}

fn write_frames(job: &Job, pieces: &[(u32, &Piece)], section: &mut DebugFrame<Recorder>) -> write::Result<()> {
    let Some(common) = job.fast_build.create_systemv_cie() else { return Ok(()) };
    let mut frames = FrameTable::default();
    let common = frames.add_cie(common);
    for &(start, piece) in pieces {
        if let Some(UnwindInfo::SystemV(frame)) = &piece.frame {
            frames.add_fde(common, frame.to_fde(in_text(start)));
        }
    }
    frames.write_debug_frame(section)
}

/// The whole program is one compilation unit.
struct Unit<'a> {
    dwarf: DwarfUnit,
    sites: &'a Sites<'a>,
}

impl<'a> Unit<'a> {
    fn new(sites: &'a Sites<'a>, code_size: u32) -> Self {
        let name = sites.scope(1).map_or("program", |scope| scope.file);
        let mut dwarf = DwarfUnit::new(ENCODING);
        // The folder of the build is left out, so that the bytes do not depend on it.
        let text = |text: &str| LineString::String(text.into());
        dwarf.unit.line_program =
            LineProgram::new(ENCODING, LineEncoding::default(), text("."), None, text(name), None);
        let root = dwarf.unit.root();
        let entry = dwarf.unit.get_mut(root);
        entry.set(gimli::DW_AT_producer, AttributeValue::String(concat!("kpa ", env!("CARGO_PKG_VERSION")).into()));
        entry.set(gimli::DW_AT_language, AttributeValue::Language(gimli::DW_LANG_Pascal83));
        entry.set(gimli::DW_AT_name, AttributeValue::String(name.into()));
        entry.set(gimli::DW_AT_comp_dir, AttributeValue::String(".".into()));
        entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(in_text(0)));
        entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata(code_size.into()));
        Unit { dwarf, sites }
    }

    fn file(&mut self, site: Site) -> Option<FileId> {
        let name = LineString::String(self.sites.scope(site.scope)?.file.into());
        let lines = &mut self.dwarf.unit.line_program;
        Some(lines.add_file(name, lines.default_directory(), None))
    }

    fn add_routine(&mut self, name: &str, start: u32, end: u32) {
        let [first, last] = [start, end].map(|offset| self.sites.lines.partition_point(|row| row.0 < offset));
        let rows = &self.sites.lines[first..last];
        if rows.iter().all(|(_, site)| site.scope == 0) {
            return;
        }
        self.add_lines(rows, start, end);
        let routine = self.dwarf.unit.add(self.dwarf.unit.root(), gimli::DW_TAG_subprogram);
        let entry = self.dwarf.unit.get_mut(routine);
        entry.set(gimli::DW_AT_name, AttributeValue::String(name.into()));
        entry.set(gimli::DW_AT_low_pc, AttributeValue::Address(in_text(start)));
        entry.set(gimli::DW_AT_high_pc, AttributeValue::Udata((end - start).into()));
        self.add_inlined_calls(routine, name, rows, end);
    }

    fn add_lines(&mut self, rows: &[(u32, Site)], start: u32, end: u32) {
        self.dwarf.unit.line_program.begin_sequence(Some(in_text(start)));
        for (index, &(offset, site)) in rows.iter().enumerate() {
            let file = self.file(site);
            let row = self.dwarf.unit.line_program.row();
            (row.address_offset, row.line, row.file) =
                ((offset - start).into(), site.line.into(), file.unwrap_or(row.file));
            row.prologue_end = index == 1;
            self.dwarf.unit.line_program.generate_row();
        }
        self.dwarf.unit.line_program.end_sequence((end - start).into());
    }

    fn add_inlined_calls(&mut self, routine: UnitEntryId, name: &str, rows: &[(u32, Site)], end: u32) {
        let mut ranges: BTreeMap<u32, Vec<[u64; 2]>> = BTreeMap::new();
        let ends = rows.iter().skip(1).map(|&(offset, _)| offset).chain([end]);
        for (&(start, mut site), end) in rows.iter().zip(ends).filter(|((start, _), end)| start < end) {
            while let Some(scope) = self.sites.scope(site.scope) {
                let known = ranges.entry(site.scope).or_default();
                let touching = known.pop_if(|[_, known_end]| *known_end == u64::from(start));
                known.push([touching.map_or(start.into(), |[known_start, _]| known_start), end.into()]);
                site = scope.call;
            }
        }
        // A scope has a higher number than the scope of its call, whose entry therefore exists already.
        let mut entries = BTreeMap::new();
        for (number, ranges) in ranges {
            let Some(scope) = self.sites.scope(number).filter(|scope| scope.call.scope != 0 || scope.routine != name)
            else {
                continue;
            };
            let parent = entries.get(&scope.call.scope).copied().unwrap_or(routine);
            let ranges = RangeList(ranges.into_iter().map(|[begin, end]| Range::OffsetPair { begin, end }).collect());
            let (ranges, file) = (self.dwarf.unit.ranges.add(ranges), self.file(scope.call));
            let inlined = self.dwarf.unit.add(parent, gimli::DW_TAG_inlined_subroutine);
            entries.insert(number, inlined);
            let entry = self.dwarf.unit.get_mut(inlined);
            entry.set(gimli::DW_AT_name, AttributeValue::String(scope.routine.into()));
            entry.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));
            if file.is_some() {
                entry.set(gimli::DW_AT_call_file, AttributeValue::FileIndex(file));
                entry.set(gimli::DW_AT_call_line, AttributeValue::Udata(scope.call.line.into()));
            }
        }
    }
}

/// A section's bytes, with a note of each address and each offset into another section.
#[derive(Clone)]
struct Recorder {
    bytes: EndianVec<RunTimeEndian>,
    relocations: Vec<write::Relocation>,
}

impl RelocateWriter for Recorder {
    type Writer = EndianVec<RunTimeEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: write::Relocation) {
        self.relocations.push(relocation);
    }
}

impl Recorder {
    fn contents(self, sections: &[SectionId]) -> Contents {
        let relocations = self.relocations.iter().map(|relocation| {
            let (kind, referent) = match relocation.target {
                RelocationTarget::Symbol(_) => (Reloc::Abs8, Referent::Section(Section::Text)),
                RelocationTarget::Section(id) => {
                    let index = sections.iter().position(|&written| written == id);
                    (Reloc::Abs4, Referent::Debug(index.expect("an offset lies in a section that has contents")))
                }
            };
            Relocation { offset: relocation.offset as u64, kind, referent, addend: relocation.addend }
        });
        Contents { relocations: relocations.collect(), bytes: self.bytes.into_vec() }
    }
}
