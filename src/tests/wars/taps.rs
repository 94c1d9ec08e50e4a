//! Keys that come while the ship is busy, or while another key is held.

use super::*;

/// As fast as a person taps one key.
const QUICKLY: Duration = millis(120);

#[test]
fn every_tap_during_a_cooldown_is_a_shot() {
    // A slow link delivers several taps at once.
    for gap in [QUICKLY, Duration::ZERO] {
        let mut flight = Space::at(Pace::Live).start();
        flight.tap_every(gap, "f f f f f").wait(seconds(5));
        assert_eq!(flight.gauges("Phasors"), [45], "{gap:?}");
        flight.tap_every(gap, "g g f g f").wait(seconds(5));
        assert_eq!([flight.gauges("Phasors"), flight.gauges("Torpedo")], [[43], [7]], "{gap:?}");
    }
}

#[test]
fn taps_during_a_landing_are_carried_out_in_order() {
    let mut flight = Space::at(Pace::Live).with(Thing::Planet, east(1)).start();
    flight.tap_every(QUICKLY, "Right Right Right Up Up f").wait(seconds(5));
    assert_eq!(flight.expect_at(HOME.shifted(3, -1)).gauges("Phasors"), [49]);
}

#[test]
fn an_impatient_second_tap_does_not_lower_the_shields_again() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap_every(QUICKLY, "g e e").wait(seconds(5)).expect("Shields up");
}

#[test]
fn waiting_moves_stop_short_of_a_star() {
    let mut flight = Space::at(Pace::Live).with(Thing::Star, east(3)).start();
    flight.tap_every(QUICKLY, "g Right Right Right Right").wait(seconds(1));
    flight.expect_at(east(2)).expect("Star ahead");
}

#[test]
fn a_second_tap_does_not_line_up_a_second_jump() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap("q q").wait(seconds(10));
    assert_eq!(flight.gauges("Fuel"), [45]);
}

#[test]
fn shields_do_not_wait_behind_a_hammered_trigger() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap_every(QUICKLY, &"f ".repeat(30));
    flight.tap_every(millis(750), "e").expect("Shields up");
}

#[test]
fn a_key_that_is_held_only_briefly_leaves_no_moves_behind() {
    let mut flight = Space::at(Pace::Live).start();
    let at_release = flight.tap("Right").hold("Right", 5 * REPEAT).cells_flown();
    assert!(flight.wait(seconds(5)).cells_flown() <= at_release + 1);
}

/// Holds an arrow and taps fire. A terminal then stops repeating the arrow.
fn fire_in_flight(space: Space) -> Flight {
    let mut flight = space.start();
    flight.hold("Right", millis(500)).tap("f");
    flight
}

#[test]
fn a_ship_flies_on_when_fire_is_tapped_while_an_arrow_is_held() {
    let mut flight = fire_in_flight(Space::at(Pace::Live));
    let cells = flight.cells_flown();
    flight.wait(seconds(1)).expect("Flying on");
    assert!(flight.cells_flown() >= cells + 9, "at full speed");

    let cells = flight.tap("f g").wait(seconds(1)).cells_flown();
    assert_eq!([flight.gauges("Phasors"), flight.gauges("Torpedo")], [[48], [9]]);
    assert!(flight.wait(millis(300)).cells_flown() > cells, "also after more shots");

    let cells = flight.tap("Up").expect_no("Flying on").cells_flown();
    assert_eq!(flight.wait(seconds(5)).cells_flown(), cells);
}

#[test]
fn a_ship_that_flies_on_stops_before_a_star_and_before_it_is_stranded() {
    let mut flight = fire_in_flight(Space::at(Pace::Live).with(Thing::Star, east(15)));
    flight.wait(seconds(10)).expect_at(east(14));
    let mut flight = fire_in_flight(Space::at(Pace::Live).with(Thing::Planet, east(-2)));
    flight.wait(seconds(10)).expect_at(east(24)).expect("Low fuel");
}

#[test]
fn a_shot_starts_no_flight_after_taps_or_after_the_arrow_is_let_go() {
    let mut tapped = Space::at(Pace::Live).start();
    tapped.tap_every(QUICKLY, "Right Right Right f").wait(seconds(5)).expect_at(east(3));

    let mut let_go = Space::at(Pace::Live).start();
    let cells = let_go.hold("Right", millis(500)).wait(millis(300)).cells_flown();
    assert_eq!(let_go.tap("f").wait(seconds(5)).cells_flown(), cells);
}
