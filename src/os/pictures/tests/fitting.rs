//! Images that the exact rule cannot read, or reads badly.

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, imageops};

use super::*;

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [210, 30, 30, 255];
const YELLOW: [u8; 4] = [255, 230, 60, 255];
const NIGHT: [u8; 4] = [25, 25, 50, 255];

fn squares(rows: [&str; 10]) -> Squares {
    let marks = Square::all().zip(rows.into_iter().flat_map(str::chars));
    marks.filter(|&(_, mark)| mark == '#').map(|(square, _)| square).collect()
}

/// Nine squares wide, with a hole and a loose part. Any turn or flip changes it.
fn engine() -> Squares {
    squares([
        ".#........",
        "..........",
        ".##..####.",
        ".##..#..#.",
        ".##..#..#.",
        "#########.",
        "#########.",
        "#########.",
        ".##...##..",
        ".##...##..",
    ])
}

/// The engine at 12 pixels a square, off the centre of a larger image.
fn logo(ink: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    let mut image = RgbaImage::from_pixel(233, 171, Rgba(paper));
    imageops::replace(&mut image, &paint(engine(), 12, ink, paper), 71, 23);
    image
}

/// Lit from one side, darker in the corners, and grainy.
fn photographed(mut image: RgbaImage) -> image::RgbImage {
    let (width, height) = (image.width() as f32, image.height() as f32);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        let (across, down) = (x as f32 / width, y as f32 / height);
        let light = 0.95 - 0.25 * across - 0.4 * ((across - 0.5).powi(2) + (down - 0.5).powi(2));
        let grain = ((x * 7919 + y * y * 13 + x * y) % 11) as f32 - 5.0;
        for channel in &mut pixel.0[..3] {
            *channel = (f32::from(*channel) * light + grain) as u8;
        }
    }
    DynamicImage::from(image).to_rgb8()
}

fn read(bytes: Vec<u8>, fit: bool) -> (Squares, Vec<String>) {
    let wanted = Import { fit, one_is_enough: true, ..Import::of("") };
    let Imported { pictures, notes, .. } =
        Scratch::with(&[("a.png", bytes)]).import(&wanted).unwrap();
    (pictures.into_iter().next().unwrap().black, notes)
}

fn fitted(image: impl Into<DynamicImage>, format: ImageFormat) -> Squares {
    let (black, notes) = read(encode(image, format), false);
    assert_eq!(notes, ["fitted a.png to the 10x10 grid"]);
    black
}

#[test]
fn the_subject_is_black_whatever_its_colour_and_background() {
    let pale = [225, 225, 225, 255];
    let green = [30, 130, 30, 255];
    let on_colour = [(RED, WHITE), (YELLOW, WHITE), (pale, WHITE), (WHITE, NIGHT), (green, RED)];
    let on_nothing = [(NIGHT, CLEAR), (WHITE, CLEAR), ([0, 0, 0, 90], CLEAR)];
    for (ink, paper) in on_colour.into_iter().chain(on_nothing) {
        for format in [ImageFormat::Png, ImageFormat::WebP] {
            assert_eq!(fitted(logo(ink, paper), format), engine(), "{ink:?} on {paper:?}");
        }
    }
}

#[test]
fn a_pale_part_counts_beside_a_dark_one() {
    let mut image = logo(BLACK, WHITE);
    for (_, y, pixel) in image.enumerate_pixels_mut() {
        if y < 80 && pixel.0 == BLACK {
            pixel.0 = [190, 210, 255, 255];
        }
    }
    assert_eq!(fitted(image, ImageFormat::Png), engine());
}

#[test]
fn a_drawing_that_reaches_the_edges_in_nearly_black_is_not_turned_into_its_negative() {
    assert_eq!(fitted(paint(engine(), 1, NIGHT, WHITE), ImageFormat::Png), engine());
}

#[test]
fn a_wide_subject_keeps_its_proportions_and_is_centred() {
    let mut image = RgbaImage::from_pixel(90, 300, Rgba(WHITE));
    imageops::replace(&mut image, &RgbaImage::from_pixel(50, 20, Rgba(RED)), 5, 30);
    let band = Square::all().filter(|square| (3..7).contains(&square.row())).collect();
    assert_eq!(fitted(image, ImageFormat::Png), band);
}

#[test]
fn a_photo_is_read_through_uneven_light_and_dust() {
    let mut image = logo(NIGHT, WHITE);
    imageops::replace(&mut image, &RgbaImage::from_pixel(2, 2, Rgba(BLACK)), 9, 160);
    let large = imageops::resize(&image, 699, 513, imageops::FilterType::Nearest);
    assert_eq!(fitted(photographed(large), ImageFormat::Jpeg), engine());
}

