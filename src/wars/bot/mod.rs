//! A computer player. It sees only its seat's model, and gives the orders that a person could.

mod drone;

use super::mode::Planner;
use std::ops::Range;
use std::time::Duration;

use drone::Drone;

use super::model::{Due, Flash, Model};
use super::navigation::{self, Route, line_of_fire, steer};
use super::protocol::{Order, Sighting};
use super::report::{Hull, RoundStage};
use super::ship::{HYPERSPACE_FUEL, Vitals, Weapon};
use super::space::{Heading, Place};
use super::style::Style;
use super::tie_break::{Bearing, TieBreak};
use super::{modes, tuning};
use crate::base::{GameRng, Pace, Time, millis};

/// The pause between actions at pace `turns`, which is long enough for people to follow them.
const TURN_PAUSE: Duration = millis(220);

/// At pace `turns`, a bot with this much life or less spends its last action on shields.
const WARY_AT: u32 = 60;

/// At pace `live`, a torpedo from further away than this is likely to be dodged.
const SURE_TORPEDO_RANGE: u32 = 3;

/// A ship is rich with this part of the usual goal.
const RICH_AT_ONE_IN: u32 = 12;
const NEARLY_WRECKED: u32 = 2 * Weapon::Phasor.damage();

/// A bot keeps its aim for so long with nothing in line. Otherwise it would never fire at a ship
/// that darts from one treasure to the next.
const AIM_MEMORY: Duration = millis(1000);

#[derive(Clone)]
pub struct Bot {
    style: Style,
    rng: GameRng,
    due: Option<Time>,
    /// While it has had ships in the line of fire.
    lined_up: Option<Range<Time>>,
    /// Its last order was a turn.
    has_turned: bool,
    drone: Drone,
}

