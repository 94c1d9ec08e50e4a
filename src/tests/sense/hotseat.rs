//! Several people at one terminal.

use crate::base::{Pace, seconds};
use crate::games::{Launch, Setup};
use crate::tests::moves::card_of;
use crate::tests::setups::{hosted, saved, sense, wars};
use crate::tests::world::{Pid, World};

/// Ann and Bob have picked, and Ann is at the keyboard.
fn table() -> (World, Pid) {
    let mut world = World::new();
    let both = world.play(sense("Ann,Bob"));
    world.pick_in_turn(both, 2);
    if world.take_keyboard(both) == "Bob" {
        attack_and_pass(&mut world, both);
    }
    (world, both)
}

fn attack_and_pass(world: &mut World, pid: Pid) {
    world.attack(pid);
    world.take_keyboard(pid);
}

#[test]
fn the_attacker_sees_the_result_and_then_a_curtain_hides_the_table() {
    let (mut world, both) = table();
    world.attack(both);
    world.wait(seconds(60));
    world.expect(both, "Ann attacked F5: Bob black");
    world.expect(both, "could have");
    world.press(both, "Enter");
    world.expect(both, "Pass the keyboard to Bob");
    world.expect_no(both, "could have");
}

#[test]
fn keys_typed_ahead_neither_lift_the_curtain_nor_move_for_the_next_player() {
    let (mut world, both) = table();
    world.press(both, "Right Enter Enter Enter Right Enter Space Enter");
    assert_eq!(world.lift_curtain(both), "Bob");
    world.expect(both, "Your turn, Bob");
}

#[test]
fn notes_and_drafts_belong_to_a_seat() {
    let (mut world, both) = table();
    world.cross_off(both, 3);
    world.press(both, "t");
    world.write(both, "half a thought");
    world.press(both, "Esc");
    attack_and_pass(&mut world, both);
    world.expect_no(both, "crossed off");
    world.press(both, "t");
    world.expect_no(both, "half a thought");
    world.press(both, "Esc");
    attack_and_pass(&mut world, both);
    world.expect(both, "1 crossed off");
    world.press(both, "t");
    world.expect(both, "Ann: half a thought");
}

#[test]
fn ones_own_picture_shows_only_while_peeking() {
    let (mut world, both) = table();
    world.expect_no(both, "yours: card");
    world.press(both, "o");
    world.expect(both, "yours: card 1");
    world.press(both, "Down");
    world.expect_no(both, "yours: card");
    world.attack(both);
    world.press(both, "o Enter");
    world.lift_curtain(both);
    world.expect_no(both, "yours: card");
    attack_and_pass(&mut world, both);
    world.expect_no(both, "yours: card");
}

#[test]
fn a_rematch_moves_the_first_turn_on_keeps_the_score_and_clears_the_notes() {
    let mut world = World::new();
    let both = world.play(sense("Ann,Bob"));
    let mut openers = Vec::new();
    for _ in 0..3 {
        world.pick_in_turn(both, 2);
        let opener = world.take_keyboard(both);
        world.expect_no(both, "crossed off");
        world.cross_off(both, 4);
        world.guess(both, 3 - card_of(&opener));
        world.expect(both, &format!("{opener} wins"));
        openers.push(opener);
        if openers.len() < 3 {
            world.press(both, "r");
        }
    }
    world.press(both, "Enter");
    world.expect(both, &format!("{}: 2 wins", openers[0]));
    world.expect(both, &format!("{}: 1 win", openers[1]));
}

#[test]
fn people_who_share_a_terminal_enter_a_lan_game_together() {
    let mut world = World::new();
    let (ann, shared) = (world.play(hosted(sense("Ann"))), world.join("Bob,Cy"));
    // Unticking one of them does not part them.
    world.press(ann, "Down Space Enter");
    world.pick(ann, 1);
    world.pick_in_turn(shared, 2);
    let mut movers = Vec::new();
    while movers.len() < 2 {
        if world.has_turn(ann) {
            world.attack(ann);
        }
        movers.push(world.take_keyboard(shared));
        world.expect_no(shared, "yours: card");
        world.attack(shared);
    }
    movers.sort();
    assert_eq!(movers, ["Bob", "Cy"]);
}

#[test]
fn the_next_captain_must_take_the_helm_before_keys_act_again() {
    let mut world = World::new();
    let both = world.play(wars("Ann,Bob", Pace::Turns));
    world.press(both, "n f f f");
    world.expect(both, "Bob takes the helm");
    world.press(both, "Enter");
    world.expect(both, "Bob: 4 actions");
}

#[test]
fn three_people_who_join_a_live_game_are_told_why_not_and_leave_no_seat() {
    let mut world = World::new();
    let host = world.headless(hosted(wars("", Pace::Live)));
    let crowd = world.join("Ann,Bob,Cy");
    assert!(world.failure(crowd).contains("only two"));
    assert_eq!(world.log(host).matches(" left").count(), 3);
}

#[test]
fn three_people_who_continue_a_live_save_are_told_why_not() {
    let mut world = World::new();
    let host = world.headless(saved(hosted(wars("", Pace::Live))));
    world.kill(host);
    let refusal =
        world.try_parlor(Some(Launch::Play(saved(wars("Ann,Bob,Cy", Pace::Turns))))).unwrap_err();
    assert!(refusal.contains("only two"), "{refusal}");
}

#[test]
fn with_no_network_whoever_resigns_watches_the_rest_and_sees_no_lobby() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(2), ..sense("Ann") });
    world.pick(ann, 1);
    world.press(ann, "Esc");
    world.click(ann, "Resign");
    world.expect(ann, "You are out");
    world.wait(seconds(60));
    world.expect(ann, " wins!");
}

#[test]
fn a_resignation_does_not_uncover_the_other_persons_notes() {
    let mut world = World::new();
    let both = world.play(Setup { bots: Some(2), ..sense("Ann,Bob") });
    world.pick_in_turn(both, 2);
    world.wait(seconds(3));
    let resigner = world.take_keyboard(both);
    world.press(both, "Esc");
    world.click(both, "resigns");
    world.expect(
        both,
        if resigner == "Ann" { "Pass the keyboard to Bob" } else { "Pass the keyboard to Ann" },
    );
}
