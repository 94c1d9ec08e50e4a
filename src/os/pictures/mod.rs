//! Loading a picture set from folders, sheets, zips, jars and images, or from URIs of them.
//!
//! [`source`] turns what was typed into a path or a URL, and [`download`] fetches a URL.
//! [`container`] reads the files of a [`folder`] or an [`archive`], skips the [`litter`] among them,
//! and takes a [`sample`] if they are too many. [`crate::pictures`] makes pictures of their bytes,
//! and [`findings`] collects those, with [`notes`] on what was left out or changed.

mod archive;
mod container;
mod download;
mod findings;
mod folder;
mod litter;
mod notes;
mod order;
mod progress;
mod sample;
mod source;
#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;

use self::archive::Archive;
use self::findings::Findings;
use self::folder::Folder;
use self::progress::Progress;
use self::source::Source;
pub use self::source::locate;
use crate::base::limits;
use crate::pictures::builtin::Builtin;
use crate::pictures::content::Content;
use crate::pictures::decode;
use crate::pictures::error::Fault;
use crate::pictures::error::LoadError;
use crate::pictures::import::{Import, Imported};

/// Loads the whole set, and blocks until that is done. One image is in memory at a time.
///
/// `progress` is told in a few words what is going on. It returns `Break` to cancel the loading.
pub fn load(
    import: &Import,
    progress: &mut dyn FnMut(&str) -> ControlFlow<()>,
) -> Result<Imported, LoadError> {
    let mut findings = Findings::new(import);
    for source in &import.sources {
        findings.begin_source();
        read(source, &mut findings, &mut Progress(progress))
            .map_err(|fault| LoadError::of(source.trim(), &fault))?;
    }
    findings.finish()
}

/// An error ends the loading at once. A fault in just one file goes into `findings` instead.
fn read(typed: &str, findings: &mut Findings, progress: &mut Progress) -> Result<(), Fault> {
    let shown = typed.trim();
    if let Ok(builtin) = typed.parse::<Builtin>() {
        return findings.add_all(shown, builtin.pictures().into_iter().collect());
    }
    let met_before = findings.things_met();
    let source = Source::parse(typed)?;
    let name = source.file_name();
    match source {
        Source::Path(path) if is_folder(&path)? => {
            let files = Folder::list(&path, findings, progress)?;
            container::read(&mut Folder, shown, files, findings, progress)?;
        }
        Source::Path(path) => {
            read_file(BufReader::new(File::open(path)?), shown, &name, findings, progress)?;
        }
        Source::Url(url) => {
            let variable = |name: &str| std::env::var(name).ok();
            let bytes = download::fetch(&url, download::PATIENCE, &variable, progress)?;
            read_file(Cursor::new(bytes), shown, &name, findings, progress)?;
        }
    }
    // Among several sources, an empty one would otherwise go unnoticed.
    if findings.things_met() == met_before { Err(Fault::NoPictures) } else { Ok(()) }
}

/// An error unless `path` is a folder or an ordinary file.
fn is_folder(path: &Path) -> Result<bool, Fault> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_dir() || metadata.is_file() => Ok(metadata.is_dir()),
        Ok(_) => Err(Fault::PipeOrDevice),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Fault::Missing),
        Err(error) => Err(error.into()),
    }
}

/// Reads a file that is a source by itself. `shown` is what messages call it.
fn read_file(
    mut file: impl Read + Seek,
    shown: &str,
    file_name: &str,
    findings: &mut Findings,
    progress: &mut Progress,
) -> Result<(), Fault> {
    let content = Content::of(&mut file)?;
    let size = file.seek(io::SeekFrom::End(0))?;
    file.rewind()?;
    let mut archive = match content {
        Content::Sheet | Content::Text => return findings.add_sheet(shown, file),
        Content::Image(_) if size > limits::IMAGE_BYTES => {
            return Err(Fault::TooLarge(limits::IMAGE_BYTES));
        }
        Content::Image(format) => {
            progress.report(&format!("reading {file_name}"))?;
            let mut bytes = Vec::new();
            file.take(size).read_to_end(&mut bytes)?;
            let name = litter::split_extension(file_name).0;
            let image = decode::decode(&bytes, format);
            drop(bytes);
            findings.add_lone_image(shown, name, image);
            return Ok(());
        }
        Content::OtherImage(format) => return Err(Fault::OtherFormat(format)),
        Content::WebPage => return Err(Fault::WebPage),
        Content::Zip => Archive::new(file)?,
        // A self-extracting zip or a runnable jar starts with a program, so try it as a zip.
        Content::AppleDouble | Content::Unknown => Archive::new(file).or(Err(Fault::NoSource))?,
    };
    let files = archive.list()?;
    container::read(&mut archive, shown, files, findings, progress)
}
