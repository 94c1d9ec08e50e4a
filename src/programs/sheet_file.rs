//! The sheet that the picture editor has open.

use std::path::PathBuf;

use crate::base::{Fallible, limits, text};
use crate::pictures::{Picture, PictureSet, sheet};
use crate::system::{Files, Store};

const MISTAKES_SHOWN: usize = 5;

pub struct SheetFile {
    pub path: PathBuf,
    store: Box<dyn Store>,
    /// Whether it was begun by opening it, and nothing has been saved in it.
    pub is_unused: bool,
    /// The pictures that the editor last knew the file to hold. Any others are not its to remove.
    own: Vec<Picture>,
}

impl SheetFile {
    /// Opens or begins a sheet, and gives its pictures, with those of `more` that it lacks.
    ///
    /// Saving writes the whole file anew. So one that cannot be read whole is not opened.
    pub fn open(
        typed: &str,
        more: PictureSet,
        files: &mut dyn Files,
    ) -> Fallible<(Self, PictureSet)> {
        let path = files.locate(typed);
        let failure = |why: String| format!("cannot draw in {}: {why}", path.display());
        let is_new = !files.exists(&path);
        let (store, bytes) = files.open_document(&path).map_err(failure)?;
        let mut pictures = read(&bytes).map_err(failure)?;
        let own = pictures.clone();
        let count = own.len();
        for picture in more {
            if !pictures.iter().any(|other| other.black == picture.black) {
                pictures.push(picture);
            }
        }
        if pictures.len() > limits::PICTURES {
            return Err(failure(format!("a set holds at most {} pictures", limits::PICTURES)));
        }
        let pictures: PictureSet = pictures.into_iter().collect();
        let mut file = Self { path: path.clone(), store, is_unused: is_new, own };
        if pictures.len() > count {
            file.save(&pictures, files).map_err(failure)?;
        }
        Ok((file, pictures))
    }

    /// Keeps whatever another program has added since the sheet was opened.
    pub fn save(&mut self, pictures: &PictureSet, files: &mut dyn Files) -> Fallible {
        let old = if files.exists(&self.path) { files.read(&self.path)? } else { Vec::new() };
        // As they will be read back, which trims their names.
        let own = read(sheet::print(pictures).as_bytes())?;
        let mut added = read(&old).or(Err("another program has put a mistake in it"))?;
        added.retain(|picture| !self.own.contains(picture) && !own.contains(picture));
        let all: PictureSet = pictures.clone().into_iter().chain(added).collect();
        self.store.replace(&text::encode_like(&old, &sheet::print(&all))?)?;
        (self.own, self.is_unused) = (own, false);
        Ok(())
    }

    /// Someone who only looked in is not left with an empty file.
    pub fn close(self, files: &mut dyn Files) {
        if self.is_unused && files.read(&self.path).is_ok_and(|file| file.is_empty()) {
            self.store.remove();
        }
    }
}

fn read(bytes: &[u8]) -> Fallible<Vec<Picture>> {
    if bytes.len() as u64 > limits::SHEET_BYTES {
        return Err("it is too long for a sheet".into());
    }
    let text = text::decode(bytes);
    sheet::parse(&text).map_err(|mistakes| {
        if sheet::resembles(&text) {
            let lines = text::joined(mistakes.iter().take(MISTAKES_SHOWN), "\n");
            format!("fix it in a text editor first\n{lines}")
        } else {
            "it is not a sheet; to start from an image, draw in a new file and press f".into()
        }
    })
}
