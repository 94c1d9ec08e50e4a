//! What a file's name says about it: left by a system or a tool, or meant as a picture.
//!
//! Most junk, such as `Thumbs.db`, needs no rule here, because it holds no image. These rules
//! are for the kinds that may hold one.

const TOOL_FOLDERS: &str = "#recycle,$recycle.bin,@eadir,@recycle,__macosx,_thumbs,cvs,lost+found,\
    meta-inf,recycler,system volume information,thumbnails,thumbs";
const LEFTOVER_EXTENSIONS: &str = "backup,bak,crdownload,download,old,orig,part,partial,swp,tmp";
const IMAGE_EXTENSIONS: &str =
    "apng,avif,bmp,gif,heic,heif,jfif,jp2,jpe,jpeg,jpg,jxl,pbm,pcx,pgm,png,ppm,tga,tif,tiff,webp";
const DOCUMENTS: [&str; 6] = ["changelog", "copying", "licence", "license", "notice", "readme"];

pub fn is_junk_folder(name: &str) -> bool {
    name.starts_with('.') || is_one_of(name, TOOL_FOLDERS)
}

/// Hidden files, and the backups, lock files and partial downloads of editors and browsers.
pub fn is_junk_file(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || is_one_of(split_extension(name).1, LEFTOVER_EXTENSIONS)
}

/// A README or the like, which may quote a sheet as an example without being one.
pub fn is_document(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    DOCUMENTS.iter().any(|document| name.starts_with(document))
}

/// If such a file cannot be read the user must be told, or a picture would be missing unnoticed.
pub fn claims_to_be_image(name: &str) -> bool {
    is_one_of(split_extension(name).1, IMAGE_EXTENSIONS)
}

pub fn split_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn is_one_of(word: &str, words: &str) -> bool {
    words.split(',').any(|known| word.eq_ignore_ascii_case(known))
}
