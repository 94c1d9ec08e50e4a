//! The big moments of Shoddy Sense, and what they may show to whom.

use super::layout::SIZES;
use crate::base::{millis, seconds};
use crate::term::canvas::Canvas;
use crate::tests::setups::{hosted, sense};
use crate::tests::world::{Pid, World};

/// Ann, Bob and Cy hide cards 1, 2 and 3, and it is Ann's turn.
fn table_of_three() -> (World, [Pid; 3]) {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let [bob, cy] = ["Bob", "Cy"].map(|name| world.join(name));
    world.begin(&[ann, bob, cy]);
    world.play_until_turn_of(ann, &[bob, cy]);
    if !world.shows(ann, "Bob could have") {
        world.press(ann, "n");
    }
    world.wait(seconds(20));
    (world, [ann, bob, cy])
}

#[test]
fn a_guess_moves_for_a_second_stays_to_be_read_and_then_costs_no_wake_ups() {
    let (mut world, [ann, bob, cy]) = table_of_three();
    world.guess(ann, 2);
    world.expect(ann, "You guessed Bob's picture: card 2!");
    world.expect(bob, "You are out");
    world.expect(cy, "Bob is out");
    let mut frames = Vec::new();
    for _ in 0..8 {
        frames.push(world.screen(cy));
        world.wait(millis(250));
    }
    frames.dedup();
    assert_eq!(frames.len(), 4, "three frames while the card turns, and the still one");
    world.expect_no(cy, "could have");
    world.wait(millis(200));
    world.expect(cy, "could have");
    world.expect(bob, "YOU ARE OUT");
    assert_eq!([bob, cy].map(|pid| world.deadline(pid)), [None, None]);
}

#[test]
fn any_key_skips_a_reveal_and_enter_does_nothing_else() {
    for key in ["Enter", "Space", "Esc", "Left", "q"] {
        let (mut world, [ann, bob, cy]) = table_of_three();
        world.guess(ann, 4);
        let next = if world.has_turn(bob) { bob } else { cy };
        world.press(next, key);
        world.expect(next, "could have");
        world.expect(next, "Your turn");
        world.expect_no(next, "Resign");
        assert_eq!(world.deadline(next), None, "{key}");
    }
}

#[test]
fn a_wrong_guess_is_recalled_for_the_guesser_alone_to_the_end() {
    const REMINDER: &str = "Your guess was \"card 4\", for Bob.";
    let (mut world, [ann, bob, cy]) = table_of_three();
    let only_ann_is_reminded = |world: &World| {
        world.expect(ann, REMINDER);
        world.expect_no(bob, "Your guess");
        world.expect_no(cy, "Your guess");
    };
    world.guess(ann, 4);
    only_ann_is_reminded(&world);
    world.wait(seconds(3));
    only_ann_is_reminded(&world);
    world.play_until_turn_of(bob, &[cy]);
    world.guess(bob, 3);
    world.wait(seconds(3));
    world.expect(ann, "Bob wins");
    only_ann_is_reminded(&world);
}

#[test]
fn someone_who_returns_is_not_shown_old_guesses_again() {
    let (mut world, [ann, _, cy]) = table_of_three();
    world.guess(ann, 2);
    world.wait(seconds(3));
    world.unplug(cy);
    world.plug_in(cy);
    world.expect(cy, "could have");
}

/// Every frame at a shared terminal from a wrong guess until the next player has the keyboard.
fn shared_frames(size: (u16, u16), everyone_hides: usize, keys_to_choose: &str) -> Vec<Canvas> {
    let mut world = World::new();
    let shared = world.play(sense("Ann,Bob,Cy"));
    world.resize(shared, size.0, size.1);
    for _ in 0..3 {
        world.lift_curtain(shared);
        world.pick(shared, everyone_hides);
    }
    world.take_keyboard(shared);
    world.press(shared, keys_to_choose);
    world.is_filming = true;
    world.press(shared, "y");
    world.wait(seconds(3));
    world.expect(shared, "guessed wrong");
    world.take_keyboard(shared);
    world.processes[shared].film.clone()
}

#[test]
fn a_shared_terminal_shows_neither_a_picture_nor_a_wrong_guess_at_any_size() {
    for size in SIZES {
        let frames = shared_frames(size, 1, "g Right Right Enter");
        // Another picture is guessed, for the other opponent, after crossing one off.
        let other = shared_frames(size, 2, "n Tab Enter Right Right Right g");
        assert!(frames.len() > 20 && frames == other, "{size:?}");
    }
}

#[test]
fn at_a_shared_terminal_the_guesser_peeks_at_a_wrong_guess() {
    let mut world = World::new();
    let both = world.play(sense("Ann,Bob"));
    world.pick_in_turn(both, 2);
    world.take_keyboard(both);
    world.guess(both, 4);
    world.wait(seconds(3));
    world.expect_no(both, "Your guess");
    world.press(both, "o");
    world.expect(both, "Your guess was \"card 4\"");
}

#[test]
fn one_enter_too_many_makes_no_guess() {
    let mut world = World::new();
    let (_, bob) = world.duel(sense("Ann"));
    world.press(bob, "g Enter Enter Space g");
    world.expect(bob, "Think again");
}
