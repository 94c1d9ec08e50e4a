//! A round from the wait for its captains to the table at its end.

use super::*;
use crate::wars::options::{COUNTDOWN, ROUNDS, TIME, WAIT};

fn host_and_guest(setup: Setup) -> (World, Pid, Pid) {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(setup)), world.join("Bob"));
    world.wait(millis(300));
    (world, ann, bob)
}

#[test]
fn only_whoever_hosts_can_start_a_round_that_waits_for_captains() {
    let setup = wars("Ann", Pace::Live).with(&WAIT, 4).with(&COUNTDOWN, 3);
    let (mut world, ann, bob) = host_and_guest(setup);
    world.press(bob, "Enter");
    world.expect_no(bob, "tart now");
    for pid in [ann, bob] {
        world.expect(pid, "Waiting for 2 more captains");
        world.expect(pid, "Ann, Bob");
    }
    world.click(ann, "Start now");
    world.expect(bob, "Be first to $");
    world.wait(seconds(3));
    world.press(bob, "g");
    world.expect_words(bob, "Torpedo 9");
    world.expect_no(ann, "tart now");
}

#[test]
fn a_pause_stops_the_clock_on_every_screen_until_the_host_resumes() {
    let (mut world, ann, bob) = host_and_guest(wars("Ann", Pace::Live).with(&TIME, 120));
    world.wait(seconds(20));
    world.press(bob, "Esc");
    world.expect_no(bob, "Pause for everyone");
    world.press(bob, "Esc");
    world.press(ann, "Esc");
    world.click(ann, "Pause for everyone");
    world.wait(seconds(30));
    for pid in [ann, bob] {
        world.expect(pid, "by the host");
        world.expect(pid, "1:40 left");
    }
    world.press(ann, "Enter");
    world.wait(seconds(10));
    world.expect(bob, "1:30 left");
    world.expect_no(bob, "by the host");
}

#[test]
fn the_table_between_rounds_says_why_one_ended_and_what_comes_next() {
    let (mut world, ann, bob) =
        host_and_guest(wars("Ann", Pace::Live).with(&TIME, 10).with(&ROUNDS, 2));
    world.wait(seconds(10));
    for phrase in ["Round 1 of 2: time is up", "The next round starts in", "after 1 game"] {
        world.expect(bob, phrase);
    }
    world.expect_no(bob, "arrows fly");
    world.expect_no(bob, "Next game");
    world.wait(seconds(30));
    for phrase in ["Round 2 of 2", "That was the last round.", "Next game"] {
        world.expect(ann, phrase);
    }
}

#[test]
fn a_round_that_was_won_at_its_goal_does_not_blame_the_clock() {
    let mut flight = Space::at(Pace::Live).goal(1).with(Thing::Treasure, east(1)).start();
    flight.tap("Right").expect("Ann wins!").expect_no("time is up");
}

#[test]
fn a_pause_stops_the_count_for_a_hoard() {
    let mut flight = Space::at(Pace::Live).hoard_to_come(east(8)).start_as(hosted);
    flight.tap("Right").wait(seconds(1)).tap("Esc").click("Pause for everyone");
    let seconds_to_go = flight.gauges("$ Hoard")[0];
    assert_eq!(flight.wait(seconds(30)).resize(80, 24).gauges("$ Hoard"), [seconds_to_go]);
    assert_eq!(flight.tap("Enter").wait(millis(1700)).gauges("$ Hoard"), [seconds_to_go - 2]);
}
