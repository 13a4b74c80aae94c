//! kpa's P-code format, its P-machine and the text of its Pascal library.

pub mod library;
