//! A computer player. It sees only its seat's model, and gives the orders that a person could.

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

/// The pause between actions at pace `turns`, which is long enough for people to follow them.
const TURN_PAUSE: Duration = millis(220);

/// The pause when a round begins at pace `live`, so that people can find their ships first.
const OPENING_PAUSE: Duration = millis(2000);

/// At pace `turns`, a bot with this much life or less spends its last action on shields.
const WARY_AT: u32 = 60;

/// At pace `live`, a torpedo from further away than this is likely to be dodged.
const SURE_TORPEDO_RANGE: u32 = 3;

/// How a bot flies.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The time between orders at pace `live`.
    pub beat: Duration,
    /// The time between lining up on a ship and the first shot at it.
    pub aim: Duration,
    /// How often in a hundred it makes do with a lesser move or shot.
    pub dither: usize,
    /// It goes after enemies this near. With none, it never fires.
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
        match skill {
            Skill::Easy => Self {
                beat: millis(360),
                aim: millis(800),
                dither: 22,
                hunting_range: Some(7),
                seeks_treasure: true,
                vigilance: 10,
                flees_at: 10,
            },
            Skill::Normal => Self {
                beat: millis(240),
                aim: millis(450),
                dither: 10,
                hunting_range: Some(14),
                seeks_treasure: true,
                vigilance: 40,
                flees_at: 20,
            },
            Skill::Hard => Self {
                beat: millis(150),
                aim: millis(200),
                dither: 0,
                hunting_range: Some(16),
                seeks_treasure: true,
                vigilance: 85,
                flees_at: 35,
            },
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
    /// The last round in which it has acted.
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
        // A bot that cannot act has no deadline. It is woken by its next event.
        let due = self.due.take();
        let ship = model.ship_to_command()?;
        if model.room.is_waiting() {
            return None;
        }
        if self.round != model.round {
            self.round = model.round;
            if model.pace == Pace::Live {
                self.due = Some(now + OPENING_PAUSE);
                return None;
            }
        }
        if due.is_none_or(|due| due > now) {
            self.due = due.or(Some(now + self.pause(model.pace)));
            return None;
        }
        let mut order = self.decide(model, ship, now);
        if order.is_none() && model.pace == Pace::Turns {
            order = Some(Order::EndTurn);
        }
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
            // The pause varies, or else two bots could mirror each other's steps for ever.
            Pace::Live => self.style.beat * self.dice.between(75, 125).unsigned_abs() / 100,
            Pace::Turns => TURN_PAUSE,
            Pace::Free => Duration::ZERO,
        }
    }

    fn is_weak(&self, model: &Model) -> bool {
        model.vitals.life <= self.style.flees_at
    }

    /// Defence comes first, then a shot, then flying somewhere.
    fn decide(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        if let Some(order) = self.defend(model, ship, now) {
            return Some(order);
        }
        let will_fight = self.style.hunting_range.is_some() && !self.is_weak(model);
        if will_fight && let Some(aim) = best_aim(model, ship) {
            return self.shoot(model, ship, aim, now);
        }
        self.lined_up = None;
        self.travel(model, ship)
    }

    fn shoot(&mut self, model: &Model, ship: Sighting, aim: Aim, now: Time) -> Option<Order> {
        let aimed_at = *self.lined_up.get_or_insert(now) + self.style.aim;
        if ship.shields_up {
            return Some(Order::Shields(false));
        }
        if ship.heading != aim.heading {
            return Some(Order::Turn(aim.heading));
        }
        if model.pace == Pace::Live && now < aimed_at {
            return None;
        }
        let makes_do = self.dice.percent(self.style.dither * 2) && model.vitals.phasors > 0;
        Some(Order::Fire(if makes_do { Weapon::Phasor } else { aim.weapon }))
    }

    /// Shields, a step aside or hyperspace, if there is a threat and the bot notices it.
    fn defend(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        let Vitals { life, shields, fuel, .. } = model.vitals;
        let nearest = model.enemies().map(|(_, enemy)| enemy.place.distance(ship.place)).min()?;
        if nearest > 2 * tuning::TORPEDO_RANGE || !self.dice.percent(self.style.vigilance) {
            return None;
        }
        if let Some(torpedo) = incoming_torpedo(model, ship.place, now) {
            return self.dodge(model, ship, torpedo);
        }
        let can_raise_shields = !ship.shields_up && shields > 0;
        let is_cornered = self.is_weak(model)
            && nearest <= tuning::PHASOR_RANGE
            && navigation::fuel_to_planet(model, ship.place, tuning::PHASOR_RANGE).is_none();
        // It must come out of hyperspace with the fuel to reach a planet.
        let can_jump = fuel >= HYPERSPACE_FUEL + tuning::FURTHEST_PLANET
            && model.actions().is_none_or(|actions| actions == tuning::ACTIONS);
        if is_cornered && can_jump {
            // At pace `live` the ship can be shot while it charges.
            let shields_first = can_raise_shields && model.pace == Pace::Live;
            return Some(if shields_first { Order::Shields(true) } else { Order::Hyperspace });
        }
        let ends_turn_exposed =
            model.actions() == Some(1) && nearest <= tuning::TORPEDO_RANGE && life <= WARY_AT;
        (ends_turn_exposed && can_raise_shields).then_some(Order::Shields(true))
    }

    /// Steps out of the way of a torpedo that has this heading, or raises shields against it.
    fn dodge(&mut self, model: &Model, ship: Sighting, torpedo: Heading) -> Option<Order> {
        if ship.shields_up {
            return None;
        }
        let has_shields = model.vitals.shields > 0;
        let step_aside = Heading::ALL
            .iter()
            .filter(|heading| heading.is_vertical() != torpedo.is_vertical())
            .map(|&heading| ship.place.step(heading))
            .filter(|&place| !model.chart.is_solid(place))
            .find_map(|place| navigation::safe_route(model, ship, place));
        match step_aside {
            Some(step) if !has_shields || self.dice.percent(50) => steer(model, ship, &step),
            _ => has_shields.then_some(Order::Shields(true)),
        }
    }

    /// Flies to a planet if the ship needs one, and roams otherwise.
    fn travel(&mut self, model: &Model, ship: Sighting) -> Option<Order> {
        let Vitals { fuel, phasors, torpedoes, .. } = model.vitals;
        let needs_a_planet = self.is_weak(model) || phasors + torpedoes == 0;
        let route = match navigation::route_to_fuel(model, ship) {
            Some(to_planet) if needs_a_planet => to_planet,
            None if navigation::fuel_to_planet(model, ship.place, fuel).is_none() => {
                return is_stranded(model, ship).then_some(Order::Scuttle);
            }
            _ => self.roam(model, ship)?,
        };
        match steer(model, ship, &route)? {
            // At the other paces a slow beat costs nothing, so a weak bot makes short moves.
            Order::Move(_)
                if self.dice.percent(self.style.dither * 3) && model.pace != Pace::Live =>
            {
                Some(Order::Move(1))
            }
            order => Some(order),
        }
    }

    /// Goes after a near enemy, or else after treasure on the way to a far one.
    fn roam(&self, model: &Model, ship: Sighting) -> Option<Route> {
        let mut quarry = None;
        if let Some(range) = self.style.hunting_range
            && let Some(enemy) = model.nearest_enemy()
        {
            if ship.place.distance(enemy.place) <= range
                && let Some(route) = navigation::route_to_attack(model, ship, enemy.place)
            {
                return Some(route);
            }
            quarry = Some(enemy.place);
        }
        if self.style.seeks_treasure {
            route_to_treasure(model, ship, quarry)
        } else if model.planets.contains(&ship.place) {
            None
        } else {
            navigation::route_to_fuel(model, ship)
        }
    }
}

