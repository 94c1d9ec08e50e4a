//! Ships are told of a cell at a time. This smooths their way from one cell to the next.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::{Name, Time, millis};
use crate::term::pixels::Point;
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::tuning::CELL_TIME;
use crate::wars::{Model, Place};

/// How long an engine glows after a move.
const AFTERGLOW: Duration = millis(350);
/// A move shows at once, by this part of its way.
const FIRST_STEP: f32 = 0.25;

#[derive(Clone, Copy)]
struct Glide {
    to: Place,
    /// From `to`, in cells.
    start: Point,
    since: Option<Time>,
}

impl Glide {
    fn share_left(self, length: Duration, now: Time) -> f32 {
        self.since.map_or(0.0, |since| (1.0 - (now - since).div_duration_f32(length)).max(0.0))
    }

    fn lag(self, now: Time) -> Point {
        let left = (self.share_left(CELL_TIME, now) - FIRST_STEP).max(0.0);
        (self.start.0 * left, self.start.1 * left)
    }
}

#[derive(Default)]
pub struct Glides(BTreeMap<Name, Glide>);

impl Glides {
    pub fn update(&mut self, model: &Model, now: Time) {
        self.0.retain(|name, _| model.ships.contains_key(name));
        for (name, ship) in &model.ships {
            let at_rest = Glide { to: ship.place, start: (0.0, 0.0), since: None };
            let Some(glide) = self.0.get_mut(name) else {
                self.0.insert(name.clone(), at_rest);
                continue;
            };
            let (east, south) = ship.place.offset_to(glide.to);
            match ship.place.distance(glide.to) {
                0 => {}
                1..=LONGEST_MOVE => {
                    *glide =
                        Glide { start: (east as f32, south as f32), since: Some(now), ..at_rest }
                }
                _ => *glide = at_rest,
            }
        }
    }

    /// How many cells east and south of its place a ship is shown.
    pub fn lag(&self, name: &Name, now: Time) -> Point {
        self.0.get(name).map_or((0.0, 0.0), |glide| glide.lag(now))
    }

    /// From 1 in flight to 0 at rest.
    pub fn thrust(&self, name: &Name, now: Time) -> f32 {
        // It stays whole from one cell to the next, so that it does not flicker.
        self.0.get(name).map_or(0.0, |glide| (1.5 * glide.share_left(AFTERGLOW, now)).min(1.0))
    }

    /// Where the ships are that still look different from frame to frame.
    pub fn moving(&self, now: Time) -> impl Iterator<Item = Place> {
        self.0.values().filter(move |it| it.share_left(AFTERGLOW, now) > 0.0).map(|it| it.to)
    }
}
