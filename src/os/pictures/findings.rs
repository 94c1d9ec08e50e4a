//! The pictures and faults found so far, and the checks on a set as a whole.

use std::collections::HashMap;
use std::io::Read;

use super::error::{Fault, LoadError};
use crate::base::{limits, text};
use crate::sense::picture::{Picture, PictureSet, Squares};
use crate::sense::sheet;

/// Several times the size of the longest sheet in the widest encoding.
const SHEET_BYTES: u64 = 4 << 20;

pub struct Findings<'a> {
    source: &'a str,
    found: Vec<Found>,
    error: LoadError,
}

struct Found {
    picture: Picture,
    /// Where the user will find it.
    place: String,
}

impl<'a> Findings<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, found: Vec::new(), error: LoadError::default() }
    }

    pub fn add_picture(&mut self, place: String, picture: Picture) {
        self.found.push(Found { picture, place });
    }

    pub fn add_fault(&mut self, path: &str, fault: &Fault) {
        self.error.add(path, fault);
    }

    /// Adds the sheet at `path` within the source, or the source itself as a sheet.
    pub fn add_sheet(&mut self, path: Option<&str>, file: impl Read) -> Result<(), Fault> {
        let path = path.unwrap_or(self.source);
        let mut bytes = Vec::new();
        if file.take(SHEET_BYTES + 1).read_to_end(&mut bytes)? as u64 > SHEET_BYTES {
            return Err(Fault::SheetTooLong);
        }
        let (pictures, faults) = sheet::salvage(&text::decode(&bytes));
        if self.found.len() + pictures.len() > limits::PICTURES {
            return Err(Fault::TooManyPictures);
        }
        for fault in &faults {
            self.error.add(path, fault);
        }
        for picture in pictures {
            self.add_picture(format!("\"{}\" in {path}", picture.name), picture);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<PictureSet, LoadError> {
        self.report_twins();
        // Faults come first, since a set may be too small only because a file is faulty.
        if !self.error.is_empty() {
            return Err(self.error);
        }
        match self.found.len() {
            0 => Err(LoadError::of(self.source, &Fault::NoPictures)),
            1 => Err(LoadError::of(self.source, &Fault::OnePicture)),
            _ => Ok(self.found.into_iter().map(|found| found.picture).collect()),
        }
    }

    fn report_twins(&mut self) {
        let mut firsts: HashMap<Squares, &str> = HashMap::new();
        for Found { picture, place } in &self.found {
            if let Some(first) = firsts.get(&picture.black) {
                self.error.add(&format!("{first} and {place}"), &Fault::Twins);
            } else {
                firsts.insert(picture.black, place);
            }
        }
    }
}
