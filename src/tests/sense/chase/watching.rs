//! The television, and recordings of a chase.

use super::chase;
use crate::base::seconds;
use crate::games::Setup;
use crate::tests::setups::{hosted, recorded, sense};
use crate::tests::world::World;

#[test]
fn the_television_follows_a_match_and_its_rematch_with_nobody_at_its_keyboard() {
    let mut world = World::new();
    let players @ [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    let sam = world.watch("Sam");
    world.expect(sam, "--join");
    world.probe(ann);
    world.probe(bob);
    world.expect(sam, "Waiting for Cy");
    assert_eq!(world.screen(sam).matches("4 pictures").count(), 3);
    world.probe(cy);
    world.win_round(&players);
    world.expect_words(sam, "1 Ann 8 +8");
    world.expect(sam, "card 3");
    world.pick_again(&players);
    world.expect(sam, "Round 2 of 2, turn 1 of 6");
    world.win_round(&players);
    world.expect(sam, "Ann wins!");
    for pid in players {
        world.press(pid, "r");
    }
    world.expect(sam, "Waiting for picks");
}

#[test]
fn the_television_turns_to_a_new_game_of_other_players() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    let sam = world.watch("Sam");
    world.guess(bob, 1);
    world.let_moment_pass();
    world.expect(sam, "Bob wins");
    let [cy, di] = ["Cy", "Di"].map(|name| world.join(name));
    world.press(di, "Enter");
    world.press(cy, "s Enter");
    world.expect(sam, "Waiting for picks");
    world.expect(ann, "Bob wins");
}

#[test]
fn a_click_on_a_board_shows_its_pictures_and_b_goes_back_to_all() {
    let mut world = World::new();
    let [ann, bob, cy] = world.chase_of_three(chase("Ann"));
    world.miss(ann);
    world.probe(bob);
    world.probe(cy);
    world.let_moment_pass();
    world.expect(ann, "Your hunt is over");
    world.click(ann, "Cy: to move");
    world.expect(ann, "Ann could have 4");
    world.expect_no(ann, "Enter attack");
    world.press(ann, "b");
    world.expect(ann, "Your hunt is over");
}

#[test]
fn a_crowd_is_shown_in_pages_that_turn_with_the_game() {
    let mut world = World::new();
    let ann = world.play(hosted(Setup { bots: Some(19), ..chase("Ann") }));
    let sam = world.watch("Sam");
    world.press(ann, "Enter Enter");
    let page = world.word_after(sam, " page ");
    world.probe(ann);
    world.wait(seconds(2));
    assert_ne!(world.word_after(sam, " page "), page);
}

#[test]
fn a_recorded_chase_replays_in_both_directions() {
    let mut world = World::new();
    let players = world.chase_of_three(recorded(chase("Ann")));
    world.wait(seconds(1));
    world.win_round(&players);
    world.pick_again(&players);
    world.wait(seconds(1));
    world.win_round(&players);
    world.close_terminal(players[0]);

    let viewer = world.replay();
    world.wait(seconds(3));
    world.expect_words(viewer, "1 Ann 9 +9");
    world.press(viewer, "End");
    world.expect(viewer, "Ann wins!");
    world.expect_words(viewer, "1 Ann 18 +9");
    let has_shown_turn = (0..20).any(|_| {
        world.press(viewer, ",");
        world.shows(viewer, "Round 2 of 2, turn 1 of 6")
    });
    assert!(has_shown_turn, "{}", world.screen(viewer));
    world.expect_no(viewer, "card ");
}

#[test]
fn what_matters_stays_on_screen_at_any_size_and_in_ascii() {
    let mut world = World::new();
    world.is_ascii = true;
    let ann = world.play(hosted(Setup { bots: Some(7), ..chase("Ann") }));
    let sam = world.watch("Sam");
    let check = |world: &mut World, pid, phrases: &[&str]| {
        for (width, height) in [(81, 60), (111, 33), (153, 31), (250, 24), (280, 72), (80, 24)] {
            world.resize(pid, width, height);
            assert!(world.screen(pid).is_ascii());
            for phrase in phrases {
                world.expect(pid, phrase);
            }
        }
    };
    world.press(ann, "Enter Enter");
    check(&mut world, ann, &["A right guess scores", "hunting", "to move", "yours: card 1"]);
    check(&mut world, sam, &["Points", "Join: ", "to move"]);
    world.press(ann, "g Enter y");
    while !world.shows(ann, "Next round") || world.shows(ann, "any key") {
        world.wait(seconds(1));
    }
    check(&mut world, ann, &["Points", "Next round", "card 1"]);
}

#[test]
fn a_spectators_click_on_a_board_is_no_attack() {
    let mut world = World::new();
    world.chase_of_three(chase("Ann"));
    let sam = world.watch("Sam");
    world.press(sam, "b");
    world.click(sam, "· ·");
    assert!(!world.heard(sam).contains("err:"));
}
