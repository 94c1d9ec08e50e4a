//! From a captain's keys and clicks to orders, one at a time.
//!
//! An order is sent only once the last is answered, and at most one is held back, so a held key
//! never leaves a queue of moves behind it.

use std::time::Duration;

use super::controls::Control;
use crate::base::choices::Pace;
use crate::base::time::{Time, millis, seconds};
use crate::wars::chart::Thing;
use crate::wars::model::Model;
use crate::wars::navigation::{self, Route};
use crate::wars::protocol::{Order, Sighting};
use crate::wars::ship::{LONGEST_MOVE, Weapon};
use crate::wars::space::{Heading, Place};

/// Between the autopilot's moves: a little slower than flying by hand, and easy to follow.
const AUTOPILOT_BEAT: Duration = millis(150);
const REMARK_TIME: Duration = seconds(2);
const SCUTTLE_WARNING: &str = "Press again to scuttle your ship";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Course {
    To(Place),
    Planet,
    Opponent,
    /// Straight on until something is in the way. It spares two people at one keyboard from
    /// holding keys, of which a terminal repeats only the last.
    Cruise,
}

#[derive(Default)]
pub struct Helm {
    /// Sent as soon as the ship has answered the last order.
    held: Option<Order>,
    last_sent: Option<Order>,
    course: Option<Course>,
    next_beat: Time,
    /// Why a key did nothing, and until when to say so.
    remark: Option<(&'static str, Time)>,
}

impl Helm {
    pub fn press(&mut self, control: Control, model: &Model, cruises: bool, now: Time) {
        let Some(ship) = model.ship_to_command() else {
            if model.ship().is_some() && model.winner.is_none() {
                self.say("It is not your turn", now);
            }
            return;
        };
        self.course = None;
        match control {
            Control::Up => self.steer(Heading::North, ship, model, cruises, now),
            Control::Left => self.steer(Heading::West, ship, model, cruises, now),
            Control::Down => self.steer(Heading::South, ship, model, cruises, now),
            Control::Right => self.steer(Heading::East, ship, model, cruises, now),
            Control::Phasor => self.hold(Order::Fire(Weapon::Phasor), model),
            Control::Torpedo => self.hold(Order::Fire(Weapon::Torpedo), model),
            Control::Shields => self.hold(Order::Shields(!ship.shields_up), model),
            Control::Hyperspace => self.hold(Order::Hyperspace, model),
            Control::Planet => self.course = Some(Course::Planet),
            Control::Hunt => self.course = Some(Course::Opponent),
            Control::Treasure => {
                match model.treasures.iter().min_by_key(|it| ship.place.distance(**it)) {
                    Some(&treasure) => self.course = Some(Course::To(treasure)),
                    None => self.say("No treasure is in range of the sensors", now),
                }
            }
            Control::Scuttle if self.remark(now) == Some(SCUTTLE_WARNING) => {
                self.remark = None;
                self.hold(Order::Scuttle, model);
            }
            Control::Scuttle => self.say(SCUTTLE_WARNING, now),
        }
    }

    fn steer(&mut self, heading: Heading, ship: Sighting, model: &Model, cruises: bool, now: Time) {
        let turning_to = self.held.or(self.last_sent.filter(|_| model.room.is_waiting()));
        let facing =
            if let Some(Order::Turn(heading)) = turning_to { heading } else { ship.heading };
        if facing != heading {
            return self.hold(Order::Turn(heading), model);
        }
        if cruises && !ship.shields_up {
            self.course = Some(Course::Cruise);
            return;
        }
        // Where a move of any length costs an action, a key goes as far as it can.
        self.move_ahead(
            Sighting { heading, ..ship },
            if model.pace == Pace::Turns { LONGEST_MOVE } else { 1 },
            model,
            now,
        );
    }

    pub fn advance(&mut self, cells: u32, model: &Model, now: Time) {
        self.course = None;
        if let Some(ship) = model.ship_to_command() {
            self.move_ahead(ship, cells, model, now);
        }
    }

    fn move_ahead(&mut self, ship: Sighting, cells: u32, model: &Model, now: Time) {
        let is_clear = |place: &Place| {
            model.chart.at(*place) != Some(Thing::Star) && !model.has_ship_at(*place)
        };
        match ship.place.ahead(ship.heading, cells).take_while(is_clear).count() {
            0 if model.has_ship_at(ship.place.step(ship.heading)) => {
                self.say("A ship is in the way", now)
            }
            0 => self.say("Star ahead! Turn away", now),
            clear => self.hold(Order::Move(clear as u32), model),
        }
    }

    pub fn end_turn(&mut self) {
        (self.course, self.held) = (None, Some(Order::EndTurn));
    }

    pub fn set_course(&mut self, place: Place, model: &Model) {
        let is_opponent = model.opponents().any(|(_, ship)| ship.place == place);
        self.course = if is_opponent {
            Some(Course::Opponent)
        } else {
            navigation::berth(model, place).map(Course::To)
        };
    }

