//! Sets are made here as people make them, and loaded as the program loads them.

mod archives;
mod fitting;
mod folders;
mod images;
mod joining;
mod sheets;
mod urls;

use std::io::{Cursor, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::base::Square;
use crate::pictures::{Import, Imported, Picture, PictureSet, Squares, sheet};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
/// EXIF data which says that the pixels are to be given a quarter turn clockwise.
const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

/// A different picture for each number. None is blank, and any turn or flip changes it.
fn shape(number: usize) -> Squares {
    let is_black = |at: usize| at < 3 || (20..40).contains(&at) && number >> (at - 20) & 1 == 1;
    Square::all().filter(|square| is_black(square.index())).collect()
}

/// Shapes 1, 2, 3 and so on, under these names.
fn set_of(names: &[&str]) -> PictureSet {
    (1..).zip(names).map(|(number, name)| Picture::new(name, shape(number))).collect()
}

fn sheet_of(names: &[&str]) -> Vec<u8> {
    sheet::print(&set_of(names)).into_bytes()
}

fn paint(black: Squares, scale: u32, ink: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    RgbaImage::from_fn(10 * scale, 10 * scale, |x, y| {
        let square = Square::at((x / scale) as i32, (y / scale) as i32);
        Rgba(if black.contains(square) { ink } else { paper })
    })
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn png(number: usize) -> Vec<u8> {
    encode(paint(shape(number), 1, BLACK, WHITE), ImageFormat::Png)
}

type Files<'a> = [(&'a str, Vec<u8>)];

fn zip_by(method: CompressionMethod, files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn zip(files: &Files) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, files)
}

fn import(import: &Import) -> Result<Imported, String> {
    super::load(import, &mut |_| ControlFlow::Continue(())).map_err(|error| error.to_string())
}

fn load(source: &str) -> Result<PictureSet, String> {
    import(&Import::of(source)).map(|imported| imported.pictures)
}

fn load_file(bytes: Vec<u8>) -> Result<PictureSet, String> {
    Scratch::with(&[("set", bytes)]).load("set")
}

/// Loads the files from a folder and from a zip, which must come to the same.
#[track_caller]
fn load_both(files: &Files) -> Result<PictureSet, String> {
    let from_folder = Scratch::with(files).load("");
    let from_zip = load_file(zip(files)).map_err(|faults| faults.replace("/set:", "/:"));
    assert_eq!(from_folder, from_zip);
    from_folder
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, String>, words: &str) {
    let message = result.unwrap_err();
    assert!(message.contains(words), "{message}");
}

/// A folder that is removed afterwards.
struct Scratch(PathBuf);

impl Scratch {
    fn with(files: &Files) -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let number = MADE.fetch_add(1, Ordering::Relaxed);
        let top = env::temp_dir().join(format!("parlor-pictures-{}-{number}", process::id()));
        fs::create_dir_all(&top).unwrap();
        for (path, bytes) in files {
            fs::create_dir_all(top.join(path).parent().unwrap()).unwrap();
            fs::write(top.join(path), bytes).unwrap();
        }
        Self(top)
    }

    /// Messages name paths from the top of this folder.
    fn load(&self, path: &str) -> Result<PictureSet, String> {
        self.import(&Import::of(path)).map(|imported| imported.pictures)
    }

    /// The notes on a source that loads.
    fn notes(&self, path: &str) -> Vec<String> {
        self.import(&Import::of(path)).unwrap().notes
    }

    /// The sources are paths in this folder.
    fn import(&self, wanted: &Import) -> Result<Imported, String> {
        let top = self.0.to_str().unwrap();
        let sources = wanted.sources.iter().map(|path| format!("{top}/{path}")).collect();
        let Imported { pictures, notes, .. } = import(&Import { sources, ..wanted.clone() })
            .map_err(|message| message.replace(top, ""))?;
        let notes = notes.iter().map(|note| note.replace(top, "")).collect();
        Ok(Imported { pictures, notes, origin: None })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
