//! Finds units and include files: on disk in any letter case, and in the embedded library.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use kpa_frontend::source::{Loader, Source};
use kpa_runtime::library;

const MEGABYTE_LIMIT: u64 = 256;
const UNIT_EXTENSIONS: [&str; 3] = [".pp", ".pas", ".p"];
const INCLUDE_EXTENSIONS: [&str; 4] = ["", ".inc", ".pp", ".pas"];

/// The folders that the user has named, to be searched after those of the files themselves.
#[derive(Clone, Debug, Default)]
pub struct SearchPaths {
    pub units: Vec<PathBuf>,
    pub includes: Vec<PathBuf>,
    /// Whether a source may name only files under these folders and under the program's own.
    pub is_confined: bool,
}

pub struct FileLoader {
    main: PathBuf,
    paths: SearchPaths,
    listings: Mutex<HashMap<PathBuf, Vec<OsString>>>,
    /// Each is read once, so that all the targets of a build get the same text.
    files_read: Mutex<BTreeMap<PathBuf, Source>>,
}

impl FileLoader {
    pub fn new(main: &Path, paths: SearchPaths) -> FileLoader {
        FileLoader { main: main.to_owned(), paths, listings: Mutex::default(), files_read: Mutex::default() }
    }

    /// A unit or an include file.
    fn read_named(&self, path: &Path) -> io::Result<Source> {
        if self.paths.is_confined && !self.is_in_named_folder(&path.canonicalize()?) {
            return Err(io::Error::other("`--no-files` allows only files under the program's folder, `-U` and `-I`"));
        }
        let mut files = self.files_read.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.contains_key(path) {
            files.insert(path.to_owned(), Source::user(path, read(path)?));
        }
        Ok(files[path].clone())
    }

    fn is_in_named_folder(&self, real_path: &Path) -> bool {
        let named = self.paths.units.iter().chain(&self.paths.includes).map(PathBuf::as_path);
        let folders = named.chain(self.main.parent()).map(|folder| Path::new(".").join(folder).canonicalize());
        folders.flatten().any(|folder| real_path.starts_with(folder))
    }

    /// The program and the user's other files that have been read, in order of their paths.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let files = self.files_read.lock().unwrap_or_else(PoisonError::into_inner);
        files.keys().chain([&self.main]).cloned().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The files that `name` with one of `extensions` may mean to `user`, nearest first.
    fn candidates<'a>(
        &'a self,
        name: &'a str,
        extensions: &'a [&str],
        user: &'a Source,
        named_folders: &'a [PathBuf],
    ) -> impl Iterator<Item = PathBuf> {
        let own_folders = [&user.path, &self.main].into_iter().filter_map(|file| file.parent());
        let folders = own_folders.chain(named_folders.iter().map(PathBuf::as_path)).chain([Path::new("")]);
        let paths = folders.flat_map(move |folder| extensions.iter().map(move |it| (folder, format!("{name}{it}"))));
        paths.filter_map(|(folder, name)| self.resolve(folder, &name)).filter(|path| path.is_file())
    }

    /// Follows a path as DOS would: with either kind of slash, and in any letter case.
    fn resolve(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        Path::new(&name.replace('\\', "/")).components().try_fold(folder.to_owned(), |path, component| {
            let Component::Normal(wanted) = component else { return Some(path.join(component)) };
            let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
            let entries = listings.entry(path.clone()).or_insert_with(|| list(&path));
            let alike = entries.iter().filter(|entry| entry.eq_ignore_ascii_case(wanted));
            // A folder that cannot be listed may still be entered.
            let entry = alike.max_by_key(|entry| (*entry == wanted, *entry)).map(OsString::as_os_str);
            entry.or(entries.is_empty().then_some(wanted)).map(|entry| path.join(entry))
        })
    }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut text) = (File::open(path)?, Vec::new());
    text.reserve(file.metadata()?.len().min(MEGABYTE_LIMIT << 20) as usize + 1);
    if file.take((MEGABYTE_LIMIT << 20) + 1).read_to_end(&mut text)? as u64 > MEGABYTE_LIMIT << 20 {
        return Err(io::Error::other(format!("it is larger than {MEGABYTE_LIMIT} megabytes")));
    }
    Ok(text)
}

fn list(folder: &Path) -> Vec<OsString> {
    fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

pub fn from_library(path: &str) -> Option<Source> {
    let path = path.to_ascii_lowercase();
    library::find(&path).map(|text| Source::library(path, text))
}

/// A learner's folder may well hold a program called `strings.pas`, which must not hide the library's unit.
fn may_be_unit(source: &Source) -> bool {
    source.text.windows("implementation".len()).any(|word| word.eq_ignore_ascii_case(b"implementation"))
}

impl Loader for FileLoader {
    fn find_unit(&self, name: &str, user: &Source) -> io::Result<Option<Source>> {
        let standard = from_library(&format!("{name}.pas"));
        if user.is_library || name.eq_ignore_ascii_case("system") {
            return Ok(standard);
        }
        for path in self.candidates(name, &UNIT_EXTENSIONS, user, &self.paths.units) {
            let source = self.read_named(&path)?;
            if standard.is_none() || may_be_unit(&source) {
                return Ok(Some(source));
            }
        }
        Ok(standard)
    }

    fn find_include(&self, name: &str, user: &Source) -> io::Result<Option<Source>> {
        if user.is_library {
            return Ok(from_library(name));
        }
        let mut candidates = self.candidates(name, &INCLUDE_EXTENSIONS, user, &self.paths.includes);
        candidates.next().map(|path| self.read_named(&path)).transpose()
    }

    fn library_units(&self) -> Vec<String> {
        let units = library::FILES.iter().filter_map(|(path, _)| path.strip_suffix(".pas"));
        units.filter(|name| !name.contains('/')).map(str::to_owned).collect()
    }
}
