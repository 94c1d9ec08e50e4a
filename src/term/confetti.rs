//! Confetti, for a win.

use super::frame::Frame;
use super::geometry::Rect;
use super::theme::Tone;
use crate::base::GameRng;

/// Confetti falls in from the top, and is where it stays when `progress` is 1.
pub fn draw_confetti(frame: &mut Frame, area: Rect, progress: f64) {
    let pieces = [('*', Tone::TableAccent), ('+', Tone::TableStrong), ('•', Tone::TableAlarm)];
    let mut rng = GameRng::new(1);
    for (glyph, tone) in pieces.into_iter().cycle().take((area.width * area.height / 40) as usize) {
        let (x, y) = (rng.between(0, area.width), rng.between(0, area.height));
        let still_to_fall = (1.0 - progress) * f64::from(rng.between(area.height, 2 * area.height));
        frame.fill_with(area.part(x, y - still_to_fall as i32, 1, 1), glyph, tone);
    }
}
