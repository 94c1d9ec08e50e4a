//! What the reveals of all modes are made of: a backdrop, a card that turns over, confetti.

use crate::term::{Pixels, columns, palette, pixels};
use std::f64::consts::PI;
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

/// The background of a reveal.
pub struct Backdrop {
    /// For what has come of it.
    pub accent: Tone,
    progress: f64,
}

impl Backdrop {
    /// Covers `area` with rays from its middle. A click anywhere on it goes on.
    pub fn set(frame: &mut Frame, area: Rect, mood: Mood, progress: f64) -> Self {
        const RAYS: f32 = 12.0;
        let (hue, accent) = match mood {
            Mood::Bad => (palette::CRIMSON, Tone::Alarm),
            Mood::Plain => (palette::SLATE.fading(60, 237), Tone::Accent),
            Mood::Festive => (palette::ORANGE.fading(130, 236), Tone::Accent),
        };
        frame.cover_spots();
        frame.spot(area, Spot::Key(Key::Enter));
        frame.fill(area, Tone::Text);
        if frame.theme.can_fade_into_ground() {
            let centre = (area.width as f32 / 2.0, area.height as f32);
            let radius = 1.0 + pixels::length(centre) * (1.4 * progress as f32).min(1.0);
            Pixels::new(frame, area).disc(centre, radius, hue, |(x, y)| {
                let is_ray = (RAYS * y.atan2(x)).sin() > 0.0;
                // A few bands cost far fewer bytes than a smooth fading.
                if is_ray { (4.0 * (1.0 - pixels::length((x, y)))).ceil() * 0.085 } else { 0.0 }
            });
        }
        if mood == Mood::Festive {
            draw_confetti(frame, area, progress);
        }
        Self { accent, progress }
    }

    /// It opens as the card's face comes round.
    pub fn draw_headline(&self, frame: &mut Frame, area: Rect, headline: &str) {
        lettering::draw_part(
            frame,
            area.inset(1, 0),
            headline,
            self.accent,
            3.0 * self.progress - 1.0,
        );
    }

    /// A line of words, on a clear strip so that they can be read.
    pub fn draw_words(&self, frame: &mut Frame, line: Rect, words: &str, tone: Tone) {
        if !words.is_empty() {
            frame.fill(line.row(0).centred(columns(words) + 2, 1), Tone::Text);
            frame.centre(line, words, tone);
        }
    }
}

/// Turns a card from its back to its face. A picture that stays secret is shown as a question mark.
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
    // It turns slowly at first, and is done before the rest of the reveal.
    let facing = -(PI * (progress / 0.7).min(1.0).powi(2)).cos();
    let is_face = facing > 0.0;
    let tone = if is_face && picture.is_some() { Tone::Paper } else { Tone::Unknown };
    let look = |square: Square| {
        let (column, row) = (square.column(), square.row());
        let is_ink = match picture {
            _ if !is_face => ((2 * column - 9).abs() + (2 * row - 9).abs()) / 2 % 3 == 1,
            Some(picture) => picture.black.contains(square),
            None => QUESTION_MARK[row as usize][column as usize] == b'#',
        };
        Pixel { tone, is_ink }
    };
    let middle = f64::from(card.columns()) / 2.0;
    pixels::paint(frame, area.part(0, 0, card.columns(), card.rows()), |x, y| {
        let x = middle + (f64::from(x) + 0.5 - middle) / facing.abs().max(0.05);
        card.pixel(x.floor() as i32, y, tone, look)
    });
}
