//! The sheet that the picture editor has open.

use std::path::PathBuf;

use super::system::{Files, Store};
use crate::base::{limits, text};
use crate::sense::picture::{Picture, PictureSet};
use crate::sense::sheet;

const MISTAKES_SHOWN: usize = 5;

pub struct SheetFile {
    pub path: PathBuf,
    store: Box<dyn Store>,
    /// Whether it was begun by opening it, and nothing has been saved in it.
    is_unused: bool,
}

impl SheetFile {
    /// Opens or begins a sheet, and gives its pictures, with those of `more` that it lacks.
    ///
    /// Saving writes the whole file anew. So one that cannot be read whole is not opened.
    pub fn open(
        typed: &str,
        more: PictureSet,
        files: &mut dyn Files,
    ) -> Result<(Self, PictureSet), String> {
        let path = files.locate(typed);
        let failure = |why: String| format!("cannot draw in {}: {why}", path.display());
        let is_new = !files.exists(&path);
        let (store, bytes) = files.open_document(&path).map_err(failure)?;
        let mut pictures = read(&bytes).map_err(failure)?;
        let count = pictures.len();
        for picture in more {
            if !pictures.iter().any(|other| other.black == picture.black) {
                pictures.push(picture);
            }
        }
        if pictures.len() > limits::PICTURES {
            return Err(failure(format!("a set holds at most {} pictures", limits::PICTURES)));
        }
        let pictures: PictureSet = pictures.into_iter().collect();
        let mut file = Self { path: path.clone(), store, is_unused: is_new };
        if pictures.len() > count {
            file.save(&pictures).map_err(failure)?;
        }
        Ok((file, pictures))
    }

    pub fn save(&mut self, pictures: &PictureSet) -> Result<(), String> {
        self.store.replace(&sheet::print(pictures))?;
        self.is_unused = false;
        Ok(())
    }

    pub fn is_unused(&self) -> bool {
        self.is_unused
    }

    /// Someone who only looked in is not left with an empty file.
    pub fn close(self) {
        if self.is_unused {
            self.store.remove();
        }
    }
}

fn read(bytes: &[u8]) -> Result<Vec<Picture>, String> {
    if bytes.len() as u64 > limits::SHEET_BYTES {
        return Err("it is too long for a sheet".into());
    }
    let text = text::decode(bytes);
    sheet::parse(&text).map_err(|mistakes| {
        if sheet::resembles(&text) {
            let lines = text::joined(mistakes.iter().take(MISTAKES_SHOWN), "\n");
            format!("mend it in a text editor first\n{lines}")
        } else {
            "it is not a sheet; to start from an image, draw in a new file and press f".into()
        }
    })
}
