//! The designer's reading of an image: black pixels are black, and every other colour is white.

use image::{ColorType, DynamicImage, GrayImage, Luma, Pixel};

use super::decode::Decoded;
use crate::base::square::Square;
use crate::sense::picture::Squares;

const SIDE: u32 = Square::SIDE as u32;

/// The squares in which most pixels are black. `None` if there is no such square, or if the image
/// is not 10×10 or a whole multiple of that.
pub fn read(image: &Decoded) -> Option<Squares> {
    let pixels = &image.pixels;
    if pixels.width() != pixels.height() || !pixels.width().is_multiple_of(SIDE) {
        return None;
    }
    let counts = count_black(pixels, image.is_lossy);
    let pixels_a_square = (pixels.width() / SIDE).pow(2);
    let is_black = |x, y| counts[y as usize][x as usize] * 2 > pixels_a_square;

    let scaled = GrayImage::from_fn(SIDE, SIDE, |x, y| Luma([u8::from(!is_black(x, y))]));
    let mut scaled = DynamicImage::from(scaled);
    scaled.apply_orientation(image.orientation);
    let shades = Square::all().zip(scaled.as_bytes());
    let black: Squares = shades.filter(|&(_, &shade)| shade == 0).map(|(at, _)| at).collect();
    (black.len() > 0).then_some(black)
}

/// How many pixels of each square are black, by row and column.
fn count_black(image: &DynamicImage, is_lossy: bool) -> [[u32; Square::SIDE]; Square::SIDE] {
    let pixel_bytes = usize::from(image.color().bytes_per_pixel());
    let colour_bytes = colour_bytes(image.color());
    let is_black = |pixel: &&[u8]| {
        let (colour, alpha) = pixel.split_at(colour_bytes);
        if is_lossy { is_dark(colour, alpha) } else { is_opaque_black(colour, alpha) }
    };
    let scale = (image.width() / SIDE) as usize;
    let mut counts = [[0; Square::SIDE]; Square::SIDE];
    for (y, line) in image.as_bytes().chunks(Square::SIDE * scale * pixel_bytes).enumerate() {
        for (count, run) in counts[y / scale].iter_mut().zip(line.chunks(scale * pixel_bytes)) {
            *count += run.chunks(pixel_bytes).filter(is_black).count() as u32;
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
