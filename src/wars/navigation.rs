//! Finding the way round stars, with stops for fuel. The autopilot and the bots both steer by it.
//!
//! Nothing is remembered between orders: each is planned afresh from the model, so a course
//! survives black holes, blocked cells and broken links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;

use super::model::{Contact, Model};
use super::protocol::{Order, Sighting};
use super::ship::{LONGEST_MOVE, Weapon};
use super::space::{Heading, Place};
use super::tie_break::TieBreak;
use crate::base::Pace;

/// How many of the best placed planets are tried, before settling for the nearest.
const PLANETS_TRIED: usize = 4;
/// The fuel that is kept for a detour round a ship that gets in the way.
const SPARE_FUEL: u32 = 2;

/// The cells to cross, in order.
pub type Route = Vec<Place>;

/// The route that takes the least fuel, and then has few turns, if `fuel` is enough for one. It
/// avoids ships and solid things, but may end on a solid thing. This is an A* search.
fn route(model: &Model, ship: Sighting, to: Place, fuel: u32) -> Option<Route> {
    // A turn costs 1. A cell costs more than all the turns that a full tank allows.
    const CELL_COST: u32 = 64;
    const NOT_REACHED: u16 = u16::MAX;
    let Sighting { place: from, heading, .. } = ship;
    if from.distance(to) > fuel {
        return None;
    }
    let mut costs = vec![NOT_REACHED; Place::COUNT];
    let mut came_from = vec![Place::default(); Place::COUNT];
    // No route can improve on a cost of 0, so these cells are never entered.
    costs[from.index()] = 0;
    for (_, ship) in model.other_ships() {
        costs[ship.place.index()] = 0;
    }
    let tie_break = TieBreak::of(model);
    let (headings, bearing) = (tie_break.headings(), |place| tie_break.bearing(from, place));
    let mut frontier = BinaryHeap::from([(Reverse(0), 0, bearing(from), from, heading)]);
    while let Some((_, cost, _, place, facing)) = frontier.pop() {
        if place == to {
            let way_back = successors(Some(to), |place| Some(came_from[place.index()]));
            let mut route: Route = way_back.take_while(|&place| place != from).collect();
            route.reverse();
            return Some(route);
        }
        for heading in headings {
            let next = place.step(heading);
            let cost = cost + CELL_COST + u32::from(heading != facing);
            let cells_left = next.distance(to);
            let is_open = next == to || !model.chart.is_solid(next);
            let is_in_reach = cost / CELL_COST + cells_left <= fuel;
            if is_open && is_in_reach && cost < costs[next.index()].into() {
                costs[next.index()] = cost as u16;
                came_from[next.index()] = place;
                let must_turn = cells_left > 0 && next.heading_to(to) != Some(heading);
                let estimate = cost + cells_left * CELL_COST + u32::from(must_turn);
                frontier.push((Reverse(estimate), cost, bearing(next), next, heading));
            }
        }
    }
    None
}

/// The route to the planet nearest to `near`, among those that `fuel` reaches.
fn route_to_planet(model: &Model, ship: Sighting, fuel: u32, near: Place) -> Option<Route> {
    let from = ship.place;
    let is_in_reach = |&planet: &Place| planet != from && from.distance(planet) <= fuel;
    let mut planets: Vec<Place> = model.planets.iter().copied().filter(is_in_reach).collect();
    let tie_break = TieBreak::of(model);
    planets.sort_by_key(|&planet| (planet.distance(near), tie_break.bearing(from, planet)));
    let best_placed = planets.iter().take(PLANETS_TRIED);
    let nearest = planets.iter().min_by_key(|planet| planet.distance(from));
    best_placed.chain(nearest).find_map(|&planet| route(model, ship, planet, fuel))
}

/// The route to the nearest planet. For a ship on a planet, that is the next nearest.
pub fn route_to_fuel(model: &Model, ship: Sighting) -> Option<Route> {
    route_to_planet(model, ship, model.vitals.fuel, ship.place)
}

/// The route to the planet that is nearest to `place`, of those that the fuel reaches.
pub fn route_to_fuel_near(model: &Model, ship: Sighting, place: Place) -> Option<Route> {
    route_to_planet(model, ship, model.vitals.fuel, place)
}

/// The fuel that it takes to reach a planet from `place`, if `fuel` is enough.
pub fn fuel_to_planet(model: &Model, place: Place, fuel: u32) -> Option<u32> {
    if model.planets.contains(&place) {
        return Some(0);
    }
    let ship = Sighting { place, heading: Heading::North, shields_up: false, charging: false };
    route_to_planet(model, ship, fuel, place).map(|route| route.len() as u32)
}

/// The route to `goal`, if it leaves enough fuel to reach a planet afterwards.
pub fn safe_route(model: &Model, ship: Sighting, goal: Place) -> Option<Route> {
    let direct = route(model, ship, goal, model.vitals.fuel)?;
    let fuel_left = (model.vitals.fuel - direct.len() as u32).saturating_sub(SPARE_FUEL);
    fuel_to_planet(model, goal, fuel_left).is_some().then_some(direct)
}

/// The route all the way to `goal` if that is safe, or else to a planet on the way.
pub fn next_leg(model: &Model, ship: Sighting, goal: Place) -> Option<Route> {
    let by_way_of_planet = |fuel| route_to_planet(model, ship, fuel, goal);
    safe_route(model, ship, goal)
        .or_else(|| by_way_of_planet(model.vitals.fuel.saturating_sub(SPARE_FUEL)))
        .or_else(|| by_way_of_planet(model.vitals.fuel))
}

