//! The rule that tells make and ninja which sources a build has read.

use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

/// Each source also gets an empty rule, so that make goes on when one has been deleted.
pub fn rule<'a>(outputs: impl Iterator<Item = &'a PathBuf>, sources: &[PathBuf]) -> Result<String> {
    let outputs = outputs.map(|path| escaped(path)).collect::<Result<Vec<_>>>()?;
    let sources = sources.iter().map(|path| escaped(path)).collect::<Result<Vec<_>>>()?;
    let empty_rules: String = sources.iter().map(|source| format!("{source}:\n")).collect();
    Ok(format!("{}: {}\n{empty_rules}", outputs.join(" "), sources.join(" ")))
}

/// A path as text to both tools, which have no common way to write some characters.
fn escaped(path: &Path) -> Result<String> {
    let text = path.to_str().map(|text| text.replace(std::path::MAIN_SEPARATOR, "/"));
    // To make, `~name` is a home folder and `name(part)` a member of an archive.
    let is_writable = |text: &String| {
        let is_special = text.trim_start_matches("./").starts_with('~') || text.ends_with(')');
        !is_special && !text.contains(|it: char| it.is_control() || ";=|%*?[\\".contains(it))
    };
    let text = text.filter(is_writable).ok_or_else(|| {
        Failure::Call(format!("a dependency file cannot name `{}`: make would misread it", path.display()))
    })?;
    Ok(text.replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#").replace(':', "\\:"))
}
