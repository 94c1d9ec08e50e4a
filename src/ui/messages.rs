//! Chat and news, newest at the bottom.

use crate::term::{Frame, Rect, Tone, wrap};
use crate::wire::{Message, Voice};

pub fn line(message: &Message) -> (String, Tone) {
    let text = &message.text;
    match &message.voice {
        Voice::Chat(Some(name)) => (format!("{name}: {text}"), Tone::Accent),
        Voice::Chat(None) => (format!("[host] {text}"), Tone::Accent),
        Voice::News => (text.clone(), Tone::Text),
        Voice::Alarm | Voice::Refusal => (text.clone(), Tone::Alarm),
    }
}

/// The same in tones that suit the table.
pub fn line_on_table(message: &Message) -> (String, Tone) {
    let tone = match message.voice {
        Voice::Chat(_) => Tone::TableAccent,
        Voice::News => Tone::Table,
        Voice::Alarm | Voice::Refusal => Tone::TableAlarm,
    };
    (line(message).0, tone)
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
