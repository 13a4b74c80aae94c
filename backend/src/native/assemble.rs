//! Takes the compiled pieces and the globals, and yields one object.

use cranelift_codegen::binemit::Reloc;
use indexmap::IndexSet;
use kpa_middle::ir;
use rustc_hash::FxHashMap;

use super::compile::{Job, Piece, Source};
use super::emitter::Reference;
use super::helpers::Helper;
use super::sites::Sites;
use super::{Emit, dwarf};
use crate::Error;
use crate::link::{Contents, Import, Object, Place, Referent, Relocation, Section, Symbol, Visibility};

/// Initialised data and code must stay within reach of 32-bit offsets.
const LARGEST_DATA: u64 = 1 << 30;

struct Assembler<'a> {
    job: &'a Job<'a>,
    starts: FxHashMap<Source, u32>,
    imports: IndexSet<Import>,
}

pub fn assemble(job: &Job, pieces: &[Piece]) -> Result<Object, Error> {
    if job.globals.size(Section::ReadOnly) + job.globals.size(Section::Data) > LARGEST_DATA {
        return Err(Error::Program("the constants and initialised variables take over 1 GB".to_owned()));
    }
    let mut text = Contents::default();
    let placed: Vec<(u32, &Piece)> = pieces.iter().map(|piece| (append(&mut text.bytes, piece), piece)).collect();
    let starts = placed.iter().map(|&(start, piece)| (piece.source, start)).collect();
    let mut assembler = Assembler { job, starts, imports: IndexSet::new() };
    for &(start, piece) in &placed {
        assembler.add_uses(&mut text.relocations, start, piece);
    }

    let target = job.options.target;
    let mut read_only = assembler.globals(Section::ReadOnly);
    read_only.bytes.resize(job.globals.site_table().offset as usize, 0);
    let sites = Sites::new(job.program, &placed);
    read_only.bytes.extend(sites.table(text.bytes.len() as u32, target.is_big_endian()));
    let wants_symbols = job.options.debug || job.options.emit == Emit::Object;
    Ok(Object {
        target,
        text,
        read_only,
        data: assembler.globals(Section::Data),
        zero_size: job.globals.size(Section::Zero),
        symbols: if wants_symbols { symbols(job, &placed) } else { Vec::new() },
        debug: if job.options.debug { dwarf::sections(job, &placed, &sites)? } else { Vec::new() },
        imports: assembler.imports.into_iter().collect(),
    })
}

fn append(text: &mut Vec<u8>, piece: &Piece) -> u32 {
    let start = text.len().next_multiple_of(piece.alignment as usize);
    text.resize(start, 0);
    text.extend(&piece.code);
    start as u32
}

fn symbols(job: &Job, placed: &[(u32, &Piece)]) -> Vec<Symbol> {
    let symbols = placed.iter().map(|&(start, piece)| {
        let (export, visibility) = match piece.source {
            Source::Routine(routine) => match &job.program.routines[routine].export {
                Some(name) => (Some(name.clone()), Visibility::Global),
                None => (None, Visibility::Local),
            },
            Source::Helper(Helper::Main) => (None, Visibility::Weak),
            Source::Helper(_) => (None, Visibility::Local),
        };
        let name = export.unwrap_or_else(|| job.name(piece.source));
        Symbol { name, offset: start.into(), size: piece.code.len() as u64, visibility }
    });
    symbols.collect()
}

impl Assembler<'_> {
    fn resolve(&mut self, reference: Reference) -> (Referent, i64) {
        let text = Referent::Section(Section::Text);
        match reference {
            Reference::Routine(routine) => (text, self.starts[&Source::Routine(routine)].into()),
            Reference::Helper(helper) => (text, self.starts[&Source::Helper(helper)].into()),
            Reference::Import(import) => {
                let ir::Import { library, name, .. } = &self.job.program.imports[import];
                let (index, _) = self.imports.insert_full(Import { library: library.clone(), name: name.clone() });
                (Referent::Import(index), 0)
            }
            Reference::Section(section) => (Referent::Section(section), 0),
        }
    }

    fn add_uses(&mut self, relocations: &mut Vec<Relocation>, start: u32, piece: &Piece) {
        for used in &piece.uses {
            let (referent, offset) = match used.reference {
                Some(reference) => self.resolve(reference),
                None => (Referent::Section(Section::Text), start.into()),
            };
            let (at, addend) = (u64::from(start + used.offset), offset + used.addend);
            relocations.push(Relocation { offset: at, kind: used.kind, referent, addend });
        }
    }

    fn globals(&mut self, section: Section) -> Contents {
        let places = &self.job.globals.places;
        let mut contents = Contents { bytes: vec![0; self.job.globals.size(section) as usize], ..Contents::default() };
        for (id, global) in self.job.program.globals.iter().filter(|&(id, _)| places[id].section == section) {
            let start = places[id].offset;
            contents.bytes[start as usize..][..global.bytes.len()].copy_from_slice(&global.bytes);
            for relocation in &global.relocations {
                let (referent, offset) = match relocation.symbol {
                    ir::Symbol::Routine(routine) => self.resolve(Reference::Routine(routine)),
                    ir::Symbol::Global(global) => {
                        let Place { section, offset } = places[global];
                        (Referent::Section(section), offset as i64)
                    }
                    ir::Symbol::Slot(_) => unreachable!("a global cannot start with the address of a slot"),
                };
                let (at, addend) = (start + relocation.offset, offset + relocation.addend);
                contents.relocations.push(Relocation { offset: at, kind: Reloc::Abs8, referent, addend });
            }
        }
        contents
    }
}
