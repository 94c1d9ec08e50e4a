//! The numbers that the designer left open. The tournament benchmark shows their effect.
//!
//! A *beat* is a second, or at pace `turns` one turn of every captain.

use std::ops::RangeInclusive;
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

/// What a treasure that is not in a hoard is worth.
pub const fn stray_worth(pace: Pace) -> RangeInclusive<i32> {
    match pace {
        Pace::Live => 5..=15,
        Pace::Turns | Pace::Free => 10..=40,
    }
}

/// The life of a hoard, in beats.
#[derive(Clone, Copy)]
pub struct HoardTimes {
    /// From the end of one to the announcement of the next.
    pub rest: u32,
    /// From its announcement to its first treasures.
    pub notice: u32,
    /// Over which its treasures appear.
    pub pouring: u32,
    /// From its first treasures until those that are left vanish.
    pub life: u32,
}

/// There are no hoards at pace `free`, where nothing takes time.
pub const fn hoard_times(pace: Pace) -> Option<HoardTimes> {
    match pace {
        Pace::Live => Some(HoardTimes { rest: 3, notice: 11, pouring: 12, life: 22 }),
        Pace::Turns => Some(HoardTimes { rest: 1, notice: 2, pouring: 2, life: 5 }),
        Pace::Free => None,
    }
}

/// The treasures in a hoard.
pub fn hoard_size(captains: usize) -> u32 {
    (12 + 3 * captains.min(24)) as u32
}

pub const HOARD_WORTH: RangeInclusive<i32> = 35..=55;
/// A hoard's treasures are no further than this from its middle.
pub const HOARD_REACH: u32 = 4;
/// A hoard comes about this far from each captain.
pub const HOARD_DISTANCE: u32 = 20;

/// The treasure that a shot steals for each point of damage. With less, it pays to collect under
/// fire, jump away and never shoot.
pub const LOOT_PER_DAMAGE: u32 = 6;
/// The percentage of its treasure that a wreck loses.
pub const WRECK_LOSS: u32 = 20;
pub const LEADERS_WRECK_LOSS: u32 = 30;
/// Nobody leads with less treasure than this.
pub const LEAST_LEAD: u32 = 100;
/// The most that a wreck pays its killer besides that loss.
pub const BOUNTY: u32 = 200;
/// A bounty is no more than this for each second that the ship has lived.
pub const BOUNTY_A_SECOND: u32 = 3;
/// Nor is it more than this percentage of the ship's treasure.
pub const BOUNTY_SHARE: u32 = 20;

pub const fn usual_goal(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 500,
        Pace::Live | Pace::Free => 4000,
    }
}

pub const fn conquest_goal(teams: usize) -> u32 {
    match teams {
        2 => 3000,
        _ => 2000,
    }
}

/// From the middle beacon to each of the others, and from those on to the homes.
pub const BEACON_SPACING: i32 = 12;
/// An enemy this near keeps a beacon from being taken, and a teammate this near fortifies it.
pub const BEACON_GUARD: u32 = 5;
/// A fortified beacon earns so many times as much. With less, a team does best to scatter.
pub const FORTIFIED_WORTH: u32 = 4;
/// A new ship starts this near its home.
pub const HOME_REACH: u32 = 3;
/// What a kill earns a team, at most: a point for each second that the ship has lived.
pub const KILL_POINTS: u32 = 30;

/// What a beacon earns in a beat.
pub const fn beacon_points(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 15,
        Pace::Live | Pace::Free => 1,
    }
}

/// Up to this many ships, new ones start near the others, and all hear of every wreck.
pub const SMALL_GAME: usize = 16;
/// How far from another ship a new one starts, at most, along each axis.
pub const START_WITHIN: i32 = 25;

/// The actions in a turn.
pub const ACTIONS: u8 = 4;
/// A ship that has been hit since its last turn ends this one with so many shots. With four, the
/// ship that waits would beat the one that spends actions on closing in.
pub const SHOTS_WHEN_HIT: u8 = 3;
/// A landing that repairs this much costs the next turn too.
pub const REPAIR_A_TURN: u32 = 30;
/// How much older a ship is after each of its turns.
pub const AGE_A_TURN: Duration = seconds(5);

// How long things take at pace `live`.
pub const CELL_TIME: Duration = millis(100);
pub const LEADERS_CELL_TIME: Duration = millis(125);
pub const PHASOR_TIME: Duration = millis(250);
pub const TORPEDO_TIME: Duration = millis(600);
pub const TORPEDO_CELL_TIME: Duration = millis(83);
pub const LANDING_TIME: Duration = millis(1500);
/// For each point that a landing repairs. A phasor does that damage in the same time, so a ship
/// under fire gains nothing by landing.
pub const REPAIR_TIME: Duration = millis(50);
/// After taking a treasure from a hoard.
pub const LOADING_TIME: Duration = millis(400);
pub const HYPERSPACE_TIME: Duration = millis(1500);
/// A ship that has been off the board cannot act for so long, so that it cannot lie in ambush.
pub const RETURN_TIME: Duration = seconds(1);
/// Bots leave a new ship alone for so long, unless it acts.
pub const PROTECTION_TIME: Duration = seconds(15);
pub const COUNTDOWN_SECONDS: u32 = 3;
/// The countdown where people choose their teams.
pub const SECONDS_TO_CHOOSE: u32 = 10;

// These waits apply at pace `turns` too.
pub const NEW_SHIP_TIME: Duration = seconds(3);
/// In a conquest a kill has to open the way to a beacon.
pub const CONQUEST_NEW_SHIP_TIME: Duration = seconds(6);
pub const INTERMISSION: Duration = seconds(8);
/// People need longer, to read the results and to say whether they want another round.
pub const INTERMISSION_AT_SCREENS: Duration = seconds(15);

/// How long a ship stays on the board without its player. It is enough to destroy a whole ship.
pub const LINGER_TIME: Duration = seconds(5);
