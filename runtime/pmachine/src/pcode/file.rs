//! The `.pcode` file: a magic number, a version, the module in postcard's format, and a checksum of all that.

use super::{Error, Module};

/// The first byte keeps a file from being taken for text.
const MAGIC: &[u8] = b"\x7fP-code\n";
/// Any change to the module's types, the instruction table or the primitives needs a new version.
const VERSION: u32 = 2;

impl Module {
    /// A file in either form. Text goes by the name `file` in run-time errors. The result is verified.
    pub fn from_file(bytes: &[u8], file: &str) -> Result<Module, Error> {
        if matches!(bytes, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
            Err(Error::new("this file is saved as UTF-16; save it as UTF-8"))
        } else if bytes.first() == MAGIC.first() || bytes.contains(&0) {
            Module::decode(bytes).and_then(|module| module.verify().map(|()| module))
        } else {
            Module::read(&String::from_utf8_lossy(bytes), file)
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let header = [MAGIC, &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(self, header).expect("a vector has room for any module");
        bytes.extend(checksum(&bytes).to_le_bytes());
        bytes
    }

    fn decode(bytes: &[u8]) -> Result<Module, Error> {
        let damaged = || Error::new("the P-code file is damaged or cut short; rebuild it");
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| Error::new("this is not a P-code file"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(Error::new(format!("this is P-code version {version}, and kpa runs {VERSION}; rebuild it")));
        }
        let (payload, sum) = rest.split_last_chunk().ok_or_else(damaged)?;
        if u64::from_le_bytes(*sum) != checksum(&bytes[..bytes.len() - sum.len()]) {
            return Err(damaged());
        }
        postcard::from_bytes(payload).map_err(|_| damaged())
    }
}

/// FNV-1a. It finds accidents; it is the verifier that stands up to intent.
fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
