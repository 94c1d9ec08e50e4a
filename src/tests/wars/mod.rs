//! Flying a ship with real keys: taps, held keys, cruising and the autopilot.

mod conquest;

mod frames;
mod instruments;
mod keyboards;
mod pixels;
mod projector;
mod releases;
mod scuttling;
mod space;
mod stages;
mod taps;
mod tutorial;

use crate::tests::world::terminal::squeezed;
use std::time::Duration;

use space::{Rival, Space};

use super::setups::{hosted, wars};
use super::world::{Pid, World};
use crate::base::{Pace, millis, seconds};
use crate::games::Setup;
use crate::term::RawInput;
use crate::term::theme::Finding;
use crate::term::theme::Style;
use crate::wars::{Place, Sector, Thing, Vitals};

/// Where Ann's ship starts, facing east.
const HOME: Place = Place::middle_of(Sector::at(7, 7));
/// Out of sensor range of `HOME`.
const FAR: Place = HOME.shifted(0, 60);
/// How often a typical terminal repeats a held key.
const REPEAT: Duration = millis(33);

const fn east(cells: i32) -> Place {
    HOME.shifted(cells, 0)
}

struct Flight {
    world: World,
    pid: Pid,
}

impl Flight {
    /// Presses each key, with a pause after it that is longer than any cell or phasor takes.
    fn tap(&mut self, keys: &str) -> &mut Self {
        self.tap_every(millis(300), keys)
    }

    fn tap_every(&mut self, gap: Duration, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.world.press(self.pid, key);
            self.world.wait(gap);
        }
        self
    }

    fn hold(&mut self, key: &str, time: Duration) -> &mut Self {
        let repeats = time.div_duration_f64(REPEAT) as usize;
        self.tap_every(REPEAT, &format!("{key} ").repeat(repeats))
    }

    fn wait(&mut self, time: Duration) -> &mut Self {
        self.world.wait(time);
        self
    }

    #[track_caller]
    fn expect(&mut self, phrase: &str) -> &mut Self {
        self.world.expect(self.pid, phrase);
        self
    }

    #[track_caller]
    fn expect_no(&mut self, phrase: &str) -> &mut Self {
        self.world.expect_no(self.pid, phrase);
        self
    }

    #[track_caller]
    fn expect_at(&mut self, place: Place) -> &mut Self {
        self.expect(&format!("At {} {}", place.sector(), place.cell()));
        assert!(!self.screen().contains(&format!("At {} {}0", place.sector(), place.cell())));
        self
    }

    /// As on a terminal without pixels, where a star is `*`.
    fn in_glyphs(mut self) -> Self {
        self.world.input(self.pid, RawInput::Found(Finding::Slow));
        self
    }

    fn screen(&self) -> String {
        self.world.screen(self.pid)
    }

    /// The column and row at which `phrase` first begins.
    #[track_caller]
    fn find(&self, phrase: &str) -> (i32, i32) {
        self.world.expect(self.pid, phrase);
        let screen = self.screen();
        let column = |line: &str| Some(line.split_once(phrase)?.0.chars().count() as i32);
        (0..).zip(screen.lines()).find_map(|(y, line)| Some((column(line)?, y))).unwrap()
    }

    #[track_caller]
    fn click(&mut self, phrase: &str) -> &mut Self {
        let (x, y) = self.find(phrase);
        self.world.input(self.pid, RawInput::Click(x, y));
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.world.resize(self.pid, width, height);
        self
    }

    /// The styles of the cells that show `glyph`, row by row.
    fn styles_of(&self, glyph: char) -> Vec<Style> {
        let canvas = self.world.canvas(self.pid);
        let cells = canvas.rows().flatten().filter(|cell| cell.chars().next() == Some(glyph));
        cells.map(|cell| cell.style).collect()
    }

    /// The reading of each gauge with this label, from left to right.
    fn gauges(&self, label: &str) -> Vec<u32> {
        let screen = squeezed(&self.screen());
        let after_label = screen.split(label).skip(1);
        after_label.filter_map(|rest| rest.split_whitespace().next()?.parse().ok()).collect()
    }

    /// The fuel that Ann has used, which is the cells that she has flown.
    fn cells_flown(&self) -> u32 {
        Vitals::FULL.fuel - self.gauges("Fuel")[0]
    }
}

#[test]
fn a_key_turns_the_ship_and_the_same_key_again_moves_it() {
    let mut flight = Space::at(Pace::Live).start();
    flight.tap("Up").expect_at(HOME);
    flight.tap("Up w").expect_at(HOME.shifted(0, -2));
    flight.tap_every(Duration::ZERO, "Left Left").expect_at(HOME.shifted(-1, -2));
}

#[test]
fn a_held_key_flies_at_full_speed_and_leaves_no_moves_behind() {
    let mut flight = Space::at(Pace::Live).start();
    let at_release = flight.hold("Right", seconds(2)).cells_flown();
    assert!((19..=21).contains(&at_release), "{at_release}");
    assert!(flight.wait(seconds(5)).cells_flown() <= at_release + 1);
}

