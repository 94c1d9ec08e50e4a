//! What can go wrong in loading pictures, in words that say what to do about it.

use std::{fmt, io, mem};

use crate::base::{limits, text};

/// Faults beyond this many are only counted.
const FAULTS_SHOWN: usize = 100;
const LINE_CHARS: usize = 1000;
const FORMATS: &str = "GIF, PNG, BMP, JPEG, WebP or PBM";

/// What is wrong with a source, or with one file of it.
#[derive(Debug)]
pub enum Fault {
    Unreadable(io::Error),
    DamagedArchive(String),
    /// Over this many bytes.
    TooLarge(u64),
    TooManyFiles,
    SheetTooLong,
    TooManyPictures,
    NoPictures,
    NoImage,
    OtherFormat(&'static str),
    DamagedImage(String),
    TooManyPixels(u32, u32),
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

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let most = limits::PICTURES;
        let save_again = format!("save it as {FORMATS}, or remove it");
        f.write_str(&match self {
            Self::Unreadable(why) => format!("cannot be read: {why}; check it and its permissions"),
            Self::DamagedArchive(why) => {
                format!("is damaged or cut short ({why}); fetch or pack the archive again")
            }
            Self::TooLarge(most) => {
                format!("is over the limit of {}; make it smaller", size(*most))
            }
            Self::TooManyFiles => format!(
                "holds too many files for a set of at most {most} pictures; \
                 put the pictures in a folder or a zip of their own"
            ),
            Self::SheetTooLong => {
                format!("is too long for a sheet of at most {most} pictures; shorten it")
            }
            Self::TooManyPictures => format!("is over the limit of {most} pictures; remove some"),
            Self::NoPictures => format!(
                "holds no pictures, and at least two are needed; give {FORMATS} files, or a sheet"
            ),
            Self::NoImage => format!("is named like an image, but holds none; {save_again}"),
            Self::OtherFormat(format) => {
                format!("is in the {format} format, which is not supported; {save_again}")
            }
            Self::DamagedImage(why) => format!("is damaged or cut short ({why}); save it again"),
            Self::TooManyPixels(width, height) => format!(
                "is {width}x{height}, over the limit of {} megapixels or {} pixels a side; \
                 scale it down",
                limits::IMAGE_PIXELS / 1_000_000,
                limits::IMAGE_SIDE_PIXELS
            ),
            Self::Blank => "shows nothing but background; draw on it, or remove it".into(),
            Self::Other(words) => words.clone(),
        })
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
