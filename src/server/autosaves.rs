//! The folder of games that are saved without asking, from which the menu offers Continue.

use std::path::PathBuf;

use super::save::Saved;
use crate::system::{Files, Folder, System};

const KEPT: usize = 3;

/// The games to offer for Continue, the latest first.
pub fn list(files: &mut dyn Files) -> Vec<(PathBuf, String)> {
    let paths = files.list(Folder::Saves);
    let described = paths.into_iter().filter_map(|path| {
        let about = Saved::read(&files.read(&path).ok()?).ok()?.about();
        Some((path, about))
    });
    described.take(KEPT).collect()
}

/// For a game that is about to begin.
pub fn new_path(system: &mut dyn System) -> Result<PathBuf, String> {
    Ok(system.folder(Folder::Saves)?.join(format!("{:08x}.save", system.entropy()() as u32)))
}

/// Removes the oldest saves, to make room for one that has just been begun. One that cannot be
/// read, perhaps because a newer parlor wrote it, is left alone.
pub fn prune(files: &mut dyn Files) {
    let mut kept = 0;
    for path in files.list(Folder::Saves) {
        if let Ok((store, file)) = files.open(&path) {
            let is_readable = Saved::read(&file).is_ok();
            kept += usize::from(is_readable);
            if file.is_empty() || (is_readable && kept >= KEPT) {
                store.remove();
            }
        }
    }
}