impl Bot {
    pub fn new(style: Style, seed: u64) -> Self {
        Self {
            style,
            rng: GameRng::new(seed),
            due: None,
            lined_up: None,
            has_turned: false,
            drone: Drone::default(),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        self.due
    }

    pub fn act(&mut self, model: &Model, now: Time) -> Option<Order> {
        // A bot that cannot act has no deadline. It is woken by its next event.
        let due = self.due.take();
        let ship = model.ship_to_command()?;
        if model.room.is_waiting() || matches!(model.stage, RoundStage::Countdown(_)) {
            return None;
        }
        if due.is_none_or(|due| due > now) {
            self.due = due.or(Some(now + self.pause(model.pace)));
            return None;
        }
        let otherwise = (model.pace == Pace::Turns).then_some(Order::EndTurn);
        let order = self.decide(model, ship, now).or(otherwise);
        let had_turned = self.has_turned;
        self.has_turned = matches!(order, Some(Order::Turn(_)));
        self.due = Some(match order {
            // These are part of the move or shot that follows. A second turn is not, or else a bot
            // that could not make up its mind would keep the host busy for ever.
            Some(Order::Turn(_)) if !had_turned => now,
            Some(Order::Shields(false)) => now,
            // A bot that needs no time to aim looks again just as it can fire.
            Some(Order::Fire(weapon)) if model.pace == Pace::Live && self.style.aim.is_zero() => {
                now + weapon.reload_time()
            }
            Some(_) => now + self.pause(model.pace),
            None => now + self.style.beat,
        });
        order
    }

    fn pause(&mut self, pace: Pace) -> Duration {
        match pace {
            // The pause varies, or else two bots could mirror each other's steps for ever.
            Pace::Live => self.style.beat * self.rng.between(75, 125).unsigned_abs() / 100,
            Pace::Turns => TURN_PAUSE,
            Pace::Free => Duration::ZERO,
        }
    }

    fn is_weak(&self, model: &Model) -> bool {
        model.vitals.life <= self.style.flees_at
    }

    /// Defence comes first, then a shot, then flying somewhere.
    fn decide(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        if self.style.is_drone {
            return self.drone.decide(model, ship);
        }
        if let Some((planner, goal)) = self.plan(model, ship, now) {
            return planner(&self.style, model, ship, goal, now);
        }
        // Any move or shot would lower the shields before the torpedo has struck them.
        if ship.shields_up && incoming_torpedo(model, ship.place, now).is_some() {
            return None;
        }
        if let Some(order) = self.defend(model, ship, now) {
            return Some(order);
        }
        // A weak bot stays to fight only with a ship that is weaker still.
        let will_fight = |aim: &Aim| !self.is_weak(model) || aim.life <= model.vitals.life;
        match best_aim(model, ship, now).filter(will_fight) {
            Some(aim) => self.shoot(model, ship, aim, now),
            None => self.travel(model, ship, now),
        }
    }

    /// The planner and where it should head for, if this turn is to be planned.
    fn plan(&self, model: &Model, ship: Sighting, now: Time) -> Option<(Planner, Place)> {
        let plans = model.pace == Pace::Turns && self.style.foresight > 0;
        let planner = modes::of(model.mode).planner.filter(|_| plans)?;
        // The planner finds the shots itself.
        match route(&Style { hunting_range: 0, ..self.style }, model, ship, now) {
            Some(route) => Some((planner, route.last().copied().unwrap_or(ship.place))),
            None => navigation::shortage(ship, model).is_none().then_some((planner, ship.place)),
        }
    }

    fn shoot(&mut self, model: &Model, ship: Sighting, aim: Aim, now: Time) -> Option<Order> {
        let unbroken = self.lined_up.take().filter(|spell| now < spell.end + AIM_MEMORY);
        let since = unbroken.map_or(now, |spell| spell.start);
        self.lined_up = Some(since..now);
        if ship.shields_up {
            return Some(Order::Shields(false));
        }
        if ship.heading != aim.heading {
            return Some(Order::Turn(aim.heading));
        }
        if model.pace == Pace::Live && now < since + self.style.aim {
            return None;
        }
        let makes_do = self.rng.percent(self.style.dither * 2) && model.vitals.phasors > 0;
        Some(Order::Fire(if makes_do { Weapon::Phasor } else { aim.weapon }))
    }

    /// Shields, a step aside or hyperspace, if there is a threat and the bot notices it.
    fn defend(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        let nearest = model.enemies().map(|(_, enemy)| enemy.place.distance(ship.place)).min()?;
        if nearest > 2 * tuning::TORPEDO_RANGE || !self.rng.percent(self.style.vigilance) {
            return None;
        }
        let has_shields = self.style.uses_shields && model.vitals.shields > 0;
        let can_raise_shields = has_shields && !ship.shields_up;
        if nearest <= tuning::TORPEDO_RANGE && self.wants_to_jump(model, ship, now) {
            // At pace `live` the ship can be shot while it charges.
            let shields_first = can_raise_shields && model.pace == Pace::Live;
            return Some(if shields_first { Order::Shields(true) } else { Order::Hyperspace });
        }
        if let Some(torpedo) = incoming_torpedo(model, ship.place, now) {
            return dodge(model, ship, torpedo, has_shields, now);
        }
        let ends_turn_exposed = model.actions() == Some(1)
            && nearest <= tuning::TORPEDO_RANGE
            && model.vitals.life <= WARY_AT;
        (ends_turn_exposed && can_raise_shields).then_some(Order::Shields(true))
    }

    /// A weak ship jumps only to save its treasure, since a new ship comes sooner than a repair.
    fn wants_to_jump(&self, model: &Model, ship: Sighting, now: Time) -> bool {
        let Vitals { fuel, treasure, .. } = model.vitals;
        // It must come out of hyperspace with the fuel to reach a planet.
        let can_jump = self.style.uses_hyperspace
            && fuel >= HYPERSPACE_FUEL + tuning::FURTHEST_PLANET
            && model.actions().is_none_or(|actions| actions == tuning::ACTIONS);
        let is_rich = treasure >= tuning::usual_goal(model.pace) / RICH_AT_ONE_IN;
        let is_about_to_win =
            || best_aim(model, ship, now).is_some_and(|aim| aim.life <= NEARLY_WRECKED);
        can_jump && is_rich && self.is_weak(model) && !is_about_to_win()
    }
    fn travel(&mut self, model: &Model, ship: Sighting, now: Time) -> Option<Order> {
        let Some(route) = route(&self.style, model, ship, now) else {
            let has_planet =
                navigation::fuel_to_planet(model, ship.place, model.vitals.fuel).is_some();
            return (!has_planet && is_stranded(model, ship)).then_some(Order::Scuttle);
        };
        let order = steer(model, ship, &route)?;
        let dithers = matches!(order, Order::Move(_)) && self.rng.percent(self.style.dither * 3);
        // At the other paces a slow beat costs nothing, so a weak bot makes short moves.
        Some(if dithers && model.pace != Pace::Live { Order::Move(1) } else { order })
    }
}

/// To a planet if the ship needs one, and otherwise where the mode leads.
fn route(style: &Style, model: &Model, ship: Sighting, now: Time) -> Option<Route> {
    let Vitals { life, phasors, torpedoes, .. } = model.vitals;
    let needs_a_planet = life <= style.flees_at || phasors + torpedoes == 0;
    let to_planet = if needs_a_planet { navigation::route_to_fuel(model, ship) } else { None };
    to_planet.or_else(|| (modes::of(model.mode).route)(style, model, ship, now))
}

/// Steps out of the way of a torpedo that has this heading. A ship that has a shot of its own, or
/// no room, raises shields instead.
fn dodge(
    model: &Model,
    ship: Sighting,
    torpedo: Heading,
    has_shields: bool,
    now: Time,
) -> Option<Order> {
    let shields = has_shields.then_some(Order::Shields(true));
    if shields.is_some() && best_aim(model, ship, now).is_some() {
        return shields;
    }
    let step_aside = TieBreak::of(model)
        .headings()
        .into_iter()
        .filter(|heading| heading.is_vertical() != torpedo.is_vertical())
        .map(|heading| ship.place.step(heading))
        .filter(|&place| !model.chart.is_solid(place))
        .find_map(|place| navigation::safe_route(model, ship, place));
    step_aside.and_then(|step| steer(model, ship, &step)).or(shields)
}

/// For a ship with no route to a planet: whether that is for good. Another ship may only be in the
/// way for a moment.
fn is_stranded(model: &Model, ship: Sighting) -> bool {
    let is_in_reach = |place: Place| ship.place.distance(place) <= model.vitals.fuel;
    let has_planet = model.planets.iter().any(|&planet| is_in_reach(planet));
    let may_be_blocked = model.other_ships().any(|(_, other)| is_in_reach(other.place));
    !(has_planet && may_be_blocked)
}

/// A shot that would hit. The weakest target sorts first, and then the nearest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Aim {
    life: u32,
    nearness: (u32, Bearing),
    heading: Heading,
    weapon: Weapon,
}

