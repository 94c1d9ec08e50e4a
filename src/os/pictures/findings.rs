//! The pictures, notes and faults found so far, and the checks on a set as a whole.

use std::collections::HashMap;
use std::io::Read;

use image::ImageFormat;

use super::bitmap::{self, Manner};
use super::decode::decode;
use super::error::{Fault, LoadError};
use super::notes::Notes;
use super::source::Source;
use crate::base::{limits, text};
use crate::sense::builtin::Builtin;
use crate::sense::import::{Import, Imported};
use crate::sense::picture::{Picture, PictureSet, Squares};
use crate::sense::sheet;

pub struct Findings<'a> {
    import: &'a Import,
    pictures: PictureSet,
    /// Where the user will find each picture, to name it beside a twin.
    places: HashMap<Squares, String>,
    /// The pictures, twins and faulty files so far.
    things_met: usize,
    /// Whether an image that was a source by itself gave just one picture.
    has_lone_image: bool,
    notes: Notes,
    /// Mistakes in sheets. They fail the loading, since whoever typed a sheet will want to mend it.
    error: LoadError,
}

impl<'a> Findings<'a> {
    pub fn new(import: &'a Import) -> Self {
        Self {
            import,
            pictures: PictureSet::default(),
            places: HashMap::new(),
            things_met: 0,
            has_lone_image: false,
            notes: Notes::default(),
            error: LoadError::default(),
        }
    }

    pub fn things_met(&self) -> usize {
        self.things_met
    }

    pub fn leave_out(&mut self, path: &str, fault: Fault) {
        self.things_met += 1;
        self.notes.left_out(path, fault);
    }

    pub fn note_lone_image(&mut self) {
        self.has_lone_image = self.import.tile.is_none();
    }

    /// Adds the picture in an image file, or those in its tiles.
    pub fn add_image(
        &mut self,
        path: &str,
        name: &str,
        bytes: Vec<u8>,
        format: ImageFormat,
    ) -> Result<(), Fault> {
        let image = decode(&bytes, format);
        drop(bytes);
        let readings = match image.and_then(|image| bitmap::read(image, self.import)) {
            Ok(readings) => readings,
            Err(fault) => {
                self.leave_out(path, fault);
                return Ok(());
            }
        };
        let any_is = |manner| readings.iter().any(|reading| reading.manner == manner);
        if any_is(Manner::ExactWithLoss) {
            self.notes.read_with_loss(path);
        }
        if any_is(Manner::Fitted) && !self.import.fit {
            self.notes.fitted(path);
        }
        if let [whole] = readings[..] {
            return self.add_picture(path.into(), Picture::new(name, whole.black));
        }
        // A long name is cut short here, so that the number is not.
        let name = text::clean_to(name, limits::PICTURE_NAME_CHARS - 6);
        for (number, tile) in (1..).zip(readings) {
            let picture = Picture::new(&format!("{name} {number}"), tile.black);
            self.add_picture(format!("tile {number} of {path}"), picture)?;
        }
        Ok(())
    }

    pub fn add_sheet(&mut self, path: &str, file: impl Read) -> Result<(), Fault> {
        let mut bytes = Vec::new();
        if file.take(limits::SHEET_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::SHEET_BYTES
        {
            return Err(Fault::SheetTooLong);
        }
        let (pictures, mistakes) = sheet::salvage(&text::decode(&bytes));
        self.things_met += mistakes.len();
        for mistake in &mistakes {
            self.error.add(path, mistake);
        }
        self.add_all(path, pictures)
    }

    /// Adds the pictures of a sheet or of a built-in set.
    pub fn add_all(&mut self, source: &str, pictures: Vec<Picture>) -> Result<(), Fault> {
        for picture in pictures {
            self.add_picture(format!("\"{}\" in {source}", picture.name), picture)?;
        }
        Ok(())
    }

    fn add_picture(&mut self, place: String, picture: Picture) -> Result<(), Fault> {
        self.things_met += 1;
        if let Some(first) = self.places.get(&picture.black) {
            self.notes.twin(&place, first);
        } else if self.pictures.len() == limits::PICTURES {
            return Err(Fault::TooManyPictures);
        } else {
            self.places.insert(picture.black, place);
            self.pictures.push(picture);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Imported, LoadError> {
        if !self.error.is_empty() {
            return Err(self.error);
        }
        let shortage = match self.pictures.len() {
            0 => Fault::NoPictures,
            1 if !self.import.one_is_enough && self.has_lone_image => Fault::LoneImage,
            1 if !self.import.one_is_enough => Fault::OnePicture,
            _ => {
                let notes = self.notes.lines();
                return Ok(Imported {
                    pictures: self.pictures,
                    notes,
                    origin: origin(self.import),
                });
            }
        };
        let sources = text::joined(self.import.sources.iter().map(|source| source.trim()), " and ");
        Err(LoadError::of(&sources, &shortage).with_notes(self.notes.losses()))
    }
}

/// The same import with its paths made absolute, unless it is only a built-in set.
fn origin(import: &Import) -> Option<Import> {
    let is_builtin = |source: &str| source.parse::<Builtin>().is_ok();
    if matches!(&import.sources[..], [only] if is_builtin(only)) {
        return None;
    }
    let absolute = |typed: &String| match Source::parse(typed) {
        Ok(Source::Path(_)) if !is_builtin(typed) => super::locate(typed).to_string_lossy().into(),
        _ => typed.trim().to_owned(),
    };
    Some(Import { sources: import.sources.iter().map(absolute).collect(), ..import.clone() })
}
