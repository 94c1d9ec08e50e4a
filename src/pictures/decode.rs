//! From the bytes of an image file to its pixels.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use super::error::Fault;
use crate::base::{limits, panics};

/// What a decoder may use beside the pixels: one more frame of the largest size.
const DECODER_BYTES: u64 = 4 * limits::IMAGE_PIXELS;

pub struct Decoded {
    /// As they are stored. Turning a large photo would need a second copy of it.
    pub pixels: DynamicImage,
    /// How to turn the pixels to see them the right way up.
    pub orientation: Orientation,
    /// Whether the format changes colours a little, so that it cannot hold exact black.
    pub is_lossy: bool,
}

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<Decoded, Fault> {
    // The WebP decoder panics on some damaged animations, and one bad file must not end a game.
    panics::contain(|| decode_or_panic(bytes, format))
        .unwrap_or_else(|| Err(Fault::DamagedImage("it cannot be decoded".into())))
}

/// The size is checked from the header, before any room is made for pixels.
fn decode_or_panic(bytes: &[u8], format: ImageFormat) -> Result<Decoded, Fault> {
    let is_whole = match format {
        ImageFormat::Jpeg => jpeg_is_whole(bytes),
        ImageFormat::WebP => webp_is_whole(bytes),
        _ => true,
    };
    if !is_whole {
        return Err(Fault::DamagedImage("its end is missing".into()));
    }
    // A PBM may have been typed in an editor that adds a byte order mark.
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limit = Limits::no_limits();
    limit.max_alloc = Some(DECODER_BYTES);
    reader.limits(limit);

    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > limits::IMAGE_PIXELS || width.max(height) > limits::IMAGE_SIDE_PIXELS {
        return Err(Fault::TooManyPixels(width, height));
    }
    if pixels == 0 {
        return Err(Fault::Blank);
    }
    Ok(Decoded {
        orientation: orientation(&mut decoder).unwrap_or(Orientation::NoTransforms),
        pixels: DynamicImage::from_decoder(decoder)?,
        is_lossy: format == ImageFormat::Jpeg
            || format == ImageFormat::WebP && webp_is_lossy(bytes),
    })
}

/// Some programs copy the prefix that EXIF has in a JPEG into a WebP or a PNG, which has none.
fn orientation(decoder: &mut impl ImageDecoder) -> Option<Orientation> {
    let exif = decoder.exif_metadata().ok()??;
    Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif))
}

/// The decoder makes up the rest of a JPEG that is cut short, so look for the end of its scans.
///
/// The segments before the first scan are skipped, since one may hold a thumbnail with an end of
/// its own. What follows the end does not matter: phones put a short film there.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    let mut rest = bytes;
    loop {
        let skipped = match *rest {
            [0xff, START_OF_SCAN, ..] => return rest.windows(2).any(|pair| pair == END_OF_IMAGE),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        match rest.get(skipped..) {
            Some(after) => rest = after,
            None => return false,
        }
    }
}

/// A WebP file is a chunk, whose length leaves out its own eight bytes of name and length.
fn webp_is_whole(bytes: &[u8]) -> bool {
    chunk_length(bytes).is_some_and(|length| bytes.len() - 8 >= length)
}

/// Lossy pixels are in a chunk named `VP8 `, among those that follow the file's 12 bytes of header.
fn webp_is_lossy(bytes: &[u8]) -> bool {
    let mut rest = bytes.get(12..).unwrap_or_default();
    while let Some(length) = chunk_length(rest) {
        if rest.starts_with(b"VP8 ") {
            return true;
        }
        // A chunk is padded to an even length.
        rest = rest[8..].get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    false
}

fn chunk_length(chunk: &[u8]) -> Option<usize> {
    let length = chunk.get(4..8)?.try_into().ok()?;
    usize::try_from(u32::from_le_bytes(length)).ok()
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        Self::DamagedImage(error.to_string().trim().into())
    }
}
