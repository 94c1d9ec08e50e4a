//! The tutorial's opponent. It shadows the pupil until it has shown what shields are for, and then
//! parks on a planet as a target. It fires only at raised shields, so it never does harm.

use crate::wars::model::Model;
use crate::wars::navigation::{self, steer};
use crate::wars::protocol::{Order, Sighting};
use crate::wars::ship::Weapon;

const SHOTS: u32 = 3;

#[derive(Clone, Default)]
pub struct Drone {
    shots_fired: u32,
    saw_shields: bool,
}

impl Drone {
    pub fn decide(&mut self, model: &Model, ship: Sighting) -> Option<Order> {
        // A pupil may have tried the shields before their lesson.
        let sees_shields = model.enemies().any(|(_, pupil)| pupil.shields_up);
        if !std::mem::replace(&mut self.saw_shields, sees_shields) && sees_shields {
            self.shots_fired = 0;
        }
        if self.shots_fired == SHOTS {
            let is_parked = model.planets.contains(&ship.place);
            let route = navigation::route_to_fuel(model, ship).filter(|_| !is_parked)?;
            return steer(model, ship, &route);
        }
        let pupil = model.nearest_enemy()?;
        let Some(heading) = navigation::phasor_heading(model, ship, pupil) else {
            return steer(model, ship, &navigation::route_to_attack(model, ship, pupil.place)?);
        };
        if ship.heading != heading {
            return Some(Order::Turn(heading));
        }
        if !model.enemies().any(|(_, enemy)| enemy.place == pupil.place && enemy.shields_up) {
            return None;
        }
        self.shots_fired += 1;
        Some(Order::Fire(Weapon::Phasor))
    }
}
