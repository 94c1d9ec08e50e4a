//! One picture, at three sizes.

use crate::base::square::Square;
use crate::sense::picture::Squares;
use crate::ui::frame::Frame;
use crate::ui::geometry::Rect;
use crate::ui::theme::Tone;

const SIDE: i32 = Square::SIDE as i32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Braille dots.
    Thumbnail,
    /// Half blocks.
    Medium,
    /// Two columns to a square.
    Full,
}

impl Size {
    pub const fn columns(self) -> i32 {
        match self {
            Self::Thumbnail => 5,
            Self::Medium => 10,
            Self::Full => 20,
        }
    }

    pub const fn rows(self) -> i32 {
        match self {
            Self::Thumbnail => 3,
            Self::Medium => 5,
            Self::Full => 10,
        }
    }
}

/// From the corner of `area`.
pub fn draw(frame: &mut Frame, area: Rect, black: Squares, size: Size, tone: Tone) {
    let is_black = |x, y| (0..SIDE).contains(&y) && black.contains(Square::at(x, y));
    for (y, x) in (0..size.rows()).flat_map(|y| (0..size.columns()).map(move |x| (y, x))) {
        let glyph = match size {
            // Three cells hold twelve rows of dots, which leaves one spare above and below.
            Size::Thumbnail => braille(|right, down| is_black(2 * x + right, 4 * y + down - 1)),
            Size::Medium => match (is_black(x, 2 * y), is_black(x, 2 * y + 1)) {
                (true, true) => '█',
                (true, false) => '▀',
                (false, true) => '▄',
                (false, false) => ' ',
            },
            Size::Full if is_black(x / 2, y) => '█',
            Size::Full => ' ',
        };
        // Among ASCII's stand-ins for half blocks, solid ones would only confuse.
        let has_blocks = !frame.theme.ascii || size == Size::Full;
        let is_solid = glyph == '█'
            && has_blocks
            && frame.theme.has_colour()
            && matches!(tone, Tone::Paper | Tone::Marked);
        frame.fill_with(area.part(x, y, 1, 1), glyph, if is_solid { Tone::Ink } else { tone });
    }
}

/// On paper with a margin, in the middle of `area`, so that black at its edge does not melt into a
/// dark terminal.
pub fn draw_card(frame: &mut Frame, area: Rect, black: Squares, size: Size) {
    let margin = size.columns() / SIDE;
    let card = area.centred(size.columns() + 2 * margin, size.rows() + 2);
    frame.fill(card, Tone::Paper);
    draw(frame, card.inset(margin, 1), black, size, Tone::Paper);
}

fn braille(has_dot: impl Fn(i32, i32) -> bool) -> char {
    const DOTS: [(i32, i32); 8] = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let bits = DOTS
        .iter()
        .rev()
        .fold(0, |bits, &(right, down)| bits << 1 | u32::from(has_dot(right, down)));
    char::from_u32(0x2800 + bits).filter(|_| bits > 0).unwrap_or(' ')
}
