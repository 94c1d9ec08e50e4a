//! The keyboard and mouse of a Windows console, which reports events where others send bytes.

use std::io;
use std::time::Duration;

use crossterm::event::{
    self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use crate::os::error::reason;
use crate::os::inbox::{Message, Sender};
use crate::term::decoder::TerminalEvent;
use crate::term::{Key, RawInput};

/// Nobody types this many characters in the same instant, even with two at the keyboard.
const SHORTEST_PASTE: usize = 8;
/// A long paste comes in pieces, with less than this between them.
const PASTE_GAP: Duration = Duration::from_millis(20);
const LONGEST_BURST: usize = 128 << 10;
/// Releasing a dead key reports its accent, although no press did.
const ACCENTS: &str = "´¨¸¯ˇ˘˙˚˛˝΄";

/// Reading blocks, so it has a thread of its own.
pub fn read_keyboard(inbox: Sender) {
    std::thread::spawn(move || {
        let mut keyboard = Keyboard::default();
        loop {
            let messages = match read_burst() {
                Ok(events) => keyboard.messages(events),
                Err(error) => {
                    inbox.send(Message::KeyboardFailed(reason(&error)));
                    return;
                }
            };
            for message in messages {
                if !inbox.send(message) {
                    return;
                }
            }
        }
    });
}

/// Waits for an event, and gives it with all that came together with it.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = vec![event::read()?];
    let mut keys = 0;
    while events.len() < LONGEST_BURST {
        keys += usize::from(matches!(events.last(), Some(Event::Key(_))));
        if !event::poll(if keys < SHORTEST_PASTE { Duration::ZERO } else { PASTE_GAP })? {
            break;
        }
        events.push(event::read()?);
    }
    Ok(events)
}

#[derive(Default)]
struct Keyboard {
    /// The characters whose keys have been pressed, and not yet released.
    down: Vec<char>,
}

impl Keyboard {
    fn messages(&mut self, burst: Vec<Event>) -> Vec<Message> {
        let has_resized = burst.iter().any(|event| matches!(event, Event::Resize(..)));
        let events = self.events(burst).into_iter().map(Message::Reported);
        has_resized.then_some(Message::Resized).into_iter().chain(events).collect()
    }

    fn events(&mut self, burst: Vec<Event>) -> Vec<TerminalEvent> {
        let mut events = Vec::new();
        for event in burst {
            if let Event::Key(stroke) = event {
                events.extend(self.key(stroke).map(TerminalEvent::from));
                let released = plain_key(stroke.code).filter(|_| stroke.is_release());
                events.extend(released.map(TerminalEvent::Release));
            } else {
                events.extend(input(event).map(TerminalEvent::RawInput));
            }
        }
        pasted_text(&events)
            .map_or(events, |text| vec![TerminalEvent::RawInput(RawInput::Paste(text))])
    }

    /// A character that is typed by its Alt code comes as a release with no press.
    fn key(&mut self, event: KeyEvent) -> Option<Key> {
        match (event.kind, event.code) {
            (KeyEventKind::Release, KeyCode::Char(c)) if self.down.is_empty() => {
                // A plain letter is likelier to have been pressed in another window.
                (!c.is_ascii() && !ACCENTS.contains(c)).then_some(Key::Char(c))
            }
            (KeyEventKind::Release, KeyCode::Char(c)) => {
                // If Shift has changed since the press, the release has another character.
                self.down.remove(self.down.iter().position(|&down| down == c).unwrap_or(0));
                None
            }
            (KeyEventKind::Release, _) => None,
            (_, code) => {
                self.down.extend(code.as_char().filter(|c| !self.down.contains(c)));
                key(event)
            }
        }
    }
}

