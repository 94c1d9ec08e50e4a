//! Showing and choosing pictures outside a game: parts that the menu and the editor share.

pub mod browser;
pub mod shelf;
pub mod source;

use super::frame::Frame;
use super::geometry::Rect;
use super::theme::Tone;

/// Draws the top row of `area`, and gives what is left of that row.
pub fn title_bar(frame: &mut Frame, area: Rect, heading: &str) -> Rect {
    let mut bar = area.row(0);
    frame.fill(bar, Tone::Bar);
    frame.write(&mut bar, " parlor ", Tone::BarKey);
    frame.write(&mut bar, &format!(" {heading}"), Tone::Bar);
    bar
}
