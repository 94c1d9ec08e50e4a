//! A joiner whose link breaks, or who is restarted, gets the same seat back.

use crate::base::limits::SEAT_KEPT;
use crate::base::{Pace, seconds};
use crate::games::Launch;
use crate::pictures::PictureSet;
use crate::tests::setups::{hosted, sense, wars};
use crate::tests::world::{Pid, World};

/// Takes Bob away for some seconds, and gives the process that he is back in.
type Outage = fn(&mut World, Pid) -> Pid;

fn cut_link(world: &mut World, bob: Pid) -> Pid {
    world.unplug(bob);
    world.wait(seconds(4));
    world.expect(bob, "Trying again");
    world.plug_in(bob);
    world.expect_no(bob, "Trying again");
    bob
}

fn crash(world: &mut World, bob: Pid) -> Pid {
    world.kill(bob);
    world.wait(seconds(4));
    world.join("Bob")
}

/// His name is typed in another case this time.
fn close_terminal(world: &mut World, bob: Pid) -> Pid {
    world.close_terminal(bob);
    world.wait(seconds(4));
    world.join("BOB")
}

fn rejoin_from_the_menu(world: &mut World, bob: Pid) -> Pid {
    world.close_terminal(bob);
    let menu = world.menu();
    world.expect(menu, " as Bob");
    world.click(menu, "Rejoin");
    menu
}

const OUTAGES: [Outage; 4] = [cut_link, crash, close_terminal, rejoin_from_the_menu];

#[test]
fn a_player_returns_with_secret_and_notes_in_every_phase_of_shoddy_sense() {
    for outage in OUTAGES {
        let mut world = World::new();
        let (ann, mut bob, cy) =
            (world.play(hosted(sense("Ann"))), world.join("Bob"), world.join("Cy"));
        let mut comes_back_to = |world: &mut World, phrases: &[&str]| {
            bob = outage(world, bob);
            phrases.iter().for_each(|phrase| world.expect(bob, phrase));
            bob
        };
        comes_back_to(&mut world, &["Lobby", "I am ready"]);
        world.press(ann, "Enter");
        let bob = comes_back_to(&mut world, &["Bob, pick a picture"]);
        world.pick(bob, 2);
        comes_back_to(&mut world, &["Waiting for picks", "card 2"]);
        [ann, cy].into_iter().for_each(|pid| world.pick(pid, 1));

        let bob = comes_back_to(&mut world, &["yours: card 2"]);
        world.play_until_turn_of(bob, &[ann, cy]);
        for _opponent in 0..2 {
            world.cross_off(bob, 4);
            world.press(bob, "n");
        }
        let bob = comes_back_to(&mut world, &["Your turn", "yours: card 2", "1 crossed off"]);
        world.press(bob, "n");
        world.expect(bob, "1 crossed off");
        world.attack(bob);
        let bob = comes_back_to(&mut world, &["'s turn", "yours: card 2", "1 crossed off"]);
        world.play_until_turn_of(bob, &[ann, cy]);
        world.guess(bob, 1);
        let bob = comes_back_to(&mut world, &["Guess again", "yours: card 2", "1 crossed off"]);
        world.guess(bob, 1);
        let bob = comes_back_to(&mut world, &["You win", "Bob: 1 win"]);
        [ann, bob, cy].into_iter().for_each(|pid| world.press(pid, "r"));
        world.expect(bob, "Bob, pick a picture");
    }
}

#[test]
fn a_captain_returns_to_the_same_ship() {
    for outage in OUTAGES {
        let mut world = World::new();
        let (_, bob) = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"));
        world.press(bob, "g e");
        world.wait(seconds(2));
        let ship = world.ship(bob);
        assert!(ship.ends_with(":9:0:1"), "{ship}");
        let bob = outage(&mut world, bob);
        assert_eq!(world.ship(bob), ship);
    }
}

#[test]
fn a_captain_who_was_destroyed_returns_to_a_new_ship() {
    for outage in OUTAGES {
        let mut world = World::new();
        let (_, bob) = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"));
        world.press(bob, "g");
        world.wait(seconds(1));
        world.order(bob, "scuttle");
        let bob = outage(&mut world, bob);
        world.wait(seconds(3));
        assert!(world.ship(bob).ends_with(" 100:15:50:50:10:0:0"));
    }
}

