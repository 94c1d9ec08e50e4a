//! The screens that belong to the whole evening, and not to one game.

mod exhibition;
pub mod finale;
mod occasion;
pub mod points;
pub mod studio;

use super::frame::Frame;
use super::geometry::Rect;
use super::theme::Tone;

/// Takes the top row of `area`.
pub fn draw_heading(frame: &mut Frame, area: &mut Rect, heading: &str) {
    let line = area.cut_top(1);
    frame.fill(line, Tone::Heading);
    frame.text(line.inset(1, 0), heading, Tone::Heading);
}
