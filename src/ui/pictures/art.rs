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
    pub const fn bare(size: Size) -> Self {
        Self { size, margin: 0 }
    }

    pub fn with_margin(size: Size) -> Self {
        Self { size, margin: if size == Size::Medium { 1 } else { 2 } }
    }

    /// A shape reads better with a margin, so only the small sizes are offered without one.
    pub fn largest_first() -> impl Iterator<Item = Self> {
        let large = [Size::Giant, Size::Huge, Size::Large].map(Self::with_margin);
        let small =
            [Size::Full, Size::Medium].map(|size| [Self::with_margin(size), Self::bare(size)]);
        large.into_iter().chain(small.into_iter().flatten())
    }

    /// The largest that fits in `area`, or else the smallest that there is.
    pub fn fitting(area: Rect) -> Self {
        let fits = |card: &Self| card.columns() <= area.width && card.rows() <= area.height;
        Self::largest_first().find(fits).unwrap_or(Self::bare(Size::Medium))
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
        let scale = self.size as i32;
        let picture = 0..self.size.columns();
        pixels::paint(frame, area.part(0, 0, self.columns(), self.rows()), |x, y| {
            let (x, y) = (x - self.margin, y - self.margin);
            if picture.contains(&x) && picture.contains(&y) {
                look(Square::at(x / scale, y / scale))
            } else {
                Pixel { tone: paper, is_ink: false }
            }
        });
    }
}
