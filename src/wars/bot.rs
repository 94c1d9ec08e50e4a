//! A computer captain. It sees only its seat's model, and gives the orders that a person could.

use std::time::Duration;

use super::model::{Flash, Model};
use super::navigation::{self, Route, line_of_fire, steer};
use super::protocol::{Order, Sighting};
use super::ship::{HYPERSPACE_FUEL, Vitals, Weapon};
use super::space::{Heading, Place};
use super::tuning;
use crate::base::choices::{Pace, Skill};
use crate::base::dice::Dice;
use crate::base::time::{Time, millis};

/// At pace `turns`, long enough for people to follow each action.
const TURN_PAUSE: Duration = millis(220);

/// At pace `live`, so that people can find their ship before a round's first shot.
const OPENING_PAUSE: Duration = millis(2000);

/// How a bot flies.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Between orders at pace `live`.
    pub beat: Duration,
    /// Between lining up on a ship and the first shot at it.
    pub aim: Duration,
    /// How often in a hundred it makes do with a lesser move or shot.
    pub dither: usize,
    /// It goes after opponents this near. With none, it never fires.
    pub hunting_range: Option<u32>,
    pub seeks_treasure: bool,
    /// How often in a hundred it notices a threat in time.
    pub vigilance: usize,
    /// It runs for a planet with this much life or less.
    pub flees_at: u32,
}

impl Style {
    /// Parks on a planet and never fights back: a target to learn on.
    pub const DRONE: Self = Self {
        hunting_range: None,
        seeks_treasure: false,
        vigilance: 0,
        flees_at: 0,
        ..Self::of(Skill::Easy)
    };

    pub const fn of(skill: Skill) -> Self {
        let (beat, aim, dither, hunting_range, vigilance, flees_at) = match skill {
            Skill::Easy => (360, 800, 22, 7, 10, 10),
            Skill::Normal => (240, 450, 10, 14, 40, 20),
            Skill::Hard => (150, 200, 0, 16, 85, 35),
        };
        let hunting_range = Some(hunting_range);
        Self {
            beat: millis(beat),
            aim: millis(aim),
            dither,
            hunting_range,
            seeks_treasure: true,
            vigilance,
            flees_at,
        }
    }
}

#[derive(Clone)]
pub struct Bot {
    style: Style,
    dice: Dice,
    due: Option<Time>,
    /// Since when it has had a ship in its sights.
    lined_up: Option<Time>,
    round: u32,
}

impl Bot {
    pub fn new(style: Style, seed: u64) -> Self {
        Self { style, dice: Dice::new(seed), due: None, lined_up: None, round: 0 }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.due
    }

    pub fn act(&mut self, model: &Model, now: Time) -> Option<Order> {
        let due = self.due.take();
        let ship = model.ship_to_command().filter(|_| !model.room.is_waiting())?;
        if std::mem::replace(&mut self.round, model.round) != model.round
            && model.pace == Pace::Live
        {
            self.due = Some(now + OPENING_PAUSE);
            return None;
        }
        if due.is_none_or(|due| due > now) {
            self.due = due.or(Some(now + self.pause(model.pace)));
            return None;
        }
        let order =
            self.decide(model, ship, now).or((model.pace == Pace::Turns).then_some(Order::EndTurn));
        self.due = Some(match order {
            // Turning is part of the move or shot that follows.
            Some(Order::Turn(_)) => now,
            Some(_) => now + self.pause(model.pace),
            None => now + self.style.beat,
        });
        order
    }

    fn pause(&mut self, pace: Pace) -> Duration {
        match pace {
            // Uneven, or two bots would mirror each other's steps for ever.
            Pace::Live => self.style.beat * self.dice.between(75, 125).unsigned_abs() / 100,
            Pace::Turns => TURN_PAUSE,
            Pace::Free => Duration::ZERO,
        }
    }

    fn decide(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        if let Some(order) = self.defend(model, ship, now) {
            return Some(order);
        }
        let is_weak = model.vitals.life <= self.style.flees_at;
        match target(model, ship).filter(|_| self.style.hunting_range.is_some() && !is_weak) {
            Some((heading, weapon)) => return self.shoot(model, ship, heading, weapon, now),
            None => self.lined_up = None,
        }
        let is_spent = is_weak || model.vitals.phasors + model.vitals.torpedoes == 0;
        let route = match navigation::route_to_fuel(model, ship) {
            Some(home) if is_spent => Some(home),
            None if navigation::fuel_to_planet(model, ship.place, model.vitals.fuel).is_none() => {
                return self.stranded(model, ship);
            }
            _ => self.roam(model, ship),
        };
        match steer(model, ship, &route?)? {
            // Where time does not count, a lapse is a short move.
            Order::Move(_)
                if self.dice.percent(self.style.dither * 3) && model.pace != Pace::Live =>
            {
                Some(Order::Move(1))
            }
            order => Some(order),
        }
    }

    fn shoot(
        &mut self,
        model: &Model,
        ship: Sighting,
        heading: Heading,
        weapon: Weapon,
        now: Time,
    ) -> Option<Order> {
        let aimed = *self.lined_up.get_or_insert(now) + self.style.aim;
        match ship {
            Sighting { shields_up: true, .. } => Some(Order::Shields(false)),
            _ if ship.heading != heading => Some(Order::Turn(heading)),
            _ if model.pace == Pace::Live && now < aimed => None,
            _ if self.dice.percent(self.style.dither * 2) && model.vitals.phasors > 0 => {
                Some(Order::Fire(Weapon::Phasor))
            }
            _ => Some(Order::Fire(weapon)),
        }
    }

