//! Recording a game, and watching it again.

use crate::base::limits::SEAT_KEPT;
use crate::base::{Pace, millis, seconds};
use crate::games::{JoinConfig, Launch, Setup};
use crate::tests::setups::{cards, hosted, recorded, sense, visit, wars};
use crate::tests::world::{Pid, World};
use crate::wars::options::TIME;

/// An attack every two seconds for 24 s, then Bob wins.
fn replay_of_sense() -> (World, Pid) {
    let mut world = World::new();
    let (ann, bob) = world.duel(recorded(sense("Ann")));
    for _ in 0..12 {
        world.wait(seconds(2));
        world.attack_in_turn(&[ann, bob]);
    }
    world.wait(seconds(60));
    world.guess(bob, 1);
    world.close_terminal(ann);
    let viewer = world.replay();
    (world, viewer)
}

#[test]
fn a_replay_plays_to_the_end_without_the_long_waits_and_then_rests() {
    let (mut world, viewer) = replay_of_sense();
    world.wait(millis(25_500));
    world.expect(viewer, "0:25/0:26");
    world.expect_no(viewer, "wins");
    world.wait(seconds(2));
    world.expect(viewer, "Bob wins");
    assert_eq!(world.deadline(viewer), None);
}

#[test]
fn a_replay_pauses_and_steps_both_ways() {
    let (mut world, viewer) = replay_of_sense();
    world.wait(seconds(7));
    world.press(viewer, "Space");
    let paused = world.screen(viewer);
    world.wait(seconds(60));
    assert_eq!((world.screen(viewer), world.deadline(viewer)), (paused, None));
    world.press(viewer, ".");
    world.expect(viewer, "0:08/");
    let stepped = world.screen(viewer);
    world.press(viewer, ".");
    assert_ne!(world.screen(viewer), stepped);
    world.press(viewer, ",");
    assert_eq!(world.screen(viewer), stepped);
}

#[test]
fn a_replay_seeks_and_changes_speed() {
    let (mut world, viewer) = replay_of_sense();
    for (keys, wait, position) in [
        ("] ]", 0, "0:20/"),
        ("[", 0, "0:10/"),
        ("+ +", 2, "0:18/"),
        ("- - -", 4, "0:20/"),
        ("Home", 0, "0:00/"),
    ] {
        world.press(viewer, keys);
        world.wait(seconds(wait) + millis(wait * 100));
        world.expect(viewer, position);
    }
    world.press(viewer, "End");
    world.expect(viewer, "Bob wins");
    world.press(viewer, "[");
    world.expect_no(viewer, "wins");
}

#[test]
fn a_stahrwars_replay_shows_the_same_flight_at_every_speed_and_after_seeking() {
    let mut world = World::new();
    let ann = world.play(recorded(Setup { bots: Some(1), ..wars("Ann", Pace::Live) }));
    let place = |world: &World, pid| {
        let screen = world.screen(pid);
        let words = screen.split_once("At ").unwrap().1.split_whitespace();
        words.take(2).collect::<String>()
    };
    let start = place(&world, ann);
    world.press(ann, "g r");
    world.wait(seconds(5));
    let end = place(&world, ann);
    assert_ne!(start, end);
    world.close_terminal(ann);
    let viewer = world.replay();
    for (keys, wait) in [("", 6), ("+ + + + Space", 1), ("- - - - - Space", 12)] {
        world.press(viewer, keys);
        world.expect(viewer, "0:00/");
        world.wait(seconds(wait));
        world.expect(viewer, "following Ann");
        assert_eq!((place(&world, viewer), world.deadline(viewer)), (end.clone(), None));
    }
    world.press(viewer, "Home . ,");
    assert_eq!(place(&world, viewer), start);
    world.press(viewer, "]");
    assert_eq!(place(&world, viewer), end);
}

#[test]
fn a_joiners_recording_goes_on_after_an_outage_that_cost_the_seat() {
    let mut world = World::new();
    let (ann, cy) = (world.play(hosted(sense("Ann"))), world.join("Cy"));
    world.begin(&[ann, cy]);
    let sam = world.start(Launch::Join(JoinConfig {
        watch: true,
        record: Some("recording".into()),
        ..visit("Sam")
    }));
    for outage in [seconds(5), SEAT_KEPT] {
        world.unplug(sam);
        world.wait(outage);
        world.plug_in(sam);
    }
    world.play_until_turn_of(cy, &[ann]);
    world.guess(cy, 1);
    let recording = world.disk.text("recording");
    let heard = world.heard(sam);
    assert!(
        heard
            .lines()
            .filter_map(|line| line.strip_prefix("token:"))
            .all(|token| !recording.contains(token))
    );
    let viewer = world.replay();
    world.press(viewer, "End");
    world.expect(viewer, "Cy wins");
    world.press(viewer, &", ".repeat(10));
    world.expect(viewer, "0:00/");
}

