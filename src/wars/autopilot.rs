//! The autopilot, which flies a course that a player has set. It never fires.

use std::time::Duration;

use super::chart::Thing;
use super::model::Model;
use super::navigation::{self, Route};
use super::protocol::{Order, Sighting};
use super::ship::LONGEST_MOVE;
use super::space::Place;
use super::{modes, tuning};
use crate::base::{Pace, Time, millis};

/// A cell takes twice as long as by hand, so that skill has an edge.
const BEAT: Duration = millis(200);
/// A hunt is slower still, or else a player could win by following the banner.
const HUNTING_BEAT: Duration = millis(280);
/// Slow enough to stop with a key.
const CRUISING_BEAT: Duration = millis(150);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    To(Place),
    /// From treasure to treasure, until the hoard at this place is gone.
    Hoard(Place),
    NearestPlanet,
    /// To where a phasor would hit the nearest enemy.
    Hunt,
    /// Straight on, until something is in the way or the fuel would no longer reach a planet.
    Cruise,
    /// The same at full speed, in place of a held key.
    FlyOn,
}

impl Course {
    /// The course for a cell that a player has chosen. There is none if it is walled in by stars.
    pub fn towards(place: Place, model: &Model) -> Option<Self> {
        if model.enemies().any(|(_, ship)| ship.place == place) {
            return Some(Self::Hunt);
        }
        navigation::stopping_place(model, place).map(Self::To)
    }

    /// The time between moves.
    fn beat(self) -> Duration {
        match self {
            Self::FlyOn => tuning::CELL_TIME,
            Self::Cruise => CRUISING_BEAT,
            Self::To(_) | Self::Hoard(_) | Self::NearestPlanet => BEAT,
            Self::Hunt => HUNTING_BEAT,
        }
    }

    /// The cells to cross next. The route is empty on arrival, and `None` if there is no way.
    pub fn route(self, ship: Sighting, model: &Model) -> Option<Route> {
        match self {
            Self::To(goal) => {
                let is_taken = model.has_ship_at(goal) && ship.place.distance(goal) <= LONGEST_MOVE;
                if goal == ship.place || is_taken {
                    return Some(Route::new());
                }
                // There is no route to a cell that a ship is on.
                let is_free = !model.has_ship_at(goal);
                let goal = if is_free { goal } else { navigation::free_cell_by(model, goal)? };
                navigation::next_leg(model, ship, goal)
            }
            Self::Hoard(_) => {
                Self::To((modes::of(model.mode).prize)(model, ship)?).route(ship, model)
            }
            Self::NearestPlanet => navigation::route_to_fuel(model, ship),
            Self::Hunt => navigation::route_to_attack(model, ship, model.nearest_enemy()?.place),
            Self::Cruise | Self::FlyOn => {
                let next = ship.place.step(ship.heading);
                let is_safe = matches!(model.chart.at(next), None | Some(Thing::Planet));
                let can_go_on = is_safe && !model.has_ship_at(next) && model.vitals.fuel > 0;
                Some(if can_go_on { vec![next] } else { Route::new() })
            }
        }
    }
}

pub const OUT_OF_REACH: &str = "The fuel will not reach";
pub const LAST_OF_THE_FUEL: &str = "Low fuel: any further strands you";

#[derive(Debug, Default)]
pub struct Autopilot {
    /// It is cleared on arrival, and when there is no way.
    pub course: Option<Course>,
    next_beat: Time,
}

impl Autopilot {
    pub fn deadline(&self) -> Option<Time> {
        self.course.map(|_| self.next_beat)
    }

    /// The next order, or else why the course is given up. Call this only once the ship has answered
    /// its last order.
    pub fn step(
        &mut self,
        ship: Sighting,
        model: &Model,
        now: Time,
    ) -> Result<Option<Order>, &'static str> {
        let Some(course) = self.course.take() else { return Ok(None) };
        if matches!(course, Course::Cruise | Course::FlyOn) && navigation::strands(ship, 1, model) {
            return Err(LAST_OF_THE_FUEL);
        }
        if matches!(course, Course::Hoard(place) if model.hoard.is_none_or(|it| it.place != place))
        {
            return Ok(None);
        }
        if now < self.next_beat {
            self.course = Some(course);
            return Ok(None);
        }
        if course == Course::Hunt {
            let enemy = model.nearest_enemy().ok_or("No opponent is flying just now")?;
            if let Some(heading) = navigation::phasor_heading(model, ship, enemy) {
                return Ok(Some(Order::Turn(heading)));
            }
        }
        let route = course.route(ship, model).ok_or(OUT_OF_REACH)?;
        let order = navigation::steer(model, ship, &route);
        let waits_for_more =
            order.is_none() && matches!(course, Course::Hoard(_)) && model.pace == Pace::Live;
        self.course = (order.is_some() || waits_for_more).then_some(course);
        if waits_for_more {
            self.next_beat = now + course.beat();
        }
        if let Some(Order::Move(cells)) = order {
            self.next_beat = now + course.beat();
            let lands = route.len() == cells as usize && navigation::ends_on_planet(model, &route);
            // A course with a goal lands only to refuel, and then goes on.
            if lands && !matches!(course, Course::To(_) | Course::Hoard(_) | Course::Hunt) {
                self.course = None;
            }
        }
        Ok(order)
    }
}
