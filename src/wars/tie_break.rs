//! How the autopilot and the bots choose between ways that are equally good.
//!
//! A liking for north or east would favour one team's home, so each team has the same
//! likings as seen from its own home. The ship's heading would not do in place of that, since each
//! turn could then call for another.

use super::model::Model;
use super::space::{Heading, Place};

/// Where a cell lies, with no regard to the compass. Left sorts first, and then ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bearing {
    right: i32,
    behind: i32,
}

#[derive(Clone, Copy)]
pub struct TieBreak {
    /// The way from home to the beacons, or without a home north.
    forward: Heading,
    /// With three teams either hand favours one home, so in half the universes the two swap.
    is_mirrored: bool,
}

impl TieBreak {
    pub fn of(model: &Model) -> Self {
        let home = model.own_home();
        let forward =
            home.zip(model.beacons.first()).and_then(|(home, to)| home.heading_to(to.place));
        Self {
            forward: forward.unwrap_or(Heading::North),
            // The number of planets is a toss of a coin that everyone sees alike.
            is_mirrored: model.planets.len().is_multiple_of(2),
        }
    }

    pub const fn bearing(self, from: Place, to: Place) -> Bearing {
        let (east, south) = from.offset_to(to);
        let (ahead_east, ahead_south) = self.forward.offset();
        let right = south * ahead_east - east * ahead_south;
        Bearing {
            right: if self.is_mirrored { -right } else { right },
            behind: -(east * ahead_east + south * ahead_south),
        }
    }

    /// Sorts cells by their distance, with no ties.
    pub const fn nearness(self, from: Place, to: Place) -> (u32, Bearing) {
        (from.distance(to), self.bearing(from, to))
    }

    /// All four, in the order of their bearings.
    pub fn headings(self) -> [Heading; 4] {
        let origin = Place::default();
        let mut headings = [Heading::North, Heading::East, Heading::South, Heading::West];
        headings.sort_by_key(|&heading| self.bearing(origin, origin.step(heading)));
        headings
    }
}

#[cfg(test)]
mod tests {
    use Heading::{East, North, South, West};

    use super::*;

    #[test]
    fn every_home_has_the_same_likings_from_its_own_side() {
        let headings = |forward, is_mirrored| TieBreak { forward, is_mirrored }.headings();
        assert_eq!(headings(North, false), [West, North, South, East]);
        assert_eq!(headings(East, false), [North, East, West, South]);
        assert_eq!(headings(West, false), [South, West, East, North]);
        assert_eq!(headings(West, true), [North, West, East, South]);
    }
}
