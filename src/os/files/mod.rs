//! Where parlor's files are, and reading them.

mod locked;
mod sync;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

pub use locked::LockedFile;
use locked::{is_free, read_all};
pub use sync::finish as finish_writing;

use super::platform;
use crate::base::{limits, text};
use crate::system::Folder;

const SETTINGS_BYTES: u64 = 64 << 10;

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
        if !is_hidden && metadata.is_file() && is_free(&entry.path()) {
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

pub fn open_settings() -> io::Result<(LockedFile, Vec<u8>)> {
    let path = settings_path().ok_or(io::Error::other("there is no home folder"))?;
    if let Some(folder) = path.parent() {
        platform::create_private_folder(folder)?;
    }
    let (file, contents) = LockedFile::open(&path)?;
    if contents.len() as u64 > SETTINGS_BYTES {
        return Err(io::Error::other("it is too large to be parlor's settings"));
    }
    Ok((file, contents))
}
