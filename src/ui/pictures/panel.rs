//! A panel of named pictures, with pages if they do not all fit.

use super::art::Size;
use super::grid::Grid;
use crate::base::counted;
use crate::pictures::Picture;
use crate::term::{Frame, Key, Rect, Spot, Tone};

pub struct PicturePanel {
    panel: Rect,
    grid: Grid,
}

impl PicturePanel {
    pub fn new(panel: Rect, count: usize) -> Self {
        Self { panel, grid: Grid::new(panel.inset(1, 1), count, Size::Full) }
    }

    /// For pictures that are on show, which are as large as can be.
    pub fn for_show(panel: Rect, count: usize) -> Self {
        Self { panel, grid: Grid::named(panel.inset(1, 1), count, Size::Giant) }
    }

    pub fn across(&self) -> usize {
        self.grid.columns as usize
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
        self.grid.capacity()
    }

    /// Draws the page that holds the selected picture. With none selected, it draws the first page,
    /// and nothing can be clicked.
    pub fn draw(&self, frame: &mut Frame, pictures: &[Picture], selected: Option<usize>) {
        self.draw_with(frame, pictures, selected, |_| false);
    }

    /// Twins get an equals sign in their corner.
    pub fn draw_with(
        &self,
        frame: &mut Frame,
        pictures: &[Picture],
        selected: Option<usize>,
        is_twin: impl Fn(usize) -> bool,
    ) {
        let title = counted(pictures.len(), "picture");
        frame.panel(self.panel, &title);
        let rows = self.grid.card.rows();
        let page = selected.unwrap_or(0) / self.page_size();
        for (index, tile) in self.grid.places(page) {
            let Some(picture) = pictures.get(index) else { break };
            let is_selected = selected == Some(index);
            let paper = if is_selected { Tone::Pointer } else { self.grid.paper(index) };
            self.grid.card.draw(frame, tile, picture.black, paper);
            if is_twin(index) {
                frame.text(tile, "=", Tone::Danger);
            }
            frame.centre(
                tile.row(rows),
                &picture.name,
                if is_selected { Tone::Accent } else { Tone::Text },
            );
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
        frame.link(&mut line, " ◄ ", Tone::Strong, Spot::Key(Key::PageUp));
        frame.write(&mut line, &words, Tone::Text);
        frame.link(&mut line, " ► ", Tone::Strong, Spot::Key(Key::PageDown));
    }
}

#[derive(Clone, Copy)]
pub enum Move {
    By(i32, i32),
    Pages(i32),
}
