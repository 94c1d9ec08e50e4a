//! Fitting any image to a picture, by its looks.
//!
//! [`subject`] tells the subject from its background, by transparency or by contrast with the
//! [`backdrop`], and gives a [`mask`] of it. Where that turns out to be a sheet of paper, [`page`]
//! cuts it out and the search starts again on it. [`grid`] scales the mask to fill 10×10, and
//! the [`markings`] inside the subject are cut out of that.

mod backdrop;
mod colour;
mod grid;
mod markings;
mod mask;
mod page;
mod subject;

use std::ops::Range;

use grid::Grid;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use mask::Mask;

use super::decode::Decoded;
use crate::base::Square;
use crate::pictures::picture::Squares;

/// A larger image is scaled down to this first. A pen line in a photo still shows at this size.
const WORKING_SIDE: u32 = 480;
/// An image with a side in this range is enlarged, so that its smoothed edges tell where they lie
/// within a pixel, and it comes out as a large copy would. A smaller one is drawn pixel by pixel.
const ENLARGED: Range<u32> = 48..128;
/// An exact reading that loses more of the subject than this is worth a warning.
const TOLERABLE_LOSS: f32 = 1.0 / 3.0;

/// An image as a person sees it: small, the right way up, and with its subject found.
pub struct Thumbnail {
    image: RgbaImage,
    subject: Mask,
}

impl Thumbnail {
    pub fn of(Decoded { pixels, orientation, .. }: &Decoded) -> Self {
        let is_large = pixels.width().max(pixels.height()) > WORKING_SIDE;
        let mut small =
            if is_large { pixels.thumbnail(WORKING_SIDE, WORKING_SIDE) } else { pixels.clone() };
        small.apply_orientation(*orientation);
        let mut small = small.into_rgba8();
        let side = small.width().max(small.height());
        if ENLARGED.contains(&side) {
            small = enlarged(small, ENLARGED.end.div_ceil(side));
        }
        Self::of_small(small)
    }

    fn of_small(image: RgbaImage) -> Self {
        Self { subject: subject::find(&image), image }
    }

    fn is_blank(&self) -> bool {
        self.subject.count() == 0
    }

    /// `None` for a blank image.
    pub fn fit(&self) -> Option<Squares> {
        let page = page::cut_out(&self.image, &self.subject).map(Self::of_small);
        let thumbnail = page.as_ref().filter(|page| !page.is_blank()).unwrap_or(self);
        let grid = Grid::round(&thumbnail.subject)?;
        let black = grid.cover(thumbnail.subject.points()).squares();
        let white = markings::squares(&thumbnail.image, &thumbnail.subject, grid);
        Some(Square::all().filter(|&at| black.contains(at) && !white.contains(at)).collect())
    }

    /// Whether `black`, laid over the whole image, shows most of what there is to see.
    pub fn is_mostly_in(&self, black: Squares) -> bool {
        let cover = Grid::over(&self.subject).cover(self.subject.points());
        let kept: f32 = Square::all().filter(|&at| black.contains(at)).map(|at| cover.of(at)).sum();
        // A light subject on black reads as a negative, which loses nothing.
        let is_negative = kept < black.len() as f32 / 3.0;
        is_negative || kept >= cover.total() * (1.0 - TOLERABLE_LOSS)
    }
}

/// Colours are weighted by their opacity meanwhile, or those of transparent pixels would show.
fn enlarged(mut image: RgbaImage, factor: u32) -> RgbaImage {
    let scale = |image: &mut RgbaImage, by: fn(u32, u32) -> u32| {
        for pixel in image.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
            for channel in 0..3 {
                pixel[channel] = by(pixel[channel].into(), pixel[3].into()).min(255) as u8;
            }
        }
    };
    scale(&mut image, |value, alpha| value * alpha / 255);
    let (width, height) = (image.width() * factor, image.height() * factor);
    let large = DynamicImage::from(image).resize_exact(width, height, FilterType::CatmullRom);
    let mut large = large.into_rgba8();
    scale(&mut large, |value, alpha| value * 255 / alpha.max(1));
    large
}
