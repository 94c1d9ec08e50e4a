//! A zip or jar as a container of files. Nothing is written to disk.

use std::cell::Cell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

use zip::result::ZipError;
use zip::{CompressionMethod, ZipArchive};

use super::container::{Container, Listed, MOST_FILES};
use super::litter;
use super::refusal::Cause;
use crate::base::limits;

/// An archive's index takes several times this much memory, and is read before it can be counted.
const INDEX_BYTES: u64 = 4 << 20;

pub struct Archive<R>(ZipArchive<Rationed<R>>);

impl<R: Read + Seek> Archive<R> {
    pub fn new(file: R) -> Result<Self, Cause> {
        let ration = Rc::new(Cell::new(INDEX_BYTES));
        let zip = ZipArchive::new(Rationed { file, ration: ration.clone() });
        if ration.replace(u64::MAX) == 0 {
            return Err(Cause::TooManyFiles);
        }
        Ok(Self(zip?))
    }

    pub fn list(&self) -> Result<Vec<Listed<usize>>, Cause> {
        if self.0.len() > MOST_FILES {
            return Err(Cause::TooManyFiles);
        }
        if self.0.has_duplicate_names() {
            return Err(Cause::NameUsedTwice);
        }
        let (mut files, mut unpacked) = (Vec::new(), 0_u64);
        for index in 0..self.0.len() {
            let entry = self.0.by_index_data(index)?;
            unpacked = unpacked.saturating_add(entry.size());
            // Some Windows tools write their own separator.
            let path = entry.name()?.replace('\\', "/");
            if entry.is_file() && !is_litter(&path) {
                files.push(Listed { key: index, path, size: entry.size() });
            }
        }
        if unpacked > limits::SOURCE_BYTES { Err(Cause::TooLargeUnpacked) } else { Ok(files) }
    }
}

fn is_litter(path: &str) -> bool {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let mut folders = folders.split('/').filter(|folder| !matches!(*folder, "." | ".."));
    litter::is_litter_file(name) || folders.any(litter::is_litter_folder)
}

impl<R: Read + Seek> Container for Archive<R> {
    type Key = usize;

    fn open(&mut self, &index: &usize) -> Result<impl Read, Cause> {
        let entry = self.0.by_index_data(index)?;
        if entry.encrypted() {
            return Err(Cause::Encrypted);
        }
        if !matches!(entry.compression(), CompressionMethod::Stored | CompressionMethod::Deflated) {
            return Err(Cause::OtherCompression);
        }
        Ok(self.0.by_index(index)?)
    }

    fn unreadable(error: io::Error) -> Cause {
        Cause::DamagedArchive(error.to_string())
    }
}

impl From<ZipError> for Cause {
    fn from(error: ZipError) -> Self {
        Self::DamagedArchive(error.to_string())
    }
}

/// A file that seems to end once `ration` bytes have been read from it.
struct Rationed<R> {
    file: R,
    ration: Rc<Cell<u64>>,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.by_ref().take(self.ration.get()).read(buffer)?;
        self.ration.set(self.ration.get() - read as u64);
        Ok(read)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}
