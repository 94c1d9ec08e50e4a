//! Ways to play that take no thought. None of them should beat hard bots often.

use crate::base::Pace;
use crate::wars::navigation::{self, Route, line_of_fire, steer};
use crate::wars::ship::HYPERSPACE_FUEL;
use crate::wars::{Model, Order, Place, Sighting, Weapon, modes};

/// What to do now. It remembers nothing.
pub type Rule = fn(&Model, Sighting) -> Option<Order>;

pub const ALL: &[(&str, Rule)] = &[
    ("collector", collect),
    ("poacher", |model, ship| shoot(model, ship).or_else(|| collect(model, ship))),
    ("chaser", |model, ship| shoot(model, ship).or_else(|| attack(model, ship, richest(model)))),
    ("hunter", |model, ship| shoot(model, ship).or_else(|| attack(model, ship, nearest(model)))),
    ("regicide", |model, ship| shoot(model, ship).or_else(|| attack(model, ship, leader(model)))),
    ("squatter", |model, ship| shoot(model, ship).or_else(|| squat(model, ship))),
    (
        "turtle",
        |model, ship| if is_threatened(model, ship) { hide(ship) } else { collect(model, ship) },
    ),
    ("runner", |model, ship| run(model, ship).or_else(|| collect(model, ship))),
];

fn fly(model: &Model, ship: Sighting, route: Option<Route>) -> Option<Order> {
    let has_no_shots = model.vitals.phasors + model.vitals.torpedoes == 0;
    let route = route.filter(|_| !has_no_shots).or_else(|| navigation::route_to_fuel(model, ship));
    match route {
        Some(route) => steer(model, ship, &route),
        None => (navigation::shortage(ship, model).is_some()).then_some(Order::Scuttle),
    }
}

/// Goes for the hoard, or for the nearest beacon that is not the team's.
fn collect(model: &Model, ship: Sighting) -> Option<Order> {
    let prize = (modes::of(model.mode).prize)(model, ship).filter(|&it| it != ship.place)?;
    fly(model, ship, navigation::next_leg(model, ship, navigation::free_cell_by(model, prize)?))
}

/// Fires at whatever is in line. At pace `live`, a torpedo from afar would be dodged.
fn shoot(model: &Model, ship: Sighting) -> Option<Order> {
    let shots = model.enemies().flat_map(|(_, enemy)| {
        let is_sure = model.pace == Pace::Turns || ship.place.distance(enemy.place) <= 3;
        let weapons = is_sure.then_some(Weapon::Torpedo).into_iter().chain([Weapon::Phasor]);
        weapons.filter_map(move |it| Some((line_of_fire(model, ship.place, enemy.place, it)?, it)))
    });
    let (heading, weapon) = shots.into_iter().find(|&(_, it)| model.vitals.shots(it) > 0)?;
    Some(if heading == ship.heading { Order::Fire(weapon) } else { Order::Turn(heading) })
}

fn attack(model: &Model, ship: Sighting, target: Option<Place>) -> Option<Order> {
    let Some(target) = target else { return collect(model, ship) };
    fly(model, ship, navigation::route_to_attack(model, ship, target))
}

fn richest(model: &Model) -> Option<Place> {
    let mut rich = model.board.iter().filter(|row| row.treasure > 0 && model.is_enemy(&row.name));
    rich.find_map(|row| model.ships.get(&row.name)).map(|ship| ship.place)
}

fn nearest(model: &Model) -> Option<Place> {
    model.nearest_enemy().map(|enemy| enemy.place)
}

fn leader(model: &Model) -> Option<Place> {
    model.place_of(model.leader.as_ref().filter(|&name| model.is_enemy(name))?)
}

/// Sits on the first beacon, or on the planet that is nearest to the hoard.
fn squat(model: &Model, ship: Sighting) -> Option<Order> {
    let place = model.beacons.first().map(|it| it.place).or(model.hoard.map(|it| it.place))?;
    let planet = *model.planets.iter().min_by_key(|planet| planet.distance(place))?;
    let goal = navigation::free_cell_by(model, planet)?;
    fly(model, ship, navigation::next_leg(model, ship, goal))
}

fn is_threatened(model: &Model, ship: Sighting) -> bool {
    let has_a_shot = |place| line_of_fire(model, place, ship.place, Weapon::Phasor).is_some();
    let is_due =
        model.actions().map_or(model.enemies().any(|(_, it)| has_a_shot(it.place)), |it| it == 1);
    is_due && model.vitals.shields > 0
}

fn hide(ship: Sighting) -> Option<Order> {
    (!ship.shields_up).then_some(Order::Shields(true))
}

/// When hurt, it jumps away behind its shields, and lands.
fn run(model: &Model, ship: Sighting) -> Option<Order> {
    if model.vitals.life > 50 {
        return None;
    }
    let is_near = model.enemies().any(|(_, enemy)| enemy.place.distance(ship.place) <= 10);
    let may_jump = model.actions().is_none_or(|actions| actions == crate::wars::tuning::ACTIONS);
    if is_near && may_jump && model.vitals.fuel >= 3 * HYPERSPACE_FUEL {
        let has_time = model.vitals.shields > 0 && model.pace == Pace::Live;
        return hide(ship).filter(|_| has_time).or(Some(Order::Hyperspace));
    }
    fly(model, ship, None)
}
