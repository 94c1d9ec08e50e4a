//! A guest has the ordinary screens, and nothing but the game.

use super::*;
use crate::base::{Mode, Pace};
use crate::host::options::ROUNDS;
use crate::system::{ExitStatus, GuestNews};
use crate::term::painter::Painter;
use crate::tests::sense::chase::chase;
use crate::tests::setups::wars;
use crate::tests::world::terminal::squeezed;
use crate::wars::options::MODE;

#[test]
fn a_guest_sees_what_a_joiner_sees_at_any_size() {
    let mut world = World::new();
    let ann = world.play(anns_game());
    let (guest, joiner) = (world.ssh(ann, "watch", None), world.watch("Screen"));
    // The guest alone was told that the joiner came, so that is pushed off the screen.
    for _ in 0..8 {
        world.press(ann, "t");
        world.enter(ann, "hello");
    }
    for (columns, rows) in [(200, 55), (60, 20), (80, 24)] {
        world.resize_guest(guest, columns, rows);
        world.resize(joiner, columns, rows);
        let lines =
            |screen: String| Vec::from_iter(screen.lines().map(|it| it.trim_end().to_owned()));
        let mut terminal =
            vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
        terminal.process(Painter::default().paint(world.canvas(joiner).clone()).as_bytes());
        assert_eq!(lines(world.guest_screen(guest)), lines(terminal.screen().contents()));
    }
}

#[test]
fn a_guest_a_joiner_a_script_and_a_bot_share_a_lobby_and_its_talk() {
    let mut world = World::new();
    let host = world.headless(hosted(Setup { bots: Some(1), ..sense("") }));
    let (bob, cy) = (world.ssh(host, "Bob", None), world.join("Cy"));
    let script = world.script("hi:2\nj:Old\nsay:evening, all\n");
    world.guest_types(bob, "t\x1b[200~grüß euch\x1b[201~\r");
    for phrase in ["~Bolt", "Cy", "evening, all"] {
        world.guest_sees(bob, phrase);
    }
    world.expect(cy, "grüß euch");
    assert!(world.heard(script).contains("chat:Bob:grüß euch"));
}

#[test]
fn a_guest_wins_with_the_mouse_alone_and_is_told_so_on_leaving() {
    let mut world = World::new();
    let (ann, bob) = world.duel_with_guest(anns_game(), BOBS_KEY);
    world.resize_guest(bob, 120, 35);
    for phrase in ["Guess", "card 1", "Guess (y)"] {
        world.guest_clicks(bob, phrase);
    }
    world.wait(seconds(5));
    world.expect(ann, "Bob wins!");
    for phrase in ["To the lobby", "Esc menu", "Leave"] {
        world.guest_clicks(bob, phrase);
    }
    world.guest_is_left_with(bob, ExitStatus::Well, "You won your last game.");
    world.guest_sees(bob, "1st  Bob (you), 2 points");
}

#[test]
fn a_guest_comes_back_to_a_chase_and_wins_it() {
    let mut world = World::new();
    let ann = world.play(hosted(chase("Ann").with(&ROUNDS, 1)));
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.press(ann, "Enter");
    world.pick(ann, 1);
    world.guest_clicks(bob, "card 2");
    world.cut_guest(bob);
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_presses(bob, "g Enter y");
    world.miss(ann);
    world.let_moment_pass();
    world.guest_presses(bob, "Ctrl-c");
    world.guest_is_left_with(bob, ExitStatus::Well, "You won your last game.");
}

#[test]
fn a_guest_who_leaves_a_conquest_is_told_how_their_team_stood() {
    let mut world = World::new();
    let host = world.headless(hosted(wars("", Pace::Live).with(&MODE, Mode::Conquest)));
    let bob = world.ssh(host, "Bob", None);
    world.guest_presses(bob, "g");
    assert!(squeezed(&world.guest_screen(bob)).contains("Torpedo 9"));
    world.guest_presses(bob, "Ctrl-c Ctrl-c");
    world.guest_is_left_with(bob, ExitStatus::Well, "your team");
}

#[test]
fn in_a_crowd_a_guests_own_shot_is_drawn_with_no_wait() {
    let mut world = World::new();
    let host = world.headless(hosted(wars("", Pace::Live)));
    let guests: Vec<_> =
        (0..70).map(|number| world.ssh(host, &format!("G{number}"), None)).collect();
    for &guest in &guests[..5] {
        world.tell_of_guest(guest, GuestNews::Typed(b"f".into()));
        let screen = world.guest_terminal(guest).emulator.screen().contents();
        assert!(squeezed(&screen).contains("Phasors 49"), "{screen}");
    }
}

#[test]
fn a_spectator_can_take_a_seat_and_leaves_no_name_behind() {
    let mut world = World::new();
    let host = world.headless(hosted(wars("", Pace::Live)));
    let [first, second] = [(); 2].map(|()| world.ssh(host, "watch", None));
    world.cut_guest(second);
    assert_eq!(world.who_is_at(host), "1 here: Spectator 1 (watching)");
    world.guest_presses(first, "Esc");
    world.guest_clicks(first, "Take a seat");
    world.guest_sees(first, "Torpedo");
    assert_eq!(world.code_of(first).len(), 6);
}

#[test]
fn settings_are_the_guests_own_and_last_for_the_visit() {
    let mut world = World::new();
    let ann = world.play(hosted(wars("Ann", Pace::Live)));
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_presses(bob, "Esc");
    world.guest_clicks(bob, "Settings for this visit");
    world.guest_presses(bob, "Right Down Left");
    world.guest_sees(bob, "plain");
    world.guest_clicks(bob, "torpedo");
    world.guest_presses(bob, "b Esc b");
    let screen = world.guest_screen(bob);
    assert!(screen.is_ascii() && squeezed(&screen).contains("b Torpedo 9"), "{screen}");
    assert!(!world.screen(ann).is_ascii());
    assert_eq!(world.disk.text("settings"), "learned = race\n", "that is of the host's own card");

    world.cut_guest(bob);
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_sees(bob, "g Torp");
}

#[test]
fn a_guest_has_no_say_in_the_evening() {
    let mut world = World::new();
    let ann = world.play(anns_game());
    let bob = world.ssh(ann, "Bob", None);
    world.guest_presses(bob, "b k n \x1a");
    world.guest_sees(bob, LOBBY);
    world.expect_no(ann, "~Bolt");
    world.guest_presses(bob, "Esc");
    for choice in ["Add a bot", "Remove", "Next game", "End the evening", "main menu"] {
        world.guest_sees_no(bob, choice);
    }
    world.guest_presses(bob, "Ctrl-c");
    world.guest_is_left_with(bob, ExitStatus::Well, "You finished no game");
    world.expect(ann, "Lobby");
}

#[test]
fn a_guest_who_is_removed_is_told_so() {
    let (mut world, host) = headless_lobby();
    let bob = world.ssh(host, "Bob", None);
    world.command(host, "/kick Bob");
    world.guest_is_left_with(bob, ExitStatus::Badly, "has removed you");
}

#[test]
fn a_host_with_guests_at_rest_has_nothing_to_wake_for() {
    let (mut world, host) = headless_lobby();
    for name in ["Bob", "Cy", "watch"] {
        let guest = world.ssh(host, name, None);
        world.guest_presses(guest, "? Esc");
    }
    world.wait(seconds(30));
    assert_eq!(world.deadline(host), None);
}
