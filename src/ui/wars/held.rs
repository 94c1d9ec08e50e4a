//! Flying and firing from the press of a key to its release, where the terminal reports that.

use std::time::Duration;

use super::scene::{Scene, is_split};
use crate::base::{PersonId, Time, millis};
use crate::ui::controls::{Control, Side};
use crate::wars::tuning::{CELL_TIME, PHASOR_TIME, TORPEDO_TIME};
use crate::wars::{Heading, Order, Sighting, Weapon};

/// A key that is let go before this was tapped, and has acted once.
const TAP: Duration = millis(130);
/// A shot keeps a ship from moving. With an arrow down too, it flies this long between two shots.
const BETWEEN_SHOTS: Duration = millis(200);

/// This person's controls whose keys are down, each with the time of its press.
pub fn controls(person: PersonId, scene: &Scene) -> Vec<(Control, Time)> {
    let own_side = Side::ALL[usize::from(person != PersonId::FIRST)];
    let controls = scene.keys_down.at(scene.now).filter_map(|down| {
        let (side, control) = scene.settings.keys.find_typed(down.key)?;
        (!is_split(scene) || side == own_side).then_some((control, down.since))
    });
    controls.collect()
}

#[derive(Default)]
pub struct Held {
    /// In the order of their presses.
    pub controls: Vec<(Control, Time)>,
    /// When the last order will have been carried out. One that was sent sooner would wait at the
    /// host, and be carried out after its key was let go.
    ready_at: Time,
    next_shot: Time,
}

impl Held {
    pub fn has(&self, control: Control) -> bool {
        self.controls.iter().any(|&(held, _)| held == control)
    }

    pub fn note_sent(&mut self, order: Order, now: Time) {
        let busy = match order {
            Order::Move(_) => CELL_TIME,
            Order::Fire(Weapon::Phasor) => PHASOR_TIME,
            Order::Fire(Weapon::Torpedo) => TORPEDO_TIME,
            _ => return,
        };
        self.ready_at = now + busy;
        if let Order::Fire(_) = order {
            self.next_shot = self.ready_at + BETWEEN_SHOTS;
        }
    }

    /// The newest key of each kind counts.
    fn newest<T>(&self, meaning: fn(Control) -> Option<T>) -> Option<(T, Time)> {
        self.controls
            .iter()
            .rev()
            .find_map(|&(control, since)| Some((meaning(control)?, since + TAP)))
    }

    /// What the keys ask for next, and from when on.
    fn plan(&self, ship: Sighting, is_loaded: impl Fn(Weapon) -> bool) -> Option<(Order, Time)> {
        let way: Option<(Heading, _)> = self.newest(Control::heading);
        let trigger = self.newest(Control::weapon).filter(|&(weapon, _)| is_loaded(weapon));
        let (order, due) = match (way, trigger) {
            (Some((heading, _)), _) if heading != ship.heading => {
                return Some((Order::Turn(heading), Time::START));
            }
            _ if ship.shields_up => return None,
            (Some(_), Some((weapon, due))) if self.next_shot <= self.ready_at => {
                (Order::Fire(weapon), due)
            }
            (Some((_, due)), _) => (Order::Move(1), due),
            (None, trigger) => trigger.map(|(weapon, due)| (Order::Fire(weapon), due))?,
        };
        Some((order, due.max(self.ready_at)))
    }

    pub fn order(
        &self,
        ship: Sighting,
        is_loaded: impl Fn(Weapon) -> bool,
        now: Time,
    ) -> Option<Order> {
        self.plan(ship, is_loaded).filter(|&(_, due)| due <= now).map(|(order, _)| order)
    }

    /// The way is blocked. It is tried again soon, and meanwhile nothing holds up a shot.
    pub fn note_blocked(&mut self, now: Time) {
        (self.ready_at, self.next_shot) = (now + CELL_TIME / 2, now);
    }

    pub fn deadline(&self, now: Time) -> Option<Time> {
        let times = self.controls.iter().flat_map(|&(_, since)| [since + TAP, self.ready_at]);
        times.filter(|&time| time > now).min()
    }
}
