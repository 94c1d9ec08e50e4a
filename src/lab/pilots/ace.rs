//! A good player, who flies by hand, dodges, shields, contests hoards and picks fights.

use std::time::Duration;

use super::flying::{
    HERE, distance, is_in_view, is_taken, length, line_of_fire, nearest, step, strokes_for, turn,
    way_to,
};
use super::{COLLECT, HUNT, HYPERSPACE, PHASOR, REFUEL, SHIELDS, Stroke, TORPEDO};
use crate::base::millis;
use crate::lab::eye::{Holder, Offset, REACH, Ship, Sight};
use crate::wars::modes::conquest::tuning::BEACON_GUARD;
use crate::wars::modes::race::tuning::HOARD_REACH;
use crate::wars::ship::HYPERSPACE_FUEL;
use crate::wars::tuning::PHASOR_RANGE;
use crate::wars::{Heading, Vitals, Weapon};

type Strokes = Option<Vec<Stroke>>;

/// Fuel beyond what the nearest planet takes, for the way round stars.
const SPARE_FUEL: u32 = 4;
/// It never lands for fuel before it has used this much.
const LANDS_AFTER: u32 = 15;
const FUEL_AFTER_A_JUMP: u32 = 12;
const FUEL_FOR_A_HOARD: u32 = 18;
/// With less life than this, it lands before a hoard appears.
const FIT_FOR_A_HOARD: u32 = 75;
const WORTH_SAVING: u32 = 2000;
const FLEES_AT: u32 = 40;
/// It picks a fight with a ship that has this much less life.
const GOOD_ODDS: u32 = 25;
const POUNCING_RANGE: u32 = 9;
const THREAT_RANGE: u32 = 9;
const SURE_TORPEDO_RANGE: u32 = 6;
/// After a torpedo it looks again just in time for the next shot.
const RELOADING: Duration = millis(300);

pub fn ace(sight: &Sight) -> Vec<Stroke> {
    fly(sight, true)
}

/// An ace in all but firing.
pub fn pacifist(sight: &Sight) -> Vec<Stroke> {
    fly(sight, false)
}

fn fly(sight: &Sight, fires: bool) -> Vec<Stroke> {
    let me = sight.me;
    if me.charging || sight.lift_off_in > Some(1) {
        return Vec::new();
    }
    let ace = Ace { sight, me, gauges: sight.gauges, fires };
    let strokes = ace
        .dodge()
        .or_else(|| ace.escape())
        .or_else(|| ace.shoot())
        .or_else(|| ace.restock())
        .or_else(|| ace.pounce())
        .or_else(|| ace.take_beacon())
        .unwrap_or_else(|| ace.collect());
    let lowers_shields = me.shields_up && !strokes.is_empty() && strokes[0] != HYPERSPACE;
    lowers_shields.then_some(SHIELDS).into_iter().chain(strokes).collect()
}

struct Ace<'a> {
    sight: &'a Sight,
    me: Ship,
    gauges: Vitals,
    fires: bool,
}

