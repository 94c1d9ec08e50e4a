//! The pictures in one image: the whole of it or its tiles, each read exactly or else fitted.

use image::metadata::Orientation;

use super::decode::Decoded;
use super::error::Fault;
use super::exact;
use super::fit::Likeness;
use crate::base::limits;
use crate::sense::import::Import;
use crate::sense::picture::Squares;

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

/// At least one reading. Tiles come row by row.
pub fn read(image: Decoded, import: &Import) -> Result<Vec<Reading>, Fault> {
    let readings = match import.tile {
        Some(side) => read_tiles(image, side.get(), import.fit)?,
        None => Vec::from_iter(read_one(&image, &Likeness::of(&image), import.fit)),
    };
    if readings.is_empty() { Err(Fault::Blank) } else { Ok(readings) }
}

fn read_one(image: &Decoded, likeness: &Likeness, always_fit: bool) -> Option<Reading> {
    let exact = if always_fit { None } else { exact::read(image) };
    Some(match exact {
        Some(black) if likeness.is_mostly_in(black) => Reading { black, manner: Manner::Exact },
        Some(black) => Reading { black, manner: Manner::ExactWithLoss },
        None => Reading { black: likeness.fit()?, manner: Manner::Fitted },
    })
}

fn read_tiles(image: Decoded, side: u32, always_fit: bool) -> Result<Vec<Reading>, Fault> {
    let Decoded { mut pixels, orientation, is_lossy } = image;
    pixels.apply_orientation(orientation);
    let columns = tiles_along(pixels.width(), side);
    let rows = tiles_along(pixels.height(), side);
    if u64::from(columns) * u64::from(rows) > limits::TILES {
        return Err(Fault::TooManyTiles);
    }
    let mut readings = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let pixels = pixels.crop_imm(column * side, row * side, side, side);
            let tile = Decoded { pixels, orientation: Orientation::NoTransforms, is_lossy };
            let likeness = Likeness::of(&tile);
            // A tile that is all black is as empty as one that is all white.
            if !likeness.is_blank() {
                readings.extend(read_one(&tile, &likeness, always_fit));
            }
        }
    }
    Ok(readings)
}

/// A strip at the edge counts as a tile if it is at least half as wide as one.
fn tiles_along(pixels: u32, side: u32) -> u32 {
    (pixels / side + u32::from(pixels % side >= side.div_ceil(2))).max(1)
}
