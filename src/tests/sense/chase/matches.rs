//! A chase over a network: its points, its clock, and what it survives.

use super::chase;
use crate::base::{millis, seconds};
use crate::host::options::ROUNDS;
use crate::tests::setups::{hosted, saved};
use crate::tests::world::World;

#[test]
fn a_match_is_scored_as_the_screens_promise_and_counts_for_the_evening() {
    let mut world = World::new();
    let players @ [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.expect_words(ann, "A right guess scores 9 = 6 + 3");
    world.probe(ann);
    world.expect_words(bob, "Ann 0 moved");
    world.probe(bob);
    world.expect(ann, "Waiting for Cy");
    world.probe(cy);
    world.expect_words(ann, "A right guess scores 8");
    world.win_round(&[bob, ann, cy]);
    for pid in players {
        world.expect_words(pid, "1 Bob 8 +8");
        for card in ["card 1", "card 2", "card 3"] {
            world.expect(pid, card);
        }
    }

    world.pick_again(&players);
    world.expect(cy, "Round 2 of 2, turn 1 of 6");
    world.win_round(&[cy, ann, bob]);
    world.expect(cy, "Game over. You win!");
    world.expect(ann, "Game over. Cy wins!");
    world.expect_words(ann, "2 Bob 8");
    world.expect(ann, "The evening, after 1 game");
    world.wait(seconds(5));
    assert_eq!(world.deadline(ann), None, "the ending should be still");
    world.click(ann, "Next game");
    world.expect(ann, "Draw our own pictures first");
}

#[test]
fn being_found_is_shown_and_costs_the_bonus_but_not_the_hunt() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    let (quarry, other) = if world.quarry(ann) == "Bob" { (bob, cy) } else { (cy, bob) };
    world.catch(ann);
    world.probe(bob);
    world.probe(cy);
    world.expect(ann, "card ");
    world.expect(ann, ": +9");
    world.expect(quarry, "Ann caught you");
    world.expect(other, "Your turn");
    world.expect(other, "Ann guessed");

    // The key that skips the moment is not also an attack.
    world.press(quarry, "Enter");
    world.expect(quarry, "Your turn");
    world.expect(quarry, "Ann has found you");
    world.expect_words(quarry, "A right guess scores 5");
    world.expect_words(other, "A right guess scores 8");
}

#[test]
fn the_hunters_progress_is_told_to_the_quarry() {
    let mut world = World::new();
    let players = world.chase_of_three(chase("Ann"));
    world.expect(players[0], "is hunting you");
    for (keys, words) in
        [("Up Up Up Up Left Left Left Left", "you down to 2"), ("Right", "you out!")]
    {
        for pid in players {
            world.press(pid, keys);
            world.press(pid, "Enter");
        }
        world.wait(seconds(1));
        world.expect(players[0], words);
    }
    world.expect(players[0], "One left! Press g");
    world.press(players[0], "g");
    world.expect(players[0], "It is the only one left.");
}

#[test]
fn a_hunt_can_be_played_with_the_mouse_alone() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(chase("Ann"))), world.join("Bob"));
    world.click(ann, "Start with");
    world.click(ann, "card 1");
    world.click(bob, "card 2");
    for pid in [ann, bob] {
        world.click(pid, "· ·");
    }
    world.expect(ann, "turn 2 of 6");
    for (pid, card) in [(ann, "card 2"), (bob, "card 4")] {
        for label in ["Guess", card, "Guess (y)"] {
            world.click(pid, label);
        }
    }
    world.click(ann, "You caught Bob");
    world.click(ann, "Next round");
    world.expect(ann, "pick a picture");
    world.expect(bob, "It is not \"card 4\"");
}

#[test]
fn someone_who_was_late_gets_the_whole_clock_back_by_pressing_any_key() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.press(cy, "g Enter");
    world.probe(ann);
    world.probe(bob);
    world.wait(seconds(20));
    world.expect(cy, "You missed 1 turn");
    world.expect_no(cy, "Think again");

    world.probe(ann);
    world.probe(bob);
    world.expect(cy, "Your turn 3 s");
    world.wait(seconds(2));
    world.press(cy, "Up");
    world.expect(cy, "Your turn 18 s");
    world.wait(millis(17_999));
    world.expect(ann, "turn 2 of 6");
    world.wait(millis(1));
    world.expect(ann, "turn 3 of 6");
}

