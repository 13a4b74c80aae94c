//! kpa's back ends: quadruples to P-code, and to executables through Cranelift and a small linker.

mod error;
mod link;
pub mod native;
pub mod pcode;

pub use error::Error;
