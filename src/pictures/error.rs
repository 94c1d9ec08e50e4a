//! What can go wrong in loading pictures, in words that say what to do about it.

use std::{fmt, io};

use crate::base::{limits, text};
use crate::pictures::builtin::Builtin;

/// Faults beyond this many are only counted.
const FAULTS_SHOWN: usize = 100;
const LINE_CHARS: usize = 1000;
const FORMATS: &str = "GIF, PNG, BMP, JPEG, WebP or PBM";
const SOURCES: &str = "a folder, a sheet, an image, a zip or a jar";

/// What is wrong with a source, or with one file of it.
#[derive(Debug)]
pub enum Fault {
    Cancelled,
    Unreadable(io::Error),

    Missing,
    PipeOrDevice,
    NoSource,
    LoneImage,
    WebPage,

    BadUri,
    OtherScheme,
    OtherMachine,
    /// Such as `404 Not Found`.
    Status(String),
    UnknownHost,
    TimedOut,
    RedirectLoop,
    Download(String),
    /// The variable that names it.
    BadProxy(&'static str),
    /// Its address, and what went wrong.
    Proxy(String, String),
    NoAuthorities,
    UnknownAuthority,
    BadCertificate(String),

    DamagedArchive(String),
    NameUsedTwice,
    Encrypted,
    OtherCompression,

    /// Over this many bytes.
    TooLarge(u64),
    TooLargeUnpacked,
    TooManyFiles,
    SheetTooLong,
    TooManyPictures,
    NoPictures,
    OnePicture,

    NoImage,
    OtherFormat(&'static str),
    DamagedImage(String),
    TooManyPixels(u32, u32),
    TooManyTiles,
    Blank,
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error)
    }
}

impl Fault {
    /// What is wrong, and what to do about it.
    fn words(&self) -> (String, String) {
        let say = |wrong: &str, remedy: &str| (wrong.to_owned(), remedy.to_owned());
        let give_a_source = &format!("give {SOURCES}");
        let save_in_a_format = &format!("save it as {FORMATS}, or remove it");
        let pictures_alone = "put the pictures in a folder or a zip of their own";
        let check_the_address = "check the address and the network, and try again";
        let zip_again = "unpack it, and give the folder";
        let builtins = text::joined(Builtin::ALL, ", ");
        match self {
            Self::Cancelled => say("loading was cancelled", "no pictures were loaded"),
            Self::Unreadable(error) => {
                say(&format!("cannot be read: {error}"), "check it and its permissions")
            }

            Self::Missing => say(
                "no such file or folder",
                &format!("give {SOURCES}, a URI of one, or one of the built-in sets: {builtins}"),
            ),
            Self::PipeOrDevice => say("is a pipe or a device", give_a_source),
            Self::NoSource => say("is not a picture set", give_a_source),
            Self::LoneImage => say(
                "is one image, and at least two are needed",
                "give a folder or a zip of them, or cut it into squares of N pixels with --tile N",
            ),
            Self::WebPage => {
                say("is a web page, not a picture set", "use the file's raw or download link")
            }

            Self::BadUri => say("is not a valid URI", "check its spelling"),
            Self::OtherScheme => {
                say("only file:, http: and https: URIs can be read", "download it first")
            }
            Self::OtherMachine => {
                say("names another machine", "write a file on this one as file:///folder/name")
            }
            Self::Status(status) => say(
                &format!("the server answered {status}"),
                "check the address, or download it in a browser",
            ),
            Self::UnknownHost => say("the server's name is unknown", check_the_address),
            Self::TimedOut => say("the download timed out", check_the_address),
            Self::RedirectLoop => say("the server redirects without end", check_the_address),
            Self::Download(why) => say(&format!("the download failed: {why}"), check_the_address),
            Self::BadProxy(variable) => say(
                &format!("{variable} does not name an HTTP proxy"),
                "set it as http://HOST:PORT, or unset it",
            ),
            Self::Proxy(proxy, why) => say(
                &format!("the download through the proxy {proxy} failed: {why}"),
                "check the proxy, or add the server to no_proxy",
            ),
            Self::NoAuthorities => say(
                "no certificate authorities were found, so no https: server can be trusted",
                "install ca-certificates, or check SSL_CERT_FILE and SSL_CERT_DIR if they are set",
            ),
            Self::UnknownAuthority => say(
                "the server's certificate is not from an authority that this system trusts",
                "add its authority to the system's, or download it in a browser",
            ),
            Self::BadCertificate(why) => say(
                &format!("the server's certificate is refused: {why}"),
                "check the address and this machine's clock",
            ),

            Self::DamagedArchive(why) => {
                say(&format!("is damaged or cut short ({why})"), "fetch or pack the archive again")
            }
            Self::NameUsedTwice => say("holds two files with the same path", "pack it again"),
            Self::Encrypted => say("is locked with a password", zip_again),
            Self::OtherCompression => say("is packed by a method other than deflate", zip_again),

            Self::TooLarge(limit) => {
                say(&format!("is over the limit of {}", size(*limit)), "make it smaller")
            }
            Self::TooLargeUnpacked => say(
                &format!("unpacks to more than the limit of {}", size(limits::SOURCE_BYTES)),
                "make it smaller",
            ),
            Self::TooManyFiles => say(
                &format!("holds too many files for a set of at most {} pictures", limits::PICTURES),
                pictures_alone,
            ),
            Self::SheetTooLong => say(
                &format!("is too long for a sheet of at most {} pictures", limits::PICTURES),
                "shorten it",
            ),
            Self::TooManyPictures => {
                say(&format!("is over the limit of {} pictures", limits::PICTURES), "remove some")
            }
            Self::NoPictures => say(
                "holds no pictures, and at least two are needed",
                &format!("give {FORMATS} files, or a sheet"),
            ),
            Self::OnePicture => say("holds one picture, and at least two are needed", "add more"),

            Self::NoImage => say("is named like an image, but holds none", save_in_a_format),
            Self::OtherFormat(format) => {
                say(&format!("is in the {format} format, which is not supported"), save_in_a_format)
            }
            Self::DamagedImage(why) => {
                say(&format!("is damaged or cut short ({why})"), "save it again")
            }
            Self::TooManyPixels(width, height) => {
                let megapixels = limits::IMAGE_PIXELS / 1_000_000;
                let side = limits::IMAGE_SIDE_PIXELS;
                let limit = format!("{megapixels} megapixels or {side} pixels a side");
                say(&format!("is {width}x{height}, over the limit of {limit}"), "scale it down")
            }
            Self::TooManyTiles => {
                say(&format!("has more than {} tiles", limits::TILES), "give a larger --tile")
            }
            Self::Blank => say("shows nothing but background", "draw on it, or remove it"),
        }
    }
}

fn size(bytes: u64) -> String {
    if bytes >= 1 << 30 { format!("{} GiB", bytes >> 30) } else { format!("{} MiB", bytes >> 20) }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (wrong, remedy) = self.words();
        write!(f, "{wrong}; {remedy}")
    }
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
