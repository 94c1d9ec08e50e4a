//! Who is in the next round, and in the next game.

use super::chase;
use crate::host::options::ROUNDS;
use crate::tests::setups::sense;
use crate::tests::world::{Pid, World};

impl World {
    fn after_chase(&mut self) -> [Pid; 3] {
        let players = self.chase_of_three(chase("Ann").with(&ROUNDS, 1));
        self.win_round(&players);
        players
    }
}

#[test]
fn a_rematch_says_whom_it_waits_for_and_can_start_without_them() {
    let mut world = World::new();
    let [ann, bob, cy] = world.after_chase();
    world.press(bob, "r");
    world.expect(ann, "Rematch: waiting for ");
    world.expect_no(bob, "Start anyway");
    world.press(ann, "r");
    world.expect(bob, "Rematch: waiting for Cy.");
    world.expect(cy, "Rematch: waiting for you.");
    world.click(bob, "Start anyway");
    world.expect(ann, "You will hunt Bob");
    world.expect(cy, "Game over");
}

#[test]
fn a_rematch_does_not_wait_for_someone_whose_link_is_lost() {
    let mut world = World::new();
    let [ann, bob, cy] = world.after_chase();
    world.unplug(cy);
    world.press(ann, "r");
    world.expect(ann, "Rematch: waiting for Bob.");
    world.press(bob, "r");
    world.expect(ann, "pick a picture");
}

#[test]
fn a_latecomer_watches_a_chase_and_is_dealt_into_its_next_round() {
    let mut world = World::new();
    let players = world.chase_of_three(chase("Ann"));
    let di = world.join("Di");
    world.expect(di, "You will be dealt into the next round.");
    world.expect(di, "to move");
    world.win_round(&players);
    world.pick_again(&[players[0], players[1], players[2], di]);
    world.expect(di, "yours: card 4");
    world.expect_words(di, "Ann 9 to move");
}

#[test]
fn someone_who_watches_a_classic_game_can_be_dealt_into_its_rematch() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    let cy = world.join("Cy");
    world.click(cy, "in a game");
    world.click(cy, "deal me in");
    world.expect(cy, "You will be dealt into the next game.");
    world.guess(bob, 1);
    world.let_moment_pass();
    world.expect(ann, "Cy will be dealt into the next game.");
    for pid in [ann, bob] {
        world.press(pid, "r");
    }
    world.expect(cy, "pick a picture");
}