    /// Shields, a step aside or hyperspace, if there is a threat and the bot notices it.
    fn defend(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        let Vitals { life, shields, fuel, .. } = model.vitals;
        let nearest = model.opponents().map(|(_, it)| it.place.distance(ship.place)).min()?;
        let is_weak = life <= self.style.flees_at;
        if nearest > 2 * tuning::TORPEDO_RANGE || !self.dice.percent(self.style.vigilance) {
            return None;
        }
        if let Some(torpedo) = incoming_torpedo(model, ship.place, now) {
            let aside = Heading::ALL.iter().filter(|it| it.is_vertical() != torpedo.is_vertical());
            let aside = aside.filter(|&&it| !model.chart.is_solid(ship.place.step(it)));
            let step = aside
                .filter_map(|&it| navigation::safe_route(model, ship, ship.place.step(it)))
                .next();
            return match step {
                _ if ship.shields_up => None,
                Some(step) if shields == 0 || self.dice.percent(50) => steer(model, ship, &step),
                _ => (shields > 0).then_some(Order::Shields(true)),
            };
        }
        let may_jump = model.actions().is_none_or(|actions| actions == tuning::ACTIONS);
        // It must come out of hyperspace with fuel to reach a planet.
        let is_cornered = is_weak
            && nearest <= tuning::PHASOR_RANGE
            && fuel >= HYPERSPACE_FUEL + tuning::FURTHEST_PLANET
            && navigation::fuel_to_planet(model, ship.place, tuning::PHASOR_RANGE).is_none();
        let ends_turn_exposed =
            model.actions() == Some(1) && nearest <= tuning::TORPEDO_RANGE && life <= 60;
        match (is_cornered && may_jump, ship.shields_up || shields == 0) {
            (true, false) if model.pace == Pace::Live => Some(Order::Shields(true)),
            (true, _) => Some(Order::Hyperspace),
            (false, false) if ends_turn_exposed => Some(Order::Shields(true)),
            (false, _) => None,
        }
    }

    /// No planet is in reach, though a ship may only be in the way.
    fn stranded(&self, model: &Model, ship: Sighting) -> Option<Order> {
        let in_reach = |&planet: &Place| ship.place.distance(planet) <= model.vitals.fuel;
        let is_crowded =
            model.opponents().any(|(_, it)| it.place.distance(ship.place) <= model.vitals.fuel);
        (!is_crowded || !model.planets.iter().any(in_reach)).then_some(Order::Scuttle)
    }

    /// After a near opponent, or else after treasure on the way to a far one.
    fn roam(&mut self, model: &Model, ship: Sighting) -> Option<Route> {
        let quarry = model
            .nearest_opponent()
            .map(|(place, _)| place)
            .filter(|_| self.style.hunting_range.is_some());
        let is_near = |&place: &Place| Some(ship.place.distance(place)) <= self.style.hunting_range;
        let chase = |quarry| {
            navigation::leg(model, ship, navigation::firing_place(model, ship.place, quarry)?)
        };
        if let Some(route) = quarry.filter(is_near).and_then(chase) {
            return Some(route);
        }
        if !self.style.seeks_treasure {
            let is_docked = model.planets.contains(&ship.place);
            return navigation::route_to_fuel(model, ship).filter(|_| !is_docked);
        }
        let detour = |it: &&Place| {
            2 * ship.place.distance(**it) + quarry.map_or(0, |quarry| quarry.distance(**it))
        };
        let mut treasures: Vec<&Place> = model.treasures.iter().collect();
        treasures.sort_by_key(detour);
        let mut likeliest = treasures.iter().take(3);
        let in_reach =
            likeliest.find_map(|&&treasure| navigation::safe_route(model, ship, treasure));
        let goal =
            treasures.first().map(|&&it| it).or(quarry).unwrap_or(ship.place.shifted(30, 10));
        in_reach.or_else(|| navigation::leg(model, ship, goal))
    }
}

/// The way to face, and the weapon, for the nearest opponent that can be hit.
fn target(model: &Model, ship: Sighting) -> Option<(Heading, Weapon)> {
    let shot_at = |other: Sighting| {
        let distance = ship.place.distance(other.place);
        // A torpedo is wasted on shields, and from afar it is dodged.
        let is_sure = !other.shields_up && (model.pace != Pace::Live || distance <= 3);
        let weapons = if is_sure {
            [Weapon::Torpedo, Weapon::Phasor]
        } else {
            [Weapon::Phasor, Weapon::Torpedo]
        };
        let mut loaded = weapons.into_iter().filter(|&weapon| model.vitals.shots(weapon) > 0);
        loaded.find_map(|weapon| {
            Some((distance, line_of_fire(model, ship.place, other.place, weapon)?, weapon))
        })
    };
    model
        .opponents()
        .filter_map(|(_, other)| shot_at(other))
        .min()
        .map(|(_, heading, weapon)| (heading, weapon))
}

/// The heading of a torpedo that is coming this way.
fn incoming_torpedo(model: &Model, place: Place, now: Time) -> Option<Heading> {
    model.flashes_at(now).find_map(|(_, flash)| match flash {
        Flash::Shot(shot) if model.is_in_flight(shot) => {
            let heading = line_of_fire(model, shot.from.step(shot.heading), place, Weapon::Torpedo);
            heading.filter(|&heading| heading == shot.heading)
        }
        _ => None,
    })
}
