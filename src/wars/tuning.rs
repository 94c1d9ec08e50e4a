//! The numbers that the designer left open. `cargo bench --bench tournament` shows their effect.

use std::time::Duration;

use crate::base::choices::Pace;
use crate::base::time::{millis, seconds};

pub const PHASOR_RANGE: u32 = 6;
pub const TORPEDO_RANGE: u32 = 10;

// How many of each thing are in the whole universe of 256 sectors.
pub const STARS: usize = 1024;
pub const PLANETS: usize = 128;
pub const BLACK_HOLES: usize = 77;
pub const TREASURES: usize = 180;
/// No cell is further than this from a planet. It is under half a tank, so a ship can always fly
/// from one planet to the next.
pub const FURTHEST_PLANET: u32 = 22;

pub const LEAST_TREASURE: i32 = 10;
pub const MOST_TREASURE: i32 = 40;
/// The treasure that a shot steals for each point of damage.
pub const LOOT_PER_DAMAGE: u32 = 1;
/// What a player gains for destroying a ship, besides half of its treasure.
pub const BOUNTY: u32 = 200;

pub const fn usual_goal(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 600,
        Pace::Live | Pace::Free => 4000,
    }
}

/// Up to this many ships, new ones start near the others, and all hear of every wreck.
pub const SMALL_GAME: usize = 16;
/// How far from another ship a new one starts, at most, along each axis.
pub const START_WITHIN: i32 = 25;

/// The actions in a turn.
pub const ACTIONS: u8 = 4;

// How long things take at pace `live`.
pub const CELL_TIME: Duration = millis(100);
pub const PHASOR_TIME: Duration = millis(250);
pub const TORPEDO_TIME: Duration = millis(600);
pub const TORPEDO_CELL_TIME: Duration = millis(83);
pub const LANDING_TIME: Duration = seconds(2);
pub const HYPERSPACE_TIME: Duration = millis(1500);
/// A ship that has been off the board cannot act for so long, so that it cannot lie in ambush.
pub const RETURN_TIME: Duration = seconds(1);

// These waits apply at pace `turns` too.
pub const NEW_SHIP_TIME: Duration = seconds(3);
pub const INTERMISSION: Duration = seconds(8);

/// How long a ship stays on the board without its player. It is enough to destroy a whole ship.
pub const LINGER_TIME: Duration = seconds(5);
