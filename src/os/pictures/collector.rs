//! The pictures, notes and faults found so far, and the checks on a set as a whole.

use std::collections::HashMap;
use std::io::Read;
use std::num::NonZeroU32;
use std::ops::ControlFlow;

use super::notes::Notes;
use super::sample::Sample;
use super::source::{Source, locate};
use crate::base::{limits, text};
use crate::pictures::decode::Decoded;
use crate::pictures::reading::{self, Method};
use crate::pictures::tiles::Tiles;
use crate::pictures::{Builtin, Fault, Import, Imported, LoadError, Picture, Squares, sheet};

#[derive(Default)]
pub struct Collector {
    import: Import,
    pictures: Vec<Picture>,
    /// How many of them are from earlier sources.
    earlier: usize,
    /// Where the user will find each picture, to name it beside a twin.
    places: HashMap<Squares, String>,
    /// The pictures, twins and faulty files so far.
    entries_seen: usize,
    /// Whether an image that was a source by itself gave just one picture.
    has_lone_image: bool,
    notes: Notes,
    /// Mistakes in sheets. They fail the loading, since whoever typed a sheet will want to fix it.
    error: LoadError,
}

impl Collector {
    pub fn new(import: &Import) -> Self {
        Self { import: import.clone(), ..Self::default() }
    }

    pub fn begin_source(&mut self) {
        self.earlier = self.pictures.len();
    }

    pub fn tile_side(&self) -> Option<u32> {
        self.import.tile.map(NonZeroU32::get)
    }

    pub fn entries_seen(&self) -> usize {
        self.entries_seen
    }

    pub fn leave_out(&mut self, path: &str, fault: Fault) {
        self.entries_seen += 1;
        self.notes.left_out(path, fault);
    }

    /// Which to take of a source's `total` pictures.
    pub fn sample(&mut self, source: &str, total: usize) -> Sample {
        let sample = Sample { total };
        self.notes.sampled(source, sample);
        sample
    }

    /// Adds the picture or the tiles of an image that is a source by itself.
    pub fn add_lone_image(&mut self, path: &str, name: &str, image: Result<Decoded, Fault>) {
        self.has_lone_image = self.import.tile.is_none();
        let added = image.and_then(|image| match self.tile_side() {
            Some(side) => {
                let tiles = Tiles::of(image, side)?;
                let sample = self.sample(path, tiles.count());
                self.add_tiles(path, name, &tiles, |index| sample.has(index))
            }
            None => self.add_image(path, name, &image),
        });
        if let Err(fault) = added {
            self.leave_out(path, fault);
        }
    }

    pub fn add_image(&mut self, path: &str, name: &str, image: &Decoded) -> Result<(), Fault> {
        let reading = reading::read(image, self.import.fit).ok_or(Fault::Blank)?;
        self.note_methods(path, &[reading.method]);
        self.add_picture(path.into(), Picture::new(name, reading.black));
        Ok(())
    }

    pub fn add_tiles(
        &mut self,
        path: &str,
        name: &str,
        tiles: &Tiles,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<(), Fault> {
        if tiles.count() == 1 {
            return self.add_image(path, name, &tiles.cut_out(0));
        }
        // A long name is cut short here, so that the number is not.
        let name = text::clean_to(name, limits::PICTURE_NAME_CHARS - 6);
        let mut methods = Vec::new();
        for index in (0..tiles.count()).filter(|&index| is_wanted(index)) {
            if let Some(reading) = reading::read(&tiles.cut_out(index), self.import.fit) {
                let picture = Picture::new(&format!("{name} {}", index + 1), reading.black);
                self.add_picture(format!("tile {} of {path}", index + 1), picture);
                methods.push(reading.method);
            }
        }
        self.note_methods(path, &methods);
        if methods.is_empty() { Err(Fault::Blank) } else { Ok(()) }
    }

    fn note_methods(&mut self, path: &str, methods: &[Method]) {
        if methods.contains(&Method::ExactWithLoss) {
            self.notes.read_with_loss(path);
        }
        if methods.contains(&Method::Fitted) && !self.import.fit {
            self.notes.fitted(path);
        }
    }

    pub fn add_sheet(&mut self, path: &str, file: impl Read) -> Result<(), Fault> {
        let mut bytes = Vec::new();
        if file.take(limits::SHEET_BYTES + 1).read_to_end(&mut bytes)? as u64 > limits::SHEET_BYTES
        {
            return Err(Fault::SheetTooLong);
        }
        let (pictures, mistakes) = sheet::parse_leniently(&text::decode(&bytes));
        self.entries_seen += mistakes.len();
        for mistake in &mistakes {
            self.error.add(path, mistake);
        }
        self.add_all(path, pictures)
    }

    /// Adds the pictures of a sheet or of a built-in set.
    pub fn add_all(&mut self, source: &str, pictures: Vec<Picture>) -> Result<(), Fault> {
        for picture in pictures {
            self.add_picture(format!("\"{}\" in {source}", picture.name), picture);
        }
        let is_too_many = self.pictures.len() - self.earlier > limits::PICTURES;
        if is_too_many { Err(Fault::TooManyPictures) } else { Ok(()) }
    }

    fn add_picture(&mut self, place: String, picture: Picture) {
        self.entries_seen += 1;
        if let Some(first) = self.places.get(&picture.black) {
            self.notes.twin(&place, first);
        } else {
            self.places.insert(picture.black, place);
            self.pictures.push(picture);
        }
    }

    pub fn finish(mut self) -> Result<Imported, LoadError> {
        if !self.error.is_empty() {
            return Err(self.error);
        }
        let sources = text::joined(self.import.sources.iter().map(|source| source.trim()), " and ");
        let shortage = match self.pictures.len() {
            0 => Fault::NoPictures,
            1 if !self.import.one_is_enough && self.has_lone_image => Fault::new(
                "is one image, and at least two are needed",
                "give a folder or a zip of them, or cut it into squares of N pixels with --tile N",
            ),
            1 if !self.import.one_is_enough => {
                Fault::new("holds one picture, and at least two are needed", "add more")
            }
            _ => {
                // Sources that each fit in a set may be too many together.
                let sample = self.sample(&sources, self.pictures.len());
                let taken = self.pictures.into_iter().enumerate().filter(|(at, _)| sample.has(*at));
                let notes = self.notes.lines();
                return Ok(Imported {
                    pictures: taken.map(|(_, picture)| picture).collect(),
                    notes,
                    origin: origin(&self.import),
                });
            }
        };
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
        Ok(Source::Path(_)) if !is_builtin(typed) => locate(typed).to_string_lossy().into(),
        _ => typed.trim().to_owned(),
    };
    Some(Import { sources: import.sources.iter().map(absolute).collect(), ..import.clone() })
}

pub struct Reporter<'a>(pub &'a mut dyn FnMut(&str) -> ControlFlow<()>);

impl Reporter<'_> {
    pub fn report(&mut self, doing: &str) -> Result<(), Fault> {
        let answer = self.0(&text::clean(doing)).continue_value();
        answer.ok_or_else(|| Fault::new("loading was cancelled", "no pictures were loaded"))
    }
}
