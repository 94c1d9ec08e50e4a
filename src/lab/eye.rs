//! What a person at a screen of 80×24 knows, taken from their model.
//!
//! The benchmark's players steer by this, so they know no more than a person would, and do not
//! depend on how a frame looks.

use crate::base::{Name, Time};
use crate::wars::navigation::{self, Shortage};
use crate::wars::{Due, Flash, Heading, Model, Place, Sighting, Thing, Vitals};

/// Cells east and south of one's own ship.
pub type Offset = (i32, i32);

/// How far the view reaches on each side.
pub const REACH: Offset = (14, 10);

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub me: Ship,
    pub enemies: Vec<Ship>,
    pub allies: Vec<Ship>,
    pub torpedoes: Vec<Torpedo>,
    pub treasures: Vec<Offset>,
    pub stars: Vec<Offset>,
    /// With the beacons.
    pub planets: Vec<Offset>,
    pub black_holes: Vec<Offset>,
    pub gauges: Vitals,
    /// The screen says that a phasor would hit.
    pub is_told_to_fire: bool,
    /// The screen says that no planet is in reach.
    pub is_stranded: bool,
    /// The seconds or turns until the ship can leave the ground.
    pub lift_off_in: Option<u32>,
    pub hoard: Option<Offset>,
    /// The seconds or turns until the hoard appears. None once it has.
    pub hoard_in: Option<u32>,
    /// Beyond the sensors a ship's place is the middle of its sector.
    pub nearest_enemy: Option<Offset>,
    pub nearest_planet: Option<Offset>,
    pub beacons: Vec<Beacon>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship {
    pub at: Offset,

    pub heading: Heading,
    pub shields_up: bool,
    pub charging: bool,
    pub life: u32,
    pub is_leader: bool,
    pub is_grounded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Torpedo {
    pub at: Offset,
    pub heading: Heading,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beacon {
    pub at: Offset,
    pub holder: Holder,
    pub is_contested: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Nobody,
    Us,
    Them,
}

/// None while the ship is destroyed, or cannot be flown.
pub fn look(model: &Model, now: Time) -> Option<Sight> {
    let own = model.ship_to_command()?;
    let offset = |place| model.eye.offset_to(place);
    let is_in_view = |&(east, south): &Offset| east.abs() <= REACH.0 && south.abs() <= REACH.1;
    let ship = |(name, Sighting { place, heading, shields_up, charging }): (&Name, Sighting)| {
        let (hull, is_leader) = (model.hull(name, now), model.leader.as_ref() == Some(name));
        let is_grounded = hull.grounded.is_some();
        Ship {
            at: offset(place),
            heading,
            shields_up,
            charging,
            life: hull.life,
            is_leader,
            is_grounded,
        }
    };
    let ships = |are_enemies| {
        let ships = model.other_ships().filter(|(name, _)| model.is_enemy(name) == are_enemies);
        ships.map(ship).filter(|ship| is_in_view(&ship.at)).collect()
    };
    let things = |thing| {
        let view = (-REACH.1..=REACH.1).flat_map(|y| (-REACH.0..=REACH.0).map(move |x| (x, y)));
        view.filter(|&(x, y)| model.chart.at(model.eye.shifted(x, y)) == Some(thing)).collect()
    };
    let torpedoes = model.flashes_at(now).filter_map(|(age, flash)| match flash {
        Flash::Shot(shot) if model.is_in_flight(shot) && age < model.lifetime(flash) / 2 => {
            Some(Torpedo { at: offset(shot.from.step(shot.heading)), heading: shot.heading })
        }
        _ => None,
    });
    let beacons = model.beacons.iter().map(|beacon| {
        let holder = match beacon.holder {
            None => Holder::Nobody,
            team if team == model.team_of(&model.subject) => Holder::Us,
            Some(_) => Holder::Them,
        };
        Beacon { at: offset(beacon.place), holder, is_contested: beacon.is_contested }
    });
    let wait = |due| match due {
        Due::At(time) => time.seconds_from(now) as u32,
        Due::InTurns(turns) => turns,
    };
    let nearest_planet =
        model.planets.iter().min_by_key(|planet: &&Place| planet.distance(model.eye));
    Some(Sight {
        me: Ship { life: model.vitals.life, ..ship((&model.subject, own)) },
        enemies: ships(true),
        allies: ships(false),
        torpedoes: torpedoes.filter(|torpedo| is_in_view(&torpedo.at)).collect(),
        treasures: model.treasures.iter().copied().map(offset).filter(is_in_view).collect(),
        stars: things(Thing::Star),
        planets: things(Thing::Planet),
        black_holes: things(Thing::BlackHole),
        gauges: model.vitals,
        is_told_to_fire: navigation::has_enemy_in_sights(model) && !own.shields_up,
        is_stranded: navigation::shortage(own, model) == Some(Shortage::Stranded),
        lift_off_in: model.hull(&model.subject, now).grounded.map(wait),
        hoard: model.hoard.map(|hoard| offset(hoard.place)),
        hoard_in: model.hoard.and_then(|hoard| hoard.due).map(wait),
        nearest_enemy: model.nearest_enemy().map(|enemy| offset(enemy.place)),
        nearest_planet: nearest_planet.copied().map(offset),
        beacons: beacons.collect(),
    })
}
