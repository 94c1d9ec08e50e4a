//! The folders of games that are saved without asking, and offering to continue one.

use std::path::PathBuf;

use super::save::{DECLINED, Saved};
use crate::base::{Fallible, journal};
use crate::games::Setup;
use crate::system::{Files, Folder, Store, System};

const KEPT: usize = 3;

/// The games to offer for Continue, the latest first, each with a few words on it.
pub fn list(files: &mut dyn Files) -> Vec<(PathBuf, String)> {
    let described = files.list(Folder::Saves).into_iter().filter_map(|path| {
        let about = Saved::read(&files.read(&path).ok()?).ok()?.about();
        Some((path, about))
    });
    described.take(KEPT).collect()
}

pub fn folder_for(setup: &Setup) -> Folder {
    if setup.people.is_empty() { Folder::HeadlessSaves } else { Folder::Saves }
}

/// The hosted game that `setup` would replace without a word, if it never came to its end.
pub fn unfinished(setup: &Setup, files: &mut dyn Files) -> Option<(PathBuf, String)> {
    setup.hosting.as_ref().filter(|_| setup.save.is_none())?;
    files.list(folder_for(setup)).into_iter().find_map(|path| {
        let file = files.read(&path).ok()?;
        let saved = Saved::read(&file).ok().filter(|saved| saved.heading.hosting.is_some())?;
        let is_open = !saved.is_declined && saved.fits(setup) && saved.has_been_played();
        Some(is_open.then(|| (path, saved.about())))
    })?
}

/// Keeps [`unfinished`] from offering the same game again. The menu still does.
pub fn decline(setup: &Setup, files: &mut dyn Files) {
    let Some((path, _)) = unfinished(setup, files) else { return };
    if let Ok((mut store, file)) = files.open(&path) {
        let entry = journal::entry(&[DECLINED.into()]);
        let whole = store.truncate(journal::without_torn_end(&file).len());
        // A failure costs only a second question.
        let _ = whole.and_then(|()| store.append(entry.as_bytes()));
    }
}

/// For a game that is about to begin.
pub fn create(folder: Folder, system: &mut dyn System) -> Fallible<(Box<dyn Store>, PathBuf)> {
    let path = system.folder(folder)?.join(format!("{:08x}.save", system.entropy()() as u32));
    Ok((system.open(&path)?.0, path))
}

/// Removes the oldest saves, to make room for one that has just been begun. One that cannot be
/// read, perhaps because a newer parlor wrote it, is left alone, and so is one that owes results.
pub fn prune(folder: Folder, files: &mut dyn Files) {
    let mut kept = 0;
    for path in files.list(folder) {
        if let Ok((store, file)) = files.open(&path) {
            let is_spare = Saved::read(&file).is_ok_and(|saved| !saved.results.is_behind());
            kept += usize::from(is_spare);
            if file.is_empty() || (is_spare && kept >= KEPT) {
                store.remove();
            }
        }
    }
}
