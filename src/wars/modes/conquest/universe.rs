//! A universe that is the same from every home.

use super::tuning;
use crate::base::rng::GameRng;
use crate::wars::chart::Thing;
use crate::wars::rules::state::universe::Universe;
use crate::wars::space::{Place, Sector};

pub const MIDDLE: Place = Place::middle_of(Sector::at(7, 7));

/// Near the beacons it has only the given planets, and its stars are the same from all four sides,
/// so that no team has a better way in. It has no treasure.
pub fn round_planets(planets: impl Iterator<Item = Place>, rng: &mut GameRng) -> Universe {
    const FIELD_REACH: u32 = 3 * tuning::BEACON_SPACING.unsigned_abs();
    const CLEARING: u32 = 2;
    let mut universe = Universe::with_solid_things(rng);
    let scattered = universe.chart.clone();
    for place in MIDDLE.within(FIELD_REACH) {
        let (east, south) = MIDDLE.offset_to(place);
        let (east, south) = (east.abs(), south.abs());
        let original = MIDDLE.shifted(east.max(south), east.min(south));
        let is_star = scattered.at(original) == Some(Thing::Star);
        universe.chart.set(place, is_star.then_some(Thing::Star));
    }
    for planet in planets {
        for place in planet.within(CLEARING) {
            universe.chart.set(place, (place == planet).then_some(Thing::Planet));
        }
    }
    universe.bring_planets_in_reach();
    universe
}

/// Lines of stars between the arms, so that every way leads through the middle.
pub fn wall_off_arms(universe: &mut Universe) {
    const FROM: i32 = 3;
    const TO: i32 = 16;
    for cells in FROM..=TO {
        for (east, south) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            universe.chart.set(MIDDLE.shifted(east * cells, south * cells), Some(Thing::Star));
        }
    }
    universe.bring_planets_in_reach();
}
