//! A party, the cards before first games, and the finale's feats.

use crate::base::{Mode, Pace, seconds};
use crate::games::{Launch, Setup};
use crate::host::options::MODE;
use crate::tests::setups::{hosted, sense, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::COUNTDOWN;

/// The host, in the lobby of a party, and two who have joined.
fn party(world: &mut World) -> [Pid; 3] {
    let ann = world.menu();
    world.click(ann, "Party");
    [ann, world.join("Bob"), world.join("Cy")]
}

fn wait_for(world: &mut World, pid: Pid, phrase: &str) {
    let limit = world.now + seconds(1500);
    while !world.shows(pid, phrase) {
        assert!(world.now < limit && world.step(), "no {phrase:?} in\n{}", world.screen(pid));
    }
}

fn draw(world: &mut World, pid: Pid, strokes: &str, name: &str) {
    world.press(pid, strokes);
    world.expect(pid, "An idea: ");
    world.press(pid, "f");
    world.enter(pid, name);
    world.wait(seconds(2));
}

fn skip(world: &mut World, host: Pid) {
    world.press(host, "Esc");
    world.click(host, "Skip ahead");
    world.click(host, "Skip it");
    world.wait(seconds(1));
}

#[test]
fn after_one_key_of_the_host_a_party_reaches_its_finale_even_if_nobody_plays() {
    let mut world = World::new();
    world.reads_cards = true;
    let [ann, bob, _] = party(&mut world);
    world.expect(bob, "Next: a party");
    world.press(ann, "Enter");
    let start = world.now;
    for phrase in [
        "Draw something",
        "The gallery",
        "In 5 s: Shoddy Sense",
        "your quarry hides",
        "Get the most treasure",
        "In 5 s: a second race",
        "Game 4 of 5",
        "Land on a beacon",
        "In 5 s: the finale",
        "The evening is over",
    ] {
        wait_for(&mut world, bob, phrase);
    }
    let minutes = (world.now - start).as_secs() / 60;
    assert!((15..=45).contains(&minutes), "{minutes}");
    world.expect(ann, "The evening is over");
    world.expect(ann, "After 4 games");
    world.expect_no(ann, "~");
}

#[test]
fn drawings_are_guessed_count_in_the_table_and_are_hunted_next() {
    let mut world = World::new();
    let [ann, bob, cy] = party(&mut world);
    world.frame(ann, "party_lobby", "", "Start the party");
    world.press(ann, "Enter");
    draw(
        &mut world,
        bob,
        "p Left Left Up Up Up Right Right Right Right Down Down Down Down Down p",
        "hook",
    );
    world.press(ann, "f");
    world.press(cy, "f");
    world.expect(bob, "This one is yours");
    world.wait(seconds(11));
    world.frame(cy, "party_guessing", "", "Press its number, for 5 points");
    world.click(cy, "  hook");
    world.press(ann, if world.shows(ann, "1  hook") { "2" } else { "1" });
    world.expect(ann, "Not this time");
    world.expect(cy, "Right! +5");
    world.frame(cy, "party_answer", "", "Drawn by Bob: +3");
    wait_for(&mut world, bob, "Cy won the guessing");
    world.wait(seconds(1));
    world.press(cy, "t");
    world.enter(cy, "what a hook");
    world.expect(bob, "Cy: what a hook");
    wait_for(&mut world, bob, "pick a picture");
    world.expect(bob, "hook");
    (0..4).for_each(|_| skip(&mut world, ann));
    world.expect(bob, "Cy is the champion");
    world.expect(bob, "Cy scored most at drawing and guessing: 5");
}

#[test]
fn a_party_goes_on_after_its_host_is_killed() {
    let mut world = World::new();
    let [ann, bob, _] = party(&mut world);
    world.press(ann, "Enter");
    (0..3).for_each(|_| skip(&mut world, ann));
    world.expect(bob, "Phasors");
    world.kill(ann);
    let ann = world.menu();
    world.click(ann, "Continue");
    wait_for(&mut world, bob, "In 5 s: a second race");
    wait_for(&mut world, ann, "In 5 s: StahrWars, conquest");
}

#[test]
fn a_host_can_begin_a_party_in_an_evening_and_leave_it_for_another_game() {
    let mut world = World::new();
    let (ann, bob) = (world.play(hosted(sense("Ann"))), world.join("Bob"));
    world.press(ann, "n");
    world.click(ann, "Party");
    world.expect(bob, "Drawing round");
    world.press(ann, "Esc");
    world.click(ann, "Next game");
    world.press(ann, "Enter");
    world.wait(seconds(600));
    world.expect(bob, "Next: Shoddy Sense, the chase");
}

#[test]
fn a_race_waits_for_those_who_read_its_card_and_nobody_gets_it_twice() {
    let mut world = World::new();
    world.reads_cards = true;
    let race = || {
        Launch::Play(Setup { bots: Some(1), ..hosted(wars("Ann", Pace::Live)) }.with(&COUNTDOWN, 3))
    };
    let ann = world.start(race());
    let bob = world.ssh(ann, "Bob", None);
    world.frame(ann, "party_card", "", "Ready to play");
    world.press(ann, "Enter");
    world.wait(seconds(10));
    world.expect(ann, "Waiting for Bob to read the rules");
    world.guest_sees(bob, "collect the hoard");
    world.guest_presses(bob, "Enter");
    world.expect(ann, "Be first to");
    world.wait(seconds(3));
    world.expect_no(ann, "Be first to");

    world.kill(ann);
    let ann = world.start(race());
    world.click(ann, "Start a new one");
    world.expect(ann, "Be first to");
    world.expect_no(ann, "Ready to play");
    world.ssh(ann, "Idle", None);
    world.wait(seconds(19));
    world.expect(ann, "Waiting for Idle");
    world.wait(seconds(3));
    world.expect(ann, "Be first to");
    world.wait(seconds(1));
    world.expect_no(ann, "Be first to");
}

#[test]
fn from_three_people_an_idle_player_cannot_stall_a_hosted_classic_game() {
    for (guests, goes_on) in [(&["Bob"][..], false), (&["Bob", "Cy"], true)] {
        let mut world = World::new();
        let mut players = vec![world.play(hosted(sense("Ann")))];
        players.extend(guests.iter().map(|name| world.join(name)));
        world.press(players[0], "Enter");
        players.iter().for_each(|&player| world.press(player, "Enter"));
        let mover = *players.iter().find(|&&it| world.shows(it, "Your turn")).unwrap();
        world.wait(seconds(44));
        world.expect(mover, "Your turn");
        world.wait(seconds(1));
        assert_eq!(world.shows(mover, "Your turn"), !goes_on);
    }
}

#[test]
fn one_press_collects_a_whole_hoard() {
    let mut world = World::new();
    let ann = world.play(Setup { bots: Some(0), ..wars("Ann", Pace::Live) });
    world.wait(seconds(3));
    world.press(ann, "f");
    wait_for(&mut world, ann, "A hoard is coming");
    world.press(ann, "c");
    world.wait(seconds(12));
    world.expect(ann, "collecting the hoard");
    world.wait(seconds(22));
    world.expect_no(ann, "collecting the hoard");
    let screen = world.screen(ann);
    let treasure: u32 =
        screen.split("$ ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(treasure >= 10 * 35, "{screen}");
}

#[test]
fn the_first_pick_of_a_chase_waits_for_those_who_read_its_card() {
    let mut world = World::new();
    world.reads_cards = true;
    let ann = world.play(hosted(sense("Ann").with(&MODE, Mode::Chase)));
    let bob = world.join("Bob");
    world.press(ann, "Enter Enter");
    world.wait(seconds(18));
    world.press(bob, "Enter");
    world.expect(bob, "pick a picture 20 s");
    world.wait(seconds(20));
    world.expect(bob, "Your turn");
}

#[test]
fn those_who_draw_the_same_are_told_that_it_shows_once() {
    let mut world = World::new();
    let [ann, bob, cy] = party(&mut world);
    world.press(ann, "Enter");
    draw(&mut world, bob, "p Left Left Up p", "hook");
    draw(&mut world, cy, "p Left Left Up p", "corner");
    world.press(ann, "f");
    wait_for(&mut world, cy, "The gallery");
    world.expect(cy, "Cy drew the same as another");
}

#[test]
fn a_change_of_game_tells_of_a_skip_and_of_no_arrivals() {
    let mut world = World::new();
    let [ann, bob, _] = party(&mut world);
    world.press(ann, "Enter");
    (0..3).for_each(|_| skip(&mut world, ann));
    world.resize(bob, 200, 55);
    world.expect(bob, "The host skipped game 2.");
    world.expect_no(bob, "is here");
    world.join("Di");
    world.expect(bob, "Di is here");
}

#[test]
fn a_guest_with_a_code_in_the_bottom_row_still_sees_the_key_for_the_prize() {
    let mut world = World::new();
    let [ann, ..] = party(&mut world);
    let di = world.ssh(ann, "Di", None);
    world.press(ann, "Enter");
    (0..3).for_each(|_| skip(&mut world, ann));
    world.guest_sees(di, "c collect");
    (0..2).for_each(|_| skip(&mut world, ann));
    world.wait(seconds(4));
    world.guest_sees(di, "c beacon");
    world.guest_presses(di, "c");
    world.guest_sees(di, "Autopilot: to a beacon");
}

#[test]
fn whoever_names_no_drawing_is_warned_and_then_sees_why_it_is_not_guessed() {
    let mut world = World::new();
    let [ann, bob, cy] = party(&mut world);
    world.press(ann, "Enter");
    draw(&mut world, bob, "p Left Left Up p", "hook");
    world.press(cy, "Space");
    world.expect(cy, "or nobody can guess it");
    wait_for(&mut world, cy, "Drawing 1 of 1");
    world.expect(cy, "Cy named no drawing");
}

#[test]
fn four_people_have_their_conquest_to_themselves_and_old_chat_stays_out_of_it() {
    let mut world = World::new();
    let [ann, bob, _] = party(&mut world);
    world.join("Di");
    world.press(bob, "t");
    world.enter(bob, "hurry up");
    world.press(ann, "Enter");
    world.wait(seconds(40));
    (0..5).for_each(|_| skip(&mut world, ann));
    world.resize(bob, 200, 55);
    world.expect(bob, "Game 5 of 5");
    world.expect_no(bob, "hurry up");
    wait_for(&mut world, bob, "0 kills");
    world.expect_no(bob, "~");
}