#[test]
fn the_results_make_way_for_the_pick_while_a_clock_runs() {
    let mut world = World::new();
    let players = world.chase_of_three(chase("Ann"));
    world.win_round(&players);
    world.wait(seconds(6));
    world.expect(players[1], "Next round");
    world.wait(seconds(1));
    world.expect(players[1], "pick a picture 19 s");
    // That Enter was meant for the results, and only the next one picks.
    world.press(players[1], "Enter");
    world.expect(players[1], "pick a picture");
    world.press(players[1], "Enter");
    world.expect_no(players[1], "pick a picture");
}

#[test]
fn someone_who_comes_back_finds_their_picture_their_points_and_the_present_turn() {
    let mut world = World::new();
    let players @ [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.win_round(&[cy, ann, bob]);
    world.pick_again(&players);
    world.kill(cy);
    world.expect_words(ann, "Cy 9 away");
    world.probe(ann);
    world.probe(bob);

    let cy = world.menu();
    world.click(cy, "as Cy");
    world.expect(cy, "Round 2 of 2, turn 2 of 6");
    world.expect(cy, "yours: card 3");
    world.expect_words(cy, "You 9 to move");
    world.win_round(&[cy, ann, bob]);
    world.expect_words(ann, "1 Cy 17 +8");
}

#[test]
fn a_restarted_host_keeps_the_points_and_a_move_that_was_not_yet_shown() {
    let mut world = World::new();
    let players @ [ann, bob, cy] = world.chase_of_three(saved(chase("Ann")));
    world.win_round(&[bob, ann, cy]);
    world.pick_again(&players);
    world.catch(bob);
    world.kill(ann);

    let ann = world.play(saved(hosted(chase("Ann"))));
    world.wait(seconds(3));
    world.expect_words(ann, "Bob 9 moved");
    world.miss(ann);
    world.miss(cy);
    world.let_moment_pass();
    world.expect(bob, "You win!");
    world.expect_words(cy, "1 Bob 18 +9");
}

#[test]
fn someone_who_resigns_leaves_a_picture_for_their_hunter() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    let (leaver, other) = if world.quarry(ann) == "Bob" { (bob, cy) } else { (cy, bob) };
    world.press(leaver, "Esc");
    world.click(leaver, "Resign");
    world.expect(leaver, "Lobby");
    world.expect(other, "who hunted you, has gone");
    world.win_round(&[ann, other]);
    world.expect_words(ann, "1 Ann 9 +9");
}

#[test]
fn someone_who_was_late_is_told_what_the_host_did_until_they_move() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(chase("Ann"))), world.join("Bob"));
    world.press(ann, "Enter");
    world.pick(ann, 1);
    world.wait(seconds(35));
    world.expect(bob, "You missed the pick, so a picture was chosen for you.");
    world.probe(ann);
    world.wait(seconds(5));
    world.press(bob, "Up");
    world.wait(seconds(15));
    world.expect(bob, "You missed 1 turn, so a move was made for you.");
    world.expect(bob, " for you: Ann ");
    world.expect_no(ann, "the host");

    world.probe(bob);
    world.probe(ann);
    world.expect_no(bob, "You missed");
    world.expect(bob, "You attacked");
}

#[test]
fn someone_who_comes_back_is_told_how_many_turns_the_host_has_played() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.unplug(cy);
    for pid in [ann, bob, ann, bob] {
        world.probe(pid);
    }
    world.plug_in(cy);
    world.expect(cy, "You missed 2 turns, so a move was made for you.");
    assert!(!world.heard(bob).contains("forced"));
}

#[test]
fn a_move_is_recalled_until_it_is_shown() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.probe(ann);
    world.guess(bob, 4);
    world.expect(ann, "You attack F5,");
    world.expect(bob, "You guess \"card 4\", which scores 9 if it is right.");
    world.probe(cy);
    for pid in [ann, cy] {
        world.expect_words(pid, "A right guess scores 8");
    }
}

#[test]
fn a_match_in_which_nobody_scores_has_no_winner_to_cheer() {
    let mut world = World::new();
    let players = world.chase_of_three(chase("Ann").with(&ROUNDS, 1));
    for pid in players {
        world.miss(pid);
    }
    world.let_moment_pass();
    world.expect(players[0], "Game over. Nobody scored");
    let menu = world.menu();
    world.click(menu, "History");
    world.expect_words(menu, "chase nobody scored");
}
