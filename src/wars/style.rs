//! How well a bot flies, and what it is after.

use std::time::Duration;

use crate::base::{Skill, millis};

/// How a bot plays its part in a team.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Teamwork {
    /// The whole team goes for one beacon.
    Together,
    /// Each goes for a beacon of its own.
    Scattered,
}

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The time between orders at pace `live`.
    pub beat: Duration,
    /// The time between lining up on a ship and the first shot at it.
    pub aim: Duration,
    /// How often in a hundred it makes do with a lesser move or shot.
    pub dither: usize,
    /// It goes after enemies this near, and after the leader from further.
    pub hunting_range: u32,
    /// How often in a hundred it notices a threat in time.
    pub vigilance: usize,
    /// It runs for a planet with this much life or less.
    pub flees_at: u32,
    pub uses_shields: bool,
    pub uses_hyperspace: bool,
    /// How many actions it thinks ahead at pace `turns`, in a mode that has a planner.
    pub foresight: u8,
    /// How likely it thinks it, in percent, that others will take the shots which it leaves them.
    pub caution: u32,
    pub teamwork: Teamwork,
    /// It is the target of the tutorial, and plays no game of its own.
    pub is_drone: bool,
}

impl Style {
    pub const DRONE: Self = Self { is_drone: true, ..Self::of(Skill::Easy) };

    pub const fn of(skill: Skill) -> Self {
        match skill {
            Skill::Easy => Self {
                beat: millis(340),
                aim: millis(800),
                dither: 22,
                hunting_range: 6,
                vigilance: 10,
                flees_at: 10,
                uses_shields: true,
                uses_hyperspace: false,
                foresight: 0,
                caution: 0,
                teamwork: Teamwork::Scattered,
                is_drone: false,
            },
            Skill::Normal => Self {
                beat: millis(210),
                aim: millis(400),
                dither: 10,
                hunting_range: 8,
                vigilance: 60,
                flees_at: 20,
                uses_shields: true,
                uses_hyperspace: true,
                foresight: 2,
                caution: 0,
                teamwork: Teamwork::Together,
                is_drone: false,
            },
            Skill::Hard => Self {
                beat: millis(80),
                aim: Duration::ZERO,
                dither: 0,
                hunting_range: 8,
                vigilance: 100,
                flees_at: 35,
                uses_shields: true,
                uses_hyperspace: true,
                foresight: 4,
                caution: 60,
                teamwork: Teamwork::Together,
                is_drone: false,
            },
        }
    }
}