fn best_aim(model: &Model, ship: Sighting, now: Time) -> Option<Aim> {
    let aim = |(name, enemy)| aim_at(enemy, model.hull(name, now), model, ship);
    model.targets(now).filter_map(aim).min()
}

fn aim_at(enemy: Sighting, hull: Hull<Due>, model: &Model, ship: Sighting) -> Option<Aim> {
    let distance = ship.place.distance(enemy.place);
    let can_be_dodged =
        model.pace == Pace::Live && distance > SURE_TORPEDO_RANGE && hull.grounded.is_none();
    let best_first = if enemy.shields_up || can_be_dodged {
        [Weapon::Phasor, Weapon::Torpedo]
    } else {
        [Weapon::Torpedo, Weapon::Phasor]
    };
    let nearness = TieBreak::of(model).nearness(ship.place, enemy.place);
    let mut loaded = best_first.into_iter().filter(|&weapon| model.vitals.shots(weapon) > 0);
    loaded.find_map(|weapon| {
        let heading = line_of_fire(model, ship.place, enemy.place, weapon)?;
        Some(Aim { life: hull.life, nearness, heading, weapon })
    })
}

/// The heading of a torpedo that is flying towards `place`.
fn incoming_torpedo(model: &Model, place: Place, now: Time) -> Option<Heading> {
    model.flashes_at(now).find_map(|(_, flash)| match flash {
        Flash::Shot(shot) if model.is_in_flight(shot) => {
            let heading = line_of_fire(model, shot.from.step(shot.heading), place, Weapon::Torpedo);
            heading.filter(|&heading| heading == shot.heading)
        }
        _ => None,
    })
}
