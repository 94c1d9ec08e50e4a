//! The pictures and faults found so far, and the checks on a set as a whole.

use std::collections::HashMap;
use std::io::Read;

use super::refusal::{Cause, Refusal};
use crate::base::{limits, text};
use crate::sense::picture::{Picture, PictureSet, Squares};
use crate::sense::sheet;

/// Several times the longest sheet in the widest encoding. Decoding text copies it.
const SHEET_BYTES: u64 = 4 << 20;

pub struct Draft<'a> {
    source: &'a str,
    found: Vec<Found>,
    refusal: Refusal,
}

struct Found {
    picture: Picture,
    /// Where the user will find it.
    place: String,
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, found: Vec::new(), refusal: Refusal::default() }
    }

    pub fn add_picture(&mut self, place: String, picture: Picture) {
        self.found.push(Found { picture, place });
    }

    pub fn add_fault(&mut self, path: &str, cause: &Cause) {
        self.refusal.add(path, cause);
    }

    /// Adds the sheet at `path` within the source, or the source itself as a sheet.
    pub fn add_sheet(&mut self, path: Option<&str>, file: impl Read) -> Result<(), Cause> {
        let path = path.unwrap_or(self.source);
        let mut bytes = Vec::new();
        if file.take(SHEET_BYTES + 1).read_to_end(&mut bytes)? as u64 > SHEET_BYTES {
            return Err(Cause::SheetTooLong);
        }
        let (pictures, faults) = sheet::salvage(&text::decode(&bytes));
        if self.found.len() + pictures.len() > limits::PICTURES {
            return Err(Cause::TooManyPictures);
        }
        for fault in &faults {
            self.refusal.add(path, fault);
        }
        for picture in pictures {
            self.add_picture(format!("\"{}\" in {path}", picture.name), picture);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<PictureSet, Refusal> {
        self.refuse_twins();
        // A faulty file may be the picture that is lacking.
        if !self.refusal.is_empty() {
            return Err(self.refusal);
        }
        match self.found.len() {
            0 => Err(Refusal::of(self.source, &Cause::NoPictures)),
            1 => Err(Refusal::of(self.source, &Cause::OnePicture)),
            _ => Ok(self.found.into_iter().map(|found| found.picture).collect()),
        }
    }

    fn refuse_twins(&mut self) {
        let mut firsts: HashMap<Squares, &str> = HashMap::new();
        for Found { picture, place } in &self.found {
            if let Some(first) = firsts.get(&picture.black) {
                self.refusal.add(&format!("{first} and {place}"), &Cause::Twins);
            } else {
                firsts.insert(picture.black, place);
            }
        }
    }
}
