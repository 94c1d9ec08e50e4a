//! The picture in an image or a tile, read exactly or else fitted.

use super::decode::Decoded;
use super::exact;
use super::fit::Likeness;
use crate::pictures::picture::Squares;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub black: Squares,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manner {
    Exact,
    /// Read exactly, but much of what a person sees in the image is missing from the picture.
    ExactWithLoss,
    Fitted,
}

/// `None` for a blank image.
pub fn read(image: &Decoded, always_fit: bool) -> Option<Reading> {
    let likeness = Likeness::of(image);
    let exact = if always_fit { None } else { exact::read(image) };
    Some(match exact {
        Some(black) if likeness.is_mostly_in(black) => Reading { black, manner: Manner::Exact },
        // Only an image that was certainly drawn square by square may lose its other colours.
        Some(black) if exact::has_plain_blocks(image) => {
            Reading { black, manner: Manner::ExactWithLoss }
        }
        _ => Reading { black: likeness.fit()?, manner: Manner::Fitted },
    })
}
