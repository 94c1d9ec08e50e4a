//! Chat and news, newest at the bottom.

use crate::term::{Frame, Rect, Tone, wrap};
use crate::wire::{Message, Voice};

pub fn line(message: &Message) -> (String, Tone) {
    let text = &message.text;
    match &message.voice {
        Voice::Chat(Some(name)) => (format!("{name}: {text}"), Tone::Strong),
        Voice::Chat(None) => (format!("[host] {text}"), Tone::Strong),
        Voice::News => (text.clone(), Tone::Faint),
        Voice::Alarm | Voice::Refusal => (text.clone(), Tone::Alarm),
    }
}

/// As many of the last as fit.
pub fn draw<'a>(
    frame: &mut Frame,
    area: Rect,
    messages: impl DoubleEndedIterator<Item = &'a Message>,
) {
    draw_lines(frame, area, messages.map(line));
}

/// As [`draw`], for messages that have been put into words and tones.
pub fn draw_lines(
    frame: &mut Frame,
    mut area: Rect,
    lines: impl DoubleEndedIterator<Item = (String, Tone)>,
) {
    for (text, tone) in lines.rev().take(area.height as usize) {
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
