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
fn pale_shapes_in_a_large_icon_are_not_taken_for_paper() {
    let bars: Squares = Square::all().filter(|square| ![3, 6].contains(&square.column())).collect();
    let mut on_red = RgbaImage::from_pixel(241, 241, Rgba(RED));
    imageops::replace(&mut on_red, &paint(bars, 20, WHITE, RED), 20, 20);
    assert_eq!(fitted(on_red, ImageFormat::Png), bars);

    let pips: Squares = [Square::at(2, 2), Square::at(7, 7)].into_iter().collect();
    let mut die = RgbaImage::new(241, 241);
    imageops::replace(&mut die, &paint(pips, 20, RED, [220, 220, 220, 255]), 20, 20);
    let expected = Square::all().filter(|&square| !pips.contains(square)).collect();
    assert_eq!(fitted(die, ImageFormat::Png), expected);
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

/// With smoothed edges. `colour` is asked about places from -1 to 1, rightwards and downwards.
fn icon(side: u32, colour: impl Fn(f32, f32) -> [u8; 4]) -> RgbaImage {
    let place = |pixel: u32, part: f32| (pixel as f32 + part) / side as f32 * 2.0 - 1.0;
    RgbaImage::from_fn(side, side, |x, y| {
        let parts = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)];
        let samples = parts.map(|(across, down)| colour(place(x, across), place(y, down)));
        let sum = |channel: usize| samples.iter().map(|it| u32::from(it[channel])).sum::<u32>();
        let [red, green, blue] = [0, 1, 2].map(|channel| sum(channel) * 255 / sum(3).max(1));
        Rgba([red, green, blue, sum(3) / 4].map(|value| value as u8))
    })
}

/// Its lines are thin. The corners of its mouth are higher than the middle by `smile`.
fn face(side: u32, smile: f32, outline: [u8; 4], paper: [u8; 4]) -> RgbaImage {
    icon(side, |x, y| {
        let is_eye = (x.abs() - 0.27).hypot(y + 0.27) < 0.07;
        let mouth = 0.36 + smile * (0.5 - (x / 0.35).powi(2));
        match x.hypot(y) {
            0.9.. => paper,
            0.84.. => outline,
            _ if is_eye || x.abs() < 0.35 && (y - mouth).abs() < 0.03 => BLACK,
            _ => YELLOW,
        }
    })
}

fn differences(one: Squares, other: Squares) -> usize {
    one.len() + other.len() - 2 * one.common(other).len()
}

#[test]
fn an_outlined_icon_is_the_same_at_every_size() {
    let fish = |side| {
        icon(side, |x, y| {
            let body = ((x + 0.2) / 0.7).hypot(y / 0.5);
            let tail = (0.9 - x).min(x - 0.4 - y.abs());
            match () {
                () if body < 0.8 || tail > 0.1 => [255, 140, 0, 255],
                () if body < 1.0 || tail > 0.0 => BLACK,
                () => CLEAR,
            }
        })
    };
    let usual = fitted(fish(101), ImageFormat::Png);
    assert!((35..50).contains(&usual.len()), "{usual:?}");
    for side in [40, 60, 100, 200, 500] {
        assert!(differences(fitted(fish(side), ImageFormat::Png), usual) <= 4, "at {side}");
    }
}

#[test]
fn a_black_icon_that_nearly_follows_the_grid_is_fitted_with_its_details() {
    let slot = |x: f32, y: f32| x.abs() < 0.6 && (0.08..0.12).contains(&y);
    let image =
        icon(100, |x, y| if x.abs().max(y.abs()) > 0.8 || slot(x, y) { WHITE } else { BLACK });
    let black = fitted(image, ImageFormat::Png);
    assert!((2..8).all(|column| !black.contains(Square::at(column, 5))), "{black:?}");
}

#[test]
fn a_face_keeps_its_eyes_and_its_mood_at_every_size() {
    let looks = [(BLACK, CLEAR), (YELLOW, CLEAR), (BLACK, WHITE)];
    for (side, (outline, paper)) in
        [40, 64, 72, 100, 161, 500].into_iter().zip(looks.iter().cycle())
    {
        let [happy, sad] = [0.25, -0.25].map(|smile| {
            let black = fitted(face(side, smile, *outline, *paper), ImageFormat::Png);
            let is_white = |column, row| !black.contains(Square::at(column, row));
            assert!(is_white(3, 3) && is_white(6, 3) && !is_white(4, 4), "at {side}: {black:?}");
            [3, 4].map(|column| (5..9).find(|&row| is_white(column, row)).unwrap())
        });
        assert!(happy[0] < happy[1] && sad[0] > sad[1], "at {side}: {happy:?} and {sad:?}");
    }
}

#[test]
fn a_gleam_is_no_marking() {
    let coin = |gleam: [u8; 4]| {
        let colour = |x: f32, y: f32| if (x + 0.2).hypot(y + 0.2) < 0.3 { gleam } else { YELLOW };
        fitted(
            icon(16, |x, y| if x.hypot(y) < 0.9 { colour(x, y) } else { CLEAR }),
            ImageFormat::Png,
        )
    };
    assert_eq!(coin([255, 250, 190, 255]), coin(YELLOW));
}

#[test]
fn a_finely_patterned_shape_is_not_hollowed_out() {
    let ball = |stripe: [u8; 4]| {
        let colour = |x: f32, y: f32| if (x + y).rem_euclid(0.2) < 0.05 { stripe } else { YELLOW };
        fitted(
            icon(161, |x, y| if x.hypot(y) < 0.9 { colour(x, y) } else { CLEAR }),
            ImageFormat::Png,
        )
    };
    assert_eq!(ball(NIGHT), ball(YELLOW));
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
