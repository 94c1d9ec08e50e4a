//! The orders that a player has given, and the ship has not yet carried out.
//!
//! An order is sent only once the last is answered. The rest wait here, where a later key can still
//! change them.

use std::collections::VecDeque;

use crate::wars::{Model, Order, Sighting};

/// More would have the ship act on keys that its player has forgotten pressing.
const MOST_WAITING: usize = 6;

/// How the key for an order was pressed.
#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Tapped,
    Held,
}

#[derive(Default)]
pub struct Orders {
    waiting: VecDeque<Order>,
    last_sent: Option<Order>,
}

impl Orders {
    /// Every tap is another move or shot. A held key only keeps the ship busy, so that the ship
    /// stops when the key is let go.
    pub fn give(&mut self, order: Order, touch: Touch, model: &Model) {
        if !is_shot(order) {
            self.drop_spare_shots();
        }
        let is_once_enough = !matches!(order, Order::Move(_) | Order::Fire(_));
        if touch == Touch::Held || is_once_enough {
            while self.waiting.back().is_some_and(|&last| is_alike(last, order)) {
                self.waiting.pop_back();
            }
            if self.unfinished(model).last().is_some_and(|last| is_alike(last, order)) {
                return;
            }
        }
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(order);
        }
    }

    /// Keeps only the first waiting shot, so that a player who has hammered on the trigger can
    /// still turn away or raise shields in time.
    fn drop_spare_shots(&mut self) {
        let mut shots = 0;
        self.waiting.retain(|&order| {
            shots += usize::from(is_shot(order));
            !is_shot(order) || shots == 1
        });
    }

    /// The order that the host has yet to answer, and then those that wait.
    fn unfinished(&self, model: &Model) -> impl Iterator<Item = Order> {
        let unanswered = if model.room.is_waiting() { self.last_sent } else { None };
        unanswered.into_iter().chain(self.waiting.iter().copied())
    }

    /// The ship with the heading and shields that it will have when all of these are done.
    pub fn intended(&self, mut ship: Sighting, model: &Model) -> Sighting {
        for order in self.unfinished(model) {
            match order {
                Order::Turn(heading) => ship.heading = heading,
                Order::Shields(up) => ship.shields_up = up,
                _ => {}
            }
        }
        ship
    }

    pub fn take_next(&mut self) -> Option<Order> {
        self.waiting.pop_front()
    }

    pub fn put_back(&mut self, order: Order) {
        self.waiting.push_front(order);
    }

    pub fn note_sent(&mut self, order: Order) {
        self.last_sent = Some(order);
    }

    pub fn clear(&mut self) {
        self.waiting.clear();
    }
}

fn is_shot(order: Order) -> bool {
    matches!(order, Order::Fire(_))
}

fn is_alike(one: Order, other: Order) -> bool {
    one == other || matches!((one, other), (Order::Move(_), Order::Move(_)))
}
