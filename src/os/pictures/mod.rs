//! Loading a picture set from folders, sheets, zips, jars and images, or from URIs of them.
//!
//! [`source`] turns what was typed into a path or a URL, and [`download`] fetches a URL.
//! [`container`] reads the files of a [`folder`] or an [`archive`], skips the [`junk`] among them,
//! and takes a [`sample`] if they are too many. [`crate::pictures`] makes pictures of their bytes,
//! and [`collector`] collects those, with [`notes`] on what was left out or changed.

mod archive;
mod collector;
mod container;
mod download;
mod folder;
mod junk;
mod notes;
mod order;
mod sample;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use collector::Collector;

use self::archive::Archive;
use self::collector::Reporter;
use self::folder::FolderSource;
use self::source::Source;
pub use self::source::locate;
use crate::base::{limits, text};
use crate::pictures::content::Content;
use crate::pictures::{Builtin, Fault, Import, Imported, LoadError, decode};

const GIVE_A_SOURCE: &str = "give a folder, a sheet, an image, a zip or a jar";

/// Loads the whole set, and blocks until that is done. One image is in memory at a time.
///
/// `progress` is told in a few words what is going on. It returns `Break` to cancel the loading.
pub fn load(
    import: &Import,
    progress: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<Imported, LoadError> {
    let mut collector = Collector::new(import);
    for source in &import.sources {
        collector.begin_source();
        read(source, &mut collector, &mut Reporter(progress))
            .map_err(|fault| LoadError::of(source.trim(), &fault))?;
    }
    collector.finish()
}

/// An error ends the loading at once. A fault in just one file goes into `collector` instead.
fn read(typed: &str, collector: &mut Collector, progress: &mut Reporter) -> Result<(), Fault> {
    let shown = typed.trim();
    if let Ok(builtin) = typed.parse::<Builtin>() {
        return collector.add_all(shown, builtin.pictures().into_iter().collect());
    }
    let seen_before = collector.entries_seen();
    let source = Source::parse(typed)?;
    let name = source.file_name();
    match source {
        Source::Path(path) if is_folder(&path)? => {
            let files = FolderSource::list(&path, collector, progress)?;
            container::read(&mut FolderSource, shown, files, collector, progress)?;
        }
        Source::Path(path) => {
            read_file(BufReader::new(File::open(path)?), shown, &name, collector, progress)?;
        }
        Source::Url(url) => {
            let variable = |name: &str| std::env::var(name).ok();
            let bytes = download::fetch(&url, download::TIMEOUT, &variable, progress)?;
            read_file(Cursor::new(bytes), shown, &name, collector, progress)?;
        }
    }
    // Among several sources, an empty one would otherwise go unnoticed.
    if collector.entries_seen() == seen_before { Err(Fault::NoPictures) } else { Ok(()) }
}

/// An error unless `path` is a folder or an ordinary file.
fn is_folder(path: &Path) -> Result<bool, Fault> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() || metadata.is_file() => Ok(metadata.is_dir()),
        Ok(_) => Err(Fault::new("is a pipe or a device", GIVE_A_SOURCE)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let sets = text::joined(Builtin::ALL, ", ");
            let remedy =
                format!("{GIVE_A_SOURCE}, a URI of one, or one of the built-in sets: {sets}");
            Err(Fault::new("no such file or folder", remedy))
        }
        Err(error) => Err(error.into()),
    }
}

/// Reads a file that is a source by itself. `shown` is what messages call it.
fn read_file(
    mut file: impl Read + Seek,
    shown: &str,
    file_name: &str,
    collector: &mut Collector,
    progress: &mut Reporter,
) -> Result<(), Fault> {
    let content = Content::of(&mut file)?;
    let size = file.seek(io::SeekFrom::End(0))?;
    file.rewind()?;
    let mut archive = match content {
        Content::Sheet | Content::Text => return collector.add_sheet(shown, file),
        Content::Image(_) if size > limits::IMAGE_BYTES => {
            return Err(Fault::TooLarge(limits::IMAGE_BYTES));
        }
        Content::Image(format) => {
            progress.report(&format!("reading {file_name}"))?;
            let mut bytes = Vec::new();
            file.take(size).read_to_end(&mut bytes)?;
            let name = junk::split_extension(file_name).0;
            let image = decode::decode(&bytes, format);
            drop(bytes);
            collector.add_lone_image(shown, name, image);
            return Ok(());
        }
        Content::OtherImage(format) => return Err(Fault::OtherFormat(format)),
        Content::WebPage => {
            let remedy = "use the file's raw or download link";
            return Err(Fault::new("is a web page, not a picture set", remedy));
        }
        Content::Zip => Archive::new(file)?,
        // A self-extracting zip or a runnable jar starts with a program, so try it as a zip.
        Content::AppleDouble | Content::Unknown => {
            Archive::new(file).or(Err(Fault::new("is not a picture set", GIVE_A_SOURCE)))?
        }
    };
    let files = archive.list()?;
    container::read(&mut archive, shown, files, collector, progress)
}