/// A console types a paste key by key, so it is known only by how much comes at once.
fn pasted_text(events: &[TerminalEvent]) -> Option<String> {
    let presses = events.iter().filter_map(|event| match event {
        TerminalEvent::RawInput(input) if !matches!(input, RawInput::Point(..)) => Some(input),
        _ => None,
    });
    let characters = presses.map(|input| match input {
        RawInput::Key(Key::Char(c)) => Some(*c),
        RawInput::Key(Key::Enter) => Some('\n'),
        RawInput::Key(Key::Tab) => Some('\t'),
        _ => None,
    });
    let text: String = characters.collect::<Option<_>>()?;
    let is_one_key_held = text.chars().all(|c| text.starts_with(c));
    let is_long = text.chars().count() >= SHORTEST_PASTE || text.trim().contains('\n');
    (is_long && !is_one_key_held).then_some(text)
}

fn input(event: Event) -> Option<RawInput> {
    match event {
        Event::Paste(text) => Some(RawInput::Paste(text)),
        Event::FocusLost => Some(RawInput::AllUp),
        Event::Mouse(mouse) => {
            let (x, y) = (mouse.column.into(), mouse.row.into());
            match mouse.kind {
                MouseEventKind::Down(MouseButton::Left) => Some(RawInput::Click(x, y)),
                MouseEventKind::Drag(MouseButton::Left) => Some(RawInput::Drag(x, y)),
                MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(RawInput::Point(x, y)),
                MouseEventKind::ScrollUp => Some(RawInput::Scroll(-1)),
                MouseEventKind::ScrollDown => Some(RawInput::Scroll(1)),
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

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release};

    use super::*;

    fn event(c: char, kind: KeyEventKind) -> Event {
        let code = if c == '\n' { KeyCode::Enter } else { KeyCode::Char(c) };
        Event::Key(KeyEvent::new_with_kind(code, KeyModifiers::NONE, kind))
    }

    impl Keyboard {
        fn inputs(&mut self, burst: Vec<Event>) -> Vec<RawInput> {
            let input =
                |event| if let TerminalEvent::RawInput(it) = event { Some(it) } else { None };
            self.events(burst).into_iter().filter_map(input).collect()
        }
    }

    #[test]
    fn a_release_is_reported_after_its_press() {
        let events = Keyboard::default().events(vec![event('w', Press), event('w', Release)]);
        assert_eq!(events, [Key::Char('w').into(), TerminalEvent::Release(Key::Char('w'))]);
    }

    fn at_once(text: &str) -> Vec<RawInput> {
        let events = text.chars().flat_map(|c| [event(c, Press), event(c, Release)]);
        Keyboard::default().inputs(events.collect())
    }

    fn keys(text: &str) -> Vec<RawInput> {
        text.chars().map(|c| RawInput::Key(Key::Char(c))).collect()
    }

    #[test]
    fn what_nobody_could_type_at_once_is_a_paste() {
        for text in ["hi\nfg", "a line of talk"] {
            assert_eq!(at_once(text), [RawInput::Paste(text.into())]);
        }
        for text in ["w", "fd.", "ffffffffffff"] {
            assert_eq!(at_once(text), keys(text));
        }
    }

    #[test]
    fn an_alt_code_types_its_character_and_no_other_release_does() {
        let mut keyboard = Keyboard::default();
        let events = [
            // A held key, one whose Shift is let go first, a dead key, and a key from elsewhere.
            ('é', Press),
            ('é', Press),
            ('é', Release),
            ('Ü', Press),
            ('ü', Release),
            ('´', Release),
            ('w', Release),
            ('ß', Release),
        ];
        let typed = events.map(|(c, kind)| keyboard.inputs(vec![event(c, kind)]));
        assert_eq!(typed.concat(), keys("ééÜß"));
    }

    #[test]
    fn ctrl_c_is_known_on_a_cyrillic_layout() {
        let pressed = KeyEvent::new(KeyCode::Char('с'), KeyModifiers::CONTROL);
        assert_eq!(key(pressed), Some(Key::Ctrl('c')));
    }
}
