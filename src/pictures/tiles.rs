//! Cutting an image into squares.

use image::metadata::Orientation;
use image::{DynamicImage, GenericImageView, Rgba};

use super::decode::Decoded;
use super::error::Fault;
use crate::base::limits;

/// Compression changes a plain colour by less than this.
const NOISE: u8 = 16;

/// The tiles of an image that are not one plain colour, row by row.
pub struct Tiles {
    pixels: DynamicImage,
    is_lossy: bool,
    side: u32,
    /// The top left pixel of each.
    corners: Vec<(u32, u32)>,
}

impl Tiles {
    pub fn of(image: Decoded, side: u32) -> Result<Self, Fault> {
        let Decoded { mut pixels, orientation, is_lossy } = image;
        pixels.apply_orientation(orientation);
        let columns = tiles_along(pixels.width(), side);
        let rows = tiles_along(pixels.height(), side);
        if u64::from(columns) * u64::from(rows) > limits::TILES {
            let wrong = format!("has more than {} tiles", limits::TILES);
            return Err(Fault::new(wrong, "give a larger --tile"));
        }
        let all = (0..rows).flat_map(|y| (0..columns).map(move |x| (x * side, y * side)));
        let corners = all.filter(|&(x, y)| !is_plain(&pixels.crop_imm(x, y, side, side))).collect();
        Ok(Self { pixels, is_lossy, side, corners })
    }

    pub fn count(&self) -> usize {
        self.corners.len()
    }

    pub fn cut_out(&self, index: usize) -> Decoded {
        let (x, y) = self.corners[index];
        let pixels = self.pixels.crop_imm(x, y, self.side, self.side);
        Decoded { pixels, orientation: Orientation::NoTransforms, is_lossy: self.is_lossy }
    }
}

/// A strip at the edge counts as a tile if it is at least half as wide as one.
fn tiles_along(pixels: u32, side: u32) -> u32 {
    (pixels / side + u32::from(pixels % side >= side.div_ceil(2))).max(1)
}

fn is_plain(tile: &DynamicImage) -> bool {
    let Rgba(first) = tile.get_pixel(0, 0);
    tile.pixels().all(|(_, _, Rgba(pixel))| {
        let is_near = |channel: usize| pixel[channel].abs_diff(first[channel]) < NOISE;
        pixel[3] == first[3] && (pixel[3] == 0 || (0..3).all(is_near))
    })
}
