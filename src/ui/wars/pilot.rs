//! From a player's keys and clicks to orders, one at a time.

use super::held::Held;
use std::time::Duration;

use super::modes;
use super::orders::{Orders, Touch};
use super::repeats::Repeats;
use crate::base::{Pace, Time, earliest, seconds};
use crate::ui::controls::Control;
use crate::wars;
use crate::wars::autopilot::{Autopilot, Course, LAST_OF_THE_FUEL};
use crate::wars::navigation::{self, Route, strands};
use crate::wars::ship::LONGEST_MOVE;
use crate::wars::{Heading, Model, Order, Place, Sighting, Thing, Weapon};

const REMARK_TIME: Duration = seconds(2);
/// How long the question whether to scuttle waits for its answer.
const QUESTION_TIME: Duration = seconds(4);

/// Whether a player has the keyboard alone. A terminal repeats only the key that was pressed last,
/// so without its releases two cannot both hold keys, and their ships cruise instead.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    Alone,
    SplitScreen,
}

const NOT_YOUR_TURN: &str = "It is not your turn";

/// What the autopilot is doing, and the cells that it means to cross.
pub struct FlightPlan {
    pub label: &'static str,
    pub route: Route,
}

/// A key that flies the ship.
#[derive(Clone, Copy, PartialEq)]
enum FlightKey {
    Control(Control),
    Digit(u32),
}

#[derive(Default)]
pub struct Pilot {
    /// One of these two tells which keys are held, as the terminal reports releases or not.
    held: Held,
    repeats: Repeats<FlightKey>,
    orders: Orders,
    autopilot: Autopilot,
    /// The last remark, and until when it is shown.
    remark: Option<(&'static str, Time)>,
    asks_to_scuttle_until: Option<Time>,
    /// A move that would strand the ship waits until then, to show whether its key is held.
    hesitates_until: Option<Time>,
}

impl Pilot {
    pub fn hold(&mut self, controls: Vec<(Control, Time)>) {
        self.held.controls = controls;
    }

    pub fn press(&mut self, control: Control, mut sharing: Sharing, model: &Model, now: Time) {
        if self.held.has(control) {
            // Its release will be reported, so nothing has to be guessed, and two can hold keys.
            (self.repeats, sharing) = (Repeats::default(), Sharing::Alone);
        }
        let is_under_way = sharing == Sharing::Alone && self.is_flying_by_held_key(model, now);
        let touch = self.note_key(FlightKey::Control(control), now);
        let Some(seen) = model.ship_to_command() else {
            if model.ship().is_some() && model.turn.is_some() {
                self.say(NOT_YOUR_TURN, now);
            }
            return;
        };
        let ship = self.orders.intended(seen, model);
        self.autopilot.course = None;
        let order = match control {
            Control::Up | Control::Left | Control::Down | Control::Right => {
                control.heading().and_then(|heading| self.steer(heading, ship, sharing, model))
            }
            Control::Phasor | Control::Torpedo => control.weapon().map(Order::Fire),
            // A held key would make them flicker.
            Control::Shields if touch == Touch::Held => None,
            // The key asks for the opposite of what the player sees, so a second press during a
            // cooldown does not undo the first.
            Control::Shields => Some(Order::Shields(!seen.shields_up)),
            Control::Hyperspace => Some(Order::Hyperspace),
            Control::Planet => {
                self.autopilot.course = Some(Course::NearestPlanet);
                None
            }
            Control::Hunt => {
                self.autopilot.course = Some(Course::Hunt);
                None
            }
            Control::Treasure => {
                self.fetch_treasure(ship, model, now);
                None
            }
            Control::Scuttle => {
                self.asks_to_scuttle_until = Some(now + QUESTION_TIME);
                None
            }
        };
        let Some(order) = order else { return };
        self.orders.give(order, touch, model);
        // The tap has ended the arrow's repeats, although the arrow is probably still held.
        let is_tapped_shot = matches!(order, Order::Fire(_)) && touch == Touch::Tapped;
        if is_under_way && is_tapped_shot && !ship.shields_up {
            self.autopilot.course = Some(Course::FlyOn);
        }
    }

    fn note_key(&mut self, key: FlightKey, now: Time) -> Touch {
        self.repeats.note(key, now);
        if self.repeats.held(now).is_some() { Touch::Held } else { Touch::Tapped }
    }

