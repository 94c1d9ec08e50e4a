//! Where a bot flies in a conquest. Teammates never confer: they see the same map and reason in
//! the same way, and so they come to the same beacon. They count people in too.

use super::tuning;
use crate::base::{Name, Time};
use crate::wars::model::Model;
use crate::wars::navigation::{self, Route};
use crate::wars::protocol::Sighting;
use crate::wars::space::Place;
use crate::wars::style::{Style, Teamwork};
use crate::wars::team::{Beacon, Team};
use crate::wars::tie_break::TieBreak;

/// An enemy this near a beacon is after it.
const THREAT_RANGE: u32 = 8;
/// A bot joins the fights of teammates this near.
const PARTY_RANGE: u32 = 14;
/// A ship this near to the middle beacon is in no arm of the cross.
const CROSSROADS: u32 = 4;
/// An enemy who is a cell nearer is as good a target as one with this much less life.
const LIFE_A_CELL: u32 = 5;

pub fn route(style: &Style, model: &Model, ship: Sighting, now: Time) -> Option<Route> {
    let team = model.team_of(&model.subject)?;
    let is_united = style.teamwork == Teamwork::Together;
    let beacon =
        if is_united { common_objective(model, team) } else { own_objective(model, team) }?;
    let is_blocking = |place: Place| place.distance(beacon.place) <= tuning::BEACON_GUARD;
    let party_range = if is_united { PARTY_RANGE } else { 0 };
    let side = ships(model, false).map(|(_, place)| place);
    let party: Vec<_> = side.filter(|place| place.distance(ship.place) <= party_range).collect();
    let is_near = |place: Place| party.iter().any(|it| it.distance(place) <= style.hunting_range);
    // The whole party prefers the same ship, so that its fire falls on one at a time.
    let effort = |&(name, enemy): &(&Name, Sighting)| {
        let cells: u32 = party.iter().map(|member| member.distance(enemy.place)).sum();
        let life = model.hull(name, now).life;
        let nearness = TieBreak::of(model).nearness(ship.place, enemy.place);
        (life + LIFE_A_CELL * cells / party.len().max(1) as u32, nearness)
    };
    let target = model
        .targets(now)
        .filter(|(_, enemy)| is_near(enemy.place) || is_blocking(enemy.place))
        .min_by_key(effort);
    let attack = |(_, enemy): (_, Sighting)| navigation::route_to_attack(model, ship, enemy.place);
    if let Some(route) = target.and_then(attack) {
        return Some(route);
    }
    let is_on_guard = beacon.holder == Some(team) && is_blocking(ship.place);
    if is_on_guard || ship.place == beacon.place {
        return None;
    }
    navigation::next_leg(model, ship, navigation::free_cell_by(model, beacon.place)?)
}

/// The nearest beacon that the ship's team does not hold, and if it can be, one that is not contested.
pub fn prize(model: &Model, ship: Sighting) -> Option<Place> {
    let team = model.team_of(&model.subject);
    let beacons = model.beacons.iter().filter(|beacon| beacon.holder != team);
    Some(beacons.min_by_key(|it| (it.is_contested, ship.place.distance(it.place)))?.place)
}

/// The ships on the board that are enemies, or else those that are not.
fn ships(model: &Model, are_enemies: bool) -> impl Iterator<Item = (&Name, Place)> {
    let names = model.captains.keys().filter(move |name| model.is_enemy(name) == are_enemies);
    names.filter_map(|name| Some((name, model.place_of(name)?)))
}

/// The beacons that the team does not hold, and those of its own that an enemy is after.
fn at_stake(model: &Model, team: Team) -> Vec<Beacon> {
    let is_threatened = |beacon: &Beacon| {
        ships(model, true).any(|(_, enemy)| enemy.distance(beacon.place) <= THREAT_RANGE)
    };
    let beacons = model.beacons.iter().copied();
    let at_stake: Vec<_> =
        beacons.filter(|it| it.holder != Some(team) || is_threatened(it)).collect();
    if at_stake.is_empty() { model.beacons.clone() } else { at_stake }
}

/// How far a beacon is. With three teams stars part the arms, so the way to another arm leads
/// through the middle. Otherwise the arm in between would seem nearer to both of the others.
fn cells_to(beacon: &Beacon, from: Place, model: &Model) -> u32 {
    let middle = model.beacons.first().map_or(beacon.place, |middle| middle.place);
    let arm_of = |place| {
        let (east, south) = middle.offset_to(place);
        if east.abs() > south.abs() { (east.signum(), 0) } else { (0, south.signum()) }
    };
    let is_in_its_arm = from.distance(middle) > CROSSROADS && arm_of(from) == arm_of(beacon.place);
    if model.teams.len() == 3 && !is_in_its_arm {
        from.distance(middle) + middle.distance(beacon.place)
    } else {
        from.distance(beacon.place)
    }
}

/// The beacon that the team as a whole is nearest to.
fn common_objective(model: &Model, team: Team) -> Option<Beacon> {
    let effort = |beacon: &Beacon| -> u32 {
        ships(model, false).map(|(_, mate)| cells_to(beacon, mate, model)).sum()
    };
    best(&at_stake(model, team), model, effort)
}

/// Each teammate in turn takes the nearest beacon that is left, and those at stake go first.
fn own_objective(model: &Model, team: Team) -> Option<Beacon> {
    let at_stake = at_stake(model, team);
    let mut left = Vec::new();
    for (name, place) in ships(model, false) {
        if left.is_empty() {
            left = model.beacons.clone();
        }
        let effort = |it: &Beacon| (!at_stake.contains(it), cells_to(it, place, model));
        let nearest = best(&left, model, effort)?;
        if *name == model.subject {
            return Some(nearest);
        }
        left.retain(|&beacon| beacon != nearest);
    }
    None
}

/// The beacon that costs least. A tie goes to the one nearest home.
fn best<E: Ord>(beacons: &[Beacon], model: &Model, cost: impl Fn(&Beacon) -> E) -> Option<Beacon> {
    let (home, tie_break) = (model.own_home()?, TieBreak::of(model));
    beacons.iter().copied().min_by_key(|it| (cost(it), tie_break.nearness(home, it.place)))
}