#[test]
fn a_second_game_is_added_to_a_recording_but_not_to_any_other_file() {
    let mut world = World::new();
    for setup in [sense("Ann,Bob"), wars("Ann", Pace::Live)] {
        let pid = world.play(recorded(setup));
        world.wait(seconds(2));
        world.close_terminal(pid);
    }
    let viewer = world.replay();
    world.press(viewer, "End");
    world.expect(viewer, "StahrWars");
    world.press(viewer, "Home");
    world.expect(viewer, "Shoddy Sense");
    world.disk.put("recording", b"dear diary");
    assert!(
        world
            .try_parlor(Some(Launch::Play(recorded(sense("Ann,Bob")))))
            .unwrap_err()
            .contains("left as it is")
    );
    assert_eq!(world.disk.text("recording"), "dear diary");
}

#[test]
fn a_recording_catches_up_after_a_full_disk_and_plays_meanwhile() {
    let mut world = World::new();
    let ann = world.play(hosted(sense("Ann")));
    let bob =
        world.start(Launch::Join(JoinConfig { record: Some("recording".into()), ..visit("Bob") }));
    world.begin(&[ann, bob]);
    world.disk.set_full("recording", true);
    world.attack_in_turn(&[ann, bob]);
    world.expect(bob, "The recording is behind");
    let viewer = world.replay();
    world.press(viewer, "End");
    world.expect(viewer, "'s turn");
    world.disk.set_full("recording", false);
    world.wait(seconds(5));
    world.attack_in_turn(&[ann, bob]);
    world.expect(bob, "The recording is up to date");
    assert_eq!(world.disk.text("recording").matches("event:shot:").count(), 2);
}

#[test]
fn a_recording_that_was_cut_short_at_any_byte_is_added_to() {
    let mut world = World::new();
    world.play(recorded(sense("Ann,Bob")));
    let whole = world.disk.get("recording").unwrap();
    for length in (0..40).chain([whole.len() / 2, whole.len() - 1]) {
        let mut world = World::new();
        world.disk.put("recording", &whole[..length]);
        world.play(recorded(sense("Cy,Di")));
        let viewer = world.replay();
        world.press(viewer, "End");
        world.expect(viewer, "Di");
    }
}

#[test]
fn a_replay_does_not_speak_as_if_one_were_playing() {
    let (mut world, viewer) = replay_of_sense();
    world.press(viewer, "] t");
    world.expect_no(viewer, "Talk");
    world.press(viewer, "Esc");
    world.expect(viewer, "Leave the replay");
    world.click(viewer, "Go on watching");
    world.press(viewer, "End");
    world.expect(viewer, "Leave the replay (Esc)");
    world.press(viewer, "v ?");
    world.expect(viewer, "to the end");
    world.expect_no(viewer, "last move");
}

#[test]
fn the_last_screen_of_a_replay_offers_the_way_back_to_its_round() {
    let mut world = World::new();
    let ann = world.play(recorded(wars("Ann", Pace::Live).with(&TIME, 10)));
    world.wait(seconds(5));
    world.press(ann, "f");
    world.wait(seconds(6));
    world.close_terminal(ann);
    let viewer = world.replay();
    world.wait(seconds(30));
    world.expect(viewer, "time is up");
    world.click(viewer, "PgUp round back");
    world.expect(viewer, "0:00/");
}

#[test]
fn turning_a_page_of_pictures_does_not_wind_a_replay() {
    let mut world = World::new();
    let (ann, bob) = world.duel(recorded(Setup { pictures: Some(cards(40)), ..sense("Ann") }));
    for _ in 0..6 {
        world.wait(seconds(2));
        world.attack_in_turn(&[ann, bob]);
    }
    world.close_terminal(ann);
    let viewer = world.replay();
    world.press(viewer, "Space ]");
    world.click(viewer, "▼");
    world.expect(viewer, "▲ 2/");
    world.expect(viewer, "0:10/");
}