    /// A repeat of the order under way is a held key, and is dropped.
    fn hold(&mut self, order: Order, model: &Model) {
        let same_kind = |sent: Order| {
            sent == order || matches!((sent, order), (Order::Move(_), Order::Move(_)))
        };
        if !model.room.is_waiting() || !self.last_sent.is_some_and(same_kind) {
            self.held = Some(order);
        }
    }

    fn say(&mut self, remark: &'static str, now: Time) {
        self.remark = Some((remark, now + REMARK_TIME));
    }

    pub fn remark(&self, now: Time) -> Option<&'static str> {
        self.remark.filter(|&(_, until)| until > now).map(|(remark, _)| remark)
    }

    /// What the autopilot is doing, and the cells it means to cross.
    pub fn plan(&self, model: &Model) -> Option<(&'static str, Route)> {
        let (course, ship) = (self.course?, model.ship_to_command()?);
        let route = route(course, ship, model)?;
        let doing = match course {
            Course::Cruise => return None,
            _ if route.last().is_some_and(|end| model.planets.contains(end)) => {
                "Autopilot: to a planet"
            }
            Course::Opponent => "Autopilot: hunting",
            Course::To(_) | Course::Planet => "Autopilot",
        };
        Some((doing, route))
    }

    pub fn deadline(&self, model: &Model, now: Time) -> Option<Time> {
        let beat = self.course.filter(|_| !model.room.is_waiting()).map(|_| self.next_beat);
        beat.into_iter()
            .chain(self.remark.map(|(_, until)| until).filter(|&until| until > now))
            .min()
    }

    pub fn next_order(&mut self, model: &Model, now: Time) -> Option<Order> {
        let ship = model.ship_to_command();
        if ship.is_none() {
            self.course = None;
        }
        if model.ship().is_none() || model.winner.is_some() {
            self.remark = None;
        }
        if model.room.is_waiting() {
            return None;
        }
        let order = match self.held.take() {
            // The ship may have turned or moved since the key was pressed.
            Some(Order::Move(cells)) => ship.and_then(|ship| {
                self.move_ahead(ship, cells, model, now);
                self.held.take()
            }),
            Some(order) => Some(order),
            None => self.autopilot(ship?, model, now),
        };
        self.last_sent = order.or(self.last_sent);
        order
    }

    fn autopilot(&mut self, ship: Sighting, model: &Model, now: Time) -> Option<Order> {
        let course = self.course.filter(|_| now >= self.next_beat)?;
        let quarry = model
            .nearest_opponent()
            .filter(|(_, name)| course == Course::Opponent && name.is_some());
        if let Some(heading) = quarry
            .and_then(|(it, _)| navigation::line_of_fire(model, ship.place, it, Weapon::Phasor))
        {
            self.course = None;
            self.say("In your sights: fire!", now);
            return Some(Order::Turn(heading));
        }
        let route = route(course, ship, model);
        let order = route.as_ref().and_then(|route| navigation::steer(model, ship, route));
        match (order, &route, course) {
            (Some(Order::Move(cells)), Some(route), _) => {
                self.next_beat = now + AUTOPILOT_BEAT;
                let ends_here = matches!(course, Course::Planet | Course::Cruise);
                if ends_here
                    && route.len() == cells as usize
                    && model.planets.contains(&route[route.len() - 1])
                {
                    self.course = None;
                }
            }
            (Some(_), ..) => {}
            (None, Some(_), _) | (None, _, Course::Cruise) => self.course = None,
            (None, None, _) => {
                self.course = None;
                let is_alone = course == Course::Opponent && model.nearest_opponent().is_none();
                self.say(
                    if is_alone {
                        "No opponent is flying just now"
                    } else {
                        "The fuel will not reach"
                    },
                    now,
                );
            }
        }
        order
    }
}

/// Empty on arrival, and `None` if there is no way.
fn route(course: Course, ship: Sighting, model: &Model) -> Option<Route> {
    match course {
        Course::To(place) if place == ship.place => Some(Route::new()),
        Course::To(place)
            if model.has_ship_at(place) && ship.place.distance(place) <= LONGEST_MOVE =>
        {
            Some(Route::new())
        }
        Course::To(place) => navigation::leg(model, ship, place),
        Course::Planet => navigation::route_to_fuel(model, ship),
        Course::Opponent => {
            let (quarry, _) = model.nearest_opponent()?;
            navigation::leg(model, ship, navigation::firing_place(model, ship.place, quarry)?)
        }
        Course::Cruise => {
            let next = ship.place.step(ship.heading);
            let is_safe = matches!(model.chart.at(next), None | Some(Thing::Planet))
                && !model.has_ship_at(next);
            (is_safe && model.vitals.fuel > 0).then(|| vec![next])
        }
    }
}
