//! A folder, and the folders in it, as a container of files.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::collector::{Collector, Reporter};
use super::container::{Container, Listed, MOST_FILES};
use super::junk;
use crate::base::text;
use crate::pictures::Fault;

pub struct FolderSource;

impl Container for FolderSource {
    type Key = PathBuf;

    fn open(&mut self, path: &PathBuf) -> Result<impl Read, Fault> {
        Ok(File::open(path)?)
    }

    fn unreadable(error: io::Error) -> Fault {
        Fault::Unreadable(error)
    }
}

impl FolderSource {
    /// The files under `top`, each once however many links lead to it.
    pub fn list(
        top: &Path,
        collector: &mut Collector,
        progress: &mut Reporter,
    ) -> Result<Vec<Listed<PathBuf>>, Fault> {
        let top = top.canonicalize()?;
        // The folders above `top` count as seen, since a link to one would lead back into `top`.
        let mut walk = Walk { seen: top.ancestors().map(Into::into).collect(), ..Walk::default() };
        walk.enter(&top, "")?;
        while let Some(entry) = walk.waiting.pop_front() {
            progress.report("looking for pictures")?;
            match walk.visit(&entry) {
                Err(Fault::TooManyFiles) => return Err(Fault::TooManyFiles),
                Err(fault) => collector.leave_out(&entry.shown, fault),
                Ok(()) => {}
            }
        }
        Ok(walk.files)
    }
}

#[derive(Default)]
struct Walk {
    waiting: VecDeque<Entry>,
    entries_seen: usize,
    /// Paths with their links resolved.
    seen: HashSet<PathBuf>,
    files: Vec<Listed<PathBuf>>,
}

struct Entry {
    path: PathBuf,
    name: String,
    /// The path from the top.
    shown: String,
    is_link: bool,
}

impl Walk {
    fn enter(&mut self, folder: &Path, prefix: &str) -> Result<(), Fault> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            self.entries_seen += 1;
            if self.entries_seen > MOST_FILES {
                return Err(Fault::TooManyFiles);
            }
            let entry = entry?;
            let name = text::decode(entry.file_name().as_encoded_bytes());
            let shown = format!("{prefix}{name}");
            let is_link = entry.file_type()?.is_symlink();
            entries.push(Entry { path: entry.path(), name, shown, is_link });
        }
        entries.sort_by(|a, b| a.path.cmp(&b.path));
        // Links wait until last, so that a file goes by its own name rather than an alias.
        let (links, others): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|entry| entry.is_link);
        for entry in others.into_iter().rev() {
            self.waiting.push_front(entry);
        }
        self.waiting.extend(links);
        Ok(())
    }

    fn visit(&mut self, Entry { path, name, shown, is_link }: &Entry) -> Result<(), Fault> {
        let metadata = match fs::metadata(path) {
            Ok(metadata) => metadata,
            Err(error) if junk::claims_to_be_image(name) && !junk::is_junk_file(name) => {
                return Err(error.into());
            }
            Err(_) => return Ok(()),
        };
        // Pipes and devices are left alone: opening one can block for ever.
        let is_wanted = (metadata.is_dir() && !junk::is_junk_folder(name))
            || (metadata.is_file() && !junk::is_junk_file(name));
        let path = if is_wanted && *is_link { path.canonicalize()? } else { path.clone() };
        if !is_wanted || !self.seen.insert(path.clone()) {
            return Ok(());
        }
        if metadata.is_dir() {
            return self.enter(&path, &format!("{shown}/"));
        }
        self.files.push(Listed { key: path, path: shown.clone(), size: metadata.len() });
        Ok(())
    }
}
