//! Fitting any image to a picture, by its looks.
//!
//! [`subject`] tells the subject from its background, by transparency or by contrast with the
//! [`backdrop`], and gives a [`mask`] of it. Where that turns out to be a sheet of paper, [`page`]
//! cuts it out and the search starts again on it. [`grid`] scales the mask to fill 10×10.

mod backdrop;
mod colour;
mod grid;
mod mask;
mod page;
mod subject;

use image::RgbaImage;

use self::mask::Mask;
use super::decode::Decoded;
use crate::sense::picture::Squares;

/// A larger image is scaled down to this first. A pen line in a photo still shows at this size.
const WORKING_SIDE: u32 = 480;
/// An exact reading that loses more of the subject than this is worth a warning.
const TOLERABLE_LOSS: f32 = 1.0 / 3.0;

/// An image as a person sees it: small, the right way up, and with its subject found.
pub struct Likeness {
    image: RgbaImage,
    subject: Mask,
}

impl Likeness {
    pub fn of(Decoded { pixels, orientation, .. }: &Decoded) -> Self {
        let is_large = pixels.width().max(pixels.height()) > WORKING_SIDE;
        let mut small =
            if is_large { pixels.thumbnail(WORKING_SIDE, WORKING_SIDE) } else { pixels.clone() };
        small.apply_orientation(*orientation);
        Self::of_small(small.into_rgba8())
    }

    fn of_small(image: RgbaImage) -> Self {
        Self { subject: subject::find(&image), image }
    }

    pub fn is_blank(&self) -> bool {
        self.subject.count() == 0
    }

    /// `None` for a blank image.
    pub fn fit(&self) -> Option<Squares> {
        let page = page::cut_out(&self.image, &self.subject).map(Self::of_small);
        let likeness = page.as_ref().filter(|page| !page.is_blank()).unwrap_or(self);
        grid::fit(&subject::with_details(&likeness.image, &likeness.subject))
    }

    /// Whether `black`, laid over the whole image, shows most of what there is to see.
    pub fn is_mostly_in(&self, black: Squares) -> bool {
        let mut kept = 0.0;
        let mut lost = 0.0;
        for (square, cover) in grid::cover_of_whole(&self.subject) {
            if black.contains(square) {
                kept += cover;
            } else {
                lost += cover;
            }
        }
        // A light subject on black reads as a negative, which loses nothing.
        let is_negative = kept < black.len() as f32 / 3.0;
        is_negative || lost <= (kept + lost) * TOLERABLE_LOSS
    }
}
