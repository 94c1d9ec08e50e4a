//! Reading the pictures among the files of a folder or an archive.

use std::collections::HashSet;
use std::io::{self, Read};

use image::ImageFormat;

use super::collector::{Collector, Reporter};
use super::junk;
use super::order::NaturalKey;
use crate::base::{limits, text};
use crate::pictures::Fault;
use crate::pictures::content::Content;
use crate::pictures::decode::{Decoded, decode};
use crate::pictures::tiles::Tiles;

/// Ends the search early when the source is not a picture set at all, such as a whole disk.
pub const MOST_FILES: usize = 50_000;

pub trait Container {
    /// What identifies a file in this container.
    type Key;

    fn open(&mut self, key: &Self::Key) -> Result<impl Read, Fault>;

    /// The fault to report when reading an opened file fails.
    fn unreadable(error: io::Error) -> Fault;

    fn content(&mut self, file: &Listed<Self::Key>) -> Result<Content, Fault> {
        Content::of(self.open(&file.key)?).map_err(Self::unreadable)
    }

    /// The limits were checked against the listed size, so a file that is longer is an error.
    fn bytes(&mut self, file: &Listed<Self::Key>) -> Result<Vec<u8>, Fault> {
        if file.size > limits::IMAGE_BYTES {
            return Err(Fault::TooLarge(limits::IMAGE_BYTES));
        }
        let mut bytes = Vec::new();
        let mut opened = self.open(&file.key)?.take(file.size + 1);
        if opened.read_to_end(&mut bytes).map_err(Self::unreadable)? as u64 > file.size {
            return Err(Self::unreadable(io::Error::other("it is longer than its stated size")));
        }
        Ok(bytes)
    }

    fn image(&mut self, (file, format): &Image<Self::Key>) -> Result<Decoded, Fault> {
        decode(&self.bytes(file)?, *format)
    }
}

pub struct Listed<Key> {
    pub key: Key,
    /// From the top of the container, with `/` between folders.
    pub path: String,
    pub size: u64,
}

type Image<Key> = (Listed<Key>, ImageFormat);

impl<Key> Listed<Key> {
    fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }

    fn picture_name(&self) -> &str {
        junk::split_extension(self.file_name()).0
    }

    fn order(&self) -> (NaturalKey, String) {
        let name = text::clean_to(self.picture_name(), limits::PICTURE_NAME_CHARS);
        (NaturalKey::of(&name), self.path.clone())
    }
}

/// The files sorted into kinds by their first bytes, so that limits are checked before decoding.
struct SortedFiles<Key> {
    images: Vec<Image<Key>>,
    sheets: Vec<Listed<Key>>,
    /// Files that look meant as pictures, but cannot be used.
    faulty: Vec<(Listed<Key>, Fault)>,
    /// Files that cannot be read, and are not named like pictures.
    closed: Vec<(Listed<Key>, Fault)>,
}

pub fn read<C: Container>(
    container: &mut C,
    source: &str,
    files: Vec<Listed<C::Key>>,
    collector: &mut Collector,
    progress: &mut Reporter,
) -> Result<(), Fault> {
    let SortedFiles { images, sheets, faulty, .. } = SortedFiles::of(container, files, progress)?;
    for (file, fault) in faulty {
        collector.leave_out(&file.path, fault);
    }
    match collector.tile_side() {
        Some(side) => read_tiles(container, source, &images, side, collector, progress)?,
        None => read_images(container, source, &images, collector, progress)?,
    }
    check_size(&sheets)?;
    for file in &sheets {
        progress.report(&format!("reading {}", file.file_name()))?;
        if file.size > limits::SHEET_BYTES {
            return Err(Fault::SheetTooLong);
        }
        match container.bytes(file) {
            Ok(bytes) => collector.add_sheet(&file.path, bytes.as_slice())?,
            Err(fault) => collector.leave_out(&file.path, fault),
        }
    }
    Ok(())
}

fn read_images<C: Container>(
    container: &mut C,
    source: &str,
    images: &[Image<C::Key>],
    collector: &mut Collector,
    progress: &mut Reporter,
) -> Result<(), Fault> {
    let sample = collector.sample(source, images.len());
    let taken = (0..images.len()).filter(|&index| sample.has(index)).map(|index| &images[index]);
    check_size(taken.clone().map(|(file, _)| file))?;
    for (number, image @ (file, _)) in (1..).zip(taken) {
        progress.report(&format!("reading picture {number} of {}", sample.size()))?;
        let added = container
            .image(image)
            .and_then(|image| collector.add_image(&file.path, file.picture_name(), &image));
        if let Err(fault) = added {
            collector.leave_out(&file.path, fault);
        }
    }
    Ok(())
}

