//! Loading a picture set from a folder, a sheet, a zip or jar, or a URI of one.
//!
//! [`source`] says where to look, and [`download`] fetches what is far away. [`content`] tells what
//! a file is. A [`folder`] or an [`archive`] is a [`container`] of files, less the [`litter`].
//! [`bitmap`] reads one image, and [`draft`] makes a set of what was read, or a [`refusal`].

mod archive;
mod bitmap;
mod container;
mod content;
mod download;
mod draft;
mod folder;
mod litter;
mod order;
mod refusal;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use self::archive::Archive;
use self::content::Content;
use self::draft::Draft;
use self::folder::Folder;
use self::refusal::{Cause, Refusal};
use self::source::Source;
use crate::base::{limits, text};
use crate::sense::picture::PictureSet;

/// The whole set, or a message for the user with one fault a line.
///
/// This blocks. `progress` hears in a few words what is going on, and cancels by `Break`.
pub fn load(
    source: &str,
    progress: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<PictureSet, String> {
    let mut draft = Draft::new(source.trim());
    read(source, &mut draft, &mut Progress(progress))
        .map_err(|cause| Refusal::of(source.trim(), &cause))
        .and_then(|()| draft.finish())
        .map_err(|refusal| refusal.to_string())
}

struct Progress<'a>(&'a mut dyn FnMut(&str) -> ControlFlow<()>);

impl Progress<'_> {
    fn report(&mut self, doing: &str) -> Result<(), Cause> {
        if self.0(&text::clean(doing)).is_break() { Err(Cause::Cancelled) } else { Ok(()) }
    }
}

/// An error ends the loading at once. Faults that leave more to check go into the draft.
fn read(source: &str, draft: &mut Draft, progress: &mut Progress) -> Result<(), Cause> {
    match Source::parse(source)? {
        Source::Path(path) => read_path(&path, draft, progress),
        Source::Url(url) => {
            let bytes = download::fetch(&url, download::PATIENCE, progress)?;
            read_file(Cursor::new(bytes), draft, progress)
        }
    }
}

fn read_path(path: &Path, draft: &mut Draft, progress: &mut Progress) -> Result<(), Cause> {
    let metadata = fs::metadata(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Cause::Missing,
        _ => error.into(),
    })?;
    if metadata.is_dir() {
        let files = Folder::list(path, draft, progress)?;
        container::read(&mut Folder, files, draft, progress)
    } else if !metadata.is_file() {
        Err(Cause::PipeOrDevice)
    } else if metadata.len() > limits::SOURCE_BYTES {
        Err(Cause::TooLarge)
    } else {
        read_file(BufReader::new(File::open(path)?), draft, progress)
    }
}

fn read_file(
    mut file: impl Read + Seek,
    draft: &mut Draft,
    progress: &mut Progress,
) -> Result<(), Cause> {
    let content = Content::of(&mut file)?;
    file.rewind()?;
    let mut archive = match content {
        Content::Sheet | Content::Text => return draft.add_sheet(None, file),
        Content::Image(_) | Content::OtherImage(_) => return Err(Cause::LoneImage),
        Content::WebPage => return Err(Cause::WebPage),
        Content::Zip => Archive::new(file)?,
        // A zip may follow a program that unpacks or runs it.
        Content::AppleDouble | Content::Unknown => Archive::new(file).or(Err(Cause::NoSource))?,
    };
    let files = archive.list()?;
    container::read(&mut archive, files, draft, progress)
}
