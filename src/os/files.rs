//! Files that parlor keeps: private, locked while in use, and replaced whole or not at all.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::{platform, reason};
use crate::app::system::{Folder, Store};
use crate::base::{limits, text};

const SETTINGS_BYTES: u64 = 64 << 10;

pub struct LockedFile {
    /// None if it had to be closed, and could not be opened again.
    file: Option<File>,
    path: PathBuf,
    /// Whether new contents get the permissions of the old, instead of being private.
    keeps_permissions: bool,
}

impl LockedFile {
    pub fn open(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let file = hold(path)?;
        let contents = read_all(&file, limits::JOURNAL_BYTES)?;
        let path = fs::canonicalize(path)?;
        Ok((Self { file: Some(file), path, keeps_permissions: false }, contents))
    }

    /// For a file that is the user's to share. A new one gets the system's usual permissions.
    pub fn open_document(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        if !path.exists() {
            File::options().append(true).create(true).open(path)?;
        }
        let (file, contents) = Self::open(path)?;
        Ok((Self { keeps_permissions: true, ..file }, contents))
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = match self.file.take() {
            Some(file) => file,
            None => hold(&self.path)?,
        };
        Ok(self.file.insert(file))
    }

    fn write_afresh(&mut self, text: &str) -> io::Result<()> {
        self.write_afresh_by(text, |draft, path| fs::rename(draft, path))
    }

    fn write_afresh_by(
        &mut self,
        text: &str,
        rename: impl Fn(&Path, &Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let old = self.file()?.metadata()?;
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let draft = self.path.with_file_name(format!(".{name}.new"));
        // A crash may have left one.
        let _ = fs::remove_file(&draft);
        let mut file = lock(lockable().create_new(true).open(&draft)?)?;
        if self.keeps_permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(old.permissions());
        }
        let mut written = file.write_all(text.as_bytes());
        if old.len() > 0 {
            written = written.and_then(|()| sync(&file));
        }
        if written.is_ok() && rename(&draft, &self.path).is_ok() {
            self.file = Some(file);
            return Ok(());
        }
        drop(file);
        let replaced = written.and_then(|()| {
            // Some systems rename only files that are closed. That leaves a moment with no lock,
            // so it is the second choice.
            self.file = None;
            let renamed = rename(&draft, &self.path);
            renamed.and(self.file().map(drop))
        });
        if replaced.is_err() {
            let _ = fs::remove_file(&draft);
        }
        replaced
    }
}

impl Store for LockedFile {
    fn append(&mut self, text: &str) -> Result<(), String> {
        self.file().and_then(|file| file.write_all(text.as_bytes())).map_err(|error| reason(&error))
    }

    fn replace(&mut self, text: &str) -> Result<(), String> {
        self.write_afresh(text).map_err(|error| reason(&error))
    }

    fn remove(mut self: Box<Self>) {
        // With no lock, it may be another parlor's by now.
        if self.file().is_ok() && fs::remove_file(&self.path).is_err() {
            self.file = None;
            // If this fails too, the file is removed later as one of the oldest in its folder.
            let _ = fs::remove_file(&self.path);
        }
    }
}

fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another parlor is using it")
}

/// Windows does not lock a file that is open only for appending.
fn lockable() -> OpenOptions {
    let mut options = platform::private_file();
    options.read(true).append(true);
    options
}

/// Opens or creates the file, and locks it.
fn hold(path: &Path) -> io::Result<File> {
    // Replacing a device would destroy it, and opening a pipe would hang.
    if fs::metadata(path).is_ok_and(|it| !it.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let file = lock(lockable().create(true).open(path)?)?;
    // Its last holder may have replaced it between the opening and the lock.
    if !platform::is_same_file(&file.metadata()?, &fs::metadata(path)?) {
        return Err(in_use());
    }
    Ok(file)
}

fn lock(file: File) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(in_use()),
        Err(TryLockError::Error(error)) => unless_unsupported(error).map(|()| file),
    }
}

fn sync(file: &File) -> io::Result<()> {
    file.sync_data().or_else(unless_unsupported)
}

/// A file system that cannot lock or sync, as on some network shares, is still good for saving.
fn unless_unsupported(error: io::Error) -> io::Result<()> {
    let is_unsupported =
        error.kind() == io::ErrorKind::Unsupported || platform::means_unsupported(&error);
    if is_unsupported { Ok(()) } else { Err(error) }
}

fn is_free(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| !matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// It holds `old`, in a folder of its own.
    fn old_file(name: &str) -> (LockedFile, PathBuf) {
        let folder = std::env::temp_dir().join(format!("parlor-{name}-{}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("save"), "old").unwrap();
        (LockedFile::open(&folder.join("save")).unwrap().0, folder)
    }

    /// It is still locked, can be added to, and has no draft beside it.
    #[track_caller]
    fn assert_goes_on_from(text: &str, mut file: LockedFile, folder: PathBuf) {
        let path = folder.join("save");
        assert_eq!(LockedFile::open(&path).err().unwrap().kind(), io::ErrorKind::ResourceBusy);
        file.append(", and more").unwrap();
        drop(file);
        assert_eq!(fs::read_to_string(path).unwrap(), format!("{text}, and more"));
        assert_eq!(names_in(&folder), ["save"]);
        fs::remove_dir_all(folder).unwrap();
    }

    #[test]
    fn a_file_is_replaced_where_only_closed_files_can_be_renamed() {
        let (mut file, folder) = old_file("closed-rename");
        let rename = |draft: &Path, path: &Path| match is_free(draft) && is_free(path) {
            true => fs::rename(draft, path),
            false => Err(io::ErrorKind::PermissionDenied.into()),
        };
        file.write_afresh_by("new", rename).unwrap();
        assert_goes_on_from("new", file, folder);
    }

    #[test]
    fn a_file_that_cannot_be_replaced_stays_as_it_was() {
        let (mut file, folder) = old_file("no-rename");
        assert!(file.write_afresh_by("new", |_, _| Err(io::Error::other("refused"))).is_err());
        assert_goes_on_from("old", file, folder);
    }

    #[test]
    fn the_draft_that_becomes_the_file_is_open_for_reading_so_that_windows_locks_it() {
        let (mut file, folder) = old_file("readable-draft");
        file.replace("new").unwrap();
        assert_eq!(file.file().unwrap().read(&mut [0]).unwrap(), 0);
        assert_goes_on_from("new", file, folder);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn only_what_a_file_system_cannot_do_is_forgiven() {
        let cannot_sync = File::open("/dev/null").unwrap();
        assert!(cannot_sync.sync_data().is_err() && sync(&cannot_sync).is_ok());
        assert!(unless_unsupported(rustix::io::Errno::NOLCK.into()).is_ok());
        assert!(unless_unsupported(rustix::io::Errno::IO.into()).is_err());
    }
}
