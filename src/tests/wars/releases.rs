//! Flying on a terminal that reports when a key is let go.

use super::*;

impl Flight {
    fn down(&mut self, keys: &str) -> &mut Self {
        self.report(keys, RawInput::Down)
    }

    fn up(&mut self, keys: &str) -> &mut Self {
        self.report(keys, RawInput::Up)
    }

    fn report(&mut self, keys: &str, input: fn(crate::term::Key) -> RawInput) -> &mut Self {
        for key in keys.split_whitespace() {
            self.world.input(self.pid, input(key.parse().unwrap()));
        }
        self
    }
}

/// There is a planet wherever a held key can get to.
fn open_space() -> Space {
    Space::at(Pace::Live).with(Thing::Planet, HOME.shifted(25, 2))
}

#[test]
fn a_key_flies_from_its_press_to_its_release_with_no_repeat() {
    let mut flight = open_space().start();
    assert_eq!(flight.down("Right").wait(millis(1000)).cells_flown(), 10);
    assert_eq!(flight.up("Right").wait(seconds(3)).cells_flown(), 10);
}

#[test]
fn a_tap_still_only_turns_or_moves_one_cell() {
    let mut flight = open_space().start();
    flight.down("Up").wait(millis(110)).up("Up").wait(seconds(1)).expect_at(HOME).expect("A▲");
    flight.down("Up").wait(millis(110)).up("Up").wait(seconds(1)).expect_at(HOME.shifted(0, -1));
}

#[test]
fn the_newest_arrow_counts_and_the_older_one_takes_over_again() {
    let mut flight = open_space().start();
    flight.down("Right").wait(millis(300)).down("Up").wait(millis(400)).expect("A▲");
    let cells = flight.up("Up").expect("A►").cells_flown();
    assert_eq!(flight.wait(millis(500)).cells_flown(), cells + 5);
}

#[test]
fn a_ship_fires_while_it_flies() {
    let mut flight = open_space().start();
    flight.down("Right f").wait(millis(1900));
    assert_eq!((flight.cells_flown(), flight.gauges("Phasors")[0]), (9, 45));
    assert_eq!(flight.up("f").wait(seconds(1)).gauges("Phasors"), [45]);
    assert!(flight.cells_flown() >= 16);
}

#[test]
fn both_captains_of_a_split_screen_hold_keys() {
    let mut flight =
        open_space().with(Thing::Planet, FAR.shifted(9, 2)).shared_with_bob(FAR).start();
    flight.down("d Right").wait(millis(500)).up("d").wait(millis(500)).up("Right");
    assert_eq!(flight.wait(seconds(2)).gauges("Fuel"), [45, 40]);
}

#[test]
fn a_lost_release_flies_a_ship_for_two_seconds_at_most() {
    assert_eq!(open_space().start().down("Right").wait(seconds(9)).cells_flown(), 20);

    let mut flight = open_space().start();
    flight.down("Right").wait(millis(300));
    flight.world.input(flight.pid, RawInput::AllUp);
    assert_eq!(flight.wait(seconds(3)).cells_flown(), 3);
}

#[test]
fn repeats_keep_a_key_down_and_a_star_or_the_last_of_the_fuel_stops_it() {
    let hold = |space: Space| {
        let mut flight = space.start();
        (0..150).for_each(|_| _ = flight.down("Right").wait(REPEAT));
        flight
    };
    hold(open_space().with(Thing::Star, east(28))).expect_at(east(27)).expect("Star ahead");
    hold(Space::at(Pace::Live).with(Thing::Planet, east(-2))).expect_at(east(24)).expect("strands");
}

#[test]
fn talking_lets_go_of_every_key_and_types_as_ever() {
    let mut flight = open_space().start_as(hosted);
    flight
        .down("Right")
        .wait(millis(300))
        .down("t")
        .down("w w")
        .wait(seconds(1))
        .expect("Ann: ww_");
    assert_eq!(flight.tap("Esc").wait(seconds(1)).cells_flown(), 3);
}
