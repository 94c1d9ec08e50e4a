//! The autopilot, which flies a course that a player has set. It never fires.

use std::time::Duration;

use super::chart::Thing;
use super::fuel;
use super::model::Model;
use super::navigation::{self, Route};
use super::protocol::{Order, Sighting};
use super::ship::{LONGEST_MOVE, Weapon};
use super::space::{Heading, Place};
use super::tuning;
use crate::base::time::{Time, millis};

/// A cell takes twice as long as by hand, so that skill has an edge.
const BEAT: Duration = millis(200);
/// A hunt is slower still, or else a player could win by following the banner.
const HUNTING_BEAT: Duration = millis(280);
/// Slow enough to stop with a key.
const CRUISING_BEAT: Duration = millis(150);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    To(Place),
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
            Self::To(_) | Self::NearestPlanet => BEAT,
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

/// What the autopilot does next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// It has no course, has arrived, or is waiting for its next beat.
    Idle,
    Give(Order),
    /// The hunt is over, and the enemy lies this way.
    LinedUp(Heading),
    GiveUp(Obstacle),
}

/// Why a course cannot be flown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    NoEnemy,
    TooLittleFuel,
    /// From one cell further on, the fuel would reach no planet.
    LastOfTheFuel,
}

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

    /// Call this only once the ship has answered its last order.
    pub fn step(&mut self, ship: Sighting, model: &Model, now: Time) -> Step {
        let Some(course) = self.course else { return Step::Idle };
        if matches!(course, Course::Cruise | Course::FlyOn) && fuel::strands(ship, 1, model) {
            self.course = None;
            return Step::GiveUp(Obstacle::LastOfTheFuel);
        }
        if now < self.next_beat {
            return Step::Idle;
        }
        if course == Course::Hunt
            && let Some(heading) = heading_to_fire(ship, model)
        {
            self.course = None;
            return Step::LinedUp(heading);
        }
        let Some(route) = course.route(ship, model) else {
            self.course = None;
            let is_alone = course == Course::Hunt && model.nearest_enemy().is_none();
            return Step::GiveUp(if is_alone {
                Obstacle::NoEnemy
            } else {
                Obstacle::TooLittleFuel
            });
        };
        let Some(order) = navigation::steer(model, ship, &route) else {
            self.course = None;
            return Step::Idle;
        };
        if let Order::Move(cells) = order {
            self.next_beat = now + course.beat();
            let lands = route.len() == cells as usize && navigation::ends_on_planet(model, &route);
            // A course with a goal lands only to refuel, and then goes on.
            if lands && !matches!(course, Course::To(_) | Course::Hunt) {
                self.course = None;
            }
        }
        Step::Give(order)
    }
}

/// The way to face, if a phasor would then hit the nearest enemy.
fn heading_to_fire(ship: Sighting, model: &Model) -> Option<Heading> {
    let enemy = model.nearest_enemy().filter(|enemy| enemy.is_sensed())?;
    navigation::line_of_fire(model, ship.place, enemy.place, Weapon::Phasor)
}
