//! Words in large letters across the top of a view, for a big moment.

use std::time::Duration;

use super::lens::{Lens, Zoom};
use crate::base::time::{Time, millis};
use crate::ui::frame::{Frame, columns};
use crate::ui::geometry::Rect;
use crate::ui::lettering;
use crate::ui::theme::Tone;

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

    /// Gives the room that it has taken.
    pub fn draw(&self, frame: &mut Frame, lens: Lens, now: Time) -> Rect {
        let is_roomy = lens.zoom == Zoom::Large || lens.area.height >= 28;
        let (scale, rows) = if is_roomy { (2, 6) } else { (1, 3) };
        let widest = (scale * LETTER_WIDTH * columns(&self.large)).max(columns(&self.small)) + 2;
        let mut room = lens.area.part(0, scale - 1, lens.area.width, rows + 1);
        room = room.centred(widest, rows + 1);
        let whole = room;
        frame.fill(whole, Tone::Space);
        lettering::draw(frame, room.cut_top(rows), &self.large, self.tone);
        frame.centre(room, &self.small, self.tone);

        let closed = whole.width * (STEPS - self.steps_taken(now)) as i32 / (2 * STEPS as i32);
        let mut curtains = whole;
        frame.fill(curtains.cut_left(closed), Tone::Space);
        frame.fill(curtains.cut_right(closed), Tone::Space);
        whole
    }
}
