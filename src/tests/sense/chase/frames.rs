//! Stored frames of the chase. See [`crate::tests::frames`] for how to bring them up to date.

use super::chase;
use crate::base::{Mode, millis, seconds};
use crate::games::{Launch, Setup};
use crate::pictures::Builtin;
use crate::tests::setups::{hosted, sense};
use crate::tests::world::portrait::portray;
use crate::tests::world::{Pid, World};

impl World {
    #[track_caller]
    fn wait_to_see(&mut self, pid: Pid, phrase: &str) {
        let limit = self.now + seconds(300);
        while !self.shows(pid, phrase) && self.now < limit {
            self.wait(millis(250));
        }
        self.expect(pid, phrase);
    }
}

#[test]
fn a_table_of_eight() {
    let mut world = World::new();
    let pictures = Some(Builtin::Classic.pictures());
    let ann = world.play(hosted(Setup { bots: Some(7), pictures, ..chase("Ann") }));
    let sam = world.watch("Sam");
    world.frame(ann, "chase_picking", "Enter", "You will hunt");
    world.press(ann, "Enter");
    for keys in ["Enter", "Up Up Enter", "Left Left Enter"] {
        world.wait(seconds(2));
        world.press(ann, keys);
    }
    world.wait(millis(900));
    world.frame(ann, "chase_my_turn", "Down", "Your turn");
    world.frame(sam, "chase_television", "", "Join: ");
    world.wait(seconds(1));
    world.frame(ann, "chase_confirming", "g Enter", "If so, you score 10");
    world.press(ann, "y");
    world.wait(millis(1500));
    world.frame(ann, "chase_missed", "", "You missed");
    world.wait(seconds(3));
    world.frame(ann, "chase_hunt_over", "x", "has found you");
    world.wait_to_see(ann, "Next round");
    world.wait(seconds(1));
    world.frame(ann, "chase_results", "", "Points");
    world.wait_to_see(ann, "Game over");
    world.wait(seconds(4));
    world.frame(ann, "chase_ending", "", "Rematch");
}

#[test]
fn a_catch() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.catch(ann);
    world.frame(ann, "chase_waiting", "", "Waiting for");
    world.catch(bob);
    world.catch(cy);
    world.wait(millis(1500));
    world.frame(ann, "chase_caught", "", "You caught");
}

#[test]
fn the_most_players_that_a_chase_takes() {
    let mut world = World::new();
    let ann = world.play(hosted(Setup { bots: Some(49), ..chase("Ann") }));
    world.press(ann, "Enter Enter");
    world.frame(ann, "chase_crowd", "", "Your turn");
}

#[test]
fn a_classic_game_on_the_television() {
    let mut world = World::new();
    let players = [world.play(hosted(sense("Ann"))), world.join("Bob"), world.join("Cy")];
    let sam = world.watch("Sam");
    world.begin(&players);
    world.play_until_turn_of(players[0], &players[1..]);
    world.guess(players[0], 4);
    world.let_moment_pass();
    world.frame(sam, "chase_classic_television", "", "guessed wrong");
}

#[test]
fn the_tutorial() {
    let mut world = World::new();
    let pupil = world.start(Launch::Tutorial(Mode::Chase));
    world.frame(pupil, "chase_tutorial", "Enter", "Enter to uncover");
}

#[test]
#[ignore = "writes a picture for the README"]
fn portrait() {
    let mut world = World::new();
    let pictures = Some(Builtin::Classic.pictures());
    let ann = world.play(hosted(Setup { bots: Some(7), pictures, ..chase("Ann") }));
    world.resize(ann, 100, 30);
    world.press(ann, "Enter Enter g Enter y");
    world.wait_to_see(ann, "Round 2 of 2");
    world.press(ann, &format!("{} Enter", "Right ".repeat(7)));
    for keys in ["Enter", "Up Up Enter", "Left Left Enter"] {
        world.wait(seconds(2));
        world.press(ann, keys);
    }
    world.wait(millis(900));
    world.press(ann, "Down Down Down Right Right Right Right Right");
    world.expect(ann, "Your turn");
    portray("chase", &[world.snapshot(ann)]);
}
