//! Shoddy Sense is played by looking: what its screens show at each size.

use crate::sense::options::COACH;
use std::collections::BTreeSet;

use crate::base::{Square, Switch, millis, seconds};
use crate::games::Setup;
use crate::pictures::{Builtin, Picture};
use crate::sense::options::BY_EYE;
use crate::tests::setups::{hosted, sense};
use crate::tests::world::{Pid, World};

pub const SIZES: [(u16, u16); 4] = [(80, 24), (120, 35), (160, 45), (200, 55)];

fn classic(people: &str) -> Setup {
    Setup { pictures: Some(Builtin::Classic.pictures()), ..sense(people) }
}

/// The names of the default pictures that are on the screen in solid half blocks, a column to a
/// square, with a margin all round.
fn solid_pictures(screen: &str) -> BTreeSet<String> {
    let cells: Vec<Vec<char>> = screen.lines().map(|line| line.chars().collect()).collect();
    let cell = |x: usize, row: usize| cells.get(row).and_then(|line| line.get(x)).unwrap_or(&' ');
    let is_ink = |x, y: usize| ['█', ['▀', '▄'][y % 2]].contains(cell(x, y / 2));
    let is_drawn_at = |picture: &Picture, x: usize, y: usize| {
        let matches = |square: Square| {
            let is_drawn = is_ink(x + square.column() as usize, y + square.row() as usize);
            is_drawn == picture.black.contains(square)
        };
        let ring = (0..12).flat_map(|step| [(step, 0), (step, 11), (0, step), (11, step)]);
        Square::all().all(matches)
            && ring.into_iter().all(|(east, south)| !is_ink(x + east - 1, y + south - 1))
    };
    let mut names = BTreeSet::new();
    for (_, picture) in Builtin::Classic.pictures().iter() {
        if (1..2 * cells.len()).any(|y| (1..200).any(|x| is_drawn_at(picture, x, y))) {
            names.insert(picture.name.clone());
        }
    }
    names
}

fn against_a_bot(world: &mut World) -> Pid {
    world.play(Setup { bots: Some(1), ..classic("Ann") })
}

#[test]
fn eight_then_twenty_four_then_all_pictures_are_solid_with_margins_from_the_first_screen() {
    let all = Builtin::Classic.pictures().len();
    let check = |world: &mut World, pid| {
        for ((width, height), least) in SIZES.into_iter().zip([8, 24, all, all]) {
            world.resize(pid, width, height);
            let screen = world.screen(pid);
            assert!(solid_pictures(&screen).len() >= least, "fewer than {least} in\n{screen}");
        }
    };
    let mut world = World::new();
    let ann = against_a_bot(&mut world);
    check(&mut world, ann);
    for people in ["Ann,Bob", "A,B,C,D", "A,B,C,D,E,F,G,H", "A,B,C,D,E,F,G,H,I,J,K,L"] {
        let mut world = World::new();
        let shared = world.play(classic(people));
        world.pick_in_turn(shared, people.split(',').count());
        world.take_keyboard(shared);
        world.press(shared, "Tab");
        check(&mut world, shared);
    }
}

#[test]
fn the_pages_hold_every_picture_once() {
    let mut world = World::new();
    let ann = against_a_bot(&mut world);
    let mut seen = Vec::new();
    for page in 1..=5 {
        world.expect(ann, &format!("{page}/5"));
        seen.extend(solid_pictures(&world.screen(ann)));
        world.click(ann, "▼");
    }
    let set = Builtin::Classic.pictures();
    assert_eq!(seen, Vec::from_iter(set.iter().map(|(_, picture)| picture.name.clone())));
}

#[test]
fn a_name_too_long_for_its_card_is_written_in_full_at_the_cursor() {
    let set = Builtin::Classic.pictures();
    let renamed = |picture: &Picture| {
        Picture::new(&format!("holiday by the sea, {}", picture.name), picture.black)
    };
    let pictures = Some(set.iter().map(|(_, picture)| renamed(picture)).collect());
    let mut world = World::new();
    let ann = world.play(Setup { pictures, bots: Some(1), ..sense("Ann") });
    world.expect(ann, "[holiday by the sea, anchor]");
    world.press(ann, "Right Right Right Right");
    world.expect(ann, "[holiday by the sea, camera]");
}

#[test]
fn the_board_and_the_pictures_grow_with_the_terminal() {
    let mut world = World::new();
    let (ann, _) = world.duel(sense("Ann"));
    let mut widths = Vec::new();
    for ((width, height), gap) in SIZES.into_iter().zip([1, 3, 3, 5]) {
        world.resize(ann, width, height);
        world.expect(ann, &["A", "B", "C"].join(&" ".repeat(gap)));
        // The cards are black in their first seven columns, right of the board.
        let screen = world.screen(ann);
        let in_gallery = |line: &str| line.chars().skip(10 * (gap + 1) + 4).collect::<String>();
        let longest_run = |line: String| line.split(|glyph| glyph != '█').map(str::len).max();
        widths.push(screen.lines().map(in_gallery).filter_map(longest_run).max());
    }
    assert!(widths.is_sorted() && widths[0] < widths[1] && widths[1] < widths[3], "{widths:?}");
}

