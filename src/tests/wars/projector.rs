//! A spectator's screen, live and in a replay.

use super::*;
use crate::tests::setups::recorded;
use crate::wars::options::{ROUNDS, TIME};

/// Ann idles alone. Far from her, Bob fires at Cy for a few seconds.
fn fight_far_away() -> Space {
    let bob = Rival::new("Bob", FAR.shifted(3, 0), 0).ordered("f:t f:t f:t f:t f:t f:t");
    Space::at(Pace::Live).rival(bob).rival(Rival::new("Cy", FAR, 0))
}

fn watch(mut flight: Flight) -> Flight {
    flight.pid = flight.world.watch("Sam");
    flight
}

fn replay(mut flight: Flight) -> Flight {
    flight.world.close_terminal(flight.pid);
    flight.pid = flight.world.replay();
    flight
}

#[test]
fn the_camera_finds_the_fight_until_a_ship_is_chosen_and_again_when_it_is_asked_to() {
    let mut room = watch(fight_far_away().start());
    room.wait(seconds(2)).expect("Camera following").expect("Bob 100%").expect_no("following Ann");
    room.click("1 A Ann").wait(seconds(10)).expect("following Ann").expect_no("Camera");
    room.tap("Tab").expect("following Bob").tap("Left c").wait(seconds(2));
    room.expect("Camera following").expect_no("following Ann");
}

#[test]
fn the_map_names_every_ship_however_far_apart_they_are() {
    let mut room = watch(fight_far_away().start());
    room.wait(seconds(1));
    for (width, height) in [(80, 24), (120, 35), (200, 55)] {
        let screen = room.resize(width, height).screen();
        // The map is in the panel, and under the three rows of standings.
        let rows = screen.lines().skip(4);
        let left = usize::from(width)
            - [(80, 32), (120, 42), (200, 60)].iter().find(|it| it.0 == width).unwrap().1;
        let map: String = rows.flat_map(|row| row.chars().skip(left)).collect();
        assert!(["Ann", "Bob", "Cy"].iter().all(|name| map.contains(name)), "{screen}");
    }
}

#[test]
fn the_smallest_projector_has_room_for_eight_standings_the_time_and_how_to_join() {
    let mut world = World::new();
    world.play(hosted(Setup { bots: Some(7), ..wars("Ann", Pace::Live) }.with(&TIME, 90)));
    let sam = world.watch("Sam");
    world.wait(seconds(1));
    world.expect(sam, "1:29 left");
    world.expect(sam, "parlor --join");
    assert_eq!(world.screen(sam).matches("─     0\n").count(), 8);
}

#[test]
fn any_of_thirty_ships_can_be_followed() {
    let mut space = Space::at(Pace::Live);
    for number in 10..39 {
        space = space.rival(Rival::new(&format!("Bob{number}"), FAR.shifted(2 * number, 0), 0));
    }
    let mut room = watch(space.start());
    room.wait(seconds(1)).click("1 A Ann").tap("Left").expect("following Bob38");
}

#[test]
fn a_replay_follows_a_ship_that_the_recorded_captain_never_saw() {
    let mut flight = fight_far_away().start_as(recorded);
    assert_eq!(flight.wait(seconds(5)).gauges("Life"), [100]);
    let mut room = replay(flight);
    room.expect("following Ann").tap("End Tab Tab").expect("following Cy");
    assert!(room.gauges("Life")[0] < 100);
    assert_eq!(room.tap("Home").expect("following Cy").gauges("Life"), [100]);
}

#[test]
fn the_camera_of_a_replay_stays_on_through_seeking() {
    let mut flight = fight_far_away().start_as(recorded);
    flight.wait(seconds(5));
    let mut room = replay(flight);
    room.tap("c").wait(seconds(3)).expect("Camera following").expect_no("following Ann");
    room.tap("Home").wait(seconds(5)).expect("Camera following").expect_no("following Ann");
}

#[test]
fn a_replay_jumps_from_round_to_round() {
    let mut world = World::new();
    let setup = Setup { bots: Some(2), ..wars("Ann", Pace::Live) };
    let pid = world.play(recorded(setup.with(&TIME, 10).with(&ROUNDS, 3)));
    world.wait(seconds(60));
    let mut room = replay(Flight { world, pid });
    room.tap("Space PgDn").expect("Round 2 of 3").expect("0:10 left");
    room.tap("End").expect("That was the last round.");
    room.tap("PgUp").expect("Round 3 of 3").expect("0:10 left");
    room.click("Round back").expect("Round 2 of 3").tap("PgUp PgUp").expect("Round 1 of 3");
    room.tap("PgDn PgDn PgDn").expect("That was the last round.");
}

#[test]
fn a_round_from_the_history_plays_from_its_start_although_it_lacks_the_field() {
    let mut world = World::new();
    let ann = world.play(wars("Ann", Pace::Live).with(&TIME, 3).with(&ROUNDS, 1));
    world.wait(seconds(4));
    world.close_terminal(ann);
    let mut menu = Flight { pid: world.menu(), world };
    menu.click("History and replays").tap("Enter");
    menu.expect("following Ann").expect("0:03 left").expect_no("Camera");
}

#[test]
fn a_spectators_click_in_the_close_up_of_a_sector_sets_no_course() {
    let mut room = watch(fight_far_away().start());
    room.tap("m").expect("Universe");
    let (x, y) = room.find("Sector ");
    room.world.input(room.pid, RawInput::Click(x + 5, y + 4));
    // A course that nothing flew would leave the program due for ever.
    assert!(room.world.deadline(room.pid).is_none_or(|due| due > room.world.now));
}
