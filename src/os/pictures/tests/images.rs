use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ImageBuffer, ImageEncoder, Luma, imageops};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::pictures::{decode, reading};

const FORMATS: [ImageFormat; 6] = {
    use ImageFormat::*;
    [Png, Gif, Bmp, Jpeg, Pnm, WebP]
};

fn read_bytes(bytes: &[u8], format: ImageFormat) -> Option<Squares> {
    let image = decode::decode(bytes, format).ok()?;
    Some(reading::read(&image, false)?.black)
}

fn drawn(scale: u32) -> DynamicImage {
    paint(shape(1), scale, BLACK, WHITE).into()
}

/// The name says PNG whatever the bytes are.
fn load_image(bytes: Vec<u8>) -> Result<PictureSet, String> {
    Scratch::with(&[("a.png", bytes), ("b.png", png(2))]).load("")
}

#[track_caller]
fn assert_reads(bytes: Vec<u8>) {
    assert_eq!(load_image(bytes), Ok(set_of(&["a", "b"])));
}

#[test]
fn every_format_is_told_by_content_at_any_whole_scale() {
    for format in FORMATS {
        for scale in [1, 2, 7] {
            assert_reads(encode(drawn(scale).to_rgb8(), format));
        }
    }
    assert_reads(encode(drawn(400).to_luma8(), ImageFormat::Png));
}

#[test]
fn every_colour_type_and_depth_is_read() {
    let image = drawn(1);
    assert_reads(encode(image.to_luma8(), ImageFormat::Jpeg));
    assert_reads(encode(image.to_luma8(), ImageFormat::Bmp));
    assert_reads(encode(image.to_rgba8(), ImageFormat::Bmp));
    assert_reads(encode(image.to_luma_alpha8(), ImageFormat::Png));
    assert_reads(encode(image.to_luma16(), ImageFormat::Png));
    assert_reads(encode(image.to_luma_alpha16(), ImageFormat::Png));
    assert_reads(encode(image.to_rgb16(), ImageFormat::Png));
    assert_reads(encode(image.to_rgba16(), ImageFormat::Png));
}

#[test]
fn pbm_is_read_plain_and_raw() {
    let bits: String =
        Square::all().map(|at| if shape(1).contains(at) { '1' } else { '0' }).collect();
    assert_reads(format!("\u{feff}P1\r\n# by hand\r\n10 10\r\n{bits}").into());
    assert_reads([b"P4\n10 10\n\xe0\0\0\0\x80\0".as_slice(), &[0; 14]].concat());
}

#[test]
fn only_opaque_black_is_black() {
    for paper in [[0, 0, 1, 255], [0, 0, 0, 254], [0, 0, 0, 0]] {
        assert_reads(encode(paint(shape(1), 1, BLACK, paper), ImageFormat::Png));
    }
    assert_reads(encode(paint(shape(1), 1, BLACK, [0; 4]), ImageFormat::Gif));
    let shades = drawn(1).to_luma8();
    let deep = ImageBuffer::from_fn(10, 10, |x, y| Luma([u16::from(shades[(x, y)][0] > 0)]));
    assert_reads(encode(deep, ImageFormat::Png));
}

#[test]
fn in_a_jpeg_dark_is_black() {
    let image = DynamicImage::from(paint(shape(1), 8, [60, 50, 90, 255], [230, 200, 120, 255]));
    assert_reads(encode(image.to_rgb8(), ImageFormat::Jpeg));
}

#[test]
fn a_jpeg_is_turned_as_its_exif_says() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(TURN_RIGHT.into()).unwrap();
    imageops::rotate270(&drawn(8).to_luma8()).write_with_encoder(encoder).unwrap();
    assert_reads(bytes);
}

#[test]
fn a_webp_is_turned_as_its_exif_says_with_or_without_the_prefix_of_a_jpeg() {
    for prefix in [&b""[..], b"Exif\0\0"] {
        let mut bytes = Vec::new();
        let mut encoder = WebPEncoder::new_lossless(&mut bytes);
        encoder.set_exif_metadata([prefix, TURN_RIGHT].concat()).unwrap();
        imageops::rotate270(&drawn(8).to_rgb8()).write_with_encoder(encoder).unwrap();
        assert_reads(bytes);
    }
}

#[test]
fn grid_lines_and_a_stray_pixel_do_not_spoil_an_exact_reading() {
    let mut image = paint(shape(1), 8, BLACK, WHITE);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        match (x % 8, y % 8) {
            (0, _) => pixel.0 = BLACK,
            (_, 7) => pixel.0 = WHITE,
            _ => {}
        }
    }
    image[(42, 60)].0 = BLACK;
    assert_reads(encode(image, ImageFormat::Png));
}

#[test]
fn a_blank_image_is_left_out() {
    for colour in [WHITE, [0; 4], [200, 30, 30, 255]] {
        let blank = encode(paint(shape(1), 3, colour, colour), ImageFormat::Png);
        assert_fails(load_image(blank), "a.png, which shows nothing but background");
    }
}

#[test]
fn too_many_pixels_are_seen_from_the_header_alone() {
    let over = "a.png, which is 10001x10000, over the limit of 100 megapixels";
    assert_fails(load_image("P4 10001 10000 ".into()), over);
    assert_fails(load_image("P4 70000 1 ".into()), "65535 pixels a side");
    let mut gif = encode(drawn(1), ImageFormat::Gif);
    gif[6..10].fill(0xff);
    assert_fails(load_image(gif), "65535x65535, over the limit");
}

#[test]
fn a_film_after_the_end_of_a_jpeg_does_no_harm() {
    let photo = encode(drawn(8).to_rgb8(), ImageFormat::Jpeg);
    assert_reads([photo.as_slice(), b"\0\0\0\x18ftypmp42\xff\xd9\xff\xda\0"].concat());
}

#[test]
fn the_end_of_a_thumbnail_is_not_taken_for_the_end_of_its_jpeg() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(encode(drawn(1).to_luma8(), ImageFormat::Jpeg)).unwrap();
    drawn(8).to_luma8().write_with_encoder(encoder).unwrap();
    bytes.truncate(bytes.len() - 10);
    assert_fails(load_image(bytes), "its end is missing");
}

#[test]
fn an_image_cut_short_is_never_misread() {
    for format in FORMATS {
        let whole = encode(drawn(2).to_rgb8(), format);
        assert_fails(load_image(whole[..whole.len() / 2].into()), "a.png, which is damaged or cut");
        for length in 0..whole.len() {
            let read = read_bytes(&whole[..length], format);
            assert!(read.is_none_or(|black| black == shape(1)), "{format:?} at {length}");
        }
    }
}

#[test]
fn what_only_claims_to_be_an_image_is_left_out() {
    assert_fails(load_image(Vec::new()), "a.png, which is named like an image, but holds none");
    assert_fails(load_image("<html>404".into()), "a.png, which is named like an image");
    assert_fails(load_image(b"II*\0\x08\0\0\0".into()), "a.png, which is in the TIFF format");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_image_never_panics(
        format in prop::sample::select(&FORMATS[..]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = encode(drawn(1).to_rgb8(), format);
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte;
        }
        read_bytes(&bytes, format);
    }
}
