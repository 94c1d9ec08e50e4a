//! Square pixels, two to a terminal cell, drawn in half blocks.

use super::frame::Frame;
use super::geometry::Rect;
use super::theme::{Style, Tone};

/// A pixel takes one of the two colours of a tone.
#[derive(Clone, Copy, PartialEq)]
pub struct Pixel {
    pub tone: Tone,
    /// It has the colour of the tone's text, and not of its background.
    pub is_ink: bool,
}

/// Fills `area`, which is as many pixels wide as it has columns and twice as many high as it has
/// rows. `pixel` is given x and y from its corner.
pub fn paint(frame: &mut Frame, area: Rect, pixel: impl Fn(i32, i32) -> Pixel) {
    for row in 0..area.height {
        for x in 0..area.width {
            paint_cell(frame, area.part(x, row, 1, 1), pixel(x, 2 * row), pixel(x, 2 * row + 1));
        }
    }
}

fn paint_cell(frame: &mut Frame, cell: Rect, top: Pixel, bottom: Pixel) {
    let theme = frame.theme;
    let (glyph, front, back) = match (top.is_ink, bottom.is_ink) {
        (true, true) => ('█', top, bottom),
        (true, false) => ('▀', top, bottom),
        (false, true) => ('▄', bottom, top),
        (false, false) => (' ', top, bottom),
    };
    if !theme.has_colour() || theme.ascii {
        return frame.fill_with(cell, glyph, front.tone);
    }
    let colour = |pixel: Pixel| {
        let style = theme.style(pixel.tone);
        if pixel.is_ink { style.fg } else { style.bg }
    };
    // A full block gets its own colour behind it, since many fonts leave seams between rows.
    let style = Style { fg: colour(front), bg: colour(back), ..Style::default() };
    let has_two_tones = top.is_ink == bottom.is_ink && top.tone != bottom.tone;
    frame.fill_styled(cell, if has_two_tones { '▀' } else { glyph }, style);
}
