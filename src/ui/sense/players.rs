//! What every mode's list of players is made of.

use super::view::View;
use crate::base::counted;
use crate::term::{Frame, Rect, Tone};

/// With no more pictures left than this, a player is about to be found.
pub const FEW_LEFT: usize = 2;
const WIDEST_CARD: i32 = 30;

/// The tone for a count of pictures left, which warns when few are.
pub fn count_tone(left: usize) -> Tone {
    if left <= FEW_LEFT { Tone::Alarm } else { Tone::Text }
}

/// Places for `count` cards, side by side in the middle of `area`.
pub fn card_places(area: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let width = (area.width / count as i32).min(WIDEST_CARD);
    let mut row = area.centred(width * count as i32, area.height);
    (0..count).map(move |_| row.cut_left(width))
}

/// How close the others are to finding one's picture.
pub struct Danger {
    pub headline: String,
    pub outlook: String,
    /// How many pictures they have left, while they are looking.
    pub left: Option<usize>,
    pub is_near: bool,
}

impl Danger {
    pub fn tone(&self) -> Tone {
        if self.is_near { Tone::Alarm } else { Tone::Strong }
    }

    /// At length, beside one's own picture.
    pub fn draw(&self, frame: &mut Frame, mut area: Rect, view: &View) {
        let gap = i32::from(area.height > 8);
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.headline, self.tone());
        if let Some(left) = self.left {
            draw_meter(frame, area.cut_top(1), left, Tone::Faint, view);
        }
        area.cut_top(gap);
        frame.paragraph(&mut area, &self.outlook, Tone::Faint);
    }
}

/// A bar that shrinks by the same length each time that the pictures left are halved.
pub fn draw_meter(frame: &mut Frame, line: Rect, left: usize, paint: Tone, view: &View) {
    let share = (2.0 * left as f64).log2() / (2.0 * view.model.pictures.len() as f64).log2();
    frame.meter(line, share, if left <= FEW_LEFT { Tone::Alarm } else { paint });
}

/// Under one another, for a player's card. "1 left" would be read as lives.
pub fn draw_count(frame: &mut Frame, area: &mut Rect, left: usize) {
    for word in counted(left, "picture").split(' ') {
        frame.text(area.cut_top(1), word, count_tone(left));
    }
}