#[test]
fn a_captain_who_drops_in_his_turn_loses_only_that_turn() {
    for outage in OUTAGES {
        let mut world = World::new();
        let (ann, bob) = (world.play(hosted(wars("Ann", Pace::Turns))), world.join("Bob"));
        world.press(ann, "n");
        world.press(bob, "f");
        world.expect(bob, "Bob: 3 actions");
        let ship = world.ship(bob);
        let bob = outage(&mut world, bob);
        world.expect(ann, "Ann: 4 actions");
        world.press(ann, "n");
        world.expect(bob, "Bob: 4 actions");
        assert_eq!(world.ship(bob), ship);
    }
}

#[test]
fn the_autopilot_rests_while_the_link_is_down() {
    let mut world = World::new();
    let (_, bob) = (world.headless(hosted(wars("", Pace::Live))), world.join("Bob"));
    world.unplug(bob);
    for key in ["w", "a", "c", "r"] {
        world.press(bob, key);
        world.wait(seconds(3));
    }
    assert_eq!(world.deadline(bob), Some(world.now + seconds(1)));
}

#[test]
fn words_entered_while_the_link_is_down_stay_a_draft() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.unplug(bob);
    world.press(bob, "t");
    world.enter(bob, "one moment");
    world.plug_in(bob);
    world.press(bob, "t Enter");
    world.expect(ann, "one moment");
}

#[test]
fn the_others_see_who_is_away() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.unplug(bob);
    world.wait(seconds(30));
    world.expect(ann, "Bob is away; the seat is kept for 1:30");
    world.plug_in(bob);
    world.expect(ann, "Bob is back");

    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(wars("Ann", Pace::Live))), world.join("Bob"));
    world.expect_no(ann, " away");
    world.unplug(bob);
    world.wait(seconds(2));
    world.expect(ann, " away");
}

#[test]
fn someone_who_is_away_too_long_is_out_and_is_told_so_on_returning() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.unplug(bob);
    world.wait(SEAT_KEPT);
    world.expect(ann, "You win");
    world.plug_in(bob);
    world.expect(bob, "Lobby");
    world.expect(bob, "Your old seat is gone");
}

#[test]
fn a_second_parlor_with_the_same_name_does_not_take_the_seat() {
    let mut world = World::new();
    let (_, bob) = world.duel(sense("Ann"));
    world.unplug(bob);
    let twin = world.join("Bob");
    world.expect(twin, "is taken");
    world.plug_in(bob);
    world.expect(bob, "yours: card 2");
}

#[test]
fn leaving_while_the_link_is_down_keeps_the_way_back() {
    let mut world = World::new();
    let (_, bob) = world.duel(sense("Ann"));
    world.unplug(bob);
    world.press(bob, "Esc");
    world.expect(bob, "Join a game");
    let bob = world.join("Bob");
    world.expect(bob, "yours: card 2");
}

#[test]
fn quitting_asks_first_and_then_gives_up_the_seat_and_the_ticket() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.press(bob, "Ctrl-c");
    world.expect(bob, "You give up your seat");
    world.press(bob, "Ctrl-c");
    world.expect(ann, "You win");
    assert_eq!(
        (world.processes[bob].outcome.clone(), world.disk.list("tickets")),
        (Some(Ok(())), Vec::new())
    );
}

#[test]
fn a_host_that_never_comes_back_is_given_up() {
    let mut world = World::new();
    let (ann, bob) = world.duel(sense("Ann"));
    world.kill(ann);
    world.wait(seconds(590));
    world.expect(bob, "Trying again");
    world.wait(seconds(20));
    assert!(world.failure(bob).contains("has not come back"));
}

#[test]
fn a_restarted_joiner_is_told_that_the_seat_is_gone() {
    let mut world = World::new();
    let (_, bob) = world.duel(sense("Ann"));
    world.kill(bob);
    world.wait(SEAT_KEPT);
    let bob = world.join("Bob");
    world.expect(bob, "Your old seat is gone");
}

#[test]
fn rejoin_keeps_the_order_of_the_people_and_outlasts_a_start_that_takes_no_seat() {
    let mut world = World::new();
    world.headless(hosted(wars("", Pace::Live)));
    let both = world.join("Ann,Bob");
    world.kill(both);
    assert!(world.try_parlor(Some(Launch::Continue("no such save".into()))).is_err());
    let editor = world.start(Launch::Draw("sheet".into(), PictureSet::default()));
    world.press(editor, "Esc");
    world.expect(editor, "Rejoin 192.0.2.1 as Ann, Bob");
}
