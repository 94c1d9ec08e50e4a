//! A link that is cut after the host has acted, and before the joiner has heard so.

use crate::base::seconds;
use crate::tests::setups::{hosted, sense};
use crate::tests::world::World;

#[test]
fn a_joiner_that_never_heard_its_token_gets_its_name_on_the_next_run() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    world.suspend(ann);
    let first_run = world.join("Bob");
    world.suspend(first_run);
    world.resume(ann);
    world.wait(seconds(1));
    world.expect(ann, "Bob");
    assert!(!world.heard(first_run).contains("token:"));
    // The host goes on believing in the old link.
    world.unplug_unnoticed(first_run);
    world.kill(first_run);

    let stranger = world.script("hi:2\nj:Bob\n");
    assert!(world.heard(stranger).contains("the name Bob is taken"));
    let second_run = world.join("Bob");
    world.expect(second_run, "I am ready");
}

#[test]
fn a_joiner_that_never_heard_of_its_new_name_plays_under_it() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(sense("Ann"))), world.join("Bob"));
    world.suspend(ann);
    world.press(bob, "c");
    world.enter(bob, "Robert");
    world.suspend(bob);
    world.resume(ann);
    world.expect(ann, "Robert");
    world.unplug(bob);
    world.resume(bob);
    world.plug_in(bob);
    world.press(ann, "Enter");
    world.expect(bob, "pick a picture");
    world.kill(bob);
    let menu = world.menu();
    world.expect(menu, "as Robert");
}
