//! Files that parlor keeps: private, locked while in use, and replaced whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{platform, reason};
use crate::app::system::{Folder, Store};
use crate::base::{limits, text};

const SETTINGS_BYTES: u64 = 64 << 10;

pub struct LockedFile {
    file: File,
    path: PathBuf,
    /// Whether new contents get the permissions of the old, instead of being private.
    keeps_permissions: bool,
}

impl LockedFile {
    pub fn open(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        // Replacing a device would destroy it, and opening a pipe would hang.
        if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file = lock(platform::private_file().read(true).append(true).create(true).open(path)?)?;
        // Its last holder may have replaced it between the opening and the lock.
        if !platform::is_same_file(&file.metadata()?, &fs::metadata(path)?) {
            return Err(in_use());
        }
        let contents = read_all(&file, limits::JOURNAL_BYTES)?;
        Ok((Self { file, path: fs::canonicalize(path)?, keeps_permissions: false }, contents))
    }

    /// For a file that is the user's to share. A new one gets the system's usual permissions.
    pub fn open_document(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        if !path.exists() {
            File::options().append(true).create(true).open(path)?;
        }
        let (file, contents) = Self::open(path)?;
        Ok((Self { keeps_permissions: true, ..file }, contents))
    }

    fn write_afresh(&mut self, text: &str) -> io::Result<()> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let draft = self.path.with_file_name(format!(".{name}.new"));
        // A crash may have left one.
        let _ = fs::remove_file(&draft);
        let mut file = lock(platform::private_file().append(true).create_new(true).open(&draft)?)?;
        if self.keeps_permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(self.file.metadata()?.permissions());
        }
        let has_contents_to_lose = self.file.metadata()?.len() > 0;
        let mut written = file.write_all(text.as_bytes());
        if has_contents_to_lose {
            written = written.and_then(|()| file.sync_data());
        }
        if let Err(error) = written.and_then(|()| fs::rename(&draft, &self.path)) {
            let _ = fs::remove_file(&draft);
            return Err(error);
        }
        self.file = file;
        Ok(())
    }
}

impl Store for LockedFile {
    fn append(&mut self, text: &str) -> Result<(), String> {
        self.file.write_all(text.as_bytes()).map_err(|error| reason(&error))
    }

    fn replace(&mut self, text: &str) -> Result<(), String> {
        self.write_afresh(text).map_err(|error| reason(&error))
    }

    fn remove(self: Box<Self>) {
        // If this fails, the file is removed later as one of the oldest in its folder.
        let _ = fs::remove_file(&self.path);
    }
}

fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another parlor is using it")
}

/// A file system without locks is still good for saving.
fn lock(file: File) -> io::Result<File> {
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) { Err(in_use()) } else { Ok(file) }
}

fn read_all(file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    if file.metadata()?.len() > most
        || file.take(most + 1).read_to_end(&mut contents)? as u64 > most
    {
        return Err(io::Error::other(format!("it is larger than {} KiB", most >> 10)));
    }
    Ok(contents)
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_all(&File::open(path)?, limits::JOURNAL_BYTES)
}

/// Where parlor keeps all but its settings.
pub fn state_path() -> io::Result<PathBuf> {
    let state = platform::state_folder().ok_or(io::Error::other("there is no home folder"))?;
    Ok(state.join("parlor"))
}

fn folder_path(folder: Folder) -> io::Result<PathBuf> {
    Ok(state_path()?.join(folder.name()))
}

pub fn folder(folder: Folder) -> io::Result<PathBuf> {
    let path = folder_path(folder)?;
    platform::create_private_folder(&path)?;
    Ok(path)
}

/// The files that no other process has locked, the newest first.
pub fn list(folder: Folder) -> Vec<PathBuf> {
    let Ok(entries) = folder_path(folder).and_then(fs::read_dir) else { return Vec::new() };
    let mut files = Vec::new();
    for entry in entries.flatten() {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        let Ok(metadata) = entry.metadata() else { continue };
        let Ok(modified) = metadata.modified() else { continue };
        if !is_hidden && metadata.is_file() && File::open(entry.path()).and_then(lock).is_ok() {
            files.push((modified, entry.path()));
        }
    }
    files.sort();
    files.into_iter().rev().map(|(_, path)| path).collect()
}

/// A name that is not Unicode is left out, since it could not be typed.
pub fn names_in(folder: &Path) -> Vec<String> {
    const MOST_NAMES: usize = 50_000;
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let mut names = Vec::new();
    for entry in entries.flatten().take(MOST_NAMES) {
        let Ok(mut name) = entry.file_name().into_string() else { continue };
        let Ok(kind) = entry.file_type() else { continue };
        if kind.is_dir() || (kind.is_symlink() && entry.path().is_dir()) {
            name.push(std::path::MAIN_SEPARATOR);
        }
        names.push(name);
    }
    names
}

pub fn settings_path() -> Option<PathBuf> {
    Some(platform::settings_folder()?.join("parlor").join("settings"))
}

/// Empty if there is no file.
pub fn read_settings() -> String {
    let file = settings_path().and_then(|path| File::open(path).ok());
    text::decode(&file.and_then(|file| read_all(&file, SETTINGS_BYTES).ok()).unwrap_or_default())
}

pub fn write_settings(text: &str) -> io::Result<()> {
    let path = settings_path().ok_or(io::Error::other("there is no home folder"))?;
    if let Some(folder) = path.parent() {
        platform::create_private_folder(folder)?;
    }
    let (mut file, old) = LockedFile::open(&path)?;
    if old.len() as u64 > SETTINGS_BYTES {
        return Err(io::Error::other("it is too large to be parlor's settings"));
    }
    file.write_afresh(text)
}
