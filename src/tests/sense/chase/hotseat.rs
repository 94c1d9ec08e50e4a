//! A chase at one terminal, where the curtain is all that keeps a secret.

use super::chase;
use crate::games::Setup;
use crate::tests::setups::{hosted, saved};
use crate::tests::world::{Pid, World};

impl World {
    /// Each of three people moves once. `winner` catches, and the others miss.
    fn guess_in_turn(&mut self, pid: Pid, winner: &str) {
        for _ in 0..3 {
            if self.take_keyboard(pid) == winner { self.catch(pid) } else { self.miss(pid) }
        }
    }
}

#[test]
fn three_people_play_a_whole_match_at_one_keyboard() {
    let mut world = World::new();
    let all = world.play(chase("Ann,Bob,Cy"));
    world.pick_in_turn(all, 3);
    for _ in 0..3 {
        world.take_keyboard(all);
        world.expect_no(all, "yours:");
        world.probe(all);
    }
    world.guess_in_turn(all, "Bob");
    for words in ["Bob caught", "Ann missed", "Cy missed"] {
        world.expect(all, words);
    }
    world.expect_no(all, "It is not");
    world.let_moment_pass();
    world.expect_words(all, "1 Bob 8 +8");

    world.press(all, "Enter");
    world.pick_in_turn(all, 3);
    world.guess_in_turn(all, "Ann");
    world.let_moment_pass();
    world.expect(all, "Ann wins!");
    world.press(all, "r");
    world.expect(all, "Round 1 of 2");
}

#[test]
fn the_curtain_falls_as_soon_as_a_move_is_made_and_ends_a_peek() {
    let mut world = World::new();
    let all = world.play(chase("Ann,Bob,Cy"));
    world.pick_in_turn(all, 3);
    let first = world.take_keyboard(all);
    world.press(all, "o");
    world.expect(all, "yours: card");
    world.press(all, "Enter Enter");
    world.expect(all, "Pass the keyboard");
    assert_ne!(world.take_keyboard(all), first);
    world.expect(all, "o to peek");
}

#[test]
fn what_the_next_person_sees_does_not_depend_on_the_last_ones_picture_or_guess() {
    let film = |card, guess| {
        let mut world = World::new();
        let both = world.play(Setup { bots: Some(1), ..chase("Ann,Bob") });
        assert_eq!(world.lift_curtain(both), "Ann");
        world.pick(both, card);
        world.pick_in_turn(both, 1);
        if world.take_keyboard(both) == "Bob" {
            world.probe(both);
            world.take_keyboard(both);
        }
        world.expect(both, "Your turn, Ann");
        assert_eq!(world.quarry(both), "Bob");
        world.cross_off(both, guess);
        world.guess(both, guess);
        world.is_filming = true;
        world.let_moment_pass();
        assert_eq!(world.take_keyboard(both), "Bob");
        world.expect(both, "Ann guessed wrong");
        world.processes[both].film.clone()
    };
    assert!(film(1, 3) == film(1, 4));
}

#[test]
fn a_match_at_one_terminal_goes_on_from_its_save() {
    let mut world = World::new();
    let all = world.play(saved(chase("Ann,Bob,Cy")));
    world.pick_in_turn(all, 3);
    world.guess_in_turn(all, "Cy");
    world.kill(all);

    let all = world.play(saved(chase("Ann,Bob,Cy")));
    world.pick_in_turn(all, 3);
    world.guess_in_turn(all, "Cy");
    world.let_moment_pass();
    world.expect_words(all, "1 Cy 18 +9");
}

#[test]
fn two_people_at_one_terminal_get_a_clock_each_among_others() {
    let mut world = World::new();
    let (ann, shared) = (world.play(hosted(chase("Ann"))), world.join("Bob,Cy"));
    world.press(ann, "Enter");
    world.pick(ann, 1);
    world.pick_in_turn(shared, 2);
    world.expect(ann, "Your turn 40 s");
    world.probe(ann);
    for _ in 0..2 {
        world.take_keyboard(shared);
        world.probe(shared);
    }
    world.expect(ann, "turn 2 of 6");
}

#[test]
fn a_guess_that_waits_for_others_is_recalled_at_a_shared_terminal_only_on_a_peek() {
    let mut world = World::new();
    let (ann, shared) = (world.play(hosted(chase("Ann"))), world.join("Bob,Cy"));
    world.press(ann, "Enter");
    world.pick(ann, 1);
    world.pick_in_turn(shared, 2);
    for _ in 0..2 {
        world.take_keyboard(shared);
        world.guess(shared, 4);
    }
    world.expect(shared, "Your move is in.");
    world.press(shared, "o");
    world.expect(shared, "You guess \"card 4\"");
}
