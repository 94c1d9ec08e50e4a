//! The designer's reading of an image: black pixels are black, and every other colour is white.

use std::ops::Range;

use image::{ColorType, DynamicImage, GenericImageView, GrayImage, Luma, Pixel};

use super::decode::Decoded;
use crate::base::Square;
use crate::pictures::picture::Squares;

const SIDE: u32 = Square::SIDE as u32;
/// A block may have one stray pixel in this many.
const STRAYS: usize = 32;

/// The blocks of an image whose side is a multiple of ten.
struct Blocks {
    side: usize,
    /// The rows and columns of a block that count. Its margin may be a grid line, or be blurred.
    middle: Range<usize>,
}

impl Blocks {
    fn of(image: &DynamicImage) -> Self {
        let side = (image.width() / SIDE) as usize;
        let margin = (side + 4) / 8;
        Self { side, middle: margin..side - margin }
    }

    fn area(&self) -> usize {
        self.middle.len().pow(2)
    }

    fn are_strays(&self, pixels: usize) -> bool {
        pixels * STRAYS <= self.area()
    }
}

/// The black squares. `None` if there is none, or if the image is not ten by ten blocks that are
/// each black or not.
pub fn read(image: &Decoded) -> Option<Squares> {
    let pixels = &image.pixels;
    if pixels.width() != pixels.height() || !pixels.width().is_multiple_of(SIDE) {
        return None;
    }
    let blocks = Blocks::of(pixels);
    let counts = count_black(image, &blocks);
    let is_block = |&black: &usize| blocks.are_strays(black.min(blocks.area() - black));
    if !counts.as_flattened().iter().all(is_block) {
        return None;
    }
    let is_black = |x, y| !blocks.are_strays(counts[y as usize][x as usize]);

    let scaled = GrayImage::from_fn(SIDE, SIDE, |x, y| Luma([u8::from(!is_black(x, y))]));
    let mut scaled = DynamicImage::from(scaled);
    scaled.apply_orientation(image.orientation);
    let shades = Square::all().zip(scaled.as_bytes());
    let black: Squares = shades.filter(|&(_, &shade)| shade == 0).map(|(at, _)| at).collect();
    (black.len() > 0).then_some(black)
}

/// Whether each block of an image that can be [`read`] is one colour.
pub fn has_plain_blocks(Decoded { pixels, .. }: &Decoded) -> bool {
    let blocks = Blocks::of(pixels);
    Square::all().all(|square| {
        let (left, top) =
            (square.column() as usize * blocks.side, square.row() as usize * blocks.side);
        let colour = |x, y| {
            Some(pixels.get_pixel((left + x) as u32, (top + y) as u32)).filter(|it| it[3] > 0)
        };
        let centre = colour(blocks.side / 2, blocks.side / 2);
        let others_in = |y| blocks.middle.clone().filter(|&x| colour(x, y) != centre).count();
        blocks.are_strays(blocks.middle.clone().map(others_in).sum())
    })
}

/// How many pixels of each block are black, by row and column.
fn count_black(
    Decoded { pixels, is_lossy, .. }: &Decoded,
    Blocks { side, middle }: &Blocks,
) -> [[usize; Square::SIDE]; Square::SIDE] {
    let pixel_bytes = usize::from(pixels.color().bytes_per_pixel());
    let colour_bytes = colour_bytes(pixels.color());
    let is_black = |pixel: &&[u8]| {
        let (colour, alpha) = pixel.split_at(colour_bytes);
        if *is_lossy { is_dark(colour, alpha) } else { is_opaque_black(colour, alpha) }
    };
    let mut counts = [[0; Square::SIDE]; Square::SIDE];
    let lines = pixels.as_bytes().chunks(Square::SIDE * side * pixel_bytes).enumerate();
    for (y, line) in lines.filter(|(y, _)| middle.contains(&(y % side))) {
        for (count, run) in counts[y / side].iter_mut().zip(line.chunks(side * pixel_bytes)) {
            let run = &run[middle.start * pixel_bytes..middle.end * pixel_bytes];
            *count += run.chunks(pixel_bytes).filter(is_black).count();
        }
    }
    counts
}

/// The bytes of a pixel that come before its alpha, if it has any.
fn colour_bytes(pixel: ColorType) -> usize {
    let channel_bytes = pixel.bytes_per_pixel() / pixel.channel_count();
    let alpha_bytes = if pixel.has_alpha() { channel_bytes } else { 0 };
    (pixel.bytes_per_pixel() - alpha_bytes).into()
}

fn is_opaque_black(colour: &[u8], alpha: &[u8]) -> bool {
    colour.iter().all(|&byte| byte == 0) && alpha.iter().all(|&byte| byte == u8::MAX)
}

/// Darker than mid grey. The lossy formats have one byte to a channel.
fn is_dark(colour: &[u8], alpha: &[u8]) -> bool {
    let brightness = match *colour {
        [red, green, blue] => image::Rgb([red, green, blue]).to_luma()[0],
        _ => colour[0],
    };
    brightness < 128 && alpha.iter().all(|&byte| byte >= 128)
}
