//! The text of kpa's Pascal library.

pub mod library;
