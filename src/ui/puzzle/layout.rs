//! Where the board, the hidden pictures and the gallery of the puzzle go.

use crate::base::Square;
use crate::pictures::PictureId;
use crate::term::{Rect, below_title};
use crate::ui::pictures::art::Size;
use crate::ui::pictures::grid::Grid;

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
    pub gallery: Grid,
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
            gallery: Grid::new(area, pictures, Size::Large),
        }
    }
}
