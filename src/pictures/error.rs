//! What can go wrong in loading pictures, in words that say what to do about it.

use std::{fmt, io, mem};

use derive_more::{Display, From};

use crate::base::limits::{IMAGE_PIXELS, IMAGE_SIDE_PIXELS, PICTURES};
use crate::base::text;

/// Faults beyond this many are only counted.
const FAULTS_SHOWN: usize = 100;
const LINE_CHARS: usize = 1000;
const FORMATS: &str = "GIF, PNG, BMP, JPEG, WebP or PBM";

/// What is wrong with a source, or with one file of it.
#[derive(Debug, Display, From)]
pub enum Fault {
    #[display("cannot be read: {_0}; check it and its permissions")]
    #[from]
    Unreadable(io::Error),
    #[display("is damaged or cut short ({_0}); fetch or pack the archive again")]
    DamagedArchive(String),
    #[display("is over the limit of {}; make it smaller", size(*_0))]
    TooLarge(u64),
    #[display(
        "holds too many files for a set of at most {PICTURES} pictures; \
         put the pictures in a folder or a zip of their own"
    )]
    TooManyFiles,
    #[display("is too long for a sheet of at most {PICTURES} pictures; shorten it")]
    SheetTooLong,
    #[display("is over the limit of {PICTURES} pictures; remove some")]
    TooManyPictures,
    #[display("holds no pictures, and at least two are needed; give {FORMATS} files, or a sheet")]
    NoPictures,
    #[display("is named like an image, but holds none; save it as {FORMATS}, or remove it")]
    NoImage,
    #[display("is in the {_0} format, which is not supported; save it as {FORMATS}, or remove it")]
    OtherFormat(&'static str),
    #[display("is damaged or cut short ({_0}); save it again")]
    DamagedImage(String),
    #[display(
        "is {_0}x{_1}, over the limit of {} megapixels or {IMAGE_SIDE_PIXELS} pixels a side; \
         scale it down",
        IMAGE_PIXELS / 1_000_000
    )]
    TooManyPixels(u32, u32),
    #[display("shows nothing but background; draw on it, or remove it")]
    Blank,
    /// One that arises in one place, in its own words.
    Other(String),
}

impl Fault {
    pub fn new(wrong: impl fmt::Display, remedy: impl fmt::Display) -> Self {
        Self::Other(format!("{wrong}; {remedy}"))
    }

    /// Whether one note can stand for both.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::OtherFormat(one), Self::OtherFormat(other)) => one == other,
            (Self::Other(one), Self::Other(other)) => one == other,
            _ => mem::discriminant(self) == mem::discriminant(other),
        }
    }
}

pub fn size(bytes: u64) -> String {
    if bytes >= 1 << 30 { format!("{} GiB", bytes >> 30) } else { format!("{} MiB", bytes >> 20) }
}

/// Why a set cannot be played. It prints one fault a line.
#[derive(Debug, Default)]
pub struct LoadError {
    shown: Vec<String>,
    unshown: usize,
    /// What was left out, where that is why too few pictures remain.
    notes: Vec<String>,
}

impl LoadError {
    pub fn of(file: &str, fault: &impl fmt::Display) -> Self {
        let mut error = Self::default();
        error.add(file, fault);
        error
    }

    pub fn add(&mut self, file: &str, fault: &impl fmt::Display) {
        if self.shown.len() < FAULTS_SHOWN {
            let file = text::clean_to(file, LINE_CHARS);
            let fault = text::clean_to(&fault.to_string(), LINE_CHARS);
            self.shown.push(format!("{file}: {fault}"));
        } else {
            self.unshown += 1;
        }
    }

    pub fn with_notes(self, notes: Vec<String>) -> Self {
        Self { notes, ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.is_empty()
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.shown.join("\n"))?;
        if self.unshown > 0 {
            write!(f, "\nand {}", text::counted(self.unshown, "more fault"))?;
        }
        for note in &self.notes {
            write!(f, "\n{note}")?;
        }
        Ok(())
    }
}
