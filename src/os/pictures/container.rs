//! Reading the pictures among the files of a folder or an archive.

use std::io::{self, Read};

use image::ImageFormat;

use super::content::Content;
use super::draft::Draft;
use super::order::NaturalKey;
use super::refusal::Cause;
use super::{Progress, bitmap, litter};
use crate::base::{limits, text};
use crate::sense::picture::Picture;

/// Bounds the search of a source that is something else, such as a whole disk.
pub const MOST_FILES: usize = 50_000;

pub trait Container {
    /// What finds a file again.
    type Key;

    fn open(&mut self, key: &Self::Key) -> Result<impl Read, Cause>;

    /// What it means when an open file fails.
    fn unreadable(error: io::Error) -> Cause;

    fn content(&mut self, file: &Listed<Self::Key>) -> Result<Content, Cause> {
        Content::of(self.open(&file.key)?).map_err(Self::unreadable)
    }

    /// The limits were checked against the listed size, so a file is held to it.
    fn bytes(&mut self, file: &Listed<Self::Key>) -> Result<Vec<u8>, Cause> {
        let mut bytes = Vec::new();
        let mut opened = self.open(&file.key)?.take(file.size + 1);
        if opened.read_to_end(&mut bytes).map_err(Self::unreadable)? as u64 > file.size {
            return Err(Self::unreadable(io::Error::other("it is longer than its stated size")));
        }
        Ok(bytes)
    }
}

pub struct Listed<Key> {
    pub key: Key,
    /// From the top of the container, with `/` between folders.
    pub path: String,
    pub size: u64,
}

impl<Key> Listed<Key> {
    fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn picture_name(&self) -> &str {
        litter::split_extension(self.file_name()).0
    }

    fn order(&self) -> (NaturalKey, String) {
        let name = text::clean_to(self.picture_name(), limits::PICTURE_NAME_CHARS);
        (NaturalKey::of(&name), self.path.clone())
    }
}

/// The files that matter, told apart by their first bytes so that no limit waits for a decoder.
struct Survey<Key> {
    images: Vec<(Listed<Key>, ImageFormat)>,
    sheets: Vec<Listed<Key>>,
    /// Meant as pictures, but of no use.
    faulty: Vec<(Listed<Key>, Cause)>,
    /// Unreadable, and not named like pictures.
    closed: Vec<(Listed<Key>, Cause)>,
}

pub fn read<C: Container>(
    container: &mut C,
    files: Vec<Listed<C::Key>>,
    draft: &mut Draft,
    progress: &mut Progress,
) -> Result<(), Cause> {
    let survey = Survey::of(container, files, progress)?;
    for (file, cause) in survey.faults() {
        draft.add_fault(&file.path, cause);
    }
    for (number, (file, format)) in (1..).zip(&survey.images) {
        progress.report(&format!("reading picture {number} of {}", survey.images.len()))?;
        match container.bytes(file).and_then(|bytes| bitmap::black_squares(&bytes, *format)) {
            Ok(black) => {
                draft.add_picture(file.path.clone(), Picture::new(file.picture_name(), black));
            }
            Err(cause) => draft.add_fault(&file.path, &cause),
        }
    }
    for file in &survey.sheets {
        progress.report(&format!("reading {}", file.file_name()))?;
        match container.bytes(file) {
            Ok(bytes) => draft.add_sheet(Some(&file.path), bytes.as_slice())?,
            Err(cause) => draft.add_fault(&file.path, &cause),
        }
    }
    Ok(())
}

impl<Key> Survey<Key> {
    fn of(
        container: &mut impl Container<Key = Key>,
        files: Vec<Listed<Key>>,
        progress: &mut Progress,
    ) -> Result<Self, Cause> {
        let mut survey = Self { images: vec![], sheets: vec![], faulty: vec![], closed: vec![] };
        for file in files {
            progress.report("looking for pictures")?;
            let content = container.content(&file);
            survey.add(file, content);
            if survey.images.len().max(survey.sheets.len()) > limits::PICTURES {
                return Err(Cause::TooManyPictures);
            }
        }
        // Beside images, a sheet is most likely a printout of them.
        if !survey.images.is_empty() {
            survey.sheets.clear();
        }
        if survey.bytes_to_read() > limits::SOURCE_BYTES {
            return Err(Cause::TooLarge);
        }
        survey.images.sort_by_cached_key(|(file, _)| file.order());
        survey.sheets.sort_by_cached_key(Listed::order);
        Ok(survey)
    }

    fn add(&mut self, file: Listed<Key>, content: Result<Content, Cause>) {
        match content {
            Ok(Content::AppleDouble) => {}
            Ok(Content::Image(format)) => self.images.push((file, format)),
            Ok(Content::OtherImage(format)) => self.faulty.push((file, Cause::OtherFormat(format))),
            other if litter::claims_to_be_image(file.file_name()) => {
                self.faulty.push((file, other.err().unwrap_or(Cause::NoImage)));
            }
            Ok(Content::Sheet) if !litter::is_document(file.file_name()) => self.sheets.push(file),
            Ok(_) => {}
            Err(cause) => self.closed.push((file, cause)),
        }
    }

    fn bytes_to_read(&self) -> u64 {
        let files = self.images.iter().map(|(file, _)| file).chain(&self.sheets);
        files.map(|file| file.size).fold(0, u64::saturating_add)
    }

    fn faults(&self) -> impl Iterator<Item = &(Listed<Key>, Cause)> {
        let was_exported = |original: &Listed<Key>| {
            self.images.iter().any(|(image, _)| image.picture_name() == original.picture_name())
        };
        let faulty = self.faulty.iter().filter(move |(file, cause)| {
            !(matches!(cause, Cause::OtherFormat(_)) && was_exported(file))
        });
        // Where there are no images, any file that cannot be read may be a sheet.
        faulty.chain(self.closed.iter().filter(|_| self.images.is_empty()))
    }
}
