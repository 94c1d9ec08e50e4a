//! Draws one picture, solid, at any of several sizes.

use crate::base::Square;
use crate::pictures::Squares;
use crate::term::{Frame, Pixel, Rect, Tone, pixels};

const SIDE: i32 = Square::SIDE as i32;

/// The number is how many columns a square takes. It takes half as many rows.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Size {
    Medium = 1,
    Full = 2,
    Large = 3,
    Huge = 4,
    Giant = 6,
}

impl Size {
    pub const fn columns(self) -> i32 {
        SIDE * self as i32
    }

    pub const fn rows(self) -> i32 {
        self.columns() / 2
    }
}

/// A picture's size, and the paper round it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub size: Size,
    /// In columns at the sides, and in half rows above and below.
    margin: i32,
}

impl Card {
    /// For a board, which needs no margin to stand out from the ground.
    pub const fn bare(size: Size) -> Self {
        Self { size, margin: 0 }
    }

    pub const fn new(size: Size) -> Self {
        Self { size, margin: if matches!(size, Size::Medium | Size::Full) { 1 } else { 2 } }
    }

    pub fn largest_first() -> impl Iterator<Item = Self> {
        [Size::Giant, Size::Huge, Size::Large, Size::Full, Size::Medium].map(Self::new).into_iter()
    }

    /// The largest that fits in `area`, or else the smallest that there is.
    pub fn fitting(area: Rect) -> Self {
        let fits = |card: &Self| card.columns() <= area.width && card.rows() <= area.height;
        Self::largest_first().find(fits).unwrap_or(Self::new(Size::Medium))
    }

    pub const fn columns(self) -> i32 {
        self.size.columns() + 2 * self.margin
    }

    pub const fn rows(self) -> i32 {
        self.size.rows() + self.margin
    }

    /// Draws the picture from the corner of `area`, in the text and background colours of `tone`.
    pub fn draw(self, frame: &mut Frame, area: Rect, black: Squares, tone: Tone) {
        // Where a square is whole cells, colour alone makes it solid, even in ASCII.
        let is_solid = tone == Tone::Paper && self.size as i32 % 2 == 0;
        self.paint(frame, area, tone, |square| {
            let is_ink = black.contains(square);
            Pixel { tone: if is_ink && is_solid { Tone::Ink } else { tone }, is_ink }
        });
    }

    /// Like [`Self::draw`], with each square in a colour of its own.
    pub fn paint(self, frame: &mut Frame, area: Rect, paper: Tone, look: impl Fn(Square) -> Pixel) {
        let area = area.part(0, 0, self.columns(), self.rows());
        pixels::paint(frame, area, |x, y| self.pixel(x, y, paper, &look));
    }

    /// The pixel at x and y from the card's corner, which may be off the card.
    pub fn pixel(self, x: i32, y: i32, paper: Tone, look: impl Fn(Square) -> Pixel) -> Pixel {
        let whole = Rect::new(0, 0, self.columns(), self.columns());
        if whole.inset(self.margin, self.margin).contains(x, y) {
            look(Square::at(
                (x - self.margin) / self.size as i32,
                (y - self.margin) / self.size as i32,
            ))
        } else if whole.contains(x, y) {
            Pixel { tone: paper, is_ink: false }
        } else {
            Pixel::CLEAR
        }
    }

    /// The pixels of a square, from the card's corner.
    pub fn square(self, square: Square) -> Rect {
        let side = self.size as i32;
        Rect::new(
            self.margin + side * square.column(),
            self.margin + side * square.row(),
            side,
            side,
        )
    }
}
