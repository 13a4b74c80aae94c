//! Files and folders, with the error numbers of the library's `os/interface.inc`.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{System, nanoseconds_since_1970};

const NOT_FOUND: i64 = 2;
const PATH_NOT_FOUND: i64 = 3;
const TOO_MANY_FILES: i64 = 4;
const ACCESS_DENIED: i64 = 5;
const BAD_HANDLE: i64 = 6;
const READ_FAILED: i64 = 100;
const WRITE_FAILED: i64 = 101;

const FIRST_HANDLE: i64 = 3;
const MAX_OPEN: usize = 1000;

pub struct Denied {
    pub number: i64,
    pub cause: ErrorKind,
}

pub type OsResult<T> = Result<T, Denied>;

pub enum Opened {
    File(File),
    /// The names that are still to come, the next one last.
    Listing(Vec<Vec<u8>>),
}

fn denied(number: i64) -> Denied {
    Denied { number, cause: ErrorKind::Other }
}

fn failed(number: i64) -> impl Fn(io::Error) -> Denied {
    move |error| Denied { number, cause: error.kind() }
}

impl From<io::Error> for Denied {
    fn from(error: io::Error) -> Denied {
        let number = match error.kind() {
            ErrorKind::NotFound => NOT_FOUND,
            ErrorKind::NotADirectory | ErrorKind::InvalidFilename => PATH_NOT_FOUND,
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => WRITE_FAILED,
            _ => ACCESS_DENIED,
        };
        failed(number)(error)
    }
}

impl System<'_> {
    fn ask_leave(&self) -> OsResult<()> {
        if self.may_use_files { Ok(()) } else { Err(denied(ACCESS_DENIED)) }
    }

    fn keep(&mut self, opened: Opened) -> OsResult<i64> {
        let index = self.opened.iter().position(Option::is_none).unwrap_or(self.opened.len());
        if index == MAX_OPEN {
            return Err(denied(TOO_MANY_FILES));
        }
        self.opened.resize_with(self.opened.len().max(index + 1), || None);
        self.opened[index] = Some(opened);
        Ok(index as i64 + FIRST_HANDLE)
    }

    fn entry(&mut self, handle: i64) -> Option<&mut Option<Opened>> {
        self.opened.get_mut(usize::try_from(handle.checked_sub(FIRST_HANDLE)?).ok()?)
    }

    fn file(&mut self, handle: i64) -> OsResult<&mut File> {
        if let Some(Some(Opened::File(file))) = self.entry(handle) { Ok(file) } else { Err(denied(BAD_HANDLE)) }
    }

    pub fn open(&mut self, path: &Path, flags: i64) -> OsResult<i64> {
        self.ask_leave()?;
        let [read, write, create, truncate, append, exclusive] = std::array::from_fn(|bit| flags & (1 << bit) != 0);
        let mut options = OpenOptions::new();
        options.read(read).write(write).create(create).truncate(truncate).append(append).create_new(exclusive);
        let file = options.open(path)?;
        if file.metadata()?.is_dir() { Err(denied(ACCESS_DENIED)) } else { self.keep(Opened::File(file)) }
    }

    pub fn open_temporary(&mut self) -> OsResult<i64> {
        self.ask_leave()?;
        self.keep(Opened::File(tempfile::tempfile()?))
    }

    pub fn close(&mut self, handle: i64) -> OsResult<()> {
        let was_open = (0..FIRST_HANDLE).contains(&handle) || self.entry(handle).and_then(Option::take).is_some();
        if was_open { Ok(()) } else { Err(denied(BAD_HANDLE)) }
    }

    pub fn read(&mut self, handle: i64, buffer: &mut [u8]) -> OsResult<i64> {
        let source: &mut dyn Read = if handle == 0 { &mut self.streams.input } else { self.file(handle)? };
        loop {
            match source.read(buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result.map(|count| count as i64).map_err(failed(READ_FAILED)),
            }
        }
    }

    pub fn write(&mut self, handle: i64, bytes: &[u8]) -> OsResult<i64> {
        let sink: &mut dyn Write = match handle {
            1 => &mut self.streams.output,
            2 => &mut self.streams.error,
            _ => self.file(handle)?,
        };
        sink.write_all(bytes).map(|()| bytes.len() as i64).map_err(failed(WRITE_FAILED))
    }

    pub fn seek(&mut self, handle: i64, offset: i64, origin: i64) -> OsResult<i64> {
        let position = match origin {
            0 => SeekFrom::Start(offset as u64),
            1 => SeekFrom::Current(offset),
            _ => SeekFrom::End(offset),
        };
        Ok(self.file(handle)?.seek(position)? as i64)
    }

    pub fn truncate(&mut self, handle: i64, size: i64) -> OsResult<()> {
        Ok(self.file(handle)?.set_len(size as u64)?)
    }

    /// The bytes of a `TOsFileStatus`.
    pub fn status(&self, path: &Path) -> OsResult<Vec<u8>> {
        self.ask_leave()?;
        let metadata = fs::metadata(path)?;
        let modified = nanoseconds_since_1970(metadata.modified()?);
        let flags = [metadata.is_dir(), metadata.permissions().readonly()].map(u8::from);
        Ok([&metadata.len().to_le_bytes()[..], &modified.to_le_bytes(), &flags].concat())
    }

    pub fn delete(&self, path: &Path) -> OsResult<()> {
        self.ask_leave()?;
        Ok(fs::remove_file(path)?)
    }

    pub fn rename(&self, old: &Path, new: &Path) -> OsResult<()> {
        self.ask_leave()?;
        Ok(fs::rename(old, new)?)
    }

    pub fn on_folder(&self, path: &Path, action: fn(&Path) -> io::Result<()>) -> OsResult<()> {
        self.ask_leave()?;
        Ok(action(path)?)
    }

    pub fn current_folder(&self) -> OsResult<Vec<u8>> {
        self.ask_leave()?;
        Ok(std::env::current_dir()?.into_os_string().into_encoded_bytes())
    }

    pub fn open_listing(&mut self, path: &Path) -> OsResult<i64> {
        self.ask_leave()?;
        let mut names = vec![b".".to_vec(), b"..".to_vec()];
        for entry in fs::read_dir(path)? {
            names.push(entry?.file_name().into_encoded_bytes());
        }
        names.reverse();
        self.keep(Opened::Listing(names))
    }

    /// The next name, or an empty one after the last.
    pub fn read_listing(&mut self, handle: i64) -> OsResult<Vec<u8>> {
        match self.entry(handle) {
            Some(Some(Opened::Listing(names))) => Ok(names.pop().unwrap_or_default()),
            _ => Err(denied(BAD_HANDLE)),
        }
    }
}
