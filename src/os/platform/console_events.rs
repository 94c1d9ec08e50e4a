//! The keyboard and mouse of a Windows console, which reports events where others send bytes.

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::os::inbox::{Message, Sender};
use crate::os::reason;
use crate::ui::input::{Gesture, Key};

/// Reading blocks, so it has a thread of its own.
pub fn read_keyboard(inbox: Sender) {
    std::thread::spawn(move || {
        loop {
            let message = match event::read() {
                Ok(Event::Resize(..)) => Some(Message::Resized),
                Ok(event) => gesture(event).map(Message::Gesture),
                Err(error) => {
                    inbox.send(Message::KeyboardFailed(reason(&error)));
                    return;
                }
            };
            if message.is_some_and(|message| !inbox.send(message)) {
                return;
            }
        }
    });
}

fn gesture(event: Event) -> Option<Gesture> {
    match event {
        Event::Key(pressed) if pressed.kind != KeyEventKind::Release => {
            key(pressed).map(Gesture::Key)
        }
        Event::Paste(text) => Some(Gesture::Paste(text)),
        Event::Mouse(mouse) => {
            let (x, y) = (mouse.column.into(), mouse.row.into());
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Click(x, y)),
                MouseEventKind::Drag(MouseButton::Left) => Some(Gesture::Drag(x, y)),
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Gesture::Point(x, y)),
                MouseEventKind::ScrollUp => Some(Gesture::Scroll(-1)),
                MouseEventKind::ScrollDown => Some(Gesture::Scroll(1)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn key(pressed: KeyEvent) -> Option<Key> {
    // Ctrl and Alt together are AltGr, which types a character.
    let modifiers = pressed.modifiers.difference(KeyModifiers::SHIFT);
    let is_control = modifiers == KeyModifiers::CONTROL;
    let is_alt = modifiers == KeyModifiers::ALT;
    Some(match plain_key(pressed.code)? {
        key @ Key::Char(_) if is_control => match key.by_place() {
            Key::Char('j') => Key::Enter,
            Key::Char(c) => Key::Ctrl(c),
            other => other,
        },
        Key::Char(c) if is_alt => Key::Alt(c),
        key if is_control || is_alt => key.by_words(),
        key => key,
    })
}

fn plain_key(code: KeyCode) -> Option<Key> {
    Some(match code {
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
