//! Every screen at any size, and in ASCII.

use crate::base::{GameRng, Mode, Pace, Switch, joined, millis};
use crate::games::{Launch, Setup};
use crate::host::Clock;
use crate::host::options::{CLOCK, PACE};
use crate::sense::options::COACH;
use crate::tests::setups::{cards, hosted, locked, recorded, sense, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::GOAL;

/// Called on each screen of a tour, at 80×24, where it must leave the terminal.
type Look<'a> = &'a mut dyn FnMut(&mut World, Pid);

/// Presses each group of keys, and looks at the screen with that phrase.
#[track_caller]
fn visit(world: &mut World, pid: Pid, look: Look, stops: &[(&str, &str)]) {
    for (keys, phrase) in stops {
        world.press(pid, keys);
        world.expect(pid, phrase);
        look(world, pid);
    }
}

fn tour_menu(world: &mut World, look: Look) {
    let (_, menu) = (world.play(locked(sense("Ann"), "sesame")), world.menu());
    visit(world, menu, look, &[("", "Join a game"), ("?", "close")]);
    visit(
        world,
        menu,
        look,
        &[("Esc Enter", "hidden"), ("Enter", "score 1"), ("g", "name it"), ("Esc Esc", "go on")],
    );
    for page in ["Down", "Down", "Down Down", "Down Down Down Down", "Down"] {
        world.press(menu, page);
        visit(world, menu, look, &[("Enter", "back")]);
        world.press(menu, "Esc");
    }
    world.click(menu, "Join a game");
    visit(world, menu, look, &[("Enter", "Password")]);
    for mode in [Mode::Classic, Mode::Chase, Mode::Race] {
        let pupil = world.start(Launch::Tutorial(mode));
        visit(world, pupil, look, &[("", crate::games::modes::info(mode).kind.title())]);
    }
}

fn tour_sense(world: &mut World, look: Look, pictures: usize, bots: usize) {
    let setup = Setup { pictures: Some(cards(pictures)), bots: Some(bots), ..sense("Ann") }
        .with(&COACH, Switch::On);
    let ann = world.play(recorded(setup.with(&PACE, Pace::Free).with(&CLOCK, Clock::Seconds(60))));
    visit(
        world,
        ann,
        look,
        &[("", "pick a picture"), ("Enter", "Your turn"), ("c Tab", "cross off")],
    );
    visit(
        world,
        ann,
        look,
        &[("Tab g Enter", "Think again"), ("Esc Esc t", "Talk"), ("Esc Esc", "Resign")],
    );
    world.press(ann, "Esc");
    while !world.shows(ann, "Game over") {
        world.guess(ann, 2);
    }
    visit(world, ann, look, &[("", "Game over"), ("v", "Review")]);
    let viewer = world.replay();
    visit(world, viewer, look, &[("End , ,", "paused")]);
}

fn tour_crowd(world: &mut World, look: Look) {
    let (ann, crowd) = (
        world.play(hosted(sense("Ann"))),
        world.join(&joined((1..50).map(|n| format!("P{n}")), ",")),
    );
    visit(
        world,
        ann,
        look,
        &[("", "Lobby"), ("k", "Remove nobody"), ("Esc Enter", "pick a picture")],
    );
    visit(world, crowd, look, &[("", "Pass the keyboard")]);
    world.unplug(crowd);
    visit(world, crowd, look, &[("", "Trying again")]);
}

fn tour_wars(world: &mut World, look: Look) {
    let ann = world.play(hosted(Setup { bots: Some(49), ..wars("Ann", Pace::Live) }));
    world.press(ann, "f g");
    world.wait(millis(300));
    visit(
        world,
        ann,
        look,
        &[("r", "Round 1"), ("m", "fly there"), ("Esc ?", "close"), ("Esc :", "send")],
    );
    let sam = world.watch("Sam");
    visit(world, sam, look, &[("", "following")]);
    [sam, ann].into_iter().for_each(|pid| world.kill(pid));
    let split = world.play(wars("Ann,Bob", Pace::Live).with(&GOAL, 1));
    visit(world, split, look, &[("", "Bob")]);
    world.press(split, "c");
    while !world.shows(split, "wins") && world.deadline(split).is_some() {
        world.wait(millis(500));
    }
    visit(world, split, look, &[("", "wins")]);
    let eight = world.play(wars("A,B,C,D,E,F,G,H", Pace::Turns));
    visit(world, eight, look, &[("", "4 actions"), ("n", "takes the helm")]);
}

const TOURS: [fn(&mut World, Look); 6] = [
    tour_menu,
    |world, look| tour_sense(world, look, 2, 1),
    |world, look| tour_sense(world, look, 1000, 1),
    |world, look| tour_sense(world, look, 4, 49),
    tour_crowd,
    tour_wars,
];

#[test]
fn every_screen_is_drawn_at_any_size_and_comes_back_as_it_was() {
    let mut rng = GameRng::new(1);
    let mut look = |world: &mut World, pid| {
        let before = world.screen(pid);
        for (width, height) in [(0, 0), (1, 1), (0, 50), (300, 0), (79, 24), (80, 23)] {
            world.resize(pid, width, height);
        }
        world.expect(pid, "needs 80");
        let random = (0..3).map(|_| (rng.between(80, 170) as u16, rng.between(24, 50) as u16));
        for (width, height) in random.chain([(81, 25), (80, 100), (330, 24), (250, 70), (80, 24)]) {
            world.resize(pid, width, height);
        }
        assert_eq!(world.screen(pid), before);
    };
    TOURS.into_iter().for_each(|tour| tour(&mut World::new(), &mut look));
}

#[test]
fn a_game_goes_on_through_five_hundred_resizes() {
    let (mut world, mut rng) = (World::new(), GameRng::new(2));
    let (ann, bob) = world.duel(sense("Ann"));
    let captain = world.play(Setup { bots: Some(1), ..wars("Cy", Pace::Live) });
    for _ in 0..500 {
        [ann, captain]
            .into_iter()
            .for_each(|pid| world.resize(pid, rng.below(130) as u16, rng.below(40) as u16));
        world.wait(millis(4));
    }
    world.resize(ann, 10, 5);
    world.attack(bob);
    // Nobody moves blind.
    world.press(ann, "Down Enter");
    [ann, captain].into_iter().for_each(|pid| world.resize(pid, 80, 24));
    world.expect(ann, "Your turn");
    world.expect(captain, "Round 1");
}

#[test]
fn ascii_mode_draws_only_ascii_and_no_stand_in_for_a_glyph_of_ours() {
    let mut look = |world: &mut World, pid| {
        for (width, height) in [(20, 10), (160, 48), (80, 24)] {
            world.resize(pid, width, height);
            let screen = world.screen(pid);
            assert!(screen.is_ascii() && !screen.contains("??"), "{screen}");
        }
    };
    for tour in TOURS {
        let mut world = World::new();
        world.is_ascii = true;
        tour(&mut world, &mut look);
    }
}

#[test]
fn a_crowded_bottom_row_keeps_the_way_to_the_menu() {
    let mut world = World::new();
    let ann = world.play(recorded(hosted(wars("Ann", Pace::Turns))));
    let bob = world.ssh(ann, "Bob", None);
    world.guest_clicks(bob, "Esc menu");
    world.guest_sees(bob, "Settings for this visit");
    world.click(ann, "Esc menu");
    world.expect(ann, "Next game");
    let viewer = world.replay();
    world.expect(viewer, "Esc menu");
}
