//! Confetti, for a win.

use super::frame::Frame;
use super::geometry::Rect;
use super::palette::Livery;
use super::pixels::Pixels;
use super::theme::Tone;
use crate::base::GameRng;

/// Confetti flutters in from the top, and is where it stays when `progress` is 1.
pub fn draw_confetti(frame: &mut Frame, area: Rect, progress: f64) {
    let mut rng = GameRng::new(1);
    let pieces = Livery::ALL.into_iter().cycle().zip(['*', '+', '•'].into_iter().cycle());
    for (livery, glyph) in pieces.take((area.width * area.height / 30) as usize) {
        let (x, y) = (rng.between(0, area.width - 1), rng.between(0, 2 * area.height - 1));
        let to_fall = (1.0 - progress).powi(2) * f64::from(rng.between(2, 4) * area.height);
        let (x, y) = (x + (1.5 * (to_fall / 3.0).sin()) as i32, y - to_fall as i32);
        if frame.theme.has_pixels() {
            let (hue, _) = frame.theme.hues(Tone::Paint(livery));
            Pixels::new(frame, area).blend(x, y, hue, 1.0);
        } else {
            frame.fill_with(area.part(x, y.div_euclid(2), 1, 1), glyph, Tone::Paint(livery));
        }
    }
}
