//! The small things that a model holds.

use crate::base::{Name, Time};
use crate::wars::protocol::Shot;
use crate::wars::report::Wait;
use crate::wars::space::Place;

/// Something that is seen only briefly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flash {
    Shot(Shot),
    Hit { place: Place, damage: u32 },
    Warp(Place),
    Explosion(Place),
}

impl Flash {
    pub const fn place(self) -> Place {
        match self {
            Self::Shot(Shot { from: place, .. })
            | Self::Hit { place, .. }
            | Self::Warp(place)
            | Self::Explosion(place) => place,
        }
    }
}

/// A ship that was destroyed.
#[derive(Clone, Debug, PartialEq)]
pub struct Wreck {
    pub name: Name,
    pub killer: Option<Name>,
    pub at: Time,
}

/// Where an enemy is, as far as this seat can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact<'a> {
    /// Beyond the sensors, this is the middle of its sector.
    pub place: Place,
    /// Beyond the sensors, it is not known.
    pub name: Option<&'a Name>,
}

/// When something happens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Due {
    At(Time),
    /// After so many turns of every captain. The host tells of each change.
    InTurns(u32),
}

impl Due {
    pub fn after(wait: Wait, now: Time) -> Self {
        match wait {
            Wait::Time(time) => Self::At(now + time),
            Wait::Turns(turns) => Self::InTurns(turns),
        }
    }

    pub fn is_to_come(self, now: Time) -> bool {
        match self {
            Self::At(time) => time > now,
            Self::InTurns(turns) => turns > 0,
        }
    }
}

/// What a wreck cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Loss {
    pub treasure: u32,
    pub killer: Option<Name>,
}

/// A place in the scores, from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rank {
    pub rank: u32,
    pub of: u32,
}
