//! A StahrWars client that acts at random, but asks only for what its ship can do: a refusal costs
//! the host less than the real thing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::chart::{Chart, Place};

/// Clockwise: the request, and the step that it faces.
const HEADINGS: [(&str, (i32, i32)); 4] =
    [("r:n", (0, -1)), ("r:e", (1, 0)), ("r:s", (0, 1)), ("r:w", (-1, 0))];

#[derive(Clone, Copy)]
pub enum Wish {
    Turn,
    Move(i32),
    Phasor,
    Torpedo,
    Location,
    Vitals,
}

/// Wishes, each with its share.
pub type Mix = [(Wish, u32)];

#[derive(Clone, Copy)]
struct Stores {
    fuel: i32,
    phasors: i32,
    torpedoes: i32,
}

impl Stores {
    const FULL: Self = Self { fuel: 50, phasors: 50, torpedoes: 10 };
}

pub struct Pilot {
    dice: Xoshiro256PlusPlus,
    pub place: Place,
    heading: usize,
    /// By its own count, which is quicker than asking.
    stores: Stores,
    is_destroyed: bool,
}

impl Pilot {
    pub fn new(seed: usize) -> Self {
        let dice = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        Self {
            dice,
            place: Place::default(),
            heading: 0,
            stores: Stores::FULL,
            is_destroyed: false,
        }
    }

    pub fn hear(&mut self, event: &str) {
        if let Some(fields) = event.strip_prefix("loc:") {
            let facing = HEADINGS.iter().position(|(request, _)| fields.ends_with(&request[1..]));
            (self.place, self.heading) =
                Place::parse(fields).zip(facing).expect("loc has a place and a heading");
            self.is_destroyed = false;
        } else if event.starts_with("damage:") && event.contains(":destroyed") {
            self.is_destroyed = true;
            self.stores = Stores::FULL;
        }
    }

    pub fn next_request(&mut self, mix: &Mix, chart: &Chart) -> &'static str {
        if self.is_destroyed {
            return "me:v";
        }
        let wish = self.wish(mix);
        let is_star =
            |cells| chart.stars.contains(&self.place.ahead(HEADINGS[self.heading].1, cells));
        let (store, cost, request) = match wish {
            Wish::Location => return "me:l",
            Wish::Vitals => return "me:v",
            Wish::Move(cells) if !(1..=cells).any(is_star) => {
                (&mut self.stores.fuel, cells, ["m:1", "m:2", "m:3"][cells as usize - 1])
            }
            Wish::Turn | Wish::Move(_) => {
                return HEADINGS[(self.heading + self.dice.random_range(1..4)) % 4].0;
            }
            Wish::Phasor => (&mut self.stores.phasors, 1, "f:p"),
            Wish::Torpedo => (&mut self.stores.torpedoes, 1, "f:t"),
        };
        *store -= cost;
        // Scuttling is the surest way to restock. Enough for one more request is kept in hand, in
        // case one was on its way when the last ship was destroyed.
        if *store < cost { "scuttle" } else { request }
    }

    fn wish(&mut self, mix: &Mix) -> Wish {
        let roll = self.dice.random_range(0..mix.iter().map(|(_, share)| share).sum());
        let mut so_far = 0;
        let is_rolled = |&&(_, share): &&(Wish, u32)| {
            so_far += share;
            roll < so_far
        };
        mix.iter().find(is_rolled).expect("the roll is below the total").0
    }
}
