//! Pictures, and the set that a game is played with.

use std::fmt;
use std::str::FromStr;

use crate::base::encoding::{Field, displayed};
use crate::base::{Fields, Square, limits, text};

/// A set of squares: the black ones of a picture, or those that have been attacked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(u128);

impl Squares {
    /// A1 is the highest bit, as on the wire.
    const fn bit(square: Square) -> u128 {
        1 << (Square::COUNT - 1 - square.index())
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 & Self::bit(square) != 0
    }

    pub fn insert(&mut self, square: Square) {
        self.0 |= Self::bit(square);
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn common(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        Self(squares.into_iter().fold(0, |bits, square| bits | Self::bit(square)))
    }
}

impl fmt::Display for Squares {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:025x}", self.0)
    }
}

impl FromStr for Squares {
    type Err = ();

    fn from_str(hex: &str) -> Result<Self, ()> {
        if hex.len() != 25 || !hex.bytes().all(|b| b.is_ascii_hexdigit()) {
            return Err(());
        }
        u128::from_str_radix(hex, 16).map(Self).map_err(drop)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub name: String,
    pub black: Squares,
}

impl Picture {
    /// Cleans the name and cuts it to size.
    pub fn new(name: &str, black: Squares) -> Self {
        let name = text::clean_to(name.trim(), limits::PICTURE_NAME_CHARS);
        Self { name: name.trim().to_owned(), black }
    }

    pub const fn is_blank(&self) -> bool {
        self.black.len() == 0
    }

    /// Letter case makes no difference, since it makes none when a name is spoken.
    pub fn is_called(&self, name: &str) -> bool {
        let lower_case = |name| str::chars(name).flat_map(char::to_lowercase);
        lower_case(&self.name).eq(lower_case(name))
    }
}

/// A picture's place in its set. People and the wire count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PictureId(u16);

impl PictureId {
    /// The counterpart of [`Self::index`].
    pub const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for PictureId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

impl FromStr for PictureId {
    type Err = ();

    fn from_str(number: &str) -> Result<Self, ()> {
        let index = text::number::<u16>(number).and_then(|number| number.checked_sub(1));
        index.filter(|&index| usize::from(index) < limits::PICTURES).map(Self).ok_or(())
    }
}

/// The pictures of a game, in the order in which they are numbered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PictureSet(Vec<Picture>);

impl PictureSet {
    /// Adds the next picture, unless the set is full.
    pub fn push(&mut self, picture: Picture) {
        if self.0.len() < limits::PICTURES {
            self.0.push(picture);
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn as_slice(&self) -> &[Picture] {
        &self.0
    }

    pub fn get(&self, id: PictureId) -> Option<&Picture> {
        self.0.get(id.index())
    }

    pub fn iter(&self) -> impl Iterator<Item = (PictureId, &Picture)> {
        (0..).map(PictureId).zip(&self.0)
    }

    pub fn ids(&self) -> Vec<PictureId> {
        self.iter().map(|(id, _)| id).collect()
    }
}

impl FromIterator<Picture> for PictureSet {
    fn from_iter<I: IntoIterator<Item = Picture>>(pictures: I) -> Self {
        Self(pictures.into_iter().take(limits::PICTURES).collect())
    }
}

impl IntoIterator for PictureSet {
    type Item = Picture;
    type IntoIter = std::vec::IntoIter<Picture>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl std::ops::Index<PictureId> for PictureSet {
    type Output = Picture;

    fn index(&self, id: PictureId) -> &Picture {
        &self.0[id.index()]
    }
}

displayed!(PictureId, Squares);

impl Field for Picture {
    fn read(fields: &mut Fields) -> Option<Self> {
        let black = fields.parse()?;
        Some(Self::new(fields.text(), black))
    }

    fn write(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, ":{}:{}", self.black, self.name)
    }
}