/// The next leg towards the nearest cell from which a phasor reaches `target`.
pub fn route_to_attack(model: &Model, ship: Sighting, target: Place) -> Option<Route> {
    let is_clear = |&place: &Place| {
        !model.chart.is_solid(place) && (place == ship.place || !model.has_ship_at(place))
    };
    let in_line = Heading::ALL.iter().flat_map(|&heading| {
        target.ahead(heading, Weapon::Phasor.range() - 1).take_while(is_clear)
    });
    let tie_break = TieBreak::of(model);
    let firing_place = in_line.min_by_key(|&place| tie_break.nearness(ship.place, place))?;
    next_leg(model, ship, firing_place)
}

pub fn ends_on_planet(model: &Model, route: &[Place]) -> bool {
    route.last().is_some_and(|end| model.planets.contains(end))
}

/// The next order along a route, unless the route is empty.
pub fn steer(model: &Model, ship: Sighting, route: &[Place]) -> Option<Order> {
    let heading = ship.place.heading_to(*route.first()?)?;
    if ship.shields_up {
        return Some(Order::Shields(false));
    }
    if heading != ship.heading {
        return Some(Order::Turn(heading));
    }
    // At pace `live`, single cells are just as fast, and leave the ship free to react.
    let longest = if model.pace == Pace::Live { 1 } else { LONGEST_MOVE };
    let ahead = ship.place.ahead(heading, longest);
    let straight = ahead.zip(route).take_while(|(ahead, wanted)| ahead == *wanted).count();
    Some(Order::Move(straight as u32))
}

/// The way to face to hit `target` from `from`, if it is in range and nothing is in between.
pub fn line_of_fire(model: &Model, from: Place, target: Place, weapon: Weapon) -> Option<Heading> {
    let heading = from.heading_to(target)?;
    let distance = from.distance(target);
    let is_clear = |place| model.is_clear(place);
    let can_hit = distance <= weapon.range() && from.ahead(heading, distance - 1).all(is_clear);
    can_hit.then_some(heading)
}

/// The way to face, if the sensors show the enemy and a phasor would then hit it.
pub fn phasor_heading(model: &Model, ship: Sighting, enemy: Contact) -> Option<Heading> {
    enemy.name.and_then(|_| line_of_fire(model, ship.place, enemy.place, Weapon::Phasor))
}

/// `goal` itself, or a cell beside it if a ship cannot stop there.
pub fn stopping_place(model: &Model, goal: Place) -> Option<Place> {
    let is_safe = |place: &Place| !model.chart.is_solid(*place) || model.planets.contains(place);

    std::iter::once(goal).chain(goal.neighbours()).find(is_safe)
}

/// The cell at or near `goal` that the followed ship can fly to, with no other ship on it.
pub fn free_cell_by(model: &Model, goal: Place) -> Option<Place> {
    let is_free = |&place: &Place| {
        let can_stop =
            place == goal && model.planets.contains(&goal) || !model.chart.is_solid(place);
        can_stop && !model.other_ships().any(|(_, other)| other.place == place)
    };
    let cells = goal.within(2).filter(is_free);
    let tie_break = TieBreak::of(model);
    cells.min_by_key(|&place| (place.distance(goal), tie_break.nearness(model.eye, place)))
}

/// With no more than this to spare on the way to a planet, it is time to go there.
const LOW_MARGIN: u32 = 6;
/// Stars lengthen the way to a planet by less than this, unless they wall it in.
const LONGEST_DETOUR: u32 = 6;

#[derive(PartialEq)]
pub enum Shortage {
    Low,
    Stranded,
}

/// A quick test, since a search for the way is too slow for every frame.
fn is_ample(fuel: u32, place: Place, model: &Model) -> bool {
    model.planets.iter().any(|planet| planet.distance(place) + LONGEST_DETOUR < fuel)
}

pub fn shortage(ship: Sighting, model: &Model) -> Option<Shortage> {
    let fuel = model.vitals.fuel;
    if is_ample(fuel.saturating_sub(LOW_MARGIN), ship.place, model) {
        return None;
    }
    match fuel_to_planet(model, ship.place, fuel) {
        None => Some(Shortage::Stranded),
        Some(needed) => (needed > 0 && fuel - needed <= LOW_MARGIN).then_some(Shortage::Low),
    }
}

/// Whether a planet is in reach from here, and would not be from so many cells further on.
pub fn strands(ship: Sighting, cells: u32, model: &Model) -> bool {
    let reaches =
        |place, fuel| is_ample(fuel, place, model) || fuel_to_planet(model, place, fuel).is_some();
    let fuel = model.vitals.fuel;
    let lands = ship.place.ahead(ship.heading, cells).any(|place| model.planets.contains(&place));
    let end = ship.place.ahead(ship.heading, cells).last().unwrap_or(ship.place);
    !lands && !reaches(end, fuel.saturating_sub(cells)) && reaches(ship.place, fuel)
}

/// Whether a phasor would hit an enemy.
pub fn has_enemy_in_sights(model: &Model) -> bool {
    let Some(ship) = model.ship_to_command() else { return false };
    let is_ahead =
        |place| line_of_fire(model, ship.place, place, Weapon::Phasor) == Some(ship.heading);
    model.enemies().any(|(_, enemy)| is_ahead(enemy.place))
}