/// Prefers treasure that is near the ship, and then treasure that is near the quarry.
fn route_to_treasure(model: &Model, ship: Sighting, quarry: Option<Place>) -> Option<Route> {
    const TREASURES_TRIED: usize = 3;
    let mut treasures: Vec<Place> = model.treasures.iter().copied().collect();
    treasures.sort_by_key(|&treasure| {
        2 * ship.place.distance(treasure) + quarry.map_or(0, |quarry| quarry.distance(treasure))
    });
    for &treasure in treasures.iter().take(TREASURES_TRIED) {
        if let Some(route) = navigation::safe_route(model, ship, treasure) {
            return Some(route);
        }
    }
    let out_of_sensor_range = ship.place.shifted(30, 10);
    let goal = treasures.first().copied().or(quarry).unwrap_or(out_of_sensor_range);
    navigation::next_leg(model, ship, goal)
}

/// For a ship with no route to a planet: whether that is for good. Another ship may only be in the
/// way for a moment.
fn is_stranded(model: &Model, ship: Sighting) -> bool {
    let is_in_reach = |place: Place| ship.place.distance(place) <= model.vitals.fuel;
    let has_planet = model.planets.iter().any(|&planet| is_in_reach(planet));
    let may_be_blocked = model.other_ships().any(|(_, other)| is_in_reach(other.place));
    !(has_planet && may_be_blocked)
}

/// A shot that would hit. The nearest target sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Aim {
    distance: u32,
    heading: Heading,
    weapon: Weapon,
}

fn best_aim(model: &Model, ship: Sighting) -> Option<Aim> {
    model.enemies().filter_map(|(_, enemy)| aim_at(enemy, model, ship)).min()
}

fn aim_at(enemy: Sighting, model: &Model, ship: Sighting) -> Option<Aim> {
    let distance = ship.place.distance(enemy.place);
    let can_be_dodged = model.pace == Pace::Live && distance > SURE_TORPEDO_RANGE;
    let best_first = if enemy.shields_up || can_be_dodged {
        [Weapon::Phasor, Weapon::Torpedo]
    } else {
        [Weapon::Torpedo, Weapon::Phasor]
    };
    let mut loaded = best_first.into_iter().filter(|&weapon| model.vitals.shots(weapon) > 0);
    loaded.find_map(|weapon| {
        let heading = line_of_fire(model, ship.place, enemy.place, weapon)?;
        Some(Aim { distance, heading, weapon })
    })
}

/// The heading of a torpedo that is flying towards `place`.
fn incoming_torpedo(model: &Model, place: Place, now: Time) -> Option<Heading> {
    for (_, flash) in model.flashes_at(now) {
        if let Flash::Shot(shot) = flash
            && model.is_in_flight(shot)
        {
            let torpedo = shot.from.step(shot.heading);
            if line_of_fire(model, torpedo, place, Weapon::Torpedo) == Some(shot.heading) {
                return Some(shot.heading);
            }
        }
    }
    None
}
