//! Several sources in one set, and several pictures in one image.

use std::num::NonZeroU32;
use std::ops::Range;

use image::imageops;

use super::*;
use crate::pictures::Builtin;

fn sources(typed: &[&str]) -> Import {
    Import { sources: typed.iter().map(|&source| source.into()).collect(), ..Import::default() }
}

fn tiles(image: RgbaImage, side: u32) -> Result<Imported, String> {
    let scratch = Scratch::with(&[("all.png", encode(image, ImageFormat::Png))]);
    scratch.import(&Import { tile: NonZeroU32::new(side), ..Import::of("all.png") })
}

#[test]
fn sources_of_any_kind_are_joined_in_their_order() {
    let files = [("z.png", png(1)), ("in/b.png", png(2)), ("set.zip", zip(&[("a.png", png(3))]))];
    let imported = Scratch::with(&files).import(&sources(&["z.png", "in", "set.zip"])).unwrap();
    assert_eq!(imported, Imported { pictures: set_of(&["z", "b", "a"]), ..Imported::default() });
}

#[test]
fn built_in_sets_join_and_a_set_given_twice_counts_once() {
    let both = import(&sources(&["easy", "faces", "easy"])).unwrap();
    let expected = Builtin::Easy.pictures().into_iter().chain(Builtin::Faces.pictures()).collect();
    assert_eq!(both.pictures, expected);
    assert!(matches!(&both.notes[..], [note] if note.starts_with("left out 16 twins")));
}

#[test]
fn a_set_can_be_found_again_from_any_folder() {
    let origin = |typed: &[&str]| import(&sources(typed)).unwrap().origin;
    let sheet = env::current_dir().unwrap().join("images").join("faces.txt");
    assert_eq!(origin(&["easy"]), None);
    let expected = sources(&["easy", sheet.to_str().unwrap()]);
    assert_eq!(origin(&["easy", "./images/faces.txt"]), Some(expected));
}

#[test]
fn a_source_that_is_missing_or_empty_fails_the_whole_set() {
    let scratch = Scratch::with(&[("set", sheet_of(&["a", "b"])), ("none/notes", "hello".into())]);
    let error = |other| scratch.import(&sources(&["set", other])).unwrap_err();
    assert!(error("gone").starts_with("/gone: no such file"));
    assert!(error("none").starts_with("/none: holds no pictures"));
}

#[test]
fn tiles_are_read_row_by_row_and_the_empty_ones_passed_over() {
    let mut image = RgbaImage::from_pixel(63, 40, Rgba(WHITE));
    for (number, x, y) in [(1, 0, 0), (2, 40, 0), (3, 20, 20)] {
        imageops::replace(&mut image, &paint(shape(number), 2, BLACK, WHITE), x, y);
    }
    imageops::replace(&mut image, &paint(shape(1), 2, BLACK, BLACK), 0, 20);
    let expected =
        Imported { pictures: set_of(&["all 1", "all 2", "all 3"]), ..Imported::default() };
    assert_eq!(tiles(image, 20), Ok(expected));
}

#[test]
fn tiles_of_another_size_are_fitted_with_one_note() {
    let mut image = RgbaImage::new(32, 16);
    for (x, width, height) in [(3, 10, 2), (20, 2, 10)] {
        let bar = RgbaImage::from_pixel(width, height, Rgba([40, 160, 70, 255]));
        imageops::replace(&mut image, &bar, x, 3);
    }
    let Imported { pictures, notes, .. } = tiles(image, 16).unwrap();
    let middle = |place: fn(Square) -> i32| -> Squares {
        Square::all().filter(|&square| (4..6).contains(&place(square))).collect()
    };
    let blacks: Vec<_> = pictures.into_iter().map(|picture| picture.black).collect();
    assert_eq!(blacks, [middle(Square::row), middle(Square::column)]);
    assert_eq!(notes, ["fitted /all.png to the 10x10 grid"]);
}

#[test]
fn a_tile_that_is_far_too_small_or_too_large_is_explained() {
    let image = || paint(shape(1), 30, BLACK, WHITE);
    assert!(tiles(image(), 1).unwrap_err().contains("give a larger --tile"));
    assert!(tiles(image(), u32::MAX).unwrap_err().contains("holds one picture"));
}

#[test]
fn too_many_tiles_are_sampled_and_keep_their_numbers() {
    let mut image = RgbaImage::new(400, 320);
    for index in 0..1280 {
        let tile = paint(shape(index as usize), 1, BLACK, WHITE);
        imageops::replace(&mut image, &tile, index % 40 * 10, index / 40 * 10);
    }
    let taken = (0..1280).step_by(20).map(|at| Picture::new(&format!("all {}", at + 1), shape(at)));
    let expected: PictureSet = taken.collect();
    let scratch = Scratch::with(&[("in/all.png", encode(image, ImageFormat::Png))]);
    for source in ["in", "in/all.png"] {
        let wanted = Import { tile: NonZeroU32::new(10), ..Import::of(source) };
        let Imported { pictures, notes, .. } = scratch.import(&wanted).unwrap();
        assert_eq!(pictures, expected);
        assert!(matches!(&notes[..], [note] if note.contains("64 of the 1280")), "{notes:?}");
    }
}

#[test]
fn sources_that_are_too_many_together_are_sampled() {
    let sheet = |numbers: Range<usize>| {
        let set = numbers.map(|number| Picture::new(&number.to_string(), shape(number))).collect();
        sheet::print(&set).into_bytes()
    };
    let scratch = Scratch::with(&[("a", sheet(0..640)), ("b", sheet(640..1280))]);
    let Imported { pictures, notes, .. } = scratch.import(&sources(&["a", "b"])).unwrap();
    assert!(pictures.into_iter().map(|it| it.black).eq((0..1280).step_by(20).map(shape)));
    assert!(matches!(&notes[..], [note] if note.contains("64 of the 1280")), "{notes:?}");
}
