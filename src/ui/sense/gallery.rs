//! Many pictures at once, as large as the room allows, in pages if need be.

use super::art::{self, Size};
use crate::base::square::Square;
use crate::sense::picture::{PictureId, PictureSet};
use crate::sense::position::PlayerId;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::input::{Key, Spot};
use crate::ui::theme::{Theme, Tone};

/// A size of picture and the room that each takes, with the column of marks on its left.
#[derive(Clone, Copy)]
struct Tile {
    size: Size,
    columns: i32,
    rows: i32,
}

/// Largest first.
const TILES: [Tile; 5] = [
    Tile { size: Size::Full, columns: 23, rows: 12 },
    Tile { size: Size::Medium, columns: 13, rows: 7 },
    Tile { size: Size::Medium, columns: 11, rows: 6 },
    Tile { size: Size::Thumbnail, columns: 7, rows: 4 },
    Tile { size: Size::Thumbnail, columns: 6, rows: 3 },
];

/// How the pictures are laid out, which the arrow keys follow.
#[derive(Clone, Copy)]
pub struct Grid {
    tile: Tile,
    columns: i32,
    rows: i32,
    /// How many would fit at a size that has names, if the whole set would not.
    pub legible: Option<usize>,
}

impl Grid {
    /// The layout of `shown` pictures of a set in a gallery that takes up `area`.
    pub fn new(area: Rect, theme: Theme, shown: usize, set: &PictureSet) -> Self {
        let inside = area.inset(1, 1);
        let tiles =
            || TILES.into_iter().filter(|tile| !(theme.ascii && tile.size == Size::Thumbnail));
        let fitting = tiles().find(|&tile| Self::of(tile, inside).capacity() >= shown);
        let tile = fitting.or(tiles().next_back()).unwrap_or(TILES[2]);
        let legible = Self::of(TILES[2], inside).capacity();
        Self { legible: (legible < set.len()).then_some(legible), ..Self::of(tile, inside) }
    }

    fn of(tile: Tile, area: Rect) -> Self {
        Self {
            tile,
            columns: area.width / tile.columns,
            rows: area.height / tile.rows,
            legible: None,
        }
    }

    fn capacity(self) -> usize {
        (self.columns * self.rows).max(1) as usize
    }

    pub fn is_paged(self, pictures: usize) -> bool {
        self.columns > 0 && pictures > self.capacity()
    }

    pub fn step(self, shown: &[PictureId], from: PictureId, columns: i32, rows: i32) -> PictureId {
        let index =
            shown.partition_point(|&id| id < from) as i32 + columns + rows * self.columns.max(1);
        // A step off the top stays put, and one off the bottom finds the last picture.
        usize::try_from(index)
            .ok()
            .and_then(|index| shown.get(index).or(shown.last()))
            .map_or(from, |&id| id)
    }

    pub fn turn_page(self, shown: &[PictureId], from: PictureId, pages: i32) -> PictureId {
        if self.is_paged(shown.len()) { self.step(shown, from, 0, pages * self.rows) } else { from }
    }
}

pub struct Gallery<'a> {
    pub title: String,
    /// A tip, where no page number needs the room.
    pub footer: &'a str,
    pub player: PlayerId,
    pub set: &'a PictureSet,
    /// In rising order.
    pub shown: &'a [PictureId],
    pub is_crossed: &'a dyn Fn(PictureId) -> bool,
    /// Its page is the one drawn.
    pub cursor: PictureId,
    pub has_focus: bool,
    /// The pictures that are black there are marked.
    pub square: Option<Square>,
}

impl Gallery<'_> {
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let heading = if self.has_focus { Tone::Urgent } else { Tone::TableStrong };
        let inside = frame.panel(area, &self.title, Tone::TableFaint, heading);
        let grid = Grid::new(area, frame.theme, self.shown.len(), self.set);
        let tile = grid.tile;
        let cursor = self
            .shown
            .partition_point(|&id| id < self.cursor)
            .min(self.shown.len().saturating_sub(1));
        let (page, pages) = (cursor / grid.capacity(), self.shown.len().div_ceil(grid.capacity()));
        let used_rows =
            (self.shown.len().div_ceil(grid.columns.max(1) as usize) as i32).min(grid.rows);
        let tiled = inside.centred(grid.columns * tile.columns, used_rows * tile.rows);
        for (index, &id) in
            (0..).zip(self.shown.iter().skip(page * grid.capacity()).take(grid.capacity()))
        {
            let (column, row) = (index % grid.columns.max(1), index / grid.columns.max(1));
            self.draw_tile(
                frame,
                tiled.part(column * tile.columns, row * tile.rows, tile.columns, tile.rows),
                id,
                tile.size,
            );
        }
        if pages > 1 {
            let mut line = area.row(area.height - 1).centred(20, 1);
            frame.link(&mut line, " ◄ ", Tone::TableStrong, Spot::Key(Key::PageUp));
            frame.write(&mut line, &format!("page {} of {pages}", page + 1), Tone::Table);
            frame.link(&mut line, " ► ", Tone::TableStrong, Spot::Key(Key::PageDown));
        } else if !self.footer.is_empty() {
            frame.centre(area.row(area.height - 1), &format!(" {} ", self.footer), Tone::Table);
        }
    }

    fn draw_tile(&self, frame: &mut Frame, mut tile: Rect, id: PictureId, size: Size) {
        let picture = &self.set[id];
        frame.spot(tile, Spot::Picture(self.player, id));
        let (is_crossed, is_pointed) = ((self.is_crossed)(id), self.has_focus && id == self.cursor);
        let is_marked =
            !is_crossed && self.square.is_some_and(|square| picture.black.contains(square));
        let (tone, mark) = match () {
            () if is_pointed => (Tone::Pointer, "►"),
            () if is_crossed => (Tone::CrossedOff, ""),
            () if is_marked => (Tone::Marked, "•"),
            () => (Tone::Paper, ""),
        };
        frame.text(tile.cut_left(1).row(size.rows() / 2), mark, Tone::TableStrong);
        let drawing = tile.part(0, 0, size.columns(), size.rows());
        // With no colour to fade it, a picture that is crossed off makes way for its cross.
        if !is_crossed || is_pointed || frame.theme.has_colour() {
            art::draw(frame, drawing, picture.black, size, tone);
        }
        if is_crossed {
            frame.centre(
                drawing.row(size.rows() / 2),
                " × ",
                if is_pointed { tone } else { Tone::TableFaint },
            );
        }
        if size != Size::Thumbnail {
            let caption = tile.part(0, size.rows(), size.columns(), 1);
            frame.centre(
                caption,
                &picture.name,
                if is_crossed { Tone::CrossedOff } else { Tone::Table },
            );
        }
    }
}
