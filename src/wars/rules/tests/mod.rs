//! The rules, through the wire.

macro_rules! lines {
    ($($line:literal),* $(,)?) => { vec![$(format!($line)),*] };
}

mod combat;
mod conquest;
mod fair_play;
mod flight;
mod floods;
mod live_events;
mod pace;
mod properties;
mod race;
mod rounds;
mod saves;
mod scene;
mod seats;
mod tournaments;
mod turns;
mod universe;
mod wire;

use std::time::Duration;

use scene::{Asking, HOME, Scene, east, of_kind};

use crate::base::choices::Pace::{self, Free, Live, Turns};
use crate::base::{millis, seconds};
use crate::host::testing::{Bench, Peer};
use crate::wars::chart::Thing::{self, BlackHole, Planet, Star, Treasure};
use crate::wars::modes::race::tuning::*;
use crate::wars::protocol::{Event, Occupant};
use crate::wars::ship::Vitals;
use crate::wars::space::Heading::{self, East, North, West};
use crate::wars::space::{Place, Sector};
use crate::wars::tuning::*;

const FULL: Vitals = Vitals::FULL;
/// One phasor shot from the end.
const DYING: Vitals = Vitals { life: 5, ..FULL };
/// The goal at match point.
const LOW_GOAL: u32 = 6;
/// A dying ship with treasure, which is too little to make a leader.
const PRIZE: Vitals = Vitals { treasure: 50 + 5 * LOOT_PER_DAMAGE, ..DYING };
/// What destroying that ship brings: the loot, and the wreck's loss.
const PRIZE_WORTH: u32 = 5 * LOOT_PER_DAMAGE + 50 / WRECK_PARTS;
const SHIELDED: Vitals = Vitals { shields_up: true, ..FULL };
/// The smallest step of the clock.
const TICK: Duration = Duration::from_micros(1);
/// Out of sensor range of `HOME`.
const FAR: Place = HOME.shifted(80, 80);
