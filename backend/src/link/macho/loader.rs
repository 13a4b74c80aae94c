//! The tables that macOS's loader and tools read: pointers to move, imports to bind, and symbols.

use gimli::leb128;
use object::macho;
use object::write::macho::{DyldInfoCommand, DysymtabCommand, Nlist, SymtabCommand};

use super::{DATA_SEGMENT, Layout, encoder};
use crate::link::{Object, Section, add_name};

/// The load commands that point to the tables.
pub struct LoaderTables {
    pub fixups: DyldInfoCommand,
    pub symbols: SymtabCommand,
    pub symbol_groups: DysymtabCommand,
}

/// libSystem is the first and only library.
const SYSTEM_LIBRARY: u8 = 1;

impl LoaderTables {
    pub fn append(file: &mut Vec<u8>, object: &Object, layout: &Layout) -> LoaderTables {
        let mut append = |table: &[u8]| {
            let start = file.len();
            file.extend(table);
            file.resize(file.len().next_multiple_of(8), 0);
            (start as u32, (file.len() - start) as u32)
        };
        let (rebase_off, rebase_size) = append(&rebases(object, layout));
        let (bind_off, bind_size) = append(&binds(object));
        let (entries, names) = symbols(object, layout);
        let (symoff, _) = append(&entries);
        let (stroff, strsize) = append(&names);
        let (locals, imports) = (object.symbols.len() as u32, object.imports.len() as u32);
        LoaderTables {
            fixups: DyldInfoCommand {
                rebase_off,
                rebase_size,
                bind_off,
                bind_size,
                weak_bind_off: 0,
                weak_bind_size: 0,
                lazy_bind_off: 0,
                lazy_bind_size: 0,
                export_off: 0,
                export_size: 0,
            },
            symbols: SymtabCommand { symoff, nsyms: locals + imports, stroff, strsize },
            symbol_groups: DysymtabCommand {
                nlocalsym: locals,
                iextdefsym: locals,
                iundefsym: locals,
                nundefsym: imports,
                ..DysymtabCommand::default()
            },
        }
    }
}

fn rebases(object: &Object, layout: &Layout) -> Vec<u8> {
    let data = layout.sections[Section::Data as usize] - layout.slots;
    let mut code = vec![macho::REBASE_OPCODE_SET_TYPE_IMM.0 | macho::REBASE_TYPE_POINTER.0];
    for offset in object.pointer_offsets() {
        code.push(macho::REBASE_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB.0 | DATA_SEGMENT);
        code.extend(leb128::write::Leb128::unsigned(data + offset).bytes());
        code.push(macho::REBASE_OPCODE_DO_REBASE_IMM_TIMES.0 | 1);
    }
    code.push(macho::REBASE_OPCODE_DONE.0);
    code
}

/// Each bind moves on to the next slot.
fn binds(object: &Object) -> Vec<u8> {
    let mut code = vec![
        macho::BIND_OPCODE_SET_DYLIB_ORDINAL_IMM.0 | SYSTEM_LIBRARY,
        macho::BIND_OPCODE_SET_TYPE_IMM.0 | macho::BIND_TYPE_POINTER.0,
        macho::BIND_OPCODE_SET_SEGMENT_AND_OFFSET_ULEB.0 | DATA_SEGMENT,
        0,
    ];
    for import in &object.imports {
        code.push(macho::BIND_OPCODE_SET_SYMBOL_TRAILING_FLAGS_IMM.0);
        add_name(&mut code, &format!("_{}", import.name));
        code.push(macho::BIND_OPCODE_DO_BIND.0);
    }
    code.push(macho::BIND_OPCODE_DONE.0);
    code
}

fn symbols(object: &Object, layout: &Layout) -> (Vec<u8>, Vec<u8>) {
    let (mut entries, mut names) = (Vec::new(), vec![0]);
    let mut add = |name: &str, n_type, n_sect, library: u8, n_value| {
        let (n_strx, n_desc) = (add_name(&mut names, &format!("_{name}")), macho::SymbolDesc(u16::from(library) << 8));
        encoder().nlist(&mut entries, &Nlist { n_strx, n_type, n_sect, n_desc, n_value });
    };
    for symbol in &object.symbols {
        add(&symbol.name, macho::N_SECT.into(), 1, 0, layout.sections[Section::Text as usize] + symbol.offset);
    }
    for import in &object.imports {
        add(&import.name, macho::N_EXT, 0, SYSTEM_LIBRARY, 0);
    }
    (entries, names)
}
