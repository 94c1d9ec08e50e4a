//! Squares of a grid, named by column letter and row number.

use std::fmt;
use std::str::FromStr;

use super::text;

/// One square of a `SIDE`×`SIDE` grid. A1 is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GridSquare<const SIDE: usize>(u8);

/// A square of a picture, or a cell of a sector.
pub type Square = GridSquare<10>;

impl<const SIDE: usize> GridSquare<SIDE> {
    pub const SIDE: usize = SIDE;
    pub const COUNT: usize = SIDE * SIDE;

    /// Column and row count from 0, and wrap round the edges.
    pub const fn at(column: i32, row: i32) -> Self {
        let side = SIDE as i32;
        Self((row.rem_euclid(side) * side + column.rem_euclid(side)) as u8)
    }

    pub fn from_index(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// Row by row.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(|index| Self(index as u8))
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn column(self) -> i32 {
        (self.index() % SIDE) as i32
    }

    pub const fn row(self) -> i32 {
        (self.index() / SIDE) as i32
    }

    pub const fn letter(self) -> char {
        (b'A' + self.column() as u8) as char
    }

    pub const fn shifted(self, columns: i32, rows: i32) -> Self {
        Self::at(self.column() + columns, self.row() + rows)
    }

    pub fn from_parts(letter: &str, number: &str) -> Option<Self> {
        let [letter] = letter.as_bytes() else { return None };
        let column = usize::from(letter.to_ascii_uppercase().checked_sub(b'A')?);
        let row = text::number::<usize>(number)?.checked_sub(1)?;
        (column < SIDE && row < SIDE).then(|| Self::at(column as i32, row as i32))
    }
}

impl<const SIDE: usize> FromStr for GridSquare<SIDE> {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        let (letter, number) = name.split_at_checked(1).ok_or(())?;
        Self::from_parts(letter, number).ok_or(())
    }
}

impl<const SIDE: usize> fmt::Display for GridSquare<SIDE> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letter(), self.row() + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_named_column_then_row() {
        assert_eq!("c7".parse(), Ok(Square::at(2, 6)));
        assert_eq!(GridSquare::<16>::at(15, 15).to_string(), "P16");
        for bad in ["", "A", "7", "K1", "A0", "A11", "A+1", "é1", "A 1"] {
            assert_eq!(bad.parse::<Square>(), Err(()), "{bad}");
        }
    }
}
