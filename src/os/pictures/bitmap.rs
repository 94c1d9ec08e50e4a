//! The black squares of one image file.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, GenericImageView, GrayImage, ImageDecoder, ImageError, ImageFormat,
    ImageReader, Limits, Luma, Pixel, Rgba,
};

use super::error::Fault;
use crate::base::limits;
use crate::base::square::Square;
use crate::sense::picture::Squares;

const SIDE: u32 = Square::SIDE as u32;
/// What a decoder may use beside the pixels: one more frame of the largest size.
const DECODER_BYTES: u64 = 4 * (limits::PICTURE_SIDE_PIXELS as u64).pow(2);

pub fn black_squares(bytes: &[u8], format: ImageFormat) -> Result<Squares, Fault> {
    let (image, orientation) = decode(bytes, format)?;
    let ink = if format == ImageFormat::Jpeg { Ink::Dark } else { Ink::exact(image.color()) };
    let counts = count_ink(&image, ink);
    let pixels_a_square = (image.width() / SIDE).pow(2);
    let is_black = |x, y| counts[y as usize][x as usize] * 2 > pixels_a_square;

    let scaled = GrayImage::from_fn(SIDE, SIDE, |x, y| Luma([u8::from(!is_black(x, y))]));
    let mut scaled = DynamicImage::from(scaled);
    scaled.apply_orientation(orientation);
    let shades = Square::all().zip(scaled.as_bytes());
    let black: Squares = shades.filter(|&(_, &shade)| shade == 0).map(|(at, _)| at).collect();

    if black.len() > 0 {
        Ok(black)
    } else if counts.as_flattened().iter().any(|&count| count > 0) {
        Err(Fault::TooLittleBlack)
    } else {
        Err(darkest_colour(&image).map_or(Fault::Transparent, |darkest| Fault::NoBlack { darkest }))
    }
}

/// The size is checked from the header, before any room is made for pixels.
fn decode(bytes: &[u8], format: ImageFormat) -> Result<(DynamicImage, Orientation), Fault> {
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Fault::DamagedImage("its end is missing".into()));
    }
    // A PBM may have been typed in an editor that adds a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut allowance = Limits::no_limits();
    allowance.max_alloc = Some(DECODER_BYTES);
    reader.limits(allowance);

    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > limits::PICTURE_SIDE_PIXELS {
        return Err(Fault::TooManyPixels(width, height));
    }
    if width != height || width == 0 || !width.is_multiple_of(SIDE) {
        return Err(Fault::WrongSize(width, height));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((DynamicImage::from_decoder(decoder)?, orientation))
}

/// The decoder makes up the rest of a JPEG that is cut short, so look for the end of its last scan.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xff, 0xda];
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
    last(END_OF_IMAGE) > last(START_OF_SCAN)
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        Self::DamagedImage(error.to_string().trim().into())
    }
}

/// Which pixels are black.
#[derive(Clone, Copy)]
enum Ink {
    /// Opaque black alone. A pixel's alpha, if any, follows its colour.
    Exact { colour_bytes: usize },
    /// Darker than mid grey, for a format that cannot hold exact black.
    Dark,
}

impl Ink {
    fn exact(pixel: ColorType) -> Self {
        let channel_bytes = pixel.bytes_per_pixel() / pixel.channel_count();
        let alpha_bytes = if pixel.has_alpha() { channel_bytes } else { 0 };
        Self::Exact { colour_bytes: (pixel.bytes_per_pixel() - alpha_bytes).into() }
    }

    fn covers(self, pixel: &[u8]) -> bool {
        match (self, pixel) {
            (Self::Exact { colour_bytes }, _) => {
                let (colour, alpha) = pixel.split_at(colour_bytes);
                colour.iter().all(|&byte| byte == 0) && alpha.iter().all(|&byte| byte == u8::MAX)
            }
            (Self::Dark, &[red, green, blue, ..]) => brightness([red, green, blue]) < 128,
            (Self::Dark, grey) => grey.first().is_some_and(|&grey| grey < 128),
        }
    }
}

/// How many pixels of each square are black, by row and column.
fn count_ink(image: &DynamicImage, ink: Ink) -> [[u32; Square::SIDE]; Square::SIDE] {
    let pixel_bytes = usize::from(image.color().bytes_per_pixel());
    let scale = (image.width() / SIDE) as usize;
    let mut counts = [[0; Square::SIDE]; Square::SIDE];
    for (y, line) in image.as_bytes().chunks(Square::SIDE * scale * pixel_bytes).enumerate() {
        for (count, run) in counts[y / scale].iter_mut().zip(line.chunks(scale * pixel_bytes)) {
            *count += run.chunks(pixel_bytes).filter(|pixel| ink.covers(pixel)).count() as u32;
        }
    }
    counts
}

fn brightness(colour: [u8; 3]) -> u8 {
    image::Rgb(colour).to_luma()[0]
}

/// The darkest colour as `#rrggbb`, or `None` if the whole image is transparent.
fn darkest_colour(image: &DynamicImage) -> Option<String> {
    let shown = image.pixels().map(|(_, _, Rgba(pixel))| pixel).filter(|&[.., alpha]| alpha > 0);
    let [red, green, blue, alpha] =
        shown.min_by_key(|&[r, g, b, alpha]| (brightness([r, g, b]), u8::MAX - alpha))?;
    let remark = match [red, green, blue] {
        _ if alpha < u8::MAX => " (partly transparent)",
        [0, 0, 0] => " (when rounded from 16 bits)",
        _ => "",
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}{remark}"))
}
