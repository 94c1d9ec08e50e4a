//! The next round of StahrWars waits while the host chooses the next game.

use crate::base::{Pace, seconds};
use crate::tests::setups::{hosted, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::TIME;

const PAUSED: &str = "The host has paused the game";

/// Ann hosts rounds of a minute, of which this many seconds have passed.
fn after(elapsed: u64) -> (World, Pid, Pid) {
    let mut world = World::new();
    let ann = world.play(hosted(wars("Ann", Pace::Live).with(&TIME, 60)));
    let bob = world.join("Bob");
    world.wait(seconds(elapsed));
    (world, ann, bob)
}

#[test]
fn the_results_stay_until_the_host_cancels_and_then_play_goes_on() {
    let (mut world, ann, bob) = after(62);
    world.click(ann, "Next game");
    world.wait(seconds(30));
    world.expect(bob, PAUSED);
    world.press(ann, "Esc");
    world.expect(bob, "The next round starts in");
    world.wait(seconds(15));
    world.expect(bob, "Round 2");
}

#[test]
fn a_round_that_ends_behind_the_form_is_played_out_and_is_the_last() {
    let (mut world, ann, bob) = after(50);
    world.press(ann, "Esc");
    world.click(ann, "Next game");
    world.wait(seconds(40));
    world.expect(bob, "time is up");
    world.expect(bob, PAUSED);
    world.click(ann, "Go on to");
    world.wait(seconds(61));
    world.expect(bob, "after 2 games");
    world.expect(bob, "The next round starts in");
}

#[test]
fn cancelling_does_not_end_a_pause_that_the_host_asked_for() {
    let (mut world, ann, bob) = after(62);
    world.press(ann, "Esc");
    world.click(ann, "Pause for everyone");
    world.press(ann, "n");
    world.expect(ann, "keeps their points");
    world.press(ann, "Esc");
    world.wait(seconds(30));
    world.expect(bob, PAUSED);
}