#[test]
fn a_photo_is_turned_as_its_exif_says() {
    let mut bytes = Vec::new();
    let mut encoder = JpegEncoder::new(&mut bytes);
    encoder.set_exif_metadata(TURN_RIGHT.into()).unwrap();
    imageops::rotate270(&photographed(logo(NIGHT, WHITE))).write_with_encoder(encoder).unwrap();
    assert_eq!(read(bytes, false).0, engine());
}

#[test]
fn a_drawing_is_found_on_paper_that_lies_on_a_table() {
    let table = [100, 60, 30, 255];
    let mut all_round = RgbaImage::from_pixel(320, 240, Rgba(table));
    imageops::replace(&mut all_round, &logo(NIGHT, WHITE), 40, 30);
    let mut at_one_side = logo(NIGHT, WHITE);
    imageops::replace(&mut at_one_side, &RgbaImage::from_pixel(15, 171, Rgba(table)), 0, 0);
    for image in [all_round, at_one_side] {
        assert_eq!(fitted(photographed(image), ImageFormat::Jpeg), engine());
    }
}

#[test]
fn thin_lines_are_kept() {
    let is_on_line = |x, y| (20..220).contains(&x) && (20..220).contains(&y) && (x < 22 || y > 217);
    let corner =
        RgbaImage::from_fn(241, 241, |x, y| Rgba(if is_on_line(x, y) { RED } else { WHITE }));
    let letter = Square::all().filter(|square| square.column() == 0 || square.row() == 9).collect();
    assert_eq!(fitted(corner, ImageFormat::Png), letter);
}

#[test]
fn the_markings_on_a_plain_slab_are_cut_out() {
    let eyes: Squares = [Square::at(2, 3), Square::at(7, 3)].into_iter().collect();
    let mut image = RgbaImage::from_pixel(71, 71, Rgba(CLEAR));
    imageops::replace(&mut image, &paint(eyes, 6, NIGHT, YELLOW), 4, 7);
    let face = Square::all().filter(|&square| !eyes.contains(square)).collect();
    assert_eq!(fitted(image, ImageFormat::Png), face);
}

#[test]
fn the_white_halo_of_an_icon_is_not_part_of_it() {
    let ink = logo(RED, CLEAR);
    let is_ink = |x: u32, y: u32| ink.get_pixel_checked(x, y).is_some_and(|pixel| pixel.0 == RED);
    let haloed = RgbaImage::from_fn(233, 171, |x, y| match ink[(x, y)].0 {
        CLEAR if is_ink(x + 1, y) || is_ink(x, y + 1) => Rgba(WHITE),
        colour => Rgba(colour),
    });
    assert_eq!(fitted(haloed, ImageFormat::Png), engine());
}

#[test]
fn an_exact_reading_that_drops_much_ink_stands_but_warns_until_it_is_fitted() {
    let mut image = paint(engine(), 1, NIGHT, WHITE);
    image[(1, 0)].0 = BLACK;
    let bytes = encode(image, ImageFormat::Png);
    let (black, notes) = read(bytes.clone(), false);
    assert_eq!(black, [Square::at(1, 0)].into_iter().collect());
    assert!(matches!(&notes[..], [note] if note.contains("a.png") && note.contains("--fit")));
    assert_eq!(read(bytes, true), (engine(), Vec::new()));
}

#[test]
fn black_on_any_paper_is_read_exactly_with_no_note() {
    let negative: Squares = Square::all().filter(|&square| !shape(5).contains(square)).collect();
    for black in [engine(), shape(5), negative] {
        for paper in [WHITE, CLEAR, [0, 0, 128, 255], YELLOW] {
            let bytes = encode(paint(black, 2, BLACK, paper), ImageFormat::Png);
            assert_eq!(read(bytes, false), (black, Vec::new()), "on {paper:?}");
        }
    }
}

#[test]
fn an_image_of_any_shape_is_read_or_left_out() {
    for (width, height) in [(1, 1), (1, 2), (2, 1), (3, 900), (2000, 1), (47, 49), (48, 48)] {
        let noise = |x: u32, y: u32| Rgba([(x * 91 + y * 37) as u8, (x * y) as u8, 9, 255]);
        let bytes = encode(RgbaImage::from_fn(width, height, noise), ImageFormat::Png);
        let files = [("a.png", bytes), ("b.png", png(1)), ("c.png", png(2))];
        let notes = Scratch::with(&files).notes("");
        assert!(matches!(&notes[..], [note] if note.contains("a.png")), "{width}x{height}");
    }
}
