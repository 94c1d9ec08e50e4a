//! Loading a picture set from a folder, a sheet, a zip or jar, or a URI of one.
//!
//! [`source`] turns what was typed into a path or a URL, and [`download`] fetches a URL.
//! [`content`] tells what kind a file is. [`container`] reads the files of a [`folder`] or an
//! [`archive`], and skips the [`litter`] among them. [`bitmap`] reads one image. [`findings`]
//! collects the pictures and the faults, and [`error`] puts the faults into words.

mod archive;
mod bitmap;
mod container;
mod content;
mod download;
mod error;
mod findings;
mod folder;
mod litter;
mod order;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use self::archive::Archive;
use self::content::Content;
use self::error::Fault;
pub use self::error::LoadError;
use self::findings::Findings;
use self::folder::Folder;
use self::source::Source;
use crate::base::{limits, text};
use crate::sense::picture::PictureSet;

/// Loads the whole set, and blocks until that is done.
///
/// `progress` is told in a few words what is going on. It returns `Break` to cancel the loading.
pub fn load(
    source: &str,
    progress: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<PictureSet, LoadError> {
    let mut findings = Findings::new(source.trim());
    match read(source, &mut findings, &mut Progress(progress)) {
        Ok(()) => findings.finish(),
        Err(fault) => Err(LoadError::of(source.trim(), &fault)),
    }
}

struct Progress<'a>(&'a mut dyn FnMut(&str) -> ControlFlow<()>);

impl Progress<'_> {
    fn report(&mut self, doing: &str) -> Result<(), Fault> {
        if self.0(&text::clean(doing)).is_break() { Err(Fault::Cancelled) } else { Ok(()) }
    }
}

/// An error ends the loading at once. A fault in just one file goes into `findings` instead.
fn read(source: &str, findings: &mut Findings, progress: &mut Progress) -> Result<(), Fault> {
    match Source::parse(source)? {
        Source::Path(path) => read_path(&path, findings, progress),
        Source::Url(url) => {
            let bytes = download::fetch(&url, download::PATIENCE, progress)?;
            read_file(Cursor::new(bytes), findings, progress)
        }
    }
}

fn read_path(path: &Path, findings: &mut Findings, progress: &mut Progress) -> Result<(), Fault> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Fault::Missing,
        _ => error.into(),
    })?;
    if metadata.is_dir() {
        let files = Folder::list(path, findings, progress)?;
        container::read(&mut Folder, files, findings, progress)
    } else if !metadata.is_file() {
        Err(Fault::PipeOrDevice)
    } else if metadata.len() > limits::SOURCE_BYTES {
        Err(Fault::TooLarge)
    } else {
        read_file(BufReader::new(File::open(path)?), findings, progress)
    }
}

fn read_file(
    mut file: impl Read + Seek,
    findings: &mut Findings,
    progress: &mut Progress,
) -> Result<(), Fault> {
    let content = Content::of(&mut file)?;
    file.rewind()?;
    let mut archive = match content {
        Content::Sheet | Content::Text => return findings.add_sheet(None, file),
        Content::Image(_) | Content::OtherImage(_) => return Err(Fault::LoneImage),
        Content::WebPage => return Err(Fault::WebPage),
        Content::Zip => Archive::new(file)?,
        // A self-extracting zip or a runnable jar starts with a program, so try it as a zip.
        Content::AppleDouble | Content::Unknown => Archive::new(file).or(Err(Fault::NoSource))?,
    };
    let files = archive.list()?;
    container::read(&mut archive, files, findings, progress)
}