/// Each image is decoded once to count its tiles, and again if any of them is in the sample.
fn read_tiles<C: Container>(
    container: &mut C,
    source: &str,
    images: &[Image<C::Key>],
    side: u32,
    collector: &mut Collector,
    progress: &mut Reporter,
) -> Result<(), Fault> {
    check_size(images.iter().map(|(file, _)| file))?;
    let mut tiles_of = |image| Tiles::of(container.image(image)?, side);
    let mut counted = Vec::new();
    let mut total = 0;
    for image @ (file, _) in images {
        progress.report(&format!("counting the tiles of {}", file.file_name()))?;
        match tiles_of(image).map(|tiles| tiles.count()) {
            Ok(0) => collector.leave_out(&file.path, Fault::Blank),
            Ok(count) => {
                counted.push((image, total..total + count));
                total += count;
            }
            Err(fault) => collector.leave_out(&file.path, fault),
        }
    }
    let sample = collector.sample(source, total);
    counted.retain(|(_, indices)| indices.clone().any(|index| sample.has(index)));
    for (image @ (file, _), indices) in counted {
        progress.report(&format!("reading {}", file.file_name()))?;
        let is_wanted = |index| sample.has(indices.start + index);
        let added = tiles_of(image).and_then(|tiles| {
            collector.add_tiles(&file.path, file.picture_name(), &tiles, is_wanted)
        });
        if let Err(fault) = added {
            collector.leave_out(&file.path, fault);
        }
    }
    Ok(())
}

fn check_size<'a, Key: 'a>(files: impl IntoIterator<Item = &'a Listed<Key>>) -> Result<(), Fault> {
    let bytes = files.into_iter().map(|file| file.size).fold(0, u64::saturating_add);
    if bytes > limits::SOURCE_BYTES { Err(Fault::TooLarge(limits::SOURCE_BYTES)) } else { Ok(()) }
}

impl<Key> SortedFiles<Key> {
    fn of(
        container: &mut impl Container<Key = Key>,
        files: Vec<Listed<Key>>,
        progress: &mut Reporter,
    ) -> Result<Self, Fault> {
        let mut sorted = Self { images: vec![], sheets: vec![], faulty: vec![], closed: vec![] };
        for file in files {
            progress.report("looking for pictures")?;
            let content = container.content(&file);
            sorted.add(file, content);
        }
        sorted.drop_other_forms();
        if sorted.images.is_empty() {
            // Any file that cannot be read may be the sheet.
            sorted.faulty.append(&mut sorted.closed);
        } else {
            // A sheet that lies beside images is most likely a printout of them, so it is skipped.
            sorted.sheets.clear();
        }
        if sorted.sheets.len() > limits::PICTURES {
            return Err(Fault::TooManyPictures);
        }
        sorted.faulty.sort_by_cached_key(|(file, _)| file.order());
        sorted.images.sort_by_cached_key(|(file, _)| file.order());
        sorted.sheets.sort_by_cached_key(Listed::order);
        Ok(sorted)
    }

    fn add(&mut self, file: Listed<Key>, content: Result<Content, Fault>) {
        match content {
            Ok(Content::AppleDouble) => {}
            Ok(Content::Image(format)) => self.images.push((file, format)),
            Ok(Content::OtherImage(format)) => self.faulty.push((file, Fault::OtherFormat(format))),
            other if junk::claims_to_be_image(file.file_name()) => {
                self.faulty.push((file, other.err().unwrap_or(Fault::NoImage)));
            }
            Ok(Content::Sheet) if !junk::is_document(file.file_name()) => self.sheets.push(file),
            Ok(_) => {}
            Err(fault) => self.closed.push((file, fault)),
        }
    }

    /// Where `cat.png` lies beside `cat.svg` or `cat.webp`, they are one picture in two forms, and
    /// the PNG stands for it.
    fn drop_other_forms(&mut self) {
        let names_in = |is_wanted: fn(ImageFormat) -> bool| -> HashSet<String> {
            let images = self.images.iter().filter(|(_, format)| is_wanted(*format));
            images.map(|(file, _)| file.picture_name().to_owned()).collect()
        };
        let readable = names_in(|_| true);
        let preferred = names_in(|format| format != ImageFormat::WebP);
        self.images.retain(|(file, format)| {
            *format != ImageFormat::WebP || !preferred.contains(file.picture_name())
        });
        self.faulty.retain(|(file, fault)| {
            !(matches!(fault, Fault::OtherFormat(_)) && readable.contains(file.picture_name()))
        });
    }
}
