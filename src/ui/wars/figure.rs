//! The things in a view of space.

use super::badges::Badge;
use crate::term::Livery;
use crate::term::pixels::Point;
use crate::wars::{Flash, Heading, Shot, Sighting, Thing};

#[derive(Clone, Copy)]
pub enum Figure {
    Thing(Thing),
    /// A planet that a team can hold.
    Beacon(Badge),
    /// The cells within so many of a beacon, or of a hoard that is on its way.
    Zone(u32, Livery),
    /// A cell that the autopilot means to cross.
    Route,
    /// A cell that a phasor would cross. At pace `turns` it has the digit that moves there.
    Aim(Heading, Livery, Option<char>),
    Pointer,
    Ship(Ship),
    /// With how much of its time is over, from 0 to 1.
    Flash(Flash, f32),
    /// One step of a torpedo, and how far it has come. From 1 to 2 its smoke clears.
    Torpedo(Shot, f32),
}

#[derive(Clone, Copy)]
pub struct Ship {
    pub sighting: Sighting,
    pub badge: Badge,
    /// The share of its life that is left.
    pub life: f32,
    pub is_struck: bool,
    /// How many cells east and south of its place it still is, while it glides there.
    pub lag: Point,
    /// From 1 in flight to 0 at rest.
    pub thrust: f32,
}

impl Ship {
    pub fn at_rest(sighting: Sighting, badge: Badge) -> Self {
        Self { sighting, badge, life: 1.0, is_struck: false, lag: (0.0, 0.0), thrust: 0.0 }
    }
}

impl Figure {
    /// Later layers hide earlier ones. Nothing harmless hides what a captain has to dodge or fetch.
    pub const fn layer(&self) -> u8 {
        match self {
            Self::Zone(..) => 0,
            Self::Route | Self::Aim(..) | Self::Pointer => 1,
            Self::Flash(Flash::Explosion(_) | Flash::Warp(_), _) => 2,
            Self::Thing(_) => 3,
            Self::Beacon(_) => 4,
            Self::Flash(..) | Self::Torpedo(..) => 5,
            Self::Ship(_) => 6,
        }
    }
}
