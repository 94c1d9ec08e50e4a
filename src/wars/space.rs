//! The geometry of a universe that wraps both ways.

use std::fmt;

use crate::base::{Fields, GameRng, GridSquare, Square, words};

pub type Sector = GridSquare<16>;

const SECTOR_SIDE: i32 = Square::SIDE as i32;
const SIDE: i32 = SECTOR_SIDE * Sector::SIDE as i32;
/// A ship senses ships and treasure this many sectors to each side.
const SENSOR_SECTORS: i32 = 2;

words!(Heading { North = "n", East = "e", South = "s", West = "w" });

impl Heading {
    pub const fn offset(self) -> (i32, i32) {
        match self {
            Self::North => (0, -1),
            Self::East => (1, 0),
            Self::South => (0, 1),
            Self::West => (-1, 0),
        }
    }

    pub const fn is_vertical(self) -> bool {
        matches!(self, Self::North | Self::South)
    }
}

/// One cell of the universe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    y: u8,
    x: u8,
}

impl Place {
    pub const COUNT: usize = (SIDE * SIDE) as usize;

    const fn at(x: i32, y: i32) -> Self {
        Self { x: x.rem_euclid(SIDE) as u8, y: y.rem_euclid(SIDE) as u8 }
    }

    pub const fn new(sector: Sector, cell: Square) -> Self {
        let corner = Self::at(sector.column() * SECTOR_SIDE, sector.row() * SECTOR_SIDE);
        corner.shifted(cell.column(), cell.row())
    }

    pub const fn middle_of(sector: Sector) -> Self {
        Self::new(sector, Square::at(SECTOR_SIDE / 2, SECTOR_SIDE / 2))
    }

    pub fn random(rng: &mut GameRng) -> Self {
        Self::at(rng.between(0, SIDE - 1), rng.between(0, SIDE - 1))
    }

    /// In the order of [`Self::index`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Self::at(x, y)))
    }

    pub fn all_in(sector: Sector) -> impl Iterator<Item = Self> {
        Square::all().map(move |cell| Self::new(sector, cell))
    }

    pub const fn index(self) -> usize {
        self.y as usize * SIDE as usize + self.x as usize
    }

    pub const fn sector(self) -> Sector {
        Sector::at(self.x as i32 / SECTOR_SIDE, self.y as i32 / SECTOR_SIDE)
    }

    pub const fn cell(self) -> Square {
        Square::at(self.x as i32, self.y as i32)
    }

    pub const fn shifted(self, east: i32, south: i32) -> Self {
        Self::at(self.x as i32 + east, self.y as i32 + south)
    }

    pub const fn step(self, heading: Heading) -> Self {
        let (east, south) = heading.offset();
        self.shifted(east, south)
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Heading::ALL.iter().map(move |&heading| self.step(heading))
    }

    /// The cells straight ahead, without this one.
    pub fn ahead(self, heading: Heading, cells: u32) -> impl Iterator<Item = Self> {
        let (east, south) = heading.offset();
        (1..=cells as i32).map(move |steps| self.shifted(east * steps, south * steps))
    }

    /// The cells no further than `reach` from this one.
    pub fn within(self, reach: u32) -> impl Iterator<Item = Self> {
        let reach = reach as i32;
        (-reach..=reach).flat_map(move |south| {
            let across = reach - south.abs();
            (-across..=across).map(move |east| self.shifted(east, south))
        })
    }

    /// The cells that are exactly `radius` from this one.
    pub fn rim(self, radius: u32) -> impl Iterator<Item = Self> {
        self.within(radius).filter(move |&place| self.distance(place) == radius)
    }

    /// Cells east and south to `other`, the short way round.
    pub const fn offset_to(self, other: Self) -> (i32, i32) {
        let (east, south) = (other.x as i32 - self.x as i32, other.y as i32 - self.y as i32);
        (short_way(east, SIDE), short_way(south, SIDE))
    }

    /// The fuel that it takes to get there with nothing in the way.
    pub const fn distance(self, other: Self) -> u32 {
        let (east, south) = self.offset_to(other);
        east.unsigned_abs() + south.unsigned_abs()
    }

    /// The way to face `other`, if it is in the same row or column.
    pub const fn heading_to(self, other: Self) -> Option<Heading> {
        match self.offset_to(other) {
            (0, ..=-1) => Some(Heading::North),
            (0, 1..) => Some(Heading::South),
            (..=-1, 0) => Some(Heading::West),
            (1.., 0) => Some(Heading::East),
            _ => None,
        }
    }

    pub fn from_fields(fields: &mut Fields) -> Option<Self> {
        Some(Self::new(fields.parse()?, Square::from_parts(fields.word()?, fields.word()?)?))
    }
}

/// As on the wire: `A8:J:1`.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.sector(), self.cell().letter(), self.cell().row() + 1)
    }
}

/// The shorter of the two ways round a circle of `side` steps. It is negative if that is backwards.
const fn short_way(difference: i32, side: i32) -> i32 {
    (difference + side / 2).rem_euclid(side) - side / 2
}

/// The sectors that a ship in `centre` senses. Ships in those sectors sense `centre` in turn.
pub fn sensed_from(centre: Sector) -> impl Iterator<Item = Sector> {
    let reach = -SENSOR_SECTORS..=SENSOR_SECTORS;
    reach.clone().flat_map(move |south| reach.clone().map(move |east| centre.shifted(east, south)))
}

pub fn is_sensed(from: Sector, sector: Sector) -> bool {
    let is_near = |difference| short_way(difference, Sector::SIDE as i32).abs() <= SENSOR_SECTORS;
    is_near(from.column() - sector.column()) && is_near(from.row() - sector.row())
}

#[cfg(test)]
mod tests {
    use super::*;

    impl std::str::FromStr for Place {
        type Err = ();

        fn from_str(place: &str) -> Result<Self, ()> {
            Self::from_fields(&mut Fields::new(place)).ok_or(())
        }
    }
}
