//! Many pictures at once, each solid and named, as large as fits and in pages if need be.

use super::view::{PAGE_BACK, PAGE_ON, Target};
use crate::base::Square;
use crate::pictures::{PictureId, PictureSet};
use crate::term::{Frame, Pixel, Rect, Spot, Tone, columns};
use crate::ui::pictures::art::{Card, Size};

/// How pictures are laid out in a gallery, which the arrow keys follow.
#[derive(Clone, Copy)]
pub struct Grid {
    card: Card,
    columns: i32,
    rows: i32,
}

impl Grid {
    /// The largest cards of which `count` fit in `area`, or else pages of the smallest.
    pub fn new(area: Rect, count: usize) -> Self {
        let cards = Card::largest_first().filter(|card| card.size < Size::Giant);
        let mut grids = cards.map(|card| Self::filling(area, card));
        let Some(grid) = grids.find(|grid| grid.columns * grid.rows >= count.max(1) as i32) else {
            let paged = Self::filling(area, Card::bare(Size::Medium));
            return Self { columns: paged.columns.max(1), rows: paged.rows.max(1), ..paged };
        };
        // Of the shapes that fit, the best fills the width and the height most evenly.
        let count = count.max(1) as i32;
        let shapes =
            (1..=grid.rows).map(|rows| Self { columns: (count + rows - 1) / rows, rows, ..grid });
        let fitting = shapes.filter(|shape| shape.columns <= grid.columns);
        let best =
            fitting.min_by_key(|shape| (shape.columns * grid.rows).max(shape.rows * grid.columns));
        best.unwrap_or(grid)
    }

    /// Cards have a column between them, and a row under each for its name.
    fn filling(area: Rect, card: Card) -> Self {
        let columns = (area.width + 1) / (card.columns() + 1);
        Self { card, columns, rows: area.height / (card.rows() + 1) }
    }

    fn capacity(self) -> usize {
        (self.columns * self.rows) as usize
    }

    pub fn pages(self, count: usize) -> usize {
        count.div_ceil(self.capacity())
    }

    /// The picture so many columns and rows on. A step off the top stays put, and one off the
    /// bottom finds the last picture.
    pub fn step(self, shown: &[PictureId], from: PictureId, columns: i32, rows: i32) -> PictureId {
        let index = index_near(shown, from) as i32 + columns + rows * self.columns;
        let Ok(index) = usize::try_from(index) else { return from };
        shown.get(index).or(shown.last()).copied().unwrap_or(from)
    }

    /// The first picture of the page that is `pages` on.
    pub fn turn_page(self, shown: &[PictureId], from: PictureId, pages: i32) -> PictureId {
        let page = (index_near(shown, from) / self.capacity()) as i32 + pages;
        let first = usize::try_from(page).ok().and_then(|page| shown.get(page * self.capacity()));
        first.copied().unwrap_or(from)
    }

    /// The place of the card at `index` on a page, with the row for its name.
    fn place(self, area: Rect, index: i32) -> Rect {
        let width = self.card.columns();
        let height = self.card.rows() + 1;
        let column_gap = ((area.width - self.columns * width) / self.columns).clamp(1, 4);
        let row_gap = ((area.height - self.rows * height) / self.rows).clamp(0, 1);
        let page = area.centred(
            self.columns * (width + column_gap) - column_gap,
            self.rows * (height + row_gap) - row_gap,
        );
        let (column, row) = (index % self.columns, index / self.columns);
        page.part(column * (width + column_gap), row * (height + row_gap), width, height)
    }
}

/// Where `picture` is among `shown`, or else where the next one is, or else the last.
fn index_near(shown: &[PictureId], picture: PictureId) -> usize {
    shown.partition_point(|&id| id < picture).min(shown.len().saturating_sub(1))
}

/// `picture` if it is among `shown`, or else its nearest neighbour there.
pub fn nearest(shown: &[PictureId], picture: PictureId) -> PictureId {
    shown.get(index_near(shown, picture)).copied().unwrap_or(picture)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Plain,
    CrossedOff,
    /// It is falling out of its place, and has gone this part of the way.
    Falling(f64),
}

pub struct Gallery<'a> {
    pub set: &'a PictureSet,
    /// In rising order.
    pub shown: &'a [PictureId],
    pub look: &'a dyn Fn(PictureId) -> Look,
    /// Its page is the one drawn.
    pub cursor: PictureId,
    pub has_focus: bool,
    /// This square is lit in every picture, and each name is written on that square's shade.
    pub split_at: Option<Square>,
}

impl<'a> Gallery<'a> {
    /// Pictures with no marks on them.
    pub fn plain(set: &'a PictureSet, shown: &'a [PictureId], cursor: PictureId) -> Self {
        Self { set, shown, look: &|_| Look::Plain, cursor, has_focus: false, split_at: None }
    }