    /// At pace `turns` this is never so, since each move there costs an action.
    fn is_flying_by_held_key(&self, model: &Model, now: Time) -> bool {
        let holds_an_arrow = matches!(self.repeats.held(now), Some(FlightKey::Control(control)) if control.heading().is_some());
        let flies_on = self.autopilot.course == Some(Course::FlyOn);
        model.pace != Pace::Turns && (holds_an_arrow || flies_on)
    }

    /// An arrow turns the ship, or moves it if it faces that way already.
    fn steer(
        &mut self,
        heading: Heading,
        ship: Sighting,
        sharing: Sharing,
        model: &Model,
    ) -> Option<Order> {
        if ship.heading != heading {
            return Some(Order::Turn(heading));
        }
        let insists = self.remark.is_some_and(|(remark, _)| remark == LAST_OF_THE_FUEL)
            && strands(ship, 1, model);
        if sharing == Sharing::SplitScreen && !ship.shields_up && !insists {
            self.autopilot.course = Some(Course::Cruise);
            return None;
        }
        // At pace `turns` a move of any length costs one action, so an arrow goes all the way.
        Some(Order::Move(if model.pace == Pace::Turns { LONGEST_MOVE } else { 1 }))
    }

    fn fetch_treasure(&mut self, ship: Sighting, model: &Model, now: Time) {
        let prize = (wars::modes::of(model.mode).prize)(model, ship);
        self.autopilot.course =
            model.hoard.map(|it| Course::Hoard(it.place)).or(prize.map(Course::To));
        let screen = modes::of(model);
        let why = match prize {
            Some(place) => screen.at_prize(model).filter(|_| place == ship.place),
            None => Some(screen.no_prize()),
        };
        if let Some(why) = why {
            self.say(why, now);
        }
    }

    pub fn advance(&mut self, cells: u32, model: &Model, now: Time) {
        let touch = self.note_key(FlightKey::Digit(cells), now);
        self.autopilot.course = None;
        self.orders.give(Order::Move(cells), touch, model);
    }

    /// How many of `cells` ahead are short of stars and ships. If none is, it says why.
    fn clear_cells(&mut self, ship: Sighting, cells: u32, model: &Model, now: Time) -> Option<u32> {
        let is_clear = |&place: &Place| {
            model.chart.at(place) != Some(Thing::Star) && !model.has_ship_at(place)
        };
        let clear = ship.place.ahead(ship.heading, cells).take_while(is_clear).count();
        if clear > 0 {
            return Some(clear as u32);
        }
        let is_ship = model.has_ship_at(ship.place.step(ship.heading));
        self.say(if is_ship { "A ship is in the way" } else { "Star ahead! Turn away" }, now);
        None
    }

    pub fn end_turn(&mut self, model: &Model, now: Time) {
        if model.actions().is_none() {
            return self.say(NOT_YOUR_TURN, now);
        }
        self.autopilot.course = None;
        self.orders.give(Order::EndTurn, Touch::Tapped, model);
    }

    /// Fires at an enemy in that cell if a shot would reach it, and otherwise sets a course.
    pub fn click(&mut self, place: Place, model: &Model) {
        let Some((heading, weapon)) = shot_at(place, model) else {
            return self.set_course(place, model);
        };
        self.autopilot.course = None;
        self.orders.clear();
        for order in [Order::Turn(heading), Order::Fire(weapon)] {
            self.orders.give(order, Touch::Tapped, model);
        }
    }

    pub fn set_course(&mut self, place: Place, model: &Model) {
        self.autopilot.course = Course::towards(place, model);
    }

    pub fn asks_to_scuttle(&self, now: Time) -> bool {
        self.asks_to_scuttle_until.is_some_and(|until| until > now)
    }

    pub fn withdraw_question(&mut self) {
        self.asks_to_scuttle_until = None;
    }

    pub fn scuttle(&mut self, model: &Model) {
        self.orders.give(Order::Scuttle, Touch::Tapped, model);
    }

    fn say(&mut self, remark: &'static str, now: Time) {
        self.remark = Some((remark, now + REMARK_TIME));
    }

    pub fn remark(&self, now: Time) -> Option<&'static str> {
        let (remark, until) = self.remark?;
        (until > now).then_some(remark)
    }

