//! The picture editor, by keys and by the mouse, and what it leaves on the disk.

use crate::base::{Square, text};
use crate::games::Launch;
use crate::pictures::{Builtin, Import, Imported, Picture, PictureSet, sheet};
use crate::system::SystemEvent;
use crate::term::RawInput;
use crate::tests::world::{Pid, World};

const SHEET: &str = "mine.txt";

fn draw_plan() -> Launch {
    Launch::Draw(SHEET.into(), PictureSet::default())
}

fn editor() -> (World, Pid) {
    let mut world = World::new();
    let pid = world.start(draw_plan());
    (world, pid)
}

/// Each picture on the disk, as its name and its black squares.
fn saved(world: &World) -> Vec<String> {
    let describe = |picture: &Picture| {
        let black = Square::all().filter(|&square| picture.black.contains(square));
        format!("{}: {}", picture.name, text::joined(black, " "))
    };
    sheet::parse(&world.disk.text(SHEET)).unwrap().iter().map(describe).collect()
}

/// Where a square is on the screen, going by the labels round the grid.
fn place(world: &World, pid: Pid, square: &str) -> (i32, i32) {
    let (letter, number) = square.split_at(1);
    let screen = world.screen(pid);
    let mut lines = (0..).zip(screen.lines());
    let (_, letters) = lines.find(|(_, line)| line.trim_start().starts_with("A ")).unwrap();
    let (y, _) = lines.find(|(_, line)| line.trim_start().starts_with(number)).unwrap();
    (letters.find(letter).unwrap() as i32, y)
}

fn drag(world: &mut World, pid: Pid, squares: &str) {
    for (index, square) in squares.split(' ').enumerate() {
        let (x, y) = place(world, pid, square);
        world.input(pid, if index == 0 { RawInput::Click(x, y) } else { RawInput::Drag(x, y) });
    }
}

#[test]
fn keys_paint_a_square_or_a_line_and_stop_at_the_edge() {
    let (mut world, pid) = editor();
    world.press(pid, "Space Up Up p Up Up Up Up Right p Right");
    assert_eq!(saved(&world), ["picture 1: E1 F1 E2 E3 E5"]);
    world.press(pid, "e Left Left Esc Down");
    assert_eq!(saved(&world), ["picture 1: E2 E3 E5"]);
    world.press(pid, "u u");
    assert_eq!(saved(&world), ["picture 1: E5"]);
}

#[test]
fn a_fast_drag_leaves_no_gaps_and_is_undone_whole_at_any_size() {
    for (width, height) in [(80, 24), (120, 35), (200, 55), (81, 60), (250, 24)] {
        let (mut world, pid) = editor();
        world.resize(pid, width, height);
        drag(&mut world, pid, "A1 C3 C5");
        drag(&mut world, pid, "J10");
        assert_eq!(saved(&world), ["picture 1: A1 B2 C3 C4 C5 J10"]);
        drag(&mut world, pid, "C5 C4 F4");
        assert_eq!(saved(&world), ["picture 1: A1 B2 C3 J10"], "a drag from black erases");
        world.press(pid, "u u u");
        assert!(saved(&world).is_empty());
    }
}

#[test]
fn a_drag_paints_only_where_it_goes_and_only_if_it_began_on_the_grid() {
    let (mut world, pid) = editor();
    let drag_to = |world: &mut World, square| {
        let (x, y) = place(world, pid, square);
        world.input(pid, RawInput::Drag(x, y));
    };
    drag(&mut world, pid, "A1");
    world.input(pid, RawInput::Drag(0, 5));
    drag_to(&mut world, "A9");
    world.input(pid, RawInput::Click(0, 5));
    drag_to(&mut world, "D4");
    assert_eq!(saved(&world), ["picture 1: A1 A9"]);
}

#[test]
fn a_whole_picture_is_mirrored_slid_inverted_and_wiped() {
    let (mut world, pid) = editor();
    drag(&mut world, pid, "A1 B1");
    world.press(pid, "m j l");
    assert_eq!(saved(&world), ["picture 1: A2 J2"]);
    world.click(pid, "invert");
    assert_eq!(world.disk.text(SHEET).matches('#').count(), 98);
    world.press(pid, "w");
    assert!(saved(&world).is_empty());
}

#[test]
fn pictures_are_added_named_and_deleted() {
    let (mut world, pid) = editor();
    world.press(pid, "Space n");
    world.enter(pid, "dud? up");
    world.press(pid, "a Left Space n x Esc a Left Space");
    assert_eq!(saved(&world), ["dud? up: E5", "picture 2: D5", "picture 3: C5"]);
    world.resize(pid, 120, 35);
    world.click(pid, "dud? up");
    world.press(pid, "Tab d");
    assert_eq!(saved(&world), ["dud? up: E5", "picture 3: C5"]);
    world.press(pid, "u");
    assert_eq!(saved(&world).len(), 3);
}

#[test]
fn twins_are_warned_of_until_they_differ() {
    let (mut world, pid) = editor();
    world.press(pid, "Space c");
    world.expect(pid, "A twin of picture 1");
    world.press(pid, "a");
    world.expect(pid, "Twins: picture 1 and picture 2");
    world.press(pid, "Tab Left Space");
    world.expect_no(pid, "win");
}

#[test]
fn a_kill_loses_nothing_that_was_on_the_screen() {
    let (mut world, pid) = editor();
    world.press(pid, "Space n x Enter a p Left");
    world.kill(pid);
    let again = world.start(draw_plan());
    world.expect(again, "2 pictures");
    assert_eq!(saved(&world), ["x: E5", "picture 2: D5 E5"]);
}

