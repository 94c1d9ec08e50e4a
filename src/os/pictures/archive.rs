//! A zip or jar as a container of files. Nothing is written to disk.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::container::{Container, Listed, MOST_FILES};
use super::litter;
use crate::base::limits;
use crate::pictures::error::Fault;

/// The zip library reads an archive's whole index before its files can be counted, and uses several
/// times the index's size in memory. So the index is held to this size.
const INDEX_BYTES: u64 = 4 << 20;

pub struct Archive<R>(ZipArchive<Metered<R>>);

impl<R: Read + Seek> Archive<R> {
    pub fn new(file: R) -> Result<Self, Fault> {
        let allowance = Rc::new(Cell::new(INDEX_BYTES));
        let zip = ZipArchive::new(Metered { file, allowance: allowance.clone() });
        if allowance.replace(u64::MAX) == 0 {
            return Err(Fault::TooManyFiles);
        }
        Ok(Self(zip?))
    }

    pub fn list(&self) -> Result<Vec<Listed<usize>>, Fault> {
        if self.0.len() > MOST_FILES {
            return Err(Fault::TooManyFiles);
        }
        if self.0.has_duplicate_names() {
            return Err(Fault::NameUsedTwice);
        }
        let mut files = Vec::new();
        let mut unpacked: u64 = 0;
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            unpacked = unpacked.saturating_add(entry.size());
            // Some Windows tools put backslashes between folders.
            let path = entry.name()?.replace('\\', "/");
            if entry.is_file() && !is_litter(&path) {
                files.push(Listed { key: index, path, size: entry.size() });
            }
        }
        if unpacked > limits::SOURCE_BYTES { Err(Fault::TooLargeUnpacked) } else { Ok(files) }
    }
}

fn is_litter(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut folders = folders.split('/').filter(|folder| !matches!(*folder, "." | ".."));
    litter::is_litter_file(name) || folders.any(litter::is_litter_folder)
}

impl<R: Read + Seek> Container for Archive<R> {
    type Key = usize;

    fn open(&mut self, &index: &usize) -> Result<impl Read, Fault> {
        let entry = self.0.by_index_data(index)?;
        if entry.encrypted() {
            return Err(Fault::Encrypted);
        }
        if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(Fault::OtherCompression);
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
struct Metered<R> {
    file: R,
    allowance: Rc<Cell<u64>>,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.by_ref().take(self.allowance.get()).read(buffer)?;
        self.allowance.set(self.allowance.get() - read as u64);
        Ok(read)
    }
}

impl<R: Seek> Seek for Metered<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
