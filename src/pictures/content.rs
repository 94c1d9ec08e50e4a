//! What a file is, told by its first bytes.

use std::io::{self, Read};

use image::ImageFormat;

use crate::base::text;
use crate::pictures::sheet;

const HEAD_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Sheet,
    Zip,
    Image(ImageFormat),
    /// An image in the named format, which cannot be read.
    OtherImage(&'static str),
    WebPage,
    /// The metadata that macOS stores beside a file, under a name much like the file's.
    AppleDouble,
    Text,
    Unknown,
}

impl Content {
    pub fn of(file: impl Read) -> io::Result<Self> {
        let mut head = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut head)?;
        let plain = String::from_utf8_lossy(&head);
        if let Some(content) = Self::by_signature(&head).filter(|_| is_binary(&plain)) {
            return Ok(content);
        }
        let text = text::decode(&head);
        Ok(if sheet::resembles(&text) {
            Self::Sheet
        } else if is_netpbm(&plain) {
            Self::Image(ImageFormat::Pnm)
        } else if is_binary(&text) {
            Self::Unknown
        } else {
            Self::of_text(&text)
        })
    }

    fn by_signature(head: &[u8]) -> Option<Self> {
        use ImageFormat::*;
        Some(match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [0, 5, 0x16, 7, ..] => Self::AppleDouble,
            [0xff, 0x0a, ..] | [0, 0, 0, 12, b'J', b'X', b'L', ..] => Self::OtherImage("JPEG XL"),
            _ if matches!(head.get(4..11), Some(b"ftyphei" | b"ftypmif")) => {
                Self::OtherImage("HEIF")
            }
            _ => match image::guess_format(head).ok()? {
                format @ (Gif | Png | Bmp | Jpeg | WebP) => Self::Image(format),
                Tiff => Self::OtherImage("TIFF"),
                Avif => Self::OtherImage("AVIF"),
                Qoi => Self::OtherImage("QOI"),
                _ => return None,
            },
        })
    }

    fn of_text(text: &str) -> Self {
        let lower = text.trim_start().to_ascii_lowercase();
        let has_tag = |tag| lower.starts_with('<') && lower.contains(tag);
        if ["<!doctype html", "<html", "<head", "<body"].into_iter().any(has_tag) {
            Self::WebPage
        } else if has_tag("<svg") {
            Self::OtherImage("SVG")
        } else {
            Self::Text
        }
    }
}

/// Text may hold line ends, tabs, escapes and Ctrl-Z, but no other controls.
fn is_binary(text: &str) -> bool {
    text.contains(|c| matches!(c, '\0'..='\x08' | '\x0e'..='\x19'))
}

/// Prose may start with `P1` too, so the word after it must be the start of a header.
fn is_netpbm(text: &str) -> bool {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    let uncommented = lines.filter_map(|line| line.split('#').next());
    let mut words = uncommented.flat_map(str::split_whitespace);
    match (words.next().map(str::as_bytes), words.next()) {
        (Some([b'P', b'1'..=b'6']), Some(width)) => text::number::<u64>(width).is_some(),
        (Some(b"P7"), Some(field)) => field.bytes().all(|byte| byte.is_ascii_uppercase()),
        _ => false,
    }
}
