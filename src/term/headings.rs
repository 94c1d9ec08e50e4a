//! The row at the top of a page, and the bands over its parts.

use super::frame::Frame;
use super::geometry::Rect;
use super::theme::Tone;

/// Draws the top row of `area`, and gives what is left of that row.
pub fn bar(frame: &mut Frame, area: Rect, name: &str) -> Rect {
    let mut bar = area.row(0);
    frame.fill(bar, Tone::Bar);
    frame.write(&mut bar, &format!(" {name} "), Tone::BarKey);
    bar
}

pub fn title_bar(frame: &mut Frame, area: Rect, heading: &str) -> Rect {
    let mut bar = bar(frame, area, "parlor");
    frame.write(&mut bar, &format!(" {heading}"), Tone::Bar);
    bar
}

/// All of `area` but the row that [`title_bar`] draws.
pub fn below_title(mut area: Rect) -> Rect {
    area.cut_top(1);
    area
}

/// Takes the top row of `area`.
pub fn draw_heading(frame: &mut Frame, area: &mut Rect, heading: &str) {
    let line = area.cut_top(1);
    frame.fill(line, Tone::Bar);
    frame.text(line.inset(1, 0), heading, Tone::BarKey);
}
