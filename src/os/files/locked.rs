//! A file that parlor writes: private, locked while in use, and never left half replaced.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::sync::{self, unless_unsupported};
use crate::base::{Fallible, limits};
use crate::os::error::reason;
use crate::os::platform;
use crate::system::Store;

pub struct LockedFile {
    /// None if it had to be closed, and could not be opened again.
    file: Option<File>,
    path: PathBuf,
    /// Whether new contents get the permissions of the old, instead of being private.
    keeps_permissions: bool,
    /// Where a write began that failed and has yet to be cut off.
    torn_at: Option<u64>,
    /// A shorter copy on its way to the disk. It gets all that is added until it takes over.
    draft: Option<Draft>,
}

/// New contents beside a file. They are removed unless they have taken its place.
struct Draft {
    file: Option<File>,
    path: PathBuf,
}

impl Drop for Draft {
    fn drop(&mut self) {
        self.file = None;
        let _ = fs::remove_file(&self.path);
    }
}

type Rename = fn(&Path, &Path) -> io::Result<()>;
const RENAME: Rename = |draft, path| fs::rename(draft, path);

impl LockedFile {
    pub fn open(path: &Path) -> io::Result<(Self, Vec<u8>)> {
        let file = hold(path)?;
        let contents = read_all(&file, limits::JOURNAL_BYTES)?;
        let (file, path) = (Some(file), fs::canonicalize(path)?);
        let file = Self { file, path, keeps_permissions: false, torn_at: None, draft: None };
        if contents.is_empty() {
            file.sync_folder();
        }
        Ok((file, contents))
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

    fn sync_folder(&self) {
        sync::soon(self.path.parent().unwrap_or(&self.path));
    }

    fn cut_off_tear(&mut self) -> io::Result<()> {
        if let Some(length) = self.torn_at {
            self.file()?.set_len(length)?;
            self.torn_at = None;
        }
        Ok(())
    }

    fn add(&mut self, bytes: &[u8]) -> io::Result<()> {
        sync::check(&self.path)?;
        self.cut_off_tear()?;
        let file = self.file()?;
        let end = file.seek(SeekFrom::End(0))?;
        if let Err(error) = file.write_all(bytes) {
            self.torn_at = Some(end);
            return self.cut_off_tear().and(Err(error));
        }
        sync::soon(&self.path);
        Ok(())
    }

    /// Gives the draft what the file has just been given. One that fails costs only room.
    fn keep_draft_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(mut draft) = self.draft.take() else { return Ok(()) };
        draft.file.iter_mut().try_for_each(|file| file.write_all(bytes))?;
        if !sync::is_done(&draft.path) {
            self.draft = Some(draft);
            return Ok(());
        }
        sync::check(&draft.path)?;
        self.put_in_place(draft, RENAME)
    }

    fn write_draft(&mut self, bytes: &[u8]) -> io::Result<Draft> {
        self.draft = None;
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let path = self.path.with_file_name(format!(".{name}.new"));
        // A crash may have left one.
        let _ = fs::remove_file(&path);
        let mut draft = Draft { file: None, path };
        let file = draft.file.insert(lock(lockable().create_new(true).open(&draft.path)?)?);
        if self.keeps_permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(self.file()?.metadata()?.permissions());
        }
        file.write_all(bytes)?;
        Ok(draft)
    }

    fn replace_by(&mut self, bytes: &[u8], rename: Rename) -> io::Result<()> {
        let draft = self.write_draft(bytes)?;
        if let Some(file) = &draft.file
            && self.file()?.metadata()?.len() > 0
        {
            file.sync_data().or_else(unless_unsupported)?;
        }
        self.put_in_place(draft, rename)
    }

    fn put_in_place(&mut self, mut draft: Draft, rename: Rename) -> io::Result<()> {
        if rename(&draft.path, &self.path).is_ok() {
            self.file = draft.file.take();
        } else {
            // Some systems rename only files that are closed. That leaves a moment with no lock,
            // so it is the second choice.
            (self.file, draft.file) = (None, None);
            let renamed = rename(&draft.path, &self.path);
            renamed.and(self.file().map(drop))?;
        }
        self.torn_at = None;
        sync::soon(&self.path);
        self.sync_folder();
        Ok(())
    }
}

