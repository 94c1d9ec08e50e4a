//! The numbers of the race.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::base::{Pace, millis};

/// The life of a hoard, in beats.
#[derive(Clone, Copy)]
pub struct HoardTimes {
    /// From the end of one to the announcement of the next.
    pub rest: u32,
    /// From its announcement to its first treasures.
    pub warning: u32,
    /// Over which its treasures appear.
    pub pouring: u32,
    /// From its first treasures until those that are left vanish.
    pub life: u32,
}

/// There are no hoards at pace `free`, where nothing takes time.
pub const fn hoard_times(pace: Pace) -> Option<HoardTimes> {
    match pace {
        Pace::Live => Some(HoardTimes { rest: 3, warning: 11, pouring: 12, life: 22 }),
        Pace::Turns => Some(HoardTimes { rest: 1, warning: 2, pouring: 2, life: 5 }),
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
/// A wreck loses one part in so many of its treasure.
pub const WRECK_PARTS: u32 = 3;
/// Nobody leads with less treasure than this.
pub const LEAST_LEAD: u32 = 100;

/// What a ship loses of its treasure, to whoever has done the damage.
pub const fn loss(treasure: u32, damage: u32, is_wrecked: bool) -> u32 {
    let left = treasure.saturating_sub(damage * LOOT_PER_DAMAGE);
    treasure - left + if is_wrecked { left / WRECK_PARTS } else { 0 }
}

/// After taking a treasure from a hoard, at pace `live`.
pub const LOADING_TIME: Duration = millis(400);
