//! A panel of named pictures, with pages if they do not all fit.

use super::art::Size;
use crate::base::counted;
use crate::pictures::Picture;
use crate::term::{Frame, Key, Rect, Spot, Tone};
use crate::ui::pictures::art::Card;

pub struct PicturePanel {
    panel: Rect,
    size: Size,
    /// The columns and rows from one picture to the next.
    pitch: (i32, i32),
    across: i32,
    down: i32,
}

impl PicturePanel {
    /// The largest and roomiest arrangement that shows all `count` pictures, or else the tightest.
    pub fn new(panel: Rect, count: usize) -> Self {
        Self::of_sizes(&[Size::Full, Size::Medium], panel, count)
    }

    /// For pictures that are on show: as large as can be, and in the middle if they are few.
    pub fn for_show(panel: Rect, count: usize) -> Self {
        let sizes = [Size::Giant, Size::Huge, Size::Large, Size::Full, Size::Medium];
        let panel = Self::of_sizes(&sizes, panel, count);
        let rows = count.div_ceil(panel.across()).max(1);
        if rows > panel.down.max(1) as usize {
            return panel;
        }
        Self { across: count.div_ceil(rows).max(1) as i32, down: rows as i32, ..panel }
    }

    fn of_sizes(sizes: &[Size], panel: Rect, count: usize) -> Self {
        let arranged = |size: Size, column_gap: i32, row_gap: i32| {
            // Each picture has its name on a row beneath it.
            let pitch = (size.columns() + column_gap, size.rows() + 1 + row_gap);
            let inside = panel.inset(1, 1);
            let across = (inside.width + column_gap - 1) / pitch.0;
            let down = (inside.height + row_gap) / pitch.1;
            Self { panel, size, pitch, across, down }
        };
        let mut roomy = sizes.iter().map(|&size| arranged(size, 2, 1));
        let fitting = roomy.find(|panel| (panel.across * panel.down) as usize >= count.max(1));
        fitting.unwrap_or_else(|| arranged(Size::Medium, 1, 0))
    }

    pub fn across(&self) -> usize {
        self.across.max(1) as usize
    }

    /// Where a movement takes the selection, among `count` pictures.
    pub fn moved(&self, selected: usize, movement: Move, count: usize) -> usize {
        let steps = match movement {
            Move::By(columns, rows) => columns + rows * self.across() as i32,
            Move::Pages(pages) => pages * self.page_size() as i32,
        };
        selected.saturating_add_signed(steps as isize).min(count.saturating_sub(1))
    }

    pub fn page_size(&self) -> usize {
        self.across() * self.down.max(1) as usize
    }

    /// Draws the page that holds the selected picture. With none selected, it draws the first page,
    /// and nothing can be clicked.
    pub fn draw(&self, frame: &mut Frame, pictures: &[Picture], selected: Option<usize>) {
        self.draw_with(frame, pictures, selected, |_| false);
    }

    /// Twins get an equals sign before their names.
    pub fn draw_with(
        &self,
        frame: &mut Frame,
        pictures: &[Picture],
        selected: Option<usize>,
        is_twin: impl Fn(usize) -> bool,
    ) {
        let title = counted(pictures.len(), "picture");
        let inside = frame.panel(self.panel, &title, Tone::TableFaint, Tone::TableStrong);
        let (columns, rows) = (self.size.columns(), self.size.rows());
        let width = (self.across - 1) * self.pitch.0 + columns;
        let height = (self.down - 1) * self.pitch.1 + rows + 1;
        let grid = inside.centred(width, height);

        let page = selected.unwrap_or(0) / self.page_size();
        let shown = pictures.iter().enumerate().skip(page * self.page_size());
        for (place, (index, picture)) in (0..self.across * self.down).zip(shown) {
            let (x, y) = (place % self.across * self.pitch.0, place / self.across * self.pitch.1);
            let tile = grid.part(x, y, columns, rows + 1);
            Card::bare(self.size).draw(frame, tile, picture.black, Tone::Paper);
            let (mark, tone) = match (selected == Some(index), is_twin(index)) {
                (true, true) => ("= ", Tone::Selected),
                (true, false) => ("", Tone::Selected),
                (false, true) => ("= ", Tone::TableStrong),
                (false, false) => ("", Tone::Table),
            };
            frame.fill(tile.row(rows), tone);
            frame.centre(tile.row(rows), &format!("{mark}{}", picture.name), tone);
            if selected.is_some() {
                frame.spot(tile, Spot::Row(index));
            }
        }
        let pages = pictures.len().div_ceil(self.page_size());
        if selected.is_some() && pages > 1 {
            self.draw_page_number(frame, page, pages);
        }
    }

    fn draw_page_number(&self, frame: &mut Frame, page: usize, pages: usize) {
        let words = format!("page {} of {pages}", page + 1);
        let mut line = self.panel.row(self.panel.height - 1).centred(words.len() as i32 + 6, 1);
        frame.link(&mut line, " ◄ ", Tone::TableStrong, Spot::Key(Key::PageUp));
        frame.write(&mut line, &words, Tone::Table);
        frame.link(&mut line, " ► ", Tone::TableStrong, Spot::Key(Key::PageDown));
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    By(i32, i32),
    Pages(i32),
}
