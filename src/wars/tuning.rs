//! The numbers that the designer left open. The tournament benchmark shows their effect.
//!
//! A *beat* is a second, or at pace `turns` one turn of every captain.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::base::{Pace, millis, seconds};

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

/// What a treasure is worth, unless the mode says otherwise.
pub const fn stray_worth(pace: Pace) -> RangeInclusive<i32> {
    match pace {
        Pace::Live => 5..=15,
        Pace::Turns | Pace::Free => 10..=40,
    }
}

pub const fn usual_goal(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 800,
        Pace::Live | Pace::Free => 4000,
    }
}

/// Up to this many ships, new ones start near the others, and all hear of every wreck.
pub const SMALL_GAME: usize = 16;
/// How far from another ship a new one starts, at most, along each axis.
pub const START_WITHIN: i32 = 25;
/// In a team, a new ship starts this near its home.
pub const HOME_REACH: u32 = 3;

/// The actions in a turn.
pub const ACTIONS: u8 = 4;
/// A ship that has been hit since its last turn ends this one with so many shots. With four, the
/// ship that waits would beat the one that spends actions on closing in.
pub const SHOTS_WHEN_HIT: u8 = 3;
/// A landing that repairs this much costs the next turn too.
pub const REPAIR_A_TURN: u32 = 30;

// How long things take at pace `live`.
pub const CELL_TIME: Duration = millis(100);
pub const PHASOR_TIME: Duration = millis(250);
pub const TORPEDO_TIME: Duration = millis(600);
pub const TORPEDO_CELL_TIME: Duration = millis(83);
pub const LANDING_TIME: Duration = millis(1500);
/// For each point that a landing repairs. A phasor does that damage in the same time, so a ship
/// under fire gains nothing by landing.
pub const REPAIR_TIME: Duration = millis(50);
pub const HYPERSPACE_TIME: Duration = millis(1500);
/// A ship that has been off the board cannot act for so long, so that it cannot lie in ambush.
pub const RETURN_TIME: Duration = seconds(1);
/// Bots leave a new ship alone for so long, unless it acts.
pub const PROTECTION_TIME: Duration = seconds(15);
pub const COUNTDOWN_SECONDS: u32 = 3;

// These waits apply at pace `turns` too.
pub const NEW_SHIP_TIME: Duration = seconds(3);
/// Joiners and the starter ships dial a lost host every second.
pub const TIME_TO_COME_BACK: Duration = seconds(5);
pub const INTERMISSION: Duration = seconds(8);
/// People need longer, to read the results and to say whether they want another round.
pub const INTERMISSION_AT_SCREENS: Duration = seconds(15);

/// How long a ship stays on the board without its player. It is enough to destroy a whole ship.
pub const LINGER_TIME: Duration = seconds(5);
