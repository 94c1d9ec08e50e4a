//! The numbers of a conquest.

use std::time::Duration;

use crate::base::{Pace, seconds};
use crate::wars::space::{Place, Sector};

pub const fn goal_for(teams: usize) -> u32 {
    match teams {
        2 => 3000,
        _ => 2000,
    }
}

/// From the middle beacon to each of the others, and from those on to the homes.
pub const BEACON_SPACING: i32 = 12;
/// An enemy this near keeps a beacon from being taken, and a teammate this near fortifies it.
pub const BEACON_GUARD: u32 = 5;
/// What a kill earns a team. With less, it pays to rush at the beacons and die.
pub const fn kill_points(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 100,
        Pace::Live | Pace::Free => 20,
    }
}

/// What a beacon earns in a beat.
pub const fn beacon_points(pace: Pace) -> u32 {
    match pace {
        Pace::Turns => 10,
        Pace::Live | Pace::Free => 1,
    }
}

/// A kill has to open the way to a beacon.
pub const RESPAWN_DELAY: Duration = seconds(6);
/// The countdown where people choose their teams.
pub const SECONDS_TO_CHOOSE: u32 = 10;

/// The place of the middle beacon.
pub const MIDDLE: Place = Place::middle_of(Sector::at(7, 7));
