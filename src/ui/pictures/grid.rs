//! Where cards go when many are shown at once: as large as fits, and in pages if need be.

use super::art::{Card, Size};
use crate::term::{Rect, Tone};

#[derive(Clone, Copy)]
pub struct Grid {
    pub area: Rect,
    pub card: Card,
    /// Each card has a row under it for its name. Pictures matter more, so in a crowd they have none.
    pub has_names: bool,
    pub columns: i32,
    rows: i32,
    count: usize,
}

impl Grid {
    pub fn new(area: Rect, count: usize, largest: Size) -> Self {
        let named = Self::named(area, count, largest);
        let crowded = Self::filling(area, count, Card::new(Size::Medium), false);
        if named.pages() > 1 && crowded.capacity() > named.capacity() {
            crowded.evened()
        } else {
            named
        }
    }

    /// It would sooner have more pages than no names.
    pub fn named(area: Rect, count: usize, largest: Size) -> Self {
        let cards = Card::largest_first().filter(|card| card.size <= largest);
        let mut grids = cards.map(|card| Self::filling(area, count, card, true));
        let fits = |grid: &Self| {
            grid.pages() == 1 && grid.card.rows() < area.height && grid.card.columns() <= area.width
        };
        grids
            .find(fits)
            .unwrap_or(Self::filling(area, count, Card::new(Size::Medium), true))
            .evened()
    }

    fn filling(area: Rect, count: usize, card: Card, has_names: bool) -> Self {
        let gap = i32::from(has_names);
        let columns = ((area.width + gap) / (card.columns() + gap)).max(1);
        Self {
            area,
            card,
            has_names,
            columns,
            rows: (area.height / (card.rows() + gap)).max(1),
            count,
        }
    }

    /// Of the shapes that hold all the cards, the one that fills the width and the height most evenly.
    fn evened(self) -> Self {
        let count = self.count.max(1) as i32;
        let shapes =
            (1..=self.rows).map(|rows| Self { columns: (count + rows - 1) / rows, rows, ..self });
        let fitting = shapes.filter(|shape| shape.columns <= self.columns);
        let best =
            fitting.min_by_key(|shape| (shape.columns * self.rows).max(shape.rows * self.columns));
        best.unwrap_or(self)
    }

    pub fn capacity(self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn pages(self) -> usize {
        self.count.div_ceil(self.capacity()).max(1)
    }

    /// The indexes on a page, each with the place of its card and of any name.
    pub fn places(self, page: usize) -> impl Iterator<Item = (usize, Rect)> {
        let (width, height) = (self.card.columns(), self.card.rows() + i32::from(self.has_names));
        let least_gap = i32::from(self.has_names);
        let column_gap =
            ((self.area.width - self.columns * width) / self.columns).clamp(least_gap, 4);
        let row_gap = ((self.area.height - self.rows * height) / self.rows).clamp(0, 1);
        let sheet = self.area.centred(
            self.columns * (width + column_gap) - column_gap,
            self.rows * (height + row_gap) - row_gap,
        );
        let indexes = (page * self.capacity()..self.count).take(self.capacity());
        (0..).zip(indexes).map(move |(place, index)| {
            let (column, row) = (place % self.columns, place / self.columns);
            (
                index,
                sheet.part(column * (width + column_gap), row * (height + row_gap), width, height),
            )
        })
    }

    /// Cards without names may touch, so theirs are on two shades of paper.
    pub fn paper(self, index: usize) -> Tone {
        let place = (index % self.capacity()) as i32;
        let is_shaded = !self.has_names && (place % self.columns + place / self.columns) % 2 == 1;
        if is_shaded { Tone::ShadedPaper } else { Tone::Paper }
    }
}
