//! Getting what was written onto the disk, on a thread that the loop never waits for.
//!
//! Files are known by path, since a second handle would keep a closed file locked.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::os::platform;

/// Between rounds of syncing, so that a busy file does not keep the disk busy.
const REST: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Work {
    waiting: BTreeSet<PathBuf>,
    in_hand: BTreeSet<PathBuf>,
    failures: BTreeMap<PathBuf, io::Error>,
}

static WORK: LazyLock<Mutex<Work>> = LazyLock::new(Mutex::default);
static CHANGED: Condvar = Condvar::new();

fn work() -> MutexGuard<'static, Work> {
    WORK.lock().unwrap_or_else(PoisonError::into_inner)
}

fn work_when(is_ready: impl Fn(&Work) -> bool) -> MutexGuard<'static, Work> {
    CHANGED.wait_while(work(), |work| !is_ready(work)).unwrap_or_else(PoisonError::into_inner)
}

/// For a file that has changed, or a folder in which a file was made or renamed.
pub fn soon(path: &Path) {
    static THREAD: std::sync::Once = std::sync::Once::new();
    THREAD.call_once(|| {
        std::thread::spawn(|| {
            loop {
                drop(work_when(|work| !work.waiting.is_empty()));
                sync_waiting();
                std::thread::sleep(REST);
            }
        });
    });
    let mut work = work();
    if !work.waiting.contains(path) {
        work.waiting.insert(path.into());
        CHANGED.notify_all();
    }
}

pub fn is_done(path: &Path) -> bool {
    let work = work();
    !work.waiting.contains(path) && !work.in_hand.contains(path)
}

/// Gives the failure of an earlier sync, once.
pub fn check(path: &Path) -> io::Result<()> {
    work().failures.remove(path).map_or(Ok(()), Err)
}

/// Waits until all that has been written is on the disk.
pub fn finish() {
    sync_waiting();
}

fn sync_waiting() {
    let paths = {
        let mut work = work_when(|work| work.in_hand.is_empty());
        work.in_hand = std::mem::take(&mut work.waiting);
        work.in_hand.clone()
    };
    for path in paths {
        // A file that cannot be opened has been removed, or is a folder on Windows.
        let Ok(file) = platform::open_to_sync(&path) else { continue };
        if let Err(error) = file.sync_data().or_else(unless_unsupported) {
            work().failures.insert(path, error);
        }
    }
    work().in_hand.clear();
    CHANGED.notify_all();
}

/// A file system that cannot lock or sync, as on some network shares, is still good for saving.
pub fn unless_unsupported(error: io::Error) -> io::Result<()> {
    let is_unsupported =
        error.kind() == io::ErrorKind::Unsupported || platform::means_unsupported(&error);
    if is_unsupported { Ok(()) } else { Err(error) }
}
