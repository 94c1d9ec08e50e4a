//! Words in large letters across the top of a view, for a big moment.

use std::time::Duration;

use super::projection::{Projection, Zoom};
use crate::base::{Time, millis};
use crate::term::{Frame, Rect, Tone, columns, lettering};

/// A headline opens from its middle in so many steps.
const STEPS: u32 = 6;
const STEP_TIME: Duration = millis(50);
/// No letter is wider than this with the gap after it, on average, at the smallest scale.
const LETTER_WIDTH: i32 = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub large: String,
    pub small: String,
    pub tone: Tone,
    /// When it began to open. It is `None` for one that is open from the start.
    pub opens_at: Option<Time>,
}

impl Headline {
    pub fn new(large: impl Into<String>, small: impl Into<String>, tone: Tone) -> Self {
        Self { large: large.into(), small: small.into(), tone, opens_at: None }
    }

    fn steps_taken(&self, now: Time) -> u32 {
        let since = |start| ((now - start).div_duration_f64(STEP_TIME) as u32).saturating_add(1);
        self.opens_at.map_or(STEPS, since).min(STEPS)
    }

    pub fn next_change(&self, now: Time) -> Option<Time> {
        let steps = self.steps_taken(now);
        self.opens_at.filter(|_| steps < STEPS).map(|start| start + STEP_TIME * steps)
    }

    /// Where the large letters go, and the row under them.
    pub fn room(&self, projection: Projection) -> (Rect, Rect) {
        let is_roomy = projection.zoom == Zoom::Large || projection.area.height >= 28;
        let (scale, rows) = if is_roomy { (2, 6) } else { (1, 3) };
        let band = projection.area.part(0, scale - 1, projection.area.width, rows + 1);
        let centred = |band: Rect, width: i32| band.centred(width + 2, band.height);
        let letters = band.part(0, 0, band.width, rows);
        let large = centred(letters, scale * LETTER_WIDTH * columns(&self.large));
        (large, centred(band.row(rows), columns(&self.small)))
    }

    pub fn draw_large(&self, frame: &mut Frame, mut room: Rect, now: Time) {
        frame.fill(room, Tone::Space);
        lettering::draw(frame, room, &self.large, self.tone);
        let closed = room.width * (STEPS - self.steps_taken(now)) as i32 / (2 * STEPS as i32);
        frame.fill(room.cut_left(closed), Tone::Space);
        frame.fill(room.cut_right(closed), Tone::Space);
    }

    /// Draws all of it, over whatever is there. Gives the room that it has taken.
    pub fn cover(&self, frame: &mut Frame, projection: Projection, now: Time) -> [Rect; 2] {
        let (large, small) = self.room(projection);
        self.draw_large(frame, large, now);
        if !self.small.is_empty() {
            frame.fill(small, Tone::Space);
            frame.centre(small, &self.small, self.tone);
        }
        [large, small]
    }
}
