//! Words in large letters across the top of a view, for a big moment.

use std::time::Duration;

use super::scene::DrawContext;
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

    /// Where in a view the large letters go, and the row under them.
    pub fn room(&self, view: Rect) -> (Rect, Rect) {
        let (scale, rows) = if view.height >= 28 { (2, 6) } else { (1, 3) };
        let band = view.part(0, scale - 1, view.width, rows + 1);
        let centred = |band: Rect, width: i32| band.centred(width + 2, band.height);
        let letters = band.part(0, 0, band.width, rows);
        let large = centred(letters, scale * LETTER_WIDTH * columns(&self.large));
        (large, centred(band.row(rows), columns(&self.small)))
    }

    pub fn draw_large(&self, frame: &mut Frame, room: Rect, context: DrawContext) {
        let steps = if context.has_motion { self.steps_taken(context.now) } else { STEPS };
        lettering::draw_part(
            frame,
            room,
            &self.large,
            self.tone,
            f64::from(steps) / f64::from(STEPS),
        );
    }

    /// Draws all of it, over whatever is there. Gives the room that it has taken.
    pub fn cover(&self, frame: &mut Frame, view: Rect, context: DrawContext) -> [Rect; 2] {
        let (large, small) = self.room(view);
        let band = Rect { x: view.x, width: view.width, height: large.height + 1, ..large };
        frame.fill(band, Tone::Space);
        self.draw_large(frame, large, context);
        frame.centre(small, &self.small, self.tone);
        [band, small]
    }
}
