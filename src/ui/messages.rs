//! Chat and news, newest at the bottom.

use super::frame::{Frame, wrap};
use super::geometry::Rect;
use super::theme::Tone;
use crate::host::view::{Message, Voice};

pub fn line(message: &Message) -> (String, Tone) {
    let text = &message.text;
    match &message.voice {
        Voice::Chat(Some(name)) => (format!("{name}: {text}"), Tone::Accent),
        Voice::Chat(None) => (format!("[host] {text}"), Tone::Accent),
        Voice::News => (text.clone(), Tone::Text),
        Voice::Alarm | Voice::Refusal => (text.clone(), Tone::Alarm),
    }
}

/// As many of the last as fit.
pub fn draw<'a>(
    frame: &mut Frame,
    mut area: Rect,
    messages: impl DoubleEndedIterator<Item = &'a Message>,
) {
    for (text, tone) in messages.rev().take(area.height as usize).map(line) {
        for row in wrap(&text, area.width).iter().rev() {
            frame.text(area.cut_bottom(1), row, tone);
        }
    }
}

/// A tutorial's words, which take the place of the messages.
pub fn draw_lesson(frame: &mut Frame, area: Rect, lesson: &str) {
    frame.fill(area, Tone::Selected);
    frame.paragraph(&mut area.inset(1, 0), lesson, Tone::Selected);
}
