//! What the reveals of all modes are made of: a backdrop, a card that turns over, confetti.

use std::time::Duration;

use crate::base::{Square, millis};
use crate::pictures::Picture;
use crate::term::confetti::draw_confetti;
use crate::term::{Frame, Key, Pixel, Rect, Spot, Tone, lettering};
use crate::ui::pictures::art::Card;

pub const MOTION: Duration = millis(1000);
/// After the motion it stays still for this long, to be read.
pub const STILL: Duration = millis(1200);

#[derive(Clone, Copy, PartialEq)]
pub enum Mood {
    Bad,
    Plain,
    /// With confetti.
    Festive,
}

/// The background of a reveal, and the tones to write on it.
pub struct Backdrop {
    pub ground: Tone,
    pub accent: Tone,
    progress: f64,
}

impl Backdrop {
    /// Covers `area`. A click anywhere on it goes on.
    pub fn set(frame: &mut Frame, area: Rect, mood: Mood, progress: f64) -> Self {
        let (ground, accent) = if mood == Mood::Bad {
            (Tone::Danger, Tone::Danger)
        } else {
            (Tone::TableStrong, Tone::TableAccent)
        };
        frame.cover_spots();
        frame.spot(area, Spot::Key(Key::Enter));
        frame.fill(area, ground);
        if mood == Mood::Festive {
            draw_confetti(frame, area, progress);
        }
        Self { ground, accent, progress }
    }

    /// It is uncovered from the left while the card turns over.
    pub fn draw_headline(&self, frame: &mut Frame, mut area: Rect, headline: &str) {
        lettering::draw(frame, area.inset(1, 0), headline, self.accent);
        area.cut_left((self.progress * 2.0 * f64::from(area.width)) as i32);
        frame.fill(area, self.ground);
    }
}

/// Uncovers a card from one corner. A picture that stays secret is shown as a question mark.
pub fn draw_turning(
    frame: &mut Frame,
    area: Rect,
    card: Card,
    picture: Option<&Picture>,
    progress: f64,
) {
    const QUESTION_MARK: [&[u8; 10]; 10] = [
        b"...####...",
        b"..######..",
        b"..##..##..",
        b"......##..",
        b".....###..",
        b"....###...",
        b"....##....",
        b"..........",
        b"....##....",
        b"....##....",
    ];
    let diagonals = (progress * 2.0 * Square::SIDE as f64) as i32;
    let tone = if picture.is_some() { Tone::Paper } else { Tone::Unknown };
    card.paint(frame, area, tone, |square| {
        if square.column() + square.row() >= diagonals {
            return Pixel { tone: Tone::Unknown, is_ink: false };
        }
        let is_ink = match picture {
            Some(picture) => picture.black.contains(square),
            None => QUESTION_MARK[square.row() as usize][square.column() as usize] == b'#',
        };
        Pixel { tone, is_ink }
    });
}