#[test]
fn a_held_trigger_leaves_no_shots_behind() {
    let mut flight = Space::at(Pace::Live).start();
    let at_release = flight.hold("f", seconds(2)).gauges("Phasors")[0];
    assert!((41..=42).contains(&at_release), "{at_release}");
    assert!(flight.wait(seconds(5)).gauges("Phasors")[0] >= at_release - 1);
}

#[test]
fn a_held_key_stops_short_of_a_star() {
    let mut flight = Space::at(Pace::Live).with(Thing::Star, east(5)).start();
    flight.hold("Right", seconds(2)).expect_at(east(4)).expect("Star ahead");
}

#[test]
fn at_turns_a_key_moves_as_far_as_is_safe_and_a_digit_just_so_far() {
    let mut flight = Space::at(Pace::Turns).with(Thing::Star, east(7)).start();
    flight.tap("Right").expect_at(east(3)).expect("3 actions");
    flight.tap("1").expect_at(east(4));
    flight.tap("Right").expect_at(east(6)).expect("1 action");
}

#[test]
fn on_a_split_screen_both_ships_cruise_and_a_key_stops_only_its_own() {
    let mut flight = Space::at(Pace::Live).shared_with_bob(FAR).start();
    flight.tap_every(Duration::ZERO, "d Right").wait(seconds(1));
    assert_eq!(flight.gauges("Fuel"), [43, 43]);
    flight.tap_every(Duration::ZERO, "w").wait(seconds(1));
    assert_eq!(flight.gauges("Fuel"), [43, 36]);
}

#[test]
fn cruising_stops_before_danger_and_on_a_planet() {
    for thing in [Thing::Star, Thing::BlackHole] {
        let mut flight = Space::at(Pace::Live).with(thing, east(5)).shared_with_bob(FAR).start();
        assert_eq!(flight.tap("d").wait(seconds(5)).cells_flown(), 4, "{thing:?}");
    }
    let mut flight = Space::at(Pace::Live).shared_with_bob(east(5)).start();
    assert_eq!(flight.tap("d").wait(seconds(5)).cells_flown(), 4);

    let space = Space::at(Pace::Live).fuel(20).with(Thing::Planet, east(5));
    let mut flight = space.shared_with_bob(FAR).start();
    flight.tap("d").wait(seconds(1)).expect("Landed, lift-off");
    assert_eq!(flight.wait(seconds(4)).cells_flown(), 0);
}

#[test]
fn the_autopilot_flies_round_a_star_to_the_nearest_planet() {
    let space = Space::at(Pace::Live).with(Thing::Star, east(3)).with(Thing::Planet, east(6));
    let mut flight = space.with(Thing::Planet, east(-9)).fuel(20).start();
    flight.tap("r").expect("Autopilot: to a planet");
    flight.wait(seconds(5)).expect_at(east(6)).expect("Landed").expect_no("Autopilot");
}

#[test]
fn the_autopilot_stops_for_fuel_on_the_way_to_treasure() {
    let space = Space::at(Pace::Live).with(Thing::Planet, east(4)).with(Thing::Treasure, east(15));
    let mut flight = space.fuel(8).start();
    flight.tap("c").wait(seconds(10)).expect_at(east(15)).expect(" treasure.");
    assert_eq!(flight.cells_flown(), 11);
}

#[test]
fn the_autopilot_lines_up_on_an_enemy_and_leaves_the_firing_to_the_player() {
    let space = Space::at(Pace::Live).with(Thing::Planet, east(-1));
    let mut flight = space.shared_with_bob(HOME.shifted(9, 7)).start();
    flight.tap("x").expect("Autopilot: hunting");
    flight.wait(seconds(4)).expect("In your sights");
    assert_eq!(flight.gauges("Life"), [100, 100]);
    assert_eq!(flight.tap("f").gauges("Life"), [100, 95]);
}

#[test]
fn the_autopilot_says_why_it_cannot_go() {
    let mut flight = Space::at(Pace::Live).with(Thing::Planet, east(9)).fuel(5).start();
    flight.tap("r").expect("The fuel will not reach");
    flight.tap("c").expect("No treasure is in range");
    flight.tap("x").expect("No opponent is flying").expect_at(HOME);
}

#[test]
fn a_key_takes_over_from_the_autopilot() {
    let mut flight = Space::at(Pace::Live).with(Thing::Planet, east(20)).start();
    let cells = flight.tap("r").tap("Up").expect_no("Autopilot").cells_flown();
    assert_eq!((cells, flight.wait(seconds(5)).cells_flown()), (2, 2));
}

#[test]
fn a_click_on_a_star_sets_a_course_to_the_cell_beside_it() {
    let space = Space::at(Pace::Live).with(Thing::Planet, east(-3)).with(Thing::Star, east(5));
    let mut flight = space.start().in_glyphs();
    flight.click("*").wait(seconds(5)).expect_at(HOME.shifted(5, -1));
}