    pub fn plan(&self, model: &Model) -> Option<FlightPlan> {
        let course = self.autopilot.course?;
        let route = course.route(model.ship_to_command()?, model)?;
        let label = match course {
            Course::Cruise => return None,
            Course::FlyOn => "Flying on: an arrow stops the ship",
            _ if model.beacons.iter().any(|it| route.last() == Some(&it.place)) => {
                "Autopilot: to a beacon"
            }
            _ if navigation::ends_on_planet(model, &route) => "Autopilot: to a planet",
            Course::Hunt => "Autopilot: hunting",
            Course::Hoard(_) => "Autopilot: collecting the hoard",
            Course::To(_) | Course::NearestPlanet => "Autopilot",
        };
        Some(FlightPlan { label, route })
    }

    pub fn deadline(&self, model: &Model, now: Time) -> Option<Time> {
        let next_beat = earliest([self.autopilot.deadline(), self.held.deadline(now)])
            .filter(|_| !model.room.is_waiting());
        let ends =
            [self.remark.map(|(_, until)| until), self.asks_to_scuttle_until, self.hesitates_until];
        let next_end = ends.into_iter().flatten().filter(|&end| end > now).min();
        earliest([next_beat, next_end])
    }

    /// The order to send now, if there is one.
    pub fn next_order(&mut self, model: &Model, now: Time) -> Option<Order> {
        if model.ship().is_none() || model.winner.is_some() {
            self.remark = None;
        }
        let Some(ship) = model.ship_to_command() else {
            // Nothing is left over for the next ship or the next turn.
            self.autopilot.course = None;
            self.orders.clear();
            self.withdraw_question();
            return None;
        };
        if model.room.is_waiting() {
            return None;
        }
        let order = self
            .next_given_order(ship, model, now)
            .or_else(|| self.ask_autopilot(ship, model, now))
            .or_else(|| self.next_held_order(ship, model, now))?;
        self.orders.note_sent(order);
        self.held.note_sent(order, now);
        Some(order)
    }

    /// A move is checked only as it is sent, since the way may have been clear when its key came.
    fn next_given_order(&mut self, ship: Sighting, model: &Model, now: Time) -> Option<Order> {
        while let Some(order) = self.orders.take_next() {
            let Order::Move(cells) = order else { return Some(order) };
            let Some(cells) = self.clear_cells(ship, cells, model, now) else { continue };
            if !strands(ship, cells, model) {
                return Some(Order::Move(cells));
            }
            // Only a tap may strand the ship.
            if self.repeats.was_quick() {
                self.say(LAST_OF_THE_FUEL, now);
                continue;
            }
            self.hesitates_until = self.repeats.tap_is_certain_at().filter(|&time| time > now);
            if self.hesitates_until.is_none() {
                return Some(Order::Move(cells));
            }
            self.orders.put_back(order);
            break;
        }
        None
    }

    /// A held key never strands the ship, and is not heeded while an order of another kind is.
    fn next_held_order(&mut self, ship: Sighting, model: &Model, now: Time) -> Option<Order> {
        let is_free =
            self.autopilot.course.is_none() && self.hesitates_until.is_none_or(|it| it <= now);
        let order = self
            .held
            .order(ship, |weapon| model.vitals.shots(weapon) > 0, now)
            .filter(|_| is_free)?;
        if order == Order::Move(1) {
            if strands(ship, 1, model) {
                self.say(LAST_OF_THE_FUEL, now);
            } else if model.vitals.fuel > 0 && self.clear_cells(ship, 1, model, now).is_some() {
                return Some(order);
            }
            self.held.note_blocked(now);
            return None;
        }
        Some(order)
    }

    fn ask_autopilot(&mut self, ship: Sighting, model: &Model, now: Time) -> Option<Order> {
        self.autopilot.step(ship, model, now).inspect_err(|why| self.say(why, now)).ok()?
    }
}

/// The way to face and the weapon to fire, to hit an enemy at `place`. Torpedoes are few, so one is
/// used only where a phasor would not do.
fn shot_at(place: Place, model: &Model) -> Option<(Heading, Weapon)> {
    let ship = model.ship_to_command()?;
    model.enemies().find(|(_, enemy)| enemy.place == place)?;
    let mut loaded = Weapon::ALL.iter().filter(|&&weapon| model.vitals.shots(weapon) > 0);
    loaded.find_map(|&weapon| {
        Some((navigation::line_of_fire(model, ship.place, place, weapon)?, weapon))
    })
}
