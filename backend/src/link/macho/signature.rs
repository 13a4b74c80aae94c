//! The ad-hoc code signature, without which macOS on Arm runs nothing: a hash of each page of the file before it.

use object::macho;
use object::write::macho::{CodeDirectory, CodeSignatureEncoder};
use sha2::{Digest, Sha256};

const PAGE: usize = 4096;
const HASH_SIZE: u32 = 32;
/// The same for every program, so that the bytes do not depend on the output's name.
const IDENTIFIER: &[u8; 8] = b"program\0";
/// After the header and its one index entry.
const DIRECTORY_OFFSET: u32 = 24;

fn directory(signed_size: usize) -> CodeDirectory {
    let ident_offset = CodeSignatureEncoder.code_directory_size(macho::CS_SUPPORTSEXECSEG);
    let hash_offset = ident_offset + IDENTIFIER.len() as u32;
    let pages = signed_size.div_ceil(PAGE) as u32;
    CodeDirectory {
        length: hash_offset + pages * HASH_SIZE,
        version: macho::CS_SUPPORTSEXECSEG,
        flags: macho::CS_ADHOC | macho::CS_LINKER_SIGNED,
        hash_offset,
        ident_offset,
        n_code_slots: pages,
        code_limit: signed_size as u64,
        hash_size: HASH_SIZE as u8,
        hash_type: macho::CS_HASHTYPE_SHA256,
        page_size: PAGE.ilog2() as u8,
        exec_seg_flags: macho::CS_EXECSEG_MAIN_BINARY,
        ..CodeDirectory::default()
    }
}

pub fn size(signed_size: usize) -> u32 {
    DIRECTORY_OFFSET + directory(signed_size).length
}

pub fn append(file: &mut Vec<u8>, text_segment_size: u64) {
    let mut signature = Vec::new();
    CodeSignatureEncoder.signature_super_blob(&mut signature, size(file.len()), 1);
    CodeSignatureEncoder.blob_index(&mut signature, macho::CSSLOT_CODEDIRECTORY, DIRECTORY_OFFSET);
    signature.resize(DIRECTORY_OFFSET as usize, 0);
    let directory = CodeDirectory { exec_seg_limit: text_segment_size, ..directory(file.len()) };
    CodeSignatureEncoder.code_directory(&mut signature, &directory);
    signature.extend(IDENTIFIER);
    signature.extend(file.chunks(PAGE).flat_map(Sha256::digest));
    file.extend(signature);
}
