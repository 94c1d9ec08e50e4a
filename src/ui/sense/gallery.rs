//! Many pictures at once, each solid and named, as large as fits and in pages if need be.

use super::view::{PAGE_BACK, PAGE_ON, Target};
use crate::base::Square;
use crate::pictures::{PictureId, PictureSet, Squares};
use crate::term::{Frame, Pixel, Rect, Spot, Tone, columns, pixels};
use crate::ui::pictures::art::Size;
use crate::ui::pictures::grid::Grid;

pub fn grid(area: Rect, count: usize) -> Grid {
    Grid::new(area, count, Size::Huge)
}

/// The picture so many columns and rows on. A step off the top stays put, and one off the bottom
/// finds the last picture.
pub fn step(
    grid: Grid,
    shown: &[PictureId],
    from: PictureId,
    columns: i32,
    rows: i32,
) -> PictureId {
    let index = index_near(shown, from) as i32 + columns + rows * grid.columns;
    let Ok(index) = usize::try_from(index) else { return from };
    shown.get(index).or(shown.last()).copied().unwrap_or(from)
}

/// The first picture of the page that is `pages` on.
pub fn turn_page(grid: Grid, shown: &[PictureId], from: PictureId, pages: i32) -> PictureId {
    let page = (index_near(shown, from) / grid.capacity()) as i32 + pages;
    let first = usize::try_from(page).ok().and_then(|page| shown.get(page * grid.capacity()));
    first.copied().unwrap_or(from)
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
    /// This square is lit in every picture.
    pub split_at: Option<Square>,
}

impl<'a> Gallery<'a> {
    /// Pictures with no marks on them.
    pub fn plain(set: &'a PictureSet, shown: &'a [PictureId], cursor: PictureId) -> Self {
        Self { set, shown, look: &|_| Look::Plain, cursor, has_focus: false, split_at: None }
    }

    /// The page number, and a name that has no room under its picture, take room from the end of
    /// `heading`.
    pub fn draw(&self, frame: &mut Frame, heading: &mut Rect, grid: Grid) {
        let page = index_near(self.shown, self.cursor) / grid.capacity();
        let mut cards: Vec<_> = grid.places(page).collect();
        // Those that fall pass behind the others.
        cards
            .sort_by_key(|&(index, _)| !matches!((self.look)(self.shown[index]), Look::Falling(_)));
        for (index, place) in cards {
            self.draw_card(frame, place, grid, index);
        }
        if grid.pages() > 1 {
            let number = format!("{}/{}", page + 1, grid.pages());
            let mut line = heading.cut_right(number.len() as i32 + 6);
            frame.link(&mut line, " ▲ ", Tone::BarKey, Spot::Key(PAGE_BACK));
            frame.write(&mut line, &number, Tone::Bar);
            frame.link(&mut line, " ▼ ", Tone::BarKey, Spot::Key(PAGE_ON));
        }
        let is_hidden = |name: &str| !grid.has_names || columns(name) > grid.card.columns();
        if let Some(picture) =
            self.set.get(self.cursor).filter(|it| self.has_focus && is_hidden(&it.name))
        {
            frame.write_right(heading, &format!("[{}]", picture.name), Tone::Pointer);
        }
    }

    fn draw_card(&self, frame: &mut Frame, mut place: Rect, grid: Grid, index: usize) {
        let (id, card) = (self.shown[index], grid.card);
        let picture = &self.set[id];
        frame.spot(place, Spot::of(Target::Picture(id)));
        let caption = place.cut_bottom(grid.has_names.into());
        let is_pointed = self.has_focus && id == self.cursor;
        let paper = if is_pointed { Tone::Pointer } else { grid.paper(index) };
        let mut caption_tone = Tone::Text;
        match ((self.look)(id), self.split_at) {
            (Look::Falling(progress), _) => {
                return draw_falling(frame, place, grid, index, picture.black, progress);
            }
            (Look::CrossedOff, _) => {
                // With no colour to fade it, the picture makes way for the line through it.
                if is_pointed || frame.theme.has_colour() {
                    card.draw(
                        frame,
                        place,
                        picture.black,
                        if is_pointed { paper } else { Tone::CrossedOff },
                    );
                }
                frame.fill_with(place.row(place.height / 2), '━', Tone::Alarm);
                caption_tone = Tone::Faint;
            }
            (Look::Plain, None) => card.draw(frame, place, picture.black, paper),
            (Look::Plain, Some(lit)) => card.paint(frame, place, paper, |square| Pixel {
                tone: if square == lit { Tone::Lit } else { paper },
                is_ink: picture.black.contains(square),
            }),
        }
        if is_pointed {
            caption_tone = Tone::Accent;
            frame.text(Rect { x: caption.x - 1, width: 1, ..caption }, "[", caption_tone);
            frame.text(Rect { x: caption.right(), width: 1, ..caption }, "]", caption_tone);
        }
        frame.centre(caption, &picture.name, caption_tone);
    }
}

/// Each card lets go at a moment of its own, gathers speed, and fades.
fn draw_falling(
    frame: &mut Frame,
    place: Rect,
    grid: Grid,
    index: usize,
    black: Squares,
    progress: f64,
) {
    let time = (1.4 * progress - 0.1 * (index * 3 % 5) as f64).max(0.0);
    let fallen = (time * time * f64::from(2 * grid.area.height)) as i32;
    let tone = if time < 0.55 { Tone::ShadedPaper } else { Tone::CrossedOff };
    let way_down = Rect { height: grid.area.bottom() - place.y, ..place };
    let look = |square| Pixel { tone, is_ink: black.contains(square) };
    pixels::paint(frame, way_down, |x, y| grid.card.pixel(x, y - fallen, tone, look));
}

/// As many of a set's first pictures as fit.
pub fn draw_sample(frame: &mut Frame, area: Rect, set: &PictureSet) {
    let mut shown = set.ids();
    shown.truncate(Grid::named(area, shown.len(), Size::Huge).capacity());
    let grid = grid(area, shown.len());
    Gallery::plain(set, &shown, PictureId::default()).draw(frame, &mut Rect::default(), grid);
}

/// Writes how a square splits some pictures at the end of `heading`, and takes that room from it.
pub fn draw_split(frame: &mut Frame, heading: &mut Rect, square: Square, split: [usize; 2]) {
    let [black, white] = split;
    frame.write_right(heading, " ", Tone::BarKey);
    frame.write_right(heading, &format!(" {white} white "), Tone::Paper);
    frame.write_right(heading, &format!(" {black} black "), Tone::OnInk);
    frame.write_right(heading, &format!(" {square} "), Tone::Pointer);
}
