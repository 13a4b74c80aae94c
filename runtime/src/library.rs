//! The text of the Pascal library, embedded when kpa is built. Paths are relative to `library/`, in lower case.

/// Every unit and include file with its text, sorted by path.
pub static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The text of a file such as `system.pas` or `system/heap.inc`.
pub fn find(path: &str) -> Option<&'static [u8]> {
    FILES.binary_search_by_key(&path, |&(name, _)| name).ok().map(|index| FILES[index].1)
}

#[cfg(test)]
mod tests {
    use super::find;

    #[test]
    fn finds_units_and_include_files_by_relative_path() {
        assert!(find("system.pas").is_some());
        assert!(find("os/interface.inc").is_some());
        assert!(find("interface.inc").is_none());
    }
}