#[test]
fn a_picture_that_another_program_adds_to_the_open_sheet_stays() {
    let (mut world, pid) = editor();
    world.press(pid, "Space");
    let theirs = Picture::new("theirs", ["J10".parse::<Square>().unwrap()].into_iter().collect());
    let theirs = sheet::print(&[theirs].into_iter().collect());
    world.disk.put(SHEET, (world.disk.text(SHEET) + &theirs).as_bytes());
    world.press(pid, "Right Space Right Space");
    assert_eq!(saved(&world)[1..], ["theirs: J10"]);
    assert_eq!(saved(&world)[0].split_once(": ").unwrap().1, "E5 F5 G5");

    let faulty = world.disk.text(SHEET) + "half done\n###\n";
    world.disk.put(SHEET, faulty.as_bytes());
    world.press(pid, "Right Space");
    world.expect(pid, "another program");
    assert_eq!(world.disk.text(SHEET), faulty);
}

#[test]
fn a_sheet_in_an_old_code_page_keeps_the_bytes_of_its_names() {
    let mut world = World::new();
    let ivan = b"\xc8\xe2\xe0\xed\n";
    world.disk.put(SHEET, &[ivan, ".........#\n".repeat(10).as_bytes()].concat());
    let pid = world.start(draw_plan());
    world.press(pid, "Space");
    let file = world.disk.get(SHEET).unwrap();
    assert!(file.starts_with(ivan) && String::from_utf8_lossy(&file).contains("....#....#"));
}

#[test]
fn a_full_disk_is_told_of_and_leaving_asks_first() {
    let (mut world, pid) = editor();
    world.press(pid, "Space");
    world.disk.is_full.set(true);
    world.press(pid, "Left Space");
    world.expect(pid, "NOT SAVED");
    for key in ["Esc", "Ctrl-c"] {
        world.press(pid, key);
        world.expect(pid, "could not be saved");
        world.press(pid, "Esc");
    }
    world.disk.is_full.set(false);
    world.press(pid, "s Esc");
    world.expect(pid, "Join a game");
    assert_eq!(saved(&world), ["picture 1: D5 E5"]);
}

#[test]
fn a_file_that_cannot_be_read_whole_is_neither_opened_nor_changed() {
    let mistyped = sheet::print(&Builtin::Easy.pictures()).replacen("#.", "#", 1);
    for (contents, why) in [(mistyped.as_str(), "line "), ("dear diary", "it is not a sheet")] {
        let mut world = World::new();
        world.disk.put(SHEET, contents.as_bytes());
        assert!(world.try_parlor(Some(draw_plan())).unwrap_err().contains(why));
        assert_eq!(world.disk.text(SHEET), contents);
    }
}

#[test]
fn one_editor_has_a_sheet_at_a_time_and_only_looking_writes_nothing() {
    let (mut world, pid) = editor();
    assert!(world.try_parlor(Some(draw_plan())).unwrap_err().contains("another parlor"));
    world.press(pid, "Left Tab u Esc");
    assert_eq!((world.disk.get(SHEET), world.disk.get("settings")), (None, None));

    let as_typed = sheet::print(&Builtin::Easy.pictures()).replace('\n', "\r\n");
    world.disk.put(SHEET, as_typed.as_bytes());
    let pid = world.start(draw_plan());
    world.press(pid, "Left Tab PgDn Ctrl-c");
    assert_eq!(world.disk.text(SHEET), as_typed);
}

#[test]
fn pictures_from_the_flags_are_added_once() {
    let mut world = World::new();
    for _ in 0..2 {
        let pid = world.start(Launch::Draw(SHEET.into(), Builtin::Easy.pictures()));
        world.press(pid, "Ctrl-c");
        assert_eq!(world.disk.text(SHEET), sheet::print(&Builtin::Easy.pictures()));
    }
}

#[test]
fn a_picture_starts_from_a_fitted_image_or_from_all_of_a_source() {
    let (mut world, pid) = editor();
    let pictures = Builtin::Easy.pictures();
    let find = |world: &mut World| {
        world.press(pid, "f");
        world.enter(pid, "icons");
        let asked = world.processes[pid].system.loading.take();
        assert_eq!(asked, Some(Import { one_is_enough: true, ..Import::of("icons") }));
        let imported = Imported { pictures: pictures.clone(), ..Imported::default() };
        world.tell(pid, [SystemEvent::Loaded(Ok(imported))]);
    };
    find(&mut world);
    world.press(pid, "Right Enter");
    assert_eq!(sheet::parse(&world.disk.text(SHEET)).unwrap(), pictures.as_slice()[1..2]);
    find(&mut world);
    world.press(pid, "a");
    assert_eq!(saved(&world).len(), 17);
}

#[test]
fn a_sheet_that_was_drawn_from_the_menu_is_offered_for_play_and_for_more_drawing() {
    let mut world = World::new();
    let pid = world.menu();
    world.click(pid, "Draw pictures");
    world.press(pid, "Enter Space Esc");
    world.click(pid, "Draw pictures");
    world.press(pid, "Down");
    world.expect(pid, "Go on with this sheet");
    world.press(pid, "Enter a Left Space Ctrl-c");

    let pid = world.menu();
    world.press(pid, "Down Enter");
    for _ in Builtin::ALL {
        world.click(pid, "Pictures  ");
    }
    world.expect(pid, "◄ my-pictures.txt ►");
    assert_eq!(world.processes[pid].system.loading, Some(Import::of("~/my-pictures.txt")));
}
