//! Where the board, the hidden pictures and the gallery of the puzzle go.

use crate::base::Square;
use crate::pictures::PictureId;
use crate::term::{Rect, below_title};
use crate::ui::pictures::art::{Card, Size};

/// What the mouse can point at.
#[derive(Clone, Copy)]
pub enum Target {
    Square(Square),
    Picture(PictureId),
}

pub struct Layout {
    pub advice: Rect,
    /// With its letters and numbers.
    pub board: Rect,
    pub hidden: Rect,
    pub heading: Rect,
    pub gallery: Gallery,
}

impl Layout {
    /// `area` includes the title's row.
    pub fn new(area: Rect, pictures: usize) -> Self {
        let mut area = below_title(area);
        let advice = area.cut_top(2).inset(1, 0);
        let scale = if area.width >= 180 && area.height >= 44 { 2 } else { 1 };
        let mut left = area.cut_left(20 * scale + 4);
        let board = left.cut_top(10 * scale + 1);
        left.cut_top(1);
        let heading = area.cut_top(1);
        Self {
            advice,
            board,
            hidden: left.inset(1, 0),
            heading,
            gallery: Gallery::new(area, pictures),
        }
    }
}

/// Cards with a line of words under each, as large as fits and in pages if need be.
#[derive(Clone, Copy)]
pub struct Gallery {
    pub area: Rect,
    pub card: Card,
    pub across: i32,
    down: i32,
    count: usize,
}

impl Gallery {
    fn new(area: Rect, count: usize) -> Self {
        let with = |card: Card| {
            let (across, down) =
                ((area.width - 1) / (card.columns() + 1), area.height / (card.rows() + 1));
            Self { area, card, across: across.max(1), down: down.max(1), count }
        };
        let mut fitting = Card::largest_first().filter(|card| card.size <= Size::Large).map(with);
        fitting
            .find(|gallery| gallery.capacity() >= count)
            .unwrap_or(with(Card::bare(Size::Medium)))
    }

    pub fn capacity(self) -> usize {
        (self.across * self.down) as usize
    }

    pub fn pages(self) -> usize {
        self.count.div_ceil(self.capacity()).max(1)
    }

    /// The card and its line, for a place on the page.
    pub fn place(self, index: i32) -> Rect {
        let rows_used = (self.count as i32 + self.across - 1) / self.across;
        let width = (self.area.width - 1) / self.across;
        let height = (self.area.height / rows_used.clamp(1, self.down)).min(self.card.rows() + 2);
        let (x, y) = (1 + index % self.across * width, index / self.across * height);
        let top = i32::from(
            self.area.height > height * rows_used.min(self.down) - 1
                && height > self.card.rows() + 1,
        );
        self.area.part(
            x + (width - 1 - self.card.columns()) / 2,
            y + top,
            self.card.columns(),
            self.card.rows() + 1,
        )
    }
}
