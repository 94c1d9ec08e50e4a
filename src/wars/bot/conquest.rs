//! Where a bot flies in a conquest. Teammates never confer: they see the same map and reason in
//! the same way, and so they come to the same beacon. They count people in too.

use super::{Style, Teamwork, targets};
use crate::base::name::Name;
use crate::base::time::Time;
use crate::wars::model::Model;
use crate::wars::navigation::{self, Route};
use crate::wars::protocol::Sighting;
use crate::wars::space::Place;
use crate::wars::team::{Beacon, Team};
use crate::wars::tuning;

/// An enemy this near a beacon is after it.
const THREAT_RANGE: u32 = 8;
/// Ships this near each other are in the same fight.
const FIGHT_RANGE: u32 = 12;

pub fn route(style: &Style, model: &Model, ship: Sighting, now: Time) -> Option<Route> {
    let team = model.team_of(&model.subject)?;
    let beacon = match style.teamwork {
        Teamwork::Together => common_objective(model, team)?,
        Teamwork::Scattered => own_objective(model, team)?,
    };
    let is_blocking = |place: Place| place.distance(beacon.place) <= tuning::BEACON_GUARD;
    let is_near = |place: Place| place.distance(ship.place) <= style.hunting_range;
    // Everyone prefers the weakest, so that the team's fire falls on one ship.
    let quarry = targets(model, now)
        .filter(|(_, enemy)| is_near(enemy.place) || is_blocking(enemy.place))
        .min_by_key(|(name, it)| model.hull(name, now).life + 5 * it.place.distance(ship.place));
    if let Some((_, enemy)) = quarry {
        if style.teamwork == Teamwork::Together
            && !is_near(enemy.place)
            && let Some(mate) = mate_to_wait_for(model, ship, enemy.place)
        {
            return navigation::next_leg(model, ship, navigation::free_cell_by(model, mate)?);
        }
        if let Some(route) = navigation::route_to_attack(model, ship, enemy.place) {
            return Some(route);
        }
    }
    let is_on_guard = beacon.holder == Some(team) && is_blocking(ship.place);
    if is_on_guard || ship.place == beacon.place {
        return None;
    }
    navigation::next_leg(model, ship, navigation::free_cell_by(model, beacon.place)?)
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

/// The beacon that the team as a whole is nearest to.
fn common_objective(model: &Model, team: Team) -> Option<Beacon> {
    let effort = |beacon: &Beacon| -> u32 {
        ships(model, false).map(|(_, mate)| mate.distance(beacon.place)).sum()
    };
    choose_fairly(at_stake(model, team), model, team, effort)
}

/// Each teammate in turn takes the nearest beacon that is left.
fn own_objective(model: &Model, team: Team) -> Option<Beacon> {
    let mut left = Vec::new();
    for (name, place) in ships(model, false) {
        if left.is_empty() {
            left = at_stake(model, team);
        }
        let nearest = choose_fairly(left.clone(), model, team, |it| it.place.distance(place))?;
        if *name == model.subject {
            return Some(nearest);
        }
        left.retain(|&beacon| beacon != nearest);
    }
    None
}

/// The beacon that takes the least effort. A tie goes to the one nearest home, and then to the one
/// on the left as seen from home, so that every team flies the same way from its own side.
fn choose_fairly(
    beacons: Vec<Beacon>,
    model: &Model,
    team: Team,
    effort: impl Fn(&Beacon) -> u32,
) -> Option<Beacon> {
    let home = model.teams.iter().find(|standing| standing.team == team)?.home;
    let (ahead_east, ahead_south) = home.offset_to(model.beacons.first()?.place);
    beacons.into_iter().min_by_key(|beacon| {
        let (east, south) = home.offset_to(beacon.place);
        (effort(beacon), home.distance(beacon.place), ahead_east * south - ahead_south * east)
    })
}

/// The nearest teammate who is not yet in the fight, if the ship would be outnumbered there.
fn mate_to_wait_for(model: &Model, ship: Sighting, fight: Place) -> Option<Place> {
    let mates = || ships(model, false).filter(|(name, _)| **name != model.subject);
    let is_at_hand = |mate: Place| {
        mate.distance(fight) <= FIGHT_RANGE || mate.distance(ship.place) <= FIGHT_RANGE / 2
    };
    let ours = 1 + mates().filter(|&(_, mate)| is_at_hand(mate)).count();
    let theirs = ships(model, true).filter(|(_, it)| it.distance(fight) <= FIGHT_RANGE).count();
    let absent = mates().map(|(_, mate)| mate).filter(|&mate| !is_at_hand(mate));
    absent.min_by_key(|mate| mate.distance(ship.place)).filter(|_| ours < theirs)
}
