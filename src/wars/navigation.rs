//! Finding the way round stars, with stops for fuel. The autopilot and the bots both steer by it.
//!
//! Nothing is remembered between orders: each is planned afresh from the model, so a course
//! survives black holes, blocked cells and broken links.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::model::Model;
use super::protocol::{Order, Sighting};
use super::ship::{LONGEST_MOVE, Weapon};
use super::space::{Heading, Place};
use crate::base::choices::Pace;

/// Planets to try, in order of promise, before giving up.
const PLANETS_TRIED: usize = 4;
/// Fuel kept over, for a detour round a ship that gets in the way.
const SPARE_FUEL: u32 = 2;

/// The cells to cross, in order.
pub type Route = Vec<Place>;

/// The route of least fuel, within `fuel`, and with few turns. It avoids ships and all solid
/// things but one at its end.
pub fn route(model: &Model, from: Place, heading: Heading, to: Place, fuel: u32) -> Option<Route> {
    // A cell outweighs any number of turns that one tank allows.
    const CELL: u32 = 64;
    const UNSEEN: u16 = u16::MAX;
    if from.distance(to) > fuel {
        return None;
    }
    let mut costs = vec![UNSEEN; Place::COUNT];
    let mut came_from = vec![Place::default(); Place::COUNT];
    for (_, ship) in model.opponents().filter(|(_, ship)| ship.place != from) {
        costs[ship.place.index()] = 0;
    }
    costs[from.index()] = 0;
    let mut frontier = BinaryHeap::from([(Reverse(0), 0, from, heading)]);
    while let Some((_, cost, place, facing)) = frontier.pop() {
        if place == to {
            let back = std::iter::successors(Some(to), |place| Some(came_from[place.index()]));
            let mut route: Route = back.take_while(|&place| place != from).collect();
            route.reverse();
            return Some(route);
        }
        for &heading in Heading::ALL {
            let next = place.step(heading);
            let cost = cost + CELL + u32::from(heading != facing);
            let left = next.distance(to);
            let is_open = next == to || !model.chart.is_solid(next);
            if is_open && cost < costs[next.index()].into() && cost / CELL + left <= fuel {
                costs[next.index()] = cost as u16;
                came_from[next.index()] = place;
                let must_turn = left > 0 && next.heading_to(to) != Some(heading);
                frontier.push((
                    Reverse(cost + left * CELL + u32::from(must_turn)),
                    cost,
                    next,
                    heading,
                ));
            }
        }
    }
    None
}

/// To the reachable planet that is nearest to `near`.
fn route_to_planet(
    model: &Model,
    from: Place,
    heading: Heading,
    fuel: u32,
    near: Place,
) -> Option<Route> {
    let mut planets: Vec<Place> = model
        .planets
        .iter()
        .copied()
        .filter(|&it| it != from && from.distance(it) <= fuel)
        .collect();
    planets.sort_by_key(|planet| planet.distance(near));
    let likeliest = planets.iter().take(PLANETS_TRIED);
    let last_resort = planets.iter().min_by_key(|planet| planet.distance(from));
    likeliest.chain(last_resort).find_map(|&planet| route(model, from, heading, planet, fuel))
}

/// To the nearest planet that the fuel reaches. One on a planet already finds the next.
pub fn route_to_fuel(model: &Model, ship: Sighting) -> Option<Route> {
    route_to_planet(model, ship.place, ship.heading, model.vitals.fuel, ship.place)
}

/// The fuel that it takes to reach a planet from `place`, if `fuel` is enough.
pub fn fuel_to_planet(model: &Model, place: Place, fuel: u32) -> Option<u32> {
    if model.planets.contains(&place) {
        return Some(0);
    }
    route_to_planet(model, place, Heading::North, fuel, place).map(|route| route.len() as u32)
}

/// To `goal` if that leaves fuel to reach a planet afterwards.
pub fn safe_route(model: &Model, ship: Sighting, goal: Place) -> Option<Route> {
    let direct = route(model, ship.place, ship.heading, goal, model.vitals.fuel)?;
    let left = (model.vitals.fuel - direct.len() as u32).saturating_sub(SPARE_FUEL);
    fuel_to_planet(model, goal, left).map(|_| direct)
}

/// The next leg towards `goal`: all the way if that is safe, and else to a planet on the way.
pub fn leg(model: &Model, ship: Sighting, goal: Place) -> Option<Route> {
    let by_way_of_planet = |fuel| route_to_planet(model, ship.place, ship.heading, fuel, goal);
    let fuel = model.vitals.fuel;
    safe_route(model, ship, goal)
        .or_else(|| [fuel.saturating_sub(SPARE_FUEL), fuel].into_iter().find_map(by_way_of_planet))
}

/// The next order along a route that is not empty.
pub fn steer(model: &Model, ship: Sighting, route: &[Place]) -> Option<Order> {
    let heading = ship.place.heading_to(*route.first()?)?;
    // Where time counts, single cells are as fast and leave the ship free to react.
    let longest = if model.pace == Pace::Live { 1 } else { LONGEST_MOVE };
    let straight =
        ship.place.ahead(heading, longest).zip(route).take_while(|(ahead, next)| ahead == *next);
    Some(match ship {
        Sighting { shields_up: true, .. } => Order::Shields(false),
        _ if heading != ship.heading => Order::Turn(heading),
        _ => Order::Move(straight.count() as u32),
    })
}

/// The way to face to hit `target` from `from`, if nothing is in between.
pub fn line_of_fire(model: &Model, from: Place, target: Place, weapon: Weapon) -> Option<Heading> {
    let heading = from.heading_to(target).filter(|_| from.distance(target) <= weapon.range())?;
    let mut between = from.ahead(heading, from.distance(target) - 1);
    between
        .all(|place| !model.chart.is_solid(place) && !model.has_ship_at(place))
        .then_some(heading)
}

/// The nearest cell from which a phasor reaches `target`.
pub fn firing_place(model: &Model, from: Place, target: Place) -> Option<Place> {
    let is_clear = |&place: &Place| {
        !model.chart.is_solid(place) && (place == from || !model.has_ship_at(place))
    };
    let lines = Heading::ALL
        .iter()
        .flat_map(|&it| target.ahead(it, Weapon::Phasor.range() - 1).take_while(is_clear));
    lines.min_by_key(|place| place.distance(from))
}

/// `goal`, or if a ship cannot rest there, a cell beside it.
pub fn berth(model: &Model, goal: Place) -> Option<Place> {
    let is_safe = |place: &Place| !model.chart.is_solid(*place) || model.planets.contains(place);
    std::iter::once(goal)
        .chain(Heading::ALL.iter().map(|&heading| goal.step(heading)))
        .find(is_safe)
}
