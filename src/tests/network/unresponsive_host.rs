//! A host that stops answering while its links stay open.

use crate::base::{Pace, millis, seconds};
use crate::tests::setups::{hosted, sense, wars};
use crate::tests::world::World;

const SILENT: &str = "The host is silent";

#[test]
fn a_move_with_no_echo_brings_a_notice_that_goes_when_the_host_answers() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.suspend(ann);
    world.press(bob, "Enter");
    world.wait(seconds(3));
    world.expect_no(bob, SILENT);
    world.wait(seconds(1));
    world.expect(bob, SILENT);
    world.resume(ann);
    world.expect_no(bob, SILENT);
    world.expect(ann, "Your turn");
}

#[test]
fn any_key_finds_out_and_no_key_sends_nothing() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    let heard = world.heard(ann);
    world.wait(seconds(10));
    assert_eq!(world.heard(ann), heard);

    world.press(bob, "Right");
    world.wait(seconds(5));
    world.expect_no(bob, SILENT);
    world.suspend(ann);
    world.press(bob, "Left");
    world.wait(seconds(4));
    world.expect(bob, SILENT);
}

#[test]
fn a_long_silence_is_redialled_and_costs_no_seat_and_no_move() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.suspend(ann);
    world.guess(bob, 1);
    world.wait(seconds(25));
    world.expect(bob, "Trying again");
    world.resume(ann);
    world.wait(seconds(2));
    world.expect_no(bob, "Trying again");
    world.expect(bob, "You win");
}

#[test]
fn leaving_a_silent_host_keeps_the_way_back() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.suspend(ann);
    world.press(bob, "Enter");
    world.wait(seconds(5));
    world.press(bob, "Esc");
    world.resume(ann);
    world.click(bob, "Rejoin");
    world.expect(bob, "yours: card 2");
}

#[test]
fn orders_that_wait_for_the_ship_are_no_silence() {
    let mut world = World::new();
    let (_, bob) = (world.headless(hosted(wars("", Pace::Live))), world.join("Bob"));
    for order in ["m:h", "f:t", "m:h", "f:t", "m:3"] {
        world.order(bob, order);
    }
    for _ in 0..100 {
        world.wait(millis(100));
        world.expect_no(bob, SILENT);
    }
}
