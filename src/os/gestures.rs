//! Reading the keyboard and mouse. Half an escape sequence blocks crossterm whatever the timeout,
//! so it has a thread of its own.

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::inbox::{Message, Sender};
use crate::ui::input::{Gesture, Key};

pub fn read(inbox: Sender) {
    std::thread::spawn(move || {
        loop {
            let event = match event::read() {
                Ok(event) => event,
                Err(error) => return inbox.send(Message::KeyboardFailed(super::reason(&error))),
            };
            if !messages(event).into_iter().all(|message| inbox.send(message)) {
                return false;
            }
        }
    });
}

fn messages(event: Event) -> Vec<Message> {
    let gestures = match event {
        Event::Resize(..) => return vec![Message::Resized],
        Event::Key(pressed) if pressed.kind != KeyEventKind::Release => match key(pressed) {
            Some(Key::Ctrl('z')) => return vec![Message::Suspend],
            // Esc and a key that follows it closely arrive as one, with Alt. With Ctrl too it is AltGr.
            key if pressed.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::ALT => {
                [Key::Esc].into_iter().chain(key).map(Gesture::Key).collect()
            }
            key => Vec::from_iter(key.map(Gesture::Key)),
        },
        Event::Paste(text) => vec![Gesture::Paste(text)],
        Event::Mouse(mouse) => {
            let (x, y) = (mouse.column.into(), mouse.row.into());
            Vec::from_iter(match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click(x, y)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Gesture::Drag(x, y)),
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Gesture::Point(x, y)),
                MouseEventKind::ScrollUp => Some(Gesture::Scroll(-1)),
                MouseEventKind::ScrollDown => Some(Gesture::Scroll(1)),
                _ => None,
            })
        }
        _ => Vec::new(),
    };
    gestures.into_iter().map(Message::Gesture).collect()
}

fn key(pressed: KeyEvent) -> Option<Key> {
    let is_control = pressed.modifiers.difference(KeyModifiers::SHIFT) == KeyModifiers::CONTROL;
    Some(match pressed.code {
        KeyCode::Char('j') if is_control => Key::Enter,
        KeyCode::Char(c) if is_control => Key::Ctrl(c.to_ascii_lowercase()),
        KeyCode::Char(c) => Key::Char(c),
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        _ => return None,
    })
}
