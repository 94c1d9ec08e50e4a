//! The folder in which the pictures of every drawing round are kept, a sheet for each round.

use std::path::PathBuf;

use crate::base::{Fallible, PersonId, Time};
use crate::client::Frontend;
use crate::pictures::{Import, PictureSet, sheet};
use crate::system::{Files, Folder};

/// The newest first.
pub fn list(files: &mut dyn Files) -> Vec<Import> {
    let paths = files.list(Folder::Drawings);
    paths.iter().map(|path| Import::of(&path.to_string_lossy())).collect()
}

/// The sheet of one round. It follows the gallery, so that what is struck out is not kept.
#[derive(Default)]
pub struct RoundSheet {
    path: Option<PathBuf>,
    /// What was last asked to be kept, even if that failed.
    pictures: PictureSet,
    has_failed: bool,
}

impl RoundSheet {
    /// Keeps the gallery as it now stands, if there is one on the screen.
    pub fn follow(&mut self, frontend: &mut Frontend, now: Time, files: &mut dyn Files) {
        let Some(group) = frontend.group() else { return };
        let drawing = group.models().get(PersonId::FIRST).and_then(|it| it.drawing());
        let pictures = drawing.filter(|it| it.gallery.is_some()).map(|it| it.kept_pictures());
        let Some(pictures) = pictures.filter(|it| *it != self.pictures) else { return };
        self.pictures = pictures;
        let written = self.write(files);
        self.has_failed = written.is_err();
        if let Err(why) = written {
            group.warn(&format!("The drawings are not kept: {why}."), now);
        }
        frontend.menu_data_mut().drawings = list(files);
    }

    /// Tries once more after a failure.
    pub fn finish(mut self, frontend: &mut Frontend, now: Time, files: &mut dyn Files) {
        if self.has_failed {
            self.pictures = PictureSet::default();
        }
        self.follow(frontend, now, files);
    }

    fn write(&mut self, files: &mut dyn Files) -> Fallible {
        let text = sheet::print(&self.pictures);
        let path = match self.path.clone() {
            Some(path) => path,
            None => path_for(&text, files)?,
        };
        let (mut store, old) = files.open(self.path.insert(path))?;
        let written = store.replace(text.as_bytes());
        if text.is_empty() || (old.is_empty() && written.is_err()) {
            store.remove();
        }
        written
    }
}

/// A host that has been restarted in the gallery finds the sheet that it began.
fn path_for(text: &str, files: &mut dyn Files) -> Fallible<PathBuf> {
    let folder = files.folder(Folder::Drawings)?;
    let mut paths = (1..).map(|number| folder.join(format!("drawings-{number}.txt")));
    let is_free = |path: &PathBuf| {
        !files.exists(path) || files.read(path).is_ok_and(|file| file == text.as_bytes())
    };
    Ok(paths.find(is_free).expect("the numbers never run out"))
}
