//! The picture in an image or a tile, read exactly or else fitted.

use super::decode::Decoded;
use super::exact;
use super::fit::Thumbnail;
use crate::pictures::picture::Squares;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub black: Squares,
    pub method: Method,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Exact,
    /// Read exactly, but much of what a person sees in the image is missing from the picture.
    ExactWithLoss,
    Fitted,
}

/// `None` for a blank image.
pub fn read(image: &Decoded, always_fit: bool) -> Option<Reading> {
    let thumbnail = Thumbnail::of(image);
    let exact = if always_fit { None } else { exact::read(image) };
    Some(match exact {
        Some(black) if thumbnail.is_mostly_in(black) => Reading { black, method: Method::Exact },
        // Only an image that was certainly drawn square by square may lose its other colours.
        Some(black) if exact::has_plain_blocks(image) => {
            Reading { black, method: Method::ExactWithLoss }
        }
        _ => Reading { black: thumbnail.fit()?, method: Method::Fitted },
    })
}
