//! Pictures from the command line, and the editor on a real terminal and a real disk.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::support::{Home, assert_has, parlor};

/// A grey image of 10 rows, in the plain PGM format. It is white but where `shade` says otherwise.
fn image(width: usize, shade: impl Fn(usize, usize) -> Option<u8>) -> String {
    let shades = (0..10 * width).map(|at| shade(at % width, at / width).unwrap_or(255).to_string());
    format!("P2 {width} 10 255\n{}\n", shades.collect::<Vec<_>>().join(" "))
}

/// A grey diagonal, of which only the first square is black.
fn faint_line() -> String {
    image(10, |x, y| (x == y).then_some(if x == 0 { 0 } else { 40 }))
}

#[test]
fn sources_are_joined_cut_and_fitted_as_the_flags_say() {
    let home = Home::new();
    home.write("line.pgm", faint_line());
    home.write("pair.pgm", image(20, |x, y| (x == 0 || x >= 10 && y == 0).then_some(0)));
    let print = |flags: &str| parlor(&format!("--print-images {flags}")).at(&home).run();

    print("--images pair.pgm").assert_failed("--tile");
    assert_has(&print("--images pair.pgm --tile 10").output(), "pair 2\n##########\n");
    let both = print("--images pair.pgm --images line.pgm --tile 10").with_note("try --fit");
    assert_eq!(both.matches('#').count(), 21);
    let fitted = print("--images pair.pgm --images line.pgm --tile 10 --fit").output();
    assert_eq!(fitted.matches('#').count(), 30);
    print("--images pair.pgm --tile 0").assert_failed("--tile");
    print("--fit").assert_failed("add --images");
    print("--draw mine.txt").assert_failed("do not go together");
}

#[test]
fn a_set_from_the_flags_shows_its_notes_and_is_offered_in_the_menu_afterwards() {
    let home = Home::new();
    home.write("line.pgm", faint_line());
    let mut game = parlor("--images shapes.txt --images line.pgm").at(&home).on_terminal();
    game.shows("Pictures: try --fit");
    drop(game);

    let mut menu = parlor("").at(&home).after("rm -r state && cd /").on_terminal();
    menu.click("Shoddy Sense").shows("Pictures");
    for set in ["easy", "faces", "shapes.txt + line"] {
        menu.click("Pictures  ").shows(set);
    }
    menu.click("See them all").shows("try --fit");
}

#[test]
fn a_killed_editor_has_saved_all_that_it_showed_and_kept_the_permissions() {
    let home = Home::new();
    home.write("mine.txt", "");
    fs::set_permissions(home.path("mine.txt"), Permissions::from_mode(0o664)).unwrap();
    let mut editor = parlor("--draw mine.txt").at(&home).on_terminal();
    let (left, labels) = editor.find("A   B");
    let (right, _) = editor.find("J ");
    editor.click_at((left, labels + 1));
    editor.press(&format!("\x1b[<32;{};{}M", right + 1, labels + 2));
    editor.press("nroof\r").shows("A game needs two pictures");
    // Dropping a terminal sends SIGKILL.
    drop(editor);

    assert_eq!(home.read("mine.txt"), format!("roof\n##########\n{}", "..........\n".repeat(9)));
    assert_eq!(fs::metadata(home.path("mine.txt")).unwrap().permissions().mode() & 0o777, 0o664);
    parlor("--draw mine.txt --images easy").at(&home).on_terminal().shows("17 pictures");
}

#[test]
fn the_editor_leaves_an_image_as_it_is() {
    let home = Home::new();
    home.write("line.pgm", faint_line());
    parlor("--draw line.pgm").at(&home).on_terminal().fails_with("not a sheet");
    assert_eq!(home.read("line.pgm"), faint_line());
}

#[test]
fn an_image_that_breaks_its_decoder_is_left_out_by_the_flags_and_by_the_menu() {
    // An animated WebP, whose frame claims to be taller than its transparency.
    let hex = "\
        524946466e00000057454250565038580a00000012000000030000030000414e494d06000000000000000000\
        414e4d464200000000000000000003000003000000000002414c50480a000000010750c088084444ff035650\
        3820180000003001009d012a040008000fc0fe25a400037000fee6b50000";
    let byte = |at: usize| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let home = Home::new();
    home.write("bad.webp", (0..hex.len()).step_by(2).map(byte).collect::<Vec<_>>());
    let flags = "--images easy --images bad.webp";
    parlor(&format!("--print-images {flags}")).at(&home).run().with_note("left out bad.webp");

    // The flags have had a panic contained before the terminal is taken, and here is one after.
    let mut editor = parlor(&format!("--draw mine.txt {flags}")).at(&home).on_terminal();
    editor.shows("16 pictures").press("fbad.webp\r").shows("it cannot be decoded");
}