impl Store for LockedFile {
    fn append(&mut self, bytes: &[u8]) -> Fallible {
        self.add(bytes).map_err(|error| reason(&error))?;
        let _ = self.keep_draft_up(bytes);
        Ok(())
    }

    fn replace(&mut self, bytes: &[u8]) -> Fallible {
        self.replace_by(bytes, RENAME).map_err(|error| reason(&error))
    }

    fn compact(&mut self, bytes: &[u8]) {
        self.draft = self.write_draft(bytes).ok().inspect(|draft| sync::soon(&draft.path));
    }

    fn truncate(&mut self, length: usize) -> Fallible {
        self.torn_at = Some(length as u64);
        self.cut_off_tear().map_err(|error| reason(&error))
    }

    fn reserve(&mut self, bytes: u64) {
        let _ = self.file().and_then(|file| platform::reserve_room(file, bytes));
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

/// Windows neither locks nor shortens a file that is open only for appending.
fn lockable() -> OpenOptions {
    let mut options = platform::private_file();
    options.read(true).write(true);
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
    match platform::try_lock(&file) {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(in_use()),
        Err(TryLockError::Error(error)) => unless_unsupported(error).map(|()| file),
    }
}

pub fn is_free(path: &Path) -> bool {
    let is_locked = |file| matches!(platform::try_lock(&file), Err(TryLockError::WouldBlock));
    File::open(path).is_ok_and(|file| !is_locked(file))
}

pub fn read_all(file: &File, most: u64) -> io::Result<Vec<u8>> {
    let mut contents = Vec::new();
    if file.metadata()?.len() > most
        || file.take(most + 1).read_to_end(&mut contents)? as u64 > most
    {
        return Err(io::Error::other(format!("it is larger than {} KiB", most >> 10)));
    }
    Ok(contents)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;
    use crate::os::files::names_in;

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
        file.append(b", and more").unwrap();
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
        file.replace_by(b"new", rename).unwrap();
        assert_goes_on_from("new", file, folder);
    }

    #[test]
    fn a_file_that_cannot_be_replaced_stays_as_it_was() {
        let (mut file, folder) = old_file("no-rename");
        assert!(file.replace_by(b"new", |_, _| Err(io::Error::other("refused"))).is_err());
        assert_goes_on_from("old", file, folder);
    }

    #[test]
    fn the_draft_that_becomes_the_file_is_open_for_reading_so_that_windows_locks_it() {
        let (mut file, folder) = old_file("readable-draft");
        file.replace(b"new").unwrap();
        assert_eq!(file.file().unwrap().read(&mut [0]).unwrap(), 0);
        assert_goes_on_from("new", file, folder);
    }

    #[test]
    fn a_shorter_copy_takes_over_once_it_is_on_the_disk_with_all_that_was_added_meanwhile() {
        let (mut file, folder) = old_file("compact");
        file.compact(b"o");
        assert_eq!(fs::read_to_string(folder.join("save")).unwrap(), "old");
        file.append(b"+").unwrap();
        sync::finish();
        assert_goes_on_from("o+", file, folder);
    }

    #[test]
    fn a_file_that_is_closed_before_its_shorter_copy_is_ready_leaves_no_draft() {
        let (mut file, folder) = old_file("closed-early");
        file.compact(b"o");
        drop(file);
        assert_goes_on_from("old", LockedFile::open(&folder.join("save")).unwrap().0, folder);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn only_what_a_file_system_cannot_do_is_forgiven() {
        let cannot_sync = File::open("/dev/null").unwrap();
        assert!(unless_unsupported(cannot_sync.sync_data().unwrap_err()).is_ok());
        assert!(unless_unsupported(rustix::io::Errno::NOLCK.into()).is_ok());
        assert!(unless_unsupported(rustix::io::Errno::IO.into()).is_err());
    }
}
