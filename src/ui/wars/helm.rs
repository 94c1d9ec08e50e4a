//! From a player's keys and clicks to orders, one at a time.
//!
//! An order is sent only once the last is answered, and at most one waits behind it, so a held key
//! never leaves a queue of moves.

use std::time::Duration;

use super::controls::Control;
use crate::base::choices::Pace;
use crate::base::time::{Time, earliest, seconds};
use crate::wars::autopilot::{Autopilot, Course, Obstacle, Step};
use crate::wars::chart::Thing;
use crate::wars::model::Model;
use crate::wars::navigation::{self, Route};
use crate::wars::protocol::{Order, Sighting};
use crate::wars::ship::{LONGEST_MOVE, Weapon};
use crate::wars::space::Place;

const REMARK_TIME: Duration = seconds(2);

/// Whether a player has the keyboard alone. A terminal repeats only the key that was pressed last,
/// so two who share it cannot both hold keys, and their ships cruise instead.
#[derive(Clone, Copy, PartialEq)]
pub enum Seating {
    Alone,
    SplitScreen,
}

/// What the helm has to say about a key or a course.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Remark {
    NotYourTurn,
    ShipAhead,
    StarAhead,
    NoTreasure,
    InYourSights,
    GaveUp(Obstacle),
    ScuttleWarning,
}

impl Remark {
    pub const fn text(self) -> &'static str {
        match self {
            Self::NotYourTurn => "It is not your turn",
            Self::ShipAhead => "A ship is in the way",
            Self::StarAhead => "Star ahead! Turn away",
            Self::NoTreasure => "No treasure is in range of the sensors",
            Self::InYourSights => "In your sights: fire!",
            Self::GaveUp(Obstacle::NoEnemy) => "No opponent is flying just now",
            Self::GaveUp(Obstacle::TooLittleFuel) => "The fuel will not reach",
            Self::ScuttleWarning => "Press again to scuttle your ship",
        }
    }
}

/// What the autopilot is doing, and the cells that it means to cross.
pub struct Plan {
    pub label: &'static str,
    pub route: Route,
}

#[derive(Default)]
pub struct Helm {
    /// It is sent as soon as the ship has answered the last order.
    waiting: Option<Order>,
    last_sent: Option<Order>,
    autopilot: Autopilot,
    /// The last remark, and until when it is shown.
    remark: Option<(Remark, Time)>,
}

impl Helm {
    pub fn press(&mut self, control: Control, seating: Seating, model: &Model, now: Time) {
        let Some(ship) = model.ship_to_command() else {
            if model.ship().is_some() && model.winner.is_none() {
                self.say(Remark::NotYourTurn, now);
            }
            return;
        };
        self.autopilot.course = None;
        if let Some(heading) = control.heading() {
            if self.intended(ship, model).heading != heading {
                self.give(Order::Turn(heading), model);
            } else if seating == Seating::SplitScreen && !ship.shields_up {
                self.autopilot.course = Some(Course::Cruise);
            } else {
                // At pace `turns` a move of any length costs one action, so a key goes all the way.
                let cells = if model.pace == Pace::Turns { LONGEST_MOVE } else { 1 };
                self.move_ahead(Sighting { heading, ..ship }, cells, model, now);
            }
        }
        match control {
            Control::Up | Control::Left | Control::Down | Control::Right => {}
            Control::Phasor => self.give(Order::Fire(Weapon::Phasor), model),
            Control::Torpedo => self.give(Order::Fire(Weapon::Torpedo), model),
            Control::Shields => self.give(Order::Shields(!ship.shields_up), model),
            Control::Hyperspace => self.give(Order::Hyperspace, model),
            Control::Planet => self.autopilot.course = Some(Course::NearestPlanet),
            Control::Hunt => self.autopilot.course = Some(Course::Hunt),
            Control::Treasure => match Course::to_nearest_treasure(ship, model) {
                Some(course) => self.autopilot.course = Some(course),
                None => self.say(Remark::NoTreasure, now),
            },
            Control::Scuttle if self.remark(now) == Some(Remark::ScuttleWarning) => {
                self.remark = None;
                self.give(Order::Scuttle, model);
            }
            Control::Scuttle => self.say(Remark::ScuttleWarning, now),
        }
    }

