//! Where a bot and the autopilot fly in the race.

use super::tuning;
use crate::base::Time;
use crate::wars::model::Model;
use crate::wars::navigation::{self, Route};
use crate::wars::protocol::Sighting;
use crate::wars::ship::Vitals;
use crate::wars::space::Place;
use crate::wars::style::Style;

/// How much further a bot goes after the leader than after anyone else.
const LEADERS_PULL: u32 = 6;
/// A treasure of the hoard that is this near is taken before any fight is sought.
const SNATCH_RANGE: u32 = 2;
/// While a hoard lies open, it goes only after ships that are this near to it. A chase elsewhere
/// would leave the treasure to whoever keeps out of fights.
const HOARD_GUARD: u32 = tuning::HOARD_REACH + 3;
/// With less life than this, it lands before a hoard appears.
const FIT_FOR_A_HOARD: u32 = 65;
/// With less fuel than this too. A fight over a hoard takes much of a tank.
const FUEL_FOR_A_HOARD: u32 = 30;

/// Goes after a near enemy, or else to the hoard, or else after stray treasure.
pub fn route(style: &Style, model: &Model, ship: Sighting, now: Time) -> Option<Route> {
    let prize = nearest_in_hoard(model, ship.place);
    let at_hand = prize.filter(|prize| prize.distance(ship.place) <= SNATCH_RANGE);
    let snatch = at_hand.and_then(|prize| navigation::safe_route(model, ship, prize));
    let attack = || navigation::route_to_attack(model, ship, target(style, model, ship, now)?);
    if let Some(route) = snatch.or_else(attack) {
        return Some(route);
    }
    let Some(hoard) = model.hoard else { return route_to_stray(model, ship) };
    let Vitals { life, fuel, .. } = model.vitals;
    let distance = ship.place.distance(hoard.place);
    let is_there = distance <= tuning::HOARD_REACH;
    let is_unfit = life < FIT_FOR_A_HOARD || (!is_there && fuel < FUEL_FOR_A_HOARD);
    if hoard.due.is_some()
        && is_unfit
        && let Some(route) = navigation::route_to_fuel_near(model, ship, hoard.place)
    {
        return Some(route);
    }
    match prize {
        Some(prize) => navigation::next_leg(model, ship, prize),
        None if is_there => None,
        None => navigation::next_leg(model, ship, navigation::free_cell_by(model, hoard.place)?),
    }
}

fn target(style: &Style, model: &Model, ship: Sighting, now: Time) -> Option<Place> {
    let open_hoard = model.hoard.filter(|hoard| hoard.due.is_none());
    let rivals = model.targets(now).filter(|(_, enemy)| {
        open_hoard.is_none_or(|hoard| hoard.place.distance(enemy.place) <= HOARD_GUARD)
    });
    let felt_distances = rivals.map(|(name, enemy)| {
        let pull = if model.leader.as_ref() == Some(name) { LEADERS_PULL } else { 0 };
        (ship.place.distance(enemy.place).saturating_sub(pull), enemy.place)
    });
    let (distance, place) = felt_distances.min()?;
    (distance <= style.hunting_range).then_some(place)
}

/// Prefers treasure that is near the ship, and then treasure that is near an enemy.
fn route_to_stray(model: &Model, ship: Sighting) -> Option<Route> {
    const TREASURES_TRIED: usize = 3;
    let enemy = model.nearest_enemy().map(|enemy| enemy.place);
    let mut treasures: Vec<Place> = model.treasures.iter().copied().collect();
    treasures.sort_by_key(|&treasure| {
        2 * ship.place.distance(treasure) + enemy.map_or(0, |enemy| enemy.distance(treasure))
    });
    for &treasure in treasures.iter().take(TREASURES_TRIED) {
        if let Some(route) = navigation::safe_route(model, ship, treasure) {
            return Some(route);
        }
    }
    let out_of_sensor_range = ship.place.shifted(30, 10);
    let goal = treasures.first().copied().or(enemy).unwrap_or(out_of_sensor_range);
    navigation::next_leg(model, ship, goal)
}

/// The hoard, or else the nearest treasure in range of the sensors.
pub fn prize(model: &Model, ship: Sighting) -> Option<Place> {
    let Some(hoard) = model.hoard else {
        return model.treasures.iter().copied().min_by_key(|&place| ship.place.distance(place));
    };
    nearest_in_hoard(model, ship.place).or_else(|| navigation::free_cell_by(model, hoard.place))
}

/// The nearest treasure of the hoard that the sensors show.
fn nearest_in_hoard(model: &Model, from: Place) -> Option<Place> {
    let middle = model.hoard.filter(|hoard| hoard.due.is_none())?.place;
    let cells = middle.within(tuning::HOARD_REACH).filter(|cell| model.treasures.contains(cell));
    cells.min_by_key(|cell| cell.distance(from))
}
