//! A zip or jar as a container of files. Nothing is written to disk.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::container::{Container, Listed, MOST_FILES};
use super::junk;
use crate::base::limits;
use crate::pictures::Fault;
use crate::pictures::error::size;

/// The zip library reads an archive's whole index before its files can be counted, and uses several
/// times the index's size in memory. So the index is held to this size.
const INDEX_BYTES: u64 = 4 << 20;

pub struct Archive<R>(ZipArchive<Limited<R>>);

impl<R: Read + Seek> Archive<R> {
    pub fn new(file: R) -> Result<Self, Fault> {
        let limit = Rc::new(Cell::new(INDEX_BYTES));
        let zip = ZipArchive::new(Limited { file, limit: limit.clone() });
        if limit.replace(u64::MAX) == 0 {
            return Err(Fault::TooManyFiles);
        }
        Ok(Self(zip?))
    }

    pub fn list(&self) -> Result<Vec<Listed<usize>>, Fault> {
        if self.0.len() > MOST_FILES {
            return Err(Fault::TooManyFiles);
        }
        if self.0.has_duplicate_names() {
            return Err(Fault::new("holds two files with the same path", "pack it again"));
        }
        let mut files = Vec::new();
        let mut unpacked: u64 = 0;
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            unpacked = unpacked.saturating_add(entry.size());
            // Some Windows tools put backslashes between folders.
            let path = entry.name()?.replace('\\', "/");
            if entry.is_file() && !is_junk(&path) {
                files.push(Listed { key: index, path, size: entry.size() });
            }
        }
        if unpacked > limits::SOURCE_BYTES {
            let wrong = format!("unpacks to more than the limit of {}", size(limits::SOURCE_BYTES));
            return Err(Fault::new(wrong, "make it smaller"));
        }
        Ok(files)
    }
}

fn is_junk(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut folders = folders.split('/').filter(|folder| !matches!(*folder, "." | ".."));
    junk::is_junk_file(name) || folders.any(junk::is_junk_folder)
}

impl<R: Read + Seek> Container for Archive<R> {
    type Key = usize;

    fn open(&mut self, &index: &usize) -> Result<impl Read, Fault> {
        let entry = self.0.by_index_data(index)?;
        let unpack = "unpack it, and give the folder";
        if entry.encrypted() {
            return Err(Fault::new("is locked with a password", unpack));
        }
        if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(Fault::new("is packed by a method other than deflate", unpack));
        }
        Ok(self.0.by_index(index)?)
    }

    fn unreadable(error: io::Error) -> Fault {
        Fault::DamagedArchive(error.to_string())
    }
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        Self::DamagedArchive(error.to_string())
    }
}

/// A file that seems to end once `allowance` bytes have been read from it.
struct Limited<R> {
    file: R,
    limit: Rc<Cell<u64>>,
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.by_ref().take(self.limit.get()).read(buffer)?;
        self.limit.set(self.limit.get() - read as u64);
        Ok(read)
    }
}

impl<R: Seek> Seek for Limited<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