    /// The ship as it will face once the last order given has been carried out.
    fn intended(&self, ship: Sighting, model: &Model) -> Sighting {
        match self.waiting.or(self.unanswered(model)) {
            Some(Order::Turn(heading)) => Sighting { heading, ..ship },
            _ => ship,
        }
    }

    fn unanswered(&self, model: &Model) -> Option<Order> {
        if model.room.is_waiting() { self.last_sent } else { None }
    }

    pub fn advance(&mut self, cells: u32, model: &Model, now: Time) {
        self.autopilot.course = None;
        if let Some(ship) = model.ship_to_command() {
            self.move_ahead(ship, cells, model, now);
        }
    }

    fn move_ahead(&mut self, ship: Sighting, cells: u32, model: &Model, now: Time) {
        if let Some(order) = self.safe_move(ship, cells, model, now) {
            self.give(order, model);
        }
    }

    /// A move of up to `cells` that stops short of stars and ships. If there is none, it says why.
    fn safe_move(&mut self, ship: Sighting, cells: u32, model: &Model, now: Time) -> Option<Order> {
        let is_clear = |&place: &Place| {
            model.chart.at(place) != Some(Thing::Star) && !model.has_ship_at(place)
        };
        let clear = ship.place.ahead(ship.heading, cells).take_while(is_clear).count();
        if clear > 0 {
            return Some(Order::Move(clear as u32));
        }
        let is_ship = model.has_ship_at(ship.place.step(ship.heading));
        self.say(if is_ship { Remark::ShipAhead } else { Remark::StarAhead }, now);
        None
    }

    pub fn end_turn(&mut self) {
        self.autopilot.course = None;
        self.waiting = Some(Order::EndTurn);
    }

    pub fn set_course(&mut self, place: Place, model: &Model) {
        self.autopilot.course = Course::towards(place, model);
    }

    /// Lines up an order. One that repeats the unanswered order is taken for a held key.
    fn give(&mut self, order: Order, model: &Model) {
        let is_repeat = match (self.unanswered(model), order) {
            (Some(Order::Move(_)), Order::Move(_)) => true,
            (unanswered, _) => unanswered == Some(order),
        };
        if !is_repeat {
            self.waiting = Some(order);
        }
    }

    fn say(&mut self, remark: Remark, now: Time) {
        self.remark = Some((remark, now + REMARK_TIME));
    }

    pub fn remark(&self, now: Time) -> Option<Remark> {
        let (remark, until) = self.remark?;
        (until > now).then_some(remark)
    }

    pub fn plan(&self, model: &Model) -> Option<Plan> {
        let course = self.autopilot.course?;
        let route = course.route(model.ship_to_command()?, model)?;
        let label = match course {
            Course::Cruise => return None,
            _ if navigation::ends_on_planet(model, &route) => "Autopilot: to a planet",
            Course::Hunt => "Autopilot: hunting",
            Course::To(_) | Course::NearestPlanet => "Autopilot",
        };
        Some(Plan { label, route })
    }

    pub fn deadline(&self, model: &Model, now: Time) -> Option<Time> {
        let next_beat = if model.room.is_waiting() { None } else { self.autopilot.deadline() };
        let end_of_remark = self.remark.map(|(_, until)| until).filter(|&until| until > now);
        earliest([next_beat, end_of_remark])
    }

    /// The order to send now, if there is one.
    pub fn next_order(&mut self, model: &Model, now: Time) -> Option<Order> {
        let ship = model.ship_to_command();
        if ship.is_none() {
            self.autopilot.course = None;
        }
        if model.ship().is_none() || model.winner.is_some() {
            self.remark = None;
        }
        if model.room.is_waiting() {
            return None;
        }
        let order = match self.waiting.take() {
            // The ship may have turned or moved since the key was pressed.
            Some(Order::Move(cells)) => self.safe_move(ship?, cells, model, now)?,
            Some(order) => order,
            None => self.ask_autopilot(ship?, model, now)?,
        };
        self.last_sent = Some(order);
        Some(order)
    }

    fn ask_autopilot(&mut self, ship: Sighting, model: &Model, now: Time) -> Option<Order> {
        match self.autopilot.step(ship, model, now) {
            Step::Idle => None,
            Step::Give(order) => Some(order),
            Step::LinedUp(heading) => {
                self.say(Remark::InYourSights, now);
                Some(Order::Turn(heading))
            }
            Step::GiveUp(obstacle) => {
                self.say(Remark::GaveUp(obstacle), now);
                None
            }
        }
    }
}
