use image::codecs::jpeg::JpegEncoder;
use image::{ImageBuffer, ImageEncoder, Luma, imageops};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::os::pictures::bitmap;

const FORMATS: [ImageFormat; 5] =
    [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp, ImageFormat::Jpeg, ImageFormat::Pnm];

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
    const TURN_RIGHT: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(TURN_RIGHT.into()).unwrap();
    imageops::rotate270(&drawn(8).to_luma8()).write_with_encoder(encoder).unwrap();
    assert_reads(bytes);
}

#[test]
fn a_square_takes_the_colour_of_most_of_its_pixels() {
    let mut image = paint(shape(1), 8, BLACK, WHITE);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        match (x % 8, y % 8) {
            (0, _) => pixel.0 = BLACK,
            (_, 4) => pixel.0 = WHITE,
            _ => {}
        }
    }
    assert_reads(encode(image, ImageFormat::Png));
}

#[test]
fn an_image_without_black_is_refused_with_its_darkest_colour() {
    let inked = |ink, paper| load_image(encode(paint(shape(1), 1, ink, paper), ImageFormat::Png));
    let near = "a.png: has no black, and its darkest colour is #222034;";
    assert_fails(inked([0x22, 0x20, 0x34, 255], [0; 4]), near);
    assert_fails(inked([0, 0, 0, 200], WHITE), "#000000 (partly transparent)");
    assert_fails(inked([0; 4], [0; 4]), "all transparent");

    let mut speck = paint(Squares::default(), 3, BLACK, WHITE);
    speck[(1, 1)].0 = BLACK;
    assert_fails(load_image(encode(speck, ImageFormat::Png)), "no square that is mostly black");
}

#[test]
fn a_wrong_size_is_refused_from_the_header_alone() {
    for (width, height) in [(12, 10), (20, 10), (15, 15), (5, 5)] {
        let header = format!("P4 {width} {height} ");
        assert_fails(load_image(header.into()), &format!("a.png: is {width}x{height} pixels;"));
    }
    assert_fails(load_image("P4 4010 4010 ".into()), "4010x4010 pixels, over the limit");
    let mut gif = encode(drawn(1), ImageFormat::Gif);
    gif[6..10].fill(0xff);
    assert_fails(load_image(gif), "65535x65535 pixels, over the limit of 4000x4000");
}

#[test]
fn an_image_cut_short_is_never_misread() {
    for format in FORMATS {
        let whole = encode(drawn(2).to_rgb8(), format);
        assert_fails(load_image(whole[..whole.len() / 2].into()), "a.png: is damaged or cut");
        for length in 0..whole.len() {
            let read = bitmap::black_squares(&whole[..length], format);
            assert!(read.ok().is_none_or(|black| black == shape(1)), "{format:?} at {length}");
        }
    }
}

#[test]
fn what_only_claims_to_be_an_image_is_refused() {
    assert_fails(load_image(Vec::new()), "a.png: is named like an image, but holds none");
    assert_fails(load_image("<html>404".into()), "a.png: is named like an image");
    assert_fails(load_image(b"RIFF\x1a\0\0\0WEBPVP8L".into()), "a.png: is in the WebP format");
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
        let _ = bitmap::black_squares(&bytes, format);
    }
}
