//! Guests go from game to game with everyone else.

use super::*;
use crate::system::ExitStatus;

impl World {
    fn end_series(&mut self, host: Pid) {
        self.press(host, "Esc");
        self.click(host, "End the evening");
        self.click(host, "name the champion");
    }
}

#[test]
fn guests_follow_to_the_next_game_and_one_who_was_away_finds_it() {
    let mut world = World::new();
    let (ann, bob) = world.after_guests_win(anns_game(), None);
    let code = world.code_of(bob);
    let [cy, spectator] = ["Cy", "watch"].map(|name| world.ssh(ann, name, OTHER_KEY));
    world.cut_guest(cy);
    world.press(ann, "n");
    world.click(ann, "Game ");
    world.click(ann, "Go on to");
    let cy = world.ssh(ann, "Cy", OTHER_KEY);
    world.wait(seconds(10));
    for guest in [bob, cy, spectator] {
        world.guest_sees(guest, "StahrWars");
    }
    assert_eq!(world.code_of(bob), code);
    world.guest_presses(bob, "Ctrl-c Ctrl-c");
    world.guest_is_left_with(bob, ExitStatus::Well, "1st  Bob (you), 2 points");
    world.guest_sees(bob, "0 treasure, 0 kills");
}

#[test]
fn a_guest_draws_for_the_next_game_and_reaches_no_file() {
    let mut world = World::new();
    let ann = world.play(anns_game());
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.press(ann, "n");
    world.click(ann, "Draw our own");
    world.guest_presses(bob, "s \x13 p Right Right p f");
    world.guest_types(bob, "worm\r");
    world.cut_guest(bob);
    let bob = world.ssh(ann, "Bob", BOBS_KEY);
    world.guest_presses(bob, "d");
    world.guest_sees(bob, "worm");
    world.guest_sees_no(bob, "image");
    world.guest_presses(bob, "f x");
    world.guest_sees(bob, "Still drawing: Ann");

    world.press(ann, "p Down p f");
    world.enter(ann, "dash");
    world.wait(seconds(1));
    world.guest_presses(bob, "x");
    world.guest_sees(bob, "Drawing 1 of 2");
    world.wait(seconds(50));
    let files = world.disk.list("");
    world.guest_presses(bob, "k x Enter");
    world.guest_sees(bob, "dash");
    assert_eq!((world.disk.list(""), &world.processes[ann].system.loading), (files, &None));
    world.expect_no(ann, "struck out");

    world.press(ann, "Enter Enter");
    world.guest_sees(bob, "pick a picture");
    world.resize_guest(bob, 160, 45);
    world.guest_sees(bob, "worm");
}

#[test]
fn guests_stay_for_the_final_standings_and_take_them_home() {
    let mut world = World::new();
    let (ann, bob) = world.after_guests_win(anns_game(), None);
    let cy = world.ssh(ann, "Cy", None);
    world.end_series(ann);
    world.guest_sees(bob, "Bob is the champion");
    world.guest_sees_no(bob, "code");
    assert_eq!(world.deadline(ann), None);
    world.guest_presses(bob, "q");
    world.guest_is_left_with(bob, ExitStatus::Well, "1st  Bob (you), 2 points");
    world.press(ann, "q");
    world.guest_is_left_with(cy, ExitStatus::Well, "The host has ended the evening");
    world.guest_sees(cy, "1st  Bob, 2 points");
}

#[test]
fn nobody_waits_for_a_seat_once_the_evening_is_over() {
    let mut world = World::new();
    let ann = world.play(anns_game());
    let [nameless, bob] = ["root", "Bob"].map(|name| world.ssh(ann, name, None));
    world.guest_presses(bob, "Esc");
    world.end_series(ann);
    world.guest_is_left_with(nameless, ExitStatus::Well, "The host has ended the evening");
    world.guest_clicks(bob, "and watch");
    world.guest_is_left_with(bob, ExitStatus::Well, "The host has ended the evening");
}