impl Ace<'_> {
    fn enemies_within(&self, cells: u32) -> impl Iterator<Item = &Ship> {
        self.sight.enemies.iter().filter(move |enemy| length(enemy.at) <= cells)
    }

    /// Flies so many cells of the way at most, and then looks again.
    fn fly_towards(&self, goal: Offset, cells: usize) -> Strokes {
        let way = way_to(self.sight, self.me.heading, goal)?;
        Some(strokes_for(&way[..cells.min(way.len())], self.me.heading))
    }

    fn fuel_to_planet(&self, from: Offset) -> u32 {
        let planets = self.sight.planets.iter().chain(&self.sight.nearest_planet);
        planets.map(|&planet| distance(from, planet)).min().unwrap_or(0) + SPARE_FUEL
    }

    fn can_afford(&self, goal: Offset) -> bool {
        length(goal) + self.fuel_to_planet(goal) <= self.gauges.fuel
    }

    /// Steps aside from a torpedo that is far enough away for that, or else raises shields.
    fn dodge(&self) -> Strokes {
        let torpedo = self.sight.torpedoes.iter().find(|torpedo| {
            line_of_fire(self.sight, torpedo.at, HERE, Weapon::Torpedo) == Some(torpedo.heading)
        })?;
        if self.me.shields_up {
            return Some(Vec::new());
        }
        let is_aside = |&&heading: &&Heading| {
            let beside = step(HERE, heading, 1);
            heading.is_vertical() != torpedo.heading.is_vertical()
                && !is_taken(self.sight, beside)
                && self.can_afford(beside)
        };
        match (length(torpedo.at), Heading::ALL.iter().find(is_aside)) {
            (5.., Some(&aside)) => Some(strokes_for(&[aside], self.me.heading)),
            (4.., _) if self.gauges.shields > 0 => Some(vec![SHIELDS]),
            _ => None,
        }
    }

    /// Leaves a fight that is being lost: for a planet if none of them is near it, or by a jump.
    fn escape(&self) -> Strokes {
        let life = self.gauges.life;
        let threats = || self.enemies_within(THREAT_RANGE);
        let is_winning =
            self.fires && threats().count() == 1 && threats().all(|enemy| enemy.life + 10 < life);
        // A poor ship is cheap to lose, and a new one comes sooner than a repair.
        let is_cheap = self.gauges.treasure < WORTH_SAVING;
        if life > FLEES_AT || is_cheap || is_winning || self.me.is_grounded {
            return None;
        }
        let can_jump = self.gauges.fuel >= HYPERSPACE_FUEL + FUEL_AFTER_A_JUMP;
        if threats().next().is_none() || !can_jump {
            return self.land();
        }
        let shields = (!self.me.shields_up && self.gauges.shields > 0).then_some(SHIELDS);
        Some(shields.into_iter().chain([HYPERSPACE]).collect())
    }

    /// Heads for the planet in reach that is handiest for the hoard, and not under an enemy's guns.
    fn land(&self) -> Strokes {
        let trouble = |&planet: &Offset| {
            let is_near = |enemy: &&Ship| distance(enemy.at, planet) <= PHASOR_RANGE + 2;
            let guns = self.sight.enemies.iter().filter(is_near).count() as u32;
            let onward = self.sight.hoard.map_or(0, |hoard| distance(planet, hoard));
            length(planet) + onward + 10 * guns
        };
        let planets = self.sight.planets.iter().copied();
        let in_reach =
            planets.filter(|&planet| planet != HERE && length(planet) + 2 <= self.gauges.fuel);
        let by_hand = in_reach.min_by_key(trouble).and_then(|it| self.fly_towards(it, 9));
        by_hand.or(Some(vec![REFUEL]))
    }

    /// Fires at the weakest ship that is in line and worth the shot.
    fn shoot(&self) -> Strokes {
        let aim = |enemy: &Ship| {
            let is_sure = length(enemy.at) <= SURE_TORPEDO_RANGE || enemy.is_grounded;
            let weapon = match self.gauges {
                Vitals { torpedoes: 1.., .. } if is_sure && !enemy.shields_up => Weapon::Torpedo,
                Vitals { phasors: 1.., .. } => Weapon::Phasor,
                _ => return None,
            };
            Some((enemy.life, line_of_fire(self.sight, HERE, enemy.at, weapon)?, weapon))
        };
        let enemies = self.sight.enemies.iter().filter(|_| self.fires);
        let (_, heading, weapon) = enemies.filter_map(aim).min()?;
        let shot = match weapon {
            Weapon::Phasor => vec![PHASOR],
            Weapon::Torpedo => vec![TORPEDO, Stroke::Wait(RELOADING)],
        };
        Some(turn(self.me.heading, heading).into_iter().chain(shot).collect())
    }

    /// Lands when it must, and also in the lull before a hoard, so as to meet that fresh.
    fn restock(&self) -> Strokes {
        let Vitals { life, fuel, phasors, torpedoes, .. } = self.gauges;
        let must = fuel <= self.fuel_to_planet(HERE) || phasors == 0;
        let to_hoard = self.sight.hoard.map_or(0, length);
        let is_lull = self.sight.beacons.is_empty()
            && (self.sight.hoard.is_none() || self.sight.hoard_in.is_some_and(|it| it > 3));
        let is_worn =
            life < FIT_FOR_A_HOARD || torpedoes < 5 || fuel < to_hoard.min(20) + FUEL_FOR_A_HOARD;
        let is_on_planet = self.sight.nearest_planet == Some(HERE);
        if !is_on_planet && (must || (is_lull && is_worn)) { self.land() } else { None }
    }

    /// Lines up on a ship that it would beat: a weaker one, the leader, or one on the ground.
    fn pounce(&self) -> Strokes {
        let is_prey = |enemy: &&Ship| {
            let odds = if enemy.is_leader { 0 } else { GOOD_ODDS };
            let is_easy = enemy.is_grounded || !self.sight.allies.is_empty();
            !enemy.charging && (is_easy || enemy.life + odds <= self.gauges.life)
        };
        let prey = self.enemies_within(POUNCING_RANGE).filter(is_prey).min_by_key(|it| it.life);
        let prey = prey.filter(|_| self.fires)?;
        let in_line = Heading::ALL
            .iter()
            .flat_map(|&heading| (1..PHASOR_RANGE).map(move |cells| step(prey.at, heading, cells)));
        let place = nearest(in_line.filter(|&at| {
            is_in_view(at)
                && !is_taken(self.sight, at)
                && line_of_fire(self.sight, at, prey.at, Weapon::Phasor).is_some()
        }))?;
        self.fly_towards(place, 3).filter(|_| self.can_afford(place))
    }

    /// Goes for the nearest beacon that is not the team's, and drives off whoever contests it.
    fn take_beacon(&self) -> Strokes {
        let wanted = self.sight.beacons.iter().filter(|beacon| beacon.holder != Holder::Us);
        let beacon = wanted.min_by_key(|beacon| length(beacon.at))?;
        if beacon.is_contested && length(beacon.at) <= BEACON_GUARD {
            return Some(vec![HUNT]);
        }
        self.head_for(beacon.at)
    }

    /// Takes the hoard's treasure, or waits for it. Without a hoard it takes what is near.
    fn collect(&self) -> Vec<Stroke> {
        let Sight { hoard, hoard_in, treasures, .. } = self.sight;
        let is_wanted = |&at: &Offset| match (*hoard, *hoard_in) {
            (Some(hoard), None) => distance(at, hoard) <= HOARD_REACH,
            (Some(hoard), Some(seconds)) => length(at) + distance(at, hoard) <= 4 * seconds,
            (None, _) => true,
        };
        let treasure = nearest(treasures.iter().copied().filter(is_wanted));
        let site = hoard.filter(|&hoard| length(hoard) > 2).and_then(|hoard| {
            let beside = Heading::ALL.iter().map(|&heading| step(hoard, heading, 1));
            nearest(beside.filter(|&at| !is_taken(self.sight, at)))
        });
        let Some(goal) = treasure.or(site) else { return Vec::new() };
        self.head_for(goal).unwrap_or(vec![COLLECT])
    }

    /// Flies there, or first to a planet if the fuel calls for that.
    fn head_for(&self, goal: Offset) -> Strokes {
        let in_view = (goal.0.clamp(-REACH.0, REACH.0), goal.1.clamp(-REACH.1, REACH.1));
        if !self.can_afford(in_view) && self.gauges.fuel < Vitals::FULL.fuel - LANDS_AFTER {
            return self.land();
        }
        let cells = if self.enemies_within(THREAT_RANGE).next().is_some() { 6 } else { 12 };
        self.fly_towards(goal, cells)
    }
}