    /// Draws the pictures in `area`. The page number takes room from the end of `heading`.
    pub fn draw(&self, frame: &mut Frame, heading: &mut Rect, area: Rect) {
        frame.fill(area, Tone::Tray);
        let grid = Grid::new(area, self.shown.len());
        let page = index_near(self.shown, self.cursor) / grid.capacity();
        let on_page = self.shown.iter().skip(page * grid.capacity()).take(grid.capacity());
        for (index, &id) in (0..).zip(on_page) {
            self.draw_card(frame, grid.place(area, index), grid.card, id);
        }
        self.draw_long_name(frame, grid, area, page);
        let pages = grid.pages(self.shown.len());
        if pages > 1 {
            let number = format!("{}/{pages}", page + 1);
            let mut line = heading.cut_right(number.len() as i32 + 6);
            frame.link(&mut line, " ▲ ", Tone::Heading, Spot::Key(PAGE_BACK));
            frame.write(&mut line, &number, Tone::Heading);
            frame.link(&mut line, " ▼ ", Tone::Heading, Spot::Key(PAGE_ON));
        }
    }

    /// Writes the name at the cursor over its neighbours, if its card is too narrow for it.
    fn draw_long_name(&self, frame: &mut Frame, grid: Grid, area: Rect, page: usize) {
        let Some(picture) = self.set.get(self.cursor).filter(|_| self.has_focus) else { return };
        let index = index_near(self.shown, self.cursor) - page * grid.capacity();
        let caption = grid.place(area, index as i32).cut_bottom(1);
        if columns(&picture.name) > caption.width {
            let name = format!("[{}]", picture.name);
            let width = columns(&name).min(area.width);
            let x = (caption.x + (caption.width - width) / 2).clamp(area.x, area.right() - width);
            frame.text(Rect { x, width, ..caption }, &name, Tone::Pointer);
        }
    }

    fn draw_card(&self, frame: &mut Frame, mut place: Rect, card: Card, id: PictureId) {
        let picture = &self.set[id];
        frame.spot(place, Spot::of(Target::Picture(id)));
        let caption = place.cut_bottom(1);
        let is_pointed = self.has_focus && id == self.cursor;
        let look = (self.look)(id);
        let mut caption_tone = Tone::Tray;
        match (look, self.split_at) {
            (Look::Falling(progress), _) => {
                place.cut_top((progress * progress * f64::from(card.rows() + 1)) as i32);
                return card.draw(frame, place, picture.black, Tone::CrossedOff);
            }
            (Look::CrossedOff, _) => {
                let tone = if is_pointed { Tone::Pointer } else { Tone::CrossedOff };
                // With no colour to fade it, the picture makes way for the line through it.
                if is_pointed || frame.theme.has_colour() {
                    card.draw(frame, place, picture.black, tone);
                }
                frame.fill_with(place.row(place.height / 2), '━', Tone::TrayAlarm);
                caption_tone = Tone::TrayFaint;
            }
            (Look::Plain, _) if is_pointed => card.draw(frame, place, picture.black, Tone::Pointer),
            (Look::Plain, None) => card.draw(frame, place, picture.black, Tone::Paper),
            (Look::Plain, Some(lit)) => {
                card.paint(frame, place, Tone::Paper, |square| Pixel {
                    tone: if square == lit { Tone::Lit } else { Tone::Paper },
                    is_ink: picture.black.contains(square),
                });
                if picture.black.contains(lit) {
                    caption_tone = Tone::OnBlack;
                }
            }
        }
        if is_pointed {
            caption_tone = Tone::Pointer;
            frame.text(Rect { x: caption.x - 1, width: 1, ..caption }, "[", Tone::TrayStrong);
            frame.text(Rect { x: caption.right(), width: 1, ..caption }, "]", Tone::TrayStrong);
        }
        frame.fill(caption, caption_tone);
        frame.centre(caption, &picture.name, caption_tone);
    }
}

/// As many of a set's first pictures as fit.
pub fn draw_sample(frame: &mut Frame, area: Rect, set: &PictureSet) {
    let mut shown = set.ids();
    shown.truncate(Grid::new(area, shown.len()).capacity());
    Gallery::plain(set, &shown, PictureId::default()).draw(frame, &mut Rect::default(), area);
}

/// Writes how a square splits some pictures at the end of `heading`, and takes that room from it.
/// The two numbers are also the key to the names in the gallery.
pub fn draw_split(frame: &mut Frame, heading: &mut Rect, square: Square, split: [usize; 2]) {
    let [black, white] = split;
    frame.write_right(heading, " ", Tone::Heading);
    frame.write_right(heading, &format!(" {white} white "), Tone::Paper);
    frame.write_right(heading, &format!(" {black} black "), Tone::OnBlack);
    frame.write_right(heading, &format!(" {square} "), Tone::Pointer);
}