/// Ann hides the anchor and Bob the apple. Bob has attacked F5, which is black in hers.
fn after_one_attack(setup: Setup) -> (World, Pid, BTreeSet<String>) {
    let mut world = World::new();
    let (_, bob) = world.duel(setup);
    world.resize(bob, 160, 45);
    world.attack(bob);
    let set = Builtin::Classic.pictures();
    let is_black = |picture: &&Picture| picture.black.contains(Square::at(5, 4));
    let black_there = set.iter().map(|(_, picture)| picture).filter(is_black);
    (world, bob, black_there.map(|picture| picture.name.clone()).collect())
}

#[test]
fn ruled_out_pictures_fall_away_and_then_the_screen_is_still() {
    let (mut world, bob, possible) = after_one_attack(classic("Ann"));
    let at_first = world.screen(bob);
    world.wait(millis(400));
    assert_ne!(world.screen(bob), at_first);
    world.wait(millis(400));
    assert_eq!(solid_pictures(&world.screen(bob)), possible);
    world.expect(bob, &format!("Ann could have {}", possible.len()));
    world.wait(seconds(5));
    assert_eq!(world.deadline(bob), None);
}

#[test]
fn only_the_coach_counts_how_the_square_under_the_pointer_splits() {
    let (mut world, bob, possible) = after_one_attack(classic("Ann").with(&COACH, Switch::On));
    world.press(bob, "Left Left Left Up");
    let set = Builtin::Classic.pictures();
    let left = set.iter().filter(|(_, picture)| possible.contains(&picture.name));
    let black = left.filter(|(_, picture)| picture.black.contains(Square::at(2, 3))).count();
    let counts = format!("C4  {black} black  {} white", possible.len() - black);
    world.expect_no(bob, &counts);
    world.press(bob, "c");
    world.expect(bob, &counts);
}

#[test]
fn by_eye_a_joiner_keeps_every_picture_sees_no_split_and_crosses_off_by_hand() {
    let (mut world, bob, _) = after_one_attack(classic("Ann").with(&BY_EYE, Switch::On));
    world.press(bob, "Left");
    world.wait(seconds(1));
    assert_eq!(solid_pictures(&world.screen(bob)).len(), 54);
    world.expect_no(bob, " white");
    world.resize(bob, 200, 55);
    world.click(bob, "teapot");
    world.expect(bob, "1 crossed off");
    world.press(bob, "z");
    world.expect_no(bob, "teapot");
}

#[test]
fn the_whole_table_shows_in_turn_order_at_every_size() {
    let mut world = World::new();
    let shared = world.play(classic("Ann,Bob,Cy,Di,Ed,Flo,Gus,Hal"));
    world.pick_in_turn(shared, 8);
    let mut order = Vec::new();
    for _ in 0..8 {
        order.push(world.take_keyboard(shared));
        world.attack(shared);
    }
    world.take_keyboard(shared);
    for (width, height) in SIZES {
        world.resize(shared, width, height);
        let screen = world.screen(shared);
        let table = screen.split_once('\n').unwrap().1.split(" Guess\n").next().unwrap();
        let places: Vec<_> = order.iter().map(|name| table.find(name.as_str())).collect();
        assert!(places[0].is_some() && places.is_sorted(), "{order:?} in\n{screen}");
        assert_eq!(table.matches(" picture").count(), 8, "{screen}");
        assert_eq!(table.matches("next").count(), 1, "{screen}");
        world.expect(shared, &format!("► {}", order[0]));
    }
}

#[test]
fn a_player_sees_how_close_the_others_are_at_every_size() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    // Of the four cards, the first and the third are black at A1.
    world.press(bob, &("Left Up ".repeat(4) + "Enter"));
    for (width, height) in SIZES {
        world.resize(ann, width, height);
        world.expect(ann, "Bob has you down");
        world.expect(ann, "to 2");
    }
}

#[test]
fn the_ending_shows_all_eight_players_at_every_size() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(7), ..classic("Ann") });
    world.press(ann, "Enter");
    while !world.has_turn(ann) {
        world.wait(seconds(1));
    }
    world.guess(ann, 4);
    world.wait(seconds(120));
    for (width, height) in SIZES {
        world.resize(ann, width, height);
        let screen = world.screen(ann);
        let cards = screen.split("Rematch").next().unwrap();
        let fates = ["the last one in", "found by", "guessed wrong"];
        assert_eq!(
            fates.map(|fate| cards.matches(fate).count()).iter().sum::<usize>(),
            8,
            "{screen}"
        );
    }
}

#[test]
fn the_review_opens_at_the_turning_point_and_explains_its_marks() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let bob = world.join("Bob");
    world.begin(&[ann, bob]);
    world.play_until_turn_of(ann, &[bob]);
    world.attack(ann);
    world.attack(bob);
    // Only the fourth card is black at C1, so this leaves three. Then Bob gambles and loses.
    world.press(ann, "Up Up Up Up Left Left Left Enter");
    world.guess(bob, 3);
    world.wait(seconds(3));
    world.press(ann, "v");
    world.expect(ann, "Bob guessed wrong");
    world.expect(ann, "The turning point: Ann's chance went from");
    for phrase in ["tells little", "halves them", "<> best"] {
        world.expect(ann, phrase);
    }
    world.press(ann, "Home");
    world.expect(ann, "move 1 of");
    world.expect_no(ann, "The turning point");
}
