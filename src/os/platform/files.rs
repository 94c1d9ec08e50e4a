//! Locking a file, syncing it, and setting room aside for it.

use std::fs::{File, TryLockError};
use std::io;
use std::path::Path;

/// Keeps other parlors out until the file is closed. Anyone may still read it.
#[cfg(unix)]
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

/// Windows lets nobody read what is locked, so the lock is on a byte that no file of ours reaches.
#[cfg(windows)]
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    match file_guard::try_lock(file, file_guard::Lock::Exclusive, i32::MAX as usize, 1) {
        Ok(guard) => {
            // Closing the file unlocks it.
            std::mem::forget(guard);
            Ok(())
        }
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(TryLockError::WouldBlock),
        Err(error) => Err(TryLockError::Error(error)),
    }
}

/// Windows syncs only what is open for writing, and Unix opens a folder only for reading.
pub fn open_to_sync(path: &Path) -> io::Result<File> {
    File::options().read(true).write(cfg!(windows)).open(path)
}

#[cfg(target_os = "linux")]
pub fn reserve_room(file: &File, bytes: u64) -> io::Result<()> {
    let flags = rustix::fs::FallocateFlags::KEEP_SIZE;
    Ok(rustix::fs::fallocate(file, flags, file.metadata()?.len(), bytes)?)
}

#[cfg(not(target_os = "linux"))]
pub fn reserve_room(_: &File, _: u64) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
