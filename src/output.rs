//! Writes the files that a command makes: whole or not at all, and never over a source.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};

const SOURCE_EXTENSIONS: [&str; 7] = ["pas", "pp", "p", "dpr", "lpr", "inc", "fun"];

pub struct Product {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub is_executable: bool,
}

impl Product {
    pub fn data(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Product {
        Product { path: path.into(), bytes: bytes.into(), is_executable: false }
    }

    /// Writes the bytes beside their place. A device such as `/dev/null` has no such place, and is written to at once.
    fn stage(&self) -> io::Result<Option<NamedTempFile>> {
        if self.path.is_dir() || self.path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        } else if self.path.exists() && !self.path.is_file() {
            return fs::write(&self.path, &self.bytes).map(|()| None);
        }
        let mut file = builder(self.is_executable).tempfile_in(self.path.parent().unwrap_or(Path::new("")))?;
        file.write_all(&self.bytes)?;
        Ok(Some(file))
    }
}

#[cfg(unix)]
fn builder(is_executable: bool) -> tempfile::Builder<'static, 'static> {
    let mut builder = tempfile::Builder::new();
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if is_executable { 0o777 } else { 0o666 }));
    builder
}

#[cfg(not(unix))]
fn builder(_is_executable: bool) -> tempfile::Builder<'static, 'static> {
    tempfile::Builder::new()
}

/// Puts no product in its place until all have been written.
pub fn write(products: &[Product], sources: &[PathBuf]) -> Result {
    for (index, Product { path, .. }) in products.iter().enumerate() {
        if is_source(path, sources) {
            return Err(Failure::Call(format!("`{}` is a source file, which no output may replace", path.display())));
        } else if products[..index].iter().any(|other| place(&other.path) == place(path)) {
            return Err(Failure::Call(format!("`{}` is named for two outputs", path.display())));
        }
    }
    let failure = |product: &Product, error: io::Error| Failure::file("write", &product.path, &error);
    let staged = products.iter().map(|product| product.stage().map_err(|error| failure(product, error)));
    for (product, file) in products.iter().zip(staged.collect::<Result<Vec<_>>>()?) {
        file.map(|file| file.persist(&product.path)).transpose().map_err(|error| failure(product, error.error))?;
    }
    Ok(())
}

/// As [`write`], but makes the folders first, and takes away again those that stay empty.
pub fn write_in_new_folders(products: &[Product], folders: &[PathBuf], sources: &[PathBuf]) -> Result {
    let is_new = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let new: Vec<&Path> = folders.iter().flat_map(|folder| folder.ancestors()).filter(is_new).collect();
    let make = |it: &PathBuf| fs::create_dir_all(it).map_err(|error| Failure::file("make the folder", it, &error));
    let written = folders.iter().try_for_each(make).and_then(|()| write(products, sources));
    written.inspect_err(|_| new.iter().for_each(|folder| _ = fs::remove_dir(folder)))
}

/// The same for two names of one file, which need not exist yet.
fn place(path: &Path) -> PathBuf {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    folder.canonicalize().unwrap_or(folder).join(path.file_name().unwrap_or_default())
}

fn is_source(path: &Path, sources: &[PathBuf]) -> bool {
    let Ok(real) = path.canonicalize() else { return false };
    SOURCE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
        || sources.iter().any(|source| source.canonicalize().is_ok_and(|source| source == real))
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// The name of `source` with `suffix` in place of its extension.
pub fn named_after(source: &Path, suffix: &str) -> PathBuf {
    let mut name = source.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    name.into()
}
