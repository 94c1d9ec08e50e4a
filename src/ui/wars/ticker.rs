//! Chat and news in very little room.

use std::time::Duration;

use crate::base::{Time, seconds};
use crate::term::{Frame, Rect, columns, wrap};
use crate::ui::messages;
use crate::wire::{Message, RoomView, Voice};

/// News comes so fast in a fight that chat is kept in view until this many messages are newer.
const CHAT_KEPT_FOR: usize = 6;
/// After this long it is only in the conversation.
const CHAT_KEPT: Duration = seconds(30);
/// A message that is wider than this gets further rows, for long enough to be read.
const LONG: i32 = 60;
const READING_TIME: Duration = seconds(8);
const MOST_ROWS: i32 = 4;

fn recent(room: &RoomView) -> impl Iterator<Item = &Message> {
    room.messages.iter().rev().take(CHAT_KEPT_FOR)
}

fn is_current(message: &Message, now: Time) -> bool {
    !matches!(message.voice, Voice::Chat(_)) || now - message.at < CHAT_KEPT
}

fn long_message(room: &RoomView, now: Time) -> Option<&Message> {
    let is_long = |message| columns(&messages::line(message).0) > LONG;
    recent(room).find(|&message| now - message.at < READING_TIME && is_long(message))
}

pub fn deadline(room: &RoomView, now: Time) -> Option<Time> {
    long_message(room, now).map(|message| message.at + READING_TIME)
}

/// Takes `rows` from the bottom of `area` for the last messages, or more for a long one.
pub fn draw(frame: &mut Frame, area: &mut Rect, rows: i32, room: &RoomView, now: Time) {
    if let Some(message) = long_message(room, now) {
        let needed = wrap(&messages::line(message).0, area.width).len() as i32;
        if needed > rows {
            let rows = area.cut_bottom(needed.min(MOST_ROWS));
            return messages::draw(frame, rows, [message].into_iter());
        }
    }
    match rows {
        1 => draw_row(frame, area.cut_bottom(1), room, now),
        _ => draw_rows(frame, area.cut_bottom(rows), room, now),
    }
}

pub fn draw_rows(frame: &mut Frame, area: Rect, room: &RoomView, now: Time) {
    messages::draw(frame, area, room.messages.iter().filter(|it| is_current(it, now)));
}

/// Recent chat comes first, and then the last messages that fit, in the order in which they came.
fn draw_row(frame: &mut Frame, mut line: Rect, room: &RoomView, now: Time) {
    let current = || recent(room).filter(|it| is_current(it, now));
    let chat = current().find(|it| matches!(it.voice, Voice::Chat(_)));
    let news = current().filter(|&message| Some(message) != chat);
    let mut shown = Vec::new();
    let mut width = 0;
    for (text, tone) in chat.into_iter().chain(news).map(messages::line) {
        if width > 0 && width + columns(&text) > line.width {
            break;
        }
        width += columns(&text) + 2;
        shown.push((text, tone));
    }
    shown[usize::from(chat.is_some())..].reverse();
    for (text, tone) in shown {
        frame.write(&mut line, &text, tone);
        line.cut_left(2);
    }
}
