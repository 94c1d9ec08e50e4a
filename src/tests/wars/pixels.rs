//! Space in pixels: its scale, and what moves.

use super::*;
use crate::term::colour::Colour;
use crate::term::{Depth, Hue, palette};
use crate::wars::tuning::TORPEDO_RANGE;

impl Flight {
    /// The left edge of what has this hue in the view, in pixels.
    fn left_of(&self, hue: Hue) -> Option<i32> {
        let has_hue = |pixels: [Option<Colour>; 2]| pixels.contains(&hue.at(Depth::Palette));
        let rows = self.world.canvas(self.pid).rows();
        rows.filter_map(|row| row.iter().position(|cell| has_hue(cell.pixels())))
            .min()
            .map(|x| x as i32)
    }

    /// Where a star ahead is drawn, at each of so many steps of 5 ms.
    fn film_star(&mut self, steps: usize) -> Vec<i32> {
        let mut lefts: Vec<_> =
            (0..steps).filter_map(|_| self.wait(millis(5)).left_of(palette::SUNLIGHT)).collect();
        lefts.dedup();
        lefts
    }
}

fn star_ahead() -> Space {
    Space::at(Pace::Live).with(Thing::Star, HOME.shifted(6, 3)).with(Thing::Planet, east(-9))
}

#[test]
fn cells_grow_with_the_terminal_as_long_as_a_torpedos_range_stays_in_view() {
    let furthest = HOME.shifted(0, -(TORPEDO_RANGE as i32));
    let mut flight = star_ahead().with(Thing::BlackHole, furthest).start();
    for ((width, height), scale) in [((80, 24), 2), ((120, 35), 3), ((160, 46), 4), ((250, 66), 6)]
    {
        let before = flight.resize(width, height).left_of(palette::SUNLIGHT).unwrap();
        assert!(flight.left_of(palette::VIOLET).is_some(), "{}", flight.screen());
        assert_eq!(before - flight.tap("Right").left_of(palette::SUNLIGHT).unwrap(), scale);
        flight.tap("Left Left Right");
    }
}

#[test]
fn a_ship_glides_a_pixel_at_a_time_and_then_the_screen_is_still() {
    let mut flight = star_ahead().start();
    let start = flight.resize(160, 46).wait(seconds(3)).left_of(palette::SUNLIGHT).unwrap();
    flight.world.press(flight.pid, "Right");
    assert_eq!(flight.film_star(40), [1, 2, 3, 4].map(|pixels| start - pixels));
    flight.wait(seconds(90));
    assert_eq!(flight.world.deadline(flight.pid), None);
}

#[test]
fn with_motion_off_a_ship_steps_from_cell_to_cell() {
    let mut flight = star_ahead().settings("motion = off").start();
    let start = flight.resize(160, 46).left_of(palette::SUNLIGHT).unwrap();
    flight.world.press(flight.pid, "Right");
    assert_eq!(flight.film_star(40), [start - 4]);
}

#[test]
fn a_slow_link_gets_glyphs_until_it_is_tried_again() {
    let mut flight = star_ahead().start().in_glyphs();
    assert_eq!(flight.resize(160, 46).expect("*").expect("()").left_of(palette::FLAME), None);
    flight.world.input(flight.pid, RawInput::Found(Finding::Fast));
    assert!(flight.expect_no("*").left_of(palette::FLAME).is_some());
}
